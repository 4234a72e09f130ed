#include "view/hud/parts.h"

#define STROKE 2.6f
#define RIM 3.0f // the dark edge that keeps a stroke readable against sky and masonry
#define RIM_OPACITY 0.65f
#define HIT_MARK_TIME 0.25f // s

static uint32_t rim_of(uint32_t colour) {
    return theme_fade(THEME_INK, RIM_OPACITY * (float)(colour & 0xFFu) / 255);
}

static void draw_dot(canvas *c, heft_vec2 centre, uint32_t colour) {
    canvas_disc(c, centre, STROKE + RIM / 2, rim_of(colour));
    canvas_disc(c, centre, STROKE, colour);
}

static void draw_ring(canvas *c, heft_vec2 centre, float radius, float start, float sweep,
                      uint32_t colour) {
    canvas_arc(c, centre, radius, start, sweep, STROKE + RIM, rim_of(colour));
    canvas_arc(c, centre, radius, start, sweep, STROKE, colour);
}

// Four strokes that point at the centre, the first `start` turns from the right.
static void draw_spokes(canvas *c, heft_vec2 centre, float start, float inner, float outer,
                        uint32_t colour) {
    for (int i = 0; i < 4; i++) {
        const float angle = (start + (float)i / 4) * 2 * HEFT_PI;
        const heft_vec2 out = {cosf(angle), sinf(angle)};
        const heft_vec2 from = {centre.x + out.x * inner, centre.y + out.y * inner};
        const heft_vec2 to = {centre.x + out.x * outer, centre.y + out.y * outer};
        canvas_line(c, from, to, STROKE + RIM, rim_of(colour));
        canvas_line(c, from, to, STROKE, colour);
    }
}

static void draw_for_axe(canvas *c, heft_vec2 centre, const heft_axe *axe, float fade) {
    const uint32_t colour = axe->state == HEFT_AXE_HELD ? THEME_ICE : theme_fade(THEME_PAPER, 0.6f);
    const float radius = 15 + 12 * (1 - fade);
    draw_dot(c, centre, colour);
    draw_ring(c, centre, radius, 0.16f, 0.18f, colour);
    draw_ring(c, centre, radius, 0.66f, 0.18f, colour);
}

static void draw_for_bow(canvas *c, heft_vec2 centre, const heft_bow *bow) {
    const uint32_t usual = bow->charge >= 1 ? THEME_GOLD : THEME_PAPER;
    const uint32_t colour = bow->unreachable ? THEME_RED : usual;
    const float radius = heft_mix(26, 15, heft_ease(bow->charge));
    draw_dot(c, centre, colour);
    draw_ring(c, centre, radius, 0, 1, theme_fade(colour, 0.7f));
    if (bow->charge > 0) {
        canvas_arc(c, centre, radius, 0, bow->charge, 2 * STROKE, colour);
    }
    if (bow->unreachable) {
        const canvas_type type = {13, FONT_BOLD, THEME_PAPER, 0.5f, 0.15f, true};
        canvas_line(c, canvas_point(centre.x - radius * 0.7f, centre.y + radius * 0.7f),
                    canvas_point(centre.x + radius * 0.7f, centre.y - radius * 0.7f), STROKE,
                    colour);
        canvas_text(c, canvas_point(centre.x, centre.y + 46), &type, "CANNOT REACH");
    }
}

static void draw_for_gun(canvas *c, heft_vec2 centre, const heft_gun *gun) {
    const float gap = 6 + 7 * hud_remaining(gun->since_shot, 0.2f);
    draw_dot(c, centre, gun->sights > 0.5f ? THEME_RED : THEME_PAPER);
    draw_spokes(c, centre, 0, gap + 2, gap + 9, theme_fade(THEME_PAPER, 1 - gun->sights));
}

// An arc under the middle of the screen fills as a heavy attack charges.
static void draw_charge(canvas *c, heft_vec2 centre, const heft_melee *melee) {
    const float radius = 60, sweep = 0.2f, start = 0.5f - sweep / 2; // points; turns
    if (melee->phase == HEFT_MELEE_CHARGING && melee->charge > 0) {
        draw_ring(c, centre, radius, start, sweep, theme_fade(THEME_PAPER, 0.5f));
        canvas_arc(c, centre, radius, 0.5f - sweep * melee->charge / 2, sweep * melee->charge,
                   2 * STROKE, melee->charge >= 1 ? THEME_GOLD : THEME_PAPER);
    }
}

void hud_draw_reticle(const hud_scene *scene) {
    const heft_player *player = &scene->sim->player;
    const heft_vec2 centre = {scene->size.x / 2, scene->size.y / 2};
    const float fade = heft_mix(scene->sim->previous_player.camera.reticle, player->camera.reticle,
                                scene->frame->blend);
    canvas *c = scene->canvas;
    canvas_set_opacity(c, fade);
    if (player->stance == HEFT_WEAPON_BOW) {
        draw_for_bow(c, centre, &player->bow);
    } else if (player->stance == HEFT_WEAPON_GUN) {
        draw_for_gun(c, centre, &player->gun);
    } else {
        draw_for_axe(c, centre, &player->axe, fade);
    }
    canvas_set_opacity(c, 1);
    draw_charge(c, centre, &player->melee);
    const float mark = hud_remaining(scene->memory->hit_age, HIT_MARK_TIME);
    draw_spokes(c, centre, 0.125f, 14 - 5 * mark, 21 - 3 * mark,
                theme_fade(scene->memory->hit_colour, 2 * mark));
}
