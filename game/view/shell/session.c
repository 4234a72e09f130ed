#include "view/shell/session.h"

#include "base/clock.h"
#include "files/paths.h"
#include "sim/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

// A bad tuning file must not keep a level from reloading: the next tick brings the last good
// values.
static game *open_game(const session *s, failure *error) {
    const sim_options options = {.physics = s->options.physics,
                                 .character = s->options.character,
                                 .clock = clock_cpu_seconds,
                                 .preset = s->options.preset};
    game *g = memory_take(1, sizeof *g);
    if (!game_open(g, s->options.level, s->tuning_file_bad ? NULL : s->tuning_path, &options,
                   error)) {
        free(g);
        return NULL;
    }
    return g;
}

void session_free_game(game *g) {
    if (g) {
        game_close(g);
        free(g);
    }
}

static game_tuning preset_tuning(const session *s, const level *l) {
    return game_tuning_preset(game_preset(s->options.preset, level_preset(l)));
}

static void adopt_game(session *s, game *g) {
    s->game = g;
    s->level_watch = watch_start(g->level.path);
    s->playing_back = g->level.script.count > 0 || g->level.hashes.count > 0;
}

static bool check_output(const session *s, const char *path, failure *error) {
    return !(path_same_file(path, s->game->level.path) || path_same_file(path, s->options.tuning) ||
             path_same_file(path, s->options.character)) ||
           FAIL(error, "%s: the game reads this file, so it will not write over it", path);
}

bool session_start_outputs(session *s, failure *error) {
    const sim *running = s->game->sim;
    if (!check_output(s, s->options.record, error) || !check_output(s, s->options.trace, error)) {
        return false;
    }
    if (path_same_file(s->options.record, s->options.trace)) {
        return FAIL(error, "%s: the recording and the trace need a file each", s->options.trace);
    }
    if (s->options.trace) {
        s->trace = fopen(s->options.trace, "w");
        if (!s->trace) {
            return FAIL(error, "%s: %s", s->options.trace, strerror(errno));
        }
    }
    const char *hero = s->options.character;
    const recorder_setup setup = {running->level, &running->tuning, running->hz,
                                  physics_name(running->physics),
                                  hero ? hero : running->level->recorded.character};
    s->recorder = s->options.record ? recorder_open(s->options.record, &setup, error) : NULL;
    return s->recorder || !s->options.record;
}

bool session_open(session *s, const session_options *options, notices *board, failure *error) {
    *s = (session){.options = *options, .notices = board};
    s->tuning_path = options->tuning ? memory_copy_text(options->tuning) : NULL;
    s->tuning_watch = watch_start(s->tuning_path);
    game *g = open_game(s, error);
    if (!g) {
        return false;
    }
    adopt_game(s, g);
    s->tuning = g->sim->tuning;
    s->file_tuning = preset_tuning(s, &g->level);
    return !s->tuning_path || tuning_load(&s->file_tuning, s->tuning_path, error);
}

bool session_close(session *s, failure *error) {
    bool whole = recorder_close(s->recorder, error);
    if (s->trace && (ferror(s->trace) | fclose(s->trace))) {
        whole = FAIL(error, "%s: could not be written in full", s->options.trace);
    }
    session_free_game(s->game);
    free(s->tuning_path);
    *s = (session){0};
    return whole;
}

static void give(session *s, const level_entry *entry) {
    sim_apply(s->game->sim, entry);
    if (s->recorder) {
        recorder_add(s->recorder, entry);
    }
}

static void give_changes(session *s) {
    level_entry entry = {.tuning = tuning_difference(&s->game->sim->tuning, &s->tuning)};
    entry.keys =
        (entry.tuning.count ? LEVEL_KEY_TUNING : 0u) | (s->restarts ? LEVEL_KEY_RESTART : 0u);
    if (entry.keys) {
        give(s, &entry);
    }
    free(entry.tuning.items);
    s->restarts -= s->restarts > 0;
}

