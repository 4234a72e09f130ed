#include "files/pieces.h"
#include "shapes/gear.h"
#include "shapes/kit.h"
#include "shapes/shapes.h"
#include "support/expect.h"

#include <heft/random.h>

#include <string.h>

static heft_vec3 corner_of(const mesh *m, uint32_t triangle, uint32_t corner) {
    return m->vertices[m->indices[3 * triangle + corner % 3]].position;
}

static float volume_of(const mesh *m) {
    float volume = 0.0f;
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        volume += heft_dot(corner_of(m, i, 0), heft_cross(corner_of(m, i, 1), corner_of(m, i, 2)));
    }
    return volume / 6.0f;
}

// Summed over a closed surface, each edge's hash cancels that of its opposite.
static bool is_closed(const mesh *m) {
    uint64_t balance = 0;
    for (uint32_t i = 0; i < 3 * m->triangle_count; i++) {
        const heft_vec3 edge[] = {corner_of(m, i / 3, i), corner_of(m, i / 3, i + 1),
                                  corner_of(m, i / 3, i)};
        balance += heft_hash(0, edge, 2 * sizeof *edge) - heft_hash(0, edge + 1, 2 * sizeof *edge);
    }
    return balance == 0;
}

static void expect_solid(model *m, float volume, float tolerance) {
    assert_true(is_closed(&m->mesh));
    assert_near(volume_of(&m->mesh), volume, tolerance * volume);
    for (uint32_t i = 0; i < m->mesh.triangle_count; i++) {
        const heft_vec3 first = corner_of(&m->mesh, i, 0);
        const heft_vec3 face = heft_cross(heft_subtract(corner_of(&m->mesh, i, 1), first),
                                          heft_subtract(corner_of(&m->mesh, i, 2), first));
        const heft_vec3 normal = m->mesh.vertices[m->mesh.indices[3 * i]].normal;
        assert_at_least(heft_dot(heft_normalize(face), normal), 0.6f);
    }
    model_free(m);
}

static void the_kit_makes_closed_solids_of_the_right_volume(void **state) {
    (void)state;
    static const heft_vec2 corner[] = {{0, 0}, {0, 2}, {1, 2}, {1, 1}, {3, 1}, {3, 0}};
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        model m = {0};
        const kit start = kit_start(&m);
        const kit moved = kit_moved(&start, heft_v3(1, 2, 3), (heft_angles){0.4f, 0.3f, 0.2f});
        const kit k = mirrored ? kit_mirrored(&moved) : moved;
        kit_box(&k, heft_v3(1, 0, 0), heft_v3(1, 2, 3), 0.0f);
        expect_solid(&m, 6.0f, 1e-4f);
        kit_box(&k, heft_v3(1, 0, 0), heft_v3(1, 2, 3), 0.1f);
        expect_solid(&m, 6.0f - 24.0f * 0.005f, 0.002f); // less a wedge along 24 m of edge
        kit_extrude(&k, corner, COUNT_OF(corner), 0.5f, 0.0f);
        expect_solid(&m, 2.0f, 1e-4f);
        kit_rod(&k, heft_v3(0, 0, 0), heft_v3(3, 0, 0), 1.0f, 0.0f, 64);
        expect_solid(&m, HEFT_PI, 0.003f);
        kit_ellipsoid(&k, heft_v3(0, 1, 0), heft_v3(1, 2, 3), 48);
        expect_solid(&m, 8.0f * HEFT_PI, 0.01f);
    }
}

static void expect_sound_vertices(const model *m) {
    assert_between(m->mesh.triangle_count, 1, 8000);
    for (uint32_t i = 0; i < m->mesh.vertex_count; i++) {
        assert_at_most(heft_length(m->mesh.vertices[i].position), 1e4);
        assert_near(heft_length(m->mesh.vertices[i].normal), 1.0, 1e-3);
    }
}

