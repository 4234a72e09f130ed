#include <heft/camera.h>
#include <heft/field.h>

#define RIG_NUMBER(...) HEFT_NUMBER_ROW(heft_camera_def, __VA_ARGS__)
#define RIG_ANGLE(...) HEFT_ANGLE_ROW(heft_camera_def, __VA_ARGS__)

static const heft_field rig_fields[] = {
    RIG_NUMBER(distance, 3.5, 0, 30, "m", "Distance behind the shoulders"),
    RIG_NUMBER(shoulder_height, 1.5, 0.1, 6, "m", "Height of the point that it orbits"),
    RIG_NUMBER(aim_distance, 2, 0, 30, "m", "Distance while aiming"),
    RIG_NUMBER(shoulder_offset, 0.5, -2, 2, "m", "Shift to the right while aiming"),
    RIG_NUMBER(aim_time, 0.5, 0.01, 3, "s", "Time to ease into or out of aiming"),
    RIG_NUMBER(reticle_time, 0.2, 0.01, 3, "s", "Time for the reticle to fade in or out"),
    RIG_NUMBER(throw_wait, 1, 0, 5, "s", "Wait after a throw before easing out"),
    RIG_NUMBER(eye_height, 1.65, 0.1, 6, "m", "Height of the eye in first person"),
    RIG_NUMBER(first_person_time, 0.15, 0.01, 3, "s", "Time to move into or out of the head"),
    RIG_ANGLE(field_of_view, 60, 20, 120, "deg", "Vertical field of view"),
    RIG_ANGLE(min_pitch, -85, -89, 0, "deg", "How far down it can look"),
    RIG_ANGLE(max_pitch, 85, 0, 89, "deg", "How far up it can look"),
    RIG_NUMBER(radius, 0.29, 0.05, 1, "m", "Space kept clear round the eye"),
    RIG_NUMBER(near_plane, 0.1, 0.01, 1, "m", "Near plane, where the clear space allows"),
    RIG_NUMBER(recover_time, 0.5, 0.01, 5, "s", "Time to let out after a collision"),
    RIG_NUMBER(thin_width, 0.32, 0, 1, "m", "Narrower things may cross the view"),
    RIG_NUMBER(height_stiffness, 18, 1, 200, "1/s", "How tightly it follows stairs and jumps"),
    RIG_NUMBER(max_lag, 0.6, 0, 2, "m", "How far it may trail a change of height"),
    RIG_NUMBER(fade_start, 1.1, 0, 5, "m", "Distance at which the character starts to fade"),
    RIG_NUMBER(fade_end, 0.5, 0, 5, "m", "Distance at which the character is gone"),
    RIG_NUMBER(shake_scale, 1, 0, 4, "", "Multiplies all shake; 0 turns it off"),
    RIG_NUMBER(follow_offset, 0, -2, 2, "m", "Shift to the right outside aiming"),
    RIG_NUMBER(swap_time, 0.35, 0, 3, "s", "Time to move to the other shoulder"),
    HEFT_SWITCH_ROW(heft_camera_def, wall_swap, 0, "Takes the other shoulder beside a wall"),
    RIG_NUMBER(wall_rise, 0, 0, 5, "m", "How far it rises with a wall close behind"),
    RIG_ANGLE(wall_tilt, 0, 0, 80, "deg", "How far it looks down then"),
    RIG_NUMBER(fight_range, 0, 0, 50, "m",
               "Another character this near makes a fight; 0 for never"),
    RIG_NUMBER(fight_share, 0.3, 0, 1, "", "Share of the rise in a fight with no wall behind"),
    RIG_NUMBER(calm_share, 1, 0, 1, "", "Share of the rise with a wall behind and no fight"),
    RIG_NUMBER(lock_range, 20, 0, 200, "m", "Range of lock-on; 0 turns it off"),
    RIG_ANGLE(lock_angle, 70, 0, 180, "deg", "How far to either side the first target is picked"),
    RIG_ANGLE(lock_pitch, 8, 0, 60, "deg", "How far it looks down on a locked fight"),
    RIG_NUMBER(lock_ease_time, 0.5, 0, 5, "s", "Time to come onto a new target"),
    RIG_ANGLE(lock_turn_speed, 300, 0, 3600, "deg/s", "Fastest turn of a lock; 0 for no limit"),
    RIG_ANGLE(lock_flick, 10, 0, 180, "deg", "Quick turn that changes the target; 0 for never"),
    RIG_NUMBER(lock_lost_time, 1.5, 0, 60, "s", "Time for which the target may be hidden"),
};

static const heft_preset_value camera_presets[] = {
    HEFT_PRESET_ROW(CLASSIC, heft_camera_def, shoulder_offset, 0.3),
    HEFT_PRESET_ROW(ACTION, heft_camera_def, distance, 2.7),
    HEFT_PRESET_ROW(ACTION, heft_camera_def, follow_offset, 0.9),
    HEFT_PRESET_ROW(ACTION, heft_camera_def, wall_swap, 1),
    HEFT_PRESET_ROW(ACTION, heft_camera_def, wall_rise, 2),
    HEFT_PRESET_ROW(ACTION, heft_camera_def, wall_tilt, 60),
    HEFT_PRESET_ROW(ACTION, heft_camera_def, fight_range, 5),
    HEFT_PRESET_ROW(ACTION, heft_camera_def, calm_share, 0.4),
};

const heft_section heft_camera_section =
    HEFT_SECTION_WITH_PRESETS("camera", "The camera rig", rig_fields, camera_presets);

heft_camera_def heft_camera_default_def(void) {
    heft_camera_def def = {0};
    heft_section_reset(&heft_camera_section, &def);
    return def;
}
