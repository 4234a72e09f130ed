#include "shapes/solid.h"

kit kit_start(model *m) {
    return (kit){.model = m,
                 .scale = {1.0f, 1.0f, 1.0f},
                 .frame.rotation = heft_quat_identity(),
                 .rgb = 0xffffff,
                 .crease = 50.0f * HEFT_DEGREE,
                 .stiffness = 1.0f};
}

void kit_use(kit *k, surface stuff, uint32_t rgb) {
    k->stuff = stuff;
    k->rgb = rgb;
}

bool kit_only_counts(const kit *k, uint32_t triangles) {
    if (k->tally) {
        *k->tally += triangles;
    }
    return k->tally != NULL;
}

kit kit_moved(const kit *k, heft_vec3 to, heft_angles turn) {
    const float side = k->scale.x < 0.0f ? -1.0f : 1.0f;
    const heft_transform move = {
        heft_v3(to.x * k->scale.x, to.y * k->scale.y, to.z * k->scale.z),
        heft_quat_from_angles((heft_angles){turn.yaw * side, turn.pitch, turn.roll * side})};
    kit moved = *k;
    moved.frame = heft_transform_multiply(k->frame, move);
    return moved;
}

kit kit_mirrored(const kit *k) {
    kit mirrored = *k;
    mirrored.scale.x = -k->scale.x;
    return mirrored;
}

// Points in a row that go round once. A tip has one point, and a stride of 0.
typedef struct loop {
    uint32_t first, stride;
} loop;

static void join_loops(solid *s, loop a, loop b, uint32_t sides, uint32_t rgb) {
    for (uint32_t i = 0; i < sides; i++) {
        const uint32_t next = (i + 1) % sides;
        solid_quad(s, a.first + i * a.stride, a.first + next * a.stride, b.first + next * b.stride,
                   b.first + i * b.stride, rgb);
    }
}

static bool is_tip(const kit_ring *ring) {
    return ring->width <= 0.0f && ring->depth <= 0.0f;
}

static loop add_ring(solid *s, const kit_ring *ring, heft_vec3 across, heft_vec3 deep,
                     uint32_t sides) {
    if (is_tip(ring)) {
        return (loop){solid_point(s, ring->centre), 0};
    }
    const loop added = {s->points.count, 1};
    for (uint32_t i = 0; i < sides; i++) {
        const float angle = 2.0f * HEFT_PI * ((float)i + 0.5f) / (float)sides;
        const float x = heft_cos(angle);
        const float z = heft_sin(angle);
        const float swell = heft_mix(1.0f, 1.0f / heft_max(fabsf(x), fabsf(z)), ring->squareness);
        const heft_vec3 point = heft_add_scaled(ring->centre, across, x * swell * ring->width);
        solid_point(s, heft_add_scaled(point, deep, z * swell * ring->depth));
    }
    return added;
}

// The way the path goes at a ring, or `last` where it stands still or doubles back.
static heft_vec3 path_direction(const kit_ring *rings, uint32_t count, uint32_t i, heft_vec3 last) {
    const heft_vec3 way = heft_normalize(
        heft_subtract(rings[i + 1 < count ? i + 1 : i].centre, rings[i > 0 ? i - 1 : 0].centre));
    return heft_length(way) < 0.5f || (i > 0 && heft_dot(way, last) < -0.9f) ? last : way;
}

