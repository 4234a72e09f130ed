#include "masonry.h"

#include "base/memory.h"
#include "support/expect.h"

#define GRID 40        // lines along an axis of a mesh, at most
#define BUMP_SIZE 0.3f // m
#define ROUND_FACETS 4

float masonry_pick(masonry *m, float low, float high) {
    return heft_random_range(&m->random, low, high);
}

bool masonry_chance(masonry *m, float share) {
    return masonry_pick(m, 0, 1) < share;
}

void masonry_restart(masonry *m, uint64_t seed) {
    for (uint32_t i = 0; i < m->count; i++) {
        scene_remove(m->scene, m->bodies[i]);
    }
    m->count = 0;
    m->random = heft_random_seed(seed);
    m->scene->ticks = m->scene->events.count = 0;
}

static heft_body_id keep(masonry *m, heft_body_id body) {
    assert_true(body != 0 && m->count < COUNT_OF(m->bodies));
    m->bodies[m->count++] = body;
    return body;
}

heft_body_id masonry_add_mesh(masonry *m, physics_mesh *mesh, heft_transform pose) {
    const physics_body body = {pose, 0, 0, true};
    return keep(m, physics_add_mesh(m->scene->physics, &body, mesh));
}

// A box whose front is the line from one (z, y) up to another, and which lies behind and under it.
static heft_body_id add_facet(masonry *m, const stone *b, heft_vec2 low, heft_vec2 high,
                              float thickness) {
    const heft_vec3 from = heft_v3(0, low.y, low.x), to = heft_v3(0, high.y, high.x);
    const heft_angles turn = {0, heft_atan2(high.x - low.x, high.y - low.y), 0};
    const heft_vec3 behind =
        heft_rotate(heft_quat_from_angles(turn), heft_v3(0, 0, -thickness / 2));
    heft_vec3 centre = heft_add(heft_lerp(from, to, 0.5f), behind);
    centre.x = (b->left + b->right) / 2;
    const heft_vec3 size = heft_v3(b->right - b->left, heft_distance(from, to), thickness);
    return keep(m, scene_turned_box(m->scene, size, centre, turn));
}

static heft_body_id add_upright(masonry *m, const stone *b, float face, float top) {
    return add_facet(m, b, (heft_vec2){face, b->bottom}, (heft_vec2){face, top},
                     b->depth - (b->face - face));
}

static void add_bumps(masonry *m, const stone *b) {
    for (int i = 0; i < 6 * (int)ceilf(b->right - b->left); i++) {
        const bool on_top = i % 3 == 0;
        const float x = masonry_pick(m, b->left, b->right);
        const float y = on_top ? b->top : masonry_pick(m, b->bottom, b->top - b->bevel - 0.1f);
        const float z = on_top ? b->face - b->bevel - masonry_pick(m, 0.1f, 0.6f)
                               : b->face + b->lean * (b->top - y);
        const float proud = masonry_pick(m, 0.5f, 2) * b->rough;
        const heft_vec3 size =
            on_top ? heft_v3(BUMP_SIZE, proud, 0.2f) : heft_v3(BUMP_SIZE, 0.2f, proud);
        const float yaw = masonry_pick(m, -0.1f, 0.1f);
        const heft_angles turn = {yaw, masonry_pick(m, -0.1f, 0.1f), 0};
        keep(m, scene_turned_box(m->scene, size, heft_v3(x, y, z), turn));
    }
}

static heft_body_id add_boxes(masonry *m, const stone *b) {
    const float shoulder = b->top - b->bevel;
    const float foot = b->face + b->lean * (shoulder - b->bottom);
    const heft_body_id body = add_upright(m, b, heft_min(b->face - b->bevel, foot), b->top);
    if (b->lean != 0 || b->bevel > 0) {
        const float thickness = heft_max(b->bevel, fabsf(foot - b->face)) + 0.02f;
        add_facet(m, b, (heft_vec2){foot, b->bottom}, (heft_vec2){b->face, shoulder}, thickness);
    }
    if (b->lean < 0) {
        stone cap = *b;
        cap.bottom = shoulder - 0.02f;
        add_upright(m, &cap, b->face - b->bevel, b->top);
    }
    const int facets = b->bevel <= 0 ? 0 : b->round ? ROUND_FACETS : 1;
    heft_vec2 low = {b->face, shoulder};
    for (int i = 1; i <= facets; i++) {
        const float angle = HEFT_PI / 2 * (float)i / (float)facets;
        const heft_vec2 high = {b->face - b->bevel * (1 - heft_cos(angle)),
                                shoulder + b->bevel * heft_sin(angle)};
        add_facet(m, b, low, high, 0.8f * b->bevel);
        low = high;
    }
    if (b->rough > 0) {
        add_bumps(m, b);
    }
    return body;
}

