// Every sound of the game, as layers for the synthesiser.
#ifndef GAME_VIEW_SOUND_RECIPES_H
#define GAME_VIEW_SOUND_RECIPES_H

#include "files/level.h"
#include "view/sound/synth.h"

typedef enum cue {
    CUE_JUMP,
    CUE_ROLL,
    CUE_CLOTH,
    CUE_THUD,
    CUE_THROW,
    CUE_SWING,
    CUE_RECALL,
    CUE_TEAR,
    CUE_CATCH,
    CUE_QUIVER,
    CUE_DRAW,
    CUE_FULL_DRAW,
    CUE_LOOSE,
    CUE_SHOT,
    CUE_GEAR,
    CUE_CRITICAL,
    CUE_HURT,
    CUE_STAGGER,
    CUE_DODGE,
    CUE_DEATH,
    CUE_GROWL,
    CUE_BRUTE_STAGGER,
    CUE_BRUTE_DEATH,
    CUE_GATE,
    CUE_CHECKPOINT,
    CUE_RESPAWN,
    CUE_VICTORY,
    CUE_BIRD,
    CUE_HOP,
    CUE_CHARGE,
    CUE_MAGAZINE_OUT,
    CUE_MAGAZINE_IN,
    CUE_DRY_FIRE,
    CUE_LOCK,
    CUE_PARRY,
    CUE_COLLAPSE,
    CUE_COUNT
} cue;

extern const recipe cue_recipes[CUE_COUNT];

// By level_material.
extern const recipe impact_recipes[LEVEL_MATERIAL_COUNT];
extern const recipe break_recipes[LEVEL_MATERIAL_COUNT];
extern const recipe step_recipes[LEVEL_MATERIAL_COUNT];

#endif
