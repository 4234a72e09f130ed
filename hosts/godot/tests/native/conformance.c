// HeftConformance, which only the tests' library has: runs the conformance suite on the scene, with
// real nodes that a script makes.
#include "world/tracking.h"
#include "world/view.h"

#include <heft/conformance.h>

#include <string.h>

typedef struct trial {
    gd_value builder; // a Node3D with add_box, add_mesh and so on
    world_view view;
    gd_value faults;
} trial;

static gd_value describe(const trial *self, const heft_conformance_body *body) {
    gd_value described = gd_dictionary();
    GD_SET(described, "pose", body->pose);
    GD_SET(described, "material", body->material);
    GD_SET(described, "flags", body->flags);
    GD_SET(described, "owner", view_node(&self->view, body->owner));
    GD_SET(described, "part", heft_part_name(body->part));
    return described;
}

static heft_body_id admit(trial *self, gd_value node) {
    view_begin(&self->view, UINT32_MAX);
    const mirror_body *body = view_body(&self->view, node);
    return body != NULL ? body->id : 0;
}

static gd_value pack(gd_type type, const void *items, uint32_t count, size_t size) {
    void *to;
    gd_value packed = gd_packed(type, count, &to);
    memcpy(to, items, count * size);
    return packed;
}

static heft_body_id add_box(void *user, const heft_conformance_body *body, heft_vec3 size) {
    trial *self = user;
    return admit(self, GD_CALL(self->builder, "add_box", describe(self, body), size));
}

static heft_body_id add_mesh(void *user, const heft_conformance_body *body,
                             const heft_vec3 *positions, uint32_t vertex_count,
                             const uint32_t *indices, uint32_t triangle_count) {
    (void)vertex_count;
    trial *self = user;
    void *corners;
    gd_value faces = gd_packed(GD_TYPE(PACKED_VECTOR3_ARRAY), 3 * triangle_count, &corners);
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        ((heft_vec3 *)corners)[i] = positions[indices[i]];
    }
    return admit(self, GD_CALL(self->builder, "add_mesh", describe(self, body), faces));
}

static heft_body_id add_capsule(void *user, const heft_conformance_body *body, float radius,
                                float height) {
    trial *self = user;
    return admit(self, GD_CALL(self->builder, "add_capsule", describe(self, body), radius, height));
}

static heft_body_id add_hull(void *user, const heft_conformance_body *body, const heft_vec3 *points,
                             uint32_t count) {
    trial *self = user;
    gd_value packed = pack(GD_TYPE(PACKED_VECTOR3_ARRAY), points, count, sizeof *points);
    return admit(self, GD_CALL(self->builder, "add_hull", describe(self, body), packed));
}

static heft_body_id add_height_field(void *user, const heft_conformance_body *body,
                                     const float *heights, uint32_t side, float spacing) {
    trial *self = user;
    gd_value packed = pack(GD_TYPE(PACKED_FLOAT32_ARRAY), heights, side * side, sizeof *heights);
    return admit(self, GD_CALL(self->builder, "add_height_field", describe(self, body), packed,
                               side, spacing));
}

// The suite cannot wait for the end of a frame, when Godot tells of what has moved.
static void move(void *user, heft_body_id body, heft_transform pose) {
    trial *self = user;
    gd_value node = view_node(&self->view, body);
    GD_CALL(node, "set_global_transform", pose);
    tracking_refresh(node);
    view_begin(&self->view, UINT32_MAX);
}

static void remove_body(void *user, heft_body_id body) {
    trial *self = user;
    GD_CALL(view_node(&self->view, body), "free");
}

static void report(void *user, const char *check, const char *fault) {
    GD_CALL(((trial *)user)->faults, "append", gd_format("%s: %s", check, fault));
}

static gd_value run(void *instance, const gd_value *arguments) {
    (void)instance;
    trial self = {.builder = arguments[0], .faults = gd_array()};
    view_join(&self.view, self.builder);
    heft_conformance_host host = {.user = &self,
                                  .world = view_begin(&self.view, UINT32_MAX),
                                  .add_box = add_box,
                                  .add_mesh = add_mesh,
                                  .add_capsule = add_capsule,
                                  .move = move,
                                  .remove = remove_body,
                                  .report = report,
                                  .add_hull = add_hull,
                                  .add_height_field = add_height_field,
                                  .has_owners = true};
    heft_conformance_result result;
    heft_conformance_run(&host, &result);
    view_leave(&self.view);
    gd_value outcome = gd_dictionary();
    GD_SET(outcome, "passed", result.passed);
    GD_SET(outcome, "skipped", result.skipped);
    GD_SET(outcome, "faults", self.faults);
    return outcome;
}

const gd_class conformance_class = {
    .name = "HeftConformance",
    .parent = "Object",
    .brief = "Runs the conformance suite.",
    .methods = (const gd_method[]){{"static run(builder: Node3D) -> Dictionary", run}, {0}}};
