// Fracture beside manifold-3d, three-pinata and voro++, how it scales, and whole breaks.
// docs/benchmarks/fracture.md has the method. The exit status is 1 when a target is missed.
#include "base/clock.h"
#include "breaks.h"
#include "figures.h"
#include "files/pieces.h"
#include "peer.h"
#include "support/ledger.h"
#include "voro.h"

#include <heft/random.h>
#include <heft/slice.h>

#include <limits.h>
#include <stdio.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define SITE_COUNT 32u
#define MANY_CELLS 1000u
#define SLICED_SUBJECT 7u // the skull, or a rock of its size
#define LEAST_RUNS 5
#define LEAST_SECONDS 0.3
#define BREAK_ROUNDS 6
#define SCALING_ROUNDS 6 // over all sizes in turn, so that each meets the machine at its quietest

#define TARGET_MEAN 135.0
#define TARGET_EACH 13.0
#define TARGET_SLICE 30.0
#define TARGET_BREAK 0.6
#define TARGET_HITCH 8.0
#define TARGET_CELLS 2.0
#define TARGET_GROWTH 12.0
// Where a mesh crosses itself, correct methods differ by about this much of its volume.
#define VOLUME_AGREEMENT 0.01

typedef struct subject {
    const char *name;
    model model;
    heft_vec3 *sites;
    uint32_t site_count;
} subject;

static const char *const corpus_names[] = {"cube",  "bottle",  "box",   "spot", "sphere",
                                           "torus", "wingnut", "skull", "koala"};

static const struct {
    const char *name;
    figure_shape *shape; // null for a cube
    uint32_t columns, rows;
} generated[COUNT_OF(corpus_names)] = {{"cube", NULL, 0, 0},
                                       {"vase", figure_vase, 12, 7},
                                       {"ring", figure_torus, 16, 6},
                                       {"pebble", figure_rock, 18, 11},
                                       {"sphere", figure_sphere, 32, 21},
                                       {"torus", figure_torus, 96, 24},
                                       {"knot", figure_knot, 192, 16},
                                       {"rock", figure_rock, 96, 55},
                                       {"boulder", figure_rock, 300, 168}};

static _Noreturn void give_up(const char *cause) {
    (void)fprintf(stderr, "bench_fracture: %s\n", cause);
    exit(1);
}

static void require(heft_status status) {
    if (status != HEFT_OK) {
        give_up(heft_status_text(status));
    }
}

static void scatter_sites(subject *s, uint32_t count) {
    const mesh_bounds b = mesh_measure(&s->model.mesh);
    heft_random random = heft_random_seed(1);
    s->sites = memory_take(count, sizeof *s->sites);
    s->site_count = count;
    for (uint32_t i = 0; i < count; i++) {
        s->sites[i].x = heft_random_range(&random, b.low.x, b.high.x);
        s->sites[i].y = heft_random_range(&random, b.low.y, b.high.y);
        s->sites[i].z = heft_random_range(&random, b.low.z, b.high.z);
    }
}

static subject subject_generate(figure_shape *shape, uint32_t columns, uint32_t rows,
                                uint32_t sites) {
    subject s = {0};
    if (shape) {
        figure_surface(&s.model.mesh, shape, columns, rows);
    } else {
        figure_box(&s.model.mesh, heft_v3(0, 0, 0), heft_v3(1, 1, 1), 0);
    }
    scatter_sites(&s, sites);
    return s;
}

static subject subject_make(size_t index) {
    const char *corpus = getenv("HEFT_CORPUS");
    if (!corpus) {
        subject s = subject_generate(generated[index].shape, generated[index].columns,
                                     generated[index].rows, SITE_COUNT);
        s.name = generated[index].name;
        return s;
    }
    subject s = {.name = corpus_names[index]};
    char path[4096];
    failure error;
    (void)snprintf(path, sizeof path, "%s/meshes/%s.obj", corpus, s.name);
    const bool loaded = model_load(&s.model, path, &error);
    (void)snprintf(path, sizeof path, "%s/meshes/%s.sites", corpus, s.name);
    if (!loaded || !pieces_load_sites(path, &s.sites, &s.site_count, &error)) {
        give_up(error.text);
    }
    return s;
}

