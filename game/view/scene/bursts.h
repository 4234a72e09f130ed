// What each event throws into the air.
#ifndef GAME_VIEW_SCENE_BURSTS_H
#define GAME_VIEW_SCENE_BURSTS_H

#include "view/scene/particles.h"

// `time` is the event's own, in s.
void bursts_react(particles *p, const sim *s, const sim_event *event, double time);

// The sparks that a flying axe sheds between two points of its path, over the last tick.
void bursts_shed(particles *p, const sim *s, heft_vec3 from, heft_vec3 to);

#endif
