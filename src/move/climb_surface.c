// A surface may be a solid panel, or rungs and ropes with air between them. So a hand takes the
// nearest thing that a broad sphere meets, and the body faces the line between its two grips: no
// face's own normal is trusted.
#include "move/climb_parts.h"

#include <heft/field.h>
#include <heft/query.h>

// All in metres.
#define SURFACE_FEELER 0.25f   // the sphere's radius; rungs may be nearly twice that apart
#define SURFACE_RANGE 0.5f     // before and behind a place, in which a surface is felt for
#define SURFACE_FLUSH 0.02f    // that a surface may lie behind another body's face
#define SURFACE_MARGIN 0.12f   // of surface that is kept round the middle of the hands
#define SURFACE_BASELINE 0.15f // between two grips that give a facing
#define SURFACE_SIDESTEP 0.04f // that a wall to the side may push a stride back by

#define SURFACE_HANDS 0.92f // of the hanging depth, since hands reach both above and below
#define SURFACE_SHIFT 1.6f  // radii that the body may be pushed out, as by a ladder that leans
#define SURFACE_SQUARINGS 3
#define SURFACE_TURN 0.5f // of the way to a new facing that one stride turns, which evens out bumps

// m from the feet up to the hands.
static float surface_hand_height(const heft_climb_def *def) {
    return SURFACE_HANDS * def->hang_depth;
}

static bool surface_sweep(const heft_climber *c, heft_vec3 from, heft_vec3 motion, heft_hit *hit) {
    heft_prober prober = c->prober;
    prober.query.need_flags = HEFT_BODY_SURFACE;
    return c->def->surface_speed > 0.0f &&
           heft_probe_sweep(&prober, heft_sphere(from, SURFACE_FEELER), motion, hit) &&
           hit->fraction > 0.0f;
}

bool heft_surface_grip(const heft_climber *c, heft_vec3 place, heft_vec3 back, heft_edge *grip) {
    const heft_vec3 from = heft_add_scaled(place, back, SURFACE_RANGE);
    const heft_vec3 motion = heft_scale(back, -2.0f * SURFACE_RANGE);
    heft_hit face;
    if (c->def->surface_speed <= 0.0f) {
        return false;
    }
    const bool solid = heft_probe_ray(&c->prober, from, motion, &face);
    heft_hit hit = face;
    if (!solid || !(face.flags & HEFT_BODY_SURFACE)) {
        const heft_vec3 shorter = heft_add_scaled(motion, back, SURFACE_FEELER);
        if (!surface_sweep(c, from, shorter, &hit) ||
            (solid && heft_offset_along(face.point, hit.point, back) > SURFACE_FLUSH)) {
            return false;
        }
    }
    *grip = heft_edge_at_hit(&hit);
    grip->normal = back;
    return true;
}

bool heft_surface_goes_on(const heft_climber *c, heft_vec3 place, heft_vec3 back, heft_vec3 way) {
    // On a ladder that leans, the first feel may meet the prouder rung below.
    static const float distances[] = {0.35f, 0.45f}; // m
    for (size_t i = 0; i < HEFT_COUNT_OF(distances); i++) {
        heft_edge grip;
        if (heft_surface_grip(c, heft_add_scaled(place, way, distances[i]), back, &grip) &&
            heft_offset_along(grip.point, place, way) >= SURFACE_MARGIN) {
            return true;
        }
    }
    return false;
}

// Feels for the grips round a place, and turns `share` of the way to face them.
static bool surface_spread(const heft_climber *c, heft_vec3 place, heft_vec3 back, float share,
                           heft_spot *spot) {
    if (!heft_surface_grip(c, place, back, &spot->edge)) {
        return false;
    }
    for (int side = HEFT_LEFT; side <= HEFT_RIGHT; side++) {
        const float aside = (side == HEFT_LEFT ? -0.5f : 0.5f) * c->def->hand_spacing;
        if (!heft_surface_grip(c, heft_add_scaled(place, heft_wall_right(back), aside), back,
                               &spot->grips[side])) {
            spot->grips[side] = spot->edge;
        }
    }
    const heft_vec3 line =
        heft_flatten(heft_subtract(spot->grips[HEFT_RIGHT].point, spot->grips[HEFT_LEFT].point));
    const heft_vec3 square = heft_normalize(heft_v3(-line.z, 0, line.x));
    const bool turns = heft_length(line) >= SURFACE_BASELINE;
    spot->back = turns ? heft_heading(heft_lerp(back, square, share)) : back;
    spot->edge.point =
        heft_add_scaled(place, back, heft_offset_along(spot->edge.point, place, back));
    spot->edge.normal = spot->grips[HEFT_LEFT].normal = spot->grips[HEFT_RIGHT].normal = spot->back;
    spot->on_surface = true;
    return true;
}

