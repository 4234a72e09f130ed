#include "base/clock.h"
#include "base/meter.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "files/number.h"
#include "files/output.h"
#include "files/paths.h"
#include "files/pieces.h"
#include "files/tuning_file.h"
#include "view/preview/preview.h"

#include <heft/rough.h>
#include <heft/slice.h>

#define MOST_REPEATS 1000000
#define PATTERNS "impact|uniform|radial|splinter|quarters"

enum {
    READING,
    PREPARING,
    CUTTING,
    DRAWING,
    WRITING,
    PHASE_COUNT
};

typedef struct request {
    const char *model, *out, *at, *pattern, *sites, *slice, *preview, *tuning;
    uint64_t pieces, seed, repeat;
    double rough, hollow; // m; below 0 when the flag is absent
    bool json;
} request;

typedef struct job {
    request asked;
    heft_fracture_def def;
    heft_fracture_input blow;
    heft_vec3 normal; // of the slice
    heft_vec3 *sites;
    model source, pieces;
    heft_solid *solid;
    heft_repairs repairs;
    heft_debris *debris;
    LIST(heft_rough_mesh *) meshes; // to write in place of the debris's
    uint32_t piece_count;
    double volume;                      // m^3, of the pieces
    double prepare_time, fracture_time; // s
    meter line;
    failure error;
} job;

static bool read_def(job *j) {
    game_tuning tuning = game_tuning_default();
    if ((j->asked.tuning && !tuning_load(&tuning, j->asked.tuning, &j->error)) ||
        (j->asked.pattern &&
         !tuning_set(&tuning, "fracture.pattern", j->asked.pattern, &j->error))) {
        return false;
    }
    j->def = tuning.heft.fracture;
    j->def.pieces = j->asked.pieces ? (uint32_t)j->asked.pieces : j->def.pieces;
    j->def.rough_depth = j->asked.rough >= 0 ? (float)j->asked.rough : j->def.rough_depth;
    j->def.wall_thickness = j->asked.hollow >= 0 ? (float)j->asked.hollow : j->def.wall_thickness;
    return true;
}

static bool read_inputs(job *j) {
    const request *r = &j->asked;
    meter_phase(&j->line, "reading the model", READING);
    if (!read_def(j) ||
        (r->sites && !pieces_load_sites(r->sites, &j->sites, &j->blow.site_count, &j->error)) ||
        !model_load(&j->source, r->model, &j->error)) {
        return false;
    }
    if (j->source.mesh.triangle_count > HEFT_MAX_FRACTURE_TRIANGLES) {
        return FAIL(&j->error, "%s: the model has %u triangles, more than the limit of 2 million",
                    r->model, j->source.mesh.triangle_count);
    }
    const mesh_bounds bounds = mesh_measure(&j->source.mesh);
    if (!model_check_extent(bounds, heft_v3(1, 1, 1), &j->error)) {
        failure_prefix(&j->error, "%s", r->model);
        return false;
    }
    j->blow.sites = j->sites;
    j->blow.seed = r->seed;
    j->blow.point = r->at || r->slice ? j->blow.point : heft_lerp(bounds.low, bounds.high, 0.5f);
    return true;
}

static bool check_status(job *j, heft_status status) {
    return status == HEFT_OK ||
           FAIL(&j->error, "%s: cannot break it: %s", j->asked.model, heft_status_text(status));
}

static bool prepare(job *j) {
    meter_phase(&j->line, "repairing the mesh", PREPARING);
    const double start = clock_seconds();
    const heft_status status = pieces_prepare(&j->source.mesh, &j->def, &j->solid, &j->repairs);
    j->prepare_time = clock_seconds() - start;
    return check_status(j, status);
}

static bool cut(job *j) {
    meter_phase(&j->line, "cutting", CUTTING);
    meter repeats = meter_start("cutting", j->asked.repeat);
    heft_status status = HEFT_OK;
    j->fracture_time = INFINITY;
    for (uint64_t i = 0; i < j->asked.repeat && status == HEFT_OK; i++) {
        heft_debris_release(j->debris);
        const double start = clock_seconds();
        status = j->asked.slice
                     ? heft_slice(j->solid, &j->def, &j->blow, j->normal, NULL, &j->debris)
                     : heft_fracture(j->solid, &j->def, &j->blow, NULL, &j->debris);
        j->fracture_time = fmin(j->fracture_time, clock_seconds() - start);
        meter_update(&repeats, i + 1);
    }
    j->piece_count = status == HEFT_OK ? j->debris->piece_count : 0;
    for (uint32_t i = 0; i < j->piece_count; i++) {
        j->volume += j->debris->pieces[i].volume;
    }
    return check_status(j, status);
}

