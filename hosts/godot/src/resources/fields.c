#include "fields.h"

#include "engine/class.h"
#include "engine/property.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WIDEST_SLIDER 1000 // a range past this would make a slider too coarse to use

// The number that was typed, and not the nearest float's long expansion.
static gd_value shown(const heft_field *field, const void *def) {
    double value = heft_field_get(field, def);
    switch (field->kind) {
    case HEFT_FIELD_NUMBER:
    case HEFT_FIELD_ANGLE:
        return gd_float(strtod(gd_format("%.7g", value), NULL));
    case HEFT_FIELD_SWITCH:
        return gd_bool(value != 0);
    default:
        return gd_int((int64_t)value);
    }
}

static gd_value get(void *self, const gd_property *row) {
    return shown(row->data, (char *)self + row->offset);
}

static void set(void *self, const gd_property *row, gd_value value) {
    const heft_field *field = row->data;
    if (heft_field_set(field, (char *)self + row->offset, gd_to_double(value)) != HEFT_OK) {
        gd_error(gd_self(self), gd_format("%s must be from %.7g to %.7g, not %s",
                                          ((const gd_member *)row)->declared.name, field->minimum,
                                          field->maximum, gd_to_text(value)));
    }
}

void fields_changed(void *resource) {
    gd_later(gd_self(resource), "emit_changed", NULL, 0);
}

static const char *hint_text(const heft_field *field) {
    if (field->kind == HEFT_FIELD_CHOICE) {
        const char *text = "";
        for (uint32_t i = 0; i <= field->maximum; i++) {
            gd_value words = GD_CALL(gd_string(field->choices[i]), "capitalize");
            text = gd_format("%s%s%s", text, i > 0 ? "," : "", gd_to_text(words));
        }
        return text;
    }
    double step = field->kind == HEFT_FIELD_COUNT ? 1 : 0.001;
    if (fabs(remainder(field->minimum, step)) > step / 100) {
        step /= 10; // the inspector counts its steps from the minimum
    }
    return gd_format("%.10g,%.10g,%g%s%s%s", field->minimum, field->maximum, step,
                     field->maximum - field->minimum > WIDEST_SLIDER ? ",hide_slider" : "",
                     *field->unit ? ",suffix:" : "", field->unit);
}

void fields_add(const heft_section *section, const char *prefix, size_t offset,
                const void *initial) {
    static const struct {
        const char *type;
        gd_hint hint;
    } kinds[] = {[HEFT_FIELD_NUMBER] = {"float", GD_HINT_RANGE},
                 [HEFT_FIELD_ANGLE] = {"float", GD_HINT_RANGE},
                 [HEFT_FIELD_COUNT] = {"int", GD_HINT_RANGE},
                 [HEFT_FIELD_SWITCH] = {"bool", GD_HINT_NONE},
                 [HEFT_FIELD_CHOICE] = {"int", GD_HINT_ENUM}};
    for (uint32_t i = 0; i < section->field_count; i++) {
        const heft_field *field = &section->fields[i];
        const char *help = gd_format("%s.", field->meaning);
        if (kinds[field->kind].hint == GD_HINT_RANGE) {
            help = gd_format("%s From %.10g to %.10g%s%s.", help, field->minimum, field->maximum,
                             *field->unit ? " " : "", field->unit);
        }
        gd_class_add_property(&(gd_property){
            .declaration = gd_format("%s%s: %s = %s", prefix, field->name, kinds[field->kind].type,
                                     gd_to_text(shown(field, initial))),
            .offset = offset,
            .help = help,
            .hint = kinds[field->kind].hint,
            .hint_text = hint_text(field),
            .changed = fields_changed,
            .get = get,
            .set = set,
            .data = field});
    }
}
