// What the files of the body on a ledge share. The body is placed from the edge by its own
// proportions, not from the capsule, so that short arms reach as well as long ones.
#ifndef HEFT_BODY_HOLDS_H
#define HEFT_BODY_HOLDS_H

#include "body/posing.h"

#include <heft/climb.h>

#define HOLD_SKIN 0.004f     // m that hands and feet keep from the stone
#define HOLD_GRAB_TIME 0.06f // s for the hands, in a hang that no leap led to

// Where the ledge is, in the root's frame, and how far the move over it has got.
typedef struct heft_hold_ledge {
    heft_transform edge; // between the hands; +Z is out of the wall
    heft_vec3 stand;     // the feet on top, in the edge's frame
    float slope;         // of the edge, along X
    float stage;         // through heft_keys_climb
} heft_hold_ledge;

static inline bool heft_move_crosses_edge(uint32_t move) {
    return move == HEFT_MOVE_CLIMB_UP || move == HEFT_MOVE_MANTLE || move == HEFT_MOVE_VAULT ||
           move == HEFT_MOVE_DROP;
}

// hold_edge.c
heft_hold_ledge heft_hold_find_ledge(const heft_posing *p);
heft_vec3 heft_hold_normal(const heft_posing *p, uint32_t side);
heft_vec3 heft_hold_in_edge(const heft_hold_ledge *ledge, heft_vec3 point);
heft_vec3 heft_hold_shoulder_path(const heft_posing *p, float stage); // in the edge's frame
heft_vec3 heft_hold_shoulders(const heft_posing *p);                  // as they are posed
float heft_hold_top(const heft_posing *p, const heft_hold_ledge *ledge, heft_vec3 point);
// `weights` say how firmly each hand is on its hold.
void heft_hold_keep_limbs_out(heft_posing *p, const heft_hold_ledge *ledge, const float weights[2]);

// hold_swing.c
float heft_hang_back_share(
    const heft_posing *p); // 0 to 1, how far the last hop was a leap backward
void heft_hang_enter(heft_posing *p, const heft_hold_ledge *ledge);
void heft_hang_follow(heft_posing *p, const heft_hold_ledge *ledge);

// hold_hang.c: on the wall.
void heft_hang_pose(heft_posing *p, const heft_hold_ledge *ledge); // on a surface too
void heft_hang_leap(heft_posing *p, const heft_hold_ledge *ledge);
void heft_hang_hop(heft_posing *p, const heft_hold_ledge *ledge);

// hold_over.c: over the edge.
float heft_hold_effort(const heft_posing *p);
void heft_hold_climb(heft_posing *p, const heft_hold_ledge *ledge);
void heft_hold_drop(heft_posing *p);
void heft_hold_vault(heft_posing *p);

#endif
