// Meshes as artists export them.
#include "smash.h"

#include <heft/random.h>

#include <string.h>

static const heft_vec3 origin = {0, 0, 0};
static const heft_vec3 unit = {1, 1, 1};

// Checks the volume, whole and in pieces, and returns the repairs.
static heft_repairs expect_volume(mesh *m, double volume, double tolerance) {
    heft_repairs repairs;
    heft_solid *solid = smash_prepare(m, &repairs);
    assert_near(smash_whole(solid).volume, volume, tolerance);
    const inspection broken =
        smash_total(smash(solid, HEFT_PATTERN_UNIFORM, 20, (heft_fracture_input){0}));
    assert_near(broken.volume, volume, tolerance);
    assert_at_most(broken.folded_area, 1e-6 * broken.cut_area);
    heft_solid_release(solid);
    return repairs;
}

static void remove_triangles(mesh *m, uint32_t first, uint32_t count) {
    m->triangle_count -= count;
    memmove(m->indices + 3 * first, m->indices + 3 * (first + count),
            3 * sizeof *m->indices * (m->triangle_count - first));
}

// Of a convex piece: the least cosine between a normal and the way out from the centre.
static float least_outward(const heft_piece *piece) {
    float least = 1.0f;
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        const heft_vertex *v = &piece->vertices[i];
        const heft_vec3 out = heft_normalize(heft_subtract(v->position, piece->centre));
        least = heft_min(least, heft_dot(v->normal, out));
    }
    return least;
}

static void a_clean_box_is_only_welded(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, unit, 0);
    const heft_repairs repairs = expect_volume(&m, 1, 1e-6);
    assert_memory_equal(&repairs, &((heft_repairs){.welded_vertices = 16, .parts = 1}),
                        sizeof repairs);
}

static heft_debris *break_view(const heft_mesh *view, uint32_t pieces) {
    const heft_fracture_def def = heft_fracture_default_def();
    heft_solid *solid;
    assert_ok(heft_solid_prepare(view, &def, NULL, &solid, NULL));
    heft_debris *debris = smash(solid, HEFT_PATTERN_UNIFORM, pieces, (heft_fracture_input){0});
    heft_solid_release(solid);
    return debris;
}

static void every_layout_of_arrays_reads_the_same(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, unit, 0);
    uint16_t narrow[36];
    heft_vec3 packed[24];
    heft_vec3 soup[36];
    char unaligned[1 + 13 * 24];
    for (int i = 0; i < 36; i++) {
        narrow[i] = (uint16_t)m.indices[i];
        soup[i] = packed[narrow[i]] = m.vertices[narrow[i]].position;
        memcpy(unaligned + 1 + 13 * narrow[i], &soup[i], sizeof *soup);
    }
    const heft_mesh views[] = {
        {.positions = {&m.vertices->position, sizeof *m.vertices},
         .indices = m.indices,
         .vertex_count = 24},
        {.positions = {packed, 0}, .indices = narrow, .index_size = 2, .vertex_count = 24},
        {.positions = {unaligned + 1, 13},
         .indices = m.indices,
         .index_size = 4,
         .vertex_count = 24},
        {.positions = {soup, 0}, .vertex_count = 36}};
    uint64_t hashes[COUNT_OF(views)];
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        heft_mesh view = views[i];
        view.triangle_count = 12;
        heft_debris *debris = break_view(&view, 8);
        hashes[i] = inspect_hash(debris);
        assert_null(debris->pieces->colours);
        assert_near(smash_total(debris).volume, 1, 1e-6);
    }
    assert_true(hashes[0] == hashes[1] && hashes[0] == hashes[2]);
    mesh_free(&m);
}

static void made_normals_are_smooth_on_a_ball_and_flat_on_a_box(void **state) {
    (void)state;
    for (int is_box = 0; is_box < 2; is_box++) {
        mesh m = {0};
        if (is_box) {
            figure_box(&m, origin, unit, 0);
        } else {
            figure_surface(&m, figure_sphere, 24, 12);
        }
        const heft_mesh view = {.positions = {&m.vertices->position, sizeof *m.vertices},
                                .indices = m.indices,
                                .vertex_count = m.vertex_count,
                                .triangle_count = m.triangle_count};
        heft_debris *debris = break_view(&view, 1);
        assert_near(least_outward(debris->pieces), is_box ? sqrt(1.0 / 3.0) : 1.0, 2e-3);
        heft_debris_release(debris);
        mesh_free(&m);
    }
}

