// What grows on the hill, and the hill itself.
#include "shapes/makers.h"

#include <heft/random.h>

#define LEAF_TRIANGLES 2

static heft_random seed_by(heft_vec3 size) {
    return heft_random_seed((uint64_t)(size.x * 131.0f + size.y * 71.0f + size.z * 37.0f));
}

static heft_vec3 scatter(heft_random *random, heft_vec3 reach) {
    const float x = heft_random_range(random, -reach.x, reach.x);
    const float y = heft_random_range(random, -reach.y, reach.y);
    return heft_v3(x, y, heft_random_range(random, -reach.z, reach.z));
}

// Stacks rings of (radius, height), each a little off centre, and roughens them into facets.
static void stack_rock(kit *k, heft_vec3 size, const heft_vec2 *profile, uint32_t count,
                       uint32_t sides) {
    heft_random random = seed_by(size);
    kit_ring *rings = memory_take(count, sizeof *rings);
    for (uint32_t i = 0; i < count; i++) {
        const heft_vec3 centre = scatter(&random, heft_v3(0.025f, 0.0f, 0.025f));
        rings[i] =
            (kit_ring){{centre.x, profile[i].y, centre.z}, profile[i].x, profile[i].x, 0.35f, 0};
    }
    if (k->stuff == SURFACE_ROCK) {
        k->rgb = PALETTE_CRAG;
    }
    k->crease = 0.0f;
    k->roughen = 0.035f;
    kit_loft(k, rings, count, sides);
    free(rings);
}

void make_rock(kit *k, heft_vec3 size) {
    static const heft_vec2 profile[] = {
        {0.42f, -0.5f}, {0.5f, -0.15f}, {0.44f, 0.22f}, {0.25f, 0.48f}};
    stack_rock(k, size, profile, COUNT_OF(profile), 7);
}

// A cliff: a flat-topped stack, with lower ones crowding round it.
void make_crag(kit *k, heft_vec3 size) {
    static const heft_vec2 profile[] = {{0.4f, -1.5f},  {0.36f, -0.4f}, {0.31f, 0.3f},
                                        {0.34f, 0.55f}, {0.3f, 0.8f},   {0.33f, 1.3f},
                                        {0.29f, 1.5f}};
    static const heft_vec2 lesser[] = {{0.4f, -1.5f}, {0.3f, 0.6f}, {0.34f, 1.25f}, {0.28f, 1.5f}};
    enum {
        STACKS = 6
    };
    heft_random random = seed_by(size);
    stack_rock(k, size, profile, COUNT_OF(profile), 8);
    for (int i = 0; i < STACKS; i++) {
        const float height = heft_random_range(&random, 0.68f, 0.96f);
        const float girth = heft_random_range(&random, 0.42f, 0.6f);
        heft_vec3 at = heft_scale(heft_direction(2.0f * HEFT_PI * (float)i / STACKS, 0.0f), 0.3f);
        at.y = 1.5f * (height - 1.0f);
        kit stack = kit_moved(k, at, (heft_angles){.yaw = (float)i});
        stack.scale = heft_v3(girth, height, girth);
        stack_rock(&stack, size, lesser, COUNT_OF(lesser), 5);
    }
}

void make_turf(kit *k, heft_vec3 size) {
    kit_use(k, SURFACE_TURF, PALETTE_WHITE);
    kit_box(k, heft_v3(0, 0, 0), size, 0.0f);
}

// Darkens the vertices from `first` on toward `low`, as a crown shades its own underside.
static void shade_below(mesh *m, uint32_t first, float low, float high) {
    for (uint32_t i = first; i < m->vertex_count; i++) {
        const float light = heft_ease((m->vertices[i].position.y - low) / (high - low));
        for (int channel = 0; channel < 3; channel++) {
            uint8_t *colour = &m->vertices[i].colour[channel];
            *colour = (uint8_t)((float)*colour * heft_mix(0.4f, 1.0f, light));
        }
    }
}

