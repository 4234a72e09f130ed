// HeftThrowable.
#include "engine/class.h"
#include "mechanics.h"
#include "shared/stuck.h"
#include "show/prop.h"
#include "weapon.h"

typedef struct throwable_state {
    heft_axe axe;
    weapon_tail tail;
} throwable_state;

typedef struct throwable {
    weapon weapon;
    throwable_state now, before;
    heft_axe_input asked; // for the next step
    heft_stuck_weapons stuck;
    uint32_t shows_model;
    gd_value scene;
    prop model;
} throwable;

static heft_status step(void *instance, heft_context *context) {
    throwable *self = instance;
    event_buffer buffer;
    weapon_stance stance = weapon_begin(&self->weapon, &self->now.tail, context, &buffer);
    heft_axe_input input = self->asked;
    self->asked = (heft_axe_input){0};
    input.owner = stance.owner;
    input.hand = stance.hand;
    input.target = self->weapon.target;
    input.aiming = input.start_throw;
    input.eye = stance.has_camera ? stance.eye.position : heft_v3(0, 0, 0);
    input.ground_velocity = stance.ground_velocity;
    heft_status status =
        heft_axe_step(&self->now.axe, &actor_tuning(&self->weapon.actor)->axe, &input, context);
    weapon_finish(&self->weapon, &self->now.tail, context);
    return status;
}

static void draw(void *instance, float blend) {
    throwable *self = instance;
    const heft_axe *axe = &self->now.axe;
    if (!self->shows_model) {
        return;
    }
    heft_vec3 pivot = heft_transform_point(heft_transform_invert(axe->pose), axe->centre);
    heft_transform pose = axe->state == HEFT_AXE_HELD
                              ? weapon_hand_as_drawn(&self->weapon)
                              : prop_blend_about(self->before.axe.pose, axe->pose, pivot, blend);
    prop_show(&self->model, (prop_source){gd_self(self), self->scene, "axe"},
              gd_affine_rigid(pose));
}

static const actor_kind kind = {offsetof(throwable, now),
                                sizeof(throwable_state),
                                offsetof(throwable, before),
                                &layout_heft_axe,
                                .step = step,
                                .draw = draw};

static gd_value throw_it(void *instance, const gd_value *arguments) {
    (void)arguments;
    ((throwable *)instance)->asked.start_throw = 1;
    return GD_NIL;
}

static gd_value recall(void *instance, const gd_value *arguments) {
    (void)arguments;
    ((throwable *)instance)->asked.recall = 1;
    return GD_NIL;
}

static gd_value swing(void *instance, const gd_value *arguments) {
    (void)arguments;
    ((throwable *)instance)->asked.start_swing = 1;
    return GD_NIL;
}

static gd_value get_stuck_in(void *instance, const gd_property *row) {
    (void)row;
    const throwable *self = instance;
    return view_node(&self->weapon.actor.view, self->now.axe.body);
}

static void model_changed(void *instance) {
    prop_drop(&((throwable *)instance)->model);
}

static void extend(void) {
    weapon_add_members();
    gd_class_add_properties((gd_property[]){
        {"show_model: bool = true", offsetof(throwable, shows_model),
         "Whether it draws the weapon.", .changed = model_changed},
        {"model_scene: PackedScene", offsetof(throwable, scene),
         "Replaces the built-in axe. Its origin is the grip, with the handle along +Y and the edge "
         "toward -Z.",
         .changed = model_changed},
        {"state: int", offsetof(throwable, now.axe.state), "An [enum AxeState].", GD_READ_ONLY},
        {"weapon_transform: Transform3D", offsetof(throwable, now.axe.pose),
         "Of its grip, in the world.", GD_READ_ONLY},
        {"stuck_in: Node3D", .help = "What it is stuck in or lies on, or null.",
         .access = GD_READ_ONLY, .get = get_stuck_in},
        {0}});
    layout_add_enum("heft_axe_state", "AxeState");
}

static void create(void *instance) {
    throwable *self = instance;
    actor_create(&self->weapon.actor, &kind);
    heft_axe_init(&self->now.axe);
    self->now.tail.random = heft_random_seed(1);
    self->stuck = (heft_stuck_weapons){.axes = &self->now.axe, .axe_count = 1};
}

static void notify(void *instance, int32_t what) {
    throwable *self = instance;
    actor_notify(&self->weapon.actor, what);
    stuck_notify(&self->stuck, what);
}

const gd_class throwable_class = {
    .name = "HeftThrowable",
    .parent = "Node3D",
    .brief = "An axe, spear or boomerang that is thrown, sticks, and is called back.",
    .help =
        "Put it where the hand is, below your own character's body: in a [BoneAttachment3D], for "
        "one. The node stays there, and the weapon leaves it and returns to it. It uses the Axe "
        "group of its [member tuning].",
    .size = sizeof(throwable),
    .methods =
        (const gd_method[]){
            {"throw()", throw_it, "Starts a throw at [member target], if it is in the hand."},
            {"recall()", recall, "Calls it back, if it is away."},
            {"swing()", swing, "Cuts across the front, if it is in the hand."},
            {0}},
    .extend = extend,
    .create = create,
    .notify = notify,
    .warn = weapon_warn};
