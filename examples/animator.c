// The animator alone, on a host's own skeleton: it walks, then plays a kick given as key poses.
#include <heft/animator.h>
#include <heft/humanoid.h>

#include <stdio.h>

// clang-format off
#define BONE(name, parent, x, y) {name, parent, {{x, y, 0}, {0, 0, 0, 1}}}

// Any names, axes and unit will do. This one is in centimetres, in a T pose that faces +Z.
enum { RIGHT_FOOT = 15, BONE_COUNT };
static const heft_bone bones[BONE_COUNT] = {
    BONE("pelvis", HEFT_NO_BONE, 0, 95), BONE("chest", 0, 0, 125),   BONE("neck", 1, 0, 150), BONE("head", 2, 0, 160),
    BONE("upperarm_l", 1, 20, 145),      BONE("lowerarm_l", 4, 48, 145),  BONE("hand_l", 5, 75, 145),
    BONE("upperarm_r", 1, -20, 145),     BONE("lowerarm_r", 7, -48, 145), BONE("hand_r", 8, -75, 145),
    BONE("thigh_l", 0, 10, 92),          BONE("calf_l", 10, 10, 50),      BONE("foot_l", 11, 10, 8),
    BONE("thigh_r", 0, -10, 92),         BONE("calf_r", 13, -10, 50),     BONE("foot_r", 14, -10, 8)};

// Draw the right knee up, lean back and drive the foot out, then stand again. A foot is given as
// out, up and ahead from the hip, in leg lengths. What is left out stands naturally.
static const heft_key kick_keys[] = {
    {.at = 0},
    {.at = 0.3f, .chest.bow = 10, .legs[HEFT_RIGHT].foot = {0, -0.4f, 0.2f}},
    {.at = 0.5f, .hips.bow = -20, .chest.bow = -15, .legs[HEFT_RIGHT].foot = {0, 0.1f, 0.95f},
     .arms[HEFT_RIGHT].hand = {0.4f, -0.6f, -0.5f}},
    {.at = 1}};
static const heft_animation abilities[] = {{kick_keys, 4, HEFT_LAYER_BODY}};
// clang-format on

int main(void) {
    heft_humanoid humanoid;
    const heft_skeleton skeleton = {.bones = bones, .count = BONE_COUNT, .scale = 0.01f};
    heft_animator animator;
    heft_motion motion = {.stance = HEFT_WEAPON_MELEE};
    if (heft_humanoid_init(&humanoid, &skeleton, NULL) != HEFT_OK ||
        heft_animator_init(&animator, &humanoid.rig, &motion) != HEFT_OK) {
        return 1;
    }
    const heft_animator_def def = heft_animator_default_def();
    const heft_clips own = {.abilities = abilities, .ability_count = 1};
    const heft_context context = {.dt = 1.0f / 60.0f}; // with no world, the ground is level

    int steps = 0;
    float highest = 0.0f;
    heft_transform posed[BONE_COUNT];
    for (int tick = 0; tick < 5 * 60; tick++) {
        // Describe what the character is doing: three seconds of walking, then the kick.
        const float kick = ((float)tick * context.dt - 3.5f) / 0.7f;
        motion.velocity = heft_v3(0, 0, tick < 3 * 60 ? -1.5f : 0.0f);
        motion.feet = heft_add_scaled(motion.feet, motion.velocity, context.dt);
        motion.ability = kick >= 0.0f && kick < 1.0f ? 1 : 0;
        motion.ability_progress = motion.ability ? kick : 0.0f;

        const uint32_t was_planted = animator.planted[HEFT_LEFT];
        if (heft_animator_step_clips(&animator, &def, &motion, &own, &context) != HEFT_OK ||
            heft_humanoid_write(&humanoid, bones, &animator.pose, posed) != HEFT_OK) {
            return 1;
        }
        // `posed` now has each bone in the world, in metres, ready for skinning.
        steps += animator.planted[HEFT_LEFT] && !was_planted;
        highest = heft_max(highest, posed[RIGHT_FOOT].position.y);
    }
    printf("The left foot took %d steps, and the right kicked %.2f m high.\n", steps, highest);
    const bool stands = animator.planted[HEFT_LEFT] && animator.planted[HEFT_RIGHT];
    return steps >= 3 && highest > 0.9f && stands ? 0 : 1;
}
