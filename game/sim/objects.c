// A level's objects: their bodies, and how they move, fall, open and come back.
#include "sim/inner.h"
#include "sim/structures.h"

#include <heft/query.h>

#define GATE_SECONDS 1.6f     // to sink its own height
#define FALL_PROBES 12        // rays along each side of a falling object, at most
#define FALL_PROBE_GAP 0.4f   // m between them, at least
#define FALL_PROBE_LIFT 0.05f // m above the underside that they start
#define FALL_KNOCK_SPEED 8.0f // m/s at which a landing is at its loudest
#define SMASHING_VOLUME 1.0f  // m^3 from which a falling object breaks what it lands on
#define SMASH_RADIUS 0.8f     // m
#define DUMMY_FOOT 0.15f      // m: the radius of what it stands on
#define FALL_SHAKE (2.0f * HEFT_DEGREE)

static bool moves_by_itself(const level_object *spec) {
    return heft_dot(spec->velocity, spec->velocity) > 0.0f || spec->spin != 0.0f;
}

// Whether it is loose, or comes loose when its support goes.
static bool is_prop(const sim *s, const sim_object *object) {
    const level_object *spec = object->spec;
    const bool scripted = moves_by_itself(spec) || spec->opens_after.count;
    return s->level->format >= 2 && spec->solid && !spec->enemy &&
           (spec->loose || (spec->breakable && !scripted && form_is_small(object->form)));
}

// Whether it is a dummy that falls when its ground goes.
static bool stands_freely(const sim *s, const level_object *spec) {
    return s->level->format >= 2 && spec->enemy == LEVEL_DUMMY && !moves_by_itself(spec);
}

static void reset(sim *s, uint32_t index) {
    sim_object *object = &s->objects[index];
    const level_object *spec = object->spec;
    object->pose = object->previous = world_scripted_pose(s, spec);
    object->present = true;
    structures_reset(s, object);
    object->struck = object->beaten = object->grounded = false;
    object->beaten_time = object->drop = object->drop_speed = 0.0f;
    object->health = s->level->format >= 2 && spec->breakable ? spec->health : 0.0f;
    if (object->loose) {
        world_remove_body(s, object);
        object->loose = false;
    }
    physics_set_flags(s->physics, spec->enemy ? 0 : object->body, world_object_flags(object));
    if (spec->loose && is_prop(s, object) && loose_start(s, index)) {
        return;
    }
    if (spec->enemy) {
        combat_reset_enemy(s, &s->enemies.items[object->enemy]);
    } else if (object->body && world_can_move(spec)) {
        physics_move(s->physics, object->body, object->pose);
    } else if (!object->body && spec->solid) {
        const physics_body body = {object->pose, world_tag(index, spec->material),
                                   world_object_flags(object), world_can_move(spec)};
        object->body = object->model ? physics_add_mesh(s->physics, &body, object->form->collider)
                                     : physics_add_box(s->physics, &body, spec->box);
    }
}

// The world's bottom lies under an object's lowest place: for one that never turns back, so far.
static void note_depth(sim *s, const sim_object *object) {
    const level_object *spec = object->spec;
    const float now = (float)(s->tick - s->inner->start_tick) * sim_dt(s);
    const float seconds = spec->reverse_every > 0.0f ? spec->reverse_every : now;
    const mesh_bounds upright =
        form_upright_bounds(object->bounds, heft_quat_from_angles(spec->turn));
    const float depth = spec->at.y + upright.low.y + heft_min(0.0f, spec->velocity.y * seconds);
    s->inner->lowest = spec->solid ? heft_min(s->inner->lowest, depth) : s->inner->lowest;
}

