// On the ground, floors only lift and walls only push sideways. So nothing creeps down a slope or
// up a wall, and the horizontal path is the same at every tick rate.
#include "move/mover.h"

#include <heft/query.h>

#define WALK_PASSES 8
#define WALK_STEP_SLACK 0.005f // m, so that a step of exactly the greatest height is taken
#define WALK_INSET 0.02f       // m in from an edge, where a ray finds its tread
#define WALK_TREAD 0.46f   // radii: a ledge that is narrower, with more steps above, is no stair
#define WALK_OUTSET 0.1f   // m out from an edge, where a ray finds the tread below
#define WALK_UPRIGHT 0.05f // a normal's height below which its face counts as vertical
#define WALK_STEEPEST 3.0f // the greatest rise over run that a push is taken to slide along
#define WALK_SNAP_SHRINK 0.01f // m
#define WALK_FLUSH 0.002f      // m
#define WALK_LOOSEN 0.001f     // m
#define WALK_STILL 1e-4f       // m

typedef struct walk_try {
    heft_mover *mover;
    heft_vec3 motion;
    float highest_step; // the height in the world of the highest tread that can be taken
} walk_try;

typedef struct walk_floor {
    const heft_hit *hit; // the one that lifts the most, or null
    float lift;          // m
    uint32_t members;    // a bit for each nearby hit that is a floor
} walk_floor;

float heft_mover_rise(const heft_mover *mover, heft_vec3 normal, heft_vec3 motion) {
    return -(normal.x * motion.x + normal.z * motion.z) / heft_max(normal.y, mover->least_up);
}

static bool walk_ray(const heft_mover *mover, heft_vec3 from, heft_vec3 motion, heft_hit *hit) {
    heft_query query = mover->query;
    query.skip_flags |= HEFT_BODY_DEBRIS;
    return heft_raycast(mover->context, from, motion, &query, hit);
}

static bool walk_ray_down(const heft_mover *mover, heft_vec3 over, float top, float bottom,
                          heft_hit *hit) {
    return walk_ray(mover, heft_v3(over.x, top, over.z), heft_v3(0, bottom - top, 0), hit);
}

// Leaving an edge, the capsule rolls down round it only if the next tread is a step away.
static bool walk_has_tread_below(const heft_mover *mover, const heft_hit *hit) {
    const heft_vec3 over = heft_add_scaled(hit->point, heft_heading(hit->normal), WALK_OUTSET);
    heft_hit tread;
    return walk_ray_down(mover, over, hit->point.y + WALK_INSET,
                         hit->point.y - mover->step_height - WALK_OUTSET, &tread) &&
           heft_mover_can_stand(mover, &tread);
}

// m that the capsule must rise to rest on an edge at the height `edge`. False when it is not over
// it.
static bool walk_edge_lift(const heft_mover *mover, heft_vec3 feet, const heft_hit *hit, float edge,
                           float *lift) {
    const float radius = mover->radius + HEFT_MOVER_SKIN;
    const float across = heft_length(heft_flatten(heft_subtract(feet, hit->point)));
    *lift =
        edge + sqrtf(heft_max(radius * radius - across * across, 0.0f)) - (feet.y + mover->radius);
    return across < radius;
}

// Whether an edge is one course of a wall: within the depth of a tread, the wall rises by more than
// a step and more steeply than any walkable slope.
static bool walk_is_course(const walk_try *attempt, const heft_hit *hit, heft_vec3 tread) {
    const heft_mover *mover = attempt->mover;
    const float steepest = sqrtf(1.0f - mover->least_up * mover->least_up) / mover->least_up;
    const float rise =
        heft_max(attempt->highest_step - hit->point.y, steepest * heft_length(tread));
    heft_hit wall;
    return walk_ray(mover, heft_raise(hit->point, rise + WALK_STEP_SLACK), tread, &wall) &&
           !heft_mover_can_stand(mover, &wall);
}

