// A path is a few straight legs for the feet, each swept with the whole capsule.
//
// Whatever a wall's profile is, the capsule gets over it by rounding the corner of a box that holds
// it: as far out as its plinth, courses and coping, and as high as its bevel or kerb. That corner
// starts at the edge, and moves out and up until the legs are clear. The path is then pulled taut.
#include "core/debug.h"
#include "move/climb_parts.h"
#include "move/ledge_top.h"

#include <heft/field.h>

#define PATH_SHRINK 0.03f        // m that a leg may cut a corner by, which the motor slides round
#define PATH_CHAMFER 0.41421356f // tan(22.5 degrees): legs round an edge stay outside its circle
#define PATH_SHIFT 0.65f         // radii that walls may push a leg's end aside
#define PATH_VAULT_RUN 0.2f      // m past the far face at which a vault lands
#define PATH_HOP_ARC 0.14f       // m of rise in the middle of a hop, for each metre across

// In radii: how far out or up a path may bend, to clear what stands proud of a wall.
static const float path_bends[] = {0.0f, 0.3f, 0.6f, 0.95f, 1.3f};

bool heft_path_is_clear(const heft_climber *c, heft_vec3 from, heft_vec3 to) {
    heft_hit hit;
    const bool blocked =
        heft_mover_sweep(&c->prober.mover, from, heft_subtract(to, from), PATH_SHRINK, &hit);
    heft_debug_line(c->context, HEFT_DEBUG_LEDGE, from, to,
                    blocked ? HEFT_COLOUR_BAD : HEFT_COLOUR_GOOD);
    return !blocked;
}

static float path_bend(const heft_climber *c, uint32_t index) {
    return path_bends[index] * c->prober.mover.radius;
}

static void path_start(const heft_climber *c, heft_plan *plan) {
    plan->path[0] = c->motor->feet;
    plan->path_count = 1;
}

static heft_vec3 path_end(const heft_plan *plan) {
    return plan->path[plan->path_count - 1];
}

static bool path_add_leg(heft_climber *c, heft_plan *plan, heft_vec3 goal) {
    heft_mover *mover = &c->prober.mover;
    heft_vec3 end = goal;
    if (!heft_mover_free(mover, &end) || heft_distance(end, goal) > PATH_SHIFT * mover->radius ||
        !heft_path_is_clear(c, path_end(plan), end)) {
        return false;
    }
    plan->path[plan->path_count++] = end;
    return true;
}

// On to `goal`: straight; or upright first, past something at a wall's foot; or level first, from
// under a lip. A failure adds nothing.
static bool path_reach(heft_climber *c, heft_plan *plan, heft_vec3 goal) {
    const uint32_t count = plan->path_count;
    const heft_vec3 start = path_end(plan);
    const heft_vec3 bends[] = {heft_v3(start.x, goal.y, start.z), heft_v3(goal.x, start.y, goal.z)};
    bool clear = path_add_leg(c, plan, goal);
    for (size_t i = 0; !clear && i < HEFT_COUNT_OF(bends); i++) {
        clear = path_add_leg(c, plan, bends[i]) && path_add_leg(c, plan, goal);
        if (!clear) {
            plan->path_count = count;
        }
    }
    return clear;
}

// Leaves out each point that the path can do without.
static void path_pull_taut(const heft_climber *c, heft_plan *plan) {
    uint32_t kept = 1;
    for (uint32_t i = 1; i < plan->path_count; i++) {
        if (i + 1 == plan->path_count ||
            !heft_path_is_clear(c, plan->path[kept - 1], plan->path[i + 1])) {
            plan->path[kept++] = plan->path[i];
        }
    }
    plan->path_count = kept;
}

bool heft_path_to_spot(heft_climber *c, heft_plan *plan) {
    for (uint32_t out = 0; out < HEFT_COUNT_OF(path_bends); out++) {
        path_start(c, plan);
        if (path_reach(c, plan,
                       heft_add_scaled(plan->spot.feet, plan->spot.back, path_bend(c, out))) &&
            (out == 0 || path_add_leg(c, plan, plan->spot.feet))) {
            return true;
        }
    }
    return false;
}

static bool path_arc(heft_climber *c, heft_plan *plan, float lift, heft_vec3 out) {
    static const float shares[] = {0.15f, 0.33f, 0.5f, 0.67f, 0.85f};
    path_start(c, plan);
    for (size_t i = 0; i < HEFT_COUNT_OF(shares); i++) {
        const float t = shares[i];
        const heft_vec3 along = heft_add(heft_lerp(plan->path[0], plan->spot.feet, t), out);
        if (!path_add_leg(c, plan, heft_raise(along, 4.0f * t * (1.0f - t) * lift))) {
            return false;
        }
    }
    return path_add_leg(c, plan, plan->spot.feet);
}

