// Parts of the keep itself.
#include "shapes/makers.h"

#include <heft/random.h>

// Stone is laid in courses; other materials stay as they are.
static void lay_courses(kit *k) {
    if (k->stuff == SURFACE_ROCK) {
        kit_use(k, SURFACE_MASONRY, PALETTE_WHITE);
    }
    k->crease = 0.0f;
}

// One closed surface: a square plinth, drums, and a capital.
void make_pillar(kit *k, heft_vec3 size) {
    const float r = 0.5f * heft_min(size.x, size.z), top = 0.5f * size.y;
    const float end = heft_min(r, 0.15f * size.y);
    const uint32_t drums = shape_count(size.y - 2.0f * end, 0.9f, 8);
    LIST(kit_ring) rings = {0};
    static const float base[][3] = {
        {0.0f, 1.0f, 1}, {0.5f, 1.0f, 1}, {0.55f, 0.95f, 0}, {0.8f, 0.92f, 0}};
    for (size_t i = 0; i < COUNT_OF(base); i++) {
        const float half = r * base[i][1];
        *LIST_APPEND(rings) = (kit_ring){{0, base[i][0] * end - top, 0}, half, half, base[i][2], 0};
    }
    for (uint32_t i = 0; i < 2 * drums; i++) {
        const uint32_t drum = i / 2;
        const float share = ((float)drum + (i % 2 ? 0.98f : 0.02f)) / (float)drums;
        const float half = r * (0.8f - 0.08f * share);
        const uint32_t tone = i % 2 ? 0x6e5d48 : (drum % 2 ? 0xb39873 : 0);
        *LIST_APPEND(rings) = (kit_ring){{0, (top - end) * (2.0f * share - 1.0f), 0},
                                         half,
                                         half,
                                         0,
                                         k->stuff == SURFACE_ROCK ? tone : 0};
    }
    for (size_t i = COUNT_OF(base); i-- > 0;) {
        const float half = r * base[i][1];
        *LIST_APPEND(rings) = (kit_ring){{0, top - base[i][0] * end, 0}, half, half, base[i][2], 0};
    }
    k->crease = 0.0f;
    kit_loft(k, rings.items, rings.count, 12);
    free(rings.items);
}

typedef LIST(heft_vec2) outline;

static void trace(outline *points, float x, float y) {
    *LIST_APPEND(*points) = (heft_vec2){x, y};
}

static void build_wall(kit *k, outline *points, float thickness) {
    lay_courses(k);
    kit_extrude(k, points->items, points->count, thickness, 0.0f);
    free(points->items);
}

// A parapet with merlons, along X.
void make_battlement(kit *k, heft_vec3 size) {
    const uint32_t steps = 2 * shape_count(size.x, 1.9f, 64) + 1;
    const float x = 0.5f * size.x, y = 0.5f * size.y;
    const float notch = y - heft_min(0.88f, 0.62f * size.y);
    outline points = {0};
    trace(&points, x, -y);
    trace(&points, -x, -y);
    for (uint32_t i = 0; i < steps; i++) {
        trace(&points, size.x * (float)i / (float)steps - x, i % 2 ? notch : y);
        trace(&points, size.x * (float)(i + 1) / (float)steps - x, i % 2 ? notch : y);
    }
    build_wall(k, &points, size.z);
}

// A wall along X whose top has crumbled in steps, lowest toward +X.
void make_ruin(kit *k, heft_vec3 size) {
    const uint32_t steps = shape_count(size.x, 0.7f, 64);
    const float courses = (float)shape_count(size.y, 0.44f, 1000);
    heft_random random = heft_random_seed((uint64_t)(size.x * 31.0f + size.y * 17.0f));
    outline points = {0};
    trace(&points, 0.5f * size.x, 0.0f);
    trace(&points, -0.5f * size.x, 0.0f);
    float last = 0.0f;
    for (uint32_t i = 0; i <= steps; i++) {
        const float share = (float)i / (float)steps;
        const float fallen =
            courses * 0.8f * share * share + heft_random_range(&random, 0.0f, 1.9f);
        const float height = heft_max(courses - (i > 0 ? floorf(fallen) : 0.0f), 1.0f);
        if (i > 0 && (height != last || i == steps)) {
            trace(&points, size.x * (share - 0.5f), size.y * last / courses);
        }
        if (i < steps && height != last) {
            trace(&points, size.x * (share - 0.5f), size.y * height / courses);
        }
        last = height;
    }
    build_wall(k, &points, size.z);
}

