// What the motor and the climb tell the animator.
#include <heft/climb.h>
#include <heft/field.h>

heft_motion heft_motor_motion(const heft_motor *motor, const heft_motor_def *def) {
    if (!motor || !def) {
        return (heft_motion){0};
    }
    heft_motion motion = {.ground = motor->ground,
                          .move =
                              motor->mode == HEFT_MOTOR_GROUND ? HEFT_MOVE_GROUND : HEFT_MOVE_AIR,
                          .feet = motor->feet,
                          .yaw = motor->yaw,
                          .velocity = motor->velocity,
                          .aim_yaw = motor->yaw,
                          .crouch = motor->crouch_blend};
    if (motor->mode == HEFT_MOTOR_ROLL || motor->mode == HEFT_MOTOR_STAGGER) {
        const bool rolls = motor->mode == HEFT_MOTOR_ROLL;
        motion.move = rolls ? HEFT_MOVE_ROLL : HEFT_MOVE_STAGGER;
        motion.move_progress =
            heft_min(motor->mode_time / (rolls ? def->roll_time : def->stagger_time), 1.0f);
        motion.move_direction = heft_normalize(motor->thrust);
    }
    return motion;
}

void heft_climb_motion(const heft_climb *climb, heft_motion *motion) {
    static const uint32_t moves[] = {
        [HEFT_CLIMB_LEAP] = HEFT_MOVE_LEAP,       [HEFT_CLIMB_HANG] = HEFT_MOVE_HANG,
        [HEFT_CLIMB_UP] = HEFT_MOVE_CLIMB_UP,     [HEFT_CLIMB_MANTLE] = HEFT_MOVE_MANTLE,
        [HEFT_CLIMB_VAULT] = HEFT_MOVE_VAULT,     [HEFT_CLIMB_HOP] = HEFT_MOVE_HOP,
        [HEFT_CLIMB_SURFACE] = HEFT_MOVE_SURFACE, [HEFT_CLIMB_DROP] = HEFT_MOVE_DROP};
    if (!climb || !motion || climb->phase == HEFT_CLIMB_NONE ||
        climb->phase >= HEFT_COUNT_OF(moves)) {
        return;
    }
    motion->move = moves[climb->phase];
    motion->move_progress = climb->progress;
    motion->ground = climb->body;
    motion->braced = climb->braced;
    motion->holds[HEFT_LEFT] = climb->holds[HEFT_LEFT];
    motion->holds[HEFT_RIGHT] = climb->holds[HEFT_RIGHT];
    motion->stand = climb->stand;
    motion->move_direction = climb->direction;
    motion->next_hold = climb->next_hold;
    motion->reach = climb->reach;
}
