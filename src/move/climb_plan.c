// Chooses a move for a character on the ground or in the air. The finder hands out a wall's edges,
// and the first that has a clear path is taken.
#include "move/climb_parts.h"
#include "move/ledge_find.h"
#include "move/ledge_top.h"

// All in metres.
#define PLAN_AIR_LOWEST 0.15f  // above falling feet; they land on a lower edge by themselves
#define PLAN_TEETER 0.04f      // that the axis of a firmly standing capsule may be beyond its edge
#define PLAN_SURFACE_JUMP 0.5f // up a surface that a jump gets on
#define PLAN_SURFACE_STEP 0.1f // the same for a walk
#define PLAN_USUAL_LEAP 1.5f   // that `leap_time` is for

#define PLAN_LEAST_STICK 0.2f
#define PLAN_LEAST_SPEED 0.5f // m/s toward an edge that catches it
#define PLAN_HELD_BACK 0.1f   // m/s that a wall takes from a walk into it
#define PLAN_HINT 0.01f       // of the stick, which gives a direction where the ground is level
#define PLAN_OVER_EDGE 0.3f   // the least cosine between a walk off an edge and its normal

// The best place to stand that has a path to it.
static heft_refusal plan_stand(heft_climber *c, heft_plan *plan, float thickness) {
    const heft_edge *edge = &plan->spot.edge;
    heft_refusal refusal = HEFT_REFUSAL_NO_ROOM;
    heft_vec3 narrow = {0};
    bool has_narrow = false;
    plan->teeters = false;
    for (uint32_t i = 0; i < HEFT_LEDGE_STANDS; i++) {
        heft_vec3 stand;
        if (!heft_ledge_stand(&c->prober, edge, thickness, i, &stand)) {
            continue;
        }
        refusal = HEFT_REFUSAL_BLOCKED;
        if (heft_offset_along(stand, edge->point, edge->normal) > PLAN_TEETER) {
            narrow = stand;
            has_narrow = true;
        } else if (heft_path_onto(c, plan, stand)) {
            return HEFT_REFUSAL_NONE;
        }
    }
    plan->teeters = has_narrow && heft_path_onto(c, plan, narrow);
    return plan->teeters ? HEFT_REFUSAL_NONE : refusal;
}

// Upright if it can stand firmly so, and otherwise crouched.
static heft_refusal plan_onto(heft_climber *c, heft_plan *plan, float thickness) {
    const heft_refusal refusal = plan_stand(c, plan, thickness);
    heft_climber low = *c;
    heft_mover_crouch(&low.prober.mover, c->motor_def);
    if ((refusal == HEFT_REFUSAL_NONE && !plan->teeters) ||
        low.prober.mover.height >= c->prober.mover.height) {
        return refusal;
    }
    heft_plan crouched = *plan;
    crouched.crouches = true;
    if (plan_stand(&low, &crouched, thickness) != HEFT_REFUSAL_NONE || crouched.teeters) {
        return refusal;
    }
    *plan = crouched;
    return HEFT_REFUSAL_NONE;
}

// A vault where the obstacle is low and thin and has ground behind it, and otherwise a mantle.
static heft_refusal plan_over(heft_climber *c, heft_plan *plan, bool may_vault) {
    const heft_climb_def *def = c->def;
    const float height = plan->spot.edge.point.y - c->motor->feet.y - HEFT_PROFILE_SLACK;
    const float thickness = heft_ledge_thickness(&c->prober, &plan->spot.edge);
    if (may_vault && height <= def->vault_highest && thickness > 0.0f &&
        thickness <= def->vault_thickness + HEFT_PROFILE_SLACK &&
        heft_path_vault(c, plan, thickness)) {
        plan->phase = HEFT_CLIMB_VAULT;
        plan->duration = def->vault_time;
        return HEFT_REFUSAL_NONE;
    }
    const float span = heft_max(def->mantle_highest - def->mantle_lowest, HEFT_PROFILE_SLACK);
    const float share = (plan->spot.edge.point.y - c->motor->feet.y - def->mantle_lowest) / span;
    plan->phase = HEFT_CLIMB_MANTLE;
    plan->duration = heft_mix(def->mantle_time, def->climb_time, heft_clamp(share, 0.0f, 1.0f));
    plan->duration += height > def->mantle_highest ? def->leap_time : 0.0f;
    return plan_onto(c, plan, thickness);
}

static bool plan_hang(heft_climber *c, heft_plan *plan, heft_climb_phase phase, float duration) {
    plan->phase = phase;
    plan->duration = duration;
    return (plan->spot.on_surface || heft_spot_fit(c, &plan->spot)) && heft_path_to_spot(c, plan);
}

// Whether the crouched capsule could stand firmly behind an edge.
static bool plan_has_top(heft_climber *c, const heft_edge *edge) {
    heft_prober low = c->prober;
    heft_mover_crouch(&low.mover, c->motor_def);
    const float thickness = heft_ledge_thickness(&low, edge);
    for (uint32_t i = 0; i < HEFT_LEDGE_STANDS; i++) {
        heft_vec3 stand;
        if (heft_ledge_stand(&low, edge, thickness, i, &stand) &&
            heft_offset_along(stand, edge->point, edge->normal) <= PLAN_TEETER) {
            return true;
        }
    }
    return false;
}

