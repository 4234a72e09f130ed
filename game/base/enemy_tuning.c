#include "base/enemy_tuning.h"

#include "base/memory.h"

#include <heft/field.h>

#define DUMMY(...) HEFT_NUMBER_ROW(dummy_def, __VA_ARGS__)
#define BRUTE(...) HEFT_NUMBER_ROW(brute_def, __VA_ARGS__)
#define SHIELD(...) HEFT_NUMBER_ROW(shield_def, __VA_ARGS__)
#define ARCHER(...) HEFT_NUMBER_ROW(archer_def, __VA_ARGS__)
#define COMBAT(...) HEFT_NUMBER_ROW(combat_def, __VA_ARGS__)

static const heft_field dummy_fields[] = {
    DUMMY(health, 300, 1, 1e6, "", "Health when whole"),
    DUMMY(poise, 500, 1, 1e6, "", "Poise taken before it staggers"),
    DUMMY(defence, 10, 0, 1e6, "", "The damage formula's defence"),
    DUMMY(refill_delay, 3, 0, 600, "s", "Time after a hit before it becomes whole again"),
};

static const heft_field brute_fields[] = {
    BRUTE(health, 200, 1, 1e6, "", "Health when whole"),
    BRUTE(poise, 900, 1, 1e6, "", "Poise taken before it staggers"),
    BRUTE(defence, 10, 0, 1e6, "", "The damage formula's defence"),
    BRUTE(poise_delay, 2.5, 0, 600, "s", "Time after a hit before its poise recovers"),
    BRUTE(poise_recovery, 0.4, 0, 100, "1/s", "Share of its poise that recovers a second"),
    BRUTE(sight, 20, 0, 1000, "m", "Distance from which it notices the player"),
    BRUTE(speed, 3, 0.1, 20, "m/s", "Speed of the chase"),
    BRUTE(spacing, 2.2, 0, 20, "m", "Distance that brutes keep between them"),
    BRUTE(reach, 2.3, 1.2, 10, "m", "Distance within which its blow lands"),
    HEFT_ANGLE_ROW(brute_def, swing_angle, 60, 5, 180, "deg",
                   "How far to either side its blow lands"),
    BRUTE(windup_time, 0.8, 0.1, 5, "s", "Warning that it gives before a blow"),
    BRUTE(commit_time, 0.3, 0, 5, "s", "Time before the blow in which it no longer turns"),
    BRUTE(recovery_time, 0.7, 0.1, 5, "s", "Time that it stands open after a blow"),
    BRUTE(rest_time, 0.6, 0, 10, "s", "Pause before the next wind-up"),
    BRUTE(stagger_time, 0.8, 0.1, 5, "s", "Length of a stagger"),
    BRUTE(blow_damage, 20, 0, 1e6, "", "Health that its blow takes"),
    BRUTE(blow_poise, 150, 0, 1e6, "", "Poise that its blow takes"),
    BRUTE(steady_time, 0, 0, 60, "s", "Time after a stagger in which it resists another"),
    BRUTE(rock_damage, 0, 0, 1e6, "",
          "Health taken by the rock that it throws when it cannot reach; with 0, it throws none"),
    BRUTE(rock_range, 25, 1, 100, "m", "Distance within which it throws"),
    BRUTE(rock_rest, 2.5, 0, 60, "s", "Pause after a throw"),
};

static const heft_preset_value brute_presets[] = {
    HEFT_PRESET_ROW(ACTION, brute_def, health, 320),
    HEFT_PRESET_ROW(ACTION, brute_def, speed, 3.8),
    HEFT_PRESET_ROW(ACTION, brute_def, windup_time, 0.7),
    HEFT_PRESET_ROW(ACTION, brute_def, steady_time, 3.5),
    HEFT_PRESET_ROW(ACTION, brute_def, rock_damage, 15),
};

