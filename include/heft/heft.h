// All of Heft. Each mechanic's header also works alone.
#ifndef HEFT_H
#define HEFT_H

#include "animator.h"
#include "axe.h"
#include "ballistics.h"
#include "base.h"
#include "bow.h"
#include "camera.h"
#include "climb.h"
#include "context.h"
#include "damage.h"
#include "event.h"
#include "field.h"
#include "fracture.h"
#include "frame.h"
#include "gun.h"
#include "humanoid.h"
#include "ik.h"
#include "ledge.h"
#include "math.h"
#include "motion.h"
#include "motor.h"
#include "player.h"
#include "pose.h"
#include "random.h"
#include "shake.h"
#include "spring.h"
#include "tuning.h"
#include "world.h"

#endif