static bool create_object(sim *s, uint32_t index, failure *error) {
    const level_object *spec = &s->level->objects.items[index];
    sim_object *object = &s->objects[index];
    *object = (sim_object){.spec = spec, .enemy = SIM_NOTHING};
    if (spec->enemy) {
        object->enemy = s->enemies.count;
        *LIST_APPEND(s->enemies) = (sim_enemy){.object = index};
    } else {
        object->form = form_store_get(&s->inner->forms, spec, s->physics, error);
        if (!object->form) {
            failure_prefix(error, "%s: object '%s'", s->level->path, spec->name);
            return false;
        }
        object->model = object->form->model.mesh.triangle_count ? &object->form->model : NULL;
        object->bounds = object->form->bounds;
    }
    structures_note(s, index);
    if (is_prop(s, object)) {
        object->pose = world_scripted_pose(s, spec);
        loose_note_prop(s, index);
        // Fitting hulls to a model takes too long for a tick.
        if (object->model && !form_make_rigid(&s->inner->forms, object->form)) {
            failure_warn("object '%s' has no volume, so it cannot be loose", spec->name);
        }
    }
    if (world_can_move(spec) || spec->respawn > 0.0f || stands_freely(s, spec)) {
        *LIST_APPEND(s->inner->changing) = index;
    }
    return true;
}

bool objects_create(sim *s, failure *error) {
    const uint32_t count = s->level->objects.count;
    s->objects = memory_take(count, sizeof *s->objects);
    s->inner->forms = form_store_create(s->level, &s->tuning.heft.fracture);
    if (!form_check_triangles(s->level, error)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!create_object(s, i, error)) {
            return false;
        }
    }
    return true;
}

void objects_reset_all(sim *s) {
    s->inner->lowest = s->level->player_at.y;
    for (uint32_t i = 0; i < s->level->objects.count; i++) {
        reset(s, i);
        note_depth(s, &s->objects[i]);
    }
    for (uint32_t i = 0; i < s->level->objects.count; i++) {
        if (s->objects[i].loose && s->objects[i].spec->loose) {
            loose_release_above(s, &s->objects[i]);
        }
    }
    structures_prepare(s);
}

bool objects_all_beaten(const sim *s, level_group group) {
    for (uint32_t i = 0; i < group.count; i++) {
        if (!s->objects[group.items[i]].beaten) {
            return false;
        }
    }
    return group.count > 0;
}

// What can be beaten must be; for the rest a hit will do.
static bool unlocks(const sim *s, level_group group) {
    for (uint32_t i = 0; i < group.count; i++) {
        const sim_object *key = &s->objects[group.items[i]];
        if (key->spec->breakable || key->spec->enemy > LEVEL_DUMMY ? !key->beaten : !key->struck) {
            return false;
        }
    }
    return group.count > 0;
}

static void sink(sim *s, uint32_t index) {
    sim_object *gate = &s->objects[index];
    const mesh_bounds upright = form_upright_bounds(gate->bounds, gate->pose.rotation);
    const float height = upright.high.y - upright.low.y;
    if (gate->drop == 0.0f) {
        world_add_event(s, SIM_EVENT_OPEN, index, gate->pose.position);
        loose_release_above(s, gate);
    }
    gate->drop += height * sim_dt(s) / GATE_SECONDS;
    if (gate->drop >= height) {
        world_remove_body(s, gate);
        gate->present = false;
    }
}

// The bounds of the face that looks most nearly down, turned so that it is their underside.
static mesh_bounds turn_face_down(mesh_bounds bounds, heft_transform *pose) {
    const heft_vec3 up = heft_rotate(heft_quat_invert(pose->rotation), heft_v3(0, 1, 0));
    const float most = heft_max(fabsf(up.y), heft_max(fabsf(up.x), fabsf(up.z)));
    const heft_vec3 quarters = fabsf(up.y) == most   ? heft_v3(up.y > 0.0f ? 0 : 2, 0, 0)
                               : fabsf(up.x) == most ? heft_v3(0, 0, up.x > 0.0f ? -1 : 1)
                                                     : heft_v3(up.z > 0.0f ? 1 : -1, 0, 0);
    const heft_quat turn = heft_quat_from_vector(heft_scale(quarters, 0.5f * HEFT_PI));
    pose->rotation = heft_quat_multiply(pose->rotation, turn);
    return form_upright_bounds(bounds, heft_quat_invert(turn));
}