static void sweep_rings(const kit *k, const kit_ring *rings, uint32_t count, uint32_t sides,
                        bool upright) {
    // Each edge of a ring has a triangle on either side of it, and a tip has no edges.
    uint32_t edges = 0;
    for (uint32_t i = 0; i < count; i++) {
        edges += is_tip(&rings[i]) ? 0 : sides;
    }
    if (kit_only_counts(k, 2 * edges)) {
        return;
    }
    solid s = {0};
    heft_vec3 way = heft_normalize(heft_subtract(rings[count - 1].centre, rings[0].centre));
    heft_vec3 across = heft_v3(1.0f, 0.0f, 0.0f);
    loop last = {solid_point(&s, rings[0].centre), 0};
    for (uint32_t i = 0; i < count; i++) {
        way = upright ? heft_v3(0.0f, 1.0f, 0.0f) : path_direction(rings, count, i, way);
        const bool along_it = fabsf(heft_dot(across, way)) > 0.95f;
        across = heft_normalize(heft_reject(along_it ? heft_v3(0.0f, 0.0f, 1.0f) : across, way));
        const loop next = add_ring(&s, &rings[i], across, heft_cross(across, way), sides);
        join_loops(&s, last, next, sides, rings[i > 0 ? i - 1 : 0].rgb);
        last = next;
    }
    join_loops(&s, last, (loop){solid_point(&s, rings[count - 1].centre), 0}, sides,
               rings[count - 1].rgb);
    solid_finish(&s, k);
}

void kit_loft(const kit *k, const kit_ring *rings, uint32_t count, uint32_t sides) {
    sweep_rings(k, rings, count, sides, false);
}

static kit_ring circle_at(heft_vec2 point) {
    return (kit_ring){.centre.y = point.y, .width = point.x, .depth = point.x};
}

void kit_lathe(const kit *k, const heft_vec2 *profile, uint32_t count, uint32_t sides) {
    kit_ring *rings = memory_take(count, sizeof *rings);
    for (uint32_t i = 0; i < count; i++) {
        rings[i] = circle_at(profile[i]);
    }
    sweep_rings(k, rings, count, sides, true);
    free(rings);
}

void kit_hoop(const kit *k, const heft_vec2 *profile, uint32_t count, uint32_t sides) {
    if (kit_only_counts(k, 2 * sides * count)) {
        return;
    }
    solid s = {0};
    loop first = {0}, last = {0};
    for (uint32_t i = 0; i < count; i++) {
        const kit_ring ring = circle_at(profile[i]);
        const loop next = add_ring(&s, &ring, heft_v3(1, 0, 0), heft_v3(0, 0, 1), sides);
        if (i == 0) {
            first = next;
        } else {
            join_loops(&s, last, next, sides, 0);
        }
        last = next;
    }
    join_loops(&s, last, first, sides, 0);
    solid_finish(&s, k);
}

void kit_rod(const kit *k, heft_vec3 from, heft_vec3 to, float from_radius, float to_radius,
             uint32_t sides) {
    const kit_ring rings[] = {{.centre = from, .width = from_radius, .depth = from_radius},
                              {.centre = to, .width = to_radius, .depth = to_radius}};
    kit_loft(k, rings, 2, sides);
}

void kit_ellipsoid(const kit *k, heft_vec3 centre, heft_vec3 radii, uint32_t sides) {
    const uint32_t bands = sides / 2 + 1;
    kit_ring *rings = memory_take(bands + 1, sizeof *rings);
    for (uint32_t i = 0; i <= bands; i++) {
        const float angle = HEFT_PI * (float)i / (float)bands;
        const float girth = i == 0 || i == bands ? 0.0f : heft_sin(angle);
        rings[i] = (kit_ring){.centre = {centre.x, centre.y - radii.y * heft_cos(angle), centre.z},
                              .width = radii.x * girth,
                              .depth = radii.z * girth};
    }
    sweep_rings(k, rings, bands + 1, sides, true);
    free(rings);
}

