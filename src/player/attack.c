// Close combat: which presses go to the melee, and what its move asks of the body.
#include "loadout.h"
#include "phases.h"
#include "rules.h"

#include <heft/timer.h>

static bool attack_is_unarmed(const heft_transaction *call) {
    return loadout_has_any(call->tuning, HEFT_WEAPON_AXE) &&
           LOADOUT_CHOSEN_AXE(call->player)->state != HEFT_AXE_HELD;
}

// With the axe away, the fire button recalls it.
static uint32_t attack_buttons(const heft_transaction *call) {
    return attack_is_unarmed(call) ? HEFT_BUTTON_HEAVY : HEFT_BUTTON_HEAVY | HEFT_BUTTON_FIRE;
}

static uint32_t attack_presses(const heft_transaction *call, heft_intent intent) {
    const heft_player *player = call->player;
    const uint32_t presses = intent.pressed & attack_buttons(call);
    const bool raises = (intent.down & HEFT_BUTTON_AIM) && player->stance == HEFT_WEAPON_AXE;
    return presses && !raises && heft_player_may(player, HEFT_ACTIVITY_SWING) ? presses : 0;
}

void heft_player_step_melee(heft_transaction *call, const heft_player_input *input,
                            heft_intent intent) {
    heft_player *player = call->player;
    const bool enabled = call->tuning->player.melee;
    if (!enabled && player->melee.phase == HEFT_MELEE_IDLE) {
        return;
    }
    const bool unarmed = attack_is_unarmed(call);
    player->inner.attacking &= intent.down;
    player->inner.attacking |= attack_presses(call, intent);
    const bool directed = heft_length(heft_flatten(input->facing)) > 0.0f;
    // A chain does not go on to its next move once attacks are forbidden.
    const bool refused = player->melee.phase == HEFT_MELEE_RECOVERING &&
                         !heft_player_may(player, HEFT_ACTIVITY_SWING);
    const heft_melee_input orders = {
        .target = player->camera.lock,
        .owner = heft_player_transform(player),
        .direction = directed ? input->facing : heft_direction(player->look.yaw, 0.0f),
        .light = (player->inner.attacking & HEFT_BUTTON_FIRE) != 0,
        .heavy = (player->inner.attacking & HEFT_BUTTON_HEAVY) != 0,
        .unarmed = unarmed,
        .with_axe = loadout_has_any(call->tuning, HEFT_WEAPON_AXE),
        .cancel = !enabled || (player->inner.cancelled & HEFT_ACTIVITY_SWING),
        .forget = refused || (player->inner.kept & HEFT_BUTTON_ROLL)};
    const heft_context context = heft_transaction_for_weapon(
        call, unarmed ? HEFT_WEAPON_NUMBER(HEFT_WEAPON_MELEE, 0) : player->weapon);
    heft_transaction_note(call,
                          heft_melee_step(&player->melee, &call->tuning->melee, &orders, &context));
}

// The buttons whose presses must wait for what is under way.
static uint32_t attack_waiting_buttons(const heft_transaction *call) {
    if (call->player->melee.phase == HEFT_MELEE_STRIKING) {
        return HEFT_BUTTON_ROLL;
    }
    const bool rolling = call->player->motor.mode == HEFT_MOTOR_ROLL;
    return rolling && call->tuning->player.melee ? attack_buttons(call) : 0;
}

void heft_player_keep_presses(heft_transaction *call, heft_intent *intent) {
    heft_player_inner *inner = &call->player->inner;
    const uint32_t waiting = attack_waiting_buttons(call);
    if (inner->kept_left == 0.0f || call->player->vitals.health <= 0.0f) {
        inner->kept = 0;
    }
    inner->kept_left = heft_time_count_down(inner->kept_left, call->context.dt);
    if (intent->pressed & waiting) {
        inner->kept = intent->pressed & waiting;
        inner->kept_left = call->tuning->melee.buffer_time;
    }
    intent->pressed = (intent->pressed | inner->kept) & ~waiting;
    inner->kept &= waiting;
}

void heft_player_drive_melee(const heft_transaction *call, heft_motor_input *orders) {
    const heft_player *player = call->player;
    if (player->melee.phase == HEFT_MELEE_IDLE || (player->inner.cancelled & HEFT_ACTIVITY_SWING)) {
        return;
    }
    orders->facing = player->melee.facing;
    if (heft_length(player->melee.velocity) > 0.0f) {
        orders->dash = player->melee.velocity;
        orders->dash_time = call->context.dt;
    }
}
