// The cost of each query in the simple world, beside the same query through Jolt and Bullet.
#include "move/course.h"
#include "shapes.h"

#include "base/clock.h"
#include "base/memory.h"
#include "physics/physics.h"

#include <heft/random.h>

#include <stdio.h>

#define BOX_COUNT 200
#define SPOT_COUNT 2000
#define REPEATS 9
#define HALF_WIDTH 15.0f // m of the hills that are used

typedef enum question {
    SHORT_RAY,
    LONG_RAY,
    SWEEP,
    CONTACTS,
    QUESTION_COUNT
} question;

typedef struct spot {
    heft_vec3 ground, heading;
} spot;

static heft_vec3 random_place(heft_random *random, float height) {
    const float x = heft_random_range(random, -HALF_WIDTH, HALF_WIDTH);
    return heft_v3(x, height, heft_random_range(random, -HALF_WIDTH, HALF_WIDTH));
}

static void build(physics *world, const course *hills, spot *spots) {
    physics_add_mesh(world, &(physics_body){0},
                     physics_mesh_create(world, hills->points, hills->point_count, hills->indices,
                                         hills->triangle_count));
    heft_random random = heft_random_seed(1);
    for (int i = 0; i < BOX_COUNT; i++) {
        const physics_body box = {.pose = {random_place(&random, 0), heft_quat_from_yaw((float)i)}};
        physics_add_box(world, &box, heft_v3(0.5f, 1, 0.5f));
    }
    physics_step(world, 1.0f / 60);
    const heft_world *queries = physics_queries(world);
    for (int i = 0; i < SPOT_COUNT; i++) {
        heft_hit hit = {0};
        queries->ray(queries->user, random_place(&random, 10), heft_v3(0, -20, 0), &(heft_query){0},
                     &hit);
        spots[i] = (spot){hit.point, heft_direction((float)i, -0.1f)};
    }
}

static void ask(const heft_world *world, question kind, spot at) {
    const heft_vec3 low = heft_add(at.ground, heft_v3(0, 0.38f, 0)),
                    high = heft_add(low, heft_v3(0, 1.1f, 0));
    const heft_capsule person = {low, high, 0.35f};
    const heft_query query = {0};
    heft_hit hits[8];
    if (kind == CONTACTS) {
        world->contacts(world->user, &person, &query, hits, COUNT_OF(hits));
    } else if (kind == SWEEP) {
        world->sweep(world->user, &person, heft_scale(at.heading, 0.1f), &query, hits);
    } else {
        world->ray(world->user, high,
                   kind == LONG_RAY ? heft_scale(at.heading, 100) : heft_v3(0, -2, 0), &query,
                   hits);
    }
}

static double microseconds_each(const heft_world *world, question kind, const spot *spots) {
    double best = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        const double start = clock_cpu_seconds();
        for (int i = 0; i < SPOT_COUNT; i++) {
            ask(world, kind, spots[i]);
        }
        best = fmin(best, clock_cpu_seconds() - start);
    }
    return 1e6 * best / SPOT_COUNT;
}

int main(void) {
    static spot spots[SPOT_COUNT];
    course hills = course_hills();
    printf("%u triangles and %d boxes; microseconds a query.\n\n", hills.triangle_count, BOX_COUNT);
    printf("world     2 m ray  100 m ray  10 cm sweep  contacts\n");
    for (uint32_t i = 0; physics_backend_name(i); i++) {
        failure error;
        physics *world = physics_create(physics_backend_name(i), &error);
        build(world, &hills, spots);
        double costs[QUESTION_COUNT];
        for (question kind = 0; kind < QUESTION_COUNT; kind++) {
            costs[kind] = microseconds_each(physics_queries(world), kind, spots);
        }
        printf("%-8s %8.2f %10.2f %12.2f %9.2f\n", physics_name(world), costs[SHORT_RAY],
               costs[LONG_RAY], costs[SWEEP], costs[CONTACTS]);
        physics_destroy(world);
    }
    course_free(&hills);
    shapes_report();
    return 0;
}
