// The flags of every command that runs a level without a window.
#ifndef GAME_CLI_SIM_FLAGS_H
#define GAME_CLI_SIM_FLAGS_H

#include "cli/options.h"
#include "sim/sim.h"

typedef struct sim_flags {
    const char *character, *tuning, *physics, *preset;
    uint64_t hz;
} sim_flags;

// clang-format off
#define PRESET_FLAG_ROW(name)                                                                      \
    {"--preset", "classic|default|action", "what the tuning starts from", .text = (name),          \
     .choices = true}
// clang-format on

// Rows for a table of options, which fill in the sim_flags at `flags`.
// clang-format off
#define SIM_FLAG_ROWS(flags)                                                                       \
    {"--character", "MODEL", "a rigged humanoid to play as", .text = &(flags)->character},         \
    {"--tuning", "FILE", "a tuning file", .text = &(flags)->tuning},                               \
    PRESET_FLAG_ROW(&(flags)->preset),                                                             \
    {"--hz", "N", "ticks a second (60)", .whole = &(flags)->hz, .low = 30, .high = 240},           \
    {"--physics", "jolt|bullet|simple", "the back end", .text = &(flags)->physics, .choices = true}
// clang-format on

static inline sim_options sim_flags_options(const sim_flags *flags) {
    return (sim_options){.physics = flags->physics,
                         .character = flags->character,
                         .hz = (uint32_t)flags->hz,
                         .preset = flags->preset};
}

#endif
