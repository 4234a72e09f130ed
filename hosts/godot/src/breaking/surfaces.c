// Writes Godot's meshes and shapes.
#include "engine/memory.h"
#include "meshes.h"

#include <heft/rough.h>

#include <string.h>

#define LEAST_SCALE 0.75f // of a hull that is given slack

static const void *item(heft_stream stream, size_t size, uint32_t index) {
    return (const char *)stream.data + (stream.stride != 0 ? stream.stride : size) * index;
}

// Heft's meshes all have 32-bit indices. Godot's corners go the other way round.
static uint32_t corner(const heft_mesh *mesh, uint32_t triangle, uint32_t which) {
    return ((const uint32_t *)mesh->indices)[3 * triangle + 2 - which];
}

typedef struct surface {
    heft_vec3 *positions, *normals;
    heft_vec2 *uvs;
    heft_colour *colours;
    float *tangents;
    int32_t *indices;
    uint32_t vertex_count, corner_count;
} surface;

// Normal maps need them. Godot's binormal points against the V axis.
static void add_tangents(const surface *s) {
    heft_vec3(*sums)[2] = gd_scratch(s->vertex_count * sizeof *sums);
    for (const int32_t *at = s->indices; at < s->indices + s->corner_count; at += 3) {
        heft_vec3 edges[2];
        heft_vec2 steps[2];
        for (int i = 0; i < 2; i++) {
            edges[i] = heft_subtract(s->positions[at[i + 1]], s->positions[at[0]]);
            steps[i] = (heft_vec2){s->uvs[at[i + 1]].x - s->uvs[at[0]].x,
                                   s->uvs[at[i + 1]].y - s->uvs[at[0]].y};
        }
        float sign = steps[0].x * steps[1].y < steps[1].x * steps[0].y ? -1.0f : 1.0f;
        heft_vec3 along_u =
            heft_add_scaled(heft_scale(edges[0], steps[1].y), edges[1], -steps[0].y);
        heft_vec3 along_v =
            heft_add_scaled(heft_scale(edges[1], steps[0].x), edges[0], -steps[1].x);
        for (int i = 0; i < 3; i++) {
            sums[at[i]][0] = heft_add_scaled(sums[at[i]][0], along_u, sign);
            sums[at[i]][1] = heft_add_scaled(sums[at[i]][1], along_v, -sign);
        }
    }
    for (uint32_t i = 0; i < s->vertex_count; i++) {
        heft_vec3 normal = s->normals[i];
        heft_vec3 tangent = heft_normalize(heft_reject(sums[i][0], normal));
        if (!(heft_length(tangent) > 0.5f)) {
            tangent = heft_rotate(heft_quat_between(heft_v3(0, 0, 1), normal), heft_v3(1, 0, 0));
        }
        memcpy(&s->tangents[4 * i], &tangent, sizeof tangent);
        s->tangents[4 * i + 3] =
            heft_dot(heft_cross(normal, tangent), sums[i][1]) < 0 ? -1.0f : 1.0f;
    }
}

static void *add_array(gd_value arrays, int32_t which, gd_type type, uint32_t count) {
    void *items;
    GD_SET(arrays, which, gd_packed(type, count, &items));
    return items;
}

