// Tools that fit any skeleton's animation to the world: two-bone IK, look-at, eased weights and
// target matching. They take transforms in any one frame, and do not care about bone axes.
#ifndef HEFT_IK_H
#define HEFT_IK_H

#include "math.h"

typedef struct heft_ik_goal {
    heft_vec3 target; // for the end of the limb
    heft_vec3 pole;   // the direction that the elbow or knee points; zero keeps the limb's own
    float softness;   // 0 to 0.5: the last part of the reach, over which the limb eases straight
} heft_ik_goal;

// What keeps a joint from flipping when the target crosses the pole. Start it at zero.
typedef struct heft_ik_memory {
    heft_vec3 line; // from the root to the end
    heft_vec3 bend; // from that line to the joint
} heft_ik_memory;

// Turns `limb` (root, middle, end) so that its end is as near the target as it reaches. No length
// changes, and the end keeps its rotation against the middle. With a `memory`, the joint swings
// round to the pole at no more than 3 rad/s over `dt`; with null it is there at once.
HEFT_API heft_status heft_ik_solve(heft_transform limb[3], const heft_ik_goal *goal,
                                   heft_ik_memory *memory, float dt);

typedef struct heft_ik_look_goal {
    heft_vec3 direction; // to look in
    heft_vec3 forward;   // the way the last bone looks, in its own frame
    float limit;         // rad, the most that the chain turns; 0 for no limit
} heft_ik_look_goal;

// Turns a chain such as spine, chest, neck and head toward a direction. Each bone takes its share
// of the turn and carries those after it. Shares that sum to 1 look straight there.
HEFT_API heft_status heft_ik_look(heft_transform *chain, const float *shares, uint32_t count,
                                  const heft_ik_look_goal *goal);

// Moves `*level` toward 1 while `on`, and otherwise toward 0, taking `seconds` each way. It lands
// exactly, however long `dt` is. Use heft_ease(*level) as the weight of an IK goal or a layer.
HEFT_API heft_status heft_weight_step(float *level, bool on, float seconds, float dt);

// Bends a clip's root motion so that a hand or a foot arrives on a point.
typedef struct heft_match {
    float start, end;    // the window, in the clip's time
    heft_transform root; // where the unbent clip has its root at `end`
    heft_vec3 limb;      // where it has the hand or foot then, in that root's frame
    heft_vec3 target;    // where the hand or foot must be
    float yaw;           // rad, the way the root must face
} heft_match;

// Takes the clip's own root at `time`, and bends it: not at all before the window, wholly after.
HEFT_API heft_status heft_match_root(const heft_match *match, float time, heft_transform *root);

#endif
