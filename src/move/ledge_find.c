// A thin capsule goes forward through the band of climbable heights to find a wall, and rays find
// the way that it faces, since contact normals are not faces. The wall's profile is then scanned
// straight before the character, and if that gives nothing that will do, a little to each side.
#include "move/ledge_find.h"

#include <heft/field.h>
#include <heft/query.h>

// All in metres.
#define FIND_OVERLAP 0.05f // that the capsule reaches below the band
#define FIND_NUDGE 0.004f  // from a contact into its body
#define FIND_FACE_RANGE 0.25f
#define FIND_BAND_RAISE 0.3f // to look over a slope or a stair
#define FIND_SIDESTEP 0.2f   // to the cuts on each side, which is clear of a joint
#define FIND_LONGEST_SET_BACK 0.75f

// In the character's radii.
#define FIND_THICKNESS 0.43f // the capsule's radius
#define FIND_STEP_BACK 1.3f  // to look from, under a cornice
#define FIND_TREAD 0.49f     // between the rays that walk down a stair

#define FIND_ANGLE_SLACK 0.002f
#define FIND_SAME_FACE 0.95f  // the cosine between two normals of one face
#define FIND_FACED_VOTES 2.5f // that a face gets for being within the search's angle
#define FIND_WALLS 5
#define FIND_MOST_TREADS 16

static bool find_is_faced(const heft_finder *f, heft_vec3 normal) {
    return -heft_dot(normal, f->facing) >= heft_cos(f->search.max_angle) - FIND_ANGLE_SLACK;
}

// A contact may be on a corner, in a joint or on one rough stone. Rays on both sides of it vote for
// the wall's face. The contact moves onto that face, but stays as far out as it was.
static void find_face(const heft_finder *f, heft_hit *wall) {
    static const float offsets[] = {-0.04f, 0.04f, -0.15f, 0.15f, -0.3f, 0.3f}; // m
    const heft_vec3 out = heft_heading(wall->normal);
    const heft_vec3 contact = wall->point;
    const heft_vec3 before = heft_add_scaled(contact, out, FIND_FACE_RANGE);
    heft_hit faces[HEFT_COUNT_OF(offsets)];
    uint32_t count = 0;
    for (uint32_t i = 0; i < HEFT_COUNT_OF(offsets); i++) {
        heft_hit *face = &faces[count];
        // The contact may be on the very top of a face or on its bottom.
        const heft_vec3 from = heft_raise(before, i / 2 == 1 ? FIND_NUDGE : -FIND_NUDGE);
        if (heft_probe_ray(f->prober, heft_add_scaled(from, heft_wall_right(out), offsets[i]),
                           heft_scale(out, -2.0f * FIND_FACE_RANGE), face) &&
            fabsf(face->normal.y) < f->prober->mover.least_up) {
            face->normal = heft_heading(face->normal);
            count++;
        }
    }
    wall->normal = out;
    float best = 0.0f;
    for (uint32_t i = 0; i < count; i++) {
        float votes = find_is_faced(f, faces[i].normal) ? FIND_FACED_VOTES : 0.0f;
        votes -= 0.5f * heft_dot(faces[i].normal, f->facing);
        for (uint32_t j = 0; j < count; j++) {
            votes += heft_dot(faces[i].normal, faces[j].normal) > FIND_SAME_FACE ? 1.0f : 0.0f;
        }
        if (votes > best + FIND_ANGLE_SLACK) {
            best = votes;
            *wall = faces[i];
        }
    }
    const float proud = heft_offset_along(contact, wall->point, wall->normal);
    wall->point = heft_add_scaled(wall->point, wall->normal, heft_max(proud, 0.0f));
}

static bool find_wall(const heft_finder *f, heft_vec3 way, float farthest, heft_hit *wall) {
    const heft_capsule capsule = {heft_v3(f->origin.x, f->low, f->origin.z),
                                  heft_v3(f->origin.x, f->high, f->origin.z), f->radius};
    const float length =
        farthest / heft_cos(f->search.max_angle) + heft_distance(f->origin, f->search.feet);
    return f->low <= f->high && heft_probe_sweep(f->prober, capsule, heft_scale(way, length), wall);
}

