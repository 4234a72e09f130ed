// For a host whose space is not Heft's: Z up, left-handed, in centimetres, or all three.
//
// The host's world goes on answering in its own space, behind a wrapper. What else goes in or comes
// out passes through the functions here. States and tuning stay in Heft's space and units, and so
// do angles: yaw 0 faces the host's `forward`, and positive yaw turns left.
#ifndef HEFT_FRAME_H
#define HEFT_FRAME_H

#include "context.h"

// The host's own axes, each of length 1 and at right angles. Either handedness will do.
//     Unreal:  {.right = {0, 1, 0}, .up = {0, 0, 1}, .forward = {1, 0, 0}, .units_per_metre = 100}
//     Unity:   {.right = {1, 0, 0}, .up = {0, 1, 0}, .forward = {0, 0, 1}, .units_per_metre = 1}
//     Blender: {.right = {1, 0, 0}, .up = {0, 0, 1}, .forward = {0, 1, 0}, .units_per_metre = 1}
typedef struct heft_frame {
    heft_vec3 right, up, forward;
    float units_per_metre;
} heft_frame;

// What was wrapped. Do not rely on its members.
typedef struct heft_frame_inner {
    heft_frame frame;
    heft_world world;
    heft_debug_draw debug;
} heft_frame_inner;

// Its members point into it, so it must stay where it is.
typedef struct heft_frame_wrapper {
    heft_world world;      // for heft_context
    heft_debug_draw debug; // for heft_context
    heft_frame_inner inner;
} heft_frame_wrapper;

// Wraps a world, and a debug drawer if it is not null, that work in the host's space.
// HEFT_ERROR_RANGE when the frame's axes are not as above or its scale is not above 0.
HEFT_API heft_status heft_frame_wrap(heft_frame_wrapper *wrapper, const heft_frame *frame,
                                     const heft_world *world, const heft_debug_draw *debug);

// "In" is from the host to Heft, and "out" is back. As in math.h there is no status, and a null
// frame changes nothing.

// For points, and for anything else in units of length, such as a velocity.
HEFT_API heft_vec3 heft_frame_point_in(const heft_frame *frame, heft_vec3 point);
HEFT_API heft_vec3 heft_frame_point_out(const heft_frame *frame, heft_vec3 point);

// For a box's sides, which stay positive.
HEFT_API heft_vec3 heft_frame_size_in(const heft_frame *frame, heft_vec3 size);
HEFT_API heft_vec3 heft_frame_size_out(const heft_frame *frame, heft_vec3 size);

// Keeps the length.
HEFT_API heft_vec3 heft_frame_direction_in(const heft_frame *frame, heft_vec3 direction);
HEFT_API heft_vec3 heft_frame_direction_out(const heft_frame *frame, heft_vec3 direction);

// An axis times an angle or its rate, which a change of handedness reverses.
HEFT_API heft_vec3 heft_frame_spin_in(const heft_frame *frame, heft_vec3 spin);
HEFT_API heft_vec3 heft_frame_spin_out(const heft_frame *frame, heft_vec3 spin);

// A thing's own axes change too: what faces -Z in Heft faces the host's `forward`.
HEFT_API heft_transform heft_frame_transform_in(const heft_frame *frame, heft_transform transform);
HEFT_API heft_transform heft_frame_transform_out(const heft_frame *frame, heft_transform transform);

// Its point, normal, direction and speed.
HEFT_API heft_event heft_frame_event_out(const heft_frame *frame, heft_event event);

#endif
