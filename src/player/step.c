// A player's step: the checks, then each phase in turn.
#include "loadout.h"
#include "phases.h"

#include <heft/check.h>

static heft_status step_check_input(const heft_player_input *input) {
    const float numbers[] = {
        input->move.x,    input->move.y,    input->look.yaw, input->look.pitch, input->look_at.x,
        input->look_at.y, input->look_at.z, input->facing.x, input->facing.y,   input->facing.z};
    heft_status status = heft_check_floats(numbers, HEFT_COUNT_OF(numbers));
    const heft_transform places[] = {input->local_hands[0], input->local_hands[1],
                                     input->local_back};
    for (size_t i = 0; i < HEFT_COUNT_OF(places) && status == HEFT_OK; i++) {
        status = heft_check_transform(places[i]);
    }
    if (status == HEFT_OK &&
        (input->look_mode > HEFT_LOOK_AT || input->camera > HEFT_OVERRIDE_FIRST_PERSON)) {
        return HEFT_ERROR_RANGE;
    }
    return status;
}

static heft_status step_check(const heft_player *player, const heft_tuning *tuning,
                              const heft_player_input *input, const heft_context *context) {
    const heft_status status = heft_check_step(player, heft_tuning_find_section("player"),
                                               &tuning->player, input, context);
    if (status != HEFT_OK) {
        return status;
    }
    if (!loadout_fits(&tuning->loadout)) {
        return HEFT_ERROR_DEF;
    }
    return player->stance <= HEFT_WEAPON_MELEE ? step_check_input(input) : HEFT_ERROR_STATE;
}

static heft_intent step_read_buttons(heft_player *player, const heft_player_input *input) {
    const uint32_t pressed = input->pressed | (input->held & ~player->inner.held);
    const float length = sqrtf(input->move.x * input->move.x + input->move.y * input->move.y);
    const float scale = 1.0f / heft_max(length, 1.0f);
    player->inner.held = input->held;
    if (player->vitals.health <= 0.0f) {
        return (heft_intent){0};
    }
    return (heft_intent){
        {input->move.x * scale, input->move.y * scale}, input->held | pressed, pressed};
}

static void step_phases(heft_transaction *call, const heft_player_input *input) {
    heft_player *player = call->player;
    const heft_tuning *tuning = call->tuning;
    heft_intent intent = step_read_buttons(player, input);
    player->inner.forbidden = input->forbid | input->cancel;
    heft_player_fit_loadout(call);
    heft_player_turn_look(call, input);
    heft_player_keep_presses(call, &intent);
    heft_player_step_abilities(call, input, &intent);
    heft_player_step_stance(call, input, intent);
    heft_player_step_body(call, input, intent);
    heft_player_step_camera(call, input, intent);
    heft_player_step_guns(call, input, intent);
    const bool sighted = heft_player_find_target(call, input);
    heft_player_step_melee(call, input, intent);
    heft_player_step_axes(call, input, intent);
    heft_transaction_note(call, heft_vitals_step(&player->vitals, &tuning->vitals, &call->context));
    if (!tuning->player.no_camera) {
        heft_transaction_note(call,
                              heft_shake_step(&player->shake, &tuning->shake, &call->context));
    }
    if (call->status == HEFT_OK) {
        heft_player_step_bow(call, input, intent, sighted);
    }
    player->inner.forbidden = input->forbid;
    player->inner.cancelled = 0;
}

heft_status heft_player_step(heft_player *player, const heft_tuning *tuning,
                             const heft_player_input *input, const heft_context *context) {
    if (!player || !tuning) {
        return HEFT_ERROR_NULL;
    }
    heft_transaction_prefetch(player);
    const heft_status status = step_check(player, tuning, input, context);
    if (status != HEFT_OK) {
        return status;
    }
    heft_transaction call;
    heft_transaction_begin(&call, player, tuning, context);
    player->inner.blows = 0;
    step_phases(&call, input);
    player->tick++;
    return heft_transaction_end(&call, context);
}