// Whether a steep contact belongs to a step, and how far the capsule must rise to rest on it. A
// contact normal says nothing of the tread, so rays do.
static bool walk_step_lift(const walk_try *attempt, heft_vec3 feet, const heft_hit *hit,
                           float *lift) {
    const heft_mover *mover = attempt->mover;
    const heft_vec3 out = heft_heading(hit->normal);
    const float top = attempt->highest_step;
    const float bottom = hit->point.y - 2.0f * WALK_INSET;
    const heft_vec3 inward = heft_scale(out, -WALK_TREAD * mover->radius);
    heft_hit tread;
    // Most steps have a deep, level tread, and one slanting ray that reaches it shows that.
    if (hit->normal.y >= WALK_UPRIGHT &&
        walk_ray(mover, heft_raise(hit->point, mover->radius),
                 heft_raise(inward, -mover->radius - WALK_INSET), &tread) &&
        heft_mover_can_stand(mover, &tread) && fabsf(tread.point.y - hit->point.y) < WALK_FLUSH) {
        return walk_edge_lift(mover, feet, hit, hit->point.y, lift);
    }
    if (!walk_ray_down(mover, heft_add_scaled(hit->point, out, -WALK_INSET), top, bottom, &tread) ||
        walk_is_course(attempt, hit, inward)) {
        return false;
    }
    if (heft_mover_can_stand(mover, &tread)) {
        const float edge = hit->normal.y < WALK_UPRIGHT ? tread.point.y : hit->point.y;
        return walk_edge_lift(mover, feet, hit, edge, lift);
    }
    // A bevel is a step too, if it levels off in time.
    const float run = (top - hit->point.y) * hit->normal.y / heft_dot(hit->normal, out);
    *lift = hit->depth / heft_max(hit->normal.y, WALK_UPRIGHT);
    return hit->normal.y >= WALK_UPRIGHT &&
           walk_ray_down(mover, heft_add_scaled(hit->point, out, -run - WALK_INSET), top, bottom,
                         &tread) &&
           heft_mover_can_stand(mover, &tread);
}

static bool walk_may_be_step(const walk_try *attempt, const heft_hit *hit,
                             const walk_floor *floor) {
    if ((hit->flags & HEFT_BODY_CHARACTER) || hit->normal.y < -WALK_UPRIGHT ||
        hit->normal.y >= attempt->mover->least_up || hit->point.y > attempt->highest_step) {
        return false;
    }
    // Across a gap it matters only where it would stop the drop to the floor.
    return hit->depth > 0.0f || (hit->normal.y >= WALK_UPRIGHT &&
                                 (!floor->hit || hit->depth > floor->lift * hit->normal.y));
}

// Deep in a wall, the capsule also meets triangles' edges on and behind its face, from above.
static bool walk_is_on_wall(const heft_mover *mover, const heft_nearby *nearby, uint32_t index) {
    for (uint32_t i = 0; i < index; i++) {
        const heft_hit *wall = &nearby->hits[i];
        const heft_vec3 apart = heft_subtract(nearby->hits[index].point, wall->point);
        if (wall->normal.y < mover->least_up && heft_dot(apart, wall->normal) < WALK_FLUSH) {
            return true;
        }
    }
    return false;
}

static void walk_add_floor(walk_floor *floor, const heft_nearby *nearby, uint32_t index,
                           float lift) {
    floor->members |= 1u << index;
    if (!floor->hit || lift > floor->lift) {
        floor->hit = &nearby->hits[index];
        floor->lift = lift;
    }
}

static walk_floor walk_find_floor(const walk_try *attempt, heft_vec3 feet,
                                  const heft_nearby *nearby) {
    const heft_mover *mover = attempt->mover;
    walk_floor floor = {0};
    for (uint32_t i = 0; i < nearby->count; i++) {
        const heft_hit *hit = &nearby->hits[i];
        if (heft_mover_can_stand(mover, hit) && hit->depth < 2.0f * mover->radius &&
            !walk_is_on_wall(mover, nearby, i)) {
            walk_add_floor(&floor, nearby, i, hit->depth / hit->normal.y);
        }
    }
    for (uint32_t i = 0; i < nearby->count; i++) {
        const heft_hit *hit = &nearby->hits[i];
        float lift;
        if (walk_may_be_step(attempt, hit, &floor) && walk_step_lift(attempt, feet, hit, &lift) &&
            (heft_dot(attempt->motion, hit->normal) < 0.0f || walk_has_tread_below(mover, hit))) {
            walk_add_floor(&floor, nearby, i, lift);
        }
    }
    return floor;
}

// The shift that rests the capsule on the floor and clears the walls. A push slides along the
// floor, so a ramp that meets a ceiling is a wall like any other.
static bool walk_solve(const heft_nearby *nearby, const walk_floor *floor, heft_vec3 *shift) {
    const heft_vec3 up = floor->hit ? floor->hit->normal : heft_v3(0, 1, 0);
    const heft_vec3 descent =
        heft_scale(heft_flatten(up), 1.0f / heft_max(up.y, 1 / WALK_STEEPEST));
    heft_plane walls[HEFT_MOVER_CONTACTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < nearby->count; i++) {
        const heft_hit *hit = &nearby->hits[i];
        const heft_vec3 way = heft_add_scaled(heft_flatten(hit->normal), descent, -hit->normal.y);
        const float share = heft_length(way);
        const float depth = hit->depth - hit->normal.y * floor->lift;
        if (floor->members & (1u << i)) {
            continue;
        }
        if (share > WALK_STILL) {
            walls[count++] = (heft_plane){heft_scale(way, 1.0f / share), depth / share};
        } else if (depth > HEFT_MOVER_SKIN * 4.0f) {
            return false;
        }
    }
    if (!heft_planes_solve(walls, count, shift)) {
        return false;
    }
    const float rise = floor->lift - heft_dot(descent, *shift);
    shift->y = fabsf(rise) > HEFT_PLANE_SLACK ? rise : 0.0f;
    return true;
}

