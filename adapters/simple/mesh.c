// Builds triangle meshes, with a tree that is split by the surface area heuristic, and hulls.
#include "simple/mesh.h"

#include <string.h>

#define SOUP_LEAF_SIZE 4 // triangles at most
#define SOUP_BINS 16
// Below this depth nodes are halved blindly, which bounds the depth of any mesh's tree.
#define SOUP_CAREFUL_DEPTH (HEFT_TREE_DEEPEST - 32)

// Sorts triangles into bins by their centres, along one axis.
typedef struct soup_ruler {
    heft_vec3 axis;
    float start, length;
} soup_ruler;

static heft_tree_bounds soup_bounds(const heft_vec3 *corners) {
    return heft_tree_bounds_join(heft_tree_bounds_join((heft_tree_bounds){corners[0], corners[0]},
                                                       (heft_tree_bounds){corners[1], corners[1]}),
                                 (heft_tree_bounds){corners[2], corners[2]});
}

static heft_vec3 soup_centre(heft_tree_bounds bounds) {
    return heft_lerp(bounds.low, bounds.high, 0.5f);
}

static soup_ruler soup_lay_ruler(const heft_vec3 *corners, uint32_t count) {
    heft_tree_bounds centres = HEFT_TREE_NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        const heft_vec3 centre = soup_centre(soup_bounds(&corners[3 * i]));
        centres = heft_tree_bounds_join(centres, (heft_tree_bounds){centre, centre});
    }
    const heft_vec3 size = heft_subtract(centres.high, centres.low);
    const heft_vec3 axis = size.x >= size.y && size.x >= size.z ? heft_v3(1, 0, 0)
                           : size.z >= size.y                   ? heft_v3(0, 0, 1)
                                                                : heft_v3(0, 1, 0);
    return (soup_ruler){axis, heft_dot(centres.low, axis), heft_dot(size, axis)};
}

static uint32_t soup_bin(const soup_ruler *ruler, heft_tree_bounds bounds) {
    const float share = (heft_dot(soup_centre(bounds), ruler->axis) - ruler->start) / ruler->length;
    return (uint32_t)heft_clamp(share * SOUP_BINS, 0.0f, SOUP_BINS - 1);
}

// The first bin of the far side, chosen for the least area times triangles on both sides. The
// first and last bins are never empty.
static uint32_t soup_best_cut(const heft_vec3 *corners, uint32_t count, const soup_ruler *ruler) {
    heft_tree_bounds bins[SOUP_BINS];
    uint32_t counts[SOUP_BINS] = {0};
    for (uint32_t bin = 0; bin < SOUP_BINS; bin++) {
        bins[bin] = HEFT_TREE_NO_BOUNDS;
    }
    for (uint32_t i = 0; i < count; i++) {
        const heft_tree_bounds bounds = soup_bounds(&corners[3 * i]);
        const uint32_t bin = soup_bin(ruler, bounds);
        bins[bin] = heft_tree_bounds_join(bins[bin], bounds);
        counts[bin]++;
    }
    float costs[SOUP_BINS] = {0};
    heft_tree_bounds before = HEFT_TREE_NO_BOUNDS, after = HEFT_TREE_NO_BOUNDS;
    for (uint32_t cut = 1, count_before = 0, count_after = 0; cut < SOUP_BINS; cut++) {
        before = heft_tree_bounds_join(before, bins[cut - 1]);
        count_before += counts[cut - 1];
        costs[cut] += heft_tree_bounds_area(before) * (float)count_before;
        after = heft_tree_bounds_join(after, bins[SOUP_BINS - cut]);
        count_after += counts[SOUP_BINS - cut];
        costs[SOUP_BINS - cut] += heft_tree_bounds_area(after) * (float)count_after;
    }
    uint32_t best = 1;
    for (uint32_t cut = 2; cut < SOUP_BINS; cut++) {
        best = costs[cut] < costs[best] ? cut : best;
    }
    return best;
}

// Reorders the triangles into two sides, and returns how many are on the first.
static uint32_t soup_divide(heft_vec3 *corners, uint32_t count) {
    const soup_ruler ruler = soup_lay_ruler(corners, count);
    if (ruler.length == 0.0f) {
        return count / 2;
    }
    const uint32_t cut = soup_best_cut(corners, count, &ruler);
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (soup_bin(&ruler, soup_bounds(&corners[3 * i])) < cut) {
            for (uint32_t corner = 0; corner < 3; corner++) {
                const heft_vec3 held = corners[3 * i + corner];
                corners[3 * i + corner] = corners[3 * before + corner];
                corners[3 * before + corner] = held;
            }
            before++;
        }
    }
    return before;
}

