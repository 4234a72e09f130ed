#include "view/hud/caption.h"

#include <string.h>

#define MOST_LINES 6
#define LINE_HEIGHT 1.65f // ems, as are the rest
#define CAP_HEIGHT 1.4f
#define CAP_MARGIN 0.12f
#define MOUSE_WIDTH 1.05f
#define LONGEST_WORD 24 // letters; a longer one may break, so that no word outgrows a line

static const char *const control_names[CONTROL_COUNT] = {
    "{move}", "{look}",   "{jump}",  "{roll}", "{sprint}", "{aim}",      "{fire}", "{bow}",
    "{gun}",  "{crouch}", "{heavy}", "{lock}", "{reload}", "{shoulder}", "{menu}", "{confirm}",
};

const cap_set cap_set_default = {{
    [CONTROL_MOVE] = {CAP_KEY, "W A S D"},
    [CONTROL_LOOK] = {CAP_MOUSE, ""},
    [CONTROL_JUMP] = {CAP_KEY, "Space"},
    [CONTROL_ROLL] = {CAP_KEY, "Ctrl"},
    [CONTROL_SPRINT] = {CAP_KEY, "Shift"},
    [CONTROL_AIM] = {CAP_MOUSE_RIGHT, ""},
    [CONTROL_FIRE] = {CAP_MOUSE_LEFT, ""},
    [CONTROL_BOW] = {CAP_KEY, "R"},
    [CONTROL_GUN] = {CAP_KEY, "F"},
    [CONTROL_CROUCH] = {CAP_KEY, "C"},
    [CONTROL_HEAVY] = {CAP_KEY, "E"},
    [CONTROL_LOCK] = {CAP_KEY, "Q"},
    [CONTROL_RELOAD] = {CAP_KEY, "T"},
    [CONTROL_SHOULDER] = {CAP_KEY, "V"},
    [CONTROL_MENU] = {CAP_KEY, "Esc"},
    [CONTROL_CONFIRM] = {CAP_KEY, "Enter"},
}};

static canvas_type label_type(float size) {
    return (canvas_type){0.78f * size, FONT_BOLD, THEME_INK, .align = 0.5f};
}

float cap_measure(const canvas *c, float size, const cap *key) {
    if (key->shape != CAP_KEY && key->shape != CAP_PAD) {
        return MOUSE_WIDTH * size;
    }
    const canvas_type type = label_type(size);
    return heft_max(CAP_HEIGHT * size, canvas_measure(c, &type, key->label) + 0.75f * size);
}

static void draw_mouse(canvas *c, canvas_box box, cap_shape shape) {
    const float line = box.width / 12;
    const canvas_box inside = canvas_grow(box, -1.5f * line);
    const float half = inside.width / 2;
    canvas_fill(c, box, box.width * 0.45f, THEME_PAPER);
    if (shape == CAP_MOUSE) {
        canvas_fill(c, (canvas_box){inside.x + half - line, inside.y + line, 2 * line, 5 * line},
                    line, THEME_INK);
        return;
    }
    for (int side = 0; side < 2; side++) {
        const bool pressed = (shape == CAP_MOUSE_RIGHT) == (side == 1);
        const canvas_box button = {inside.x + (float)side * (half + line / 3), inside.y + line / 2,
                                   half - line / 3, inside.height * 0.52f};
        canvas_fill(c, button, 2 * line, pressed ? THEME_RED : theme_fade(THEME_INK, 0.16f));
    }
}

