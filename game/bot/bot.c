// Play is cut into rounds that each start afresh somewhere else, so that all of a level is visited
// and a failure's recording is short. A round is recorded only once it has failed, by replaying it.
#include "bot/bot.h"

#include "base/clock.h"
#include "base/meter.h"
#include "bot/oracle.h"
#include "bot/pile.h"
#include "bot/pilot.h"
#include "bot/referee.h"
#include "files/recorder.h"

#include <inttypes.h>

#define ROUND_SECONDS 90
#define HELD_EDGE 0.1f     // m above and below the hands, where the oracle looks from a hang
#define SOAK_RESPAWN 15.0f // s

typedef struct bot {
    const bot_options *options;
    bot_report *report;
    meter progress;
    heft_random random;
    heft_vec3 next_start;
    uint32_t period;
    uint64_t period_first_tick;
    double period_started; // s of processor time
} bot;

static void tally_period(bot *b, const sim *s) {
    bot_period *period = &b->report->periods[b->period];
    period->pieces += s->pieces.count;
    if (b->report->ticks * BOT_SOAK_PERIODS < b->options->ticks * (b->period + 1)) {
        return;
    }
    const double now = clock_cpu_seconds();
    const double ticks = (double)(b->report->ticks - b->period_first_tick);
    *period = (bot_period){1e6 * (now - b->period_started) / ticks,
                           (double)memory_in_use().resident / 1e6, period->pieces / ticks};
    b->period += b->period + 1 < BOT_SOAK_PERIODS;
    b->period_first_tick = b->report->ticks;
    b->period_started = now;
}

// The oracle starts from where the player stood or hung before the tick.
static void judge_refusal(const bot *b, const sim *s, const heft_event *refusal) {
    const heft_tuning *tuning = &s->tuning.heft;
    const heft_motor *motor = &s->previous_player.motor;
    heft_climb_def reach = tuning->climb;
    if (s->previous_player.climb.phase != HEFT_CLIMB_NONE) {
        reach.mantle_lowest = reach.hang_depth - HELD_EDGE;
        reach.leap_highest = reach.hang_depth + HELD_EDGE;
        reach.reach = reach.catch_reach;
    }
    const oracle_question question = {
        &s->world, s->player_body, &tuning->motor, &reach, motor->feet, motor->yaw, 0};
    if (!oracle_allows(&question)) {
        return;
    }
    b->report->misses++;
    if (b->options->misses) {
        fprintf(b->options->misses,
                "round %" PRIu64 ", at %.4f s: refused as %s from [%.3f, %.3f, %.3f] at yaw %.1f, "
                "where the oracle finds a climb\n",
                b->report->rounds, sim_time(s), heft_refusal_name(refusal->detail),
                (double)motor->feet.x, (double)motor->feet.y, (double)motor->feet.z,
                (double)(motor->yaw / HEFT_DEGREE));
    }
}

static void tally(bot *b, const sim *s) {
    bot_report *report = b->report;
    const heft_motor *motor = &s->player.motor;
    report->ticks++;
    report->hanging_ticks += s->player.climb.phase == HEFT_CLIMB_HANG;
    report->riding_ticks += motor->grounded && heft_length(motor->ground_velocity) > 0;
    report->surface_ticks += s->player.climb.phase == HEFT_CLIMB_SURFACE;
    report->crouched_ticks += motor->crouched;
    report->drops += s->player.climb.phase == HEFT_CLIMB_DROP &&
                     s->previous_player.climb.phase != HEFT_CLIMB_DROP;
    report->crushed_ticks += motor->crushed > 0;
    for (uint32_t i = 0; i < s->events.count; i++) {
        const uint32_t type = s->events.items[i].base.type;
        report->grabs += type == HEFT_EVENT_GRAB;
        report->climbs += type == HEFT_EVENT_CLIMBED;
        report->refusals += type == HEFT_EVENT_LEDGE_REFUSED;
        report->hops += type == HEFT_EVENT_HOP;
        report->breaks += type == SIM_EVENT_BREAK;
        // A soak measures the game's own cost.
        if (type == HEFT_EVENT_LEDGE_REFUSED && !b->options->soak) {
            judge_refusal(b, s, &s->events.items[i].base);
        }
    }
    tally_period(b, s);
    meter_update(&b->progress, report->ticks);
}

