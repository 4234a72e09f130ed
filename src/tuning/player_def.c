#include <heft/field.h>
#include <heft/tuning.h>

static const heft_field player_fields[] = {
    HEFT_NUMBER_ROW(heft_player_def, aim_speed, 0.5, 0, 1, "",
                    "Share of the running speed with the axe or the sights raised"),
    HEFT_NUMBER_ROW(heft_player_def, draw_speed, 0.6, 0, 1, "",
                    "Share of the running speed with the bow drawn"),
    HEFT_NUMBER_ROW(heft_player_def, swing_speed, 0.4, 0, 1, "",
                    "Share of the running speed in a swing"),
    HEFT_SWITCH_ROW(heft_player_def, aim_while_moving, 1,
                    "Whether the axe can be raised on the move"),
    HEFT_NUMBER_ROW(heft_player_def, stow_time, 0.15, 0.01, 2, "s",
                    "Time for the axe to go between the hand and the back"),
    HEFT_NUMBER_ROW(heft_player_def, dodge_start, 0.05, 0, 5, "s",
                    "Time into a roll from which blows miss"),
    HEFT_NUMBER_ROW(heft_player_def, dodge_end, 0.45, 0, 5, "s",
                    "Time into a roll until which blows miss"),
    HEFT_NUMBER_ROW(heft_player_def, stagger_push, 3.5, 0, 30, "m/s",
                    "Speed at which a staggering blow throws the player back"),
    HEFT_NUMBER_ROW(heft_player_def, aim_range, 500, 10, 10000, "m",
                    "Distance to the crosshair's point when it is on nothing"),
    HEFT_NUMBER_ROW(heft_player_def, sights_zoom, 0.75, 0.1, 1, "",
                    "Share of the field of view that is left with the sights up"),
    HEFT_NUMBER_ROW(heft_player_def, draw_zoom, 0.85, 0.1, 1, "",
                    "Share of the field of view that is left at a full draw"),
    HEFT_SWITCH_ROW(heft_player_def, no_axe, 0, "Whether the axe is left out"),
    HEFT_SWITCH_ROW(heft_player_def, no_bow, 0, "Whether the bow is left out"),
    HEFT_SWITCH_ROW(heft_player_def, no_gun, 0, "Whether the gun is left out"),
    HEFT_SWITCH_ROW(heft_player_def, no_camera, 0,
                    "Whether it has no camera and aims from its head, as an enemy does"),
    HEFT_SWITCH_ROW(heft_player_def, melee, 0,
                    "Whether it attacks with the melee's moves, in place of the axe's one swing"),
};

static const heft_preset_value player_presets[] = {
    HEFT_PRESET_ROW(CLASSIC, heft_player_def, aim_while_moving, 0),
    HEFT_PRESET_ROW(CLASSIC, heft_player_def, aim_speed, 0),
    HEFT_PRESET_ROW(ACTION, heft_player_def, melee, 1),
};

const heft_section heft_player_section = HEFT_SECTION_WITH_PRESETS(
    "player", "How the mechanics combine in the player", player_fields, player_presets);
