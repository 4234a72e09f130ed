// A world for scenario tests, in every variant: each back end, with boxes and with the same
// shapes as triangle meshes, at 30, 60, 144 and 240 Hz.
//
//     FOR_EACH_SCENE(s, SCENE_ALL) {
//         scene_floor(s);
//         scene_box(s, heft_v3(4, 2, 1), heft_v3(0, 1, -3));
//         while (scene_run_until(s, 2.0f)) {
//             assert_ok(heft_motor_step(&motor, &def, &input, &s->context));
//         }
//         assert_int_equal(scene_count(s, HEFT_EVENT_LAND), 1);
//     }
//
// When an assertion leaves the loop, the variant's name is printed before the next loop or at
// exit. HEFT_SCENE=TEXT runs only the variants whose name contains TEXT, such as "jolt meshes 60".
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include "physics/physics.h"

#include <heft/context.h>

// What varies. Left out: the default back end, boxes, 60 Hz.
typedef enum scene_variants {
    SCENE_ONE = 0,
    SCENE_BACKENDS = 1 << 0,
    SCENE_SHAPES = 1 << 1,
    SCENE_RATES = 1 << 2,
    SCENE_ALL = SCENE_BACKENDS | SCENE_SHAPES | SCENE_RATES,
} scene_variants;

typedef struct scene {
    heft_context context; // with the world, the events and dt
    physics *physics;
    heft_events events; // all since the scene began, or since a test set `count` to 0
    const char *backend;
    bool meshes; // boxes are built of triangles, and so are hollow
    uint32_t hz;
    uint32_t ticks;   // begun so far
    uint64_t queries; // rays, sweeps and contact queries so far
    char name[48];    // such as "jolt meshes 60 Hz"
} scene;

// Each pass starts with an empty world. Loops do not nest; leave one early with `continue` only.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `s` is a name
#define FOR_EACH_SCENE(s, variants) for (scene *s = scene_first(variants); s; s = scene_next(s))
scene *scene_first(uint32_t variants);
scene *scene_next(scene *s);

// Empties the world and the events and sets the time to 0, for another case in the same variant.
void scene_clear(scene *s);

// `size` is the full size. Any of these can be moved and removed.
heft_body_id scene_floor(scene *s); // 200 m square, with its top at y = 0
heft_body_id scene_box(scene *s, heft_vec3 size, heft_vec3 centre);
heft_body_id scene_turned_box(scene *s, heft_vec3 size, heft_vec3 centre, heft_angles turn);
heft_body_id scene_tagged_box(scene *s, heft_vec3 size, heft_transform pose, uint32_t material,
                              uint32_t flags);
// An upright capsule that stands on `feet`. Its pose is at its centre.
heft_body_id scene_capsule(scene *s, heft_vec3 feet, float radius, float height, uint32_t flags);

void scene_move(scene *s, heft_body_id body, heft_transform pose);
void scene_remove(scene *s, heft_body_id body);

// Begins a tick and returns true, until the scene's time has reached `seconds`.
bool scene_run_until(scene *s, float seconds);
float scene_time(const scene *s); // s at the end of the tick that was last begun

uint32_t scene_count(const scene *s, heft_event_type type);
// The `index`th event of a type, from 0. Fails the test when there is none.
const heft_event *scene_event(const scene *s, heft_event_type type, uint32_t index);

// m by which a capsule is sunk in any body, or 0. Not counted in `queries`.
float scene_depth(scene *s, heft_capsule capsule);

#endif
