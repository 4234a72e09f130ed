// Reads the host's arrays through a heft_mesh.
#ifndef HEFT_MESH_VIEW_H
#define HEFT_MESH_VIEW_H

#include <heft/fracture.h>

#include <string.h>

// Checks the counts, strides and index size, but not what the arrays hold.
heft_status heft_view_check(const heft_mesh *mesh);

// Checks and copies the vertices, with normals of length 1 or 0. `colours` may be null.
heft_status heft_view_read(const heft_mesh *mesh, heft_vertex *vertices, heft_colour *colours);

static inline bool view_stream_fits(heft_stream stream, size_t size) {
    return !stream.data || stream.stride == 0 || stream.stride >= size;
}

// Copies an item of `size` bytes, since the host's items need not be aligned.
static inline void view_item(heft_stream stream, uint32_t index, void *item, size_t size) {
    if (stream.data) {
        memcpy(item, (const char *)stream.data + index * (stream.stride ? stream.stride : size),
               size);
    }
}

static inline uint32_t view_index(const heft_mesh *mesh, uint32_t place) {
    uint32_t wide = place;
    if (mesh->indices && mesh->index_size == sizeof(uint16_t)) {
        uint16_t narrow;
        memcpy(&narrow, (const char *)mesh->indices + place * sizeof narrow, sizeof narrow);
        wide = narrow;
    } else if (mesh->indices) {
        memcpy(&wide, (const char *)mesh->indices + place * sizeof wide, sizeof wide);
    }
    return wide;
}

#endif