// Whether a falling object goes on through what it has met. It breaks one such thing a tick.
static bool smashes(sim *s, uint32_t index, const heft_hit *hit, bool *has_smashed) {
    sim_piece *piece = debris_find(s, hit->body);
    if (s->level->format < 2 || !(piece || (hit->flags & HEFT_BODY_BREAKABLE)) ||
        sim_object_volume(s, index) < SMASHING_VOLUME) {
        return false;
    }
    if (!*has_smashed && (hit->flags & HEFT_BODY_BREAKABLE)) {
        *has_smashed = true;
        if (piece) {
            blast_piece(s, piece, hit->point, SMASH_RADIUS);
        } else {
            blast_object(s, sim_hit_object(hit), hit->point, SMASH_RADIUS);
        }
    }
    return true;
}

// How far an object can drop, up to `most`, by a grid of rays from its underside.
static float room_below(sim *s, uint32_t index, float most) {
    const sim_object *object = &s->objects[index];
    bool has_smashed = false;
    const heft_query query = {.ignore = {object->body},
                              .ignore_count = 1,
                              .skip_flags = HEFT_BODY_DEBRIS | HEFT_BODY_CHARACTER};
    heft_transform pose = object->pose;
    const mesh_bounds bounds = turn_face_down(object->bounds, &pose);
    const heft_vec3 size = heft_subtract(bounds.high, bounds.low);
    const int across = (int)heft_clamp(size.x / FALL_PROBE_GAP, 2, FALL_PROBES);
    const int along = (int)heft_clamp(size.z / FALL_PROBE_GAP, 2, FALL_PROBES);
    const float reach = most + FALL_PROBE_LIFT;
    float room = most;
    for (int i = 0; i < across * along; i++) {
        const int row = i / across;
        const heft_vec3 share = heft_v3(((float)(i % across) + 0.5f) / (float)across, 0,
                                        ((float)row + 0.5f) / (float)along);
        heft_vec3 from = heft_transform_point(pose, form_point_in_bounds(bounds, share));
        from.y += FALL_PROBE_LIFT;
        heft_hit hit = {0};
        bool met = s->world.ray(s->world.user, from, heft_v3(0, -reach, 0), &query, &hit);
        if (met && smashes(s, index, &hit, &has_smashed)) {
            heft_query firm = query;
            firm.skip_flags |= HEFT_BODY_BREAKABLE | HEFT_BODY_PUSHABLE;
            met = s->world.ray(s->world.user, from, heft_v3(0, -reach, 0), &firm, &hit);
        }
        if (met) {
            room = heft_min(room, hit.fraction * reach - FALL_PROBE_LIFT);
        }
    }
    return heft_max(room, 0.0f);
}

// Straight down and level, so that a fallen bridge lies the same on every back end.
static void fall(sim *s, uint32_t index) {
    sim_object *object = &s->objects[index];
    const float dt = sim_dt(s);
    const float wanted = (object->drop_speed + 0.5f * PHYSICS_GRAVITY * dt) * dt;
    const float room = room_below(s, index, wanted);
    object->drop += room;
    if (room == wanted) {
        object->drop_speed += PHYSICS_GRAVITY * dt;
    } else if (object->drop_speed > 0.0f) {
        heft_event *knock =
            &world_add_event(s, SIM_EVENT_KNOCK, index, object->pose.position)->base;
        knock->speed = object->drop_speed;
        knock->strength = knock->rumble = heft_min(object->drop_speed / FALL_KNOCK_SPEED, 1.0f);
        world_shake(s, knock->point, FALL_SHAKE * knock->strength);
        object->drop_speed = 0.0f;
    }
    if (object->pose.position.y < world_bottom(s)) {
        world_remove_body(s, object);
        object->present = false;
    }
}

// In format 2, a support that has fallen, or been cut short, holds nothing up either.
static bool has_lost_support(const sim *s, const sim_object *object) {
    const level_group supports = object->spec->rests_on;
    const mesh_bounds home =
        form_place_bounds(object->bounds, world_scripted_pose(s, object->spec));
    for (uint32_t i = 0; i < supports.count; i++) {
        const sim_object *support = &s->objects[supports.items[i]];
        const bool fallen =
            support->loose || support->drop > 0.0f || sections_have_left(support, home);
        if (!support->beaten && !(fallen && s->level->format >= 2)) {
            return false;
        }
    }
    return supports.count > 0;
}

