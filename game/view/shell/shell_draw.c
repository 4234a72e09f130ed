#include "view/shell/shell.h"

#include <epoxy/gl.h>

#define NARROWEST_VIEW (20 * HEFT_DEGREE)
#define STATE_HEIGHT 18.0f // points from the top to the middle of the workbench's labels
#define WIDEST_VIEW (120 * HEFT_DEGREE)

static bool shows_panel(const shell *sh) {
    return sh->bench.dials.panel_open && !sh->menu.open;
}

// px. The scene makes room for the panel, so that the crosshair stays in its middle.
static int scene_width(const shell *sh) {
    return shows_panel(sh) ? panel_left(&sh->window) : sh->window.width;
}

static render_quality chosen_quality(const shell *sh) {
    const uint32_t choice = sh->options.quality ? sh->options.quality : sh->settings.quality;
    return choice == QUALITY_AUTOMATIC ? sh->governor.quality : (render_quality)(choice - 1);
}

// The user's choice scales the designer's, so that both have their effect.
static float chosen_field_of_view(const shell *sh) {
    const float share = sh->settings.field_of_view / settings_default().field_of_view;
    const float designed = sh->session.game->sim->tuning.heft.camera.field_of_view;
    return heft_clamp(designed * share, NARROWEST_VIEW, WIDEST_VIEW);
}

static heft_view player_view(const shell *sh, float blend) {
    const heft_view_input wanted = {.blend = blend,
                                    .turn = sh->input.turn,
                                    .aspect = (float)scene_width(sh) / (float)sh->window.height,
                                    .field_of_view = chosen_field_of_view(sh)};
    heft_view view = sim_view(sh->session.game->sim, wanted);
    const float strength = (float)sh->settings.shake / 100;
    const heft_angles shake = {view.shake.yaw * strength, view.shake.pitch * strength,
                               view.shake.roll * strength};
    view.camera.rotation =
        heft_quat_multiply(heft_quat_from_angles(view.aim), heft_quat_from_angles(shake));
    return view;
}

static stage_shot frame_shot(shell *sh) {
    workbench *bench = &sh->bench;
    const bool still = bench->dials.frozen || bench->rewinding || sh->over;
    const float blend = still ? 1 : ticker_blend(&sh->ticker);
    heft_view view = player_view(sh, blend);
    if (bench->dials.free_camera) {
        view.camera = (heft_transform){bench->eye, heft_quat_from_angles(bench->look)};
        view.field_of_view = chosen_field_of_view(sh);
        view.near_plane = 0;
    } else {
        bench->eye = view.camera.position;
        bench->look = view.aim;
    }
    return (stage_shot){.width = (uint32_t)scene_width(sh),
                        .height = (uint32_t)sh->window.height,
                        .blend = blend,
                        .camera = view.camera,
                        .field_of_view = view.field_of_view,
                        .near_plane = view.near_plane,
                        .quality = chosen_quality(sh),
                        .live = true,
                        .detached = bench->dials.free_camera};
}

static void draw_hud(shell *sh, const stage_shot *shot) {
    const cap_set caps = bindings_caps(&sh->settings.bindings, sh->device);
    const hud_controls wanted = sh->settings.show_controls ? HUD_CONTROLS_LIST : HUD_CONTROLS_HINT;
    const hud_frame frame = {.width = shot->width,
                             .height = shot->height,
                             .blend = shot->blend,
                             .camera = shot->camera,
                             .field_of_view = shot->field_of_view,
                             .caps = &caps,
                             .controls = sh->bench.dials.panel_open ? HUD_CONTROLS_NONE : wanted};
    hud_draw(sh->hud, sh->session.game->sim, &frame);
}

static void draw_overlays(shell *sh) {
    canvas *c = hud_canvas(sh->hud);
    const heft_vec2 size = canvas_begin(c, scene_width(sh), sh->window.height);
    if (sh->menu.open) {
        menu_draw(&sh->menu, &sh->settings, c, size, sh->device);
    } else {
        workbench_draw_state(&sh->bench, &sh->session, c, canvas_point(size.x / 2, STATE_HEIGHT));
    }
    notices_draw(&sh->notices, c, size.x, sh->menu.open ? 0 : 2 * STATE_HEIGHT);
    canvas_end(c);
}

void shell_draw(shell *sh) {
    const stage_shot shot = frame_shot(sh);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    stage_draw(sh->stage, &shot);
    if (!sh->menu.open && !sh->bench.dials.free_camera) {
        draw_hud(sh, &shot);
    }
    draw_overlays(sh);
    if (shows_panel(sh)) {
        panel_draw(sh->panel, &sh->window, &sh->bench.dials, &sh->session.tuning,
                   &sh->session.game->level.tuning);
    }
}
