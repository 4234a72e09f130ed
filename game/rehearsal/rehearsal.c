#include "rehearsal/rehearsal.h"

#include "files/paths.h"

#include <string.h>

#define WALL "{'box': [12, 2.6, 4], 'at': [0, 1.3, -2.8]}"
#define SHELF "{'box': [12, 0.2, 4], 'at': [0, 2.7, -2.8]}"
#define BRUTE "{'enemy': 'brute', 'at': [0, 0, -5]}"
#define DUMMY(ahead) "{'enemy': 'dummy', 'at': [0, 0, -" #ahead "]}"
#define HOLD_AT(x, y) "{'box': [1, 0.2, 0.2], 'at': [" #x ", " #y ", -0.9]},"
#define TOWER "{'box': [12, 9, 4], 'at': [0, 4.5, -3]}," HOLD_AT(0, 2.5)
#define IVY "{'box': [12, 9, 4], 'at': [0, 4.5, -2.6], 'climbable': 'surface'}"
#define LADDER                                                                               \
    "{'box': [6, 3.6, 4], 'at': [0, 1.8, -2.66]}, {'box': [0.6, 3.6, 0.06], 'at': [0, 1.8, " \
    "-0.63], 'climbable': 'surface'}"
#define STAIR(n, rise) "{'box': [3, " #rise ", 8], 'at': [0, 0, -" #n "]}"
#define STAIRS                                                                   \
    STAIR(5, 0.36)                                                               \
    "," STAIR(5.28, 0.72) "," STAIR(5.56, 1.08) "," STAIR(5.84, 1.44) "," STAIR( \
        6.12, 1.8) "," STAIR(6.4, 2.16)

#define AT(t, keys) "{'t': " #t ", " keys "},"
#define HOLD(t, buttons) AT(t, "'hold': [" buttons "]")
#define MOVE(t, right, forward) AT(t, "'move': [" #right ", " #forward "]")
#define TAP(down, up, buttons) HOLD(down, buttons) HOLD(up, "")
#define LEAP TAP(0.3, 0.4, "'jump'")
#define CHAIN TAP(0.3, 0.4, "'fire'") TAP(0.55, 0.65, "'fire'") TAP(0.95, 1.05, "'fire'")
#define HOP(right, up) \
    MOVE(1.7, right, up) HOLD(1.8, "'jump'") AT(1.9, "'move': [0, 0], 'hold': []")
#define HOP_TIME WATCH(1.78, 3.1)
#define THROW HOLD(0, "'aim'") HOLD(0.7, "'aim', 'fire'") HOLD(0.8, "'aim'")
#define BOW HOLD(0, "'bow'") HOLD(0.1, "")

#define WATCH(start, end) .from = (start), .to = (end)
#define ACT(...)                    \
    .act = &(const rehearsal_act) { \
        __VA_ARGS__                 \
    }
