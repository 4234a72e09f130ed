#include "player/turn.h"

#include "core/prefetch.h"

#include <heft/context.h>

#include <string.h>

// The bow is three quarters of a player, and copying it would push a crowd out of the cache.
static void turn_copy_but_bow(heft_player *to, const heft_player *from) {
    const size_t start = offsetof(heft_player, bow);
    const size_t end = start + sizeof from->bow;
    memcpy(to, from, start);
    memcpy((char *)to + end, (const char *)from + end, sizeof *from - end);
}

void heft_turn_prefetch(const heft_player *player) {
    const size_t arrows = offsetof(heft_player, bow.arrows);
    for (size_t i = 0; i < arrows; i += PREFETCH_LINE) {
        PREFETCH_ONCE((const char *)player + i);
    }
    for (size_t i = arrows + sizeof player->bow.arrows; i < sizeof *player; i += PREFETCH_LINE) {
        PREFETCH_ONCE((const char *)player + i);
    }
}

void heft_turn_begin(heft_turn *turn, heft_player *player, const heft_tuning *tuning,
                     const heft_context *context) {
    turn_copy_but_bow(&turn->before, player);
    turn->player = player;
    turn->tuning = tuning;
    turn->status = player->stance <= HEFT_WEAPON_GUN ? HEFT_OK : HEFT_ERROR_STATE;
    turn->events = (heft_events){.items = turn->room, .capacity = HEFT_TURN_EVENTS};
    turn->context = *context;
    turn->context.events = &turn->events;
}

void heft_turn_note(heft_turn *turn, heft_status status) {
    turn->status = turn->status == HEFT_OK ? status : turn->status;
}

heft_status heft_turn_end(heft_turn *turn, const heft_context *context) {
    heft_player *player = turn->player;
    if (turn->status != HEFT_OK) {
        turn_copy_but_bow(player, &turn->before);
        return turn->status;
    }
    for (uint32_t i = 0; i < turn->events.count; i++) {
        const heft_transform eye = {player->camera.eye, heft_quat_from_angles(player->aim)};
        heft_shake_react(&player->shake, &turn->tuning->shake, &turn->room[i], eye);
        heft_emit(context, turn->room[i]);
    }
    if (context->events) {
        context->events->dropped += turn->events.dropped;
    }
    return HEFT_OK;
}
