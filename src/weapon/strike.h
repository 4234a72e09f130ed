// A blow that goes on after a hit, as a swing and an axe in flight do. It hits each owner once.
#ifndef HEFT_WEAPON_STRIKE_H
#define HEFT_WEAPON_STRIKE_H

#include <heft/melee.h>

typedef struct heft_strike {
    heft_struck *struck;
    const heft_context *context;
    heft_blow blow;
    float head_bonus;
    uint32_t weapon; // heft_weapon
    uint32_t attack; // heft_attack
} heft_strike;

// False when it had been struck already.
bool heft_struck_add(heft_struck *struck, heft_body_id owner);

// Passes through the owners struck last.
heft_query heft_strike_query(const heft_strike *strike, uint32_t need_flags);

// Fills `event` in, and emits it unless the owner has been struck already. Returns whether it did.
bool heft_strike_hit(const heft_strike *strike, const heft_hit *hit, heft_vec3 velocity, float late,
                     heft_event *event);

#endif
