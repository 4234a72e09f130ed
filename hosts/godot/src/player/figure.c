#include "figure.h"

#include "show/skins.h"

#include <heft/socket.h>

// Internal children, such as the weapons, are not looked at.
static gd_value first_skeleton(gd_value node) {
    gd_value children = GD_CALL(node, "get_children");
    for (uint32_t i = 0, count = gd_size(children); i < count; i++) {
        gd_value child = GD_GET(children, i);
        gd_value found = gd_is(child, "Skeleton3D") ? child : first_skeleton(child);
        if (!gd_is_nil(found)) {
            return found;
        }
    }
    return GD_NIL;
}

gd_value figure_find_skeleton(const player *self) {
    gd_value chosen = gd_object(self->chosen_skeleton);
    return gd_is_nil(chosen) ? first_skeleton(gd_self(self)) : chosen;
}

static const char *bind_to(const player *self, puppet *to, gd_value skeleton, bool own,
                           const char **doubt) {
    if (!GD_ASK(skeleton, "is_inside_tree")) {
        return "it is not in the scene tree";
    }
    gd_affine frame = gd_to_affine(GD_CALL(gd_self(self), "get_global_transform"));
    gd_affine place = gd_affine_multiply(gd_affine_invert(gd_affine_rigid(gd_affine_pose(frame))),
                                         gd_to_affine(GD_CALL(skeleton, "get_global_transform")));
    float height = actor_tuning(&self->actor)->motor.height;
    return puppet_bind(to,
                       &(puppet_request){.skeleton = skeleton,
                                         .place = place,
                                         .bone_map = own ? GD_NIL : self->bone_map,
                                         .height = own || self->fits_model ? height : 0,
                                         .hides_held = self->actor.playing && self->shows_weapons},
                       doubt);
}

static const char *blame(const player *self, gd_value skeleton, const char *fault,
                         const char *doubt) {
    if (fault == NULL && doubt == NULL) {
        return NULL;
    }
    gd_value path = GD_ASK(skeleton, "is_inside_tree")
                        ? GD_CALL(gd_self(self), "get_path_to", skeleton)
                        : GD_CALL(skeleton, "get_name");
    return gd_format("the skeleton %s %s: %s", gd_to_text(path),
                     fault != NULL ? "cannot be animated" : "may be animated wrongly",
                     fault != NULL ? fault : doubt);
}

const char *figure_fault(const player *self) {
    gd_value skeleton = figure_find_skeleton(self);
    const char *doubt = NULL;
    const char *fault = gd_is_nil(skeleton)
                            ? NULL
                            : bind_to(self, gd_scratch(sizeof(puppet)), skeleton, false, &doubt);
    return blame(self, skeleton, fault, doubt);
}

void figure_show_hero(player *self, bool shown) {
    if (shown && gd_is_nil(gd_object(self->hero_model))) {
        self->hero_model = gd_to_id(prop_instantiate((prop_source){gd_self(self), GD_NIL, "hero"}));
    }
    GD_CALL(gd_object(self->hero_model), "set_visible", shown);
}

static void remove_hitboxes(player *self) {
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT && self->hitbox_ids[i] != 0; i++) {
        view_remove_capsule(&self->actor.view, self->hitbox_ids[i]);
        self->hitbox_ids[i] = 0;
    }
}

static void place_hitboxes(player *self) {
    heft_transform frames[HEFT_HITBOX_COUNT];
    if (self->hitbox_ids[0] == 0 ||
        heft_hitboxes_pose(&self->hitboxes, &self->now.animator.pose, frames) != HEFT_OK) {
        return;
    }
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT; i++) {
        const heft_hitbox *box = &self->hitboxes.boxes[i];
        view_capsule capsule = {.pose = frames[i],
                                .radius = box->radius,
                                .height = 2 * (box->half_height + box->radius),
                                .layers = self->now.hero.vitals.health > 0 ? self->layer : 0,
                                .flags = HEFT_BODY_HITBOX | HEFT_BODY_CHARACTER | HEFT_BODY_SOFT,
                                .part = box->part};
        view_set_capsule(&self->actor.view, self->hitbox_ids[i], &capsule);
    }
}

void figure_release(player *self) {
    remove_hitboxes(self);
    gd_free(self->puppet);
    self->puppet = NULL;
    gd_hold(&self->meshes, GD_NIL);
    self->figure_stale = true;
}

void figure_bind(player *self) {
    figure_release(self);
    self->figure_stale = false;
    self->puppet = gd_allocate(sizeof *self->puppet);
    gd_value skeleton = self->shows_model ? figure_find_skeleton(self) : GD_NIL;
    const char *doubt = NULL;
    const char *fault =
        gd_is_nil(skeleton) ? NULL : bind_to(self, self->puppet, skeleton, false, &doubt);
    if (fault != NULL || doubt != NULL) {
        (fault != NULL ? gd_error : gd_warning)(gd_self(self), blame(self, skeleton, fault, doubt));
    }
    bool built_in = self->shows_model && (gd_is_nil(skeleton) || fault != NULL);
    figure_show_hero(self, built_in);
    if (built_in) {
        skeleton = first_skeleton(gd_object(self->hero_model));
        fault = bind_to(self, self->puppet, skeleton, true, &doubt);
    }
    if (gd_is_nil(skeleton) || fault != NULL) {
        gd_free(self->puppet);
        self->puppet = NULL;
    } else {
        gd_hold(&self->meshes, skins_find(skeleton));
        heft_hitboxes_init(&self->hitboxes, &self->puppet->humanoid.rig);
    }
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT && self->puppet != NULL && self->has_hitboxes; i++) {
        self->hitbox_ids[i] = view_add_capsule(&self->actor.view, gd_self(self), i + 1);
    }
    figure_restart(self, true);
}

void figure_restart(player *self, bool keep) {
    player_state *now = &self->now;
    if (self->puppet == NULL) {
        now->animated &= keep && self->figure_stale;
        return;
    }
    const heft_rig *rig = &self->puppet->humanoid.rig;
    if (!keep || !now->animated ||
        heft_hash(0, rig, sizeof *rig) != heft_hash(0, &now->animator.rig, sizeof *rig)) {
        heft_motion motion = heft_player_motion(&now->hero, &self->tuning);
        now->animated = heft_animator_init(&now->animator, rig, &motion) == HEFT_OK;
        self->before.animator = now->animator;
    }
    place_hitboxes(self);
}

void figure_give_hands(const player *self, heft_player_input *input) {
    if (!self->now.animated) {
        return;
    }
    const heft_animator *animator = &self->now.animator;
    heft_transform frame = heft_player_transform(&self->now.hero);
    for (uint32_t side = HEFT_LEFT; side <= HEFT_RIGHT; side++) {
        input->local_hands[side] =
            heft_transform_relative(frame, heft_pose_grip(&animator->rig, &animator->pose, side));
    }
    input->local_back = heft_transform_relative(
        frame, heft_pose_socket(&animator->rig, &animator->pose, HEFT_SOCKET_AXE));
}

heft_status figure_step(player *self, const heft_context *context) {
    if (!self->now.animated) {
        return HEFT_OK;
    }
    heft_motion motion = heft_player_motion(&self->now.hero, &self->tuning);
    heft_clips clips = {.ability_count = self->tuning.abilities.count,
                        .abilities = self->animations};
    heft_status status = heft_animator_step_clips(&self->now.animator, &self->tuning.animator,
                                                  &motion, &clips, context);
    place_hitboxes(self);
    return status;
}
