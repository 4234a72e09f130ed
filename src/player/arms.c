// Steps a player's weapons. The chosen one of each kind hears the buttons; the others only go on
// flying, returning or settling.
#include "loadout.h"
#include "phases.h"
#include "rules.h"

#include <heft/check.h>
#include <heft/timer.h>

#define ARMS_LONG_AGO 60.0f     // s at which a gun stops counting `since_shot`
#define ARMS_BACK_SPACING 0.08f // m between axes on the back

// For a host with no model, from the feet: the hand is out in front, and the back's axe hangs
// upright.
static const heft_transform arms_own_hand = {{0.32f, 1.3f, -0.25f}, {0, 0, 0, 1}};
static const heft_transform arms_own_back = {{0, 0.95f, 0.22f}, {0, 0.70710678f, 0, 0.70710678f}};

// Whether the fire button draws the bow or pulls the trigger.
static bool arms_shoots(const heft_player *player, heft_intent intent) {
    return (intent.down & HEFT_BUTTON_FIRE) && !(player->inner.cancelled & HEFT_ACTIVITY_SHOOT) &&
           heft_player_may(player, HEFT_ACTIVITY_SHOOT);
}

// A hand of the host's model, in the world; or all zero.
static heft_transform arms_hand(const heft_player *player, const heft_player_input *input,
                                heft_side side) {
    const heft_transform hand = input->local_hands[side];
    if (!heft_transform_is_given(hand)) {
        return hand;
    }
    return heft_transform_multiply(heft_player_transform(player), heft_transform_or(hand, hand));
}

static void arms_command_gun(const heft_player *player, const heft_player_input *input,
                             heft_intent intent, heft_gun_input *orders) {
    const uint32_t cancelled = player->inner.cancelled;
    const bool reloading = LOADOUT_CHOSEN_GUN(player)->reloading;
    orders->out = 1;
    orders->trigger = arms_shoots(player, intent);
    orders->sights = player->aiming;
    orders->reload = (intent.pressed & HEFT_BUTTON_RELOAD) != 0;
    orders->hand = arms_hand(player, input, HEFT_RIGHT);
    orders->cancel =
        (cancelled & HEFT_ACTIVITY_SHOOT) || !heft_player_may(player, HEFT_ACTIVITY_SHOOT);
    orders->no_reload = (cancelled & HEFT_ACTIVITY_RELOAD) ||
                        (!reloading && !heft_player_may(player, HEFT_ACTIVITY_RELOAD));
}

static bool arms_gun_has_settled(const heft_gun *gun) {
    return gun->since_shot >= ARMS_LONG_AGO && gun->raised == 0.0f && gun->sights == 0.0f &&
           gun->recoil.yaw == 0.0f && gun->recoil.pitch == 0.0f;
}

// A gun that is away and has settled is left alone, but for the first step, which checks its def.
void heft_player_step_guns(heft_transaction *call, const heft_player_input *input,
                           heft_intent intent) {
    heft_player *player = call->player;
    const heft_angles look = {player->look.yaw, player->look.pitch + player->camera.tilt, 0.0f};
    const loadout_range guns = loadout_of(call->tuning, HEFT_WEAPON_GUN);
    player->inner.intended &= ~(uint32_t)HEFT_ACTIVITY_SHOOT;
    for (uint32_t i = guns.first; i < guns.end; i++) {
        const heft_context context =
            heft_transaction_for_weapon(call, HEFT_WEAPON_NUMBER(HEFT_WEAPON_GUN, i));
        // Rays start at the pivot, which is the eye in first person, and is on the crosshair's line
        // but never behind the player while the camera is still on its way there.
        heft_gun_input orders = {
            .eye = player->camera.pivot,
            .look = look,
            .pace = player->motor.grounded ? heft_length(player->motor.velocity) : 0.0f};
        if (player->weapon == context.weapon) {
            arms_command_gun(player, input, intent, &orders);
        } else if (player->tick > 0 && arms_gun_has_settled(LOADOUT_GUN(player, i))) {
            continue;
        }
        player->inner.intended |= orders.trigger ? HEFT_ACTIVITY_SHOOT : 0u;
        heft_transaction_note(call,
                              heft_gun_step(LOADOUT_GUN(player, i),
                                            LOADOUT_GUN_DEF(call->tuning, i), &orders, &context));
    }
    player->aim = heft_gun_aim(&(heft_gun){.recoil = loadout_recoil(player, call->tuning)}, look);
}

