#include "transaction.h"

#include <string.h>

#define TRANSACTION_CACHE_LINE 64u // bytes
#define TRANSACTION_BOW_START offsetof(heft_player, bow)
#define TRANSACTION_BOW_END (TRANSACTION_BOW_START + sizeof(heft_bow))
// From here on, a player with no abilities and no extra weapons changes nothing.
#define TRANSACTION_PLAIN_SIZE offsetof(heft_player, abilities.items)

static void transaction_copy(heft_player *to, const heft_player *from, size_t size) {
    memcpy(to, from, TRANSACTION_BOW_START);
    memcpy((char *)to + TRANSACTION_BOW_END, (const char *)from + TRANSACTION_BOW_END,
           size - TRANSACTION_BOW_END);
}

// What is fetched in this way is the first to leave the cache again.
static void transaction_prefetch(const heft_player *player, size_t from, size_t to) {
#ifdef __GNUC__
    for (size_t i = from; i < to; i += TRANSACTION_CACHE_LINE) {
        __builtin_prefetch((const char *)player + i, 0, 0);
    }
#else
    (void)player, (void)from, (void)to;
#endif
}

void heft_transaction_prefetch(const heft_player *player) {
    const size_t arrows = offsetof(heft_player, bow.arrows);
    transaction_prefetch(player, 0, arrows);
    transaction_prefetch(player, arrows + sizeof player->bow.arrows, TRANSACTION_PLAIN_SIZE);
}

void heft_transaction_begin(heft_transaction *call, heft_player *player, const heft_tuning *tuning,
                            const heft_context *context) {
    const bool plain = !player->abilities.active && tuning->abilities.count == 0 &&
                       tuning->loadout.axe_count == 0 && tuning->loadout.gun_count == 0;
    call->saved_size = plain ? TRANSACTION_PLAIN_SIZE : sizeof *player;
    transaction_copy(&call->before, player, call->saved_size);
    call->player = player;
    call->tuning = tuning;
    call->status = HEFT_OK;
    call->events = (heft_events){.items = call->room, .capacity = HEFT_TRANSACTION_EVENTS};
    call->context = *context;
    call->context.events = &call->events;
    call->context.weapon = 0;
    if (context->tick == 0) {
        call->context.tick = player->tick;
    }
}

void heft_transaction_note(heft_transaction *call, heft_status status) {
    if (call->status == HEFT_OK) {
        call->status = status;
    }
}

heft_context heft_transaction_for_weapon(const heft_transaction *call, uint32_t weapon) {
    heft_context context = call->context;
    context.weapon = weapon;
    return context;
}

// Events that are alike, in one call or in several blows between two steps, are told apart by
// their order.
static uint64_t transaction_unique_id(const heft_transaction *call, uint32_t index) {
    uint64_t order = (uint64_t)call->player->inner.blows * HEFT_TRANSACTION_EVENTS;
    for (uint32_t i = 0; i < index; i++) {
        order += call->room[i].id == call->room[index].id;
    }
    return call->room[index].id + order;
}

static void transaction_hand_over(const heft_transaction *call, heft_events *events) {
    events->dropped += call->events.dropped;
    for (uint32_t i = 0; i < call->events.count; i++) {
        if (events->items && events->count < events->capacity) {
            events->items[events->count] = call->room[i];
            events->items[events->count++].id = transaction_unique_id(call, i);
        } else {
            events->dropped++;
        }
    }
}

heft_status heft_transaction_end(heft_transaction *call, const heft_context *context) {
    heft_player *player = call->player;
    if (call->status != HEFT_OK) {
        transaction_copy(player, &call->before, call->saved_size);
        return call->status;
    }
    for (uint32_t i = 0; i < call->events.count && !call->tuning->player.no_camera; i++) {
        const heft_transform eye = {player->camera.eye, heft_quat_from_angles(player->aim)};
        heft_shake_react(&player->shake, &call->tuning->shake, &call->room[i], eye);
    }
    if (context->events) {
        transaction_hand_over(call, context->events);
    }
    return HEFT_OK;
}
