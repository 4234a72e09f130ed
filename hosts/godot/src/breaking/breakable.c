// HeftBreakable.
#include "breaker.h"
#include "breaking.h"
#include "engine/class.h"
#include "shared/layout.h"

static bool is_ready(breaker *self, const char *method) {
    if (self->view.mirror == NULL) {
        gd_error(gd_self(self), gd_format("%s needs it to be in the running scene tree", method));
    }
    return breaker_prepare(self);
}

static gd_value take_hit(void *self, const gd_value *arguments) {
    if (is_ready(self, "take_hit")) {
        breaker_take_hit(self, arguments[0]);
    }
    return GD_NIL;
}

static gd_value burst(void *self, const gd_value *arguments) {
    heft_fracture_input blow = {.point = gd_to_vector3(arguments[0]),
                                .direction = gd_to_vector3(arguments[1]),
                                .strength = gd_to_float(arguments[2])};
    blow.seed = heft_hash(0, &blow.point, sizeof blow.point);
    if (is_ready(self, "burst")) {
        breaker_cut(self, blow, NULL);
    }
    return GD_NIL;
}

static gd_value slice(void *self, const gd_value *arguments) {
    heft_vec3 normal = gd_to_vector3(arguments[1]);
    if (is_ready(self, "slice")) {
        breaker_cut(self,
                    (heft_fracture_input){.point = gd_to_vector3(arguments[0]),
                                          .strength = gd_to_float(arguments[2])},
                    &normal);
    }
    return GD_NIL;
}

static gd_value blast(void *self, const gd_value *arguments) {
    float radius = gd_to_float(arguments[1]);
    if (!(radius > 0)) {
        gd_error(gd_self(self), "radius in blast must be above 0");
    } else if (is_ready(self, "blast")) {
        breaker_blast(self, gd_to_vector3(arguments[0]), radius, gd_to_vector3(arguments[2]));
    }
    return GD_NIL;
}

static gd_value check_anchors(void *instance, const gd_value *arguments) {
    (void)arguments;
    if (breaker_prepare(instance)) {
        breaker_check_anchors(instance);
    }
    return GD_NIL;
}

static gd_value get_broken(void *self, const gd_property *row) {
    (void)row;
    return gd_bool(((breaker *)self)->broken);
}

static gd_value get_standing_volume(void *instance, const gd_property *row) {
    (void)row;
    const breaker *self = instance;
    bool stands = self->rubble != NULL && !self->broken;
    return gd_float(stands ? heft_structure_get_info(self->rubble->structure).volume : 0);
}

static void changed(void *instance) {
    breaker *self = instance;
    if (self->marked != 0) {
        breaker_mark(self);
    }
    GD_CALL(gd_self(self), "update_configuration_warnings");
}

// It prepares on its first tick, when CSG has its mesh and what it stands on is in the tree.
static void notify(void *instance, int32_t what) {
    breaker *self = instance;
    if (what == GD_ENTER_TREE && !gd_in_editor()) {
        gd_value spatial = GD_CALL(gd_self(self), "get_parent");
        if (gd_is(spatial, "Node3D")) {
            view_join(&self->view, spatial);
        } else {
            subject of = subject_find(gd_self(self));
            gd_error(gd_self(self), subject_fault(&of));
        }
        if (!self->broken) {
            breaker_mark(self);
        }
    } else if (what == GD_ENTER_TREE) {
        changed(self);
    } else if (what == GD_READY && self->view.mirror != NULL) {
        GD_CALL(gd_self(self), "set_physics_process", true);
    } else if (what == GD_EXIT_TREE) {
        breaker_unmark(self);
        view_leave(&self->view);
    } else if (what == GD_PHYSICS_PROCESS && self->view.mirror != NULL) {
        if (!self->prepared && subject_is_pending(gd_self(self)) && self->waited++ == 0) {
            return;
        }
        if (!self->prepared) {
            breaker_prepare(self);
        }
        float dt = gd_to_float(GD_CALL(gd_self(self), "get_physics_process_delta_time"));
        if (!breaker_step(self, dt) && !gd_scripted(gd_self(self), "_physics_process")) {
            GD_CALL(gd_self(self), "set_physics_process", false);
        }
    }
}

static void destroy(void *self) {
    breaker_release(self);
}

static void warn(void *instance, gd_value warnings) {
    const breaker *self = instance;
    subject of = subject_find(gd_self(self));
    const char *fault = subject_fault(&of);
    if (fault == NULL && !subject_is_pending(gd_self(self))) {
        soup all = subject_read(&of, gd_array());
        fault = all.triangle_count == 0 ? "the mesh cannot break: it has no triangles" : NULL;
        soup_release(&all);
    }
    gd_add_warning(warnings, fault);
    if (self->mode == BREAKER_LOCAL && gd_is(of.body, "PhysicsBody3D") &&
        !gd_is(of.body, "StaticBody3D")) {
        gd_add_warning(warnings,
                       "only a static or animatable body takes local damage, so it will burst");
    }
}

