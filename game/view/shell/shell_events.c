#include "view/shell/shell.h"

bool shell_holds_mouse(const shell *sh) {
    return !sh->menu.open && !sh->bench.dials.panel_has_mouse &&
           (!sh->session.playing_back || sh->bench.dials.free_camera);
}

static void pause_game(shell *sh) {
    if (!sh->menu.open) {
        menu_open(&sh->menu);
    }
    sh->bench.rewinding = false;
}

static heft_vec2 menu_pointer(const shell *sh, const SDL_Event *event) {
    const window *w = &sh->window;
    const float scale = canvas_scale(w->width, w->height);
    const heft_vec2 origin =
        menu_origin(canvas_point((float)w->width / scale, (float)w->height / scale));
    SDL_Point at = {0, 0};
    if (event->type == SDL_MOUSEMOTION) {
        at = (SDL_Point){event->motion.x, event->motion.y};
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        at = (SDL_Point){event->button.x, event->button.y};
    }
    return canvas_point((float)at.x * w->density / scale - origin.x,
                        (float)at.y * w->density / scale - origin.y);
}

static void give_to_menu(shell *sh, const SDL_Event *event) {
    const menu_entry chosen = menu_handle(&sh->menu, &sh->settings, event, menu_pointer(sh, event));
    sh->menu.open = chosen == MENU_NOTHING || chosen == MENU_QUIT;
    sh->over |= chosen == MENU_QUIT;
    if (sh->menu.open) {
        input_follow(&sh->input, &sh->settings, event);
    }
    if (chosen == MENU_RESTART) {
        session_restart(&sh->session, RESTART_LEVEL);
        sh->bench.dials.frozen = false;
    }
}

// True when the player should not get the event too. Releases and pads go to both.
static bool give_to_panel(shell *sh, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN &&
        (float)event->button.x * sh->window.density < (float)panel_left(&sh->window)) {
        sh->bench.dials.panel_has_mouse = false;
        return true;
    }
    if (event->type == SDL_KEYDOWN && event->key.keysym.scancode == SDL_SCANCODE_ESCAPE &&
        !panel_is_typing(sh->panel)) {
        return false;
    }
    panel_handle(sh->panel, event);
    return event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN;
}

// What was pressed, if this is the start of a press.
static binding fresh_press(const SDL_Event *event) {
    bool down = false;
    const binding pressed = binding_from_event(event, &down);
    return down && !(event->type == SDL_KEYDOWN && event->key.repeat) ? pressed : BINDING_NONE;
}

static void give_to_game(shell *sh, const SDL_Event *event) {
    const binding pressed = fresh_press(event);
    const sim *s = sh->session.game->sim;
    if (pressed == SDL_SCANCODE_ESCAPE && sh->bench.dials.panel_open &&
        !sh->bench.dials.panel_has_mouse) {
        sh->bench.dials.panel_has_mouse = true;
    } else if (pressed == SDL_SCANCODE_ESCAPE || pressed == PAD(START)) {
        pause_game(sh);
    } else if ((pressed == SDL_SCANCODE_RETURN || pressed == PAD(A)) && hud_offers_restart(s)) {
        session_restart(&sh->session, RESTART_CHECKPOINT);
    } else if (event->type != SDL_MOUSEMOTION || shell_holds_mouse(sh)) {
        input_handle(&sh->input, &sh->settings, event);
    }
}

// What applies whoever has the input.
static void handle_anywhere(shell *sh, const SDL_Event *event) {
    const bool lost_pad = event->type == SDL_CONTROLLERDEVICEREMOVED && sh->device == DEVICE_PAD;
    const bool lost_focus =
        event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    if (lost_focus || lost_pad) {
        pause_game(sh);
        sh->input = (input_state){0}; // no releases will come
    }
    sh->device = input_device(event, sh->device);
    sh->over |= event->type == SDL_QUIT;
    sh->settings.show_controls ^= fresh_press(event) == SDL_SCANCODE_F2;
    sh->settings.full_screen ^= fresh_press(event) == SDL_SCANCODE_F11;
}

static void follow_pads(shell *sh, const SDL_Event *event) {
    const SDL_JoystickID before = sh->pads.used;
    const char *pad = pads_handle(&sh->pads, event);
    if (pad) {
        notices_post(&sh->notices, NOTICE_PAD, NOTICE_NEWS, "Pad connected: %s", pad);
    }
    if (sh->pads.used != before) {
        input_release_pad(&sh->input);
    }
}

void shell_handle(shell *sh, const SDL_Event *event) {
    follow_pads(sh, event);
    if (pads_is_idle(&sh->pads, event)) {
        return;
    }
    handle_anywhere(sh, event);
    const bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
    if (sh->menu.open) {
        give_to_menu(sh, event);
        return;
    }
    const bool taken = (is_key && workbench_handle_key(&sh->bench, &event->key)) ||
                       (sh->bench.dials.panel_has_mouse && give_to_panel(sh, event));
    if (!taken) {
        give_to_game(sh, event);
    }
}
