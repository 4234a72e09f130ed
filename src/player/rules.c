#include "rules.h"

#include "loadout.h"

#include <heft/timer.h>

#define AIM HEFT_ACTIVITY_AIM
#define THROW HEFT_ACTIVITY_THROW
#define SWING HEFT_ACTIVITY_SWING
#define RECALL HEFT_ACTIVITY_RECALL
#define BOW HEFT_ACTIVITY_BOW
#define GUN HEFT_ACTIVITY_GUN
#define JUMP HEFT_ACTIVITY_JUMP
#define ROLL HEFT_ACTIVITY_ROLL
#define CLIMB HEFT_ACTIVITY_CLIMB
#define STAGGER HEFT_ACTIVITY_STAGGER
#define ARMS (AIM | THROW | SWING | BOW | GUN)
#define WHOLE_BODY (ROLL | CLIMB | STAGGER)

// The built-in actions' rules, in the same form as an ability's. docs/player.md shows them as a
// table. A press that is not forbidden may still go to the action under way: a swing queues the
// next, a jump waits in its buffer, and a climb reads it as climbing up or letting go.
// clang-format off
static const struct {
    uint64_t activity;
    heft_rule rule;
} rules_table[] = {
    {AIM,     {.forbids = SWING,                              .ended_by = BOW | GUN | WHOLE_BODY}},
    {THROW,   {.forbids = THROW | SWING | RECALL | BOW | GUN, .ended_by = WHOLE_BODY}},
    {SWING,   {.forbids = AIM | THROW | BOW | GUN,            .ended_by = WHOLE_BODY}},
    {RECALL,  {.forbids = THROW | SWING | RECALL}},
    {BOW,     {.forbids = AIM | THROW | SWING | RECALL,       .ended_by = GUN | JUMP | WHOLE_BODY}},
    {GUN,     {.forbids = THROW | SWING | RECALL,             .ended_by = BOW | WHOLE_BODY}},
    {JUMP,    {.forbids = BOW | ROLL}},
    {ROLL,    {.forbids = ARMS | ROLL | CLIMB}},
    {CLIMB,   {.forbids = ARMS | ROLL,                        .ended_by = STAGGER}},
    {STAGGER, {.forbids = ARMS | ROLL | CLIMB}},
};
// clang-format on

#undef AIM
#undef THROW
#undef SWING
#undef RECALL
#undef BOW
#undef GUN
#undef JUMP
#undef ROLL
#undef CLIMB
#undef STAGGER
#undef ARMS
#undef WHOLE_BODY

static uint64_t rules_bit_if(bool under_way, heft_activity activity) {
    return under_way ? (uint64_t)activity : 0;
}

uint64_t heft_player_activities(const heft_player *player) {
    if (!player) {
        return 0;
    }
    const heft_axe *axe = LOADOUT_CHOSEN_AXE(player);
    const heft_motor *motor = &player->motor;
    return player->abilities.active | player->inner.intended |
           rules_bit_if(player->aiming, HEFT_ACTIVITY_AIM) |
           rules_bit_if(axe->action == HEFT_AXE_THROW && axe->state == HEFT_AXE_HELD,
                        HEFT_ACTIVITY_THROW) |
           rules_bit_if(axe->action == HEFT_AXE_SWING || player->melee.phase != HEFT_MELEE_IDLE,
                        HEFT_ACTIVITY_SWING) |
           rules_bit_if(LOADOUT_CHOSEN_GUN(player)->reloading, HEFT_ACTIVITY_RELOAD) |
           rules_bit_if(player->camera.lock != 0, HEFT_ACTIVITY_LOCK) |
           rules_bit_if(axe->state == HEFT_AXE_RETURNING, HEFT_ACTIVITY_RECALL) |
           rules_bit_if(player->stance == HEFT_WEAPON_BOW, HEFT_ACTIVITY_BOW) |
           rules_bit_if(player->stance == HEFT_WEAPON_GUN, HEFT_ACTIVITY_GUN) |
           rules_bit_if(player->bow.drawing, HEFT_ACTIVITY_SHOOT) |
           rules_bit_if(motor->mode == HEFT_MOTOR_AIR, HEFT_ACTIVITY_JUMP) |
           rules_bit_if(motor->mode == HEFT_MOTOR_ROLL, HEFT_ACTIVITY_ROLL) |
           rules_bit_if(motor->mode == HEFT_MOTOR_STAGGER, HEFT_ACTIVITY_STAGGER) |
           rules_bit_if(motor->crouched, HEFT_ACTIVITY_CROUCH) |
           rules_bit_if(motor->grounded, HEFT_ACTIVITY_GROUND) |
           rules_bit_if(player->climb.phase != HEFT_CLIMB_NONE, HEFT_ACTIVITY_CLIMB);
}

