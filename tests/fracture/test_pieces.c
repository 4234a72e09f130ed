// What pieces are made of, and what is one piece.
#include "smash.h"

#include <heft/random.h>

static const heft_vec3 origin = {0, 0, 0};
static const heft_vec3 unit = {1, 1, 1};
static const heft_vec3 left_and_right[] = {{-1, 0, 0}, {1, 0, 0}};

static void a_half_box_has_the_textbook_mass(void **state) {
    (void)state;
    heft_solid *solid = smash_box(heft_v3(2, 3, 4));
    heft_debris *debris = smash_at(solid, left_and_right, 2);
    assert_int_equal(debris->piece_count, 2);
    const heft_piece *piece = &debris->pieces[1];
    const double mass = 12.0 * heft_fracture_default_def().density;
    assert_int_equal(piece->cell, 1);
    assert_near(piece->volume, 12, 1e-5);
    assert_near(piece->mass, mass, 1e-5 * mass);
    assert_near_point(piece->centre, heft_v3(0.5f, 0, 0), 1e-6);
    assert_near(piece->inertia.xx, mass * (9 + 16) / 12, 1e-5 * mass);
    assert_near(piece->inertia.yy, mass * (1 + 16) / 12, 1e-5 * mass);
    assert_near(piece->inertia.zz, mass * (1 + 9) / 12, 1e-5 * mass);
    assert_near(piece->inertia.xy, 0, 1e-5 * mass);
    assert_near(inspect_piece(piece).cut_area, 12, 1e-5);
    heft_debris_release(debris);
    heft_solid_release(solid);
}

// Half a unit cube, where x + y > 0: its mean of x * y about its centre is -1/36.
static void a_wedge_has_its_product_of_inertia(void **state) {
    (void)state;
    heft_solid *solid = smash_box(unit);
    heft_debris *debris = smash_at(solid, (const heft_vec3[]){{1, 1, 0}, {-1, -1, 0}}, 2);
    const heft_piece *piece = &debris->pieces[0];
    assert_near_point(piece->centre, heft_v3(1.0f / 6.0f, 1.0f / 6.0f, 0), 1e-6);
    assert_near(piece->inertia.xy / piece->mass, 1.0 / 36.0, 1e-6);
    assert_near(piece->inertia.xz / piece->mass, 0, 1e-6);
    assert_near(piece->inertia.yz / piece->mass, 0, 1e-6);
    heft_debris_release(debris);
    heft_solid_release(solid);
}

static void check_triangle(const heft_piece *piece, uint32_t triangle) {
    const uint32_t *indices = piece->indices + 3 * triangle;
    const heft_vertex *v = piece->vertices;
    const heft_vec3 side = heft_subtract(v[indices[1]].position, v[indices[0]].position);
    const heft_vec3 face =
        heft_cross(side, heft_subtract(v[indices[2]].position, v[indices[0]].position));
    const uint32_t material = piece->materials[triangle];
    for (int k = 0; k < 3; k++) {
        const heft_vertex *corner = &v[indices[k]];
        const heft_colour colour = piece->colours[indices[k]];
        assert_near(heft_dot(face, corner->normal), heft_length(face), 1e-6);
        if (material == HEFT_CUT_MATERIAL) {
            assert_near(colour.red, 1, 0);
            continue;
        }
        const float axes[3] = {corner->normal.x, corner->normal.y, corner->normal.z};
        assert_near(axes[material / 2], material % 2 ? 1 : -1, 1e-6);
        assert_near(corner->uv.x, corner->position.x, 1e-6);
        assert_near(corner->uv.y, corner->position.y, 1e-6);
        assert_near(colour.red, corner->position.z + 0.5f, 1e-6);
    }
    if (material == HEFT_CUT_MATERIAL) {
        const heft_vec2 a = v[indices[0]].uv;
        const heft_vec2 b = v[indices[1]].uv;
        assert_near(heft_length(heft_v3(b.x - a.x, b.y - a.y, 0)), 2.0f * heft_length(side), 1e-5);
    }
}

