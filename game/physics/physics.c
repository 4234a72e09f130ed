#include "physics/backend.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

#define FARTHEST 1e6f        // m
#define LEAST_SIZE 1e-4f     // m
#define LEAST_MASS 0.01f     // kg
#define TELEPORT_SPEED 50.0f // m/s past which a carried body has jumped, and pushes nothing
#define FEW_CHANGES 32       // that a tree of bodies takes without slowing

struct physics_mesh {
    void *native;
    uint32_t users; // its bodies, and the caller until it releases it
    uint32_t slot;  // in the list of meshes
};

typedef struct body_entry {
    heft_body_id id;
    body_record *record; // null once removed
} body_entry;

struct physics {
    const physics_backend *backend;
    void *engine;
    heft_world queries;
    heft_body_id last_id;
    uint32_t body_count;
    uint32_t changes;         // since the engine's tree was rebuilt or stepped
    uint32_t additions;       // of bodies other than hulls, since it was rebuilt
    LIST(body_entry) entries; // by id
    LIST(body_record *) loose;
    LIST(heft_body_id) moved;
    LIST(physics_mesh *) meshes;
};

static const physics_backend *const backends[] = {
#ifdef HEFT_HAS_JOLT
    &physics_jolt,
#endif
#ifdef HEFT_HAS_BULLET
    &physics_bullet,
#endif
    &physics_simple};

const char *physics_backend_name(uint32_t index) {
    return index < COUNT_OF(backends) ? backends[index]->name : NULL;
}

physics *physics_create(const char *backend, failure *error) {
    char names[64] = "";
    for (size_t i = 0; i < COUNT_OF(backends); i++) {
        if (!backend || strcmp(backend, backends[i]->name) == 0) {
            physics *world = memory_take(1, sizeof *world);
            world->backend = backends[i];
            world->engine = world->backend->create(world, &world->queries);
            return world;
        }
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", backends[i]->name);
    }
    failure_set(error, "this build has no physics named \"%s\"; it has %s", backend, names);
    return NULL;
}

void physics_destroy(physics *world) {
    if (!world) {
        return;
    }
    for (uint32_t i = world->entries.count; i-- > 0;) {
        body_record *body = world->entries.items[i].record;
        if (body) {
            world->backend->remove(world->engine, body, false);
            free(body);
        }
    }
    for (uint32_t i = 0; i < world->meshes.count; i++) {
        world->backend->mesh_destroy(world->engine, world->meshes.items[i]->native);
        free(world->meshes.items[i]);
    }
    world->backend->destroy(world->engine);
    free(world->entries.items);
    free(world->loose.items);
    free(world->moved.items);
    free(world->meshes.items);
    free(world);
}

const char *physics_name(const physics *world) {
    return world->backend->name;
}

bool physics_has_dynamics(const physics *world) {
    return world->backend->step != NULL;
}

const heft_world *physics_queries(physics *world) {
    return &world->queries;
}

static int compare_ids(const void *id, const void *entry) {
    const heft_body_id a = *(const heft_body_id *)id, b = ((const body_entry *)entry)->id;
    return (a > b) - (a < b);
}

static body_entry *find_entry(const physics *world, heft_body_id body) {
    return world->entries.count == 0 ? NULL
                                     : bsearch(&body, world->entries.items, world->entries.count,
                                               sizeof(body_entry), compare_ids);
}

body_record *physics_find(const physics *world, heft_body_id body) {
    const body_entry *entry = find_entry(world, body);
    return entry ? entry->record : NULL;
}

static bool is_sane(heft_vec3 v) {
    return heft_length(v) < FARTHEST;
}

// Gives a zero rotation its meaning. False for a pose that no engine can take.
static bool accept_pose(heft_transform *pose) {
    const heft_quat q = pose->rotation;
    const float squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    if (fabsf(squared - 1.0f) > 1e-6f) {
        pose->rotation = heft_quat_normalize(q);
    }
    return isfinite(squared) && is_sane(pose->position);
}

static bool has_area(const heft_vec3 *positions, uint32_t vertex_count, const uint32_t *corners) {
    for (int i = 0; i < 3; i++) {
        if (corners[i] >= vertex_count || !is_sane(positions[corners[i]])) {
            return false;
        }
    }
    const heft_vec3 a = positions[corners[0]];
    return heft_length(heft_cross(heft_subtract(positions[corners[1]], a),
                                  heft_subtract(positions[corners[2]], a))) > 0.0f;
}

physics_mesh *physics_mesh_create(physics *world, const heft_vec3 *positions, uint32_t vertex_count,
                                  const uint32_t *indices, uint32_t triangle_count) {
    uint32_t *kept = memory_take(3 * (size_t)triangle_count, sizeof *kept);
    uint32_t count = 0;
    for (uint32_t i = 0; i < triangle_count; i++) {
        if (has_area(positions, vertex_count, &indices[3 * i])) {
            memcpy(&kept[3 * count++], &indices[3 * i], 3 * sizeof *kept);
        }
    }
    void *native =
        count ? world->backend->mesh_create(world->engine, positions, vertex_count, kept, count)
              : NULL;
    free(kept);
    if (!native) {
        return NULL;
    }
    physics_mesh *mesh = memory_take(1, sizeof *mesh);
    *mesh = (physics_mesh){native, 1, world->meshes.count};
    *LIST_APPEND(world->meshes) = mesh; // NOLINT(bugprone-sizeof-expression): a list of pointers
    return mesh;
}

