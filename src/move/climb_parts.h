// What the climb's files share, from the lowest layer up. Nothing here checks arguments.
#ifndef HEFT_MOVE_CLIMB_PARTS_H
#define HEFT_MOVE_CLIMB_PARTS_H

#include "move/edge.h"
#include "move/motor_parts.h"

#include <heft/climb.h>

#define HEFT_CLIMB_GAP 0.02f   // m between the capsule and the wall that it climbs
#define HEFT_CLIMB_STRIDE 0.1f // m between the spots of a shimmy, or on a surface
#define HEFT_CLIMB_PUSH 0.35f  // of the stick, which then gives a direction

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

// A heft_hang_position in the world. On a surface, its edges are points on the face.
typedef struct heft_spot {
    heft_edge edge;
    heft_edge grips[2];
    heft_vec3 feet; // of the hanging capsule
    heft_vec3 back; // level, away from the wall
    bool on_surface;
} heft_spot;

// A move that has been checked from end to end.
typedef struct heft_plan {
    heft_spot spot;
    heft_vec3 path[HEFT_CLIMB_PATH_POINTS];
    uint32_t path_count;
    heft_climb_phase phase;
    float duration; // s
    bool crouches;  // the path is clear for the crouched capsule
    bool teeters;   // its ledge is too narrow to have the capsule's axis over it
} heft_plan;

typedef enum heft_stride {
    HEFT_STRIDE_OPEN,
    HEFT_STRIDE_ENDS,
    HEFT_STRIDE_BLOCKED,
} heft_stride;

static inline bool heft_climb_is_hanging(const heft_climb *climb) {
    return climb->phase == HEFT_CLIMB_HANG || climb->phase == HEFT_CLIMB_SURFACE;
}

// Whether a hop has left the hold that it began on.
static inline bool heft_climb_is_flying(const heft_climb *climb) {
    return climb->phase == HEFT_CLIMB_HOP && climb->progress >= HEFT_CLIMB_HOP_GATHER;
}

// A direction of the stick as one in the world, on a wall with this normal.
static inline heft_vec3 heft_wall_way(heft_vec3 normal, heft_vec2 way) {
    return heft_raise(heft_scale(heft_wall_right(normal), way.x), way.y);
}

// climb_state.c: the small changes that all the files make.
heft_climb_anchor heft_anchor_make(const heft_context *context, heft_body_id body, heft_vec3 point,
                                   heft_vec3 normal);
heft_climb_anchor heft_anchor_of_edge(const heft_context *context, const heft_edge *edge);
// The anchor in the world, or false when its body is gone.
bool heft_anchor_place(const heft_context *context, heft_climb_anchor anchor,
                       heft_climb_anchor *placed);
// The same, for a body that is known to be there.
heft_climb_anchor heft_anchor_placed(const heft_context *context, heft_climb_anchor anchor);
heft_hang_position heft_spot_store(const heft_climber *c, const heft_spot *spot);
// The climb belongs to this position's body from now on.
void heft_climb_ride(heft_climber *c, const heft_hang_position *position);
// Leads the motor, and lets go when it cannot keep up. Returns whether the climb goes on.
bool heft_climb_lead(heft_climber *c, heft_vec3 feet, float yaw);
void heft_climb_end(heft_climber *c, heft_vec3 velocity);
void heft_climb_push_off(heft_climber *c, heft_vec3 velocity);
void heft_climb_drop(heft_climber *c);
void heft_climb_emit(const heft_climber *c, heft_event_type type, heft_vec3 point, uint32_t detail,
                     float strength);
void heft_climb_refuse(const heft_climber *c, const heft_edge *edge, heft_refusal refusal);

// climb_path.c: each fills in the plan's path, from where the motor is.
bool heft_path_is_clear(const heft_climber *c, heft_vec3 from, heft_vec3 to);
// To the plan's spot: as directly as can be, or in a hop's arc.
bool heft_path_to_spot(heft_climber *c, heft_plan *plan);
bool heft_path_hop(heft_climber *c, heft_plan *plan);
// Over the spot's edge: to stand on top, or to the ground behind an obstacle so thick.
bool heft_path_onto(heft_climber *c, heft_plan *plan, heft_vec3 stand);
bool heft_path_vault(heft_climber *c, heft_plan *plan, float thickness);

// climb_spot.c: places to hang from a ledge.
// Finds a held edge in the world again.
heft_edge heft_anchor_edge(const heft_climber *c, heft_climb_anchor anchor);
// Puts both hands on the face that `edge` is on, moving away from its ends where need be.
bool heft_spot_square(const heft_climber *c, const heft_edge *edge, heft_spot *spot);
// Finds room for the hanging capsule.
bool heft_spot_fit(const heft_climber *c, heft_spot *spot);
// The next spot of a shimmy. `side` is 1 for right and -1 for left.
heft_stride heft_spot_next(const heft_climber *c, const heft_hang_position *from, float side,
                           heft_spot *spot);

