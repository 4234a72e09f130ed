// Real meshes, from the folder that HEFT_CORPUS names: each takes 20 seeded hits, and with
// HEFT_SWEEP set does so from several seeds.
#include "site.h"
#include "support/corpus.h"

#include <heft/random.h>

#include <dirent.h>
#include <stdlib.h>

#define HITS 20u
#define SWEEP_SEEDS 6u

typedef struct tally {
    uint32_t models, closed;
    double worst_closed, worst;
} tally;

// Returns the share of the volume that is not accounted for.
static double batter(const mesh *m, uint64_t seed, bool *closed) {
    const heft_fracture_def fracture = heft_fracture_default_def();
    heft_solid *solid;
    heft_repairs repairs;
    assert_ok(pieces_prepare(m, &fracture, &solid, &repairs));
    *closed = repairs.filled_holes + repairs.thickened_sheets + repairs.flipped_triangles == 0;
    const mesh_bounds bounds = mesh_measure(m);
    const float size = heft_distance(bounds.low, bounds.high);
    heft_structure_def def = seed % 2 ? heft_structure_default_def() : site_rigid_def();
    def.chunk_size = size / (float)(4 + seed % 7);
    def.crumb_size = size / 100.0f;
    site s = site_make(solid, &def, NULL);
    heft_random random = heft_random_seed(seed);
    for (uint32_t i = 0; i < HITS; i++) {
        const heft_vec3 at = m->vertices[heft_random_next(&random) % m->vertex_count].position;
        site_shoot(&s, at, size * heft_random_range(&random, 0.01f, 0.1f), i);
        site_settle(&s);
    }
    assert_true(s.freed > 0.0);
    const double lost = fabs(site_volume(&s) + s.freed + s.collapsed - s.whole) / s.whole;
    site_free(&s);
    return lost;
}

static void batter_model(const char *path, tally *total) {
    model m;
    failure error;
    if (!model_load(&m, path, &error)) {
        fail_msg("%s", error.text);
    }
    bool closed = false;
    for (uint32_t seed = 0; seed < (getenv("HEFT_SWEEP") ? SWEEP_SEEDS : 1); seed++) {
        const double lost = batter(&m.mesh, total->models + seed, &closed);
        // What a mesh that crosses itself turns inside out is no piece, and goes uncounted.
        if (!(lost <= (closed ? 1e-4 : 0.02))) {
            fail_msg("%s, seed %u: the volume is off by %g", path, seed, lost);
        }
        total->worst = fmax(total->worst, lost);
        total->worst_closed = fmax(total->worst_closed, closed ? lost : 0.0);
    }
    total->models++;
    total->closed += closed;
    model_free(&m);
}

static void every_model_takes_twenty_hits(void **state) {
    const char *folder = *state;
    struct dirent **entries;
    const int count = scandir(corpus_file(folder, ""), &entries, NULL, alphasort);
    tally total = {0};
    for (int i = 0; i < count; i++) {
        if (model_has_extension(entries[i]->d_name)) {
            batter_model(corpus_file(folder, entries[i]->d_name), &total);
        }
        free(entries[i]);
    }
    assert_true(total.models > 0);
    free(entries);
    print_message("%s: %u models keep their volume within %.1e, and the %u closed within %.1e\n",
                  folder, total.models, total.worst, total.closed, total.worst_closed);
}

int main(void) {
    if (!getenv("HEFT_CORPUS")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_model_takes_twenty_hits, "meshes"),
        cmocka_unit_test_prestate(every_model_takes_twenty_hits, "props"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