static bool refuse_roughness(job *j) {
    return FAIL(&j->error,
                "%s: bumps of %g m pass the limit of 2 million triangles; make them deeper",
                j->asked.model, j->def.rough_depth);
}

static bool roughen(job *j) {
    uint64_t triangles = 0;
    for (uint32_t i = 0; j->def.rough_depth > 0 && i < j->piece_count; i++) {
        const heft_mesh view = heft_piece_mesh(&j->debris->pieces[i]);
        heft_rough_mesh *rough;
        const heft_status status = heft_roughen(&view, &j->def, NULL, &rough);
        if (status != HEFT_OK) {
            return status == HEFT_ERROR_LIMIT ? refuse_roughness(j) : check_status(j, status);
        }
        *LIST_APPEND(j->meshes) = rough; // NOLINT(bugprone-sizeof-expression): a list of pointers
        triangles += rough->triangle_count - view.triangle_count;
        if (triangles > HEFT_MAX_FRACTURE_TRIANGLES) {
            return refuse_roughness(j);
        }
    }
    return true;
}

static model make_model(const job *j) {
    if (j->meshes.count == 0) {
        return pieces_make_model(&j->source, j->debris);
    }
    heft_piece *pieces = memory_take(j->meshes.count, sizeof *pieces);
    for (uint32_t i = 0; i < j->meshes.count; i++) {
        const heft_rough_mesh *m = j->meshes.items[i];
        pieces[i] = (heft_piece){m->vertices,
                                 m->colours,
                                 m->indices,
                                 m->materials,
                                 .vertex_count = m->vertex_count,
                                 .triangle_count = m->triangle_count};
    }
    const heft_debris debris = {.pieces = pieces, .piece_count = j->meshes.count};
    const model result = pieces_make_model(&j->source, &debris);
    free(pieces);
    return result;
}

static bool draft_preview(job *j, output *out) {
    meter_phase(&j->line, "drawing the preview", DRAWING);
    picture image = {0};
    const bool done =
        output_open(out, j->asked.preview, &j->error) &&
        preview_exploded(&j->pieces, &image, &j->error) &&
        (output_put_png(out->stream, image.rgb, image.width, image.height, 3, false) ||
         FAIL(&j->error, "%s: there is too little memory to write it", j->asked.preview)) &&
        output_check(out, &j->error);
    free(image.rgb);
    return done;
}

// A preview that fails leaves no model either.
static bool write_outputs(job *j) {
    j->pieces = make_model(j);
    output preview = {0};
    bool done = !j->asked.preview || draft_preview(j, &preview);
    meter_phase(&j->line, "writing", WRITING);
    done = done && model_save(&j->pieces, j->asked.out, &j->error) &&
           (!j->asked.preview || output_commit(&preview, &j->error));
    output_discard(&preview);
    return done;
}

static void report(const job *j) {
    const heft_repairs *r = &j->repairs;
    printf(j->asked.json
               ? "{\"pieces\": %u, \"volume\": %.9g, \"prepare_ms\": %.4f, \"fracture_ms\": %.4f, "
                 "\"repairs\": {\"welded_vertices\": %u, \"removed_triangles\": %u, "
                 "\"flipped_triangles\": %u, \"filled_holes\": %u, \"thickened_sheets\": %u, "
                 "\"parts\": %u}}\n"
               : "Pieces: %u, with a volume of %.4g m^3. Prepared in %.2f ms, cut in %.2f ms.\n"
                 "Repairs: vertices welded %u, triangles removed %u, flipped %u, holes filled %u, "
                 "sheets thickened %u. Closed parts: %u.\n",
           j->piece_count, j->volume, 1000 * j->prepare_time, 1000 * j->fracture_time,
           r->welded_vertices, r->removed_triangles, r->flipped_triangles, r->filled_holes,
           r->thickened_sheets, r->parts);
}

static int run(job *j) {
    j->line = meter_start("fracture", PHASE_COUNT);
    const bool done = read_inputs(j) && prepare(j) && cut(j) && roughen(j) && write_outputs(j);
    meter_finish(&j->line);
    if (done) {
        model_print_warnings(&j->source);
        report(j);
    }
    for (uint32_t i = 0; i < j->meshes.count; i++) {
        heft_rough_mesh_release(j->meshes.items[i]);
    }
    free(j->meshes.items);
    heft_debris_release(j->debris);
    heft_solid_release(j->solid);
    model_free(&j->pieces);
    model_free(&j->source);
    free(j->sites);
    return done ? EXIT_DONE : command_fail(&j->error);
}

