// The checks that a step makes before it touches its state, for mechanics of your own.
#ifndef HEFT_CHECK_H
#define HEFT_CHECK_H

#include "context.h"
#include "field.h"

// HEFT_ERROR_NOT_FINITE, or HEFT_ERROR_RANGE for a size above 10,000,000.
HEFT_API heft_status heft_check_floats(const float *values, size_t count);

// The same, and HEFT_ERROR_RANGE for a rotation that is neither zero nor of length 1.
HEFT_API heft_status heft_check_transform(heft_transform transform);

// Checks the context and its world, but not `dt`: for calls that take no time.
HEFT_API heft_status heft_check_world(const heft_context *context);

// The opening check of a step: the pointers, the world, `dt` and every field of the def.
HEFT_API heft_status heft_check_step(const void *state, const heft_section *section,
                                     const void *def, const void *input,
                                     const heft_context *context);

// An input's transform that is all zero was left out.
HEFT_API bool heft_transform_is_given(heft_transform transform);

// `transform` with a rotation of length 1, or `otherwise` when it was left out.
HEFT_API heft_transform heft_transform_or(heft_transform transform, heft_transform otherwise);

#endif
