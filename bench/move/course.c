#include "course.h"

#include "base/memory.h"

#define HILLS_CELLS 100 // a side, of two triangles each
#define HILLS_CELL 0.5f // m

static void add_box(course *c, heft_vec3 size, heft_vec3 centre, float pitch) {
    c->boxes[c->box_count++] =
        (course_box){size, {centre, heft_quat_from_angles((heft_angles){0, pitch, 0})}};
}

static course on_floor(const char *name) {
    course c = {.name = name};
    add_box(&c, heft_v3(60, 1, 60), heft_v3(0, -0.5f, 0), 0);
    return c;
}

// Four times eight steps up and eight down, 0.18 m by 0.28 m.
course course_stairs(void) {
    course c = on_floor("stairs");
    for (int i = 0; i < 64; i++) {
        const float height = 0.18f * (float)(i % 16 < 8 ? i % 16 + 1 : 16 - i % 16);
        add_box(&c, heft_v3(8, height, 0.28f), heft_v3(0, height / 2, -1 - 0.28f * (float)i), 0);
    }
    return c;
}

// Up and down at 15, 25 and 35 degrees.
course course_ramps(void) {
    course c = on_floor("ramps");
    for (int i = 0; i < 6; i++) {
        const int ridge = i / 2;
        const float side = i % 2 ? -1 : 1;
        const float slope = (15 + 10 * (float)ridge) * HEFT_DEGREE;
        const heft_vec3 peak = heft_v3(0, 3 * heft_sin(slope), -4 - 6 * (float)ridge);
        const heft_quat turn = heft_quat_from_angles((heft_angles){0, side * slope, 0});
        const heft_vec3 centre = heft_add(peak, heft_rotate(turn, heft_v3(0, -0.1f, side * 1.5f)));
        add_box(&c, heft_v3(8, 0.2f, 3), centre, side * slope);
    }
    return c;
}

static heft_vec3 hills_point(int column, int row) {
    const float x = HILLS_CELL * ((float)column - 0.5f * HILLS_CELLS);
    const float z = HILLS_CELL * ((float)row - 0.5f * HILLS_CELLS);
    const float swell = 0.4f * (1 - heft_cos(0.7f * z)) * heft_cos(0.5f * x);
    return heft_v3(x, swell + 0.05f * heft_sin(3 * x) * heft_sin(2.3f * z), z);
}

course course_hills(void) {
    enum {
        ROW = HILLS_CELLS + 1
    };
    static const uint32_t cell[6] = {0, ROW, ROW + 1, 0, ROW + 1, 1};
    course c = {
        .name = "mesh", .point_count = ROW * ROW, .triangle_count = 2 * HILLS_CELLS * HILLS_CELLS};
    c.points = memory_take(c.point_count, sizeof *c.points);
    c.indices = memory_take(c.triangle_count, 3 * sizeof *c.indices);
    for (int i = 0; i < ROW * ROW; i++) {
        c.points[i] = hills_point(i % ROW, i / ROW);
    }
    for (uint32_t i = 0; i < 3 * c.triangle_count; i++) {
        c.indices[i] = i / 6 / HILLS_CELLS * ROW + i / 6 % HILLS_CELLS + cell[i % 6];
    }
    return c;
}

void course_free(course *c) {
    free(c->points);
    free(c->indices);
}