static void winding_is_mended(void **state) {
    (void)state;
    for (uint32_t first = 0; first < 12; first++) {
        mesh m = {0};
        figure_box(&m, origin, unit, 0);
        figure_reverse(&m, first);
        assert_int_equal(expect_volume(&m, 1, 1e-6).flipped_triangles, 12 - first);
    }
    mesh m = {0};
    figure_box(&m, origin, heft_v3(2, 2, 2), 0);
    figure_box(&m, heft_v3(3, 0, 0), unit, 0);
    figure_reverse(&m, 12);
    assert_int_equal(expect_volume(&m, 9, 1e-5).flipped_triangles, 12);
}

// The host mirrors the positions and leaves the indices; its normals are mirrored or inside out.
static void a_mirrored_node_comes_out_right(void **state) {
    (void)state;
    for (int inside_out = 0; inside_out < 2; inside_out++) {
        mesh m = {0};
        figure_box(&m, origin, unit, 0);
        const heft_transform turned = {{7, -3, 12},
                                       heft_quat_from_angles((heft_angles){0.4f, 1.1f, -0.3f})};
        mesh_transform(&m, heft_v3(-2, 3, 0.5f), turned);
        figure_reverse(&m, 0);
        for (uint32_t i = 0; inside_out && i < m.vertex_count; i++) {
            m.vertices[i].normal = heft_scale(m.vertices[i].normal, -1);
        }
        heft_solid *solid = smash_prepare(&m, NULL);
        heft_vec3 eighths[8];
        for (uint32_t i = 0; i < 8; i++) {
            const heft_vec3 middle = {i & 1 ? 0.5f : -0.5f, i & 2 ? 0.75f : -0.75f,
                                      i & 4 ? 0.125f : -0.125f};
            eighths[i] = heft_transform_point(turned, middle);
        }
        heft_debris *debris = smash_at(solid, eighths, 8);
        assert_int_equal(debris->piece_count, 8);
        for (const heft_piece *piece = debris->pieces; piece < debris->pieces + 8; piece++) {
            assert_at_least(least_outward(piece), 0.1);
            assert_near_point(piece->centre, eighths[piece->cell], 1e-4);
            assert_near(piece->volume, 3.0 / 8, 1e-4);
        }
        assert_near(smash_total(debris).volume, 3, 1e-4);
        heft_solid_release(solid);
    }
}

static void a_hollow_stays_hollow_even_inside_out(void **state) {
    (void)state;
    for (int inside_out = 0; inside_out < 2; inside_out++) {
        mesh m = {0};
        figure_box(&m, origin, heft_v3(2, 2, 2), 0);
        figure_box(&m, origin, unit, 0);
        figure_reverse(&m, 12);
        figure_reverse(&m, inside_out ? 0 : 24);
        assert_int_equal(expect_volume(&m, 7, 1e-5).parts, 2);
    }
}

static void holes_are_filled_part_by_part(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, unit, 0);
    figure_box(&m, heft_v3(0.5f, 0.25f, 0.25f), heft_v3(1, 2, 1), 0);
    remove_triangles(&m, 16, 4); // a tube
    remove_triangles(&m, 4, 2);  // no floor
    const heft_repairs repairs = expect_volume(&m, 3, 1e-5);
    assert_int_equal(repairs.filled_holes, 3);
    assert_int_equal(repairs.thickened_sheets, 0);
}

static void a_hole_round_a_corner_is_filled_with_both_faces(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, heft_v3(3, 1, 1), 0);
    remove_triangles(&m, 8, 2);
    remove_triangles(&m, 4, 2);
    assert_int_equal(expect_volume(&m, 3, 1e-5).filled_holes, 1);
}

static void a_tile_with_no_underside_is_filled(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, heft_v3(4, 0.1f, 4), 0);
    remove_triangles(&m, 4, 2);
    assert_int_equal(expect_volume(&m, 1.6, 1e-5).filled_holes, 1);
}

// Up the outside of a square pipe, across its top and down its inside.
static heft_vec3 open_pipe(float u, float v) {
    static const heft_vec2 corners[] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}, {1, 1}};
    const heft_vec2 corner = corners[(int)heft_clamp(4.0f * u + 0.5f, 0, 4)];
    const float half = v < 0.5f ? 1.0f : 0.5f;
    return heft_v3(half * corner.x, v < 0.1f || v > 0.9f ? 0.0f : 3.0f, half * corner.y);
}

static void the_end_of_a_pipe_is_filled_as_a_ring(void **state) {
    (void)state;
    mesh m = {0};
    figure_surface(&m, open_pipe, 4, 3);
    heft_solid *solid = smash_prepare(&m, NULL);
    const inspection whole = smash_whole(solid);
    assert_near(whole.volume, 9, 1e-5);
    assert_near(whole.area, 24 + 12 + 3 + 3, 1e-5);
    heft_solid_release(solid);
}

