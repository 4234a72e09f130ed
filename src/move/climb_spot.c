// The body hangs square to the line between its two grips. As the grips pass a corner one after
// the other that line swings round, so corners and curves need no moves of their own.
#include "move/climb_parts.h"

// All in metres.
#define SPOT_LEAST_STRIDE 0.02f
#define SPOT_NARROWEST 0.1f    // of edge that takes two hands
#define SPOT_SHORTFALL 0.02f   // of a grip's reach that does not count
#define SPOT_HEADROOM 0.2f     // clear above the edge, for the arms
#define SPOT_SHIFT 0.9f        // in radii: how far walls may push the body from under its hands
#define SPOT_CORNER_SHIFT 1.3f // the same in an inner corner
#define SPOT_SAME_FACE 0.99f   // the cosine between the normals of an edge that is found twice
#define SPOT_PARALLEL 0.9999f  // the cosine between the normals of two grips on parallel faces

heft_edge heft_anchor_edge(const heft_climber *c, heft_climb_anchor anchor) {
    const heft_climb_anchor held = heft_anchor_placed(c->context, anchor);
    heft_edge edge;
    // At a joint the search may come upon the other block.
    if (heft_edge_near(&c->prober, held.point, held.normal, &edge) &&
        heft_distance(edge.point, held.point) <= SPOT_SHORTFALL &&
        heft_dot(edge.normal, held.normal) >= SPOT_SAME_FACE) {
        return edge;
    }
    return (heft_edge){held.body, held.point, held.normal, heft_v3(0, 1, 0), c->climb->material, 0};
}

// Feels along the edge for both grips. `lack` gets how far short of its place each one fell.
static void spot_spread(const heft_climber *c, heft_spot *spot, bool corners, float lack[2]) {
    const float reach = 0.5f * c->def->hand_spacing;
    for (int side = HEFT_LEFT; side <= HEFT_RIGHT; side++) {
        spot->grips[side] = spot->edge;
        const float gone = heft_edge_follow(&c->prober, &spot->grips[side],
                                            side == HEFT_LEFT ? -reach : reach, reach, corners);
        lack[side] = heft_max(reach - gone, 0.0f);
    }
    const heft_vec3 right =
        heft_heading(heft_subtract(spot->grips[HEFT_RIGHT].point, spot->grips[HEFT_LEFT].point));
    spot->back = heft_length(right) > 0.0f ? heft_v3(-right.z, 0, right.x) : spot->edge.normal;
    // A step between two blocks is no bend.
    if (heft_dot(spot->grips[HEFT_LEFT].normal, spot->grips[HEFT_RIGHT].normal) > SPOT_PARALLEL) {
        spot->back = spot->grips[HEFT_LEFT].normal;
    }
    spot->on_surface = false;
    const float standoff = c->prober.mover.radius + HEFT_CLIMB_GAP;
    spot->feet =
        heft_raise(heft_add_scaled(spot->edge.point, spot->back, standoff), -c->def->hang_depth);
}

bool heft_spot_square(const heft_climber *c, const heft_edge *edge, heft_spot *spot) {
    float lack[2];
    spot->edge = *edge;
    spot_spread(c, spot, false, lack);
    const float excess = lack[HEFT_LEFT] - lack[HEFT_RIGHT];
    if (fabsf(excess) > SPOT_SHORTFALL) {
        const bool narrow = heft_min(lack[HEFT_LEFT], lack[HEFT_RIGHT]) > SPOT_SHORTFALL;
        heft_edge_follow(&c->prober, &spot->edge, narrow ? 0.5f * excess : excess, 0.0f, false);
        spot_spread(c, spot, false, lack);
    }
    return c->def->hand_spacing - lack[HEFT_LEFT] - lack[HEFT_RIGHT] >= SPOT_NARROWEST;
}

static bool spot_fit(const heft_climber *c, heft_spot *spot, float shift) {
    heft_mover tall = c->prober.mover;
    tall.height = heft_max(tall.height, c->def->hang_depth + SPOT_HEADROOM);
    const heft_vec3 ideal = spot->feet;
    return heft_mover_free_sideways(&tall, &spot->feet) &&
           heft_distance(ideal, spot->feet) <= shift * tall.radius;
}

bool heft_spot_fit(const heft_climber *c, heft_spot *spot) {
    return spot_fit(c, spot, SPOT_SHIFT);
}

// Whether the ledge turns toward the character close by, on either side.
static bool spot_is_in_corner(const heft_climber *c, const heft_edge *edge) {
    const float reach = 2.0f * c->prober.mover.radius;
    heft_edge left = *edge;
    heft_edge right = *edge;
    heft_edge_follow(&c->prober, &left, -reach, 0.0f, true);
    heft_edge_follow(&c->prober, &right, reach, 0.0f, true);
    const heft_vec3 middle = heft_lerp(left.point, right.point, 0.5f);
    return heft_dot(heft_subtract(middle, edge->point), edge->normal) > SPOT_SHORTFALL;
}

static bool spot_fit_stride(const heft_climber *c, heft_spot *spot) {
    const heft_vec3 ideal = spot->feet;
    return spot_fit(c, spot, SPOT_CORNER_SHIFT) &&
           (heft_distance(ideal, spot->feet) <= SPOT_SHIFT * c->prober.mover.radius ||
            (c->def->round_corners && spot_is_in_corner(c, &spot->edge)));
}

heft_stride heft_spot_next(const heft_climber *c, const heft_hang_position *from, float side,
                           heft_spot *spot) {
    const bool corners = c->def->round_corners != 0;
    heft_climb_anchor axis;
    if (!heft_anchor_place(c->context, from->axis, &axis)) {
        return HEFT_STRIDE_BLOCKED;
    }
    spot->edge = heft_anchor_edge(c, from->edge);
    // The stride is as long as the leading hand still has edge for.
    const float reach = 0.5f * c->def->hand_spacing;
    heft_edge lead = spot->edge;
    const float spare =
        heft_edge_follow(&c->prober, &lead, side * (reach + HEFT_CLIMB_STRIDE), INFINITY, corners) -
        reach;
    if (spare < SPOT_LEAST_STRIDE) {
        return HEFT_STRIDE_ENDS;
    }
    const float stride = spare > HEFT_CLIMB_STRIDE - SPOT_LEAST_STRIDE ? HEFT_CLIMB_STRIDE : spare;
    if (heft_edge_follow(&c->prober, &spot->edge, side * stride, INFINITY, corners) <= 0.0f) {
        return HEFT_STRIDE_ENDS;
    }
    float lack[2];
    spot_spread(c, spot, corners, lack);
    const bool open =
        spot_fit_stride(c, spot) &&
        heft_path_is_clear(c, heft_raise(axis.point, -c->def->hang_depth), spot->feet);
    return open ? HEFT_STRIDE_OPEN : HEFT_STRIDE_BLOCKED;
}
