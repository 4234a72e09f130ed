#include "weapon.h"

#include "engine/class.h"

#include <heft/query.h>

// The nearest collision object or HeftPlayer above a node, or nil.
static gd_value weapon_wielder(gd_value node) {
    do {
        node = GD_CALL(node, "get_parent");
    } while (!gd_is_nil(node) && !gd_is(node, "PhysicsBody3D") &&
             !GD_ASK(node, "is_class", "HeftPlayer"));
    return node;
}

heft_body_id weapon_wielder_body(const world_view *view, gd_value node) {
    const mirror_body *body = view_body(view, weapon_wielder(node));
    if (body == NULL) {
        return 0;
    }
    return body->owner != 0 ? body->owner : body->id;
}

static heft_transform pose_of(gd_value node) {
    return gd_affine_pose(gd_to_affine(GD_CALL(node, "get_global_transform")));
}

// The ray starts level with the hand, so that nothing between the camera and the character is hit.
static void aim_with_camera(weapon *self, weapon_stance *stance, const heft_context *context) {
    heft_vec3 ahead = heft_rotate(stance->eye.rotation, heft_v3(0, 0, -1));
    float lead = heft_dot(heft_subtract(stance->hand.position, stance->eye.position), ahead);
    stance->eye.position = heft_add_scaled(stance->eye.position, ahead, heft_max(lead, 0));
    heft_vec3 motion = heft_scale(ahead, actor_tuning(&self->actor)->player.aim_range);
    heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, HEFT_BODY_DEBRIS);
    heft_hit hit;
    stance->sighted = heft_raycast(context, stance->eye.position, motion, &query, &hit);
    self->target = stance->sighted ? hit.point : heft_add(stance->eye.position, motion);
}

weapon_stance weapon_begin(weapon *self, weapon_tail *tail, heft_context *context,
                           event_buffer *buffer) {
    gd_value node = gd_self(self);
    gd_value wielder = weapon_wielder(node);
    events_open(buffer, context);
    context->self = weapon_wielder_body(&self->actor.view, node);
    context->tick = tail->tick++;
    weapon_stance stance = {.hand = pose_of(node), .sighted = true};
    stance.owner.position = gd_is_nil(wielder) ? stance.hand.position : pose_of(wielder).position;
    stance.owner.position.y -= view_depth(&self->actor.view, wielder);
    if (gd_is(wielder, "CharacterBody3D")) {
        stance.velocity = gd_to_vector3(GD_CALL(wielder, "get_velocity"));
        stance.ground_velocity = gd_to_vector3(GD_CALL(wielder, "get_platform_velocity"));
    }
    gd_value camera =
        self->aims_with_camera ? GD_CALL(GD_CALL(node, "get_viewport"), "get_camera_3d") : GD_NIL;
    stance.has_camera = !gd_is_nil(camera);
    if (stance.has_camera) {
        stance.eye = pose_of(camera);
        aim_with_camera(self, &stance, context);
    } else {
        heft_angles way = heft_direction_angles(heft_subtract(self->target, stance.hand.position));
        stance.eye = (heft_transform){stance.hand.position, heft_quat_from_angles(way)};
    }
    // A user's body often does not turn, and only its model does.
    heft_vec3 ahead = heft_rotate(stance.eye.rotation, heft_v3(0, 0, -1));
    stance.owner.rotation = heft_quat_from_yaw(heft_direction_angles(ahead).yaw);
    return stance;
}

void weapon_finish(weapon *self, weapon_tail *tail, const heft_context *context) {
    for (uint32_t i = 0; i < context->events->count; i++) {
        events_send(&self->actor, &context->events->items[i], &tail->random, context->dt);
    }
}

heft_transform weapon_hand_as_drawn(const weapon *self) {
    return gd_affine_pose(
        gd_to_affine(GD_CALL(gd_self(self), "get_global_transform_interpolated")));
}

void weapon_add_members(void) {
    actor_add_members();
    events_add_members();
    gd_class_add_properties((gd_property[]){
        {"aim_with_camera: bool = true", offsetof(weapon, aims_with_camera),
         "Whether each step moves [member target] to what is in the middle of the current camera's "
         "view. Turn it off to aim by script."},
        {"target: Vector3", offsetof(weapon, target), "The point in the world that it aims at.",
         GD_SCRIPTED},
        {0}});
}

void weapon_warn(void *instance, gd_value warnings) {
    const weapon *self = instance;
    if (gd_is_nil(weapon_wielder(gd_self(self)))) {
        gd_add_warning(warnings,
                       "it has no physics body above it. Put it below the body of whoever "
                       "holds it, or it may hit that body");
    }
    if (self->actor.mask == 0) {
        gd_add_warning(warnings, "its collision mask is empty, so it will hit nothing");
    }
}