static void subject_free(subject *s) {
    model_free(&s->model);
    free(s->sites);
}

static heft_solid *prepare(const subject *s, const heft_allocator *allocator) {
    const mesh *m = &s->model.mesh;
    const heft_mesh view = {.positions = {&m->vertices->position, sizeof *m->vertices},
                            .normals = {&m->vertices->normal, sizeof *m->vertices},
                            .uvs = {&m->vertices->uv, sizeof *m->vertices},
                            .indices = m->indices,
                            .materials = m->materials,
                            .vertex_count = m->vertex_count,
                            .triangle_count = m->triangle_count};
    const heft_fracture_def def = heft_fracture_default_def();
    heft_solid *solid;
    require(heft_solid_prepare(&view, &def, allocator, &solid, NULL));
    return solid;
}

// Returns the pieces' volume.
static double fracture(const subject *s, const heft_solid *solid, const heft_allocator *allocator) {
    const heft_fracture_def def = heft_fracture_default_def();
    const heft_fracture_input input = {
        .sites = s->sites, .site_count = s->site_count, .strength = 1};
    heft_debris *debris;
    require(heft_fracture(solid, &def, &input, allocator, &debris));
    double volume = 0.0;
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        volume += debris->pieces[i].volume;
    }
    heft_debris_release(debris);
    return volume;
}

// Times a loop's passes: `for (stopwatch w = {0}; stopwatch_goes_on(&w, &best);)`.
typedef struct stopwatch {
    double start, total;
    int runs;
} stopwatch;

static bool stopwatch_goes_on(stopwatch *w, double *best) {
    const double elapsed = clock_cpu_seconds() - w->start;
    *best = w->runs > 0 ? fmin(*best, elapsed) : INFINITY;
    w->total += w->runs++ > 0 ? elapsed : 0.0;
    w->start = clock_cpu_seconds();
    return w->runs <= LEAST_RUNS || w->total < LEAST_SECONDS;
}

static timing time_heft(const subject *s) {
    timing best = {0};
    for (stopwatch w = {0}; stopwatch_goes_on(&w, &best.prepare);) {
        heft_solid_release(prepare(s, NULL));
    }
    heft_solid *solid = prepare(s, NULL);
    for (stopwatch w = {0}; stopwatch_goes_on(&w, &best.fracture);) {
        best.volume = fracture(s, solid, NULL);
    }
    heft_solid_release(solid);
    return best;
}

static bool report(bool met, const char *what, double value, const char *relation, double target) {
    printf("%-52s %6.2f  (%s %g: %s)\n", what, value, relation, target, met ? "met" : "MISSED");
    return met;
}

static bool compare_with_manifold(void) {
    printf("%u cells, one thread, in ms\n%-8s %9s | %9s %9s %7s | %9s %9s\n", SITE_COUNT, "mesh",
           "triangles", "fracture", "manifold", "ratio", "prepare", "import");
    const size_t count = COUNT_OF(corpus_names);
    double mean = 1.0;
    double least = INFINITY;
    double slowest_prepare = 0.0;
    for (size_t i = 0; i < count; i++) {
        subject s = subject_make(i);
        timing peer;
        failure error;
        if (!peer_time(PEER_MANIFOLD, &s.model.mesh, s.sites, s.site_count, &peer, &error)) {
            give_up(error.text);
        }
        const timing heft = time_heft(&s);
        if (!(fabs(heft.volume - peer.volume) <= VOLUME_AGREEMENT * peer.volume)) {
            give_up("the two do not agree on the volume");
        }
        const double ratio = peer.fracture / heft.fracture;
        printf("%-8s %9u | %9.3f %9.2f %6.1fx | %9.3f %9.3f\n", s.name, s.model.mesh.triangle_count,
               1e3 * heft.fracture, 1e3 * peer.fracture, ratio, 1e3 * heft.prepare,
               1e3 * peer.prepare);
        (void)fflush(stdout);
        mean *= pow(ratio, 1.0 / (double)count);
        least = fmin(least, ratio);
        slowest_prepare = fmax(slowest_prepare, heft.prepare / peer.prepare);
        subject_free(&s);
    }
    bool met =
        report(mean >= TARGET_MEAN, "times faster, geometric mean", mean, "at least", TARGET_MEAN);
    met &= report(least >= TARGET_EACH, "times faster, at worst", least, "at least", TARGET_EACH);
    return report(slowest_prepare <= 1.0, "prepare over import, at worst", slowest_prepare,
                  "at most", 1.0) &&
           met;
}

