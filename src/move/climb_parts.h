// What the climb's files share. Nothing here checks arguments.
#ifndef HEFT_MOVE_CLIMB_PARTS_H
#define HEFT_MOVE_CLIMB_PARTS_H

#include "move/edge.h"
#include "move/motor_parts.h"

#include <heft/climb.h>

#define HEFT_CLIMB_GAP 0.02f // m between the capsule and the wall that it climbs

// One step in progress.
typedef struct heft_climber {
    heft_climb *climb;
    heft_motor *motor;
    const heft_climb_def *def;
    const heft_motor_def *motor_def;
    const heft_climb_input *input;
    const heft_context *context;
    heft_prober prober;
    float remaining; // s of the tick
} heft_climber;

// A heft_climb_perch in the world.
typedef struct heft_spot {
    heft_edge edge;
    heft_edge grips[2];
    heft_vec3 feet; // of the hanging capsule
    heft_vec3 back; // level, away from the wall
} heft_spot;

// A move that has been checked from end to end.
typedef struct heft_plan {
    heft_spot spot;
    heft_vec3 path[HEFT_CLIMB_PATH_POINTS];
    uint32_t path_count;
    heft_climb_phase phase;
    float duration; // s
} heft_plan;

typedef enum heft_stride {
    HEFT_STRIDE_OPEN,
    HEFT_STRIDE_ENDS,
    HEFT_STRIDE_BLOCKED,
} heft_stride;

// climb_perch.c: places to hang.
heft_climb_anchor heft_anchor_make(const heft_context *context, heft_body_id body, heft_vec3 point,
                                   heft_vec3 normal);
// The anchor in the world, or false when its body is gone.
bool heft_anchor_place(const heft_context *context, heft_climb_anchor anchor,
                       heft_climb_anchor *placed);
heft_climb_perch heft_spot_store(const heft_climber *c, const heft_spot *spot);
// Finds a perch's edge in the world again.
bool heft_perch_edge(const heft_climber *c, const heft_climb_perch *perch, heft_edge *edge);
// Puts both hands on the face that `edge` is on, moving away from its ends where need be.
bool heft_spot_square(const heft_climber *c, const heft_edge *edge, heft_spot *spot);
// Finds room for the hanging capsule.
bool heft_spot_fit(const heft_climber *c, heft_spot *spot);
// The next spot of a shimmy. `side` is 1 for right and -1 for left.
heft_stride heft_spot_next(const heft_climber *c, const heft_climb_perch *from, float side,
                           heft_spot *spot);

// climb_plan.c: what can be climbed from where the motor is. A refused plan has its `spot.edge`.
bool heft_plan_from_ground(heft_climber *c, heft_plan *plan, heft_refusal *refusal);
bool heft_plan_from_air(heft_climber *c, heft_plan *plan);
heft_refusal heft_plan_from_hang(heft_climber *c, const heft_edge *edge, heft_plan *plan);
bool heft_path_is_clear(const heft_climber *c, heft_vec3 from, heft_vec3 to);

// climb_move.c: leaps, climbs, mantles and vaults.
void heft_move_begin(heft_climber *c, const heft_plan *plan);
void heft_move_advance(heft_climber *c);

// climb_hang.c
void heft_hang_advance(heft_climber *c);

// climb_hands.c. `speed` is the shimmy's in m/s, positive to the right.
void heft_hands_choose(heft_climber *c, float speed);
float heft_hands_time_left(const heft_climber *c); // s until a hand plants, or infinity
void heft_hands_advance(heft_climber *c, float time);
bool heft_hands_place(heft_climber *c); // fills in the holds; false when a grip is gone

// climb.c
// Leads the motor, and lets go when it cannot keep up. Returns whether the climb goes on.
bool heft_climb_lead(heft_climber *c, heft_vec3 feet, float yaw);
void heft_climb_end(heft_climber *c, heft_vec3 velocity);
void heft_climb_drop(heft_climber *c);
void heft_climb_emit(const heft_climber *c, heft_event_type type, heft_vec3 point, uint32_t detail,
                     float strength);
void heft_climb_refuse(const heft_climber *c, const heft_edge *edge, heft_refusal refusal);

#endif
