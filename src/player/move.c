// Moves a player's body: its abilities first, then the climb and the motor.
#include "loadout.h"
#include "phases.h"
#include "rules.h"

// The stick in the world, turned by the look.
static heft_vec3 move_stick(const heft_player *player, heft_vec2 stick) {
    const heft_vec3 ahead = heft_direction(player->look.yaw, 0.0f);
    return heft_add_scaled(heft_scale(ahead, stick.y), heft_v3(-ahead.z, 0.0f, ahead.x), stick.x);
}

// Just after walking off an edge a jump still works, and must not use up a double jump.
static bool move_in_coyote_time(const heft_motor *motor, const heft_motor_def *def) {
    return motor->mode == HEFT_MOTOR_AIR && motor->velocity.y <= 0.0f &&
           motor->mode_time < def->coyote_time;
}

static void move_note_intent(heft_player *player, heft_intent intent) {
    const uint32_t mask = HEFT_ACTIVITY_MOVE | HEFT_ACTIVITY_SPRINT;
    const bool busy =
        heft_player_is_doing(player, HEFT_ACTIVITY_SWING | HEFT_ACTIVITY_AIM | HEFT_ACTIVITY_BOW);
    uint32_t intended = heft_intent_is_still(intent) ? 0 : HEFT_ACTIVITY_MOVE;
    if (intended && (intent.down & HEFT_BUTTON_SPRINT) && !busy) {
        intended |= HEFT_ACTIVITY_SPRINT;
    }
    player->inner.intended &= ~mask;
    player->inner.intended |= intended & ~(uint32_t)player->inner.forbidden;
}

void heft_player_step_abilities(heft_transaction *call, const heft_player_input *input,
                                heft_intent *intent) {
    heft_player *player = call->player;
    const heft_tuning *tuning = call->tuning;
    move_note_intent(player, *intent);
    if (input->cancel) {
        heft_player_end(call, input->cancel);
    }
    if (tuning->abilities.count == 0 && !player->abilities.active && !player->abilities.refused) {
        return;
    }
    const bool dead = player->vitals.health <= 0.0f;
    const uint32_t withheld =
        move_in_coyote_time(&player->motor, &tuning->motor) ? HEFT_BUTTON_JUMP : 0u;
    const heft_abilities_input orders = {.under_way = heft_player_activities(player),
                                         .start = input->start,
                                         .forbid = input->forbid,
                                         .cancel = dead ? UINT64_MAX : input->cancel,
                                         .held = intent->down,
                                         .pressed = intent->pressed & ~withheld,
                                         .feet = player->motor.feet,
                                         .yaw = player->motor.yaw,
                                         .move = move_stick(player, intent->move)};
    heft_transaction_note(
        call, heft_abilities_step(&player->abilities, &tuning->abilities, &orders, &call->context));
    heft_player_end(call, player->abilities.ended);
    // A press that an ability took stays the ability's until the button comes up.
    player->inner.taken = (player->inner.taken & input->held) | player->abilities.taken;
    intent->pressed &= ~player->abilities.taken;
    intent->down &= ~player->inner.taken;
}

static float move_speed_share(const heft_player *player, const heft_player_def *def) {
    const uint64_t under_way = heft_player_activities(player);
    if (under_way & HEFT_ACTIVITY_SWING) {
        return def->swing_speed;
    }
    if (under_way & (HEFT_ACTIVITY_AIM | HEFT_ACTIVITY_THROW)) {
        return def->aim_speed;
    }
    return player->bow.drawing ? def->draw_speed : 1.0f;
}

// Whether a button that is `down` gets the activity that it asks for.
static bool move_asks(const heft_player *player, uint32_t down, uint64_t activity) {
    return down && heft_player_may(player, activity);
}

// The way to face while strafing, or zero. A sprint breaks away from a locked target.
static heft_vec3 move_facing(const heft_player *player, const heft_player_input *input,
                             uint64_t under_way) {
    if ((under_way & HEFT_ACTIVITY_SWING) || heft_player_is_pointing(player, input)) {
        return heft_direction(player->look.yaw, 0.0f);
    }
    if ((under_way & HEFT_ACTIVITY_LOCK) && !(under_way & HEFT_ACTIVITY_SPRINT)) {
        return heft_flatten(heft_subtract(player->camera.lock_point, player->motor.feet));
    }
    return heft_v3(0, 0, 0);
}

