#include "player.h"

#include "commands.h"
#include "controls.h"
#include "drawing.h"
#include "engine/class.h"
#include "figure.h"
#include "loadout.h"
#include "stepping.h"

#define AT(member) offsetof(player, member)

static void figure_changed(void *instance) {
    player *self = instance;
    self->figure_stale = true;
    if (gd_in_editor() && GD_ASK(gd_self(self), "is_node_ready")) {
        GD_CALL(gd_self(self), "call_deferred", "notification", GD_READY);
    }
}

static void weapons_changed(void *instance) {
    drawing_drop(instance);
}

static void controls_changed(void *instance) {
    player *self = instance;
    if (self->actor.playing && GD_ASK(gd_self(self), "is_node_ready")) {
        self->input = (heft_player_input){0};
        controls_update(self);
    }
}

static void warnings_changed(void *instance) {
    GD_CALL(gd_self(instance), "update_configuration_warnings");
}

static gd_value get_state_name(void *instance, const gd_property *row) {
    (void)row;
    static const char *const names[] = {
        [HEFT_MOVE_GROUND] = "ground",   [HEFT_MOVE_AIR] = "air",   [HEFT_MOVE_ROLL] = "roll",
        [HEFT_MOVE_STAGGER] = "stagger", [HEFT_MOVE_DEAD] = "dead", [HEFT_MOVE_HANG] = "hang",
        [HEFT_MOVE_SURFACE] = "surface"};
    const player *self = instance;
    uint32_t move = heft_player_motion(&self->now.hero, &self->tuning).move;
    return gd_string(move < HEFT_COUNT_OF(names) && names[move] != NULL ? names[move] : "climb");
}

static gd_value get_health(void *instance, const gd_property *row) {
    (void)row;
    return gd_float(((player *)instance)->now.hero.vitals.health);
}

static void set_health(void *instance, const gd_property *row, gd_value value) {
    (void)row;
    player *self = instance;
    if (actor_is_playing(&self->actor, "setting health")) {
        self->now.hero.vitals.health =
            heft_clamp(gd_to_float(value), 0, actor_tuning(&self->actor)->vitals.health);
    }
}

static gd_value get_look(void *instance, const gd_property *row) {
    (void)row;
    heft_angles look = ((player *)instance)->now.hero.look;
    return gd_vector2((heft_vec2){look.yaw, look.pitch});
}

static gd_value get_activities(void *instance, const gd_property *row) {
    (void)row;
    return gd_bits(heft_player_activities(&((player *)instance)->now.hero));
}

static gd_value get_rounds(void *instance, const gd_property *row) {
    (void)row;
    const player *self = instance;
    return gd_int(rounds_left(player_gun(&self->now.hero), player_gun_def(self)));
}

static gd_value get_body(void *instance, const gd_property *row) {
    const player *self = instance;
    return view_node(&self->actor.view, *(const heft_body_id *)((char *)instance + row->offset));
}

