// The suite passes on every back end, and catches each way in which a world is usually wrong.
#include "support/expect.h"
#include "support/nonsense.h"
#include "support/scene.h"

#include <heft/conformance.h>

#include <stdio.h>
#include <string.h>

typedef enum flaw {
    FLAW_NONE,
    FLAW_MARGIN,
    FLAW_ONE_SIDED,
    FLAW_NO_FILTERS,
    FLAW_FIRST_CONTACTS,
    FLAW_INWARD_NORMALS,
    FLAW_GHOSTS,
    FLAW_SEAM_NORMALS,
} flaw;

typedef struct flawed_world {
    physics *physics;
    flaw flaw;
    char failed[4096]; // the names of the checks
} flawed_world;

static physics_body body_of(const heft_conformance_body *body) {
    return (physics_body){body->pose, body->material, body->flags, true};
}

static heft_body_id add_box(void *user, const heft_conformance_body *body, heft_vec3 size) {
    const flawed_world *world = user;
    const physics_body def = body_of(body);
    const float margin = world->flaw == FLAW_MARGIN ? 0.008f : 0.0f;
    return physics_add_box(world->physics, &def, heft_add_scaled(size, heft_v3(1, 1, 1), margin));
}

static heft_body_id add_mesh(void *user, const heft_conformance_body *body,
                             const heft_vec3 *positions, uint32_t vertex_count,
                             const uint32_t *indices, uint32_t triangle_count) {
    physics *world = ((flawed_world *)user)->physics;
    const physics_body def = body_of(body);
    physics_mesh *mesh =
        physics_mesh_create(world, positions, vertex_count, indices, triangle_count);
    const heft_body_id id = physics_add_mesh(world, &def, mesh);
    physics_mesh_release(world, mesh);
    return id;
}

static heft_body_id add_capsule(void *user, const heft_conformance_body *body, float radius,
                                float height) {
    const physics_body def = body_of(body);
    return physics_add_capsule(((flawed_world *)user)->physics, &def, radius, height);
}

static void move_body(void *user, heft_body_id body, heft_transform pose) {
    physics_move(((flawed_world *)user)->physics, body, pose);
}

static void remove_body(void *user, heft_body_id body) {
    physics_remove(((flawed_world *)user)->physics, body);
}

static void report(void *user, const char *check, const char *fault) {
    flawed_world *world = user;
    const size_t used = strlen(world->failed);
    snprintf(world->failed + used, sizeof world->failed - used, "%s\n", check);
    if (world->flaw == FLAW_NONE) {
        fprintf(stderr, "%s: %s\n", check, fault);
    }
}

static const heft_world *honest(void *user) {
    return physics_queries(((flawed_world *)user)->physics);
}

static bool has_flaw(const void *user, flaw kind) {
    return ((const flawed_world *)user)->flaw == kind;
}

static bool flawed_ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                       heft_hit *hit) {
    const heft_query open = {0};
    return honest(user)->ray(honest(user)->user, from, motion,
                             has_flaw(user, FLAW_NO_FILTERS) ? &open : query, hit) &&
           !(has_flaw(user, FLAW_ONE_SIDED) && hit->point.y == 0.0f && motion.y > 0.0f);
}

static bool flawed_sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                         const heft_query *query, heft_hit *hit) {
    const bool found = honest(user)->sweep(honest(user)->user, capsule, motion, query, hit);
    if (has_flaw(user, FLAW_INWARD_NORMALS)) {
        hit->normal = heft_scale(hit->normal, -1.0f);
    } else if (has_flaw(user, FLAW_SEAM_NORMALS) && fabsf(hit->point.x - 1.0f) < 1e-3f) {
        hit->normal = heft_v3(1, 0, 0);
    }
    return found;
}

static uint32_t flawed_contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                                heft_hit *contacts, uint32_t capacity) {
    heft_hit all[64];
    const uint32_t room = has_flaw(user, FLAW_FIRST_CONTACTS) ? 64 : capacity;
    const uint32_t count = honest(user)->contacts(honest(user)->user, capsule, query, all, room);
    const uint32_t kept = count < capacity ? count : capacity;
    memcpy(contacts, all, kept * sizeof *all);
    return kept;
}

