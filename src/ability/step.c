// Starting and ending abilities.
//
// An ability starts at the beginning of a step and has then run for that step's `dt`. It ends at
// the beginning of the first step that finds its time up, so it is active in every step that it has
// a share of, and what it does in them adds up to the same at any tick rate.
#include "ability/set.h"

#include <heft/check.h>
#include <heft/timer.h>

#define ABILITY_LEAST_STICK 0.1f // a push shorter than this gives no direction
#define ABILITY_LONGEST 7200.0f  // s at which a held ability's clock stops
#define ABILITY_ALL (HEFT_ACTIVITY_OWN(HEFT_MAX_ABILITIES) - HEFT_ACTIVITY_OWN(0))

// Ends those in `mask` that are active. One that did not run out was cut short.
static void ability_end(heft_abilities *abilities, uint64_t mask, bool ran_out, heft_vec3 feet,
                        const heft_context *context) {
    for (uint32_t i = 0; i < HEFT_MAX_ABILITIES && (abilities->active & mask); i++) {
        if (abilities->active & mask & HEFT_ACTIVITY_OWN(i)) {
            abilities->active &= ~HEFT_ACTIVITY_OWN(i);
            abilities->items[i].time = 0.0f;
            heft_emit(context, (heft_event){.type = HEFT_EVENT_ABILITY_END,
                                            .detail = i,
                                            .point = feet,
                                            .direction = abilities->items[i].direction,
                                            .strength = ran_out ? 1.0f : 0.0f});
        }
    }
}

static uint64_t ability_ended_by(const heft_ability_set *set, uint64_t begun) {
    uint64_t ended = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        ended |= heft_rule_ends(&set->items[i].rule, HEFT_ACTIVITY_OWN(i), begun);
    }
    return ended;
}

// Brings `refused` and `camera` up to date with `active`.
static void ability_summarise(heft_abilities *abilities, const heft_ability_set *set) {
    const uint64_t under_way = abilities->inner.under_way | abilities->active;
    abilities->refused = 0;
    abilities->camera = HEFT_OVERRIDE_NONE;
    for (uint32_t i = 0; i < set->count; i++) {
        const heft_ability *ability = &set->items[i];
        abilities->refused |= heft_rule_refuses(&ability->rule, HEFT_ACTIVITY_OWN(i), under_way);
        if (abilities->camera == HEFT_OVERRIDE_NONE && (abilities->active & HEFT_ACTIVITY_OWN(i))) {
            abilities->camera = ability->camera;
        }
    }
}

// Runs the cooldowns and refills, and returns the active abilities whose time is up.
static uint64_t ability_age(heft_abilities *abilities, const heft_ability_set *set,
                            const heft_abilities_input *input, float dt) {
    uint64_t expired = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        const heft_ability *ability = &set->items[i];
        heft_ability_state *state = &abilities->items[i];
        state->cooldown = heft_time_count_down(state->cooldown, dt);
        if (abilities->active & HEFT_ACTIVITY_OWN(i)) {
            const bool kept = ability->held && ((input->held & ability->button) ||
                                                (input->start & HEFT_ACTIVITY_OWN(i)));
            if (!kept && heft_time_reached(state->time, ability->duration)) {
                expired |= HEFT_ACTIVITY_OWN(i);
            }
        } else if (ability->refilled_by & (input->under_way | abilities->active)) {
            state->used = 0;
        }
    }
    return expired;
}

static bool ability_can_start(const heft_abilities *abilities, const heft_ability *ability,
                              uint32_t index, const heft_abilities_input *input) {
    const heft_ability_state *state = &abilities->items[index];
    const uint64_t barred = abilities->active | abilities->refused | input->forbid | input->cancel;
    const bool asked = (input->pressed & ~abilities->taken & ability->button) ||
                       (input->start & HEFT_ACTIVITY_OWN(index));
    return asked && !(barred & HEFT_ACTIVITY_OWN(index)) && state->cooldown == 0.0f &&
           (ability->charges == 0 || state->used < ability->charges);
}

