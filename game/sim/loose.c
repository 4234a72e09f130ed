// Objects that are rigid bodies: those that a level makes `loose`, and props whose support has
// gone. Until then a prop is fixed, and so costs nothing and stays exactly where it was put.
#include "sim/inner.h"

#define RESTING_GAP 0.06f   // m between a prop and what it rests on, at most
#define LEAST_OVERLAP 0.01f // m
#define PUSHER_MASS 300.0f  // kg: a body as heavy is pushed at half the pace
#define PUSHER_FORCE 2.5e4f // N at most, which slides about 3 tonnes
#define STRIKE_SPEED 3.0f   // m/s that a hit gives a light body which does not break

// An object's frame, from that of its body's centre of mass.
static heft_transform object_pose(const sim_object *object, heft_transform body) {
    const heft_vec3 back = heft_scale(object->form->rigid.centre, -1.0f);
    return heft_transform_multiply(body, heft_transform_at(back));
}

bool loose_start(sim *s, uint32_t index) {
    sim_object *object = &s->objects[index];
    const level_object *spec = object->spec;
    const heft_breakage whole = {object->body, object->pose, spec->velocity,
                                 .spin = {0, spec->spin, 0}};
    heft_piece_body rigid;
    if (!physics_has_dynamics(s->physics) || !form_make_rigid(&s->inner->forms, object->form) ||
        heft_breakage_body(&whole, &object->form->rigid, &rigid) != HEFT_OK) {
        return false;
    }
    const physics_body body = {.material = world_tag(index, spec->material),
                               .flags = world_object_flags(object) | HEFT_BODY_PUSHABLE};
    const heft_body_id id = physics_add_piece(s->physics, &body, &rigid, 0);
    if (!id) {
        return false;
    }
    debris_pass_weapons(s, &whole, &object->form->rigid, &id, 1);
    physics_remove(s->physics, object->body);
    object->body = id;
    object->loose = true;
    object->speed = 0.0f;
    return true;
}

void loose_note_prop(sim *s, uint32_t index) {
    *LIST_APPEND(s->inner->props) =
        (loose_prop){index, form_place_bounds(s->objects[index].bounds, s->objects[index].pose)};
}

static bool rests_on(mesh_bounds prop, mesh_bounds support) {
    return prop.low.y < support.high.y + RESTING_GAP &&
           prop.low.y > support.low.y + LEAST_OVERLAP &&
           prop.low.x < support.high.x - LEAST_OVERLAP &&
           prop.high.x > support.low.x + LEAST_OVERLAP &&
           prop.low.z < support.high.z - LEAST_OVERLAP &&
           prop.high.z > support.low.z + LEAST_OVERLAP;
}

void loose_release(sim *s, mesh_bounds gone) {
    LIST(mesh_bounds) supports = {0};
    *LIST_APPEND(supports) = gone;
    while (supports.count > 0) {
        const mesh_bounds support = supports.items[--supports.count];
        for (uint32_t i = 0; i < s->inner->props.count; i++) {
            const loose_prop *prop = &s->inner->props.items[i];
            const sim_object *object = &s->objects[prop->object];
            if (rests_on(prop->bounds, support) && object->body && !object->loose &&
                loose_start(s, prop->object)) {
                *LIST_APPEND(supports) = prop->bounds;
            }
        }
    }
    free(supports.items);
}

void loose_release_above(sim *s, const sim_object *object) {
    loose_release(s, form_place_bounds(object->bounds, object->pose));
}

// Brings a body up to `speed` along a direction if it is slower, with at most `most` N s.
static void bring_up_to(sim *s, heft_body_id body, heft_vec3 direction, float speed, float most) {
    heft_transform centre;
    const float lack = speed - heft_dot(physics_velocity(s->physics, body), direction);
    if (lack > 0.0f && physics_pose(s->physics, body, &centre)) {
        const float impulse = heft_min(lack * physics_mass(s->physics, body), most);
        physics_push(s->physics, body, heft_scale(direction, impulse), centre.position);
    }
}

void loose_push(sim *s, const heft_event *push) {
    if (push->type == HEFT_EVENT_SHOVE) {
        bring_up_to(s, push->body, push->direction, push->speed, INFINITY);
        return;
    }
    const float share = PUSHER_MASS / (PUSHER_MASS + physics_mass(s->physics, push->body));
    bring_up_to(s, push->body, push->direction, share * push->speed, PUSHER_FORCE * sim_dt(s));
}

void loose_strike(sim *s, const heft_event *hit) {
    const float launch_mass = s->tuning.heft.fracture.launch_mass;
    bring_up_to(s, hit->body, hit->direction, STRIKE_SPEED,
                launch_mass > 0.0f ? STRIKE_SPEED * launch_mass : INFINITY);
}

static void follow_body(sim *s, uint32_t index) {
    sim_object *object = &s->objects[index];
    heft_transform body;
    if (!object->loose || !physics_pose(s->physics, object->body, &body)) {
        return;
    }
    const float speed = heft_length(physics_velocity(s->physics, object->body));
    debris_knock(s, index, body.position, object->speed - speed, object->form->rigid.mass);
    object->speed = speed;
    object->previous = object->pose;
    object->pose = object_pose(object, body);
    if (body.position.y < world_bottom(s)) {
        physics_remove(s->physics, object->body);
        object->body = 0;
        object->present = false;
        object->beaten = object->spec->breakable;
    }
}

void loose_step(sim *s) {
    for (uint32_t i = 0; i < s->inner->props.count; i++) {
        follow_body(s, s->inner->props.items[i].object);
    }
}