// A diamond of two triangles that leans out along `normal`, and is lit as if it faced that way.
static void add_leaf(const kit *k, heft_random *random, heft_vec3 at, heft_vec3 normal,
                     float size) {
    // These are drawn for a count too, since the length of ivy's next strand is drawn after them.
    const heft_vec3 lean = scatter(random, heft_v3(0.7f, 0.7f, 0.7f));
    const heft_vec3 twist = scatter(random, heft_v3(1, 1, 1));
    const float brightness = heft_random_range(random, 0.85f, 1.3f);
    if (kit_only_counts(k, LEAF_TRIANGLES)) {
        return;
    }
    mesh *m = &k->model->mesh;
    const heft_vec3 facing = heft_normalize(heft_add(normal, lean));
    const heft_vec3 side = heft_normalize(heft_cross(facing, twist));
    const heft_vec3 tip = heft_cross(facing, side);
    const heft_vec3 colour = heft_scale(colour_of(k->rgb), 255.0f * brightness);
    const uint32_t first = m->vertex_count;
    for (int i = 0; i < 4; i++) {
        const float reach = (i < 2 ? size : -size) * (i % 2 ? 1.0f : 0.65f);
        mesh_add_vertex(
            m,
            (mesh_vertex){
                .position = heft_add_scaled(at, i % 2 ? tip : side, reach),
                .normal = heft_normalize(heft_add_scaled(normal, facing, 0.4f)),
                .colour = {(uint8_t)heft_min(colour.x, 255.0f), (uint8_t)heft_min(colour.y, 255.0f),
                           (uint8_t)heft_min(colour.z, 255.0f), (uint8_t)(255.0f * k->stiffness)}});
    }
    const uint32_t material = surface_material(k->model, SURFACE_LEAVES);
    mesh_add_triangle(m, first, first + 1, first + 2, material);
    mesh_add_triangle(m, first, first + 2, first + 3, material);
}

// A soft mass with loose leaves that break its outline.
static void add_clump(kit *k, heft_random *random, heft_vec3 centre, float radius, float leaf) {
    enum {
        LEAVES = 36
    };
    k->crease = HEFT_PI;
    k->roughen = 0.1f * radius;
    kit_ellipsoid(k, centre, heft_scale(heft_v3(1.0f, 0.8f, 1.0f), 0.95f * radius), 6);
    if (kit_only_counts(k, LEAF_TRIANGLES * LEAVES)) {
        return;
    }
    for (int i = 0; i < LEAVES; i++) {
        heft_vec3 out = heft_normalize(scatter(random, heft_v3(1, 1, 1)));
        out = heft_length(out) > 0.5f ? out : heft_v3(0, 1, 0);
        add_leaf(k, random, heft_add_scaled(centre, heft_v3(out.x, 0.8f * out.y, out.z), radius),
                 out, leaf);
    }
}

void make_tree(kit *k, heft_vec3 size) {
    static const heft_vec3 clumps[] = {{0.0f, 1.12f, 0.0f},    {0.27f, 0.88f, 0.08f},
                                       {-0.25f, 0.92f, 0.14f}, {0.03f, 0.86f, -0.28f},
                                       {0.02f, 0.8f, 0.29f},   {-0.22f, 0.74f, -0.16f},
                                       {0.18f, 1.04f, -0.15f}};
    static const kit_ring trunk[] = {{{0, 0, 0}, 0.085f, 0.085f, 0, 0},
                                     {{0, 0.07f, 0}, 0.052f, 0.052f, 0, 0},
                                     {{0.025f, 0.3f, 0}, 0.042f, 0.042f, 0, 0},
                                     {{-0.01f, 0.52f, 0}, 0.038f, 0.038f, 0, 0},
                                     {{0, 1.0f, 0}, 0.015f, 0.015f, 0, 0}};
    heft_random random = seed_by(size);
    kit_use(k, SURFACE_GRAIN, PALETTE_DARK_WOOD);
    kit_loft(k, trunk, COUNT_OF(trunk), 6);
    for (size_t i = 1; i < 5; i++) {
        kit_rod(k, heft_v3(0, 0.36f + 0.04f * (float)i, 0), clumps[i], 0.026f, 0.012f, 4);
    }
    const uint32_t first = k->model->mesh.vertex_count;
    static const uint32_t crowns[] = {PALETTE_AUTUMN, 0xc9622a, 0xc7a032};
    kit_use(k, SURFACE_LEAVES, crowns[heft_random_next(&random) % COUNT_OF(crowns)]);
    k->stiffness = 0.2f;
    for (size_t i = 0; i < COUNT_OF(clumps); i++) {
        const heft_vec3 centre =
            heft_add(clumps[i], scatter(&random, heft_v3(0.04f, 0.04f, 0.04f)));
        add_clump(k, &random, centre, i == 0 ? 0.24f : 0.2f, 0.05f);
    }
    shade_below(&k->model->mesh, first, 0.55f, 1.1f);
}

