#include "core/events.h"

void heft_emit(const heft_context *context, heft_event event) {
    heft_events *events = context->events;
    if (!events) {
        return;
    }
    event.source = context->self;
    if (events->items && events->count < events->capacity) {
        events->items[events->count++] = event;
    } else {
        events->dropped++;
    }
}

heft_event heft_event_at_hit(heft_event_type type, const heft_hit *hit) {
    return (heft_event){.type = type,
                        .body = hit->body,
                        .material = hit->material,
                        .flags = hit->flags,
                        .point = hit->point,
                        .normal = hit->normal};
}

const char *heft_event_name(uint32_t type) {
    static const char *const names[] = {
        [HEFT_EVENT_JUMP] = "jump",
        [HEFT_EVENT_LAND] = "land",
        [HEFT_EVENT_ROLL] = "roll",
        [HEFT_EVENT_STAGGER] = "stagger",
        [HEFT_EVENT_SHOVE] = "shove",
        [HEFT_EVENT_FOOTSTEP] = "footstep",
        [HEFT_EVENT_LEAP] = "leap",
        [HEFT_EVENT_GRAB] = "grab",
        [HEFT_EVENT_HAND_PLANT] = "hand_plant",
        [HEFT_EVENT_MANTLE] = "mantle",
        [HEFT_EVENT_VAULT] = "vault",
        [HEFT_EVENT_CLIMBED] = "climbed",
        [HEFT_EVENT_LET_GO] = "let_go",
        [HEFT_EVENT_LEDGE_REFUSED] = "ledge_refused",
        [HEFT_EVENT_THROW] = "throw",
        [HEFT_EVENT_RECALL] = "recall",
        [HEFT_EVENT_CATCH] = "catch",
        [HEFT_EVENT_SWING] = "swing",
        [HEFT_EVENT_HIT] = "hit",
        [HEFT_EVENT_STICK] = "stick",
        [HEFT_EVENT_GLANCE] = "glance",
        [HEFT_EVENT_TEAR_FREE] = "tear_free",
        [HEFT_EVENT_DRAW] = "draw",
        [HEFT_EVENT_FULL_DRAW] = "full_draw",
        [HEFT_EVENT_LOOSE] = "loose",
        [HEFT_EVENT_SHOT] = "shot",
        [HEFT_EVENT_STANCE] = "stance",
        [HEFT_EVENT_HURT] = "hurt",
        [HEFT_EVENT_DODGE] = "dodge",
        [HEFT_EVENT_DEATH] = "death",
    };
    return type < sizeof names / sizeof *names && names[type] ? names[type] : "unknown";
}
