// HeftGun.
#include "engine/class.h"
#include "mechanics.h"
#include "show/prop.h"
#include "weapon.h"

typedef struct gun_state {
    heft_gun gun;
    weapon_tail tail;
} gun_state;

typedef struct gun {
    weapon weapon;
    gun_state now, before;
    uint32_t out, trigger, sights, reloads, shows_model, seed;
    gd_value scene;
    prop model;
} gun;

static const heft_gun_def *def_of(const gun *self) {
    return &actor_tuning(&self->weapon.actor)->gun;
}

// The camera shows the recoil already, by a HeftShake or by the user's script, so the shot goes
// where the camera looks. Without a camera the recoil is added to the aim.
static heft_status step(void *instance, heft_context *context) {
    gun *self = instance;
    event_buffer buffer;
    weapon_stance stance = weapon_begin(&self->weapon, &self->now.tail, context, &buffer);
    heft_angles look = heft_direction_angles(heft_rotate(stance.eye.rotation, heft_v3(0, 0, -1)));
    if (stance.has_camera) {
        look.yaw -= self->now.gun.recoil.yaw;
        look.pitch = heft_clamp(look.pitch - self->now.gun.recoil.pitch, -HEFT_PI / 2, HEFT_PI / 2);
    }
    heft_gun_input input = {.eye = stance.eye.position,
                            .look = look,
                            .pace = heft_length(heft_flatten(stance.velocity)),
                            .out = self->out,
                            .trigger = self->trigger,
                            .sights = self->sights,
                            .reload = self->reloads};
    if (def_of(self)->third_person || !stance.has_camera) {
        input.hand = stance.hand;
    }
    self->reloads = 0;
    heft_status status = heft_gun_step(&self->now.gun, def_of(self), &input, context);
    weapon_finish(&self->weapon, &self->now.tail, context);
    return status;
}

static void draw(void *instance, float blend) {
    gun *self = instance;
    if (!self->shows_model || self->now.gun.raised <= 0) {
        prop_hide(&self->model);
        return;
    }
    gd_value camera = GD_CALL(GD_CALL(gd_self(self), "get_viewport"), "get_camera_3d");
    heft_transform pose = weapon_hand_as_drawn(&self->weapon);
    if (!def_of(self)->third_person && self->weapon.aims_with_camera && !gd_is_nil(camera)) {
        gd_affine eye = gd_to_affine(GD_CALL(camera, "get_global_transform_interpolated"));
        pose = heft_transform_multiply(
            gd_affine_pose(eye),
            heft_transform_blend(self->before.gun.pose, self->now.gun.pose, blend));
    }
    prop_show(&self->model, (prop_source){gd_self(self), self->scene, "gun"},
              gd_affine_rigid(pose));
}

static const actor_kind kind = {offsetof(gun, now), sizeof(gun_state), offsetof(gun, before),
                                &layout_heft_gun,   .step = step,      .draw = draw};

static gd_value reload(void *instance, const gd_value *arguments) {
    (void)arguments;
    ((gun *)instance)->reloads = 1;
    return GD_NIL;
}

static gd_value get_recoil(void *instance, const gd_property *row) {
    (void)row;
    heft_angles recoil = ((gun *)instance)->now.gun.recoil;
    return gd_vector3(heft_v3(recoil.pitch, recoil.yaw, 0));
}

static gd_value get_rounds(void *instance, const gd_property *row) {
    (void)row;
    const gun *self = instance;
    return gd_int(rounds_left(&self->now.gun, def_of(self)));
}

static void model_changed(void *instance) {
    prop_drop(&((gun *)instance)->model);
}

static void start(void *instance) {
    gun *self = instance;
    heft_gun_init(&self->now.gun, self->seed);
    self->now.tail.random = heft_random_seed(self->seed);
    self->before = self->now;
}

static void extend(void) {
    weapon_add_members();
    gd_class_add_properties((gd_property[]){
        {"out: bool = true", offsetof(gun, out), "While it is away, it does not fire."},
        {"random_seed: int = 1", offsetof(gun, seed),
         "Seeds recoil and spread. Setting it starts the gun afresh.", .changed = start},
        {"show_model: bool = true", offsetof(gun, shows_model),
         "Whether it draws the gun: before the camera, or at this node with [member "
         "HeftTuning.gun_third_person].",
         .changed = model_changed},
        {"model_scene: PackedScene", offsetof(gun, scene),
         "Replaces the built-in gun. Its origin is the grip, with the barrel along -Z.",
         .changed = model_changed},
        {"trigger: bool", offsetof(gun, trigger), "Whether it is pulled.", GD_SCRIPTED},
        {"sights: bool", offsetof(gun, sights), "Whether they are to be raised.", GD_SCRIPTED},
        {"recoil: Vector3",
         .help = "A rotation in radians for the camera. A [HeftShake] whose [member "
                 "HeftShake.source] is this gun adds it for you.",
         .access = GD_READ_ONLY, .get = get_recoil},
        {"rounds: int", .help = "Those left in the magazine, or -1 if it never runs out.",
         .access = GD_READ_ONLY, .get = get_rounds},
        {"reloading: bool", offsetof(gun, now.gun.reloading), "Whether a reload is under way.",
         GD_READ_ONLY},
        {0}});
}

static void create(void *instance) {
    actor_create(instance, &kind);
    start(instance);
}

static void notify(void *instance, int32_t what) {
    actor_notify(instance, what);
}

const gd_class gun_class = {
    .name = "HeftGun",
    .parent = "Node3D",
    .brief = "A gun with recoil, sights, fire modes and a magazine.",
    .help =
        "Put it below your own character's body. It fires where the camera looks, or at [member "
        "target], and uses the Gun group of its [member tuning].\n[codeblock]\n"
        "gun.trigger = Input.is_action_pressed(&\"fire\")\n[/codeblock]",
    .size = sizeof(gun),
    .methods =
        (const gd_method[]){{"reload()", reload, "Starts a reload, unless it is full."}, {0}},
    .extend = extend,
    .create = create,
    .notify = notify,
    .warn = weapon_warn};
