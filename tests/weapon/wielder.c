#include "weapon/wielder.h"

#define PATIENCE 10 // s

static uint32_t ticks_in(const scene *s, float seconds) {
    return (uint32_t)lroundf(seconds * (float)s->hz);
}

thrower thrower_make(scene *s) {
    thrower t = {.s = s, .def = heft_axe_default_def()};
    t.input.owner = heft_transform_at(heft_v3(0, 0, 0));
    t.input.hand = heft_transform_at(heft_v3(0.3f, 1.2f, -0.2f));
    assert_ok(heft_axe_init(&t.axe));
    return t;
}

void thrower_step(thrower *t) {
    scene_run_until(t->s, INFINITY);
    assert_ok(heft_axe_step(&t->axe, &t->def, &t->input, &t->s->context));
    t->input.start_throw = t->input.start_swing = t->input.recall = t->input.cancel = false;
}

void thrower_wait(thrower *t, float seconds) {
    for (uint32_t i = ticks_in(t->s, seconds); i > 0; i--) {
        thrower_step(t);
    }
}

float thrower_await(thrower *t, heft_axe_state state) {
    uint32_t ticks = 0;
    for (; t->axe.state != state; ticks++) {
        assert_true(ticks < PATIENCE * t->s->hz);
        thrower_step(t);
    }
    return (float)ticks / (float)t->s->hz;
}

void thrower_throw(thrower *t, heft_vec3 target) {
    t->input.target = target;
    t->input.start_throw = true;
    for (uint32_t ticks = 0; t->axe.state == HEFT_AXE_HELD; ticks++) {
        assert_true(ticks < PATIENCE * t->s->hz);
        thrower_step(t);
    }
}

float thrower_recall(thrower *t) {
    t->input.recall = true;
    const float time = thrower_await(t, HEFT_AXE_HELD);
    return time -
           scene_event(t->s, HEFT_EVENT_CATCH, scene_count(t->s, HEFT_EVENT_CATCH) - 1)->late;
}

archer archer_make(scene *s) {
    archer a = {.s = s, .def = heft_bow_default_def(), .input = {.out = true, .sighted = true}};
    assert_ok(heft_bow_init(&a.bow));
    return a;
}

static void archer_step(archer *a) {
    scene_run_until(a->s, INFINITY);
    assert_ok(heft_bow_step(&a->bow, &a->def, &a->input, &a->s->context));
}

void archer_wait(archer *a, float seconds) {
    archer_step(a);
    for (uint32_t i = ticks_in(a->s, seconds); i > 1; i--) {
        archer_step(a);
    }
}

void archer_draw(archer *a, heft_vec3 target, float seconds) {
    a->input.target = target;
    a->input.draw = true;
    archer_wait(a, seconds);
}

heft_event archer_loose(archer *a) {
    const uint32_t before = scene_count(a->s, HEFT_EVENT_HIT);
    a->input.draw = false;
    for (uint32_t ticks = 0; scene_count(a->s, HEFT_EVENT_HIT) == before; ticks++) {
        assert_true(ticks < PATIENCE * a->s->hz);
        archer_step(a);
    }
    return *scene_event(a->s, HEFT_EVENT_HIT, before);
}

heft_body_id add_wall(scene *s, float z, uint32_t flags) {
    return scene_tagged_box(s, heft_v3(8, 8, 1), heft_transform_at(heft_v3(0, 4, z - 0.5f)), 7,
                            flags);
}

heft_body_id add_cube(scene *s, heft_vec3 centre, float size, uint32_t flags) {
    return scene_tagged_box(s, heft_v3(size, size, size), heft_transform_at(centre), 3, flags);
}

heft_body_id add_enemy(scene *s, heft_vec3 feet) {
    return scene_capsule(s, feet, 0.35f, 1.8f, ENEMY);
}

uint32_t hits_on(const scene *s, heft_body_id body) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->events.count; i++) {
        count += s->events.items[i].type == HEFT_EVENT_HIT && s->events.items[i].body == body;
    }
    return count;
}

static void tally_line(void *user, heft_debug_layer layer, heft_vec3 from, heft_vec3 to,
                       uint32_t rgb) {
    (void)from;
    (void)rgb;
    tally *counts = user;
    counts->lines[layer]++;
    counts->nearest = heft_min(counts->nearest, heft_distance(to, counts->sought));
}

heft_debug_draw tally_draw(tally *counts) {
    counts->nearest = INFINITY;
    return (heft_debug_draw){counts, tally_line};
}