float cap_draw(canvas *c, heft_vec2 at, float size, const cap *key) {
    const float height = CAP_HEIGHT * size;
    const canvas_box box = {at.x, at.y - height / 2, cap_measure(c, size, key), height};
    canvas_glow(c, box, size / 6, theme_fade(THEME_INK, 0.55f));
    if (key->shape != CAP_KEY && key->shape != CAP_PAD) {
        draw_mouse(c, box, key->shape);
        return box.width;
    }
    const float radius = key->shape == CAP_PAD ? height / 2 : size / 4;
    const float lip = key->shape == CAP_PAD ? 0 : size / 8;
    const canvas_type type = label_type(size);
    canvas_fill(c, box, radius, THEME_MUTED);
    canvas_fill(c, (canvas_box){box.x, box.y, box.width, height - lip}, radius, THEME_PAPER);
    canvas_text(c, canvas_point(box.x + box.width / 2, at.y - lip / 2), &type, key->label);
    return box.width;
}

static control control_at(const char *text, bool with_controls) {
    int found = with_controls ? 0 : CONTROL_COUNT;
    while (found < CONTROL_COUNT &&
           strncmp(text, control_names[found], strlen(control_names[found])) != 0) {
        found++;
    }
    return (control)found;
}

bool caption_read(const char **text, bool with_controls, caption_piece *piece) {
    const char *start = *text;
    *piece =
        (caption_piece){.control = control_at(start, with_controls), .ends_line = *start == '\n'};
    if (piece->control != CONTROL_COUNT || piece->ends_line) {
        *text += piece->ends_line ? 1 : strlen(control_names[piece->control]);
        return true;
    }
    uint32_t letter = 0;
    for (int count = 1; count < LONGEST_WORD && letter != ' ' && **text && **text != '\n' &&
                        control_at(*text, with_controls) == CONTROL_COUNT;
         count++) {
        letter = font_read_letter(text);
    }
    _Static_assert(sizeof piece->word > 4 * (LONGEST_WORD - 1), "a letter takes up to 4 bytes");
    memcpy(piece->word, start, (size_t)(*text - start));
    return *text != start;
}

static float measure_piece(const canvas *c, const caption *words, const caption_piece *piece) {
    const float size = words->type.size;
    return piece->control == CONTROL_COUNT || !words->caps
               ? canvas_measure(c, &words->type, piece->word)
               : cap_measure(c, size, &words->caps->caps[piece->control]) + 2 * CAP_MARGIN * size;
}

// Moves `text` to the start of the next line, and returns the width of this one.
static float measure_line(const canvas *c, const caption *words, const char **text) {
    float width = 0;
    caption_piece piece;
    for (const char *next = *text; caption_read(&next, words->caps != NULL, &piece);) {
        const float more = measure_piece(c, words, &piece);
        if (width > 0 && width + more > words->width) {
            break;
        }
        width += more;
        *text = next;
        if (piece.ends_line) {
            break;
        }
    }
    return width;
}

heft_vec2 caption_measure(const canvas *c, const caption *words) {
    heft_vec2 size = {0, 0};
    const char *text = words->text;
    for (int line = 0; line < MOST_LINES && *text; line++) {
        size.x = heft_max(size.x, measure_line(c, words, &text));
        size.y += LINE_HEIGHT * words->type.size;
    }
    return size;
}

static void draw_line(canvas *c, heft_vec2 pen, const caption *words, const char *text,
                      const char *end) {
    canvas_type type = words->type;
    type.align = 0;
    caption_piece piece;
    while (text < end && caption_read(&text, words->caps != NULL, &piece)) {
        if (piece.control == CONTROL_COUNT || !words->caps) {
            canvas_text(c, pen, &type, piece.word);
        } else {
            cap_draw(c, canvas_point(pen.x + CAP_MARGIN * type.size, pen.y), type.size,
                     &words->caps->caps[piece.control]);
        }
        pen.x += measure_piece(c, words, &piece);
    }
}

void caption_draw(canvas *c, heft_vec2 at, const caption *words) {
    const char *text = words->text;
    for (int line = 0; line < MOST_LINES && *text; line++) {
        const char *start = text;
        const float width = measure_line(c, words, &text);
        const heft_vec2 pen = {at.x - width * words->type.align,
                               at.y + ((float)line + 0.5f) * LINE_HEIGHT * words->type.size};
        draw_line(c, pen, words, start, text);
    }
}
