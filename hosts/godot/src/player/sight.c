#include "sight.h"

#include "controls.h"

#define RETICLE_DOT 4.0f // pixels
#define RETICLE_RIM 1.0f

enum {
    PRESET_CENTER = 8,
    MOUSE_FILTER_IGNORE = 2
};

gd_value sight_camera(player *self) {
    gd_value chosen = gd_object(self->chosen_camera);
    gd_value own = gd_object(self->own_camera);
    if (!self->uses_camera || !gd_is_nil(chosen)) {
        GD_CALL(own, "queue_free");
        self->own_camera = 0;
        return self->uses_camera ? chosen : GD_NIL;
    }
    if (gd_is_nil(own)) {
        own = gd_new("Camera3D");
        self->own_camera = gd_to_id(own);
        prop_detach(own);
        GD_CALL(gd_self(self), "add_child", own, false, GD_INTERNAL_BACK);
        // An enemy that a script drives must not take the view from the user.
        if (self->control == CONTROL_INPUT_MAP) {
            GD_CALL(own, "make_current");
        }
    }
    return own;
}

static gd_value add_square(gd_value parent, float side, float shade) {
    gd_value square = gd_new("ColorRect");
    GD_CALL(square, "set_color", gd_colour(shade, shade, shade, 1));
    GD_CALL(square, "set_mouse_filter", MOUSE_FILTER_IGNORE);
    GD_CALL(square, "set_anchors_preset", PRESET_CENTER);
    GD_CALL(square, "set_begin", ((heft_vec2){-side / 2, -side / 2}));
    GD_CALL(square, "set_end", ((heft_vec2){side / 2, side / 2}));
    GD_CALL(parent, "add_child", square);
    return square;
}

static void draw_reticle(player *self, float opacity) {
    if (opacity > 0 && gd_is_nil(gd_object(self->reticle))) {
        gd_value layer = gd_new("CanvasLayer");
        gd_value rim = add_square(layer, RETICLE_DOT + 2 * RETICLE_RIM, 0);
        add_square(rim, RETICLE_DOT, 1);
        self->reticle = gd_to_id(rim);
        GD_CALL(gd_self(self), "add_child", layer, false, GD_INTERNAL_BACK);
    }
    GD_CALL(gd_object(self->reticle), "set_modulate", gd_colour(1, 1, 1, opacity));
}

heft_view sight_draw(player *self, float blend) {
    heft_view view = {.opacity = 1};
    gd_value camera = sight_camera(self);
    if (!GD_ASK(camera, "is_inside_tree")) {
        draw_reticle(self, 0);
        return view;
    }
    gd_value area = GD_CALL(GD_CALL(camera, "get_viewport"), "get_visible_rect");
    heft_vec2 size = gd_to_vector2(GD_GET(area, "size"));
    heft_view_input input = {.blend = blend,
                             .turn = controls_pending_turn(self),
                             .aspect = size.y > 0 ? heft_clamp(size.x / size.y, 0.25f, 4) : 0};
    heft_context context = {.world = view_begin(&self->actor.view, self->actor.mask),
                            .self = self->self};
    if (heft_player_view(&self->before.hero, &self->now.hero, &self->tuning, &input, &context,
                         &view) != HEFT_OK) {
        return (heft_view){.opacity = 1};
    }
    if (GD_ASK(camera, "is_physics_interpolated")) {
        GD_CALL(camera, "set_physics_interpolation_mode", GD_INTERPOLATION_OFF);
    }
    GD_CALL(camera, "set_global_transform", view.camera);
    GD_CALL(camera, "set_fov", heft_clamp(view.field_of_view / HEFT_DEGREE, 1, 179));
    GD_CALL(camera, "set_near", view.near_plane);
    self->reticle_opacity = view.reticle;
    bool current = GD_ASK(camera, "is_current");
    draw_reticle(self, current && self->shows_reticle ? view.reticle : 0);
    return current ? view : (heft_view){.opacity = 1};
}