bool heft_path_hop(heft_climber *c, heft_plan *plan) {
    const heft_vec3 across = heft_flatten(heft_subtract(plan->spot.feet, c->motor->feet));
    for (uint32_t i = 0; i < HEFT_COUNT_OF(path_bends); i++) {
        const heft_vec3 out = heft_scale(plan->spot.back, path_bend(c, i));
        if (path_arc(c, plan, PATH_HOP_ARC * heft_length(across), out) ||
            path_arc(c, plan, 0.0f, out)) {
            return true;
        }
    }
    return heft_path_to_spot(c, plan);
}

// The two places from which the feet pass a corner: beside it, and nearly over it.
static void path_round_corner(const heft_climber *c, heft_vec3 corner, heft_vec3 out, heft_vec3 top,
                              heft_vec3 legs[2]) {
    const float radius = c->prober.mover.radius;
    const float clear = radius + HEFT_CLIMB_GAP;
    const float over = clear / heft_max(top.y, c->prober.mover.least_up) - radius;
    legs[0] = heft_raise(heft_add_scaled(corner, out, clear), over - (1.0f - PATH_CHAMFER) * clear);
    legs[1] = heft_raise(heft_add_scaled(corner, out, PATH_CHAMFER * clear), over);
}

// Up the wall and nearly over a corner `up` above its edge. Returns the index of the least bend
// outward that it takes, or -1.
static int path_rise(heft_climber *c, heft_plan *plan, float up) {
    const heft_edge *edge = &plan->spot.edge;
    for (uint32_t out = 0; out < HEFT_COUNT_OF(path_bends); out++) {
        const heft_vec3 corner = heft_add_scaled(edge->point, edge->normal, path_bend(c, out));
        heft_vec3 legs[2];
        path_round_corner(c, heft_raise(corner, up), edge->normal, edge->top, legs);
        legs[0].y = heft_max(legs[0].y, heft_min(c->motor->feet.y, legs[1].y));
        path_start(c, plan);
        if (path_reach(c, plan, legs[0])) {
            return path_add_leg(c, plan, legs[1]) ? (int)out : -1;
        }
    }
    return -1;
}

bool heft_path_onto(heft_climber *c, heft_plan *plan, heft_vec3 stand) {
    const heft_edge *edge = &plan->spot.edge;
    for (uint32_t up = 0; up < HEFT_COUNT_OF(path_bends); up++) {
        const int out = path_rise(c, plan, path_bend(c, up));
        if (out < 0) {
            continue;
        }
        // Level as far as the edge, since the top may fall away behind it.
        const heft_vec3 last = path_end(plan);
        const float inward = heft_min(heft_offset_along(last, edge->point, edge->normal),
                                      heft_offset_along(last, stand, edge->normal));
        if (path_add_leg(c, plan, heft_add_scaled(last, edge->normal, -inward)) &&
            path_reach(c, plan, stand)) {
            if (up > 0 || out > 0) {
                path_pull_taut(c, plan);
            }
            return true;
        }
    }
    return false;
}

bool heft_path_vault(heft_climber *c, heft_plan *plan, float thickness) {
    const heft_edge *edge = &plan->spot.edge;
    const heft_vec3 onward = heft_scale(edge->normal, -1.0f);
    const heft_vec3 across = heft_scale(onward, thickness);
    const float rise = heft_max(heft_mover_rise(&c->prober.mover, edge->top, across), 0.0f);
    const heft_vec3 far_edge = heft_raise(heft_add(edge->point, across), rise);
    const heft_vec3 over =
        heft_add_scaled(far_edge, onward, c->prober.mover.radius + PATH_VAULT_RUN);
    heft_vec3 legs[2];
    path_round_corner(c, far_edge, onward, edge->top, legs);
    heft_hit ground;
    heft_vec3 landing;
    return heft_probe_down(&c->prober, over, far_edge.y, c->motor->feet.y - c->def->vault_drop,
                           &ground) &&
           heft_ledge_footing(&c->prober, &ground, &landing) && landing.y < legs[0].y &&
           path_rise(c, plan, 0.0f) >= 0 && path_add_leg(c, plan, legs[1]) &&
           path_add_leg(c, plan, legs[0]) && path_reach(c, plan, landing);
}
