// Enemies as weapons meet them: hitboxes, flinches and ragdolls.
#include "game/play.h"

// Places in the list of hitboxes.
enum {
    CHEST = 2,
    HEAD = 3,
    UPPER_ARM = 4,
    FOREARM = 5,
    SHIN = 12
};

static sim_enemy *foe_of(const play *p) {
    return &p->sim->enemies.items[0];
}

static heft_transform limb_frame(const play *p, uint32_t limb) {
    heft_transform frames[HEFT_HITBOX_COUNT];
    const character *figure = &foe_of(p)->figure;
    heft_hitboxes_pose(character_kind_hitboxes(figure->kind), &figure->animator.pose, frames);
    return frames[limb];
}

static void send(play *p, uint32_t press, uint32_t hold, heft_vec3 target) {
    sim_apply(p->sim, &(level_entry){.keys = LEVEL_KEY_PRESS | LEVEL_KEY_HOLD | LEVEL_KEY_LOOK_AT,
                                     .press = press,
                                     .hold = hold,
                                     .look_at = target});
}

static void play_foe(play *p, const char *backend, uint32_t hz, const char *foe,
                     const char *tuning) {
    char text[600];
    snprintf(text, sizeof text,
             "'heft': 2, 'tuning': {'stats': {'critical_chance': 0}%s}, 'objects': [" FLOOR
             ", {'name': 'e', 'turn': [180, 0, 0], %s}]",
             tuning, foe);
    play_text_at(p, backend, hz, text);
}

#define BLIND ", 'brute': {'sight': 0}"

static sim_event shoot(play *p, heft_vec3 target) {
    send(p, HEFT_BUTTON_GUN, HEFT_BUTTON_AIM, target);
    play_until(p, sim_time(p->sim) + 0.8);
    send(p, HEFT_BUTTON_FIRE, HEFT_BUTTON_AIM, target);
    play_until(p, sim_time(p->sim) + 0.08);
    return *play_event(p, HEFT_EVENT_HIT, "e");
}

static void a_hit_names_its_part_and_a_head_takes_double(void **state) {
    (void)state;
    static const struct {
        uint32_t limb, part;
    } limbs[] = {{CHEST, HEFT_PART_TRUNK},
                 {HEAD, HEFT_PART_HEAD},
                 {FOREARM, HEFT_PART_ARM},
                 {SHIN, HEFT_PART_LEG}};
    static const heft_vec3 on_dummy[] = {
        {0, 1.1f, -6}, {0, 1.65f, -6}, {0.5f, 1.33f, -6}, {0, 0.3f, -6}};
    for (int dummy = 0; dummy < 2; dummy++) {
        float blows[COUNT_OF(limbs)];
        for (uint32_t i = 0; i < COUNT_OF(limbs); i++) {
            play p;
            play_foe(&p, NULL, 0,
                     dummy ? "'enemy': 'dummy', 'at': [0, 0, -6]"
                           : "'enemy': 'brute', 'at': [0, 0, -6]",
                     BLIND);
            play_until(&p, 1);
            const sim_event hit =
                shoot(&p, dummy ? on_dummy[i] : limb_frame(&p, limbs[i].limb).position);
            assert_int_equal(hit.base.part, limbs[i].part);
            blows[i] = hit.damage;
            play_end(&p);
        }
        assert_between(blows[1] / blows[0], 1.6, 2.5);
        assert_between(blows[2] / blows[0], 0.8, 1.25);
    }
}

static void the_limb_that_is_hit_flinches_along_the_blow(void **state) {
    (void)state;
    heft_vec3 heads[2];
    for (int flinches = 0; flinches < 2; flinches++) {
        play p;
        play_foe(&p, NULL, 0, "'enemy': 'brute', 'at': [0, 0, -6]",
                 flinches ? BLIND : BLIND ", 'combat': {'flinch': 0}");
        play_until(&p, 1);
        shoot(&p, limb_frame(&p, HEAD).position);
        heads[flinches] = limb_frame(&p, HEAD).position;
        play_end(&p);
    }
    assert_between(heads[0].z - heads[1].z, 0.01, 0.3);
}

static const heft_arrow *stuck_arrow(const play *p) {
    const heft_arrow *arrow = p->sim->player.bow.arrows;
    return arrow->state == HEFT_ARROW_STUCK ? arrow : NULL;
}

// Follows the upper arm with the crosshair, as a player would.
static void shoot_running_arm(play *p) {
    send(p, HEFT_BUTTON_BOW, 0, limb_frame(p, UPPER_ARM).position);
    while (!stuck_arrow(p)) {
        const double time = sim_time(p->sim);
        assert_at_most(time, 4);
        send(p, 0, time > 0.5 && time < 2 ? HEFT_BUTTON_FIRE : 0,
             limb_frame(p, UPPER_ARM).position);
        play_tick(p);
    }
}

