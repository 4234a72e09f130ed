#include "move/motor_parts.h"

#include <heft/query.h>
#include <heft/timer.h>

#define RIDE_FASTEST 60.0f // m/s kept from ground that was teleported

void heft_motor_board(heft_motor *motor, const heft_context *context) {
    heft_body_pose(context, motor->ground, &motor->inner.ground_pose);
}

static bool ride_is_still(heft_transform a, heft_transform b) {
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
           a.rotation.w == b.rotation.w;
}

// Differences come first, to stay exact far from the origin.
heft_vec3 heft_ride_motion(heft_transform before, heft_transform now, heft_vec3 point,
                           float *turn) {
    *turn = 0.0f;
    if (ride_is_still(before, now)) {
        return heft_v3(0, 0, 0);
    }
    const heft_quat change =
        heft_quat_normalize(heft_quat_multiply(now.rotation, heft_quat_invert(before.rotation)));
    const heft_vec3 arm = heft_subtract(point, before.position);
    *turn = heft_wrap_angle(2.0f * heft_atan2(change.y, change.w));
    return heft_add(heft_subtract(now.position, before.position),
                    heft_subtract(heft_rotate(change, arm), arm));
}

// The motion is a chord, and the velocity at its end is the tangent.
heft_vec3 heft_ride_velocity(heft_vec3 motion, float turn, float dt) {
    const heft_vec3 velocity = heft_scale(motion, 1.0f / heft_max(dt, HEFT_TIME_SLACK));
    return heft_shorten(turn != 0.0f ? heft_rotate(heft_quat_from_yaw(0.5f * turn), velocity)
                                     : velocity,
                        RIDE_FASTEST);
}

// A short shift needs no check, since the move that follows frees the capsule.
static void ride_shift(heft_motor *motor, const heft_mover *mover, heft_vec3 shift) {
    const float stride = HEFT_MOVER_STRIDE * mover->radius;
    float fraction = 1.0f;
    if (heft_dot(shift, shift) > 0.25f * stride * stride) {
        heft_mover rider = *mover;
        heft_query_ignore(&rider.query, motor->ground);
        heft_hit hit;
        if (heft_mover_sweep(&rider, motor->feet, shift, 0.5f * stride, &hit)) {
            fraction = hit.fraction;
        }
    }
    motor->feet = heft_add_scaled(motor->feet, shift, fraction);
}

static float ride_ground(heft_motor *motor, const heft_mover *mover, heft_transform before) {
    if (ride_is_still(before, motor->inner.ground_pose) && motor->inner.ride_owed == 0.0f) {
        motor->ground_velocity = heft_v3(0, 0, 0);
        return 0.0f;
    }
    float turn;
    const heft_vec3 motion = heft_ride_motion(before, motor->inner.ground_pose,
                                              heft_raise(motor->feet, mover->radius), &turn);
    const heft_vec3 velocity = heft_ride_velocity(motion, turn, mover->context->dt);
    const float ticks =
        1.0f + motor->inner.ride_owed / heft_max(mover->context->dt, HEFT_TIME_SLACK);
    motor->yaw = heft_wrap_angle(motor->yaw + turn * ticks);
    const heft_vec3 gained = heft_flatten(heft_subtract(velocity, motor->ground_velocity));
    ride_shift(motor, mover, heft_add_scaled(motion, gained, motor->inner.ride_owed));
    motor->ground_velocity = velocity;
    motor->inner.ride_owed = 0.0f;
    return turn;
}

float heft_motor_ride(heft_motor *motor, const heft_mover *mover) {
    const float dt = mover->context->dt;
    const heft_transform before = motor->inner.ground_pose;
    if (motor->grounded &&
        !heft_body_pose(mover->context, motor->ground, &motor->inner.ground_pose)) {
        motor->ground = 0;
    } else if (motor->grounded) {
        return ride_ground(motor, mover, before);
    }
    ride_shift(motor, mover, heft_scale(motor->ground_velocity, dt));
    return 0.0f;
}
