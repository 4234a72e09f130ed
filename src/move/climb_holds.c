// A wall is cut into upright sections a hand's width apart, from the climber outward, and each
// section's profile gives its edges. A hold scores by how far it is from the stick's direction, and
// then by its distance. A section that cannot beat the best so far is not looked at.
#include "move/climb_parts.h"
#include "move/profile.h"

#include <heft/query.h>

// All in metres.
#define HOLDS_SPACING 0.15f  // between the sections, and so the narrowest hold that is always found
#define HOLDS_PROUD 0.9f     // that a hold may stand out from the origin
#define HOLDS_SET_BACK 0.75f // or lie behind it
#define HOLDS_FEELER 0.03f   // the radius of the capsule that finds a section's outermost point
#define HOLDS_SAME 0.3f      // of height between two parts of one ledge

#define HOLDS_CONE 1.0f         // the chord of 60 degrees, by which a hold may be off the direction
#define HOLDS_ANGLE_WEIGHT 4.0f // m of distance that are as bad as a chord of 1
#define HOLDS_UPRIGHT 0.01f     // of the stick, sideways

typedef struct holds_scan {
    heft_climber *climber;
    const heft_hold_search *search;
    float proud; // m out from the origin at which the sections start
    float best;  // score; lower is better
    heft_plan *plan;
} holds_scan;

// The chord between the search's direction and that of a hold.
static float holds_astray(const heft_hold_search *search, float aside, float up) {
    const heft_vec3 way = heft_v3(search->way.x, search->way.y, 0);
    return heft_length(way) * heft_distance(heft_normalize(heft_v3(aside, up, 0)), way);
}

// The least score of any hold in a section.
static float holds_least_score(const heft_hold_search *search, float aside) {
    const heft_vec2 way = search->way;
    const float slope = way.y / heft_max(aside < 0.0f ? -way.x : way.x, HOLDS_UPRIGHT);
    const float up = heft_clamp(slope * fabsf(aside), -search->height, search->height);
    const float astray = aside == 0.0f ? 0.0f : holds_astray(search, aside, up);
    return astray > HOLDS_CONE ? INFINITY : fabsf(aside) + HOLDS_ANGLE_WEIGHT * astray;
}

static void holds_profile(const holds_scan *scan, float aside, heft_profile *profile) {
    const heft_hold_search *search = scan->search;
    const heft_vec3 place = heft_add_scaled(search->origin, heft_wall_right(search->normal), aside);
    const float above = search->way.y < -HEFT_EDGE_STRAIGHT ? HOLDS_SAME : search->height;
    const float below = search->way.y > HEFT_EDGE_STRAIGHT ? HOLDS_SAME : search->height;
    const heft_vec3 start = heft_add_scaled(place, search->normal, scan->proud);
    const heft_capsule feeler = {heft_raise(start, -below - HOLDS_FEELER), heft_raise(start, above),
                                 HOLDS_FEELER};
    const float length = scan->proud + HOLDS_SET_BACK;
    heft_hit wall;
    profile->count = 0;
    if (!heft_probe_sweep(&scan->climber->prober, feeler, heft_scale(search->normal, -length),
                          &wall)) {
        return;
    }
    const float gone = wall.fraction * length + HOLDS_FEELER;
    const heft_profile_cut cut = {.point = heft_add_scaled(start, search->normal, -gone),
                                  .normal = search->normal,
                                  .depth = length - gone,
                                  .lowest = place.y - below,
                                  .highest = place.y + above,
                                  .ceiling = INFINITY};
    heft_profile_scan(&scan->climber->prober, &cut, profile);
}

static void holds_consider(holds_scan *scan, const heft_edge *edge, float aside) {
    const heft_hold_search *search = scan->search;
    const float up = edge->point.y - search->origin.y;
    const float astray = holds_astray(search, aside, up);
    const float score = heft_distance(edge->point, search->origin) + HOLDS_ANGLE_WEIGHT * astray;
    if (score >= scan->best || astray > HOLDS_CONE || (edge->flags & HEFT_BODY_UNCLIMBABLE) ||
        fabsf(up) > search->height + HEFT_PROFILE_SLACK) {
        return;
    }
    // A ladder's rungs are no ledges, though its top is.
    const bool rung =
        (edge->flags & HEFT_BODY_SURFACE) &&
        heft_surface_goes_on(scan->climber, edge->point, edge->normal, heft_v3(0, 1, 0));
    heft_plan plan;
    if (!rung && search->planner(scan->climber, edge, &plan)) {
        scan->best = score;
        *scan->plan = plan;
    }
}

// `own` is the height of the climber's own ledge in the last section. Returns its height in this
// one, which is infinite once it has ended.
static float holds_section(holds_scan *scan, float aside, float own) {
    if (holds_least_score(scan->search, aside) >= scan->best) {
        return own;
    }
    heft_profile profile;
    holds_profile(scan, aside, &profile);
    float goes_on = INFINITY;
    for (uint32_t i = 0; i < profile.count; i++) {
        const heft_edge *edge = &profile.edges[i];
        if (fabsf(edge->point.y - own) >= HOLDS_SAME) {
            holds_consider(scan, edge, aside);
        } else if (fabsf(edge->point.y - own) < fabsf(goes_on - own)) {
            goes_on = edge->point.y;
        }
    }
    return goes_on;
}

bool heft_holds_find(heft_climber *c, const heft_hold_search *search, heft_plan *plan) {
    // In a chimney, the sections start short of the wall behind.
    const heft_vec3 from = heft_add_scaled(search->origin, search->normal, c->prober.mover.radius);
    const float room = heft_max(HOLDS_PROUD - c->prober.mover.radius, 0.0f);
    heft_hit behind;
    const bool narrow = heft_probe_ray(&c->prober, from, heft_scale(search->normal, room), &behind);
    const float proud = c->prober.mover.radius + room * (narrow ? 0.5f * behind.fraction : 1.0f);
    const float rival = search->rival > 0.0f ? search->rival : INFINITY;
    holds_scan scan = {c, search, proud, rival, plan};
    float own[2];
    own[HEFT_LEFT] = own[HEFT_RIGHT] = search->on_a_ledge ? search->origin.y : INFINITY;
    holds_section(&scan, 0.0f, own[HEFT_LEFT]);
    const int sections = (int)ceilf(search->distance / HOLDS_SPACING);
    for (int i = 1; i <= sections; i++) {
        const float aside = heft_min((float)i * HOLDS_SPACING, search->distance);
        own[HEFT_RIGHT] = holds_section(&scan, aside, own[HEFT_RIGHT]);
        own[HEFT_LEFT] = holds_section(&scan, -aside, own[HEFT_LEFT]);
    }
    return scan.best < rival;
}
