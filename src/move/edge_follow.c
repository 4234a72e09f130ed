// An edge is followed in short steps, each of which finds it afresh. Where it bends or breaks off,
// a hand first reaches straight on, over a joint or a gap, so that the rounded end of one block
// does not lead it into the crack before the next. Only then does it follow the bend, or feel round
// a corner.
#include "move/edge.h"

#include <heft/field.h>
#include <heft/query.h>

// All in metres.
#define FOLLOW_STEP 0.1f
#define FOLLOW_CLOSE_ENOUGH 0.01f
#define FOLLOW_REACH_STEP 0.04f // between the places that a reaching hand tries
#define FOLLOW_CRACK 0.06f      // of open gap that any hand spans
#define FOLLOW_BEVELS 0.26f // that two blocks' straight edges may end short of the gap between them
#define FOLLOW_GAP_IN 0.12f // behind the edges, where a gap is measured clear of their bevels
#define FOLLOW_GAP_DOWN 0.06f
#define FOLLOW_HAND_ROOM 0.12f // before the edge, where a reaching hand passes
#define FOLLOW_PAST_CORNER 0.08f

#define FOLLOW_TRUE 0.985f   // the cosine of the greatest bend in an edge that goes straight on
#define FOLLOW_ALIGNED 0.9f  // the same between two edges that a hand reaches across
#define FOLLOW_TRUNK 0.55f   // of the capsule's radius
#define FOLLOW_CURVE_TRIES 4 // places with no break, after which a bend is no bevel
#define FOLLOW_ROUND 1.3f    // radii past a corner, at which the body is square to the next face
#define FOLLOW_END_HALVINGS 3
#define FOLLOW_MOST_STEPS 64

// Along the edge, up its slope too.
static heft_vec3 follow_tangent(const heft_edge *edge, float distance) {
    return heft_scale(heft_normalize(heft_cross(edge->top, edge->normal)), distance);
}

// `normal` is the one that the next edge must have, within the cosine `least`.
static bool follow_step(const heft_prober *prober, const heft_edge *edge, float step,
                        heft_vec3 normal, float least, heft_edge *next) {
    const heft_vec3 ahead = follow_tangent(edge, step);
    return heft_edge_near(prober, heft_add(edge->point, ahead), edge->normal, next) &&
           heft_dot(next->normal, normal) >= least &&
           heft_offset_along(next->point, edge->point, ahead) > 0.5f * step * step;
}

// Goes as far as the straight edge does, when that is less than `step`.
static void follow_to_end(const heft_prober *prober, heft_edge *edge, float step) {
    const heft_vec3 normal = edge->normal;
    for (int i = 0; i < FOLLOW_END_HALVINGS; i++) {
        step *= 0.5f;
        heft_edge next;
        if (follow_step(prober, edge, step, normal, FOLLOW_TRUE, &next)) {
            *edge = next;
        }
    }
}

// m of open air between two edges that are `apart` along the unit vector `onward`. Rays go both
// ways from a few places between them, since any one may be inside a block.
static float follow_gap(const heft_prober *prober, const heft_edge *a, const heft_edge *b,
                        heft_vec3 onward, float apart) {
    static const float shares[] = {0.5f, 0.25f, 0.75f};
    const float back = heft_min(heft_offset_along(b->point, a->point, a->normal), 0.0f);
    heft_vec3 start = heft_add_scaled(a->point, a->normal, back - FOLLOW_GAP_IN);
    start.y = heft_min(a->point.y, b->point.y) - FOLLOW_GAP_DOWN;
    const float length = apart + FOLLOW_REACH_STEP;
    heft_hit behind;
    heft_hit ahead;
    for (size_t i = 0; i < HEFT_COUNT_OF(shares); i++) {
        const heft_vec3 from = heft_add_scaled(start, onward, shares[i] * apart);
        if (heft_probe_ray(prober, from, heft_scale(onward, -length), &behind) &&
            heft_probe_ray(prober, from, heft_scale(onward, length), &ahead)) {
            return (behind.fraction + ahead.fraction) * length;
        }
    }
    // There is a groove with a bottom, or the ledge is too slight for the rays.
    const heft_vec3 outward = heft_scale(heft_raise(a->normal, 1.0f), FOLLOW_GAP_IN);
    const heft_vec3 from = heft_add(heft_lerp(a->point, b->point, 0.5f), outward);
    const bool groove = apart <= FOLLOW_CRACK + FOLLOW_BEVELS + FOLLOW_REACH_STEP &&
                        heft_probe_sweep(prober, heft_sphere(from, FOLLOW_CRACK),
                                         heft_scale(outward, -2.0f), &behind);
    return groove ? 0.0f : apart - FOLLOW_REACH_STEP;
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
    const float widest = heft_max(prober->gap_reach, FOLLOW_CRACK) + 2.0f * FOLLOW_CLOSE_ENOUGH;
    // Level, since the end of an edge often slopes down into a joint.
    const heft_vec3 onward = heft_scale(heft_wall_right(edge->normal), side);
    const int tries = (int)((widest + FOLLOW_BEVELS) / FOLLOW_REACH_STEP) + 1;
    float best = FOLLOW_ALIGNED;
    bool broken = false;
    for (int i = 1; i <= tries && best < FOLLOW_TRUE; i++) {
        const float width = (float)i * FOLLOW_REACH_STEP;
        heft_edge found;
        if (!heft_edge_around(prober, heft_add_scaled(edge->point, onward, width), edge->normal,
                              &found) ||
            heft_offset_along(found.point, edge->point, onward) <= 0.5f * width) {
            broken = true;
            continue;
        }
        // A truer edge is worth a longer reach only beyond a break: an unbroken one is a curve.
        const float cosine = heft_dot(found.normal, edge->normal);
        const bool first = best == FOLLOW_ALIGNED;
        if (!first && !broken && i > FOLLOW_CURVE_TRIES) {
            break;
        }
        const float apart = heft_offset_along(found.point, edge->point, onward);
        if (cosine <= best || (!first && !broken)) {
            continue;
        }
        if ((apart > widest && follow_gap(prober, edge, &found, onward, apart) > widest) ||
            !follow_hand_passes(prober, edge, &found)) {
            break;
        }
        best = cosine;
        *next = found;
    }
    return best > FOLLOW_ALIGNED;
}

