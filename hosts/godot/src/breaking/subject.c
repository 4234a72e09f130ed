#include "subject.h"

#define SIGNATURE_STEPS 1000 // a unit, so that the rounding in a moving body's pose does not count

static bool is_csg_root(gd_value node) {
    return gd_is(node, "CSGShape3D") && !gd_is(GD_CALL(node, "get_parent"), "CSGShape3D");
}

static gd_value mesh_of(gd_value instance) {
    return gd_is(instance, "CSGShape3D") ? GD_GET(GD_CALL(instance, "get_meshes"), 1)
                                         : GD_CALL(instance, "get_mesh");
}

// Other bodies keep their meshes.
static void collect(gd_value node, gd_value instances) {
    bool shows = gd_is(node, "MeshInstance3D") ? !gd_is_nil(mesh_of(node)) : is_csg_root(node);
    if (shows) {
        GD_CALL(instances, "append", node);
    }
    gd_value children = GD_CALL(node, "get_children");
    for (uint32_t i = 0, count = gd_size(children); i < count; i++) {
        gd_value child = GD_GET(children, i);
        if (gd_is(child, "Node3D") && !gd_is(child, "PhysicsBody3D") &&
            GD_ASK(child, "is_visible")) {
            collect(child, instances);
        }
    }
}

static gd_value first_body_below(gd_value node) {
    gd_value children = GD_CALL(node, "get_children");
    for (uint32_t i = 0, count = gd_size(children); i < count; i++) {
        if (gd_is(GD_GET(children, i), "PhysicsBody3D")) {
            return GD_GET(children, i);
        }
    }
    return GD_NIL;
}

// The importer, and the editor's Create Collision Shape, put the body below the mesh.
subject subject_find(gd_value breakable) {
    gd_value parent = GD_CALL(breakable, "get_parent");
    subject self = {GD_NIL, parent, gd_array()};
    if (gd_is(parent, "PhysicsBody3D") || is_csg_root(parent)) {
        self.body = parent;
    } else if (gd_is(parent, "MeshInstance3D")) {
        self.body = first_body_below(parent);
    }
    if (gd_is_nil(self.body)) {
        return self;
    }
    collect(self.top, self.instances);
    if (gd_size(self.instances) == 0 && gd_is(GD_CALL(parent, "get_parent"), "MeshInstance3D")) {
        self.top = GD_CALL(parent, "get_parent");
        collect(self.top, self.instances);
    }
    return self;
}

bool subject_is_pending(gd_value breakable) {
    gd_value instances = subject_find(breakable).instances;
    for (uint32_t i = gd_size(instances); i-- > 0;) {
        if (gd_is_nil(mesh_of(GD_GET(instances, i)))) {
            return true;
        }
    }
    return false;
}

static gd_affine place_of(const subject *self, gd_value instance) {
    heft_transform pose = gd_affine_pose(gd_to_affine(GD_CALL(self->body, "get_global_transform")));
    return gd_affine_multiply(gd_affine_rigid(heft_transform_invert(pose)),
                              gd_to_affine(GD_CALL(instance, "get_global_transform")));
}

static uint64_t sign(uint64_t hash, heft_vec3 v) {
    // Adding 0 turns -0 into 0.
    const float steps[] = {roundf(v.x * SIGNATURE_STEPS) + 0.0f,
                           roundf(v.y * SIGNATURE_STEPS) + 0.0f,
                           roundf(v.z * SIGNATURE_STEPS) + 0.0f};
    return heft_hash(hash, steps, sizeof steps);
}

uint64_t subject_signature(const subject *self) {
    uint64_t hash = 0;
    for (uint32_t i = gd_size(self->instances); i-- > 0;) {
        gd_value instance = GD_GET(self->instances, i);
        gd_value mesh = mesh_of(instance);
        gd_id id = gd_to_id(mesh);
        gd_affine place = place_of(self, instance);
        hash = sign(heft_hash(hash, &id, sizeof id), place.origin);
        hash = sign(sign(sign(hash, place.rows[0]), place.rows[1]), place.rows[2]);
        hash = sign(hash, gd_to_vector3(GD_GET(GD_CALL(mesh, "get_aabb"), "size")));
    }
    return hash;
}

soup subject_read(const subject *self, gd_value materials) {
    soup all = {0};
    for (uint32_t i = 0, count = gd_size(self->instances); i < count; i++) {
        gd_value instance = GD_GET(self->instances, i);
        soup_add_mesh(&all, mesh_of(instance), instance, place_of(self, instance), materials);
    }
    return all;
}

const char *subject_fault(const subject *self) {
    if (gd_is_nil(self->body)) {
        return "its parent must be a physics body, a CSG root, or a mesh with a body below it";
    }
    if (gd_is(self->body, "CSGShape3D") && !GD_ASK(self->body, "is_using_collision")) {
        return "its parent must have Use Collision on, or nothing can hit it";
    }
    return gd_size(self->instances) == 0 ? "its body has no mesh to break" : NULL;
}

void subject_withdraw(const subject *self) {
    for (uint32_t i = gd_size(self->instances); i-- > 0;) {
        GD_CALL(GD_GET(self->instances, i), "set_layer_mask", 0);
        GD_CALL(GD_GET(self->instances, i), "set_cast_shadows_setting", 0);
    }
    if (gd_is(self->body, "CSGShape3D")) {
        GD_CALL(self->body, "set_use_collision", false);
        return;
    }
    gd_value owners = GD_CALL(self->body, "get_shape_owners");
    for (uint32_t i = gd_size(owners); i-- > 0;) {
        gd_value owner = GD_CALL(self->body, "shape_owner_get_owner", GD_GET(owners, i));
        if (gd_is(owner, "CollisionShape3D") || gd_is(owner, "CollisionPolygon3D")) {
            GD_CALL(owner, "set_disabled", true);
        } else {
            GD_CALL(self->body, "shape_owner_set_disabled", GD_GET(owners, i), true);
        }
    }
}
