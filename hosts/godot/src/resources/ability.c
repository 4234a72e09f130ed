#include "ability.h"

#include "engine/class.h"
#include "fields.h"
#include "shared/layout.h"

#include <heft/player.h>

#include <string.h>

#define OTHER_ABILITIES (1u << 30)

static uint64_t widen(uint32_t mask, uint32_t index) {
    uint64_t all = HEFT_ACTIVITY_OWN(HEFT_MAX_ABILITIES) - HEFT_ACTIVITY_OWN(0);
    return (mask & ~OTHER_ABILITIES) |
           (mask & OTHER_ABILITIES ? all & ~HEFT_ACTIVITY_OWN(index) : 0);
}

heft_ability ability_def(const ability *self, uint32_t index) {
    heft_ability def = self->def;
    def.rule = (heft_rule){self->needs & ~OTHER_ABILITIES, widen(self->forbidden_by, index),
                           widen(self->forbids, index), widen(self->ends, index),
                           widen(self->ended_by, index)};
    def.refilled_by = widen(self->refilled_by, index);
    def.button |= (uint32_t)HEFT_BUTTON_OWN << index;
    def.animation = self->pose_count > 0 ? index + 1 : 0;
    return def;
}

static const char *read_key(heft_key *keys, uint32_t index, gd_value key) {
    const char *fault = layout_write(&layout_heft_key, &keys[index], key);
    float least = index > 0 ? keys[index - 1].at : -1;
    if (fault == NULL && (keys[index].at <= least || keys[index].at < 0 || keys[index].at > 1)) {
        fault = "at must be from 0 to 1, and rise from key to key";
    }
    return fault != NULL ? gd_format("key %u: %s", index, fault) : NULL;
}

static void read_keys(void *instance) {
    ability *self = instance;
    uint32_t count = gd_size(self->keys);
    const char *fault = count > HEFT_MAX_KEYS
                            ? gd_format("it may have %d keys, not %u", HEFT_MAX_KEYS, count)
                            : NULL;
    memset(self->poses, 0, sizeof self->poses);
    for (uint32_t i = 0; i < count && fault == NULL; i++) {
        fault = read_key(self->poses, i, GD_GET(self->keys, i));
    }
    self->pose_count = fault == NULL ? count : 0;
    if (fault != NULL) {
        gd_error(gd_self(self), fault);
    }
    fields_changed(self);
}

static void add_rules(void) {
    const char *built_in = layout_flags_hint("heft_activity", "HEFT_ACTIVITY_", OTHER_ABILITIES);
    const char *all = gd_format("%s,Other Abilities:%u", built_in, OTHER_ABILITIES);
    const gd_property rules[] = {
        {"needs: int = 0", offsetof(ability, needs),
         "It starts only while all of these are under way.", .hint_text = built_in},
        {"forbidden_by: int = 0", offsetof(ability, forbidden_by),
         "It does not start while any of these is under way.", .hint_text = all},
        {"forbids: int = 0", offsetof(ability, forbids),
         "These cannot start while it is under way.", .hint_text = all},
        {"ends: int = 0", offsetof(ability, ends), "These end when it starts.", .hint_text = all},
        {"ended_by: int = 0", offsetof(ability, ended_by), "It ends when one of these starts.",
         .hint_text = all},
        {"refilled_by: int = 0", offsetof(ability, refilled_by),
         "Its [member charges] come back while one of these is under way.", .hint_text = all}};
    gd_class_add_property(&(gd_property){"Rules", .access = GD_GROUP});
    for (uint32_t i = 0; i < HEFT_COUNT_OF(rules); i++) {
        gd_property row = rules[i];
        row.hint = GD_HINT_FLAGS;
        row.changed = fields_changed;
        gd_class_add_property(&row);
    }
}

static void extend(void) {
    gd_class_add_properties((gd_property[]){
        {"action: StringName", offsetof(ability, action),
         "An action of the input map that starts it.", .changed = fields_changed},
        {"button: int = 0", offsetof(ability, def.button),
         "Built-in buttons that start it, as Jump does a double jump. When it starts, the built-in "
         "action misses the press.",
         .hint = GD_HINT_FLAGS,
         .hint_text = layout_flags_hint("heft_button", "HEFT_BUTTON_", HEFT_BUTTON_OWN),
         .changed = fields_changed},
        {0}});
    fields_add(heft_ability_section(), "", offsetof(ability, def), &(heft_ability){0});
    add_rules();
    gd_class_add_properties((gd_property[]){
        {"Animation", .access = GD_GROUP},
        {"keys: Array[Dictionary]", offsetof(ability, keys),
         "Up to 8 key poses that fit any rig, with the fields of the C library's "
         "[code]heft_key[/code]. Assign the whole array to change them.\n[codeblock]\n"
         "keys = [{at = 0.4, chest = {bow = 20}, arms = [{}, {hand = {ahead = 0.9}}]}, {at = 1}]\n"
         "[/codeblock]",
         .changed = read_keys},
        {"layer: int = 0", offsetof(ability, layer), "How much of the body the keys take over.",
         .hint = GD_HINT_ENUM, .hint_text = "Body,Upper Body,Arms", .changed = fields_changed},
        {0}});
    layout_add_enum("heft_activity", "ActivityFlags");
    layout_add_enum("heft_guard", "Guard");
    gd_class_add_constant(&(gd_constant){"ActivityFlags", "ACTIVITY_OTHER_ABILITIES",
                                         OTHER_ABILITIES, "Any other ability of the player."});
}

const gd_class ability_class = {
    .name = "HeftAbility",
    .parent = "Resource",
    .brief = "An action of your own, such as a dash, a parry or a spell.",
    .help = "Add it to [member HeftPlayer.abilities]. Its fields give the usual effects and the "
            "rules between it and other actions, and survive a rollback. For any other effect, "
            "extend it with a script. Players may share one, so keep what belongs to one player on "
            "that player.\n[codeblock]\nextends HeftAbility\n\nfunc _init() -> void:\n"
            "\taction = &\"blink\"\n\tcooldown = 2.0\n\n"
            "func _start(player: HeftPlayer) -> void:\n"
            "\tplayer.launch(Vector3(0, 9, 0))\n[/codeblock]",
    .size = sizeof(ability),
    .methods = (const gd_method[]){{"_can_start(player: HeftPlayer) -> bool", NULL,
                                    "Asked before each step while it is not under way. Return "
                                    "[code]false[/code] to forbid "
                                    "it, as when there is no mana."},
                                   {"_start(player: HeftPlayer)", NULL,
                                    "Called after the step in which it starts."},
                                   {"_step(player: HeftPlayer, delta: float)", NULL,
                                    "Called after each step that leaves it under way."},
                                   {"_end(player: HeftPlayer, completed: bool)", NULL,
                                    "Called after the step in which it runs out, or is cut short."},
                                   {0}},
    .extend = extend};