// Lowers the band under a ceiling, unless a step back gets out from under it. Returns true when the
// ceiling is a grating, with more of it ahead.
static bool find_headroom(heft_finder *f, heft_hit *slat) {
    const heft_ledge_search *search = &f->search;
    const heft_vec3 head = heft_raise(search->feet, search->height - search->radius);
    const heft_vec3 up = heft_v3(0, f->high - head.y, 0);
    heft_hit ceiling;
    if (up.y <= 0.0f || !heft_probe_sweep(f->prober, heft_sphere(head, f->radius), up, &ceiling)) {
        return false;
    }
    const heft_vec3 back = heft_scale(f->facing, -FIND_STEP_BACK * search->radius);
    heft_hit hit;
    if (!heft_probe_sweep(f->prober, heft_sphere(head, f->radius), back, &hit) &&
        !heft_probe_sweep(f->prober, heft_sphere(heft_add(head, back), f->radius), up, &hit)) {
        f->origin = heft_add(f->origin, back);
    } else {
        f->high = head.y + up.y * ceiling.fraction - FIND_OVERLAP;
        f->cut.ceiling = f->high + f->radius;
    }
    const heft_vec3 above = heft_v3(head.x, ceiling.point.y + FIND_NUDGE, head.z);
    return heft_probe_ray(f->prober, above, heft_scale(f->facing, search->radius + search->reach),
                          slat);
}

// Whether steps lead down from an edge to the character, who would then simply walk up.
static bool find_is_stair(const heft_finder *f, const heft_edge *edge) {
    const float tread = FIND_TREAD * f->search.radius;
    const float step = f->prober->mover.step_height + HEFT_PROFILE_SLACK;
    heft_hit ground = {.point = edge->point};
    for (int i = 0; i < FIND_MOST_TREADS; i++) {
        if (!heft_probe_ground(f->prober, heft_add_scaled(ground.point, edge->normal, tread),
                               ground.point.y + FIND_OVERLAP, ground.point.y - step, &ground)) {
            return false;
        }
        if (ground.point.y <= f->search.feet.y + step) {
            break;
        }
    }
    return true;
}

// The cut of this number, or false when it would show nothing new.
static bool find_cut(const heft_finder *f, uint32_t index, heft_profile_cut *cut) {
    const float asides[] = {f->aside, 0.0f, f->aside + FIND_SIDESTEP, f->aside - FIND_SIDESTEP};
    *cut = f->cut;
    if (index >= HEFT_COUNT_OF(asides)) {
        // On a heap or a carving, the face that was met may not be that of the ledge.
        const float ahead = heft_offset_along(f->contact, f->search.feet, f->facing);
        cut->point = heft_add_scaled(f->search.feet, f->facing, ahead);
        cut->normal = heft_scale(f->facing, -1.0f);
        return f->uneven;
    }
    const float sidestep = fabsf(asides[index] - f->aside);
    cut->point = heft_add_scaled(cut->point, heft_wall_right(cut->normal), asides[index]);
    return index == 0 || (sidestep >= FIND_NUDGE && sidestep <= f->search.radius + f->search.reach);
}

// Scans the next cut, and keeps its climbable edges. Returns the height of a stair in it, if any.
static float find_scan(heft_finder *f) {
    float stair = -INFINITY;
    heft_profile_cut cut;
    f->profile.count = f->taken = 0;
    if (!find_cut(f, f->cuts++, &cut)) {
        return stair;
    }
    heft_profile_scan(f->prober, &cut, &f->profile);
    if (f->profile.steep && f->refusal == HEFT_REFUSAL_TOO_HIGH) {
        f->refusal = HEFT_REFUSAL_TOO_STEEP;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < f->profile.count; i++) {
        const heft_edge *edge = &f->profile.edges[i];
        if (edge->point.y < cut.lowest - HEFT_PROFILE_SLACK || find_is_stair(f, edge)) {
            stair = heft_max(stair, edge->point.y);
        } else if (edge->flags & HEFT_BODY_UNCLIMBABLE) {
            f->refusal = HEFT_REFUSAL_UNCLIMBABLE;
            f->refused = *edge;
        } else if (f->cuts < HEFT_FINDER_CUTS || find_is_faced(f, edge->normal)) {
            f->profile.edges[kept++] = *edge;
        }
    }
    f->profile.count = kept;
    return stair;
}

