#include "mesh/view.h"

#include <heft/check.h>

#define VIEW_FARTHEST 1e4f // m

heft_status heft_view_check(const heft_mesh *mesh) {
    if (mesh->triangle_count == 0 || mesh->vertex_count == 0) {
        return HEFT_ERROR_EMPTY_MESH;
    }
    if (!mesh->positions.data) {
        return HEFT_ERROR_NULL;
    }
    if (mesh->triangle_count > HEFT_MAX_FRACTURE_TRIANGLES ||
        mesh->vertex_count > 3 * HEFT_MAX_FRACTURE_TRIANGLES) {
        return HEFT_ERROR_LIMIT;
    }
    const bool fits = view_stream_fits(mesh->positions, sizeof(heft_vec3)) &&
                      view_stream_fits(mesh->normals, sizeof(heft_vec3)) &&
                      view_stream_fits(mesh->uvs, sizeof(heft_vec2)) &&
                      view_stream_fits(mesh->colours, sizeof(heft_colour));
    const bool sized = mesh->index_size == 0 || mesh->index_size == 2 || mesh->index_size == 4;
    return fits && sized ? HEFT_OK : HEFT_ERROR_RANGE;
}

heft_status heft_view_read(const heft_mesh *mesh, heft_vertex *vertices, heft_colour *colours) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        float v[12] = {0};
        view_item(mesh->positions, i, v, sizeof(heft_vec3));
        view_item(mesh->normals, i, v + 3, sizeof(heft_vec3));
        view_item(mesh->uvs, i, v + 6, sizeof(heft_vec2));
        view_item(mesh->colours, i, v + 8, sizeof(heft_colour));
        const heft_status status = heft_check_floats(v, 12);
        if (status == HEFT_ERROR_NOT_FINITE) {
            return status;
        }
        if (heft_max(fabsf(v[0]), heft_max(fabsf(v[1]), fabsf(v[2]))) > VIEW_FARTHEST) {
            return HEFT_ERROR_LIMIT;
        }
        if (status != HEFT_OK) {
            return status;
        }
        // Adding 0 makes -0 into 0, so that equal positions have equal bits.
        vertices[i] = (heft_vertex){{v[0] + 0.0f, v[1] + 0.0f, v[2] + 0.0f},
                                    heft_normalize(heft_v3(v[3], v[4], v[5])),
                                    {v[6], v[7]}};
        if (colours) {
            colours[i] = (heft_colour){v[8], v[9], v[10], v[11]};
        }
    }
    return HEFT_OK;
}
