// Characters of many bodies with one owner, in the simple world.
#include "support/expect.h"

#include <heft/animator.h>
#include <heft/axe.h>
#include <heft/bow.h>
#include <heft/field.h>
#include <heft/gun.h>
#include <heft/hitbox.h>
#include <heft/simple.h>

#define FOE (HEFT_BODY_CHARACTER | HEFT_BODY_SOFT)
#define MOST_EVENTS 256

typedef struct figure {
    heft_body_id capsule, bodies[HEFT_HITBOX_COUNT];
    heft_transform frames[HEFT_HITBOX_COUNT];
    heft_hitboxes hitboxes;
    heft_animator animator;
    heft_motion motion;
} figure;

// The hero stands at the origin and faces the foe, along -Z.
typedef struct duel {
    heft_simple *simple;
    heft_event items[MOST_EVENTS];
    heft_events events;
    heft_context context;
    figure hero, foe;
    uint32_t hz;
} duel;

static void figure_step(duel *d, figure *f) {
    const heft_animator_def def = heft_animator_default_def();
    const heft_context empty = {.dt = d->context.dt};
    f->motion.feet = heft_add_scaled(f->motion.feet, f->motion.velocity, empty.dt);
    assert_ok(heft_animator_step(&f->animator, &def, &f->motion, &empty));
    assert_ok(heft_hitboxes_pose(&f->hitboxes, &f->animator.pose, f->frames));
    assert_ok(heft_simple_move(d->simple, f->capsule,
                               heft_transform_at(heft_add(f->motion.feet, heft_v3(0, 0.9f, 0)))));
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT; i++) {
        assert_ok(heft_simple_move(d->simple, f->bodies[i], f->frames[i]));
    }
}

static void figure_add(duel *d, figure *f, heft_vec3 feet, float yaw) {
    const heft_rig rig = heft_rig_default();
    f->motion = (heft_motion){.feet = feet, .yaw = yaw};
    assert_ok(heft_animator_init(&f->animator, &rig, &f->motion));
    assert_ok(heft_hitboxes_init(&f->hitboxes, &rig));
    const heft_simple_body whole = {.flags = FOE | HEFT_BODY_SHOOT_THROUGH};
    assert_ok(heft_simple_add_capsule(d->simple, &whole, 0.35f, 1.8f, &f->capsule));
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT; i++) {
        const heft_hitbox *box = &f->hitboxes.boxes[i];
        const heft_simple_body part = {
            .flags = FOE | HEFT_BODY_HITBOX, .owner = f->capsule, .part = box->part};
        assert_ok(heft_simple_add_capsule(d->simple, &part, box->radius,
                                          2 * (box->half_height + box->radius), &f->bodies[i]));
    }
    figure_step(d, f);
}

static void duel_start(duel *d, uint32_t hz, float distance) {
    *d = (duel){.hz = hz};
    assert_ok(heft_simple_create(NULL, &d->simple));
    d->events = (heft_events){.items = d->items, .capacity = MOST_EVENTS};
    d->context = (heft_context){
        .world = heft_simple_world(d->simple), .events = &d->events, .dt = 1.0f / (float)hz};
    figure_add(d, &d->hero, heft_v3(0, 0, 0), 0);
    figure_add(d, &d->foe, heft_v3(0, 0, -distance), HEFT_PI);
    d->context.self = d->hero.capsule;
}

// The one hit since the last call, which must be on one of the foe's parts.
static heft_event only_hit(duel *d) {
    heft_event hit = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < d->events.count; i++) {
        if (d->items[i].type == HEFT_EVENT_HIT) {
            hit = d->items[i];
            count++;
        }
    }
    d->events.count = 0;
    assert_int_equal(count, 1);
    assert_int_equal(hit.owner, d->foe.capsule);
    assert_int_not_equal(hit.part, HEFT_PART_NONE);
    return hit;
}

static uint32_t first_box(const figure *f, uint32_t part) {
    uint32_t i = 0;
    while (i + 1 < HEFT_HITBOX_COUNT && f->hitboxes.boxes[i].part != part) {
        i++;
    }
    return i;
}

static const uint32_t rates[] = {30, 60, 144, 240};

static void each_move_hits_an_owner_once_and_freezes_once(void **state) {
    (void)state;
    for (size_t r = 0; r < HEFT_COUNT_OF(rates); r++) {
        for (uint32_t move = HEFT_MELEE_FOREHAND; move <= HEFT_MELEE_THRUST; move++) {
            duel d;
            duel_start(&d, rates[r], 1.1f);
            heft_melee_def def = heft_melee_default_def();
            def.light = move;
            heft_melee melee = {0};
            uint32_t ticks = 0;
            do {
                const heft_melee_input input = {.light = ticks++ == 0};
                assert_ok(heft_melee_step(&melee, &def, &input, &d.context));
            } while (melee.phase != HEFT_MELEE_IDLE);
            only_hit(&d);
            const heft_melee_move *m = &def.moves[move - 1];
            assert_near((float)ticks * d.context.dt,
                        m->strike_time + m->recovery_time + def.freeze_time, 2 * d.context.dt);
            heft_simple_destroy(d.simple);
        }
    }
}

