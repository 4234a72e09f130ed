// Automatic quality, on simulated graphics cards.
#include "support/expect.h"
#include "view/shell/governor.h"

typedef struct outcome {
    float time_at[3]; // s, by quality
    render_quality last;
} outcome;

// `costs` are the ms of a frame at each quality. Vertical sync rounds them up.
static outcome play(render_quality first, const float costs[3], int refresh_rate, float seconds) {
    governor g = governor_start(first);
    outcome out = {.last = first};
    for (float time = 0; time < seconds;) {
        const float period = 1.0f / (float)refresh_rate;
        const float frame = ceilf(costs[g.quality] / 1000 / period) * period;
        out.time_at[g.quality] += frame;
        time += frame;
        governor_observe(&g, frame, refresh_rate);
    }
    out.last = g.quality;
    return out;
}

static void a_slow_card_settles_on_the_best_quality_that_it_holds(void **state) {
    (void)state;
    assert_int_equal(play(RENDER_HIGH, (float[]){14, 40, 90}, 60, 4).last, RENDER_LOW);
    const outcome out = play(RENDER_HIGH, (float[]){6, 14, 30}, 60, 600);
    assert_at_least(out.time_at[RENDER_MEDIUM], 590);
    assert_near(out.time_at[RENDER_LOW], 0, 0);
}

static void a_fast_card_rises_and_a_slow_display_is_no_reason_to_drop(void **state) {
    (void)state;
    assert_int_equal(play(RENDER_LOW, (float[]){2, 3, 5}, 144, 25).last, RENDER_HIGH);
    assert_at_least(play(RENDER_HIGH, (float[]){2, 3, 5}, 30, 60).time_at[RENDER_HIGH], 60);
}

static void a_stall_now_and_then_changes_nothing(void **state) {
    (void)state;
    governor g = governor_start(RENDER_HIGH);
    for (int frame = 0; frame < 6000; frame++) {
        governor_observe(&g, frame % 120 == 0 ? 3.0f : 1.0f / 60, 60);
        assert_int_equal(g.quality, RENDER_HIGH);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_card_settles_on_the_best_quality_that_it_holds),
        cmocka_unit_test(a_fast_card_rises_and_a_slow_display_is_no_reason_to_drop),
        cmocka_unit_test(a_stall_now_and_then_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
