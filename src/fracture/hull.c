// The points of a collider: a chunk's farthest in 32 directions. The directions are spread evenly
// after the chunk is stretched to be round, so that a splinter or a shard keeps its thickness.
#include "fracture/chunk.h"

#include <string.h>

#define HULL_AXES ((int)HEFT_MAX_HULL_POINTS / 2)
// The least share of a chunk's variance that any direction is taken to have.
#define HULL_FLATTEST 1e-10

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

// An array a field, so that compilers turn the loop over the axes into vector instructions.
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

static inline void hull_try(hull_search *search, heft_vec3 offset, uint32_t index) {
    for (int i = 0; i < HULL_AXES; i++) {
        const float height =
            search->x[i] * offset.x + search->y[i] * offset.y + search->z[i] * offset.z;
        const uint32_t higher = height > search->highest[i] ? UINT32_MAX : 0;
        const uint32_t lower = height < search->lowest[i] ? UINT32_MAX : 0;
        search->tops[i] = (index & higher) | (search->tops[i] & ~higher);
        search->bottoms[i] = (index & lower) | (search->bottoms[i] & ~lower);
        search->highest[i] = heft_max(height, search->highest[i]);
        search->lowest[i] = heft_min(height, search->lowest[i]);
    }
}

// Appends a place unless it has been taken, and marks it: places are not needed after this.
static uint32_t hull_take(heft_vec3 *place, heft_vec3 *hull, uint32_t count) {
    hull[count] = *place;
    const bool fresh = place->x != FLT_MAX;
    place->x = FLT_MAX;
    return count + fresh;
}

uint32_t heft_chunk_hull(const heft_assembly *assembly, const heft_chunk *chunk, heft_vec3 *hull) {
    heft_vec3 *places = assembly->places + chunk->first_place;
    if (chunk->place_count <= HEFT_MAX_HULL_POINTS) {
        memcpy(hull, places, chunk->place_count * sizeof *hull);
        return chunk->place_count;
    }
    hull_search search;
    hull_aim(&search, chunk);
    const heft_vec3 centre = dvec_round(chunk->mass.centre);
    for (uint32_t i = 0; i < chunk->place_count; i++) {
        hull_try(&search, heft_subtract(places[i], centre), i);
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