void physics_mesh_release(physics *world, physics_mesh *mesh) {
    if (!mesh || --mesh->users > 0) {
        return;
    }
    physics_mesh *last = world->meshes.items[--world->meshes.count];
    last->slot = mesh->slot;
    world->meshes.items[mesh->slot] = last;
    world->backend->mesh_destroy(world->engine, mesh->native);
    free(mesh);
}

static void rebuild_tree(physics *world) {
    if (world->backend->rebuild) {
        world->backend->rebuild(world->engine);
    }
    world->changes = world->additions = 0;
}

// Engines tidy their trees in a step. Until one comes, rebuild after a fixed share has changed.
static void count_change(physics *world) {
    if (++world->changes > FEW_CHANGES + world->body_count) {
        rebuild_tree(world);
    }
}

static heft_body_id add_body(physics *world, const physics_body *def, const body_shape *shape,
                             physics_mesh *mesh) {
    body_record *body = memory_take(1, sizeof *body);
    *body = (body_record){.tag = {world->last_id + 1, def->material, def->flags},
                          .pose = def->pose,
                          .velocity = shape->hull.velocity,
                          .mass = shape->hull.mass,
                          .motion = def->moves ? BODY_CARRIED : BODY_FIXED,
                          .slot = world->loose.count,
                          .mesh = mesh};
    if (shape->kind == SHAPE_HULL) {
        body->motion = physics_has_dynamics(world) ? BODY_LOOSE : BODY_FIXED;
    }
    if (world->body_count == PHYSICS_MAX_BODIES || !accept_pose(&body->pose) ||
        !world->backend->add(world->engine, body, shape)) {
        free(body);
        return 0;
    }
    *LIST_APPEND(world->entries) = (body_entry){++world->last_id, body};
    world->body_count++;
    if (body->motion == BODY_LOOSE) {
        *LIST_APPEND(world->loose) = body; // NOLINT(bugprone-sizeof-expression): a list of pointers
    } else if (++world->additions > FEW_CHANGES + world->body_count / 4) {
        rebuild_tree(world);
    }
    count_change(world);
    return world->last_id;
}

heft_body_id physics_add_box(physics *world, const physics_body *body, heft_vec3 size) {
    const body_shape shape = {.kind = SHAPE_BOX,
                              .size = {heft_max(size.x, LEAST_SIZE), heft_max(size.y, LEAST_SIZE),
                                       heft_max(size.z, LEAST_SIZE)}};
    return is_sane(size) ? add_body(world, body, &shape, NULL) : 0;
}

heft_body_id physics_add_capsule(physics *world, const physics_body *body, float radius,
                                 float height) {
    body_shape shape = {.kind = SHAPE_CAPSULE, .radius = heft_max(radius, LEAST_SIZE)};
    shape.height = heft_max(height, 2.0f * shape.radius);
    return is_sane(heft_v3(radius, height, 0.0f)) ? add_body(world, body, &shape, NULL) : 0;
}

heft_body_id physics_add_mesh(physics *world, const physics_body *body, physics_mesh *mesh) {
    if (!mesh) {
        return 0;
    }
    const body_shape shape = {.kind = SHAPE_MESH, .mesh = mesh->native};
    const heft_body_id id = add_body(world, body, &shape, mesh);
    mesh->users += id != 0;
    return id;
}

heft_body_id physics_add_hull(physics *world, const physics_body *body, const physics_hull *hull) {
    bool sane = hull->point_count > 0 && isfinite(hull->mass) && is_sane(hull->velocity) &&
                is_sane(hull->spin);
    for (uint32_t i = 0; i < hull->point_count; i++) {
        sane = sane && is_sane(hull->points[i]);
    }
    body_shape shape = {.kind = SHAPE_HULL, .hull = *hull};
    shape.hull.mass = heft_max(hull->mass, LEAST_MASS);
    return sane ? add_body(world, body, &shape, NULL) : 0;
}

static void unlist_loose(physics *world, const body_record *body) {
    body_record *last = world->loose.items[--world->loose.count];
    last->slot = body->slot;
    world->loose.items[body->slot] = last;
}

static void drop_removed_entries(physics *world) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->entries.count; i++) {
        if (world->entries.items[i].record) {
            world->entries.items[kept++] = world->entries.items[i];
        }
    }
    world->entries.count = kept;
}

