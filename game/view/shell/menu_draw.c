#include "view/shell/menu.h"

#include <ctype.h>
#include <stdio.h>

#define ROW_TEXT 17.0f
#define ROW_INDENT 16.0f

static const char *const entry_titles[MENU_NOTHING] = {"Resume", "Settings", "Controls",
                                                       "Restart level", "Quit"};

// What every part of the drawing needs. Boxes are the menu's until `placed`.
typedef struct page {
    canvas *canvas;
    const menu *menu;
    const settings *values;
    heft_vec2 origin;
} page;

static canvas_box placed(const page *p, canvas_box box) {
    return (canvas_box){box.x + p->origin.x, box.y + p->origin.y, box.width, box.height};
}

// The point on the box's middle line that is `share` of the way along it.
static heft_vec2 along(canvas_box box, float share) {
    return canvas_point(box.x + box.width * share, box.y + box.height / 2);
}

static void draw_title(const page *p) {
    const canvas_box first = placed(p, menu_entry_box(0));
    const float left = first.x + ROW_INDENT;
    const canvas_type name = {64, FONT_BOLD, THEME_PAPER, .tracking = 0.16f};
    const canvas_type state = {14, FONT_BOLD, THEME_GOLD, .tracking = 0.4f};
    canvas_text(p->canvas, canvas_point(left - 4, first.y - 102), &name, "HEFT");
    canvas_text(p->canvas, canvas_point(left, first.y - 56), &state, "PAUSED");
    canvas_gradient(p->canvas, (canvas_box){left, first.y - 26, first.width, 1.5f}, THEME_GOLD,
                    theme_fade(THEME_GOLD, 0));
}

static void draw_list(const page *p) {
    for (menu_entry entry = 0; entry < MENU_NOTHING; entry++) {
        const canvas_box box = canvas_grow(placed(p, menu_entry_box(entry)), -3);
        const bool lit = entry == (p->menu->in_sheet ? p->menu->sheet : p->menu->entry);
        if (lit && !p->menu->in_sheet) {
            canvas_gradient(p->canvas, box, theme_fade(THEME_GOLD, 0.3f),
                            theme_fade(THEME_GOLD, 0));
        }
        if (lit) {
            canvas_fill(p->canvas, (canvas_box){box.x, box.y, 3, box.height}, 0, THEME_GOLD);
        }
        const canvas_type type = {23, FONT_REGULAR, .colour = lit ? THEME_PAPER : THEME_MUTED};
        canvas_text(p->canvas, canvas_point(box.x + ROW_INDENT, along(box, 0).y), &type,
                    entry_titles[entry]);
    }
}

static void draw_slider(const page *p, canvas_box box, const heft_field *field, uint32_t accent) {
    const double value = heft_field_get(field, p->values);
    const float share = (float)((value - field->minimum) / (field->maximum - field->minimum));
    const heft_vec2 knob = along(box, share);
    canvas_fill(p->canvas, (canvas_box){box.x, knob.y - 2, box.width, 4}, 2, THEME_SLATE);
    canvas_fill(p->canvas, (canvas_box){box.x, knob.y - 2, box.width * share, 4}, 2, accent);
    canvas_diamond(p->canvas, knob, 8, THEME_PAPER);
    char text[32];
    snprintf(text, sizeof text, "%.*f%s", field->kind == HEFT_FIELD_NUMBER ? 2 : 0, value,
             field->unit);
    const canvas_type type = {ROW_TEXT, FONT_REGULAR, THEME_PAPER, .align = 1};
    canvas_text(p->canvas, canvas_point(box.x + box.width + 74, knob.y), &type, text);
}

static void draw_arrow(const page *p, heft_vec2 tip, float side, uint32_t colour) {
    canvas_line(p->canvas, tip, canvas_point(tip.x - 5 * side, tip.y - 5), 2, colour);
    canvas_line(p->canvas, tip, canvas_point(tip.x - 5 * side, tip.y + 5), 2, colour);
}

static void draw_choice(const page *p, canvas_box box, const heft_field *field, uint32_t accent) {
    const uint32_t index = (uint32_t)heft_field_get(field, p->values);
    const char *switched = index ? "on" : "off";
    char text[32];
    snprintf(text, sizeof text, "%s", field->choices ? field->choices[index] : switched);
    text[0] = (char)toupper(text[0]);
    const canvas_type type = {ROW_TEXT, FONT_REGULAR, THEME_PAPER, .align = 0.5f};
    canvas_text(p->canvas, along(box, 0.5f), &type, text);
    draw_arrow(p, along(box, 0.01f), -1, accent);
    draw_arrow(p, along(box, 0.99f), 1, accent);
}

