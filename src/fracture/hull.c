// The points of a collider: a chunk's farthest in 32 directions. The directions are spread evenly
// after the chunk is stretched to be round, so that a splinter or a shard keeps its thickness.
#include "fracture/chunk.h"
#include "mesh/wide.h"

#include <string.h>

#define HULL_AXES ((int)HEFT_MAX_HULL_POINTS / 2)
// The least share of a chunk's variance that any direction is taken to have.
#define HULL_FLATTEST 1e-10
#define HULL_BATCH 1024u // places, a power of two

// Through the corners of an icosahedron and of a dodecahedron.
#define HULL_GOLD 1.618034f
#define HULL_THIN 0.618034f
static const heft_vec3 hull_axes[HULL_AXES] = {{0, 1, HULL_GOLD},
                                               {0, -1, HULL_GOLD},
                                               {1, HULL_GOLD, 0},
                                               {-1, HULL_GOLD, 0},
                                               {HULL_GOLD, 0, 1},
                                               {HULL_GOLD, 0, -1},
                                               {1, 1, 1},
                                               {1, 1, -1},
                                               {1, -1, 1},
                                               {-1, 1, 1},
                                               {0, HULL_GOLD, HULL_THIN},
                                               {0, HULL_GOLD, -HULL_THIN},
                                               {HULL_THIN, 0, HULL_GOLD},
                                               {-HULL_THIN, 0, HULL_GOLD},
                                               {HULL_GOLD, HULL_THIN, 0},
                                               {HULL_GOLD, -HULL_THIN, 0}};

// An array a field, so that four axes load at once.
typedef struct hull_search {
    float x[HULL_AXES], y[HULL_AXES], z[HULL_AXES];
    float highest[HULL_AXES], lowest[HULL_AXES];
    uint32_t tops[HULL_AXES], bottoms[HULL_AXES];
} hull_search;

// Maps the axes by the inverse transpose of the covariance's Cholesky factor.
static void hull_aim(hull_search *search, const heft_chunk *chunk) {
    const heft_covariance *s = &chunk->mass.covariance;
    const double size = bounds_size(chunk->bounds);
    const double least = HULL_FLATTEST * size * size;
    const double over_x = 1.0 / sqrt(dvec_max(s->xx, least));
    const double yx = s->xy * over_x;
    const double zx = s->xz * over_x;
    const double over_y = 1.0 / sqrt(dvec_max(s->yy - yx * yx, least));
    const double zy = (s->yz - yx * zx) * over_y;
    const double over_z = 1.0 / sqrt(dvec_max(s->zz - zx * zx - zy * zy, least));
    for (int i = 0; i < HULL_AXES; i++) {
        const double z = hull_axes[i].z * over_z;
        const double y = (hull_axes[i].y - zy * z) * over_y;
        search->x[i] = (float)((hull_axes[i].x - yx * y - zx * z) * over_x);
        search->y[i] = (float)y;
        search->z[i] = (float)z;
        search->highest[i] = -FLT_MAX;
        search->lowest[i] = FLT_MAX;
        search->tops[i] = search->bottoms[i] = 0;
    }
}

static inline uint32_t hull_number(float labelled) {
    uint32_t bits;
    memcpy(&bits, &labelled, sizeof bits);
    return bits % HULL_BATCH;
}

// Tries up to HULL_BATCH places, from `first`. The low bits of each height give way to the place's
// number, so the extremes carry their own.
static void hull_try(hull_search *search, const cut_place *places, uint32_t first, uint32_t count,
                     heft_vec3 centre) {
    wide_float high[HULL_AXES / 4], low[HULL_AXES / 4];
    for (size_t i = 0; i < HULL_AXES / 4; i++) {
        high[i] = wide_load(search->highest + 4 * i);
        low[i] = wide_load(search->lowest + 4 * i);
    }
    for (uint32_t k = 0; k < count; k++) {
        const wide_vec offset = wide_vec_all(heft_subtract(places[first + k].position, centre));
        for (size_t i = 0; i < HULL_AXES / 4; i++) {
            const wide_vec axes = {wide_load(search->x + 4 * i), wide_load(search->y + 4 * i),
                                   wide_load(search->z + 4 * i)};
            const wide_float height = wide_label(wide_dot(axes, offset), HULL_BATCH - 1, k);
            high[i] = wide_max(high[i], height);
            low[i] = wide_min(low[i], height);
        }
    }
    float highest[HULL_AXES], lowest[HULL_AXES];
    for (size_t i = 0; i < HULL_AXES / 4; i++) {
        wide_store(highest + 4 * i, high[i]);
        wide_store(lowest + 4 * i, low[i]);
    }
    for (int i = 0; i < HULL_AXES; i++) {
        const bool higher = highest[i] > search->highest[i];
        const bool lower = lowest[i] < search->lowest[i];
        search->tops[i] = higher ? first + hull_number(highest[i]) : search->tops[i];
        search->bottoms[i] = lower ? first + hull_number(lowest[i]) : search->bottoms[i];
        search->highest[i] = highest[i];
        search->lowest[i] = lowest[i];
    }
}

// Appends a place unless it has been taken, and marks it: places are not needed after this.
static uint32_t hull_take(cut_place *place, heft_vec3 *hull, uint32_t count) {
    hull[count] = place->position;
    const bool fresh = place->position.x != FLT_MAX;
    place->position.x = FLT_MAX;
    return count + fresh;
}

uint32_t heft_chunk_hull(const heft_assembly *assembly, const heft_chunk *chunk, heft_vec3 *hull) {
    cut_place *places = assembly->places + chunk->first_place;
    if (chunk->place_count <= HEFT_MAX_HULL_POINTS) {
        for (uint32_t i = 0; i < chunk->place_count; i++) {
            hull[i] = places[i].position;
        }
        return chunk->place_count;
    }
    hull_search search;
    hull_aim(&search, chunk);
    const heft_vec3 centre = dvec_round(chunk->mass.centre);
    for (uint32_t first = 0; first < chunk->place_count; first += HULL_BATCH) {
        const uint32_t left = chunk->place_count - first;
        hull_try(&search, places, first, left < HULL_BATCH ? left : HULL_BATCH, centre);
    }
    uint32_t count = 0;
    for (int i = 0; i < HULL_AXES; i++) {
        count = hull_take(&places[search.tops[i]], hull, count);
        count = hull_take(&places[search.bottoms[i]], hull, count);
    }
    // Sharp corners win several directions. Points spread through the rest use the room they leave.
    const uint32_t room = HEFT_MAX_HULL_POINTS - count;
    for (uint32_t i = 0; i < room; i++) {
        count = hull_take(&places[(uint64_t)(2 * i + 1) * chunk->place_count / (2 * room)], hull,
                          count);
    }
    return count;
}
