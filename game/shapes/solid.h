// A solid on its way into a model: shared points and triangles, with no normals yet.
#ifndef GAME_SHAPES_SOLID_H
#define GAME_SHAPES_SOLID_H

#include "shapes/kit.h"

typedef struct solid_face {
    uint32_t corners[3];
    uint32_t rgb;
} solid_face;

typedef struct solid {
    LIST(heft_vec3) points;
    LIST(solid_face) faces;
} solid;

uint32_t solid_point(solid *s, heft_vec3 point);

// A triangle with a repeated corner is left out, so a quad may collapse to a tip.
void solid_triangle(solid *s, uint32_t a, uint32_t b, uint32_t c, uint32_t rgb);
void solid_quad(solid *s, uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t rgb);

// Places it, turns its faces outward, gives it normals, appends it to the kit's model and frees it.
void solid_finish(solid *s, const kit *k);

#endif
