#include "bot/bot.h"
#include "cli/commands.h"
#include "cli/sim_flags.h"
#include "sim/game.h"

#include <inttypes.h>

static void print_report(const bot_report *report, bool soak) {
    printf("%" PRIu64 " ticks in %" PRIu64 " round%s, with no violation\n", report->ticks,
           report->rounds, report->rounds == 1 ? "" : "s");
    printf("ticks hanging %" PRIu64 ", on surfaces %" PRIu64 ", crouched %" PRIu64
           ", riding %" PRIu64 ", crushed %" PRIu64 "\n",
           report->hanging_ticks, report->surface_ticks, report->crouched_ticks,
           report->riding_ticks, report->crushed_ticks);
    printf("grabs %" PRIu64 ", climbs %" PRIu64 ", hops %" PRIu64 ", drops %" PRIu64
           ", refusals %" PRIu64 " (%" PRIu64 " that the oracle allows), breaks %" PRIu64 "\n",
           report->grabs, report->climbs, report->hops, report->drops, report->refusals,
           report->misses, report->breaks);
    if (!soak) {
        return;
    }
    printf("\npart  us a tick  resident MB  pieces\n");
    for (int i = 0; i < BOT_SOAK_PERIODS; i++) {
        const bot_period *period = &report->periods[i];
        printf("%4d %10.1f %12.1f %7.1f\n", i + 1, period->microseconds, period->megabytes,
               period->pieces);
    }
}

static bool play_piles(bot_options bot, const char *tuning_path, bot_report *report,
                       failure *error) {
    bot.tuning = game_tuning_preset(game_preset(bot.sim.preset, HEFT_PRESET_ACTION));
    return (!tuning_path || tuning_load(&bot.tuning, tuning_path, error)) &&
           bot_run(&bot, report, error);
}

static bool play_level(bot_options bot, const char *level_path, const char *tuning_path,
                       bot_report *report, failure *error) {
    game g;
    if (!game_open(&g, level_path, tuning_path, &bot.sim, error)) {
        return false;
    }
    bot.level = &g.level;
    bot.tuning = g.sim->tuning;
    const bool fair = bot_run(&bot, report, error);
    game_close(&g);
    return fair;
}

int command_bot(int argc, char **argv) {
    const char *level_path = NULL;
    sim_flags flags = {0};
    bool piles = false;
    bot_options bot = {
        .ticks = 108000, .seed = 1, .failure_path = "bot-failure.json", .misses = stdout};
    const option options[] = {
        {"LEVEL", NULL, "a level file, or a model to stand on (the built-in level)",
         .text = &level_path},
        {"--piles", NULL, "play in generated piles of turned and moving boxes", .on = &piles},
        {"--soak", NULL, "play one round in which breakables come back, and report cost and memory",
         .on = &bot.soak},
        {"--ticks", "N", "how long to play (108000)", .whole = &bot.ticks, .low = 1, .high = 1e12},
        {"--seed", "N", "of the input and the piles (1)", .whole = &bot.seed, .high = 1e15},
        {"-o", "FILE", "where to save a failure (bot-failure.json)", .text = &bot.failure_path},
        SIM_FLAG_ROWS(&flags),
    };
    int status = EXIT_DONE;
    if (!options_parse(argc, argv,
                       "Plays with seeded random input and checks the player on every tick. A "
                       "failure is saved as a level file that replays it.",
                       options, COUNT_OF(options), &status)) {
        return status;
    }
    if (piles && level_path) {
        return options_misuse(argv[0], "give a level or --piles, not both");
    }
    bot.sim = sim_flags_options(&flags);
    bot_report report;
    failure error;
    if (!(piles ? play_piles(bot, flags.tuning, &report, &error)
                : play_level(bot, level_path, flags.tuning, &report, &error))) {
        return command_fail(&error);
    }
    print_report(&report, bot.soak);
    return EXIT_DONE;
}
