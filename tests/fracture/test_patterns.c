#include "smash.h"

static const heft_vec3 unit = {1, 1, 1};

static float extent_along(const heft_piece *piece, heft_vec3 way) {
    float low = INFINITY;
    float high = -INFINITY;
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        low = heft_min(low, heft_dot(way, piece->vertices[i].position));
        high = heft_max(high, heft_dot(way, piece->vertices[i].position));
    }
    return high - low;
}

static float nearest_corner(const heft_piece *piece, heft_vec3 point) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        nearest = heft_min(nearest, heft_distance(point, piece->vertices[i].position));
    }
    return nearest;
}

// The mean volume of the pieces near a point over that of the rest.
static double near_over_far(const heft_debris *debris, heft_vec3 point, float radius) {
    double volumes[2] = {0};
    double counts[2] = {0};
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        const bool near = heft_distance(debris->pieces[i].centre, point) < radius;
        volumes[near] += debris->pieces[i].volume;
        counts[near]++;
    }
    return volumes[1] / counts[1] / (volumes[0] / counts[0]);
}

static void patterns_have_names(void **state) {
    (void)state;
    assert_string_equal(heft_pattern_name(HEFT_PATTERN_IMPACT), "impact");
    assert_string_equal(heft_pattern_name(HEFT_PATTERN_UNIFORM), "uniform");
    assert_string_equal(heft_pattern_name(HEFT_PATTERN_RADIAL), "radial");
    assert_string_equal(heft_pattern_name(HEFT_PATTERN_SPLINTER), "splinter");
    assert_string_equal(heft_pattern_name(HEFT_PATTERN_QUARTERS), "quarters");
    assert_string_equal(heft_pattern_name(HEFT_PATTERN_COUNT), "unknown");
    assert_string_equal(heft_pattern_name(UINT32_MAX), "unknown");
    assert_int_equal(heft_fracture_default_def().pattern, HEFT_PATTERN_IMPACT);
}

static void a_box_gives_as_many_pieces_as_asked(void **state) {
    (void)state;
    static const heft_vec3 sizes[] = {{1, 1, 1}, {2, 1, 0.01f}, {0.05f, 4, 0.05f}};
    static const uint32_t counts[] = {1, 2, 3, 7, 32, 200};
    for (uint32_t i = 0; i < 4 * COUNT_OF(sizes) * COUNT_OF(counts); i++) {
        const heft_vec3 size = sizes[i / 4 % COUNT_OF(sizes)];
        const uint32_t count = counts[i / 4 / COUNT_OF(sizes)];
        heft_solid *solid = smash_box(size);
        const heft_fracture_input input = {.point = heft_scale(size, 0.1f * (float)(i % 7)),
                                           .seed = i};
        heft_debris *debris = smash(solid, (heft_pattern)(i % 4), count, input);
        assert_int_equal(debris->piece_count, count);
        heft_debris_release(debris);
        heft_solid_release(solid);
    }
}

static void sites_go_where_the_material_is(void **state) {
    (void)state;
    mesh m = {0};
    figure_surface(&m, figure_knot, 96, 8);
    heft_solid *solid = smash_prepare(&m, NULL);
    for (int pattern = HEFT_PATTERN_IMPACT; pattern <= HEFT_PATTERN_UNIFORM; pattern++) {
        heft_debris *debris = smash(solid, (heft_pattern)pattern, 64, (heft_fracture_input){0});
        uint32_t filled = 0;
        for (uint32_t cell = 0; cell < 64; cell++) {
            filled += inspect_cell(debris, cell).volume > 0.0;
        }
        assert_at_least(filled, 62);
        heft_debris_release(debris);
    }
    heft_solid_release(solid);
}

static void impact_crowds_and_uniform_does_not(void **state) {
    (void)state;
    heft_solid *solid = smash_box(unit);
    const heft_fracture_input input = {.point = {0.2f, 0.1f, 0.5f}};
    heft_debris *impact = smash(solid, HEFT_PATTERN_IMPACT, 200, input);
    heft_debris *uniform = smash(solid, HEFT_PATTERN_UNIFORM, 200, input);
    assert_at_most(near_over_far(impact, input.point, 0.4f), 0.25);
    assert_near(near_over_far(uniform, input.point, 0.4f), 1, 0.3);
    heft_debris_release(impact);
    heft_debris_release(uniform);
    heft_solid_release(solid);
}

static void splinters_run_along_the_grain(void **state) {
    (void)state;
    static const heft_vec3 grains[] = {{0, 0, 0}, {0, 0, 3}};
    static const heft_vec3 lengthwise[] = {{1, 0, 0}, {0, 0, 1}};
    heft_solid *solid = smash_box(heft_v3(1.2f, 1, 1));
    for (size_t i = 0; i < COUNT_OF(grains); i++) {
        heft_debris *debris =
            smash(solid, HEFT_PATTERN_SPLINTER, 100, (heft_fracture_input){.grain = grains[i]});
        float length = 0.0f;
        float width = 0.0f;
        for (uint32_t k = 0; k < debris->piece_count; k++) {
            length += extent_along(&debris->pieces[k], lengthwise[i]);
            width += extent_along(&debris->pieces[k], heft_v3(0, 1, 0));
        }
        assert_at_least(length / width, 3);
        assert_near(smash_total(debris).folded_area, 0, 1e-9);
    }
    heft_solid_release(solid);
}

