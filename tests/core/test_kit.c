// The kit that a host builds its own mechanics from.
#include "support/expect.h"
#include "support/scene.h"

#include <heft/check.h>
#include <heft/query.h>
#include <heft/timer.h>
#include <heft/tuning.h>

typedef struct spell_def {
    float range, cone;
    uint32_t bolts;
} spell_def;

static const heft_field spell_fields[] = {
    HEFT_NUMBER_ROW(spell_def, range, 12, 0, 50, "m", "How far it reaches"),
    HEFT_ANGLE_ROW(spell_def, cone, 90, 0, 180, "deg", "How wide it is"),
    HEFT_COUNT_ROW(spell_def, bolts, 1, 1, 9, "Bolts a cast")};
static const heft_preset_value spell_presets[] = {HEFT_PRESET_ROW(ACTION, spell_def, bolts, 3)};
static const heft_section spell_section =
    HEFT_SECTION_WITH_PRESETS("spell", "A host's own", spell_fields, spell_presets);

static void a_hosts_def_has_rows_presets_and_checks(void **state) {
    (void)state;
    spell_def def;
    assert_ok(heft_section_preset(&spell_section, &def, HEFT_PRESET_ACTION));
    assert_true(def.range == 12 && def.bolts == 3);
    assert_near(def.cone, HEFT_PI / 2, 1e-6);
    assert_ok(heft_section_preset(&spell_section, &def, HEFT_PRESET_CLASSIC));
    assert_int_equal(def.bolts, 1);
    assert_int_equal(heft_section_preset(&spell_section, &def, 77), HEFT_ERROR_RANGE);
    assert_ok(heft_field_set(heft_section_find(&spell_section, "range"), &def, 50));
    assert_null(heft_section_find(&spell_section, "rang"));
    const heft_context context = {.dt = 0.01f};
    assert_ok(heft_check_step(&def, &spell_section, &def, &def, &context));
    def.range = 51;
    assert_int_equal(heft_check_step(&def, &spell_section, &def, &def, &context), HEFT_ERROR_DEF);
}

static void every_preset_is_valid_and_differs_from_the_others(void **state) {
    (void)state;
    for (uint32_t preset = 0; preset < HEFT_PRESET_COUNT; preset++) {
        const heft_section *section;
        size_t offset = 0;
        heft_tuning tuning = heft_tuning_default();
        uint32_t changes = 0;
        for (uint32_t i = 0; (section = heft_tuning_section(i, &offset)); i++) {
            assert_ptr_equal(heft_tuning_find_section(section->name), section);
            assert_ok(heft_section_preset(section, (char *)&tuning + offset, preset));
            for (uint32_t k = 0; k < section->preset_value_count; k++) {
                changes += section->preset_values[k].preset == preset;
            }
        }
        assert_true((changes == 0) == (preset == HEFT_PRESET_DEFAULT));
        const heft_tuning whole = heft_tuning_preset(preset);
        assert_memory_equal(&whole, &tuning, offsetof(heft_tuning, loadout));
    }
}

static void a_purpose_decides_which_of_a_characters_bodies_is_met(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        const heft_vec3 size = {1, 1, 1}, from = {0, 0, 0}, ahead = {0, 0, -10};
        s->context.self = scene_box(s, size, heft_v3(0, 0, -1.5f));
        const heft_body_id hitbox =
            scene_tagged_box(s, size, heft_transform_at(heft_v3(0, 0, -3)), 0, HEFT_BODY_HITBOX);
        const heft_body_id capsule = scene_tagged_box(s, size, heft_transform_at(heft_v3(0, 0, -5)),
                                                      0, HEFT_BODY_SHOOT_THROUGH);
        heft_hit hit;
        heft_query query = heft_query_make(&s->context, HEFT_PURPOSE_MOVE, 0);
        assert_true(heft_sweep(&s->context, heft_sphere(from, 0.1f), ahead, &query, &hit) &&
                    hit.body == capsule);
        assert_int_equal(
            heft_overlap(&s->context, heft_sphere(heft_v3(0, 0, -3), 0.6f), &query, &hit, 1), 0);
        query = heft_query_make(&s->context, HEFT_PURPOSE_PROJECTILE, 0);
        assert_true(heft_raycast(&s->context, from, ahead, &query, &hit) && hit.body == hitbox);
        heft_query_ignore(&query, hitbox);
        assert_false(heft_raycast(&s->context, from, ahead, &query, &hit));
    }
}

static void a_hosts_event_gets_its_source_weapon_and_id(void **state) {
    (void)state;
    heft_event items[3];
    heft_events events = {.items = items, .capacity = 3};
    heft_context context = {.events = &events, .self = 5, .weapon = 9, .tick = 40};
    heft_emit(&context, (heft_event){.type = HEFT_EVENT_OWN, .speed = 1});
    heft_emit(&context, (heft_event){.type = HEFT_EVENT_OWN, .speed = 2});
    context.tick++;
    heft_emit(&context, (heft_event){.type = HEFT_EVENT_OWN});
    heft_emit(&context, (heft_event){.type = HEFT_EVENT_OWN});
    assert_true(items[0].source == 5 && items[0].weapon == 9 && events.dropped == 1);
    assert_true(items[0].id == items[1].id && items[1].id != items[2].id);
}

static void a_timer_ends_on_the_same_moment_at_every_rate(void **state) {
    (void)state;
    for (int hz = 30; hz <= 240; hz += 5) {
        int ticks = 0;
        for (float left = 0.2f; left > 0; ticks++) {
            left = heft_time_count_down(left, 1.0f / (float)hz);
        }
        assert_int_equal(ticks, hz / 5);
    }
}

static void null_arguments_are_misses_and_errors(void **state) {
    (void)state;
    const heft_vec3 down = {0, -1, 0};
    const heft_query query = heft_query_make(NULL, HEFT_PURPOSE_MOVE, 0);
    const heft_context broken = {.world = &(heft_world){0}};
    heft_hit hit;
    heft_query_ignore(NULL, 1);
    heft_emit(NULL, heft_event_at_hit(HEFT_EVENT_OWN, NULL));
    assert_false(heft_raycast(NULL, down, down, &query, &hit));
    assert_false(heft_raycast(&broken, down, down, &query, &hit));
    assert_false(heft_sweep(&broken, heft_sphere(down, 1), down, NULL, NULL));
    assert_int_equal(heft_overlap(&broken, heft_sphere(down, 1), &query, NULL, 4), 0);
    assert_false(heft_body_pose(NULL, 1, NULL));
    assert_int_equal(heft_check_floats(NULL, 1), HEFT_ERROR_NULL);
    assert_int_equal(heft_check_transform((heft_transform){.rotation.w = 3}), HEFT_ERROR_RANGE);
    assert_null(heft_tuning_find_section(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosts_def_has_rows_presets_and_checks),
        cmocka_unit_test(every_preset_is_valid_and_differs_from_the_others),
        cmocka_unit_test(a_purpose_decides_which_of_a_characters_bodies_is_met),
        cmocka_unit_test(a_hosts_event_gets_its_source_weapon_and_id),
        cmocka_unit_test(a_timer_ends_on_the_same_moment_at_every_rate),
        cmocka_unit_test(null_arguments_are_misses_and_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
