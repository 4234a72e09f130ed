// What the crosshair shows is what is hit: seeded throws and shots in generated rooms, with low
// ceilings, a doorway, a pillar and a pane, a third of them on a moving deck. Most are aimed just
// past an edge, and the hand is anywhere that an arm could put it, through walls too.
#include "player/driver.h"
#include "support/draw.h"

#include <heft/query.h>

#include <stdio.h>
#include <stdlib.h>

#define ROOM_BOXES 12
#define ROOM_PANE 0.02f    // m thick
#define NEAREST_AHEAD 0.5f // m from the character's axis at which a target is in front of it
#define TOLERANCE 0.1f     // m

typedef struct room {
    driver d;
    heft_random random;
    heft_body_id bodies[ROOM_BOXES], pane;
    heft_vec3 centres[ROOM_BOXES], velocity, shift;
    uint32_t count;
    float ceiling;
    heft_vec3 edges[4];
} room;

static float pick(room *r, float low, float high) {
    return heft_random_range(&r->random, low, high);
}

static heft_vec3 pick_point(room *r, heft_vec3 low, heft_vec3 high) {
    const float x = pick(r, low.x, high.x), y = pick(r, low.y, high.y);
    return heft_v3(x, y, pick(r, low.z, high.z));
}

static heft_body_id add(room *r, heft_vec3 low, heft_vec3 high, uint32_t flags) {
    r->centres[r->count] = heft_lerp(low, high, 0.5f);
    r->bodies[r->count] = scene_tagged_box(r->d.scene, heft_subtract(high, low),
                                           heft_transform_at(r->centres[r->count]), 0, flags);
    return r->bodies[r->count++];
}

// Round the origin, with a wall across it that has the doorway, and a second room beyond.
static void build(room *r) {
    const float top = r->ceiling = pick(r, 1.9f, 3.2f), thick = pick(r, 0.05f, 0.4f);
    const float left = -pick(r, 0.4f, 3), right = pick(r, 0.4f, 3), back = pick(r, 0.4f, 4);
    const float wall = -pick(r, 0.6f, 5), end = wall - pick(r, 2, 18);
    const float door = pick(r, left - 0.3f, right - 0.6f), width = pick(r, 0.7f, 1.6f);
    const float lintel = pick(r, 1.6f, top - 0.05f);
    add(r, heft_v3(-9, -0.5f, end - 1), heft_v3(9, 0, 5), 0);
    add(r, heft_v3(-9, top, end - 1), heft_v3(9, top + thick, 5), 0);
    add(r, heft_v3(left - thick, 0, wall), heft_v3(left, top, 5), 0);
    add(r, heft_v3(right, 0, wall), heft_v3(right + thick, top, 5), 0);
    add(r, heft_v3(-9, 0, back), heft_v3(9, top, back + thick), 0);
    add(r, heft_v3(-9, 0, end - 1), heft_v3(9, top, end), 0);
    add(r, heft_v3(-9, 0, wall - thick), heft_v3(door, top, wall), 0);
    add(r, heft_v3(door + width, 0, wall - thick), heft_v3(9, top, wall), 0);
    add(r, heft_v3(door, lintel, wall - thick), heft_v3(door + width, top, wall), 0);
    const heft_vec3 corner = pick_point(r, heft_v3(-1.2f, 0, -3), heft_v3(1.2f, 0, -0.4f));
    add(r, heft_v3(corner.x - 0.4f, 0, corner.z - 0.4f), heft_v3(corner.x, top, corner.z), 0);
    if (pick(r, 0, 1) < 0.4f) {
        r->pane = add(r, heft_v3(door, 0, wall - ROOM_PANE), heft_v3(door + width, lintel, wall),
                      HEFT_BODY_BREAKABLE);
    }
    r->edges[0] = heft_v3(door, 1.4f, wall);
    r->edges[1] = heft_v3(door + width, 1.4f, wall);
    r->edges[2] = heft_v3(door + 0.5f * width, lintel, wall);
    r->edges[3] = heft_v3(corner.x, 1.4f, corner.z);
}

// Moves the deck, steps the player, and breaks the pane as a host would.
static void tick(room *r) {
    scene *s = r->d.scene;
    r->shift = heft_add_scaled(r->shift, r->velocity, s->context.dt);
    for (uint32_t i = 0; i < r->count && heft_length(r->velocity) > 0; i++) {
        scene_move(s, r->bodies[i], heft_transform_at(heft_add(r->centres[i], r->shift)));
    }
    s->events.count = 0;
    driver_tick(&r->d);
    for (uint32_t i = 0; i < s->events.count; i++) {
        if (s->events.items[i].type == HEFT_EVENT_HIT && s->events.items[i].body == r->pane) {
            scene_remove(s, r->bodies[--r->count]);
        }
    }
}

static void run(room *r, float seconds) {
    for (long i = lroundf(seconds * (float)r->d.scene->hz); i > 0; i--) {
        tick(r);
    }
}

