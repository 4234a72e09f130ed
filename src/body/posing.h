// One step of the animator, as its phases see it.
#ifndef HEFT_BODY_POSING_H
#define HEFT_BODY_POSING_H

#include "body/keys.h"

#include <heft/animator.h>

extern const heft_section heft_animator_section;

// How the legs are going, worked out from the speed and the length of the leg.
typedef struct heft_pace {
    float speed;   // m/s
    float moving;  // 0 standing to 1 walking
    float running; // 0 walking to 1 running
    float sprinting;
    float strides; // a second
    float duty;    // the part of a stride that a foot is down
    float stance;  // m that the body travels meanwhile
} heft_pace;

// The action's or the ability's keys, which are laid over the move.
typedef struct heft_overlay {
    heft_sequence keys; // the first is null when there is none
    float progress;
    float rate;     // of the progress, a second; 0 when it is not known
    uint32_t layer; // heft_layer
    bool lunges;    // travel now is a lunge into a blow
    bool is_ability;
} heft_overlay;

typedef struct heft_posing {
    heft_animator_inner *animator;
    const heft_animator_def *def;
    const heft_motion *motion;
    const heft_clips *clips;
    const heft_context *context;
    const heft_rig *rig;
    float dt, leg, arm; // s, and the limbs' lengths in m
    heft_pace pace;
    heft_overlay overlay;
    heft_pose pose; // being made; the animator's is still the last step's
} heft_posing;

static inline heft_vec3 heft_posing_point(const heft_posing *p, heft_vec3 world) {
    return heft_transform_relative(p->pose.root, heft_transform_at(world)).position;
}

static inline heft_vec3 heft_posing_direction(const heft_posing *p, heft_vec3 world) {
    return heft_rotate(heft_quat_invert(p->pose.root.rotation), world);
}

static inline bool heft_overlay_plays(const heft_posing *p) {
    return p->overlay.keys.cues[0].key != NULL;
}

static inline bool heft_overlay_has_legs(const heft_posing *p) {
    return heft_overlay_plays(p) && p->overlay.layer == HEFT_LAYER_BODY;
}

// Whether the keys have this leg off the ground.
static inline bool heft_overlay_lifts(const heft_posing *p, uint32_t side) {
    if (!heft_overlay_has_legs(p)) {
        return false;
    }
    const heft_span span = heft_sequence_span(&p->overlay.keys, p->overlay.progress);
    return heft_key_given(span.from->key->legs[side].foot) ||
           heft_key_given(span.to->key->legs[side].foot);
}

static inline bool heft_move_walks(uint32_t move) {
    return move == HEFT_MOVE_GROUND || move == HEFT_MOVE_STAGGER;
}

static inline bool heft_move_holds_ledge(uint32_t move) {
    return move >= HEFT_MOVE_LEAP && move != HEFT_MOVE_DEAD;
}

static inline bool heft_move_hangs(uint32_t move) {
    return move == HEFT_MOVE_HANG || move == HEFT_MOVE_SURFACE;
}

static inline void heft_spring_follow(heft_spring *spring, float target, float frequency,
                                      float dt) {
    *spring = heft_spring_advance(*spring, target, frequency, 1.0f, dt);
}

// ground.c
typedef struct heft_footing {
    heft_hit hit; // under the ball of the foot; level with the root, on no body, if none is found
    heft_transform sole;
} heft_footing;

// Where a foot that would come down at `ball`, facing `yaw`, finds ground for all of its length.
heft_footing heft_ground_find(const heft_posing *p, heft_vec3 ball, float yaw);
// The height of the ground at a point near the feet, or `otherwise`.
float heft_ground_height(const heft_posing *p, heft_vec3 point, float otherwise);
// How far ahead of a point in the root's frame a wall is, within `most` either way; or 0.
float heft_ground_wall_depth(const heft_posing *p, heft_vec3 point, float most);

// gait.c and feet.c
void heft_gait_follow(heft_posing *p, float climb_speed); // what changes smoothly in any move
heft_vec3 heft_gait_brake(const heft_posing *p); // the way it was going; of length 1 in a hard stop
heft_pace heft_gait_pace(const heft_posing *p);
void heft_gait_enter(heft_posing *p); // takes the feet over from where they were last drawn
// Hands legs to the keys and takes them back. Gives the joints that changed hands.
uint32_t heft_gait_share_legs(heft_posing *p);
void heft_gait_advance(heft_posing *p);
void heft_gait_place_feet(heft_posing *p);
// Off the ground: lifts feet that hang below the capsule, where they would land before it does.
void heft_gait_keep_feet_up(heft_posing *p, float weight);
void heft_gait_release_torn(heft_posing *p); // once the pose is the animator's

// moves.c: everything but ledges.
void heft_move_pose(heft_posing *p);
void heft_move_layer(heft_posing *p, const heft_pose *overlay); // which may be null

// flinch.c
void heft_flinch_apply(heft_posing *p);

// steady.c
void heft_steady_pose(heft_posing *p);
float heft_steady_foot_lag(const heft_posing *p, uint32_t side); // m, as it was last drawn

// holds.c
void heft_holds_enter(heft_posing *p);
void heft_holds_pose(heft_posing *p);
void heft_holds_fasten(heft_posing *p); // after blending

// actions.c
uint32_t heft_action_state(const heft_posing *p);                // 0 when the arms are the move's
const heft_animation *heft_action_ability(const heft_posing *p); // or null
heft_overlay heft_action_overlay(const heft_posing *p);
void heft_action_follow_aim(heft_posing *p);
void heft_action_pose(const heft_posing *p, heft_pose *overlay);
void heft_action_aim(heft_posing *p);
void heft_action_place_arms(heft_posing *p); // for an ability that has only those
void heft_action_glance(heft_posing *p);

#endif
