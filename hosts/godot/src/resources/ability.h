// HeftAbility: an action of the user's own, as a resource that a script may extend.
#ifndef HEFT_GODOT_ABILITY_H
#define HEFT_GODOT_ABILITY_H

#include "engine/instance.h"

#include <heft/ability.h>
#include <heft/keys.h>

typedef struct ability {
    gd_instance base;
    heft_ability def; // without the masks and the animation
    uint32_t needs, forbidden_by, forbids, ends, ended_by, refilled_by;
    gd_value action, keys;
    uint32_t layer;
    heft_key poses[HEFT_MAX_KEYS];
    uint32_t pose_count;
} ability;

extern const gd_class ability_class;

// As the ability at `index` of a player's set. Its action is the button HEFT_BUTTON_OWN << index.
heft_ability ability_def(const ability *self, uint32_t index);

#endif
