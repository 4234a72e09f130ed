// A script climbs generated towers of holds. HEFT_SWEEP runs all of them.
#include "masonry.h"
#include "walker.h"

#include "support/draw.h"

#define HOLDS 7

typedef struct route {
    heft_vec2 places[HOLDS + 1]; // the middle of each hold's edge, and then the tower's top
} route;

// Each hold is within the tuned reach of the last: above it, beside it, or both.
static route build_tower(masonry *m) {
    route r = {.places[0] = {0, masonry_pick(m, 2.1f, 2.95f)}};
    float half = 0;
    for (int i = 0; i < HOLDS; i++) {
        const float last = half;
        half = masonry_pick(m, 0.15f, 0.8f);
        const float kind = masonry_pick(m, 0, 1);
        const float gap = last + half + masonry_pick(m, 0.5f, 1.9f);
        const float rise =
            kind < 0.75f ? masonry_pick(m, 0.6f, 1.45f) : masonry_pick(m, -0.2f, 0.3f);
        const float aside = kind < 0.45f ? masonry_pick(m, -0.4f, 0.4f) : gap;
        r.places[i] =
            i ? (heft_vec2){r.places[i - 1].x + aside, r.places[i - 1].y + rise} : r.places[0];
        const float depth = masonry_pick(m, 0.1f, 0.3f);
        const float thickness = masonry_pick(m, 0.08f, 0.25f);
        const float bevel = masonry_chance(m, 0.4f) ? masonry_pick(m, 0.005f, 0.03f) : 0;
        masonry_add(m,
                    (stone){r.places[i].x - half, r.places[i].x + half, r.places[i].y - thickness,
                            r.places[i].y, depth - 1, depth + 0.1f, .bevel = bevel});
    }
    const heft_vec2 last = r.places[HOLDS - 1];
    r.places[HOLDS] = (heft_vec2){last.x, last.y + masonry_pick(m, 0.8f, 1.45f)};
    masonry_add(m, (stone){-4, 28, 0, r.places[HOLDS].y, -1, .depth = 3});
    return r;
}

// Points the stick at the next hold, and jumps once a hold is shown.
static void steer(walker *w, const route *r) {
    int next = 0;
    const heft_vec3 hands = heft_add(w->motor.feet, heft_v3(0, w->climb_def.hang_depth, 0));
    while (next < HOLDS && (fabsf(hands.y - r->places[next].y) > 0.04f ||
                            fabsf(hands.x - r->places[next].x) > 0.7f)) {
        next++;
    }
    heft_vec3 way = heft_v3(0, 1, 0);
    if (next < HOLDS) {
        const heft_vec2 goal = r->places[next + 1];
        way = heft_normalize(heft_v3(goal.x - hands.x, goal.y - hands.y, 0));
    }
    w->input.stick = (heft_vec2){way.x, way.y};
    w->input.motor.jump = w->climb.reach > 0.5f || next == HOLDS;
}

static void a_script_climbs_every_tower(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        masonry m = {.scene = s};
        scene_floor(s);
        for (uint32_t seed = 0; seed < sweep_size(200, 8) && (s->hz == 30 || s->hz == 240);
             seed++) {
            masonry_restart(&m, seed);
            s->meshes = seed % 2;
            const route r = build_tower(&m);
            walker w = walker_make(s, NOWHERE, 0);
            walker_use_preset(&w, HEFT_PRESET_ACTION);
            walker_jump(&w, NOWHERE, 0.4f);
            while (w.climb.phase != HEFT_CLIMB_NONE && walker_tick_until(&w, 30)) {
                if (w.climb.phase == HEFT_CLIMB_HANG) {
                    steer(&w, &r);
                }
            }
            if (!w.motor.grounded || fabsf(w.motor.feet.y - r.places[HOLDS].y) > 0.01f) {
                fail_msg("tower %u ends at %.2f, %.2f in phase %u", seed, (double)w.motor.feet.x,
                         (double)w.motor.feet.y, w.climb.phase);
            }
            assert_at_least(scene_count(s, HEFT_EVENT_HOP), 4);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_script_climbs_every_tower)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
