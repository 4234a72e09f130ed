// The pause menu: a list on the left, and a sheet of settings or bindings on the right.
#ifndef GAME_VIEW_SHELL_MENU_H
#define GAME_VIEW_SHELL_MENU_H

#include "view/shell/settings.h"

typedef enum menu_entry {
    MENU_RESUME,
    MENU_SETTINGS,
    MENU_CONTROLS,
    MENU_RESTART,
    MENU_QUIT,
    MENU_NOTHING,
} menu_entry;

typedef enum menu_step {
    STEP_NONE,
    STEP_UP,
    STEP_DOWN,
    STEP_LEFT,
    STEP_RIGHT,
    STEP_ACCEPT,
    STEP_BACK,
} menu_step;

typedef struct menu {
    bool open;
    menu_entry entry; // highlighted in the list
    menu_entry sheet; // MENU_SETTINGS or MENU_CONTROLS
    bool in_sheet;
    uint32_t row;   // of the sheet; its last one restores the defaults
    device column;  // of the bindings
    bool listening; // for the press to bind
    bool dragging;  // a slider
    bool pointer_seen;
    heft_vec2 pointer; // where it last hovered
    menu_step held;    // a pad's direction, which repeats
    float held_time;   // s
} menu;

// The menu is laid out in a box of the canvas's least size, in the middle of the canvas.
// Points here are from that box's corner.
heft_vec2 menu_origin(heft_vec2 canvas_size);
canvas_box menu_entry_box(menu_entry entry);
canvas_box menu_row_box(const menu *m, uint32_t row);
canvas_box menu_slider_box(const menu *m, uint32_t row);
canvas_box menu_binding_box(const menu *m, uint32_t row, device column);
uint32_t menu_row_count(const menu *m);
action menu_row_action(uint32_t row);
bool menu_is_slider(const heft_field *field);

void menu_open(menu *m);

// Returns MENU_RESUME, MENU_RESTART or MENU_QUIT for the caller to carry out, or MENU_NOTHING.
// `pointer` is where the mouse is.
menu_entry menu_handle(menu *m, settings *values, const SDL_Event *event, heft_vec2 pointer);

// Call on each frame.
void menu_advance(menu *m, settings *values, float seconds);

void menu_draw(const menu *m, const settings *values, canvas *c, heft_vec2 canvas_size,
               device in_use);

#endif
