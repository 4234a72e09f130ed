#include "view/shell/notices.h"

#include "view/hud/caption.h"

#include <stdarg.h>
#include <stdio.h>

#define WIDEST 560.0f  // points
#define FADE_TIME 0.4f // s

static const struct {
    float time; // s
    uint32_t colour;
} tones[] = {
    [NOTICE_NEWS] = {3, THEME_TEAL},
    [NOTICE_WARNING] = {10, THEME_GOLD},
    [NOTICE_ERROR] = {INFINITY, THEME_RED},
};

void notices_post(notices *n, notice_topic topic, notice_tone tone, const char *format, ...) {
    notice *item = &n->on[topic];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item->message.text, sizeof item->message.text, format, arguments);
    va_end(arguments);
    item->tone = tone;
    item->time_left = tones[tone].time;
    fprintf(stderr, "heft: %s\n", item->message.text);
}

void notices_advance(notices *n, float seconds) {
    for (int topic = 0; topic < NOTICE_TOPIC_COUNT; topic++) {
        n->on[topic].time_left = heft_max(0, n->on[topic].time_left - seconds);
    }
}

void notices_draw(const notices *n, canvas *c, float width, float top) {
    for (const notice *item = n->on; item < n->on + NOTICE_TOPIC_COUNT; item++) {
        if (item->time_left == 0) {
            continue;
        }
        const caption words = {item->message.text,
                               {15, FONT_REGULAR, THEME_PAPER, .align = 0},
                               NULL,
                               heft_min(WIDEST, width - 64)};
        const heft_vec2 size = caption_measure(c, &words);
        const canvas_box plate = {(width - size.x) / 2 - 16, top, size.x + 32, size.y + 12};
        canvas_set_opacity(c, item->time_left / FADE_TIME);
        canvas_fill(c, plate, 4, theme_fade(THEME_INK, 0.94f));
        canvas_fill(c, (canvas_box){plate.x, top, 4, plate.height}, 2, tones[item->tone].colour);
        caption_draw(c, canvas_point(plate.x + 18, top + 6), &words);
        top += plate.height + 6;
    }
    canvas_set_opacity(c, 1);
}
