#include "drawing.h"

#include "sight.h"

#include <heft/socket.h>

#define INSIDE_HEAD 0.6f // of the camera's way in, from which the view is first person
#define TOO_FAINT \
    0.35f // opacity below which it only casts a shadow, since not every renderer fades

enum {
    SHADOWS_ON = 1,
    SHADOWS_ONLY = 3
};

typedef struct frame {
    player *self;
    float blend;
    heft_view view;
    bool inside;  // first person
    bool carries; // what it carries is drawn
    heft_rig rig;
    heft_pose pose;
} frame;

static heft_transform grip(const frame *f, uint32_t side) {
    return heft_pose_grip(&f->rig, &f->pose, side);
}

static heft_transform socket(const frame *f, uint32_t which) {
    return heft_pose_socket(&f->rig, &f->pose, which);
}

static void show_if(const frame *f, bool shown, prop *which, gd_value scene, const char *built_in,
                    heft_transform pose) {
    if (shown) {
        prop_show(which, (prop_source){gd_self(f->self), scene, built_in}, gd_affine_rigid(pose));
    } else {
        prop_hide(which);
    }
}

static void draw_axe(const frame *f, uint32_t index) {
    player *self = f->self;
    const heft_player *hero = &self->now.hero;
    const heft_axe *was = player_axe(&self->before.hero, index);
    const heft_axe *axe = player_axe(hero, index);
    bool owned = index == 0 ? !self->tuning.player.no_axe : index <= self->tuning.loadout.axe_count;
    bool held = axe->state == HEFT_AXE_HELD;
    heft_vec3 pivot = heft_transform_point(heft_transform_invert(axe->pose), axe->centre);
    heft_transform pose = prop_blend_about(was->pose, axe->pose, pivot, f->blend);
    if (held && was->state == HEFT_AXE_HELD && owned && f->carries) {
        bool chosen =
            hero->stance == HEFT_WEAPON_AXE ? player_weapon_index(hero) == index : index == 0;
        float stowed = chosen ? heft_mix(self->before.hero.stowed, hero->stowed, f->blend) : 1;
        pose = heft_transform_blend(grip(f, HEFT_RIGHT), socket(f, HEFT_SOCKET_AXE),
                                    heft_ease(stowed));
    }
    show_if(f, owned && (f->carries || !held), &self->axes[index], self->axe_scene, "axe", pose);
}

static heft_transform gun_in_view(const frame *f) {
    heft_transform held = heft_transform_blend(player_gun(&f->self->before.hero)->pose,
                                               player_gun(&f->self->now.hero)->pose, f->blend);
    return heft_transform_multiply(f->view.camera, held);
}

static void draw_gun(const frame *f) {
    player *self = f->self;
    float raised = heft_mix(player_gun(&self->before.hero)->raised,
                            player_gun(&self->now.hero)->raised, f->blend);
    bool owned = !self->tuning.player.no_gun || self->tuning.loadout.gun_count > 0;
    heft_transform pose = f->inside
                              ? gun_in_view(f)
                              : heft_transform_blend(socket(f, HEFT_SOCKET_GUN),
                                                     grip(f, HEFT_RIGHT), heft_ease(2 * raised));
    show_if(f, owned && (f->inside ? raised > 0 : f->carries), &self->gun, self->gun_scene, "gun",
            pose);
}

static void draw_bow(const frame *f) {
    player *self = f->self;
    const heft_player *hero = &self->now.hero;
    bool out = hero->stance == HEFT_WEAPON_BOW;
    uint32_t index = out ? player_weapon_index(hero) : 0;
    bool shown = f->carries && (!self->tuning.player.no_bow || self->tuning.loadout.bow_count > 0);
    heft_vec3 fingers = grip(f, HEFT_RIGHT).position;
    archery_draw(&self->archery,
                 &(archery_frame){.parent = gd_self(self),
                                  .before = &self->before.hero.bow,
                                  .after = &hero->bow,
                                  .def = index == 0 ? &self->tuning.bow
                                                    : &self->tuning.loadout.bows[index - 1],
                                  .blend = f->blend,
                                  .visible = shown,
                                  .out = out,
                                  .aims = self->uses_camera,
                                  .grip = out ? grip(f, HEFT_LEFT) : socket(f, HEFT_SOCKET_BOW),
                                  .fingers = &fingers});
    show_if(f, shown && gd_is_nil(self->archery.bow_scene), &self->quiver, GD_NIL, "quiver",
            socket(f, HEFT_SOCKET_QUIVER));
}

