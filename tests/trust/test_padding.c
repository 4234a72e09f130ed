// States are hashed and compared as bytes, so they must have no padding.
#include "support/expect.h"

#include <heft/animator.h>
#include <heft/player.h>

#include <string.h>

#if __has_builtin(__builtin_clear_padding)

#define HAS_PADDING(type)                        \
    __extension__({                              \
        type value;                              \
        memset(&value, 0xff, sizeof value);      \
        __builtin_clear_padding(&value);         \
        memchr(&value, 0, sizeof value) != NULL; \
    })

// A player holds the state of every mechanic but the body's, and the animator holds those.
static void states_have_no_padding(void **state) {
    (void)state;
    assert_true(HAS_PADDING(struct {
        char small;
        int large;
    }));
    assert_false(HAS_PADDING(heft_player));
    assert_false(HAS_PADDING(heft_animator));
    assert_false(HAS_PADDING(heft_player_input));
    assert_false(HAS_PADDING(heft_tuning));
    assert_false(HAS_PADDING(heft_event));
    assert_false(HAS_PADDING(heft_hit));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(states_have_no_padding)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void) {
    return TEST_SKIPPED;
}

#endif
