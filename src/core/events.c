#include "core/splitmix.h"

#include <heft/context.h>

// Places and speeds are left out: a corrected input moves a landing a little, and it is still the
// same landing. The hash works on values, so byte order has no say.
static uint64_t events_identify(const heft_event *event, uint64_t tick) {
    const uint64_t words[] = {tick,          event->source, event->type,
                              event->detail, event->body,   event->weapon,
                              event->attack, event->arrow,  event->id};
    uint64_t id = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        id = splitmix_scramble((id ^ words[i]) + SPLITMIX_INCREMENT);
    }
    return id;
}

void heft_emit(const heft_context *context, heft_event event) {
    heft_events *events = context ? context->events : NULL;
    if (!events) {
        return;
    }
    if (!events->items || events->count >= events->capacity) {
        events->dropped++;
        return;
    }
    event.source = context->self;
    if (event.weapon == 0) {
        event.weapon = context->weapon;
    }
    event.id = events_identify(&event, context->tick);
    events->items[events->count++] = event;
}

heft_event heft_event_at_hit(uint32_t type, const heft_hit *hit) {
    if (!hit) {
        return (heft_event){.type = type};
    }
    return (heft_event){.type = type,
                        .body = hit->body,
                        .owner = hit->owner,
                        .part = hit->part,
                        .material = hit->material,
                        .flags = hit->flags,
                        .point = hit->point,
                        .normal = hit->normal};
}

const char *heft_part_name(uint32_t part) {
    static const char *const names[] = {"none", "head", "trunk", "arm", "leg"};
    return part < sizeof names / sizeof *names ? names[part] : "unknown";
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
        [HEFT_EVENT_HOP] = "hop",
        [HEFT_EVENT_PUSH] = "push",
        [HEFT_EVENT_ESCAPE] = "escape",
        [HEFT_EVENT_CROUCH] = "crouch",
        [HEFT_EVENT_LAUNCH] = "launch",
        [HEFT_EVENT_CHARGE] = "charge",
        [HEFT_EVENT_RELOAD] = "reload",
        [HEFT_EVENT_DRY_FIRE] = "dry_fire",
        [HEFT_EVENT_LOCK] = "lock",
        [HEFT_EVENT_ABILITY_START] = "ability_start",
        [HEFT_EVENT_ABILITY_END] = "ability_end",
        [HEFT_EVENT_PARRY] = "parry",
    };
    return type < sizeof names / sizeof *names && names[type] ? names[type] : "unknown";
}
