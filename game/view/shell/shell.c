#include "view/shell/shell.h"

#include "base/clock.h"
#include "view/render/picture.h"

#define POLL_PERIOD 0.15     // s between looks at the files
#define SHORTEST_FRAME 0.002 // s, so that a driver with no vertical sync does not spin
#define PAUSED_FRAME 50      // ms, unless an event comes sooner
#define FRAME_SMOOTHING 0.1f // of the panel's frame time

static void load_settings(shell *sh) {
    failure error;
    sh->settings = settings_default();
    sh->settings_path = settings_path();
    if (sh->settings_path && !settings_load(&sh->settings, sh->settings_path, &error)) {
        notices_post(&sh->notices, NOTICE_SETTINGS, NOTICE_WARNING,
                     "%s; using the default settings", error.text);
    }
    sh->saved_settings = sh->settings;
}

static void apply_settings(shell *sh) {
    window_set_full_screen(&sh->window, sh->settings.full_screen);
    window_measure(&sh->window);
    window_capture_mouse(shell_holds_mouse(sh));
    window_take_text(sh->bench.dials.panel_has_mouse && !sh->menu.open);
    sound_set_volume(sh->sound, (float)sh->settings.volume / 100);
    sound_set_paused(sh->sound, sh->menu.open || sh->bench.dials.frozen || sh->bench.rewinding);
}

static void rumble(shell *sh, const sim *s) {
    for (uint32_t i = 0; i < s->events.count && sh->device == DEVICE_PAD; i++) {
        const sim_event *event = &s->events.items[i];
        if (event->actor == SIM_PLAYER || event->object == SIM_PLAYER) {
            pads_jolt(&sh->pads, event->base.rumble * (float)sh->settings.rumble / 100);
        }
    }
}

static void take_tick(shell *sh) {
    sim *s = sh->session.game->sim;
    const input_tick live = sh->bench.dials.free_camera ? (input_tick){0} : input_take(&sh->input);
    s->debug = sh->bench.dials.debug_lines;
    session_tick(&sh->session, &live);
    stage_observe(sh->stage);
    hud_observe(sh->hud, s);
    sound_observe(sh->sound, s);
    workbench_observe(&sh->bench, s);
    rumble(sh, s);
    sh->ticks++;
    sh->over |= sh->options.seconds > 0 && sh->ticks >= level_tick_at(sh->options.seconds, s->hz);
}

static void follow_sim(shell *sh) {
    const sim *s = sh->session.game->sim;
    if (sh->stage) {
        stage_destroy(sh->stage);
    }
    sh->stage = stage_create(sh->renderer, s);
    hud_reset(sh->hud);
    sound_reset(sh->sound);
    workbench_follow(&sh->bench, s);
    sh->bench.dials.preset = game_preset(sh->options.session.preset, level_preset(s->level));
    take_tick(sh); // the camera has no place until the first
}

static bool open_view(shell *sh, failure *error) {
    if (!window_open(&sh->window, sh->options.size[0], sh->options.size[1], error)) {
        return false;
    }
    sh->renderer = renderer_create(error);
    sh->hud = sh->renderer ? hud_create(error) : NULL;
    if (!sh->hud) {
        return false;
    }
    sh->governor = governor_start(renderer_is_software() ? RENDER_LOW : RENDER_HIGH);
    sh->panel = panel_create(&sh->window, canvas_font_file(hud_canvas(sh->hud)));
    sh->sound = sound_open();
    return true;
}

static void release(shell *sh) {
    sound_close(sh->sound);
    panel_destroy(sh->panel);
    hud_destroy(sh->hud);
    if (sh->stage) {
        stage_destroy(sh->stage);
    }
    if (sh->renderer) {
        renderer_destroy(sh->renderer);
    }
    window_close(&sh->window);
    workbench_free(&sh->bench);
    free(sh->settings_path);
}

shell *shell_open(const shell_options *options, failure *error) {
    shell *sh = memory_take(1, sizeof *sh);
    sh->options = *options;
    sh->bench.dials = (dials){.speed = 1,
                              .panel_open = options->panel,
                              .panel_has_mouse = options->panel,
                              .debug_lines = options->debug};
    // A bad file is named even with no display, and no output is touched without one.
    if (!session_open(&sh->session, &options->session, &sh->notices, error) ||
        !open_view(sh, error) || !session_start_outputs(&sh->session, error)) {
        failure ignored;
        release(sh);
        session_close(&sh->session, &ignored);
        free(sh);
        return NULL;
    }
    load_settings(sh);
    apply_settings(sh);
    follow_sim(sh);
    return sh;
}

