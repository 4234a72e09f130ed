// A hash of the values that a player shows, in an order that never changes. What a later release
// adds may join it only where it is not zero, so that the same play keeps the same hash.
#include <heft/player.h>

#include <string.h>

static uint64_t hash_word(uint64_t hash, uint32_t word) {
    const unsigned char bytes[] = {(unsigned char)word, (unsigned char)(word >> 8),
                                   (unsigned char)(word >> 16), (unsigned char)(word >> 24)};
    return heft_hash(hash, bytes, sizeof bytes);
}

static uint64_t hash_float(uint64_t hash, float value) {
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return hash_word(hash, word);
}

static uint64_t hash_vector(uint64_t hash, heft_vec3 v) {
    return hash_float(hash_float(hash_float(hash, v.x), v.y), v.z);
}

static uint64_t hash_angles(uint64_t hash, heft_angles angles) {
    return hash_vector(hash, heft_v3(angles.yaw, angles.pitch, angles.roll));
}

static uint64_t hash_axe(uint64_t hash, const heft_axe *axe) {
    hash = hash_word(hash_word(hash_word(hash, axe->state), axe->action), axe->throws);
    return hash_vector(hash_float(hash, axe->action_time), axe->centre);
}

static uint64_t hash_weapons(uint64_t hash, const heft_player *player) {
    hash = hash_word(hash_word(hash, player->weapon), player->aiming);
    hash = hash_float(hash_axe(hash, &player->axe), player->gun.cooldown);
    for (uint32_t i = 0; i < HEFT_MAX_EXTRA_WEAPONS; i++) {
        if (player->extra_axes[i].throws > 0) {
            hash = hash_axe(hash, &player->extra_axes[i]);
        }
        if (player->extra_guns[i].cooldown > 0.0f) {
            hash = hash_float(hash, player->extra_guns[i].cooldown);
        }
        if (player->extra_guns[i].spent > 0) {
            hash = hash_word(hash, player->extra_guns[i].spent);
        }
    }
    if (player->gun.spent > 0) {
        hash = hash_float(hash_word(hash, player->gun.spent), player->gun.reload_progress);
    }
    if (player->melee.move != 0) {
        hash = hash_word(hash_word(hash, player->melee.move), player->melee.phase);
        hash = hash_float(hash_float(hash, player->melee.time), player->melee.charge);
    }
    hash = hash_word(hash_float(hash, player->bow.charge), player->bow.loosed);
    for (uint32_t i = 0; i < HEFT_MAX_ARROWS; i++) {
        const heft_arrow *arrow = &player->bow.arrows[i];
        if (arrow->state != HEFT_ARROW_NONE) {
            hash = hash_vector(hash_word(hash, arrow->state), arrow->pose.position);
        }
    }
    return hash;
}

uint64_t heft_player_hash(const heft_player *player) {
    if (!player) {
        return 0;
    }
    const heft_motor *motor = &player->motor;
    uint64_t hash = hash_vector(hash_vector(0, motor->feet), motor->velocity);
    hash = hash_word(hash_float(hash, motor->yaw), motor->mode);
    hash = hash_float(hash_word(hash, player->climb.phase), player->climb.progress);
    hash = hash_angles(hash_angles(hash, player->look), player->aim);
    hash = hash_angles(hash_vector(hash, player->camera.eye), player->shake.angles);
    hash = hash_float(hash_float(hash, player->vitals.health), player->vitals.poise);
    if (player->camera.lock != 0) {
        hash = hash_vector(hash, player->camera.lock_point);
    }
    for (uint32_t i = 0; i < HEFT_MAX_ABILITIES; i++) {
        if (player->abilities.active & HEFT_ACTIVITY_OWN(i)) {
            hash = hash_float(hash_word(hash, i), player->abilities.items[i].time);
        }
    }
    return hash_weapons(hash, player);
}
