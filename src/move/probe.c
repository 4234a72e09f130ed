#include "move/probe.h"

#include "core/debug.h"

#include <heft/query.h>

heft_prober heft_prober_make(heft_mover mover, float gap_reach) {
    mover.query = heft_query_make(mover.context, HEFT_PURPOSE_MOVE, HEFT_BODY_DEBRIS);
    const uint32_t skipped = HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS;
    return (heft_prober){mover, heft_query_make(mover.context, HEFT_PURPOSE_CLIMB, skipped),
                         gap_reach};
}

static void probe_draw(const heft_prober *prober, heft_capsule shape, heft_vec3 motion,
                       const heft_hit *hit) {
    const heft_context *context = prober->mover.context;
    if (!heft_debug_is_on(context)) {
        return;
    }
    const heft_vec3 gone = heft_scale(motion, hit ? hit->fraction : 1.0f);
    const heft_capsule end = {heft_add(shape.a, gone), heft_add(shape.b, gone), shape.radius};
    heft_debug_line(context, HEFT_DEBUG_LEDGE, shape.a, end.a, HEFT_COLOUR_PROBE);
    if (shape.radius > 0.0f) {
        heft_debug_line(context, HEFT_DEBUG_LEDGE, shape.b, end.b, HEFT_COLOUR_PROBE);
        heft_debug_capsule(context, HEFT_DEBUG_LEDGE, end, HEFT_COLOUR_PROBE);
    }
    if (hit) {
        heft_debug_point(context, HEFT_DEBUG_LEDGE, hit->point, HEFT_COLOUR_HIT);
    }
}

bool heft_probe_ray(const heft_prober *prober, heft_vec3 from, heft_vec3 motion, heft_hit *hit) {
    const bool found = heft_raycast(prober->mover.context, from, motion, &prober->query, hit);
    probe_draw(prober, heft_sphere(from, 0.0f), motion, found ? hit : NULL);
    return found;
}

bool heft_probe_sweep(const heft_prober *prober, heft_capsule capsule, heft_vec3 motion,
                      heft_hit *hit) {
    const bool found = heft_sweep(prober->mover.context, capsule, motion, &prober->query, hit);
    probe_draw(prober, capsule, motion, found ? hit : NULL);
    return found;
}

bool heft_probe_down(const heft_prober *prober, heft_vec3 over, float top, float bottom,
                     heft_hit *hit) {
    return top > bottom &&
           heft_probe_ray(prober, heft_v3(over.x, top, over.z), heft_v3(0, bottom - top, 0), hit);
}

bool heft_probe_ground(const heft_prober *prober, heft_vec3 over, float top, float bottom,
                       heft_hit *hit) {
    return heft_probe_down(prober, over, top, bottom, hit) &&
           heft_mover_can_stand(&prober->mover, hit);
}

bool heft_probe_touch(const heft_prober *prober, heft_capsule capsule, heft_hit *hit) {
    return heft_overlap(prober->mover.context, capsule, &prober->query, hit, 1) > 0;
}
