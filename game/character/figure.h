// Builds a skinned humanoid in code, for the hero and the enemies. It stands on the origin facing
// -Z, with its arms a little out. Each limb is modelled once, as the right one.
#ifndef GAME_CHARACTER_FIGURE_H
#define GAME_CHARACTER_FIGURE_H

#include "character/kind.h"
#include "shapes/kit.h"
#include "shapes/palette.h"

#define FIGURE_LOFT(k, sides, ...)               \
    kit_loft(k, (const kit_ring[]){__VA_ARGS__}, \
             (uint32_t)COUNT_OF(((const kit_ring[]){__VA_ARGS__})), sides)

typedef struct figure {
    character_kind *kind;
    float hand; // the size of the hands, against a person's
    uint32_t side;
    uint32_t bound;                         // vertices that have their skin
    heft_vec3 places[HEFT_JOINT_COUNT + 6]; // of the joints, then of each hand's three digits
} figure;

// Only the offsets of the trunk and the right limbs need be given.
figure figure_start(const heft_rig *rig, float hand);
character_kind *figure_finish(figure *f);

// Kits whose origin is at a joint, given as the right one, and which mirror on the left side.
// In an arm's, the arm hangs down -Y.
kit figure_kit(const figure *f, heft_joint joint);

// Each of these skins all that was added since the last. `joint` is given as the right one.
void figure_bind(figure *f, heft_joint joint);
// Along the joints from `first` to `last`, fading over `blend` m on each side of a joint.
void figure_bind_chain(figure *f, heft_joint first, heft_joint last, float blend);
// To the hips at the top, and more to the nearer thigh toward `hem`, a height.
void figure_bind_skirt(figure *f, float hem);

// A palm, four fingers and a thumb, bound.
void figure_add_hand(figure *f, uint32_t palm_rgb, uint32_t finger_rgb);

#endif
