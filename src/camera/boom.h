// How far the camera's sphere can go along a line.
#ifndef HEFT_CAMERA_BOOM_H
#define HEFT_CAMERA_BOOM_H

#include <heft/camera.h>

// `centre`, pushed out of what the camera's sphere overlaps there.
heft_vec3 heft_boom_root(const heft_camera_def *def, heft_vec3 centre, const heft_context *context);

// m that the sphere can go from `from` along the unit vector `way`, up to `length`. With
// `past_thin` it goes on past poles and bars, as long as it does not end in one.
float heft_boom_reach(const heft_camera_def *def, heft_vec3 from, heft_vec3 way, float length,
                      bool past_thin, const heft_context *context);

#endif
