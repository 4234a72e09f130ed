// Things that people left in the keep.
#include "shapes/makers.h"

#define QUARTER_TURN (0.5f * HEFT_PI)

// A solid core, so that it breaks into chunks, under battens and braces.
void make_crate(kit *k, heft_vec3 size) {
    (void)size;
    kit core = *k;
    if (k->stuff == SURFACE_GRAIN) {
        kit_use(&core, SURFACE_PLANKS, PALETTE_WHITE);
        k->rgb = 0xb07f4a;
    }
    kit_box(&core, heft_v3(0, 0, 0), heft_v3(0.92f, 0.92f, 0.92f), 0.0f);
    for (int side = 0; side < 4; side++) {
        const kit face =
            kit_moved(k, heft_v3(0, 0, 0), (heft_angles){.yaw = QUARTER_TURN * (float)side});
        kit_box(&face, heft_v3(0.43f, 0, 0.43f), heft_v3(0.14f, 1.0f, 0.14f), 0.0f);
        kit_box(&face, heft_v3(0, 0.43f, 0.43f), heft_v3(0.76f, 0.12f, 0.12f), 0.0f);
        kit_box(&face, heft_v3(0, -0.43f, 0.43f), heft_v3(0.76f, 0.12f, 0.12f), 0.0f);
        const kit brace = kit_moved(&face, heft_v3(0, 0, 0.46f), (heft_angles){.roll = 0.785f});
        kit_box(&brace, heft_v3(0, 0, 0), heft_v3(0.11f, 1.12f, 0.04f), 0.0f);
    }
}

void make_barrel(kit *k, heft_vec3 size) {
    (void)size;
    static const heft_vec2 staves[] = {{0.37f, -0.5f}, {0.46f, -0.25f}, {0.49f, 0.0f},
                                       {0.46f, 0.25f}, {0.37f, 0.5f},   {0.33f, 0.5f},
                                       {0.33f, 0.45f}};
    static const heft_vec2 hoops[][2] = {{{0.412f, -0.43f}, {0.437f, -0.36f}},
                                         {{0.482f, -0.2f}, {0.49f, -0.13f}},
                                         {{0.49f, 0.13f}, {0.482f, 0.2f}},
                                         {{0.437f, 0.36f}, {0.412f, 0.43f}}};
    k->crease = 0.35f;
    kit_lathe(k, staves, COUNT_OF(staves), 12);
    kit_use(k, SURFACE_METAL, PALETTE_IRON);
    for (size_t i = 0; i < COUNT_OF(hoops); i++) {
        const float depth = 0.025f; // into the staves, but not through a hollow barrel's
        const heft_vec2 low = hoops[i][0], high = hoops[i][1];
        const heft_vec2 band[] = {low, high, {high.x - depth, high.y}, {low.x - depth, low.y}};
        kit_hoop(k, band, COUNT_OF(band), 12);
    }
}

void make_urn(kit *k, heft_vec3 size) {
    (void)size;
    static const float bands[][2] = {
        {0.24f, -0.5f}, {0.2f, -0.44f}, {0.38f, -0.24f}, {0.49f, -0.02f}, {0.5f, 0.07f},
        {0.49f, 0.1f},  {0.44f, 0.2f},  {0.22f, 0.34f},  {0.21f, 0.42f},  {0.31f, 0.5f}};
    const bool clay = k->stuff == SURFACE_ROCK;
    kit_ring rings[COUNT_OF(bands)];
    for (size_t i = 0; i < COUNT_OF(bands); i++) {
        const uint32_t glaze = i == 3 ? PALETTE_TEAL : (i == 4 ? PALETTE_LINEN : PALETTE_CLAY);
        rings[i] = (kit_ring){{0, bands[i][1], 0}, bands[i][0], bands[i][0], 0, clay ? glaze : 0};
    }
    rings[COUNT_OF(rings) - 1].rgb = clay ? PALETTE_LEATHER : 0;
    if (clay) {
        k->stuff = SURFACE_PLAIN;
    }
    kit_loft(k, rings, COUNT_OF(rings), 12);
}

// A disc that faces both ways along Z.
void make_target(kit *k, heft_vec3 size) {
    (void)size;
    static const uint32_t paints[] = {PALETTE_BRASS, PALETTE_RED, PALETTE_LINEN, PALETTE_RED,
                                      PALETTE_DARK_WOOD};
    static const float radii[] = {0.09f, 0.2f, 0.32f, 0.44f, 0.5f};
    enum {
        RINGS = 2 * COUNT_OF(radii)
    };
    kit_ring rings[RINGS];
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        const float z = 0.06f - 0.004f * (float)i;
        const uint32_t outward = paints[i + 1 < COUNT_OF(radii) ? i + 1 : i];
        rings[i] = (kit_ring){{0, 0, -z}, radii[i], radii[i], 0, outward};
        rings[RINGS - 1 - i] = (kit_ring){{0, 0, z}, radii[i], radii[i], 0, paints[i]};
    }
    if (k->stuff == SURFACE_GRAIN) {
        k->stuff = SURFACE_PLAIN;
    }
    kit_loft(k, rings, RINGS, 16);
    k->rgb = PALETTE_BRASS;
    kit_rod(k, heft_v3(0, 0, -0.066f), heft_v3(0, 0, 0.066f), 0.095f, 0.095f, 12);
}

