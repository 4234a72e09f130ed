// The tiling noise that every procedural surface is made from.
#ifndef GAME_VIEW_RENDER_NOISE_H
#define GAME_VIEW_RENDER_NOISE_H

#include <stdint.h>

#define NOISE_SIZE 256

// Makes the texture that common.glsl calls `noise`, and returns its OpenGL name.
uint32_t noise_upload(void);

// The value that the shaders grow grass by at a place on a floor: bare earth below about 0.36, and
// grass over paving above 0.57.
float noise_overgrowth(float x, float z);

#endif