// The arrays of the triangles that have one material, or nil if none has it.
static gd_value gather(const heft_mesh *mesh, heft_vec3 centre, uint32_t material) {
    uint32_t *numbers = gd_scratch(mesh->vertex_count * sizeof *numbers); // counted from 1
    surface s = {0};
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        if (mesh->materials[i / 3] == material) {
            uint32_t *number = &numbers[corner(mesh, i / 3, i % 3)];
            *number = *number != 0 ? *number : ++s.vertex_count;
            s.corner_count++;
        }
    }
    if (s.corner_count == 0) {
        return GD_NIL;
    }
    gd_value arrays = gd_array();
    GD_CALL(arrays, "resize", ARRAY_MAX);
    s.positions = add_array(arrays, ARRAY_VERTEX, GD_TYPE(PACKED_VECTOR3_ARRAY), s.vertex_count);
    s.normals = add_array(arrays, ARRAY_NORMAL, GD_TYPE(PACKED_VECTOR3_ARRAY), s.vertex_count);
    s.tangents =
        add_array(arrays, ARRAY_TANGENT, GD_TYPE(PACKED_FLOAT32_ARRAY), 4 * s.vertex_count);
    s.uvs = add_array(arrays, ARRAY_TEX_UV, GD_TYPE(PACKED_VECTOR2_ARRAY), s.vertex_count);
    s.indices = add_array(arrays, ARRAY_INDEX, GD_TYPE(PACKED_INT32_ARRAY), s.corner_count);
    if (mesh->colours.data != NULL) {
        s.colours = add_array(arrays, ARRAY_COLOR, GD_TYPE(PACKED_COLOR_ARRAY), s.vertex_count);
    }
    for (uint32_t i = 0, written = 0; i < 3 * mesh->triangle_count; i++) {
        if (mesh->materials[i / 3] == material) {
            uint32_t from = corner(mesh, i / 3, i % 3);
            uint32_t to = numbers[from] - 1;
            s.indices[written++] = (int32_t)to;
            s.positions[to] = heft_subtract(
                *(const heft_vec3 *)item(mesh->positions, sizeof(heft_vec3), from), centre);
            s.normals[to] = *(const heft_vec3 *)item(mesh->normals, sizeof(heft_vec3), from);
            s.uvs[to] = *(const heft_vec2 *)item(mesh->uvs, sizeof(heft_vec2), from);
            if (s.colours != NULL) {
                s.colours[to] =
                    *(const heft_colour *)item(mesh->colours, sizeof(heft_colour), from);
            }
        }
    }
    add_tangents(&s);
    return arrays;
}

gd_value mesh_to_godot(const heft_mesh *mesh, heft_vec3 centre, const mesh_look *look) {
    // Flat faces will do where rough ones would be too many.
    heft_rough_mesh *rough = NULL;
    heft_mesh drawn = *mesh;
    if (look->def->rough_depth > 0 &&
        heft_roughen(mesh, look->def, &gd_allocator, &rough) == HEFT_OK) {
        drawn = heft_piece_mesh(&(heft_piece){.vertices = rough->vertices,
                                              .colours = rough->colours,
                                              .indices = rough->indices,
                                              .materials = rough->materials,
                                              .vertex_count = rough->vertex_count,
                                              .triangle_count = rough->triangle_count});
    }
    gd_value result = gd_new("ArrayMesh");
    for (uint32_t i = 0, count = gd_size(look->materials), surfaces = 0; i <= count; i++) {
        gd_scope scope = gd_scope_open();
        gd_value arrays = gather(&drawn, centre, i < count ? i : HEFT_CUT_MATERIAL);
        if (!gd_is_nil(arrays)) {
            GD_CALL(result, "add_surface_from_arrays", PRIMITIVE_TRIANGLES, arrays);
            GD_CALL(result, "surface_set_material", surfaces++,
                    i < count ? GD_GET(look->materials, i) : look->cut_material);
        }
        gd_scope_close(scope);
    }
    heft_rough_mesh_release(rough);
    return result;
}

gd_value mesh_to_faces(const heft_mesh *mesh, gd_affine place) {
    void *items;
    gd_value faces = gd_packed(GD_TYPE(PACKED_VECTOR3_ARRAY), 3 * mesh->triangle_count, &items);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        ((heft_vec3 *)items)[i] =
            gd_affine_point(place, *(const heft_vec3 *)item(mesh->positions, sizeof(heft_vec3),
                                                            corner(mesh, i / 3, i % 3)));
    }
    return faces;
}

gd_value mesh_to_hulls(const heft_piece *piece, float slack) {
    gd_value hulls = gd_typed_array(GD_TYPE(OBJECT), "ConvexPolygonShape3D");
    float scale = heft_max(1 - 2 * slack / cbrtf(piece->volume), LEAST_SCALE);
    for (uint32_t i = 0; i < piece->collider_count; i++) {
        const heft_convex *hull = &piece->colliders[i];
        void *items;
        gd_value points = gd_packed(GD_TYPE(PACKED_VECTOR3_ARRAY), hull->point_count, &items);
        for (uint32_t j = 0; j < hull->point_count; j++) {
            heft_vec3 point = heft_subtract(hull->points[j], piece->centre);
            ((heft_vec3 *)items)[j] = heft_scale(point, scale);
        }
        gd_value shape = gd_new("ConvexPolygonShape3D");
        GD_CALL(shape, "set_points", points);
        GD_CALL(hulls, "append", shape);
    }
    return hulls;
}