static bool save_picture(shell *sh, failure *error) {
    shell_draw(sh);
    const picture last = picture_read((uint32_t)sh->window.width, (uint32_t)sh->window.height);
    const bool saved = picture_save(&last, sh->options.picture, error);
    free(last.rgb);
    return saved;
}

bool shell_close(shell *sh, failure *error) {
    const bool pictured = !sh->options.picture || save_picture(sh, error);
    release(sh);
    const bool written = session_close(&sh->session, error);
    free(sh);
    return pictured && written;
}

static void save_changed_settings(shell *sh) {
    if (sh->menu.dragging || settings_equal(&sh->settings, &sh->saved_settings)) {
        return;
    }
    if (sh->settings.quality != sh->saved_settings.quality) {
        sh->options.quality = QUALITY_AUTOMATIC;
    }
    sh->saved_settings = sh->settings;
    failure error;
    if (sh->settings_path && !settings_save(&sh->settings, sh->settings_path, &error)) {
        notices_post(&sh->notices, NOTICE_SETTINGS, NOTICE_WARNING, "%s", error.text);
    }
}

static void follow_files(shell *sh, double seconds) {
    sh->poll_wait -= seconds;
    if (sh->poll_wait <= 0) {
        sh->poll_wait = POLL_PERIOD;
        game *old = session_follow_files(&sh->session);
        if (old) {
            follow_sim(sh);
            session_free_game(old);
        }
    }
}

static void take_ticks(shell *sh, double seconds) {
    workbench *bench = &sh->bench;
    const double rate = sh->session.game->sim->hz * (double)bench->dials.speed;
    const uint32_t due = ticker_advance(&sh->ticker, seconds, rate);
    if (bench->rewinding) {
        workbench_rewind(bench, &sh->session, bench->history.back + due);
        return;
    }
    for (uint32_t left = bench->dials.frozen ? bench->dials.steps : due; left > 0 && !sh->over;
         left--) {
        take_tick(sh);
    }
    bench->dials.steps = 0;
}

static void play(shell *sh, double seconds) {
    const float time = (float)fmin(seconds, TICKER_LONGEST_FRAME);
    input_advance(&sh->input, &sh->settings, time);
    if (sh->bench.dials.free_camera) {
        const input_tick controls = input_take(&sh->input);
        workbench_fly(&sh->bench, &controls, time);
    } else if (sh->session.playing_back || sh->bench.rewinding) {
        input_take(&sh->input);
    }
    take_ticks(sh, seconds);
}

void shell_update(shell *sh, double seconds) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        shell_handle(sh, &event);
    }
    workbench_serve_panel(&sh->bench, &sh->session);
    follow_files(sh, seconds);
    if (sh->menu.open) {
        menu_advance(&sh->menu, &sh->settings, (float)seconds);
    } else {
        play(sh, seconds);
        governor_observe(&sh->governor, (float)seconds, window_refresh_rate(&sh->window));
    }
    apply_settings(sh);
    save_changed_settings(sh);
    pads_advance(&sh->pads, (float)seconds);
    notices_advance(&sh->notices, (float)fmin(seconds, TICKER_LONGEST_FRAME));
    sh->bench.dials.frame_time =
        heft_mix(sh->bench.dials.frame_time, (float)seconds, FRAME_SMOOTHING);
}

void shell_run(shell *sh) {
    for (double last = clock_seconds(); !sh->over;) {
        const double start = clock_seconds();
        shell_update(sh, start - last);
        last = start;
        shell_draw(sh);
        SDL_GL_SwapWindow(sh->window.handle);
        const double spare = SHORTEST_FRAME - (clock_seconds() - start);
        if (spare > 0) {
            SDL_Delay((Uint32)ceil(spare * 1000));
        }
        if (sh->menu.open) {
            SDL_WaitEventTimeout(NULL, PAUSED_FRAME);
        }
    }
}
