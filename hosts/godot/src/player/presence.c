#include "presence.h"

#include "shared/stuck.h"

enum {
    BODY_MODE_KINEMATIC = 1,
    BODY_STATE_TRANSFORM = 0
};

// As CSG and GridMap do, it gives the server a body that answers to the node, so that an Area3D's
// body_entered and a RayCast3D name the player itself.
void presence_enter(player *self) {
    gd_value server = gd_singleton("PhysicsServer3D");
    gd_value node = gd_self(self);
    self->body = GD_CALL(server, "body_create");
    self->shape = GD_CALL(server, "capsule_shape_create");
    self->radius = self->height = 0;
    self->layer_given = self->mask_given = 1;
    GD_CALL(server, "body_set_mode", self->body, BODY_MODE_KINEMATIC);
    GD_CALL(server, "body_attach_object_instance_id", self->body, self->actor.base.id);
    self->self = view_add_capsule(&self->actor.view, node, 0);
    presence_update(self);
    GD_CALL(server, "body_add_shape", self->body, self->shape);
    GD_CALL(server, "body_set_space", self->body,
            GD_CALL(GD_CALL(node, "get_world_3d"), "get_space"));

    heft_player *hero = &self->now.hero;
    self->stuck[0] = (heft_stuck_weapons){&hero->axe, hero->bow.arrows, 1, HEFT_MAX_ARROWS};
    self->stuck[1] = (heft_stuck_weapons){hero->extra_axes, NULL, HEFT_MAX_EXTRA_WEAPONS, 0};
    stuck_notify(&self->stuck[0], GD_ENTER_TREE);
    stuck_notify(&self->stuck[1], GD_ENTER_TREE);
}

void presence_leave(player *self) {
    stuck_notify(&self->stuck[0], GD_EXIT_TREE);
    stuck_notify(&self->stuck[1], GD_EXIT_TREE);
    GD_CALL(gd_singleton("PhysicsServer3D"), "free_rid", self->body);
    GD_CALL(gd_singleton("PhysicsServer3D"), "free_rid", self->shape);
    self->self = 0;
}

static void update_body(player *self, const view_capsule *capsule) {
    gd_value server = gd_singleton("PhysicsServer3D");
    if (capsule->radius != self->radius || capsule->height != self->height) {
        self->radius = capsule->radius;
        self->height = capsule->height;
        gd_value size = gd_dictionary();
        GD_SET(size, "radius", self->radius);
        GD_SET(size, "height", self->height);
        GD_CALL(server, "shape_set_data", self->shape, size);
    }
    if (capsule->layers != self->layer_given || self->actor.mask != self->mask_given) {
        self->layer_given = capsule->layers;
        self->mask_given = self->actor.mask;
        GD_CALL(server, "body_set_collision_layer", self->body, self->layer_given);
        GD_CALL(server, "body_set_collision_mask", self->body, self->mask_given);
    }
    GD_CALL(server, "body_set_state", self->body, BODY_STATE_TRANSFORM, capsule->pose);
}

void presence_update(player *self) {
    const heft_player *hero = &self->now.hero;
    gd_value node = gd_self(self);
    heft_transform frame = heft_player_transform(hero);
    GD_CALL(node, "set_global_transform", frame);
    self->placed = gd_to_affine(GD_CALL(node, "get_transform"));

    heft_capsule shape = heft_motor_current_capsule(&hero->motor, &self->tuning.motor);
    view_capsule capsule = {.pose = {heft_lerp(shape.a, shape.b, 0.5f), frame.rotation},
                            .radius = shape.radius,
                            .height = heft_distance(shape.a, shape.b) + 2 * shape.radius,
                            .layers = self->layer,
                            .flags = HEFT_BODY_CHARACTER | HEFT_BODY_SOFT};
    // Rounding would otherwise resize it on every tick.
    if (fabsf(capsule.height - self->height) < 1e-3f) {
        capsule.height = self->height;
    }
    if (self->hitbox_ids[0] != 0) {
        capsule.flags |= HEFT_BODY_SHOOT_THROUGH;
    }
    update_body(self, &capsule);
    // The dead are not in the way, and are no target.
    capsule.layers = hero->vitals.health > 0 ? capsule.layers : 0;
    view_set_capsule(&self->actor.view, self->self, &capsule);
}

bool presence_was_moved(const player *self) {
    return !gd_affine_equal(self->placed, gd_to_affine(GD_CALL(gd_self(self), "get_transform")));
}