static void begin_tick(sim *s, pilot *p, recorder *r) {
    level_entry entry;
    if (pilot_decide(p, s, &entry)) {
        sim_apply(s, &entry);
        if (r) {
            recorder_add(r, &entry);
        }
    }
    sim_begin_step(s);
}

static bool save_round(const bot *b, const level *l, pilot p, uint64_t ticks, failure *error) {
    const bot_options *options = b->options;
    sim *s = sim_create(l, &options->tuning, &options->sim, error);
    if (!s) {
        return false;
    }
    const recorder_setup setup = {l, &options->tuning, s->hz, physics_name(s->physics),
                                  options->sim.character};
    recorder *r = recorder_open(NULL, &setup, error);
    bool saved = r != NULL;
    while (saved && s->tick < ticks) {
        begin_tick(s, &p, r);
        sim_finish_step(s);
        saved = recorder_end_tick(r, sim_hash(s), error);
    }
    saved = saved && recorder_save(r, options->failure_path, error);
    failure ignored; // it has no file of its own to write
    recorder_close(r, &ignored);
    sim_destroy(s);
    return saved;
}

static bool report_violation(const bot *b, const level *l, pilot start, const sim *s,
                             failure *error) {
    const failure violation = *error;
    failure unsaved;
    const bool saved = save_round(b, l, start, s->tick, &unsaved);
    return FAIL(error, "round %" PRIu64 ", at %.4f s: %s; %s%s", b->report->rounds, sim_time(s),
                violation.text, saved ? "its replay is " : "",
                saved ? b->options->failure_path : unsaved.text);
}

static bool play_round(bot *b, const level *l, failure *error) {
    sim *s = sim_create(l, &b->options->tuning, &b->options->sim, error);
    if (!s) {
        return false;
    }
    const pilot start = {heft_random_seed(heft_random_next(&b->random)), 0, b->options->soak};
    pilot p = start;
    referee judge = {0};
    bool fair = true;
    b->report->rounds++;
    b->next_start = pilot_pick_start(&b->random, s);
    while (fair && b->report->ticks < b->options->ticks &&
           (b->options->soak || s->tick < (uint64_t)ROUND_SECONDS * s->hz)) {
        begin_tick(s, &p, NULL);
        fair = referee_check(&judge, s, error) || report_violation(b, l, start, s, error);
        sim_finish_step(s);
        tally(b, s);
    }
    sim_destroy(s);
    return fair;
}

// Plays a copy that shares all but its objects, its start and its script with the level.
static bool play_variant(bot *b, const level *original, failure *error) {
    level l = *original;
    l.objects.items = memory_copy(l.objects.items, l.objects.count, sizeof *l.objects.items);
    l.script.count = l.hashes.count = 0;
    if (b->options->level && b->report->rounds % 4 != 0) {
        l.player_at = b->next_start;
    }
    for (uint32_t i = 0; i < l.objects.count && b->options->soak; i++) {
        level_object *object = &l.objects.items[i];
        object->respawn = object->breakable || object->enemy ? SOAK_RESPAWN : 0;
    }
    const bool fair = play_round(b, &l, error);
    free(l.objects.items);
    return fair;
}

bool bot_run(const bot_options *options, bot_report *report, failure *error) {
    *report = (bot_report){0};
    bot b = {.options = options,
             .report = report,
             .progress = meter_start("playing", options->ticks),
             .random = heft_random_seed(options->seed),
             .period_started = clock_cpu_seconds()};
    bool fair = true;
    while (fair && report->ticks < options->ticks) {
        level pile = options->level ? (level){0} : pile_make(heft_random_next(&b.random));
        fair = play_variant(&b, options->level ? options->level : &pile, error);
        level_free(&pile);
    }
    meter_finish(&b.progress);
    return fair;
}
