#include "base/meter.h"
#include "cli/commands.h"
#include "cli/cutting.h"
#include "cli/options.h"
#include "files/number.h"
#include "files/output.h"
#include "files/paths.h"
#include "files/tuning_file.h"
#include "view/preview/preview.h"

#define MOST_REPEATS 1000000
#define PATTERNS "impact|uniform|radial|splinter|quarters"

enum {
    READING,
    CUTTING,
    DRAWING,
    WRITING,
    PHASE_COUNT
};

typedef struct request {
    const char *model, *out, *at, *pattern, *sites, *slice, *hits, *preview, *tuning;
    uint64_t pieces, seed, repeat;
    double rough, hollow; // m; below 0 when the flag is absent
    bool json;
} request;

typedef struct job {
    request asked;
    cutting_plan plan;
    heft_vec3 *sites;
    pieces_hit *hits;
    model source, pieces;
    cutting_result result;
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
    const request *r = &j->asked;
    heft_fracture_def *def = &j->plan.def;
    heft_structure_def *structure = &j->plan.structure;
    *def = tuning.heft.fracture;
    if (r->pieces) {
        def->pieces = (uint32_t)r->pieces;
    }
    if (r->rough >= 0) {
        def->rough_depth = (float)r->rough;
    }
    if (r->hollow >= 0) {
        def->wall_thickness = (float)r->hollow;
    }
    // There is no stress, and the smallest piece is written too.
    *structure = tuning.heft.structure;
    structure->tension = structure->compression = structure->shear = structure->crumb_size = 0.0f;
    return true;
}

static bool check_triangles(job *j, uint32_t count) {
    return count <= HEFT_MAX_FRACTURE_TRIANGLES ||
           FAIL(&j->error, "%s: the model has %u triangles, more than the limit of 2 million",
                j->asked.model, count);
}

static bool read_inputs(job *j) {
    const request *r = &j->asked;
    meter_phase(&j->line, "reading the model", READING);
    if (!read_def(j) ||
        (r->sites &&
         !pieces_load_sites(r->sites, &j->sites, &j->plan.blow.site_count, &j->error)) ||
        (r->hits && !pieces_load_hits(r->hits, &j->hits, &j->plan.hit_count, &j->error)) ||
        !check_triangles(j, model_peek_triangles(r->model)) ||
        !model_load(&j->source, r->model, &j->error) ||
        !check_triangles(j, j->source.mesh.triangle_count)) {
        return false;
    }
    const mesh_bounds bounds = mesh_measure(&j->source.mesh);
    if (!model_check_extent(bounds, heft_v3(1, 1, 1), &j->error)) {
        failure_prefix(&j->error, "%s", r->model);
        return false;
    }
    j->plan.blow.sites = j->sites;
    j->plan.hits = j->hits;
    j->plan.repeat = r->repeat;
    j->plan.blow.seed = r->seed;
    j->plan.blow.point =
        r->at || r->slice ? j->plan.blow.point : heft_lerp(bounds.low, bounds.high, 0.5f);
    return true;
}

static bool cut(job *j) {
    meter_phase(&j->line, "cutting", CUTTING);
    if (!cutting_run(&j->plan, &j->source.mesh, &j->result, &j->error)) {
        failure_prefix(&j->error, "%s", j->asked.model);
        return false;
    }
    return true;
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
    j->pieces = pieces_make_model(&j->source, j->result.meshes.items, j->result.meshes.count,
                                  j->result.piece_count);
    output preview = {0};
    bool done = !j->asked.preview || draft_preview(j, &preview);
    meter_phase(&j->line, "writing", WRITING);
    done = done && model_save(&j->pieces, j->asked.out, &j->error) &&
           (!j->asked.preview || output_commit(&preview, &j->error));
    output_discard(&preview);
    return done;
}

