// The suite on every shape of the simple world, and how it judges worlds that are wrong on purpose.
#include "support/expect.h"

#include <heft/conformance.h>
#include <heft/simple.h>

#include <stdio.h>
#include <string.h>

#define SLOP 0.005f // m

typedef enum flaw {
    FLAW_NONE,
    FLAW_THIN_AT_HULLS,
    FLAW_ONE_CONTACT_A_BODY,
    FLAW_NO_OWNERS,
    FLAW_MIRRORED_FIELD,
    FLAW_SLOP_AND_ONE_SIDE,
} flaw;

typedef struct subject {
    heft_simple *simple;
    flaw flaw;
    bool has_hull;
    char report[32768];
} subject;

static heft_body_id add(subject *world, const heft_conformance_body *given,
                        heft_simple_shape shape) {
    const heft_simple_body body = {given->pose, given->material, given->flags,
                                   world->flaw == FLAW_NO_OWNERS ? 0 : given->owner, given->part};
    heft_body_id id;
    assert_ok(heft_simple_add(world->simple, &body, &shape, 1, &id));
    heft_simple_mesh_release(world->simple, shape.mesh);
    world->has_hull = false;
    return id;
}

static heft_body_id add_box(void *user, const heft_conformance_body *body, heft_vec3 size) {
    return add(user, body, (heft_simple_shape){.size = size});
}

static heft_body_id add_mesh(void *user, const heft_conformance_body *body,
                             const heft_vec3 *positions, uint32_t vertex_count,
                             const uint32_t *indices, uint32_t triangle_count) {
    heft_simple_shape shape = {HEFT_SIMPLE_MESH};
    const heft_mesh source = {.positions = {positions},
                              .indices = indices,
                              .vertex_count = vertex_count,
                              .triangle_count = triangle_count};
    assert_ok(heft_simple_mesh_create(((subject *)user)->simple, &source, &shape.mesh));
    return add(user, body, shape);
}

static heft_body_id add_capsule(void *user, const heft_conformance_body *body, float radius,
                                float height) {
    return add(user, body,
               (heft_simple_shape){HEFT_SIMPLE_CAPSULE, .radius = radius, .height = height});
}

static heft_body_id add_hull(void *user, const heft_conformance_body *body, const heft_vec3 *points,
                             uint32_t count) {
    subject *world = user;
    heft_simple_shape shape = {HEFT_SIMPLE_MESH};
    assert_ok(heft_simple_hull_create(world->simple, points, count, &shape.mesh));
    const heft_body_id id = add(world, body, shape);
    world->has_hull = true;
    return id;
}

static heft_body_id add_height_field(void *user, const heft_conformance_body *body,
                                     const float *heights, uint32_t side, float spacing) {
    subject *world = user;
    heft_simple_shape shape = {
        HEFT_SIMPLE_MESH,
        .scale = {world->flaw == FLAW_MIRRORED_FIELD ? -spacing : spacing, 1, spacing}};
    assert_ok(heft_simple_height_field_create(world->simple, heights, side, side, &shape.mesh));
    return add(world, body, shape);
}

static void move_body(void *user, heft_body_id body, heft_transform pose) {
    assert_ok(heft_simple_move(((subject *)user)->simple, body, pose));
}

static void remove_body(void *user, heft_body_id body) {
    assert_ok(heft_simple_remove(((subject *)user)->simple, body));
}

static void report(void *user, const char *check, const char *fault) {
    subject *world = user;
    const size_t used = strlen(world->report);
    snprintf(world->report + used, sizeof world->report - used, "%s: %s\n", check, fault);
}

static heft_capsule flawed_capsule(const subject *world, heft_capsule capsule) {
    if (world->flaw == FLAW_THIN_AT_HULLS && world->has_hull) {
        capsule.radius = 0.0f;
    } else if (world->flaw == FLAW_SLOP_AND_ONE_SIDE) {
        capsule.radius -= SLOP;
    }
    return capsule;
}

