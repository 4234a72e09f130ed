#include "body/body.h"
#include "core/check.h"

#include <heft/ik.h>
#include <heft/timer.h>

#define IK_SWIVEL_SPEED 3.0f // rad/s
#define IK_TINY 1e-6f

float heft_triangle_angle(float first, float second, float opposite) {
    return heft_acos((first * first + second * second - opposite * opposite) /
                     heft_max(2.0f * first * second, 1e-20f));
}

// Past the start of the soft zone the reach closes in on `length` and never gets there.
float heft_soften_reach(float distance, float length, float softness) {
    const float zone = length * softness;
    const float excess = distance - (length - zone);
    return zone > 0.0f && excess > 0.0f ? length - zone * heft_exp(-excess / zone)
                                        : heft_min(distance, length);
}

// `bend` once its line has swung from `from` to `to`.
static heft_vec3 ik_carry(heft_vec3 bend, heft_vec3 from, heft_vec3 to) {
    return heft_normalize(heft_reject(heft_rotate(heft_quat_between(from, to), bend), to));
}

// The way the joint points now. A straight limb has none, so the pole or any direction serves.
static heft_vec3 ik_own_bend(heft_vec3 upper, heft_vec3 line, heft_vec3 pole) {
    const heft_vec3 choices[] = {heft_normalize(upper), heft_normalize(pole), heft_v3(0, 0, -1)};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        const heft_vec3 bend = heft_reject(choices[i], line);
        if (heft_length(bend) > 1e-3f) {
            return heft_normalize(bend);
        }
    }
    return heft_v3(0, 1, 0);
}

// The pole says less the nearer it lies to the line, and nothing when it is on it.
static heft_vec3 ik_swivel(heft_vec3 bend, heft_vec3 line, heft_vec3 pole, float most) {
    const heft_vec3 wanted = heft_reject(heft_normalize(pole), line);
    const float limit = most * heft_min(2.0f * heft_length(wanted), 1.0f);
    const float angle =
        heft_atan2(heft_dot(heft_cross(bend, wanted), line), heft_dot(bend, wanted));
    return heft_rotate(heft_quat_about(line, heft_clamp(angle, -limit, limit)), bend);
}

// The turn that takes a bone, and the plane of its limb, from one place to another.
static heft_quat ik_turn(heft_vec3 bone, heft_vec3 hinge, heft_vec3 new_bone, heft_vec3 new_hinge) {
    return heft_quat_multiply(heft_quat_look(new_bone, new_hinge),
                              heft_quat_invert(heft_quat_look(bone, hinge)));
}

static heft_status ik_check(const heft_transform *limb, const heft_ik_goal *goal,
                            const heft_ik_memory *memory, float dt) {
    if (!limb || !goal) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = heft_check_transforms(limb, 3);
    if (status == HEFT_OK) {
        status = HEFT_CHECK_NUMBERS(goal);
    }
    if (status == HEFT_OK && memory) {
        status = HEFT_CHECK_NUMBERS(memory);
    }
    if (status != HEFT_OK) {
        return status;
    }
    if (memory && !(dt >= 0.0f && dt <= HEFT_FARTHEST)) {
        return HEFT_ERROR_DT;
    }
    const bool has_bones = heft_distance(limb[0].position, limb[1].position) > IK_TINY &&
                           heft_distance(limb[1].position, limb[2].position) > IK_TINY;
    return has_bones && goal->softness >= 0.0f && goal->softness <= 0.5f ? HEFT_OK
                                                                         : HEFT_ERROR_RANGE;
}

static heft_vec3 ik_direction_or(heft_vec3 v, heft_vec3 otherwise) {
    return heft_normalize(heft_length(v) > IK_TINY ? v : otherwise);
}

