#include "loadout.h"

#include "resources/ability.h"
#include "resources/tuning.h"

#include <string.h>

static uint32_t at_most(uint32_t count, uint32_t most) {
    return count < most ? count : most;
}

const char *loadout_fault(const player *self) {
    if (gd_size(self->abilities) > HEFT_MAX_ABILITIES) {
        return gd_format("only its first %d abilities are used", HEFT_MAX_ABILITIES);
    }
    for (int kind = 0; kind < PLAYER_WEAPON_KINDS; kind++) {
        if (gd_size(self->extras[kind]) > HEFT_MAX_EXTRA_WEAPONS) {
            return gd_format("only its first %d extra weapons of each kind are used",
                             HEFT_MAX_EXTRA_WEAPONS);
        }
    }
    return NULL;
}

static void compose_abilities(player *self, uint32_t count) {
    heft_ability_set *set = &self->tuning.abilities;
    set->count = at_most(count, HEFT_MAX_ABILITIES);
    for (uint32_t i = 0; i < set->count; i++) {
        const ability *own = gd_instance_of(GD_GET(self->abilities, i), &ability_class);
        self->ability_ids[i] = own != NULL ? own->base.id : 0;
        self->animations[i] = (heft_animation){0};
        if (own != NULL) {
            set->items[i] = ability_def(own, i);
            memcpy(self->keys[i], own->poses, own->pose_count * sizeof(heft_key));
            self->animations[i] = (heft_animation){self->keys[i], own->pose_count, own->layer};
        }
    }
}

void loadout_compose(player *self) {
    self->tuning = *actor_tuning(&self->actor);
    self->tuning.player.no_camera |= !self->uses_camera;
    heft_loadout *loadout = &self->tuning.loadout;
    uint32_t *counts[] = {&loadout->axe_count, &loadout->bow_count, &loadout->gun_count};
    uint32_t abilities = gd_size(self->abilities);
    bool overloaded = abilities > HEFT_MAX_ABILITIES;
    for (int kind = 0; kind < PLAYER_WEAPON_KINDS; kind++) {
        uint32_t count = gd_size(self->extras[kind]);
        overloaded |= count > HEFT_MAX_EXTRA_WEAPONS;
        *counts[kind] = at_most(count, HEFT_MAX_EXTRA_WEAPONS);
    }
    for (uint32_t i = 0; i < loadout->axe_count; i++) {
        loadout->axes[i] = tuning_values(GD_GET(self->extras[HEFT_WEAPON_AXE], i))->axe;
    }
    for (uint32_t i = 0; i < loadout->bow_count; i++) {
        loadout->bows[i] = tuning_values(GD_GET(self->extras[HEFT_WEAPON_BOW], i))->bow;
    }
    for (uint32_t i = 0; i < loadout->gun_count; i++) {
        loadout->guns[i] = tuning_values(GD_GET(self->extras[HEFT_WEAPON_GUN], i))->gun;
    }
    compose_abilities(self, abilities);
    if (overloaded && !self->overloaded) {
        gd_error(gd_self(self), loadout_fault(self));
    }
    self->overloaded = overloaded;
}

void loadout_ask(player *self) {
    for (uint32_t i = 0; i < self->tuning.abilities.count && self->actor.playing; i++) {
        gd_value own = gd_object(self->ability_ids[i]);
        if (!(self->now.hero.abilities.active & HEFT_ACTIVITY_OWN(i)) &&
            gd_scripted(own, "_can_start") && !GD_ASK(own, "_can_start", gd_self(self))) {
            self->input.forbid |= HEFT_ACTIVITY_OWN(i);
        }
    }
}

static void call_script(player *self, uint32_t index, const char *method, gd_value more) {
    gd_value own = gd_object(self->ability_ids[index]);
    if (gd_scripted(own, method)) {
        gd_later(own, method, (gd_value[]){gd_self(self), more}, gd_is_nil(more) ? 1 : 2);
    }
}

void loadout_tell(player *self, const heft_event *event, gd_value details) {
    bool starts = event->type == HEFT_EVENT_ABILITY_START;
    bool ends = event->type == HEFT_EVENT_ABILITY_END;
    if ((!starts && !ends && event->type != HEFT_EVENT_PARRY) ||
        event->detail >= self->tuning.abilities.count) {
        return;
    }
    GD_SET(details, "ability", gd_object(self->ability_ids[event->detail]));
    if (starts || ends) {
        call_script(self, event->detail, starts ? "_start" : "_end",
                    starts ? GD_NIL : gd_bool(event->strength > 0));
    }
}

void loadout_tell_step(player *self, float dt) {
    for (uint32_t i = 0; i < self->tuning.abilities.count; i++) {
        if (self->now.hero.abilities.active & HEFT_ACTIVITY_OWN(i)) {
            call_script(self, i, "_step", gd_float(dt));
        }
    }
}