#define BLOW(name, strike, whole)                                                     \
    ACT({.action = HEFT_ACTION_##name, .action_strike = (float)((strike) / (whole))}, \
        .seconds = (whole))
#define FLINCH_GAP 0.45 // s between blows

// clang-format off
static const heft_key guard_keys[] = {
    {.arms[HEFT_LEFT] = {.hand = {-0.15f, -0.15f, 0.6f}, .thumb = {0, 1, 0}, .fist = 1}}};
static const heft_key spell_keys[] = {
    {.at = 0.3f, .shift.up = -0.1f, .chest.left = -40, .arms[HEFT_RIGHT].hand = {0.4f, -0.3f, -0.3f}},
    {.at = 0.5f, .shift = {0, -0.15f, 0.2f}, .chest = {30, 15, 0},
     .arms[HEFT_RIGHT].hand = {0, 0.1f, 0.95f}, .steps[HEFT_LEFT].ahead = 0.5f},
    {.at = 1}};
static const heft_key kick_keys[] = {
    {.at = 0},
    {.at = 0.3f, .chest.bow = 10, .legs[HEFT_RIGHT].foot = {0, -0.4f, 0.2f}},
    {.at = 0.5f, .hips.bow = -20, .chest.bow = -15, .legs[HEFT_RIGHT].foot = {0, 0.1f, 0.95f}},
    {.at = 1}};
static const heft_animation guard = {guard_keys, COUNT_OF(guard_keys), HEFT_LAYER_ARMS};
static const heft_animation spell = {spell_keys, COUNT_OF(spell_keys), HEFT_LAYER_BODY};
static const heft_animation kick = {kick_keys, COUNT_OF(kick_keys), HEFT_LAYER_BODY};

static const rehearsal scenes[] = {
    {"idle", "", AT(0.5, "'look': [100, 0], 'hold': ['aim']") HOLD(1.4, ""), WATCH(0.4, 2.0)},
    {"walk", "", MOVE(0, 0, 0.35), WATCH(1.0, 1.87)},
    {"run", "", MOVE(0, 0, 1), WATCH(1.0, 1.6)},
    {"sprint", "", MOVE(0, 0, 1) HOLD(0, "'sprint'"), WATCH(1.0, 1.45)},
    {"stop", "", MOVE(0, 0, 1) MOVE(0.9, 0, 0), WATCH(0.88, 1.6)},
    {"reverse", "", MOVE(0, 0, 1) MOVE(0.9, 0, -1), WATCH(0.88, 1.45)},
    {"crouch", "", HOLD(0.2, "'crouch'") MOVE(0.7, 0, 1), WATCH(0.25, 1.5), .action = true},
    {"strafe", "", HOLD(0, "'aim'") MOVE(0, 1, 0) MOVE(1.2, 0, -1) MOVE(2, -1, 0), WATCH(0.7, 2.7)},
    {"lock_on", DUMMY(7), TAP(0.1, 0.2, "'lock'") MOVE(0.7, 1, 0) MOVE(1.5, 0, -1) MOVE(2.1, 0, 0), WATCH(0.6, 2.0), .action = true},
    {"stairs", STAIRS, MOVE(0, 0, 0.4) MOVE(2, 0, -0.4), WATCH(0.7, 3.1)},
    {"jump", "", LEAP, WATCH(0.34, 1.25)},
    {"bound", "", MOVE(0, 0, 1) HOLD(1, "'jump'") HOLD(1.1, ""), WATCH(1.0, 1.95)},
    {"fall", "{'box': [4, 9, 4], 'at': [0, 4.5, 1.6]}", MOVE(0, 0, 0.5) MOVE(0.6, 0, 0), WATCH(0.8, 2.2), .start = 9},
    {"roll", "", MOVE(0, 0, 1) HOLD(0.5, "'roll'") HOLD(0.6, ""), WATCH(0.55, 1.17)},
    {"stagger", "", AT(0.3, "'hurt': [1, 1000]"), WATCH(0.33, 1.0)},
    {"flinch", "", AT(0.3, "'hurt': [15, 0]"), WATCH(0.3, 0.85)},
    {"flinch_parts", "", "", WATCH(0.3, 1.5), ACT(.flinches = 1u << HEFT_JOINT_HEAD | 1u << HEFT_JOINT_RIGHT_FOREARM | 1u << HEFT_JOINT_RIGHT_SHIN)},
    {"death_forward", "", "", WATCH(0.3, 1.6), ACT({.move = HEFT_MOVE_DEAD, .move_direction = {0, 0, -1}}, .seconds = 9)},
    {"death", "", AT(0.3, "'hurt': [10000, 0]"), WATCH(0.35, 1.6)},
    {"throw", "", THROW, WATCH(0.69, 1.16)},
    {"catch", "{'box': [6, 6, 1], 'at': [0, 3, -9]}", THROW HOLD(1.4, "") HOLD(1.6, "'fire'") HOLD(1.7, ""), WATCH(1.65, 2.6)},
    {"swing", "", HOLD(0.3, "'fire'") HOLD(0.4, ""), WATCH(0.33, 0.85)},
    {"forehand", DUMMY(2.6), CHAIN, WATCH(0.3, 0.66), .action = true},
    {"backhand", DUMMY(2.6), CHAIN, WATCH(0.68, 1.06), .action = true},
    {"overhead", DUMMY(2.6), CHAIN, WATCH(1.08, 1.95), .action = true},
    {"heavy", "", HOLD(0.2, "'heavy'") HOLD(0.85, ""), WATCH(0.7, 1.6), .action = true},
    {"punch", "", THROW HOLD(1.2, "") TAP(1.5, 1.6, "'heavy'"), WATCH(1.5, 1.95), .action = true},
    {"thrust", "", "", WATCH(0.3, 0.9), BLOW(THRUST, 0.22, 0.6)},
    {"guard", "", MOVE(0.6, 0, 0.5), WATCH(0.3, 1.3), ACT(.seconds = 9, .animation = &guard)},
    {"spell", "", "", WATCH(0.3, 1.1), ACT({.stance = HEFT_WEAPON_MELEE}, .seconds = 0.8, .animation = &spell)},
    {"kick", "", "", WATCH(0.3, 1.0), ACT({.stance = HEFT_WEAPON_MELEE}, .seconds = 0.7, .animation = &kick)},
    {"bow", "", BOW HOLD(0.7, "'fire'") HOLD(2, ""), WATCH(0.66, 2.34)},
    {"loose", "", BOW HOLD(0.4, "'fire'") HOLD(1.7, ""), WATCH(1.69, 2.25), .action = true},
    {"bow_strafe", "", BOW HOLD(0.3, "'fire'") AT(0, "'look': [0, 35], 'move': [-1, 0]") AT(2, "'look': [0, -30], 'move': [1, 0]"), WATCH(1.3, 2.9)},
    {"gun", "", HOLD(0, "'gun'") HOLD(0.1, "") HOLD(0.8, "'fire'") MOVE(0.8, 0, 1), WATCH(0.6, 1.6)},
    {"reload", "", HOLD(0, "'gun'") HOLD(0.1, "") TAP(0.6, 0.7, "'fire'") TAP(1, 1.1, "'reload'"), WATCH(1.0, 2.4), .action = true},
    {"pistol", "", MOVE(0.8, 0, 1), WATCH(0.3, 1.6), ACT({.stance = HEFT_WEAPON_GUN, .pistol = 1}, .seconds = 9)},
    {"leap", WALL, LEAP, WATCH(0.33, 0.95)},
    {"shimmy", WALL, LEAP MOVE(1.2, 1, 0), WATCH(1.5, 1.95)},
    {"dangle", SHELF, LEAP MOVE(1.2, -1, 0) AT(1.8, "'move': [0, -1], 'hold': ['jump']") AT(1.9, "'move': [0, 0], 'hold': []"), WATCH(1.1, 2.35)},
    {"climb", WALL, LEAP AT(1.2, "'move': [0, 1], 'hold': ['jump']") AT(1.3, "'move': [0, 0], 'hold': []"), WATCH(1.3, 2.15)},
    {"mantle", "{'box': [4, 1.3, 4], 'at': [0, 0.65, -2.7]}", LEAP, WATCH(0.36, 1.05)},
    {"step_up", "{'box': [4, 0.6, 4], 'at': [0, 0.3, -2.7]}", LEAP, WATCH(0.34, 0.85)},
    {"vault", "{'box': [4, 1, 0.25], 'at': [0, 0.5, -2]}", MOVE(0, 0, 1) LEAP, WATCH(0.35, 1.0)},
    {"lean", TOWER HOLD_AT(2.1, 2.9), LEAP MOVE(1.2, 1, 0), WATCH(1.2, 2.4), .action = true},
    {"hop_up", TOWER HOLD_AT(0, 3.9), LEAP HOP(0, 1), HOP_TIME, .action = true},
    {"hop_across", TOWER HOLD_AT(2.1, 2.6), LEAP HOP(1, 0), HOP_TIME, .action = true},
    {"hop_diagonal", TOWER HOLD_AT(-1.6, 3.6), LEAP HOP(-0.7, 0.7), HOP_TIME, .action = true},
    {"hop_down", TOWER HOLD_AT(0, 3.9), LEAP HOP(0, 1) AT(3, "'move': [0, -1]") AT(3.4, "'hold': ['jump']") AT(3.5, "'move': [0, 0], 'hold': []"), WATCH(3.38, 4.6), .action = true},
    {"leap_back", TOWER "{'box': [6, 2.8, 2], 'at': [0, 1.4, 3]}", LEAP AT(1.1, "'look': [180, 0]") HOP(0, 0), WATCH(1.78, 3.2), .action = true},
    {"gap", TOWER "{'box': [3, 0.2, 0.2], 'at': [2.35, 2.5, -0.9]}", LEAP MOVE(1.2, 1, 0), WATCH(1.3, 2.2), .action = true},
    {"drop", "{'box': [6, 3.5, 4], 'at': [0, 1.75, 1.4]}", HOLD(0, "'crouch'") MOVE(0.3, 0, 1) MOVE(1, 0, 0), WATCH(0.5, 1.5), .start = 3.5, .action = true},
    {"low_opening", WALL ", {'box': [12, 1, 4], 'at': [0, 4.4, -2.8]}", LEAP HOP(0, 1), WATCH(1.85, 2.8), .action = true},
    {"surface", IVY, LEAP MOVE(0.3, 0, 1) MOVE(2.2, 1, 0) MOVE(3.2, 0, -1) MOVE(4, 0, 0), WATCH(1.4, 1.9), .action = true},
    {"surface_across", IVY, LEAP MOVE(0.3, 0, 1) MOVE(1.4, 1, 0), WATCH(2.0, 2.5), .action = true},
    {"ladder_top", LADDER, LEAP MOVE(0.3, 0, 1), WATCH(1.0, 2.8), .action = true},
    {"hang_throw", TOWER, LEAP AT(1.1, "'look': [-110, 0], 'hold': ['aim']") HOLD(1.8, "'aim', 'fire'") HOLD(1.9, "'aim'") HOLD(2.4, "") TAP(2.6, 2.7, "'fire'"), WATCH(1.7, 2.25), .action = true},
    {"hang_catch", TOWER "{'box': [1, 9, 9], 'at': [7, 4.5, 2]}", LEAP AT(1.1, "'look': [-110, 0], 'hold': ['aim']") HOLD(1.8, "'aim', 'fire'") HOLD(1.9, "'aim'") HOLD(2.4, "") TAP(2.6, 2.7, "'fire'"), WATCH(2.8, 4.0), .action = true},
    {"brute_run", BRUTE, "", .from = 0.3, .to = 1.1, .of_brute = true},
    {"brute_slam", BRUTE, "", .from = 1.2, .to = 2.9, .of_brute = true},
};
// clang-format on

const rehearsal *rehearsal_at(uint32_t index) {
    return index < COUNT_OF(scenes) ? &scenes[index] : NULL;
}

bool rehearsal_open(game *g, const rehearsal *scene, const sim_options *options, failure *error) {
    char *text = path_format("{'heft': %d, 'player': {'at': [0, %g, 0]}, 'objects': [{'box': [80, "
                             "1, 80], 'at': [0, -0.5, 0]}, "
                             "%s], 'script': [%s], 'seconds': %g}",
                             scene->action ? 2 : 1, scene->start, scene->objects, scene->script,
                             scene->to + 1.0);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    *g = (game){0};
    const game_tuning tuning =
        game_tuning_preset(scene->action ? HEFT_PRESET_ACTION : HEFT_PRESET_DEFAULT);
    if (level_parse(&g->level, text, strlen(text), scene->name, error)) {
        g->sim = sim_create(&g->level, &tuning, options, error);
    }
    free(text);
    if (!g->sim) {
        level_free(&g->level);
    }
    return g->sim != NULL;
}

static void strike_in_turn(heft_animator *animator, uint32_t joints, double time, double dt) {
    double due = 0.0;
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        if (joints & 1u << joint) {
            if (time >= due && time - dt < due) {
                heft_animator_flinch(animator, joint, heft_v3(0, 0, 1));
            }
            due += FLINCH_GAP;
        }
    }
}

