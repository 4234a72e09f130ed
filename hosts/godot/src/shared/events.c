#include "events.h"

#include "engine/class.h"
#include "resources/tuning.h"

#include <heft/ledge.h>

#include <string.h>

#define STRIKE_SPEED 3.0f    // m/s that a hit gives a rigid body, at most
#define STRIKE_IMPULSE 30.0f // N s, at most

static const char *const attacks[] = {"", "shot", "throw", "return", "swing", "heavy"};

void events_open(event_buffer *buffer, heft_context *context) {
    buffer->events = (heft_events){.items = buffer->items, .capacity = EVENTS_CAPACITY};
    context->events = &buffer->events;
}

// The trace's words, where it has a word for a number.
static void add_words(gd_value details, const heft_event *event) {
    static const char *const weapons[] = {"axe", "arrow", "gun", "fist"};
    bool of_weapon = event->type == HEFT_EVENT_HIT || event->type == HEFT_EVENT_STICK ||
                     event->type == HEFT_EVENT_GLANCE;
    GD_SET(details, "weapon_index", event->weapon / HEFT_WEAPON_NUMBER(0, 1));
    GD_SET(details, "weapon",
           of_weapon && event->detail < HEFT_COUNT_OF(weapons) ? weapons[event->detail] : "");
    GD_SET(details, "attack", event->attack < HEFT_COUNT_OF(attacks) ? attacks[event->attack] : "");
    GD_SET(details, "part", event->part != HEFT_PART_NONE ? heft_part_name(event->part) : "");
    if (event->type == HEFT_EVENT_LEDGE_REFUSED) {
        GD_SET(details, "reason", heft_refusal_name(event->detail));
    }
}

// Brings a rigid body up to `speed` along the event's direction, with an impulse of at most `most`.
static void push(gd_value body, const heft_event *event, float speed, float most, bool at_point) {
    if (!gd_is(body, "RigidBody3D")) {
        return;
    }
    heft_vec3 velocity = gd_to_vector3(GD_CALL(body, "get_linear_velocity"));
    float lack = speed - heft_dot(velocity, event->direction);
    float impulse = heft_clamp(lack * gd_to_float(GD_CALL(body, "get_mass")), 0, most);
    heft_vec3 along = heft_scale(event->direction, impulse);
    if (at_point) {
        heft_vec3 origin = gd_to_vector3(GD_CALL(body, "get_global_position"));
        GD_CALL(body, "apply_impulse", along, heft_subtract(event->point, origin));
    } else {
        GD_CALL(body, "apply_central_impulse", along);
    }
}

static void roll_damage(const actor *self, gd_value target, const heft_event *hit,
                        heft_random *random, gd_value details) {
    heft_stats defence = {0};
    if (GD_ASK(target, "is_class", "HeftPlayer")) {
        defence = tuning_values(GD_CALL(target, "get_tuning"))->stats;
    }
    heft_damage damage = {0};
    heft_damage_roll(&actor_tuning(self)->stats, &defence, hit->blow, random, &damage);
    GD_SET(details, "damage", damage.health);
    GD_SET(details, "poise", damage.poise);
    GD_SET(details, "critical", gd_bool(damage.critical != 0));
}

static void deliver_hit(gd_value body, gd_value target, gd_value details) {
    if (GD_ASK(target, "is_class", "HeftPlayer")) {
        gd_value blow[] = {GD_GET(details, "damage"), GD_GET(details, "poise"),
                           GD_GET(details, "direction")};
        gd_later(target, "hurt", blow, HEFT_COUNT_OF(blow));
    }
    if (gd_scripted(target, "_heft_hit")) {
        gd_later(target, "_heft_hit", &details, 1);
    }
    gd_value breakable = gd_is_nil(body) ? GD_NIL : GD_CALL(body, "get_meta", EVENTS_TAKER_META, 0);
    gd_later(gd_object((gd_id)gd_to_int(breakable)), "take_hit", &details, 1);
}

