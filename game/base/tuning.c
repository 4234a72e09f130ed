#include "base/tuning.h"

#include "base/memory.h"

#include <heft/field.h>

static const heft_field debris_fields[] = {
    HEFT_COUNT_ROW(debris_def, most, 150, 1, 10000,
                   "Pieces kept at once, and cut in one tick; the oldest go first"),
    HEFT_NUMBER_ROW(debris_def, lifetime, 12, 0.5, 3600, "s",
                    "How long a piece lies before it goes"),
    HEFT_NUMBER_ROW(debris_def, rebreak_size, 0.3, 0.05, 100, "m",
                    "A piece with the volume of a cube this wide breaks again when it is hit"),
    HEFT_NUMBER_ROW(debris_def, lift, 0.35, 0, 2, "",
                    "Share of a piece's launch speed that is added upward"),
    HEFT_NUMBER_ROW(debris_def, heavy_mass, 0, 0, 100000, "kg",
                    "A piece this heavy blocks, carries and stays; with 0, none does"),
};

static const heft_preset_value debris_presets[] = {
    HEFT_PRESET_ROW(ACTION, debris_def, heavy_mass, 250),
};

static const heft_section debris_section =
    HEFT_SECTION_WITH_PRESETS("debris", "The game's broken pieces", debris_fields, debris_presets);

static const struct {
    const heft_section *section;
    size_t offset;
} own_sections[] = {
    {&debris_section, offsetof(game_tuning, debris)},
    {&dummy_section, offsetof(game_tuning, dummy)},
    {&brute_section, offsetof(game_tuning, brute)},
    {&shield_section, offsetof(game_tuning, shield)},
    {&archer_section, offsetof(game_tuning, archer)},
    {&combat_section, offsetof(game_tuning, combat)},
};

const heft_section *game_tuning_section(uint32_t index, size_t *offset) {
    _Static_assert(offsetof(game_tuning, heft) == 0, "the library's offsets are used as they are");
    uint32_t in_library = 0;
    while (heft_tuning_section(in_library, NULL)) {
        in_library++;
    }
    if (index < in_library || index - in_library >= COUNT_OF(own_sections)) {
        return heft_tuning_section(index, offset);
    }
    if (offset) {
        *offset = own_sections[index - in_library].offset;
    }
    return own_sections[index - in_library].section;
}

game_tuning game_tuning_preset(heft_preset preset) {
    game_tuning tuning = {.heft = heft_tuning_preset(preset)};
    for (size_t i = 0; i < COUNT_OF(own_sections); i++) {
        heft_section_preset(own_sections[i].section, (char *)&tuning + own_sections[i].offset,
                            preset);
    }
    return tuning;
}

game_tuning game_tuning_default(void) {
    return game_tuning_preset(HEFT_PRESET_DEFAULT);
}
