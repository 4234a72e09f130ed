#include "rubble.h"

#include "shared/events.h"
#include "shared/stuck.h"

#include <heft/slice.h>

#define HEAVY_MASS 250.0f // kg from which a piece blocks characters, and stays
#define LEAST_MASS 0.05f  // kg; the solvers are unsteady below it
#define SLACK 0.025f      // m; a piece that fits its hole exactly would stay wedged in it
#define LIFT 0.35f        // share of a piece's launch that is added upward

enum {
    CENTER_OF_MASS_CUSTOM = 1
};

void rubble_release(rubble *self) {
    if (self != NULL && --self->users == 0) {
        heft_structure_release(self->structure);
        gd_hold(&self->materials, GD_NIL);
        gd_hold(&self->cut_material, GD_NIL);
        gd_free(self);
    }
}

mesh_look rubble_look(const rubble *self) {
    return (mesh_look){self->materials, self->cut_material, &self->def};
}

breakup breakup_begin(rubble *of, world_view *view, gd_value body, gd_value details) {
    view_begin(view, UINT32_MAX);
    const mirror_body *known = view_body(view, body);
    breakup self = {
        .rubble = of,
        .view = view,
        .body = body,
        .source = GD_GET(details, "source"),
        .breakage = {.body = known != NULL ? known->id : 0,
                     .pose = gd_affine_pose(gd_to_affine(GD_CALL(body, "get_global_transform"))),
                     .lift = LIFT},
        .point = gd_to_vector3(GD_GET(details, "point")),
        .normal = gd_to_vector3(GD_GET(details, "normal")),
        .direction = gd_to_vector3(GD_GET(details, "direction")),
        .bodies = gd_array(),
        .crumbs = gd_convert(GD_TYPE(PACKED_VECTOR3_ARRAY), GD_NIL)};
    if (gd_is(body, "RigidBody3D")) {
        self.breakage.velocity = gd_to_vector3(GD_CALL(body, "get_linear_velocity"));
        self.breakage.spin = gd_to_vector3(GD_CALL(body, "get_angular_velocity"));
    }
    return self;
}

static void add_crumb(breakup *self, heft_vec3 local) {
    GD_CALL(self->crumbs, "append", heft_transform_point(self->breakage.pose, local));
}

static gd_id add_shapes_and_model(gd_value node, const rubble *of, const heft_piece *from) {
    gd_value hulls = mesh_to_hulls(from, of->structure != NULL ? SLACK : 0);
    for (uint32_t i = 0; i < from->collider_count; i++) {
        gd_value collider = gd_new("CollisionShape3D");
        GD_CALL(collider, "set_shape", GD_GET(hulls, i));
        GD_CALL(node, "add_child", collider);
    }
    heft_mesh mesh = heft_piece_mesh(from);
    mesh_look look = rubble_look(of);
    gd_value model = gd_new("MeshInstance3D");
    GD_CALL(model, "set_mesh", mesh_to_godot(&mesh, from->centre, &look));
    GD_CALL(model, "set_layer_mask", of->render_layers);
    GD_CALL(node, "add_child", model);
    return gd_to_id(model);
}

static gd_value make_piece(breakup *self, const heft_piece *from, uint32_t fallen) {
    rubble *of = self->rubble;
    heft_piece_body *body = gd_scratch(sizeof *body);
    if (heft_breakage_body(&self->breakage, from, body) != HEFT_OK) {
        return GD_NIL;
    }
    gd_value node = gd_new("HeftPiece");
    piece *made = gd_instance_named(node, "HeftPiece");
    of->users++;
    made->rubble = of;
    made->fallen = fallen;
    made->volume = from->volume;
    made->centre = from->centre;
    made->heavy = from->mass >= HEAVY_MASS;
    made->lifetime = made->heavy ? 0 : of->lifetime;
    if (fallen == 0 &&
        (heft_debris_flags(from->volume, HEFT_DEBRIS_FRESH_TIME + 1, 0) & HEFT_BODY_BREAKABLE)) {
        made->soup = soup_of_piece(from);
    }
    made->model = add_shapes_and_model(node, of, from);
    GD_CALL(node, "set_meta", EVENTS_TAKER_META, made->base.id);
    GD_CALL(node, "set_as_top_level", true);
    GD_CALL(node, "set_transform", body->pose);
    GD_CALL(node, "set_mass", heft_max(body->mass, LEAST_MASS));
    GD_CALL(node, "set_center_of_mass_mode", CENTER_OF_MASS_CUSTOM);
    GD_CALL(node, "set_linear_velocity", body->velocity);
    GD_CALL(node, "set_angular_velocity", body->spin);
    GD_CALL(node, "set_collision_layer", of->layer);
    GD_CALL(node, "set_collision_mask", of->mask);
    return node;
}