static const heft_field shield_fields[] = {
    SHIELD(health, 220, 1, 1e6, "", "Health when whole"),
    SHIELD(poise, 600, 1, 1e6, "", "Poise taken before it staggers"),
    SHIELD(speed, 3, 0.1, 20, "m/s", "Speed of the chase"),
    SHIELD(stagger_time, 1.8, 0.1, 5, "s", "Length of a stagger, in which its guard is down"),
    HEFT_ANGLE_ROW(shield_def, guard_angle, 70, 0, 180, "deg", "How far to either side it blocks"),
};

static const heft_field archer_fields[] = {
    ARCHER(health, 90, 1, 1e6, "", "Health when whole"),
    ARCHER(poise, 300, 1, 1e6, "", "Poise taken before it staggers"),
    ARCHER(sight, 28, 0, 1000, "m", "Distance from which it notices the player"),
    ARCHER(speed, 3.4, 0.1, 20, "m/s", "Speed at which it runs"),
    ARCHER(nearest, 8, 0, 100, "m", "Distance within which it backs away"),
    ARCHER(range, 28, 1, 200, "m", "Distance within which it shoots"),
    ARCHER(draw_time, 1.1, 0.1, 5, "s", "Warning that it gives before a shot"),
    ARCHER(rest_time, 1.6, 0, 60, "s", "Pause before the next draw"),
    ARCHER(arrow_speed, 28, 5, 200, "m/s", "Speed of its arrows"),
    ARCHER(arrow_damage, 10, 0, 1e6, "", "Health that an arrow takes"),
    ARCHER(arrow_poise, 40, 0, 1e6, "", "Poise that an arrow takes"),
};

static const heft_field combat_fields[] = {
    HEFT_SWITCH_ROW(combat_def, routes, 0,
                    "Enemies find routes, mantle, drop, duck and smash; else they head straight"),
    COMBAT(mantle_height, 1.7, 0.5, 2.2, "m", "Highest ledge that an enemy on a route mantles"),
    COMBAT(drop_height, 6, 0.5, 50, "m", "Deepest drop that it takes toward the player"),
    HEFT_SWITCH_ROW(combat_def, hitboxes, 0, "Weapons meet an enemy's limbs, and not its capsule"),
    COMBAT(flinch, 0, 0, 1.5, "", "How hard an enemy flinches at a blow of a tenth of its health"),
    HEFT_COUNT_ROW(combat_def, ragdolls, 0, 0, 100,
                   "Dead enemies that are ragdolls at once; older ones lie still"),
    COMBAT(safe_landing, 18, 1, 200, "m/s", "Speed past which a landing staggers and hurts"),
    COMBAT(fall_damage, 0, 0, 1e6, "", "Health taken for each m/s past that; with 0, none is"),
};

static const heft_preset_value combat_presets[] = {
    HEFT_PRESET_ROW(ACTION, combat_def, routes, 1),
    HEFT_PRESET_ROW(ACTION, combat_def, hitboxes, 1),
    HEFT_PRESET_ROW(ACTION, combat_def, flinch, 0.8),
    HEFT_PRESET_ROW(ACTION, combat_def, ragdolls, 8),
    HEFT_PRESET_ROW(ACTION, combat_def, fall_damage, 6),
};

const heft_section dummy_section = HEFT_SECTION("dummy", "Training dummies", dummy_fields);
const heft_section brute_section =
    HEFT_SECTION_WITH_PRESETS("brute", "Enemies that chase and swing", brute_fields, brute_presets);
const heft_section shield_section = HEFT_SECTION(
    "shield", "Enemies that block from the front; otherwise as a brute", shield_fields);
const heft_section archer_section =
    HEFT_SECTION("archer", "Enemies that keep away and shoot; otherwise as a brute", archer_fields);
const heft_section combat_section = HEFT_SECTION_WITH_PRESETS(
    "combat", "Routes, hitboxes, ragdolls and falls", combat_fields, combat_presets);