// Where an axe's grip goes while it is held: in the hand, on the back, or on its way between.
static heft_transform arms_axe_place(const heft_player *player, const heft_player_input *input,
                                     uint32_t index) {
    const bool chosen = index == player->inner.chosen[HEFT_WEAPON_AXE];
    const heft_transform hand = heft_transform_or(input->local_hands[HEFT_RIGHT], arms_own_hand);
    heft_transform back = heft_transform_or(input->local_back, arms_own_back);
    back.position.x -= ARMS_BACK_SPACING * (float)index;
    return heft_transform_blend(hand, back, chosen ? heft_ease(player->stowed) : 1.0f);
}

static void arms_command_axe(const heft_transaction *call, heft_intent intent,
                             heft_axe_input *orders) {
    const heft_player *player = call->player;
    const bool fire = (intent.pressed & HEFT_BUTTON_FIRE) != 0;
    const bool in_hand = LOADOUT_CHOSEN_AXE(player)->state == HEFT_AXE_HELD;
    orders->aiming = player->aiming && player->stance == HEFT_WEAPON_AXE;
    orders->start_throw =
        fire && in_hand && orders->aiming && heft_player_may(player, HEFT_ACTIVITY_THROW);
    orders->start_swing = fire && in_hand && !call->tuning->player.melee &&
                          !(intent.down & HEFT_BUTTON_AIM) &&
                          heft_player_may(player, HEFT_ACTIVITY_SWING);
    orders->recall = fire && !in_hand && heft_player_may(player, HEFT_ACTIVITY_RECALL);
    orders->cancel = (player->inner.cancelled & (HEFT_ACTIVITY_THROW | HEFT_ACTIVITY_SWING)) != 0;
    orders->drop = (player->inner.cancelled & HEFT_ACTIVITY_RECALL) != 0;
}

void heft_player_step_axes(heft_transaction *call, const heft_player_input *input,
                           heft_intent intent) {
    heft_player *player = call->player;
    const bool hands_full = player->stance != HEFT_WEAPON_AXE ||
                            (player->climb.phase != HEFT_CLIMB_NONE && !player->climb.hand_is_free);
    player->stowed = heft_approach(player->stowed, hands_full ? 1.0f : 0.0f,
                                   call->context.dt / call->tuning->player.stow_time);
    const heft_transform owner = heft_player_transform(player);
    const loadout_range axes = loadout_of(call->tuning, HEFT_WEAPON_AXE);
    for (uint32_t i = axes.first; i < axes.end; i++) {
        heft_axe_input orders = {
            .owner = owner,
            .hand = heft_transform_multiply(owner, arms_axe_place(player, input, i)),
            .target = player->target,
            .eye = player->camera.pivot,
            .ground_velocity = player->motor.ground_velocity};
        if (i == player->inner.chosen[HEFT_WEAPON_AXE]) {
            arms_command_axe(call, intent, &orders);
        }
        const heft_context context =
            heft_transaction_for_weapon(call, HEFT_WEAPON_NUMBER(HEFT_WEAPON_AXE, i));
        heft_transaction_note(call,
                              heft_axe_step(LOADOUT_AXE(player, i),
                                            LOADOUT_AXE_DEF(call->tuning, i), &orders, &context));
    }
}

void heft_player_step_bow(heft_transaction *call, const heft_player_input *input,
                          heft_intent intent, bool sighted) {
    heft_player *player = call->player;
    if (!loadout_has_any(call->tuning, HEFT_WEAPON_BOW)) {
        if (player->bow.drawing || player->bow.loosed) {
            heft_bow_init(&player->bow); // the tuning has taken it away, with its arrows
        }
        player->inner.focus = 0.0f;
        return;
    }
    const uint32_t index = player->inner.chosen[HEFT_WEAPON_BOW];
    const bool out = player->stance == HEFT_WEAPON_BOW;
    // A draw that is under way goes on when it is forbidden, as any other activity does.
    const bool keeps_drawing = player->bow.drawing && (intent.down & HEFT_BUTTON_FIRE);
    const heft_bow_input orders = {.owner = heft_player_transform(player),
                                   .hand = arms_hand(player, input, HEFT_LEFT),
                                   .target = player->target,
                                   .sighted = sighted,
                                   .out = out,
                                   .draw = out && (keeps_drawing || arms_shoots(player, intent)),
                                   .cancel = (player->inner.cancelled & HEFT_ACTIVITY_SHOOT) != 0,
                                   .eye = player->camera.pivot,
                                   .ground_velocity = player->motor.ground_velocity};
    const heft_context context =
        heft_transaction_for_weapon(call, HEFT_WEAPON_NUMBER(HEFT_WEAPON_BOW, index));
    heft_transaction_note(
        call, heft_bow_step(&player->bow, LOADOUT_BOW_DEF(call->tuning, index), &orders, &context));
    const float ease_out = context.dt / heft_max(call->tuning->camera.aim_time, context.dt);
    player->inner.focus = heft_max(player->bow.charge, player->inner.focus - ease_out);
}