static void run_axe(duel *d, heft_axe *axe, const heft_axe_def *def, heft_axe_input input) {
    for (uint32_t i = 0; i < 2 * d->hz; i++) {
        assert_ok(heft_axe_step(axe, def, &input, &d->context));
        input.start_swing = input.start_throw = input.recall = 0;
    }
}

static void the_axe_hits_an_owner_once_and_never_its_own(void **state) {
    (void)state;
    for (size_t r = 0; r < HEFT_COUNT_OF(rates); r++) {
        duel d;
        duel_start(&d, rates[r], 1.1f);
        heft_axe_def def = heft_axe_default_def();
        def.head_bonus = 1;
        def.curve_right = 0;
        heft_axe axe;
        assert_ok(heft_axe_init(&axe));
        run_axe(&d, &axe, &def, (heft_axe_input){.start_swing = 1});
        only_hit(&d);

        // From behind the hero's own head.
        const heft_transform hand = heft_transform_at(heft_v3(0, 1.3f, 0.4f));
        const uint32_t head = first_box(&d.foe, HEFT_PART_HEAD);
        run_axe(&d, &axe, &def,
                (heft_axe_input){
                    .hand = hand, .target = d.foe.frames[head].position, .start_throw = 1});
        const heft_event hit = only_hit(&d);
        assert_int_equal(hit.part, HEFT_PART_HEAD);
        assert_near(hit.blow.scale, 2 * def.throw_damage, 1e-5);
        assert_int_equal(axe.body, d.foe.bodies[head]);
        run_axe(&d, &axe, &def, (heft_axe_input){.hand = hand, .recall = 1});
        for (uint32_t i = 0; i < d.events.count; i++) {
            assert_int_not_equal(d.items[i].type, HEFT_EVENT_HIT);
        }
        assert_int_equal(axe.state, HEFT_AXE_HELD);
        heft_simple_destroy(d.simple);
    }
}

static void a_bullet_tells_the_part_and_a_head_takes_double(void **state) {
    (void)state;
    duel d;
    duel_start(&d, 60, 6);
    heft_gun_def def = heft_gun_default_def();
    def.head_bonus = 1;
    for (uint32_t part = HEFT_PART_HEAD; part <= HEFT_PART_LEG; part++) {
        heft_gun gun;
        assert_ok(heft_gun_init(&gun, 1));
        const heft_vec3 eye = {0, 1.4f, 1}; // behind the hero's own chest
        const heft_vec3 target = d.foe.frames[first_box(&d.foe, part)].position;
        const heft_gun_input input = {.eye = eye,
                                      .look = heft_direction_angles(heft_subtract(target, eye)),
                                      .out = 1,
                                      .trigger = 1};
        assert_ok(heft_gun_step(&gun, &def, &input, &d.context));
        const heft_event hit = only_hit(&d);
        assert_int_equal(hit.part, part);
        assert_near(hit.blow.scale, def.damage * (part == HEFT_PART_HEAD ? 2 : 1), 1e-5);
    }
    heft_simple_destroy(d.simple);
}

static void an_arrow_stays_in_a_running_arm_through_a_death(void **state) {
    (void)state;
    for (size_t r = 0; r < HEFT_COUNT_OF(rates); r++) {
        duel d;
        duel_start(&d, rates[r], 6);
        heft_bow_def def = heft_bow_default_def();
        def.fastest = 200; // so that it need not lead the arm
        def.draw_time = 0.5f;
        heft_bow bow;
        assert_ok(heft_bow_init(&bow));
        const uint32_t arm = first_box(&d.foe, HEFT_PART_ARM);
        d.foe.motion.velocity = heft_v3(0, 0, 4);
        heft_vec3 in_arm = {0};
        for (uint32_t i = 0; i < 3 * d.hz; i++) {
            if (i == d.hz) {
                d.foe.motion.move = HEFT_MOVE_DEAD;
                d.foe.motion.velocity = heft_v3(0, 0, 0);
                assert_int_equal(only_hit(&d).part, HEFT_PART_ARM);
            }
            figure_step(&d, &d.foe);
            const heft_bow_input input = {
                .target = d.foe.frames[arm].position, .out = 1, .draw = i < d.hz * 2 / 3};
            assert_ok(heft_bow_step(&bow, &def, &input, &d.context));
            const heft_vec3 now =
                heft_transform_relative(d.foe.frames[arm], bow.arrows[0].pose).position;
            if (heft_length(in_arm) > 0) {
                assert_near_point(now, in_arm, 1e-3);
            } else if (bow.arrows[0].state == HEFT_ARROW_STUCK) {
                in_arm = now;
            }
        }
        assert_int_equal(bow.arrows[0].body, d.foe.bodies[arm]);
        assert_at_most(bow.arrows[0].pose.position.y, 0.6);
        heft_simple_destroy(d.simple);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_move_hits_an_owner_once_and_freezes_once),
        cmocka_unit_test(the_axe_hits_an_owner_once_and_never_its_own),
        cmocka_unit_test(a_bullet_tells_the_part_and_a_head_takes_double),
        cmocka_unit_test(an_arrow_stays_in_a_running_arm_through_a_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
