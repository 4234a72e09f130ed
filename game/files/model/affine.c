#include "files/model/affine.h"

affine affine_from_columns(const float columns[16]) {
    affine a;
    for (size_t i = 0; i < 12; i++) {
        a.m[i / 4][i % 4] = columns[i % 4 * 4 + i / 4];
    }
    return a;
}

affine affine_multiply(const affine *a, const affine *b) {
    affine product;
    for (size_t row = 0; row < 3; row++) {
        const double *r = a->m[row];
        for (size_t k = 0; k < 4; k++) {
            product.m[row][k] =
                r[0] * b->m[0][k] + r[1] * b->m[1][k] + r[2] * b->m[2][k] + (k == 3 ? r[3] : 0);
        }
    }
    return product;
}

heft_vec3 affine_point(const affine *a, heft_vec3 v) {
    float p[3];
    for (size_t i = 0; i < 3; i++) {
        p[i] = (float)(a->m[i][0] * v.x + a->m[i][1] * v.y + a->m[i][2] * v.z + a->m[i][3]);
    }
    return heft_v3(p[0], p[1], p[2]);
}

static double cofactor(const affine *a, size_t row, size_t column) {
    const double *next = a->m[(row + 1) % 3];
    const double *last = a->m[(row + 2) % 3];
    return next[(column + 1) % 3] * last[(column + 2) % 3] -
           next[(column + 2) % 3] * last[(column + 1) % 3];
}

bool affine_mirrors(const affine *a) {
    const double *r = a->m[0];
    return r[0] * cofactor(a, 0, 0) + r[1] * cofactor(a, 0, 1) + r[2] * cofactor(a, 0, 2) < 0;
}

heft_vec3 affine_normal(const affine *a, heft_vec3 v) {
    double n[3];
    for (size_t i = 0; i < 3; i++) {
        n[i] = cofactor(a, i, 0) * v.x + cofactor(a, i, 1) * v.y + cofactor(a, i, 2) * v.z;
    }
    const double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    if (!isfinite(length) || length == 0) {
        return heft_v3(0, 0, 0);
    }
    const double scale = (affine_mirrors(a) ? -1 : 1) / length;
    return heft_v3((float)(n[0] * scale), (float)(n[1] * scale), (float)(n[2] * scale));
}
