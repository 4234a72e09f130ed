#include "core/targets.h"

#include <heft/query.h>

uint32_t heft_targets_near(const heft_context *context, heft_vec3 from, float range,
                           heft_hit *targets) {
    // Capsules are one to a character, where hitboxes would crowd the farther ones out of the list.
    heft_query query = heft_query_make(context, HEFT_PURPOSE_MOVE, 0);
    query.need_flags = HEFT_BODY_CHARACTER;
    const uint32_t found =
        heft_overlap(context, heft_sphere(from, range), &query, targets, HEFT_MAX_TARGETS);
    uint32_t count = 0;
    for (uint32_t i = 0; i < found; i++) {
        uint32_t same = 0;
        while (same < count && heft_hit_owner(&targets[same]) != heft_hit_owner(&targets[i])) {
            same++;
        }
        if (same == count && targets[i].body != 0) {
            targets[count++] = targets[i];
        }
    }
    return count;
}

bool heft_target_is_visible(const heft_context *context, heft_vec3 from, heft_vec3 point) {
    const heft_query query =
        heft_query_make(context, HEFT_PURPOSE_PROJECTILE, HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS);
    heft_hit wall;
    return !heft_raycast(context, from, heft_subtract(point, from), &query, &wall);
}
