#include "fracture/stuck.h"

#include "core/check.h"

// No world has this body, so a weapon that is given it falls.
#define STUCK_IN_NOTHING UINT64_MAX

static heft_vec3 stuck_local(const heft_breakage *breakage, heft_vec3 point) {
    const heft_transform pose = heft_transform_normalize(breakage->pose);
    return heft_transform_relative(pose, heft_transform_at(point)).position;
}

heft_status heft_stuck_pass(const heft_breakage *breakage, const heft_stuck_weapons *weapons,
                            stuck_holder *holder, const void *user, const heft_context *context) {
    if (!breakage || !weapons || !context || (weapons->axe_count > 0 && !weapons->axes) ||
        (weapons->arrow_count > 0 && !weapons->arrows)) {
        return HEFT_ERROR_NULL;
    }
    heft_status status = heft_check_transform(breakage->pose);
    if (status == HEFT_OK) {
        status = heft_check_world(context);
    }
    // A weapon in no body has a `body` of 0 too.
    if (status != HEFT_OK || breakage->body == 0) {
        return status;
    }
    for (uint32_t i = 0; i < weapons->axe_count; i++) {
        heft_axe *axe = &weapons->axes[i];
        if (axe->body == breakage->body) {
            const heft_body_id body = holder(user, stuck_local(breakage, axe->edge));
            if (body == 0) {
                axe->body = STUCK_IN_NOTHING;
            } else if (body != axe->body) {
                heft_axe_attach(axe, body, context);
            }
        }
    }
    for (uint32_t i = 0; i < weapons->arrow_count; i++) {
        heft_arrow *arrow = &weapons->arrows[i];
        if (arrow->body == breakage->body) {
            const heft_body_id body = holder(user, stuck_local(breakage, arrow->pose.position));
            if (body == 0) {
                arrow->body = STUCK_IN_NOTHING;
            } else if (body != arrow->body) {
                heft_arrow_attach(arrow, body, context);
            }
        }
    }
    return HEFT_OK;
}
