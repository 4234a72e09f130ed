// HeftBow.
#include "engine/class.h"
#include "mechanics.h"
#include "shared/stuck.h"
#include "show/archery.h"
#include "weapon.h"

typedef struct bow_state {
    heft_bow bow;
    weapon_tail tail;
} bow_state;

typedef struct bow {
    weapon weapon;
    bow_state now, before;
    uint32_t out, drawing, cancels, shows_model;
    heft_stuck_weapons stuck;
    archery archery;
} bow;

static heft_status step(void *instance, heft_context *context) {
    bow *self = instance;
    event_buffer buffer;
    weapon_stance stance = weapon_begin(&self->weapon, &self->now.tail, context, &buffer);
    heft_vec3 way = heft_subtract(self->weapon.target, stance.hand.position);
    heft_bow_input input = {
        .owner = stance.owner,
        .hand = {stance.hand.position, heft_quat_from_angles(heft_direction_angles(way))},
        .target = self->weapon.target,
        .sighted = stance.sighted,
        .out = self->out,
        .draw = self->drawing,
        .cancel = self->cancels,
        .eye = stance.has_camera ? stance.eye.position : heft_v3(0, 0, 0),
        .ground_velocity = stance.ground_velocity};
    self->cancels = 0;
    heft_status status =
        heft_bow_step(&self->now.bow, &actor_tuning(&self->weapon.actor)->bow, &input, context);
    weapon_finish(&self->weapon, &self->now.tail, context);
    return status;
}

static void draw(void *instance, float blend) {
    bow *self = instance;
    if (!self->shows_model) {
        return;
    }
    heft_transform grip = heft_transform_blend(self->before.bow.pose, self->now.bow.pose, blend);
    grip.position = weapon_hand_as_drawn(&self->weapon).position;
    archery_draw(&self->archery, &(archery_frame){.parent = gd_self(self),
                                                  .before = &self->before.bow,
                                                  .after = &self->now.bow,
                                                  .def = &actor_tuning(&self->weapon.actor)->bow,
                                                  .blend = blend,
                                                  .visible = self->out,
                                                  .out = self->out,
                                                  .aims = true,
                                                  .grip = grip});
}

static const actor_kind kind = {offsetof(bow, now), sizeof(bow_state), offsetof(bow, before),
                                &layout_heft_bow,   .step = step,      .draw = draw};

static gd_value cancel(void *instance, const gd_value *arguments) {
    (void)arguments;
    bow *self = instance;
    self->cancels = 1;
    self->drawing = 0;
    return GD_NIL;
}

static void model_changed(void *instance) {
    archery_drop(&((bow *)instance)->archery);
}

static void extend(void) {
    weapon_add_members();
    gd_class_add_properties((gd_property[]){
        {"out: bool = true", offsetof(bow, out), "While it is away, only its arrows go on."},
        {"show_model: bool = true", offsetof(bow, shows_model),
         "Whether it draws the bow and its arrows.", .changed = model_changed},
        {"drawing: bool", offsetof(bow, drawing), "Set it to draw, and clear it to loose.",
         GD_SCRIPTED},
        {"charge: float", offsetof(bow, now.bow.charge), "From 0 to 1.", GD_READ_ONLY},
        {0}});
    archery_add_members(offsetof(bow, archery), model_changed);
}

static void create(void *instance) {
    bow *self = instance;
    actor_create(&self->weapon.actor, &kind);
    heft_bow_init(&self->now.bow);
    self->before = self->now;
    self->now.tail.random = heft_random_seed(1);
    self->stuck =
        (heft_stuck_weapons){.arrows = self->now.bow.arrows, .arrow_count = HEFT_MAX_ARROWS};
}

static void notify(void *instance, int32_t what) {
    bow *self = instance;
    actor_notify(&self->weapon.actor, what);
    stuck_notify(&self->stuck, what);
}

const gd_class bow_class = {
    .name = "HeftBow",
    .parent = "Node3D",
    .brief = "A bow whose arrows arc onto the crosshair.",
    .help =
        "Put it where the grip is, below your own character's body. It points itself at [member "
        "target], and uses the Bow group of its [member tuning].\n[codeblock]\n"
        "bow.drawing = Input.is_action_pressed(&\"fire\")\n[/codeblock]",
    .size = sizeof(bow),
    .methods = (const gd_method[]){{"cancel()", cancel, "Gives up a draw."}, {0}},
    .extend = extend,
    .create = create,
    .notify = notify,
    .warn = weapon_warn};