bool heft_player_is_doing(const heft_player *player, uint64_t activities) {
    return (heft_player_activities(player) & activities) != 0;
}

// What a climb leaves alone, since it can spare a hand.
static uint64_t rules_one_handed(const heft_player *player, uint64_t activity) {
    const bool spares = activity == HEFT_ACTIVITY_CLIMB && player->climb.can_free_hand &&
                        player->stance == HEFT_WEAPON_AXE;
    return spares ? HEFT_ACTIVITY_AIM | HEFT_ACTIVITY_THROW : 0;
}

bool heft_player_may(const heft_player *player, uint64_t wanted) {
    const uint64_t under_way = heft_player_activities(player);
    uint64_t refused = player->inner.forbidden | player->abilities.refused;
    // A strike is a commitment. Only its charge and its recovery can be rolled out of.
    refused |= rules_bit_if(player->melee.phase == HEFT_MELEE_STRIKING, HEFT_ACTIVITY_ROLL);
    for (uint32_t i = 0; i < HEFT_COUNT_OF(rules_table); i++) {
        if (under_way & rules_table[i].activity) {
            refused |= heft_rule_refuses(&rules_table[i].rule, rules_table[i].activity, under_way) &
                       ~rules_one_handed(player, rules_table[i].activity);
        }
    }
    return (refused & wanted) == 0;
}

void heft_player_take_stance(heft_transaction *call, uint32_t stance) {
    heft_player *player = call->player;
    const uint32_t index = stance == HEFT_WEAPON_MELEE ? 0 : player->inner.chosen[stance];
    player->stance = stance;
    player->weapon = HEFT_WEAPON_NUMBER(stance, index);
    player->aiming = 0;
    heft_emit(&call->context, (heft_event){.type = HEFT_EVENT_STANCE,
                                           .detail = stance,
                                           .weapon = player->weapon,
                                           .point = player->motor.feet,
                                           .strength = 1.0f});
}

// Leading the motor nowhere and letting it go again ends whatever mode it was in. A jump that is
// ended stops rising.
static void rules_free_motor(heft_transaction *call) {
    heft_motor *motor = &call->player->motor;
    const heft_motor_def *def = &call->tuning->motor;
    heft_vec3 velocity = heft_add(motor->velocity, motor->ground_velocity);
    velocity.y = heft_min(velocity.y, motor->ground_velocity.y);
    heft_context instant = call->context;
    instant.dt = heft_clamp(instant.dt, HEFT_TIME_SLACK, HEFT_MAX_DT);
    heft_transaction_note(call, heft_motor_lead(motor, def, motor->feet, motor->yaw, &instant));
    heft_transaction_note(call, heft_motor_release(motor, def, velocity, &instant));
}

void heft_player_end(heft_transaction *call, uint64_t activities) {
    heft_player *player = call->player;
    const heft_tuning *tuning = call->tuning;
    const uint64_t ending = activities & heft_player_activities(player);
    player->inner.cancelled |= (uint32_t)ending;
    player->inner.intended &= ~(uint32_t)ending;
    if (ending & HEFT_ACTIVITY_AIM) {
        player->aiming = 0;
    }
    if (ending & (HEFT_ACTIVITY_BOW | HEFT_ACTIVITY_GUN)) {
        heft_player_take_stance(call, loadout_usual_stance(tuning));
    }
    if (ending & HEFT_ACTIVITY_CLIMB) {
        heft_transaction_note(call,
                              heft_climb_let_go(&player->climb, &tuning->climb, &player->motor,
                                                &tuning->motor, &call->context));
    }
    const bool rising = (ending & HEFT_ACTIVITY_JUMP) && player->motor.velocity.y > 0.0f;
    if (rising || (ending & (HEFT_ACTIVITY_ROLL | HEFT_ACTIVITY_STAGGER))) {
        rules_free_motor(call);
    }
}

void heft_player_interrupt(heft_transaction *call, uint64_t begun) {
    heft_player *player = call->player;
    uint64_t ended = 0;
    for (uint32_t i = 0; i < HEFT_COUNT_OF(rules_table); i++) {
        ended |= heft_rule_ends(&rules_table[i].rule, rules_table[i].activity, begun);
    }
    heft_player_end(call, ended & ~rules_one_handed(player, begun));
    heft_transaction_note(call,
                          heft_abilities_interrupt(&player->abilities, &call->tuning->abilities,
                                                   begun, player->motor.feet, &call->context));
}
