// Which weapon a player has in hand, and whether it is raised.
#include "loadout.h"
#include "phases.h"
#include "rules.h"

// The tuning may change between steps, and take away what was chosen or in hand.
void heft_player_fit_loadout(heft_transaction *call) {
    heft_player *player = call->player;
    const heft_tuning *tuning = call->tuning;
    for (uint32_t kind = HEFT_WEAPON_AXE; kind <= HEFT_WEAPON_GUN; kind++) {
        if (!loadout_has(tuning, kind, player->inner.chosen[kind])) {
            const loadout_range range = loadout_of(tuning, kind);
            player->inner.chosen[kind] = range.first < range.end ? range.first : 0;
        }
    }
    if (tuning->player.no_axe && player->axe.action + player->axe.state != 0) {
        heft_axe_init(&player->axe); // or its throw would never end
    }
    const bool has_it = loadout_has_any(tuning, player->stance); // never, of bare hands
    const uint32_t stance = has_it ? player->stance : loadout_usual_stance(tuning);
    const uint32_t index = stance == HEFT_WEAPON_MELEE ? 0 : player->inner.chosen[stance];
    if (stance != player->stance) {
        heft_player_take_stance(call, stance);
    }
    player->weapon = HEFT_WEAPON_NUMBER(stance, index);
}

// Another axe takes the hand on the same terms as the gun does.
static void stance_take(heft_transaction *call, uint32_t kind, uint32_t index) {
    heft_player *player = call->player;
    const uint64_t activity = kind == HEFT_WEAPON_BOW ? HEFT_ACTIVITY_BOW : HEFT_ACTIVITY_GUN;
    const bool allowed =
        kind == HEFT_WEAPON_AXE
            ? !heft_player_is_doing(player, HEFT_ACTIVITY_THROW | HEFT_ACTIVITY_SWING)
            : heft_player_may(player, activity);
    if (!allowed || !loadout_has(call->tuning, kind, index) ||
        player->weapon == HEFT_WEAPON_NUMBER(kind, index)) {
        return;
    }
    heft_player_end(call, HEFT_ACTIVITY_SHOOT | HEFT_ACTIVITY_RELOAD);
    if (kind != HEFT_WEAPON_AXE) {
        heft_player_interrupt(call, activity);
    } else if (index != player->inner.chosen[kind]) {
        player->stowed = 1.0f; // it comes from the back
    }
    player->inner.chosen[kind] = index;
    heft_player_take_stance(call, kind);
}

static void stance_toggle(heft_transaction *call, uint32_t kind) {
    if (call->player->stance == kind) {
        heft_player_take_stance(call, loadout_usual_stance(call->tuning));
    } else {
        stance_take(call, kind, call->player->inner.chosen[kind]);
    }
}

void heft_player_step_stance(heft_transaction *call, const heft_player_input *input,
                             heft_intent intent) {
    heft_player *player = call->player;
    const uint32_t stride = HEFT_WEAPON_NUMBER(0, 1);
    if (input->select && player->vitals.health > 0.0f) {
        stance_take(call, input->weapon % stride, input->weapon / stride);
    } else if (intent.pressed & HEFT_BUTTON_BOW) {
        stance_toggle(call, HEFT_WEAPON_BOW);
    } else if (intent.pressed & HEFT_BUTTON_GUN) {
        stance_toggle(call, HEFT_WEAPON_GUN);
    }
    const bool can_raise = player->aiming || heft_intent_is_still(intent) ||
                           call->tuning->player.aim_while_moving ||
                           player->stance == HEFT_WEAPON_GUN;
    player->aiming = (intent.down & HEFT_BUTTON_AIM) && can_raise &&
                     player->stance != HEFT_WEAPON_MELEE &&
                     heft_player_may(player, HEFT_ACTIVITY_AIM);
}
