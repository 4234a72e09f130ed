// The damage formulas, and health and poise. Weapons only report hits: the host applies these.
#ifndef HEFT_DAMAGE_H
#define HEFT_DAMAGE_H

#include "context.h"
#include "random.h"

typedef struct heft_stats {
    float attack;          // 0 or more
    float defence;         // 0 or more; with 0, it cannot hurt a target that has some
    float bonus;           // share added to the damage dealt; -1 or more
    float reduction;       // share taken off the damage received; 0 to 1
    float critical_chance; // 0 to 1
    float critical_damage; // share added by a critical hit; 0 or more
} heft_stats;

typedef struct heft_damage {
    float health;      // to take
    float poise;       // to take
    uint32_t critical; // 1 or 0
} heft_damage;

typedef struct heft_vitals_def {
    float health;          // when whole
    float poise;           // when whole
    float poise_delay;     // s after a hit before poise recovers
    float poise_recovery;  // share of the whole a second
    float health_delay;    // s after a hit before health recovers
    float health_recovery; // share of the whole a second
} heft_vitals_def;

typedef struct heft_vitals {
    float health; // 0 is dead
    float poise;
    float since_hit; // s, up to an hour, which is also where it starts
} heft_vitals;

typedef enum heft_harm {
    HEFT_HARM_NONE = 0, // it was dead already, or the damage was zero
    HEFT_HARM_HURT = 1,
    HEFT_HARM_STAGGERED = 2, // its poise ran out, and is whole again
    HEFT_HARM_KILLED = 3,
} heft_harm;

HEFT_API heft_stats heft_stats_default(void);

// With attacker a and target t, and never below 0:
//
//     critical = 1 + a.critical_damage with probability a.critical_chance, else 1
//     health   = blow.scale * a.attack * critical * (1 + a.bonus + blow.bonus) * (1 - t.reduction)
//                * a.defence / (a.defence + t.defence)      (the last factor is 1 if both are 0)
//     poise    = blow.poise
//
// It draws one random number, whatever the chance.
HEFT_API heft_status heft_damage_roll(const heft_stats *attacker, const heft_stats *target,
                                      heft_blow blow, heft_random *random, heft_damage *damage);

// Damage that nothing reduces: a.attack * critical * (1 + a.bonus). It takes no poise.
HEFT_API heft_status heft_damage_roll_true(const heft_stats *attacker, heft_random *random,
                                           heft_damage *damage);

HEFT_API heft_vitals_def heft_vitals_default_def(void);
HEFT_API heft_status heft_vitals_init(heft_vitals *vitals, const heft_vitals_def *def);

// Recovers. It takes no input, and uses only the context's `dt`.
HEFT_API heft_status heft_vitals_step(heft_vitals *vitals, const heft_vitals_def *def,
                                      const heft_context *context);

// `harm` may be null.
HEFT_API heft_status heft_vitals_hurt(heft_vitals *vitals, const heft_vitals_def *def,
                                      heft_damage damage, heft_harm *harm);

#endif