gd_value events_send(actor *self, const heft_event *event, heft_random *random, float dt) {
    gd_value node = gd_self(self);
    gd_value body = view_node(&self->view, event->body);
    gd_value details = layout_read(&layout_heft_event, event, &self->view);
    GD_SET(details, "number", event->type);
    gd_value arguments[] = {gd_string(heft_event_name(event->type)), details};
    GD_SET(details, "type", arguments[0]);
    GD_SET(details, "source", node);
    add_words(details, event);
    gd_emit(node, "event", arguments, HEFT_COUNT_OF(arguments));
    if (event->type == HEFT_EVENT_HIT) {
        gd_value target = event->owner != 0 ? view_node(&self->view, event->owner) : body;
        roll_damage(self, target, event, random, details);
        if (self->applies_hits && event->blow.scale > 0) {
            push(body, event, STRIKE_SPEED, STRIKE_IMPULSE, true);
            deliver_hit(body, target, details);
        }
    } else if (event->type == HEFT_EVENT_SHOVE && self->applies_hits) {
        push(body, event, event->speed, INFINITY, false);
    } else if (event->type == HEFT_EVENT_PUSH && self->applies_hits) {
        push(body, event, event->speed, self->push_force * dt, false);
    }
    return details;
}

heft_event events_read(gd_value details) {
    gd_value blow = GD_GET(details, "blow");
    heft_event event = {.type = gd_to_count(GD_GET(details, "number")),
                        .detail = gd_to_count(GD_GET(details, "detail")),
                        .flags = gd_to_count(GD_GET(details, "flags")),
                        .point = gd_to_vector3(GD_GET(details, "point")),
                        .normal = gd_to_vector3(GD_GET(details, "normal")),
                        .direction = gd_to_vector3(GD_GET(details, "direction")),
                        .speed = gd_to_float(GD_GET(details, "speed")),
                        .strength = gd_to_float(GD_GET(details, "strength")),
                        .blow = {gd_to_float(GD_GET(blow, "scale")),
                                 gd_to_float(GD_GET(blow, "bonus")),
                                 gd_to_float(GD_GET(blow, "poise"))},
                        .late = gd_to_float(GD_GET(details, "late")),
                        .id = (uint64_t)gd_to_int(GD_GET(details, "id"))};
    const char *attack = gd_to_text(GD_GET(details, "attack"));
    for (uint32_t i = 0; i < HEFT_COUNT_OF(attacks); i++) {
        if (strcmp(attack, attacks[i]) == 0) {
            event.attack = i;
        }
    }
    return event;
}

void events_add_members(void) {
    gd_class_add_signals((gd_method[]){
        {"event(type: String, details: Dictionary)", NULL,
         "Emitted after a step for each thing that happened in it, such as [code]jump[/code], "
         "[code]throw[/code], [code]hit[/code], [code]catch[/code] or [code]break[/code].\n"
         "[param details] has [code]body[/code] (a node or null), [code]source[/code], "
         "[code]point[/code], [code]normal[/code], [code]direction[/code], [code]speed[/code], "
         "[code]strength[/code] (0 to 1, for sound and particles), [code]rumble[/code] and "
         "[code]id[/code]. A hit also has [code]weapon[/code], [code]attack[/code], "
         "[code]part[/code], [code]damage[/code], [code]poise[/code] and [code]critical[/code]."},
        {0}});
    gd_class_add_properties((gd_property[]){
        {"applies_hits: bool = true", offsetof(actor, applies_hits),
         "Whether it hurts players, breaks breakables, pushes rigid bodies and calls "
         "[code]_heft_hit(details)[/code] on a body that has such a method. Turn it off to apply "
         "events yourself, or while stepping again after a rollback."},
        {"collision_mask: int = 1", offsetof(actor, mask), "The physics layers that it meets.",
         .hint = GD_HINT_LAYERS},
        {0}});
}
