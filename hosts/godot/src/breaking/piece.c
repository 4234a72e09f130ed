// HeftPiece.
#include "breaking.h"
#include "rubble.h"
#include "shared/events.h"
#include "world/flags.h"

#define MOST_PIECES 200  // that are to go in time; past this, the oldest go early
#define SHRINK_TIME 0.5f // s

static gd_list live_pieces; // those in the tree

static void update_flags(piece *self) {
    uint32_t flags =
        heft_debris_flags(self->volume, self->age, 0) | substance_flags(self->rubble->substance);
    if (self->heavy) {
        flags = (flags & ~(uint32_t)HEFT_BODY_DEBRIS) | HEFT_BODY_PUSHABLE;
    }
    if (flags != self->flags) {
        self->flags = flags;
        GD_CALL(gd_self(self), "set_meta", FLAGS_OWN_META, flags);
    }
}

static void spend(piece *self) {
    self->spent = true;
    breakup_disable(gd_self(self));
    GD_CALL(gd_self(self), "hide");
    GD_CALL(gd_self(self), "queue_free");
}

// The structure keeps a fallen piece in the coordinates in which it stood.
static breakup begin(piece *self, gd_value details) {
    breakup b = breakup_begin(self->rubble, &self->view, gd_self(self), details);
    if (self->fallen != 0) {
        heft_vec3 origin = heft_transform_point(b.breakage.pose, heft_scale(self->centre, -1));
        heft_vec3 arm = heft_subtract(origin, b.breakage.pose.position);
        b.breakage.velocity = heft_add(b.breakage.velocity, heft_cross(b.breakage.spin, arm));
        b.breakage.pose.position = origin;
    }
    return b;
}

static void hit_fallen(piece *self, breakup *b, heft_structure_hit_input input) {
    input.fallen = self->fallen;
    const heft_structure_changes *changes;
    if (heft_structure_hit(self->rubble->structure, &input, &changes) == HEFT_OK) {
        self->fallen = 0;
        breakup_apply(b, changes, GD_NIL);
        spend(self);
    }
}

static gd_value take_hit(void *instance, const gd_value *arguments) {
    piece *self = instance;
    if (self->rubble == NULL || self->spent || self->view.mirror == NULL) {
        return GD_NIL;
    }
    heft_event hit = events_read(arguments[0]);
    breakup b = begin(self, arguments[0]);
    heft_structure_hit_input input =
        heft_structure_blow(&self->rubble->structure_def, &b.breakage, &hit);
    if (!(input.radius > 0)) {
        return GD_NIL;
    }
    if (self->fallen != 0) {
        hit_fallen(self, &b, input);
        return GD_NIL;
    }
    heft_fracture_def def = self->rubble->def;
    def.pieces = HEFT_DEBRIS_PIECES;
    def.wall_thickness = 0;
    heft_fracture_input blow = heft_breakage_blow(&b.breakage, &hit);
    heft_solid *solid;
    if (soup_prepare(&self->soup, &def, &solid) == NULL &&
        breakup_cut(&b, solid, &def, &blow, NULL)) {
        spend(self);
    }
    heft_solid_release(solid);
    return GD_NIL;
}

static void land(piece *self) {
    heft_vec3 velocity = gd_to_vector3(GD_CALL(gd_self(self), "get_linear_velocity"));
    heft_structure_hit_input landing = heft_structure_landing(
        self->centre, self->volume, heft_distance(self->velocity, velocity), self->age);
    self->velocity = velocity;
    if (landing.split > 0 && self->rubble->substance != HEFT_SUBSTANCE_METAL) {
        breakup b = begin(self, GD_NIL);
        b.point = heft_transform_point(b.breakage.pose, self->centre);
        landing.seed = self->fallen;
        hit_fallen(self, &b, landing);
    }
}

static void grow_older(piece *self) {
    self->age += gd_to_float(GD_CALL(gd_self(self), "get_physics_process_delta_time"));
    update_flags(self);
    float left = self->lifetime > 0 ? (self->lifetime - self->age) / SHRINK_TIME : 1;
    if (left <= 0) {
        spend(self);
    } else if (left < 1) {
        GD_CALL(gd_object(self->model), "set_scale", heft_v3(left, left, left));
    } else if (self->fallen != 0) {
        land(self);
    }
}

static void make_room(void) {
    piece *oldest = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < live_pieces.count; i++) {
        piece *other = live_pieces.items[i];
        if (other->lifetime - other->age > SHRINK_TIME && !other->spent) {
            count++;
            if (oldest == NULL || other->age > oldest->age) {
                oldest = other;
            }
        }
    }
    if (count > MOST_PIECES) {
        oldest->lifetime = oldest->age + SHRINK_TIME / 2;
    }
}

static void notify(void *instance, int32_t what) {
    piece *self = instance;
    if (self->rubble == NULL) {
        return;
    }
    if (what == GD_ENTER_TREE) {
        view_join(&self->view, gd_self(self));
        gd_list_add(&live_pieces, self);
        make_room();
        update_flags(self);
    } else if (what == GD_READY) {
        GD_CALL(gd_self(self), "set_physics_process", true);
    } else if (what == GD_EXIT_TREE) {
        view_leave(&self->view);
        gd_list_remove(&live_pieces, self);
    } else if (what == GD_PHYSICS_PROCESS && !self->spent) {
        grow_older(self);
    }
}

static void destroy(void *instance) {
    piece *self = instance;
    if (self->fallen != 0) {
        heft_structure_forget(self->rubble->structure, self->fallen);
    }
    soup_release(&self->soup);
    rubble_release(self->rubble);
    if (live_pieces.count == 0) {
        gd_list_release(&live_pieces);
    }
}

const gd_class piece_class = {
    .name = "HeftPiece",
    .parent = "RigidBody3D",
    .brief = "A piece that a [HeftBreakable] has made.",
    .help =
        "Its origin is its centre of mass. A large one breaks again when it is hit, and a fallen "
        "part "
        "of a wall cracks when it lands hard. One of 250 kg or more blocks characters and stays; a "
        "lighter one is kicked aside, and goes in time.",
    .size = sizeof(piece),
    .methods = (const gd_method[]){{"take_hit(details: Dictionary)", take_hit,
                                    "As [method HeftBreakable.take_hit]."},
                                   {0}},
    .properties =
        (const gd_property[]){
            {"lifetime: float", offsetof(piece, lifetime),
             "The age in seconds at which it goes, or 0 if it stays.", GD_SCRIPTED},
            {"volume: float", offsetof(piece, volume), "In cubic metres.", GD_READ_ONLY},
            {0}},
    .destroy = destroy,
    .notify = notify};
