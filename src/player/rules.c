#include "player/rules.h"

#include <heft/context.h>

typedef enum rule {
    RULE_BOTH, // the two go on together
    RULE_NO,   // the new one is refused
    RULE_ENDS, // the new one ends the one under way
    RULE_ITS,  // the one under way takes the press, to buffer it or to give it its own meaning
} rule;

#define BOTH RULE_BOTH
#define NO RULE_NO
#define ENDS RULE_ENDS
#define ITS RULE_ITS

// A row is what is under way, and a column what is asked for. docs/player.md shows this table.
// clang-format off
static const rule rules_table[HEFT_DOING_COUNT][HEFT_DOING_COUNT] = {
    //                      aim   throw swing recall bow   gun   jump  roll  climb stagger
    [HEFT_DOING_AIM]     = {BOTH, BOTH, NO,   BOTH,  ENDS, ENDS, BOTH, ENDS, ENDS, ENDS},
    [HEFT_DOING_THROW]   = {BOTH, NO,   NO,   NO,    NO,   NO,   BOTH, ENDS, ENDS, ENDS},
    [HEFT_DOING_SWING]   = {NO,   NO,   ITS,  NO,    NO,   NO,   BOTH, ENDS, ENDS, ENDS},
    [HEFT_DOING_RECALL]  = {BOTH, NO,   NO,   NO,    BOTH, BOTH, BOTH, BOTH, BOTH, BOTH},
    [HEFT_DOING_BOW]     = {NO,   NO,   NO,   NO,    ENDS, ENDS, ENDS, ENDS, ENDS, ENDS},
    [HEFT_DOING_GUN]     = {NO,   NO,   NO,   NO,    ENDS, ENDS, BOTH, ENDS, ENDS, ENDS},
    [HEFT_DOING_JUMP]    = {BOTH, BOTH, BOTH, BOTH,  NO,   BOTH, ITS,  NO,   ENDS, ENDS},
    [HEFT_DOING_ROLL]    = {NO,   NO,   NO,   BOTH,  NO,   NO,   ITS,  NO,   NO,   ENDS},
    [HEFT_DOING_CLIMB]   = {NO,   NO,   NO,   BOTH,  NO,   NO,   ITS,  NO,   ITS,  ENDS},
    [HEFT_DOING_STAGGER] = {NO,   NO,   NO,   BOTH,  NO,   NO,   ITS,  NO,   NO,   ENDS},
};
// clang-format on

#undef BOTH
#undef NO
#undef ENDS
#undef ITS

bool heft_player_is_doing(const heft_player *player, heft_doing doing) {
    const heft_axe *axe = &player->axe;
    switch (doing) {
    case HEFT_DOING_AIM:
        return player->aiming && player->stance == HEFT_WEAPON_AXE;
    case HEFT_DOING_THROW:
        return axe->action == HEFT_AXE_THROW && axe->state == HEFT_AXE_HELD;
    case HEFT_DOING_SWING:
        return axe->action == HEFT_AXE_SWING;
    case HEFT_DOING_RECALL:
        return axe->state == HEFT_AXE_RETURNING;
    case HEFT_DOING_BOW:
        return player->stance == HEFT_WEAPON_BOW;
    case HEFT_DOING_GUN:
        return player->stance == HEFT_WEAPON_GUN;
    case HEFT_DOING_JUMP:
        return player->motor.mode == HEFT_MOTOR_AIR;
    case HEFT_DOING_ROLL:
        return player->motor.mode == HEFT_MOTOR_ROLL;
    case HEFT_DOING_CLIMB:
        return player->climb.phase != HEFT_CLIMB_NONE;
    default:
        return player->motor.mode == HEFT_MOTOR_STAGGER;
    }
}

bool heft_player_may(const heft_player *player, heft_doing wanted) {
    for (heft_doing doing = 0; doing < HEFT_DOING_COUNT; doing++) {
        if (rules_table[doing][wanted] == RULE_NO && heft_player_is_doing(player, doing)) {
            return false;
        }
    }
    return true;
}

void heft_player_take_stance(heft_player *player, heft_weapon stance, const heft_context *context) {
    player->stance = stance;
    player->aiming = 0;
    heft_emit(context, (heft_event){.type = HEFT_EVENT_STANCE,
                                    .detail = stance,
                                    .point = player->motor.feet,
                                    .strength = 1.0f});
}

// The motor ends a jump, a roll or a stagger by itself, when it takes up the next mode.
static void rules_end(heft_player *player, const heft_tuning *tuning, heft_doing doing,
                      const heft_context *context) {
    if (doing == HEFT_DOING_AIM) {
        player->aiming = 0;
    } else if (doing == HEFT_DOING_THROW || doing == HEFT_DOING_SWING) {
        player->inner.arm_cancelled = 1;
    } else if (doing == HEFT_DOING_BOW || doing == HEFT_DOING_GUN) {
        heft_player_take_stance(player, HEFT_WEAPON_AXE, context);
    } else if (doing == HEFT_DOING_CLIMB) {
        heft_climb_let_go(&player->climb, &tuning->climb, &player->motor, &tuning->motor, context);
    }
}

void heft_player_interrupt(heft_player *player, const heft_tuning *tuning, heft_doing begun,
                           const heft_context *context) {
    for (heft_doing doing = 0; doing < HEFT_DOING_COUNT; doing++) {
        if (rules_table[doing][begun] == RULE_ENDS && heft_player_is_doing(player, doing)) {
            rules_end(player, tuning, doing, context);
        }
    }
}