static void find_aim_cuts(heft_finder *f, const heft_hit *wall, float depth) {
    f->cut.point = wall->point;
    f->cut.normal = wall->normal;
    f->cut.depth = depth;
    f->aside = heft_offset_along(f->search.feet, wall->point, heft_wall_right(wall->normal));
    f->cuts = 0;
    f->refused = heft_edge_at_hit(wall);
    f->refusal =
        wall->flags & HEFT_BODY_UNCLIMBABLE ? HEFT_REFUSAL_UNCLIMBABLE : HEFT_REFUSAL_TOO_HIGH;
}

// Slopes, stairs and walls to the side may hide the wall that is faced, so it looks past them.
static void find_past_clutter(heft_finder *f) {
    const float set_back = heft_min(f->search.reach, FIND_LONGEST_SET_BACK);
    float farthest = f->search.radius + f->search.reach;
    if (f->nearest <= farthest + HEFT_PROFILE_SLACK) {
        farthest = heft_max(farthest, f->nearest + set_back);
    }
    heft_vec3 way = f->facing;
    heft_hit wall;
    for (int i = 0; i < FIND_WALLS && find_wall(f, way, farthest, &wall); i++) {
        if (heft_mover_can_stand(&f->prober->mover, &wall)) {
            // The first may be the top of a plinth, with the ledge just above it.
            f->low = i == 0 ? heft_max(wall.point.y + f->radius, f->low) + FIND_OVERLAP
                            : f->low + FIND_BAND_RAISE;
            continue;
        }
        const heft_vec3 touch = wall.normal;
        f->contact = wall.point;
        find_face(f, &wall);
        f->uneven = heft_dot(touch, wall.normal) < FIND_SAME_FACE;
        if (!find_is_faced(f, wall.normal)) {
            way = heft_heading(heft_reject(way, wall.normal));
            continue;
        }
        const float distance = heft_offset_along(f->search.feet, wall.point, wall.normal);
        if (distance > farthest + HEFT_PROFILE_SLACK) {
            return;
        }
        const float nearest = heft_min(f->nearest, distance);
        find_aim_cuts(f, &wall, heft_max(nearest + set_back - distance, HEFT_EDGE_INSET));
        const float stair = find_scan(f);
        if (f->profile.count > 0 || stair + f->radius < f->low) {
            f->nearest = nearest;
            return;
        }
        f->low = stair + f->radius + FIND_NUDGE;
        f->cuts = HEFT_FINDER_CUTS;
        f->refusal = HEFT_REFUSAL_NONE;
    }
}

void heft_finder_start(heft_finder *f, const heft_prober *prober, const heft_ledge_search *search,
                       float nearest) {
    const float radius = FIND_THICKNESS * search->radius;
    const float lowest = search->feet.y + search->lowest;
    const float highest = search->feet.y + search->highest;
    const float low = lowest - FIND_OVERLAP + radius;
    *f = (heft_finder){.nearest = nearest,
                       .last_cut = HEFT_FINDER_CUTS,
                       .prober = prober,
                       .search = *search,
                       .origin = search->feet,
                       .facing = heft_direction(search->yaw, 0.0f),
                       .radius = radius,
                       .low = low,
                       .high = heft_max(highest - radius, low),
                       .cut = {.lowest = lowest, .highest = highest, .ceiling = INFINITY},
                       .cuts = HEFT_FINDER_CUTS};
    if (search->lowest > search->highest) {
        return;
    }
    heft_hit slat;
    const bool grating = find_headroom(f, &slat);
    find_past_clutter(f);
    // A cornice looks like a grating until a step back shows that it ends.
    const bool roofed = f->cut.ceiling < INFINITY || f->refusal == HEFT_REFUSAL_NONE;
    if (grating && roofed && f->refusal <= HEFT_REFUSAL_TOO_HIGH) {
        f->refused = heft_edge_at_hit(&slat);
        f->refusal = HEFT_REFUSAL_BLOCKED;
    }
}

bool heft_finder_next(heft_finder *f, heft_edge *edge) {
    while (f->taken == f->profile.count) {
        if (f->cuts >= f->last_cut) {
            return false;
        }
        find_scan(f);
    }
    *edge = f->profile.edges[f->taken++];
    return true;
}
