// The designer's tools: time, the free camera and measurements. The F keys and the panel both work
// by changing this state.
#ifndef GAME_VIEW_SHELL_WORKBENCH_H
#define GAME_VIEW_SHELL_WORKBENCH_H

#include "view/shell/dials.h"
#include "view/shell/history.h"
#include "view/shell/session.h"

typedef struct workbench {
    dials dials;
    history history;
    bool rewinding; // its key is down
    heft_vec3 eye;  // of the free camera, which otherwise follows the player's
    heft_angles look;
} workbench;

// Call for each new sim.
void workbench_follow(workbench *w, const sim *s);
void workbench_free(workbench *w);

// True when the key is one of its own.
bool workbench_handle_key(workbench *w, const SDL_KeyboardEvent *key);

// Call after each tick.
void workbench_observe(workbench *w, const sim *s);

void workbench_rewind(workbench *w, session *s, uint32_t ticks_back);

// Does what the panel has asked for.
void workbench_serve_panel(workbench *w, session *s);

// Moves the free camera by what would have moved the player; jump and roll go up and down.
void workbench_fly(workbench *w, const input_tick *controls, float seconds);

// A row of labels for whatever is not as in plain play, centred on `at`.
void workbench_draw_state(const workbench *w, const session *s, canvas *c, heft_vec2 at);

#endif
