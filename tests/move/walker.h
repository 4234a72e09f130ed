// A motor, a climb and a camera in a scene. Every tick checks that the capsule is in nothing, that
// the eye is in nothing, and that a gripping hand is on an edge.
#ifndef TESTS_MOVE_WALKER_H
#define TESTS_MOVE_WALKER_H

#include "base/memory.h"
#include "support/expect.h"
#include "support/scene.h"

#include <heft/camera.h>
#include <heft/climb.h>
#include <heft/tuning.h>

#define AHEAD heft_v3(0, 0, -1)
#define BEHIND heft_v3(0, 0, 1)
#define RIGHTWARD heft_v3(1, 0, 0)
#define NOWHERE heft_v3(0, 0, 0)

#define SAW(w, phase) (((w).phases & 1u << (phase)) != 0)

// A body that moves as a level's object does.
typedef struct walker_platform {
    heft_body_id body;
    heft_vec3 at;
    heft_vec3 velocity;  // m/s
    float spin;          // rad/s
    float reverse_every; // s, or 0
} walker_platform;

typedef struct walker {
    scene *scene;
    heft_motor_def motor_def;
    heft_climb_def climb_def;
    heft_camera_def camera_def;
    heft_motor motor;
    heft_climb climb;
    heft_camera camera;
    heft_climb_input input; // presses are cleared after each tick
    heft_camera_input view; // its feet are filled in
    walker_platform platform;
    bool may_be_crushed;

    // Of the last tick.
    heft_vec3 moved, eye_moved;
    // Since the start, or since walker_forget.
    float lowest, highest; // of the feet
    uint32_t air_ticks;
    uint32_t phases; // a bit for each heft_climb_phase seen
} walker;

walker walker_make(scene *s, heft_vec3 feet, float yaw);
void walker_use_preset(walker *w, heft_preset preset); // for the motor and the climb
void walker_forget(walker *w);

// Steps one tick and returns true, until the scene's time has reached `seconds`.
bool walker_tick_until(walker *w, float seconds);
// Runs for `seconds` more, with this move.
void walker_run(walker *w, heft_vec3 move, float seconds);
// The same, with a jump pressed in the first tick.
void walker_jump(walker *w, heft_vec3 move, float seconds);
// Runs for `seconds` more with this stick, while hanging.
void walker_hold(walker *w, float right, float forward, bool jump, float seconds);

heft_transform walker_platform_pose(const walker_platform *platform, float time);

// A block that stands on y = 0 and is centred on x = 0, with its face toward the origin at z.
heft_body_id add_block(scene *s, float z, heft_vec3 size);
// Steps that rise toward -Z from z, and a 3 m landing at the top.
void add_stairs(scene *s, float z, int count, float rise, float run);
// A 20 m slope that rises toward -Z from y = 0 at z.
heft_body_id add_ramp(scene *s, float z, float degrees);

#endif
