// One offscreen renderer for a whole test program, and questions to ask of its pictures.
#ifndef TESTS_RENDER_EASEL_H
#define TESTS_RENDER_EASEL_H

#include "support/expect.h"
#include "view/render/picture.h"
#include "view/render/renderer.h"

#define EASEL_WIDTH 320
#define EASEL_HEIGHT 180

// cmocka's group set-up and tear-down. Each test's state is the renderer.
int easel_open(void **state);
int easel_close(void **state);

// Fails the test on any OpenGL error. The picture lasts until easel_close.
picture easel_picture(void);

heft_transform easel_camera(heft_vec3 eye, heft_vec3 target);

// The mean colour, 0 to 255, of the 3 by 3 pixels at a point of the world.
heft_vec3 easel_colour_at(picture image, heft_transform camera, float field_of_view,
                          heft_vec3 point);

float easel_brightness(heft_vec3 colour);

// How many pixels differ clearly, and how many pass a test of their colour.
uint32_t easel_count_changed(picture a, picture b);
uint32_t easel_count(picture image, bool (*matches)(heft_vec3 colour));

#endif
