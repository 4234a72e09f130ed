// Ground to walk over, and an engine that builds it and walks its own controller there.
#ifndef BENCH_MOVE_COURSE_H
#define BENCH_MOVE_COURSE_H

#include <heft/motor.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COURSE_MOST_BOXES 80

typedef struct course_box {
    heft_vec3 size;
    heft_transform pose;
} course_box;

// Each is level at the origin, and runs 20 m toward -Z from there.
typedef struct course {
    const char *name;
    course_box boxes[COURSE_MOST_BOXES];
    uint32_t box_count;
    heft_vec3 *points;
    uint32_t *indices; // three a triangle
    uint32_t point_count, triangle_count;
} course;

course course_stairs(void);
course course_ramps(void);
course course_hills(void);
void course_free(course *c);

typedef struct engine {
    const char *name, *controller;
    // The controller gets the shape, step height and slope of `def`.
    void *(*open)(const course *ground, const heft_motor_def *def, heft_world *world);
    void (*close)(void *self);
    void (*place)(void *self, heft_vec3 feet);
    heft_vec3 (*step)(void *self, heft_vec3 velocity, float dt); // returns the feet
} engine;

extern const engine engine_jolt;
extern const engine engine_bullet;

#ifdef __cplusplus
}
#endif

#endif
