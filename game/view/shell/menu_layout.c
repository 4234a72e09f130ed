#include "view/shell/menu.h"

#define LIST_LEFT 48.0f
#define LIST_TOP 176.0f
#define LIST_WIDTH 250.0f
#define ENTRY_HEIGHT 48.0f
#define SHEET_LEFT 364.0f
#define SHEET_TOP 68.0f
#define SHEET_WIDTH 532.0f
#define SHEET_HEIGHT 442.0f
#define SLIDER_LEFT 250.0f // in its row
#define SLIDER_WIDTH 190.0f
#define BINDING_LEFT 232.0f
#define BINDING_WIDTH 150.0f

heft_vec2 menu_origin(heft_vec2 canvas_size) {
    return canvas_point((canvas_size.x - CANVAS_LEAST_WIDTH) / 2,
                        (canvas_size.y - CANVAS_LEAST_HEIGHT) / 2);
}

canvas_box menu_entry_box(menu_entry entry) {
    return (canvas_box){LIST_LEFT, LIST_TOP + ENTRY_HEIGHT * (float)entry, LIST_WIDTH,
                        ENTRY_HEIGHT};
}

uint32_t menu_row_count(const menu *m) {
    return (m->sheet == MENU_SETTINGS ? settings_section.field_count : ACTION_COUNT) + 1;
}

// Moving comes first, as players expect.
action menu_row_action(uint32_t row) {
    return (action)((row + ACTION_FORWARD) % ACTION_COUNT);
}

canvas_box menu_row_box(const menu *m, uint32_t row) {
    const float height = SHEET_HEIGHT / (float)menu_row_count(m);
    return (canvas_box){SHEET_LEFT, SHEET_TOP + height * (float)row, SHEET_WIDTH, height};
}

canvas_box menu_slider_box(const menu *m, uint32_t row) {
    const canvas_box box = menu_row_box(m, row);
    return (canvas_box){box.x + SLIDER_LEFT, box.y, SLIDER_WIDTH, box.height};
}

canvas_box menu_binding_box(const menu *m, uint32_t row, device column) {
    const canvas_box box = menu_row_box(m, row);
    return (canvas_box){box.x + BINDING_LEFT + BINDING_WIDTH * (float)column, box.y, BINDING_WIDTH,
                        box.height};
}

bool menu_is_slider(const heft_field *field) {
    return field->kind != HEFT_FIELD_SWITCH && field->kind != HEFT_FIELD_CHOICE;
}
