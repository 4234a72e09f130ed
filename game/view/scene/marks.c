#include "view/scene/marks.h"

#include "view/scene/ambience.h"

#define SCAR_LIFE 25.0f  // s
#define SCAR_LIFT 0.006f // m off the surface
#define TRACER_LIFE 0.11f
#define TRACER_RANGE 60.0f // m that a miss is drawn for

// The pale ring of chipped surface round the dark hole.
static const uint32_t scar_rims[LEVEL_MATERIAL_COUNT] = {0xe8dcc4, 0xe8bb78, 0xdfe5ea, 0xffffff};

static void add_scar(marks *m, const sim *s, const heft_event *hit) {
    heft_transform body;
    if ((hit->flags & (HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS)) || hit->material >= LEVEL_FLESH ||
        !s->world.body_pose(s->world.user, hit->body, &body)) {
        return;
    }
    const heft_quat facing = heft_quat_between(heft_v3(0.0f, 0.0f, 1.0f), hit->normal);
    const heft_quat twist = heft_quat_about(heft_v3(0.0f, 0.0f, 1.0f), (float)(m->scars_made % 7));
    const heft_transform pose = {heft_add_scaled(hit->point, hit->normal, SCAR_LIFT),
                                 heft_quat_multiply(facing, twist)};
    m->scars[m->scars_made++ % MOST_SCARS] =
        (scar){hit->body,    heft_transform_relative(body, pose),
               pose,         pose,
               sim_time(s),  hit->detail == HEFT_WEAPON_AXE ? 0.11f : 0.075f,
               hit->material};
}

static void follow_body(scar *mark, const sim *s) {
    heft_transform body;
    if (sim_time(s) - mark->born > SCAR_LIFE ||
        !s->world.body_pose(s->world.user, mark->body, &body)) {
        mark->body = 0;
        return;
    }
    mark->previous = mark->pose;
    mark->pose = heft_transform_multiply(body, mark->on_body);
}

void marks_observe(marks *m, const sim *s) {
    for (int i = 0; i < MOST_SCARS; i++) {
        if (m->scars[i].body != 0) {
            follow_body(&m->scars[i], s);
        }
    }
    for (uint32_t i = 0; i < s->events.count; i++) {
        const heft_event *event = &s->events.items[i].base;
        if (event->type == HEFT_EVENT_SHOT) {
            m->tracers[m->tracers_made++ % MOST_TRACERS] = (tracer){
                event->point, heft_add_scaled(event->point, event->direction, TRACER_RANGE),
                sim_time(s) - 1.0 / s->hz};
        } else if (event->type == HEFT_EVENT_HIT) {
            // What a hit does to a structure shows in its shape.
            const uint32_t object = s->events.items[i].object;
            if (object >= s->level->objects.count || !s->objects[object].structure) {
                add_scar(m, s, event);
            }
            if (event->detail == HEFT_WEAPON_GUN) {
                m->tracers[(m->tracers_made - 1) % MOST_TRACERS].to = event->point;
            }
        }
    }
}

static void draw_scar(const scar *mark, const showing *show) {
    const float alpha = heft_ease(SCAR_LIFE - (float)(show->time - mark->born));
    const heft_transform pose = heft_transform_blend(mark->previous, mark->pose, show->shot.blend);
    ambience_draw_flat(show, SPRITE_SCAR, pose, 1.7f * mark->radius,
                       shine(scar_rims[mark->material], 0.6f, 0.55f * alpha));
    ambience_draw_flat(show, SPRITE_SCAR, pose, mark->radius, shine(0x2a211c, 1.0f, 0.95f * alpha));
}

// Its tail chases its head, so that it reads as a shot at any range.
static void draw_tracer(const tracer *shot, const showing *show) {
    const float age = (float)(show->time - shot->born) / TRACER_LIFE;
    if (age >= 0.0f && age < 1.0f) {
        renderer_streak(show->r, SPRITE_BAND, heft_lerp(shot->from, shot->to, age * age * age),
                        heft_lerp(shot->from, shot->to, heft_min(4.0f * age, 1.0f)),
                        0.012f + 0.014f * age, shine(0xffb850, 5.0f, 1.0f - age * age));
    }
}

void marks_draw(const marks *m, const showing *show) {
    for (int i = 0; i < MOST_SCARS; i++) {
        if (m->scars[i].body != 0) {
            draw_scar(&m->scars[i], show);
        }
    }
    for (uint32_t i = 0; i < MOST_TRACERS && i < m->tracers_made; i++) {
        draw_tracer(&m->tracers[i], show);
    }
}
