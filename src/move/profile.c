// Rays go down through the wall in columns, from its outermost point inward, and on through each
// face that they meet. Every walkable top that is open to the front is followed out to its edge. So
// a plinth, a string course, a coping and a kerb are each an edge, and none hides another.
#include "move/profile.h"

#include <heft/query.h>

// All in metres.
#define PROFILE_NARROW 0.025f  // behind the face: the column for rims and narrow ledges
#define PROFILE_SPACING 0.11f  // between the other columns
#define PROFILE_MARGIN 0.15f   // that the rays reach above and below the edges' heights
#define PROFILE_NUDGE 0.004f   // from a face into its body
#define PROFILE_STANDOFF 0.1f  // before the wall, where level rays start
#define PROFILE_OVER_TOP 0.06f // at which a top must be open to the front
#define PROFILE_COVER 0.15f    // under a steep face, within which a top is covered by it
#define PROFILE_SAME 0.03f     // between the heights of one edge, found twice
#define PROFILE_FLUSH 0.2f     // of set-back within which the higher edge comes first
#define PROFILE_RECESS 0.3f    // behind a face that goes on up, in which a sill may lie

#define PROFILE_LAYERS 8 // faces that one ray down goes on through

static bool profile_knows(const heft_profile *profile, float height) {
    for (uint32_t i = 0; i < profile->count; i++) {
        if (fabsf(profile->edges[i].point.y - height) < PROFILE_SAME) {
            return true;
        }
    }
    return false;
}

static void profile_insert(heft_profile *profile, const heft_edge *edge, heft_vec3 normal) {
    uint32_t slot = profile->count++;
    for (; slot > 0; slot--) {
        const heft_edge *other = &profile->edges[slot - 1];
        if (other->point.y > edge->point.y ||
            heft_offset_along(other->point, edge->point, normal) > PROFILE_FLUSH) {
            break;
        }
        profile->edges[slot] = *other;
    }
    profile->edges[slot] = *edge;
}

// m behind the cut's point at which a level ray meets the wall, or `depth` if it does not.
static float profile_depth_at(const heft_prober *prober, const heft_profile_cut *cut, float height,
                              float depth) {
    heft_vec3 from = heft_add_scaled(cut->point, cut->normal, PROFILE_STANDOFF);
    from.y = height;
    const float length = PROFILE_STANDOFF + depth;
    heft_hit wall;
    return heft_probe_ray(prober, from, heft_scale(cut->normal, -length), &wall)
               ? wall.fraction * length - PROFILE_STANDOFF
               : depth;
}

static void profile_column(const heft_prober *prober, const heft_profile_cut *cut, float sky,
                           float inset, heft_profile *profile) {
    const heft_vec3 over = heft_add_scaled(cut->point, cut->normal, -inset);
    const bool outer = inset < PROFILE_SPACING;
    heft_hit top = {.point = {0, sky + PROFILE_NUDGE, 0}};
    float steep = INFINITY; // the height of the last steep face
    for (int layer = 0; layer < PROFILE_LAYERS && profile->count < HEFT_PROFILE_EDGES; layer++) {
        if (!heft_probe_down(prober, over, top.point.y - PROFILE_NUDGE,
                             cut->lowest - PROFILE_MARGIN, &top)) {
            return;
        }
        if (!heft_mover_can_stand(&prober->mover, &top)) {
            profile->steep |= outer && layer == 0;
            steep = top.point.y;
            continue;
        }
        heft_edge edge;
        if (top.point.y < steep - PROFILE_COVER && !profile_knows(profile, top.point.y) &&
            (outer ||
             profile_depth_at(prober, cut, top.point.y + PROFILE_OVER_TOP, inset) >= inset) &&
            heft_edge_of_top(prober, &top, heft_clamp(inset, 0.0f, HEFT_EDGE_INSET), cut->normal,
                             &edge) &&
            edge.point.y <= cut->highest + HEFT_PROFILE_SLACK &&
            heft_offset_along(cut->point, edge.point, cut->normal) <=
                cut->depth + HEFT_PROFILE_SLACK &&
            heft_dot(edge.normal, cut->normal) >= HEFT_EDGE_STRAIGHT &&
            !profile_knows(profile, edge.point.y)) {
            profile_insert(profile, &edge, cut->normal);
        }
    }
}

// A sphere finds the top of a wall that is too thin for a blind ray.
static float profile_first_inset(const heft_prober *prober, const heft_profile_cut *cut,
                                 float sky) {
    heft_vec3 centre = heft_add_scaled(cut->point, cut->normal, -HEFT_EDGE_INSET);
    centre.y = sky + HEFT_EDGE_INSET;
    const heft_vec3 down = heft_v3(0, cut->lowest - PROFILE_OVER_TOP - sky, 0);
    heft_hit top;
    if (heft_probe_sweep(prober, heft_sphere(centre, HEFT_EDGE_INSET), down, &top) &&
        top.fraction > 0.0f && heft_dot(top.normal, cut->normal) < 0.0f) {
        return heft_offset_along(cut->point, top.point, cut->normal) - PROFILE_NUDGE;
    }
    return HEFT_EDGE_INSET;
}

void heft_profile_scan(const heft_prober *prober, const heft_profile_cut *cut,
                       heft_profile *profile) {
    const float sky = heft_min(cut->highest + PROFILE_MARGIN, cut->ceiling);
    profile->count = 0;
    profile->steep = false;
    profile_column(prober, cut, sky, profile_first_inset(prober, cut, sky), profile);
    profile_column(prober, cut, sky, PROFILE_NARROW, profile);
    const float deepest = heft_min(profile_depth_at(prober, cut, sky, cut->depth) + PROFILE_RECESS,
                                   cut->depth + PROFILE_SPACING);
    const int columns = (int)((deepest - HEFT_EDGE_INSET) / PROFILE_SPACING);
    for (int i = 1; i <= columns; i++) {
        profile_column(prober, cut, sky, HEFT_EDGE_INSET + (float)i * PROFILE_SPACING, profile);
    }
}
