#include "game/play.h"

#include <string.h>

const char *play_next_backend(const char *name) {
    uint32_t index = 0;
    while (name && strcmp(physics_backend_name(index++), name) != 0) {
    }
    const char *next = physics_backend_name(index);
    return next && strcmp(next, "simple") == 0 ? physics_backend_name(index + 1) : next;
}

void play_text(play *p, const char *backend, const char *keys) {
    play_text_at(p, backend, 0, keys);
}

void play_text_at(play *p, const char *backend, uint32_t hz, const char *keys) {
    char text[8192];
    const char *format = strstr(keys, "'heft'") ? "" : "'heft': 1, ";
    const int size = snprintf(text, sizeof text, "{%s%s}", format, keys);
    assert_between(size, 1, sizeof text - 1);
    for (char *c = strchr(text, '\''); c; c = strchr(c, '\'')) {
        *c = '"';
    }
    *p = (play){0};
    failure error;
    if (!level_parse(&p->game.level, text, (size_t)size, "test.json", &error)) {
        fail_msg("%s", error.text);
    }
    game_tuning tuning =
        game_tuning_preset(p->game.level.format >= 2 ? HEFT_PRESET_ACTION : HEFT_PRESET_DEFAULT);
    tuning_apply(&tuning, &p->game.level.tuning);
    p->sim = p->game.sim =
        sim_create(&p->game.level, &tuning, &(sim_options){.physics = backend, .hz = hz}, &error);
    if (!p->sim) {
        fail_msg("%s", error.text);
    }
}

void play_file(play *p, const char *path, const char *tuning_path, sim_options options) {
    *p = (play){0};
    failure error;
    if (!game_open(&p->game, path, tuning_path, &options, &error)) {
        fail_msg("%s", error.text);
    }
    p->sim = p->game.sim;
}

void play_end(play *p) {
    game_close(&p->game);
    free(p->events.items);
}

void play_tick(play *p) {
    sim_step_script(p->sim);
    for (uint32_t i = 0; i < p->sim->events.count; i++) {
        *LIST_APPEND(p->events) = p->sim->events.items[i];
    }
}

void play_until(play *p, double seconds) {
    while (p->sim->tick < level_tick_at(seconds, p->sim->hz)) {
        play_tick(p);
    }
}

static bool matches(const play *p, const sim_event *event, uint32_t type, const char *name) {
    return event->base.type == type &&
           (!name || strcmp(sim_object_name(p->sim, event->object), name) == 0);
}

uint32_t play_count(const play *p, uint32_t type, const char *name) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < p->events.count; i++) {
        count += matches(p, &p->events.items[i], type, name);
    }
    return count;
}

const sim_event *play_event(const play *p, uint32_t type, const char *name) {
    uint32_t i = 0;
    while (i < p->events.count && !matches(p, &p->events.items[i], type, name)) {
        i++;
    }
    if (i == p->events.count) {
        fail_msg("no event %u (%s) for %s", type, heft_event_name(type), name ? name : "anything");
    }
    return &p->events.items[i];
}

const sim_object *play_object(const play *p, const char *name) {
    uint32_t i = 0;
    while (i < p->game.level.objects.count && strcmp(sim_object_name(p->sim, i), name) != 0) {
        i++;
    }
    assert_true(i < p->game.level.objects.count);
    return &p->sim->objects[i];
}

const enemy *play_striker(const play *p) {
    const sim *s = p->sim;
    for (uint32_t i = 0; i < s->events.count; i++) {
        const sim_event *event = &s->events.items[i];
        if (event->base.type == HEFT_EVENT_HURT && event->actor < s->level->objects.count &&
            s->objects[event->actor].spec->enemy) {
            return &s->enemies.items[s->objects[event->actor].enemy].state;
        }
    }
    return NULL;
}

const enemy *play_nearest_foe(const play *p, float within) {
    const enemy *nearest = NULL;
    for (uint32_t i = 0; i < p->sim->enemies.count; i++) {
        const enemy *e = &p->sim->enemies.items[i].state;
        const float distance = heft_distance(e->feet, p->sim->player.motor.feet);
        if (e->kind != ENEMY_DUMMY && e->mode != ENEMY_DEAD && distance < within) {
            nearest = e;
            within = distance;
        }
    }
    return nearest;
}
