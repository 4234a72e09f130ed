// Shapes for the host's debug-draw callback. Each does nothing when there is none.
#ifndef HEFT_CORE_DEBUG_H
#define HEFT_CORE_DEBUG_H

#include <heft/context.h>

enum {
    HEFT_COLOUR_PROBE = 0x4fc3f7,
    HEFT_COLOUR_HIT = 0xffd54f,
    HEFT_COLOUR_GOOD = 0x69f06e,
    HEFT_COLOUR_BAD = 0xff5252,
    HEFT_COLOUR_GUIDE = 0xe0e0e0,
};

static inline bool heft_debug_is_on(const heft_context *context) {
    return context->debug && context->debug->line;
}

void heft_debug_line(const heft_context *context, heft_debug_layer layer, heft_vec3 from,
                     heft_vec3 to, uint32_t rgb);
void heft_debug_point(const heft_context *context, heft_debug_layer layer, heft_vec3 point,
                      uint32_t rgb);
void heft_debug_capsule(const heft_context *context, heft_debug_layer layer, heft_capsule capsule,
                        uint32_t rgb);

#endif