// `sidestep` is the metres that the body may be pushed along the surface.
static bool surface_fit(const heft_climber *c, heft_spot *spot, float sidestep) {
    heft_mover tall = c->prober.mover;
    tall.height = heft_max(tall.height, c->motor_def->height);
    const heft_vec3 ideal =
        heft_raise(heft_add_scaled(spot->edge.point, spot->back, tall.radius + HEFT_CLIMB_GAP),
                   -surface_hand_height(c->def));
    // It comes in from outside, since a capsule that is put across a ladder has no way out.
    const heft_vec3 outward = heft_scale(spot->back, SURFACE_SHIFT * tall.radius);
    heft_hit hit;
    const bool met = heft_mover_sweep(&tall, heft_add(ideal, outward), heft_scale(outward, -1.0f),
                                      HEFT_CLIMB_GAP, &hit) &&
                     hit.fraction > 0.0f;
    spot->feet = heft_add_scaled(ideal, outward, met ? 1.0f - hit.fraction : 0.0f);
    if (!heft_mover_free_sideways(&tall, &spot->feet)) {
        return false;
    }
    const float out = heft_offset_along(spot->feet, ideal, spot->back);
    const float aside = heft_offset_along(spot->feet, ideal, heft_wall_right(spot->back));
    return out <= SURFACE_SHIFT * tall.radius && fabsf(aside) <= sidestep + out;
}

bool heft_surface_spot(const heft_climber *c, heft_vec3 place, heft_vec3 back, heft_spot *spot) {
    for (int i = 0; i < SURFACE_SQUARINGS; i++) {
        if (!surface_spread(c, place, back, 1.0f, spot)) {
            return false;
        }
        // Midway between the grips, which centres the body on a ladder.
        const heft_vec3 middle =
            heft_lerp(spot->grips[HEFT_LEFT].point, spot->grips[HEFT_RIGHT].point, 0.5f);
        place = heft_v3(middle.x, place.y, middle.z);
        back = spot->back;
    }
    return surface_fit(c, spot, c->prober.mover.radius);
}

bool heft_surface_ahead(const heft_climber *c, float yaw, float reach, float rise,
                        heft_spot *spot) {
    const float radius = c->prober.mover.radius;
    const heft_vec3 facing = heft_direction(yaw, 0.0f);
    const heft_vec3 hands = heft_raise(c->motor->feet, surface_hand_height(c->def) + rise);
    const float least_cosine = heft_cos(c->def->max_angle);
    heft_hit hit;
    if (!surface_sweep(c, hands, heft_scale(facing, (radius + reach) / least_cosine), &hit) ||
        !heft_surface_spot(c, heft_v3(hit.point.x, hands.y, hit.point.z),
                           heft_heading(heft_subtract(hit.normal, facing)), spot)) {
        return false;
    }
    return -heft_dot(spot->back, facing) >= least_cosine &&
           heft_offset_along(c->motor->feet, spot->feet, spot->back) <= reach;
}

heft_stride heft_surface_next(const heft_climber *c, const heft_hang_position *from, heft_vec2 way,
                              heft_spot *spot) {
    const heft_vec3 centre = heft_anchor_placed(c->context, from->edge).point;
    const heft_climb_anchor axis = heft_anchor_placed(c->context, from->axis);
    const heft_vec3 onward = heft_wall_way(axis.normal, way);
    const heft_vec3 place = heft_add_scaled(centre, onward, HEFT_CLIMB_STRIDE);
    const heft_vec3 parts[] = {heft_heading(onward), heft_normalize(heft_v3(0, way.y, 0))};
    if ((way.x != 0.0f && !heft_surface_goes_on(c, place, axis.normal, parts[0])) ||
        (way.y != 0.0f && !heft_surface_goes_on(c, place, axis.normal, parts[1])) ||
        !surface_spread(c, place, axis.normal, SURFACE_TURN, spot)) {
        return HEFT_STRIDE_ENDS;
    }
    const bool open =
        surface_fit(c, spot, SURFACE_SIDESTEP) &&
        heft_path_is_clear(c, heft_raise(axis.point, -c->def->hang_depth), spot->feet);
    return open ? HEFT_STRIDE_OPEN : HEFT_STRIDE_BLOCKED;
}