static void hairline_cracks_are_welded(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, unit, 0);
    heft_random random = heft_random_seed(3);
    for (uint32_t i = 0; i < m.vertex_count; i++) {
        m.vertices[i].position.x += heft_random_range(&random, -3e-6f, 3e-6f);
    }
    const heft_repairs repairs = expect_volume(&m, 1, 1e-5);
    assert_int_equal(repairs.parts, 1);
    assert_int_equal(repairs.filled_holes, 0);
}

// As when two parts of a model are quantised, each on its own grid.
static void parts_that_rounding_has_moved_meet_as_before(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, unit, 0);
    const uint32_t first = m.vertex_count;
    figure_box(&m, origin, unit, 0);
    m.triangle_count -= 2;
    for (uint32_t i = first; i < m.vertex_count; i++) {
        m.vertices[i].position.y += 6e-5f;
    }
    const heft_repairs repairs = expect_volume(&m, 1, 1e-4);
    assert_int_equal(repairs.parts, 1);
    assert_int_equal(repairs.removed_triangles, 10);
}

static void doubled_and_collapsed_triangles_are_removed(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, unit, 0);
    mesh_add_triangle(&m, m.indices[1], m.indices[2], m.indices[0], 0);
    mesh_add_triangle(&m, 0, 0, 5, 0);
    assert_int_equal(expect_volume(&m, 1, 1e-6).removed_triangles, 2);
    for (int reversed = 0; reversed < 2; reversed++) {
        figure_box(&m, origin, unit, 0);
        figure_box(&m, origin, unit, 0);
        figure_reverse(&m, reversed ? 12 : 24);
        assert_int_equal(expect_volume(&m, 1, 1e-6).removed_triangles, 12);
    }
}

static void boxes_that_share_faces_and_edges_stay_solid(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, unit, 0);
    figure_box(&m, heft_v3(1, 0, 0), unit, 0);
    figure_box(&m, heft_v3(2, 1, 0), unit, 0);
    figure_box(&m, heft_v3(3, 2, 1), unit, 0);
    const heft_repairs repairs = expect_volume(&m, 4, 1e-5);
    assert_int_equal(repairs.parts, 4);
    assert_int_equal(repairs.filled_holes + repairs.thickened_sheets + repairs.flipped_triangles,
                     0);
}

static void a_fin_on_a_box_is_a_sheet(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, unit, 0);
    mesh_vertex tip = m.vertices[0];
    tip.position = heft_v3(-1.5f, 0, 0.5f);
    mesh_add_triangle(&m, 0, 1, mesh_add_vertex(&m, tip), 0);
    assert_int_equal(expect_volume(&m, 1 + 0.5 * 0.01, 1e-5).thickened_sheets, 1);
}

static void a_pane_and_a_banner_get_a_thickness(void **state) {
    (void)state;
    const double thickness = heft_fracture_default_def().sheet_thickness;
    mesh m = {0};
    figure_surface(&m, figure_pane, 1, 1);
    assert_int_equal(expect_volume(&m, 2 * thickness, 1e-7).thickened_sheets, 1);
    figure_surface(&m, figure_banner, 30, 8);
    assert_int_equal(expect_volume(&m, 2.25 * thickness, 0.1 * thickness).thickened_sheets, 1);
    figure_surface(&m, figure_banner, 30, 8);
    figure_surface(&m, figure_banner, 30, 8);
    figure_reverse(&m, m.triangle_count / 2);
    assert_int_equal(expect_volume(&m, 2.25 * thickness, 0.1 * thickness).thickened_sheets, 2);
}

static heft_vec3 sagging_cloth(float u, float v) {
    return heft_add(figure_pane(u, v),
                    heft_v3(0, 0, 0.3f * heft_sin(HEFT_PI * u) * heft_sin(HEFT_PI * v)));
}

static heft_vec3 dome(float u, float v) {
    return figure_sphere(u, 0.5f + 0.5f * v);
}

static heft_vec3 moebius_strip(float u, float v) {
    const float angle = u == 1.0f ? 0.0f : 2.0f * HEFT_PI * u;
    const float across = u == 1.0f ? 0.25f - 0.5f * v : 0.5f * v - 0.25f;
    const float radius = 1.0f + across * heft_cos(0.5f * angle);
    return heft_v3(radius * heft_cos(angle), across * heft_sin(0.5f * angle),
                   radius * heft_sin(angle));
}

