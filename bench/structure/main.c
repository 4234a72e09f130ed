// Holes beside manifold-3d, and stress beside NVIDIA Blast's solver. Each call's time is its best
// over several runs of the same calls.
#include "base/clock.h"
#include "files/pieces.h"
#include "fracture/figures.h"
#include "structure/reference.h"
#include "structure/state.h"

#include <heft/random.h>

#include <stdio.h>
#include <stdlib.h>

#define RUNS 15
#define HOLES 50u
#define POCKS 500u
#define POCK_RADIUS 0.08f
#define MOST_TICKS 100u
#define WALL ((heft_vec3){6.0f, 3.0f, 0.3f})

// A job for the peers' script, on its way there.
typedef struct job {
    FILE *file, *answer;
} job;

static bool all_met = true;

static void check_target(const char *what, double value, double target, bool at_least) {
    const bool met = at_least ? value >= target : value <= target;
    printf("  %-58s %9.4g  (at %s %g: %s)\n", what, value, at_least ? "least" : "most", target,
           met ? "met" : "MISSED");
    all_met &= met;
}

// Without the baseline compiler, all of a peer is optimised before it is timed.
static job job_start(void) {
    job j = {.answer = tmpfile()};
    char command[64];
    if (j.answer && setenv("HEFT_PEER", PEER_SCRIPT, 1) == 0) {
        (void)snprintf(command, sizeof command, "node --no-liftoff \"$HEFT_PEER\" >&%d",
                       fileno(j.answer));
        j.file = popen(command, "w");
    }
    if (!j.file) {
        perror("bench_structure");
        exit(1);
    }
    return j;
}

static void job_finish(job j, double answers[2]) {
    char line[128] = "";
    const bool ran = pclose(j.file) == 0;
    rewind(j.answer);
    if (!ran || !fgets(line, sizeof line, j.answer)) {
        (void)fputs("bench_structure: a peer did not run. It needs node, and HEFT_NPM to name the "
                    "folder that holds manifold-3d and blast-stress-solver in node_modules\n",
                    stderr);
        exit(1);
    }
    char *rest;
    answers[0] = strtod(line, &rest);
    answers[1] = strtod(rest, NULL);
    (void)fclose(j.answer);
}

static heft_solid *make_block(heft_vec3 size) {
    mesh m = {0};
    figure_box(&m, heft_v3(0, size.y / 2, 0), size, 0);
    const heft_fracture_def def = heft_fracture_default_def();
    heft_solid *solid = NULL;
    pieces_prepare(&m, &def, &solid, NULL);
    mesh_free(&m);
    return solid;
}

static void scatter(heft_vec3 *hits, uint32_t count, float z) {
    heft_random random = heft_random_seed(count);
    for (uint32_t i = 0; i < count; i++) {
        hits[i].x = heft_random_range(&random, -WALL.x / 2, WALL.x / 2);
        hits[i].y = heft_random_range(&random, 0, WALL.y);
        hits[i].z = z;
    }
}

// Returns the triangles that are left.
static uint32_t time_hits(const heft_vec3 *hits, uint32_t count, float radius, double *seconds) {
    heft_solid *wall = make_block(WALL);
    const heft_structure_def def = heft_structure_default_def();
    const heft_fracture_def fracture = heft_fracture_default_def();
    uint32_t triangles = 0;
    for (int run = 0; run < RUNS; run++) {
        heft_structure *structure = NULL;
        heft_structure_create(wall, &def, &fracture, NULL, NULL, &structure);
        for (uint32_t i = 0; i < count; i++) {
            const heft_structure_hit_input hit = {hits[i], radius, {0, 0, -1}, 1, .seed = i};
            const heft_structure_changes *changes;
            const double start = clock_cpu_seconds();
            all_met &= heft_structure_hit(structure, &hit, &changes) == HEFT_OK;
            const double took = clock_cpu_seconds() - start;
            seconds[i] = run == 0 ? took : fmin(seconds[i], took);
        }
        triangles = heft_structure_get_info(structure).triangle_count;
        heft_structure_release(structure);
    }
    heft_solid_release(wall);
    return triangles;
}

static double mean(const double *values, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum / count;
}

static void bench_holes(float radius) {
    heft_vec3 hits[HOLES];
    double seconds[HOLES], peer[2];
    scatter(hits, HOLES, 0);
    const uint32_t triangles = time_hits(hits, HOLES, radius, seconds);
    const job j = job_start();
    (void)fprintf(j.file, "{\"wall\":[%g,%g,%g],\"radius\":%g,\"hits\":[", WALL.x, WALL.y, WALL.z,
                  radius);
    for (uint32_t i = 0; i < HOLES; i++) {
        (void)fprintf(j.file, "%s[%g,%g,%g]", i ? "," : "", hits[i].x, hits[i].y, hits[i].z);
    }
    (void)fputs("]}", j.file);
    job_finish(j, peer);
    printf("%u holes of radius %g m: Heft %.3f ms a hit, manifold-3d %.2f ms and %.0f triangles\n",
           HOLES, radius, 1e3 * mean(seconds, HOLES), 1e3 * peer[0] / HOLES, peer[1]);
    check_target("times faster than manifold-3d", peer[0] / HOLES / mean(seconds, HOLES), 20, true);
    check_target("triangles left", triangles, 8000, false);
}

