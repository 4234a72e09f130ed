// Bad arguments, exhausted memory, and saving: a structure is never left halfway.
#include "site.h"
#include "support/ledger.h"

#include <heft/random.h>

#include <stdlib.h>
#include <string.h>

#define TOWER ((heft_vec3){1.2f, 4.2f, 0.6f})
#define STORY_STEPS 14u

static const heft_structure_changes *changes;

typedef struct saved {
    unsigned char *bytes;
    size_t size;
} saved;

static saved save(const heft_structure *structure) {
    saved copy;
    assert_ok(heft_structure_save(structure, NULL, 0, &copy.size));
    copy.bytes = malloc(copy.size);
    assert_int_equal(heft_structure_save(structure, copy.bytes, copy.size - 1, &copy.size),
                     HEFT_ERROR_LIMIT);
    assert_ok(heft_structure_save(structure, copy.bytes, copy.size, &copy.size));
    return copy;
}

static heft_status make_tower(const heft_allocator *allocator, heft_structure **structure) {
    heft_structure_def def = heft_structure_default_def();
    def.stress_budget = 0.02f;
    def.hit_pieces = 3;
    heft_fracture_def fracture = heft_fracture_default_def();
    fracture.density = SITE_STONE;
    fracture.hulls = 2;
    heft_solid *solid = site_block(TOWER);
    const heft_status status =
        heft_structure_create(solid, &def, &fracture, NULL, allocator, structure);
    heft_solid_release(solid);
    return status;
}

static uint32_t a_fallen_piece(void) {
    uint32_t fallen = 0;
    for (uint32_t i = 0; i < changes->piece_count; i++) {
        fallen = changes->fallen[i] > fallen ? changes->fallen[i] : fallen;
    }
    return fallen;
}

// One call of a story in which the tower is notched, gives way, and is hit where it lies.
static heft_status tell_story(heft_structure *structure, uint32_t step, uint32_t *fallen) {
    heft_status status;
    if (step == 0) {
        const heft_structure_hit_input notch = {.point = {0.5f, 1, 0}, .radius = 0.75f};
        status = heft_structure_hit(structure, &notch, &changes);
    } else if (step < STORY_STEPS - 2) {
        status = heft_structure_step(structure, step < 4 ? SITE_TICK : 1.0f, &changes);
    } else if (step == STORY_STEPS - 2) {
        const heft_structure_hit_input hit = {{0, 3, 0.3f}, 0.1f, .fallen = *fallen, .split = 3};
        status = heft_structure_hit(structure, &hit, &changes);
    } else {
        status = heft_structure_show(structure, &changes);
    }
    if (status == HEFT_OK && step > 0 && a_fallen_piece()) {
        *fallen = a_fallen_piece();
    }
    return status;
}

static uint64_t hash_changes(void) {
    const heft_debris debris = {changes->pieces, .piece_count = changes->piece_count};
    uint64_t hash = heft_hash(inspect_hash(&debris), changes->crumbs,
                              changes->crumb_count * sizeof *changes->crumbs);
    for (uint32_t i = 0; i < changes->section_count; i++) {
        const heft_mesh *m = &changes->sections[i].mesh;
        hash = heft_hash(hash, m->positions.data, m->vertex_count * sizeof(heft_vertex));
    }
    return hash;
}

// The structure and its changes after each call, when nothing goes wrong.
static void hash_story(uint64_t hashes[STORY_STEPS]) {
    heft_structure *structure;
    uint32_t fallen = 0;
    assert_ok(make_tower(NULL, &structure));
    for (uint32_t step = 0; step < STORY_STEPS; step++) {
        assert_ok(tell_story(structure, step, &fallen));
        hashes[step] = site_hash(structure) + hash_changes();
        assert_true(step != 1 || !heft_structure_get_info(structure).settled);
    }
    assert_int_not_equal(fallen, 0);
    assert_at_most(heft_structure_get_info(structure).volume, 1.0);
    heft_structure_release(structure);
}

static void a_restored_structure_goes_on_as_the_saved_one(void **state) {
    (void)state;
    uint64_t hashes[STORY_STEPS];
    hash_story(hashes);
    heft_structure *structure;
    uint32_t fallen = 0;
    assert_ok(make_tower(NULL, &structure));
    for (uint32_t step = 0; step < STORY_STEPS; step++) {
        const saved copy = save(structure);
        heft_structure_release(structure);
        assert_ok(heft_structure_restore(copy.bytes, copy.size, NULL, &structure));
        free(copy.bytes);
        assert_ok(tell_story(structure, step, &fallen));
        assert_int_equal(site_hash(structure) + hash_changes(), hashes[step]);
    }
    heft_structure_release(structure);
}

