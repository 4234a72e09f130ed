// Close combat: which presses go to the melee, and what its move asks of the body.
#include "loadout.h"
#include "phases.h"
#include "rules.h"

#include <heft/timer.h>

// The fire button throws while aiming and recalls with the axe away, and then it is not the
// melee's.
static uint32_t attack_presses(const heft_player *player, heft_intent intent, bool unarmed) {
    const uint32_t buttons = unarmed ? HEFT_BUTTON_HEAVY : HEFT_BUTTON_HEAVY | HEFT_BUTTON_FIRE;
    const uint32_t presses = intent.pressed & buttons;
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
    const bool has_axe = loadout_has_any(call->tuning, HEFT_WEAPON_AXE);
    const bool unarmed = has_axe && LOADOUT_CHOSEN_AXE(player)->state != HEFT_AXE_HELD;
    player->inner.attacking &= intent.down;
    player->inner.attacking |= attack_presses(player, intent, unarmed);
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
        .with_axe = has_axe,
        .cancel = !enabled || (player->inner.cancelled & HEFT_ACTIVITY_SWING),
        .forget = refused || player->inner.roll_wait > 0.0f};
    const heft_context context = heft_transaction_for_weapon(
        call, unarmed ? HEFT_WEAPON_NUMBER(HEFT_WEAPON_MELEE, 0) : player->weapon);
    heft_transaction_note(call,
                          heft_melee_step(&player->melee, &call->tuning->melee, &orders, &context));
}

void heft_player_keep_roll(heft_transaction *call, heft_intent *intent) {
    heft_player *player = call->player;
    float *wait = &player->inner.roll_wait;
    if (player->melee.phase != HEFT_MELEE_STRIKING) {
        intent->pressed |= *wait > 0.0f ? HEFT_BUTTON_ROLL : 0u;
        *wait = 0.0f;
    } else if (intent->pressed & HEFT_BUTTON_ROLL) {
        *wait = call->tuning->melee.buffer_time;
    } else {
        *wait = heft_time_count_down(*wait, call->context.dt);
    }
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