static void soup_grow(heft_simple_mesh *mesh, heft_tree_node *node, uint32_t first, uint32_t count,
                      uint32_t depth) {
    heft_vec3 *corners = &mesh->corners[3 * first];
    if (count <= SOUP_LEAF_SIZE) {
        *node = (heft_tree_node){.bounds = HEFT_TREE_NO_BOUNDS, .children = {first, count}};
        for (uint32_t i = 0; i < count; i++) {
            node->bounds = heft_tree_bounds_join(node->bounds, soup_bounds(&corners[3 * i]));
        }
        return;
    }
    const uint32_t before = depth < SOUP_CAREFUL_DEPTH ? soup_divide(corners, count) : count / 2;
    const uint32_t pair = mesh->tree.count;
    heft_tree_node *children = &mesh->tree.nodes[pair];
    mesh->tree.count += 2;
    soup_grow(mesh, &children[0], first, before, depth + 1);
    soup_grow(mesh, &children[1], first + before, count - before, depth + 1);
    *node =
        (heft_tree_node){.bounds = heft_tree_bounds_join(children[0].bounds, children[1].bounds),
                         .children = {pair, pair + 1},
                         .height = 1};
}

static heft_status soup_check(const heft_mesh *source) {
    if (source->triangle_count == 0 || source->triangle_count > HEFT_SIMPLE_MAX_TRIANGLES) {
        return source->triangle_count == 0 ? HEFT_ERROR_EMPTY_MESH : HEFT_ERROR_LIMIT;
    }
    const uint32_t stride = source->positions.stride, size = source->index_size;
    if ((stride != 0 && stride < sizeof(heft_vec3)) || (size != 0 && size != 2 && size != 4)) {
        return HEFT_ERROR_RANGE;
    }
    return source->positions.data ? HEFT_OK : HEFT_ERROR_NULL;
}

static uint32_t soup_index(const heft_mesh *source, uint32_t corner) {
    if (!source->indices) {
        return corner;
    }
    return source->index_size == 2 ? ((const uint16_t *)source->indices)[corner]
                                   : ((const uint32_t *)source->indices)[corner];
}

static heft_status soup_read(const heft_mesh *source, heft_vec3 *corners) {
    const size_t stride = source->positions.stride ? source->positions.stride : sizeof *corners;
    for (uint32_t i = 0; i < 3 * source->triangle_count; i++) {
        const uint32_t index = soup_index(source, i);
        if (index >= source->vertex_count) {
            return HEFT_ERROR_INDEX;
        }
        memcpy(&corners[i], (const char *)source->positions.data + index * stride, sizeof *corners);
        const heft_status status = heft_simple_check_point(corners[i]);
        if (status != HEFT_OK) {
            return status;
        }
    }
    return HEFT_OK;
}

heft_status heft_simple_mesh_build(const heft_allocator *allocator, const heft_mesh *source,
                                   heft_simple_mesh **mesh) {
    heft_status status = soup_check(source);
    if (status != HEFT_OK) {
        return status;
    }
    const uint32_t count = source->triangle_count;
    const size_t each = 3 * sizeof(heft_vec3) + 2 * sizeof(heft_tree_node);
    heft_simple_mesh *built =
        count <= (SIZE_MAX - sizeof *built) / each
            ? allocator->allocate(allocator->user, sizeof *built + count * each)
            : NULL;
    if (!built) {
        return HEFT_ERROR_MEMORY;
    }
    heft_vec3 *corners = (heft_vec3 *)(built + 1);
    status = soup_read(source, corners);
    if (status != HEFT_OK) {
        allocator->release(allocator->user, built);
        return status;
    }
    *built =
        (heft_simple_mesh){.users = 1,
                           .tree = {(heft_tree_node *)(corners + 3 * count), 0, HEFT_TREE_NONE, 1},
                           .corners = corners};
    soup_grow(built, built->tree.nodes, 0, count, 0);
    built->bounds = built->tree.nodes[0].bounds;
    *mesh = built;
    return HEFT_OK;
}

heft_status heft_simple_hull_build(const heft_allocator *allocator, const heft_vec3 *points,
                                   uint32_t count, heft_simple_mesh **mesh) {
    if (count == 0 || count > HEFT_SIMPLE_MAX_HULL_POINTS) {
        return count == 0 ? HEFT_ERROR_EMPTY_MESH : HEFT_ERROR_LIMIT;
    }
    heft_tree_bounds bounds = HEFT_TREE_NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++) {
        const heft_status status = heft_simple_check_point(points[i]);
        if (status != HEFT_OK) {
            return status;
        }
        bounds = heft_tree_bounds_join(bounds, (heft_tree_bounds){points[i], points[i]});
    }
    heft_simple_mesh *built =
        allocator->allocate(allocator->user, sizeof *built + count * sizeof *points);
    if (!built) {
        return HEFT_ERROR_MEMORY;
    }
    *built = (heft_simple_mesh){
        .users = 1, .bounds = bounds, .corners = (heft_vec3 *)(built + 1), .hull_count = count};
    memcpy(built->corners, points, count * sizeof *points);
    *mesh = built;
    return HEFT_OK;
}
