#include "grids.h"

#include "colliders.h"

#include <string.h>

#define MOST_LOOKS 256  // cells that one query may look at
#define SEEN_SLOTS 1024 // that remember which were looked at in this step
#define FARTHEST_CELL 32767.0f

typedef struct grid_layout {
    gd_affine place;
    heft_vec3 cell_size, first_centre;
    float cell_scale;
    gd_id library;
} grid_layout;

typedef struct mirror_grid {
    gd_value cells; // colliders by key
    grid_layout layout;
    gd_affine to_cells;
    struct {
        uint64_t key, step;
    } seen[SEEN_SLOTS];
} mirror_grid;

static uint64_t key_of(const int32_t cell[3]) {
    return (uint64_t)(uint16_t)cell[0] | (uint64_t)(uint16_t)cell[1] << 16 |
           (uint64_t)(uint16_t)cell[2] << 32;
}

static grid_layout read_layout(gd_value node) {
    gd_value first = gd_convert(GD_TYPE(VECTOR3I), GD_NIL);
    return (grid_layout){gd_to_affine(GD_CALL(node, "get_global_transform")),
                         gd_to_vector3(GD_CALL(node, "get_cell_size")),
                         gd_to_vector3(GD_CALL(node, "map_to_local", first)),
                         gd_to_float(GD_CALL(node, "get_cell_scale")),
                         gd_to_id(GD_CALL(node, "get_mesh_library"))};
}

static void add_cell(mirror *m, mirror_body *body, const int32_t cell[3]) {
    if (mirror_find(body->grid->cells, key_of(cell)) == NULL) {
        mirror_collider *collider = colliders_add(m, MIRROR_CELL, body->node, body);
        memcpy(collider->cell, cell, sizeof collider->cell);
        mirror_put(body->grid->cells, key_of(cell), collider);
    }
}

void grids_read(mirror *m, mirror_body *body) {
    if (body->grid == NULL) {
        body->grid = gd_allocate(sizeof *body->grid);
        gd_hold(&body->grid->cells, gd_dictionary());
        gd_list_add(&m->grids, body);
    }
    mirror_grid *grid = body->grid;
    gd_value node = gd_object(body->node);
    grid->layout = read_layout(node);
    gd_affine cell_space =
        gd_affine_make(heft_transform_at(heft_v3(0, 0, 0)), grid->layout.cell_size);
    grid->to_cells = gd_affine_invert(gd_affine_multiply(grid->layout.place, cell_space));
    gd_value used = GD_CALL(node, "get_used_cells");
    for (uint32_t i = 0, count = gd_size(used); i < count; i++) {
        gd_value cell = GD_GET(used, i);
        add_cell(m, body, gd_peek(&cell, GD_TYPE(VECTOR3I)));
    }
    for (uint32_t i = body->colliders.count; i-- > 0;) {
        mirror_collider *collider = body->colliders.items[i];
        collider->thorough |= i == 0;
        colliders_read(m, collider);
    }
}

void grids_remove(mirror *m, mirror_body *body) {
    if (body->grid != NULL) {
        gd_list_remove(&m->grids, body);
        gd_hold(&body->grid->cells, GD_NIL);
        gd_free(body->grid);
        body->grid = NULL;
    }
}

void grids_poll(mirror *m) {
    for (uint32_t i = 0; i < m->grids.count; i++) {
        mirror_body *body = m->grids.items[i];
        const grid_layout *had = &body->grid->layout;
        grid_layout now = read_layout(gd_object(body->node));
        if (!gd_affine_equal(now.place, had->place) || now.library != had->library ||
            now.cell_scale != had->cell_scale || heft_distance(now.cell_size, had->cell_size) > 0 ||
            heft_distance(now.first_centre, had->first_centre) > 0) {
            grids_read(m, body);
        }
    }
}

static void look_at(mirror *m, mirror_body *body, const int32_t cell[3]) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15u;
    uint64_t key = key_of(cell);
    size_t slot = (size_t)((key * golden_ratio) >> 32) % SEEN_SLOTS;
    mirror_grid *grid = body->grid;
    if (grid->seen[slot].key == key && grid->seen[slot].step == m->step) {
        return;
    }
    grid->seen[slot].key = key;
    grid->seen[slot].step = m->step;
    const mirror_collider *known = mirror_find(grid->cells, key);
    if (known != NULL && known->part_count > 0) {
        return; // a query that touches it reads it
    }
    gd_scope scope = gd_scope_open();
    gd_value place = gd_wrap(GD_TYPE(VECTOR3I), cell);
    if (gd_to_int(GD_CALL(gd_object(body->node), "get_cell_item", place)) >= 0) {
        add_cell(m, body, cell);
        colliders_read(m, mirror_find(grid->cells, key));
    }
    gd_scope_close(scope);
}

// `a` and `b` are in cells. It returns the looks that are left.
static uint32_t look_round(mirror *m, mirror_body *body, heft_vec3 a, heft_vec3 b, heft_vec3 margin,
                           uint32_t looks) {
    const float ends[3][3] = {{a.x, b.x, margin.x}, {a.y, b.y, margin.y}, {a.z, b.z, margin.z}};
    int32_t low[3];
    int32_t high[3];
    for (int i = 0; i < 3; i++) {
        float from = floorf(heft_min(ends[i][0], ends[i][1]) - ends[i][2]);
        float to = floorf(heft_max(ends[i][0], ends[i][1]) + ends[i][2]);
        if (!(from > -FARTHEST_CELL && to < FARTHEST_CELL)) {
            return 0;
        }
        low[i] = (int32_t)from;
        high[i] = (int32_t)to;
    }
    for (int32_t y = low[1]; y <= high[1] && looks > 0; y++) {
        for (int32_t x = low[0]; x <= high[0] && looks > 0; x++) {
            for (int32_t z = low[2]; z <= high[2] && looks > 0; z++, looks--) {
                look_at(m, body, (int32_t[]){x, y, z});
            }
        }
    }
    return looks;
}

void grids_look_along(mirror *m, const heft_capsule *capsule, heft_vec3 motion) {
    for (uint32_t i = 0; i < m->grids.count; i++) {
        mirror_body *body = m->grids.items[i];
        gd_affine to_cells = body->grid->to_cells;
        heft_vec3 a = gd_affine_point(to_cells, capsule->a);
        heft_vec3 b = gd_affine_point(to_cells, capsule->b);
        heft_vec3 way = gd_affine_vector(to_cells, motion);
        // Strides of a cell at most, each with a box that holds the capsule throughout.
        float strides = heft_max(ceilf(heft_length(way)), 1);
        heft_vec3 stride = heft_scale(way, 1 / strides);
        heft_vec3 margin = {capsule->radius * heft_length(to_cells.rows[0]) + fabsf(stride.x) / 2,
                            capsule->radius * heft_length(to_cells.rows[1]) + fabsf(stride.y) / 2,
                            capsule->radius * heft_length(to_cells.rows[2]) + fabsf(stride.z) / 2};
        for (uint32_t j = 0, looks = MOST_LOOKS; (float)j < strides && looks > 0; j++) {
            heft_vec3 shift = heft_scale(stride, (float)j + 0.5f);
            looks = look_round(m, body, heft_add(a, shift), heft_add(b, shift), margin, looks);
        }
    }
}
