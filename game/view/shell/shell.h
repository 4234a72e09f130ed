// Everything between the person and the simulation: the window, input, the menu, the workbench,
// and the pace of ticks and frames.
#ifndef GAME_VIEW_SHELL_SHELL_H
#define GAME_VIEW_SHELL_SHELL_H

#include "view/hud/hud.h"
#include "view/scene/stage.h"
#include "view/shell/governor.h"
#include "view/shell/menu.h"
#include "view/shell/pads.h"
#include "view/shell/panel.h"
#include "view/shell/ticker.h"
#include "view/shell/workbench.h"
#include "view/sound/sound.h"

// Zero is the usual. The text must outlive the shell.
typedef struct shell_options {
    session_options session;
    uint32_t size[2];    // of the window
    uint32_t quality;    // as in settings, over the user's choice until they change it
    double seconds;      // of game time, after which it ends
    const char *picture; // a PNG file for the last frame
    bool panel, debug;
} shell_options;

typedef struct shell {
    shell_options options;
    session session;
    workbench bench;
    notices notices;
    settings settings, saved_settings;
    char *settings_path; // null for a user with no home
    menu menu;

    input_state input;
    pads pads;
    device device; // that was used last
    ticker ticker;
    governor governor;
    uint64_t ticks;   // in all, across reloads
    double poll_wait; // s until the files are looked at again
    bool over;

    window window;
    renderer *renderer;
    stage *stage;
    hud *hud;
    panel *panel;
    sound *sound;
} shell;

shell *shell_open(const shell_options *options, failure *error);

// Fails when a file could not be written.
bool shell_close(shell *sh, failure *error);

// Frames by the clock, until the game is over.
void shell_run(shell *sh);

// One frame is these two: events and the ticks that `seconds` are due, then the picture.
void shell_update(shell *sh, double seconds);
void shell_draw(shell *sh);

// Gives an event to the menu, the workbench or the player.
void shell_handle(shell *sh, const SDL_Event *event);

// Whether the mouse is turning a camera, and not pointing at things.
bool shell_holds_mouse(const shell *sh);

#endif