static void an_arrow_stays_in_a_running_arm_through_the_death(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        for (uint32_t hz = 30; hz <= 240; hz *= 8) {
            play p;
            play_foe(&p, backend, hz, "'enemy': 'brute', 'at': [0, 0, -12], 'poise': 9000", "");
            shoot_running_arm(&p);
            assert_int_equal(play_event(&p, HEFT_EVENT_HIT, "e")->base.part, HEFT_PART_ARM);
            assert_at_least(heft_length(foe_of(&p)->state.motor.velocity), 2);
            const uint32_t limb = (uint32_t)(stuck_arrow(&p)->body - foe_of(&p)->first_hitbox);
            heft_vec3 first = {0};
            const double start = sim_time(p.sim);
            for (uint32_t tick = 0; sim_time(p.sim) < start + 4; tick++) {
                // The arrow takes its place in the player's step, before the enemy moves on.
                const heft_transform frame = limb_frame(&p, limb);
                if (tick == hz / 4) {
                    foe_of(&p)->state.vitals.health = 1;
                    send(&p, HEFT_BUTTON_GUN, 0, frame.position);
                } else if (tick > hz / 4 && p.sim->kills == 0) {
                    send(&p, 0, HEFT_BUTTON_FIRE, limb_frame(&p, CHEST).position);
                }
                play_tick(&p);
                assert_non_null(stuck_arrow(&p));
                const heft_vec3 local =
                    heft_transform_relative(frame, stuck_arrow(&p)->pose).position;
                first = tick == 0 ? local : first;
                assert_at_most(heft_distance(local, first), 0.001);
            }
            assert_true(foe_of(&p)->limp);
            assert_at_most(stuck_arrow(&p)->pose.position.y, 1);
            play_end(&p);
        }
    }
}

// Whatever the engine does, the body lies down whole, near where it stood, and comes to rest.
static void the_dead_fall_as_ragdolls_and_settle(void **state) {
    (void)state;
    static const char *const foes[] = {
        "'enemy': 'brute', 'at': [0, 0, -6], 'health': 1",
        "'enemy': 'archer', 'at': [0, 0, -6], 'health': 1",
        "'enemy': 'shield', 'at': [0, 0, 6], 'health': 1",
    };
    FOR_EACH_BACKEND(backend) {
        for (uint32_t i = 0; i < 2 * COUNT_OF(foes); i++) {
            play p;
            print_message("case %u on %s\n", i, backend);
            play_foe(&p, backend, i % 2 ? 30 : 120, foes[i / 2], BLIND ", 'archer': {'sight': 0}");
            play_until(&p, 0.5);
            const heft_vec3 feet = foe_of(&p)->state.feet;
            shoot(&p, limb_frame(&p, CHEST).position);
            play_until(&p, 6);
            const sim_ragdoll *ragdoll = foe_of(&p)->ragdoll;
            assert_non_null(ragdoll);
            for (uint32_t limb = 0; limb < HEFT_HITBOX_COUNT; limb++) {
                const heft_vec3 drawn = limb_frame(&p, limb).position;
                heft_transform body;
                assert_true(physics_pose(p.sim->physics, ragdoll->bodies[limb], &body));
                assert_at_most(heft_distance(drawn, body.position), 0.05);
                assert_between(drawn.y, 0, 0.9);
                assert_at_most(heft_distance(drawn, feet), 2 * foe_of(&p)->state.height);
                assert_at_most(heft_length(physics_velocity(p.sim->physics, ragdoll->bodies[limb])),
                               0.3);
            }
            assert_at_least(fabsf(limb_frame(&p, HEAD).position.z) - fabsf(feet.z), 0.3);
            play_end(&p);
        }
    }
}

static void ragdolls_are_capped_and_go_at_a_restart(void **state) {
    (void)state;
    play p;
    play_text(&p, NULL,
              "'heft': 2, 'tuning': {'combat': {'ragdolls': 1}" BLIND "}, 'objects': [" FLOOR
              ", {'name': 'e', 'enemy': 'brute', 'at': [-6, 0, -9], 'health': 1},"
              "{'enemy': 'brute', 'at': [6, 0, -9], 'health': 1}]");
    sim_enemy *foes = p.sim->enemies.items;
    shoot(&p, heft_v3(-6, 1.4f, -9));
    play_until(&p, 6);
    send(&p, 0, HEFT_BUTTON_AIM, heft_v3(6, 1.4f, -9));
    play_until(&p, 6.5);
    send(&p, HEFT_BUTTON_FIRE, HEFT_BUTTON_AIM, heft_v3(6, 1.4f, -9));
    play_until(&p, 7);
    assert_true(foes[0].limp && !foes[0].ragdoll && foes[1].ragdoll);
    assert_at_most(limb_frame(&p, HEAD).position.y, 0.9);
    sim_apply(p.sim, &(level_entry){.keys = LEVEL_KEY_RESTART});
    play_until(&p, 7.5);
    assert_true(!foes[0].limp && !foes[1].ragdoll);
    assert_at_least(limb_frame(&p, HEAD).position.y, 1.6);
    play_end(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_names_its_part_and_a_head_takes_double),
        cmocka_unit_test(the_limb_that_is_hit_flinches_along_the_blow),
        cmocka_unit_test(an_arrow_stays_in_a_running_arm_through_the_death),
        cmocka_unit_test(the_dead_fall_as_ragdolls_and_settle),
        cmocka_unit_test(ragdolls_are_capped_and_go_at_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