// Whether the planes vouch for a shift, so that the capsule need not look again.
static bool walk_is_sure(const heft_mover *mover, const heft_nearby *nearby,
                         const walk_floor *floor, heft_vec3 shift) {
    if (heft_length(shift) > nearby->reach) {
        return false;
    }
    const bool pushed = heft_length(heft_flatten(shift)) > WALK_STILL;
    for (uint32_t i = 0; i < nearby->count; i++) {
        if (nearby->hits[i].depth - heft_dot(nearby->hits[i].normal, shift) >
            (pushed ? WALK_STILL : WALK_FLUSH)) {
            return false;
        }
    }
    return !pushed || !floor->hit || floor->hit->normal.y >= mover->least_up;
}

// Rests the capsule on what is near. `moved->feet` is where it starts.
static bool walk_settle(const walk_try *attempt, heft_moved *moved) {
    heft_mover *mover = attempt->mover;
    const float stride = HEFT_MOVER_STRIDE * mover->radius;
    for (int pass = 0; pass < WALK_PASSES; pass++) {
        heft_nearby nearby;
        heft_mover_look(mover, moved->feet, &nearby);
        const walk_floor floor = walk_find_floor(attempt, moved->feet, &nearby);
        if (floor.lift > heft_max(nearby.reach, 0.1f * stride)) {
            moved->feet.y += floor.lift;
            continue;
        }
        heft_vec3 shift;
        if (!walk_solve(&nearby, &floor, &shift) ||
            heft_length(heft_flatten(shift)) > 1.5f * stride) {
            return false;
        }
        moved->feet = heft_add(moved->feet, shift);
        moved->deflected |= shift.x != 0.0f || shift.z != 0.0f;
        if (walk_is_sure(mover, &nearby, &floor, shift)) {
            moved->grounded =
                floor.hit || heft_mover_is_cradled(mover, &nearby, shift, &moved->ground);
            if (floor.hit) {
                moved->ground = *floor.hit;
            }
            return true;
        }
    }
    return false;
}

// Follows ground that has dropped away by no more than a step.
static void walk_snap_down(const walk_try *attempt, heft_moved *moved) {
    const heft_mover *mover = attempt->mover;
    const float stride = HEFT_MOVER_STRIDE * mover->radius;
    const float drop = heft_max(mover->step_height, stride) + WALK_SNAP_SHRINK + WALK_STEP_SLACK;
    heft_hit hit;
    if (!heft_mover_sweep(mover, moved->feet, heft_v3(0, -drop, 0), WALK_SNAP_SHRINK, &hit)) {
        return;
    }
    heft_moved lower = {.feet = heft_raise(moved->feet, -drop * hit.fraction), .deflected = true};
    if (walk_settle(attempt, &lower) && lower.grounded) {
        *moved = lower;
    }
}

static bool walk_attempt(const walk_try *attempt, heft_vec3 target, heft_moved *moved) {
    *moved = (heft_moved){.feet = target};
    if (!walk_settle(attempt, moved)) {
        return false;
    }
    if (!moved->grounded) {
        walk_snap_down(attempt, moved);
    }
    return true;
}

bool heft_mover_walk(heft_mover *mover, heft_vec3 feet, heft_vec3 normal, heft_vec3 motion,
                     heft_moved *moved) {
    const float foothold = normal.y >= mover->least_up ? mover->radius * (1.0f - normal.y) : 0.0f;
    walk_try attempt = {mover, motion, feet.y + foothold + mover->step_height + WALK_STEP_SLACK};
    const heft_vec3 ahead = heft_add(feet, motion);
    if (walk_attempt(&attempt, heft_raise(ahead, heft_mover_rise(mover, normal, motion)), moved)) {
        return true;
    }
    // A step with no room above it is a wall, and a crevice pinches less a little higher up.
    attempt.highest_step = -INFINITY;
    const bool found = walk_attempt(&attempt, heft_raise(ahead, WALK_LOOSEN), moved);
    moved->deflected = true;
    return found;
}