// The lines of a mesh's grid along one axis, from -half to half.
static uint32_t grid_lines(const stone *b, float half, float lines[GRID]) {
    const int rim = b->bevel <= 0 ? 0 : b->round ? ROUND_FACETS / 2 : 1;
    const float flat = half - b->bevel;
    const int spans = b->rough > 0 ? (int)heft_clamp(2 * flat / BUMP_SIZE, 1, GRID - 8) : 1;
    uint32_t count = 0;
    for (int i = -rim; i <= spans + rim; i++) {
        const int within = i < 0 ? 0 : i > spans ? spans : i;
        lines[count++] = flat * (2 * (float)within / (float)spans - 1) +
                         (rim ? b->bevel * (float)(i - within) / (float)rim : 0);
    }
    return count;
}

// Rounds, roughens and leans a point of a plain box.
static heft_vec3 carve(const stone *b, heft_vec3 half, heft_vec3 p, uint64_t seed) {
    const heft_vec3 core = heft_v3(heft_clamp(p.x, b->bevel - half.x, half.x - b->bevel),
                                   heft_clamp(p.y, b->bevel - half.y, half.y - b->bevel),
                                   heft_clamp(p.z, b->bevel - half.z, half.z - b->bevel));
    const heft_vec3 rim = heft_subtract(p, core);
    const float size = b->round ? heft_length(rim) : fabsf(rim.x) + fabsf(rim.y) + fabsf(rim.z);
    heft_random random = heft_random_seed(heft_hash(seed, &p, sizeof p));
    heft_vec3 carved = heft_add_scaled(core, rim, size > 0 ? b->bevel / size : 0);
    carved.y += heft_random_range(&random, -b->rough, b->rough) / 2;
    carved.z += heft_random_range(&random, -b->rough, b->rough) + b->lean * (half.y - p.y);
    return carved;
}

static heft_body_id add_carved(masonry *m, const stone *b) {
    static heft_vec3 points[6 * GRID * GRID];
    static uint32_t indices[36 * GRID * GRID];
    const float half[] = {(b->right - b->left) / 2, (b->top - b->bottom) / 2, b->depth / 2};
    const uint64_t seed = heft_random_next(&m->random);
    float lines[3][GRID];
    uint32_t counts[3], point_count = 0, index_count = 0;
    for (int axis = 0; axis < 3; axis++) {
        counts[axis] = grid_lines(b, half[axis], lines[axis]);
    }
    for (int side = 0; side < 6; side++) {
        const int axis = side / 2, u = (axis + 1 + side % 2) % 3, v = 3 - axis - u;
        for (uint32_t i = 0; counts[u] > 0 && i < counts[u] * counts[v]; i++, point_count++) {
            float p[3];
            p[axis] = lines[axis][side % 2 ? 0 : counts[axis] - 1];
            p[u] = lines[u][i % counts[u]];
            p[v] = lines[v][i / counts[u]];
            points[point_count] =
                carve(b, heft_v3(half[0], half[1], half[2]), heft_v3(p[0], p[1], p[2]), seed);
            const uint32_t back[] = {counts[u] + 1, counts[u], 0, counts[u] + 1, 0, 1};
            for (int k = 0; k < 6 && i % counts[u] > 0 && i >= counts[u]; k++) {
                indices[index_count++] = point_count - back[k];
            }
        }
    }
    physics *world = m->scene->physics;
    physics_mesh *mesh = physics_mesh_create(world, points, point_count, indices, index_count / 3);
    const heft_vec3 centre = heft_v3(b->left + half[0], b->bottom + half[1], b->face - half[2]);
    const heft_body_id body = masonry_add_mesh(m, mesh, heft_transform_at(centre));
    physics_mesh_release(world, mesh);
    return body;
}

heft_body_id masonry_add(masonry *m, stone block) {
    const float least = heft_min(block.top - block.bottom, block.right - block.left);
    block.bevel = heft_min(block.bevel, 0.45f * heft_min(least, block.depth));
    return m->scene->meshes ? add_carved(m, &block) : add_boxes(m, &block);
}
