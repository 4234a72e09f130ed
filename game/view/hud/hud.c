#include "view/hud/parts.h"

#define TRAIL_DELAY 0.45f     // s after a hit before a bar's tail drains
#define TRAIL_RATE 0.9f       // of the bar a second
#define HURT_TIME 0.7f        // s
#define BURST_GAP 0.2f        // s
#define GOLDEN_ANGLE 2.39996f // rad; its multiples never bunch

struct hud {
    canvas *canvas;
    hud_memory memory;
};

hud *hud_create(failure *error) {
    canvas *c = canvas_create(error);
    if (!c) {
        return NULL;
    }
    hud *h = memory_take(1, sizeof *h);
    h->canvas = c;
    hud_reset(h);
    return h;
}

void hud_destroy(hud *h) {
    if (h) {
        canvas_destroy(h->canvas);
        free(h->memory.enemy_trails.items);
        free(h);
    }
}

void hud_reset(hud *h) {
    free(h->memory.enemy_trails.items);
    h->memory = (hud_memory){.hit_age = HUD_LONG_AGO,
                             .hurt_age = HUD_LONG_AGO,
                             .checkpoint_age = HUD_LONG_AGO,
                             .respawn_age = HUD_LONG_AGO};
}

canvas *hud_canvas(hud *h) {
    return h->canvas;
}

static void grow_older(hud_memory *memory, float dt) {
    float *const ages[] = {&memory->hit_age, &memory->hurt_age, &memory->checkpoint_age,
                           &memory->respawn_age, &memory->title_age};
    for (size_t i = 0; i < COUNT_OF(ages); i++) {
        *ages[i] += dt;
    }
    for (size_t i = 0; i < HUD_MOST_NUMBERS; i++) {
        memory->numbers[i].age += dt;
        memory->numbers[i].since_hit += dt;
    }
}

// A burst on one target adds up in one number, where many small ones would be a blur.
static hud_number *number_for(hud_memory *memory, const sim_event *hit) {
    hud_number *last = &memory->numbers[(memory->number_count - 1) % HUD_MOST_NUMBERS];
    if (last->damage > 0 && last->object == hit->object && last->since_hit < BURST_GAP) {
        return last;
    }
    const uint32_t slot = memory->number_count++ % HUD_MOST_NUMBERS;
    memory->numbers[slot] =
        (hud_number){.object = hit->object, .drift = cosf((float)slot * GOLDEN_ANGLE)};
    return &memory->numbers[slot];
}

static void note_hit(hud_memory *memory, const sim_event *hit) {
    hud_number *number = number_for(memory, hit);
    number->at = hit->base.point;
    number->damage += hit->damage;
    number->critical = hit->critical;
    number->since_hit = 0;
    memory->hit_age = 0;
    memory->hit_colour = hit->critical ? THEME_GOLD : THEME_PAPER;
}

static void note_event(hud_memory *memory, const sim_event *event) {
    const uint32_t type = event->base.type;
    const bool on_player = event->object == SIM_PLAYER;
    if (type == HEFT_EVENT_HIT && !on_player && event->damage > 0) {
        note_hit(memory, event);
    } else if (type == HEFT_EVENT_DEATH && !on_player) {
        memory->hit_colour = THEME_RED;
    } else if (type == HEFT_EVENT_HURT && on_player) {
        memory->hurt_age = 0;
    } else if (type == SIM_EVENT_CHECKPOINT) {
        memory->checkpoint_age = 0;
    } else if (type == SIM_EVENT_RESPAWN && on_player) {
        memory->respawn_age = 0;
    }
}

static void drain(float *trail, float share, float since_hit, float dt) {
    *trail = heft_max(share, *trail - (since_hit > TRAIL_DELAY ? TRAIL_RATE * dt : 0));
}

static void drain_trails(hud_memory *memory, const sim *s, float dt) {
    drain(&memory->player_trail, hud_player_health(s), s->player.vitals.since_hit, dt);
    while (memory->enemy_trails.count < s->enemies.count) {
        *LIST_APPEND(memory->enemy_trails) = 1;
    }
    for (uint32_t i = 0; i < s->enemies.count; i++) {
        const enemy *e = &s->enemies.items[i].state;
        drain(&memory->enemy_trails.items[i], e->vitals.health / e->whole.health,
              e->vitals.since_hit, dt);
    }
}

void hud_observe(hud *h, const sim *s) {
    const float dt = 1.0f / (float)s->hz;
    grow_older(&h->memory, dt);
    for (uint32_t i = 0; i < s->events.count; i++) {
        note_event(&h->memory, &s->events.items[i]);
    }
    drain_trails(&h->memory, s, dt);
    hud_follow_prompt(&h->memory.prompt, s, dt);
}

static void draw_pain(const hud_scene *scene) {
    const float flash = hud_remaining(scene->memory->hurt_age, HURT_TIME);
    const float danger = heft_clamp(1 - hud_player_health(scene->sim) / HUD_LOW_HEALTH, 0, 1);
    const float heartbeat = 0.6f + 0.15f * sinf((float)fmod(sim_time(scene->sim), 1) * 2 * HEFT_PI);
    canvas_vignette(scene->canvas, theme_fade(THEME_BLOOD, heft_max(flash, danger * heartbeat)));
}

void hud_draw(hud *h, const sim *s, const hud_frame *frame) {
    const hud_scene scene = {.canvas = h->canvas,
                             .size = canvas_begin(h->canvas, (int)frame->width, (int)frame->height),
                             .sim = s,
                             .memory = &h->memory,
                             .frame = frame,
                             .caps = frame->caps ? frame->caps : &cap_set_default};
    draw_pain(&scene);
    hud_draw_markers(&scene);
    if (s->outcome == SIM_PLAYING) {
        hud_draw_reticle(&scene);
        hud_draw_status(&scene);
        hud_draw_controls(&scene);
        hud_draw_prompt(&scene);
        hud_draw_banners(&scene);
    }
    hud_draw_outcome(&scene);
    canvas_end(h->canvas);
}
