// Solids with a `wall_thickness`.
#include "smash.h"

static heft_debris *smash_hollow(mesh *m, heft_pattern pattern, float wall) {
    heft_fracture_def def = heft_fracture_default_def();
    def.wall_thickness = wall;
    heft_solid *solid;
    heft_repairs repairs;
    assert_ok(pieces_prepare(m, &def, &solid, &repairs));
    assert_int_equal(repairs.hollowed_parts, 1);
    heft_debris *debris = smash(solid, pattern, 24, (heft_fracture_input){.point = {0, 0, 0.5f}});
    heft_solid_release(solid);
    mesh_free(m);
    return debris;
}

// The share of the volume in pieces whose inertia is that of something long and flat.
static float share_in_boards(const heft_debris *debris, float length) {
    float boards = 0, total = 0;
    for (const heft_piece *p = debris->pieces; p < debris->pieces + debris->piece_count; p++) {
        const heft_breakage whole = {0};
        heft_piece_body body;
        assert_ok(heft_breakage_body(&whole, p, &body));
        const heft_vec3 m = heft_scale(body.moments, 12.0f / p->mass);
        const float least = heft_min(m.x, heft_min(m.y, m.z));
        const float most = heft_max(m.x, heft_max(m.y, m.z));
        boards += sqrtf(most) > 0.8f * length && sqrtf(least) < 0.4f * length ? p->volume : 0;
        total += p->volume;
    }
    return boards / total;
}

static void a_hollow_box_splinters_into_planks(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, heft_v3(0, 0, 0), heft_v3(1, 1, 1), 0);
    heft_debris *debris = smash_hollow(&m, HEFT_PATTERN_SPLINTER, 0.04f);
    assert_at_least(share_in_boards(debris, 1), 0.7);
    assert_near(smash_total(debris).volume, 1 - pow(0.92, 3), 0.005);
}

static heft_vec3 barrel(float u, float v) {
    static const heft_vec2 outline[] = {{0, -0.6f},    {0.36f, -0.6f}, {0.45f, -0.2f},
                                        {0.45f, 0.2f}, {0.36f, 0.6f},  {0, 0.6f}};
    const heft_vec2 at = outline[(int)(5 * v + 0.5f)];
    const heft_vec3 way = heft_direction(u < 1 ? 2 * HEFT_PI * u : 0, 0);
    return heft_v3(at.x * way.x, at.y, at.x * way.z);
}

static void a_hollow_barrel_splinters_into_upright_staves(void **state) {
    (void)state;
    mesh m = {0};
    figure_surface(&m, barrel, 16, 5);
    heft_debris *debris = smash_hollow(&m, HEFT_PATTERN_SPLINTER, 0.03f);
    uint32_t upright = 0;
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        upright += debris->pieces[i].high.y - debris->pieces[i].low.y > 1.0f;
    }
    assert_at_least(upright, 10);
    assert_at_least(share_in_boards(debris, 1.2f), 0.6);
    heft_debris_release(debris);
}

static void a_hollow_urn_shatters_into_shards_of_its_own_colour(void **state) {
    (void)state;
    mesh m = {0};
    figure_surface(&m, figure_vase, 24, 14);
    for (uint32_t i = 0; i < m.vertex_count; i++) {
        m.vertices[i].colour[1] = m.vertices[i].colour[2] = 0;
    }
    heft_debris *debris = smash_hollow(&m, HEFT_PATTERN_IMPACT, 0.015f);
    for (const heft_piece *p = debris->pieces; p < debris->pieces + debris->piece_count; p++) {
        for (uint32_t i = 0; i < 3 * p->triangle_count; i++) {
            assert_near(p->colours[p->indices[i]].green, p->materials[i / 3] == HEFT_CUT_MATERIAL,
                        0);
        }
    }
    const inspection total = smash_total(debris);
    assert_at_most(total.cut_area, 0.15 * total.area);
    assert_near(2 * total.volume / (total.area - total.cut_area), 0.015, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hollow_box_splinters_into_planks),
        cmocka_unit_test(a_hollow_barrel_splinters_into_upright_staves),
        cmocka_unit_test(a_hollow_urn_shatters_into_shards_of_its_own_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
