#include "stepping.h"

#include "controls.h"
#include "drawing.h"
#include "figure.h"
#include "loadout.h"
#include "presence.h"

static gd_affine node_place(const player *self) {
    return gd_to_affine(GD_CALL(gd_self(self), "get_global_transform"));
}

static void move_state(player *self, gd_affine place, bool anew) {
    heft_player *hero = &self->now.hero;
    float yaw = heft_direction_angles(gd_affine_vector(place, heft_v3(0, 0, -1))).yaw;
    heft_status status = anew ? heft_player_init(hero, &self->tuning, place.origin, yaw, self->seed)
                              : heft_player_teleport(hero, place.origin, yaw);
    if (status != HEFT_OK) {
        gd_error(gd_self(self),
                 gd_format("it cannot be put at %s. %s", gd_to_text(gd_vector3(place.origin)),
                           heft_status_text(status)));
    }
    if (anew) {
        self->now.random = heft_random_seed(self->seed);
    }
    if (status != HEFT_OK && !self->started) {
        heft_player_init(hero, &self->tuning, heft_v3(0, 0, 0), 0, self->seed);
    }
    self->started = true;
    figure_restart(self, false);
    self->before = self->now;
}

void stepping_place(player *self, gd_affine place, bool anew) {
    loadout_compose(self);
    move_state(self, place, anew);
    presence_update(self);
    GD_CALL(gd_self(self), "reset_physics_interpolation");
}

void stepping_enter(player *self) {
    self->figure_stale = true;
    loadout_compose(self);
    move_state(self, node_place(self), !self->started);
    presence_enter(self);
}

void stepping_leave(player *self) {
    controls_stop(self);
    figure_release(self);
    presence_leave(self);
}

// Brings in what scripts have done to the node since the last step.
static void catch_up(player *self) {
    if (presence_was_moved(self)) {
        stepping_place(self, node_place(self), false);
    }
    if (self->figure_stale) {
        figure_bind(self);
    }
}

static void prepare(void *instance) {
    player *self = instance;
    loadout_compose(self);
    loadout_ask(self);
    if (self->actor.playing) {
        catch_up(self);
        controls_read(self);
    }
}

heft_context stepping_begin(player *self, event_buffer *buffer) {
    loadout_compose(self);
    catch_up(self);
    heft_context context = {
        .world = view_begin(&self->actor.view, self->actor.mask),
        .self = self->self,
        .dt = gd_to_float(GD_CALL(gd_self(self), "get_physics_process_delta_time")),
        .tick = self->now.hero.tick};
    context.dt = context.dt > 0 ? heft_min(context.dt, HEFT_MAX_DT) : HEFT_MAX_DT;
    events_open(buffer, &context);
    return context;
}

void stepping_finish(player *self, const heft_context *context, const heft_damage *blow) {
    presence_update(self);
    for (uint32_t i = 0; i < context->events->count; i++) {
        const heft_event *event = &context->events->items[i];
        gd_value details = events_send(&self->actor, event, &self->now.random, context->dt);
        loadout_tell(self, event, details);
        if (event->type == HEFT_EVENT_HURT && blow != NULL) {
            GD_SET(details, "damage", blow->health);
            GD_SET(details, "poise", blow->poise);
        }
    }
}

// What a script sets lasts until it sets it again; what it asks for counts once.
static heft_player_input take_input(player *self) {
    heft_player_input input = self->input;
    self->input = (heft_player_input){
        .move = input.move, .held = input.held, .facing = input.facing, .camera = input.camera};
    input.forbid |= self->forbidden;
    figure_give_hands(self, &input);
    return input;
}

static heft_status step(void *instance, heft_context *context) {
    player *self = instance;
    event_buffer buffer;
    events_open(&buffer, context);
    context->self = self->self;
    context->tick = self->now.hero.tick;
    heft_player_input input = take_input(self);
    heft_status status = heft_player_step(&self->now.hero, &self->tuning, &input, context);
    if (status == HEFT_OK) {
        status = figure_step(self, context);
        stepping_finish(self, context, NULL);
        loadout_tell_step(self, context->dt);
    }
    return status;
}

static void restored(void *instance) {
    player *self = instance;
    if (self->figure_stale) {
        figure_bind(self);
    }
    figure_restart(self, true);
    presence_update(self);
}

static void draw(void *instance, float blend) {
    catch_up(instance);
    drawing_draw(instance, blend);
}

const actor_kind player_kind = {.state_offset = offsetof(player, now),
                                .state_size = sizeof(player_state),
                                .before_offset = offsetof(player, before),
                                .shown = &layout_heft_player,
                                .prepare = prepare,
                                .step = step,
                                .restored = restored,
                                .draw = draw};
