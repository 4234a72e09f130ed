// The characters round a point, for a lunge or a lock-on to choose from.
#ifndef HEFT_CORE_TARGETS_H
#define HEFT_CORE_TARGETS_H

#include <heft/context.h>

#define HEFT_MAX_TARGETS 16

// One contact for each character within `range` of `from`, the nearest first. Its point is the
// nearest of the character's surface. `targets` has room for HEFT_MAX_TARGETS.
uint32_t heft_targets_near(const heft_context *context, heft_vec3 from, float range,
                           heft_hit *targets);

// Whether no wall is between two points. Characters and debris hide nothing.
bool heft_target_is_visible(const heft_context *context, heft_vec3 from, heft_vec3 point);

#endif