// Where there is no room to hang, as on a wall that leans back, it goes on up in one move.
static heft_refusal plan_leap(heft_climber *c, heft_plan *plan, float duration) {
    if (plan_hang(c, plan, HEFT_CLIMB_LEAP, duration)) {
        plan->teeters = !plan_has_top(c, &plan->spot.edge);
        return HEFT_REFUSAL_NONE;
    }
    return plan_over(c, plan, false) == HEFT_REFUSAL_NONE ? HEFT_REFUSAL_NONE
                                                          : HEFT_REFUSAL_BLOCKED;
}

// Starts a plan afresh, with the hands on an edge.
static bool plan_grip(const heft_climber *c, const heft_edge *edge, heft_plan *plan) {
    *plan = (heft_plan){0};
    return heft_spot_square(c, edge, &plan->spot);
}

static bool plan_surface(heft_climber *c, heft_plan *plan, float yaw, float reach, float rise,
                         float duration) {
    if (c->def->surface_speed <= 0.0f) {
        return false;
    }
    *plan = (heft_plan){0};
    return heft_surface_ahead(c, yaw, reach, rise, &plan->spot) &&
           plan_hang(c, plan, HEFT_CLIMB_LEAP, duration);
}

static heft_ledge_search plan_search(const heft_climber *c, float yaw, float reach, float lowest,
                                     float highest) {
    return (heft_ledge_search){.feet = c->motor->feet,
                               .yaw = yaw,
                               .radius = c->prober.mover.radius,
                               .height = c->prober.mover.height,
                               .reach = reach,
                               .lowest = lowest,
                               .highest = highest,
                               .max_angle = c->def->max_angle,
                               .max_slope = c->motor_def->max_slope};
}

// What one band of heights offers.
typedef struct plan_band {
    heft_plan plan; // the best; or of a refusal, its edge
    heft_refusal refusal;
    bool found;
    float nearest; // as the finder's
} plan_band;

static void plan_try_band(heft_climber *c, const heft_ledge_search *search, bool leaps,
                          plan_band *band) {
    heft_finder finder;
    heft_finder_start(&finder, &c->prober, search, band->nearest);
    heft_edge edge;
    while ((!band->found || band->plan.teeters) && heft_finder_next(&finder, &edge)) {
        heft_plan plan;
        heft_refusal refusal = HEFT_REFUSAL_NO_ROOM;
        if (plan_grip(c, &edge, &plan)) {
            refusal = leaps ? plan_leap(c, &plan, c->def->leap_time) : plan_over(c, &plan, true);
        }
        const bool found = refusal == HEFT_REFUSAL_NONE;
        if ((found && !plan.teeters) ||
            (!band->found && (found || band->refusal == HEFT_REFUSAL_NONE))) {
            *band = (plan_band){plan, refusal, found, 0.0f};
        }
    }
    if (!band->found && band->refusal == HEFT_REFUSAL_NONE) {
        band->refusal = finder.refusal;
        band->plan.spot.edge = finder.refused;
    }
    band->nearest = finder.nearest;
}

bool heft_plan_from_ground(heft_climber *c, heft_plan *plan, heft_refusal *refusal) {
    const heft_climb_def *def = c->def;
    *refusal = HEFT_REFUSAL_NONE;
    if (plan_surface(c, plan, c->motor->yaw, def->reach, PLAN_SURFACE_JUMP, def->leap_time)) {
        return true;
    }
    heft_ledge_search search =
        plan_search(c, c->motor->yaw, def->reach, def->mantle_lowest, def->mantle_highest);
    plan_band low = {.nearest = INFINITY};
    plan_try_band(c, &search, false, &low);
    plan_band high = {.nearest = low.nearest};
    if (!low.found || low.plan.teeters) {
        search.lowest = def->mantle_highest;
        search.highest = def->leap_highest;
        plan_try_band(c, &search, true, &high);
    }
    // Every ledge of the upper band is too high for the lower one, which says nothing.
    const bool low_says_more =
        low.found || high.refusal == HEFT_REFUSAL_NONE || low.refusal > HEFT_REFUSAL_TOO_HIGH;
    const plan_band *band = !high.found && low_says_more ? &low : &high;
    *plan = band->plan;
    *refusal = band->refusal;
    return band->found;
}

