#include "archery.h"

#include "engine/class.h"

#define TIP_BACK 0.27f         // m that a limb's tip comes back, for each m of draw
#define TIP_IN 0.2f            // and toward the middle
#define SINK 0.1f              // m that a stuck arrow goes in
#define HAND_TAKES_STRING 0.2f // s
#define DOT_COUNT 48
#define DOT_SPACING 0.55f // m
#define DOT_RADIUS 0.02f  // m, close by
#define DOT_GROWTH 0.15f  // share more for each m of flight
#define ARC_TIME 3.0f     // s of flight that the dots cover at most

static heft_vec3 find_nock(const archery_frame *frame) {
    if (!frame->out) {
        return heft_v3(0, 0, frame->def->brace);
    }
    heft_vec3 loose = {0, 0, heft_mix(frame->before->string, frame->after->string, frame->blend)};
    if (!frame->after->drawing || frame->fingers == NULL) {
        return loose;
    }
    heft_vec3 held = heft_transform_point(heft_transform_invert(frame->grip), *frame->fingers);
    held.z = heft_max(held.z, frame->def->brace);
    return heft_lerp(loose, held, heft_ease(frame->after->draw_time / HAND_TAKES_STRING));
}

static void shift_bone(gd_value skeleton, const char *name, heft_vec3 shift) {
    gd_value bone = GD_CALL(skeleton, "find_bone", name);
    if (gd_to_int(bone) >= 0) {
        heft_vec3 rest = gd_to_affine(GD_CALL(skeleton, "get_bone_rest", bone)).origin;
        GD_CALL(skeleton, "set_bone_pose_position", bone, heft_add(rest, shift));
    }
}

static void draw_bow(archery *self, const archery_frame *frame, heft_vec3 nock) {
    bool made = self->bow.made;
    prop_show(&self->bow, (prop_source){frame->parent, self->bow_scene, "bow"},
              gd_affine_rigid(frame->grip));
    if (!made) {
        self->skeleton =
            gd_to_id(GD_GET(prop_find_all(gd_object(self->bow.node), "Skeleton3D"), 0));
    }
    gd_value skeleton = gd_object(self->skeleton);
    if (!gd_is_nil(skeleton) && (!made || heft_distance(nock, self->bent_to) > 0)) {
        float pull = nock.z - frame->def->brace;
        shift_bone(skeleton, "top", heft_v3(0, -TIP_IN * pull, TIP_BACK * pull));
        shift_bone(skeleton, "bottom", heft_v3(0, TIP_IN * pull, TIP_BACK * pull));
        shift_bone(skeleton, "nock", heft_v3(nock.x, nock.y, pull));
        self->bent_to = nock;
    }
}

static void draw_arrows(archery *self, const archery_frame *frame) {
    for (uint32_t i = 0; i < HEFT_MAX_ARROWS; i++) {
        const heft_arrow *before = &frame->before->arrows[i];
        const heft_arrow *now = &frame->after->arrows[i];
        if (now->state == HEFT_ARROW_NONE) {
            prop_hide(&self->arrows[i]);
            continue;
        }
        bool same = before->serial == now->serial && before->state != HEFT_ARROW_NONE;
        heft_transform pose = heft_transform_blend(same ? before->pose : frame->before->nocked,
                                                   now->pose, frame->blend);
        if (now->state == HEFT_ARROW_STUCK) {
            pose.position = heft_transform_point(pose, heft_v3(0, 0, -SINK));
        }
        prop_show(&self->arrows[i], (prop_source){frame->parent, self->arrow_scene, "arrow"},
                  gd_affine_rigid(pose));
    }
}

