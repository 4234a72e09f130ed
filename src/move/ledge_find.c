// A capsule goes forward through the band of climbable heights to find a wall, and a sphere comes
// down behind its face to find the top. Rays confirm both, since contact normals are not faces.
#include "move/edge.h"

#include <heft/query.h>

// All in metres.
#define FIND_SLACK 0.006f   // so that a ledge at exactly a limit counts
#define FIND_OVERLAP 0.05f  // that the capsule reaches below the band
#define FIND_OVERHEAD 0.08f // above the band, where the rays down start
#define FIND_SET_BACK 0.12f // between the places where a leaning wall's top is looked for
#define FIND_NUDGE 0.004f   // from a contact into its body
#define FIND_FACE_SPREAD 0.04f
#define FIND_FACE_RANGE 0.2f
#define FIND_BAND_RAISE 0.3f // to look over a slope or a stair

#define FIND_THICKNESS 0.43f // the capsule's radius, in the character's radii
#define FIND_STAIR_DROP 1.2f // in radii: an edge with less of a drop before it is a stair
#define FIND_ANGLE_SLACK 0.002f
#define FIND_WALLS 4
#define FIND_SET_BACKS 4
#define FIND_LAYERS 6 // faces that one ray down goes on through

typedef struct find_band {
    const heft_prober *prober;
    const heft_ledge_search *search;
    heft_vec3 facing;
    float radius;    // of the capsule that looks
    float low, high; // heights in the world of its ends' centres
    float sky;       // where rays down start
} find_band;

typedef enum find_result {
    FIND_LEDGE,
    FIND_NO_TOP,
    FIND_STEEP,
    FIND_STAIR,
} find_result;

// The highest edge on a ray down through `over`. It goes on below faces that are buried.
static find_result find_in_column(const find_band *band, heft_vec3 over, const heft_hit *wall,
                                  heft_edge *edge) {
    const heft_ledge_search *search = band->search;
    const float lowest = search->feet.y + search->lowest - FIND_SLACK;
    const float highest = search->feet.y + search->highest + FIND_SLACK;
    heft_hit top = {.point = {0, band->sky + FIND_NUDGE, 0}};
    for (int layer = 0; layer < FIND_LAYERS; layer++) {
        if (!heft_probe_down(band->prober, over, top.point.y - FIND_NUDGE, lowest - FIND_OVERHEAD,
                             &top)) {
            break;
        }
        if (!heft_mover_can_stand(&band->prober->mover, &top)) {
            return FIND_STEEP;
        }
        if (heft_edge_of_top(band->prober, &top, wall->point, wall->normal, edge) &&
            edge->point.y <= highest) {
            const heft_vec3 before = heft_add_scaled(edge->point, edge->normal, band->radius);
            const float drop = FIND_STAIR_DROP * search->radius;
            const bool stair =
                heft_probe_down(band->prober, before, edge->point.y, edge->point.y - drop, &top) &&
                heft_mover_can_stand(&band->prober->mover, &top);
            return stair || edge->point.y < lowest ? FIND_STAIR : FIND_LEDGE;
        }
    }
    return FIND_NO_TOP;
}

// The sphere finds the top of a wall too thin for a blind ray.
static heft_vec3 find_first_column(const find_band *band, const heft_hit *wall) {
    const heft_vec3 over = heft_add_scaled(wall->point, wall->normal, -HEFT_EDGE_INSET);
    const heft_capsule sphere =
        heft_sphere(heft_v3(over.x, band->sky + HEFT_EDGE_INSET, over.z), HEFT_EDGE_INSET);
    const heft_vec3 down = heft_v3(0, band->low - band->radius - band->sky, 0);
    heft_hit top;
    if (heft_probe_sweep(band->prober, sphere, down, &top) && top.fraction > 0.0f &&
        heft_dot(top.normal, wall->normal) < 0.0f) {
        return heft_add_scaled(top.point, wall->normal, FIND_NUDGE);
    }
    return over;
}

static find_result find_top(const find_band *band, const heft_hit *wall, heft_edge *edge) {
    const heft_vec3 over = find_first_column(band, wall);
    const find_result first = find_in_column(band, over, wall, edge);
    // A wall that leans back has its top farther in.
    for (int i = 1; first == FIND_STEEP && i < FIND_SET_BACKS; i++) {
        const heft_vec3 farther = heft_add_scaled(over, wall->normal, -FIND_SET_BACK * (float)i);
        if (find_in_column(band, farther, wall, edge) == FIND_LEDGE) {
            return FIND_LEDGE;
        }
    }
    return first;
}

// Looks straight at the wall first, and then where the facing meets it.
static find_result find_on_wall(const find_band *band, const heft_hit *wall, heft_edge *edge) {
    const heft_vec3 right = heft_edge_right(wall->normal);
    const float aside = heft_dot(heft_subtract(band->search->feet, wall->point), right);
    heft_hit square = *wall;
    square.point = heft_add_scaled(wall->point, right, aside);
    const find_result result = find_top(band, &square, edge);
    const bool in_reach = fabsf(aside) <= band->search->radius + band->search->reach;
    return result == FIND_NO_TOP && in_reach ? find_top(band, wall, edge) : result;
}

