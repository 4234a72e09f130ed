// Stress against beam theory, and what gives way under it.
#include "reference.h"
#include "site.h"

#include <stdlib.h>

#define WEIGHT (SITE_STONE * 9.81 / 1e6) // MPa for each metre of stone

static site make_block(heft_vec3 size, float chunk_size, const heft_anchors *anchors) {
    heft_structure_def def = heft_structure_default_def();
    def.chunk_size = chunk_size;
    return site_make(site_block(size), &def, anchors);
}

static const float chunk_sizes[] = {1.0f, 0.6f, 0.4f, 0.25f};

static void a_column_bears_its_weight_over_its_area(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(chunk_sizes); i++) {
        site column = make_block((heft_vec3){1, 10, 1}, chunk_sizes[i], NULL);
        const heft_structure_info info = heft_structure_get_info(column.structure);
        print_message("column of %u: %.3f of theory\n", info.chunk_count,
                      info.compression / (10 * WEIGHT));
        assert_near(info.compression / (10 * WEIGHT), 1.0, 0.015);
        assert_at_most(info.tension, 0.05 * info.compression);
        site_free(&column);
    }
}

// The corner of a clamped root bears a little more than a beam's outer fibre, and finer chunks
// show more of that. The last two are plates, whose load is shared less evenly.
static void a_cantilever_bends_as_a_beam(void **state) {
    (void)state;
    static const heft_vec3 sizes[] = {{6, 1, 1},     {4, 0.5f, 0.3f}, {8, 1.2f, 0.3f},
                                      {10, 2, 0.5f}, {3, 0.05f, 2},   {6, 0.3f, 2}};
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(chunk_sizes); i++) {
        const heft_vec3 size = sizes[i / COUNT_OF(chunk_sizes)];
        const float chunk_size = chunk_sizes[i % COUNT_OF(chunk_sizes)];
        const heft_anchor_box wall = {{.position = {-size.x / 2 - 1, 0, 0}}, {2, 9, 9}};
        site beam = make_block(size, chunk_size, &(heft_anchors){.boxes = &wall, .box_count = 1});
        const heft_structure_info info = heft_structure_get_info(beam.structure);
        const double theory = 3 * WEIGHT * size.x * size.x / size.y;
        print_message("cantilever of %u: %.3f and %.3f of theory\n", info.chunk_count,
                      info.tension / theory, info.compression / theory);
        const double tolerance = size.z >= 2 ? 0.3 : chunk_size >= 0.6f ? 0.1 : 0.15;
        assert_near(info.tension / theory, 1.0, tolerance);
        assert_near(info.compression / theory, 1.0, tolerance);
        site_free(&beam);
    }
}

static void an_undercut_wall_has_its_answer_in_fifteen_ticks(void **state) {
    (void)state;
    heft_solid *solid = site_block(REFERENCE_WALL);
    heft_structure *wall = reference_undercut(solid);
    const float intact = heft_structure_get_info(wall).compression;
    uint32_t ticks = 0;
    for (; ticks < 100 && !heft_structure_get_info(wall).settled; ticks++) {
        const heft_structure_changes *changes;
        assert_ok(heft_structure_step(wall, SITE_TICK, &changes));
    }
    const heft_structure_info info = heft_structure_get_info(wall);
    assert_between(ticks, 8, 15);
    assert_between(info.chunk_count, 860, 900);
    assert_at_least(info.compression, 3 * intact);
    assert_at_most(reference_error(info, reference_solve(wall)), 0.01);
    heft_structure_release(wall);
    heft_solid_release(solid);
}

// Shoots out the foot of a wall from its right end.
static double collapse_after_undercut(float length) {
    site wall = make_block((heft_vec3){12, 3, 0.3f}, 0.6f, NULL);
    for (uint32_t i = 0; 0.25f * (float)i <= length; i++) {
        site_shoot(&wall, (heft_vec3){6 - 0.25f * (float)i, 0, 0}, 0.3f, i);
    }
    const double before = site_volume(&wall);
    site_settle(&wall);
    const double fallen = before - site_volume(&wall);
    assert_true(site_holds(&wall, (heft_vec3){-5, 2.5f, 0}));
    assert_int_equal(site_floating_parts(&wall, 0), 0);
    site_free(&wall);
    return fallen;
}

static void a_short_overhang_stands_and_a_long_one_gives_way(void **state) {
    (void)state;
    assert_near(collapse_after_undercut(1.0f), 0, 1e-3);
    assert_at_least(collapse_after_undercut(5.0f), 2.5);
}

static void a_wall_stands_with_a_doorway_in_it(void **state) {
    (void)state;
    site wall = make_block((heft_vec3){8, 4, 0.4f}, 0.6f, NULL);
    for (uint32_t i = 0; i < 8; i++) {
        const uint32_t row = i / 2;
        site_shoot(&wall, (heft_vec3){0.6f * (float)(i % 2), 0.2f + 0.5f * (float)row, 0}, 0.45f,
                   i);
    }
    const double before = site_volume(&wall);
    site_settle(&wall);
    assert_near(site_volume(&wall), before, 0.01);
    site_free(&wall);
}

