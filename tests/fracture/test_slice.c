// Slices, and the vertex data that they carry.
#include "smash.h"
#include "support/corpus.h"
#include "support/draw.h"
#include "support/ledger.h"

#include <heft/slice.h>

static heft_debris *slice(const heft_solid *solid, heft_vec3 point, heft_vec3 normal) {
    const heft_fracture_def def = heft_fracture_default_def();
    const heft_fracture_input blow = {.point = point, .strength = 1};
    heft_debris *debris;
    assert_ok(heft_slice(solid, &def, &blow, normal, NULL, &debris));
    assert_null(inspect_cell(debris, INSPECT_EVERY_CELL).fault);
    return debris;
}

static void any_plane_parts_a_solid_and_its_vertices_know_their_sources(void **state) {
    (void)state;
    figure_shape *const shapes[] = {figure_torus, figure_knot, figure_rock, figure_vase};
    heft_random random = heft_random_seed(3);
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        mesh m = {0};
        figure_surface(&m, shapes[shape], 32, 12);
        const heft_fracture_def def = heft_fracture_default_def();
        heft_solid *solid;
        assert_ok(pieces_prepare(&m, &def, &solid, NULL));
        const double whole = smash_whole(solid).volume;
        for (int round = 0; round < 12; round++) {
            const heft_vec3 point = draw_vector(&random, 0.3f);
            const heft_vec3 normal = heft_normalize(draw_vector(&random, 1));
            heft_debris *debris = slice(solid, point, normal);
            for (const heft_piece *p = debris->pieces; p < debris->pieces + debris->piece_count;
                 p++) {
                const float side = p->cell == 0 ? -1.0f : 1.0f;
                heft_vec3 *carried = memory_take(p->vertex_count, sizeof *carried);
                const heft_stream positions = {&m.vertices->position, sizeof *m.vertices};
                assert_ok(heft_slice_carry(p, positions, 3, m.vertex_count, &carried->x));
                for (uint32_t i = 0; i < p->vertex_count; i++) {
                    const heft_vec3 at = p->vertices[i].position;
                    assert_at_least(side * heft_dot(heft_subtract(at, point), normal), -1e-5);
                    assert_near_point(carried[i], at, 1e-5);
                }
                assert_at_least(side * heft_dot(p->velocity, normal), 0.1);
                free(carried);
            }
            assert_near(inspect_cell(debris, 0).cut_area, inspect_cell(debris, 1).cut_area, 1e-5);
            assert_near(smash_total(debris).volume, whole, 1e-5 * whole);
        }
        heft_solid_release(solid);
        mesh_free(&m);
    }
}

static void a_plane_that_misses_or_lies_in_a_face_leaves_one_piece(void **state) {
    (void)state;
    heft_solid *solid = smash_box(heft_v3(1, 1, 1));
    const float heights[] = {0.5f, 3.0f, 9000.0f, -0.5f, -7.0f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        heft_debris *debris = slice(solid, heft_v3(0, heights[i], 0), heft_v3(0, 1, 0));
        assert_int_equal(debris->piece_count, 1);
        assert_int_equal(debris->pieces[0].cell, heights[i] < 0);
        assert_near(smash_total(debris).volume, 1, 1e-5);
    }
    heft_solid_release(solid);
}

// Where a vertex goes when each joint has a pose of its own.
static heft_vec3 skinned(heft_vec3 position, const uint16_t joints[4], const float weights[4]) {
    heft_vec3 sum = {0, 0, 0};
    for (int i = 0; i < 4; i++) {
        heft_random random = heft_random_seed(joints[i]);
        const heft_vec3 shift = draw_vector(&random, 0.05f);
        const heft_transform pose = {shift, heft_quat_from_vector(draw_vector(&random, 0.1f))};
        sum = heft_add_scaled(sum, heft_transform_point(pose, position), weights[i]);
    }
    return sum;
}