static void ability_start(heft_abilities *abilities, const heft_ability_set *set, uint32_t index,
                          const heft_abilities_input *input, const heft_context *context) {
    const heft_ability *ability = &set->items[index];
    heft_ability_state *state = &abilities->items[index];
    const uint64_t ended = ability_ended_by(set, HEFT_ACTIVITY_OWN(index));
    ability_end(abilities, ended, false, input->feet, context);
    abilities->ended |= ended;
    abilities->active |= HEFT_ACTIVITY_OWN(index);
    abilities->started |= HEFT_ACTIVITY_OWN(index);
    abilities->taken |= input->pressed & ability->button;
    const heft_vec3 stick = heft_flatten(input->move);
    state->direction = heft_length(stick) >= ABILITY_LEAST_STICK ? heft_normalize(stick)
                                                                 : heft_direction(input->yaw, 0.0f);
    state->cooldown = ability->cooldown;
    state->used += ability->charges > 0;
    heft_emit(context, (heft_event){.type = HEFT_EVENT_ABILITY_START,
                                    .detail = index,
                                    .point = input->feet,
                                    .direction = state->direction,
                                    .speed = fabsf(ability->speed),
                                    .strength = 1.0f});
    ability_summarise(abilities, set);
}

static heft_status ability_check_step(const heft_abilities *abilities, const heft_ability_set *set,
                                      const heft_abilities_input *input,
                                      const heft_context *context) {
    if (!abilities || !input || !context) {
        return HEFT_ERROR_NULL;
    }
    if (!(context->dt > 0.0f && context->dt <= HEFT_MAX_DT)) {
        return HEFT_ERROR_DT;
    }
    const float numbers[] = {input->feet.x, input->feet.y, input->feet.z, input->yaw,
                             input->move.x, input->move.y, input->move.z};
    const heft_status status = heft_check_floats(numbers, HEFT_COUNT_OF(numbers));
    return status == HEFT_OK ? heft_ability_set_check(set) : status;
}

heft_status heft_abilities_step(heft_abilities *abilities, const heft_ability_set *set,
                                const heft_abilities_input *input, const heft_context *context) {
    const heft_status status = ability_check_step(abilities, set, input, context);
    if (status != HEFT_OK) {
        return status;
    }
    const uint64_t under_way = input->under_way & ~ABILITY_ALL;
    const uint64_t begun = under_way & ~abilities->inner.under_way;
    const uint64_t removed = ~(HEFT_ACTIVITY_OWN(set->count) - 1); // from a set that has shrunk
    abilities->inner.under_way = under_way;
    abilities->started = abilities->ended = 0;
    abilities->taken = 0;
    ability_end(abilities, ability_age(abilities, set, input, context->dt), true, input->feet,
                context);
    ability_end(abilities, input->cancel | removed | ability_ended_by(set, begun), false,
                input->feet, context);
    ability_summarise(abilities, set);
    for (uint32_t i = 0; i < set->count; i++) {
        if (ability_can_start(abilities, &set->items[i], i, input)) {
            ability_start(abilities, set, i, input, context);
        }
    }
    for (uint32_t i = 0; i < set->count; i++) {
        if (abilities->active & HEFT_ACTIVITY_OWN(i)) {
            abilities->items[i].time =
                heft_min(abilities->items[i].time + context->dt, ABILITY_LONGEST);
        }
    }
    return HEFT_OK;
}

heft_status heft_abilities_interrupt(heft_abilities *abilities, const heft_ability_set *set,
                                     uint64_t begun, heft_vec3 feet, const heft_context *context) {
    heft_status status = abilities && context ? heft_ability_set_check(set) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_check_transform(heft_transform_at(feet));
    }
    if (status == HEFT_OK) {
        ability_end(abilities, ability_ended_by(set, begun & ~ABILITY_ALL), false, feet, context);
        ability_summarise(abilities, set);
    }
    return status;
}