static void a_tower_on_a_thin_stump_gives_way(void **state) {
    (void)state;
    site tower = make_block((heft_vec3){2, 12, 2}, 0.6f, NULL);
    for (uint32_t i = 0; i < 12; i++) {
        const heft_vec3 way = heft_direction(2 * HEFT_PI * (float)i / 12, 0);
        site_shoot(&tower, heft_add_scaled((heft_vec3){0, 1, 0}, way, 1.0f), 0.65f, i);
    }
    assert_true(site_holds(&tower, (heft_vec3){0, 11, 0}));
    assert_at_most(site_settle(&tower), 60);
    assert_at_least(tower.collapsed, 38);
    site_free(&tower);
}

// This beam is ten times too long for stone.
static void what_is_overloaded_from_the_start_stands_until_it_is_weakened(void **state) {
    (void)state;
    const heft_anchor_box wall = {{.position = {-7, 0, 0}}, {2, 9, 9}};
    site beam = make_block((heft_vec3){12, 0.5f, 0.5f}, 0.6f,
                           &(heft_anchors){.boxes = &wall, .box_count = 1});
    site_shoot(&beam, (heft_vec3){5, 0.25f, 0.25f}, 0.08f, 1);
    site_settle(&beam);
    assert_near(site_volume(&beam), beam.whole, 0.01);
    site_shoot(&beam, (heft_vec3){-5, 0.6f, 0}, 0.35f, 1);
    assert_true(site_holds(&beam, (heft_vec3){3, 0.25f, 0}));
    site_settle(&beam);
    assert_false(site_holds(&beam, (heft_vec3){3, 0.25f, 0}));
    site_free(&beam);
}

static heft_load load_on_column(float tonnes) {
    return (heft_load){{-2, 3.95f, -2}, {2, 5, 2}, 1000 * tonnes};
}

static void a_load_adds_its_weight_until_it_is_taken_off(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(chunk_sizes); i++) {
        site column = make_block((heft_vec3){1, 4, 1}, chunk_sizes[i], NULL);
        const heft_load loads[] = {
            load_on_column(20), load_on_column(30), {{5, 0, 0}, {6, 9, 1}, 1e6f}}; // beside it
        assert_ok(heft_structure_set_loads(column.structure, loads, COUNT_OF(loads)));
        assert_at_least(site_settle(&column), 1);
        const double theory = 4 * WEIGHT + 50000 * 9.81 / 1e6;
        assert_between(heft_structure_get_info(column.structure).compression / theory, 0.95, 1.5);
        assert_ok(heft_structure_set_loads(column.structure, loads, COUNT_OF(loads)));
        assert_true(heft_structure_get_info(column.structure).settled);
        assert_ok(heft_structure_set_loads(column.structure, NULL, 0));
        site_settle(&column);
        assert_near(heft_structure_get_info(column.structure).compression / (4 * WEIGHT), 1, 0.05);
        assert_near(site_volume(&column), column.whole, 1e-4);
        site_free(&column);
    }
}

// A square metre of stone bears about 200 tonnes.
static void too_great_a_load_crushes_a_column_and_its_restored_copy(void **state) {
    (void)state;
    site column = make_block((heft_vec3){1, 4, 1}, 0.6f, NULL);
    const heft_load load = load_on_column(250);
    assert_ok(heft_structure_set_loads(column.structure, &load, 1));
    size_t size;
    assert_ok(heft_structure_save(column.structure, NULL, 0, &size));
    void *bytes = malloc(size);
    heft_structure *copy;
    assert_ok(heft_structure_save(column.structure, bytes, size, &size));
    assert_ok(heft_structure_restore(bytes, size, NULL, &copy));
    for (uint32_t ticks = site_settle(&column); ticks > 0; ticks--) {
        const heft_structure_changes *changes;
        assert_ok(heft_structure_step(copy, SITE_TICK, &changes));
    }
    assert_false(site_holds(&column, (heft_vec3){0, 3.9f, 0}));
    assert_int_equal(site_hash(copy), site_hash(column.structure));
    heft_structure_release(copy);
    free(bytes);
    site_free(&column);
}

static void a_bulky_block_is_solved_coarsely_and_soon(void **state) {
    (void)state;
    heft_structure_def def = heft_structure_default_def();
    def.most_chunks = 2048;
    site block = site_make(site_block((heft_vec3){30, 30, 30}), &def, NULL);
    assert_between(heft_structure_get_info(block.structure).chunk_count, 1500, 2048);
    site_shoot(&block, (heft_vec3){0, 20, 15}, 0.4f, 1);
    assert_at_most(site_settle(&block), 60);
    assert_between(heft_structure_get_info(block.structure).compression / (30 * WEIGHT), 0.9, 2.2);
    assert_near(site_volume(&block), block.whole, 1.0);
    site_free(&block);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_bears_its_weight_over_its_area),
        cmocka_unit_test(a_cantilever_bends_as_a_beam),
        cmocka_unit_test(an_undercut_wall_has_its_answer_in_fifteen_ticks),
        cmocka_unit_test(a_short_overhang_stands_and_a_long_one_gives_way),
        cmocka_unit_test(a_wall_stands_with_a_doorway_in_it),
        cmocka_unit_test(a_tower_on_a_thin_stump_gives_way),
        cmocka_unit_test(what_is_overloaded_from_the_start_stands_until_it_is_weakened),
        cmocka_unit_test(a_load_adds_its_weight_until_it_is_taken_off),
        cmocka_unit_test(too_great_a_load_crushes_a_column_and_its_restored_copy),
        cmocka_unit_test(a_bulky_block_is_solved_coarsely_and_soon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