void make_brazier(kit *k, heft_vec3 size) {
    (void)size;
    static const heft_vec2 bowl[] = {
        {0.1f, 0.12f}, {0.36f, 0.24f}, {0.5f, 0.46f}, {0.44f, 0.46f}, {0.4f, 0.38f}};
    k->crease = 0.0f;
    kit_lathe(k, bowl, COUNT_OF(bowl), 8);
    for (int i = 0; i < 3; i++) {
        const kit leg = kit_moved(k, heft_v3(0, 0, 0), (heft_angles){.yaw = 2.094f * (float)i});
        const kit_ring rings[] = {{{0, -0.5f, 0.42f}, 0.07f, 0.05f, 0, 0},
                                  {{0, -0.12f, 0.14f}, 0.05f, 0.04f, 0, 0},
                                  {{0, 0.26f, 0.28f}, 0.06f, 0.04f, 0, 0}};
        kit_loft(&leg, rings, COUNT_OF(rings), 4);
    }
    kit_use(k, SURFACE_EMBER, PALETTE_FIRE);
    k->roughen = 0.03f;
    kit_ellipsoid(k, heft_v3(0, 0.4f, 0), heft_v3(0.36f, 0.09f, 0.36f), 6);
}

// A swallow-tailed cloth that hangs from a rod, in the plane of X and Y.
void make_banner(kit *k, heft_vec3 size) {
    const float x = 0.44f * size.x, y = 0.5f * size.y, z = 0.5f * size.z;
    const float tail = heft_min(x, 0.5f * y);
    const uint32_t first = k->model->mesh.vertex_count;
    kit cloth = *k;
    const heft_vec2 field[] = {
        {x, y - 0.02f * y}, {-x, y - 0.02f * y}, {-x, -y}, {0, tail - y}, {x, -y}};
    kit_use(&cloth, SURFACE_LEAVES, PALETTE_RED);
    kit_extrude(&cloth, field, COUNT_OF(field), 0.15f * z, 0.0f);
    const float r = 0.62f * tail, middle = 0.25f * y;
    for (int i = 0; i < 3; i++) {
        const float s = r * (1.0f - 0.3f * (float)i);
        const heft_vec2 diamond[] = {
            {s, middle}, {0, middle + 1.5f * s}, {-s, middle}, {0, middle - 1.5f * s}};
        cloth.rgb = i == 1 ? PALETTE_RED : PALETTE_BRASS;
        kit_extrude(&cloth, diamond, 4, (1.0f + 0.4f * (float)i) * z, 0.0f);
    }
    mesh *m = &k->model->mesh;
    for (uint32_t i = first; i < m->vertex_count; i++) {
        m->vertices[i].colour[3] =
            (uint8_t)heft_clamp(195.0f + 60.0f * m->vertices[i].position.y / y, 0.0f, 255.0f);
    }
    k->rgb = PALETTE_DARK_WOOD;
    kit_box(k, heft_v3(0, y, 0), heft_v3(size.x, heft_min(0.08f, 0.1f * y), size.z), 0.0f);
}

// A sagging cord of pennants, along X.
void make_bunting(kit *k, heft_vec3 size) {
    static const uint32_t dyes[] = {PALETTE_RED, PALETTE_LINEN, PALETTE_TEAL, PALETTE_BRASS};
    const uint32_t count = 2 + shape_count(size.x, 0.62f, 100);
    const float drop = heft_min(0.5f, 0.4f * size.y);
    kit_ring *cord = memory_take(count + 1, sizeof *cord);
    for (uint32_t i = 0; i <= count; i++) {
        const float across = 2.0f * (float)i / (float)count - 1.0f;
        cord[i] = (kit_ring){{0.5f * size.x * across, (size.y - drop) * across * across, 0},
                             0.5f * size.z,
                             0.03f * drop,
                             0,
                             0};
    }
    kit_use(k, SURFACE_PLAIN, PALETTE_LEATHER);
    kit_loft(k, cord, count + 1, 4);
    mesh *m = &k->model->mesh;
    for (uint32_t i = 0; i < count; i++) {
        const heft_vec3 a = heft_lerp(cord[i].centre, cord[i + 1].centre, 0.15f);
        const heft_vec3 b = heft_lerp(cord[i].centre, cord[i + 1].centre, 0.85f);
        const heft_vec2 pennant[] = {
            {a.x, a.y}, {b.x, b.y}, {0.5f * (a.x + b.x), 0.5f * (a.y + b.y) - drop}};
        const uint32_t first = m->vertex_count;
        kit_use(k, SURFACE_LEAVES, dyes[i % COUNT_OF(dyes)]);
        kit_extrude(k, pennant, 3, 0.2f * size.z, 0.0f);
        for (uint32_t j = first; j < m->vertex_count; j++) {
            m->vertices[j].colour[3] = m->vertices[j].position.y == pennant[2].y ? 0 : 255;
        }
    }
    free(cord);
}

// Posts and two rails, along X.
void make_fence(kit *k, heft_vec3 size) {
    const uint32_t bays = shape_count(size.x, 1.6f, 64);
    const float post = heft_min(0.13f, 0.2f * size.x);
    k->roughen = 0.06f * heft_min(post, heft_min(size.y, size.z));
    for (uint32_t i = 0; i <= bays; i++) {
        const float x = (size.x - post) * ((float)i / (float)bays - 0.5f);
        kit_box(k, heft_v3(x, 0, 0), heft_v3(post, size.y, size.z), 0.0f);
    }
    for (int rail = 0; rail < 2; rail++) {
        kit_box(k, heft_v3(0, size.y * (0.3f - 0.4f * (float)rail), 0),
                heft_v3(size.x - post, 0.12f * size.y, 0.5f * size.z), 0.0f);
    }
}
