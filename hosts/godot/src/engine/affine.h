// Godot's Transform3D, which may scale, mirror and shear, beside Heft's rigid transform.
#ifndef HEFT_GODOT_AFFINE_H
#define HEFT_GODOT_AFFINE_H

#include <heft/math.h>

typedef struct gd_affine {
    heft_vec3 rows[3];
    heft_vec3 origin;
} gd_affine;

gd_affine gd_affine_identity(void);
gd_affine gd_affine_make(heft_transform pose, heft_vec3 scale);
gd_affine gd_affine_rigid(heft_transform pose);
gd_affine gd_affine_multiply(gd_affine parent, gd_affine child);
gd_affine gd_affine_invert(gd_affine affine); // not finite for one that is flat
heft_vec3 gd_affine_vector(gd_affine affine, heft_vec3 vector);
heft_vec3 gd_affine_point(gd_affine affine, heft_vec3 point);
gd_affine gd_affine_for_normals(gd_affine affine);
float gd_affine_determinant(gd_affine affine);
bool gd_affine_equal(gd_affine a, gd_affine b);

// The nearest rigid transform. A mirror is left to the scale.
heft_transform gd_affine_pose(gd_affine affine);

// What is left once that is taken out: the scale, mirror and shear.
gd_affine gd_affine_stretch(gd_affine affine);

// Any affine transform is a pose, a scale and a turn, applied from the last to the first.
typedef struct gd_affine_parts {
    heft_transform pose;
    heft_vec3 scale;
    heft_quat turn; // none unless it shears
} gd_affine_parts;

gd_affine_parts gd_affine_split(gd_affine affine);

#endif
