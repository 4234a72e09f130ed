// Seeded queries in piles of turned bodies, against a slow reference that shares no code with the
// adapters: it only measures from points to boxes and capsules.
#include "support/draw.h"
#include "support/expect.h"
#include "support/scene.h"

#define BODY_COUNT 24
#define QUERY_COUNT 400
#define TOLERANCE 1e-4f // m

typedef struct solid {
    heft_transform pose;
    heft_vec3 half;
    float radius; // round the box: with no width or depth, that is a capsule
} solid;

// A third of the bodies are square to the axes, where edges run parallel to upright capsules.
static void build_pile(scene *s, heft_random *random, solid *solids) {
    for (int i = 0; i < BODY_COUNT; i++) {
        solid *body = &solids[i];
        *body = (solid){.pose = heft_transform_at(draw_point(random, -6, 6))};
        body->half = draw_point(random, 0.02f, 1.5f);
        if (i % 3) {
            body->pose.rotation = heft_quat_from_vector(draw_point(random, -2, 2));
        }
        if (i % 4) {
            scene_tagged_box(s, heft_scale(body->half, 2), body->pose, 0, 0);
            continue;
        }
        *body = (solid){body->pose, {0, body->half.y, 0}, 0.5f * body->half.x};
        physics_add_capsule(s->physics, &(physics_body){.pose = body->pose}, body->radius,
                            2 * (body->half.y + body->radius));
    }
}

static float distance_to(const solid *body, heft_vec3 point) {
    const heft_vec3 p = heft_transform_point(heft_transform_invert(body->pose), point);
    const heft_vec3 out = heft_subtract(heft_v3(fabsf(p.x), fabsf(p.y), fabsf(p.z)), body->half);
    const float outside =
        heft_length(heft_v3(heft_max(out.x, 0), heft_max(out.y, 0), heft_max(out.z, 0)));
    return outside + heft_min(heft_max(out.x, heft_max(out.y, out.z)), 0) - body->radius;
}

// The distance is convex along the capsule's axis, so thirds close in on its least.
static float gap_to(const solid *body, heft_capsule capsule, heft_vec3 offset) {
    heft_vec3 a = heft_add(capsule.a, offset), b = heft_add(capsule.b, offset);
    while (heft_distance(a, b) > 1e-5f) {
        const heft_vec3 first = heft_lerp(a, b, 1.0f / 3), second = heft_lerp(a, b, 2.0f / 3);
        if (distance_to(body, first) < distance_to(body, second)) {
            b = second;
        } else {
            a = first;
        }
    }
    return distance_to(body, a) - capsule.radius;
}

static float gap_to_all(const solid *solids, heft_capsule capsule, heft_vec3 offset) {
    float least = INFINITY;
    const float reach = heft_distance(capsule.a, capsule.b) + capsule.radius;
    for (int i = 0; i < BODY_COUNT; i++) {
        if (distance_to(&solids[i], heft_add(capsule.a, offset)) - reach < least) {
            least = heft_min(least, gap_to(&solids[i], capsule, offset));
        }
    }
    return least;
}

// Rays, spheres, upright capsules and tilted ones in turn.
static heft_capsule random_shape(heft_random *random, int index) {
    const heft_vec3 a = draw_point(random, -7, 7), along = draw_point(random, -1, 1);
    const heft_vec3 axes[] = {{0, 0, 0}, {0, 0, 0}, {0, 1.1f, 0}, along};
    const float radius = heft_random_range(random, 0.01f, 0.6f);
    return (heft_capsule){a, heft_add(a, axes[index % 4]), index % 4 ? radius : 0.0f};
}

// Steps along by the gap, so it cannot jump over anything thicker than its least step.
static void expect_clear_path(const solid *solids, heft_capsule shape, heft_vec3 motion) {
    const float length = heft_length(motion);
    float gone = 0;
    while (gone < length) {
        const float gap = gap_to_all(solids, shape, heft_scale(motion, gone / length));
        assert_at_least(gap, -TOLERANCE);
        gone += heft_max(gap, 0.01f);
    }
}

static bool check_cast(const heft_world *world, const solid *solids, heft_capsule shape,
                       heft_vec3 motion) {
    heft_hit hit = {.fraction = 1};
    const heft_query query = {0};
    const bool found = shape.radius > 0 ? world->sweep(world->user, &shape, motion, &query, &hit)
                                        : world->ray(world->user, shape.a, motion, &query, &hit);
    const heft_vec3 gone = heft_scale(motion, hit.fraction);
    expect_clear_path(solids, shape, gone);
    if (found) {
        const solid *body = &solids[hit.body - 1];
        assert_near(gap_to(body, shape, gone), 0, TOLERANCE);
        assert_near(distance_to(body, hit.point), 0, TOLERANCE);
        // Only along the true normal does the gap grow as fast as the capsule moves.
        assert_near(gap_to(body, shape, heft_add(gone, hit.normal)), 1, TOLERANCE);
    }
    return found;
}

static void casts_stop_at_the_first_touch(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        heft_random random = heft_random_seed(1);
        solid solids[BODY_COUNT];
        build_pile(s, &random, solids);
        int hits = 0;
        for (int i = 0; i < QUERY_COUNT; i++) {
            const heft_capsule shape = random_shape(&random, i);
            const heft_vec3 motion = heft_scale(draw_point(&random, -1, 1), i % 3 ? 15.0f : 0.5f);
            if (gap_to_all(solids, shape, heft_v3(0, 0, 0)) > TOLERANCE) {
                hits += check_cast(s->context.world, solids, shape, motion);
            }
        }
        assert_between(hits, 0.1 * QUERY_COUNT, 0.9 * QUERY_COUNT);
    }
}

