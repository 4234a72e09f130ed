#include <heft/field.h>
#include <heft/gun.h>

#define GUN_NUMBER(...) HEFT_NUMBER_ROW(heft_gun_def, __VA_ARGS__)
#define GUN_ANGLE(...) HEFT_ANGLE_ROW(heft_gun_def, __VA_ARGS__)
// clang-format off
#define GUN_PATTERN_ROW(array, step, initial, meaning) \
    {#array "_" #step, "deg", meaning " in step " #step " of the pattern", NULL, HEFT_FIELD_ANGLE, \
     offsetof(heft_gun_def, array) + ((step) - 1) * sizeof(float), -20, 20, initial}
// clang-format on
#define GUN_PATTERN_STEP(step, up, left)                    \
    GUN_PATTERN_ROW(pattern_up, step, up, "Recoil upward"), \
        GUN_PATTERN_ROW(pattern_left, step, left, "Recoil to the left")

static const char *const gun_modes[] = {"automatic", "single", "burst"};

static const heft_field gun_fields[] = {
    GUN_NUMBER(rate, 600, 6, 6000, "1/min", "Rounds a minute"),
    GUN_NUMBER(range, 500, 1, 10000, "m", "Length of a shot's ray"),
    GUN_NUMBER(damage, 0.8, 0, 1000, "", "Multiplies a shot's damage"),
    GUN_NUMBER(bonus, 0, -1, 1000, "", "The damage formula's weapon bonus"),
    GUN_NUMBER(poise, 60, 0, 1e6, "", "Poise that a shot takes"),
    GUN_ANGLE(recoil_up_least, 0.6, 0, 20, "deg", "Least that a shot turns the aim up"),
    GUN_ANGLE(recoil_up_most, 1.2, 0, 20, "deg", "Most that a shot turns the aim up"),
    GUN_ANGLE(recoil_side, 0.5, 0, 20, "deg", "Most that a shot turns the aim to either side"),
    GUN_NUMBER(recoil_decay, 3, 0, 100, "1/s", "Rate at which the aim comes back"),
    GUN_NUMBER(sights_recoil, 0.7, 0, 1, "", "Share of the recoil left with the sights up"),
    HEFT_COUNT_ROW(heft_gun_def, pattern_length, 0, 0, HEFT_GUN_MAX_PATTERN,
                   "Steps of the recoil pattern in use; 0 for the random ranges"),
    HEFT_COUNT_ROW(heft_gun_def, pattern_shots, 3, 1, 100,
                   "Shots that each step of the pattern lasts"),
    GUN_ANGLE(pattern_scatter, 0, 0, 20, "deg", "Chance added to the pattern either way"),
    GUN_NUMBER(pattern_reset, 0.4, 0, 30, "s", "Pause after which the pattern starts again"),
    GUN_PATTERN_STEP(1, 1.2, 0),
    GUN_PATTERN_STEP(2, 1.3, -0.2),
    GUN_PATTERN_STEP(3, 1.1, 0.7),
    GUN_PATTERN_STEP(4, 1.0, 0.8),
    GUN_PATTERN_STEP(5, 1.0, -0.7),
    GUN_PATTERN_STEP(6, 1.0, -0.9),
    GUN_PATTERN_STEP(7, 1.1, 0.5),
    GUN_PATTERN_STEP(8, 1.1, -0.2),
    GUN_NUMBER(kick, 0.1, 0, 1, "m", "How far a shot pushes the gun back"),
    GUN_NUMBER(kick_decay, 10, 0.1, 100, "1/s", "Rate at which the gun comes forward again"),
    GUN_ANGLE(kick_tilt, 2.5, 0, 30, "deg", "How far the muzzle rises with one shot's kick"),
    GUN_NUMBER(sights_kick, 0.3, 0, 1, "", "Share of the kick that shows with the sights up"),
    GUN_NUMBER(raise_time, 0.25, 0.01, 5, "s", "Time for the gun to come into view"),
    GUN_NUMBER(sights_time, 0.18, 0.01, 5, "s", "Time to raise the sights"),
    GUN_NUMBER(hip_right, 0.16, -1, 1, "m", "From the eye to the grip, to the right"),
    GUN_NUMBER(hip_down, 0.22, -1, 1, "m", "From the eye to the grip, downward"),
    GUN_NUMBER(hip_ahead, 0.36, -1, 2, "m", "From the eye to the grip, ahead"),
    GUN_NUMBER(sights_down, 0.135, -1, 1, "m", "Height of the sights above the grip"),
    GUN_NUMBER(sights_ahead, 0.35, -1, 2, "m", "From the eye to the grip with the sights up"),
    GUN_NUMBER(muzzle_up, 0.08, -1, 1, "m", "From the grip up to the muzzle"),
    GUN_NUMBER(muzzle_ahead, 0.55, 0, 3, "m", "From the grip ahead to the muzzle"),
    GUN_NUMBER(sway, 0.15, 0, 1, "", "Share of a turn by which the gun trails the look"),
    GUN_NUMBER(sway_decay, 10, 0.1, 100, "1/s", "Rate at which the gun catches up with the look"),
    GUN_NUMBER(bob, 0.012, 0, 0.2, "m", "How far the gun bobs at a run"),
    GUN_NUMBER(bob_stride, 2.8, 0.1, 20, "m", "Distance walked in one bob to each side"),
    HEFT_CHOICE_ROW(heft_gun_def, mode, HEFT_FIRE_AUTOMATIC, gun_modes, "What one pull fires"),
    HEFT_COUNT_ROW(heft_gun_def, burst_rounds, 3, 0, 100, "Rounds in a burst"),
    GUN_NUMBER(burst_pause, 0.2, 0, 10, "s", "Added to the wait after a burst"),
    HEFT_SWITCH_ROW(heft_gun_def, keeps_tap, 0, "Automatic fire keeps a press between shots"),
    HEFT_COUNT_ROW(heft_gun_def, magazine, 0, 0, 10000, "Rounds in a magazine; 0 never runs out"),
    GUN_NUMBER(reload_time, 1.4, 0, 30, "s", "Time to reload"),
    HEFT_SWITCH_ROW(heft_gun_def, auto_reload, 0, "Reloads by itself once it is empty"),
    HEFT_COUNT_ROW(heft_gun_def, pellets, 1, 0, 32, "Rays a round, each with the whole damage"),
    GUN_ANGLE(spread, 0, 0, 45, "deg", "How far from the aim a pellet may go"),
    GUN_ANGLE(sights_spread, 0, 0, 45, "deg", "The same with the sights up"),
    HEFT_SWITCH_ROW(heft_gun_def, third_person, 0, "Is seen over the shoulder, not from the head"),
    GUN_NUMBER(head_bonus, 0, 0, 100, "", "Share added to the damage of a hit on a head"),
    GUN_NUMBER(pierce_depth, 0, 0, 10, "m", "A pellet goes through a thinner breakable"),
    GUN_NUMBER(pierce_loss, 0, 0, 0.9, "", "Share of its damage that going through costs"),
    HEFT_SWITCH_ROW(heft_gun_def, pistol, 0, "Is held in one hand"),
};

static const heft_preset_value gun_presets[] = {
    HEFT_PRESET_ROW(ACTION, heft_gun_def, sights_down, 0.195),
    HEFT_PRESET_ROW(ACTION, heft_gun_def, keeps_tap, 1),
    HEFT_PRESET_ROW(ACTION, heft_gun_def, magazine, 24),
    HEFT_PRESET_ROW(ACTION, heft_gun_def, auto_reload, 1),
    HEFT_PRESET_ROW(ACTION, heft_gun_def, head_bonus, 1),
    HEFT_PRESET_ROW(ACTION, heft_gun_def, pierce_depth, 0.05),
    HEFT_PRESET_ROW(ACTION, heft_gun_def, pierce_loss, 0.25),
};

const heft_section heft_gun_section =
    HEFT_SECTION_WITH_PRESETS("gun", "The gun and its recoil", gun_fields, gun_presets);

heft_gun_def heft_gun_default_def(void) {
    heft_gun_def def;
    heft_section_reset(&heft_gun_section, &def);
    return def;
}
