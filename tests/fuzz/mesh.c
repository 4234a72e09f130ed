// Repairs any triangles, breaks them, and breaks a piece again. Every piece must be sound.
#include "../fracture/inspect.c" // NOLINT(bugprone-suspicious-include): a target is one file

#include <stdio.h>
#include <stdlib.h>

#define MOST_VERTICES 64u
#define MOST_TRIANGLES 256u
#define MOST_SITES 16u

typedef struct bytes {
    const uint8_t *data;
    size_t size;
} bytes;

static uint8_t take_byte(bytes *from) {
    if (from->size == 0) {
        return 0;
    }
    from->size--;
    return *from->data++;
}

// Mostly on a coarse grid, where things coincide; or just off it; or any bits at all.
static float take_number(bytes *from, float scale) {
    const uint8_t code = take_byte(from);
    const float on_grid = (float)(code % 8) * scale;
    if (code < 0xc0) {
        return on_grid;
    }
    if (code < 0xff) {
        return on_grid + scale * (float)take_byte(from) * (code < 0xe0 ? 0x1p-8f : 0x1p-24f);
    }
    uint8_t raw[sizeof(float)];
    for (size_t i = 0; i < sizeof raw; i++) {
        raw[i] = take_byte(from);
    }
    float any;
    memcpy(&any, raw, sizeof any);
    return any;
}

static void take_points(bytes *from, float scale, heft_vec3 *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        points[i].x = take_number(from, scale);
        points[i].y = take_number(from, scale);
        points[i].z = take_number(from, scale);
    }
}

static void require(bool holds, const char *fault) {
    if (!holds) {
        (void)fprintf(stderr, "%s\n", fault);
        abort();
    }
}

// Null when the mesh or the blow is refused.
static heft_debris *smash(const heft_mesh *mesh, const heft_fracture_def *def,
                          const heft_fracture_input *input) {
    heft_solid *solid;
    if (heft_solid_prepare(mesh, def, NULL, &solid, NULL) != HEFT_OK) {
        return NULL;
    }
    heft_debris *debris;
    require(heft_fracture(solid, def, &(heft_fracture_input){0}, NULL, &debris) == HEFT_OK,
            "a prepared solid does not break");
    heft_debris_release(debris);
    if (heft_fracture(solid, def, input, NULL, &debris) == HEFT_OK) {
        const char *fault = inspect_cell(debris, INSPECT_EVERY_CELL).fault;
        require(!fault, fault);
        uint32_t piece = UINT32_MAX;
        require(heft_debris_find(debris, input->point, &piece) == HEFT_OK &&
                    piece < debris->piece_count,
                "no piece is found");
    }
    heft_solid_release(solid);
    return debris;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float scales[] = {1.0f, 0.1f, 1e-5f, 1000.0f};
    bytes from = {data, size};
    const uint8_t style = take_byte(&from);
    const float scale = scales[style % 4];
    heft_fracture_def def = heft_fracture_default_def();
    def.pattern = take_byte(&from) % (HEFT_PATTERN_QUARTERS + 1u);
    def.pieces = 1 + take_byte(&from) % MOST_SITES;
    heft_vec3 sites[MOST_SITES];
    heft_fracture_input input = {
        .sites = sites, .site_count = take_byte(&from) % MOST_SITES, .strength = 1};
    take_points(&from, scale, &input.point, 1);
    take_points(&from, scale, sites, input.site_count);

    heft_vec3 points[MOST_VERTICES];
    uint16_t indices[3 * MOST_TRIANGLES];
    heft_mesh mesh = {.positions = {points, 0}, .indices = indices, .index_size = sizeof *indices};
    mesh.normals.data = style & 4 ? points : NULL;
    mesh.vertex_count = 1 + take_byte(&from) % MOST_VERTICES;
    take_points(&from, scale, points, mesh.vertex_count);
    for (; from.size >= 3 && mesh.triangle_count < MOST_TRIANGLES; mesh.triangle_count++) {
        for (uint32_t k = 0; k < 3; k++) {
            indices[3 * mesh.triangle_count + k] = (uint16_t)(take_byte(&from) % mesh.vertex_count);
        }
    }
    heft_debris *debris = smash(&mesh, &def, &input);
    if (debris) {
        const heft_mesh piece = heft_piece_mesh(&debris->pieces[style / 8u % debris->piece_count]);
        heft_debris_release(smash(&piece, &def, &input));
    }
    heft_debris_release(debris);
    return 0;
}
