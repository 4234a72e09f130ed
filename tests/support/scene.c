#include "support/scene.h"

#include "base/memory.h"
#include "support/expect.h"

#include <stdio.h>
#include <string.h>

#define EVENT_CAPACITY 16384
#define FLOOR_SIZE 200.0f // m

static const uint32_t rates[] = {60, 30, 144, 240};

static struct {
    scene scene;
    uint32_t variants;
    uint32_t next; // variant: the rate varies fastest, then the shapes, then the back end
    heft_world counting;
    heft_event events[EVENT_CAPACITY];
} current;

static const heft_world *count_query(void *user) {
    scene *s = user;
    s->queries++;
    return physics_queries(s->physics);
}

static bool count_ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                      heft_hit *hit) {
    const heft_world *world = count_query(user);
    return world->ray(world->user, from, motion, query, hit);
}

static bool count_sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                        const heft_query *query, heft_hit *hit) {
    const heft_world *world = count_query(user);
    return world->sweep(world->user, capsule, motion, query, hit);
}

static uint32_t count_contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                               heft_hit *contacts, uint32_t capacity) {
    const heft_world *world = count_query(user);
    return world->contacts(world->user, capsule, query, contacts, capacity);
}

static bool body_pose(void *user, heft_body_id body, heft_transform *pose) {
    const heft_world *world = physics_queries(((scene *)user)->physics);
    return world->body_pose(world->user, body, pose);
}

void scene_clear(scene *s) {
    failure error;
    physics_destroy(s->physics);
    s->physics = physics_create(s->backend, &error);
    s->events = (heft_events){.items = current.events, .capacity = EVENT_CAPACITY};
    current.counting = (heft_world){s, count_ray, count_sweep, count_contacts, body_pose};
    s->context =
        (heft_context){.world = &current.counting, .events = &s->events, .dt = 1.0f / (float)s->hz};
    s->ticks = 0;
    s->queries = 0;
}

// A scene that is still open was left by a failed assertion.
static void report_open_scene(void) {
    if (current.scene.physics) {
        fprintf(stderr, "[  SCENE   ] the last failure was in \"%s\", at tick %u\n",
                current.scene.name, current.scene.ticks);
        physics_destroy(current.scene.physics);
        current.scene.physics = NULL;
    }
}

scene *scene_first(uint32_t variants) {
    static bool registered;
    report_open_scene();
    current.variants = variants;
    current.next = 0;
    scene *s = scene_next(&current.scene);
    // Registered after the first world is made, so that it runs before an engine shuts down.
    registered = registered || (s && atexit(report_open_scene) == 0);
    return s;
}

scene *scene_next(scene *s) {
    const uint32_t rate_count = current.variants & SCENE_RATES ? COUNT_OF(rates) : 1;
    const uint32_t shape_count = current.variants & SCENE_SHAPES ? 2 : 1;
    const char *wanted = getenv("HEFT_SCENE");
    physics_destroy(s->physics);
    do {
        const uint32_t variant = current.next++, backend = variant / (rate_count * shape_count);
        *s = (scene){.backend = physics_backend_name(backend),
                     .meshes = variant / rate_count % shape_count == 1,
                     .hz = rates[variant % rate_count]};
        if (!s->backend || (backend > 0 && !(current.variants & SCENE_BACKENDS))) {
            return NULL;
        }
        snprintf(s->name, sizeof s->name, "%s %s %u Hz", s->backend, s->meshes ? "meshes" : "boxes",
                 s->hz);
    } while (wanted && !strstr(s->name, wanted));
    scene_clear(s);
    return s;
}

// The twelve triangles of a box, wound outward. The caller releases it.
static physics_mesh *scene_box_mesh(physics *world, heft_vec3 size) {
    static const uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    heft_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = heft_v3(size.x * (i & 1 ? 0.5f : -0.5f), size.y * (i & 2 ? 0.5f : -0.5f),
                             size.z * (i & 4 ? 0.5f : -0.5f));
    }
    return physics_mesh_create(world, corners, 8, indices, 12);
}

heft_body_id scene_tagged_box(scene *s, heft_vec3 size, heft_transform pose, uint32_t material,
                              uint32_t flags) {
    const physics_body body = {pose, material, flags, true};
    physics_mesh *mesh = s->meshes ? scene_box_mesh(s->physics, size) : NULL;
    const heft_body_id id = s->meshes ? physics_add_mesh(s->physics, &body, mesh)
                                      : physics_add_box(s->physics, &body, size);
    physics_mesh_release(s->physics, mesh);
    assert_int_not_equal(id, 0);
    return id;
}

heft_body_id scene_turned_box(scene *s, heft_vec3 size, heft_vec3 centre, heft_angles turn) {
    return scene_tagged_box(s, size, (heft_transform){centre, heft_quat_from_angles(turn)}, 0, 0);
}

heft_body_id scene_box(scene *s, heft_vec3 size, heft_vec3 centre) {
    return scene_tagged_box(s, size, heft_transform_at(centre), 0, 0);
}

heft_body_id scene_floor(scene *s) {
    return scene_box(s, heft_v3(FLOOR_SIZE, 1.0f, FLOOR_SIZE), heft_v3(0.0f, -0.5f, 0.0f));
}

heft_body_id scene_capsule(scene *s, heft_vec3 feet, float radius, float height, uint32_t flags) {
    const heft_vec3 centre = heft_add(feet, heft_v3(0.0f, 0.5f * height, 0.0f));
    const physics_body body = {heft_transform_at(centre), 0, flags, true};
    return physics_add_capsule(s->physics, &body, radius, height);
}

void scene_move(scene *s, heft_body_id body, heft_transform pose) {
    physics_move(s->physics, body, pose);
}

void scene_remove(scene *s, heft_body_id body) {
    physics_remove(s->physics, body);
}

bool scene_run_until(scene *s, float seconds) {
    const double rounding = 0.01; // of a tick
    const bool runs = s->ticks + rounding < (double)seconds * s->hz;
    s->ticks += runs;
    return runs;
}

float scene_time(const scene *s) {
    return (float)s->ticks / (float)s->hz;
}

uint32_t scene_count(const scene *s, heft_event_type type) {
    assert_int_equal(s->events.dropped, 0);
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->events.count; i++) {
        count += s->events.items[i].type == type;
    }
    return count;
}

const heft_event *scene_event(const scene *s, heft_event_type type, uint32_t index) {
    uint32_t seen = 0;
    for (uint32_t i = 0; i < s->events.count; i++) {
        if (s->events.items[i].type == type && seen++ == index) {
            return &s->events.items[i];
        }
    }
    fail_msg("there is no \"%s\" event number %u; there are %u", heft_event_name(type), index,
             seen);
    return s->events.items;
}

float scene_depth(scene *s, heft_capsule capsule) {
    const heft_world *world = physics_queries(s->physics);
    heft_hit deepest = {0};
    world->contacts(world->user, &capsule, &(heft_query){0}, &deepest, 1);
    return deepest.depth;
}
