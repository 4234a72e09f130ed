#include "move/sections.h"

#include <heft/climb.h>
#include <heft/field.h>

#define CLIMB_NUMBER(...) HEFT_NUMBER_ROW(heft_climb_def, __VA_ARGS__)

static const heft_field climb_fields[] = {
    CLIMB_NUMBER(reach, 0.75, 0.05, 3, "m", "Gap to a wall across which a jump climbs it"),
    HEFT_ANGLE_ROW(heft_climb_def, max_angle, 50, 5, 80, "deg", "How far off square it may face"),
    CLIMB_NUMBER(mantle_lowest, 0.5, 0.2, 6, "m", "Lowest ledge that is mantled"),
    CLIMB_NUMBER(mantle_highest, 2, 0.2, 6, "m", "Highest ledge that is mantled, not leapt to"),
    CLIMB_NUMBER(leap_highest, 3, 0.2, 8, "m", "Highest ledge that is leapt to"),
    CLIMB_NUMBER(vault_highest, 1.2, 0, 6, "m", "Highest obstacle that is vaulted"),
    CLIMB_NUMBER(vault_thickness, 0.6, 0, 1.4, "m", "Thickest obstacle that is vaulted"),
    CLIMB_NUMBER(vault_drop, 1, 0, 5, "m", "How far below its start a vault may land"),
    CLIMB_NUMBER(catch_reach, 0.3, 0.05, 2, "m", "Gap to an edge that is caught in the air"),
    CLIMB_NUMBER(catch_lowest, 1.3, 0.2, 6, "m", "Lowest edge above the feet that is hung from"),
    CLIMB_NUMBER(catch_highest, 1.95, 0.2, 8, "m", "Highest edge above the feet that is caught"),
    CLIMB_NUMBER(hang_depth, 1.85, 0.2, 8, "m", "From the edge down to the hanging feet"),
    CLIMB_NUMBER(hand_spacing, 0.44, 0.2, 1.5, "m", "Between the hands at rest"),
    CLIMB_NUMBER(hand_time, 0.15, 0.05, 0.5, "s", "Time a hand takes to its next grip"),
    CLIMB_NUMBER(shimmy_speed, 2, 0, 6, "m/s", "Speed along the edge"),
    CLIMB_NUMBER(leap_time, 0.35, 0.05, 2, "s", "Duration of the leap to a ledge"),
    CLIMB_NUMBER(catch_time, 0.15, 0.05, 2, "s", "From catching an edge in the air to hanging"),
    CLIMB_NUMBER(climb_time, 0.9, 0.1, 4, "s", "From hanging to standing on top"),
    CLIMB_NUMBER(mantle_time, 0.45, 0.1, 4, "s", "Duration of the lowest mantle"),
    CLIMB_NUMBER(vault_time, 0.7, 0.1, 4, "s", "Duration of a vault"),
    CLIMB_NUMBER(let_go_speed, 0.5, 0, 10, "m/s", "Push away from the wall on letting go"),
    CLIMB_NUMBER(regrab_time, 0.4, 0.05, 3, "s", "Time after letting go with no catching"),
    HEFT_SWITCH_ROW(heft_climb_def, round_corners, 1, "Whether the shimmy goes round corners"),
    HEFT_SWITCH_ROW(heft_climb_def, fall_at_end, 0, "Whether it falls off the end of a ledge"),
    CLIMB_NUMBER(hop_height, 0, 0, 4, "m", "Farthest hop up or down to a hold; 0 for none"),
    CLIMB_NUMBER(hop_distance, 0, 0, 5, "m", "Widest gap that is hopped sideways; 0 for none"),
    CLIMB_NUMBER(hop_time, 0, 0, 2, "s", "Duration of a 1.5 m hop; 0 for that of a leap"),
    CLIMB_NUMBER(leap_back, 0, 0, 8, "m", "Farthest leap to a ledge behind; 0 for none"),
    CLIMB_NUMBER(gap_reach, 0, 0, 1, "m", "Widest gap that the shimmy reaches across"),
    CLIMB_NUMBER(drop_time, 0, 0, 3, "s", "Duration of a crouched drop to a hang; 0 just falls"),
    CLIMB_NUMBER(surface_speed, 0, 0, 6, "m/s", "Speed on ladders and ivy; 0 does not climb them"),
    HEFT_SWITCH_ROW(heft_climb_def, one_hand_free, 0,
                    "Whether a hand can leave the wall for a weapon"),
};

static const heft_preset_value climb_presets[] = {
    HEFT_PRESET_ROW(CLASSIC, heft_climb_def, round_corners, 0),
    HEFT_PRESET_ROW(CLASSIC, heft_climb_def, fall_at_end, 1),
    HEFT_PRESET_ROW(ACTION, heft_climb_def, hop_height, 1.5),
    HEFT_PRESET_ROW(ACTION, heft_climb_def, hop_distance, 2),
    HEFT_PRESET_ROW(ACTION, heft_climb_def, hop_time, 0.6),
    HEFT_PRESET_ROW(ACTION, heft_climb_def, leap_back, 3),
    HEFT_PRESET_ROW(ACTION, heft_climb_def, gap_reach, 0.4),
    HEFT_PRESET_ROW(ACTION, heft_climb_def, drop_time, 0.6),
    HEFT_PRESET_ROW(ACTION, heft_climb_def, surface_speed, 1.2),
    HEFT_PRESET_ROW(ACTION, heft_climb_def, one_hand_free, 1),
};

const heft_section heft_climb_section = HEFT_SECTION_WITH_PRESETS(
    "climb", "Ledges, mantles, vaults, hops and ladders", climb_fields, climb_presets);

heft_climb_def heft_climb_default_def(void) {
    heft_climb_def def = {0};
    heft_section_reset(&heft_climb_section, &def);
    return def;
}
