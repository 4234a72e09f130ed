#include "move/sections.h"

#include <heft/field.h>
#include <heft/motor.h>

#define MOTOR_NUMBER(...) HEFT_NUMBER_ROW(heft_motor_def, __VA_ARGS__)
#define MOTOR_ANGLE(...) HEFT_ANGLE_ROW(heft_motor_def, __VA_ARGS__)

static const heft_field motor_fields[] = {
    MOTOR_NUMBER(height, 1.8, 0.2, 6, "m", "Height of the capsule"),
    MOTOR_NUMBER(radius, 0.35, 0.1, 2, "m", "Radius of the capsule"),
    MOTOR_NUMBER(run_speed, 4, 0, 30, "m/s", "Speed with the stick all the way over"),
    MOTOR_NUMBER(sprint_speed, 7, 0, 30, "m/s", "Speed while sprinting"),
    MOTOR_NUMBER(response_time, 0.18, 0.01, 3, "s", "Time from rest to a sprint, and back"),
    MOTOR_NUMBER(air_acceleration, 10, 0, 100, "m/s^2", "Steering in the air"),
    MOTOR_ANGLE(turn_speed, 900, 10, 7200, "deg/s", "How fast the body turns"),
    MOTOR_NUMBER(step_height, 0.35, 0, 1, "m", "Highest step that is walked up or down"),
    MOTOR_ANGLE(max_slope, 45, 5, 80, "deg", "Steepest ground that can be stood on"),
    MOTOR_NUMBER(gravity, 20, 1, 100, "m/s^2", "Pull on the character in the air"),
    MOTOR_NUMBER(max_fall_speed, 50, 1, 100, "m/s", "Speed at which a fall stops gaining"),
    MOTOR_NUMBER(jump_height, 1.1, 0, 10, "m", "Height of a jump"),
    MOTOR_NUMBER(coyote_time, 0.15, 0, 1, "s", "Time past an edge in which a jump still works"),
    MOTOR_NUMBER(jump_buffer, 0.2, 0, 1, "s", "Time for which an early jump press is kept"),
    MOTOR_NUMBER(roll_distance, 3, 0, 10, "m", "Length of a roll"),
    MOTOR_NUMBER(roll_time, 0.6, 0.1, 3, "s", "Duration of a roll"),
    MOTOR_NUMBER(stagger_time, 0.6, 0.05, 5, "s", "Time without control after a hard hit"),
    MOTOR_NUMBER(hard_landing, 16, 1, 100, "m/s", "Speed of a landing that has full strength"),
    MOTOR_NUMBER(crouch_height, 0, 0, 6, "m", "Height of the crouched capsule; 0 never crouches"),
    MOTOR_NUMBER(crouch_slow, 0, 0, 1, "", "Share of the speed that crouching takes away"),
};

static const heft_preset_value motor_presets[] = {
    HEFT_PRESET_ROW(ACTION, heft_motor_def, crouch_height, 1.2),
    HEFT_PRESET_ROW(ACTION, heft_motor_def, crouch_slow, 0.5),
};

const heft_section heft_motor_section = HEFT_SECTION_WITH_PRESETS(
    "motor", "Running, jumping, rolling and crouching", motor_fields, motor_presets);

heft_motor_def heft_motor_default_def(void) {
    heft_motor_def def = {0};
    heft_section_reset(&heft_motor_section, &def);
    return def;
}