static void glass_cracks_right_through_in_rings(void **state) {
    (void)state;
    const heft_transform turned = {{3, 2, 1},
                                   heft_quat_from_angles((heft_angles){0.5f, 0.3f, 0.2f})};
    const heft_vec3 normal = heft_rotate(turned.rotation, heft_v3(0, 0, 1));
    const heft_vec3 hit = heft_transform_point(turned, heft_v3(0.3f, 0.1f, 0.01f));
    mesh m = {0};
    figure_box(&m, heft_v3(0, 0, 0), heft_v3(2, 1.5f, 0.02f), 0);
    mesh_transform(&m, unit, turned);
    heft_solid *solid = smash_prepare(&m, NULL);
    heft_debris *debris =
        smash(solid, HEFT_PATTERN_RADIAL, 60, (heft_fracture_input){.point = hit});
    uint32_t in_first_ring = 0;
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        assert_near(extent_along(&debris->pieces[i], normal), 0.02, 1e-5);
        const float radius = heft_length(heft_reject(heft_subtract(debris->sites[i], hit), normal));
        in_first_ring +=
            radius < 1.5f * heft_length(heft_reject(heft_subtract(debris->sites[0], hit), normal));
    }
    assert_at_least(in_first_ring, 8);
    assert_at_most(near_over_far(debris, hit, 0.3f), 0.2);
    heft_debris_release(debris);
    heft_solid_release(solid);
}

static void quarters_meet_at_the_hit(void **state) {
    (void)state;
    const heft_transform turned = {{3, 2, 1},
                                   heft_quat_from_angles((heft_angles){0.5f, 0.3f, 0.2f})};
    mesh m = {0};
    figure_box(&m, heft_v3(0, 0, 0), unit, 0);
    mesh_transform(&m, unit, turned);
    heft_solid *solid = smash_prepare(&m, NULL);
    const heft_vec3 hit = heft_transform_point(turned, heft_v3(0.25f, 0.5f, -0.1f));
    heft_debris *debris =
        smash(solid, HEFT_PATTERN_QUARTERS, 30, (heft_fracture_input){.point = hit});
    assert_int_equal(debris->piece_count, 4);
    float smallest = 1.0f;
    for (uint32_t i = 0; i < 4; i++) {
        assert_at_most(nearest_corner(&debris->pieces[i], hit), 1e-5);
        smallest = heft_min(smallest, debris->pieces[i].volume);
    }
    assert_near(smallest, 0.25 * 0.4, 1e-5);
    heft_debris_release(debris);
    heft_solid_release(solid);
}

static void a_hit_on_a_corner_or_an_edge_leaves_no_empty_piece(void **state) {
    (void)state;
    heft_solid *solid = smash_box(unit);
    for (uint32_t i = 0; i < 27 * 5; i++) {
        const uint32_t places[3] = {i % 3, i / 3 % 3, i / 9 % 3};
        const heft_vec3 hit = heft_scale(
            heft_v3((float)places[0] - 1, (float)places[1] - 1, (float)places[2] - 1), 0.5f);
        const heft_pattern pattern = (heft_pattern)(i / 27);
        heft_debris *debris =
            smash(solid, pattern, 16, (heft_fracture_input){.point = hit, .seed = i});
        assert_int_equal(debris->piece_count, pattern == HEFT_PATTERN_QUARTERS ? 4 : 16);
        for (uint32_t k = 0; k < debris->piece_count; k++) {
            assert_at_least(debris->pieces[k].volume, 1e-5);
        }
        assert_near(smash_total(debris).volume, 1, 1e-6);
    }
    heft_solid_release(solid);
}

static uint64_t hash_of(heft_pattern pattern, uint64_t seed) {
    mesh m = {0};
    figure_surface(&m, figure_rock, 24, 12);
    heft_solid *solid = smash_prepare(&m, NULL);
    heft_debris *debris =
        smash(solid, pattern, 20, (heft_fracture_input){.seed = seed, .strength = 1});
    const uint64_t hash = inspect_hash(debris);
    heft_debris_release(debris);
    heft_solid_release(solid);
    return hash;
}

static void the_same_seed_gives_the_same_bits(void **state) {
    (void)state;
    for (int pattern = 0; pattern < HEFT_PATTERN_COUNT; pattern++) {
        const uint64_t first = hash_of((heft_pattern)pattern, 1);
        assert_true(hash_of((heft_pattern)pattern, 2) != first);
        assert_true(hash_of((heft_pattern)pattern, 1) == first);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_have_names),
        cmocka_unit_test(a_box_gives_as_many_pieces_as_asked),
        cmocka_unit_test(sites_go_where_the_material_is),
        cmocka_unit_test(impact_crowds_and_uniform_does_not),
        cmocka_unit_test(splinters_run_along_the_grain),
        cmocka_unit_test(glass_cracks_right_through_in_rings),
        cmocka_unit_test(quarters_meet_at_the_hit),
        cmocka_unit_test(a_hit_on_a_corner_or_an_edge_leaves_no_empty_piece),
        cmocka_unit_test(the_same_seed_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
