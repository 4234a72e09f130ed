#include "weapon/axe_parts.h"

#include <heft/field.h>

#define AXE_NUMBER(...) HEFT_NUMBER_ROW(heft_axe_def, __VA_ARGS__)
#define AXE_ANGLE(...) HEFT_ANGLE_ROW(heft_axe_def, __VA_ARGS__)

static const heft_field axe_fields[] = {
    AXE_NUMBER(head_height, 0.5, 0, 2, "m", "From the grip up to the middle of the edge"),
    AXE_NUMBER(edge_reach, 0.16, 0, 1, "m", "From the handle out to the edge"),
    AXE_NUMBER(glow_time, 0.2, 0.01, 5, "s", "Time for the glow of aiming to come and go"),

    AXE_NUMBER(release_time, 0.2, 0.01, 5, "s", "Time into the throw at which the axe leaves"),
    AXE_NUMBER(follow_time, 0.35, 0.01, 5, "s", "Follow-through after the release"),
    AXE_NUMBER(speed, 60, 1, 300, "m/s", "Speed of a throw"),
    AXE_ANGLE(spin, 1800, 0, 7200, "deg/s", "Turn end over end in flight"),
    AXE_NUMBER(gravity, 9.81, 0, 100, "m/s^2", "Gravity once it is past the target or has glanced"),
    AXE_NUMBER(throw_radius, 0.12, 0, 1, "m", "How far it may miss an enemy and still hit"),
    AXE_NUMBER(sink, 0.05, 0, 0.5, "m", "How far the edge goes in"),
    AXE_NUMBER(character_sink, 0.18, 0, 0.5, "m", "How far the edge goes into an enemy's capsule"),
    AXE_ANGLE(stick_lean, 35, 0, 80, "deg", "How far the handle stands off the surface"),
    AXE_NUMBER(bounce, 0.07, 0, 1, "", "Share of its speed that it keeps off metal"),

    AXE_NUMBER(wiggle_time, 0.1, 0, 2, "s", "Wiggle before it tears free"),
    AXE_ANGLE(wiggle_angle, 10, 0, 45, "deg", "Size of the wiggle"),
    AXE_NUMBER(return_shortest, 0.25, 0.05, 10, "s", "Flight home from close by"),
    AXE_NUMBER(return_longest, 1.5, 0.05, 10, "s", "Most time from the call to the catch"),
    AXE_NUMBER(return_distance, 30, 1, 1000, "m",
               "Distance at which the time is two thirds of the way to the longest"),
    AXE_NUMBER(return_radius, 0.3, 0.01, 2, "m", "Reach of the axe on its way back"),
    AXE_NUMBER(curve_right, 2.8, -20, 20, "m", "The return's control point, to the right"),
    AXE_NUMBER(curve_up, 1.3, -20, 20, "m", "The return's control point, above the feet"),
    AXE_NUMBER(curve_ahead, 1.6, -20, 20, "m", "The return's control point, ahead"),
    AXE_NUMBER(curve_distance, 10, 0, 1000, "m",
               "Distance at which the curve has that size; 0 for the same size always"),
    AXE_NUMBER(curve_most, 2.5, 1, 20, "", "How many times that size the curve may grow"),
    AXE_NUMBER(catch_time, 0.35, 0.01, 5, "s", "Time that the arm gives on the catch"),

    AXE_NUMBER(strike_time, 0.22, 0.01, 5, "s", "Time into a swing at which it crosses the front"),
    AXE_NUMBER(sweep_time, 0.12, 0.01, 2, "s", "Time for which the blade cuts"),
    AXE_NUMBER(recovery_time, 0.33, 0.01, 5, "s", "Time that a swing goes on after the strike"),
    AXE_ANGLE(swing_angle, 130, 0, 360, "deg", "Angle that the blade sweeps"),
    AXE_NUMBER(swing_reach, 1.7, 0.5, 5, "m", "Reach of a swing"),
    AXE_NUMBER(swing_height, 1.25, 0.1, 5, "m", "Height of a swing above the feet"),
    AXE_NUMBER(swing_radius, 0.25, 0.05, 0.5, "m", "Thickness of the cut"),
    AXE_NUMBER(freeze_time, 0.07, 0, 1, "s", "Time that a hit on an enemy holds the swing"),

    AXE_NUMBER(bonus, 0, -1, 1000, "", "The damage formula's weapon bonus"),
    AXE_NUMBER(throw_damage, 4.5, 0, 1000, "", "Multiplies a throw's damage"),
    AXE_NUMBER(throw_poise, 1000, 0, 1e6, "", "Poise that a throw takes"),
    AXE_NUMBER(return_damage, 3, 0, 1000, "", "Multiplies the damage on the way back"),
    AXE_NUMBER(return_poise, 1000, 0, 1e6, "", "Poise taken on the way back"),
    AXE_NUMBER(swing_damage, 3.5, 0, 1000, "", "Multiplies a swing's damage"),
    AXE_NUMBER(swing_poise, 350, 0, 1e6, "", "Poise that a swing takes"),

    AXE_NUMBER(head_bonus, 0, 0, 100, "", "Share added to the damage of a hit on a head"),
    AXE_NUMBER(smash_depth, 0, 0, 10, "m", "It sticks in a thicker breakable; with 0, in none"),
    AXE_NUMBER(smash_loss, 0, 0, 0.9, "", "Share of its speed lost in going through a breakable"),
    HEFT_SWITCH_ROW(heft_axe_def, point_first, 0, "Flies and sticks point first, as a spear does"),
    AXE_ANGLE(bank, 0, -90, 90, "deg", "Lean to the right in flight; 90 spins flat"),
    AXE_NUMBER(return_range, 0, 0, 1000, "m",
               "Range at which it turns home by itself; 0 for never"),
    AXE_NUMBER(return_seek, 0, 0, 20, "m",
               "How far the way home bends to pass through a character"),
};

static const heft_preset_value axe_presets[] = {
    HEFT_PRESET_ROW(CLASSIC, heft_axe_def, return_shortest, 0.667),
    HEFT_PRESET_ROW(CLASSIC, heft_axe_def, return_longest, 0.667),
    HEFT_PRESET_ROW(CLASSIC, heft_axe_def, wiggle_time, 0),
    HEFT_PRESET_ROW(CLASSIC, heft_axe_def, curve_distance, 0),
    HEFT_PRESET_ROW(ACTION, heft_axe_def, head_bonus, 1),
    HEFT_PRESET_ROW(ACTION, heft_axe_def, smash_depth, 0.6),
    HEFT_PRESET_ROW(ACTION, heft_axe_def, smash_loss, 0.25),
    HEFT_PRESET_ROW(ACTION, heft_axe_def, return_seek, 2.5),
};

const heft_section heft_axe_section =
    HEFT_SECTION_WITH_PRESETS("axe", "The axe: throw, recall and swing", axe_fields, axe_presets);

heft_axe_def heft_axe_default_def(void) {
    heft_axe_def def;
    heft_section_reset(&heft_axe_section, &def);
    return def;
}