void physics_remove(physics *world, heft_body_id body) {
    body_entry *entry = find_entry(world, body);
    body_record *record = entry ? entry->record : NULL;
    if (!record) {
        return;
    }
    if (record->motion == BODY_LOOSE) {
        unlist_loose(world, record);
    }
    world->backend->remove(world->engine, record, world->loose.count > 0);
    physics_mesh_release(world, record->mesh);
    free(record);
    entry->record = NULL;
    if (--world->body_count < world->entries.count / 2) {
        drop_removed_entries(world);
    }
    count_change(world);
}

void physics_move(physics *world, heft_body_id body, heft_transform pose) {
    body_record *record = physics_find(world, body);
    if (!record || !accept_pose(&pose)) {
        return;
    }
    if (record->motion == BODY_CARRIED && !record->moved && world->loose.count > 0) {
        record->moved = true;
        record->stepped_pose = record->pose;
        *LIST_APPEND(world->moved) = body;
    }
    record->pose = pose;
    world->backend->place(world->engine, record);
    count_change(world);
}

void physics_set_flags(physics *world, heft_body_id body, uint32_t flags) {
    body_record *record = physics_find(world, body);
    if (record) {
        record->tag.flags = flags;
        if (world->backend->retag) {
            world->backend->retag(world->engine, record);
        }
    }
}

bool physics_pose(const physics *world, heft_body_id body, heft_transform *pose) {
    const body_record *record = physics_find(world, body);
    if (record) {
        *pose = record->pose;
    }
    return record != NULL;
}

static void carry_moved(physics *world, float dt) {
    for (uint32_t i = 0; i < world->moved.count; i++) {
        body_record *body = physics_find(world, world->moved.items[i]);
        if (!body) {
            continue;
        }
        const heft_transform from = body->stepped_pose, to = body->pose;
        const heft_vec3 velocity = heft_scale(heft_subtract(to.position, from.position), 1.0f / dt);
        const heft_vec3 turn =
            heft_quat_to_vector(heft_quat_multiply(to.rotation, heft_quat_invert(from.rotation)));
        if (heft_length(velocity) < TELEPORT_SPEED) {
            world->backend->carry(world->engine, body, velocity, heft_scale(turn, 1.0f / dt));
        }
    }
}

// The engine has brought them near their poses; this puts them there to the bit.
static void settle_moved(physics *world) {
    for (uint32_t i = 0; i < world->moved.count; i++) {
        body_record *body = physics_find(world, world->moved.items[i]);
        if (body) {
            body->moved = false;
            world->backend->place(world->engine, body);
        }
    }
    world->moved.count = 0;
}

// Triangles have no inside, so an engine loses a thin shard whose centre tips through one. This
// puts it back, and takes away its speed into the surface and half of the rest.
static void keep_out_of_meshes(physics *world, body_record *body, heft_vec3 from) {
    const heft_query query = {
        .ignore = {body->tag.body}, .ignore_count = 1, .skip_flags = HEFT_BODY_DEBRIS};
    const heft_vec3 motion = heft_subtract(body->pose.position, from);
    heft_hit hit;
    if (world->meshes.count == 0 ||
        !world->queries.ray(world->queries.user, from, motion, &query, &hit) ||
        !physics_find(world, hit.body)->mesh) {
        return;
    }
    body->pose.position = heft_add_scaled(hit.point, hit.normal, 2.0f * DEBRIS_MARGIN);
    world->backend->place(world->engine, body);
    const heft_vec3 kept = heft_scale(heft_reject(body->velocity, hit.normal), 0.5f);
    world->backend->push(world->engine, body,
                         heft_scale(heft_subtract(kept, body->velocity), body->mass),
                         body->pose.position);
    body->velocity = kept;
}

// Returns whether any is awake.
static bool read_loose(physics *world) {
    bool any_awake = false;
    for (uint32_t i = 0; i < world->loose.count; i++) {
        body_record *body = world->loose.items[i];
        const heft_vec3 before = body->pose.position;
        world->backend->read(world->engine, body);
        keep_out_of_meshes(world, body, before);
        any_awake = any_awake || !body->asleep;
    }
    return any_awake;
}

void physics_step(physics *world, float dt) {
    if (!physics_has_dynamics(world) || !(dt > 0.0f)) {
        return;
    }
    if (world->additions > FEW_CHANGES) {
        rebuild_tree(world);
    }
    const bool anything_moves = read_loose(world) || world->moved.count > 0;
    carry_moved(world, dt);
    world->backend->step(world->engine, dt, anything_moves);
    settle_moved(world);
    read_loose(world);
    world->changes = 0;
}

static body_record *find_loose(const physics *world, heft_body_id body) {
    body_record *record = physics_find(world, body);
    return record && record->motion == BODY_LOOSE ? record : NULL;
}

void physics_push(physics *world, heft_body_id body, heft_vec3 impulse, heft_vec3 point) {
    body_record *record = find_loose(world, body);
    if (record && is_sane(impulse) && is_sane(point)) {
        world->backend->push(world->engine, record, impulse, point);
        world->backend->read(world->engine, record);
    }
}

heft_vec3 physics_velocity(const physics *world, heft_body_id body) {
    const body_record *record = find_loose(world, body);
    return record ? record->velocity : heft_v3(0, 0, 0);
}