heft_status heft_ik_solve(heft_transform limb[3], const heft_ik_goal *goal, heft_ik_memory *memory,
                          float dt) {
    const heft_status status = ik_check(limb, goal, memory, dt);
    if (status != HEFT_OK) {
        return status;
    }
    const heft_vec3 upper = heft_subtract(limb[1].position, limb[0].position);
    const heft_vec3 lower = heft_subtract(limb[2].position, limb[1].position);
    const heft_vec3 reach = heft_subtract(goal->target, limb[0].position);
    const heft_vec3 old_line = ik_direction_or(heft_add(upper, lower), upper);
    const heft_vec3 old_bend = ik_own_bend(upper, old_line, goal->pole);
    const heft_vec3 line = ik_direction_or(reach, old_line);

    const bool remembers = memory && heft_length(heft_cross(memory->line, memory->bend)) > 0.5f;
    const heft_vec3 carried =
        remembers ? ik_carry(memory->bend, memory->line, line) : ik_carry(old_bend, old_line, line);
    const heft_vec3 bend =
        ik_swivel(carried, line, goal->pole, remembers ? IK_SWIVEL_SPEED * dt : 4.0f * HEFT_PI);

    const float a = heft_length(upper);
    const float b = heft_length(lower);
    const float distance = heft_max(heft_soften_reach(heft_length(reach), a + b, goal->softness),
                                    fabsf(a - b) + IK_TINY * (a + b));
    const float angle = heft_triangle_angle(a, distance, b);
    const heft_vec3 new_upper =
        heft_add_scaled(heft_scale(line, a * heft_cos(angle)), bend, a * heft_sin(angle));
    const heft_vec3 new_lower = heft_subtract(heft_scale(line, distance), new_upper);

    const heft_vec3 old_hinge = heft_cross(old_bend, old_line);
    const heft_vec3 hinge = heft_cross(bend, line);
    const heft_quat turns[] = {ik_turn(upper, old_hinge, new_upper, hinge),
                               ik_turn(lower, old_hinge, new_lower, hinge)};
    limb[1].position = heft_add(limb[0].position, heft_rotate(turns[0], upper));
    limb[2].position = heft_add(limb[1].position, heft_rotate(turns[1], lower));
    for (int i = 0; i < 3; i++) {
        limb[i].rotation = heft_quat_normalize(heft_quat_multiply(turns[i > 0], limb[i].rotation));
    }
    if (memory) {
        *memory = (heft_ik_memory){line, bend};
    }
    return HEFT_OK;
}

heft_status heft_ik_look(heft_transform *chain, const float *shares, uint32_t count,
                         const heft_ik_look_goal *goal) {
    if (!chain || !shares || !goal) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = heft_check_transforms(chain, count);
    if (status == HEFT_OK) {
        status = heft_check_floats(shares, count);
    }
    if (status == HEFT_OK) {
        status = HEFT_CHECK_NUMBERS(goal);
    }
    if (status != HEFT_OK || count == 0 || goal->limit < 0.0f) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    heft_vec3 turn = heft_quat_to_vector(
        heft_quat_between(heft_rotate(chain[count - 1].rotation, goal->forward), goal->direction));
    if (goal->limit > 0.0f) {
        turn = heft_shorten(turn, goal->limit);
    }

    float share = 0.0f;
    heft_quat carried = heft_quat_identity();
    heft_vec3 old_place = chain[0].position;
    for (uint32_t i = 0; i < count; i++) {
        const heft_vec3 offset = heft_subtract(chain[i].position, old_place);
        old_place = chain[i].position;
        chain[i].position =
            heft_add(chain[i > 0 ? i - 1 : 0].position, heft_rotate(carried, offset));
        share += shares[i];
        carried = heft_quat_from_vector(heft_scale(turn, share));
        chain[i].rotation = heft_quat_normalize(heft_quat_multiply(carried, chain[i].rotation));
    }
    return HEFT_OK;
}

heft_status heft_weight_step(float *level, bool on, float seconds, float dt) {
    if (!level) {
        return HEFT_ERROR_NULL;
    }
    const heft_status status = heft_check_floats((const float[]){*level, seconds, dt}, 3);
    if (status != HEFT_OK || seconds < 0.0f || dt < 0.0f) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    const float now = heft_clamp(*level, 0.0f, 1.0f);
    const float goal = on ? 1.0f : 0.0f;
    *level = heft_time_reached(dt, fabsf(goal - now) * seconds)
                 ? goal
                 : heft_approach(now, goal, dt / seconds);
    return HEFT_OK;
}

heft_status heft_match_root(const heft_match *match, float time, heft_transform *root) {
    if (!match || !root) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = HEFT_CHECK_NUMBERS(match);
    if (status == HEFT_OK) {
        status = heft_check_floats(&time, 1);
    }
    if (status == HEFT_OK) {
        status = heft_check_transforms(root, 1);
    }
    if (status != HEFT_OK || !(match->end > match->start) ||
        !heft_quat_is_unit(match->root.rotation)) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    const float weight = heft_ramp(time, match->start, match->end);
    const float turn = heft_wrap_angle(match->yaw - heft_facing(match->root.rotation));
    const heft_vec3 limb = heft_rotate(
        heft_quat_multiply(heft_quat_from_yaw(turn), match->root.rotation), match->limb);
    const heft_vec3 miss = heft_subtract(heft_subtract(match->target, match->root.position), limb);
    // What the clip travels after the window goes the new way.
    const heft_vec3 beyond = heft_subtract(root->position, match->root.position);
    if (time > match->end) {
        root->position =
            heft_add(match->root.position, heft_rotate(heft_quat_from_yaw(turn), beyond));
    }
    root->position = heft_add_scaled(root->position, miss, weight);
    root->rotation = heft_quat_multiply(heft_quat_from_yaw(turn * weight), root->rotation);
    return HEFT_OK;
}
