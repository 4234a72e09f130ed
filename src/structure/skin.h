// What the mesh's surface looks like. A skin is a flat patch of it over which the normal, uv and
// colour change at an even rate, so that any point that a cut makes on it can be given its own.
#ifndef HEFT_STRUCTURE_SKIN_H
#define HEFT_STRUCTURE_SKIN_H

#include "mesh/solid.h"

typedef struct structure_skin {
    uint32_t vertices[3]; // of one of its triangles
    uint32_t material;
    uint32_t part; // the solid's body
} structure_skin;

typedef struct heft_skins {
    structure_skin *items;
    heft_vertex *vertices;
    heft_colour *colours; // null when the mesh had none
    uint32_t count, vertex_count;
} heft_skins;

// Gives the shares of a skin's three vertices at any point of its plane.
typedef struct skin_frame {
    const structure_skin *skin;
    heft_vec3 origin;
    dvec second, third; // the gradient of each one's share
} skin_frame;

// Makes the skins in `lasting`, and returns a copy of the solid's triangles in `scratch`, each with
// its skin in place of its material. Null when memory runs out.
heft_triangle *heft_skins_make(heft_skins *skins, const heft_solid *solid, heft_pool *lasting,
                               heft_pool *scratch);

// Outward, of length 1 or 0.
dvec heft_skins_normal(const heft_skins *skins, const structure_skin *skin);

skin_frame heft_skins_frame(const heft_skins *skins, const structure_skin *skin);

// `colour` is written if the skins have colours.
heft_vertex heft_skins_vertex_at(const heft_skins *skins, const skin_frame *frame,
                                 heft_vec3 position, heft_colour *colour);

#endif
