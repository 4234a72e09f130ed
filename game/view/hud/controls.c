// The list of controls, or while it is hidden the key that shows it.
#include "view/hud/parts.h"

#define CONTROL_TEXT 14.0f
#define CONTROL_PITCH 23.0f
#define CONTROL_TITLE_WIDTH 86.0f

// What fire does just now.
static const char *fire_title(const heft_player *player) {
    if (player->stance == HEFT_WEAPON_AXE) {
        return player->axe.state == HEFT_AXE_HELD ? "Swing, throw" : "Recall";
    }
    return player->stance == HEFT_WEAPON_BOW ? "Draw, loose" : "Shoot";
}

static void draw_list(const hud_scene *scene) {
    const heft_player *player = &scene->sim->player;
    const struct {
        control control;
        const char *title;
    } rows[] = {
        {CONTROL_MOVE, "Move"},
        {CONTROL_LOOK, "Look"},
        {CONTROL_JUMP, "Jump, climb"},
        {CONTROL_SPRINT, "Sprint"},
        {CONTROL_ROLL, "Roll"},
        {CONTROL_CROUCH, "Crouch"},
        {CONTROL_AIM, "Aim"},
        {CONTROL_FIRE, fire_title(player)},
        {CONTROL_HEAVY, "Heavy attack"},
        {CONTROL_LOCK, "Lock on"},
        {CONTROL_BOW, player->stance == HEFT_WEAPON_BOW ? "Bow away" : "Bow"},
        {CONTROL_GUN, player->stance == HEFT_WEAPON_GUN ? "Gun away" : "Gun"},
        {CONTROL_RELOAD, "Reload"},
        {CONTROL_SHOULDER, "Shoulder"},
        {CONTROL_MENU, "Menu"},
    };
    const cap extra = {CAP_KEY, "F1"};
    const canvas_type type = {CONTROL_TEXT, FONT_REGULAR, THEME_PAPER, .align = 0};
    const float cap_size = CONTROL_TEXT - 1;
    float widest = 0;
    for (int i = 0; i < CONTROL_COUNT; i++) {
        widest = heft_max(widest, cap_measure(scene->canvas, cap_size, &scene->caps->caps[i]));
    }
    const size_t row_count = COUNT_OF(rows) + 1;
    const canvas_box plate = {HUD_MARGIN, HUD_MARGIN - 6, widest + 9 + CONTROL_TITLE_WIDTH,
                              CONTROL_PITCH * (float)row_count - 1};
    canvas_fill(scene->canvas, canvas_grow(plate, 8), 8, theme_fade(THEME_INK, 0.55f));
    for (size_t i = 0; i < row_count; i++) {
        const cap *key = i < COUNT_OF(rows) ? &scene->caps->caps[rows[i].control] : &extra;
        const heft_vec2 at = {HUD_MARGIN + widest, HUD_MARGIN + 6 + CONTROL_PITCH * (float)i};
        cap_draw(scene->canvas,
                 canvas_point(at.x - cap_measure(scene->canvas, cap_size, key), at.y), cap_size,
                 key);
        canvas_text(scene->canvas, canvas_point(at.x + 9, at.y), &type,
                    i < COUNT_OF(rows) ? rows[i].title : "Workbench");
    }
}

static void draw_hint(const hud_scene *scene) {
    const canvas_type type = {CONTROL_TEXT - 1, FONT_BOLD, THEME_PAPER, .halo = true};
    const heft_vec2 at = {HUD_MARGIN, HUD_MARGIN + 6};
    canvas_set_opacity(scene->canvas, 0.7f);
    const float width = cap_draw(scene->canvas, at, type.size - 1, &(cap){CAP_KEY, "F2"});
    canvas_text(scene->canvas, canvas_point(at.x + width + 7, at.y), &type, "Controls");
    canvas_set_opacity(scene->canvas, 1);
}

void hud_draw_controls(const hud_scene *scene) {
    if (scene->frame->controls == HUD_CONTROLS_LIST) {
        draw_list(scene);
    } else if (scene->frame->controls == HUD_CONTROLS_HINT) {
        draw_hint(scene);
    }
}
