#include "sections.h"

#include "shared/events.h"
#include "world/flags.h"
#include "world/tracking.h"

// CSG has no shapes of its own to replace.
static gd_value make_stand_in(gd_value csg) {
    gd_value body = gd_new("StaticBody3D");
    GD_CALL(body, "set_collision_layer", GD_CALL(csg, "get_collision_layer"));
    GD_CALL(body, "set_collision_mask", GD_CALL(csg, "get_collision_mask"));
    GD_CALL(body, "set_meta", EVENTS_TAKER_META, GD_CALL(csg, "get_meta", EVENTS_TAKER_META, 0));
    GD_CALL(body, "set_meta", FLAGS_OWN_META, flags_read(csg).set);
    GD_CALL(csg, "add_child", body, false, GD_INTERNAL_BACK);
    return body;
}

void sections_open(sections *self, const subject *of, const rubble *shared) {
    gd_value body = gd_is(of->body, "CSGShape3D") ? make_stand_in(of->body) : of->body;
    subject_withdraw(of);
    self->body = gd_to_id(body);
    self->nodes =
        gd_allocate(heft_structure_get_info(shared->structure).section_count * sizeof *self->nodes);
    self->place =
        gd_affine_invert(gd_affine_stretch(gd_to_affine(GD_CALL(body, "get_global_transform"))));
}

static gd_value node_for(const sections *self, gd_id *id, const char *class_name) {
    gd_value node = gd_object(*id);
    if (gd_is_nil(node)) {
        node = gd_new(class_name);
        *id = gd_to_id(node);
        GD_CALL(gd_object(self->body), "add_child", node, false, GD_INTERNAL_BACK);
    }
    return node;
}

// A shape may not be scaled unevenly, so the body's scale is taken out of its points instead.
static gd_value shape_for(const sections *self, const heft_mesh *mesh) {
    gd_value shape = gd_new("ConcavePolygonShape3D");
    GD_CALL(shape, "set_faces", mesh_to_faces(mesh, self->place));
    return shape;
}

void sections_update(sections *self, const rubble *shared, const heft_structure_changes *changes) {
    mesh_look look = rubble_look(shared);
    for (uint32_t i = 0; i < changes->section_count; i++) {
        const heft_mesh *mesh = &changes->sections[i].mesh;
        gd_id *ids = self->nodes[changes->sections[i].index];
        gd_scope scope = gd_scope_open();
        if (mesh->triangle_count > 0) {
            gd_value model = node_for(self, &ids[0], "MeshInstance3D");
            GD_CALL(model, "set_transform", self->place);
            GD_CALL(model, "set_layer_mask", shared->render_layers);
            GD_CALL(model, "set_mesh", mesh_to_godot(mesh, heft_v3(0, 0, 0), &look));
            gd_value collider = node_for(self, &ids[1], "CollisionShape3D");
            GD_CALL(collider, "set_shape", shape_for(self, mesh));
            tracking_refresh(collider);
        } else {
            GD_CALL(gd_object(ids[0]), "hide");
            GD_CALL(gd_object(ids[1]), "set_shape", GD_NIL);
            GD_CALL(gd_object(ids[0]), "queue_free");
            GD_CALL(gd_object(ids[1]), "queue_free");
            ids[0] = ids[1] = 0;
        }
        gd_scope_close(scope);
    }
}

void sections_release(sections *self) {
    gd_free(self->nodes);
    *self = (sections){0};
}