// Posed, each vertex of the halves lies where its place on the whole mesh does. Returns the share
// of them that the pose moves by a centimetre.
static float check_posed_halves(const mesh *m, heft_vec3 normal) {
    const heft_fracture_def def = heft_fracture_default_def();
    const mesh_bounds bounds = mesh_measure(m);
    heft_solid *solid;
    assert_ok(pieces_prepare(m, &def, &solid, NULL));
    heft_debris *debris = slice(solid, heft_lerp(bounds.low, bounds.high, 0.52f), normal);
    assert_at_least(inspect_cell(debris, 0).cut_area, 1e-3);
    const heft_bone_weights skin = {{m->skin->joints, sizeof *m->skin},
                                    {m->skin->weights, sizeof *m->skin},
                                    .vertex_count = m->vertex_count};
    uint32_t moved = 0, total = 0;
    for (const heft_piece *p = debris->pieces; p < debris->pieces + debris->piece_count; p++) {
        uint16_t *joints = memory_take(p->vertex_count, 4 * sizeof *joints);
        float *weights = memory_take(p->vertex_count, 4 * sizeof *weights);
        assert_ok(heft_slice_carry_skin(p, &skin, joints, weights));
        for (size_t i = 0; i < p->vertex_count; i++) {
            const heft_vec3 at = p->vertices[i].position;
            const float *w = weights + 4 * i;
            heft_vec3 expected = {0, 0, 0};
            for (int k = 0; k < 3; k++) {
                const mesh_skin *source = &m->skin[p->sources[i].vertices[k]];
                expected = heft_add_scaled(expected, skinned(at, source->joints, source->weights),
                                           p->sources[i].weights[k]);
            }
            assert_near(w[0] + w[1] + w[2] + w[3], 1, 1e-4);
            // A fifth joint is dropped, which is all that may differ.
            assert_near_point(skinned(at, joints + 4 * i, w), expected, w[3] > 0 ? 0.03 : 1e-4);
            moved += heft_distance(expected, at) > 0.01f;
            total++;
        }
        free(joints);
        free(weights);
    }
    heft_debris_release(debris);
    heft_solid_release(solid);
    return (float)moved / (float)total;
}

static void a_skinned_mesh_still_bends_when_it_is_sliced(void **state) {
    (void)state;
    mesh m = {0};
    figure_surface(&m, figure_sphere, 16, 9);
    m.skin = memory_take(m.vertex_capacity, sizeof *m.skin);
    for (uint32_t i = 0; i < m.vertex_count; i++) {
        const float along = 3.0f * (m.vertices[i].position.y + 1.0f);
        const uint16_t joint = (uint16_t)along;
        const float share = along - (float)joint;
        m.skin[i] = (mesh_skin){{joint, (uint16_t)(joint + 1)}, {1 - share, share}};
    }
    assert_at_least(check_posed_halves(&m, heft_v3(0.4f, 1, 0)), 0.9);
    mesh_free(&m);
}

static void real_rigs_still_bend_when_they_are_sliced(void **state) {
    (void)state;
    static const char *const names[] = {"kaykit_knight.glb", "cesium_man.gltf"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        model rig;
        failure error;
        assert_true(model_load_rigged(&rig, corpus_file("rigs", names[i]), &error));
        assert_non_null(rig.mesh.skin);
        assert_at_least(check_posed_halves(&rig.mesh, heft_v3(0.5f, 1, 0.2f)), 0.9);
        model_free(&rig);
    }
}

static void bad_slices_are_refused_and_keep_no_memory(void **state) {
    (void)state;
    heft_solid *solid = smash_box(heft_v3(1, 1, 1));
    heft_fracture_def def = heft_fracture_default_def();
    def.hulls = HEFT_MAX_HULLS;
    const heft_fracture_input blow = {0};
    const heft_vec3 up = {0, 1, 0};
    heft_debris *debris;
    assert_int_equal(heft_slice(solid, &def, &blow, heft_v3(0, 0, 0), NULL, &debris),
                     HEFT_ERROR_RANGE);
    assert_int_equal(heft_slice(solid, &def, &blow, heft_v3(NAN, 0, 0), NULL, &debris),
                     HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_slice(NULL, &def, &blow, up, NULL, &debris), HEFT_ERROR_NULL);
    for (size_t failing = 1; !debris; failing++) {
        ledger accounts = {.failing = failing};
        const heft_allocator allocator = ledger_allocator(&accounts);
        const heft_status status = heft_slice(solid, &def, &blow, up, &allocator, &debris);
        assert_int_equal(status, accounts.requests < failing ? HEFT_OK : HEFT_ERROR_MEMORY);
        heft_debris_release(debris);
        assert_int_equal(accounts.blocks, 0);
    }
    float data[64] = {0}, carried[64];
    debris = slice(solid, blow.point, up);
    assert_int_equal(heft_slice_carry(debris->pieces, (heft_stream){data}, 1, 3, carried),
                     HEFT_ERROR_INDEX);
    heft_debris_release(debris);
    debris = smash(solid, HEFT_PATTERN_UNIFORM, 2, blow);
    assert_int_equal(heft_slice_carry(debris->pieces, (heft_stream){data}, 1, 24, carried),
                     HEFT_ERROR_STATE);
    heft_debris_release(debris);
    heft_solid_release(solid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_plane_parts_a_solid_and_its_vertices_know_their_sources),
        cmocka_unit_test(a_plane_that_misses_or_lies_in_a_face_leaves_one_piece),
        cmocka_unit_test(a_skinned_mesh_still_bends_when_it_is_sliced),
        cmocka_unit_test(real_rigs_still_bend_when_they_are_sliced),
        cmocka_unit_test(bad_slices_are_refused_and_keep_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