static const gd_method methods[] = {
    {"take_hit(details: Dictionary)", take_hit,
     "Applies the details of a [code]hit[/code] event. Heft's weapons call it themselves."},
    {"burst(point: Vector3, direction: Vector3 = Vector3(0, 0, 0), strength: float = 1.0)", burst,
     "Breaks all of it, as by a blow at [param point] in the world. [param strength] scales the "
     "pieces' launch."},
    {"slice(point: Vector3, normal: Vector3, strength: float = 0.3)", slice,
     "Cuts it along a plane in the world. A plane that misses does nothing."},
    {"blast(point: Vector3, radius: float, direction: Vector3 = Vector3(0, 0, 0))", blast,
     "Frees all of it that is within a sphere in the world, whatever its [member health]. One that "
     "takes no local damage bursts."},
    {"check_anchors()", check_anchors,
     "Lets fall what is no longer held up. Call it after removing something that it stood on. "
     "Other "
     "breakables call it themselves."},
    {0}};

static const gd_property properties[] = {
    {"substance: int = 0", offsetof(breaker, substance),
     "A [enum Substance], which gives its density, its strength and the pattern of its pieces.",
     .hint = GD_HINT_ENUM, .hint_text = "Stone,Wood,Metal,Glass,Clay", .changed = changed},
    {"mode: int = 0", offsetof(breaker, mode), "A [enum Mode]: how a hit breaks it.",
     .hint = GD_HINT_ENUM, .hint_text = "Automatic,Burst,Local", .changed = changed},
    {"health: float = 0.0", offsetof(breaker, health),
     "The damage that it still takes before it starts to break.", .hint = GD_HINT_RANGE,
     .hint_text = "0,1000000,0.1,hide_slider", .changed = changed},
    {"cut_material: Material", offsetof(breaker, cut_material),
     "For the faces that a break opens. With none they take the mesh's own material if that is a "
     "plain "
     "colour, and otherwise the substance's colour."},
    {"tuning: HeftTuning", offsetof(breaker, tuning),
     "Its Fracture and Structure groups, which are for stone and are scaled by the [member "
     "substance]."},
    {"piece_lifetime: float = 12.0", offsetof(breaker, piece_lifetime),
     "How long light pieces last; 0 keeps them. Past 200 such pieces, the oldest go early.",
     .hint = GD_HINT_RANGE, .hint_text = "0,3600,0.1,hide_slider,suffix:s"},
    {"free_parent: bool = true", offsetof(breaker, frees_parent),
     "Whether the body is freed once nothing of it is left. If not, its meshes are hidden and its "
     "shapes disabled."},
    {"broken: bool", .help = "Whether nothing of it is left.", .access = GD_READ_ONLY,
     .get = get_broken},
    {"standing_volume: float",
     .help = "The cubic metres that stand, of one that takes local damage.", .access = GD_READ_ONLY,
     .get = get_standing_volume},
    {0}};

static void extend(void) {
    const gd_constant modes[] = {
        {"Mode", "MODE_AUTOMATIC", BREAKER_AUTOMATIC,
         "A static body over 1.6 m long takes local damage, and anything else bursts."},
        {"Mode", "MODE_BURST", BREAKER_BURST,
         "A hit breaks all of it. A heavy attack slices it, if it is wood."},
        {"Mode", "MODE_LOCAL", BREAKER_LOCAL,
         "A hit frees what is near. What loses its support, or bears too much, falls."}};
    for (uint32_t i = 0; i < sizeof modes / sizeof modes[0]; i++) {
        gd_class_add_constant(&modes[i]);
    }
    layout_add_enum("heft_substance", "Substance");
}

const gd_class breakable_class = {
    .name = "HeftBreakable",
    .parent = "Node",
    .brief = "Makes its parent body and that body's meshes breakable.",
    .help =
        "Add it below a physics body, a CSG root that uses collision, or a [MeshInstance3D] with a "
        "body below it. The meshes need not be closed, and keep their materials. Pieces are "
        "[HeftPiece]s beside the body, in its collision layers.\nFrom a physics signal such as "
        "[signal Area3D.body_entered], defer calls to its methods, as Godot asks of any change to "
        "shapes.",
    .size = sizeof(breaker),
    .methods = methods,
    .signals =
        (const gd_method[]){
            {"event(type: String, details: Dictionary)", NULL,
             "[code]break[/code] when a hit frees material, and [code]collapse[/code] when a part "
             "loses "
             "its support. [param details] has [code]body[/code], [code]source[/code], "
             "[code]point[/code], the [code]volume[/code], the number of [code]pieces[/code], "
             "their "
             "[code]bodies[/code], and the positions of [code]crumbs[/code] that are too small for "
             "a "
             "body. The weapon or player that hit it emits the same event."},
            {"destroyed()", NULL, "Emitted when nothing of it is left."},
            {0}},
    .properties = properties,
    .extend = extend,
    .destroy = destroy,
    .notify = notify,
    .warn = warn};
