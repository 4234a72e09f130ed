// A move is a few straight legs for the feet, each swept with the whole capsule before it starts.
#include "core/debug.h"
#include "move/climb_parts.h"

#define PLAN_SHRINK 0.03f        // m that a leg may cut a corner by, which the motor slides round
#define PLAN_CHAMFER 0.41421356f // tan(22.5 degrees): legs round an edge stay outside its circle
#define PLAN_SHIFT 0.65f         // radii that walls may push a leg's end aside
#define PLAN_VAULT_RUN 0.2f      // m past the far face at which a vault lands
#define PLAN_SLACK 0.006f        // m, so that an obstacle at exactly a limit counts
#define PLAN_AIR_LOWEST 0.15f    // m above falling feet; they land on a lower edge by themselves
#define PLAN_LEAST_STICK 0.2f
#define PLAN_LEAST_SPEED 0.5f // m/s toward an edge that catches it

bool heft_path_is_clear(const heft_climber *c, heft_vec3 from, heft_vec3 to) {
    heft_hit hit;
    const bool blocked =
        heft_mover_sweep(&c->prober.mover, from, heft_subtract(to, from), PLAN_SHRINK, &hit);
    heft_debug_line(c->context, HEFT_DEBUG_LEDGE, from, to,
                    blocked ? HEFT_COLOUR_BAD : HEFT_COLOUR_GOOD);
    return !blocked;
}

static bool plan_add_leg(heft_climber *c, heft_plan *plan, heft_vec3 goal) {
    heft_mover *mover = &c->prober.mover;
    heft_vec3 end = goal;
    if (!heft_mover_free(mover, &end) || heft_distance(end, goal) > PLAN_SHIFT * mover->radius ||
        !heft_path_is_clear(c, plan->path[plan->path_count - 1], end)) {
        return false;
    }
    plan->path[plan->path_count++] = end;
    return true;
}

// Straight to `goal`; or up first, past something at the wall's foot; or out first, from under a
// lip.
static bool plan_approach(heft_climber *c, heft_plan *plan, heft_vec3 goal) {
    const heft_vec3 start = c->motor->feet;
    const heft_vec3 bends[] = {heft_v3(start.x, goal.y, start.z), heft_v3(goal.x, start.y, goal.z)};
    plan->path[0] = start;
    plan->path_count = 1;
    bool clear = plan_add_leg(c, plan, goal);
    for (size_t i = 0; !clear && i < sizeof bends / sizeof *bends; i++) {
        plan->path_count = 1;
        clear = plan_add_leg(c, plan, bends[i]) && plan_add_leg(c, plan, goal);
    }
    return clear;
}

// The two places from which the feet pass an edge: beside it, and nearly over it.
static void plan_round_edge(const heft_climber *c, heft_vec3 edge, heft_vec3 out, heft_vec3 top,
                            heft_vec3 legs[2]) {
    const float radius = c->prober.mover.radius;
    const float clear = radius + HEFT_CLIMB_GAP;
    const float over = clear / heft_max(top.y, c->prober.mover.least_up) - radius;
    legs[0] = heft_raise(heft_add_scaled(edge, out, clear), over - (1.0f - PLAN_CHAMFER) * clear);
    legs[1] = heft_raise(heft_add_scaled(edge, out, PLAN_CHAMFER * clear), over);
}

static bool plan_rise(heft_climber *c, heft_plan *plan) {
    const heft_edge *edge = &plan->spot.edge;
    heft_vec3 legs[2];
    plan_round_edge(c, edge->point, edge->normal, edge->top, legs);
    legs[0].y = heft_max(legs[0].y, heft_min(c->motor->feet.y, legs[1].y));
    return plan_approach(c, plan, legs[0]) && plan_add_leg(c, plan, legs[1]);
}

static heft_refusal plan_onto(heft_climber *c, heft_plan *plan, float thickness) {
    const heft_edge *edge = &plan->spot.edge;
    heft_vec3 stand;
    if (!heft_ledge_stand(&c->prober, edge, thickness, &stand)) {
        return HEFT_REFUSAL_NO_ROOM;
    }
    if (!plan_rise(c, plan)) {
        return HEFT_REFUSAL_BLOCKED;
    }
    // Level as far as the edge, since the top may fall away behind it.
    const heft_vec3 last = plan->path[plan->path_count - 1];
    const float out = heft_dot(heft_subtract(last, edge->point), edge->normal);
    const bool clear = plan_add_leg(c, plan, heft_add_scaled(last, edge->normal, -out)) &&
                       plan_add_leg(c, plan, stand);
    return clear ? HEFT_REFUSAL_NONE : HEFT_REFUSAL_BLOCKED;
}

