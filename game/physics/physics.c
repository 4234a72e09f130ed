#include "physics/backend.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

#define FARTHEST 1e6f        // m
#define LEAST_SIZE 1e-4f     // m
#define LEAST_MASS 0.01f     // kg
#define CALMED_MASS 20.0f    // kg, below which a piece's inertia is raised
#define CALMING 2.0f         // by this much: slivers otherwise rattle for ever
#define TELEPORT_SPEED 50.0f // m/s past which a carried body has jumped, and pushes nothing
#define MOST_BURST_ENDS 24u  // pieces, in one step
#define FEW_CHANGES 32       // that a tree of bodies takes without slowing

struct physics_mesh {
    void *native;
    uint32_t users; // its bodies, and the caller until it releases it
    uint32_t slot;  // in the list of meshes
};

struct physics {
    const physics_backend *backend;
    void *engine;
    heft_world queries;
    heft_body_id last_id;
    uint32_t body_count;
    uint32_t changes;   // since the engine's tree was rebuilt or stepped
    uint32_t additions; // of bodies other than pieces, since it was rebuilt
    bool overflowed;    // in some step
    body_index entries;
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
            world->engine = world->backend->create(&world->entries, &world->queries);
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

static body_record *physics_find(const physics *world, heft_body_id body) {
    return body_index_find(&world->entries, body);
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
    *body =
        (body_record){.tag = {world->last_id + 1, def->material, def->flags, def->owner, def->part},
                      .pose = def->pose,
                      .motion = def->moves ? BODY_CARRIED : BODY_FIXED,
                      .slot = world->loose.count,
                      .mesh = mesh};
    if (shape->kind == SHAPE_PIECE) {
        body->motion = physics_has_dynamics(world) ? BODY_LOOSE : BODY_FIXED;
        body->pose = shape->piece->pose;
        body->velocity = shape->piece->velocity;
        body->spin = shape->piece->spin;
        body->mass = shape->piece->mass;
        body->convex = shape->piece->hull_count == 1;
        body->burst = shape->burst;
    } else if (shape->kind == SHAPE_LIMB) {
        body->motion = BODY_LOOSE;
        body->pose = shape->limb->frame;
        body->velocity = shape->limb->velocity;
        body->spin = shape->limb->spin;
        body->mass = shape->limb->mass;
        body->ragdoll = shape->parent ? shape->parent->ragdoll : body->tag.body;
        body->limb = (uint32_t)(body->tag.body - body->ragdoll);
        body->ignores = shape->limb->ignores;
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

static bool has_sane_hulls(const heft_piece_body *piece) {
    bool sane =
        piece->hull_count > 0 && piece->hull_count <= HEFT_MAX_HULLS && piece->hull_starts[0] == 0;
    for (uint32_t i = 0; sane && i < piece->hull_count; i++) {
        const uint32_t count = piece->hull_starts[i + 1] - piece->hull_starts[i];
        sane = count > 0 && count <= HEFT_MAX_HULL_POINTS;
    }
    for (uint32_t i = 0; sane && i < piece->hull_starts[piece->hull_count]; i++) {
        sane = is_sane(piece->points[i]);
    }
    return sane;
}

heft_body_id physics_add_piece(physics *world, const physics_body *body,
                               const heft_piece_body *piece, uint32_t burst) {
    const heft_vec3 moments = piece->moments;
    if (!has_sane_hulls(piece) || !isfinite(piece->mass + moments.x + moments.y + moments.z) ||
        !is_sane(piece->velocity) || !is_sane(piece->spin)) {
        return 0;
    }
    heft_piece_body calm = *piece;
    calm.mass = heft_max(piece->mass, LEAST_MASS);
    const float scale = piece->mass < CALMED_MASS ? CALMING : 1.0f;
    const heft_inertia *t = &piece->inertia;
    calm.moments = heft_scale(moments, scale);
    calm.inertia = (heft_inertia){scale * t->xx, scale * t->yy, scale * t->zz,
                                  scale * t->xy, scale * t->xz, scale * t->yz};
    return add_body(world, body, &(body_shape){.kind = SHAPE_PIECE, .piece = &calm, .burst = burst},
                    NULL);
}

bool physics_add_ragdoll(physics *world, const physics_body *body, const heft_ragdoll *ragdoll,
                         heft_body_id ids[HEFT_HITBOX_COUNT]) {
    memset(ids, 0, HEFT_HITBOX_COUNT * sizeof *ids);
    bool added = physics_has_dynamics(world);
    for (uint32_t i = 0; added && i < HEFT_HITBOX_COUNT; i++) {
        const heft_hitbox *box = &ragdoll->hitboxes.boxes[i];
        const body_shape shape = {.kind = SHAPE_LIMB,
                                  .radius = box->radius,
                                  .height = 2.0f * (box->half_height + box->radius),
                                  .limb = &ragdoll->bodies[i],
                                  .parent = physics_find(world, ids[ragdoll->bodies[i].parent])};
        ids[i] = add_body(world, body, &shape, NULL);
        added = ids[i] != 0;
    }
    if (!added) {
        physics_remove_ragdoll(world, ids);
    }
    return added;
}

// Children first, so that no joint outlives a body that it holds.
void physics_remove_ragdoll(physics *world, const heft_body_id ids[HEFT_HITBOX_COUNT]) {
    for (uint32_t i = HEFT_HITBOX_COUNT; i-- > 0;) {
        physics_remove(world, ids[i]);
    }
}

static void unlist_loose(physics *world, const body_record *body) {
    body_record *last = world->loose.items[--world->loose.count];
    last->slot = body->slot;
    world->loose.items[body->slot] = last;
}

void physics_remove(physics *world, heft_body_id body) {
    body_record *record = physics_find(world, body);
    if (!record) {
        return;
    }
    if (record->motion == BODY_LOOSE) {
        unlist_loose(world, record);
    }
    world->backend->remove(world->engine, record, world->loose.count > 0);
    physics_mesh_release(world, record->mesh);
    free(record);
    body_index_remove(&world->entries, body, --world->body_count);
    count_change(world);
}

void physics_replace_mesh(physics *world, heft_body_id body, physics_mesh *mesh) {
    body_record *record = physics_find(world, body);
    if (!record || record->motion == BODY_LOOSE) {
        return;
    }
    if (!mesh) {
        physics_remove(world, body);
        return;
    }
    world->backend->remove(world->engine, record, world->loose.count > 0);
    // The old body has just made room for it.
    world->backend->add(world->engine, record,
                        &(body_shape){.kind = SHAPE_MESH, .mesh = mesh->native});
    mesh->users++;
    physics_mesh_release(world, record->mesh);
    record->mesh = mesh;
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
    if (world->meshes.count == 0 || !body->convex || heft_dot(motion, motion) == 0.0f ||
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

// A pair's first contact is its dearest, so a large burst ends over several steps.
static void end_bursts(physics *world, float dt) {
    uint32_t ended = 0;
    for (uint32_t i = 0; i < world->loose.count; i++) {
        body_record *body = world->loose.items[i];
        if (body->burst && (body->burst_time += dt) >= PHYSICS_BURST_SECONDS &&
            ended < MOST_BURST_ENDS) {
            ended++;
            body->burst = 0;
            if (world->backend->retag) {
                world->backend->retag(world->engine, body);
            }
        }
    }
}

bool physics_step(physics *world, float dt) {
    if (!physics_has_dynamics(world) || !(dt > 0.0f)) {
        return true;
    }
    if (world->additions > FEW_CHANGES) {
        rebuild_tree(world);
    }
    const bool anything_moves = read_loose(world) || world->moved.count > 0;
    carry_moved(world, dt);
    const bool complete = world->backend->step(world->engine, dt, anything_moves);
    settle_moved(world);
    read_loose(world);
    end_bursts(world, dt);
    world->changes = 0;
    if (!complete && !world->overflowed) {
        failure_warn("%s has no room for all the contacts of %u rigid bodies, so some may sink "
                     "into others; use fewer loose objects, or a lower debris.most",
                     world->backend->name, world->loose.count);
        world->overflowed = true;
    }
    return complete;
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

heft_vec3 physics_spin(const physics *world, heft_body_id body) {
    const body_record *record = find_loose(world, body);
    return record ? record->spin : heft_v3(0, 0, 0);
}

float physics_mass(const physics *world, heft_body_id body) {
    const body_record *record = find_loose(world, body);
    return record ? record->mass : 0.0f;
}
