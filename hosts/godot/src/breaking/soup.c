// Reads Godot's meshes.
#include "engine/memory.h"
#include "meshes.h"

#include <string.h>

static void grow(soup *self, size_t vertices, size_t triangles) {
    vertices += self->vertex_count;
    triangles += self->triangle_count;
    self->vertices = gd_reallocate(self->vertices, vertices * sizeof *self->vertices);
    self->colours = gd_reallocate(self->colours, vertices * sizeof *self->colours);
    self->indices = gd_reallocate(self->indices, 3 * triangles * sizeof *self->indices);
    self->materials = gd_reallocate(self->materials, triangles * sizeof *self->materials);
}

// Null unless it has an item for each vertex.
static const void *stream(gd_value arrays, int32_t which, uint32_t count) {
    gd_value packed = GD_GET(arrays, which);
    return gd_size(packed) == count ? gd_items(packed) : NULL;
}

static void add_vertices(soup *self, gd_value arrays, uint32_t count, gd_affine place) {
    const heft_vec3 *positions = stream(arrays, ARRAY_VERTEX, count);
    const heft_vec3 *normals = stream(arrays, ARRAY_NORMAL, count);
    const heft_vec2 *uvs = stream(arrays, ARRAY_TEX_UV, count);
    const heft_colour *colours = stream(arrays, ARRAY_COLOR, count);
    gd_affine for_normals = gd_affine_for_normals(place);
    self->lacks_normals |= normals == NULL;
    self->has_colours |= colours != NULL;
    for (uint32_t i = 0; i < count; i++) {
        heft_vertex vertex = {gd_affine_point(place, positions[i])};
        if (normals != NULL) {
            vertex.normal = heft_normalize(gd_affine_vector(for_normals, normals[i]));
        }
        if (uvs != NULL) {
            vertex.uv = uvs[i];
        }
        self->colours[self->vertex_count] =
            colours != NULL ? colours[i] : (heft_colour){1, 1, 1, 1};
        self->vertices[self->vertex_count++] = vertex;
    }
}

static void add_surface(soup *self, gd_value arrays, bool strip, gd_affine place,
                        uint32_t material) {
    gd_value positions = GD_GET(arrays, ARRAY_VERTEX);
    uint32_t count =
        gd_type_of(positions) == GD_TYPE(PACKED_VECTOR3_ARRAY) ? gd_size(positions) : 0;
    const int32_t *indices = gd_items(GD_GET(arrays, ARRAY_INDEX));
    uint32_t corners = indices != NULL ? gd_size(GD_GET(arrays, ARRAY_INDEX)) : count;
    if (count == 0 || corners < 3) {
        return;
    }
    uint32_t triangles = strip ? corners - 2 : corners / 3;
    uint32_t first = self->vertex_count;
    grow(self, count, triangles);
    add_vertices(self, arrays, count, place);
    // Godot's triangles are clockwise, and Heft's are not.
    bool mirrored = gd_affine_determinant(place) < 0;
    for (uint32_t i = 0; i < triangles; i++) {
        bool kept = mirrored != (strip && i % 2 == 1);
        for (uint32_t j = 0; j < 3; j++) {
            uint32_t corner = (strip ? i : 3 * i) + (kept ? j : 2 - j);
            self->indices[3 * self->triangle_count + j] =
                first + (indices != NULL ? (uint32_t)indices[corner] : corner);
        }
        self->materials[self->triangle_count++] = material;
    }
}

static gd_value material_of(gd_value mesh, gd_value instance, uint32_t surface) {
    if (gd_is(instance, "MeshInstance3D")) {
        return GD_CALL(instance, "get_active_material", surface);
    }
    gd_value override = GD_CALL(instance, "get_material_override");
    return gd_is_nil(override) ? GD_CALL(mesh, "surface_get_material", surface) : override;
}

void soup_add_mesh(soup *self, gd_value mesh, gd_value instance, gd_affine place,
                   gd_value materials) {
    for (uint32_t i = 0, count = gd_to_count(GD_CALL(mesh, "get_surface_count")); i < count; i++) {
        int64_t primitive = gd_is(mesh, "PointMesh") ? 0 : PRIMITIVE_TRIANGLES;
        if (gd_is(mesh, "ArrayMesh")) {
            primitive = gd_to_int(GD_CALL(mesh, "surface_get_primitive_type", i));
        }
        if (primitive == PRIMITIVE_TRIANGLES || primitive == PRIMITIVE_TRIANGLE_STRIP) {
            add_surface(self, GD_CALL(mesh, "surface_get_arrays", i),
                        primitive == PRIMITIVE_TRIANGLE_STRIP, place, gd_size(materials));
            GD_CALL(materials, "append", material_of(mesh, instance, i));
        }
    }
}

soup soup_of_piece(const heft_piece *piece) {
    soup self = {.has_colours = piece->colours != NULL};
    grow(&self, piece->vertex_count, piece->triangle_count);
    self.vertex_count = piece->vertex_count;
    self.triangle_count = piece->triangle_count;
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        self.vertices[i] = piece->vertices[i];
        self.vertices[i].position = heft_subtract(piece->vertices[i].position, piece->centre);
    }
    if (self.has_colours) {
        memcpy(self.colours, piece->colours, piece->vertex_count * sizeof *self.colours);
    }
    memcpy(self.indices, piece->indices, 3 * sizeof *self.indices * piece->triangle_count);
    memcpy(self.materials, piece->materials, piece->triangle_count * sizeof *self.materials);
    return self;
}

static heft_mesh soup_view(const soup *self) {
    const uint32_t stride = sizeof(heft_vertex);
    return (heft_mesh){.positions = {&self->vertices->position, stride},
                       .normals = {self->lacks_normals ? NULL : &self->vertices->normal, stride},
                       .uvs = {&self->vertices->uv, stride},
                       .colours = {self->has_colours ? self->colours : NULL},
                       .indices = self->indices,
                       .materials = self->materials,
                       .vertex_count = self->vertex_count,
                       .triangle_count = self->triangle_count};
}

void soup_release(soup *self) {
    gd_free(self->vertices);
    gd_free(self->colours);
    gd_free(self->indices);
    gd_free(self->materials);
    *self = (soup){0};
}

const char *soup_prepare(const soup *self, const heft_fracture_def *def, heft_solid **solid) {
    *solid = NULL;
    if (self->triangle_count == 0) {
        return "the mesh cannot break: it has no triangles";
    }
    heft_mesh mesh = soup_view(self);
    heft_status status = heft_solid_prepare(&mesh, def, &gd_allocator, solid, NULL);
    return status == HEFT_OK ? NULL
                             : gd_format("the mesh cannot break: %s", heft_status_text(status));
}
