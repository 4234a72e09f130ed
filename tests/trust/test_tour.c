// What a networked game relies on, at every tick of the tour: test_trust_tour TAPE.
#include "trust/replay.h"

#include "support/expect.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#define THREAD_COUNT 4
#define ROLLBACK_TICKS 3

static const char *tape_path;
static replay tour;
static atomic_uint allocations;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    allocations++;
    return __real_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static int open_tour(void **state) {
    (void)state;
    replay_open(&tour, fopen(tape_path, "rb"));
    return 0;
}

static int close_tour(void **state) {
    (void)state;
    replay_close(&tour);
    return 0;
}

// Otherwise the tests below would prove little.
static void the_tape_uses_every_mechanic(void **state) {
    (void)state;
    static const heft_event_type needed[] = {
        HEFT_EVENT_THROW,   HEFT_EVENT_STICK,   HEFT_EVENT_CATCH, HEFT_EVENT_GRAB,
        HEFT_EVENT_CLIMBED, HEFT_EVENT_LET_GO,  HEFT_EVENT_LOOSE, HEFT_EVENT_HIT,
        HEFT_EVENT_SHOT,    HEFT_EVENT_FOOTSTEP};
    static replay_actor actor;
    uint64_t seen = 0;
    while (replay_advance(&tour, &actor, 1)) {
        replay_step(&tour, &actor);
        for (int i = 0; i < REPLAY_MOST_EVENTS; i++) {
            seen |= UINT64_C(1) << actor.events[i].type;
        }
    }
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++) {
        if (!(seen >> needed[i] & 1)) {
            fail_msg("the tape has no \"%s\"", heft_event_name(needed[i]));
        }
    }
}

// Leaves other bytes on the stack for the next step, so that any that it reads unset will show.
__attribute__((noinline)) static void soil_stack(int byte) {
    char junk[1 << 16];
    memset(junk, byte, sizeof junk);
    __asm__ volatile("" : : "r"(junk) : "memory");
}

static void a_restored_state_steps_to_the_same_bits(void **state) {
    (void)state;
    static replay_actor actor, saved, first;
    while (replay_advance(&tour, &actor, 1)) {
        memcpy(&saved, &actor, sizeof actor);
        soil_stack(0x00);
        replay_step(&tour, &actor);
        memcpy(&first, &actor, sizeof actor);
        for (int i = 1; i < ROLLBACK_TICKS; i++) {
            replay_step(&tour, &actor);
        }
        memcpy(&actor, &saved, sizeof actor);
        soil_stack(0xff);
        replay_step(&tour, &actor);
        assert_memory_equal(&actor, &first, sizeof actor);
    }
}

static void steps_allocate_nothing(void **state) {
    (void)state;
    static replay_actor actor;
    assert_at_least(allocations, 1); // so the count works: the world has been made
    while (replay_advance(&tour, &actor, 1)) {
        allocations = 0;
        replay_step(&tour, &actor);
        assert_int_equal(allocations, 0);
    }
}

static pthread_barrier_t turn;
static bool finished;

static void *step_in_turn(void *actor) {
    for (pthread_barrier_wait(&turn); !finished; pthread_barrier_wait(&turn)) {
        replay_step(&tour, actor);
        pthread_barrier_wait(&turn);
    }
    return NULL;
}

static void players_step_on_several_threads_in_one_world(void **state) {
    (void)state;
    static replay_actor actors[THREAD_COUNT + 1]; // the last steps alone
    pthread_t threads[THREAD_COUNT];
    pthread_barrier_init(&turn, NULL, THREAD_COUNT + 1);
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, step_in_turn, &actors[i]), 0);
    }
    uint64_t hashes[THREAD_COUNT + 1] = {0};
    while (replay_advance(&tour, actors, THREAD_COUNT + 1)) {
        replay_step(&tour, &actors[THREAD_COUNT]);
        pthread_barrier_wait(&turn);
        pthread_barrier_wait(&turn);
        for (int i = 0; i <= THREAD_COUNT; i++) {
            hashes[i] = replay_hash(hashes[i], &actors[i]);
        }
    }
    finished = true;
    pthread_barrier_wait(&turn);
    for (int i = 0; i < THREAD_COUNT; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(hashes[i], hashes[THREAD_COUNT]);
    }
    pthread_barrier_destroy(&turn);
}

int main(int argc, char **argv) {
    tape_path = argv[argc - 1];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_tape_uses_every_mechanic, open_tour, close_tour),
        cmocka_unit_test_setup_teardown(a_restored_state_steps_to_the_same_bits, open_tour,
                                        close_tour),
        cmocka_unit_test_setup_teardown(steps_allocate_nothing, open_tour, close_tour),
        cmocka_unit_test_setup_teardown(players_step_on_several_threads_in_one_world, open_tour,
                                        close_tour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
