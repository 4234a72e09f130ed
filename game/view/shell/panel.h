// The workbench's panel, on Dear ImGui. There is one at a time, in the current OpenGL context.
#ifndef GAME_VIEW_SHELL_PANEL_H
#define GAME_VIEW_SHELL_PANEL_H

#include "files/tuning_file.h"
#include "view/shell/dials.h"
#include "view/shell/window.h"

typedef struct panel panel;

// `font_file` is the path of its face, and must outlive it.
panel *panel_create(const window *host, const char *font_file);
void panel_destroy(panel *p);

// Pass events only while the panel has the mouse and keys. They reach it one press to a frame, so
// that quick clicks and typing are not lost on a slow machine.
void panel_handle(panel *p, const SDL_Event *event);

// The px of the window's width that it leaves to the scene.
int panel_left(const window *host);

bool panel_is_typing(const panel *p);

// Edits `bench` and `tuning` in place. It marks the fields that are among `of_level`.
void panel_draw(panel *p, const window *host, dials *bench, game_tuning *tuning,
                const tuning_changes *of_level);

#endif
