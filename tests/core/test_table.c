// The tuning table, and the names of statuses and events.
#include "base/tuning.h"
#include "support/expect.h"

#include <heft/event.h>

#include <string.h>

static void every_member_of_the_tuning_has_one_row(void **state) {
    (void)state;
    unsigned char rows[sizeof(game_tuning) / 4] = {0};
    size_t offset = 0;
    const heft_section *section;
    uint32_t sections = 0;
    for (; (section = game_tuning_section(sections, &offset)); sections++) {
        for (uint32_t k = 0; k < section->field_count; k++) {
            const heft_field *field = &section->fields[k];
            rows[(offset + field->offset) / 4]++;
            assert_between(field->initial, field->minimum, field->maximum);
            assert_at_least(strlen(field->meaning), 5);
        }
    }
    const size_t lists = offsetof(heft_tuning, loadout);
    const size_t end = offset + 4 * game_tuning_section(sections - 1, NULL)->field_count;
    assert_at_most(sizeof(game_tuning) - end, 4); // padding
    for (size_t i = 0; i < end / 4; i++) {
        const bool is_list = 4 * i >= lists && 4 * i < sizeof(heft_tuning);
        assert_int_equal(rows[i], is_list ? 0 : 1);
    }
}

static void a_field_takes_its_range_and_nothing_else(void **state) {
    (void)state;
    size_t offset = 0;
    const heft_section *section;
    for (uint32_t i = 0; (section = heft_tuning_section(i, &offset)); i++) {
        for (uint32_t k = 0; k < section->field_count; k++) {
            const heft_field *field = &section->fields[k];
            heft_tuning tuning = heft_tuning_default();
            char *def = (char *)&tuning + offset;
            const double step = 1 + fabs(field->maximum) + fabs(field->minimum);
            assert_ok(heft_field_set(field, def, field->minimum));
            assert_ok(heft_field_set(field, def, field->maximum));
            assert_ok(heft_tuning_check(&tuning, NULL, NULL));
            assert_int_equal(heft_field_set(field, def, field->maximum + step), HEFT_ERROR_RANGE);
            assert_int_equal(heft_field_set(field, def, field->minimum - step), HEFT_ERROR_RANGE);
            assert_int_equal(heft_field_set(field, def, NAN), HEFT_ERROR_NOT_FINITE);
            assert_int_equal(heft_field_set(field, def, INFINITY), HEFT_ERROR_NOT_FINITE);
            assert_near(heft_field_get(field, def), field->maximum, 1e-7 * step);

            const heft_section *blamed_section = NULL;
            const heft_field *blamed = NULL;
            memset(def + field->offset, 0xff, 4); // NaN, or a huge count
            assert_int_equal(heft_tuning_check(&tuning, &blamed_section, &blamed), HEFT_ERROR_DEF);
            assert_true(blamed == field && blamed_section == section);
        }
    }
}

static void angles_are_degrees_outside_and_counts_are_whole(void **state) {
    (void)state;
    struct {
        float angle;
        uint32_t count;
    } def = {0};
    const heft_field fields[] = {{"angle", "deg", "", NULL, HEFT_FIELD_ANGLE, 0, 0, 360, 180},
                                 {"count", "", "", NULL, HEFT_FIELD_COUNT, 4, 0, 9, 3}};
    const heft_section section = HEFT_SECTION("own", "", fields);
    assert_ok(heft_section_reset(&section, &def));
    assert_near(def.angle, HEFT_PI, 0);
    assert_int_equal(heft_field_set(&fields[1], &def, 2.5), HEFT_ERROR_RANGE);
    assert_int_equal(def.count, 3);

    assert_int_equal(heft_field_set(NULL, &def, 1), HEFT_ERROR_NULL);
    assert_int_equal(heft_field_set(fields, NULL, 1), HEFT_ERROR_NULL);
    assert_int_equal(heft_section_reset(NULL, &def), HEFT_ERROR_NULL);
    assert_int_equal(heft_section_check(&section, NULL, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_tuning_check(NULL, NULL, NULL), HEFT_ERROR_NULL);
    assert_null(heft_tuning_section(UINT32_MAX, NULL));
    assert_near(heft_field_get(NULL, &def), 0, 0);
}

static void statuses_and_events_have_names(void **state) {
    (void)state;
    for (heft_status status = HEFT_OK; status <= HEFT_ERROR_NOT_HUMANOID; status++) {
        assert_string_not_equal(heft_status_text(status), "unknown status");
    }
    for (uint32_t type = HEFT_EVENT_JUMP; type <= HEFT_EVENT_PARRY; type++) {
        assert_string_not_equal(heft_event_name(type), "unknown");
    }
    assert_string_equal(heft_status_text((heft_status)999), "unknown status");
    assert_string_equal(heft_event_name(0), "unknown");
    assert_string_equal(heft_event_name(HEFT_EVENT_PARRY + 1), "unknown"); // the loop has them all
    assert_string_equal(heft_event_name(UINT32_MAX), "unknown");
    assert_string_equal(heft_event_name(HEFT_EVENT_LET_GO), "let_go");
    assert_string_equal(heft_version(), "1.1.0");
}

static void the_hash_is_fnv_1a(void **state) {
    (void)state;
    assert_true(heft_hash(0, "a", 1) == 0xaf63dc4c8601ec8cu);
    assert_true(heft_hash(0, NULL, 9) == heft_hash(0, "", 0));
    assert_true(heft_hash(1, "a", 1) != heft_hash(0, "a", 1));
}

static void fields_are_set_and_read_by_name(void **state) {
    (void)state;
    heft_tuning tuning = heft_tuning_default();
    double value = 0;
    assert_ok(heft_tuning_set(&tuning, "motor.max_slope", 30));
    assert_near(tuning.motor.max_slope, HEFT_PI / 6, 1e-6);
    assert_ok(heft_tuning_get(&tuning, "camera.distance", &value));
    assert_near(value, 3.5, 0);
    const heft_tuning before = tuning;
    static const char *const unknown[] = {"", "motor", "motor.", "motors.radius", "axe.radius"};
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++) {
        assert_int_equal(heft_tuning_set(&tuning, unknown[i], 1), HEFT_ERROR_INDEX);
        assert_int_equal(heft_tuning_get(&tuning, unknown[i], &value), HEFT_ERROR_INDEX);
    }
    assert_int_equal(heft_tuning_set(&tuning, "motor.radius", -1), HEFT_ERROR_RANGE);
    assert_int_not_equal(heft_tuning_set(&tuning, "motor.radius", NAN), HEFT_OK);
    assert_int_not_equal(heft_tuning_set(&tuning, "motor.radius", INFINITY), HEFT_OK);
    assert_int_equal(heft_tuning_set(&tuning, NULL, 1), HEFT_ERROR_NULL);
    assert_int_equal(heft_tuning_set(NULL, "motor.radius", 1), HEFT_ERROR_NULL);
    assert_int_equal(heft_tuning_get(&tuning, "motor.radius", NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_tuning_get(NULL, "motor.radius", &value), HEFT_ERROR_NULL);
    assert_memory_equal(&tuning, &before, sizeof tuning);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_of_the_tuning_has_one_row),
        cmocka_unit_test(a_field_takes_its_range_and_nothing_else),
        cmocka_unit_test(angles_are_degrees_outside_and_counts_are_whole),
        cmocka_unit_test(statuses_and_events_have_names),
        cmocka_unit_test(the_hash_is_fnv_1a),
        cmocka_unit_test(fields_are_set_and_read_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
