// A game being played: the sim, where its input comes from, and the files that it follows and
// writes. It needs no window.
//
// All that reaches the sim is a script entry, and the recorder gets the same entry. What no entry
// can say, a rewind or a reloaded level, ends the recording first, so a recording never lies.
#ifndef GAME_VIEW_SHELL_SESSION_H
#define GAME_VIEW_SHELL_SESSION_H

#include "files/recorder.h"
#include "files/watch.h"
#include "sim/game.h"
#include "view/shell/input.h"
#include "view/shell/notices.h"

// Each may be null. They must outlive the session.
typedef struct session_options {
    const char *level, *tuning, *character, *physics, *record, *trace, *preset;
} session_options;

typedef struct session {
    session_options options;
    notices *notices;
    game *game;

    game_tuning tuning;      // for the coming tick: change it freely
    game_tuning file_tuning; // as the file last had it
    char *tuning_path;       // that is followed, and saved to; null until there is one
    bool tuning_file_bad;
    watch tuning_watch, level_watch;

    bool playing_back;
    uint32_t restarts;  // still to give, one a tick
    recorder *recorder; // null when not recording
    FILE *trace;
} session;

// Close it after a failure too.
bool session_open(session *s, const session_options *options, notices *board, failure *error);

// Creates the recording and the trace, if they are asked for. Call it before the first tick.
bool session_start_outputs(session *s, failure *error);

// Fails when the recording or the trace could not be written in full.
bool session_close(session *s, failure *error);

// One tick. A script that is playing back takes the place of `live`.
void session_tick(session *s, const input_tick *live);

typedef enum restart_from {
    RESTART_CHECKPOINT, // if the player is dead
    RESTART_LEVEL,
} restart_from;

// From the next tick. It ends a playback.
void session_restart(session *s, restart_from from);

// Ends a playback and the recording, and puts the player back as it was.
void session_rewind(session *s, const sim_snapshot *earlier);

// Call a few times a second. A changed tuning file changes only the fields that were edited. A
// changed level makes a new game, and the old one is returned for the caller to pass to
// session_free_game once nothing refers to it; otherwise the result is null.
game *session_follow_files(session *s);
void session_free_game(game *g);

// To the tuning file, or else to a new tuning.ini in the current folder, which is then followed.
void session_save_tuning(session *s);

#endif