static gd_value make_dots(gd_value parent) {
    const int unshaded = 0;
    const int transforms_3d = 1;
    gd_value material = gd_new("StandardMaterial3D");
    GD_CALL(material, "set_shading_mode", unshaded);
    gd_value ball = gd_new("SphereMesh");
    GD_CALL(ball, "set_radius", DOT_RADIUS);
    GD_CALL(ball, "set_height", 2 * DOT_RADIUS);
    GD_CALL(ball, "set_radial_segments", 8);
    GD_CALL(ball, "set_rings", 4);
    gd_value many = gd_new("MultiMesh");
    GD_CALL(many, "set_transform_format", transforms_3d);
    GD_CALL(many, "set_mesh", ball);
    GD_CALL(many, "set_instance_count", DOT_COUNT);
    gd_value dots = gd_new("MultiMeshInstance3D");
    GD_CALL(dots, "set_multimesh", many);
    GD_CALL(dots, "set_material_override", material);
    GD_CALL(dots, "set_cast_shadows_setting", 0);
    prop_detach(dots);
    GD_CALL(parent, "add_child", dots, false, GD_INTERNAL_BACK);
    return dots;
}

static void draw_arc(archery *self, const archery_frame *frame) {
    const heft_bow *bow = frame->after;
    bool shown = self->shows_arc && frame->aims && bow->drawing;
    if (shown && self->dots == 0) {
        self->dots = gd_to_id(make_dots(frame->parent));
    }
    gd_value dots = gd_object(self->dots);
    GD_CALL(dots, "set_visible", shown);
    if (!shown) {
        return;
    }
    float span = heft_min(bow->preview_time, ARC_TIME);
    float count =
        heft_clamp(ceilf(span * heft_length(bow->preview.velocity) / DOT_SPACING), 1, DOT_COUNT);
    gd_value many = GD_CALL(dots, "get_multimesh");
    GD_CALL(many, "set_visible_instance_count", (int32_t)count);
    for (int32_t i = 0; i < (int32_t)count; i++) {
        heft_vec3 at = heft_arc_point(bow->preview, span * (float)(i + 1) / count);
        float size = 1 + DOT_GROWTH * heft_distance(at, bow->preview.origin);
        GD_CALL(many, "set_instance_transform", i,
                gd_affine_make(heft_transform_at(at), heft_v3(size, size, size)));
    }
    GD_CALL(GD_CALL(dots, "get_material_override"), "set_albedo",
            bow->unreachable ? gd_colour(1, 0.3f, 0.2f, 1) : gd_colour(1, 0.8f, 0.35f, 1));
}

void archery_draw(archery *self, const archery_frame *frame) {
    heft_vec3 nock = find_nock(frame);
    if (frame->visible) {
        draw_bow(self, frame, nock);
    } else {
        prop_hide(&self->bow);
    }
    if (frame->visible && frame->out && frame->after->has_nocked) {
        const heft_vec3 rest = {-0.02f, 0.035f, 0}; // m from the grip, where the shaft lies
        heft_vec3 along = heft_normalize(heft_subtract(rest, nock));
        heft_transform tip = {heft_add_scaled(nock, along, frame->def->arrow_length),
                              heft_quat_look(along, heft_v3(0, 1, 0))};
        prop_show(&self->nocked, (prop_source){frame->parent, self->arrow_scene, "arrow"},
                  gd_affine_rigid(heft_transform_multiply(frame->grip, tip)));
    } else {
        prop_hide(&self->nocked);
    }
    draw_arrows(self, frame);
    draw_arc(self, frame);
}

void archery_drop(archery *self) {
    GD_CALL(gd_object(self->dots), "hide");
    prop_drop(&self->bow);
    prop_drop(&self->nocked);
    for (uint32_t i = 0; i < HEFT_MAX_ARROWS; i++) {
        prop_drop(&self->arrows[i]);
    }
}

void archery_add_members(size_t offset, void (*changed)(void *self)) {
    gd_class_add_properties((gd_property[]){
        {"bow_scene: PackedScene", offset + offsetof(archery, bow_scene),
         "Replaces the built-in bow. Its origin is the grip, with the limbs along Y, and it shoots "
         "along -Z. Bones named [code]top[/code], [code]bottom[/code] and [code]nock[/code] follow "
         "the draw.",
         .changed = changed},
        {"arrow_scene: PackedScene", offset + offsetof(archery, arrow_scene),
         "Replaces the built-in arrow. Its origin is the tip, and it points along -Z.",
         .changed = changed},
        {"show_arc: bool = true", offset + offsetof(archery, shows_arc),
         "Whether dots show where a drawn arrow would fly."},
        {0}});
}
