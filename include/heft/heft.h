// All of Heft. Each mechanic's header also works alone.
#ifndef HEFT_H
#define HEFT_H

#include "player.h"

#endif
