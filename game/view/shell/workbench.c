#include "view/shell/workbench.h"

#define FLY_SPEED 6.0f  // m/s
#define FLY_SPRINT 4.0f // times that
#define STEEPEST_LOOK (89 * HEFT_DEGREE)

_Static_assert(DIALS_SYSTEMS == SIM_COST_COUNT, "the panel names each system");

void workbench_follow(workbench *w, const sim *s) {
    history_free(&w->history);
    w->history = history_make(DIALS_REWIND_SECONDS * s->hz);
}

void workbench_free(workbench *w) {
    history_free(&w->history);
}

static float next_speed(float speed) {
    static const float speeds[] = {0.5f, 0.25f, 0.1f};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        if (speeds[i] < speed) {
            return speeds[i];
        }
    }
    return 1;
}

bool workbench_handle_key(workbench *w, const SDL_KeyboardEvent *key) {
    const bool down = key->type == SDL_KEYDOWN;
    const bool pressed = down && !key->repeat;
    switch (key->keysym.scancode) {
    case SDL_SCANCODE_F1:
        w->dials.panel_open ^= pressed;
        if (pressed) {
            w->dials.panel_has_mouse = w->dials.panel_open;
        }
        return true;
    case SDL_SCANCODE_F3:
        w->dials.debug_lines ^= pressed;
        return true;
    case SDL_SCANCODE_F4:
        w->dials.free_camera ^= pressed;
        return true;
    case SDL_SCANCODE_F5:
        w->dials.frozen ^= pressed;
        return true;
    case SDL_SCANCODE_F6:
        if (down) {
            dials_step(&w->dials);
        }
        return true;
    case SDL_SCANCODE_F7:
        w->dials.speed = pressed ? next_speed(w->dials.speed) : w->dials.speed;
        return true;
    case SDL_SCANCODE_F8:
        w->rewinding = down;
        return true;
    default:
        return false;
    }
}

static float degrees_of(heft_angles turn) {
    return heft_length(heft_v3(turn.yaw, turn.pitch, turn.roll)) / HEFT_DEGREE;
}

void workbench_observe(workbench *w, const sim *s) {
    const uint32_t sample = w->dials.oldest_sample;
    const float moved = heft_distance(s->player.motor.feet, s->previous_player.motor.feet);
    w->dials.plots[PLOT_SHAKE][sample] =
        degrees_of(sim_view(s, (heft_view_input){.blend = 1}).shake);
    w->dials.plots[PLOT_RECOIL][sample] = degrees_of(s->player.gun.recoil);
    w->dials.plots[PLOT_SPEED][sample] = moved * (float)s->hz;
    for (int system = 0; system < SIM_COST_COUNT; system++) {
        w->dials.plots[PLOT_COSTS + system][sample] = (float)(s->costs[system] * 1000);
    }
    w->dials.oldest_sample = (sample + 1) % DIALS_SAMPLES;
    w->dials.sample_count += w->dials.sample_count < DIALS_SAMPLES;
    history_note(&w->history, s);
    w->dials.rewound = 0;
}

void workbench_rewind(workbench *w, session *s, uint32_t ticks_back) {
    const sim_snapshot *earlier = history_seek(&w->history, ticks_back);
    if (earlier) {
        session_rewind(s, earlier);
    }
    w->dials.rewound = (float)w->history.back / (float)s->game->sim->hz;
}

void workbench_serve_panel(workbench *w, session *s) {
    if (w->dials.rewind_wanted) {
        workbench_rewind(w, s, (uint32_t)lroundf(w->dials.rewound * (float)s->game->sim->hz));
    }
    if (w->dials.save_wanted) {
        session_save_tuning(s);
    }
    w->dials.rewind_wanted = w->dials.save_wanted = false;
}

void workbench_fly(workbench *w, const input_tick *controls, float seconds) {
    w->look.yaw = heft_wrap_angle(w->look.yaw + controls->turn.yaw);
    w->look.pitch = heft_clamp(w->look.pitch + controls->turn.pitch, -STEEPEST_LOOK, STEEPEST_LOOK);
    heft_vec3 way = heft_rotate(heft_quat_from_angles(w->look),
                                heft_v3(controls->move.x, 0, -controls->move.y));
    way.y += (float)(((controls->buttons & HEFT_BUTTON_JUMP) != 0) -
                     ((controls->buttons & HEFT_BUTTON_ROLL) != 0));
    const float speed = FLY_SPEED * (controls->buttons & HEFT_BUTTON_SPRINT ? FLY_SPRINT : 1);
    w->eye = heft_add_scaled(w->eye, way, speed * seconds);
}

void workbench_draw_state(const workbench *w, const session *s, canvas *c, heft_vec2 at) {
    char slow[32], rewound[32];
    snprintf(slow, sizeof slow, "SPEED %.2f", (double)w->dials.speed);
    snprintf(rewound, sizeof rewound, "BACK %.1f S", (double)w->dials.rewound);
    const struct {
        bool shown;
        const char *text;
        uint32_t colour;
    } labels[] = {
        {s->recorder != NULL, "RECORDING", THEME_RED},
        {s->playing_back, "PLAYBACK", THEME_TEAL},
        {w->dials.frozen, "FROZEN", THEME_GOLD},
        {w->dials.speed != 1, slow, THEME_GOLD},
        {w->history.back > 0, rewound, THEME_ICE},
        {w->dials.free_camera, "FREE CAMERA", THEME_ICE},
    };
    const canvas_type type = {11, FONT_BOLD, THEME_PAPER, .tracking = 0.12f};
    const float padding = 32, gap = 6;
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        at.x -=
            labels[i].shown ? (canvas_measure(c, &type, labels[i].text) + padding + gap) / 2 : 0;
    }
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (labels[i].shown) {
            const float width = canvas_measure(c, &type, labels[i].text) + padding;
            canvas_fill(c, (canvas_box){at.x, at.y - 11, width, 22}, 11,
                        theme_fade(THEME_INK, 0.8f));
            canvas_disc(c, canvas_point(at.x + 12, at.y), 3.5f, labels[i].colour);
            canvas_text(c, canvas_point(at.x + 21, at.y), &type, labels[i].text);
            at.x += width + gap;
        }
    }
}
