// What the motor's files share with each other and with climbing. Nothing here checks arguments.
#ifndef HEFT_MOVE_MOTOR_PARTS_H
#define HEFT_MOVE_MOTOR_PARTS_H

#include "move/mover.h"

#define HEFT_MOTOR_FASTEST 100.0f // m/s of a release, a launch or a dash

// The first status that is not HEFT_OK, of the motor's state and of an input.
heft_status heft_motor_check(const heft_motor *motor, const heft_motor_input *input);

// Buffers the input's jump press.
void heft_motor_press(heft_motor *motor, const heft_motor_def *def, const heft_motor_input *input);

// Carries the motor with its ground through the whole tick. Returns the turn, in radians.
float heft_motor_ride(heft_motor *motor, const heft_mover *mover);

// How far a body's move from one pose to the next takes a point, and its turn about the vertical.
heft_vec3 heft_ride_motion(heft_transform before, heft_transform now, heft_vec3 point, float *turn);
heft_vec3 heft_ride_velocity(heft_vec3 motion, float turn, float dt);

// Notes the pose of new ground, for the next ride.
void heft_motor_board(heft_motor *motor, const heft_context *context);

// Moves by the input for the context's `dt`. Without `ride`, the ground is taken to have carried
// the motor already.
void heft_motor_advance(heft_motor *motor, const heft_motor_def *def, const heft_motor_input *input,
                        const heft_context *context, bool ride);

// Integrates the motor's own motion and turn over `time`, and returns the motion. With
// `dashing`, the input's dash lasts for all of that time.
heft_vec3 heft_motor_drive(heft_motor *motor, const heft_motor_def *def,
                           const heft_motor_input *input, bool dashing, float time);
// m/s of the input's dash.
heft_vec3 heft_motor_dash(const heft_motor_input *input);

// The input's move, with length 1 at most.
heft_vec3 heft_motor_stick(const heft_motor_input *input);
// m/s that the input asks for.
heft_vec3 heft_motor_wish(const heft_motor *motor, const heft_motor_def *def,
                          const heft_motor_input *input);

// s that a roll or stagger lasts, or 0 in other modes.
float heft_motor_mode_length(const heft_motor *motor, const heft_motor_def *def);
void heft_motor_set_mode(heft_motor *motor, heft_motor_mode mode);
// A null `ground` puts it in the air.
void heft_motor_set_ground(heft_motor *motor, const heft_hit *ground);

// Makes a mover as low as the def can crouch, which may be no lower than it stands.
void heft_mover_crouch(heft_mover *mover, const heft_motor_def *def);
// Gives the motor and its mover the size that the def and `crouch` ask for. Shrinking is at once,
// and growing waits for room.
void heft_motor_resize(heft_motor *motor, const heft_motor_def *def, heft_mover *mover,
                       bool crouch);
void heft_motor_blend_crouch(heft_motor *motor, float time);

void heft_motor_follow(heft_motor *motor, heft_mover *mover, heft_vec3 feet, float yaw);
void heft_motor_unleash(heft_motor *motor, heft_mover *mover, heft_vec3 velocity);

heft_event heft_motor_event(const heft_motor *motor, heft_event_type type, float strength);

#endif
