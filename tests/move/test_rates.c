// One script, with its entries on ticks that all the rates share, has one outcome.
#include "sim/sim.h"
#include "support/expect.h"

#include <string.h>

#define SHARED_HZ 6 // what 30, 60, 144 and 240 have in common
#define MOST_EVENTS 128
#define MOST_SAMPLES 128

typedef struct outcome {
    uint32_t events[MOST_EVENTS]; // each type, with its detail in the upper half
    uint32_t event_count, sample_count;
    heft_vec3 feet[MOST_SAMPLES], eye[MOST_SAMPLES]; // on each shared tick
    float highest;
} outcome;

// `objects` and `script` are JSON with ' for ". A floor is added.
static level make_level(const char *objects, const char *script, int seconds) {
    char text[4096];
    snprintf(text, sizeof text,
             "{'heft': 1, 'seconds': %d, 'script': [%s], 'objects': ["
             "{'box': [80, 1, 80], 'at': [0, -0.5, 0]}%s%s]}",
             seconds, script, *objects ? ", " : "", objects);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    level l;
    failure error;
    if (!level_parse(&l, text, strlen(text), "rates.json", &error)) {
        fail_msg("%s", error.text);
    }
    return l;
}

static outcome play(const level *l, const char *backend, uint32_t hz) {
    const game_tuning tuning = game_tuning_default();
    const sim_options options = {.physics = backend, .hz = hz, .no_bodies = true};
    failure error;
    sim *s = sim_create(l, &tuning, &options, &error);
    assert_non_null(s);
    outcome result = {0};
    while (s->tick < level_tick_at(l->seconds, hz)) {
        sim_step_script(s);
        result.highest = heft_max(result.highest, s->player.motor.feet.y);
        for (uint32_t i = 0; i < s->events.count && result.event_count < MOST_EVENTS; i++) {
            const heft_event *event = &s->events.items[i].base;
            result.events[result.event_count++] = event->type | event->detail << 16;
        }
        if (s->tick % (hz / SHARED_HZ) == 0) {
            result.feet[result.sample_count] = s->player.motor.feet;
            result.eye[result.sample_count++] = s->player.camera.eye;
        }
    }
    sim_destroy(s);
    return result;
}

static void assert_alike(const outcome *a, const outcome *b) {
    assert_int_equal(a->event_count, b->event_count);
    assert_memory_equal(a->events, b->events, sizeof a->events);
    assert_near(a->highest, b->highest, 0.01f * b->highest + 1e-4f);
    for (uint32_t i = 0; i < a->sample_count; i++) {
        assert_near_point(a->feet[i], b->feet[i], 0.02);
    }
    assert_near_point(a->eye[a->sample_count - 1], b->eye[a->sample_count - 1], 0.02);
}

// The script must bring about `needed`, or it would compare nothing.
static void compare_rates(const char *objects, const char *script, int seconds, uint32_t needed) {
    static const uint32_t rates[] = {30, 60, 144, 240};
    level l = make_level(objects, script, seconds);
    const outcome expected = play(&l, NULL, 240);
    bool seen = false;
    for (uint32_t i = 0; i < expected.event_count; i++) {
        seen |= (expected.events[i] & 0xffff) == needed;
    }
    assert_true(seen);
    for (uint32_t backend = 0; physics_backend_name(backend); backend++) {
        for (size_t i = 0; i < COUNT_OF(rates); i++) {
            const outcome result = play(&l, physics_backend_name(backend), rates[i]);
            assert_alike(&result, &expected);
        }
    }
    level_free(&l);
}

static void running_jumping_and_rolling(void **state) {
    (void)state;
    compare_rates("",
                  "{'t': 0, 'move': [0, 1]}, {'t': 0.5, 'hold': ['jump', 'sprint']},"
                  "{'t': 0.8333, 'move': [1, 0], 'hold': []}, {'t': 1, 'hold': ['jump']},"
                  "{'t': 1.5, 'look': [70, -10], 'move': [-0.3, 0.8]}, {'t': 2, 'hold': ['roll']},"
                  "{'t': 3, 'hold': ['aim']}, {'t': 3.5, 'hurt': [1, 1000]}",
                  5, HEFT_EVENT_STAGGER);
}

