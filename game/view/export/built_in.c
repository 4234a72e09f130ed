#include "view/export/export.h"

#include "shapes/gear.h"
#include "view/export/bake.h"

#include <string.h>

// All of its joints rest in the grip's frame.
static model rigged_bow(void) {
    static const char *const names[GEAR_BOW_JOINT_COUNT] = {"grip", "top", "bottom", "nock"};
    model m = gear_bow();
    for (uint32_t i = 0; i < GEAR_BOW_JOINT_COUNT; i++) {
        *LIST_APPEND(m.nodes) = (model_node){memory_copy_text(names[i]),
                                             i == GEAR_BOW_GRIP ? MODEL_NONE : GEAR_BOW_GRIP,
                                             heft_transform_at(heft_v3(0, 0, 0)),
                                             {1, 1, 1}};
        *LIST_APPEND(m.joints) = (model_joint){i, {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    }
    return m;
}

static const struct built_in {
    const char *name;
    character_kind *(*character)(void);
    model (*gear)(void);
} built_ins[] = {
    {"hero", character_kind_hero},     {"brute", character_kind_brute},
    {"axe", NULL, gear_axe},           {"bow", NULL, rigged_bow},
    {"arrow", NULL, gear_arrow},       {"gun", NULL, gear_gun},
    {"quiver", NULL, gear_quiver},     {"dummy", NULL, gear_dummy},
    {"shield", character_kind_shield}, {"archer", character_kind_archer},
};

static const struct built_in *find_built_in(const char *name) {
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        if (strcmp(built_ins[i].name, name) == 0) {
            return &built_ins[i];
        }
    }
    return NULL;
}

bool export_is_built_in(const char *name) {
    return find_built_in(name) != NULL;
}

static void copy_skeleton(model *to, const model *from) {
    for (uint32_t i = 0; i < from->nodes.count; i++) {
        model_node node = from->nodes.items[i];
        node.name = memory_copy_text(node.name);
        *LIST_APPEND(to->nodes) = node;
    }
    for (uint32_t i = 0; i < from->joints.count; i++) {
        *LIST_APPEND(to->joints) = from->joints.items[i];
    }
    to->mesh.skin = from->joints.count ? memory_take(1, sizeof *to->mesh.skin) : NULL;
}

bool export_built_in(const char *name, const char *path, failure *error) {
    const struct built_in *what = find_built_in(name);
    character_kind *kind = what->character ? what->character() : NULL;
    model gear = kind ? (model){0} : what->gear();
    const model *source = kind ? character_kind_model(kind, false) : &gear;
    bakery b = {0};
    copy_skeleton(&b.result, source);
    bool done = bake_model(&b, source, heft_v3(1, 1, 1), 0, error);
    model_end_part(&b.result, name);
    done = done && model_save(&b.result, path, error);
    bakery_free(&b);
    model_free(&gear);
    if (kind) {
        character_kind_free(kind);
    }
    return done;
}