static void triangles_keep_their_material_and_attributes(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, unit, 0);
    for (uint32_t i = 0; i < m.triangle_count; i++) {
        m.materials[i] = i / 2;
    }
    for (uint32_t i = 0; i < m.vertex_count; i++) {
        m.vertices[i].colour[0] = m.vertices[i].position.z > 0.0f ? UINT8_MAX : 0;
    }
    heft_solid *solid = smash_prepare(&m, NULL);
    heft_fracture_def def = heft_fracture_default_def();
    def.cut_uv_scale = 2.0f;
    heft_debris *debris;
    assert_ok(heft_fracture(solid, &def, &(heft_fracture_input){0}, NULL, &debris));
    uint32_t seen = 0;
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        for (uint32_t k = 0; k < debris->pieces[i].triangle_count; k++) {
            check_triangle(&debris->pieces[i], k);
            const uint32_t material = debris->pieces[i].materials[k];
            seen |= 1u << (material == HEFT_CUT_MATERIAL ? 9 : material);
        }
    }
    assert_int_equal(seen, 0x23f);
    heft_debris_release(debris);
    heft_solid_release(solid);
}

static void a_cut_face_goes_round_two_holes(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, origin, heft_v3(4, 4, 4), 0);
    figure_box(&m, heft_v3(0, -1, 0), unit, 0);
    figure_box(&m, heft_v3(0, 1, 0.5f), unit, 0);
    figure_reverse(&m, 12);
    heft_solid *solid = smash_prepare(&m, NULL);
    heft_debris *debris = smash_at(solid, left_and_right, 2);
    assert_int_equal(debris->piece_count, 2);
    const inspection half = inspect_piece(&debris->pieces[0]);
    assert_near(half.cut_area, 16 - 2, 1e-5);
    assert_near(half.folded_area, 0, 1e-9);
    assert_near(half.volume, 32 - 1, 1e-5);
    heft_debris_release(debris);
    // A cavity that no cut opens stays in the piece round it.
    debris = smash_at(solid, (const heft_vec3[]){{0, -1, 0}, {0, 1, 0}}, 2);
    assert_int_equal(debris->piece_count, 2);
    assert_near(debris->pieces[0].volume, 32 - 1, 1e-5);
    heft_debris_release(debris);
    heft_solid_release(solid);
}

// Three slabs, of which the middle one cuts the ring twice.
static heft_debris *slice_ring(void) {
    mesh m = {0};
    figure_surface(&m, figure_torus, 32, 12);
    heft_solid *solid = smash_prepare(&m, NULL);
    heft_debris *debris =
        smash_at(solid, (const heft_vec3[]){{-0.6f, 0, 0}, {0, 0, 0}, {0.6f, 0, 0}}, 3);
    heft_solid_release(solid);
    return debris;
}

static void separate_chunks_in_a_cell_are_separate_pieces(void **state) {
    (void)state;
    heft_debris *debris = slice_ring();
    assert_int_equal(debris->piece_count, 4);
    assert_int_equal(debris->pieces[1].cell, 1);
    assert_int_equal(debris->pieces[2].cell, 1);
    assert_near(fabsf(debris->pieces[1].centre.z), 1, 0.03);
    assert_near_point(debris->pieces[2].centre, heft_scale(debris->pieces[1].centre, -1), 1e-3);
    heft_debris_release(debris);
}

