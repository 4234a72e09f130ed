// The small changes of a motor's state that all of its files make.
#include "move/motor_parts.h"

#include <heft/timer.h>

#define STATE_CROUCH_TIME 0.15f // s for `crouch_blend` to follow
#define STATE_CROUCH_STRENGTH 0.2f
#define STATE_GROWTH_SHIFT 0.02f // m that growing may push the capsule, beyond its new width

void heft_motor_set_mode(heft_motor *motor, heft_motor_mode mode) {
    motor->mode = mode;
    motor->mode_time = 0.0f;
    motor->thrust = heft_v3(0, 0, 0);
}

void heft_motor_set_ground(heft_motor *motor, const heft_hit *ground) {
    motor->grounded = ground != NULL;
    motor->ground = ground ? ground->body : 0;
    motor->ground_normal = ground ? ground->normal : heft_v3(0, 1, 0);
    motor->ground_material = ground ? ground->material : 0;
}

heft_event heft_motor_event(const heft_motor *motor, heft_event_type type, float strength) {
    return (heft_event){.type = type,
                        .body = motor->ground,
                        .material = motor->ground_material,
                        .point = motor->feet,
                        .normal = motor->ground_normal,
                        .strength = strength,
                        .rumble = strength * strength};
}

// The def's height, where the def cannot crouch.
static float state_crouch_height(const heft_motor_def *def) {
    return def->crouch_height > 0.0f ? heft_min(def->crouch_height, def->height) : def->height;
}

void heft_mover_crouch(heft_mover *mover, const heft_motor_def *def) {
    mover->height = heft_max(state_crouch_height(def), 2.0f * mover->radius);
}

static void state_set_size(heft_motor *motor, heft_mover *mover, float radius, float height) {
    motor->radius = mover->radius = radius;
    motor->height = mover->height = heft_max(height, 2.0f * radius);
}

// Takes the size if the capsule fits about where it is.
static bool state_grow(heft_motor *motor, heft_mover *mover, float radius, float height) {
    const float widening = heft_max(radius - mover->radius, 0.0f);
    heft_mover grown = *mover;
    grown.radius = radius;
    grown.height = heft_max(height, 2.0f * radius);
    heft_vec3 feet = motor->feet;
    if (!heft_mover_free(&grown, &feet) ||
        heft_distance(feet, motor->feet) > 2.0f * widening + STATE_GROWTH_SHIFT) {
        return false;
    }
    motor->feet = feet;
    state_set_size(motor, mover, radius, height);
    return true;
}

void heft_motor_resize(heft_motor *motor, const heft_motor_def *def, heft_mover *mover,
                       bool crouch) {
    const float low = state_crouch_height(def);
    crouch = crouch && low < def->height;
    const float height = heft_max(crouch ? low : def->height, 2.0f * def->radius);
    state_set_size(motor, mover, mover->radius, heft_min(mover->height, height));
    if (mover->radius < def->radius) {
        state_grow(motor, mover, def->radius, mover->height);
    }
    const bool fits = mover->height >= height || state_grow(motor, mover, mover->radius, height);
    const uint32_t crouched = crouch || (motor->crouched && !fits);
    if (crouched != motor->crouched) {
        heft_event event = heft_motor_event(motor, HEFT_EVENT_CROUCH, STATE_CROUCH_STRENGTH);
        event.detail = motor->crouched = crouched;
        event.rumble = 0.0f;
        heft_emit(mover->context, event);
    }
}

void heft_motor_blend_crouch(heft_motor *motor, float time) {
    motor->crouch_blend =
        heft_approach(motor->crouch_blend, (float)motor->crouched, time * (1 / STATE_CROUCH_TIME));
}
