// The cost of a ledge probe in the simple world, beside that of one sweep of the capsule there. It
// uses only what 1.0 had, so that it can be built against that release too.
#include "base/clock.h"

#include <heft/ledge.h>
#include <heft/simple.h>
#include <stdio.h>

#define PROBES 2000
#define REPEATS 9 // of which the fastest counts

typedef struct wall {
    const char *name;
    float height;   // m
    float overhang; // m, of a coping; 0 for none
    float distance; // m from the feet to its face
} wall;

static void add_box(heft_simple *simple, heft_vec3 size, heft_vec3 at) {
    heft_simple_add_box(simple, &(heft_simple_body){.pose.position = at}, size, NULL);
}

// Microseconds for each probe, or for each sweep.
static double time_queries(const heft_world *world, bool sweeps, uint32_t *found) {
    const heft_context context = {.world = world, .dt = 1.0f / 60};
    const heft_capsule capsule = {{0, 0.4f, 0}, {0, 1.5f, 0}, 0.3f};
    heft_ledge_search search = heft_ledge_default_search();
    double best = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        const double start = clock_cpu_seconds();
        *found = 0;
        for (int i = 0; i < PROBES; i++) {
            search.yaw = (float)i / PROBES - 0.5f;
            heft_ledge ledge = {0};
            heft_hit hit = {0};
            if (sweeps) {
                world->sweep(world->user, &capsule, heft_direction(search.yaw, 0), &(heft_query){0},
                             &hit);
            } else {
                heft_ledge_probe(&search, &context, &ledge);
            }
            *found += ledge.found;
        }
        best = fmin(best, clock_cpu_seconds() - start);
    }
    return 1e6 * best / PROBES;
}

int main(void) {
    static const wall walls[] = {{"open ground", 1.5f, 0, 9},
                                 {"a 1.5 m wall", 1.5f, 0, 0.6f},
                                 {"a 2.6 m wall", 2.6f, 0, 0.6f},
                                 {"a wall too high", 6, 0, 0.6f},
                                 {"a wall with a coping", 1.5f, 0.12f, 0.6f}};
    printf("%-22s %8s %8s %6s\n", "facing", "probe us", "sweep us", "found");
    for (const wall *w = walls; w < walls + sizeof walls / sizeof *walls; w++) {
        heft_simple *simple;
        if (heft_simple_create(NULL, &simple) != HEFT_OK) {
            return 1;
        }
        add_box(simple, heft_v3(40, 1, 40), heft_v3(0, -0.5f, 0));
        add_box(simple, heft_v3(8, w->height, 2), heft_v3(0, 0.5f * w->height, -1 - w->distance));
        if (w->overhang > 0) {
            add_box(simple, heft_v3(8, 0.1f, 2 + 2 * w->overhang),
                    heft_v3(0, w->height + 0.05f, -1 - w->distance));
        }
        uint32_t found;
        const double sweep = time_queries(heft_simple_world(simple), true, &found);
        const double probe = time_queries(heft_simple_world(simple), false, &found);
        printf("%-22s %8.2f %8.2f %5u%%\n", w->name, probe, sweep, 100 * found / PROBES);
        heft_simple_destroy(simple);
    }
    return 0;
}
