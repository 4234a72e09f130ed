#include "weapon/axe_parts.h"
#include "weapon/projectile.h"

#include <heft/query.h>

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

// The latest comes first, as a query can pass through only a few. By the time that the list is
// full, its last bodies are far behind.
bool heft_axe_note_struck(heft_axe *axe, heft_body_id body) {
    heft_axe_inner *inner = &axe->inner;
    uint32_t place = 0;
    while (place < inner->struck_count && place < HEFT_AXE_MAX_STRUCK - 1 &&
           inner->struck[place] != body) {
        place++;
    }
    const bool is_new = place == inner->struck_count || inner->struck[place] != body;
    memmove(inner->struck + 1, inner->struck, place * sizeof *inner->struck);
    inner->struck[0] = body;
    inner->struck_count += place == inner->struck_count;
    return is_new;
}

heft_query heft_axe_query(const heft_axe_work *work, uint32_t need_flags) {
    const heft_axe_inner *inner = &work->axe->inner;
    const bool skips_debris = inner->debris_pause > 0.0f || work->axe->state == HEFT_AXE_RETURNING;
    heft_query query = heft_query_make(work->context, HEFT_PURPOSE_PROJECTILE,
                                       skips_debris ? HEFT_BODY_DEBRIS : 0);
    query.need_flags = need_flags;
    for (uint32_t i = 0; i < inner->struck_count && i < HEFT_MAX_IGNORED; i++) {
        heft_query_ignore(&query, inner->struck[i]);
    }
    return query;
}

bool heft_axe_strike(const heft_axe_work *work, const heft_hit *hit, heft_vec3 velocity,
                     heft_blow blow, float late, heft_event *event) {
    heft_axe *axe = work->axe;
    *event = heft_hit_event(hit, HEFT_WEAPON_AXE, velocity, late);
    event->blow = blow;
    event->attack = axe->state == HEFT_AXE_HELD        ? HEFT_ATTACK_SWING
                    : axe->state == HEFT_AXE_RETURNING ? HEFT_ATTACK_RETURN
                                                       : HEFT_ATTACK_THROW;
    event->strength = hit->flags & HEFT_BODY_DEBRIS ? AXE_DEBRIS_STRENGTH : 1.0f;
    event->rumble = event->strength *
                    (hit->flags & HEFT_BODY_CHARACTER ? AXE_CHARACTER_RUMBLE : AXE_OBJECT_RUMBLE);
    if (!heft_axe_note_struck(axe, hit->body)) {
        return false;
    }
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
