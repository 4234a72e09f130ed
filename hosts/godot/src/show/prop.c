#include "prop.h"

// The add-on may be anywhere in a project.
static const char *model_path(const char *name) {
    gd_value loaded = GD_CALL(gd_singleton("GDExtensionManager"), "get_loaded_extensions");
    gd_value folder = gd_string("res://addons/heft");
    for (uint32_t i = gd_size(loaded); i-- > 0;) {
        if (GD_ASK(GD_GET(loaded, i), "ends_with", "/heft.gdextension")) {
            folder = GD_CALL(GD_GET(loaded, i), "get_base_dir");
        }
    }
    return gd_format("%s/models/%s.glb", gd_to_text(folder), name);
}

gd_value prop_instantiate(prop_source source) {
    gd_value scene = source.scene;
    if (gd_is_nil(scene)) {
        const char *path = model_path(source.built_in);
        gd_value loader = gd_singleton("ResourceLoader");
        if (!GD_ASK(loader, "exists", path)) {
            gd_error(source.parent,
                     gd_format("%s is missing, or the editor has not imported it yet", path));
            return GD_NIL;
        }
        scene = GD_CALL(loader, "load", path);
    }
    gd_value node = GD_CALL(scene, "instantiate");
    if (!gd_is(node, "Node3D")) {
        gd_error(source.parent,
                 gd_format("the root of the scene for its %s is not a Node3D", source.built_in));
        GD_CALL(node, "queue_free");
        return GD_NIL;
    }
    // Held here, the scene stays loaded for the next prop.
    GD_CALL(node, "set_meta", "_heft_scene", scene);
    GD_CALL(source.parent, "add_child", node, false, GD_INTERNAL_BACK);
    return node;
}

void prop_detach(gd_value node) {
    GD_CALL(node, "set_as_top_level", true);
    GD_CALL(node, "set_physics_interpolation_mode", GD_INTERPOLATION_OFF);
}

void prop_show(prop *self, prop_source source, gd_affine place) {
    if (!self->made) {
        self->made = true;
        gd_value node = prop_instantiate(source);
        self->node = gd_to_id(node);
        prop_detach(node);
    }
    gd_value node = gd_object(self->node);
    GD_CALL(node, "set_transform", place);
    if (self->hidden) {
        self->hidden = false;
        GD_CALL(node, "show");
    }
}

void prop_hide(prop *self) {
    if (self->made && !self->hidden) {
        self->hidden = true;
        GD_CALL(gd_object(self->node), "hide");
    }
}

void prop_drop(prop *self) {
    prop_hide(self);
    GD_CALL(gd_object(self->node), "queue_free");
    *self = (prop){0};
}

gd_value prop_find_all(gd_value node, const char *class_name) {
    if (gd_is_nil(node)) {
        return gd_array();
    }
    gd_value found = GD_CALL(node, "find_children", "*", class_name, true, false);
    if (gd_is(node, class_name)) {
        GD_CALL(found, "push_front", node);
    }
    return found;
}

heft_transform prop_blend_about(heft_transform from, heft_transform to, heft_vec3 pivot,
                                float blend) {
    heft_transform pose = heft_transform_blend(from, to, blend);
    heft_vec3 centre =
        heft_lerp(heft_transform_point(from, pivot), heft_transform_point(to, pivot), blend);
    pose.position = heft_subtract(centre, heft_rotate(pose.rotation, pivot));
    return pose;
}