static void report_hits(const job *j) {
    const cutting_result *c = &j->result;
    printf(j->asked.json ? ", \"hit_ms\": %.4f, \"worst_hit_ms\": %.4f, \"standing_volume\": %.9g, "
                           "\"standing_triangles\": %u, \"colliders\": %u"
                         : "\nHits: %.2f ms each, %.2f at worst. Standing: %.4g m^3, triangles %u, "
                           "colliders %u.",
           1000 * c->cut_time / j->plan.hit_count, 1000 * c->worst_hit_time, c->standing_volume,
           c->standing_triangles, c->colliders);
}

static void report(const job *j) {
    const cutting_result *c = &j->result;
    const heft_repairs *r = &c->repairs;
    printf(j->asked.json
               ? "{\"pieces\": %u, \"volume\": %.9g, \"prepare_ms\": %.4f, \"fracture_ms\": %.4f"
               : "Pieces: %u, with a volume of %.4g m^3. Prepared in %.2f ms, cut in %.2f ms.",
           c->piece_count, c->volume, 1000 * c->prepare_time, 1000 * c->cut_time);
    if (j->hits) {
        report_hits(j);
    }
    printf(
        j->asked.json
            ? ", \"repairs\": {\"welded_vertices\": %u, \"removed_triangles\": %u, "
              "\"flipped_triangles\": %u, \"filled_holes\": %u, \"thickened_sheets\": %u, "
              "\"parts\": %u}}\n"
            : "\nRepairs: vertices welded %u, triangles removed %u, flipped %u, holes filled %u, "
              "sheets thickened %u. Closed parts: %u.\n",
        r->welded_vertices, r->removed_triangles, r->flipped_triangles, r->filled_holes,
        r->thickened_sheets, r->parts);
}

static int run(job *j) {
    j->line = meter_start("fracture", PHASE_COUNT);
    const bool done = read_inputs(j) && cut(j) && write_outputs(j);
    meter_finish(&j->line);
    if (done) {
        model_print_warnings(&j->source);
        report(j);
    }
    cutting_free(&j->result);
    free(j->hits);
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
    if (r->at && !read_point(r->at, &j->plan.blow.point, NULL)) {
        return options_misuse(name, "--at takes X,Y,Z within 10 km, not '%s'", r->at);
    }
    if (r->slice && !read_point(r->slice, &j->plan.blow.point, &j->plan.normal)) {
        return options_misuse(name,
                              "--slice takes X,Y,Z,NX,NY,NZ, a point within 10 km and a normal "
                              "that is not 0, not '%s'",
                              r->slice);
    }
    if (r->slice && cell_flag(r)) {
        return options_misuse(name, "--slice makes one cut, so it cannot go with %s", cell_flag(r));
    }
    if (r->hits && (r->slice || cell_flag(r))) {
        return options_misuse(name, "--hits says where it breaks, so it cannot go with %s",
                              r->slice ? "--slice" : cell_flag(r));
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
        {"--hits", "FILE", "Lines of x y z radius: each frees only the material there",
         .text = &r->hits},
        {"--rough", "METRES", "Give the cut faces bumps this deep", .number = &r->rough, .high = 1},
        {"--hollow", "METRES", "Hollow it out first, to walls this thick", .number = &r->hollow,
         .high = 10},
        {"--preview", "PNG", "Also draw the pieces, moved apart", .text = &r->preview},
        {"--repeat", "N", "Cut this many times, and report the best time", .whole = &r->repeat,
         .low = 1, .high = MOST_REPEATS},
        {"--json", NULL, "Report as one JSON object", .on = &r->json},
        {"--tuning", "FILE", "Take the [fracture] and [structure] sections of this file",
         .text = &r->tuning},
    };
    int status;
    if (!options_parse(argc, argv, "Breaks a model into closed pieces.", options, COUNT_OF(options),
                       &status)) {
        return status;
    }
    status = check_usage(&j, argv[0]);
    return status == EXIT_DONE ? run(&j) : status;
}