static bool compare_with_pinata(void) {
    subject s = subject_make(SLICED_SUBJECT);
    const mesh_bounds bounds = mesh_measure(&s.model.mesh);
    const heft_fracture_input blow = {.point = heft_lerp(bounds.low, bounds.high, 0.5f)};
    const heft_vec3 normal = heft_normalize(heft_v3(1.0f, 0.3f, 0.2f));
    const heft_vec3 sites[] = {heft_subtract(blow.point, normal), heft_add(blow.point, normal)};
    timing peer;
    failure error;
    if (!peer_time(PEER_PINATA, &s.model.mesh, sites, 2, &peer, &error)) {
        give_up(error.text);
    }
    const heft_fracture_def def = heft_fracture_default_def();
    heft_solid *solid = prepare(&s, NULL);
    double heft = 0.0;
    for (stopwatch w = {0}; stopwatch_goes_on(&w, &heft);) {
        heft_debris *halves;
        require(heft_slice(solid, &def, &blow, normal, NULL, &halves));
        heft_debris_release(halves);
    }
    printf("\na slice of the %s: %.3f ms; three-pinata: %.2f ms, with %.3f of the volume\n", s.name,
           1e3 * heft, 1e3 * peer.fracture, peer.volume / fracture(&s, solid, NULL));
    heft_solid_release(solid);
    subject_free(&s);
    return report(peer.fracture / heft >= TARGET_SLICE, "times faster", peer.fracture / heft,
                  "at least", TARGET_SLICE);
}

static break_times time_breaks(break_scene scene, break_times so_far) {
    failure error;
    if (!breaks_time(scene, &so_far, &error)) {
        failure_prefix(&error, "%s", breaks_name(scene));
        give_up(error.text);
    }
    return so_far;
}

// The scenes, and release 1.0's crate, take turns, so that all meet the machine alike.
static bool check_breaks(void) {
    break_times times[BREAK_SCENE_COUNT] = {0};
    double old[BREAK_CRATE + 1] = {INFINITY, INFINITY};
    for (int round = 0; round < BREAK_ROUNDS; round++) {
        for (break_scene i = 0; i < BREAK_SCENE_COUNT; i++) {
            times[i] = time_breaks(i, times[i]);
            if (i <= BREAK_CRATE) {
                old[i] = fmin(old[i], peer_time_old_break(i));
            }
        }
    }
    printf("\n%-24s | %13s %13s %13s\n", "in the game, in ms", "break's tick", "in 1.0",
           "worst tick");
    double worst = 0.0;
    double share = 0.0;
    for (break_scene i = 0; i < BREAK_SCENE_COUNT; i++) {
        const double first = times[i].ticks[times[i].first];
        double most = 0.0;
        for (int tick = 0; tick < BREAK_TICKS; tick++) {
            most = fmax(most, times[i].ticks[tick]);
        }
        char before[16] = "";
        if (i <= BREAK_CRATE && isfinite(old[i])) {
            (void)snprintf(before, sizeof before, "%.2f", 1e3 * old[i]);
            share = fmax(share, first / old[i]);
        }
        printf("%-24s | %13.2f %13s %13.2f\n", breaks_name(i), 1e3 * first, before, 1e3 * most);
        worst = fmax(worst, most);
    }
    worst /= times[BREAK_CRATE].ticks[times[BREAK_CRATE].first];
    const bool met = report(worst <= TARGET_HITCH, "worst tick over a crate's break", worst,
                            "at most", TARGET_HITCH);
    if (share == 0.0) {
        puts("release 1.0 was not timed: it is built from this repository's git history");
        return met;
    }
    return report(share <= TARGET_BREAK, "a break over release 1.0's, at worst", share, "at most",
                  TARGET_BREAK) &&
           met;
}