static void draw_binding(const page *p, uint32_t row, device column, bool lit) {
    const canvas_box box = placed(p, menu_binding_box(p->menu, row, column));
    const binding bound = p->values->bindings.of[column][menu_row_action(row)];
    const heft_vec2 middle = along(box, 0.5f);
    const float size = 15;
    if (lit) {
        canvas_outline(p->canvas, canvas_grow(box, -1), 4, 1.5f, THEME_GOLD);
    }
    if (lit && p->menu->listening) {
        const canvas_type type = {size, FONT_BOLD, THEME_GOLD, .align = 0.5f};
        canvas_text(p->canvas, middle, &type,
                    column == DEVICE_PAD ? "Press a button" : "Press a key");
    } else if (bound == BINDING_NONE) {
        const canvas_type type = {size, FONT_REGULAR, theme_fade(THEME_MUTED, 0.6f), .align = 0.5f};
        canvas_text(p->canvas, middle, &type, "Left stick");
    } else {
        const cap key = binding_cap(bound);
        const float left = middle.x - cap_measure(p->canvas, size, &key) / 2;
        cap_draw(p->canvas, canvas_point(left, middle.y), size, &key);
    }
}

static void draw_row(const page *p, uint32_t row) {
    const menu *m = p->menu;
    const canvas_box box = placed(p, menu_row_box(m, row));
    const bool lit = m->in_sheet && m->row == row;
    canvas_fill(p->canvas, box, 4, theme_fade(THEME_PAPER, lit ? 0.11f : 0));
    const char *title = "Restore defaults";
    if (row + 1 == menu_row_count(m)) {
        canvas_fill(p->canvas, (canvas_box){box.x, box.y, box.width, 1}, 0, THEME_SLATE);
    } else if (m->sheet == MENU_SETTINGS) {
        const heft_field *field = &settings_section.fields[row];
        title = field->meaning;
        (menu_is_slider(field) ? draw_slider : draw_choice)(p, placed(p, menu_slider_box(m, row)),
                                                            field, lit ? THEME_GOLD : THEME_TEAL);
    } else {
        title = action_title(menu_row_action(row));
        for (device column = 0; column < DEVICE_COUNT; column++) {
            draw_binding(p, row, column, lit && m->column == column);
        }
    }
    const canvas_type type = {ROW_TEXT, FONT_REGULAR, .colour = lit ? THEME_PAPER : THEME_MUTED};
    canvas_text(p->canvas, canvas_point(box.x + ROW_INDENT, along(box, 0).y), &type, title);
}

static void draw_sheet(const page *p) {
    const menu *m = p->menu;
    const canvas_box first = placed(p, menu_row_box(m, 0));
    const float header = 44;
    const canvas_box plate =
        canvas_grow((canvas_box){first.x, first.y - header, first.width,
                                 header + first.height * (float)menu_row_count(m)},
                    12);
    canvas_fill(p->canvas, plate, 8, theme_fade(THEME_INK, 0.85f));
    canvas_outline(p->canvas, plate, 8, 1, theme_fade(THEME_PAPER, 0.12f));
    const float middle = first.y - header / 2 - 2;
    const canvas_type heading = {14, FONT_BOLD, THEME_GOLD, .tracking = 0.3f};
    canvas_text(p->canvas, canvas_point(first.x + ROW_INDENT, middle), &heading,
                m->sheet == MENU_SETTINGS ? "SETTINGS" : "CONTROLS");
    for (device column = 0; m->sheet == MENU_CONTROLS && column < DEVICE_COUNT; column++) {
        const canvas_type type = {14, FONT_REGULAR, THEME_MUTED, .align = 0.5f};
        const float x = along(placed(p, menu_binding_box(m, 0, column)), 0.5f).x;
        canvas_text(p->canvas, canvas_point(x, middle), &type,
                    column == DEVICE_PAD ? "Pad" : "Keyboard, mouse");
    }
    for (uint32_t row = 0; row < menu_row_count(m); row++) {
        draw_row(p, row);
    }
}

static void draw_hints(const page *p, device in_use) {
    cap_set caps = bindings_caps(&p->values->bindings, in_use);
    if (in_use == DEVICE_PAD && !p->menu->listening) {
        caps.caps[CONTROL_MENU] = binding_cap(BINDING_PAD + SDL_CONTROLLER_BUTTON_B);
    }
    const caption hints = {p->menu->listening ? "{menu} Cancel" : "{confirm} Select    {menu} Back",
                           {14, FONT_REGULAR, THEME_MUTED, .align = 0},
                           &caps,
                           CANVAS_LEAST_WIDTH};
    const canvas_box first = placed(p, menu_entry_box(0));
    caption_draw(p->canvas, canvas_point(first.x + ROW_INDENT, p->origin.y + 460), &hints);
}

void menu_draw(const menu *m, const settings *values, canvas *c, heft_vec2 canvas_size,
               device in_use) {
    const page p = {c, m, values, menu_origin(canvas_size)};
    canvas_gradient(c, canvas_grow((canvas_box){0, 0, canvas_size.x, canvas_size.y}, 2),
                    theme_fade(THEME_INK, 0.93f), theme_fade(THEME_INK, 0.35f));
    draw_title(&p);
    draw_list(&p);
    draw_sheet(&p);
    draw_hints(&p, in_use);
}
