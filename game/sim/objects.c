// A level's objects: their bodies, and how they move, fall, open and come back.
#include "sim/inner.h"
#include "sim/structures.h"

#define GATE_SECONDS 1.6f // to sink its own height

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
    if (spec->solid) {
        s->inner->lowest = heft_min(s->inner->lowest, depth);
    }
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

static bool has_lost_support(const sim *s, const sim_object *object) {
    const level_group supports = object->spec->rests_on;
    for (uint32_t i = 0; i < supports.count; i++) {
        if (sections_hold_up(s, &s->objects[supports.items[i]], object)) {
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
        falling_step(s, index);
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
            falling_step_dummy(s, object);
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