static void every_shape_fills_any_box(void **state) {
    (void)state;
    static const heft_vec3 sizes[] = {
        {1, 1, 1}, {0.01f, 0.02f, 0.01f}, {900, 3, 0.2f}, {0.2f, 400, 30}};
    for (uint32_t i = 0; shape_name(i); i++) {
        const bool leafy = strstr("bush grass ivy tree", shape_name(i)) != NULL;
        for (size_t j = 0; j < COUNT_OF(sizes); j++) {
            model m;
            failure error;
            assert_true(shape_build(&m, shape_name(i), sizes[j], (level_material)j, &error));
            expect_sound_vertices(&m);
            const mesh_bounds bounds = mesh_measure(&m.mesh);
            const float tolerance = 1e-4f * heft_length(sizes[j]);
            assert_near_point(bounds.high, heft_scale(sizes[j], 0.5f), tolerance);
            assert_near_point(bounds.low, heft_scale(sizes[j], -0.5f), tolerance);
            assert_true(leafy || (is_closed(&m.mesh) && volume_of(&m.mesh) > 0.0f));
            model_free(&m);
        }
    }
}

static void the_count_of_triangles_is_that_of_the_built_shape(void **state) {
    (void)state;
    heft_random random = heft_random_seed(1);
    for (uint32_t i = 0; shape_name(i); i++) {
        for (uint32_t j = 0; j < 40; j++) {
            float sides[3]; // from 1 mm to 1 km
            for (size_t k = 0; k < 3; k++) {
                sides[k] = powf(10.0f, heft_random_range(&random, -3, 3));
            }
            const heft_vec3 size = {sides[0], sides[1], sides[2]};
            const level_material material = (level_material)(j % LEVEL_MATERIAL_COUNT);
            model m;
            failure error;
            assert_true(shape_build(&m, shape_name(i), size, material, &error));
            assert_int_equal(shape_count_triangles(shape_name(i), size, material),
                             m.mesh.triangle_count);
            model_free(&m);
        }
    }
    assert_int_equal(shape_count_triangles("barel", heft_v3(1, 1, 1), LEVEL_WOOD), 0);
}

static void every_shape_can_be_made_breakable(void **state) {
    (void)state;
    const heft_fracture_def def = heft_fracture_default_def();
    for (uint32_t i = 0; shape_name(i); i++) {
        model m;
        failure error;
        heft_solid *solid = NULL;
        assert_true(shape_build(&m, shape_name(i), heft_v3(2, 2, 1), LEVEL_STONE, &error));
        assert_ok(pieces_prepare(&m.mesh, &def, &solid, NULL));
        heft_solid_release(solid);
        model_free(&m);
    }
}

static void an_unknown_shape_lists_the_known_ones(void **state) {
    (void)state;
    model m;
    failure error;
    assert_false(shape_build(&m, "barel", heft_v3(1, 1, 1), LEVEL_WOOD, &error));
    assert_non_null(strstr(error.text, "'barel'"));
    for (uint32_t i = 0; shape_name(i); i++) {
        assert_non_null(strstr(error.text, shape_name(i)));
    }
}

static mesh_bounds measure_and_free(model m) {
    expect_sound_vertices(&m);
    const mesh_bounds bounds = mesh_measure(&m.mesh);
    model_free(&m);
    return bounds;
}

static void the_gear_is_in_the_frames_of_the_library(void **state) {
    (void)state;
    const mesh_bounds axe = measure_and_free(gear_axe());
    assert_between(axe.low.z, -0.26, -0.16);
    assert_between(axe.high.y, 0.55, 0.75);
    assert_near(measure_and_free(gear_gun()).low.z, -0.55, 0.005);
    assert_near(measure_and_free(gear_bow()).high.y, 0.65, 0.05);
    const mesh_bounds arrow = measure_and_free(gear_arrow());
    assert_near(arrow.low.z, 0.0, 0.001);
    assert_near(arrow.high.z, GEAR_ARROW_LENGTH, 0.001);
    assert_near(measure_and_free(gear_dummy()).high.y, 1.8, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kit_makes_closed_solids_of_the_right_volume),
        cmocka_unit_test(every_shape_fills_any_box),
        cmocka_unit_test(the_count_of_triangles_is_that_of_the_built_shape),
        cmocka_unit_test(every_shape_can_be_made_breakable),
        cmocka_unit_test(an_unknown_shape_lists_the_known_ones),
        cmocka_unit_test(the_gear_is_in_the_frames_of_the_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