static bool plan_vault(heft_climber *c, heft_plan *plan, float thickness) {
    const heft_edge *edge = &plan->spot.edge;
    const heft_vec3 onward = heft_scale(edge->normal, -1.0f);
    const heft_vec3 across = heft_scale(onward, thickness);
    const float rise = heft_max(heft_mover_rise(&c->prober.mover, edge->top, across), 0.0f);
    const heft_vec3 far_edge = heft_raise(heft_add(edge->point, across), rise);
    const heft_vec3 over =
        heft_add_scaled(far_edge, onward, c->prober.mover.radius + PLAN_VAULT_RUN);
    heft_vec3 legs[2];
    plan_round_edge(c, far_edge, onward, edge->top, legs);
    heft_hit ground;
    heft_vec3 landing;
    return heft_probe_down(&c->prober, over, far_edge.y, c->motor->feet.y - c->def->vault_drop,
                           &ground) &&
           heft_ledge_footing(&c->prober, &ground, &landing) && landing.y < legs[0].y &&
           plan_rise(c, plan) && plan_add_leg(c, plan, legs[1]) && plan_add_leg(c, plan, legs[0]) &&
           plan_add_leg(c, plan, landing);
}

// A vault where the obstacle is low and thin and has ground behind it, and otherwise a mantle.
static heft_refusal plan_over(heft_climber *c, heft_plan *plan, bool may_vault) {
    const heft_climb_def *def = c->def;
    const float height = plan->spot.edge.point.y - c->motor->feet.y;
    const float thickness = heft_ledge_thickness(&c->prober, &plan->spot.edge);
    if (may_vault && height <= def->vault_highest + PLAN_SLACK && thickness > 0.0f &&
        thickness <= def->vault_thickness + PLAN_SLACK && plan_vault(c, plan, thickness)) {
        plan->phase = HEFT_CLIMB_VAULT;
        plan->duration = def->vault_time;
        return HEFT_REFUSAL_NONE;
    }
    const float span = heft_max(def->mantle_highest - def->mantle_lowest, PLAN_SLACK);
    plan->phase = HEFT_CLIMB_MANTLE;
    plan->duration = heft_mix(def->mantle_time, def->climb_time,
                              heft_clamp((height - def->mantle_lowest) / span, 0.0f, 1.0f));
    return plan_onto(c, plan, thickness);
}

static heft_refusal plan_leap(heft_climber *c, heft_plan *plan, float duration) {
    plan->phase = HEFT_CLIMB_LEAP;
    plan->duration = duration;
    const bool clear = heft_spot_fit(c, &plan->spot) && plan_approach(c, plan, plan->spot.feet);
    return clear ? HEFT_REFUSAL_NONE : HEFT_REFUSAL_BLOCKED;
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

// Finds a ledge and puts the hands on it.
static bool plan_grip(const heft_climber *c, const heft_ledge_search *search, heft_plan *plan,
                      heft_refusal *refusal) {
    heft_edge edge = {0};
    *refusal = HEFT_REFUSAL_NONE;
    const bool found =
        search->lowest < search->highest && heft_ledge_find(&c->prober, search, &edge, refusal);
    plan->spot.edge = edge;
    if (found && !heft_spot_square(c, &edge, &plan->spot)) {
        *refusal = HEFT_REFUSAL_NO_ROOM;
        return false;
    }
    return found;
}

bool heft_plan_from_ground(heft_climber *c, heft_plan *plan, heft_refusal *refusal) {
    const heft_climb_def *def = c->def;
    heft_ledge_search search =
        plan_search(c, c->motor->yaw, def->reach, def->mantle_lowest, def->mantle_highest);
    heft_refusal low;
    if (plan_grip(c, &search, plan, &low)) {
        low = plan_over(c, plan, true);
        if (low == HEFT_REFUSAL_NONE) {
            return true;
        }
    }
    const heft_edge low_edge = plan->spot.edge;
    search.lowest = def->mantle_highest;
    search.highest = def->leap_highest;
    if (plan_grip(c, &search, plan, refusal)) {
        *refusal = plan_leap(c, plan, def->leap_time);
        if (*refusal == HEFT_REFUSAL_NONE) {
            return true;
        }
    }
    // Every ledge of the upper band is too high for the lower one, which says nothing.
    if (*refusal == HEFT_REFUSAL_NONE || low > HEFT_REFUSAL_TOO_HIGH) {
        *refusal = low;
        plan->spot.edge = low_edge;
    }
    return false;
}

bool heft_plan_from_air(heft_climber *c, heft_plan *plan) {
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
    // A rising jump may clear a low edge by itself.
    const bool may_mantle = eager && motor->inner.drive.y <= 0.0f;
    const heft_ledge_search search =
        plan_search(c, yaw, c->def->catch_reach,
                    may_mantle ? PLAN_AIR_LOWEST : c->def->catch_lowest, c->def->catch_highest);
    heft_refusal refusal;
    if (!plan_grip(c, &search, plan, &refusal)) {
        return false;
    }
    const bool high = plan->spot.edge.point.y - motor->feet.y >= c->def->catch_lowest - PLAN_SLACK;
    return (high && plan_leap(c, plan, c->def->catch_time) == HEFT_REFUSAL_NONE) ||
           (may_mantle && plan_over(c, plan, false) == HEFT_REFUSAL_NONE);
}

heft_refusal heft_plan_from_hang(heft_climber *c, const heft_edge *edge, heft_plan *plan) {
    plan->phase = HEFT_CLIMB_UP;
    plan->duration = c->def->climb_time;
    if (!heft_spot_square(c, edge, &plan->spot)) {
        return HEFT_REFUSAL_NO_ROOM;
    }
    return plan_onto(c, plan, heft_ledge_thickness(&c->prober, &plan->spot.edge));
}
