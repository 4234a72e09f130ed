// The body hangs square to the line between its two grips. As the grips pass a corner one after
// the other that line swings round, so corners and curves need no moves of their own.
#include "move/climb_parts.h"

#include <heft/query.h>

// All in metres.
#define PERCH_STRIDE 0.1f // between the spots of a shimmy
#define PERCH_LEAST_STRIDE 0.02f
#define PERCH_NARROWEST 0.1f    // of edge that takes two hands
#define PERCH_SHORTFALL 0.02f   // of a grip's reach that does not count
#define PERCH_HEADROOM 0.2f     // clear above the edge, for the arms
#define PERCH_SHIFT 0.6f        // in radii: how far walls may push the body from under its hands
#define PERCH_CORNER_SHIFT 1.3f // the same in an inner corner

heft_climb_anchor heft_anchor_make(const heft_context *context, heft_body_id body, heft_vec3 point,
                                   heft_vec3 normal) {
    heft_transform pose;
    heft_body_pose(context, body, &pose);
    const heft_quat back = heft_quat_invert(pose.rotation);
    return (heft_climb_anchor){body, heft_rotate(back, heft_subtract(point, pose.position)),
                               heft_rotate(back, normal)};
}

bool heft_anchor_place(const heft_context *context, heft_climb_anchor anchor,
                       heft_climb_anchor *placed) {
    heft_transform pose;
    const bool there = heft_body_pose(context, anchor.body, &pose);
    *placed = (heft_climb_anchor){anchor.body, heft_transform_point(pose, anchor.point),
                                  heft_heading(heft_rotate(pose.rotation, anchor.normal))};
    return there;
}

static heft_climb_anchor perch_anchor(const heft_climber *c, const heft_edge *edge) {
    return heft_anchor_make(c->context, edge->body, edge->point, edge->normal);
}

heft_climb_perch heft_spot_store(const heft_climber *c, const heft_spot *spot) {
    heft_climb_perch perch;
    perch.edge = perch_anchor(c, &spot->edge);
    perch.axis = heft_anchor_make(c->context, spot->edge.body,
                                  heft_raise(spot->feet, c->def->hang_depth), spot->back);
    perch.grips[HEFT_LEFT] = perch_anchor(c, &spot->grips[HEFT_LEFT]);
    perch.grips[HEFT_RIGHT] = perch_anchor(c, &spot->grips[HEFT_RIGHT]);
    return perch;
}

bool heft_perch_edge(const heft_climber *c, const heft_climb_perch *perch, heft_edge *edge) {
    heft_climb_anchor placed;
    return heft_anchor_place(c->context, perch->edge, &placed) &&
           heft_edge_near(&c->prober, placed.point, placed.normal, edge);
}

// Feels along the edge for both grips. `lack` gets how far short of its place each one fell.
static void perch_spread(const heft_climber *c, heft_spot *spot, bool corners, float lack[2]) {
    const float reach = 0.5f * c->def->hand_spacing;
    for (int side = HEFT_LEFT; side <= HEFT_RIGHT; side++) {
        spot->grips[side] = spot->edge;
        lack[side] = reach - heft_edge_follow(&c->prober, &spot->grips[side],
                                              side == HEFT_LEFT ? -reach : reach, corners);
    }
    const heft_vec3 right =
        heft_heading(heft_subtract(spot->grips[HEFT_RIGHT].point, spot->grips[HEFT_LEFT].point));
    spot->back = heft_length(right) > 0.0f ? heft_v3(-right.z, 0, right.x) : spot->edge.normal;
    const float standoff = c->prober.mover.radius + HEFT_CLIMB_GAP;
    spot->feet =
        heft_raise(heft_add_scaled(spot->edge.point, spot->back, standoff), -c->def->hang_depth);
}

bool heft_spot_square(const heft_climber *c, const heft_edge *edge, heft_spot *spot) {
    float lack[2];
    spot->edge = *edge;
    perch_spread(c, spot, false, lack);
    const float excess = lack[HEFT_LEFT] - lack[HEFT_RIGHT];
    if (fabsf(excess) > PERCH_SHORTFALL) {
        const bool narrow = heft_min(lack[HEFT_LEFT], lack[HEFT_RIGHT]) > PERCH_SHORTFALL;
        heft_edge_follow(&c->prober, &spot->edge, narrow ? 0.5f * excess : excess, false);
        perch_spread(c, spot, false, lack);
    }
    return c->def->hand_spacing - lack[HEFT_LEFT] - lack[HEFT_RIGHT] >= PERCH_NARROWEST;
}

static bool perch_fit(const heft_climber *c, heft_spot *spot, float shift) {
    heft_mover tall = c->prober.mover;
    tall.height = heft_max(tall.height, c->def->hang_depth + PERCH_HEADROOM);
    const heft_vec3 ideal = spot->feet;
    return heft_mover_free_sideways(&tall, &spot->feet) &&
           heft_distance(ideal, spot->feet) <= shift * tall.radius;
}

bool heft_spot_fit(const heft_climber *c, heft_spot *spot) {
    return perch_fit(c, spot, PERCH_SHIFT);
}

// Whether the ledge turns toward the character close by, on either side.
static bool perch_is_in_corner(const heft_climber *c, const heft_edge *edge) {
    const float reach = 2.0f * c->prober.mover.radius;
    heft_edge left = *edge;
    heft_edge right = *edge;
    heft_edge_follow(&c->prober, &left, -reach, true);
    heft_edge_follow(&c->prober, &right, reach, true);
    const heft_vec3 middle = heft_lerp(left.point, right.point, 0.5f);
    return heft_dot(heft_subtract(middle, edge->point), edge->normal) > PERCH_SHORTFALL;
}

static bool perch_fit_stride(const heft_climber *c, heft_spot *spot) {
    const heft_vec3 ideal = spot->feet;
    return perch_fit(c, spot, PERCH_CORNER_SHIFT) &&
           (heft_distance(ideal, spot->feet) <= PERCH_SHIFT * c->prober.mover.radius ||
            (c->def->round_corners && perch_is_in_corner(c, &spot->edge)));
}

heft_stride heft_spot_next(const heft_climber *c, const heft_climb_perch *from, float side,
                           heft_spot *spot) {
    const bool corners = c->def->round_corners != 0;
    heft_climb_anchor axis;
    if (!heft_anchor_place(c->context, from->axis, &axis) ||
        !heft_perch_edge(c, from, &spot->edge)) {
        return HEFT_STRIDE_BLOCKED;
    }
    // The stride is as long as the leading hand still has edge for.
    const float reach = 0.5f * c->def->hand_spacing;
    heft_edge lead = spot->edge;
    const float spare =
        heft_edge_follow(&c->prober, &lead, side * (reach + PERCH_STRIDE), corners) - reach;
    if (spare < PERCH_LEAST_STRIDE) {
        return HEFT_STRIDE_ENDS;
    }
    const float stride = spare > PERCH_STRIDE - PERCH_LEAST_STRIDE ? PERCH_STRIDE : spare;
    if (heft_edge_follow(&c->prober, &spot->edge, side * stride, corners) <= 0.0f) {
        return HEFT_STRIDE_ENDS;
    }
    float lack[2];
    perch_spread(c, spot, corners, lack);
    const bool open =
        perch_fit_stride(c, spot) &&
        heft_path_is_clear(c, heft_raise(axis.point, -c->def->hang_depth), spot->feet);
    return open ? HEFT_STRIDE_OPEN : HEFT_STRIDE_BLOCKED;
}
