#include "move/edge.h"

#include "core/debug.h"

#include <heft/query.h>

// All in metres.
#define EDGE_FEELER 0.02f      // radius of the sphere that feels for a face; it finds a sheet's too
#define EDGE_UNDER 0.012f      // below the top, where it feels
#define EDGE_STANDOFF 0.08f    // before the face, where it starts
#define EDGE_LIP 0.004f        // behind the face, where the edge's height is read
#define EDGE_THIN_INSET 0.006f // where the top of a thin wall is looked for
#define EDGE_FINGERS 0.05f     // of room above, behind and before the edge
#define EDGE_PALM 0.025f       // radius of that room
#define EDGE_STEP 0.1f         // along the edge at a time
#define EDGE_RISE 0.17f        // up or down in a step: a 45 degree edge, and a 45 degree top
#define EDGE_CLOSE_ENOUGH 0.01f

#define EDGE_STRAIGHT 0.8f   // the cosine of the sharpest bend that is no corner
#define EDGE_LEAST_FLAT 0.3f // the level share of a normal that gives a wall a direction
#define EDGE_END_HALVINGS 3
#define EDGE_MOST_STEPS 24

heft_prober heft_prober_make(heft_mover mover) {
    mover.query = heft_query_make(mover.context, HEFT_PURPOSE_MOVE, HEFT_BODY_DEBRIS);
    return (heft_prober){mover, heft_query_make(mover.context, HEFT_PURPOSE_CLIMB,
                                                HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS)};
}

static void probe_draw(const heft_prober *prober, heft_capsule shape, heft_vec3 motion,
                       const heft_hit *hit) {
    const heft_context *context = prober->mover.context;
    if (!heft_debug_is_on(context)) {
        return;
    }
    const heft_vec3 gone = heft_scale(motion, hit ? hit->fraction : 1.0f);
    const heft_capsule end = {heft_add(shape.a, gone), heft_add(shape.b, gone), shape.radius};
    heft_debug_line(context, HEFT_DEBUG_LEDGE, shape.a, end.a, HEFT_COLOUR_PROBE);
    if (shape.radius > 0.0f) {
        heft_debug_line(context, HEFT_DEBUG_LEDGE, shape.b, end.b, HEFT_COLOUR_PROBE);
        heft_debug_capsule(context, HEFT_DEBUG_LEDGE, end, HEFT_COLOUR_PROBE);
    }
    if (hit) {
        heft_debug_point(context, HEFT_DEBUG_LEDGE, hit->point, HEFT_COLOUR_HIT);
    }
}

bool heft_probe_ray(const heft_prober *prober, heft_vec3 from, heft_vec3 motion, heft_hit *hit) {
    const bool found = heft_raycast(prober->mover.context, from, motion, &prober->query, hit);
    probe_draw(prober, heft_sphere(from, 0.0f), motion, found ? hit : NULL);
    return found;
}

bool heft_probe_sweep(const heft_prober *prober, heft_capsule capsule, heft_vec3 motion,
                      heft_hit *hit) {
    const bool found = heft_sweep(prober->mover.context, capsule, motion, &prober->query, hit);
    probe_draw(prober, capsule, motion, found ? hit : NULL);
    return found;
}

bool heft_probe_down(const heft_prober *prober, heft_vec3 over, float top, float bottom,
                     heft_hit *hit) {
    return top > bottom &&
           heft_probe_ray(prober, heft_v3(over.x, top, over.z), heft_v3(0, bottom - top, 0), hit);
}

// Feels for a face along `motion`, just under the height of `from`.
static bool edge_feel(const heft_prober *prober, heft_vec3 from, heft_vec3 motion, heft_hit *face) {
    if (!heft_probe_sweep(prober, heft_sphere(heft_raise(from, -EDGE_UNDER), EDGE_FEELER), motion,
                          face) ||
        face->fraction <= 0.0f || heft_length(heft_flatten(face->normal)) < EDGE_LEAST_FLAT) {
        return false;
    }
    face->normal = heft_heading(face->normal);
    return true;
}

// Meshes are hollow and bodies overlap, so a top and a face may both be buried.
static bool edge_is_open(const heft_prober *prober, const heft_edge *edge) {
    const heft_vec3 before = heft_add_scaled(edge->point, edge->normal, EDGE_FINGERS);
    const heft_vec3 above = heft_raise(before, EDGE_FINGERS + EDGE_PALM);
    const float slope = heft_mover_rise(&prober->mover, edge->top, heft_scale(edge->normal, -1.0f));
    const heft_vec3 inward = heft_raise(heft_scale(edge->normal, -1.0f), heft_max(slope, 0.0f));
    const heft_capsule drop = {
        heft_raise(heft_add_scaled(edge->point, edge->normal, EDGE_FEELER), EDGE_UNDER),
        heft_raise(before, -EDGE_UNDER), 0.5f * EDGE_FEELER};
    const heft_capsule hand = {above, heft_add_scaled(above, inward, EDGE_FINGERS + EDGE_PALM),
                               EDGE_PALM};
    heft_hit hit;
    return !heft_overlap(prober->mover.context, hand, &prober->query, &hit, 1) &&
           !heft_overlap(prober->mover.context, drop, &prober->query, &hit, 1);
}