// The axe takes the right hand off the wall. A climb that goes on lets it return to the back.
static uint32_t move_free_hand(const heft_player *player, heft_intent intent) {
    if (!player->climb.can_free_hand) {
        return 0;
    }
    const uint32_t action = LOADOUT_CHOSEN_AXE(player)->action;
    const bool catches = action == HEFT_AXE_REACH || action == HEFT_AXE_CATCH;
    const bool needed =
        player->aiming || action == HEFT_AXE_THROW || (catches && heft_intent_is_still(intent));
    return needed ? HEFT_RIGHT + 1 : 0;
}

static heft_climb_input move_orders(const heft_transaction *call, const heft_player_input *input,
                                    heft_intent intent) {
    const heft_player *player = call->player;
    const uint64_t under_way = heft_player_activities(player);
    const bool busy =
        (under_way & (HEFT_ACTIVITY_SWING | HEFT_ACTIVITY_AIM | HEFT_ACTIVITY_BOW)) != 0;
    if ((player->inner.forbidden | player->abilities.refused) & HEFT_ACTIVITY_MOVE) {
        intent.move = (heft_vec2){0};
    }
    const heft_motor_input motor = {
        .move = move_stick(player, intent.move),
        .facing = move_facing(player, input, under_way),
        .slow = 1.0f - move_speed_share(player, &call->tuning->player),
        .sprint =
            !busy && move_asks(player, intent.down & HEFT_BUTTON_SPRINT, HEFT_ACTIVITY_SPRINT),
        .jump = move_asks(player, intent.pressed & HEFT_BUTTON_JUMP, HEFT_ACTIVITY_JUMP),
        .roll = move_asks(player, intent.pressed & HEFT_BUTTON_ROLL, HEFT_ACTIVITY_ROLL),
        .crouch = move_asks(player, intent.down & HEFT_BUTTON_CROUCH, HEFT_ACTIVITY_CROUCH)};
    return (heft_climb_input){.motor = motor,
                              .stick = intent.move,
                              .forbid = !heft_player_may(player, HEFT_ACTIVITY_CLIMB),
                              .look = player->climb.phase != HEFT_CLIMB_NONE
                                          ? heft_direction(player->look.yaw, 0.0f)
                                          : heft_v3(0, 0, 0),
                              .free_hand = move_free_hand(player, intent)};
}

// A press may wait in a buffer or turn into a climb, so interruptions follow what really began.
static void move_interrupt(heft_transaction *call, uint32_t first_event) {
    for (uint32_t i = first_event; i < call->events.count; i++) {
        const heft_event *event = &call->room[i];
        if (event->type == HEFT_EVENT_JUMP ||
            (event->type == HEFT_EVENT_LAUNCH && event->direction.y > 0.0f)) {
            heft_player_interrupt(call, HEFT_ACTIVITY_JUMP);
        } else if (event->type == HEFT_EVENT_ROLL) {
            heft_player_interrupt(call, HEFT_ACTIVITY_ROLL);
        }
    }
    if (call->player->climb.phase != HEFT_CLIMB_NONE) {
        heft_player_interrupt(call, HEFT_ACTIVITY_CLIMB);
    }
}

void heft_player_step_body(heft_transaction *call, const heft_player_input *input,
                           heft_intent intent) {
    heft_player *player = call->player;
    const heft_tuning *tuning = call->tuning;
    const uint32_t first_event = call->events.count;
    heft_climb_input orders = move_orders(call, input, intent);
    heft_player_drive_melee(call, &orders.motor);
    if (player->abilities.active) {
        heft_transaction_note(call,
                              heft_abilities_drive(&player->abilities, &tuning->abilities,
                                                   &player->motor, &tuning->motor, player->look.yaw,
                                                   &orders.motor, &call->context));
    }
    if (heft_length(heft_flatten(input->facing)) > 0.0f) {
        orders.motor.facing = input->facing;
    }
    // A press from before the jump was forbidden must not come true either.
    if ((player->inner.forbidden | player->abilities.refused) & HEFT_ACTIVITY_JUMP) {
        player->motor.jump_wait = 0.0f;
    }
    heft_transaction_note(call, heft_climb_step(&player->climb, &tuning->climb, &player->motor,
                                                &tuning->motor, &orders, &call->context));
    move_interrupt(call, first_event);
}
