#include "files/model/export.h"

#include "files/paths.h"

bool model_save_layout(const model *m, const model_layout *layout, const char *path,
                       failure *error) {
    return export_glb(m, layout, path, error);
}

bool model_save(const model *m, const char *path, failure *error) {
    if (path_has_extension(path, "obj")) {
        return export_obj(m, path, error);
    }
    if (!path_has_extension(path, "glb")) {
        return FAIL(error, "%s: a written model's name must end in .glb or .obj", path);
    }
    model_layout layout = {0};
    for (uint32_t i = 0; i < m->parts.count; i++) {
        *LIST_APPEND(layout.placements) =
            (model_placement){m->parts.items[i].name, i, heft_transform_at(heft_v3(0, 0, 0))};
    }
    const bool done = export_glb(m, &layout, path, error);
    free(layout.placements.items);
    return done;
}