static void each_allocation_of_each_call_can_fail(void **state) {
    (void)state;
    uint64_t hashes[STORY_STEPS];
    hash_story(hashes);
    ledger accounts = {0};
    const heft_allocator allocator = ledger_allocator(&accounts);
    heft_structure *structure = NULL;
    for (size_t failing = 1; !structure; failing++) {
        assert_int_equal(accounts.blocks, 0);
        accounts.failing = accounts.requests + failing;
        const heft_status status = make_tower(&allocator, &structure);
        assert_int_equal(status, structure ? HEFT_OK : HEFT_ERROR_MEMORY);
    }
    uint32_t fallen = 0, failures = 0;
    for (uint32_t step = 0; step < STORY_STEPS; step++) {
        const uint64_t before = site_hash(structure);
        for (size_t failing = 1;; failing++, failures++) {
            accounts.failing = accounts.requests + failing;
            const heft_status status = tell_story(structure, step, &fallen);
            if (status == HEFT_OK) {
                break;
            }
            assert_int_equal(status, HEFT_ERROR_MEMORY);
            assert_int_equal(site_hash(structure), before);
            assert_true(step == 0 || before + hash_changes() == hashes[step - 1]);
        }
        assert_int_equal(site_hash(structure) + hash_changes(), hashes[step]);
    }
    assert_at_least(failures, 100);
    const saved copy = save(structure);
    heft_structure_release(structure);
    structure = NULL;
    for (size_t failing = 1; !structure; failing++) {
        assert_int_equal(accounts.blocks, 0);
        accounts.failing = accounts.requests + failing;
        const heft_status status =
            heft_structure_restore(copy.bytes, copy.size, &allocator, &structure);
        assert_int_equal(status, structure ? HEFT_OK : HEFT_ERROR_MEMORY);
    }
    free(copy.bytes);
    heft_structure_release(structure);
}

static void a_settled_step_takes_no_memory(void **state) {
    (void)state;
    ledger accounts = {0};
    const heft_allocator allocator = ledger_allocator(&accounts);
    heft_structure *structure;
    assert_ok(make_tower(&allocator, &structure));
    const size_t requests = accounts.requests;
    const uint64_t hash = site_hash(structure);
    assert_ok(heft_structure_step(structure, SITE_TICK, &changes));
    assert_int_equal(accounts.requests, requests);
    assert_int_equal(site_hash(structure), hash);
    heft_structure_release(structure);
}

static void damaged_bytes_are_refused(void **state) {
    (void)state;
    heft_structure *structure, *restored;
    assert_ok(make_tower(NULL, &structure));
    const saved copy = save(structure);
    heft_structure_release(structure);
    heft_random random = heft_random_seed(1);
    uint32_t refused = 0;
    for (uint32_t i = 0; i < 400; i++) {
        const size_t place = heft_random_next(&random) % (copy.size - 8);
        assert_int_equal(heft_structure_restore(copy.bytes, place, NULL, &restored),
                         HEFT_ERROR_STATE);
        unsigned char *bytes = memcpy(malloc(copy.size), copy.bytes, copy.size);
        bytes[place] ^= (unsigned char)(1u << i % 8);
        assert_int_equal(heft_structure_restore(bytes, copy.size, NULL, &restored),
                         HEFT_ERROR_STATE);
        assert_null(restored);

        // With the hash mended, what gets through must still be safe to show.
        const uint64_t hash = heft_hash(0, bytes, copy.size - sizeof hash);
        memcpy(bytes + copy.size - sizeof hash, &hash, sizeof hash);
        if (heft_structure_restore(bytes, copy.size, NULL, &restored) == HEFT_OK) {
            assert_ok(heft_structure_show(restored, &changes));
            heft_structure_release(restored);
        } else {
            refused++;
        }
        free(bytes);
    }
    assert_at_least(refused, 100);
    free(copy.bytes);
}