static void stairs_a_ramp_and_a_fall(void **state) {
    (void)state;
    compare_rates("{'box': [4, 0.36, 4], 'at': [0, 0, -3]}, {'box': [4, 0.72, 4], 'at': [0, 0, "
                  "-3.28]}, {'box': [4, 1.08, 4], 'at': [0, 0, -3.56]},"
                  "{'box': [4, 0.2, 6], 'at': [0, 1.3, -7], 'turn': [0, 25, 0]}",
                  "{'t': 0, 'move': [0.1, 0.9]}, {'t': 1.5, 'hold': ['sprint']},"
                  "{'t': 2.5, 'move': [-1, 0]}, {'t': 3.5, 'move': [0, 0]}",
                  4, HEFT_EVENT_LAND);
}

static void sliding_round_walls(void **state) {
    (void)state;
    compare_rates("{'box': [4, 5, 1], 'at': [0, 2.5, -3], 'turn': [25, 0, 0]},"
                  "{'box': [1, 5, 1], 'at': [2.5, 2.5, -7], 'turn': [10, 0, 0]}",
                  "{'t': 0, 'move': [0.2, 0.95]}, {'t': 1, 'hold': ['jump']},"
                  "{'t': 2.5, 'hold': ['roll']}, {'t': 4, 'move': [0, 0]}",
                  5, HEFT_EVENT_LEDGE_REFUSED);
}

static void a_leap_a_shimmy_round_a_corner_and_a_climb(void **state) {
    (void)state;
    compare_rates("{'box': [4, 2.6, 4], 'at': [0, 1.3, -4]}",
                  "{'t': 0, 'move': [0.2, 0.9]}, {'t': 0.5, 'hold': ['jump']},"
                  "{'t': 0.6666, 'move': [1, 0], 'hold': []}, {'t': 3, 'move': [-0.6, 0]},"
                  "{'t': 3.5, 'move': [0, 1], 'hold': ['jump']}, {'t': 5.5, 'move': [0, 0]}",
                  7, HEFT_EVENT_CLIMBED);
}

static void a_catch_in_the_air_and_a_drop(void **state) {
    (void)state;
    compare_rates("{'box': [12, 2.7, 4], 'at': [0, 1.35, -5.4]}",
                  "{'t': 0, 'move': [0.5, 0.85]}, {'t': 0.5, 'hold': ['jump']},"
                  "{'t': 1.5, 'hold': []}, {'t': 2, 'move': [0, -1], 'hold': ['jump']}",
                  4, HEFT_EVENT_LET_GO);
}

static void a_vault_and_a_mantle_at_a_run(void **state) {
    (void)state;
    compare_rates("{'box': [8, 1, 0.3], 'at': [0, 0.5, -2.5]},"
                  "{'box': [8, 1.5, 3], 'at': [0, 0.75, -8]}",
                  "{'t': 0, 'move': [0, 1]}, {'t': 0.5, 'hold': ['jump']}, {'t': 1, 'hold': []},"
                  "{'t': 2, 'hold': ['jump']}",
                  5, HEFT_EVENT_MANTLE);
}

static void onto_and_off_a_moving_turntable(void **state) {
    (void)state;
    compare_rates("{'box': [8, 0.2, 8], 'at': [0, 0.1, -6], 'velocity': [0.5, 0, 0], 'spin': 15}",
                  "{'t': 0, 'move': [0, 1]}, {'t': 0.1666, 'hold': ['jump']},"
                  "{'t': 1.5, 'move': [0, 0], 'hold': []}, {'t': 2, 'hold': ['jump']},"
                  "{'t': 3, 'move': [1, 0], 'hold': []}, {'t': 3.8333, 'hold': ['jump']},"
                  "{'t': 5, 'move': [0, 0]}",
                  6, HEFT_EVENT_LAND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_jumping_and_rolling),
        cmocka_unit_test(stairs_a_ramp_and_a_fall),
        cmocka_unit_test(sliding_round_walls),
        cmocka_unit_test(a_leap_a_shimmy_round_a_corner_and_a_climb),
        cmocka_unit_test(a_catch_in_the_air_and_a_drop),
        cmocka_unit_test(a_vault_and_a_mantle_at_a_run),
        cmocka_unit_test(onto_and_off_a_moving_turntable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