void breakup_spawn(breakup *self, const heft_piece *pieces, const uint32_t *fallen,
                   uint32_t count) {
    gd_value parent = gd_object(self->rubble->parent);
    if (!GD_ASK(parent, "is_inside_tree")) {
        parent = GD_CALL(self->body, "get_parent");
    }
    float crumb = self->rubble->structure_def.crumb_size;
    gd_id *nodes = gd_scratch(count * sizeof *nodes);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id = fallen != NULL ? fallen[i] : 0;
        if (id == 0 && pieces[i].volume < crumb * crumb * crumb) {
            add_crumb(self, pieces[i].centre);
            continue;
        }
        gd_scope scope = gd_scope_open();
        gd_value node = make_piece(self, &pieces[i], id);
        if (!gd_is_nil(node)) {
            nodes[i] = gd_to_id(node);
            GD_CALL(parent, "add_child", node);
            GD_CALL(self->bodies, "append", node);
        }
        gd_scope_close(scope);
    }
    view_begin(self->view, UINT32_MAX);
    self->ids = gd_scratch(count * sizeof *self->ids);
    for (uint32_t i = 0; i < count; i++) {
        const mirror_body *body = view_body(self->view, gd_object(nodes[i]));
        self->ids[i] = body != NULL ? body->id : 0;
    }
}

static void announce(const breakup *self, const char *type, float volume) {
    gd_value details = gd_dictionary();
    GD_SET(details, "type", type);
    GD_SET(details, "body", self->body);
    GD_SET(details, "source", self->source);
    GD_SET(details, "point", self->point);
    GD_SET(details, "normal", self->normal);
    GD_SET(details, "direction", self->direction);
    GD_SET(details, "volume", volume);
    GD_SET(details, "strength", heft_min(cbrtf(volume), 1));
    GD_SET(details, "pieces", gd_size(self->bodies));
    GD_SET(details, "bodies", self->bodies);
    GD_SET(details, "crumbs", self->crumbs);
    gd_value arguments[] = {gd_string(type), details};
    gd_emit(gd_object(self->rubble->breakable), "event", arguments, 2);
    if (gd_type_of(self->source) == GD_TYPE(OBJECT) &&
        GD_ASK(self->source, "has_signal", "event")) {
        gd_emit(self->source, "event", arguments, 2);
    }
}

void breakup_scatter(breakup *self, heft_debris *debris) {
    breakup_spawn(self, debris->pieces, NULL, debris->piece_count);
    heft_context context = {.world = view_begin(self->view, UINT32_MAX)};
    for (uint32_t i = 0; i < stuck_weapons.count; i++) {
        heft_breakage_pass(&self->breakage, debris->pieces, self->ids, debris->piece_count,
                           stuck_weapons.items[i], &context);
    }
    float volume = 0;
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        volume += debris->pieces[i].volume;
    }
    heft_debris_release(debris);
    announce(self, "break", volume);
}

bool breakup_cut(breakup *self, const heft_solid *solid, const heft_fracture_def *def,
                 const heft_fracture_input *blow, const heft_vec3 *normal) {
    heft_debris *debris;
    heft_status status = normal != NULL
                             ? heft_slice(solid, def, blow, *normal, &gd_allocator, &debris)
                             : heft_fracture(solid, def, blow, &gd_allocator, &debris);
    if (status != HEFT_OK) {
        gd_error(self->body, gd_format("it cannot be cut: %s", heft_status_text(status)));
        return false;
    }
    // A plane that misses leaves every part on one side.
    if (normal != NULL && debris->pieces[0].cell == debris->pieces[debris->piece_count - 1].cell) {
        heft_debris_release(debris);
        return false;
    }
    breakup_scatter(self, debris);
    return true;
}

void breakup_apply(breakup *self, const heft_structure_changes *changes, gd_value standing) {
    const heft_structure *structure = self->rubble->structure;
    for (uint32_t i = 0; i < changes->crumb_count; i++) {
        add_crumb(self, changes->crumbs[i].position);
    }
    breakup_spawn(self, changes->pieces, changes->fallen, changes->piece_count);
    uint32_t count = heft_structure_get_info(structure).section_count;
    heft_body_id *sections = gd_scratch(count * sizeof *sections);
    const mirror_body *body = view_body(self->view, standing);
    for (uint32_t i = 0; i < count && body != NULL; i++) {
        sections[i] = body->id;
    }
    heft_context context = {.world = view_begin(self->view, UINT32_MAX)};
    for (uint32_t i = 0; i < stuck_weapons.count && self->breakage.body != 0; i++) {
        heft_structure_pass(structure, &self->breakage, sections, self->ids, stuck_weapons.items[i],
                            &context);
    }
    if (changes->freed_volume > 0) {
        announce(self, "break", changes->freed_volume);
    }
    if (changes->collapsed_volume > 0) {
        announce(self, "collapse", changes->collapsed_volume);
    }
}

void breakup_loosen(const breakup *self, heft_vec3 centre, float radius) {
    gd_value near = view_nodes_within(self->view, centre, radius);
    for (uint32_t i = gd_size(near); i-- > 0;) {
        gd_value node = GD_GET(near, i);
        if (gd_is(node, "RigidBody3D")) {
            GD_CALL(node, "set_sleeping", false);
        } else {
            gd_value taker =
                gd_object((gd_id)gd_to_int(GD_CALL(node, "get_meta", EVENTS_TAKER_META, 0)));
            if (gd_to_id(taker) != self->rubble->breakable) {
                GD_CALL(taker, "call_deferred", "check_anchors");
            }
        }
    }
}

void breakup_disable(gd_value body) {
    GD_CALL(body, "remove_meta", EVENTS_TAKER_META);
    GD_CALL(body, "set_collision_layer", 0);
    GD_CALL(body, "set_collision_mask", 0);
}
