#include "core/check.h"
#include "move/motor_parts.h"
#include "move/sections.h"

#include <heft/timer.h>

#define MOTOR_HARDEST_PUSH 30.0f   // m/s
#define MOTOR_HARDEST_LAUNCH 20.0f // m/s at which a launch has strength 1
#define MOTOR_LEAD_STRIDES 256
#define MOTOR_RELEASE_DROP 0.05f // m down to ground that a released motor stands on

heft_status heft_motor_check(const heft_motor *motor, const heft_motor_input *input) {
    const float numbers[] = {input->move.x,   input->move.y,   input->move.z, input->facing.x,
                             input->facing.y, input->facing.z, input->slow};
    heft_status status = heft_check_floats(numbers, HEFT_COUNT_OF(numbers));
    if (status == HEFT_OK && input->dash_time != 0.0f) {
        const float dash[] = {input->dash.x, input->dash.y, input->dash.z, input->dash_time};
        status = heft_check_floats(dash, HEFT_COUNT_OF(dash));
    }
    if (status != HEFT_OK) {
        return status;
    }
    if (input->slow < 0.0f || input->slow > 1.0f || input->dash_time < 0.0f) {
        return HEFT_ERROR_RANGE;
    }
    const bool sound = motor->mode <= HEFT_MOTOR_LED && heft_vec3_is_finite(motor->feet) &&
                       heft_vec3_is_sane(motor->inner.drive) && isfinite(motor->yaw);
    return sound ? HEFT_OK : HEFT_ERROR_STATE;
}

void heft_motor_press(heft_motor *motor, const heft_motor_def *def, const heft_motor_input *input) {
    if (input->jump) {
        motor->jump_wait = heft_max(def->jump_buffer, HEFT_TIME_SLACK);
    }
}

void heft_motor_follow(heft_motor *motor, heft_mover *mover, heft_vec3 feet, float yaw) {
    if (motor->mode != HEFT_MOTOR_LED) {
        heft_motor_set_mode(motor, HEFT_MOTOR_LED);
        heft_motor_set_ground(motor, NULL);
        motor->inner.drive = motor->velocity = motor->ground_velocity = heft_v3(0, 0, 0);
        motor->inner.coyote = motor->inner.ride_owed = motor->crushed = 0.0f;
    }
    motor->yaw = heft_wrap_angle(yaw);
    // Each stride heads straight for the goal, so what was pushed aside comes back on course.
    const float stride = HEFT_MOVER_STRIDE * mover->radius;
    const float strides = heft_distance(feet, motor->feet) / stride + 1.0f;
    for (int i = 0; i < (int)heft_min(strides, MOTOR_LEAD_STRIDES); i++) {
        const heft_vec3 rest = heft_subtract(feet, motor->feet);
        heft_vec3 next =
            heft_length(rest) <= stride ? feet : heft_add(motor->feet, heft_shorten(rest, stride));
        if (!heft_mover_free(mover, &next)) {
            const bool room = heft_mover_free(mover, &motor->feet);
            motor->crushed = room ? 0.0f : heft_max(motor->crushed, HEFT_TIME_SLACK);
            return;
        }
        motor->feet = next;
        motor->crushed = 0.0f;
    }
}

void heft_motor_unleash(heft_motor *motor, heft_mover *mover, heft_vec3 velocity) {
    heft_moved moved;
    const bool stands =
        velocity.y <= 0.0f &&
        heft_mover_walk(mover, motor->feet, heft_v3(0, 1, 0), heft_v3(0, 0, 0), &moved) &&
        moved.grounded && heft_distance(moved.feet, motor->feet) <= MOTOR_RELEASE_DROP;
    heft_motor_set_mode(motor, stands ? HEFT_MOTOR_GROUND : HEFT_MOTOR_AIR);
    heft_motor_set_ground(motor, stands ? &moved.ground : NULL);
    heft_motor_board(motor, mover->context);
    if (stands) {
        motor->feet = moved.feet;
    }
    motor->inner.drive = motor->velocity = stands ? heft_flatten(velocity) : velocity;
}

// The opening check of the calls that take no time.
static heft_status motor_check_call(const heft_motor *motor, const heft_motor_def *def,
                                    heft_vec3 vector, const heft_context *context) {
    const heft_motor_input input = {.move = vector};
    heft_status status = motor ? heft_check_world(context) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_section_check(&heft_motor_section, def, NULL);
    }
    return status == HEFT_OK ? heft_motor_check(motor, &input) : status;
}

heft_status heft_motor_init(heft_motor *motor, heft_vec3 feet, float yaw) {
    const float numbers[] = {feet.x, feet.y, feet.z, yaw};
    const heft_status status = motor ? heft_check_floats(numbers, 4) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        *motor = (heft_motor){.feet = feet,
                              .yaw = heft_wrap_angle(yaw),
                              .ground_normal = heft_v3(0, 1, 0),
                              .grounded = 1,
                              .inner.ground_pose = heft_transform_at(heft_v3(0, 0, 0))};
    }
    return status;
}

