// Flinches. A blow sets a spring going in the part that it hits, and a weaker one in the trunk. The
// springs are added to whatever else the body is doing, so a flinch interrupts nothing.
#include "body/posing.h"

#define FLINCH_MOST 1.5f       // of a push
#define FLINCH_SPEED 4.4f      // m/s at which a push of 1 sets the part off
#define FLINCH_FREQUENCY 11.0f // rad/s
#define FLINCH_DAMPING 0.62f
#define FLINCH_CARRIED 0.35f // of a blow to another part, that the trunk takes
#define FLINCH_LEG 0.85f     // m, the leg of the body that these numbers suit

typedef enum flinch_part {
    FLINCH_TRUNK,
    FLINCH_HEAD,
    FLINCH_ARMS, // then by heft_side
    FLINCH_LEGS = FLINCH_ARMS + 2,
    FLINCH_PARTS = FLINCH_LEGS + 2,
} flinch_part;

static uint32_t flinch_part_of(uint32_t joint) {
    if (joint < HEFT_JOINT_LEFT_SHOULDER) {
        return joint < HEFT_JOINT_NECK ? FLINCH_TRUNK : FLINCH_HEAD;
    }
    return FLINCH_ARMS + (joint - HEFT_JOINT_LEFT_SHOULDER) / 4; // a limb is four joints
}

static void flinch_kick(heft_spring springs[3], heft_vec3 push) {
    const heft_vec3 now = {springs[0].velocity, springs[1].velocity, springs[2].velocity};
    const heft_vec3 speed =
        heft_shorten(heft_add_scaled(now, push, FLINCH_SPEED), FLINCH_MOST * FLINCH_SPEED);
    springs[0].velocity = speed.x;
    springs[1].velocity = speed.y;
    springs[2].velocity = speed.z;
}

heft_status heft_animator_flinch(heft_animator *animator, uint32_t joint, heft_vec3 push) {
    const heft_status status = animator ? HEFT_CHECK_NUMBERS(&push) : HEFT_ERROR_NULL;
    if (status != HEFT_OK || joint >= HEFT_JOINT_COUNT) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    const uint32_t part = flinch_part_of(joint);
    push = heft_shorten(push, FLINCH_MOST);
    flinch_kick(animator->inner.flinches[part], push);
    if (part != FLINCH_TRUNK) {
        flinch_kick(animator->inner.flinches[FLINCH_TRUNK], heft_scale(push, FLINCH_CARRIED));
    }
    return HEFT_OK;
}

// How far a part is knocked aside, in the root's frame.
static heft_vec3 flinch_advance(heft_posing *p, uint32_t part) {
    heft_spring *springs = p->animator->flinches[part];
    float energy = 0.0f;
    for (int i = 0; i < 3; i++) {
        energy += fabsf(springs[i].value) + fabsf(springs[i].velocity);
    }
    for (int i = 0; i < 3; i++) {
        springs[i] = energy > 1e-4f ? heft_spring_advance(springs[i], 0.0f, FLINCH_FREQUENCY,
                                                          FLINCH_DAMPING, p->dt)
                                    : (heft_spring){0};
    }
    return heft_posing_direction(p, heft_v3(springs[0].value, springs[1].value, springs[2].value));
}

// Turns a joint so that a point at `lever` from it goes along `give`, by `gain` rad a metre.
static void flinch_turn(heft_posing *p, uint32_t joint, heft_vec3 lever, heft_vec3 give,
                        float gain) {
    const heft_vec3 turn = heft_scale(heft_cross(heft_normalize(lever), give), gain);
    heft_body_turn(&p->pose, joint, heft_quat_from_vector(turn));
}

static heft_vec3 flinch_bone(const heft_posing *p, uint32_t joint) {
    return heft_rotate(heft_body_rotation(&p->pose, joint), heft_v3(0, -1, 0));
}

static void flinch_bend(heft_posing *p, uint32_t part, heft_vec3 give) {
    const heft_vec3 up = {0, 1, 0};
    const float size = p->leg / FLINCH_LEG;
    const uint32_t side = part % 2;
    const heft_vec3 outward = {heft_side_sign(side), 0, 0};
    if (part == FLINCH_TRUNK) {
        // The chest is driven back over sinking knees, and the head and arms are left behind.
        p->pose.hips = heft_add_scaled(p->pose.hips, heft_flatten(give), 0.45f * size);
        p->pose.hips.y -= 0.5f * size * heft_length(give);
        flinch_turn(p, HEFT_JOINT_SPINE, up, give, 1.3f);
        flinch_turn(p, HEFT_JOINT_CHEST, up, give, 0.9f);
        flinch_turn(p, HEFT_JOINT_HEAD, up, give, -2.6f);
        for (uint32_t arm = 0; arm < 2 && !heft_overlay_plays(p); arm++) {
            heft_quat *elbow = &p->pose.rotations[heft_arm(arm) + 1];
            const float unbent = 1.0f - heft_ramp(fabsf(elbow->x), 0.3f, 0.8f);
            *elbow =
                heft_quat_multiply(heft_quat_from_pitch(4.0f * unbent * heft_length(give)), *elbow);
            flinch_turn(p, heft_arm(arm), flinch_bone(p, heft_arm(arm)), give, -1.5f);
        }
    } else if (part == FLINCH_HEAD) {
        flinch_turn(p, HEFT_JOINT_NECK, up, give, 2.4f);
        flinch_turn(p, HEFT_JOINT_HEAD, up, give, 3.0f);
    } else if (part < FLINCH_LEGS) {
        // The shoulder is spun back, and the arm is flung after it.
        flinch_turn(p, HEFT_JOINT_CHEST, outward, give, 2.2f);
        flinch_turn(p, heft_arm(side), flinch_bone(p, heft_arm(side)), give, 2.0f);
    } else {
        // The foot is planted, so the hip above it gives, and the knee buckles.
        const float buckle = heft_length(give);
        p->pose.hips = heft_add_scaled(p->pose.hips, heft_flatten(give), 0.5f * size);
        p->pose.hips.y -= 0.6f * size * buckle;
        flinch_turn(p, HEFT_JOINT_HIPS, outward, heft_v3(0, -buckle, 0), 1.0f);
        flinch_turn(p, HEFT_JOINT_HIPS, up, give, -1.6f);
    }
}

void heft_flinch_apply(heft_posing *p) {
    for (uint32_t part = 0; part < FLINCH_PARTS; part++) {
        const heft_vec3 give = flinch_advance(p, part);
        if (heft_dot(give, give) > 0.0f && p->motion->move != HEFT_MOVE_DEAD) {
            flinch_bend(p, part, give);
        }
    }
}
