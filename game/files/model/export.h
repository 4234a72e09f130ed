// What the model writers share.
#ifndef GAME_FILES_MODEL_EXPORT_H
#define GAME_FILES_MODEL_EXPORT_H

#include "files/model.h"

bool export_glb(const model *m, const model_layout *layout, const char *path, failure *error);
bool export_obj(const model *m, const char *path, failure *error);

// A part's triangles by material, in their own order within each. To be freed.
typedef struct export_triangle {
    uint32_t material, index;
} export_triangle;
export_triangle *export_sort_triangles(const model *m, const model_part *part);

#endif