// Takes the edge of a face that a feeler met, `along` metres on from there.
static bool follow_onto_face(const heft_prober *prober, const heft_hit *face, float along,
                             heft_edge *next) {
    const heft_vec3 guess = heft_add_scaled(face->point, heft_wall_right(face->normal), along);
    return heft_edge_near(prober, guess, face->normal, next);
}

// Whether a body could hang from a face round an outer corner. A slot between two blocks, or the
// end of a shallow hold on a wall, leads nowhere.
static bool follow_has_room_round(const heft_prober *prober, const heft_hit *face, float side) {
    const float radius = prober->mover.radius;
    const heft_vec3 beside = heft_add_scaled(face->point, face->normal, radius);
    const heft_vec3 past =
        heft_add_scaled(beside, heft_wall_right(face->normal), side * FOLLOW_ROUND * radius);
    const heft_capsule trunk = {beside, heft_raise(past, -0.5f * prober->mover.height),
                                FOLLOW_TRUNK * radius};
    heft_hit hit;
    return !heft_probe_touch(prober, trunk, &hit);
}

// From the end of a straight edge: a wall ahead is an inner corner, and one behind an outer.
static bool follow_corner(const heft_prober *prober, const heft_edge *edge, float side,
                          heft_edge *next) {
    const heft_vec3 ahead = follow_tangent(edge, side * 1.5f * FOLLOW_STEP);
    const heft_vec3 outside = heft_add_scaled(edge->point, edge->normal, 1.5f * HEFT_EDGE_FEELER);
    heft_hit face;
    if (heft_edge_feel(prober, heft_add_scaled(outside, ahead, -0.5f), heft_scale(ahead, 2.0f),
                       &face)) {
        // Unless there is a gap before it.
        const heft_capsule between =
            heft_sphere(heft_lerp(edge->point, face.point, 0.5f), FOLLOW_CRACK);
        heft_hit solid;
        return heft_probe_touch(prober, between, &solid) &&
               follow_onto_face(prober, &face, side * FOLLOW_PAST_CORNER, next);
    }
    const heft_vec3 inward = heft_scale(edge->normal, -2.0f * HEFT_EDGE_FEELER);
    const float rise = heft_min(heft_mover_rise(&prober->mover, edge->top, inward), 0.0f);
    const heft_vec3 beyond = heft_raise(heft_add(heft_add(edge->point, ahead), inward), rise);
    return heft_edge_feel(prober, beyond, heft_scale(ahead, -2.0f), &face) &&
           follow_has_room_round(prober, &face, side) &&
           (follow_onto_face(prober, &face, 0.0f, next) ||
            follow_onto_face(prober, &face, side * FOLLOW_PAST_CORNER, next));
}

// A step up or back in an edge takes the hand no farther along it.
static float follow_progress(const heft_edge *from, const heft_edge *to) {
    const heft_vec3 move = heft_subtract(to->point, from->point);
    if (heft_dot(to->normal, from->normal) < HEFT_EDGE_STRAIGHT) {
        return heft_length(move);
    }
    return fabsf(heft_dot(move, follow_tangent(from, 1.0f)));
}

float heft_edge_follow(const heft_prober *prober, heft_edge *edge, float distance, float overshoot,
                       bool corners) {
    const float side = distance < 0.0f ? -1.0f : 1.0f;
    const float whole = fabsf(distance);
    float gone = 0.0f;
    for (int i = 0; i < FOLLOW_MOST_STEPS && gone < whole - FOLLOW_CLOSE_ENOUGH; i++) {
        const float step = side * heft_min(whole - gone, FOLLOW_STEP);
        heft_edge ahead;
        const bool goes_on =
            follow_step(prober, edge, step, edge->normal, HEFT_EDGE_STRAIGHT, &ahead);
        heft_edge end = *edge;
        heft_edge next;
        bool found = true;
        if (goes_on && heft_dot(ahead.normal, edge->normal) >= FOLLOW_TRUE) {
            next = ahead;
        } else {
            follow_to_end(prober, &end, step);
            if (follow_across(prober, &end, side, &next)) {
                found =
                    gone + follow_progress(edge, &next) <= whole + overshoot + FOLLOW_REACH_STEP;
            } else if (goes_on) {
                end = *edge;
                next = ahead;
            } else {
                found = corners && follow_corner(prober, &end, side, &next);
            }
        }
        gone += follow_progress(edge, &end) + (found ? follow_progress(&end, &next) : 0.0f);
        *edge = found ? next : end;
        if (!found) {
            break;
        }
    }
    return gone;
}