// climb_surface.c: places on a climbing surface. All are false where the def climbs none.

// The nearest grip to a place.
bool heft_surface_grip(const heft_climber *c, heft_vec3 place, heft_vec3 back, heft_edge *grip);
// Whether the surface reaches well past a place, along the unit vector `way`.
bool heft_surface_goes_on(const heft_climber *c, heft_vec3 place, heft_vec3 back, heft_vec3 way);
// A spot with its hands near a place, square to the surface there.
bool heft_surface_spot(const heft_climber *c, heft_vec3 place, heft_vec3 back, heft_spot *spot);
// A spot `rise` above the motor, on a surface that is within `reach` of it toward `yaw`.
bool heft_surface_ahead(const heft_climber *c, float yaw, float reach, float rise, heft_spot *spot);
// The next spot along `way`, which has length 1 at most.
heft_stride heft_surface_next(const heft_climber *c, const heft_hang_position *from, heft_vec2 way,
                              heft_spot *spot);

// climb_plan.c: what can be climbed from where the motor is. A refused plan has its `spot.edge`.
bool heft_plan_from_ground(heft_climber *c, heft_plan *plan, heft_refusal *refusal);
bool heft_plan_from_air(heft_climber *c, heft_plan *plan);
// With no jump: onto a surface that it walks into, or down from an edge that it creeps over.
// The first asks nothing of the world, so that a plain run pays for no query.
bool heft_plan_may_follow_walk(const heft_climb *climb, const heft_climb_def *def,
                               const heft_motor *motor, const heft_climb_input *input);
bool heft_plan_from_walk(heft_climber *c, heft_plan *plan);
heft_refusal heft_plan_up(heft_climber *c, const heft_edge *edge, heft_plan *plan);
// A leap or a mantle to an edge, however far it is.
heft_refusal heft_plan_to_edge(heft_climber *c, const heft_edge *edge, heft_plan *plan);

// climb_holds.c: searches a wall for the best hold.
// Makes a plan that goes to a hold, or says that there is none.
typedef bool heft_hold_planner(heft_climber *c, const heft_edge *edge, heft_plan *plan);
typedef struct heft_hold_search {
    heft_vec3 origin; // on the wall
    heft_vec3 normal;
    heft_vec2 way;   // of length 1; or zero for the nearest hold, whichever way it lies
    float height;    // m up and down
    float distance;  // m to each side
    float rival;     // m straight along `way` to a place that a hold must beat; or 0
    bool on_a_ledge; // the origin is on one, which does not count as far as it runs
    heft_hold_planner *planner;
} heft_hold_search;
// Leaves the plan alone when it finds none.
bool heft_holds_find(heft_climber *c, const heft_hold_search *search, heft_plan *plan);

// climb_hop.c: where a hanging climber can go.

heft_refusal heft_plan_hop(heft_climber *c, const heft_edge *edge, heft_plan *plan);
// What a jump would start. Otherwise `refusal` says why it cannot climb up, if it was asked to.
bool heft_plan_from_hang(heft_climber *c, heft_plan *plan, heft_refusal *refusal);
// A stride from a ledge to a surface or back, which has no phase; or the climb off a surface's top.
bool heft_plan_transfer(heft_climber *c, heft_vec2 way, heft_plan *plan);

// climb_hands.c. `pace` is in m/s, to the right and up.
void heft_hands_choose(heft_climber *c, heft_vec2 pace);
float heft_hands_time_left(const heft_climber *c); // s until a hand plants, or infinity
void heft_hands_advance(heft_climber *c, float time);
void heft_hands_take(heft_climb *climb);     // puts both on the position that the climb is going to
bool heft_hands_place(heft_climber *c);      // fills in the holds; false when a grip's body is gone
bool heft_hands_grip(const heft_climber *c); // false when what a hand held has broken away

// climb_move.c: leaps, hops, drops, climbs, mantles and vaults.
void heft_move_begin(heft_climber *c, const heft_plan *plan);
void heft_move_advance(heft_climber *c);

// climb_hang.c: on a ledge or a surface.
void heft_hang_advance(heft_climber *c);
// Keeps `next_hold` and `reach` up to date, once a step.
void heft_hang_look_ahead(heft_climber *c);
// Takes hold of the same edge again, when another body has replaced the one that had it.
bool heft_hang_regrip(heft_climber *c);

#endif
