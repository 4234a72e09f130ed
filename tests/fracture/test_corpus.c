// Real meshes, from the folder that HEFT_CORPUS names. With HEFT_SWEEP set, each one is broken in
// every pattern with 20 seeds; otherwise the patterns take turns and there is one seed.
#include "files/pieces.h"
#include "inspect.h"
#include "support/expect.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

#define SWEEP_SEEDS 20u
#define PATTERN_COUNT 5u

typedef struct tally {
    uint32_t models, runs, pieces;
} tally;

static const char *corpus_path(const char *folder, const char *name, const char *extension) {
    static char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s/%s%s", getenv("HEFT_CORPUS"), folder, name, extension);
    return path;
}

static heft_solid *load_solid(model *m, const char *path) {
    failure error;
    if (!model_load(m, path, &error)) {
        fail_msg("%s", error.text);
    }
    const heft_fracture_def def = heft_fracture_default_def();
    heft_solid *solid;
    assert_ok(pieces_prepare(&m->mesh, &def, &solid, NULL));
    return solid;
}

static void break_again(const heft_piece *piece, const char *name, uint32_t seed) {
    heft_fracture_def def = heft_fracture_default_def();
    def.pieces = 6;
    const heft_mesh view = heft_piece_mesh(piece);
    heft_solid *solid;
    heft_debris *debris;
    assert_ok(heft_solid_prepare(&view, &def, NULL, &solid, NULL));
    assert_ok(heft_fracture(solid, &def, &(heft_fracture_input){.seed = seed}, NULL, &debris));
    const inspection found = inspect_cell(debris, INSPECT_EVERY_CELL);
    if (found.fault) {
        fail_msg("%s, seed %u, a piece of a piece: %s", name, seed, found.fault);
    }
    // It may grow: where the mesh passes through itself, what is inside out comes out as matter.
    assert_at_least(found.volume, 0.999 * piece->volume);
    heft_debris_release(debris);
    heft_solid_release(solid);
}

// Returns the pieces' volume.
static double break_once(const heft_solid *solid, const mesh *m, const char *name,
                         heft_fracture_def def, uint32_t seed, tally *total) {
    const heft_fracture_input input = {
        .point = m->vertices[seed * 7919u % m->vertex_count].position, .seed = seed, .strength = 1};
    heft_debris *debris;
    assert_ok(heft_fracture(solid, &def, &input, NULL, &debris));
    const inspection found = inspect_cell(debris, INSPECT_EVERY_CELL);
    if (found.fault) {
        fail_msg("%s, %s, %u pieces, seed %u: %s", name, heft_pattern_name(def.pattern), def.pieces,
                 seed, found.fault);
    }
    const heft_piece *largest = debris->pieces;
    for (uint32_t i = 1; i < debris->piece_count; i++) {
        largest = debris->pieces[i].volume > largest->volume ? &debris->pieces[i] : largest;
    }
    break_again(largest, name, seed);
    total->runs++;
    total->pieces += debris->piece_count;
    heft_debris_release(debris);
    return found.volume;
}

static void break_model(const char *path, tally *total) {
    static const uint32_t counts[] = {4, 32, 128};
    const uint32_t rounds = getenv("HEFT_SWEEP") ? SWEEP_SEEDS * PATTERN_COUNT : 1;
    model m;
    heft_solid *solid = load_solid(&m, path);
    heft_fracture_def def = heft_fracture_default_def();
    def.pieces = 1;
    const double whole = break_once(solid, &m.mesh, path, def, 0, &(tally){0});
    for (uint32_t i = 0; i < rounds * COUNT_OF(counts); i++) {
        def.pieces = counts[i % COUNT_OF(counts)];
        def.pattern = (i + total->models) % PATTERN_COUNT;
        const uint32_t seed = 1 + i / (PATTERN_COUNT * (uint32_t)COUNT_OF(counts));
        // Only lobes that a mesh turns inside out change the sum, by coming out as matter.
        assert_near(break_once(solid, &m.mesh, path, def, seed, total), whole, 0.02 * whole);
    }
    total->models++;
    heft_solid_release(solid);
    model_free(&m);
}

static void break_folder(const char *folder) {
    struct dirent **entries;
    const int count = scandir(corpus_path(folder, "", ""), &entries, NULL, alphasort);
    assert_true(count > 0);
    tally total = {0};
    for (int i = 0; i < count; i++) {
        if (model_has_extension(entries[i]->d_name)) {
            break_model(corpus_path(folder, entries[i]->d_name, ""), &total);
        }
        free(entries[i]);
    }
    free(entries);
    print_message("%s: %u models, %u fractures, %u pieces, all closed\n", folder, total.models,
                  total.runs, total.pieces);
    assert_true(total.models > 0);
}

static void every_mesh_breaks_into_closed_pieces(void **state) {
    (void)state;
    break_folder("meshes");
}

static void every_prop_breaks_into_closed_pieces(void **state) {
    (void)state;
    break_folder("props");
}

// Returns the largest relative error.
static double compare_cells(const char *name) {
    model m;
    heft_solid *solid = load_solid(&m, corpus_path("meshes", name, ".obj"));
    heft_vec3 *sites;
    heft_fracture_input input = {0};
    failure error;
    assert_true(pieces_load_sites(corpus_path("meshes", name, ".sites"), &sites, &input.site_count,
                                  &error));
    input.sites = sites;
    const heft_fracture_def def = heft_fracture_default_def();
    heft_debris *debris;
    assert_ok(heft_fracture(solid, &def, &input, NULL, &debris));
    FILE *file = fopen(corpus_path("meshes", name, ".cells"), "r");
    assert_non_null(file);
    double worst = 0.0;
    for (uint32_t cell = 0; cell < input.site_count; cell++) {
        char line[128];
        char *rest;
        assert_non_null(fgets(line, sizeof line, file));
        const double volume = strtod(line, &rest);
        const double area = strtod(rest, NULL);
        const inspection found = inspect_cell(debris, cell);
        assert_null(found.fault);
        assert_near(found.volume, volume, 1e-4 * volume);
        assert_near(found.area, area, 1e-4 * area);
        worst = fmax(worst, fmax(fabs(found.volume / volume - 1.0), fabs(found.area / area - 1.0)));
    }
    (void)fclose(file);
    heft_debris_release(debris);
    heft_solid_release(solid);
    free(sites);
    model_free(&m);
    return worst;
}

static void cells_match_the_reference(void **state) {
    (void)state;
    static const char *const names[] = {"cube",  "bottle",  "box",   "sphere",
                                        "torus", "wingnut", "skull", "koala"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        print_message("%s: within %.1e\n", names[i], compare_cells(names[i]));
    }
}

int main(void) {
    if (!getenv("HEFT_CORPUS")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_match_the_reference),
        cmocka_unit_test(every_mesh_breaks_into_closed_pieces),
        cmocka_unit_test(every_prop_breaks_into_closed_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