bool heft_edge_of_top(const heft_prober *prober, const heft_hit *top, heft_vec3 face,
                      heft_vec3 normal, heft_edge *edge) {
    const float inset = heft_dot(heft_subtract(face, top->point), normal);
    const heft_vec3 outward = heft_scale(normal, inset);
    const float drop = heft_min(heft_mover_rise(&prober->mover, top->normal, outward), 0.0f);
    const heft_vec3 from =
        heft_raise(heft_add_scaled(top->point, normal, inset + EDGE_STANDOFF), drop);
    heft_hit wall;
    heft_hit lip;
    if (!edge_feel(prober, from, heft_scale(normal, -inset - EDGE_STANDOFF), &wall) ||
        !heft_probe_down(prober, heft_add_scaled(wall.point, wall.normal, -EDGE_LIP),
                         wall.point.y + EDGE_RISE, wall.point.y - EDGE_FINGERS, &lip)) {
        return false;
    }
    *edge = (heft_edge){.body = lip.body,
                        .point = heft_v3(wall.point.x, lip.point.y, wall.point.z),
                        .normal = wall.normal,
                        .top = top->normal,
                        .material = lip.material,
                        .flags = lip.flags};
    return edge_is_open(prober, edge);
}

bool heft_edge_near(const heft_prober *prober, heft_vec3 guess, heft_vec3 normal, heft_edge *edge) {
    static const float insets[] = {HEFT_EDGE_INSET, EDGE_THIN_INSET};
    for (size_t i = 0; i < sizeof insets / sizeof *insets; i++) {
        heft_hit top;
        if (heft_probe_down(prober, heft_add_scaled(guess, normal, -insets[i]), guess.y + EDGE_RISE,
                            guess.y - EDGE_RISE, &top) &&
            heft_mover_can_stand(&prober->mover, &top) &&
            heft_edge_of_top(prober, &top, guess, normal, edge)) {
            return !(edge->flags & HEFT_BODY_UNCLIMBABLE);
        }
    }
    return false;
}

// Along the edge, up its slope too.
static heft_vec3 edge_tangent(const heft_edge *edge, float side) {
    return heft_scale(heft_normalize(heft_cross(edge->top, edge->normal)), side);
}

static bool edge_go_straight(const heft_prober *prober, const heft_edge *edge, float step,
                             heft_edge *next) {
    return heft_edge_near(prober, heft_add(edge->point, edge_tangent(edge, step)), edge->normal,
                          next) &&
           heft_dot(next->normal, edge->normal) >= EDGE_STRAIGHT;
}

// Goes as far as the straight edge does, when that is less than `step`.
static void edge_go_to_end(const heft_prober *prober, heft_edge *edge, float step) {
    for (int i = 0; i < EDGE_END_HALVINGS; i++) {
        step *= 0.5f;
        heft_edge next;
        if (edge_go_straight(prober, edge, step, &next)) {
            *edge = next;
        }
    }
}

// Takes the edge of a face that a feeler met, `along` metres on from there.
static bool edge_turn_onto(const heft_prober *prober, const heft_hit *face, float along,
                           heft_edge *next) {
    const heft_vec3 guess = heft_add_scaled(face->point, heft_edge_right(face->normal), along);
    return heft_edge_near(prober, guess, face->normal, next);
}

// From the end of a straight edge: a wall ahead is an inner corner, and one behind an outer.
static bool edge_turn_corner(const heft_prober *prober, const heft_edge *edge, float side,
                             heft_edge *next) {
    const heft_vec3 ahead = edge_tangent(edge, side * 1.5f * EDGE_STEP);
    const heft_vec3 outside = heft_add_scaled(edge->point, edge->normal, 1.5f * EDGE_FEELER);
    heft_hit face;
    if (edge_feel(prober, heft_add_scaled(outside, ahead, -0.5f), heft_scale(ahead, 2.0f), &face)) {
        return edge_turn_onto(prober, &face, side * EDGE_STANDOFF, next);
    }
    const heft_vec3 inward = heft_scale(edge->normal, -2.0f * EDGE_FEELER);
    const heft_vec3 beyond = heft_raise(heft_add(heft_add(edge->point, ahead), inward),
                                        heft_mover_rise(&prober->mover, edge->top, inward));
    return edge_feel(prober, beyond, heft_scale(ahead, -2.0f), &face) &&
           edge_turn_onto(prober, &face, 0.0f, next);
}

float heft_edge_follow(const heft_prober *prober, heft_edge *edge, float distance, bool corners) {
    const float side = distance < 0.0f ? -1.0f : 1.0f;
    float gone = 0.0f;
    for (int i = 0; i < EDGE_MOST_STEPS && gone < fabsf(distance) - EDGE_CLOSE_ENOUGH; i++) {
        const float step = side * heft_min(fabsf(distance) - gone, EDGE_STEP);
        const heft_vec3 before = edge->point;
        heft_edge next;
        // A second try, a hand farther, gets over a crack or a small step in the edge.
        bool goes_on = edge_go_straight(prober, edge, step, &next) ||
                       edge_go_straight(prober, edge, step + side * 2.5f * EDGE_PALM, &next);
        if (!goes_on) {
            edge_go_to_end(prober, edge, step);
            goes_on = corners && edge_turn_corner(prober, edge, side, &next);
        }
        gone += heft_distance(before, edge->point);
        if (!goes_on) {
            break;
        }
        gone += heft_distance(edge->point, next.point);
        *edge = next;
    }
    return gone;
}
