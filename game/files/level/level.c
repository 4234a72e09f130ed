#include "files/level/format.h"

#include <string.h>

// Rounding in `t * hz` must not push an entry that is on a tick to the next.
#define TICK_TOLERANCE 1e-6

const char *const level_material_names[] = {"stone", "wood", "metal", "glass", "flesh"};
const char *const level_enemy_names[] = {"dummy", "brute", "shield", "archer"};
const char *const level_button_names[] = {"jump", "roll",   "sprint", "aim",  "fire",   "bow",
                                          "gun",  "crouch", "heavy",  "lock", "reload", "shoulder"};

const char *level_material_name(level_material material) {
    return level_material_names[material < LEVEL_MATERIAL_COUNT ? material : LEVEL_STONE];
}

uint64_t level_tick_at(double t, uint32_t hz) {
    return t > 0 ? (uint64_t)ceil(t * hz - TICK_TOLERANCE) : 0;
}

level_object level_default_object(void) {
    return (level_object){.scale = {1, 1, 1}, .solid = true, .climbable = true};
}

heft_preset level_preset(const level *l) {
    return l->format >= 2 ? HEFT_PRESET_ACTION : HEFT_PRESET_DEFAULT;
}

bool level_hashes_compare(const level *l) {
    return !l->recorded.version || strncmp(l->recorded.version, "1.0.", strlen("1.0.")) != 0;
}

void level_print_warnings(const level *l) {
    level_warn_of_idle_keys(l);
    if (l->hashes.count && !level_hashes_compare(l)) {
        failure_warn("%s: recorded by Heft 1.0, whose hashes cannot be compared with this "
                     "version's; it plays unchecked",
                     l->path);
    }
    if (l->skipped_changes) {
        failure_warn("%s: recorded by Heft %.20s; tuning values that this version lacks: %u",
                     l->path, l->recorded.version, l->skipped_changes);
    }
    for (uint32_t i = 0; i < l->models.count; i++) {
        model_print_warnings(l->models.items[i].model);
    }
}

void level_free(level *l) {
    for (uint32_t i = 0; i < l->objects.count; i++) {
        free(l->objects.items[i].name);
        free(l->objects.items[i].shape);
    }
    for (uint32_t i = 0; i < l->zones.count; i++) {
        free(l->zones.items[i].name);
        free(l->zones.items[i].prompt);
    }
    for (uint32_t i = 0; i < l->script.count; i++) {
        free(l->script.items[i].tuning.items);
    }
    for (uint32_t i = 0; i < l->models.count; i++) {
        model_free(l->models.items[i].model);
        free(l->models.items[i].model);
        free(l->models.items[i].path);
    }
    void *const owned[] = {l->path,
                           l->title,
                           l->objects.items,
                           l->zones.items,
                           l->tuning.items,
                           l->script.items,
                           l->hashes.items,
                           l->models.items,
                           l->members.items,
                           l->recorded.version,
                           l->recorded.physics,
                           l->recorded.character};
    for (size_t i = 0; i < COUNT_OF(owned); i++) {
        free(owned[i]);
    }
    *l = (level){0};
}
