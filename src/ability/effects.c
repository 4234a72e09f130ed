// What active abilities do to the motor, to blows and to the animation.
#include "ability/set.h"

#include <heft/check.h>
#include <heft/timer.h>

static bool effects_are_active(const heft_abilities *abilities, uint32_t index) {
    return (abilities->active & HEFT_ACTIVITY_OWN(index)) != 0;
}

static heft_status effects_launch(const heft_ability *ability, const heft_ability_state *state,
                                  heft_motor *motor, const heft_motor_def *def,
                                  const heft_context *context) {
    if (ability->launch_up == 0.0f && ability->launch_ahead == 0.0f) {
        return HEFT_OK;
    }
    heft_vec3 velocity = heft_scale(state->direction, ability->launch_ahead);
    velocity.y = ability->launch_up;
    heft_launch_mode mode = HEFT_LAUNCH_SET;
    if (ability->launch_ahead == 0.0f) {
        mode = HEFT_LAUNCH_VERTICAL;
    } else if (ability->launch_up == 0.0f) {
        mode = HEFT_LAUNCH_HORIZONTAL;
    }
    return heft_motor_launch(motor, def, velocity, mode, context);
}

static void effects_steer(const heft_ability *ability, const heft_ability_state *state,
                          float aim_yaw, float dt, heft_motor_input *input) {
    input->slow = heft_max(input->slow, ability->slow);
    if (ability->speed != 0.0f) {
        const float left = ability->duration - state->time + dt; // at the start of this tick
        input->dash = heft_scale(state->direction, ability->speed);
        input->dash_time = ability->held ? heft_max(left, dt) : heft_max(left, 0.0f);
        input->dash_hovers = ability->weightless;
    }
    if (ability->faces_aim) {
        input->facing = heft_direction(aim_yaw, 0.0f);
    } else if (ability->speed != 0.0f && heft_length(input->facing) == 0.0f) {
        input->facing = state->direction;
    }
}

static void effects_forbid(uint64_t refused, heft_motor_input *input) {
    input->jump = input->jump && !(refused & HEFT_ACTIVITY_JUMP);
    input->roll = input->roll && !(refused & HEFT_ACTIVITY_ROLL);
    input->sprint = input->sprint && !(refused & HEFT_ACTIVITY_SPRINT);
    input->crouch = input->crouch && !(refused & HEFT_ACTIVITY_CROUCH);
    if (refused & HEFT_ACTIVITY_MOVE) {
        input->move = heft_v3(0, 0, 0);
    }
}

heft_status heft_abilities_drive(const heft_abilities *abilities, const heft_ability_set *set,
                                 heft_motor *motor, const heft_motor_def *motor_def, float aim_yaw,
                                 heft_motor_input *input, const heft_context *context) {
    if (!abilities || !motor || !motor_def || !input || !context) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = heft_ability_set_check(set);
    if (status == HEFT_OK) {
        status = heft_check_floats(&aim_yaw, 1);
    }
    // Whatever refuses one launch refuses the first, so a failure leaves the motor as it was.
    for (uint32_t i = 0; status == HEFT_OK && i < set->count; i++) {
        if (abilities->started & abilities->active & HEFT_ACTIVITY_OWN(i)) {
            status =
                effects_launch(&set->items[i], &abilities->items[i], motor, motor_def, context);
        }
    }
    if (status != HEFT_OK) {
        return status;
    }
    for (uint32_t i = 0; i < set->count; i++) {
        if (effects_are_active(abilities, i)) {
            effects_steer(&set->items[i], &abilities->items[i], aim_yaw, context->dt, input);
        }
    }
    effects_forbid(abilities->refused, input);
    return HEFT_OK;
}

static bool effects_cover(const heft_ability *ability, float time, heft_vec3 facing,
                          heft_vec3 blow) {
    const heft_vec3 toward_attacker = heft_normalize(heft_flatten(heft_scale(blow, -1.0f)));
    const bool in_arc = ability->guard_angle == 0.0f || heft_length(toward_attacker) == 0.0f ||
                        heft_acos(heft_dot(facing, toward_attacker)) <= ability->guard_angle;
    return ability->guard != HEFT_GUARD_NONE && in_arc &&
           heft_time_reached(time, ability->guard_start) &&
           (ability->guard_end == 0.0f || !heft_time_reached(time, ability->guard_end));
}

bool heft_abilities_guard(const heft_abilities *abilities, const heft_ability_set *set,
                          heft_transform owner, heft_vec3 direction, const heft_context *context) {
    if (!abilities || heft_ability_set_check(set) != HEFT_OK ||
        heft_check_transform(owner) != HEFT_OK ||
        heft_check_transform(heft_transform_at(direction)) != HEFT_OK) {
        return false;
    }
    const heft_vec3 facing = heft_rotate(heft_quat_normalize(owner.rotation), heft_v3(0, 0, -1));
    for (uint32_t i = 0; i < set->count; i++) {
        const heft_ability *ability = &set->items[i];
        if (effects_are_active(abilities, i) &&
            effects_cover(ability, abilities->items[i].time, facing, direction)) {
            const bool parries = ability->guard == HEFT_GUARD_PARRY;
            heft_emit(context, (heft_event){.type = parries ? HEFT_EVENT_PARRY : HEFT_EVENT_DODGE,
                                            .detail = parries ? i : 0,
                                            .point = owner.position,
                                            .direction = heft_normalize(direction),
                                            .strength = 1.0f,
                                            .rumble = parries ? 1.0f : 0.0f});
            return true;
        }
    }
    return false;
}

void heft_abilities_motion(const heft_abilities *abilities, const heft_ability_set *set,
                           heft_motion *motion) {
    if (!abilities || !set || !motion) {
        return;
    }
    float youngest = INFINITY;
    for (uint32_t i = 0; i < set->count && i < HEFT_MAX_ABILITIES; i++) {
        const heft_ability *ability = &set->items[i];
        const float time = abilities->items[i].time;
        if (effects_are_active(abilities, i) && ability->animation != 0 && time < youngest) {
            youngest = time;
            motion->ability = ability->animation;
            motion->ability_progress = time < ability->duration ? time / ability->duration : 1.0f;
        }
    }
}
