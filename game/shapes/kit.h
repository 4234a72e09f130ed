// Builds models in code. Each call appends one closed solid to the model's mesh, with vertices of
// its own, so a caller can skin or recolour those from the vertex count before the call onward.
#ifndef GAME_SHAPES_KIT_H
#define GAME_SHAPES_KIT_H

#include "shapes/surface.h"

// Plain data: copy it to change something for a few calls.
typedef struct kit {
    model *model;
    heft_vec3 scale;      // applied first; a part below 0 mirrors
    heft_transform frame; // then this
    uint32_t rgb;         // 0xRRGGBB, sRGB
    surface stuff;
    float crease;    // rad; faces that meet more sharply keep a hard edge, so 0 is faceted
    float roughen;   // m that each point is moved at random, for rock and leaves
    float stiffness; // of leaves: 0 sways, 1 stays
    uint32_t *tally; // if not null, calls add their triangles to this and leave the model as it is
} kit;

// One cross-section of a loft, square to the path through the centres.
typedef struct kit_ring {
    heft_vec3 centre;
    float width, depth; // m, half sizes; width lies along X where the path allows; 0, 0 is a tip
    float squareness;   // 0 an ellipse, to 1 a rectangle
    uint32_t rgb;       // of the band up to the next ring; 0 is the kit's
} kit_ring;

// White and plain at the origin, with a crease of 50 degrees.
kit kit_start(model *m);

void kit_use(kit *k, surface stuff, uint32_t rgb);

// Whatever makes triangles calls this first. True when the kit only counts them, and has done so.
bool kit_only_counts(const kit *k, uint32_t triangles);

// The same kit, moved and turned within its own frame.
kit kit_moved(const kit *k, heft_vec3 to, heft_angles turn);

// The same kit, mirrored across its X.
kit kit_mirrored(const kit *k);

// `size` is the full size; `bevel` is the m cut off each edge.
void kit_box(const kit *k, heft_vec3 centre, heft_vec3 size, float bevel);

// Joins two or more rings, and closes both ends.
void kit_loft(const kit *k, const kit_ring *rings, uint32_t count, uint32_t sides);

// Turns a profile of (radius, height) points about Y, from the bottom up, and closes both ends.
void kit_lathe(const kit *k, const heft_vec2 *profile, uint32_t count, uint32_t sides);

// The same for a profile that is a loop, with every radius above 0: a ring that is open in the
// middle.
void kit_hoop(const kit *k, const heft_vec2 *profile, uint32_t count, uint32_t sides);

// A cylinder or cone between two points.
void kit_rod(const kit *k, heft_vec3 from, heft_vec3 to, float from_radius, float to_radius,
             uint32_t sides);

void kit_ellipsoid(const kit *k, heft_vec3 centre, heft_vec3 radii, uint32_t sides);

// A simple outline in XY, concave or not, made `thickness` deep about Z = 0. `bevel` is the m cut
// off the edges of both faces.
void kit_extrude(const kit *k, const heft_vec2 *outline, uint32_t count, float thickness,
                 float bevel);

#endif