static bool flawed_pose(void *user, heft_body_id body, heft_transform *pose) {
    return honest(user)->body_pose(honest(user)->user, body, pose) || has_flaw(user, FLAW_GHOSTS);
}

static heft_conformance_host host_of(flawed_world *world, const heft_world *queries) {
    return (heft_conformance_host){world,     queries,     add_box, add_mesh, add_capsule,
                                   move_body, remove_body, report,  0.0f};
}

static void every_back_end_passes_to_a_tenth_of_a_millimetre(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS) {
        flawed_world world = {.physics = s->physics};
        heft_conformance_host host = host_of(&world, physics_queries(s->physics));
        heft_conformance_result result;
        host.tolerance = 1e-4f;
        assert_ok(heft_conformance_run(&host, &result));
        assert_int_equal(result.passed, 29);
        assert_int_equal(result.failed, 0);
    }
}

static void each_flaw_fails_its_check(void **state) {
    (void)state;
    static const char *const checks[] = {
        [FLAW_MARGIN] = "margins (solids)",       [FLAW_ONE_SIDED] = "back faces",
        [FLAW_NO_FILTERS] = "tags and filters",   [FLAW_FIRST_CONTACTS] = "too many contacts",
        [FLAW_INWARD_NORMALS] = "faces (meshes)", [FLAW_GHOSTS] = "a body that is gone",
        [FLAW_SEAM_NORMALS] = "seams in a mesh"};
    FOR_EACH_SCENE(s, SCENE_ONE) {
        for (flaw kind = FLAW_MARGIN; kind <= FLAW_SEAM_NORMALS; kind++) {
            flawed_world world = {.physics = s->physics, .flaw = kind};
            const heft_world queries = {&world, flawed_ray, flawed_sweep, flawed_contacts,
                                        flawed_pose};
            const heft_conformance_host host = host_of(&world, &queries);
            assert_int_equal(heft_conformance_run(&host, NULL), HEFT_ERROR_WORLD);
            if (!strstr(world.failed, checks[kind])) {
                fail_msg("\"%s\" passed a world with its flaw", checks[kind]);
            }
        }
    }
}

static void absent_callbacks_skip_their_checks(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        flawed_world world = {.physics = s->physics};
        const heft_conformance_host host = {&world, s->context.world, add_box,
                                            .remove = remove_body};
        heft_conformance_result result;
        assert_ok(heft_conformance_run(&host, &result));
        assert_int_equal(result.passed, 12);
        assert_int_equal(result.skipped, 35);
    }
}

static void bad_hosts_are_refused(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        heft_random random = heft_random_seed(1);
        const heft_world nonsense = nonsense_world(&random);
        flawed_world world = {.physics = s->physics, .flaw = FLAW_GHOSTS};
        heft_conformance_host host = host_of(&world, &nonsense);
        heft_conformance_result result;
        assert_int_equal(heft_conformance_run(&host, &result), HEFT_ERROR_WORLD);
        assert_int_equal(result.passed, 0);
        host.tolerance = NAN;
        assert_int_equal(heft_conformance_run(&host, NULL), HEFT_ERROR_NOT_FINITE);
        host.tolerance = INFINITY;
        assert_int_equal(heft_conformance_run(&host, NULL), HEFT_ERROR_NOT_FINITE);
        host.tolerance = -1.0f;
        assert_int_equal(heft_conformance_run(&host, NULL), HEFT_ERROR_RANGE);
        host.world = NULL;
        assert_int_equal(heft_conformance_run(&host, NULL), HEFT_ERROR_NULL);
        assert_int_equal(heft_conformance_run(NULL, NULL), HEFT_ERROR_NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_back_end_passes_to_a_tenth_of_a_millimetre),
        cmocka_unit_test(each_flaw_fails_its_check),
        cmocka_unit_test(absent_callbacks_skip_their_checks),
        cmocka_unit_test(bad_hosts_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
