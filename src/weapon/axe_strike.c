#include "core/ask.h"
#include "weapon/axe_parts.h"
#include "weapon/projectile.h"

#include <string.h>

// s for which debris is passed through after a smash, so that the axe does not go on to strike each
// piece of what it has just broken.
#define AXE_DEBRIS_PAUSE 0.2f
#define AXE_CHARACTER_RUMBLE 0.7f
#define AXE_OBJECT_RUMBLE 0.35f
#define AXE_DEBRIS_STRENGTH 0.4f

void heft_axe_begin_leg(heft_axe *axe) {
    memset(axe->inner.struck, 0, sizeof axe->inner.struck);
    axe->inner.struck_count = 0;
    axe->inner.debris_pause = 0.0f;
}

// The list is a ring: by the time it is full, its oldest bodies are far behind.
void heft_axe_note_struck(heft_axe *axe, heft_body_id body) {
    axe->inner.struck[axe->inner.struck_count++ % HEFT_AXE_MAX_STRUCK] = body;
}

static bool axe_has_struck(const heft_axe *axe, heft_body_id body) {
    for (uint32_t i = 0; i < axe->inner.struck_count && i < HEFT_AXE_MAX_STRUCK; i++) {
        if (axe->inner.struck[i] == body) {
            return true;
        }
    }
    return false;
}

heft_query heft_axe_query(const heft_axe_work *work, uint32_t need_flags) {
    const heft_axe_inner *inner = &work->axe->inner;
    const bool skips_debris = inner->debris_pause > 0.0f || work->axe->state == HEFT_AXE_RETURNING;
    heft_query query = heft_query_make(work->context, HEFT_PURPOSE_PROJECTILE,
                                       skips_debris ? HEFT_BODY_DEBRIS : 0);
    query.need_flags = need_flags;
    for (uint32_t back = 1; back <= inner->struck_count && back <= HEFT_MAX_IGNORED; back++) {
        heft_query_ignore(&query,
                          inner->struck[(inner->struck_count - back) % HEFT_AXE_MAX_STRUCK]);
    }
    return query;
}

bool heft_axe_strike(const heft_axe_work *work, const heft_hit *hit, heft_vec3 velocity,
                     heft_blow blow, float late, heft_event *event) {
    heft_axe *axe = work->axe;
    *event = heft_hit_event(hit, HEFT_WEAPON_AXE, velocity, late);
    event->blow = blow;
    event->strength = hit->flags & HEFT_BODY_DEBRIS ? AXE_DEBRIS_STRENGTH : 1.0f;
    event->rumble = event->strength *
                    (hit->flags & HEFT_BODY_CHARACTER ? AXE_CHARACTER_RUMBLE : AXE_OBJECT_RUMBLE);
    if (axe_has_struck(axe, hit->body)) {
        return false;
    }
    heft_axe_note_struck(axe, hit->body);
    if (hit->flags & (HEFT_BODY_BREAKABLE | HEFT_BODY_DEBRIS)) {
        axe->inner.debris_pause = AXE_DEBRIS_PAUSE;
    }
    return true;
}

heft_event heft_axe_event(const heft_axe *axe, heft_event_type type, float rumble, float late) {
    return (heft_event){.type = type,
                        .detail = HEFT_WEAPON_AXE,
                        .point = axe->centre,
                        .direction = heft_normalize(axe->velocity),
                        .speed = heft_length(axe->velocity),
                        .strength = 1.0f,
                        .rumble = rumble,
                        .late = late};
}
