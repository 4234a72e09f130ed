#include "view/hud/parts.h"

float hud_player_health(const sim *s) {
    return s->player.vitals.health / s->tuning.heft.vitals.health;
}

void hud_draw_bar(canvas *c, canvas_box box, float share, float trail, uint32_t colour) {
    const float radius = heft_min(2, box.height / 2);
    canvas_fill(c, canvas_grow(box, 1.5f), radius + 1.5f, theme_fade(THEME_INK, 0.72f));
    canvas_fill(c, (canvas_box){box.x, box.y, box.width * heft_min(trail, 1), box.height}, radius,
                THEME_PAPER);
    canvas_fill(c, (canvas_box){box.x, box.y, box.width * heft_min(share, 1), box.height}, radius,
                colour);
}

void hud_format_time(char *text, size_t size, double seconds, bool tenths) {
    const unsigned count = (unsigned)(seconds * 10);
    if (tenths) {
        snprintf(text, size, "%u:%02u.%u", count / 600, count / 10 % 60, count % 10);
    } else {
        snprintf(text, size, "%u:%02u", count / 600, count / 10 % 60);
    }
}

void hud_draw_flourish(canvas *c, heft_vec2 centre, float reach, uint32_t colour) {
    const uint32_t clear = theme_fade(colour, 0);
    canvas_gradient(c, (canvas_box){centre.x - reach - 10, centre.y - 0.75f, reach, 1.5f}, clear,
                    colour);
    canvas_gradient(c, (canvas_box){centre.x + 10, centre.y - 0.75f, reach, 1.5f}, colour, clear);
    canvas_diamond(c, centre, 5, colour);
}