static const gd_property settings[] = {
    {"collision_layer: int = 1", AT(layer), "The physics layers that it is in.",
     .hint = GD_HINT_LAYERS},
    {"push_force: float = 700.0", AT(actor.push_force),
     "How hard it pushes a rigid body that blocks it. Small, light ones are kicked aside.",
     .hint = GD_HINT_RANGE, .hint_text = "0,1000000,1,hide_slider,suffix:N"},
    {"abilities: Array[HeftAbility]", AT(abilities),
     "Up to 16 actions of your own. When several could start on one press, the earliest does.",
     .changed = warnings_changed},
    {"random_seed: int = 1", AT(seed), "Seeds recoil, shake and critical hits when it starts."},

    {"Controls", .access = GD_GROUP},
    {"control: int = 0", AT(control), "A [enum Control]: who drives it.", .hint = GD_HINT_ENUM,
     .hint_text = "Input Map,Script", .changed = controls_changed},
    {"capture_mouse: bool = true", AT(captures_mouse),
     "Whether it captures the mouse, lets go at Esc, and captures it again at a click. The mouse "
     "turns the look whenever it is captured.",
     .changed = controls_changed},
    {"mouse_sensitivity: float = 0.13", AT(mouse_sensitivity), "Degrees of turn for a pixel.",
     .hint = GD_HINT_RANGE, .hint_text = "0,2,0.005"},
    {"stick_speed: float = 200.0", AT(stick_speed), "How fast a pad's right stick turns the look.",
     .hint = GD_HINT_RANGE, .hint_text = "0,1000,1,suffix:deg/s"},
    {"invert_y: bool = false", AT(inverts_y), "Pushing the mouse or the stick ahead looks down."},

    {"Camera", .access = GD_GROUP},
    {"use_camera: bool = true", AT(uses_camera),
     "Turn it off for an enemy, which then aims from its head. Leave it on for a remote player, "
     "whose crosshair must be where its owner's is."},
    {"camera: Camera3D", AT(chosen_camera),
     "A camera of your own for it to move. With none it makes one, which becomes the current "
     "camera "
     "if the input map drives the player."},
    {"show_reticle: bool = true", AT(shows_reticle), "Whether a dot marks the crosshair."},

    {"Model", .access = GD_GROUP},
    {"animate: bool = true", AT(shows_model),
     "Turn it off on a server, or to animate a model yourself from [method get_motion].",
     .changed = figure_changed},
    {"skeleton: Skeleton3D", AT(chosen_skeleton),
     "Any humanoid, in a T pose or an A pose. With none it takes the first below it, or else shows "
     "the built-in hero.",
     .changed = figure_changed},
    {"bone_map: Dictionary", AT(bone_map),
     "Bones' names by joints' names, such as [code]{\"left_hand\": \"Paw.L\"}[/code], for those "
     "that are not found by themselves.",
     .changed = figure_changed},
    {"fit_model: bool = true", AT(fits_model),
     "Whether the model is scaled to [member HeftTuning.motor_height].", .changed = figure_changed},
    {"hitboxes: bool = true", AT(has_hitboxes),
     "Whether weapons hit its limbs, and stick in them, instead of its capsule.",
     .changed = figure_changed},

    {"Weapons", .access = GD_GROUP},
    {"extra_throwables: Array[HeftTuning]", AT(extras[HEFT_WEAPON_AXE]),
     "Up to 3 more, such as a spear or a boomerang, each from the Axe group of its tuning. See "
     "[method select_weapon].",
     .changed = warnings_changed},
    {"extra_bows: Array[HeftTuning]", AT(extras[HEFT_WEAPON_BOW]), "Likewise, from the Bow group.",
     .changed = warnings_changed},
    {"extra_guns: Array[HeftTuning]", AT(extras[HEFT_WEAPON_GUN]), "Likewise, from the Gun group.",
     .changed = warnings_changed},
    {"show_weapons: bool = true", AT(shows_weapons),
     "Whether it draws its weapons, and hides any that the model's own hands hold.",
     .changed = weapons_changed},
    {"axe_scene: PackedScene", AT(axe_scene),
     "Replaces the built-in axe. Its origin is the grip, with the handle along +Y and the edge "
     "toward -Z.",
     .changed = weapons_changed},
    {"gun_scene: PackedScene", AT(gun_scene),
     "Replaces the built-in gun. Its origin is the grip, with the barrel along -Z.",
     .changed = weapons_changed},
    {0}};

static const gd_property live[] = {
    {"move: Vector2", AT(input.move), "The stick: to the right and forward, from the look.",
     GD_SCRIPTED},
    {"held: int", AT(input.held), "The [enum ButtonFlags] that are down.", GD_SCRIPTED},
    {"facing: Vector3", AT(input.facing), "The way for the body to face; zero leaves it free.",
     GD_SCRIPTED},
    {"forbidden: int", AT(forbidden), "The [enum HeftAbility.ActivityFlags] that may not start.",
     GD_SCRIPTED},
    {"health: float", .help = "From 0 to [member HeftTuning.vitals_health]. Set it to heal.",
     .access = GD_SCRIPTED, .get = get_health, .set = set_health},
    {"poise: float", AT(now.hero.vitals.poise), "At 0 it staggers.", GD_READ_ONLY},
    {"state: String",
     .help = "[code]ground[/code], [code]air[/code], [code]roll[/code], [code]stagger[/code], "
             "[code]hang[/code], [code]climb[/code], [code]surface[/code] or [code]dead[/code].",
     .access = GD_READ_ONLY, .get = get_state_name},
    {"activities: int", .help = "The [enum HeftAbility.ActivityFlags] that are under way.",
     .access = GD_READ_ONLY, .get = get_activities},
    {"velocity: Vector3", AT(now.hero.motor.velocity), "In m/s, apart from what carries it.",
     GD_READ_ONLY},
    {"grounded: bool", AT(now.hero.motor.grounded), "Whether something holds it up.", GD_READ_ONLY},
    {"crouched: bool", AT(now.hero.motor.crouched), "Whether it crouches.", GD_READ_ONLY},
    {"ground: Node3D", AT(now.hero.motor.ground), "What it stands on, or null.", GD_READ_ONLY,
     .get = get_body},
    {"lock_target: Node3D", AT(now.hero.camera.lock), "What it is locked on to, or null.",
     GD_READ_ONLY, .get = get_body},
    {"look: Vector2", .help = "Its yaw and pitch, in radians.", .access = GD_READ_ONLY,
     .get = get_look},
    {"target: Vector3", AT(now.hero.target), "The point under the crosshair, while it aims.",
     GD_READ_ONLY},
    {"stance: int", AT(now.hero.stance), "The [enum Weapon] in hand.", GD_READ_ONLY},
    {"aiming: bool", AT(now.hero.aiming), "Whether the axe or the sights are raised.",
     GD_READ_ONLY},
    {"reticle_opacity: float", AT(reticle_opacity), "From 0 to 1, for a reticle of your own.",
     GD_READ_ONLY},
    {"axe_state: int", AT(now.hero.axe.state), "An [enum AxeState].", GD_READ_ONLY},
    {"axe_transform: Transform3D", AT(now.hero.axe.pose), "Of its grip, in the world.",
     GD_READ_ONLY},
    {"bow_charge: float", AT(now.hero.bow.charge), "From 0 to 1.", GD_READ_ONLY},
    {"rounds: int", .help = "Those left in the magazine, or -1 if it never runs out.",
     .access = GD_READ_ONLY, .get = get_rounds},
    {0}};

