#include "layout.h"

#include "engine/class.h"
#include "engine/property.h"

#include <string.h>

static gd_value read_item(const layout_field *field, const void *at, const world_view *view) {
    switch (field->kind) {
    case LAYOUT_FLOAT:
        return gd_float(*(const float *)at);
    case LAYOUT_COUNT:
        return gd_int(*(const uint32_t *)at);
    case LAYOUT_BITS:
        return gd_bits(*(const uint64_t *)at);
    case LAYOUT_BODY:
        return view_node(view, *(const heft_body_id *)at);
    case LAYOUT_VECTOR2:
        return gd_wrap(GD_TYPE(VECTOR2), at);
    case LAYOUT_VECTOR3:
        return gd_wrap(GD_TYPE(VECTOR3), at);
    case LAYOUT_QUATERNION:
        return gd_wrap(GD_TYPE(QUATERNION), at);
    case LAYOUT_TRANSFORM:
        return gd_pose(*(const heft_transform *)at);
    default:
        return layout_read(field->inner, at, view);
    }
}

gd_value layout_read(const layout *of, const void *data, const world_view *view) {
    gd_value dictionary = gd_dictionary();
    for (const layout_field *field = of->fields; field->name != NULL; field++) {
        gd_scope scope = gd_scope_open();
        const char *at = (const char *)data + field->offset;
        gd_value value = field->length > 0 ? gd_array() : read_item(field, at, view);
        for (uint32_t i = 0; i < field->length; i++) {
            GD_CALL(value, "append", read_item(field, at + i * field->size, view));
        }
        GD_SET(dictionary, field->name, value);
        gd_scope_close(scope);
    }
    return dictionary;
}

static const char *write_item(const layout_field *field, void *at, gd_value value) {
    if (field->kind == LAYOUT_STRUCT) {
        const char *fault = layout_write(field->inner, at, value);
        return fault != NULL ? gd_format("in %s, %s", field->name, fault) : NULL;
    }
    gd_type type = gd_type_of(value);
    if (field->kind != LAYOUT_FLOAT || (type != GD_TYPE(FLOAT) && type != GD_TYPE(INT)) ||
        !gd_is_finite(value)) {
        return gd_format("%s must be a number, not %s", field->name, gd_to_text(value));
    }
    *(float *)at = gd_to_float(value);
    return NULL;
}

static const char *write_field(const layout_field *field, char *at, gd_value value) {
    if (field->length == 0) {
        return write_item(field, at, value);
    }
    if (gd_type_of(value) != GD_TYPE(ARRAY) || gd_size(value) > field->length) {
        return gd_format("%s must be an array of up to %u", field->name, field->length);
    }
    const char *fault = NULL;
    for (uint32_t i = 0; i < gd_size(value) && fault == NULL; i++) {
        fault = write_item(field, at + i * field->size, GD_GET(value, i));
    }
    return fault;
}

const char *layout_write(const layout *of, void *data, gd_value dictionary) {
    if (gd_type_of(dictionary) != GD_TYPE(DICTIONARY)) {
        return gd_format("%s is not a dictionary", gd_to_text(dictionary));
    }
    gd_value keys = GD_CALL(dictionary, "keys");
    const char *fault = NULL;
    for (uint32_t i = 0; i < gd_size(keys) && fault == NULL; i++) {
        gd_value key = GD_GET(keys, i);
        const char *name = gd_to_text(key);
        const layout_field *field = of->fields;
        while (field->name != NULL && strcmp(field->name, name) != 0) {
            field++;
        }
        fault = field->name != NULL
                    ? write_field(field, (char *)data + field->offset, gd_get(dictionary, key))
                    : gd_format("there is no field \"%s\"", name);
    }
    return fault;
}

void layout_add_enum(const char *heft_name, const char *godot_name) {
    for (const layout_constant *row = layout_constants; row->name != NULL; row++) {
        if (strcmp(row->enumeration, heft_name) == 0) {
            const char *name = row->name + strlen("HEFT_");
            const char *words = gd_to_text(GD_CALL(gd_string(name), "capitalize"));
            const char *help = gd_format("%s%s%s.", words, *row->comment ? ": " : "", row->comment);
            gd_class_add_constant(&(gd_constant){godot_name, name, row->value, help});
        }
    }
}

const char *layout_flags_hint(const char *heft_name, const char *prefix, int64_t below) {
    const char *hint = "";
    for (const layout_constant *row = layout_constants; row->name != NULL; row++) {
        if (strcmp(row->enumeration, heft_name) == 0 && row->value < below) {
            gd_value words = GD_CALL(gd_string(row->name + strlen(prefix)), "capitalize");
            hint =
                gd_format("%s%s%s:%d", hint, *hint ? "," : "", gd_to_text(words), (int)row->value);
        }
    }
    return hint;
}