// A wall along X with a round-headed doorway through it, ringed by wedge stones.
void make_arch(kit *k, heft_vec3 size) {
    enum {
        WEDGES = 9
    };
    const float x = 0.5f * size.x, y = 0.5f * size.y;
    const float radius = 0.68f * x, ring = 0.2f * x;
    const float rise = heft_min(radius, 0.7f * y),
                spring = y - rise - heft_min(0.36f * x, 0.5f * y);
    outline points = {0};
    trace(&points, radius, -y);
    for (int i = 0; i <= WEDGES; i++) {
        const float angle = HEFT_PI * (float)i / WEDGES;
        trace(&points, radius * heft_cos(angle), spring + rise * heft_sin(angle));
    }
    trace(&points, -radius, -y);
    trace(&points, -x, -y);
    trace(&points, -x, y);
    trace(&points, x, y);
    trace(&points, x, -y);
    for (int i = 0; i < WEDGES; i++) {
        heft_vec2 wedge[4];
        for (int j = 0; j < 4; j++) {
            const float angle = HEFT_PI * ((float)i + (j < 2 ? 0.02f : 0.98f)) / WEDGES;
            const float out =
                j == 1 || j == 2 ? ring * (i == WEDGES / 2 ? 1.35f : 1.0f) : -0.1f * ring;
            wedge[j] = (heft_vec2){(radius + out) * heft_cos(angle),
                                   spring + rise * (1.0f + out / radius) * heft_sin(angle)};
        }
        kit_extrude(k, wedge, 4, size.z, 0.0f);
    }
    build_wall(k, &points, 0.86f * size.z);
}

// A pier that steps back twice as it rises, against a wall on its -Z side.
void make_buttress(kit *k, heft_vec3 size) {
    static const heft_vec2 steps[] = {{0.0f, 0.0f},   {1.0f, 0.0f},   {1.0f, 0.36f},
                                      {0.62f, 0.45f}, {0.62f, 0.84f}, {0.0f, 1.0f}};
    outline points = {0};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        trace(&points, steps[i].x * size.z, steps[i].y * size.y);
    }
    kit side = kit_moved(k, heft_v3(0, 0, 0), (heft_angles){.yaw = -0.5f * HEFT_PI});
    build_wall(&side, &points, size.x);
}

// A dark lancet with a frame, a mullion and a sill, to set against a wall and see from +Z.
void make_window(kit *k, heft_vec3 size) {
    (void)size;
    static const heft_vec2 opening[] = {{0.36f, 0.0f}, {0.36f, 1.25f}, {0.24f, 1.6f},
                                        {0.0f, 1.82f}, {-0.24f, 1.6f}, {-0.36f, 1.25f},
                                        {-0.36f, 0.0f}};
    static const heft_vec2 jamb[] = {{0.34f, 0.0f}, {0.52f, 0.0f}, {0.52f, 1.28f}, {0.36f, 1.72f},
                                     {0.0f, 2.04f}, {0.0f, 1.8f},  {0.23f, 1.58f}, {0.34f, 1.24f}};
    const kit mirrored = kit_mirrored(k);
    kit_extrude(k, jamb, COUNT_OF(jamb), 0.24f, 0.0f);
    kit_extrude(&mirrored, jamb, COUNT_OF(jamb), 0.24f, 0.0f);
    kit_box(k, heft_v3(0, -0.06f, 0.03f), heft_v3(1.2f, 0.14f, 0.3f), 0.0f);
    kit_box(k, heft_v3(0, 0.9f, -0.04f), heft_v3(0.06f, 1.8f, 0.14f), 0.0f);
    kit pane = kit_moved(k, heft_v3(0, 0, -0.06f), (heft_angles){0});
    kit_use(&pane, SURFACE_PLAIN, 0x1c222e);
    kit_extrude(&pane, opening, COUNT_OF(opening), 0.06f, 0.0f);
}