static void step_live(session *s, const input_tick *live) {
    const bool turned = live->turn.yaw != 0 || live->turn.pitch != 0;
    give(s,
         &(level_entry){.keys = LEVEL_KEY_MOVE | LEVEL_KEY_HOLD | (turned ? LEVEL_KEY_LOOK_BY : 0u),
                        .move = live->move,
                        .hold = live->buttons,
                        .look_by = live->turn});
    sim_step(s->game->sim);
}

static void step_script(session *s) {
    sim *running = s->game->sim;
    const uint32_t first = sim_entries_applied(running);
    sim_step_script(running);
    for (uint32_t i = first; s->recorder && i < sim_entries_applied(running); i++) {
        recorder_add(s->recorder, &running->level->script.items[i]);
    }
    if (running->diverged_tick == running->tick) {
        notices_post(s->notices, NOTICE_PLAYBACK, NOTICE_WARNING,
                     "Playback diverged from the recording at tick %" PRIu64 " (%.2f s)",
                     running->tick, sim_time(running));
    }
}

// A script's `look_at` would otherwise keep hold of the view.
static void hand_over(session *s) {
    if (s->playing_back) {
        s->playing_back = false;
        give(s, &(level_entry){.keys = LEVEL_KEY_LOOK, .look = s->game->sim->player.look});
    }
}

static void end_playback_if_over(session *s) {
    const sim *running = s->game->sim;
    const level *l = running->level;
    const uint64_t last_hash = l->hashes.count ? l->hashes.items[l->hashes.count - 1].tick : 0;
    if (sim_entries_applied(running) < l->script.count ||
        running->tick < game_tick_count(s->game) || running->tick < last_hash) {
        return;
    }
    hand_over(s);
    if (!running->diverged_tick) {
        notices_post(s->notices, NOTICE_PLAYBACK, NOTICE_NEWS, "Playback ended%s; over to you",
                     last_hash && level_hashes_compare(l) ? " with every hash matching" : "");
    }
}

static void write_outputs(session *s) {
    failure error;
    if (s->recorder && !recorder_end_tick(s->recorder, sim_hash(s->game->sim), &error)) {
        notices_post(s->notices, NOTICE_RECORDING, NOTICE_WARNING, "%s", error.text);
    }
    if (s->trace) {
        trace_write(s->game->sim, NULL, s->trace);
        fflush(s->trace);
    }
}

void session_tick(session *s, const input_tick *live) {
    give_changes(s);
    if (s->playing_back) {
        step_script(s);
    } else {
        step_live(s, live);
    }
    s->tuning = s->game->sim->tuning;
    write_outputs(s);
    if (s->playing_back) {
        end_playback_if_over(s);
    }
}

// The first restart of a dead player only goes to the checkpoint.
void session_restart(session *s, restart_from from) {
    hand_over(s);
    s->restarts = from == RESTART_LEVEL && s->game->sim->outcome == SIM_DEAD ? 2 : 1;
}

static void end_recording(session *s, const char *reason) {
    if (!s->recorder) {
        return;
    }
    failure error;
    if (recorder_close(s->recorder, &error)) {
        notices_post(s->notices, NOTICE_RECORDING, NOTICE_WARNING,
                     "%s ended the recording; %s holds the run up to it", reason,
                     s->options.record);
    } else {
        notices_post(s->notices, NOTICE_RECORDING, NOTICE_ERROR, "%s", error.text);
    }
    s->recorder = NULL;
}

void session_rewind(session *s, const sim_snapshot *earlier) {
    end_recording(s, "Rewinding");
    sim_restore_player(s->game->sim, earlier);
    hand_over(s);
}

static game_tuning with_level(game_tuning tuning, const level *l) {
    tuning_apply(&tuning, &l->tuning);
    return tuning;
}

// Makes the changes that turn `from` into `to`, and leaves the other fields alone.
static void carry_changes(game_tuning *tuning, game_tuning from, game_tuning to) {
    const tuning_changes changes = tuning_difference(&from, &to);
    tuning_apply(tuning, &changes);
    free(changes.items);
}

