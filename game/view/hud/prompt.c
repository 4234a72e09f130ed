// A zone's prompt. It stands at the top, clear of the hero, and goes once the player has used each
// control that it names. Entering the zone again brings it back.
#include "view/hud/parts.h"

#define PROMPT_WIDTH 500.0f // points; in the narrowest window the list of controls fits beside it
#define FADE_TIME 0.25f     // s
#define LINGER_TIME 1.5f    // s after it is obeyed, so that one obeyed by chance can still be read
#define LEAST_TURN (0.05f * HEFT_DEGREE) // in a tick, that counts as looking about

static uint32_t controls_named(const char *text) {
    uint32_t named = 0;
    for (caption_piece piece; text && caption_read(&text, true, &piece);) {
        named |= piece.control < CONTROL_COUNT ? 1u << piece.control : 0;
    }
    return named;
}

static uint32_t controls_used(const sim *s) {
    const heft_angles now = s->player.look, before = s->previous_player.look;
    const bool moves = s->input.move.x != 0 || s->input.move.y != 0;
    const bool looks = fabsf(now.yaw - before.yaw) + fabsf(now.pitch - before.pitch) > LEAST_TURN;
    return (s->input.held | s->input.pressed) << CONTROL_JUMP | (uint32_t)moves << CONTROL_MOVE |
           (uint32_t)looks << CONTROL_LOOK;
}

void hud_follow_prompt(hud_prompt *prompt, const sim *s, float dt) {
    if (s->prompt != prompt->of_zone) {
        prompt->of_zone = s->prompt;
        prompt->named = prompt->awaited = controls_named(s->prompt);
        prompt->obeyed_time = 0;
    }
    prompt->awaited &= ~controls_used(s);
    if (prompt->named && !prompt->awaited) {
        prompt->obeyed_time += dt;
    }
    // One prompt fades out before the next fades in.
    const char *wanted = prompt->obeyed_time < LINGER_TIME ? prompt->of_zone : NULL;
    if (prompt->fade == 0) {
        prompt->shown = wanted;
    }
    const float direction = wanted && wanted == prompt->shown ? 1.0f : -1.0f;
    prompt->fade = heft_clamp(prompt->fade + direction * dt / FADE_TIME, 0, 1);
}

void hud_draw_prompt(const hud_scene *scene) {
    const hud_prompt *prompt = &scene->memory->prompt;
    if (!prompt->shown || prompt->fade <= 0) {
        return;
    }
    const float fade = heft_ease(prompt->fade);
    const caption words = {
        prompt->shown, {18, FONT_REGULAR, THEME_PAPER, .align = 0.5f}, scene->caps, PROMPT_WIDTH};
    const heft_vec2 size = caption_measure(scene->canvas, &words);
    const heft_vec2 top = {scene->size.x / 2, HUD_MARGIN + 10 * fade};
    const canvas_box plate = {top.x - size.x / 2 - 20, top.y - 8, size.x + 40, size.y + 16};
    const bool obeyed = prompt->shown == prompt->of_zone && prompt->obeyed_time > 0;
    canvas_set_opacity(scene->canvas, fade);
    canvas_fill(scene->canvas, plate, 6, theme_fade(THEME_INK, 0.78f));
    hud_draw_flourish(scene->canvas, canvas_point(top.x, plate.y + plate.height),
                      plate.width / 2 - 10, obeyed ? THEME_TEAL : THEME_GOLD);
    caption_draw(scene->canvas, top, &words);
    canvas_set_opacity(scene->canvas, 1);
}
