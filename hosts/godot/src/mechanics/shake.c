// HeftShake.
#include "engine/class.h"
#include "mechanics.h"
#include "shared/events.h"

typedef struct shake {
    actor actor;
    heft_shake now, before;
    uint32_t seed;
    gd_id source, heard;
} shake;

static const heft_shake_def *def_of(const shake *self) {
    return &actor_tuning(&self->actor)->shake;
}

static heft_status step(void *instance, heft_context *context) {
    shake *self = instance;
    return heft_shake_step(&self->now, def_of(self), context);
}

static void draw(void *instance, float blend) {
    shake *self = instance;
    heft_angles angles = heft_shake_between(&self->before, &self->now, def_of(self), blend);
    heft_vec3 rotation = heft_scale(heft_v3(angles.pitch, angles.yaw, angles.roll),
                                    actor_tuning(&self->actor)->camera.shake_scale);
    gd_value source = gd_object(self->source);
    if (GD_ASK(source, "is_class", "HeftGun")) {
        rotation = heft_add(rotation, gd_to_vector3(GD_CALL(source, "get_recoil")));
    }
    GD_CALL(gd_self(self), "set_rotation", rotation);
}

static const actor_kind kind = {offsetof(shake, now), sizeof(heft_shake), offsetof(shake, before),
                                &layout_heft_shake,   .step = step,       .draw = draw};

static gd_value refuse(shake *self, heft_status status, const char *needs) {
    if (status != HEFT_OK) {
        gd_error(gd_self(self), needs);
    }
    return GD_NIL;
}

static gd_value add_trauma(void *instance, const gd_value *arguments) {
    shake *self = instance;
    return refuse(self, heft_shake_trauma(&self->now, def_of(self), gd_to_float(arguments[0]), 0),
                  "amount in add_trauma must be from 0 to 1");
}

static gd_value jolt(void *instance, const gd_value *arguments) {
    shake *self = instance;
    return refuse(self, heft_shake_jolt(&self->now, def_of(self), gd_to_float(arguments[0]), 0),
                  "angle in jolt must be from 0 to PI");
}

static gd_value push(void *instance, const gd_value *arguments) {
    shake *self = instance;
    return refuse(self,
                  heft_shake_push(&self->now, def_of(self), gd_to_vector3(arguments[0]),
                                  gd_to_float(arguments[1]), 0),
                  "in push, toward may be up to PI long, and distance must not be negative");
}

static void on_event(gd_id id, const gd_value *arguments) {
    shake *self = gd_instance_of(gd_object(id), &shake_class);
    if (self != NULL && self->actor.playing) {
        heft_event event = events_read(arguments[1]);
        gd_affine eye = gd_to_affine(GD_CALL(gd_self(self), "get_global_transform"));
        heft_shake_react(&self->now, def_of(self), &event, gd_affine_pose(eye));
    }
}

static void source_changed(void *instance) {
    shake *self = instance;
    gd_value listener = gd_callable(self->actor.base.id, on_event, self->actor.base.id);
    GD_CALL(gd_object(self->heard), "disconnect", gd_name("event"), listener);
    gd_value source = gd_object(self->source);
    self->heard = GD_ASK(source, "has_signal", gd_name("event")) ? self->source : 0;
    GD_CALL(gd_object(self->heard), "connect", gd_name("event"), listener);
    GD_CALL(gd_self(self), "update_configuration_warnings");
}

static void start(void *instance) {
    shake *self = instance;
    heft_shake_init(&self->now, self->seed);
    self->before = self->now;
}

static void extend(void) {
    actor_add_members();
    gd_class_add_properties((gd_property[]){
        {"source: Node", offsetof(shake, source),
         "One of Heft's weapons, whose events shake it. A gun's recoil is added too.",
         .changed = source_changed},
        {"random_seed: int = 1", offsetof(shake, seed), "Setting it starts the shake afresh.",
         .changed = start},
        {"trauma: float", offsetof(shake, now.trauma), "From 0 to 1.", GD_READ_ONLY},
        {0}});
}

static void create(void *instance) {
    actor_create(instance, &kind);
    start(instance);
    // It is turned on each frame, and before a gun that is drawn at its camera.
    GD_CALL(gd_self(instance), "set_physics_interpolation_mode", GD_INTERPOLATION_OFF);
    GD_CALL(gd_self(instance), "set_process_priority", 0);
}

static void notify(void *instance, int32_t what) {
    actor_notify(instance, what);
    if (what == GD_CHILD_ORDER_CHANGED) {
        GD_CALL(gd_self(instance), "update_configuration_warnings");
    }
}

static void warn(void *instance, gd_value warnings) {
    const shake *self = instance;
    if (gd_to_int(GD_CALL(gd_self(self), "get_child_count")) == 0) {
        gd_add_warning(warnings, "it shakes its children, and has none. Put your camera below it");
    }
    if (self->source != self->heard) {
        gd_add_warning(warnings, "its source has no signal named event");
    }
}

const gd_class shake_class = {
    .name = "HeftShake",
    .parent = "Node3D",
    .brief = "Camera shake: jolts, trauma and pushes, which add up.",
    .help =
        "Put your camera below it. It sets its own rotation on each frame, from the Shake group "
        "of its [member tuning].",
    .size = sizeof(shake),
    .methods =
        (const gd_method[]){
            {"add_trauma(amount: float)", add_trauma, "Adds smooth noise, from 0 to 1."},
            {"jolt(angle: float)", jolt, "A rotation of [param angle] radians, about any axis."},
            {"push(toward: Vector3, distance: float = 0.0)", push,
             "Knocks the view toward a direction in its own frame, whose length is the peak in "
             "radians. It falls off with the [param distance] to its cause."},
            {0}},
    .extend = extend,
    .create = create,
    .notify = notify,
    .warn = warn};
