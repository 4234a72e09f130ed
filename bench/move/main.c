// The motor beside each engine's own character controller, in the same world of that engine.
#include "base/clock.h"
#include "base/memory.h"
#include "course.h"

#include <heft/player.h>

#include <stdio.h>

#define DT (1.0f / 60)
#define LEG_TICKS 300 // 20 m at a run, and then back
#define WALK_TICKS (4 * LEG_TICKS)
#define CROWD_TICKS 60
#define REPEATS 9 // of which the fastest counts
#define MOST_GROWTH 11.0

static const engine *const engines[] = {
#ifdef HEFT_HAS_JOLT
    &engine_jolt,
#endif
    &engine_bullet};

typedef struct walk {
    double microseconds; // a tick
    float distance;      // m covered, to show that nobody was stuck
} walk;

typedef struct counter {
    const heft_world *world;
    uint64_t queries;
} counter;

static bool count_ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                      heft_hit *hit) {
    counter *c = user;
    c->queries++;
    return c->world->ray(c->world->user, from, motion, query, hit);
}

static bool count_sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                        const heft_query *query, heft_hit *hit) {
    counter *c = user;
    c->queries++;
    return c->world->sweep(c->world->user, capsule, motion, query, hit);
}

static uint32_t count_contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                               heft_hit *contacts, uint32_t capacity) {
    counter *c = user;
    c->queries++;
    return c->world->contacts(c->world->user, capsule, query, contacts, capacity);
}

// A little off straight, so that the mesh's edges are crossed at an angle.
static heft_vec3 heading_at(int tick) {
    return heft_scale(heft_v3(0.1f, 0, -0.995f), tick / LEG_TICKS % 2 ? -1 : 1);
}

// Whoever walks: the peer if there is one, or else a whole player, or else a motor.
typedef struct walker {
    const engine *peer;
    void *host;
    const heft_world *world;
    const heft_tuning *tuning;
    bool whole;
    heft_player player;
} walker;

static heft_vec3 walker_step(walker *w, int tick) {
    const heft_vec3 heading = heading_at(tick);
    if (w->peer) {
        return w->peer->step(w->host, heft_scale(heading, w->tuning->motor.run_speed), DT);
    }
    const heft_context context = {.world = w->world, .dt = DT};
    if (w->whole) {
        const heft_player_input input = {.move = {heading.x, -heading.z}};
        heft_player_step(&w->player, w->tuning, &input, &context);
    } else {
        const heft_motor_input input = {.move = heading};
        heft_motor_step(&w->player.motor, &w->tuning->motor, &input, &context);
    }
    return w->player.motor.feet;
}

static walk walk_once(walker *w) {
    heft_vec3 feet = heft_v3(0, 0.05f, 0);
    heft_player_init(&w->player, w->tuning, feet, 0, 1);
    if (w->peer) {
        w->peer->place(w->host, feet);
    }
    float distance = 0;
    const double start = clock_cpu_seconds();
    for (int tick = 0; tick < WALK_TICKS; tick++) {
        const heft_vec3 next = walker_step(w, tick);
        distance += heft_length(heft_flatten(heft_subtract(next, feet)));
        feet = next;
    }
    return (walk){1e6 * (clock_cpu_seconds() - start) / WALK_TICKS, distance};
}

static double queries_a_tick(walker w) {
    counter c = {w.world, 0};
    const heft_world counting = {&c, count_ray, count_sweep, count_contacts, NULL};
    w.world = &counting;
    walk_once(&w);
    return (double)c.queries / WALK_TICKS;
}