static void a_ladder_keeps_its_rungs_and_parts_its_rails(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, heft_v3(-0.5f, 0, 0), heft_v3(0.1f, 3, 0.1f), 0);
    figure_box(&m, heft_v3(0.5f, 0, 0), heft_v3(0.1f, 3, 0.1f), 0);
    figure_box(&m, heft_v3(0, -1, 0), heft_v3(1, 0.05f, 0.05f), 0);   // runs into the rails
    figure_box(&m, heft_v3(0, 1, 0), heft_v3(0.9f, 0.05f, 0.05f), 0); // only touches them
    heft_solid *solid = smash_prepare(&m, NULL);
    heft_debris *debris = smash_at(solid, (const heft_vec3[]){{0, -1, 0}, {0, 0, 0}, {0, 1, 0}}, 3);
    assert_int_equal(debris->piece_count, 4);
    assert_near_point(debris->pieces[0].centre, heft_v3(0, -1, 0), 1e-5);
    assert_near(debris->pieces[1].centre.x * debris->pieces[2].centre.x, -0.25, 1e-5);
    assert_near_point(debris->pieces[3].centre, heft_v3(0, 1, 0), 1e-5);
    heft_debris_release(debris);
    heft_solid_release(solid);
}

static uint32_t count_pieces(mesh *m) {
    heft_solid *solid = smash_prepare(m, NULL);
    heft_debris *debris = smash_at(solid, &origin, 1);
    const uint32_t count = debris->piece_count;
    heft_debris_release(debris);
    heft_solid_release(solid);
    return count;
}

static void only_real_contact_joins_parts(void **state) {
    (void)state;
    mesh m = {0};
    figure_surface(&m, figure_sphere, 16, 8);
    figure_box(&m, origin, heft_v3(0.2f, 0.2f, 0.2f), 0);
    assert_int_equal(count_pieces(&m), 1); // buried, with no surfaces meeting
    figure_surface(&m, figure_torus, 16, 8);
    figure_box(&m, origin, heft_v3(0.2f, 0.2f, 0.2f), 0);
    assert_int_equal(count_pieces(&m), 2); // within the bounds, but in the hole
    figure_box(&m, origin, unit, 0);
    figure_box(&m, heft_v3(1.001f, 0, 0), unit, 0);
    assert_int_equal(count_pieces(&m), 2);
}

static void a_piece_of_a_piece_keeps_its_volume(void **state) {
    (void)state;
    const heft_fracture_def def = heft_fracture_default_def();
    for (uint64_t seed = 0; seed < 20; seed++) {
        heft_solid *solid = smash_box(unit);
        double volume = 1.0;
        for (uint32_t depth = 0; depth < 4; depth++) {
            heft_debris *debris = smash(solid, (heft_pattern)((seed + depth) % 5), 6,
                                        (heft_fracture_input){.seed = seed});
            heft_solid_release(solid);
            const heft_piece *piece = &debris->pieces[seed % debris->piece_count];
            const heft_mesh view = heft_piece_mesh(piece);
            heft_repairs repairs;
            assert_ok(heft_solid_prepare(&view, &def, NULL, &solid, &repairs));
            assert_int_equal(
                repairs.filled_holes + repairs.thickened_sheets + repairs.flipped_triangles, 0);
            const double next = piece->volume;
            assert_near(smash_total(debris).volume, volume, 1e-4 * volume);
            volume = next;
        }
        heft_solid_release(solid);
    }
}

static float reach_along(const heft_vec3 *first, size_t stride, uint32_t count, heft_vec3 way) {
    float reach = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        reach =
            heft_max(reach, heft_dot(way, *(const heft_vec3 *)((const char *)first + i * stride)));
    }
    return reach;
}

static void a_hull_lies_on_its_piece_and_nearly_spans_it(void **state) {
    (void)state;
    mesh m = {0};
    figure_surface(&m, figure_rock, 64, 32);
    mesh_transform(&m, heft_v3(3, 1, 0.05f), (heft_transform){origin, heft_quat_from_yaw(0.7f)});
    heft_solid *solid = smash_prepare(&m, NULL);
    heft_debris *debris = smash(solid, HEFT_PATTERN_UNIFORM, 12, (heft_fracture_input){0});
    heft_random random = heft_random_seed(1);
    for (uint32_t i = 0; i < 100 * debris->piece_count; i++) {
        const heft_piece *p = &debris->pieces[i / 100];
        const float yaw = i % 100 < 2 ? 0.7f : heft_random_range(&random, -HEFT_PI, HEFT_PI);
        const heft_vec3 way = heft_direction(
            yaw, i % 100 < 2 ? HEFT_PI * (float)(i % 2) : heft_random_range(&random, -1.5f, 1.5f));
        const float reach =
            reach_along(&p->vertices->position, sizeof *p->vertices, p->vertex_count, way);
        const float width = reach + reach_along(&p->vertices->position, sizeof *p->vertices,
                                                p->vertex_count, heft_scale(way, -1));
        assert_between(reach - reach_along(p->hull, sizeof *p->hull, p->hull_count, way), 0,
                       0.1f * width);
    }
    heft_debris_release(debris);
    heft_solid_release(solid);
}

