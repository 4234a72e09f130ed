#include "property.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

gd_member gd_member_make(const gd_property *row) {
    gd_member member = {*row, gd_declaration_read(row->declaration).result, false, -HUGE_VAL,
                        HUGE_VAL};
    if (member.declared.type == GD_TYPE(OBJECT)) {
        member.is_node =
            GD_ASK(gd_singleton("ClassDB"), "is_parent_class", member.declared.type_name, "Node");
    }
    if (row->hint == GD_HINT_RANGE && row->set == NULL) {
        gd_value parts = GD_CALL(gd_string(row->hint_text), "split_floats", ",");
        member.least = gd_to_double(GD_GET(parts, 0));
        member.most = gd_to_double(GD_GET(parts, 1));
    } else if (row->hint == GD_HINT_ENUM && row->set == NULL) {
        member.least = 0;
        member.most = gd_to_double(GD_CALL(gd_string(row->hint_text), "count", ","));
    }
    return member;
}

static void *place(const gd_member *member, void *self) {
    return (char *)self + member->row.offset;
}

static bool is_held(const gd_member *member) {
    gd_type type = member->declared.type;
    return member->row.get == NULL && !member->is_node &&
           (type == GD_TYPE(STRING) || type >= GD_TYPE(COLOR));
}

gd_value gd_member_get(const gd_member *member, void *self) {
    if (member->row.get != NULL) {
        return member->row.get(self, &member->row);
    }
    void *at = place(member, self);
    if (is_held(member)) {
        return gd_copy(*(gd_value *)at);
    }
    switch (member->declared.type) {
    case GD_TYPE(BOOL):
        return gd_bool(*(uint32_t *)at != 0);
    case GD_TYPE(INT):
        return gd_int(*(uint32_t *)at);
    case GD_TYPE(FLOAT):
        return gd_float(*(float *)at);
    case GD_TYPE(TRANSFORM3D):
        return gd_pose(*(heft_transform *)at);
    case GD_TYPE(OBJECT):
        return gd_object(*(gd_id *)at);
    default:
        return gd_wrap(member->declared.type, at);
    }
}

static void store(const gd_member *member, void *self, gd_value value) {
    void *at = place(member, self);
    if (member->declared.typed_array) {
        const char *items = member->declared.type_name;
        gd_type type = gd_type_named(items);
        gd_value array = gd_typed_array(type, type == GD_TYPE(OBJECT) ? items : "");
        GD_CALL(array, "assign", value);
        value = array;
    }
    if (is_held(member)) {
        gd_hold(at, value);
        return;
    }
    switch (member->declared.type) {
    case GD_TYPE(BOOL):
        *(uint32_t *)at = gd_to_bool(value);
        break;
    case GD_TYPE(INT):
        *(uint32_t *)at = gd_to_count(value);
        break;
    case GD_TYPE(FLOAT):
        *(float *)at = gd_to_float(value);
        break;
    case GD_TYPE(VECTOR2):
        *(heft_vec2 *)at = gd_to_vector2(value);
        break;
    case GD_TYPE(VECTOR3):
        *(heft_vec3 *)at = gd_to_vector3(value);
        break;
    default:
        *(gd_id *)at = gd_to_id(value);
    }
}

bool gd_is_finite(gd_value value) {
    switch (gd_type_of(value)) {
    case GD_TYPE(FLOAT):
        return isfinite(gd_to_float(value));
    case GD_TYPE(VECTOR2):
    case GD_TYPE(VECTOR3):
    case GD_TYPE(PLANE):
    case GD_TYPE(TRANSFORM3D):
        return GD_ASK(value, "is_finite");
    default:
        return true;
    }
}

void gd_member_set(const gd_member *member, void *self, gd_value value) {
    // A float that was read back may be a rounding past its limit.
    float number = gd_to_float(value);
    if (number < (float)member->least || number > (float)member->most) {
        gd_error(gd_self(self), gd_format("%s must be from %g to %g, not %g", member->declared.name,
                                          member->least, member->most, (double)number));
        return;
    }
    if (member->row.set != NULL) {
        member->row.set(self, &member->row, value);
    } else {
        store(member, self, value);
    }
    if (member->row.changed != NULL) {
        member->row.changed(self);
    }
}

void gd_member_reset(const gd_member *member, void *self) {
    const gd_parameter *declared = &member->declared;
    if (member->row.get != NULL || member->row.access == GD_READ_ONLY) {
        return;
    }
    if (declared->initial[0] != '\0') {
        store(member, self, gd_parse(declared->initial));
    } else if (is_held(member) && declared->type != GD_TYPE(OBJECT)) {
        store(member, self, gd_convert(declared->type, GD_NIL));
    }
}

void gd_member_release(const gd_member *member, void *self) {
    if (is_held(member)) {
        gd_hold(place(member, self), GD_NIL);
    }
}