// Reads a point, and after it a `normal` if that is not null.
static bool read_point(const char *text, heft_vec3 *point, heft_vec3 *normal) {
    double v[6];
    if (options_read_numbers(text, v, 6) != (normal ? 6 : 3) ||
        fmax(fabs(v[0]), fmax(fabs(v[1]), fabs(v[2]))) > FARTHEST_COORDINATE) {
        return false;
    }
    *point = heft_v3((float)v[0], (float)v[1], (float)v[2]);
    if (!normal) {
        return true;
    }
    const double size = fmax(fabs(v[3]), fmax(fabs(v[4]), fabs(v[5])));
    if (size > 0) {
        *normal = heft_v3((float)(v[3] / size), (float)(v[4] / size), (float)(v[5] / size));
    }
    return size > 0;
}

// The first flag of a Voronoi fracture that is given, or null.
static const char *cell_flag(const request *r) {
    const struct {
        const char *name;
        bool given;
    } flags[] = {{"--pieces", r->pieces > 0},
                 {"--at", r->at != NULL},
                 {"--pattern", r->pattern != NULL},
                 {"--sites", r->sites != NULL}};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].given) {
            return flags[i].name;
        }
    }
    return NULL;
}

// What the table of options cannot check. Returns EXIT_DONE when all is well.
static int check_usage(job *j, const char *name) {
    const request *r = &j->asked;
    if (!path_has_extension(r->out, "glb") && !path_has_extension(r->out, "obj")) {
        return options_misuse(name, "-o takes a name that ends in .glb or .obj, not '%s'", r->out);
    }
    if (r->at && !read_point(r->at, &j->blow.point, NULL)) {
        return options_misuse(name, "--at takes X,Y,Z within 10 km, not '%s'", r->at);
    }
    if (r->slice && !read_point(r->slice, &j->blow.point, &j->normal)) {
        return options_misuse(name,
                              "--slice takes X,Y,Z,NX,NY,NZ, a point within 10 km and a normal "
                              "that is not 0, not '%s'",
                              r->slice);
    }
    if (r->slice && cell_flag(r)) {
        return options_misuse(name, "--slice makes one cut, so it cannot go with %s", cell_flag(r));
    }
    if (path_same_file(r->model, r->out) || path_same_file(r->model, r->preview)) {
        return options_misuse(name, "the output would replace the model '%s' itself", r->model);
    }
    if (path_same_file(r->out, r->preview)) {
        return options_misuse(name, "-o and --preview both name '%s'", r->out);
    }
    return EXIT_DONE;
}

int command_fracture(int argc, char **argv) {
    job j = {.asked = {.repeat = 1, .rough = -1, .hollow = -1}};
    request *r = &j.asked;
    const option options[] = {
        {"MODEL", NULL, "A glTF, GLB, FBX, OBJ, STL or PLY file", .required = true,
         .text = &r->model},
        {"-o", "OUT", "The .glb or .obj file to write", .required = true, .text = &r->out},
        {"--pieces", "N", "Cells to cut; separate chunks in a cell become separate pieces",
         .whole = &r->pieces, .low = 1, .high = HEFT_MAX_FRACTURE_PIECES},
        {"--at", "X,Y,Z", "Where it is hit; the middle when left out", .text = &r->at},
        {"--pattern", PATTERNS, "How the cells lie", .text = &r->pattern, .choices = true},
        {"--seed", "N", "Varies the pattern", .whole = &r->seed, .high = (double)UINT64_MAX},
        {"--sites", "FILE", "Lines of x y z, in place of the pattern and the count",
         .text = &r->sites},
        {"--slice", "X,Y,Z,NX,NY,NZ", "Cut in two, along the plane through a point with a normal",
         .text = &r->slice},
        {"--rough", "METRES", "Give the cut faces bumps this deep", .number = &r->rough, .high = 1},
        {"--hollow", "METRES", "Hollow it out first, to walls this thick", .number = &r->hollow,
         .high = 10},
        {"--preview", "PNG", "Also draw the pieces, moved apart", .text = &r->preview},
        {"--repeat", "N", "Cut this many times, and report the best time", .whole = &r->repeat,
         .low = 1, .high = MOST_REPEATS},
        {"--json", NULL, "Report as one JSON object", .on = &r->json},
        {"--tuning", "FILE", "Take the [fracture] section of this file", .text = &r->tuning},
    };
    int status;
    if (!options_parse(argc, argv, "Breaks a model into closed pieces.", options, COUNT_OF(options),
                       &status)) {
        return status;
    }
    status = check_usage(&j, argv[0]);
    return status == EXIT_DONE ? run(&j) : status;
}
