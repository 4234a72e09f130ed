#include "player/turn.h"

#include "core/events.h"

void heft_turn_begin(heft_turn *turn, const heft_player *player, const heft_tuning *tuning,
                     const heft_context *context) {
    turn->player = *player;
    turn->tuning = tuning;
    turn->status = player->stance <= HEFT_WEAPON_GUN ? HEFT_OK : HEFT_ERROR_STATE;
    turn->events = (heft_events){.items = turn->room, .capacity = HEFT_TURN_EVENTS};
    turn->context = *context;
    turn->context.events = &turn->events;
}

void heft_turn_note(heft_turn *turn, heft_status status) {
    turn->status = turn->status == HEFT_OK ? status : turn->status;
}

heft_status heft_turn_end(heft_turn *turn, heft_player *player, const heft_context *context) {
    if (turn->status != HEFT_OK) {
        return turn->status;
    }
    heft_player *next = &turn->player;
    for (uint32_t i = 0; i < turn->events.count; i++) {
        const heft_transform eye = {next->camera.eye, heft_quat_from_angles(next->aim)};
        heft_shake_react(&next->shake, &turn->tuning->shake, &turn->room[i], eye);
        heft_emit(context, turn->room[i]);
    }
    if (context->events) {
        context->events->dropped += turn->events.dropped;
    }
    *player = *next;
    return HEFT_OK;
}
