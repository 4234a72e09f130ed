// The meshes of a Skeleton3D as Heft's skins, from which it measures palms, soles and girths.
#ifndef HEFT_GODOT_SKINS_H
#define HEFT_GODOT_SKINS_H

#include "engine/call.h"

#include <heft/humanoid.h>

// The skeleton's bones at rest, by Godot's index.
typedef struct skin_bones {
    gd_value skeleton;
    const gd_affine *rests;  // in the model's frame
    const uint32_t *numbers; // Heft's index of each
    uint32_t count;
} skin_bones;

// The MeshInstance3Ds that the skeleton bends, or that hang on its bones.
gd_value skins_find(gd_value skeleton);

// Its vertices belong to the scope.
heft_skin skins_read(gd_value instance, const skin_bones *bones);

#endif
