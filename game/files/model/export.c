#include "files/model/export.h"

#include "files/output.h"
#include "files/paths.h"

#include <string.h>

static bool starts_with(const model_texture *texture, const char *mark) {
    return texture->encoded_size > strlen(mark) &&
           memcmp(texture->encoded, mark, strlen(mark)) == 0;
}

bool export_is_jpeg(const model_texture *texture) {
    return starts_with(texture, "\xff\xd8\xff");
}

bool export_put_texture(const model_texture *texture, FILE *out) {
    if (export_is_jpeg(texture) || starts_with(texture, "\x89PNG")) {
        fwrite(texture->encoded, 1, texture->encoded_size, out);
        return true;
    }
    return output_put_png(out, texture->pixels, texture->width, texture->height, 4, false);
}

static int compare_triangles(const void *a, const void *b) {
    const export_triangle *first = a;
    const export_triangle *second = b;
    if (first->material != second->material) {
        return first->material < second->material ? -1 : 1;
    }
    return (first->index > second->index) - (first->index < second->index);
}

export_triangle *export_sort_triangles(const model *m, const model_part *part) {
    export_triangle *order = memory_take(part->triangle_count, sizeof *order);
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        const uint32_t index = part->first_triangle + i;
        order[i] = (export_triangle){m->mesh.materials[index], index};
    }
    qsort(order, part->triangle_count, sizeof *order, compare_triangles);
    return order;
}

bool model_save(const model *m, const char *path, failure *error) {
    if (path_has_extension(path, "glb")) {
        return export_glb(m, path, error);
    }
    return path_has_extension(path, "obj")
               ? export_obj(m, path, error)
               : FAIL(error, "%s: a written model's name must end in .glb or .obj", path);
}
