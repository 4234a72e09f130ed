// Bad arguments, the limits, and an allocator that fails.
#include "smash.h"
#include "support/ledger.h"

static heft_mesh view_of(const mesh *m) {
    return (heft_mesh){.positions = {&m->vertices->position, sizeof *m->vertices},
                       .normals = {&m->vertices->normal, sizeof *m->vertices},
                       .uvs = {&m->vertices->uv, sizeof *m->vertices},
                       .indices = m->indices,
                       .vertex_count = m->vertex_count,
                       .triangle_count = m->triangle_count};
}

// Also checks that a failure gives no solid and keeps no memory.
static heft_status try_prepare(heft_mesh view) {
    const heft_fracture_def def = heft_fracture_default_def();
    ledger accounts = {0};
    const heft_allocator allocator = ledger_allocator(&accounts);
    heft_solid *solid = (heft_solid *)&accounts;
    const heft_status status = heft_solid_prepare(&view, &def, &allocator, &solid, NULL);
    assert_true((solid != NULL) == (status == HEFT_OK));
    heft_solid_release(solid);
    assert_int_equal(accounts.blocks, 0);
    return status;
}

static heft_status try_fracture(const heft_solid *solid, heft_fracture_def def,
                                heft_fracture_input input) {
    ledger accounts = {0};
    const heft_allocator allocator = ledger_allocator(&accounts);
    heft_debris *debris = (heft_debris *)&accounts;
    const heft_status status = heft_fracture(solid, &def, &input, &allocator, &debris);
    assert_true((debris != NULL) == (status == HEFT_OK));
    assert_true(!debris || !inspect_cell(debris, INSPECT_EVERY_CELL).fault);
    heft_debris_release(debris);
    assert_int_equal(accounts.blocks, 0);
    return status;
}

static void null_pointers_are_refused(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, heft_v3(0, 0, 0), heft_v3(1, 1, 1), 0);
    const heft_mesh view = view_of(&m);
    const heft_fracture_def def = heft_fracture_default_def();
    const heft_fracture_input input = {0};
    const heft_allocator empty = {0};
    heft_solid *solid;
    heft_debris *debris;
    uint32_t piece = 7;
    assert_int_equal(heft_solid_prepare(NULL, &def, NULL, &solid, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_solid_prepare(&view, NULL, NULL, &solid, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_solid_prepare(&view, &def, &empty, &solid, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_solid_prepare(&view, &def, NULL, NULL, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_solid_prepare(&view, &(heft_fracture_def){0}, NULL, &solid, NULL),
                     HEFT_ERROR_DEF);
    solid = smash_prepare(&m, NULL);
    assert_int_equal(heft_fracture(NULL, &def, &input, NULL, &debris), HEFT_ERROR_NULL);
    assert_int_equal(heft_fracture(solid, NULL, &input, NULL, &debris), HEFT_ERROR_NULL);
    assert_int_equal(heft_fracture(solid, &def, NULL, NULL, &debris), HEFT_ERROR_NULL);
    assert_int_equal(heft_fracture(solid, &def, &input, &empty, &debris), HEFT_ERROR_NULL);
    assert_int_equal(heft_fracture(solid, &def, &input, NULL, NULL), HEFT_ERROR_NULL);
    debris = smash(solid, HEFT_PATTERN_IMPACT, 4, input);
    assert_int_equal(heft_debris_find(NULL, input.point, &piece), HEFT_ERROR_NULL);
    assert_int_equal(heft_debris_find(debris, input.point, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_debris_find(debris, heft_v3(0, NAN, 0), &piece), HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_debris_find(debris, heft_v3(0, 0, INFINITY), &piece),
                     HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_debris_find(debris, heft_v3(1e30f, 0, 0), &piece), HEFT_ERROR_RANGE);
    assert_int_equal(piece, 7);
    assert_int_equal(try_prepare(heft_piece_mesh(NULL)), HEFT_ERROR_EMPTY_MESH);
    heft_debris_release(debris);
    heft_debris_release(NULL);
    heft_solid_release(solid);
    heft_solid_release(NULL);
}

static void bad_vertices_are_refused(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, heft_v3(0, 0, 0), heft_v3(1, 1, 1), 0);
    mesh_vertex *v = &m.vertices[5];
    float *const numbers[] = {&v->position.x, &v->position.z, &v->normal.y, &v->uv.y};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const float kept = *numbers[i];
        *numbers[i] = NAN;
        assert_int_equal(try_prepare(view_of(&m)), HEFT_ERROR_NOT_FINITE);
        *numbers[i] = -INFINITY;
        assert_int_equal(try_prepare(view_of(&m)), HEFT_ERROR_NOT_FINITE);
        *numbers[i] = kept;
    }
    v->position.y = 10001.0f;
    assert_int_equal(try_prepare(view_of(&m)), HEFT_ERROR_LIMIT);
    for (uint32_t i = 0; i < m.vertex_count; i++) {
        m.vertices[i].position = heft_v3((float)i, 2.0f * (float)i, 0);
    }
    assert_int_equal(try_prepare(view_of(&m)), HEFT_ERROR_EMPTY_MESH);
    mesh_free(&m);
}

static void bad_arrays_are_refused(void **state) {
    (void)state;
    mesh m = {0};
    figure_box(&m, heft_v3(0, 0, 0), heft_v3(1, 1, 1), 0);
    heft_mesh views[8];
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        views[i] = view_of(&m);
    }
    views[0].vertex_count--;
    views[1].indices = NULL;
    views[2].triangle_count = 0;
    views[3].positions.data = NULL;
    views[4].index_size = 3;
    views[5].uvs.stride = 4;
    views[6].triangle_count = HEFT_MAX_FRACTURE_TRIANGLES + 1;
    views[7].vertex_count = UINT32_MAX;
    static const heft_status expected[] = {
        HEFT_ERROR_INDEX, HEFT_ERROR_INDEX, HEFT_ERROR_EMPTY_MESH, HEFT_ERROR_NULL,
        HEFT_ERROR_RANGE, HEFT_ERROR_RANGE, HEFT_ERROR_LIMIT,      HEFT_ERROR_LIMIT};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        assert_int_equal(try_prepare(views[i]), expected[i]);
    }
    for (uint32_t i = 0; i < m.triangle_count; i++) {
        m.indices[3 * i] = m.indices[3 * i + 1];
    }
    assert_int_equal(try_prepare(view_of(&m)), HEFT_ERROR_EMPTY_MESH);
    mesh_free(&m);
}