// A contact on a corner has a normal between two faces. This takes the one that is faced more.
static void find_face(const find_band *band, heft_hit *wall) {
    const heft_vec3 out = heft_heading(wall->normal);
    const heft_vec3 before =
        heft_raise(heft_add_scaled(wall->point, out, FIND_FACE_RANGE), -FIND_NUDGE);
    float best = -1.0f;
    wall->normal = out;
    for (int side = -1; side <= 1; side += 2) {
        const heft_vec3 from =
            heft_add_scaled(before, heft_edge_right(out), FIND_FACE_SPREAD * (float)side);
        heft_hit face;
        if (!heft_probe_ray(band->prober, from, heft_scale(out, -2.0f * FIND_FACE_RANGE), &face) ||
            fabsf(face.normal.y) >= band->prober->mover.least_up) {
            continue;
        }
        face.normal = heft_heading(face.normal);
        if (-heft_dot(face.normal, band->facing) > best) {
            best = -heft_dot(face.normal, band->facing);
            *wall = face;
        }
    }
}

static bool find_wall(const find_band *band, heft_vec3 way, heft_hit *wall) {
    const heft_ledge_search *search = band->search;
    const heft_capsule capsule = {heft_v3(search->feet.x, band->low, search->feet.z),
                                  heft_v3(search->feet.x, band->high, search->feet.z),
                                  band->radius};
    const float length = (search->radius + search->reach) / heft_cos(search->max_angle);
    return band->low <= band->high &&
           heft_probe_sweep(band->prober, capsule, heft_scale(way, length), wall);
}

// Lowers the band under a ceiling. Returns true when that is a grating, with more of it ahead.
static bool find_headroom(find_band *band, heft_hit *slat) {
    const heft_ledge_search *search = band->search;
    const heft_vec3 head = heft_raise(search->feet, search->height - search->radius);
    const heft_vec3 up = heft_v3(0, band->high - head.y, 0);
    heft_hit ceiling;
    if (up.y <= 0.0f ||
        !heft_probe_sweep(band->prober, heft_sphere(head, band->radius), up, &ceiling)) {
        return false;
    }
    band->high = head.y + up.y * ceiling.fraction - FIND_OVERLAP;
    band->sky = band->high + band->radius;
    const heft_vec3 above = heft_v3(head.x, ceiling.point.y + FIND_NUDGE, head.z);
    return heft_probe_ray(band->prober, above,
                          heft_scale(band->facing, search->radius + search->reach), slat);
}

static heft_refusal find_refusal(find_result result, uint32_t flags) {
    if (flags & HEFT_BODY_UNCLIMBABLE) {
        return HEFT_REFUSAL_UNCLIMBABLE;
    }
    if (result == FIND_LEDGE) {
        return HEFT_REFUSAL_NONE;
    }
    return result == FIND_STEEP ? HEFT_REFUSAL_TOO_STEEP : HEFT_REFUSAL_TOO_HIGH;
}

static heft_edge find_refused_at(const heft_hit *wall) {
    return (heft_edge){.body = wall->body,
                       .point = wall->point,
                       .normal = heft_heading(wall->normal),
                       .material = wall->material,
                       .flags = wall->flags};
}

// Slopes, stairs and walls to the side may hide the wall that is faced, so it looks past them.
static bool find_past_clutter(find_band *band, heft_edge *edge, heft_refusal *refusal) {
    const heft_ledge_search *search = band->search;
    heft_vec3 way = band->facing;
    heft_hit wall;
    for (int i = 0; i < FIND_WALLS && find_wall(band, way, &wall); i++) {
        if (heft_mover_can_stand(&band->prober->mover, &wall)) {
            band->low += FIND_BAND_RAISE;
            continue;
        }
        find_face(band, &wall);
        if (-heft_dot(wall.normal, band->facing) < heft_cos(search->max_angle) - FIND_ANGLE_SLACK) {
            way = heft_heading(heft_reject(way, wall.normal));
            continue;
        }
        const float distance = heft_dot(heft_subtract(search->feet, wall.point), wall.normal);
        if (distance > search->radius + search->reach + FIND_SLACK) {
            return false;
        }
        const find_result result = find_on_wall(band, &wall, edge);
        if (result != FIND_STAIR) {
            *edge = result == FIND_LEDGE ? *edge : find_refused_at(&wall);
            *refusal = find_refusal(result, edge->flags);
            return *refusal == HEFT_REFUSAL_NONE;
        }
        band->low = heft_max(band->low, edge->point.y + band->radius + FIND_NUDGE);
    }
    return false;
}

bool heft_ledge_find(const heft_prober *prober, const heft_ledge_search *search, heft_edge *edge,
                     heft_refusal *refusal) {
    const float radius = FIND_THICKNESS * search->radius;
    const float low = search->feet.y + search->lowest - FIND_OVERLAP + radius;
    const float highest = search->feet.y + search->highest;
    find_band band = {.prober = prober,
                      .search = search,
                      .facing = heft_direction(search->yaw, 0.0f),
                      .radius = radius,
                      .low = low,
                      .high = heft_max(highest - radius, low),
                      .sky = highest + FIND_OVERHEAD};
    heft_hit slat;
    const bool grating = find_headroom(&band, &slat);
    *refusal = HEFT_REFUSAL_NONE;
    if (find_past_clutter(&band, edge, refusal)) {
        return true;
    }
    if (grating && *refusal <= HEFT_REFUSAL_TOO_HIGH) {
        *edge = find_refused_at(&slat);
        *refusal = HEFT_REFUSAL_BLOCKED;
    }
    return false;
}
