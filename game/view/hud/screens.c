#include "view/hud/parts.h"

#define TITLE_TIME 4.0f // s, as are the rest
#define CHECKPOINT_TIME 2.4f
#define DEATH_FADE 0.9f
#define VICTORY_DELAY 2.0f
#define RESPAWN_FADE 0.5f

static canvas_box whole_canvas(const hud_scene *scene) {
    return canvas_grow((canvas_box){0, 0, scene->size.x, scene->size.y}, 2);
}

static void draw_banner(const hud_scene *scene, const char *text, float size, float opacity) {
    if (opacity <= 0) {
        return;
    }
    const caption words = {text, {size, FONT_BOLD, THEME_PAPER, 0.5f, 0.06f, true}, NULL, 420};
    const heft_vec2 top = {scene->size.x / 2, scene->size.y * 0.22f};
    const heft_vec2 extent = caption_measure(scene->canvas, &words);
    canvas_set_opacity(scene->canvas, opacity);
    caption_draw(scene->canvas, top, &words);
    hud_draw_flourish(scene->canvas, canvas_point(top.x, top.y + extent.y + 4),
                      (extent.x / 2 + 40) * opacity, THEME_GOLD);
}

void hud_draw_banners(const hud_scene *scene) {
    const hud_memory *memory = scene->memory;
    const char *title = scene->sim->level->title;
    if (title && memory->title_age < TITLE_TIME) {
        draw_banner(scene, title, 36, hud_in_and_out(memory->title_age, 0.7f, TITLE_TIME));
    } else {
        draw_banner(scene, "Checkpoint", 22,
                    hud_in_and_out(memory->checkpoint_age, 0.35f, CHECKPOINT_TIME));
    }
    canvas_set_opacity(scene->canvas, 1);
}

static void draw_heading(const hud_scene *scene, float y, const char *text, uint32_t colour,
                         float fade) {
    const canvas_type type = {62, FONT_BOLD, THEME_PAPER, 0.5f, 0.12f + 0.08f * fade, true};
    canvas_text(scene->canvas, canvas_point(scene->size.x / 2, y), &type, text);
    hud_draw_flourish(scene->canvas, canvas_point(scene->size.x / 2, y + 48), 260 * fade, colour);
}

static void draw_figure(canvas *c, heft_vec2 at, const char *title, const char *value, float size) {
    const canvas_type small = {13, FONT_BOLD, THEME_GOLD, .align = 0.5f, .tracking = 0.25f};
    const canvas_type large = {size, FONT_BOLD, THEME_PAPER, .align = 0.5f};
    canvas_text(c, at, &small, title);
    canvas_text(c, canvas_point(at.x, at.y + 14 + size / 2), &large, value);
}

static void draw_count(canvas *c, heft_vec2 at, const char *title, uint32_t count, float size) {
    char text[16];
    snprintf(text, sizeof text, "%u", count);
    draw_figure(c, at, title, text, size);
}

static void draw_time_and_score(const hud_scene *scene, float y, float size) {
    const float middle = scene->size.x / 2;
    char text[32];
    hud_format_time(text, sizeof text, scene->sim->play_time, true);
    draw_figure(scene->canvas, canvas_point(middle - 100, y), "TIME", text, size);
    draw_count(scene->canvas, canvas_point(middle + 100, y), "SCORE", scene->sim->score, size);
}

static void draw_offer(const hud_scene *scene, float y, const char *text) {
    const caption offer = {
        text, {17, FONT_REGULAR, THEME_PAPER, .align = 0.5f}, scene->caps, scene->size.x};
    caption_draw(scene->canvas, canvas_point(scene->size.x / 2, y), &offer);
}

bool hud_offers_restart(const sim *s) {
    return s->outcome != SIM_PLAYING &&
           s->outcome_time >= (s->outcome == SIM_WON ? VICTORY_DELAY : DEATH_FADE);
}

static void draw_death(const hud_scene *scene) {
    const float fade = heft_ease(scene->sim->outcome_time / DEATH_FADE);
    const heft_vec2 middle = {scene->size.x / 2, scene->size.y / 2};
    canvas_set_opacity(scene->canvas, fade);
    canvas_fill(scene->canvas, whole_canvas(scene), 0, theme_fade(THEME_INK, 0.72f));
    draw_heading(scene, middle.y - 80, "FALLEN", THEME_RED, fade);
    draw_time_and_score(scene, middle.y + 4, 28);
    draw_offer(scene, middle.y + 84, "{confirm} Back to the checkpoint");
}

static void draw_victory(const hud_scene *scene) {
    const sim *s = scene->sim;
    const float fade = heft_ease(2 * s->outcome_time / VICTORY_DELAY - 1);
    const heft_vec2 middle = {scene->size.x / 2, scene->size.y / 2};
    canvas *c = scene->canvas;
    canvas_set_opacity(c, fade);
    canvas_fill(c, whole_canvas(scene), 0, theme_fade(THEME_INK, 0.72f));
    draw_heading(scene, middle.y - 140, "VICTORY", THEME_GOLD, fade);
    draw_time_and_score(scene, middle.y - 52, 44);
    draw_count(c, canvas_point(middle.x - 150, middle.y + 48), "FELLED", s->kills, 24);
    draw_count(c, canvas_point(middle.x, middle.y + 48), "BROKEN", s->breaks, 24);
    draw_count(c, canvas_point(middle.x + 150, middle.y + 48), "DEATHS", s->deaths, 24);
    draw_offer(scene, middle.y + 130, "{confirm} Play again      {menu} Menu");
}

void hud_draw_outcome(const hud_scene *scene) {
    const float dark = hud_remaining(scene->memory->respawn_age, RESPAWN_FADE);
    canvas_fill(scene->canvas, whole_canvas(scene), 0, theme_fade(THEME_INK, dark));
    if (scene->sim->outcome == SIM_DEAD) {
        draw_death(scene);
    } else if (scene->sim->outcome == SIM_WON) {
        draw_victory(scene);
    }
}