static void bad_blows_are_refused(void **state) {
    (void)state;
    heft_solid *solid = smash_box(heft_v3(1, 1, 1));
    heft_fracture_def def = heft_fracture_default_def();
    const heft_vec3 sites[] = {{0, 0, 0}, {0, NAN, 0}};
    const struct {
        heft_fracture_input input;
        heft_status status;
    } cases[] = {{{.point = {NAN, 0, 0}}, HEFT_ERROR_NOT_FINITE},
                 {{.direction = {0, INFINITY, 0}}, HEFT_ERROR_NOT_FINITE},
                 {{.grain = {0, 0, NAN}}, HEFT_ERROR_NOT_FINITE},
                 {{.strength = NAN}, HEFT_ERROR_NOT_FINITE},
                 {{.strength = -1}, HEFT_ERROR_RANGE},
                 {{.point = {1e30f, 0, 0}}, HEFT_ERROR_RANGE},
                 {{.sites = sites, .site_count = 2}, HEFT_ERROR_NOT_FINITE},
                 {{.site_count = 2}, HEFT_ERROR_NULL},
                 {{.sites = sites, .site_count = HEFT_MAX_FRACTURE_PIECES + 1}, HEFT_ERROR_LIMIT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(try_fracture(solid, def, cases[i].input), cases[i].status);
    }
    for (def.pattern = 0; def.pattern < HEFT_PATTERN_COUNT; def.pattern++) {
        assert_ok(try_fracture(solid, def,
                               (heft_fracture_input){.point = {1e7f, -1e7f, 3}, .strength = 1e7f}));
    }
    assert_int_equal(try_fracture(solid, def, (heft_fracture_input){0}), HEFT_ERROR_DEF);
    def = heft_fracture_default_def();
    def.pieces = HEFT_MAX_FRACTURE_PIECES + 1;
    assert_int_equal(try_fracture(solid, def, (heft_fracture_input){0}), HEFT_ERROR_DEF);
    heft_solid_release(solid);
}

// It needs every repair, and its pieces need joining.
static mesh make_troubled_mesh(void) {
    mesh m = {0};
    figure_box(&m, heft_v3(0, 0, 0), heft_v3(0.5f, 0.5f, 0.5f), 0);
    figure_surface(&m, figure_pane, 2, 2);
    figure_reverse(&m, 0);
    figure_surface(&m, figure_pane, 2, 2);
    figure_surface(&m, figure_rock, 16, 8);
    figure_surface(&m, figure_torus, 16, 8);
    figure_box(&m, heft_v3(1, 0, 0), heft_v3(1, 1, 1), 0);
    figure_reverse(&m, m.triangle_count - 4);
    m.triangle_count -= 2;
    m.vertices[m.vertex_count - 5].position.x += 2e-6f;
    mesh_add_triangle(&m, m.indices[0], m.indices[1], m.indices[2], 0);
    return m;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    mesh m = make_troubled_mesh();
    heft_mesh view = view_of(&m);
    view.normals.data = NULL;
    view.colours = view.positions;
    const heft_fracture_def def = heft_fracture_default_def();
    heft_status status = HEFT_ERROR_MEMORY;
    size_t failing = 0;
    while (status != HEFT_OK) {
        ledger accounts = {.failing = ++failing};
        const heft_allocator allocator = ledger_allocator(&accounts);
        heft_solid *solid;
        heft_debris *debris = NULL;
        status = heft_solid_prepare(&view, &def, &allocator, &solid, NULL);
        if (status == HEFT_OK) {
            status = heft_fracture(solid, &def, &(heft_fracture_input){0}, &allocator, &debris);
        }
        assert_int_equal(status, accounts.requests >= failing ? HEFT_ERROR_MEMORY : HEFT_OK);
        heft_debris_release(debris);
        heft_solid_release(solid);
        assert_int_equal(accounts.blocks, 0);
    }
    assert_at_least(failing, 50);
    mesh_free(&m);
}

static void the_most_pieces_can_be_cut(void **state) {
    (void)state;
    heft_solid *solid = smash_box(heft_v3(1, 1, 1));
    for (int pattern = HEFT_PATTERN_IMPACT; pattern <= HEFT_PATTERN_SPLINTER; pattern++) {
        heft_debris *debris =
            smash(solid, (heft_pattern)pattern, HEFT_MAX_FRACTURE_PIECES, (heft_fracture_input){0});
        assert_at_least(debris->piece_count, 0.99 * HEFT_MAX_FRACTURE_PIECES);
        assert_near(smash_total(debris).volume, 1, 1e-5);
    }
    heft_solid_release(solid);
}

static void the_most_triangles_can_be_cut(void **state) {
    (void)state;
    mesh m = {0};
    figure_surface(&m, figure_torus, HEFT_MAX_FRACTURE_TRIANGLES / 1000, 500);
    assert_int_equal(m.triangle_count, HEFT_MAX_FRACTURE_TRIANGLES);
    heft_solid *solid = smash_prepare(&m, NULL);
    const inspection total =
        smash_total(smash(solid, HEFT_PATTERN_IMPACT, 32, (heft_fracture_input){0}));
    assert_near(total.volume, 2.0 * HEFT_PI * HEFT_PI / 16.0, 1e-4);
    assert_at_most(total.folded_area, 1e-6);
    heft_solid_release(solid);
}

// Each site on one line neighbours each on the other.
static void sites_with_too_many_faces_are_refused(void **state) {
    (void)state;
    enum {
        COUNT = 4000
    };
    static heft_vec3 sites[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const float along = (float)i / COUNT - 0.5f;
        sites[i] = i % 2 ? heft_v3(along, 0.25f, 0) : heft_v3(0, -0.25f, along);
    }
    heft_solid *solid = smash_box(heft_v3(1, 1, 1));
    const heft_fracture_input input = {.sites = sites, .site_count = COUNT};
    assert_int_equal(try_fracture(solid, heft_fracture_default_def(), input), HEFT_ERROR_LIMIT);
    heft_solid_release(solid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_pointers_are_refused),
        cmocka_unit_test(bad_vertices_are_refused),
        cmocka_unit_test(bad_arrays_are_refused),
        cmocka_unit_test(bad_blows_are_refused),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(the_most_pieces_can_be_cut),
        cmocka_unit_test(the_most_triangles_can_be_cut),
        cmocka_unit_test(sites_with_too_many_faces_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
