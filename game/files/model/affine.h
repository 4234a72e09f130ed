// Transforms that may shear and mirror, in doubles, so that baking a chain of them rounds once.
#ifndef GAME_FILES_MODEL_AFFINE_H
#define GAME_FILES_MODEL_AFFINE_H

#include <heft/math.h>

// The top three rows.
typedef struct affine {
    double m[3][4];
} affine;

// From a 4 by 4 matrix, column by column.
affine affine_from_columns(const float columns[16]);

affine affine_multiply(const affine *a, const affine *b);
bool affine_mirrors(const affine *a);
heft_vec3 affine_point(const affine *a, heft_vec3 v);

// Of length 1, or zero where there is no such normal.
heft_vec3 affine_normal(const affine *a, heft_vec3 v);

#endif
