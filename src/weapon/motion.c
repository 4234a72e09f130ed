// What the weapon in hand tells the animator.
#include <heft/axe.h>
#include <heft/bow.h>
#include <heft/gun.h>
#include <heft/melee.h>

#define MOTION_LEAST_LENGTH 1e-4f // m; in a motion, 0 stands for the default

void heft_axe_motion(const heft_axe *axe, bool aiming, heft_motion *motion) {
    static const uint32_t actions[] = {[HEFT_AXE_THROW] = HEFT_ACTION_THROW,
                                       [HEFT_AXE_SWING] = HEFT_ACTION_SWING,
                                       [HEFT_AXE_REACH] = HEFT_ACTION_REACH,
                                       [HEFT_AXE_CATCH] = HEFT_ACTION_CATCH};
    if (!axe || !motion) {
        return;
    }
    motion->stance = HEFT_WEAPON_AXE;
    motion->armed = axe->state == HEFT_AXE_HELD;
    motion->axe = axe->centre;
    if (axe->action >= HEFT_AXE_THROW && axe->action <= HEFT_AXE_CATCH) {
        motion->action = actions[axe->action];
        motion->action_progress = axe->action_progress;
        motion->action_strike = axe->action_strike;
    } else if (aiming && axe->state == HEFT_AXE_HELD) {
        motion->action = HEFT_ACTION_AIM;
    }
}

void heft_bow_motion(const heft_bow *bow, const heft_bow_def *def, heft_motion *motion) {
    if (!bow || !def || !motion) {
        return;
    }
    motion->stance = HEFT_WEAPON_BOW;
    motion->brace = heft_max(def->brace, MOTION_LEAST_LENGTH);
    motion->draw_length = heft_max(def->draw_length, MOTION_LEAST_LENGTH);
    if (bow->drawing) {
        motion->action = HEFT_ACTION_DRAW;
        motion->draw = bow->charge;
    } else if (bow->loose_progress < 1.0f) {
        motion->action = HEFT_ACTION_LOOSE;
        motion->action_progress = bow->loose_progress;
    }
}

void heft_gun_motion(const heft_gun *gun, heft_transform eye, bool sights, heft_motion *motion) {
    if (!gun || !motion) {
        return;
    }
    motion->stance = HEFT_WEAPON_GUN;
    motion->action = sights ? HEFT_ACTION_AIM : HEFT_ACTION_NONE;
    if (gun->reloading) {
        motion->action = HEFT_ACTION_RELOAD;
        motion->action_progress = gun->reload_progress;
    }
    motion->pistol = gun->inner.pistol;
    motion->gun =
        gun->inner.third_person ? (heft_transform){0} : heft_transform_multiply(eye, gun->pose);
}

void heft_melee_motion(const heft_melee *melee, heft_motion *motion) {
    if (!melee || !motion || melee->phase == HEFT_MELEE_IDLE) {
        return;
    }
    const bool charging = melee->phase == HEFT_MELEE_CHARGING;
    motion->action = charging ? HEFT_ACTION_CHARGE : melee->action;
    motion->action_progress = charging ? melee->charge : melee->progress;
    motion->action_strike = melee->strike;
}