void make_pine(kit *k, heft_vec3 size) {
    enum {
        TIERS = 5
    };
    (void)size;
    kit_use(k, SURFACE_GRAIN, PALETTE_DARK_WOOD);
    kit_rod(k, heft_v3(0, 0, 0), heft_v3(0, 0.8f, 0), 0.07f, 0.04f, 5);
    kit_use(k, SURFACE_LEAVES, PALETTE_NEEDLES);
    k->crease = 0.0f;
    k->roughen = 0.035f;
    for (int i = 0; i < TIERS; i++) {
        const uint32_t first = k->model->mesh.vertex_count;
        const float y = 0.35f + 0.3f * (float)i;
        k->stiffness = 0.9f - 0.15f * (float)i;
        kit_rod(k, heft_v3(0, y, 0), heft_v3(0, y + 0.62f, 0), 0.5f - 0.075f * (float)i, 0.0f, 8);
        shade_below(&k->model->mesh, first, y + 0.6f, y);
    }
}

void make_bush(kit *k, heft_vec3 size) {
    heft_random random = seed_by(size);
    kit_use(k, SURFACE_LEAVES, PALETTE_LEAF);
    k->stiffness = 0.7f;
    add_clump(k, &random, heft_v3(0.0f, 0.1f, 0.0f), 0.33f, 0.085f);
    add_clump(k, &random, heft_v3(0.26f, 0.0f, 0.1f), 0.24f, 0.085f);
    add_clump(k, &random, heft_v3(-0.2f, 0.0f, -0.14f), 0.25f, 0.085f);
    shade_below(&k->model->mesh, 0, -0.2f, 0.25f);
}

// Strands of leaves that hang down a wall, in the plane of X and Y, seen from +Z.
void make_ivy(kit *k, heft_vec3 size) {
    heft_random random = seed_by(size);
    const uint32_t strands = shape_count(size.x, 0.21f, 60);
    kit_use(k, SURFACE_LEAVES, PALETTE_LEAF);
    k->stiffness = 0.9f;
    for (uint32_t i = 0; i < strands; i++) {
        const float across = ((float)i + 0.5f) / (float)strands - 0.5f;
        const float length =
            size.y * (1.0f - 3.0f * across * across) * heft_random_range(&random, 0.35f, 1.0f);
        const uint32_t leaves = shape_count(length, 0.16f, 60);
        for (uint32_t j = 0; j < leaves; j++) {
            const heft_vec3 on_strand =
                heft_v3(across * size.x, -length * (float)j / (float)leaves, 0);
            const heft_vec3 at =
                heft_add(on_strand, scatter(&random, heft_v3(0.07f, 0.04f, 0.03f)));
            add_leaf(k, &random, at, heft_normalize(heft_v3(0.0f, 0.4f, 1.0f)), 0.145f);
        }
    }
}

// Blades that are lit as the ground is, so that a tuft grows out of it.
void make_grass(kit *k, heft_vec3 size) {
    const uint32_t blades = 8 + shape_count(size.x * size.z, 0.03f, 400);
    if (kit_only_counts(k, blades)) {
        return;
    }
    heft_random random = seed_by(size);
    mesh *m = &k->model->mesh;
    const uint32_t material = surface_material(k->model, SURFACE_LEAVES);
    for (uint32_t i = 0; i < blades; i++) {
        const heft_vec3 root = scatter(&random, heft_v3(0.36f * size.x, 0.0f, 0.36f * size.z));
        const heft_vec3 side = heft_direction(heft_random_range(&random, -HEFT_PI, HEFT_PI), 0.0f);
        const float height = size.y * heft_random_range(&random, 0.5f, 1.0f);
        heft_vec3 tip =
            heft_add(root, scatter(&random, heft_v3(0.45f * height, 0.0f, 0.45f * height)));
        tip.y = height;
        const heft_vec3 up = heft_v3(0.0f, 1.0f, 0.0f);
        const uint8_t dryness = (uint8_t)heft_random_range(&random, 55.0f, 105.0f);
        const uint32_t first = m->vertex_count;
        for (int j = -1; j <= 1; j += 2) {
            const heft_vec3 at = heft_add_scaled(root, side, 0.08f * size.y * (float)j);
            mesh_add_vertex(m, (mesh_vertex){at, up, {0, 0}, {24, 40, 8, 255}});
        }
        mesh_add_vertex(m, (mesh_vertex){tip, up, {0, 0}, {dryness, 92, 20, 60}});
        mesh_add_triangle(m, first, first + 1, first + 2, material);
    }
}
