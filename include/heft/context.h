// What every step is given besides its state, def and input.
#ifndef HEFT_CONTEXT_H
#define HEFT_CONTEXT_H

#include "event.h"

#define HEFT_MAX_DT 0.25f // s

typedef enum heft_debug_layer {
    HEFT_DEBUG_LEDGE = 0,
    HEFT_DEBUG_RECALL = 1,
    HEFT_DEBUG_ARC = 2,
} heft_debug_layer;

// Receives probes, curves and arcs as world-space lines. Drawing changes no state.
typedef struct heft_debug_draw {
    void *user;
    void (*line)(void *user, heft_debug_layer layer, heft_vec3 from, heft_vec3 to,
                 uint32_t rgb); // 0xRRGGBB
} heft_debug_draw;

typedef struct heft_context {
    const heft_world *world;      // null is empty space
    heft_events *events;          // may be null
    const heft_debug_draw *debug; // may be null
    heft_body_id self;            // the character's own body, which every query ignores; or 0
    float dt;        // s, above 0 and up to HEFT_MAX_DT; outcomes agree from 1/240 to 1/30
    uint32_t weapon; // the host's number for the weapon being stepped, handed back in events
    uint64_t tick;   // the number of this step, for events' ids; roll it back with the state
} heft_context;

// Appends an event to the context's buffer, or counts it as dropped. It sets the `source` and the
// `id`, and a `weapon` of 0 becomes the context's. Events of one tick have different ids if they
// differ in type, detail, body, weapon, attack, `arrow` or the `id` that they come with.
HEFT_API void heft_emit(const heft_context *context, heft_event event);

#endif