static void move(sim *s, uint32_t index) {
    sim_object *object = &s->objects[index];
    const level_object *spec = object->spec;
    object->previous = object->pose;
    if (unlocks(s, spec->opens_after) || (spec->opens_after.count && object->drop > 0.0f)) {
        sink(s, index);
    } else if (has_lost_support(s, object)) {
        if (object->drop == 0.0f) {
            loose_release_above(s, object);
        }
        if (is_prop(s, object) && loose_start(s, index)) {
            return;
        }
        fall(s, index);
    } else {
        object->drop = object->drop_speed = 0.0f; // its support may have come back
    }
    object->pose = world_scripted_pose(s, spec);
    object->pose.position.y -= object->drop;
    physics_move(s->physics, object->body, object->pose);
    sections_move(s, object);
    if (object->drop > 0.0f && object->pose.position.y != object->previous.position.y) {
        structures_shake(s, form_place_bounds(object->bounds, object->previous));
    }
    if (spec->velocity.y < 0.0f) {
        note_depth(s, object);
    }
}

// One that the level hangs in the air, as a target, stays there.
static void drop_dummy(sim *s, sim_object *dummy) {
    const float dt = sim_dt(s);
    const float wanted = (dummy->drop_speed + 0.5f * PHYSICS_GRAVITY * dt) * dt;
    const float reach = (dummy->grounded ? wanted : FALL_PROBE_LIFT) + FALL_PROBE_LIFT;
    heft_vec3 foot = dummy->spec->at;
    foot.y += DUMMY_FOOT + FALL_PROBE_LIFT - dummy->drop;
    const heft_context context = world_context(s, dummy->body);
    const heft_query query =
        heft_query_make(&context, HEFT_PURPOSE_MOVE, HEFT_BODY_DEBRIS | HEFT_BODY_CHARACTER);
    heft_hit hit;
    const heft_capsule ball = heft_sphere(foot, DUMMY_FOOT);
    if (heft_overlap(&context, ball, &query, &hit, 1) ||
        heft_sweep(&context, ball, heft_v3(0, -reach, 0), &query, &hit)) {
        dummy->drop += dummy->grounded ? heft_max(hit.fraction * reach - FALL_PROBE_LIFT, 0) : 0;
        dummy->drop_speed = 0.0f;
        dummy->grounded = true;
    } else if (dummy->grounded && foot.y > world_bottom(s)) {
        dummy->drop += wanted;
        dummy->drop_speed += PHYSICS_GRAVITY * dt;
    }
}

// Something that came back round the player would trap it.
static bool is_clear_of_player(const sim *s, const sim_object *object) {
    const heft_motor_def *motor = &s->tuning.heft.motor;
    const heft_transform home = world_scripted_pose(s, object->spec);
    const mesh_bounds box = form_upright_bounds(object->bounds, home.rotation);
    const heft_vec3 feet = heft_subtract(s->player.motor.feet, home.position);
    const float margin = 3.0f * motor->radius;
    return feet.x < box.low.x - margin || feet.x > box.high.x + margin ||
           feet.z < box.low.z - margin || feet.z > box.high.z + margin ||
           feet.y < box.low.y - motor->height - margin || feet.y > box.high.y + motor->height;
}

void objects_step(sim *s) {
    for (uint32_t i = 0; i < s->inner->changing.count; i++) {
        const uint32_t index = s->inner->changing.items[i];
        sim_object *object = &s->objects[index];
        if (object->present && !object->loose && !object->spec->enemy &&
            world_can_move(object->spec)) {
            move(s, index);
        } else if (stands_freely(s, object->spec)) {
            drop_dummy(s, object);
        }
        if (object->beaten && object->spec->respawn > 0.0f) {
            object->beaten_time += sim_dt(s);
            if (object->beaten_time >= object->spec->respawn && is_clear_of_player(s, object)) {
                reset(s, index);
                structures_prepare(s);
                world_add_event(s, SIM_EVENT_RESPAWN, index, object->pose.position);
            }
        }
    }
}
