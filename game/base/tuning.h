// Everything a designer can tune: the library's defs, then the game's own.
#ifndef GAME_BASE_TUNING_H
#define GAME_BASE_TUNING_H

#include "base/enemy_tuning.h"

#include <heft/tuning.h>

typedef struct debris_def {
    uint32_t most;      // pieces at once
    float lifetime;     // s
    float rebreak_size; // m across
    float lift;         // share of a piece's launch speed
    float heavy_mass;   // kg
} debris_def;

typedef struct game_tuning {
    heft_tuning heft;
    debris_def debris;
    dummy_def dummy;
    brute_def brute;
    shield_def shield;
    archer_def archer;
    combat_def combat;
} game_tuning;

game_tuning game_tuning_preset(heft_preset preset);
game_tuning game_tuning_default(void);

// As heft_tuning_section, with offsets into a game_tuning.
const heft_section *game_tuning_section(uint32_t index, size_t *offset);

#endif
