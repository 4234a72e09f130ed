#include "weapon/strike.h"

#include "weapon/projectile.h"

#include <heft/query.h>

#include <string.h>

// s for which debris is passed through after a smash, so that a weapon does not go on to strike
// each piece of what it has just broken.
#define STRIKE_DEBRIS_PAUSE 0.2f
#define STRIKE_CHARACTER_RUMBLE 0.7f
#define STRIKE_OBJECT_RUMBLE 0.35f
#define STRIKE_DEBRIS_STRENGTH 0.4f

// The latest comes first, as a query can pass through only a few. By the time that the list is
// full, its last owners are far behind.
bool heft_struck_add(heft_struck *struck, heft_body_id owner) {
    uint32_t place = 0;
    while (place < struck->count && place < HEFT_MAX_STRUCK - 1 && struck->owners[place] != owner) {
        place++;
    }
    const bool is_new = place == struck->count || struck->owners[place] != owner;
    memmove(struck->owners + 1, struck->owners, place * sizeof *struck->owners);
    struck->owners[0] = owner;
    struck->count += place == struck->count;
    return is_new;
}

heft_query heft_strike_query(const heft_strike *strike, uint32_t need_flags) {
    const heft_struck *struck = strike->struck;
    const bool skips_debris = struck->debris_pause > 0.0f || strike->attack == HEFT_ATTACK_RETURN;
    heft_query query = heft_query_make(strike->context, HEFT_PURPOSE_PROJECTILE,
                                       skips_debris ? HEFT_BODY_DEBRIS : 0);
    query.need_flags = need_flags;
    for (uint32_t i = 0; i < struck->count && i < HEFT_MAX_IGNORED; i++) {
        heft_query_ignore(&query, struck->owners[i]);
    }
    return query;
}

bool heft_strike_hit(const heft_strike *strike, const heft_hit *hit, heft_vec3 velocity, float late,
                     heft_event *event) {
    *event = heft_hit_event(hit, strike->weapon, velocity, late);
    event->blow = heft_blow_on_part(strike->blow, hit->part, strike->head_bonus);
    event->attack = strike->attack;
    event->strength = hit->flags & HEFT_BODY_DEBRIS ? STRIKE_DEBRIS_STRENGTH : 1.0f;
    event->rumble = event->strength * (hit->flags & HEFT_BODY_CHARACTER ? STRIKE_CHARACTER_RUMBLE
                                                                        : STRIKE_OBJECT_RUMBLE);
    if (!heft_struck_add(strike->struck, heft_hit_owner(hit))) {
        return false;
    }
    if (hit->flags & (HEFT_BODY_BREAKABLE | HEFT_BODY_DEBRIS)) {
        strike->struck->debris_pause = STRIKE_DEBRIS_PAUSE;
    }
    heft_emit(strike->context, *event);
    return true;
}
