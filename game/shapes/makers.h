// The builders behind shape_build. Each works about the origin at roughly `size`; the result is
// then stretched to fill it exactly.
#ifndef GAME_SHAPES_MAKERS_H
#define GAME_SHAPES_MAKERS_H

#include "shapes/kit.h"
#include "shapes/palette.h"

// The kit starts with the surface and colour of the object's material.
typedef void shape_maker(kit *k, heft_vec3 size);

// How many things of about `each` fit in `length`, from 1 to `most`.
static inline uint32_t shape_count(float length, float each, uint32_t most) {
    return (uint32_t)heft_clamp(length / each + 0.5f, 1.0f, (float)most);
}

shape_maker make_crate, make_barrel, make_urn, make_target, make_brazier, make_banner, make_fence;
shape_maker make_pillar, make_battlement, make_arch, make_gate, make_ladder, make_tower, make_roof,
    make_ruin;
shape_maker make_bunting, make_buttress, make_window;
shape_maker make_rock, make_crag, make_turf, make_tree, make_pine, make_bush, make_grass, make_ivy;

#endif
