// What a breakable and all its pieces share, and how a break becomes rigid bodies and signals.
#ifndef HEFT_GODOT_RUBBLE_H
#define HEFT_GODOT_RUBBLE_H

#include "meshes.h"
#include "world/view.h"

#include <heft/structure.h>

// The flags of a breakable of a heft_substance, and of all its pieces.
static inline uint32_t substance_flags(uint32_t substance) {
    return substance == HEFT_SUBSTANCE_WOOD ? HEFT_BODY_SOFT : 0;
}

// It lasts until the breakable and the last piece have let go of it.
typedef struct rubble {
    uint32_t users;
    gd_id breakable, parent; // of the pieces
    heft_fracture_def def;
    heft_structure_def structure_def;
    heft_structure *structure; // null for something that bursts
    gd_value materials, cut_material;
    uint32_t layer, mask, render_layers;
    uint32_t substance; // a heft_substance
    float lifetime;
} rubble;

void rubble_release(rubble *self);
mesh_look rubble_look(const rubble *self);

typedef struct piece {
    gd_instance base;
    rubble *rubble; // null for one that a script made
    world_view view;
    soup soup;       // empty if it has a `fallen`, or is too small to break again
    uint32_t fallen; // its id in the structure, or 0
    uint32_t flags;
    heft_vec3 centre; // in the coordinates of what it broke from
    float volume, age, lifetime;
    heft_vec3 velocity; // m/s in the last tick
    bool heavy, spent;
    gd_id model;
} piece;

// One break under way.
typedef struct breakup {
    rubble *rubble;
    world_view *view;
    gd_value body, source;              // what breaks, and who hit it; the latter may be nil
    heft_breakage breakage;             // of `body`
    heft_vec3 point, normal, direction; // in the world
    float reach;                        // m from the point within which it frees material

    // Its outcome so far.
    gd_value bodies, crumbs;
    heft_body_id *ids; // for each piece of the last breakup_spawn
} breakup;

// `details` are those of a hit, or nil.
breakup breakup_begin(rubble *of, world_view *view, gd_value body, gd_value details);

// `fallen` may be null. The bodies are in the mirror afterwards.
void breakup_spawn(breakup *self, const heft_piece *pieces, const uint32_t *fallen, uint32_t count);

// Makes the pieces of a whole solid, passes on the weapons that were stuck in it, and releases
// `debris`.
void breakup_scatter(breakup *self, heft_debris *debris);

// Bursts a solid, or with a `normal` slices it, and scatters the pieces.
// False after an error.
bool breakup_cut(breakup *self, const heft_solid *solid, const heft_fracture_def *def,
                 const heft_fracture_input *blow, const heft_vec3 *normal);

// Makes the pieces of a structure's changes, and passes weapons on. `standing` is the body of its
// sections.
void breakup_apply(breakup *self, const heft_structure_changes *changes, gd_value standing);

// Wakes the rigid bodies within a sphere, and has the breakables there look to their anchors.
void breakup_loosen(const breakup *self, heft_vec3 centre, float radius);

// Takes a node's shapes out of both worlds at once, though it is only freed later.
void breakup_disable(gd_value body);

#endif
