// A height field keeps only its heights and a tree of square tiles, and makes triangles when they
// are asked for. That takes 9 bytes a sample, where a mesh of it would take 230.
#include "simple/mesh.h"

#include <string.h>

static heft_vec3 heights_point(const heft_simple_mesh *field, uint32_t column, uint32_t row) {
    return heft_v3((float)column - 0.5f * (float)(field->columns - 1),
                   field->heights[(size_t)row * field->columns + column],
                   (float)row - 0.5f * (float)(field->rows - 1));
}

// The last sample of the tile that starts at `first`, of `count` along that side.
static uint32_t heights_tile_end(uint32_t first, uint32_t count) {
    return first + HEFT_SIMPLE_TILE < count ? first + HEFT_SIMPLE_TILE : count - 1;
}

static heft_tree_bounds heights_tile_bounds(const heft_simple_mesh *field, uint32_t column,
                                            uint32_t row) {
    heft_tree_bounds bounds = HEFT_TREE_NO_BOUNDS;
    for (uint32_t z = row; z <= heights_tile_end(row, field->rows); z++) {
        for (uint32_t x = column; x <= heights_tile_end(column, field->columns); x++) {
            heft_vec3 point = heights_point(field, x, z);
            point.y = isnan(point.y) ? 0.0f : point.y;
            bounds = heft_tree_bounds_join(bounds, (heft_tree_bounds){point, point});
        }
    }
    return bounds;
}

// Halves a block of tiles across its longer side. A leaf holds its tile's first column and row.
static void heights_grow(heft_simple_mesh *field, heft_tree_node *node, uint32_t x, uint32_t z,
                         uint32_t width, uint32_t depth) {
    if (width == 1 && depth == 1) {
        const uint32_t column = x * HEFT_SIMPLE_TILE, row = z * HEFT_SIMPLE_TILE;
        *node = (heft_tree_node){.bounds = heights_tile_bounds(field, column, row),
                                 .children = {column, row}};
        return;
    }
    const uint32_t pair = field->tree.count;
    heft_tree_node *children = &field->tree.nodes[pair];
    field->tree.count += 2;
    if (width >= depth) {
        heights_grow(field, &children[0], x, z, width / 2, depth);
        heights_grow(field, &children[1], x + width / 2, z, width - width / 2, depth);
    } else {
        heights_grow(field, &children[0], x, z, width, depth / 2);
        heights_grow(field, &children[1], x, z + depth / 2, width, depth - depth / 2);
    }
    *node =
        (heft_tree_node){.bounds = heft_tree_bounds_join(children[0].bounds, children[1].bounds),
                         .children = {pair, pair + 1},
                         .height = 1};
}

heft_status heft_simple_field_build(const heft_allocator *allocator, const float *heights,
                                    uint32_t columns, uint32_t rows, heft_simple_mesh **mesh) {
    if (columns < 2 || rows < 2) {
        return HEFT_ERROR_EMPTY_MESH;
    }
    if (columns > HEFT_SIMPLE_MAX_FIELD_SIDE || rows > HEFT_SIMPLE_MAX_FIELD_SIDE) {
        return HEFT_ERROR_LIMIT;
    }
    const size_t count = (size_t)columns * rows;
    for (size_t i = 0; i < count; i++) {
        const heft_status status = heft_simple_check_point(heft_v3(0, heights[i], 0));
        if (status != HEFT_OK && !isnan(heights[i])) {
            return status;
        }
    }
    const uint32_t width = (columns - 2) / HEFT_SIMPLE_TILE + 1;
    const uint32_t depth = (rows - 2) / HEFT_SIMPLE_TILE + 1;
    const size_t node_count = 2 * (size_t)width * depth;
    heft_simple_mesh *field =
        allocator->allocate(allocator->user, sizeof *field + node_count * sizeof(heft_tree_node) +
                                                 count * sizeof *heights);
    if (!field) {
        return HEFT_ERROR_MEMORY;
    }
    heft_tree_node *nodes = (heft_tree_node *)(field + 1);
    *field = (heft_simple_mesh){.users = 1,
                                .tree = {nodes, 0, HEFT_TREE_NONE, 1},
                                .heights = (float *)(nodes + node_count),
                                .columns = columns,
                                .rows = rows};
    memcpy(field->heights, heights, count * sizeof *heights);
    heights_grow(field, nodes, 0, 0, width, depth);
    field->bounds = nodes[0].bounds;
    *mesh = field;
    return HEFT_OK;
}

uint32_t heft_simple_field_tile(const heft_simple_mesh *field, uint32_t column, uint32_t row,
                                heft_tree_bounds near, heft_vec3 *corners) {
    uint32_t count = 0;
    for (uint32_t z = row; z < heights_tile_end(row, field->rows); z++) {
        for (uint32_t x = column; x < heights_tile_end(column, field->columns); x++) {
            const heft_vec3 first = heights_point(field, x, z);
            if (first.x > near.high.x || first.x + 1.0f < near.low.x || first.z > near.high.z ||
                first.z + 1.0f < near.low.z) {
                continue;
            }
            const heft_vec3 along_x = heights_point(field, x + 1, z);
            const heft_vec3 along_z = heights_point(field, x, z + 1);
            const heft_vec3 halves[2][3] = {{first, along_z, along_x},
                                            {along_x, along_z, heights_point(field, x + 1, z + 1)}};
            for (int i = 0; i < 2; i++) {
                if (!isnan(halves[i][0].y + halves[i][1].y + halves[i][2].y)) {
                    memcpy(&corners[3 * count++], halves[i], sizeof halves[i]);
                }
            }
        }
    }
    return count;
}
