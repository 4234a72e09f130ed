#include "shapes.h"

#define AWAKE_TICKS 3 // CSG is rebuilt a frame after its change

gd_list mirrors;

void mirror_wake(mirror *m, mirror_collider *collider) {
    if (collider->awake == 0) {
        gd_list_add(&m->awake, collider);
    }
    collider->awake = AWAKE_TICKS;
}

static float span(const heft_vec3 *points, uint32_t count) {
    float farthest = 0;
    for (uint32_t i = 1; i < count; i++) {
        farthest = heft_max(farthest, heft_distance(points[i], points[0]));
    }
    return farthest;
}

static heft_status read_points(mirror *m, mirror_shape *into, gd_value packed, bool convex) {
    const heft_vec3 *points = gd_items(packed);
    uint32_t count = gd_size(packed);
    into->solid = count >= (convex ? 1 : 3);
    into->size = span(points, count);
    if (!into->solid) {
        return HEFT_OK;
    }
    if (convex) {
        return heft_simple_hull_create(m->simple, points, count, &into->shape.mesh);
    }
    heft_mesh mesh = {.positions = {points}, .vertex_count = count, .triangle_count = count / 3};
    return heft_simple_mesh_create(m->simple, &mesh, &into->shape.mesh);
}

static heft_status read_heights(mirror *m, mirror_shape *into, gd_value resource) {
    uint32_t columns = gd_to_count(GD_CALL(resource, "get_map_width"));
    uint32_t rows = gd_to_count(GD_CALL(resource, "get_map_depth"));
    gd_value heights = GD_CALL(resource, "get_map_data");
    into->solid = columns > 1 && rows > 1 && gd_size(heights) == (uint64_t)columns * rows;
    into->size = (float)columns;
    if (!into->solid) {
        return HEFT_OK;
    }
    return heft_simple_height_field_create(m->simple, gd_items(heights), columns, rows,
                                           &into->shape.mesh);
}

static void read_plane(mirror_shape *into, gd_value plane) {
    heft_vec3 normal = gd_to_vector3(GD_GET(plane, "normal"));
    float length = heft_length(normal);
    into->solid = length > 0;
    into->size = INFINITY;
    into->shape.kind = HEFT_SIMPLE_PLANE;
    normal = heft_normalize(normal);
    into->shape.pose.position = heft_scale(normal, gd_to_float(GD_GET(plane, "d")) / length);
    into->shape.pose.rotation = heft_quat_between(heft_v3(0, 1, 0), normal);
}

static void read_round(mirror_shape *into, gd_value resource, heft_simple_kind kind) {
    into->shape.kind = kind;
    into->shape.radius = gd_to_float(GD_CALL(resource, "get_radius"));
    if (kind != HEFT_SIMPLE_SPHERE) {
        into->shape.height = gd_to_float(GD_CALL(resource, "get_height"));
    }
    into->size = heft_max(2 * into->shape.radius, into->shape.height);
}

static void read_shape(mirror *m, mirror_shape *into, gd_value resource) {
    heft_status status = HEFT_OK;
    into->shape = (heft_simple_shape){.kind = HEFT_SIMPLE_MESH, .pose = {.rotation.w = 1}};
    into->solid = true;
    into->version++;
    if (gd_is(resource, "BoxShape3D")) {
        heft_vec3 size = gd_to_vector3(GD_CALL(resource, "get_size"));
        into->shape.kind = HEFT_SIMPLE_BOX;
        into->shape.size = size;
        into->size = heft_max(size.x, heft_max(size.y, size.z));
    } else if (gd_is(resource, "SphereShape3D")) {
        read_round(into, resource, HEFT_SIMPLE_SPHERE);
    } else if (gd_is(resource, "CapsuleShape3D")) {
        read_round(into, resource, HEFT_SIMPLE_CAPSULE);
    } else if (gd_is(resource, "CylinderShape3D")) {
        read_round(into, resource, HEFT_SIMPLE_CYLINDER);
    } else if (gd_is(resource, "ConvexPolygonShape3D")) {
        status = read_points(m, into, GD_CALL(resource, "get_points"), true);
    } else if (gd_is(resource, "ConcavePolygonShape3D")) {
        status = read_points(m, into, GD_CALL(resource, "get_faces"), false);
    } else if (gd_is(resource, "HeightMapShape3D")) {
        status = read_heights(m, into, resource);
    } else if (gd_is(resource, "WorldBoundaryShape3D")) {
        read_plane(into, GD_CALL(resource, "get_plane"));
    } else {
        into->solid = false; // a SeparationRayShape3D, which Godot's own queries never meet
    }
    if (status != HEFT_OK) {
        into->solid = false;
        gd_error(resource, gd_format("Heft passes through it. %s", heft_status_text(status)));
    }
}

static void forget_mesh(mirror *m, mirror_shape *shape) {
    if (shape->shape.mesh != NULL) {
        heft_simple_mesh_release(m->simple, shape->shape.mesh);
    }
}

static void wake_users(mirror *m, const mirror_shape *shape) {
    for (uint32_t i = 0; i < m->colliders.count; i++) {
        mirror_collider *collider = m->colliders.items[i];
        for (uint32_t j = 0; j < collider->part_count; j++) {
            if (collider->parts[j].shape == shape) {
                mirror_wake(m, collider);
                m->polled_tick = 0;
            }
        }
    }
}

static void on_changed(gd_id resource, const gd_value *arguments) {
    (void)arguments;
    for (uint32_t i = 0; i < mirrors.count; i++) {
        mirror *m = mirrors.items[i];
        mirror_shape *shape = mirror_find(m->shapes, resource);
        if (shape != NULL) {
            forget_mesh(m, shape);
            read_shape(m, shape, gd_object(resource));
            wake_users(m, shape);
        }
    }
}

mirror_shape *shapes_acquire(mirror *m, gd_value resource) {
    gd_id id = gd_to_id(resource);
    mirror_shape *shape = mirror_find(m->shapes, id);
    if (shape == NULL) {
        shape = gd_allocate(sizeof *shape);
        shape->resource = id;
        mirror_put(m->shapes, id, shape);
        read_shape(m, shape, resource);
        gd_value listener = gd_callable(id, on_changed, id);
        if (!GD_ASK(resource, "is_connected", gd_name("changed"), listener)) {
            GD_CALL(resource, "connect", gd_name("changed"), listener);
        }
    }
    shape->users++;
    return shape;
}

void shapes_release(mirror *m, mirror_shape *shape) {
    if (--shape->users > 0) {
        return;
    }
    GD_CALL(m->shapes, "erase", shape->resource);
    bool used = false;
    for (uint32_t i = 0; i < mirrors.count; i++) {
        used |= mirror_find(((mirror *)mirrors.items[i])->shapes, shape->resource) != NULL;
    }
    if (!used) {
        GD_CALL(gd_object(shape->resource), "disconnect", gd_name("changed"),
                gd_callable(shape->resource, on_changed, shape->resource));
    }
    forget_mesh(m, shape);
    gd_free(shape);
}
