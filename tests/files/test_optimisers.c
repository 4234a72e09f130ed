// Puts each outside mesh and rig through the two common glTF optimisers. It takes minutes, and is
// skipped unless HEFT_OPTIMISERS names a folder in which npm has installed them: see docs/files.md.
#include "files/fixtures.h"
#include "files/paths.h"
#include "support/glb.h"

#include <glob.h>
#include <string.h>

#define GAMMA 2.2f

// Each takes the input, then the output. None simplifies.
static const char *const optimisers[][3] = {
    {"plain", "gltfpack -i", "-o"},
    {"cc", "gltfpack -cc -i", "-o"},
    {"noq", "gltfpack -noq -i", "-o"},
    {"optimize", "gltf-transform optimize --simplify false", ""},
    {"draco", "gltf-transform draco", ""},
    {"webp", "gltf-transform webp", ""},
    {"instance", "gltf-transform instance", ""},
};

typedef struct measures {
    double volume;
    heft_vec3 colour, moment; // means over the area: of the colour, and of it times the height
} measures;

static heft_vec3 colour_at_middle(const model *m, size_t triangle) {
    const model_material *material = &m->materials.items[m->mesh.materials[triangle]];
    const model_map *map = &material->maps[MODEL_MAP_COLOUR];
    float rgb[3] = {material->colour[0], material->colour[1], material->colour[2]};
    heft_vec2 at = {0, 0};
    for (size_t k = 0; k < 3; k++) {
        const heft_vec2 uv =
            model_map_uv(map, &m->mesh.vertices[m->mesh.indices[3 * triangle + k]]);
        at = (heft_vec2){at.x + uv.x / 3, at.y + uv.y / 3};
    }
    for (size_t k = 0; k < 3 && map->used; k++) {
        const model_texture *t = &m->textures.items[map->texture];
        const size_t x = (size_t)((at.x - floorf(at.x)) * (float)t->width) % t->width;
        const size_t y = (size_t)((at.y - floorf(at.y)) * (float)t->height) % t->height;
        rgb[k] *= powf((float)t->pixels[4 * (y * t->width + x) + k] / UINT8_MAX, GAMMA);
    }
    return heft_v3(rgb[0], rgb[1], rgb[2]);
}

// The volume is that of the pieces, which have any holes filled.
static measures measure(const char *path, const char *pieces) {
    const command_result *r =
        scratch_run("heft fracture '%s' -o %s --pieces 4 --json", path, pieces);
    assert_string_equal(r->err, "");
    measures result = {strtod(strstr(r->out, "\"volume\":") + strlen("\"volume\":"), NULL)};
    model m = must_load_model(path);
    const mesh_bounds bounds = mesh_measure(&m.mesh);
    float total = 0;
    for (size_t i = 0; i < m.mesh.triangle_count; i++) {
        const uint32_t *c = &m.mesh.indices[3 * i];
        const heft_vec3 p = m.mesh.vertices[c[0]].position, q = m.mesh.vertices[c[1]].position,
                        s = m.mesh.vertices[c[2]].position;
        const float area = heft_length(heft_cross(heft_subtract(q, p), heft_subtract(s, p)));
        const float height =
            ((p.y + q.y + s.y) / 3 - bounds.low.y) / (bounds.high.y - bounds.low.y);
        const heft_vec3 colour = colour_at_middle(&m, i);
        result.colour = heft_add_scaled(result.colour, colour, area);
        result.moment = heft_add_scaled(result.moment, colour, area * height);
        total += area;
    }
    model_free(&m);
    result.colour = heft_scale(result.colour, 1 / total);
    result.moment = heft_scale(result.moment, 1 / total);
    return result;
}

static bool comes_through(const char *tools, const char *path, bool rig) {
    // The optimisers take glTF, so other formats are converted first.
    model m = must_load_model(path);
    failure error;
    const bool native = path_has_extension(path, "glb") || path_has_extension(path, "gltf");
    assert_true(native || model_save(&m, "source.in.glb", &error));
    model_free(&m);
    const measures original = measure(path, "original.out.glb");
    bool good = true;
    for (size_t i = 0; i < COUNT_OF(optimisers); i++) {
        const char *const *tool = optimisers[i];
        assert_int_equal(scratch_run("'%s'/node_modules/.bin/%s '%s' %s packed.glb", tools, tool[1],
                                     native ? path : "source.in.glb", tool[2])
                             ->status,
                         0);
        char *pieces = path_format("%s.out.glb", tool[0]);
        const measures packed = measure("packed.glb", pieces);
        free(pieces);
        const double off = fabs(packed.volume / original.volume - 1);
        const float tint = heft_max(heft_distance(packed.colour, original.colour),
                                    heft_distance(packed.moment, original.moment));
        const bool plays = !rig || scratch_run("heft sim '%s/assets/tour.json' --character "
                                               "packed.glb >/dev/null",
                                               HEFT_SOURCE_DIR)
                                           ->status == 0;
        print_message("%s %s: volume %.3f%% off, colour %.4f off%s\n", path_name(path), tool[0],
                      100 * off, tint, plays ? "" : ", and it does not play");
        fflush(stdout);
        good = good && off < 0.01 && tint < 0.02f && plays;
    }
    const command_result *r = glb_validate(tools, "*.out.glb");
    print_message("%s", r->err);
    return good && r->status == 0;
}

static void optimised_models_keep_their_volume_and_textures_and_play(void **state) {
    (void)state;
    const char *corpus = getenv("HEFT_CORPUS"), *tools = getenv("HEFT_OPTIMISERS");
    if (!corpus || !tools) {
        skip();
        return;
    }
    char *meshes = path_format("%s/meshes/*", corpus), *rigs = path_format("%s/rigs/*", corpus);
    glob_t found;
    assert_int_equal(glob(meshes, 0, NULL, &found), 0);
    assert_int_equal(glob(rigs, GLOB_APPEND, NULL, &found), 0);
    size_t failures = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        failures +=
            model_has_extension(path) && !comes_through(tools, path, strstr(path, "/rigs/"));
    }
    globfree(&found);
    free(meshes);
    free(rigs);
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(optimised_models_keep_their_volume_and_textures_and_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