static void take_aim(room *r, uint32_t weapon) {
    driver *d = &r->d;
    const heft_vec3 hand = pick_point(r, heft_v3(-0.2f, 1.1f, -0.8f), heft_v3(0.7f, 2.2f, 0.4f));
    d->input.local_hands[HEFT_LEFT] = d->input.local_hands[HEFT_RIGHT] = heft_transform_at(hand);
    d->input.select = 1;
    d->input.weapon = weapon;
    d->input.held = weapon == HEFT_WEAPON_BOW ? HEFT_BUTTON_FIRE : HEFT_BUTTON_AIM;
    d->input.pressed = pick(r, 0, 1) < 0.3f ? HEFT_BUTTON_SHOULDER : 0;
    const heft_vec3 edge = r->edges[(uint32_t)pick(r, 0, 3.999f)];
    const float spread = pick(r, 0, 1) < 0.7f ? 0.35f : 2;
    const heft_vec3 off = pick_point(r, heft_v3(-spread, -spread, 0), heft_v3(spread, spread, 0));
    d->input.look_mode = HEFT_LOOK_AT;
    for (uint32_t i = 0; i < d->scene->hz * 4 / 10; i++) {
        d->input.look_at = heft_add(heft_add(edge, off), r->shift);
        tick(r);
    }
    d->input.look_mode = HEFT_LOOK_BY;
    d->input.held = weapon == HEFT_WEAPON_BOW ? 0 : HEFT_BUTTON_AIM;
    d->input.pressed = weapon == HEFT_WEAPON_BOW ? 0 : HEFT_BUTTON_FIRE;
}

// What the eye sees at the crosshair, through any pane, in the deck's frame. False when that is
// nothing, or is not in front of the character.
static bool find_target(const room *r, heft_vec3 *target) {
    const heft_player *player = &r->d.player;
    const heft_context *context = &r->d.scene->context;
    const heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, HEFT_BODY_BREAKABLE);
    const heft_vec3 way =
        heft_direction(player->look.yaw, player->look.pitch + player->camera.tilt);
    heft_hit hit;
    if (!heft_raycast(context, player->camera.eye, heft_scale(way, 40), &query, &hit)) {
        return false;
    }
    *target = heft_subtract(hit.point, r->shift);
    return heft_dot(heft_subtract(hit.point, player->motor.feet),
                    heft_direction(player->look.yaw, 0)) > NEAREST_AHEAD;
}

// The character can get to where the flight starts: up its own axis, then straight out.
static void check_start(const room *r, heft_vec3 start) {
    const heft_context *context = &r->d.scene->context;
    const heft_vec3 axis = {r->d.player.motor.feet.x, start.y, r->d.player.motor.feet.z};
    const heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, 0);
    heft_hit hit;
    assert_at_most(start.y - r->shift.y, r->ceiling);
    assert_false(heft_raycast(context, axis, heft_subtract(start, axis), &query, &hit));
}

static bool has_left(const scene *s) {
    return scene_count(s, HEFT_EVENT_THROW) + scene_count(s, HEFT_EVENT_LOOSE) +
               scene_count(s, HEFT_EVENT_SHOT) >
           0;
}

// Returns the m by which it missed, or -1 when there was no target.
static float try_shot(scene *s, uint32_t seed) {
    room r = {.d = {.scene = s, .tuning = heft_tuning_preset(HEFT_PRESET_ACTION)},
              .random = heft_random_seed(seed)};
    const uint32_t weapon = seed % 5 / 2; // the gun, which is a ray, gets a fifth
    heft_tuning *tuning = &r.d.tuning;
    tuning->camera.aim_time = tuning->bow.draw_time = tuning->gun.raise_time = 0.2f;
    tuning->axe.speed = tuning->bow.fastest = seed % 2 ? 60 : 40;
    tuning->gun.third_person = seed % 2;
    scene_clear(s);
    build(&r);
    assert_ok(heft_player_init(&r.d.player, tuning, heft_v3(0, 0, 0), 0, seed));
    run(&r, 0.1f);
    if (seed % 3 == 0) {
        r.velocity = pick_point(&r, heft_v3(-6, -1, -6), heft_v3(6, 1, 6));
    }
    take_aim(&r, weapon);
    for (uint32_t i = 0; !has_left(s); i++) {
        assert_true(i < s->hz);
        tick(&r);
    }
    heft_vec3 target;
    const bool has_target = find_target(&r, &target);
    const uint32_t pane_hits = r.pane != 0 && r.bodies[r.count - 1] != r.pane;
    if (weapon != HEFT_WEAPON_GUN && !pane_hits) {
        const heft_player *p = &r.d.player;
        check_start(&r, weapon == HEFT_WEAPON_AXE ? p->axe.inner.flight.arc.origin
                                                  : p->bow.arrows[0].inner.flight.arc.origin);
    }
    for (uint32_t i = 0; has_target && i < 2 * s->hz; i++) {
        for (uint32_t e = 0; e < s->events.count; e++) {
            const heft_event *hit = &s->events.items[e];
            if (hit->type == HEFT_EVENT_HIT && hit->body != r.pane) {
                return heft_distance(heft_subtract(hit->point, r.shift), target);
            }
        }
        tick(&r);
    }
    return has_target ? INFINITY : -1;
}

static void every_shot_at_what_the_eye_sees_arrives(void **state) {
    (void)state;
    const uint32_t each = sweep_size(850, 60);
    uint32_t seed = 0, counted = 0, missed = 0;
    float worst = 0;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (const uint32_t end = counted + each; counted < end; seed++) {
            const float miss = try_shot(s, seed);
            counted += miss >= 0;
            worst = heft_max(worst, miss);
            if (miss > TOLERANCE) {
                printf("seed %u misses by %.2f m in %s\n", seed, (double)miss, s->name);
                missed++;
            }
        }
    }
    printf("%u of %u shots had a target; %u missed; the worst was %.3f m off\n", counted, seed,
           missed, (double)worst);
    assert_int_equal(missed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_shot_at_what_the_eye_sees_arrives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
