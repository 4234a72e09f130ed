// Finds a player's weapons. Of each kind, index 0 is the tuning's own and the rest are the
// loadout's.
#ifndef HEFT_PLAYER_LOADOUT_H
#define HEFT_PLAYER_LOADOUT_H

#include <heft/player.h>

// The state of an axe or a gun, which is const if `player` is. Any index gives one of them.
#define LOADOUT_STATE(player, own, extra, index) \
    ((index)-1u < HEFT_MAX_EXTRA_WEAPONS ? &(player)->extra[(index)-1u] : &(player)->own)
#define LOADOUT_AXE(player, index) LOADOUT_STATE(player, axe, extra_axes, index)
#define LOADOUT_GUN(player, index) LOADOUT_STATE(player, gun, extra_guns, index)
#define LOADOUT_AXE_DEF(tuning, index) LOADOUT_STATE(tuning, axe, loadout.axes, index)
#define LOADOUT_BOW_DEF(tuning, index) LOADOUT_STATE(tuning, bow, loadout.bows, index)
#define LOADOUT_GUN_DEF(tuning, index) LOADOUT_STATE(tuning, gun, loadout.guns, index)

// The one of its kind that is in hand, or that comes to hand with its stance.
#define LOADOUT_CHOSEN_AXE(player) LOADOUT_AXE(player, (player)->inner.chosen[HEFT_WEAPON_AXE])
#define LOADOUT_CHOSEN_GUN(player) LOADOUT_GUN(player, (player)->inner.chosen[HEFT_WEAPON_GUN])

// The indices of a kind's weapons: from `first` up to, but not including, `end`.
typedef struct loadout_range {
    uint32_t first, end;
} loadout_range;

static inline loadout_range loadout_of(const heft_tuning *tuning, uint32_t kind) {
    switch (kind) {
    case HEFT_WEAPON_AXE:
        return (loadout_range){tuning->player.no_axe, 1 + tuning->loadout.axe_count};
    case HEFT_WEAPON_BOW:
        return (loadout_range){tuning->player.no_bow, 1 + tuning->loadout.bow_count};
    case HEFT_WEAPON_GUN:
        return (loadout_range){tuning->player.no_gun, 1 + tuning->loadout.gun_count};
    default:
        return (loadout_range){0, 0};
    }
}

static inline bool loadout_has(const heft_tuning *tuning, uint32_t kind, uint32_t index) {
    const loadout_range range = loadout_of(tuning, kind);
    return index >= range.first && index < range.end;
}

static inline bool loadout_has_any(const heft_tuning *tuning, uint32_t kind) {
    const loadout_range range = loadout_of(tuning, kind);
    return range.first < range.end;
}

static inline bool loadout_fits(const heft_loadout *loadout) {
    return loadout->axe_count <= HEFT_MAX_EXTRA_WEAPONS &&
           loadout->bow_count <= HEFT_MAX_EXTRA_WEAPONS &&
           loadout->gun_count <= HEFT_MAX_EXTRA_WEAPONS;
}

// The stance with the bow and the gun put away.
static inline uint32_t loadout_usual_stance(const heft_tuning *tuning) {
    return loadout_has_any(tuning, HEFT_WEAPON_AXE) ? HEFT_WEAPON_AXE : HEFT_WEAPON_MELEE;
}

// The recoil of all its guns: one that was put away goes on settling.
static inline heft_angles loadout_recoil(const heft_player *player, const heft_tuning *tuning) {
    heft_angles recoil = {0};
    const loadout_range guns = loadout_of(tuning, HEFT_WEAPON_GUN);
    for (uint32_t i = guns.first; i < guns.end && i <= HEFT_MAX_EXTRA_WEAPONS; i++) {
        recoil.yaw += LOADOUT_GUN(player, i)->recoil.yaw;
        recoil.pitch += LOADOUT_GUN(player, i)->recoil.pitch;
    }
    return recoil;
}

#endif
