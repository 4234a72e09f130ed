// What things are made of, and how much of each a weapon or a fall breaks.
#include "structure/def.h"

#include <heft/structure.h>

// Shares of `blow_radius`.
#define SUBSTANCE_HEAVY_BLOW 1.5f
#define SUBSTANCE_BARE_BLOW 0.5f

#define LANDING_HARD 2.5f       // m/s lost in a tick, from which a piece cracks
#define LANDING_EARLIEST 0.25f  // s
#define LANDING_SPLIT_RATE 0.8f // pieces for each m/s of shock and m of girth
#define LANDING_LEAST_SPLIT 2.0f
#define LANDING_MOST_SPLIT 12.0f
#define LANDING_SCATTER 0.1f // of an ordinary blow's launch, for each m/s

// The limits and sizes are in multiples of stone's.
static const struct {
    heft_pattern pattern;
    float density; // kg/m^3
    float tension, compression, shear, shot_radius, blow_radius, crumb_size;
} substance_table[HEFT_SUBSTANCE_COUNT] = {
    [HEFT_SUBSTANCE_STONE] = {HEFT_PATTERN_IMPACT, 2400, 1, 1, 1, 1, 1, 1},
    [HEFT_SUBSTANCE_WOOD] = {HEFT_PATTERN_SPLINTER, 600, 10, 2, 3, 1, 1.25f, 1},
    [HEFT_SUBSTANCE_METAL] = {HEFT_PATTERN_IMPACT, 7800, 200, 30, 100, 0.4f, 0.5f, 1},
    [HEFT_SUBSTANCE_GLASS] = {HEFT_PATTERN_RADIAL, 2500, 10, 5, 5, 5, 2.5f, 0.3f},
    [HEFT_SUBSTANCE_CLAY] = {HEFT_PATTERN_IMPACT, 1800, 1, 0.5f, 0.5f, 2, 1.5f, 0.6f},
};

// Within the field's range, so that a sound def stays sound.
static void substance_scale(heft_structure_def *def, const char *name, float scale) {
    const heft_field *field = heft_section_find(&heft_structure_section, name);
    const double value = heft_field_get(field, def) * scale;
    heft_field_set(field, def, value < field->maximum ? value : field->maximum);
}

heft_status heft_substance_apply(uint32_t substance, heft_fracture_def *fracture,
                                 heft_structure_def *structure) {
    if (substance >= HEFT_SUBSTANCE_COUNT) {
        return HEFT_ERROR_RANGE;
    }
    if (structure && heft_section_check(&heft_structure_section, structure, NULL) != HEFT_OK) {
        return HEFT_ERROR_DEF;
    }
    if (fracture) {
        fracture->pattern = substance_table[substance].pattern;
        fracture->density = substance_table[substance].density;
    }
    if (structure) {
        substance_scale(structure, "tension", substance_table[substance].tension);
        substance_scale(structure, "compression", substance_table[substance].compression);
        substance_scale(structure, "shear", substance_table[substance].shear);
        substance_scale(structure, "shot_radius", substance_table[substance].shot_radius);
        substance_scale(structure, "blow_radius", substance_table[substance].blow_radius);
        substance_scale(structure, "crumb_size", substance_table[substance].crumb_size);
    }
    return HEFT_OK;
}

static float substance_radius(const heft_structure_def *def, const heft_event *hit) {
    if (!(hit->blow.scale > 0.0f) ||
        (hit->detail == HEFT_WEAPON_BOW && (hit->flags & HEFT_BODY_SOFT))) {
        return 0.0f;
    }
    if (hit->detail == HEFT_WEAPON_BOW || hit->detail == HEFT_WEAPON_GUN) {
        return def->shot_radius;
    }
    if (hit->detail == HEFT_WEAPON_MELEE) {
        return SUBSTANCE_BARE_BLOW * def->blow_radius;
    }
    return def->blow_radius * (hit->attack == HEFT_ATTACK_HEAVY ? SUBSTANCE_HEAVY_BLOW : 1.0f);
}

heft_structure_hit_input heft_structure_blow(const heft_structure_def *def,
                                             const heft_breakage *breakage, const heft_event *hit) {
    if (!def || !breakage || !hit) {
        return (heft_structure_hit_input){0};
    }
    const heft_fracture_input blow = heft_breakage_blow(breakage, hit);
    return (heft_structure_hit_input){.point = blow.point,
                                      .radius = substance_radius(def, hit),
                                      .direction = blow.direction,
                                      .strength = blow.strength,
                                      .seed = blow.seed};
}

heft_structure_hit_input heft_structure_landing(heft_vec3 centre, float volume, float shock,
                                                float age) {
    if (!(shock > LANDING_HARD && age > LANDING_EARLIEST && volume > 0.0f)) {
        return (heft_structure_hit_input){0};
    }
    const float girth = heft_exp(heft_log(volume) / 3.0f); // libc's cube root differs by platform
    const float split = LANDING_LEAST_SPLIT + LANDING_SPLIT_RATE * shock * girth;
    return (heft_structure_hit_input){.point = centre,
                                      .strength = heft_min(LANDING_SCATTER * shock, 1.0f),
                                      .split = (uint32_t)heft_min(split, LANDING_MOST_SPLIT)};
}