static void a_contact_is_the_way_out(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        heft_random random = heft_random_seed(2);
        solid solids[BODY_COUNT];
        build_pile(s, &random, solids);
        int overlaps = 0;
        for (int i = 0; i < 5 * QUERY_COUNT; i++) {
            const heft_capsule shape = random_shape(&random, 1 + i % 3);
            const float gap = gap_to_all(solids, shape, heft_v3(0, 0, 0));
            heft_hit contact = {0};
            s->context.world->contacts(s->context.world->user, &shape, &(heft_query){0}, &contact,
                                       1);
            if (gap > -shape.radius) {
                assert_near(contact.depth, heft_max(-gap, 0), TOLERANCE);
            }
            // A mesh is hollow, so it has no answer for a capsule whose axis is inside.
            if (contact.body && (gap > -shape.radius || !s->meshes)) {
                const heft_vec3 way_out = heft_scale(contact.normal, contact.depth);
                assert_near(gap_to(&solids[contact.body - 1], shape, way_out), 0, TOLERANCE);
                overlaps++;
            }
        }
        assert_at_least(overlaps, 50);
    }
}

static float hill(float x, float z) {
    return heft_sin(x) * heft_cos(0.7f * z);
}

static void add_hills(scene *s) {
    enum {
        side = 100,
        row = side + 1
    };
    static heft_vec3 positions[row * row];
    static uint32_t indices[6 * side * side];
    static const uint32_t square[] = {0, row, row + 1, 0, row + 1, 1};
    for (uint32_t i = 0; i < row * row; i++) {
        const uint32_t column = i % row, line = i / row;
        const float x = 0.25f * (float)column, z = 0.25f * (float)line;
        positions[i] = heft_v3(x, hill(x, z), z);
    }
    for (uint32_t i = 0; i < 6 * side * side; i++) {
        indices[i] = i / 6 / side * row + i / 6 % side + square[i % 6];
    }
    physics_add_mesh(
        s->physics, &(physics_body){0},
        physics_mesh_create(s->physics, positions, row * row, indices, 2 * side * side));
}

// Each ray is aimed at a vertex, from above or below, where a test that is not watertight leaks.
static void long_casts_never_leak_through_a_dense_mesh(void **state) {
    (void)state;
    float first_answers[QUERY_COUNT];
    bool is_first = true;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        add_hills(s);
        heft_random random = heft_random_seed(3);
        const heft_world *world = s->context.world;
        for (int i = 0; i < QUERY_COUNT; i++) {
            const float x = 0.25f * (float)(10 + i % 80), z = 0.25f * (float)(10 + i * 7 % 80);
            const heft_vec3 from =
                heft_add(draw_point(&random, -2, 2), heft_v3(x, i % 2 ? 8 : -8, z));
            const heft_vec3 motion = heft_scale(heft_subtract(heft_v3(x, hill(x, z), z), from), 20);
            heft_hit hit = {0};
            assert_true(world->ray(world->user, from, motion, &(heft_query){0}, &hit));
            assert_near_point(hit.point, heft_v3(x, hill(x, z), z), TOLERANCE);
            const heft_capsule ball = {{-5, 2, z}, {-5, 2, z}, 0.3f};
            assert_true(world->sweep(world->user, &ball, heft_v3(2 * x + 20, -6, 0),
                                     &(heft_query){0}, &hit));
            first_answers[i] = is_first ? hit.fraction : first_answers[i];
            assert_near(hit.fraction, first_answers[i], 1e-5f);
        }
        is_first = false;
    }
}

static void expect_misses(const heft_world *world, float bad) {
    const heft_query query = {0};
    const heft_vec3 odd = {bad, 0, 0}, above = {0, 0.2f, 0}, down = {0, -2, 0};
    const heft_capsule shapes[] = {{odd, above, 0.3f}, {above, odd, 0.3f}, {above, above, bad}};
    heft_hit hit = {0};
    assert_false(world->ray(world->user, heft_add(above, odd), down, &query, &hit));
    assert_false(world->ray(world->user, above, heft_add(down, odd), &query, &hit));
    assert_false(world->sweep(world->user, &(heft_capsule){above, above, 0.1f}, heft_add(down, odd),
                              &query, &hit));
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        assert_false(world->sweep(world->user, &shapes[i], down, &query, &hit));
        assert_int_equal(world->contacts(world->user, &shapes[i], &query, &hit, 1), 0);
    }
}

static void a_query_with_a_bad_number_meets_nothing(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        scene_floor(s);
        scene_capsule(s, heft_v3(0.5f, 0, 0), 0.3f, 2, 0);
        expect_misses(s->context.world, NAN);
        expect_misses(s->context.world, INFINITY);
        expect_misses(s->context.world, -INFINITY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_stop_at_the_first_touch),
        cmocka_unit_test(a_contact_is_the_way_out),
        cmocka_unit_test(long_casts_never_leak_through_a_dense_mesh),
        cmocka_unit_test(a_query_with_a_bad_number_meets_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
