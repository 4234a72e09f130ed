// Between the game's meshes and the library's fracture.
#ifndef GAME_FILES_PIECES_H
#define GAME_FILES_PIECES_H

#include "files/model.h"

#include <heft/structure.h>

// The name of the material that cut faces have in a written model.
#define PIECES_CUT_NAME "cut"

// As heft_solid_prepare, for one of the game's meshes.
heft_status pieces_prepare(const mesh *m, const heft_fracture_def *def, heft_solid **solid,
                           heft_repairs *repairs);

// A piece's triangles. Those that have HEFT_CUT_MATERIAL get `cut_material`; pass HEFT_CUT_MATERIAL
// to keep it.
mesh pieces_copy_mesh(const heft_piece *piece, uint32_t cut_material);

// The same for a section of a structure.
mesh pieces_copy_section(const heft_section_mesh *section, uint32_t cut_material);

// A copy with bumps `depth` m deep on its HEFT_CUT_MATERIAL triangles. It is empty when that is 0,
// or would make too many triangles.
mesh pieces_roughen(const mesh *m, float depth);

// The linear RGB of a model's surface, by area, which that of its cut faces is taken from.
heft_vec3 pieces_mean_colour(const model *source);

// A model with a part for each mesh: piece_N for the first `piece_count`, then standing_N. It has
// the materials of `source`, then one for HEFT_CUT_MATERIAL, which is a pale shade of the surface,
// or clay where that is pale itself.
model pieces_make_model(const model *source, const mesh *meshes, uint32_t count,
                        uint32_t piece_count);

// Reads a file of "x y z" lines. The sites are released with free.
bool pieces_load_sites(const char *path, heft_vec3 **sites, uint32_t *count, failure *error);

// The same for a file's bytes. `path` names it in errors.
bool pieces_parse_sites(const char *text, size_t size, const char *path, heft_vec3 **sites,
                        uint32_t *count, failure *error);

typedef struct pieces_hit {
    heft_vec3 point;
    float radius; // m
} pieces_hit;

// Reads a file of "x y z radius" lines, by the rules of a sites file. The hits are released with
// free.
bool pieces_load_hits(const char *path, pieces_hit **hits, uint32_t *count, failure *error);

#endif
