// Rough cut faces.
#include "smash.h"

#include <heft/rough.h>

#include <string.h>

static void rough_faces_stay_closed_and_fit_their_neighbours(void **state) {
    (void)state;
    heft_solid *solid = smash_box(heft_v3(1, 0.8f, 0.6f));
    heft_fracture_def def = heft_fracture_default_def();
    def.rough_depth = 0.02f;
    for (uint64_t seed = 0; seed < 4; seed++) {
        heft_debris *debris =
            smash(solid, HEFT_PATTERN_IMPACT, 12, (heft_fracture_input){.seed = seed});
        // Faces that match cancel, edge for edge, so all the cut faces together have no rim.
        mesh cuts = {0};
        double volume = 0, flat_area = 0, rough_area = 0;
        for (const heft_piece *p = debris->pieces; p < debris->pieces + debris->piece_count; p++) {
            const heft_mesh view = heft_piece_mesh(p);
            heft_rough_mesh *rough;
            assert_ok(heft_roughen(&view, &def, NULL, &rough));
            heft_piece drawn = *p;
            drawn.vertices = rough->vertices;
            drawn.indices = rough->indices;
            drawn.materials = rough->materials;
            drawn.vertex_count = rough->vertex_count;
            drawn.triangle_count = rough->triangle_count;
            const inspection found = inspect_piece(&drawn);
            assert_true(!found.fault || strstr(found.fault, "volume"));
            volume += found.volume;
            rough_area += found.cut_area;
            flat_area += inspect_piece(p).cut_area;
            for (size_t i = 0; i < 3 * (size_t)rough->triangle_count; i++) {
                const heft_vec3 at = rough->vertices[rough->indices[i]].position;
                assert_between(at.y, p->low.y - def.rough_depth, p->high.y + def.rough_depth);
                if (rough->materials[i / 3] == HEFT_CUT_MATERIAL) {
                    mesh_add_vertex(&cuts, (mesh_vertex){at});
                }
            }
            heft_rough_mesh_release(rough);
        }
        uint64_t unmatched = 0;
        for (uint32_t i = 0; i < cuts.vertex_count; i += 3) {
            for (uint32_t k = 0; k < 3; k++) {
                const heft_vec3 a = cuts.vertices[i + k].position;
                const heft_vec3 b = cuts.vertices[i + (k + 1) % 3].position;
                const heft_vec3 c = cuts.vertices[i + (k + 2) % 3].position;
                const heft_vec3 forward[] = {a, b, c}, backward[] = {c, b, a};
                unmatched +=
                    heft_hash(0, forward, sizeof forward) - heft_hash(0, backward, sizeof backward);
            }
        }
        assert_int_equal(unmatched, 0);
        assert_between(rough_area / flat_area, 1.005, 1.3);
        assert_near(volume, 0.48, 0.005);
        mesh_free(&cuts);
        heft_debris_release(debris);
    }
    heft_solid_release(solid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rough_faces_stay_closed_and_fit_their_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