// Returns whether the motor cost no more than the peer.
static bool compare(const engine *peer, const course *ground, const heft_tuning *tuning) {
    heft_world world;
    void *host = peer->open(ground, &tuning->motor, &world);
    walker walkers[] = {{.world = &world, .tuning = tuning},
                        {.peer = peer, .host = host, .tuning = tuning},
                        {.world = &world, .tuning = tuning, .whole = true}};
    walk best[COUNT_OF(walkers)];
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        for (size_t i = 0; i < COUNT_OF(walkers); i++) {
            const walk result = walk_once(&walkers[i]);
            best[i] = repeat == 0 || result.microseconds < best[i].microseconds ? result : best[i];
        }
    }
    printf("%-7s %-7s %8.2f %8.2f %6.2f %8.2f %8.0f %7.0f %10.2f %8.2f\n", peer->name, ground->name,
           best[0].microseconds, best[1].microseconds, best[0].microseconds / best[1].microseconds,
           queries_a_tick(walkers[0]), (double)best[0].distance, (double)best[1].distance,
           best[2].microseconds, queries_a_tick(walkers[2]));
    peer->close(host);
    return best[0].microseconds <= best[1].microseconds;
}

// Milliseconds a tick for `count` whole players. Each one's place follows from its number.
static double time_crowd(const heft_world *world, const heft_tuning *tuning, uint32_t first,
                         uint32_t count) {
    heft_player *players = memory_take(count, sizeof *players);

    const heft_context context = {.world = world, .dt = DT};
    for (uint32_t i = 0; i < count; i++) {
        heft_random random = heft_random_seed(first + i);
        const float x = heft_random_range(&random, -15, 15);
        const heft_vec3 feet = heft_v3(x, 1, heft_random_range(&random, -15, 15));
        heft_player_init(&players[i], tuning, feet, (float)(first + i), i);
    }
    const heft_player_input input = {.move = {0, 1}};
    double start = 0;
    for (int tick = -CROWD_TICKS / 2; tick < CROWD_TICKS; tick++) { // they land before tick 0
        start = tick == 0 ? clock_cpu_seconds() : start;
        for (uint32_t i = 0; i < count; i++) {
            heft_player_step(&players[i], tuning, &input, &context);
        }
    }
    const double elapsed = clock_cpu_seconds() - start;
    free(players);
    return 1e3 * elapsed / CROWD_TICKS;
}

static bool scale_up(const engine *peer, const course *ground, const heft_tuning *tuning) {
    heft_world world;
    void *host = peer->open(ground, &tuning->motor, &world);
    double few = INFINITY;
    double many = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        // The same thousand, a hundred at a time, so that both sizes meet the same ground.
        double mean = 0;
        for (uint32_t first = 0; first < 1000; first += 100) {
            mean += time_crowd(&world, tuning, first, 100) / 10;
        }
        few = fmin(few, mean);
        many = fmin(many, time_crowd(&world, tuning, 0, 1000));
    }
    printf("%-7s 100 players %.2f ms a tick, 1,000 players %.2f ms: %.2f times\n", peer->name, few,
           many, many / few);
    peer->close(host);
    return many <= MOST_GROWTH * few;
}

int main(void) {
    const heft_tuning tuning = heft_tuning_default();
    course courses[] = {course_stairs(), course_ramps(), course_hills()};
    printf("Running at 4 m/s and 60 Hz; microseconds of one thread's time a tick. The peers:\n");
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        printf("  %s's %s\n", engines[i]->name, engines[i]->controller);
    }
    printf("\nengine  course  motor us  peer us  ratio  queries  motor m  peer m  player us  "
           "queries\n");
    bool cheaper = true;
    for (size_t i = 0; i < COUNT_OF(engines) * COUNT_OF(courses); i++) {
        cheaper &=
            compare(engines[i / COUNT_OF(courses)], &courses[i % COUNT_OF(courses)], &tuning);
    }
    printf("\n");
    bool linear = true;
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        linear &= scale_up(engines[i], &courses[2], &tuning);
    }
    printf("\nThe motor costs no more than its peer on every course: %s\n", cheaper ? "yes" : "NO");
    printf("1,000 players cost at most 11 times what 100 do: %s\n", linear ? "yes" : "NO");
    course_free(&courses[2]);
    return cheaper && linear ? 0 : 1;
}