heft_status heft_motor_step(heft_motor *motor, const heft_motor_def *def,
                            const heft_motor_input *input, const heft_context *context) {
    heft_status status = heft_check_step(motor, &heft_motor_section, def, input, context);
    if (status == HEFT_OK) {
        status = heft_motor_check(motor, input);
    }
    if (status != HEFT_OK) {
        return status;
    }
    heft_motor_press(motor, def, input);
    if (motor->mode == HEFT_MOTOR_LED) {
        motor->mode_time += context->dt;
        motor->jump_wait = heft_time_count_down(motor->jump_wait, context->dt);
    } else {
        heft_motor_advance(motor, def, input, context, true);
    }
    return HEFT_OK;
}

heft_status heft_motor_stagger(heft_motor *motor, const heft_motor_def *def, heft_vec3 push,
                               const heft_context *context) {
    const heft_status status = motor_check_call(motor, def, push, context);
    if (status != HEFT_OK) {
        return status;
    }
    const heft_vec3 velocity = heft_shorten(heft_flatten(push), MOTOR_HARDEST_PUSH);
    heft_motor_set_mode(motor, HEFT_MOTOR_STAGGER);
    motor->thrust = heft_scale(velocity, 0.5f * def->stagger_time);
    motor->jump_wait = motor->inner.coyote = 0.0f;
    heft_event event = heft_motor_event(motor, HEFT_EVENT_STAGGER, 1.0f);
    event.body = context->self;
    event.direction = heft_normalize(velocity);
    event.speed = heft_length(velocity);
    heft_emit(context, event);
    return HEFT_OK;
}

static heft_vec3 motor_launched(heft_vec3 present, heft_vec3 velocity, uint32_t mode) {
    switch (mode) {
    case HEFT_LAUNCH_ADD:
        return heft_add(present, velocity);
    case HEFT_LAUNCH_VERTICAL:
        return heft_v3(present.x, velocity.y, present.z);
    case HEFT_LAUNCH_HORIZONTAL:
        return heft_v3(velocity.x, present.y, velocity.z);
    default:
        return velocity;
    }
}

heft_status heft_motor_launch(heft_motor *motor, const heft_motor_def *def, heft_vec3 velocity,
                              uint32_t mode, const heft_context *context) {
    const heft_status status = motor_check_call(motor, def, velocity, context);
    if (status != HEFT_OK || mode > HEFT_LAUNCH_HORIZONTAL) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    const heft_vec3 given = motor_launched(heft_v3(0, 0, 0), velocity, mode);
    heft_event event = heft_motor_event(motor, HEFT_EVENT_LAUNCH,
                                        heft_min(heft_length(given) / MOTOR_HARDEST_LAUNCH, 1.0f));
    event.detail = mode;
    event.direction = heft_normalize(given);
    event.speed = heft_length(given);
    heft_emit(context, event);

    heft_vec3 drive =
        heft_shorten(motor_launched(motor->inner.drive, velocity, mode), HEFT_MOTOR_FASTEST);
    if (given.y > 0.0f) {
        heft_motor_set_ground(motor, NULL);
        motor->jump_wait = motor->inner.coyote = 0.0f;
    }
    if (motor->grounded) {
        drive.y = 0.0f;
    }
    heft_motor_set_mode(motor, motor->grounded ? HEFT_MOTOR_GROUND : HEFT_MOTOR_AIR);
    motor->inner.drive = motor->velocity = drive;
    return HEFT_OK;
}

heft_status heft_motor_lead(heft_motor *motor, const heft_motor_def *def, heft_vec3 feet, float yaw,
                            const heft_context *context) {
    heft_status status = motor_check_call(motor, def, feet, context);
    if (status == HEFT_OK) {
        status = heft_check_floats(&yaw, 1);
    }
    if (status != HEFT_OK) {
        return status;
    }
    heft_mover mover = heft_mover_of_motor(context, motor, def);
    const heft_vec3 start = motor->feet;
    heft_motor_follow(motor, &mover, feet, yaw);
    if (context->dt >= HEFT_TIME_SLACK) {
        motor->velocity = heft_scale(heft_subtract(motor->feet, start), 1.0f / context->dt);
    }
    return HEFT_OK;
}

heft_status heft_motor_release(heft_motor *motor, const heft_motor_def *def, heft_vec3 velocity,
                               const heft_context *context) {
    const heft_status status = motor_check_call(motor, def, velocity, context);
    if (status == HEFT_OK && motor->mode == HEFT_MOTOR_LED) {
        heft_mover mover = heft_mover_of_motor(context, motor, def);
        heft_motor_unleash(motor, &mover, heft_shorten(velocity, HEFT_MOTOR_FASTEST));
    }
    return status;
}

heft_capsule heft_motor_capsule(const heft_motor_def *def, heft_vec3 feet) {
    if (!def) {
        return (heft_capsule){0};
    }
    return (heft_capsule){heft_raise(feet, def->radius),
                          heft_raise(feet, heft_max(def->height - def->radius, def->radius)),
                          def->radius};
}

heft_capsule heft_motor_current_capsule(const heft_motor *motor, const heft_motor_def *def) {
    if (!motor || !def) {
        return (heft_capsule){0};
    }
    const heft_mover mover = heft_mover_of_motor(NULL, motor, def);
    return heft_mover_capsule(&mover, motor->feet, 0.0f);
}
