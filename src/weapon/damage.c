#include "core/check.h"

#include <heft/damage.h>
#include <heft/field.h>

#define VITALS_LONG_AGO 3600.0f // s

static const heft_field stats_fields[] = {
    HEFT_NUMBER_ROW(heft_stats, attack, 20, 0, 1e6, "", "Damage before all factors"),
    HEFT_NUMBER_ROW(heft_stats, defence, 10, 0, 1e6, "",
                    "Weighed against the other side's defence"),
    HEFT_NUMBER_ROW(heft_stats, bonus, 0, -1, 1000, "", "Share added to the damage dealt"),
    HEFT_NUMBER_ROW(heft_stats, reduction, 0, 0, 1, "", "Share taken off the damage received"),
    HEFT_NUMBER_ROW(heft_stats, critical_chance, 0.1, 0, 1, "", "Chance that a hit is critical"),
    HEFT_NUMBER_ROW(heft_stats, critical_damage, 0.5, 0, 1000, "", "Share added by a critical hit"),
};

const heft_section heft_stats_section =
    HEFT_SECTION("stats", "The player's side of the damage formula", stats_fields);

static const heft_field vitals_fields[] = {
    HEFT_NUMBER_ROW(heft_vitals_def, health, 100, 1, 1e6, "", "Health when whole"),
    HEFT_NUMBER_ROW(heft_vitals_def, poise, 100, 1, 1e6, "", "Poise taken before a stagger"),
    HEFT_NUMBER_ROW(heft_vitals_def, poise_delay, 2, 0, 600, "s",
                    "Pause after a hit before poise recovers"),
    HEFT_NUMBER_ROW(heft_vitals_def, poise_recovery, 0.5, 0, 100, "1/s",
                    "Share of the poise that recovers a second"),
    HEFT_NUMBER_ROW(heft_vitals_def, health_delay, 6, 0, 600, "s",
                    "Pause after a hit before health recovers"),
    HEFT_NUMBER_ROW(heft_vitals_def, health_recovery, 0.05, 0, 100, "1/s",
                    "Share of the health that recovers a second"),
};

const heft_section heft_vitals_section =
    HEFT_SECTION("vitals", "The player's health and poise", vitals_fields);

heft_stats heft_stats_default(void) {
    heft_stats stats;
    heft_section_reset(&heft_stats_section, &stats);
    return stats;
}

heft_vitals_def heft_vitals_default_def(void) {
    heft_vitals_def def;
    heft_section_reset(&heft_vitals_section, &def);
    return def;
}

static heft_damage damage_roll_attack(const heft_stats *attacker, float weapon_bonus,
                                      heft_random *random) {
    // The draw is under 1 and never under 0, so chances of 0 and 1 are exact.
    const bool critical = heft_random_range(random, 0.0f, 1.0f) < attacker->critical_chance;
    const float factor = critical ? 1.0f + attacker->critical_damage : 1.0f;
    const float bonus = heft_max(1.0f + attacker->bonus + weapon_bonus, 0.0f);
    return (heft_damage){.health = attacker->attack * factor * bonus, .critical = critical};
}

// Finite and not negative. Damage has no upper limit, as the formula multiplies large stats.
static heft_status damage_check_amounts(float first, float second) {
    if (!isfinite(first) || !isfinite(second)) {
        return HEFT_ERROR_NOT_FINITE;
    }
    return first < 0.0f || second < 0.0f ? HEFT_ERROR_RANGE : HEFT_OK;
}

heft_status heft_damage_roll(const heft_stats *attacker, const heft_stats *target, heft_blow blow,
                             heft_random *random, heft_damage *damage) {
    const heft_status checks[] = {
        random && damage ? HEFT_OK : HEFT_ERROR_NULL,
        heft_section_check(&heft_stats_section, attacker, NULL),
        heft_section_check(&heft_stats_section, target, NULL),
        damage_check_amounts(blow.scale, blow.poise),
        heft_check_floats((const float[]){blow.scale, blow.bonus}, 2),
    };
    for (uint32_t i = 0; i < HEFT_COUNT_OF(checks); i++) {
        if (checks[i] != HEFT_OK) {
            return checks[i];
        }
    }
    const float defences = attacker->defence + target->defence;
    const float share = defences > 0.0f ? attacker->defence / defences : 1.0f;
    *damage = damage_roll_attack(attacker, blow.bonus, random);
    damage->health *= blow.scale * (1.0f - target->reduction) * share;
    damage->poise = blow.poise;
    return HEFT_OK;
}

heft_status heft_damage_roll_true(const heft_stats *attacker, heft_random *random,
                                  heft_damage *damage) {
    const heft_status status = random && damage
                                   ? heft_section_check(&heft_stats_section, attacker, NULL)
                                   : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        *damage = damage_roll_attack(attacker, 0.0f, random);
    }
    return status;
}

heft_status heft_vitals_init(heft_vitals *vitals, const heft_vitals_def *def) {
    const heft_status status =
        vitals ? heft_section_check(&heft_vitals_section, def, NULL) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        *vitals = (heft_vitals){def->health, def->poise, VITALS_LONG_AGO};
    }
    return status;
}

// Only the part of the step after the pause counts, so every rate recovers the same.
static float vitals_recover(float value, float whole, float rate, float past_delay, float dt) {
    return heft_min(value + whole * rate * heft_clamp(past_delay, 0.0f, dt), whole);
}

heft_status heft_vitals_step(heft_vitals *vitals, const heft_vitals_def *def,
                             const heft_context *context) {
    const heft_status status = heft_check_step(vitals, &heft_vitals_section, def, def, context);
    if (status != HEFT_OK) {
        return status;
    }
    vitals->since_hit = heft_min(vitals->since_hit + context->dt, VITALS_LONG_AGO);
    if (vitals->health > 0.0f) {
        vitals->health = vitals_recover(vitals->health, def->health, def->health_recovery,
                                        vitals->since_hit - def->health_delay, context->dt);
        vitals->poise = vitals_recover(vitals->poise, def->poise, def->poise_recovery,
                                       vitals->since_hit - def->poise_delay, context->dt);
    }
    return HEFT_OK;
}

static heft_harm vitals_take(heft_vitals *vitals, const heft_vitals_def *def, heft_damage damage) {
    if (vitals->health <= 0.0f || (damage.health == 0.0f && damage.poise == 0.0f)) {
        return HEFT_HARM_NONE;
    }
    vitals->since_hit = 0.0f;
    vitals->health = heft_max(vitals->health - damage.health, 0.0f);
    vitals->poise = heft_max(vitals->poise - damage.poise, 0.0f);
    if (vitals->health == 0.0f) {
        return HEFT_HARM_KILLED;
    }
    if (vitals->poise == 0.0f) {
        vitals->poise = def->poise;
        return HEFT_HARM_STAGGERED;
    }
    return HEFT_HARM_HURT;
}

heft_status heft_vitals_hurt(heft_vitals *vitals, const heft_vitals_def *def, heft_damage damage,
                             heft_harm *harm) {
    heft_status status =
        vitals ? heft_section_check(&heft_vitals_section, def, NULL) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = damage_check_amounts(damage.health, damage.poise);
    }
    if (status != HEFT_OK) {
        return status;
    }
    const heft_harm result = vitals_take(vitals, def, damage);
    if (harm) {
        *harm = result;
    }
    return HEFT_OK;
}
