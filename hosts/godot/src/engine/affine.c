#include "affine.h"

#include <math.h>

#define SQUARE_ENOUGH 1e-5f // cosine between two axes that count as at right angles
#define JACOBI_SWEEPS 8

static heft_vec3 column(gd_affine affine, int index) {
    const heft_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return gd_affine_vector(affine, axes[index]);
}

static gd_affine from_columns(heft_vec3 x, heft_vec3 y, heft_vec3 z, heft_vec3 origin) {
    return (gd_affine){{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}, origin};
}

gd_affine gd_affine_identity(void) {
    return (gd_affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};
}

gd_affine gd_affine_make(heft_transform pose, heft_vec3 scale) {
    heft_quat turn = heft_quat_normalize(pose.rotation);
    return from_columns(heft_rotate(turn, heft_v3(scale.x, 0, 0)),
                        heft_rotate(turn, heft_v3(0, scale.y, 0)),
                        heft_rotate(turn, heft_v3(0, 0, scale.z)), pose.position);
}

gd_affine gd_affine_rigid(heft_transform pose) {
    return gd_affine_make(pose, heft_v3(1, 1, 1));
}

heft_vec3 gd_affine_vector(gd_affine affine, heft_vec3 vector) {
    return heft_v3(heft_dot(affine.rows[0], vector), heft_dot(affine.rows[1], vector),
                   heft_dot(affine.rows[2], vector));
}

heft_vec3 gd_affine_point(gd_affine affine, heft_vec3 point) {
    return heft_add(gd_affine_vector(affine, point), affine.origin);
}

gd_affine gd_affine_for_normals(gd_affine affine) {
    gd_affine inverse = gd_affine_invert(affine);
    return from_columns(inverse.rows[0], inverse.rows[1], inverse.rows[2], heft_v3(0, 0, 0));
}

gd_affine gd_affine_multiply(gd_affine parent, gd_affine child) {
    return from_columns(
        gd_affine_vector(parent, column(child, 0)), gd_affine_vector(parent, column(child, 1)),
        gd_affine_vector(parent, column(child, 2)), gd_affine_point(parent, child.origin));
}

float gd_affine_determinant(gd_affine affine) {
    return heft_dot(affine.rows[0], heft_cross(affine.rows[1], affine.rows[2]));
}

gd_affine gd_affine_invert(gd_affine affine) {
    const heft_vec3 *rows = affine.rows;
    float scale = 1 / gd_affine_determinant(affine);
    gd_affine inverse =
        from_columns(heft_scale(heft_cross(rows[1], rows[2]), scale),
                     heft_scale(heft_cross(rows[2], rows[0]), scale),
                     heft_scale(heft_cross(rows[0], rows[1]), scale), affine.origin);
    inverse.origin = heft_scale(gd_affine_vector(inverse, affine.origin), -1);
    return inverse;
}

static bool same(heft_vec3 a, heft_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

bool gd_affine_equal(gd_affine a, gd_affine b) {
    return same(a.origin, b.origin) && same(a.rows[0], b.rows[0]) && same(a.rows[1], b.rows[1]) &&
           same(a.rows[2], b.rows[2]);
}

heft_transform gd_affine_pose(gd_affine affine) {
    heft_vec3 forward = heft_normalize(heft_scale(column(affine, 2), -1));
    return (heft_transform){.position = affine.origin,
                            .rotation = heft_quat_look(forward, heft_normalize(column(affine, 1)))};
}

gd_affine gd_affine_stretch(gd_affine affine) {
    affine.origin = heft_v3(0, 0, 0);
    return gd_affine_multiply(gd_affine_rigid(heft_transform_invert(gd_affine_pose(affine))),
                              affine);
}

// A singular value decomposition by one-sided Jacobi: turn pairs of axes until all three are at
// right angles. With no shear they already are, and nothing is turned.
gd_affine_parts gd_affine_split(gd_affine affine) {
    const heft_vec3 units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    heft_vec3 axes[3] = {column(affine, 0), column(affine, 1), column(affine, 2)};
    heft_quat turned = heft_quat_identity();
    for (int step = 0, square = 0; step < 3 * JACOBI_SWEEPS && square < 3; step++) {
        heft_vec3 a = axes[(step + 1) % 3];
        heft_vec3 b = axes[(step + 2) % 3];
        float overlap = heft_dot(a, b);
        if (!(fabsf(overlap) > SQUARE_ENOUGH * heft_length(a) * heft_length(b))) {
            square++;
            continue;
        }
        square = 0;
        float angle = heft_atan2(2 * overlap, heft_dot(a, a) - heft_dot(b, b)) / 2;
        axes[(step + 1) % 3] = heft_add_scaled(heft_scale(a, heft_cos(angle)), b, heft_sin(angle));
        axes[(step + 2) % 3] = heft_add_scaled(heft_scale(b, heft_cos(angle)), a, -heft_sin(angle));
        turned = heft_quat_multiply(turned, heft_quat_about(units[step % 3], angle));
    }
    float mirror = gd_affine_determinant(affine) < 0 ? -1.0f : 1.0f;
    return (gd_affine_parts){
        .pose = gd_affine_pose(from_columns(axes[0], axes[1], axes[2], affine.origin)),
        .scale = {mirror * heft_length(axes[0]), heft_length(axes[1]), heft_length(axes[2])},
        .turn = heft_quat_invert(turned)};
}