bool heft_plan_from_air(heft_climber *c, heft_plan *plan) {
    const heft_climb_def *def = c->def;
    const heft_motor *motor = c->motor;
    const heft_vec3 stick = heft_motor_stick(&c->input->motor);
    const bool steering = heft_length(stick) > PLAN_LEAST_STICK;
    const bool drifting = heft_length(heft_flatten(motor->inner.drive)) > PLAN_LEAST_SPEED;
    const bool eager = steering || motor->jump_wait > 0.0f;
    if (!eager && !drifting) {
        return false;
    }
    const float yaw =
        steering || !eager ? heft_yaw_of(steering ? stick : motor->inner.drive) : motor->yaw;
    if (plan_surface(c, plan, yaw, def->catch_reach, 0.0f, def->catch_time)) {
        return true;
    }
    // A rising jump may clear a low edge by itself.
    const bool may_mantle = eager && motor->inner.drive.y <= 0.0f;
    const heft_ledge_search search =
        plan_search(c, yaw, def->catch_reach, may_mantle ? PLAN_AIR_LOWEST : def->catch_lowest,
                    def->catch_highest);
    heft_finder finder;
    heft_finder_start(&finder, &c->prober, &search, INFINITY);
    finder.last_cut = HEFT_FINDER_NEAR_CUTS; // it looks again in a moment
    for (heft_edge edge; heft_finder_next(&finder, &edge);) {
        const bool high = edge.point.y - motor->feet.y >= def->catch_lowest - HEFT_PROFILE_SLACK;
        if (plan_grip(c, &edge, plan) &&
            ((high && plan_hang(c, plan, HEFT_CLIMB_LEAP, def->catch_time)) ||
             (may_mantle && plan_over(c, plan, false) == HEFT_REFUSAL_NONE))) {
            return true;
        }
    }
    return false;
}

// Once the axis is past an edge, the capsule rolls on that edge, so its contact shows where it is.
static bool plan_drop(heft_climber *c, heft_plan *plan, heft_vec3 stick) {
    const heft_motor *motor = c->motor;
    const float radius = c->prober.mover.radius;
    heft_hit ground;
    if (heft_probe_down(&c->prober, motor->feet, motor->feet.y + radius,
                        motor->feet.y - radius - c->prober.mover.step_height, &ground)) {
        return false;
    }
    const heft_vec3 contact =
        heft_add_scaled(heft_raise(motor->feet, radius), motor->ground_normal, -radius);
    const heft_vec3 out = heft_heading(heft_add_scaled(motor->ground_normal, stick, PLAN_HINT));
    heft_edge edge;
    return heft_edge_near(&c->prober, contact, out, &edge) &&
           heft_dot(edge.normal, stick) > PLAN_OVER_EDGE && plan_grip(c, &edge, plan) &&
           plan_hang(c, plan, HEFT_CLIMB_DROP, c->def->drop_time);
}

static bool plan_creeps(const heft_climb_def *def, const heft_motor *motor) {
    return motor->crouched && def->drop_time > 0.0f;
}

// With the stick held back it would climb straight down again.
static bool plan_walks_into_wall(const heft_climb_def *def, const heft_motor *motor,
                                 const heft_climb_input *input) {
    return def->surface_speed > 0.0f && input->stick.y > -HEFT_CLIMB_PUSH &&
           heft_length(heft_flatten(heft_subtract(motor->inner.drive, motor->velocity))) >
               PLAN_HELD_BACK;
}

bool heft_plan_may_follow_walk(const heft_climb *climb, const heft_climb_def *def,
                               const heft_motor *motor, const heft_climb_input *input) {
    return (plan_creeps(def, motor) || plan_walks_into_wall(def, motor, input)) && !input->forbid &&
           climb->inner.regrab_wait <= 0.0f &&
           heft_length(heft_motor_stick(&input->motor)) > PLAN_LEAST_STICK;
}

bool heft_plan_from_walk(heft_climber *c, heft_plan *plan) {
    const heft_vec3 way = heft_heading(c->input->motor.move);
    return (plan_creeps(c->def, c->motor) && plan_drop(c, plan, way)) ||
           (plan_walks_into_wall(c->def, c->motor, c->input) &&
            plan_surface(c, plan, heft_yaw_of(way), c->def->catch_reach, PLAN_SURFACE_STEP,
                         c->def->catch_time));
}

heft_refusal heft_plan_up(heft_climber *c, const heft_edge *edge, heft_plan *plan) {
    if (!plan_grip(c, edge, plan)) {
        // The hands have hold already, so they need no better place.
        plan->spot = (heft_spot){*edge, {*edge, *edge}, c->motor->feet, edge->normal, false};
    }
    plan->phase = HEFT_CLIMB_UP;
    plan->duration = c->def->climb_time;
    return plan_onto(c, plan, heft_ledge_thickness(&c->prober, &plan->spot.edge));
}

heft_refusal heft_plan_to_edge(heft_climber *c, const heft_edge *edge, heft_plan *plan) {
    if (!plan_grip(c, edge, plan)) {
        return HEFT_REFUSAL_NO_ROOM;
    }
    const float height = edge->point.y - c->motor->feet.y;
    const float far = heft_distance(c->motor->feet, plan->spot.feet) / PLAN_USUAL_LEAP;
    const float duration = c->def->leap_time * sqrtf(heft_max(far, 1.0f));
    if (height > (c->motor->grounded ? c->def->mantle_highest : c->def->catch_lowest)) {
        return plan_leap(c, plan, duration);
    }
    const heft_refusal refusal = plan_over(c, plan, false);
    plan->duration += duration - c->def->leap_time;
    return refusal == HEFT_REFUSAL_NONE || plan_hang(c, plan, HEFT_CLIMB_LEAP, duration)
               ? HEFT_REFUSAL_NONE
               : refusal;
}
