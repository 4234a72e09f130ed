// What the files of the axe share.
#ifndef HEFT_WEAPON_AXE_PARTS_H
#define HEFT_WEAPON_AXE_PARTS_H

#include "weapon/strike.h"

#include <heft/axe.h>
#include <heft/field.h>

extern const heft_section heft_axe_section;

// One step's arguments, with the owner and the hand filled in.
typedef struct heft_axe_work {
    heft_axe *axe;
    const heft_axe_def *def;
    const heft_context *context;
    heft_transform owner, hand;
    const heft_axe_input *input;
} heft_axe_work;

// In the axe's own frame.
static inline heft_vec3 heft_axe_local_edge(const heft_axe_def *def) {
    return heft_v3(0, def->head_height, -def->edge_reach);
}

// Most of the weight is in the head.
static inline heft_vec3 heft_axe_local_centre(const heft_axe_def *def) {
    return heft_v3(0, 0.7f * def->head_height, 0);
}

// Turned end over end; a positive angle brings the head forward.
static inline heft_quat heft_axe_tip(heft_quat rotation, float angle) {
    return heft_quat_multiply(rotation, heft_quat_about(heft_v3(-1, 0, 0), heft_wrap_angle(angle)));
}

// axe_pose.c

// The grip's transform that puts a point of the axe at a place in the world.
heft_transform heft_axe_pose_with(heft_vec3 local, heft_vec3 place, heft_quat rotation);
// Puts the axe at `pose`, less what is left of the last change of course.
void heft_axe_place(const heft_axe_work *work, heft_transform pose);
// Changes course to one that is now at `pose`. The gap closes over the next moments, with no jump.
void heft_axe_settle_to(const heft_axe_work *work, heft_transform pose);
void heft_axe_settle_for(const heft_axe_work *work, float time);

// An event at the axe's centre.
heft_event heft_axe_event(const heft_axe *axe, heft_event_type type, float rumble, float late);

// axe_flight.c

void heft_axe_release(const heft_axe_work *work, float late);
void heft_axe_fly(const heft_axe_work *work);
// Goes along with the body that it is in, or falls when that is gone.
void heft_axe_ride(const heft_axe_work *work);
// Ends a return.
void heft_axe_abandon(const heft_axe_work *work);

// axe_return.c

void heft_axe_call(const heft_axe_work *work);
// Turns home from its flight, by itself, over the last `late` seconds of the step. It first goes on
// by `velocity`.
void heft_axe_turn_home(const heft_axe_work *work, heft_vec3 velocity, float late);
void heft_axe_return(const heft_axe_work *work);

#endif
