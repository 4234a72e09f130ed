// Every function, constant, public field, tuning field and event name of 1.0 is still there, with
// its type, value and order. A missing name or a changed type stops this file from compiling.
#include "support/expect.h"

#include <heft/conformance.h>
#include <heft/heft.h>
#include <heft/simple.h>
#include <heft/tag.h>

#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define HAS_TYPE(value, ...) _Generic(value, __VA_ARGS__ : true, default : false)

// Storing the address makes the linker find the function too.
#define FUNCTION(name, ...)                                             \
    _Static_assert(HAS_TYPE(&name, __VA_ARGS__), #name " has changed"); \
    function = (void (*)(void))name;
#define ENUM(type) _Static_assert(sizeof(type) == sizeof(int), #type " has changed");
#define FIELD(type, name, ...) \
    _Static_assert(HAS_TYPE(&((type *)0)->name, __VA_ARGS__), #type "." #name " has changed");
#define NEXT(type, before, name, ...) \
    FIELD(type, name, __VA_ARGS__)    \
    _Static_assert(offsetof(type, before) < offsetof(type, name), #type "." #name " has moved");
#define CONSTANT(name, value) expect_constant(#name, (double)(name), value);
#define TUNING(section, name, initial, low, high) expect_tuning(section, name, initial, low, high);
#define EVENT(number, name) assert_string_equal(heft_event_name(number), name);
// NOLINTEND(bugprone-macro-parentheses)

static void (*volatile function)(void);

static void expect_constant(const char *name, double now, double released) {
    // A count of an enum's values grows with the enum.
    const bool may_grow = strcmp(name, "HEFT_PATTERN_COUNT") == 0;
    if (may_grow ? now < released : now != released) {
        fail_msg("%s was %g, and is %g", name, released, now);
    }
}

static void expect_tuning(uint32_t section, const char *name, double initial, double low,
                          double high) {
    const char *section_name = heft_tuning_section(section, NULL)->name;
    heft_tuning tuning = heft_tuning_default();
    double now = NAN;
    if (strncmp(name, section_name, strlen(section_name)) != 0 ||
        heft_tuning_get(&tuning, name, &now) != HEFT_OK ||
        !(fabs(now - initial) <= 1e-6 * fabs(initial)) ||
        heft_tuning_set(&tuning, name, low) != HEFT_OK ||
        heft_tuning_set(&tuning, name, high) != HEFT_OK) {
        fail_msg("%s has lost its section, its default of %g or its range", name, initial);
    }
}

// NOLINTNEXTLINE(readability-function-size): it is the list
static void every_name_of_1_0_is_unchanged(void **state) {
    (void)state;
#include "v1_0/api.inc"
}

// A program may fill a def in by hand, which leaves zeros in the fields that came after it.
static void later_tuning_fields_accept_zero(void **state) {
    (void)state;
    static const uint32_t released_fields[] = {11, 18, 24, 21, 40, 16, 47, 14, 6, 6, 10, 11};
    heft_tuning tuning = heft_tuning_default();
    size_t offset = 0;
    const heft_section *section = NULL;
    for (uint32_t i = 0; (section = heft_tuning_section(i, &offset)); i++) {
        const uint32_t first =
            i < sizeof released_fields / sizeof *released_fields ? released_fields[i] : 0;
        for (uint32_t k = first; k < section->field_count; k++) {
            if (heft_field_set(&section->fields[k], (char *)&tuning + offset, 0) != HEFT_OK) {
                fail_msg("%s.%s refuses 0", section->name, section->fields[k].name);
            }
        }
    }
    heft_player player;
    assert_ok(heft_player_init(&player, &tuning, heft_v3(0, 0, 0), 0, 1));
    assert_ok(
        heft_player_step(&player, &tuning, &(heft_player_input){0}, &(heft_context){.dt = 0.01f}));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_name_of_1_0_is_unchanged),
                                       cmocka_unit_test(later_tuning_fields_accept_zero)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