static void act_out(const rehearsal_act *act, double time, heft_motion *motion) {
    motion->stance = act->motion.stance;
    motion->pistol = act->motion.pistol;
    motion->armed = motion->armed && act->motion.stance == HEFT_WEAPON_AXE;
    if (time >= 0.0 && time < act->seconds) {
        if (act->motion.move) {
            motion->move = act->motion.move;
        }
        motion->move_direction = act->motion.move_direction;
        motion->action = act->motion.action;
        motion->action_strike = act->motion.action_strike;
        motion->action_progress = motion->ability_progress = (float)(time / act->seconds);
        motion->ability = act->animation ? 1 : 0;
    }
}

heft_motion rehearsal_step(game *g, const rehearsal *scene) {
    sim *s = g->sim;
    character figure = s->figure;
    sim_step_script(s);
    heft_motion motion = heft_player_motion(&s->player, &s->tuning.heft);
    if (scene && scene->act) {
        // The figure takes its step again, with the act in it.
        const heft_context context = {.world = &s->world, .dt = 1.0f / (float)s->hz};
        const heft_clips clips = {.abilities = scene->act->animation, .ability_count = 1};
        const double time = sim_time(s) - scene->from;
        act_out(scene->act, time, &motion);
        strike_in_turn(&figure.animator, scene->act->flinches, time, context.dt);
        figure.previous = figure.animator.pose;
        heft_animator_step_clips(&figure.animator, &s->tuning.heft.animator, &motion, &clips,
                                 &context);
        s->figure = figure;
    }
    return motion;
}
