#include "easel.h"

#include "view/render/offscreen.h"

#include <epoxy/gl.h>

#define CLEAR_DIFFERENCE 24.0f

static offscreen *screen;
static LIST(uint8_t *) taken;

int easel_open(void **state) {
    failure error;
    screen = offscreen_open(EASEL_WIDTH, EASEL_HEIGHT, &error);
    *state = screen ? renderer_create(&error) : NULL;
    if (!*state) {
        print_error("%s\n", error.text);
    }
    return *state ? 0 : -1;
}

int easel_close(void **state) {
    renderer_destroy(*state);
    offscreen_close(screen);
    for (uint32_t i = 0; i < taken.count; i++) {
        free(taken.items[i]);
    }
    free(taken.items);
    return 0;
}

picture easel_picture(void) {
    const picture image = picture_read(EASEL_WIDTH, EASEL_HEIGHT);
    *LIST_APPEND(taken) = image.rgb;
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return image;
}

heft_transform easel_camera(heft_vec3 eye, heft_vec3 target) {
    return (heft_transform){eye, heft_quat_look(heft_subtract(target, eye), heft_v3(0, 1, 0))};
}

static heft_vec3 colour_of_pixel(picture image, uint32_t index) {
    const uint8_t *rgb = image.rgb + 3 * (size_t)index;
    return heft_v3(rgb[0], rgb[1], rgb[2]);
}

heft_vec3 easel_colour_at(picture image, heft_transform camera, float field_of_view,
                          heft_vec3 point) {
    const heft_vec3 seen = heft_transform_relative(camera, heft_transform_at(point)).position;
    const float pixels = 0.5f * (float)image.height / (tanf(0.5f * field_of_view) * -seen.z);
    const float x = 0.5f * (float)image.width + seen.x * pixels;
    const float y = 0.5f * (float)image.height - seen.y * pixels;
    assert_between(x, 1, image.width - 2);
    assert_between(y, 1, image.height - 2);
    heft_vec3 sum = {0};
    for (uint32_t i = 0; i < 9; i++) {
        const uint32_t index = ((uint32_t)y + i / 3 - 1) * image.width + (uint32_t)x + i % 3 - 1;
        sum = heft_add(sum, colour_of_pixel(image, index));
    }
    return heft_scale(sum, 1.0f / 9.0f);
}

float easel_brightness(heft_vec3 colour) {
    return heft_dot(colour, heft_v3(0.3f, 0.59f, 0.11f));
}

uint32_t easel_count_changed(picture a, picture b) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < a.width * a.height; i++) {
        count += heft_distance(colour_of_pixel(a, i), colour_of_pixel(b, i)) > CLEAR_DIFFERENCE;
    }
    return count;
}

uint32_t easel_count(picture image, bool (*matches)(heft_vec3 colour)) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        count += matches(colour_of_pixel(image, i));
    }
    return count;
}