// Twice the signed area of the triangle a, b, c.
static float turn_of(heft_vec2 a, heft_vec2 b, heft_vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// 1 for an outline that runs counter-clockwise, else -1.
static float winding_of(const heft_vec2 *outline, uint32_t count) {
    float area = 0.0f;
    for (uint32_t i = 2; i < count; i++) {
        area += turn_of(outline[0], outline[i - 1], outline[i]);
    }
    return area < 0.0f ? -1.0f : 1.0f;
}

static bool is_ear(const heft_vec2 *outline, const uint32_t *left, uint32_t count, uint32_t at,
                   float winding) {
    const heft_vec2 a = outline[left[at]];
    const heft_vec2 b = outline[left[(at + 1) % count]];
    const heft_vec2 c = outline[left[(at + 2) % count]];
    for (uint32_t i = 3; i < count; i++) {
        const heft_vec2 p = outline[left[(at + i) % count]];
        if (turn_of(a, b, p) * winding >= 0.0f && turn_of(b, c, p) * winding >= 0.0f &&
            turn_of(c, a, p) * winding >= 0.0f) {
            return false;
        }
    }
    return turn_of(a, b, c) * winding > 0.0f;
}

static void cap_outline(solid *s, const heft_vec2 *outline, uint32_t count, loop back, loop front) {
    const float winding = winding_of(outline, count);
    uint32_t *left = memory_take(count, sizeof *left);
    for (uint32_t i = 0; i < count; i++) {
        left[i] = i;
    }
    for (; count >= 3; count--) {
        uint32_t at = 0;
        while (at + 1 < count && !is_ear(outline, left, count, at, winding)) {
            at++;
        }
        const uint32_t a = left[at], b = left[(at + 1) % count], c = left[(at + 2) % count];
        solid_triangle(s, front.first + a, front.first + b, front.first + c, 0);
        solid_triangle(s, back.first + c, back.first + b, back.first + a, 0);
        for (uint32_t i = (at + 1) % count; i + 1 < count; i++) {
            left[i] = left[i + 1];
        }
    }
    free(left);
}

static heft_vec3 inward_of(heft_vec2 from, heft_vec2 to) {
    return heft_normalize(heft_v3(from.y - to.y, to.x - from.x, 0.0f));
}

static loop add_outline(solid *s, const heft_vec2 *outline, uint32_t count, float z, float inset) {
    const loop added = {s->points.count, 1};
    const float inward = inset * winding_of(outline, count);
    for (uint32_t i = 0; i < count; i++) {
        const heft_vec3 before = inward_of(outline[(i + count - 1) % count], outline[i]);
        const heft_vec3 after = inward_of(outline[i], outline[(i + 1) % count]);
        const float mitre = inward / heft_max(1.0f + heft_dot(before, after), 0.25f);
        solid_point(s, heft_add_scaled(heft_v3(outline[i].x, outline[i].y, z),
                                       heft_add(before, after), mitre));
    }
    return added;
}

void kit_extrude(const kit *k, const heft_vec2 *outline, uint32_t count, float thickness,
                 float bevel) {
    const uint32_t bands = bevel > 0.0f ? 3 : 1, cap = count - 2;
    if (kit_only_counts(k, 2 * count * bands + 2 * cap)) {
        return;
    }
    solid s = {0};
    const float half = 0.5f * thickness;
    const float shoulder = heft_max(half - bevel, 0.05f * half);
    const loop back = add_outline(&s, outline, count, -half, bevel);
    loop last = back;
    for (int side = -1; bevel > 0.0f && side <= 1; side += 2) {
        const loop next = add_outline(&s, outline, count, (float)side * shoulder, 0.0f);
        join_loops(&s, last, next, count, 0);
        last = next;
    }
    const loop front = add_outline(&s, outline, count, half, bevel);
    join_loops(&s, last, front, count, 0);
    cap_outline(&s, outline, count, back, front);
    kit faceted = *k;
    faceted.crease = heft_min(k->crease, 25.0f * HEFT_DEGREE);
    solid_finish(&s, &faceted);
}

void kit_box(const kit *k, heft_vec3 centre, heft_vec3 size, float bevel) {
    const kit moved = kit_moved(k, centre, (heft_angles){0});
    const float x = 0.5f * size.x, y = 0.5f * size.y;
    const float b = heft_min(bevel, 0.45f * heft_min(size.z, heft_min(size.x, size.y)));
    if (b <= 0.0f) {
        const heft_vec2 square[] = {{x, y}, {-x, y}, {-x, -y}, {x, -y}};
        kit_extrude(&moved, square, 4, size.z, 0.0f);
        return;
    }
    const heft_vec2 octagon[] = {{x, y - b},  {x - b, y},  {b - x, y},  {-x, y - b},
                                 {-x, b - y}, {b - x, -y}, {x - b, -y}, {x, b - y}};
    kit_extrude(&moved, octagon, 8, size.z, b);
}
