#include "tuning.h"

#include "engine/class.h"
#include "fields.h"

#include <string.h>

#define PRESET_CUSTOM HEFT_PRESET_COUNT

typedef struct tuning {
    gd_instance base;
    heft_tuning values;
    heft_tuning custom; // what a preset last replaced, for the inspector's undo
} tuning;

static heft_tuning presets[HEFT_PRESET_COUNT];

const heft_tuning *tuning_values(gd_value resource) {
    const tuning *self = gd_instance_of(resource, &tuning_class);
    return self != NULL ? &self->values : &presets[HEFT_PRESET_ACTION];
}

static uint32_t matching_preset(const tuning *self) {
    uint32_t preset = 0;
    while (preset < HEFT_PRESET_COUNT &&
           // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding
           memcmp(&self->values, &presets[preset], sizeof self->values) != 0) {
        preset++;
    }
    return preset;
}

static gd_value get_preset(void *self, const gd_property *row) {
    (void)row;
    return gd_int(matching_preset(self));
}

static void set_preset(void *instance, const gd_property *row, gd_value value) {
    (void)row;
    tuning *self = instance;
    int64_t preset = gd_to_int(value);
    if (preset < 0 || preset > PRESET_CUSTOM) {
        gd_error(gd_self(self), gd_format("there is no preset %s", gd_to_text(value)));
        return;
    }
    if (matching_preset(self) == PRESET_CUSTOM) {
        self->custom = self->values;
    }
    self->values = preset == PRESET_CUSTOM ? self->custom : presets[preset];
}

static void create(void *instance) {
    tuning *self = instance;
    self->values = self->custom = presets[HEFT_PRESET_ACTION];
}

static void extend(void) {
    for (uint32_t preset = 0; preset < HEFT_PRESET_COUNT; preset++) {
        presets[preset] = heft_tuning_preset(preset);
    }
    const gd_constant constants[] = {
        {"Preset", "PRESET_DEFAULT", HEFT_PRESET_DEFAULT, "How Heft 1.0 plays."},
        {"Preset", "PRESET_CLASSIC", HEFT_PRESET_CLASSIC, "The plain form that tutorials teach."},
        {"Preset", "PRESET_ACTION", HEFT_PRESET_ACTION, "Everything on. A new tuning has this."},
        {"Preset", "PRESET_CUSTOM", PRESET_CUSTOM, "Some field differs from every preset."}};
    for (uint32_t i = 0; i < HEFT_COUNT_OF(constants); i++) {
        gd_class_add_constant(&constants[i]);
    }
    size_t offset;
    const heft_section *section;
    for (uint32_t i = 0; (section = heft_tuning_section(i, &offset)) != NULL; i++) {
        const char *prefix = gd_format("%s_", section->name);
        const char *title = gd_to_text(GD_CALL(gd_string(section->name), "capitalize"));
        gd_class_add_property(&(gd_property){title, .access = GD_GROUP, .hint_text = prefix});
        fields_add(section, prefix, offsetof(tuning, values) + offset,
                   (const char *)&presets[HEFT_PRESET_ACTION] + offset);
    }
}

const gd_class tuning_class = {
    .name = "HeftTuning",
    .parent = "Resource",
    .brief = "Every number of Heft's mechanics.",
    .help =
        "Give it to a [HeftPlayer], a single mechanic or a [HeftBreakable], each of which reads "
        "the groups that concern it. Any number of nodes may share one, and a change shows in "
        "the next step. Angles are in degrees. A value outside a field's range is refused with "
        "an error.",
    .size = sizeof(tuning),
    .properties =
        (const gd_property[]){
            {"preset: int = 2",
             .help = "Setting it gives every field that preset's value. Setting it to Custom "
                     "brings back the values that a preset last replaced.",
             .access = GD_UNSAVED, .hint = GD_HINT_ENUM,
             .hint_text = "Default,Classic,Action,Custom", .changed = fields_changed,
             .get = get_preset, .set = set_preset},
            {0}},
    .extend = extend,
    .create = create};