// Godot draws a node below the player where it has interpolated the player to be.
static gd_affine skeleton_as_drawn(const frame *f, gd_value skeleton) {
    gd_value node = gd_self(f->self);
    gd_affine place = gd_to_affine(GD_CALL(skeleton, "get_global_transform"));
    if (!GD_ASK(node, "is_physics_interpolated_and_enabled") ||
        !GD_ASK(node, "is_ancestor_of", skeleton)) {
        return place;
    }
    gd_affine now = gd_to_affine(GD_CALL(node, "get_global_transform"));
    gd_affine drawn = gd_to_affine(GD_CALL(node, "get_global_transform_interpolated"));
    return gd_affine_multiply(drawn, gd_affine_multiply(gd_affine_invert(now), place));
}

static void fade_meshes(player *self, float fade) {
    if (fade == self->fade) {
        return;
    }
    bool ghostly = 1 - fade < TOO_FAINT;
    for (uint32_t i = gd_size(self->meshes); i-- > 0;) {
        gd_value mesh = GD_GET(self->meshes, i);
        GD_CALL(mesh, "set_transparency", ghostly ? 0.0f : fade);
        if (ghostly != self->ghostly) {
            GD_CALL(mesh, "set_cast_shadows_setting", ghostly ? SHADOWS_ONLY : SHADOWS_ON);
        }
    }
    self->fade = fade;
    self->ghostly = ghostly;
}

static void draw_figure(const frame *f) {
    player *self = f->self;
    gd_value skeleton = gd_object(self->puppet->skeleton);
    if (!GD_ASK(skeleton, "is_inside_tree")) {
        self->figure_stale = true;
        return;
    }
    heft_pose pose = f->pose;
    puppet_frame written = {&pose, gd_affine_invert(skeleton_as_drawn(f, skeleton))};
    float size = 1;
    heft_transform gun = gun_in_view(f);
    if (f->inside && player_gun(&self->now.hero)->raised > 0 && self->shows_weapons &&
        heft_pose_on_gun(&f->rig, gun, &pose, &size) == HEFT_OK) {
        gd_affine about_grip = gd_affine_make(heft_transform_at(heft_scale(gun.position, 1 - size)),
                                              heft_v3(size, size, size));
        written.to_skeleton = gd_affine_multiply(written.to_skeleton, about_grip);
        written.arms_only = true;
    }
    puppet_write(self->puppet, &written);
    float fade = f->inside ? 1 : 1 - f->view.opacity;
    fade_meshes(self, written.arms_only ? 0 : fade);
}

void drawing_draw(player *self, float blend) {
    frame f = {self, blend, sight_draw(self, blend)};
    f.inside = f.view.first_person > INSIDE_HEAD;
    bool figured = self->puppet != NULL && self->now.animated;
    f.carries = figured && !f.inside && f.view.opacity >= TOO_FAINT;
    if (figured) {
        f.rig = self->now.animator.rig;
        f.pose = self->before.animator.pose;
        heft_pose_blend(&f.pose, &self->now.animator.pose, blend);
        draw_figure(&f);
    }
    if (self->shows_weapons) {
        for (uint32_t i = 0; i < PLAYER_AXES; i++) {
            draw_axe(&f, i);
        }
        draw_gun(&f);
        draw_bow(&f);
    }
}

void drawing_drop(player *self) {
    for (uint32_t i = 0; i < PLAYER_AXES; i++) {
        prop_drop(&self->axes[i]);
    }
    prop_drop(&self->gun);
    prop_drop(&self->quiver);
    archery_drop(&self->archery);
}
