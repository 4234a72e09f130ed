#include "core/check.h"

heft_status heft_check_floats(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(values[i]) <= HEFT_FARTHEST)) {
            return isfinite(values[i]) ? HEFT_ERROR_RANGE : HEFT_ERROR_NOT_FINITE;
        }
    }
    return HEFT_OK;
}

heft_status heft_check_world(const heft_context *context) {
    if (!context) {
        return HEFT_ERROR_NULL;
    }
    const heft_world *world = context->world;
    return !world || (world->ray && world->sweep && world->contacts) ? HEFT_OK : HEFT_ERROR_WORLD;
}

heft_status heft_check_step(const void *state, const heft_section *section, const void *def,
                            const void *input, const heft_context *context) {
    const heft_status status = state && input ? heft_check_world(context) : HEFT_ERROR_NULL;
    if (status != HEFT_OK) {
        return status;
    }
    if (!(context->dt > 0.0f && context->dt <= HEFT_MAX_DT)) {
        return HEFT_ERROR_DT;
    }
    return heft_section_check(section, def, NULL);
}