static void reload_tuning(session *s) {
    game_tuning loaded = preset_tuning(s, &s->game->level);
    failure error;
    s->tuning_file_bad = !tuning_load(&loaded, s->tuning_path, &error);
    if (s->tuning_file_bad) {
        notices_post(s->notices, NOTICE_TUNING, NOTICE_ERROR, "%s", error.text);
        return;
    }
    const level *l = &s->game->level;
    carry_changes(&s->tuning, with_level(s->file_tuning, l), with_level(loaded, l));
    s->file_tuning = loaded;
    notices_post(s->notices, NOTICE_TUNING, NOTICE_NEWS, "Reloaded %s", s->tuning_path);
}

// A designer wants to see an edit from where they stand, unless it is the start that they moved.
static void keep_place(const game *old, game *fresh) {
    const heft_player *before = &old->sim->player;
    if (heft_distance(old->level.player_at, fresh->level.player_at) == 0) {
        sim_snapshot snapshot = sim_save_player(fresh->sim);
        heft_player_init(&snapshot.player, &fresh->sim->tuning.heft, before->motor.feet,
                         before->look.yaw, fresh->level.seed);
        sim_restore_player(fresh->sim, &snapshot);
        sim_apply(fresh->sim, &(level_entry){.keys = LEVEL_KEY_LOOK, .look = before->look});
    }
}

static game *reload_level(session *s) {
    failure error;
    game *fresh = open_game(s, &error);
    if (!fresh) {
        notices_post(s->notices, NOTICE_LEVEL, NOTICE_ERROR, "%s", error.text);
        return NULL;
    }
    end_recording(s, "Reloading the level");
    game *old = s->game;
    adopt_game(s, fresh);
    carry_changes(&s->tuning, with_level(s->file_tuning, &old->level),
                  with_level(s->file_tuning, &fresh->level));
    if (level_preset(&fresh->level) != level_preset(&old->level)) {
        s->file_tuning = preset_tuning(s, &fresh->level);
        if (s->tuning_path && !s->tuning_file_bad) {
            s->tuning_file_bad = !tuning_load(&s->file_tuning, s->tuning_path, &error);
        }
        s->tuning = with_level(s->file_tuning, &fresh->level);
    }
    if (s->playing_back) {
        s->tuning = with_level(s->file_tuning, &fresh->level);
    } else {
        keep_place(old, fresh);
    }
    notices_post(s->notices, NOTICE_LEVEL, NOTICE_NEWS, "Reloaded %s", fresh->level.path);
    return old;
}

game *session_follow_files(session *s) {
    if (watch_poll(&s->tuning_watch)) {
        reload_tuning(s);
    }
    return watch_poll(&s->level_watch) ? reload_level(s) : NULL;
}

static char *unused_tuning_path(void) {
    char path[32] = "tuning.ini";
    for (unsigned number = 2; access(path, F_OK) == 0; number++) {
        snprintf(path, sizeof path, "tuning-%u.ini", number);
    }
    return memory_copy_text(path);
}

void session_save_tuning(session *s) {
    if (s->tuning_file_bad) {
        notices_post(s->notices, NOTICE_SAVING, NOTICE_WARNING,
                     "Not saved: that would lose the unfinished edit in %s", s->tuning_path);
        return;
    }
    game_tuning saved = s->file_tuning; // without what the level alone sets
    carry_changes(&saved, with_level(s->file_tuning, &s->game->level), s->tuning);
    char *path = s->tuning_path ? s->tuning_path : unused_tuning_path();
    failure error;
    if (!tuning_save(&saved, path, &error)) {
        notices_post(s->notices, NOTICE_SAVING, NOTICE_WARNING, "%s", error.text);
        free(path == s->tuning_path ? NULL : path);
        return;
    }
    s->file_tuning = saved;
    s->tuning_path = path;
    s->tuning_watch = watch_start(path);
    notices_post(s->notices, NOTICE_SAVING, NOTICE_NEWS, "Saved %s", path);
}