static void a_point_finds_its_piece(void **state) {
    (void)state;
    heft_debris *debris = slice_ring();
    // Inside, on the surface, just outside, in the hole and far away.
    static const heft_vec3 points[] = {{0, 0, 1},    {0, 0, -1},    {0.29f, 0, -1}, {1.25f, 0, 0},
                                       {0, 0.3f, 1}, {-0.2f, 0, 0}, {0, 0, 0.2f},   {500, 9, 0}};
    static const heft_vec3 centres[] = {{0, 0, 1}, {0, 0, -1},     {0, 0, -1}, {0.75f, 0, 0},
                                        {0, 0, 1}, {-0.75f, 0, 0}, {0, 0, 1},  {0.75f, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        uint32_t piece;
        assert_ok(heft_debris_find(debris, points[i], &piece));
        assert_near_point(debris->pieces[piece].centre, centres[i], 0.05);
    }
    heft_debris_release(debris);
}

static void pieces_fly_from_the_hit(void **state) {
    (void)state;
    heft_solid *solid = smash_box(unit);
    const heft_fracture_def def = heft_fracture_default_def();
    heft_fracture_input input = {.point = {0.1f, 0, 0.5f}};
    heft_debris *resting = smash(solid, HEFT_PATTERN_IMPACT, 24, input);
    input.strength = 1.0f;
    heft_debris *burst = smash(solid, HEFT_PATTERN_IMPACT, 24, input);
    input.direction = heft_v3(0, 0, -7);
    heft_debris *pushed = smash(solid, HEFT_PATTERN_IMPACT, 24, input);
    for (uint32_t i = 0; i < burst->piece_count; i++) {
        const heft_piece *piece = &burst->pieces[i];
        const heft_vec3 away = heft_normalize(heft_subtract(piece->centre, input.point));
        const float share = heft_length(piece->velocity) / def.launch_speed;
        assert_near_point(resting->pieces[i].velocity, origin, 0);
        assert_near_point(resting->pieces[i].spin, origin, 0);
        assert_near_point(heft_normalize(piece->velocity), away, 1e-5);
        assert_between(share, 0.3, 1);
        assert_between(heft_length(piece->spin), 1e-3, def.launch_spin);
        assert_near_point(heft_subtract(pushed->pieces[i].velocity, piece->velocity),
                          heft_v3(0, 0, -share * def.launch_push), 1e-5);
    }
    heft_debris_release(resting);
    heft_debris_release(burst);
    heft_debris_release(pushed);
    heft_solid_release(solid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_half_box_has_the_textbook_mass),
        cmocka_unit_test(a_wedge_has_its_product_of_inertia),
        cmocka_unit_test(triangles_keep_their_material_and_attributes),
        cmocka_unit_test(a_cut_face_goes_round_two_holes),
        cmocka_unit_test(separate_chunks_in_a_cell_are_separate_pieces),
        cmocka_unit_test(a_ladder_keeps_its_rungs_and_parts_its_rails),
        cmocka_unit_test(only_real_contact_joins_parts),
        cmocka_unit_test(a_piece_of_a_piece_keeps_its_volume),
        cmocka_unit_test(a_hull_lies_on_its_piece_and_nearly_spans_it),
        cmocka_unit_test(a_point_finds_its_piece),
        cmocka_unit_test(pieces_fly_from_the_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