static bool compare_with_voro(void) {
    subject s = subject_generate(NULL, 0, 0, MANY_CELLS);
    voro_point points[MANY_CELLS];
    for (uint32_t i = 0; i < MANY_CELLS; i++) {
        points[i] = (voro_point){s.sites[i].x, s.sites[i].y, s.sites[i].z};
    }
    double peer = 0.0;
    for (stopwatch w = {0}; stopwatch_goes_on(&w, &peer);) {
        if (voro_compute(points, MANY_CELLS, (voro_point){-0.5, -0.5, -0.5},
                         (voro_point){0.5, 0.5, 0.5}, NULL, NULL) != MANY_CELLS) {
            give_up("voro++ left out a cell");
        }
    }
    const double heft = time_heft(&s).fracture;
    subject_free(&s);
    printf("\na cube in %u pieces: %.2f ms; voro++, for the bare cells: %.2f ms\n", MANY_CELLS,
           1e3 * heft, 1e3 * peer);
    return report(heft / peer <= TARGET_CELLS, "fracture over voro++", heft / peer, "at most",
                  TARGET_CELLS);
}

enum {
    COST_PREPARE,
    COST_FRACTURE,
    COST_PREPARE_MEMORY,
    COST_FRACTURE_MEMORY,
    COST_COUNT
};

// Keeps the lesser of each time and the one in `costs`.
static void measure_times(const subject *s, double costs[COST_COUNT]) {
    const timing heft = time_heft(s);
    costs[COST_PREPARE] = fmin(1e3 * heft.prepare, costs[COST_PREPARE]);
    costs[COST_FRACTURE] = fmin(1e3 * heft.fracture, costs[COST_FRACTURE]);
}

static void measure_memory(const subject *s, double costs[COST_COUNT]) {
    ledger accounts[2] = {{0}};
    const heft_allocator allocators[2] = {ledger_allocator(&accounts[0]),
                                          ledger_allocator(&accounts[1])};
    heft_solid *solid = prepare(s, &allocators[0]);
    fracture(s, solid, &allocators[1]);
    heft_solid_release(solid);
    costs[COST_PREPARE_MEMORY] = 1e-6 * (double)accounts[0].most_bytes;
    costs[COST_FRACTURE_MEMORY] = 1e-6 * (double)accounts[1].most_bytes;
}

// By default glibc hands large blocks back to the kernel and keeps small ones, so only the larger
// meshes would pay for fresh pages on every run. This puts all sizes on one footing.
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
#endif
}

static bool check_scaling(void) {
    keep_freed_memory();
    static const uint32_t sides[][2] = {{25, 20}, {100, 50}, {250, 200}, {1000, 500}};
    printf("\n%9s | %11s %11s | %11s %11s\n", "triangles", "prepare ms", "fracture ms",
           "prepare MB", "fracture MB");
    double costs[COUNT_OF(sides)][COST_COUNT];
    subject rocks[COUNT_OF(sides)];
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        rocks[i] = subject_generate(figure_rock, sides[i][0], sides[i][1], SITE_COUNT);
        measure_memory(&rocks[i], costs[i]);
        costs[i][COST_PREPARE] = costs[i][COST_FRACTURE] = INFINITY;
    }
    for (int round = 0; round < SCALING_ROUNDS; round++) {
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            measure_times(&rocks[i], costs[i]);
        }
    }
    double growth[2] = {0};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        printf("%9u | %11.2f %11.2f | %11.2f %11.2f\n", rocks[i].model.mesh.triangle_count,
               costs[i][0], costs[i][1], costs[i][2], costs[i][3]);
        for (int k = 0; i > 0 && k < COST_COUNT; k++) {
            double *worst = &growth[k >= COST_PREPARE_MEMORY];
            *worst = fmax(*worst, costs[i][k] / costs[i - 1][k]);
        }
        subject_free(&rocks[i]);
    }
    const bool met =
        report(growth[0] <= TARGET_GROWTH, "time for ten times the triangles, at worst", growth[0],
               "at most", TARGET_GROWTH);
    return report(growth[1] <= TARGET_GROWTH, "memory for ten times the triangles, at worst",
                  growth[1], "at most", TARGET_GROWTH) &&
           met;
}

int main(void) {
    bool met = compare_with_manifold();
    met &= compare_with_pinata();
    met &= check_breaks();
    met &= compare_with_voro();
    met &= check_scaling();
    return met ? 0 : 1;
}
