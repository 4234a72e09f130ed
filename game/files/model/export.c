#include "files/model/export.h"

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
