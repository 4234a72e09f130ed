// Camera shake alone: a jolt and some trauma, which add up and die away.
#include <heft/shake.h>

#include <stdio.h>

int main(void) {
    const heft_shake_def def = heft_shake_default_def();
    const heft_context context = {.dt = 1.0f / 60.0f};
    heft_shake shake;
    heft_shake_init(&shake, 1);
    heft_shake_jolt(&shake, &def, 3.0f * HEFT_DEGREE, 0.0f);
    heft_shake_trauma(&shake, &def, 0.6f, 0.0f);

    float peak = 0.0f, size = 0.0f;
    for (int tick = 0; tick < 3 * 60; tick++) {
        heft_shake_step(&shake, &def, &context);
        // Multiply the camera's rotation by this, for drawing only.
        const heft_quat turn = heft_quat_from_angles(shake.angles);
        size = heft_length(heft_quat_to_vector(turn)) / HEFT_DEGREE;
        peak = heft_max(peak, size);
    }
    printf("The shake peaked at %.2f degrees and ended at %.2f.\n", peak, size);
    return peak > 0.5f && size < 0.01f ? 0 : 1;
}