// Two rails and their rungs, in the plane of X and Y.
void make_ladder(kit *k, heft_vec3 size) {
    const uint32_t rungs = shape_count(size.y, 0.3f, 100);
    const float rail = heft_min(0.09f, 0.2f * size.x);
    for (int side = -1; side <= 1; side += 2) {
        kit_box(k, heft_v3(0.5f * (size.x - rail) * (float)side, 0, 0),
                heft_v3(rail, size.y, size.z), 0.0f);
    }
    for (uint32_t i = 0; i < rungs; i++) {
        const float y = size.y * (((float)i + 0.5f) / (float)rungs - 0.5f);
        kit_box(k, heft_v3(0, y, 0),
                heft_v3(size.x - rail, 0.2f * size.y / (float)rungs, 0.8f * size.z), 0.0f);
    }
}

// A portcullis, in the plane of X and Y.
void make_gate(kit *k, heft_vec3 size) {
    const uint32_t bars = shape_count(size.x, 0.36f, 40) + 1;
    const uint32_t rails = shape_count(size.y, 0.75f, 20) + 1;
    const float bar = heft_min(0.09f, 0.2f * heft_min(size.x, size.y));
    for (uint32_t i = 0; i < bars; i++) {
        const float x = (size.x - 2.0f * bar) * ((float)i / (float)(bars - 1) - 0.5f);
        kit_box(k, heft_v3(x, 0, 0), heft_v3(bar, size.y, 0.6f * size.z), 0.0f);
    }
    for (uint32_t i = 0; i < rails; i++) {
        const float y = 0.86f * size.y * ((float)i / (float)(rails - 1) - 0.5f);
        kit_box(k, heft_v3(0, y, 0), heft_v3(size.x, 1.4f * bar, size.z), 0.0f);
    }
}

// Twelve-sided, with arrow slits and a corbelled crown of merlons.
void make_tower(kit *k, heft_vec3 size) {
    enum {
        SIDES = 12
    };
    const float r = 0.5f * heft_min(size.x, size.z), top = 0.5f * size.y;
    const float crown = heft_min(0.88f, 0.1f * size.y);
    const heft_vec2 profile[] = {{0.96f * r, -top},
                                 {0.86f * r, heft_min(2.5f, 0.3f * size.y) - top},
                                 {0.86f * r, top - 3.0f * crown},
                                 {r, top - 2.3f * crown},
                                 {r, top - crown}};
    lay_courses(k);
    kit_lathe(k, profile, COUNT_OF(profile), SIDES);
    for (int i = 0; i < SIDES; i++) {
        kit side =
            kit_moved(k, heft_v3(0, 0, 0), (heft_angles){.yaw = 2.0f * HEFT_PI * (float)i / SIDES});
        kit_box(&side, heft_v3(0, top - 0.55f * crown, 0.89f * r),
                heft_v3(0.3f * r, 1.1f * crown, 0.16f * r), 0.0f);
        if (i % 2 == 0) {
            kit_use(&side, SURFACE_PLAIN, 0x1e1a1c);
            kit_box(&side, heft_v3(0, top - (i % 4 ? 4.8f : 6.6f) * crown, 0.82f * r),
                    heft_v3(0.09f * r, 1.5f * crown, 0.04f * r), 0.0f);
        }
    }
}

// A cone of tiles in overlapping rows, with a finial.
void make_roof(kit *k, heft_vec3 size) {
    (void)size;
    enum {
        ROWS = 7
    };
    kit_ring rings[2 * ROWS];
    for (int i = 0; i < 2 * ROWS; i++) {
        const int row = (i + 1) / 2;
        const float left = 1.0f - (float)row / ROWS;
        const float radius = 0.5f * left * (0.7f + 0.3f * left) + (i % 2 ? 0.004f : 0.022f);
        const float y = 0.86f * (1.0f - left) + (i % 2 ? 0.0f : 0.001f);
        rings[i] = (kit_ring){{0, y, 0}, radius, radius, 0, row % 2 ? PALETTE_TEAL : 0x2f6b74};
    }
    k->crease = 0.0f;
    k->stuff = SURFACE_PLAIN;
    kit_loft(k, rings, 2 * ROWS, 12);
    kit_use(k, SURFACE_METAL, PALETTE_BRASS);
    kit_rod(k, heft_v3(0, 0.82f, 0), heft_v3(0, 1.0f, 0), 0.018f, 0.0f, 5);
}
