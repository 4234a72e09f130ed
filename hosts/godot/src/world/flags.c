#include "flags.h"

#include <heft/world.h>

#include <string.h>

// Godot's rigid bodies weigh 1 kg until they are told otherwise, so mass alone says little.
#define DEBRIS_MASS 20.0f // kg
#define DEBRIS_SIZE 0.6f  // m

static uint32_t flag_named(const char *name) {
    static const struct {
        const char *name;
        uint32_t flag;
    } flags[] = {{"heft_soft", HEFT_BODY_SOFT},
                 {"heft_breakable", HEFT_BODY_BREAKABLE},
                 {"heft_character", HEFT_BODY_CHARACTER},
                 {"heft_unclimbable", HEFT_BODY_UNCLIMBABLE},
                 {"heft_debris", HEFT_BODY_DEBRIS},
                 {"heft_glancing", HEFT_BODY_GLANCING},
                 {"heft_shoot_through", HEFT_BODY_SHOOT_THROUGH},
                 {"heft_hitbox", HEFT_BODY_HITBOX},
                 {"heft_surface", HEFT_BODY_SURFACE},
                 {"heft_pushable", HEFT_BODY_PUSHABLE}};
    for (size_t i = 0; i < sizeof flags / sizeof flags[0]; i++) {
        if (strcmp(name, flags[i].name) == 0) {
            return flags[i].flag;
        }
    }
    return 0;
}

static uint32_t part_named(const char *name) {
    for (uint32_t part = HEFT_PART_HEAD; part <= HEFT_PART_LEG; part++) {
        if (strcmp(name, heft_part_name(part)) == 0) {
            return part;
        }
    }
    return HEFT_PART_NONE;
}

static void read_meta(gd_value node, gd_value key, flag_marks *marks) {
    const char *name = gd_to_text(key);
    if (strstr(name, "heft_") == NULL) {
        return;
    }
    gd_value value = GD_CALL(node, "get_meta", key);
    if (strcmp(name, FLAGS_OWN_META) == 0) {
        marks->set |= gd_to_count(value);
        marks->own = true;
    } else if (strcmp(name, "heft_material") == 0) {
        marks->material = gd_to_count(value);
    } else if (strcmp(name, "heft_part") == 0) {
        marks->part = part_named(gd_to_text(value));
    } else if (gd_to_bool(value)) {
        marks->set |= flag_named(name);
    } else {
        marks->cleared |= flag_named(name);
    }
}

flag_marks flags_read(gd_value node) {
    flag_marks marks = {0};
    gd_value groups = GD_CALL(node, "get_groups");
    for (uint32_t i = gd_size(groups); i-- > 0;) {
        marks.set |= flag_named(gd_to_text(GD_GET(groups, i)));
    }
    gd_value keys = GD_CALL(node, "get_meta_list");
    for (uint32_t i = gd_size(keys); i-- > 0;) {
        read_meta(node, GD_GET(keys, i), &marks);
    }
    return marks;
}

uint32_t flags_inherited(gd_value node) {
    uint32_t flags = 0;
    uint32_t decided = 0;
    // A body's marks are its own, and do not pass to the bodies inside it.
    for (gd_value above = GD_CALL(node, "get_parent");
         !gd_is_nil(above) && !gd_is(above, "CollisionObject3D");
         above = GD_CALL(above, "get_parent")) {
        flag_marks marks = flags_read(above);
        if (!marks.own) {
            flags |= marks.set & ~marks.cleared & ~decided;
            decided |= marks.set | marks.cleared;
        }
    }
    return flags;
}

uint32_t flags_of_class(gd_value node, float size) {
    if (gd_is(node, "CharacterBody3D")) {
        return HEFT_BODY_CHARACTER | HEFT_BODY_SOFT;
    }
    if (gd_is(node, "PhysicalBone3D")) {
        return HEFT_BODY_DEBRIS | HEFT_BODY_SOFT;
    }
    if (!gd_is(node, "RigidBody3D") || GD_ASK(node, "is_freeze_enabled")) {
        return 0;
    }
    bool light = size <= DEBRIS_SIZE && gd_to_float(GD_CALL(node, "get_mass")) <= DEBRIS_MASS;
    return light ? HEFT_BODY_DEBRIS : HEFT_BODY_PUSHABLE;
}
