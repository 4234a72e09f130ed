// The simple world as a back end.
#include "physics/backend.h"

#include "base/memory.h"

#include <heft/simple.h>

static void *create(const body_index *bodies, heft_world *queries) {
    (void)bodies;
    heft_simple *simple = NULL;
    heft_simple_create(&memory_allocator, &simple);
    *queries = *heft_simple_world(simple);
    return simple;
}

static void destroy(void *engine) {
    heft_simple_destroy(engine);
}

static void *mesh_create(void *engine, const heft_vec3 *positions, uint32_t vertex_count,
                         const uint32_t *indices, uint32_t triangle_count) {
    heft_simple_mesh *mesh = NULL;
    const heft_mesh source = {.positions.data = positions,
                              .vertex_count = vertex_count,
                              .indices = indices,
                              .triangle_count = triangle_count};
    heft_simple_mesh_create(engine, &source, &mesh);
    return mesh;
}

static void mesh_destroy(void *engine, void *mesh) {
    heft_simple_mesh_release(engine, mesh);
}

static bool add(void *engine, body_record *body, const body_shape *shape) {
    const heft_simple_body def = {body->pose,      body->tag.material, body->tag.flags,
                                  body->tag.owner, body->tag.part,     .id = body->tag.body};
    switch (shape->kind) {
    case SHAPE_BOX:
        return heft_simple_add_box(engine, &def, shape->size, NULL) == HEFT_OK;
    case SHAPE_CAPSULE:
        return heft_simple_add_capsule(engine, &def, shape->radius, shape->height, NULL) == HEFT_OK;
    case SHAPE_MESH:
        return heft_simple_add_mesh(engine, &def, shape->mesh, NULL) == HEFT_OK;
    case SHAPE_PIECE: // has no shape here
        return true;
    case SHAPE_LIMB:
        break;
    }
    return false;
}

static void remove_body(void *engine, body_record *body, bool wake_others) {
    (void)wake_others;
    heft_simple_remove(engine, body->tag.body);
}

static void place(void *engine, body_record *body) {
    heft_simple_move(engine, body->tag.body, body->pose);
}

static void retag(void *engine, body_record *body) {
    heft_simple_set_flags(engine, body->tag.body, body->tag.flags);
}

const physics_backend physics_simple = {.name = "simple",
                                        .create = create,
                                        .destroy = destroy,
                                        .mesh_create = mesh_create,
                                        .mesh_destroy = mesh_destroy,
                                        .add = add,
                                        .remove = remove_body,
                                        .place = place,
                                        .retag = retag};