// The suite's only open mesh is a floor at y = 0.
static bool flawed_ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                       heft_hit *hit) {
    const subject *world = user;
    const heft_world *honest = heft_simple_world(world->simple);
    return honest->ray(honest->user, from, motion, query, hit) &&
           !(world->flaw == FLAW_SLOP_AND_ONE_SIDE && hit->point.y == 0.0f && motion.y > 0.0f);
}

static bool flawed_sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                         const heft_query *query, heft_hit *hit) {
    const heft_world *honest = heft_simple_world(((subject *)user)->simple);
    const heft_capsule used = flawed_capsule(user, *capsule);
    return honest->sweep(honest->user, &used, motion, query, hit);
}

static uint32_t flawed_contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                                heft_hit *contacts, uint32_t capacity) {
    const subject *world = user;
    const heft_world *honest = heft_simple_world(world->simple);
    const heft_capsule used = flawed_capsule(world, *capsule);
    const uint32_t count = honest->contacts(honest->user, &used, query, contacts, capacity);
    if (world->flaw == FLAW_ONE_CONTACT_A_BODY && count > 1 &&
        contacts[0].body == contacts[count - 1].body) {
        return honest->contacts(honest->user, &used, query, contacts, 1);
    }
    return count;
}

static bool body_pose(void *user, heft_body_id body, heft_transform *pose) {
    const heft_world *honest = heft_simple_world(((subject *)user)->simple);
    return honest->body_pose(honest->user, body, pose);
}

static heft_conformance_result run_suite(subject *world, flaw kind) {
    *world = (subject){.flaw = kind};
    assert_ok(heft_simple_create(NULL, &world->simple));
    const heft_world queries = {world, flawed_ray, flawed_sweep, flawed_contacts, body_pose};
    const heft_conformance_host host = {
        world,       &queries,         add_box,
        add_mesh,    add_capsule,      move_body,
        remove_body, report,           kind == FLAW_NONE ? 1e-4f : 0.0f,
        add_hull,    add_height_field, true};
    heft_conformance_result result;
    const heft_status status = heft_conformance_run(&host, &result);
    assert_int_equal(status, result.failed ? HEFT_ERROR_WORLD : HEFT_OK);
    heft_simple_destroy(world->simple);
    return result;
}

static void expect_verdict(const subject *world, const char *check, const char *verdict) {
    const char *line = strstr(world->report, check);
    const char *said = line ? strstr(line, verdict) : NULL;
    if (!said || said > strchr(line, '\n')) {
        fail_msg("\"%s\" is not \"%s\" in:\n%s", check, verdict, world->report);
    }
}

static void the_simple_world_passes_every_check(void **state) {
    (void)state;
    subject world;
    const heft_conformance_result result = run_suite(&world, FLAW_NONE);
    assert_string_equal(world.report, "");
    assert_int_equal(result.passed, 47);
    assert_int_equal(result.skipped, 0);
}

static void serious_flaws_are_called_so(void **state) {
    (void)state;
    static const char *const checks[] = {[FLAW_THIN_AT_HULLS] = "faces (hulls)",
                                         [FLAW_ONE_CONTACT_A_BODY] = "an inside corner (meshes)",
                                         [FLAW_NO_OWNERS] = "owners (solids)",
                                         [FLAW_MIRRORED_FIELD] = "a valley (height fields)"};
    for (flaw kind = FLAW_THIN_AT_HULLS; kind <= FLAW_MIRRORED_FIELD; kind++) {
        subject world;
        assert_at_least(run_suite(&world, kind).serious, 1);
        expect_verdict(&world, checks[kind], "Serious: ");
    }
}

static void slop_and_one_sided_triangles_are_not_serious(void **state) {
    (void)state;
    subject world;
    const heft_conformance_result result = run_suite(&world, FLAW_SLOP_AND_ONE_SIDE);
    expect_verdict(&world, "faces (solids)", "Harmless: ");
    expect_verdict(&world, "back faces (meshes)", "Minor: a sheet");
    assert_at_least(result.failed, 20);
    if (result.serious > 0) {
        fail_msg("%s", world.report);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_simple_world_passes_every_check),
        cmocka_unit_test(serious_flaws_are_called_so),
        cmocka_unit_test(slop_and_one_sided_triangles_are_not_serious),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
