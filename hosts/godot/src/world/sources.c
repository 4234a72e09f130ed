#include "sources.h"

#define NO_ITEM (-1) // GridMap.INVALID_CELL_ITEM

static void reserve(sources *found, uint32_t count) {
    found->items = count > 1 ? gd_scratch(count * sizeof(source)) : &found->first;
}

static void add(sources *found, gd_value shape, gd_affine place, bool enabled) {
    if (!gd_is_nil(shape)) {
        found->items[found->count++] = (source){shape, place, enabled};
    }
}

static gd_affine place_of(gd_value node) {
    return gd_to_affine(GD_CALL(node, "get_global_transform"));
}

static bool is_shape_node(gd_value node) {
    return gd_is(node, "CollisionShape3D") || gd_is(node, "CollisionPolygon3D");
}

bool sources_are_scripted(gd_value body) {
    gd_value owners = GD_CALL(body, "get_shape_owners");
    for (uint32_t i = gd_size(owners); i-- > 0;) {
        if (!is_shape_node(GD_CALL(body, "shape_owner_get_owner", GD_GET(owners, i)))) {
            return true;
        }
    }
    return false;
}

static bool owns(const mirror_collider *collider, gd_value owner) {
    return collider->node == collider->body->node ? !is_shape_node(owner)
                                                  : gd_to_id(owner) == collider->node;
}

static void read_owners(const mirror_collider *collider, sources *found) {
    gd_value body = gd_object(collider->body->node);
    gd_value owners = GD_CALL(body, "get_shape_owners");
    gd_value own = gd_array();
    uint32_t total = 0;
    for (uint32_t i = 0, count = gd_size(owners); i < count; i++) {
        gd_value owner = GD_GET(owners, i);
        if (owns(collider, GD_CALL(body, "shape_owner_get_owner", owner))) {
            GD_CALL(own, "append", owner);
            total += gd_to_count(GD_CALL(body, "shape_owner_get_shape_count", owner));
        }
    }
    reserve(found, total);
    for (uint32_t i = 0, count = gd_size(own); i < count; i++) {
        gd_value owner = GD_GET(own, i);
        gd_affine place = gd_affine_multiply(
            place_of(body), gd_to_affine(GD_CALL(body, "shape_owner_get_transform", owner)));
        bool enabled = !GD_ASK(body, "is_shape_owner_disabled", owner);
        uint32_t shapes = gd_to_count(GD_CALL(body, "shape_owner_get_shape_count", owner));
        for (uint32_t j = 0; j < shapes; j++) {
            add(found, GD_CALL(body, "shape_owner_get_shape", owner, j), place, enabled);
        }
    }
}

// A CSG root makes a new mesh whenever anything in it changes.
static void read_csg(mirror_collider *collider, gd_value node, sources *found) {
    gd_value meshes = GD_CALL(node, "get_meshes");
    gd_id mesh = gd_size(meshes) > 1 ? gd_to_id(GD_GET(meshes, 1)) : 0;
    if (mesh != collider->csg_mesh) {
        collider->csg_mesh = mesh;
        gd_hold(&collider->csg_shape, mesh != 0 ? GD_CALL(node, "bake_collision_shape") : GD_NIL);
    }
    add(found, collider->csg_shape, place_of(node), GD_ASK(node, "is_using_collision"));
}

static void read_cell(const mirror_collider *collider, gd_value grid, sources *found) {
    gd_value cell = gd_wrap(GD_TYPE(VECTOR3I), collider->cell);
    gd_value item = GD_CALL(grid, "get_cell_item", cell);
    gd_value library = GD_CALL(grid, "get_mesh_library");
    if (gd_to_int(item) == NO_ITEM || !GD_ASK(GD_CALL(library, "get_item_list"), "has", item)) {
        return;
    }
    gd_value basis = GD_CALL(grid, "get_cell_item_basis", cell);
    const heft_vec3 *rows = gd_peek(&basis, GD_TYPE(BASIS));
    float scale = gd_to_float(GD_CALL(grid, "get_cell_scale"));
    gd_affine local = {
        {heft_scale(rows[0], scale), heft_scale(rows[1], scale), heft_scale(rows[2], scale)},
        gd_to_vector3(GD_CALL(grid, "map_to_local", cell))};
    gd_affine place = gd_affine_multiply(place_of(grid), local);
    gd_value pairs = GD_CALL(library, "get_item_shapes", item);
    uint32_t count = gd_size(pairs) / 2;
    reserve(found, count);
    for (uint32_t i = 0; i < count; i++) {
        add(found, GD_GET(pairs, 2 * i),
            gd_affine_multiply(place, gd_to_affine(GD_GET(pairs, 2 * i + 1))), true);
    }
}

void sources_read(mirror_collider *collider, sources *found) {
    gd_value node = gd_object(collider->node);
    found->items = &found->first;
    found->count = 0;
    switch (collider->kind) {
    case MIRROR_SHAPE:
        add(found, GD_CALL(node, "get_shape"), place_of(node), !GD_ASK(node, "is_disabled"));
        break;
    case MIRROR_OWNERS:
        read_owners(collider, found);
        break;
    case MIRROR_CSG:
        read_csg(collider, node, found);
        break;
    case MIRROR_CELL:
        read_cell(collider, node, found);
        break;
    }
}