static void a_dome_is_filled_but_a_cloth_is_not(void **state) {
    (void)state;
    mesh m = {0};
    figure_surface(&m, dome, 48, 12);
    assert_int_equal(expect_volume(&m, 2.0 * HEFT_PI / 3.0, 0.03).filled_holes, 1);
    figure_surface(&m, sagging_cloth, 16, 8);
    assert_int_equal(expect_volume(&m, 0.023, 0.002).thickened_sheets, 1);
    figure_surface(&m, moebius_strip, 48, 2);
    heft_solid *solid = smash_prepare(&m, NULL);
    assert_near(
        smash_total(smash(solid, HEFT_PATTERN_UNIFORM, 20, (heft_fracture_input){0})).volume,
        0.0314, 0.004);
    heft_solid_release(solid);
}

// A strip of a tube far narrower than a sheet is thick.
static heft_vec3 grass_blade(float u, float v) {
    return heft_v3(0.002f * heft_sin(u), v, 0.002f * heft_cos(u));
}

static void a_tightly_curled_sheet_is_not_turned_inside_out(void **state) {
    (void)state;
    mesh m = {0};
    figure_surface(&m, grass_blade, 4, 2);
    assert_int_equal(expect_volume(&m, 0.002 * 0.001, 1e-6).thickened_sheets, 1);
}

// Floats 9 km out are a millimetre apart, and no piece of this box would be thicker.
static void a_solid_too_small_to_divide_stays_whole(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, heft_v3(9000, 0, 0), heft_v3(0x1p-7f, 0x1p-7f, 0x1p-7f), 0);
    heft_solid *solid = smash_prepare(&m, NULL);
    heft_debris *debris = smash(solid, HEFT_PATTERN_UNIFORM, 2000, (heft_fracture_input){0});
    assert_int_equal(debris->site_count, 2000);
    assert_near(smash_total(debris).volume, 0x1p-21, 1e-12);
    heft_solid_release(solid);
}

// A cut through the corner makes a point at 0, which is another point, however near.
static void a_corner_a_hair_from_zero_keeps_its_triangles(void **state) {
    (void)state;
    mesh m = {0};
    figure_surface(&m, figure_pane, 2, 2);
    for (uint32_t i = 0; i < m.vertex_count; i++) {
        m.vertices[i].position.x += 1e-33f;
    }
    heft_solid *solid = smash_prepare(&m, NULL);
    for (int i = 1; i < 8; i++) {
        const heft_vec3 sites[] = {{0.1f * (float)i, 0, 0}, {-0.1f * (float)i, 0, 0}};
        assert_near(smash_total(smash_at(solid, sites, 2)).volume, 0.02, 1e-7);
    }
    heft_solid_release(solid);
}

static void size_and_distance_make_no_difference(void **state) {
    (void)state;
    static const float sizes[] = {1e-4f, 1, 1, 9000};
    static const float places[] = {0, 100, 9000, 0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        mesh m = {0};
        figure_box(&m, heft_scale(unit, places[i]), heft_scale(unit, sizes[i]), 0);
        heft_solid *solid = smash_prepare(&m, NULL);
        const double volume = (double)sizes[i] * sizes[i] * sizes[i];
        const heft_fracture_input input = {.point = heft_scale(unit, places[i])};
        assert_near(smash_total(smash(solid, HEFT_PATTERN_IMPACT, 50, input)).volume, volume,
                    1e-5 * volume);
        heft_solid_release(solid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_box_is_only_welded),
        cmocka_unit_test(every_layout_of_arrays_reads_the_same),
        cmocka_unit_test(made_normals_are_smooth_on_a_ball_and_flat_on_a_box),
        cmocka_unit_test(winding_is_mended),
        cmocka_unit_test(a_mirrored_node_comes_out_right),
        cmocka_unit_test(a_hollow_stays_hollow_even_inside_out),
        cmocka_unit_test(holes_are_filled_part_by_part),
        cmocka_unit_test(a_hole_round_a_corner_is_filled_with_both_faces),
        cmocka_unit_test(a_tile_with_no_underside_is_filled),
        cmocka_unit_test(the_end_of_a_pipe_is_filled_as_a_ring),
        cmocka_unit_test(hairline_cracks_are_welded),
        cmocka_unit_test(parts_that_rounding_has_moved_meet_as_before),
        cmocka_unit_test(doubled_and_collapsed_triangles_are_removed),
        cmocka_unit_test(boxes_that_share_faces_and_edges_stay_solid),
        cmocka_unit_test(a_fin_on_a_box_is_a_sheet),
        cmocka_unit_test(a_pane_and_a_banner_get_a_thickness),
        cmocka_unit_test(a_dome_is_filled_but_a_cloth_is_not),
        cmocka_unit_test(a_tightly_curled_sheet_is_not_turned_inside_out),
        cmocka_unit_test(a_solid_too_small_to_divide_stays_whole),
        cmocka_unit_test(a_corner_a_hair_from_zero_keeps_its_triangles),
        cmocka_unit_test(size_and_distance_make_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
