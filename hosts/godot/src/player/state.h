// The struct of a HeftPlayer, which the files of this folder share.
#ifndef HEFT_GODOT_PLAYER_STATE_H
#define HEFT_GODOT_PLAYER_STATE_H

#include "shared/actor.h"
#include "show/archery.h"
#include "show/puppet.h"

#include <heft/breaking.h>
#include <heft/hitbox.h>
#include <heft/player.h>

#define PLAYER_AXES (1 + HEFT_MAX_EXTRA_WEAPONS)
#define PLAYER_WEAPON_KINDS 3

typedef struct player_state {
    heft_player hero;
    heft_animator animator;
    heft_random random; // for damage
    uint32_t animated;  // 1 when `animator` is in use
    uint32_t unused;
} player_state;

typedef enum player_control {
    CONTROL_INPUT_MAP = 0,
    CONTROL_SCRIPT = 1,
} player_control;

typedef struct player {
    actor actor;
    player_state now, before;
    bool started; // `now` has been initialised

    // The tuning of this step, with the loadout and the abilities.
    heft_tuning tuning;
    gd_value extras[PLAYER_WEAPON_KINDS], abilities;
    gd_id ability_ids[HEFT_MAX_ABILITIES];
    heft_key keys[HEFT_MAX_ABILITIES][HEFT_MAX_KEYS];
    heft_animation animations[HEFT_MAX_ABILITIES];
    bool overloaded; // it has said that it has too many weapons or abilities

    // Controls.
    heft_player_input input; // for the next step
    uint32_t control, captures_mouse, inverts_y, seed, forbidden;
    float mouse_sensitivity, stick_speed;
    uint32_t muted; // buttons that are down from before the mouse was captured
    uint32_t early; // buttons that went down in the last step before Godot said so
    gd_id listener;

    // Its presence in the world.
    uint32_t layer, layer_given, mask_given;
    heft_body_id self;
    gd_value body, shape; // RIDs
    float radius, height; // of that shape
    gd_affine placed;     // the node's transform as it was last set here
    heft_stuck_weapons stuck[2];

    // Its figure.
    uint32_t shows_model, fits_model, has_hitboxes, shows_weapons;
    gd_id chosen_skeleton, found_skeleton, hero_model;
    gd_value bone_map;
    bool figure_stale, ghostly;
    puppet *puppet;  // null without a figure
    gd_value meshes; // its MeshInstance3Ds
    float fade;
    heft_hitboxes hitboxes;
    heft_body_id hitbox_ids[HEFT_HITBOX_COUNT];

    // Its weapons' models and its camera.
    gd_value axe_scene, gun_scene;
    prop axes[PLAYER_AXES], gun, quiver;
    archery archery;
    uint32_t uses_camera, shows_reticle;
    gd_id chosen_camera, own_camera, reticle;
    float reticle_opacity;
} player;

static inline const heft_axe *player_axe(const heft_player *hero, uint32_t index) {
    return index == 0 ? &hero->axe : &hero->extra_axes[index - 1];
}

// Which weapon of its kind is in hand.
static inline uint32_t player_weapon_index(const heft_player *hero) {
    return hero->weapon / HEFT_WEAPON_NUMBER(0, 1);
}

static inline const heft_gun *player_gun(const heft_player *hero) {
    uint32_t index = hero->stance == HEFT_WEAPON_GUN ? player_weapon_index(hero) : 0;
    return index == 0 ? &hero->gun : &hero->extra_guns[index - 1];
}

static inline const heft_gun_def *player_gun_def(const player *self) {
    const heft_player *hero = &self->now.hero;
    uint32_t index = hero->stance == HEFT_WEAPON_GUN ? player_weapon_index(hero) : 0;
    return index == 0 ? &self->tuning.gun : &self->tuning.loadout.guns[index - 1];
}

#endif
