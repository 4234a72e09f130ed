#include "actor.h"

#include "engine/class.h"
#include "resources/tuning.h"

#include <string.h>

#define LONGEST_STEP (1.0f / 29.5f) // s; Heft's outcomes agree down to 30 Hz
#define LONGEST_DELTA 10.0f         // s
#define LATE_PRIORITY 100           // after the scripts that move platforms and give input

typedef struct save_header {
    uint64_t format; // tells classes and releases apart
    uint64_t checksum;
} save_header;

const heft_tuning *actor_tuning(const actor *self) {
    return tuning_values(self->tuning);
}

int64_t rounds_left(const heft_gun *gun, const heft_gun_def *def) {
    if (def->magazine == 0) {
        return -1;
    }
    return def->magazine > gun->spent ? def->magazine - gun->spent : 0;
}

bool actor_is_playing(const actor *self, const char *method) {
    if (!self->playing) {
        gd_error(gd_self(self), gd_format("%s needs it to be in the running scene tree", method));
    }
    return self->playing;
}

// Reports a failure once, until there is a success or another failure.
static void actor_report(actor *self, heft_status status) {
    if (status != HEFT_OK && status != self->last_status) {
        gd_error(gd_self(self), heft_status_text(status));
    }
    self->last_status = status;
}

static void *state_of(actor *self) {
    return (char *)self + self->kind->state_offset;
}

static void keep_before(actor *self) {
    memcpy((char *)self + self->kind->before_offset, state_of(self), self->kind->state_size);
}

static int64_t physics_frame(void) {
    return gd_to_int(GD_CALL(gd_singleton("Engine"), "get_physics_frames"));
}

static void advance(actor *self, float delta) {
    if (self->kind->prepare != NULL) {
        self->kind->prepare(self);
    }
    if (!self->playing || !(delta > 0)) {
        return;
    }
    keep_before(self);
    self->stepped_frame = physics_frame();
    uint32_t steps = (uint32_t)ceilf(heft_min(delta, LONGEST_DELTA) / LONGEST_STEP);
    heft_context context = {.world = view_begin(&self->view, self->mask),
                            .dt = heft_min(delta, LONGEST_DELTA) / (float)steps};
    for (uint32_t i = 0; i < steps; i++) {
        actor_report(self, self->kind->step(self, &context));
    }
}

static gd_value step(void *instance, const gd_value *arguments) {
    actor *self = instance;
    float delta = gd_to_float(arguments[0]);
    if (delta < 0 || delta > LONGEST_DELTA) {
        gd_error(gd_self(self), gd_format("delta in step must be from 0 to %g s, not %g",
                                          (double)LONGEST_DELTA, (double)delta));
    } else if (actor_is_playing(self, "step")) {
        advance(self, delta);
    }
    return GD_NIL;
}

static gd_value get_full_state(void *instance, const gd_value *arguments) {
    (void)arguments;
    actor *self = instance;
    return layout_read(self->kind->shown, state_of(self), &self->view);
}

static save_header header_for(const actor *self, const void *state) {
    const char *format = gd_format("%s %s", self->base.of->name, heft_version());
    return (save_header){heft_hash(self->kind->state_size, format, strlen(format)),
                         heft_hash(0, state, self->kind->state_size)};
}

static gd_value save_state(void *instance, const gd_value *arguments) {
    (void)arguments;
    actor *self = instance;
    save_header header = header_for(self, state_of(self));
    void *bytes;
    gd_value packed = gd_packed(GD_TYPE(PACKED_BYTE_ARRAY),
                                (uint32_t)(sizeof header + self->kind->state_size), &bytes);
    memcpy(bytes, &header, sizeof header);
    memcpy((char *)bytes + sizeof header, state_of(self), self->kind->state_size);
    return packed;
}

static gd_value restore_state(void *instance, const gd_value *arguments) {
    actor *self = instance;
    if (!actor_is_playing(self, "restore_state")) {
        return gd_bool(false);
    }
    const char *bytes = gd_items(arguments[0]);
    bool sound = gd_size(arguments[0]) == sizeof(save_header) + self->kind->state_size;
    if (sound) {
        save_header header = header_for(self, bytes + sizeof header);
        sound = memcmp(&header, bytes, sizeof header) == 0;
    }
    if (!sound) {
        gd_error(gd_self(self), "restore_state was given bytes that are damaged, or that another "
                                "class or another release of Heft saved");
        return gd_bool(false);
    }
    memcpy(state_of(self), bytes + sizeof(save_header), self->kind->state_size);
    if (self->kind->restored != NULL) {
        self->kind->restored(self);
    }
    keep_before(self);
    return gd_bool(true);
}

void actor_create(actor *self, const actor_kind *kind) {
    self->kind = kind;
    GD_CALL(gd_self(self), "set_physics_process_priority", LATE_PRIORITY);
    GD_CALL(gd_self(self), "set_process_priority", LATE_PRIORITY);
}

// A frame is drawn between the last two steps, unless the last tick had no step.
static float frame_blend(const actor *self) {
    if (self->stepped_frame != physics_frame()) {
        return 1;
    }
    gd_value fraction = GD_CALL(gd_singleton("Engine"), "get_physics_interpolation_fraction");
    return heft_clamp(gd_to_float(fraction), 0, 1);
}

void actor_notify(actor *self, int32_t what) {
    if (what == GD_ENTER_TREE && !gd_in_editor()) {
        self->playing = true;
        self->stepped_frame = -1;
        view_join(&self->view, gd_self(self));
    } else if (what == GD_READY && self->playing) {
        GD_CALL(gd_self(self), "set_physics_process", true);
        GD_CALL(gd_self(self), "set_process", true);
    } else if (what == GD_EXIT_TREE) {
        self->playing = false;
        view_leave(&self->view);
    } else if (what == GD_PHYSICS_PROCESS && self->playing && self->auto_step) {
        advance(self, gd_to_float(GD_CALL(gd_self(self), "get_physics_process_delta_time")));
    } else if (what == GD_PROCESS && self->playing) {
        self->kind->draw(self, frame_blend(self));
    }
}

void actor_add_members(void) {
    gd_class_add_methods((gd_method[]){
        {"step(delta: float)", step,
         "Steps it by [param delta] seconds. Turn [member auto_step] off to call this yourself, "
         "as for a rollback."},
        {"get_full_state() -> Dictionary", get_full_state,
         "A copy of its whole state, with the names and units of the C library's struct. Bodies "
         "are nodes, and angles are in radians."},
        {"save_state() -> PackedByteArray", save_state,
         "All that the next steps depend on. Bodies are remembered by their node paths, so it can "
         "be restored in another run of the same scene, with the same release of Heft."},
        {"restore_state(state: PackedByteArray) -> bool", restore_state,
         "Goes back to what [method save_state] gave. Bytes that are damaged give an error and "
         "[code]false[/code], and change nothing."},
        {0}});
    gd_class_add_properties((gd_property[]){
        {"tuning: HeftTuning", offsetof(actor, tuning),
         "Its numbers, which may be changed while it plays. With none, it has those of the action "
         "preset."},
        {"auto_step: bool = true", offsetof(actor, auto_step),
         "Whether it steps itself on each physics tick, after its script's [method "
         "Node._physics_process]."},
        {0}});
}
