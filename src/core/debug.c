#include "core/debug.h"

#define DEBUG_POINT_SIZE 0.08f // m
#define DEBUG_CIRCLE_SIDES 16

static const heft_vec3 debug_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

void heft_debug_line(const heft_context *context, heft_debug_layer layer, heft_vec3 from,
                     heft_vec3 to, uint32_t rgb) {
    if (heft_debug_is_on(context)) {
        context->debug->line(context->debug->user, layer, from, to, rgb);
    }
}

void heft_debug_point(const heft_context *context, heft_debug_layer layer, heft_vec3 point,
                      uint32_t rgb) {
    for (int i = 0; i < 3; i++) {
        heft_debug_line(context, layer, heft_add_scaled(point, debug_axes[i], -DEBUG_POINT_SIZE),
                        heft_add_scaled(point, debug_axes[i], DEBUG_POINT_SIZE), rgb);
    }
}

// Three rings, each point drawn round whichever end it faces, which stretches them into a capsule.
void heft_debug_capsule(const heft_context *context, heft_debug_layer layer, heft_capsule capsule,
                        uint32_t rgb) {
    const heft_vec3 spine = heft_subtract(capsule.b, capsule.a);
    for (int ring = 0; ring < 3 && heft_debug_is_on(context); ring++) {
        heft_vec3 last = capsule.a;
        for (int i = 0; i <= DEBUG_CIRCLE_SIDES; i++) {
            const float angle = 2.0f * HEFT_PI * ((float)i + 0.5f) / DEBUG_CIRCLE_SIDES;
            const heft_vec3 out = heft_add_scaled(heft_scale(debug_axes[ring], heft_cos(angle)),
                                                  debug_axes[(ring + 1) % 3], heft_sin(angle));
            const heft_vec3 end = heft_dot(out, spine) > 0.0f ? capsule.b : capsule.a;
            const heft_vec3 next = heft_add_scaled(end, out, capsule.radius);
            if (i > 0) {
                heft_debug_line(context, layer, last, next, rgb);
            }
            last = next;
        }
    }
}
