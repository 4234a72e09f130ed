#include "view/hud/parts.h"

#define HEALTH_WIDTH 230.0f
#define SLOT_RADIUS 22.0f
#define SLOT_PITCH 54.0f

static void draw_vitals(const hud_scene *scene) {
    const sim *s = scene->sim;
    const float health = hud_player_health(s);
    const uint32_t colour = health < HUD_LOW_HEALTH ? THEME_RED : THEME_TEAL;
    const heft_vec2 badge = {HUD_MARGIN + 14, scene->size.y - HUD_MARGIN - 14};
    const float left = badge.x + 24;
    canvas_diamond(scene->canvas, badge, 18, theme_fade(THEME_INK, 0.72f));
    canvas_diamond(scene->canvas, badge, 13, THEME_PAPER);
    canvas_diamond(scene->canvas, badge, 11, THEME_INK);
    canvas_diamond(scene->canvas, badge, 7, colour);
    hud_draw_bar(scene->canvas, (canvas_box){left, badge.y - 10, HEALTH_WIDTH, 10}, health,
                 scene->memory->player_trail, colour);
    hud_draw_bar(scene->canvas, (canvas_box){left, badge.y + 6, HEALTH_WIDTH * 0.7f, 4},
                 s->player.vitals.poise / s->tuning.heft.vitals.poise, 0, THEME_GOLD);
}

// Strokes from a slot's centre: x and y of both ends, then the thickness.
typedef float icon_stroke[5];
static const icon_stroke icons[][7] = {
    [HEFT_WEAPON_AXE] = {{-8, 12, 3, -11, 2.6f},
                         {0, -7.5f, 11, -7, 2.6f},
                         {-1, -4, 6, 3, 2.6f},
                         {0, -5.5f, 8, -2.5f, 5.5f},
                         {11.5f, -7, 10.5f, -1.5f, 2.4f},
                         {10.5f, -1.5f, 6.5f, 3.5f, 2.4f},
                         {0, -6, -3, -7.5f, 4}},
    [HEFT_WEAPON_BOW] = {{-4, -13, 2.5f, -8, 2.4f},
                         {2.5f, -8, 5, 0, 2.8f},
                         {5, 0, 2.5f, 8, 2.8f},
                         {2.5f, 8, -4, 13, 2.4f},
                         {-4, -13, -10, 0, 1},
                         {-10, 0, -4, 13, 1},
                         {-10, 0, 13, 0, 1.6f}},
    [HEFT_WEAPON_GUN] = {{-5, -2, 6, -2, 5},
                         {6, -3, 14, -3, 2},
                         {-12, 0, -5, -2, 4.4f},
                         {-4, 0, -6, 6, 3},
                         {2, 0, 3.5f, 7, 3.2f},
                         {11, -3, 11, -6, 1.4f}},
};

static void draw_slot(const hud_scene *scene, heft_vec2 centre, heft_weapon weapon) {
    const heft_player *player = &scene->sim->player;
    const bool chosen = player->stance == weapon;
    const bool away = weapon == HEFT_WEAPON_AXE && player->axe.state != HEFT_AXE_HELD;
    const uint32_t accent = weapon == HEFT_WEAPON_AXE ? THEME_ICE : THEME_GOLD;
    const uint32_t ink = chosen ? THEME_PAPER : THEME_MUTED;
    canvas_disc(scene->canvas, centre, SLOT_RADIUS, theme_fade(THEME_INK, chosen ? 0.8f : 0.5f));
    float ring = away ? 0 : 1;
    if (away && player->axe.action == HEFT_AXE_REACH) {
        ring = player->axe.action_progress;
    }
    const uint32_t magazine = scene->sim->tuning.heft.gun.magazine;
    if (weapon == HEFT_WEAPON_GUN && magazine) {
        ring = player->gun.reloading ? player->gun.reload_progress
                                     : 1 - (float)player->gun.spent / (float)magazine;
    }
    if (chosen && ring > 0) {
        canvas_arc(scene->canvas, centre, SLOT_RADIUS, 0, ring, 2, accent);
    }
    for (size_t i = 0; i < COUNT_OF(icons[weapon]) && icons[weapon][i][4] > 0; i++) {
        const float *stroke = icons[weapon][i];
        canvas_line(scene->canvas, canvas_point(centre.x + stroke[0], centre.y + stroke[1]),
                    canvas_point(centre.x + stroke[2], centre.y + stroke[3]), stroke[4],
                    away ? THEME_FROST : ink);
    }
}

static void draw_weapons(const hud_scene *scene) {
    const heft_player *player = &scene->sim->player;
    const heft_vec2 corner = {scene->size.x - HUD_MARGIN, scene->size.y - HUD_MARGIN};
    for (heft_weapon weapon = 0; weapon < COUNT_OF(icons); weapon++) {
        const float back = SLOT_RADIUS + SLOT_PITCH * (float)(HEFT_WEAPON_GUN - weapon);
        draw_slot(scene, canvas_point(corner.x - back, corner.y - SLOT_RADIUS + 4), weapon);
    }
    char rounds[48] = "Reloading";
    const uint32_t magazine = scene->sim->tuning.heft.gun.magazine;
    if (!player->gun.reloading) {
        const uint32_t left = magazine > player->gun.spent ? magazine - player->gun.spent : 0;
        snprintf(rounds, sizeof rounds, "%s%u / %u", left ? "" : "{reload} ", left, magazine);
    }
    const char *text = player->stance == HEFT_WEAPON_GUN && magazine ? rounds : NULL;
    const bool out = player->axe.state == HEFT_AXE_FLYING || player->axe.state == HEFT_AXE_STUCK;
    if (out && player->stance == HEFT_WEAPON_AXE) {
        text = "{fire} Recall";
    }
    if (text) {
        const caption hint = {text,
                              {17, FONT_BOLD, THEME_ICE, .align = 0.5f, .halo = true},
                              scene->caps,
                              scene->size.x};
        caption_draw(scene->canvas,
                     canvas_point(corner.x - SLOT_RADIUS - SLOT_PITCH, corner.y - 78), &hint);
    }
}

static void draw_score(const hud_scene *scene) {
    const canvas_type score = {26, FONT_BOLD, THEME_PAPER, .align = 1, .halo = true};
    const canvas_type clock = {15, FONT_BOLD, THEME_GOLD, .align = 1, .halo = true};
    const heft_vec2 corner = {scene->size.x - HUD_MARGIN, HUD_MARGIN};
    char text[32];
    snprintf(text, sizeof text, "%u", scene->sim->score);
    canvas_text(scene->canvas, canvas_point(corner.x, corner.y + 8), &score, text);
    hud_format_time(text, sizeof text, scene->sim->play_time, false);
    canvas_text(scene->canvas, canvas_point(corner.x, corner.y + 34), &clock, text);
}

void hud_draw_status(const hud_scene *scene) {
    draw_vitals(scene);
    draw_weapons(scene);
    if (scene->sim->level->goal.count) {
        draw_score(scene);
    }
}