static void extend(void) {
    actor_add_members();
    events_add_members();
    gd_class_add_properties(settings);
    archery_add_members(AT(archery), weapons_changed);
    gd_class_add_properties(live);
    gd_class_add_constant(&(gd_constant){"Control", "CONTROL_INPUT_MAP", CONTROL_INPUT_MAP,
                                         "The [code]heft_[/code] actions and the mouse drive it."});
    gd_class_add_constant(&(gd_constant){"Control", "CONTROL_SCRIPT", CONTROL_SCRIPT,
                                         "A script drives it, by [member move], [member held], "
                                         "[method press] and [method aim_at]."});
    layout_add_enum("heft_button", "ButtonFlags");
    layout_add_enum("heft_weapon", "Weapon");
    layout_add_enum("heft_axe_state", "AxeState");
    layout_add_enum("heft_launch_mode", "LaunchMode");
    layout_add_enum("heft_side", "Side");
    layout_add_enum("heft_move", "Move");
    layout_add_enum("heft_action", "Action");
}

static void create(void *instance) {
    actor_create(instance, &player_kind);
}

static void destroy(void *instance) {
    player *self = instance;
    if (self->actor.playing) {
        stepping_leave(self);
        actor_notify(&self->actor, GD_EXIT_TREE);
    }
}

// A model may be added or swapped at any time.
static void check_skeleton(player *self) {
    gd_id found = gd_to_id(figure_find_skeleton(self));
    if (found != self->found_skeleton) {
        self->found_skeleton = found;
        figure_changed(self);
    }
}

static void notify(void *instance, int32_t what) {
    player *self = instance;
    if (what == GD_EXIT_TREE && self->actor.playing) {
        stepping_leave(self);
    }
    actor_notify(&self->actor, what);
    if (what == GD_ENTER_TREE && self->actor.playing) {
        stepping_enter(self);
        controls_changed(self);
    } else if (what == GD_READY && self->actor.playing) {
        controls_update(self);
    } else if (what == GD_READY && GD_ASK(gd_self(self), "is_inside_tree")) {
        figure_show_hero(self, self->shows_model && gd_is_nil(figure_find_skeleton(self)));
        warnings_changed(self);
    } else if (what == GD_CHILD_ORDER_CHANGED && GD_ASK(gd_self(self), "is_inside_tree")) {
        check_skeleton(self);
    }
}

static void warn(void *instance, gd_value warnings) {
    const player *self = instance;
    gd_value node = gd_self(self);
    heft_vec3 scale = gd_to_vector3(GD_CALL(node, "get_scale"));
    const char *faults[] = {
        self->shows_model ? figure_fault(self) : NULL, loadout_fault(self),
        self->actor.mask == 0 ? "its collision mask is empty, so it will fall through everything"
                              : NULL,
        heft_distance(scale, heft_v3(1, 1, 1)) > 1e-3f
            ? "its scale is not used: set the height and the radius in its tuning's Motor group"
            : NULL};
    for (uint32_t i = 0; i < HEFT_COUNT_OF(faults); i++) {
        gd_add_warning(warnings, faults[i]);
    }
}

const gd_class player_class = {
    .name = "HeftPlayer",
    .parent = "Node3D",
    .brief = "A third-person hero who runs, climbs, throws an axe and shoots, in any scene.",
    .help =
        "Its origin is the feet. It needs no child: it brings a camera, a collision capsule and a "
        "model, and finds ledges in any geometry. Add a humanoid model as a child and it animates "
        "that.\nIt reads the actions [code]heft_forward[/code], [code]heft_back[/code], "
        "[code]heft_left[/code], [code]heft_right[/code], [code]heft_look_up[/code] and so on, "
        "and [code]heft_[/code] plus the name of each of [enum ButtonFlags], as in "
        "[code]heft_jump[/code]. It adds those that the project lacks.\nAn [Area3D] and a "
        "[RayCast3D] see it as a body. Setting its position or rotation teleports it. See "
        "[HeftWorld] for what it makes of the scene.",
    .size = sizeof(player),
    .methods = player_commands,
    .extend = extend,
    .create = create,
    .destroy = destroy,
    .notify = notify,
    .warn = warn};
