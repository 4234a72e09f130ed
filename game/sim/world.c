// The physics world as the library sees it, and the events that come back from it.
#include "sim/inner.h"

// A body's tag holds its material in the low bits and its object above them, so that a hit needs no
// look-up.
#define TAG_MATERIAL_BITS 4
#define TAG_OBJECT_OFFSET 2u // wraps SIM_PLAYER to 0 and SIM_NOTHING to 1

#define SCORE_BREAK 10u
#define FALL_DEPTH 25.0f // m below the lowest thing at which the world ends

uint32_t world_tag(uint32_t object, level_material material) {
    return (object + TAG_OBJECT_OFFSET) << TAG_MATERIAL_BITS | (uint32_t)material;
}

// Nothing smashes through what still has health.
uint32_t world_object_flags(const sim_object *object) {
    const level_object *spec = object->spec;
    return (spec->material == LEVEL_WOOD ? HEFT_BODY_SOFT : 0u) |
           (spec->material == LEVEL_METAL ? HEFT_BODY_GLANCING : 0u) |
           (spec->breakable && object->health <= 0.0f ? HEFT_BODY_BREAKABLE : 0u) |
           (spec->climbable ? 0u : HEFT_BODY_UNCLIMBABLE) |
           (spec->surface ? HEFT_BODY_SURFACE : 0u) | (object->loose ? HEFT_BODY_PUSHABLE : 0u);
}

uint32_t sim_hit_object(const heft_hit *hit) {
    return (hit->material >> TAG_MATERIAL_BITS) - TAG_OBJECT_OFFSET;
}

static void keep_line(void *user, heft_debug_layer layer, heft_vec3 from, heft_vec3 to,
                      uint32_t rgb) {
    sim *s = user;
    *LIST_APPEND(s->lines) = (sim_line){from, to, rgb, layer};
}

void world_connect(sim *s) {
    s->world = *physics_queries(s->physics);
    s->inner->events = (heft_events){.items = s->inner->event_room, .capacity = SIM_EVENT_ROOM};
    s->inner->debug = (heft_debug_draw){s, keep_line};
}

heft_context world_context(sim *s, heft_body_id self) {
    return (heft_context){.world = &s->world,
                          .events = &s->inner->events,
                          .debug = s->debug ? &s->inner->debug : NULL,
                          .self = self,
                          .dt = sim_dt(s),
                          .tick = s->tick};
}

static bool befalls_the_actor(uint32_t type) {
    return type == HEFT_EVENT_STAGGER || type == HEFT_EVENT_HURT || type == HEFT_EVENT_DODGE ||
           type == HEFT_EVENT_DEATH;
}

void world_collect_events(sim *s, uint32_t actor) {
    heft_events *events = &s->inner->events;
    for (uint32_t i = 0; i < events->count; i++) {
        sim_event event = {.base = events->items[i], .actor = actor, .object = SIM_NOTHING};
        if (befalls_the_actor(event.base.type)) {
            if (actor != SIM_PLAYER) {
                continue; // an enemy's are told with the hit that caused them
            }
            event.object = actor;
        } else if (event.base.body && event.base.material >> TAG_MATERIAL_BITS) {
            event.object = sim_hit_object(&(heft_hit){.material = event.base.material});
        }
        event.base.material &= (1u << TAG_MATERIAL_BITS) - 1;
        *LIST_APPEND(s->events) = event;
    }
    events->count = 0;
}

sim_event *world_add_event(sim *s, uint32_t type, uint32_t object, heft_vec3 point) {
    const bool is_thing = object < s->level->objects.count && !s->objects[object].spec->enemy;
    sim_event *event = LIST_APPEND(s->events);
    *event = (sim_event){.base = {.type = type, .point = point, .strength = 1.0f},
                         .actor = object,
                         .object = object};
    event->base.material = is_thing ? s->objects[object].spec->material : LEVEL_FLESH;
    return event;
}

float world_bottom(const sim *s) {
    return s->inner->lowest - FALL_DEPTH;
}

void world_shake(sim *s, heft_vec3 cause, float size) {
    heft_shake_push(&s->player.shake, &s->tuning.heft.shake, heft_v3(0, -size, 0),
                    heft_distance(cause, s->player.camera.eye), 0.0f);
}

// A function of the time alone, so that no error builds up and every tick rate agrees.
heft_transform world_scripted_pose(const sim *s, const level_object *spec) {
    double time = (double)(s->tick - s->inner->start_tick) / s->hz;
    if (spec->reverse_every > 0.0f) {
        const double leg = (double)spec->reverse_every;
        time = leg - fabs(fmod(time, 2.0 * leg) - leg);
    }
    heft_angles turn = spec->turn;
    turn.yaw += (float)fmod((double)spec->spin * time, 2.0 * M_PI);
    return (heft_transform){heft_add_scaled(spec->at, spec->velocity, (float)time),
                            heft_quat_from_angles(turn)};
}

void world_remove_body(sim *s, sim_object *object) {
    physics_remove(s->physics, object->body);
    object->body = 0;
}

bool world_can_move(const level_object *spec) {
    return heft_dot(spec->velocity, spec->velocity) > 0.0f || spec->spin != 0.0f ||
           spec->rests_on.count || spec->opens_after.count;
}

world_weapons world_list_weapons(sim *s) {
    return (world_weapons){{{&s->player.axe, s->player.bow.arrows, 1, HEFT_MAX_ARROWS},
                            {s->player.extra_axes, NULL, HEFT_MAX_EXTRA_WEAPONS, 0}}};
}

void world_score_break(sim *s) {
    s->breaks++;
    s->score += SCORE_BREAK;
}
