#include "core/check.h"

heft_status heft_check_floats(const float *values, size_t count) {
    if (!values && count > 0) {
        return HEFT_ERROR_NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(values[i]) <= HEFT_FARTHEST)) {
            return isfinite(values[i]) ? HEFT_ERROR_RANGE : HEFT_ERROR_NOT_FINITE;
        }
    }
    return HEFT_OK;
}

heft_status heft_check_points(const heft_vec3 *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!heft_vec3_is_sane(points[i])) {
            return heft_vec3_is_finite(points[i]) ? HEFT_ERROR_RANGE : HEFT_ERROR_NOT_FINITE;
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

heft_status heft_check_transform(heft_transform transform) {
    const heft_vec3 p = transform.position;
    const heft_quat q = transform.rotation;
    const float values[] = {p.x, p.y, p.z, q.x, q.y, q.z, q.w};
    const heft_status status = heft_check_floats(values, HEFT_COUNT_OF(values));
    if (status == HEFT_OK && !heft_quat_is_zero(q) && !heft_quat_is_unit(q)) {
        return HEFT_ERROR_RANGE;
    }
    return status;
}

bool heft_transform_is_given(heft_transform transform) {
    const heft_vec3 p = transform.position;
    return p.x != 0.0f || p.y != 0.0f || p.z != 0.0f || !heft_quat_is_zero(transform.rotation);
}

heft_transform heft_transform_or(heft_transform transform, heft_transform otherwise) {
    return heft_transform_is_given(transform) ? heft_transform_normalize(transform) : otherwise;
}
