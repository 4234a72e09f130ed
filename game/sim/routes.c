// The enemies' routes over the level as it now stands. There are two navmeshes: one of all that
// stands still, and one without the breakables. A path on the second means smashing, and is taken
// when the first has none, or only a far longer one. What moves or is loose is in neither.
#include "navmesh/navmesh.h"
#include "sim/inner.h"

#include <string.h>

#define AGENT_RADIUS 0.5f   // m
#define AGENT_STEP 0.4f     // m
#define ARRIVED 1.2f        // m from the player, sideways and in height
#define SMASH_DETOUR 18.0f  // m that it would rather walk than smash
#define SURVEYS_A_SECOND 4u // looks for what has changed

_Static_assert(NAVMESH_CORNERS == ENEMY_ROUTE_CORNERS, "a path's corners are a route's");

// An object as the navmeshes know it.
typedef struct landmark {
    uint64_t shape; // changes with its triangles; 0 when it is in neither mesh
    heft_transform pose;
    mesh_bounds bounds; // in the world
} landmark;

typedef struct routes {
    navmesh *standing, *cleared;
    float mantle_height; // m that they were made for
    landmark *landmarks; // one for each object
    LIST(heft_vec3) corners;
} routes;

static uint64_t shape_of(const sim_object *object) {
    const level_object *spec = object->spec;
    if (!object->present || !spec->solid || spec->enemy || object->loose ||
        object->drop_speed > 0.0f || heft_length(spec->velocity) > 0.0f || spec->spin != 0.0f) {
        return 0;
    }
    uint64_t shape = heft_hash(0, &object->drop, sizeof object->drop);
    for (uint32_t i = 0; i < object->section_count; i++) {
        shape = heft_hash(shape, &object->sections[i].serial, sizeof(uint64_t));
    }
    return shape | 1u;
}

static void survey(sim *s) {
    routes *r = s->inner->routes;
    for (uint32_t i = 0; i < s->level->objects.count; i++) {
        const sim_object *object = &s->objects[i];
        const uint64_t shape = shape_of(object);
        landmark *known = &r->landmarks[i];
        if (shape == known->shape) {
            continue;
        }
        if (shape) {
            known->pose = object->pose;
            known->bounds = form_place_bounds(object->bounds, object->pose);
        }
        known->shape = shape;
        navmesh_mark_stale(r->standing, known->bounds.low, known->bounds.high);
        if (!object->spec->breakable) {
            navmesh_mark_stale(r->cleared, known->bounds.low, known->bounds.high);
        }
    }
}

static bool shares_ground(mesh_bounds a, mesh_bounds b) {
    return a.low.x <= b.high.x && a.high.x >= b.low.x && a.low.z <= b.high.z && a.high.z >= b.low.z;
}

static void add_mesh(routes *r, const mesh *m, heft_transform pose, mesh_bounds within) {
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        mesh_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
        for (uint32_t k = 3 * i; k < 3 * i + 3; k++) {
            const heft_vec3 corner =
                heft_transform_point(pose, m->vertices[m->indices[k]].position);
            mesh_bounds_widen(&bounds, corner);
            *LIST_APPEND(r->corners) = corner;
        }
        r->corners.count -= shares_ground(bounds, within) ? 0 : 3;
    }
}

static void add_box(routes *r, mesh_bounds box, heft_transform pose) {
    // A corner's bits are its X, Y and Z.
    static const uint8_t corners[] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                      2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const heft_vec3 corner = {corners[i] & 1 ? box.high.x : box.low.x,
                                  corners[i] & 2 ? box.high.y : box.low.y,
                                  corners[i] & 4 ? box.high.z : box.low.z};
        *LIST_APPEND(r->corners) = heft_transform_point(pose, corner);
    }
}

static navmesh_triangles gather(const sim *s, mesh_bounds within, bool with_breakables) {
    routes *r = s->inner->routes;
    r->corners.count = 0;
    for (uint32_t i = 0; i < s->level->objects.count; i++) {
        const sim_object *object = &s->objects[i];
        const landmark *known = &r->landmarks[i];
        if (!known->shape || !shares_ground(known->bounds, within) ||
            (object->spec->breakable && !with_breakables)) {
            continue;
        }
        for (uint32_t k = 0; k < object->section_count; k++) {
            add_mesh(r, &object->sections[k].mesh, known->pose, within);
        }
        if (object->section_count == 0 && object->model) {
            add_mesh(r, &object->model->mesh, known->pose, within);
        } else if (object->section_count == 0) {
            add_box(r, object->bounds, known->pose);
        }
    }
    return (navmesh_triangles){r->corners.items, r->corners.count / 3};
}

static navmesh_triangles gather_standing(void *game, heft_vec3 low, heft_vec3 high) {
    return gather(game, (mesh_bounds){low, high}, true);
}

static navmesh_triangles gather_cleared(void *game, heft_vec3 low, heft_vec3 high) {
    return gather(game, (mesh_bounds){low, high}, false);
}

static void create(sim *s) {
    routes *r = s->inner->routes = memory_take(1, sizeof *r);
    r->mantle_height = s->tuning.combat.mantle_height;
    const navmesh_agent agent = {AGENT_RADIUS, ENEMY_DUCKED_HEIGHT, AGENT_STEP, r->mantle_height};
    r->standing = navmesh_create(agent, gather_standing, s);
    r->cleared = navmesh_create(agent, gather_cleared, s);
    r->landmarks = memory_take(s->level->objects.count, sizeof *r->landmarks);
    survey(s);
}

void routes_free(sim *s) {
    routes *r = s->inner->routes;
    if (r) {
        navmesh_destroy(r->standing);
        navmesh_destroy(r->cleared);
        free(r->landmarks);
        free(r->corners.items);
        free(r);
        s->inner->routes = NULL;
    }
}

// One tile a tick, so that baking makes no hitch.
void routes_step(sim *s) {
    routes *r = s->inner->routes;
    if (!r || r->mantle_height != s->tuning.combat.mantle_height) {
        routes_free(s);
        return;
    }
    if (s->tick % (s->hz / SURVEYS_A_SECOND + 1) == 0) {
        survey(s);
    }
    if (!navmesh_bake_next(r->standing)) {
        navmesh_bake_next(r->cleared);
    }
}

static bool arrives(const navmesh_path *path, heft_vec3 goal) {
    const heft_vec3 miss = heft_subtract(goal, path->end);
    return path->count > 0 && heft_length(heft_flatten(miss)) <= ARRIVED &&
           fabsf(miss.y) <= ARRIVED;
}

enemy_route routes_find(sim *s, heft_vec3 from, heft_vec3 to) {
    if (!s->inner->routes) {
        create(s);
    }
    navmesh_path path = navmesh_find(s->inner->routes->standing, from, to);
    enemy_route route = {.arrives = arrives(&path, to)};
    if (path.count > 0 &&
        (!route.arrives || path.length > heft_distance(from, to) + SMASH_DETOUR)) {
        const navmesh_path through = navmesh_find(s->inner->routes->cleared, from, to);
        if (arrives(&through, to) &&
            (!route.arrives || through.length + SMASH_DETOUR < path.length)) {
            path = through;
            route.arrives = route.smashes = true;
        }
    }
    memcpy(route.corners, path.corners, sizeof route.corners);
    route.count = path.count;
    return route;
}
