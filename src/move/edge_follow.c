// An edge is followed in short steps, each of which finds it afresh. Where it breaks off, a hand
// first reaches straight on, over a joint or a gap, and only then feels round a corner.
#include "move/edge.h"

#include <heft/query.h>

// All in metres.
#define FOLLOW_STEP 0.1f
#define FOLLOW_CLOSE_ENOUGH 0.01f
#define FOLLOW_REACH_STEP 0.04f // between the places that a reaching hand tries
#define FOLLOW_CRACK 0.06f      // of open gap that any hand spans
#define FOLLOW_JOINT 0.3f       // between the straight edges of two bevelled blocks
#define FOLLOW_JOINT_DEPTH 0.2f // in and down, within which a joint has a bottom
#define FOLLOW_HAND_ROOM 0.12f  // before the edge, where a reaching hand passes
#define FOLLOW_PAST_CORNER 0.08f

#define FOLLOW_END_HALVINGS 3
#define FOLLOW_MOST_STEPS 64

// Along the edge, up its slope too.
static heft_vec3 follow_tangent(const heft_edge *edge, float distance) {
    return heft_scale(heft_normalize(heft_cross(edge->top, edge->normal)), distance);
}

static bool follow_straight(const heft_prober *prober, const heft_edge *edge, float step,
                            heft_edge *next) {
    const heft_vec3 ahead = follow_tangent(edge, step);
    return heft_edge_near(prober, heft_add(edge->point, ahead), edge->normal, next) &&
           heft_dot(next->normal, edge->normal) >= HEFT_EDGE_STRAIGHT &&
           heft_offset_along(next->point, edge->point, ahead) > 0.5f * step * step;
}

// Goes as far as the straight edge does, when that is less than `step`.
static void follow_to_end(const heft_prober *prober, heft_edge *edge, float step) {
    for (int i = 0; i < FOLLOW_END_HALVINGS; i++) {
        step *= 0.5f;
        heft_edge next;
        if (follow_straight(prober, edge, step, &next)) {
            *edge = next;
        }
    }
}

// Whether the break between two edges is a groove with a bottom, and not an open gap.
static bool follow_is_joint(const heft_prober *prober, const heft_edge *a, const heft_edge *b) {
    const heft_vec3 outward = heft_scale(heft_raise(a->normal, 1.0f), FOLLOW_JOINT_DEPTH);
    const heft_vec3 from = heft_add(heft_lerp(a->point, b->point, 0.5f), outward);
    heft_hit bottom;
    return heft_probe_sweep(prober, heft_sphere(from, FOLLOW_CRACK), heft_scale(outward, -2.0f),
                            &bottom);
}

static bool follow_hand_passes(const heft_prober *prober, const heft_edge *a, const heft_edge *b) {
    const float proud = heft_offset_along(b->point, a->point, a->normal);
    const heft_vec3 from =
        heft_add_scaled(a->point, a->normal, heft_max(proud, 0.0f) + FOLLOW_HAND_ROOM);
    heft_hit hit;
    return !heft_edge_feel(prober, from, heft_reject(heft_subtract(b->point, a->point), a->normal),
                           &hit);
}

// From the end of a straight edge, the nearest one that carries on beyond a break.
static bool follow_across(const heft_prober *prober, const heft_edge *edge, float side,
                          heft_edge *next) {
    // The end is known to a hair, and the far side is tried a reach step at a time.
    const float slack = FOLLOW_CLOSE_ENOUGH + FOLLOW_REACH_STEP;
    const float open = heft_max(prober->gap_reach, FOLLOW_CRACK) + slack;
    const int tries = (int)(heft_max(open, FOLLOW_JOINT + slack) / FOLLOW_REACH_STEP) + 1;
    const heft_vec3 right = heft_wall_right(edge->normal);
    for (int i = 1; i <= tries; i++) {
        const float width = (float)i * FOLLOW_REACH_STEP;
        // Level, since the end of an edge often slopes down into a joint.
        if (heft_edge_around(prober, heft_add_scaled(edge->point, right, side * width),
                             edge->normal, next) &&
            side * heft_offset_along(next->point, edge->point, right) > 0.5f * width) {
            return (width < open + FOLLOW_REACH_STEP || follow_is_joint(prober, edge, next)) &&
                   follow_hand_passes(prober, edge, next);
        }
    }
    return false;
}

// Takes the edge of a face that a feeler met, `along` metres on from there.
static bool follow_onto_face(const heft_prober *prober, const heft_hit *face, float along,
                             heft_edge *next) {
    const heft_vec3 guess = heft_add_scaled(face->point, heft_wall_right(face->normal), along);
    return heft_edge_near(prober, guess, face->normal, next);
}

// From the end of a straight edge: a wall ahead is an inner corner, and one behind an outer.
static bool follow_corner(const heft_prober *prober, const heft_edge *edge, float side,
                          heft_edge *next) {
    const heft_vec3 ahead = follow_tangent(edge, side * 1.5f * FOLLOW_STEP);
    const heft_vec3 outside = heft_add_scaled(edge->point, edge->normal, 1.5f * HEFT_EDGE_FEELER);
    heft_hit face;
    if (heft_edge_feel(prober, heft_add_scaled(outside, ahead, -0.5f), heft_scale(ahead, 2.0f),
                       &face)) {
        return follow_onto_face(prober, &face, side * FOLLOW_PAST_CORNER, next);
    }
    const heft_vec3 inward = heft_scale(edge->normal, -2.0f * HEFT_EDGE_FEELER);
    const float rise = heft_min(heft_mover_rise(&prober->mover, edge->top, inward), 0.0f);
    const heft_vec3 beyond = heft_raise(heft_add(heft_add(edge->point, ahead), inward), rise);
    return heft_edge_feel(prober, beyond, heft_scale(ahead, -2.0f), &face) &&
           (follow_onto_face(prober, &face, 0.0f, next) ||
            follow_onto_face(prober, &face, side * FOLLOW_PAST_CORNER, next));
}

float heft_edge_follow(const heft_prober *prober, heft_edge *edge, float distance, float overshoot,
                       bool corners) {
    const float side = distance < 0.0f ? -1.0f : 1.0f;
    const float whole = fabsf(distance);
    float gone = 0.0f;
    for (int i = 0; i < FOLLOW_MOST_STEPS && gone < whole - FOLLOW_CLOSE_ENOUGH; i++) {
        const float step = side * heft_min(whole - gone, FOLLOW_STEP);
        heft_edge next;
        if (!follow_straight(prober, edge, step, &next)) {
            const heft_vec3 before = edge->point;
            follow_to_end(prober, edge, step);
            gone += heft_distance(before, edge->point);
            if (follow_across(prober, edge, side, &next)) {
                const heft_vec3 right = heft_wall_right(edge->normal);
                if (gone + side * heft_offset_along(next.point, edge->point, right) >
                    whole + overshoot) {
                    break;
                }
            } else if (!corners || !follow_corner(prober, edge, side, &next)) {
                break;
            }
        }
        // A step up or back in the edge takes the hand no farther along it.
        const heft_vec3 move = heft_subtract(next.point, edge->point);
        const bool bends = heft_dot(next.normal, edge->normal) < HEFT_EDGE_STRAIGHT;
        gone += bends ? heft_length(move) : fabsf(heft_dot(move, follow_tangent(edge, 1.0f)));
        *edge = next;
    }
    return gone;
}
