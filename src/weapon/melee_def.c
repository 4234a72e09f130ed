#include "weapon/melee_def.h"

#define MELEE_NUMBER(...) HEFT_NUMBER_ROW(heft_melee_def, __VA_ARGS__)
#define MELEE_OPENER(name, initial, meaning) \
    HEFT_COUNT_ROW(heft_melee_def, name, initial, 0, HEFT_MELEE_MAX_MOVES, meaning)

// clang-format off
#define MELEE_COMMON_ROWS \
    MELEE_OPENER(light, HEFT_MELEE_FOREHAND, \
                 "First move of a light attack: 1 forehand, 2 backhand, 3 overhead, 4 heavy, 5 punch"), \
    MELEE_OPENER(heavy, HEFT_MELEE_HEAVY, "First move of a heavy attack; 0 for none"), \
    MELEE_OPENER(unarmed, HEFT_MELEE_PUNCH, "First move with empty hands; 0 for none"), \
    MELEE_NUMBER(buffer_time, 0.5, 0, 5, "s", "Time for which an early press is kept"), \
    HEFT_ANGLE_ROW(heft_melee_def, target_angle, 45, 0, 180, "deg", \
                   "How far to either side a target is picked"), \
    HEFT_ANGLE_ROW(heft_melee_def, close_angle, 90, 0, 180, "deg", \
                   "The same for a target that is already in reach"), \
    MELEE_NUMBER(stand_off, 0.6, 0, 1, "", "Share of a move's reach at which its lunge stops"), \
    MELEE_NUMBER(height, 1.25, 0, 5, "m", "Height of the shoulder above the feet"), \
    MELEE_NUMBER(radius, 0.25, 0, 0.5, "m", "Thickness of the cut"), \
    MELEE_NUMBER(smash_depth, 0.2, 0, 10, "m", \
                 "A thicker breakable shields what is behind it; with 0, none does"), \
    MELEE_NUMBER(freeze_time, 0.07, 0, 1, "s", "Time that a hit on an enemy holds the move"), \
    MELEE_NUMBER(bonus, 0, -1, 1000, "", "The damage formula's weapon bonus"), \
    MELEE_NUMBER(head_bonus, 0, 0, 100, "", "Share added to the damage of a hit on a head"), \
    MELEE_NUMBER(charge_bonus, 1, 0, 100, "", "Share added to damage and poise by a full charge")

#define MELEE_ROW(kind, name, number, field, initial, high, unit, meaning) \
    {#name "_" #field, unit, meaning, NULL, HEFT_FIELD_##kind, \
     offsetof(heft_melee_def, moves[(number) - 1].field), 0, high, initial}

#define MELEE_MOVE(name, n, animation, straight, degrees, lean, metres, strike, recovery, scale, \
                   taken, charge, on_light, on_heavy) \
    MELEE_ROW(COUNT, name, n, action, HEFT_ACTION_##animation, HEFT_ACTION_RELOAD, "", \
              "The heft_action that animates it"), \
    MELEE_ROW(SWITCH, name, n, thrust, straight, 1, "", "Goes straight out instead of round"), \
    MELEE_ROW(ANGLE, name, n, angle, degrees, 360, "deg", "Angle that the blade sweeps"), \
    MELEE_ROW(ANGLE, name, n, tilt, lean, 360, "deg", "0 cuts leftward, 90 down, 180 rightward"), \
    MELEE_ROW(NUMBER, name, n, reach, metres, 10, "m", "Reach from the body's axis"), \
    MELEE_ROW(NUMBER, name, n, strike_time, strike, 5, "s", "Time at which it crosses the front"), \
    MELEE_ROW(NUMBER, name, n, sweep_time, 0.12, 2, "s", "Time for which the blade cuts"), \
    MELEE_ROW(NUMBER, name, n, recovery_time, recovery, 5, "s", "Time after the strike"), \
    MELEE_ROW(NUMBER, name, n, lunge, 1.5, 10, "m", "Longest step toward the target"), \
    MELEE_ROW(NUMBER, name, n, damage, scale, 1000, "", "Multiplies the damage"), \
    MELEE_ROW(NUMBER, name, n, poise, taken, 1e6, "", "Poise that it takes"), \
    MELEE_ROW(NUMBER, name, n, charge_time, charge, 10, "s", "Time to a full charge; 0 for none"), \
    MELEE_ROW(COUNT, name, n, next_light, on_light, HEFT_MELEE_MAX_MOVES, "", \
              "Move that a light press chains to; 0 for none"), \
    MELEE_ROW(COUNT, name, n, next_heavy, on_heavy, HEFT_MELEE_MAX_MOVES, "", \
              "Move that a heavy press chains to; 0 for none"), \
    MELEE_ROW(NUMBER, name, n, chain_time, 0.14, 5, "s", "Time after the strike to a chained move")

//                                          thrust angle tilt reach strike recovery damage poise charge next
#define MELEE_FIRST_MOVE \
    MELEE_MOVE(forehand, 1, SWING,    0, 130,   0, 1.7, 0.22, 0.33, 3,   300, 0,   2, 4)

static const heft_field melee_fields[] = {
    MELEE_COMMON_ROWS,
    MELEE_FIRST_MOVE,
    MELEE_MOVE(backhand, 2, BACKHAND, 0, 130, 180, 1.7, 0.20, 0.35, 3,   300, 0,   3, 4),
    MELEE_MOVE(overhead, 3, SLAM,     0, 120,  90, 1.8, 0.32, 0.53, 4,   450, 0,   0, 0),
    MELEE_MOVE(heavy,    4, HEAVY,    0, 170,  25, 1.9, 0.20, 0.60, 4,   600, 0.7, 0, 0),
    MELEE_MOVE(punch,    5, PUNCH,    1,   0,   0, 1.2, 0.14, 0.28, 1.2, 200, 0,   0, 0),
    MELEE_MOVE(thrust,   6, THRUST,   1,   0,   0, 2.1, 0.24, 0.36, 3,   300, 0,   0, 0),
    MELEE_MOVE(seventh,  7, SWING,    0, 130,   0, 1.7, 0.22, 0.33, 3,   300, 0,   0, 0),
    MELEE_MOVE(eighth,   8, SWING,    0, 130,   0, 1.7, 0.22, 0.33, 3,   300, 0,   0, 0),
};
// clang-format on

static const heft_field melee_common_fields[] = {MELEE_COMMON_ROWS};
static const heft_field melee_move_fields[] = {MELEE_FIRST_MOVE};

static const heft_preset_value melee_presets[] = {
    HEFT_PRESET_ROW(ACTION, heft_melee_def, head_bonus, 1),
};

const heft_section heft_melee_section =
    HEFT_SECTION_WITH_PRESETS("melee", "Close combat and its moves", melee_fields, melee_presets);

const heft_section heft_melee_common_section = HEFT_SECTION("melee", "", melee_common_fields);

// The first move's rows fit any move, once the def is shifted along by the moves before it.
heft_status heft_melee_check_moves(const heft_melee_def *def) {
    static const heft_section first = HEFT_SECTION("melee", "", melee_move_fields);
    heft_status status = HEFT_OK;
    for (size_t i = 0; i < HEFT_MELEE_MAX_MOVES && status == HEFT_OK; i++) {
        status = heft_section_check(&first, (const char *)def + i * sizeof *def->moves, NULL);
    }
    return status;
}

heft_melee_def heft_melee_default_def(void) {
    heft_melee_def def = {0};
    heft_section_reset(&heft_melee_section, &def);
    return def;
}