static void bench_pocks(void) {
    heft_vec3 hits[POCKS + HOLES];
    double seconds[POCKS + HOLES];
    scatter(hits, POCKS + HOLES, WALL.z / 2);
    const uint32_t triangles = time_hits(hits, POCKS + HOLES, POCK_RADIUS, seconds);
    const double first = mean(seconds, HOLES), last = mean(seconds + POCKS, HOLES);
    printf("Hits of radius %g m: %.3f ms for the first %u, and %.3f ms for %u more after %u\n",
           POCK_RADIUS, 1e3 * first, HOLES, 1e3 * last, HOLES, POCKS);
    check_target("times the cost of the first", last / first, 4, false);
    check_target("triangles left", triangles, 60000, false);
}

static void write_vector(FILE *file, const char *key, heft_vec3 v) {
    (void)fprintf(file, "\"%s\":{\"x\":%.9g,\"y\":%.9g,\"z\":%.9g},", key, v.x, v.y, v.z);
}

// The same chunks and bonds, for Blast. Its node 0, with no mass, is the ground.
static void write_graph(FILE *file, const heft_structure *structure) {
    uint32_t *nodes = memory_take(structure->slots.count, sizeof *nodes);
    (void)fputs("{\"nodes\":[{\"mass\":0,\"volume\":0}", file);
    for (uint32_t slot = 0, count = 0; slot < structure->slots.count; slot++) {
        if (structure_stands(&structure->slots.items[slot])) {
            const heft_mass *mass = &structure->slots.items[slot].chunk->mass;
            nodes[slot] = ++count;
            (void)fputs(",{", file);
            write_vector(file, "centroid", dvec_round(mass->centre));
            (void)fprintf(file, "\"mass\":%g,\"volume\":%g}",
                          mass->volume * structure->facts.fracture.density, mass->volume);
        }
    }
    const char *comma = "],\"bonds\":[{";
    for (uint32_t slot = 0; slot < structure->slots.count; slot++) {
        const structure_chunk *chunk = structure->slots.items[slot].chunk;
        for (uint32_t i = 0; nodes[slot] && i < chunk->bond_count; i++) {
            const chunk_bond *bond = &chunks_bonds(chunk)[i];
            if (bond->neighbour > slot && chunks_holds(bond)) {
                (void)fputs(comma, file);
                write_vector(file, "centroid", bond->shape.centre);
                write_vector(file, "normal", bond->shape.normal);
                (void)fprintf(file, "\"area\":%g,\"node0\":%u,\"node1\":%u}", bond->shape.area,
                              nodes[slot], chunks_is_linked(bond) ? nodes[bond->neighbour] : 0);
                comma = ",{";
            }
        }
    }
    (void)fputs("]}", file);
    free(nodes);
}

static double time_step(heft_structure *structure) {
    const heft_structure_changes *changes;
    const double start = clock_cpu_seconds();
    all_met &= heft_structure_step(structure, 1.0f / 60, &changes) == HEFT_OK;
    return clock_cpu_seconds() - start;
}

static void bench_stress(void) {
    heft_solid *wall = make_block(REFERENCE_WALL);
    heft_structure *structure = NULL;
    double seconds[MOST_TICKS] = {0}, worst = 0, rest = INFINITY, peer[2];
    uint32_t ticks = 0;
    for (int run = 0; run < RUNS; run++) {
        heft_structure_release(structure);
        structure = reference_undercut(wall);
        for (ticks = 0; ticks < MOST_TICKS && !heft_structure_get_info(structure).settled;
             ticks++) {
            const double took = time_step(structure);
            seconds[ticks] = run == 0 ? took : fmin(seconds[ticks], took);
        }
        rest = fmin(rest, time_step(structure));
    }
    for (uint32_t i = 0; i < ticks; i++) {
        worst = fmax(worst, seconds[i]);
    }
    const job j = job_start();
    write_graph(j.file, structure);
    job_finish(j, peer);
    const heft_structure_info info = heft_structure_get_info(structure);
    printf(
        "Stress in an undercut wall of %u chunks: Heft %.2f ms a tick, %.2f at worst and %.4f at "
        "rest;\nBlast %.2f ms a frame for %.0f frames\n",
        info.chunk_count, 1e3 * mean(seconds, ticks), 1e3 * worst, 1e3 * rest, 1e3 * peer[0],
        peer[1]);
    check_target("ticks to the answer", ticks, 15, false);
    check_target("% from a separate direct solve",
                 100 * reference_error(info, reference_solve(structure)), 1, false);
    check_target("the worst tick, as a share of Blast's frame", worst / peer[0], 1, false);
    heft_structure_release(structure);
    heft_solid_release(wall);
}

int main(void) {
    bench_holes(0.2f);
    bench_holes(0.4f);
    bench_pocks();
    bench_stress();
    return all_met ? 0 : 1;
}
