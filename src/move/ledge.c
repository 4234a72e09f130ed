#include "core/check.h"
#include "move/ledge_find.h"
#include "move/ledge_top.h"

#include <heft/climb.h>

#define LEDGE_LONGEST 10.0f // m
#define LEDGE_WIDEST_ANGLE (80.01f * HEFT_DEGREE)

heft_ledge_search heft_ledge_default_search(void) {
    const heft_motor_def motor = heft_motor_default_def();
    const heft_climb_def climb = heft_climb_default_def();
    return (heft_ledge_search){.radius = motor.radius,
                               .height = motor.height,
                               .reach = climb.reach,
                               .lowest = climb.mantle_lowest,
                               .highest = climb.leap_highest,
                               .max_angle = climb.max_angle,
                               .max_slope = motor.max_slope};
}

static bool ledge_is_within(float value, float highest) {
    return value >= 0.0f && value <= highest;
}

static heft_status ledge_check(const heft_ledge_search *s) {
    const float numbers[] = {s->feet.x, s->feet.y, s->feet.z,  s->yaw,       s->radius,   s->height,
                             s->reach,  s->lowest, s->highest, s->max_angle, s->max_slope};
    const heft_status status = heft_check_floats(numbers, sizeof numbers / sizeof *numbers);
    const bool in_range = s->radius > 0.0f && s->radius <= LEDGE_LONGEST &&
                          ledge_is_within(s->height, LEDGE_LONGEST) &&
                          ledge_is_within(s->reach, LEDGE_LONGEST) &&
                          ledge_is_within(s->lowest, s->highest) && s->highest <= LEDGE_LONGEST &&
                          ledge_is_within(s->max_angle, LEDGE_WIDEST_ANGLE) &&
                          ledge_is_within(s->max_slope, LEDGE_WIDEST_ANGLE);
    return status == HEFT_OK && !in_range ? HEFT_ERROR_RANGE : status;
}

static heft_ledge ledge_at(const heft_edge *edge, heft_refusal refusal) {
    return (heft_ledge){.body = edge->body,
                        .refusal = refusal,
                        .material = edge->material,
                        .flags = edge->flags,
                        .point = edge->point,
                        .normal = edge->normal};
}

static heft_ledge ledge_measure(heft_prober *prober, const heft_edge *edge, heft_vec3 feet) {
    heft_ledge ledge = ledge_at(edge, HEFT_REFUSAL_NO_ROOM);
    ledge.found = 1;
    ledge.top = edge->top;
    ledge.stand = edge->point;
    ledge.height = edge->point.y - feet.y;
    ledge.thickness = heft_ledge_thickness(prober, edge);
    for (uint32_t i = 0; i < HEFT_LEDGE_STANDS && ledge.refusal != HEFT_REFUSAL_NONE; i++) {
        heft_vec3 stand;
        if (heft_ledge_stand(prober, edge, ledge.thickness, i, &stand)) {
            ledge.stand = stand;
            ledge.refusal = HEFT_REFUSAL_NONE;
        }
    }
    return ledge;
}

heft_status heft_ledge_probe(const heft_ledge_search *search, const heft_context *context,
                             heft_ledge *ledge) {
    heft_status status = search && ledge ? heft_check_world(context) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = ledge_check(search);
    }
    if (status != HEFT_OK) {
        return status;
    }
    const heft_mover mover =
        heft_mover_make(context, search->radius, search->height, search->radius, search->max_slope);
    heft_prober prober = heft_prober_make(mover, 0.0f);
    heft_finder finder;
    heft_finder_start(&finder, &prober, search, INFINITY);
    heft_ledge best = {0};
    heft_edge edge;
    while ((!best.found || best.refusal != HEFT_REFUSAL_NONE) && heft_finder_next(&finder, &edge)) {
        const heft_ledge next = ledge_measure(&prober, &edge, search->feet);
        if (!best.found || next.refusal == HEFT_REFUSAL_NONE) {
            best = next;
        }
    }
    if (!best.found && finder.refusal != HEFT_REFUSAL_NONE) {
        best = ledge_at(&finder.refused, finder.refusal);
    }
    *ledge = best;
    return HEFT_OK;
}

const char *heft_refusal_name(uint32_t refusal) {
    static const char *const names[] = {"none",    "too_high", "too_steep",
                                        "no_room", "blocked",  "unclimbable"};
    return refusal < sizeof names / sizeof *names ? names[refusal] : "unknown";
}