static void bad_arguments_change_nothing(void **state) {
    (void)state;
    heft_structure *structure, *none;
    assert_ok(make_tower(NULL, &structure));
    const uint64_t hash = site_hash(structure);
    static const struct {
        heft_structure_hit_input hit;
        heft_status status;
    } hits[] = {{{.point = {NAN, 0, 0}, .radius = 1}, HEFT_ERROR_NOT_FINITE},
                {{.radius = INFINITY}, HEFT_ERROR_NOT_FINITE},
                {{.radius = -1}, HEFT_ERROR_RANGE},
                {{.radius = 1, .strength = -1}, HEFT_ERROR_RANGE},
                {{.radius = 1, .direction = {0, 1e9f, 0}}, HEFT_ERROR_RANGE},
                {{.radius = 1, .fallen = 5}, HEFT_ERROR_INDEX},
                {{.radius = 1, .split = UINT32_MAX}, HEFT_ERROR_RANGE},
                {{.point = {0, 1, 0}}, HEFT_OK},
                {{.point = {1e7f, 1e7f, 0}, .radius = 1e6f}, HEFT_OK}};
    for (size_t i = 0; i < COUNT_OF(hits); i++) {
        assert_int_equal(heft_structure_hit(structure, &hits[i].hit, &changes), hits[i].status);
    }
    assert_int_equal(heft_structure_hit(structure, NULL, &changes), HEFT_ERROR_NULL);
    assert_int_equal(heft_structure_step(structure, NAN, &changes), HEFT_ERROR_DT);
    assert_int_equal(heft_structure_step(structure, -1, &changes), HEFT_ERROR_DT);
    assert_int_equal(heft_structure_reanchor(structure, &(heft_anchors){.box_count = 1}, &changes),
                     HEFT_ERROR_NULL);
    assert_int_equal(
        heft_structure_reanchor(structure, &(heft_anchors){.world = &(heft_world){0}}, &changes),
        HEFT_ERROR_WORLD);
    const struct {
        heft_load load;
        heft_status status;
    } loads[] = {{{.mass = -1}, HEFT_ERROR_RANGE},
                 {{.mass = NAN}, HEFT_ERROR_NOT_FINITE},
                 {{.low = {0, 1, 0}, .mass = 1}, HEFT_ERROR_RANGE},
                 {{.high = {0, INFINITY, 0}}, HEFT_ERROR_NOT_FINITE}};
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        assert_int_equal(heft_structure_set_loads(structure, &loads[i].load, 1), loads[i].status);
    }
    const heft_load too_many[HEFT_MAX_STRUCTURE_LOADS + 1] = {0};
    assert_int_equal(heft_structure_set_loads(structure, too_many, COUNT_OF(too_many)),
                     HEFT_ERROR_LIMIT);
    assert_int_equal(heft_structure_set_loads(structure, NULL, 1), HEFT_ERROR_NULL);
    assert_int_equal(heft_structure_find(structure, heft_v3(0, 0, 0), -1, &(heft_holder){0}),
                     HEFT_ERROR_RANGE);
    assert_int_equal(site_hash(structure), hash);
    heft_structure_release(structure);

    heft_solid *solid = site_block(TOWER);
    const heft_fracture_def fracture = heft_fracture_default_def();
    heft_structure_def def = {.chunk_size = -1};
    assert_int_equal(heft_structure_create(solid, &def, &fracture, NULL, NULL, &none),
                     HEFT_ERROR_DEF);
    assert_int_equal(heft_structure_create(solid, NULL, &fracture, NULL, NULL, &none),
                     HEFT_ERROR_NULL);
    assert_null(none);
    def.chunk_size = 0;
    assert_ok(heft_structure_create(solid, &def, &fracture, NULL, NULL, &structure));
    assert_int_equal(heft_structure_get_info(structure).chunk_count, 14);
    heft_structure_release(structure);
    heft_solid_release(solid);
}

static void any_radius_leaves_a_closed_surface(void **state) {
    (void)state;
    const heft_structure_def def = site_rigid_def();
    site tower = site_make(site_block(TOWER), &def, NULL);
    static const float radii[] = {1e-30f, 1e-9f, 1e-7f, 1e-6f, 1e-4f, 1e-2f, 1e7f};
    for (uint32_t i = 0; i < 3 * COUNT_OF(radii); i++) {
        const heft_vec3 places[] = {{0, 1, 0.3f}, {0.6f, 0, 0.3f}, {0, 2, 0}};
        site_shoot(&tower, places[i % 3], radii[i / 3], i);
        assert_near(site_volume(&tower) + tower.freed + tower.collapsed, tower.whole, 1e-5);
    }
    assert_near(site_volume(&tower), 0, 0);
    site_settle(&tower);
    site_free(&tower);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_structure_goes_on_as_the_saved_one),
        cmocka_unit_test(each_allocation_of_each_call_can_fail),
        cmocka_unit_test(a_settled_step_takes_no_memory),
        cmocka_unit_test(damaged_bytes_are_refused),
        cmocka_unit_test(bad_arguments_change_nothing),
        cmocka_unit_test(any_radius_leaves_a_closed_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
