// Bodies stand on a grid over a plane, added in a scattered order. Each query is aimed at one of
// the hundred in one corner, so that more bodies change nothing but the tree.
#include "shapes.h"

#include "base/clock.h"

#include <heft/random.h>
#include <heft/simple.h>

#include <stdio.h>

#define SHAPES_SPACING 4.0f // m
#define SHAPES_SCATTER 7919 // a prime, so that its multiples visit every place of the grid
#define SHAPES_QUERIES 2000
#define SHAPES_REPEATS 9

static heft_vec3 shapes_place(uint32_t index, uint32_t side) {
    const uint32_t row = index / side;
    return heft_v3(SHAPES_SPACING * (float)(index % side), 1, SHAPES_SPACING * (float)row);
}

// A sweep into a body, and the contacts where it starts.
static double shapes_microseconds(const heft_world *world) {
    double best = INFINITY;
    for (int repeat = 0; repeat < SHAPES_REPEATS; repeat++) {
        const double start = clock_cpu_seconds();
        for (uint32_t i = 0; i < SHAPES_QUERIES; i++) {
            const heft_vec3 way = heft_direction((float)i, 0);
            const heft_vec3 at = heft_add_scaled(shapes_place(i % 100, 10), way, -1.45f);
            const heft_capsule person = {{at.x, 0.38f, at.z}, {at.x, 1.48f, at.z}, 0.35f};
            heft_hit hits[8];
            world->sweep(world->user, &person, heft_scale(way, 0.3f), &(heft_query){0}, hits);
            world->contacts(world->user, &person, &(heft_query){0}, hits, 8);
        }
        best = fmin(best, clock_cpu_seconds() - start);
    }
    return 1e6 * best / SHAPES_QUERIES;
}

static double shapes_measure(heft_simple_kind kind, uint32_t side) {
    heft_simple *simple;
    heft_simple_create(NULL, &simple);
    heft_simple_shape shape = {kind, {2, 2, 2}, 1, 2};
    heft_random random = heft_random_seed(1);
    heft_vec3 points[32];
    for (int i = 0; i < 32; i++) {
        points[i] = heft_direction((float)i, heft_random_range(&random, -1.2f, 1.2f));
    }
    heft_simple_hull_create(simple, points, 32, &shape.mesh);
    heft_simple_add(simple, &(heft_simple_body){0}, &(heft_simple_shape){HEFT_SIMPLE_PLANE}, 1,
                    NULL);
    for (uint32_t i = 0; i < side * side; i++) {
        const heft_simple_body body = {.pose.position =
                                           shapes_place(i * SHAPES_SCATTER % (side * side), side)};
        heft_simple_add(simple, &body, &shape, 1, NULL);
    }
    const double cost = shapes_microseconds(heft_simple_world(simple));
    heft_simple_destroy(simple);
    return cost;
}

void shapes_report(void) {
    static const heft_simple_kind kinds[] = {HEFT_SIMPLE_BOX, HEFT_SIMPLE_SPHERE,
                                             HEFT_SIMPLE_CYLINDER, HEFT_SIMPLE_MESH};
    static const char *const names[] = {"box", "sphere", "cylinder", "hull"};
    printf("\nThe simple world; microseconds for a sweep and a contact query.\n\n");
    printf("shape     100 bodies  10,000 bodies\n");
    for (int i = 0; i < 4; i++) {
        const double few = shapes_measure(kinds[i], 10), many = shapes_measure(kinds[i], 100);
        printf("%-8s %11.2f %14.2f\n", names[i], few, many);
    }
}
