// Format 2's large breakables: local damage, support, collapse and crushing.
#include "game/play.h"

#include <stdio.h>

#define WALL "{'name': 'wall', 'box': [12, 6, 0.8], 'at': [0, 3, -9], 'breakable': true}"
#define SHOOT_AT(point) \
    "{'t': 0, 'press': ['gun'], 'look_at': " point "}, {'t': 0.6, 'press': ['fire']}"

static float volume_of(const play *p, const char *name) {
    return sim_object_volume(p->sim, (uint32_t)(play_object(p, name) - p->sim->objects));
}

static float total_of(const play *p, uint32_t type) {
    float volume = 0;
    for (uint32_t i = 0; i < p->events.count; i++) {
        const sim_event *event = &p->events.items[i];
        volume +=
            event->base.type == type && !(event->base.flags & HEFT_BODY_DEBRIS) ? event->volume : 0;
    }
    return volume;
}

static float highest_piece(const play *p) {
    float highest = 0;
    for (uint32_t i = 0; i < p->sim->pieces.count; i++) {
        const sim_piece *piece = &p->sim->pieces.items[i];
        highest = heft_max(highest, heft_transform_point(piece->pose, piece->centre).y);
    }
    return highest;
}

static void a_bullet_leaves_a_pock_in_a_wall_that_still_blocks(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(
            &p, backend,
            LEVEL_2 WALL "], 'script': [" SHOOT_AT(
                "[5.3, 5.3, -8.6]") ", "
                                    "{'t': 1, 'press': ['gun'], 'look': [0, 0], 'move': [0, 1]}]");
        play_until(&p, 5);
        const float freed = play_event(&p, SIM_EVENT_BREAK, "wall")->volume;
        assert_between(freed, 0.001, 0.003);
        assert_near(volume_of(&p, "wall"), 57.6f - freed, 1e-4);
        assert_int_equal(play_count(&p, SIM_EVENT_COLLAPSE, NULL), 0);
        assert_false(play_object(&p, "wall")->beaten);
        assert_between(p.sim->player.motor.feet.z, -8.6, -8.0);
        play_end(&p);
    }
}

static void throw_and_recall(play *p, heft_vec3 target) {
    sim_apply(p->sim, &(level_entry){.keys = LEVEL_KEY_HOLD | LEVEL_KEY_LOOK_AT,
                                     .hold = HEFT_BUTTON_AIM,
                                     .look_at = target});
    static const uint32_t buttons[] = {HEFT_BUTTON_FIRE, HEFT_BUTTON_FIRE, 0};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        play_until(p, sim_time(p->sim) + 0.7);
        sim_apply(p->sim, &(level_entry){.keys = LEVEL_KEY_PRESS, .press = buttons[i]});
    }
}

static void a_doorway_is_chopped_open_and_walked_through(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'tuning': {'debris.lifetime': 0.5}, " LEVEL_2
                  "{'name': 'wall', 'box': [30, 4, 0.3], 'at': [0, 2, -3], "
                  "'breakable': true}]");
        for (uint32_t blow = 0; blow < 8; blow++) {
            const uint32_t row = blow / 2;
            const heft_vec3 target = {blow % 2 ? 0.25f : -0.25f, 0.15f + 0.55f * (float)row,
                                      -2.85f};
            throw_and_recall(&p, target);
        }
        sim_apply(p.sim, &(level_entry){.keys = LEVEL_KEY_HOLD | LEVEL_KEY_LOOK | LEVEL_KEY_MOVE,
                                        .move = {0, 1}});
        play_until(&p, sim_time(p.sim) + 2);
        assert_int_equal(play_count(&p, SIM_EVENT_COLLAPSE, NULL), 0);
        assert_at_most(p.sim->player.motor.feet.z, -5);
        assert_at_least(volume_of(&p, "wall"), 33);
        play_end(&p);
    }
}

static void a_blast_frees_its_sphere_and_bursts_the_props_in_it(void **state) {
    (void)state;
    play p;
    play_text(&p, NULL,
              LEVEL_2 WALL
              ", {'name': 'near', 'box': [1, 1, 1], 'at': [0, 0.5, -7.5], "
              "'breakable': true, 'health': 900}, "
              "{'name': 'far', 'box': [1, 1, 1], 'at': [3, 0.5, -7], 'breakable': true}], "
              "'script': [{'t': 0.1, 'blast': [0, 1.7, -9, 1.4]}]");
    play_until(&p, 2);
    const float sphere = HEFT_PI * (1.4f * 1.4f - 0.16f / 3) * 0.8f;
    assert_between(57.6f - volume_of(&p, "wall"), sphere, 1.5f * sphere);
    assert_int_equal(play_count(&p, SIM_EVENT_BREAK, "near"), 1);
    assert_true(play_object(&p, "far")->present);
    assert_near(total_of(&p, SIM_EVENT_BREAK) + total_of(&p, SIM_EVENT_COLLAPSE),
                58.6f - volume_of(&p, "wall"), 1e-3);
    play_end(&p);
}

static void health_is_worn_down_before_anything_breaks(void **state) {
    (void)state;
    play p;
    play_text(&p, NULL,
              LEVEL_2 "{'name': 'wall', 'box': [4, 4, 1], 'at': [0, 2, -9], 'breakable': true, "
                      "'health': 60}], 'script': [{'t': 0, 'press': ['gun']}, "
                      "{'t': 0.6, 'hold': ['fire']}]");
    while (play_count(&p, SIM_EVENT_BREAK, "wall") == 0 && sim_time(p.sim) < 10) {
        play_tick(&p);
    }
    assert_at_least(play_count(&p, HEFT_EVENT_HIT, "wall"), 3);
    assert_between(volume_of(&p, "wall"), 15.99, 15.9999);
    play_end(&p);
}

static void a_tower_cut_through_falls_and_breaks_where_it_lands(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  LEVEL_2
                  "{'name': 'tower', 'box': [2, 12, 2], 'at': [0, 6, -20], "
                  "'breakable': true}], 'script': [{'t': 0.1, 'blast': [1, 1.2, -20, 1.4]}]");
        play_until(&p, 9);
        assert_at_least(total_of(&p, SIM_EVENT_COLLAPSE), 36);
        assert_at_most(volume_of(&p, "tower"), 6);
        assert_true(play_object(&p, "tower")->beaten);
        assert_at_most(highest_piece(&p), 4);
        assert_at_least(play_count(&p, SIM_EVENT_BREAK, "tower"), 2);
        play_end(&p);
    }
}

static void what_stood_on_it_falls_too(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(
            &p, backend,
            LEVEL_2
            "{'name': 'deck', 'box': [9, 0.2, 2], 'at': [0, 3, -9], 'breakable': true}, "
            "{'name': 'dummy', 'enemy': 'dummy', 'at': [-3, 3.1, -9]}, "
            "{'name': 'target', 'enemy': 'dummy', 'at': [9, 5, -9]}, "
            "{'name': 'crate', 'box': [1, 1, 1], 'at': [4.5, 3.6, -9], 'breakable': true}, "
            "{'name': 'post', 'box': [0.4, 2, 0.4], 'at': [0, 4.1, -9], 'breakable': true}], "
            "'script': [{'t': 1, 'blast': [-3, 2, -9, 1.8]}, "
            "{'t': 2, 'blast': [0, 1.2, -9, 1.85]}, {'t': 2, 'blast': [4.5, 1.2, -9, 1.85]}]");
        play_until(&p, 0.9);
        assert_near(play_object(&p, "dummy")->pose.position.y, 3.1, 1e-4);
        play_until(&p, 5);
        assert_at_most(play_object(&p, "dummy")->pose.position.y, 0.5);
        assert_at_least(play_object(&p, "dummy")->pose.position.y, -0.01);
        assert_near(play_object(&p, "target")->pose.position.y, 5, 1e-4);
        assert_true(play_object(&p, "crate")->loose);
        assert_at_least(play_count(&p, SIM_EVENT_COLLAPSE, "post"), 1);
        play_end(&p);
    }
}

#define SLAB_OVER_BRUTE                                                                       \
    LEVEL_2 "{'name': 'pillar', 'box': [0.8, 4, 0.8], 'at': [3, 2, -36], 'shape': 'pillar', " \
            "'breakable': true}, "                                                            \
            "{'name': 'slab', 'box': [8, 1, 5], 'at': [0, 4.5, -36], 'rests_on': 'pillar'}, " \
            "{'name': 'foe', 'enemy': 'brute', 'at': [0, 0, -36]}], "

static void a_slab_crushes_a_brute_when_its_pillar_is_cut_anywhere(void **state) {
    (void)state;
    static const float heights[] = {0.3f, 2, 3.8f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        char keys[1024];
        (void)snprintf(keys, sizeof keys,
                       SLAB_OVER_BRUTE "'script': [{'t': 0.1, 'blast': [3, %g, -36, 0.7]}]",
                       (double)heights[i]);
        play p;
        play_text_at(&p, NULL, 30u << i, keys);
        play_until(&p, 3);
        assert_int_equal(play_count(&p, HEFT_EVENT_DEATH, "foe"), 1);
        assert_near(play_object(&p, "slab")->pose.position.y, 0.5, 0.01);
        play_end(&p);
    }
}

// The pillars are narrower than the gaps between the rays that find the ground.
static void a_falling_deck_leaves_no_stump_or_rubble_in_it(void **state) {
    (void)state;
    static const float places[][2] = {{0, 0}, {0.4f, 2.2f}, {-1.5f, 4.3f}, {1.45f, -6.4f}};
    FOR_EACH_BACKEND(backend) {
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            const double x = places[i][0], z = places[i][1] - 20;
            char keys[1024];
            (void)snprintf(keys, sizeof keys,
                           LEVEL_2 "{'name': 'pillar', 'box': [0.4, 9, 0.4], 'at': [%g, 4.5, %g], "
                                   "'breakable': true}, {'name': 'deck', 'box': [3.2, 0.3, 13], "
                                   "'at': [0, 9.15, -20], 'rests_on': 'pillar'}], "
                                   "'script': [{'t': 0.1, 'blast': [%g, 7, %g, 0.4]}]",
                           x, z, x, z);
            play p;
            play_text_at(&p, backend, 30u << i, keys);
            play_until(&p, 2.2);
            assert_near(play_object(&p, "deck")->pose.position.y, 0.15, 0.01);
            assert_at_most(volume_of(&p, "pillar"), 0.4 * 0.4 * 0.3);
            for (uint32_t k = 0; k < p.sim->pieces.count; k++) {
                const sim_piece *piece = &p.sim->pieces.items[k];
                const heft_vec3 at = heft_transform_point(piece->pose, piece->centre);
                assert_false(piece->body && fabsf(at.x) < 1.5f && fabsf(at.z + 20) < 6.4f &&
                             at.y < 0.25f);
            }
            play_end(&p);
        }
    }
}

static void a_falling_deck_rests_on_a_post_and_slides_past_a_wall(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  LEVEL_2 "{'name': 'pillar', 'box': [0.4, 6, 0.4], 'at': [0, 3, -16], "
                          "'breakable': true}, {'box': [0.1, 2, 0.1], 'at': [0, 1, -20]}, "
                          "{'name': 'wall', 'box': [1, 5, 4], 'at': [2.1, 2.5, -20], "
                          "'breakable': true}, {'name': 'deck', 'box': [3.2, 0.3, 13], "
                          "'at': [0, 6.15, -20], 'rests_on': 'pillar'}], "
                          "'script': [{'t': 0.1, 'blast': [0, 5, -16, 0.4]}]");
        play_until(&p, 4);
        assert_near(play_object(&p, "deck")->pose.position.y, 2.15, 0.04);
        assert_int_equal(play_count(&p, SIM_EVENT_KNOCK, "deck"), 1);
        assert_int_equal(play_count(&p, SIM_EVENT_BREAK, "wall"), 0);
        play_end(&p);
    }
}

// The pillar's shaft bears about 55 tonnes, and a metre of slab weighs 95.
static void a_chipped_pillar_holds_only_what_stone_can_bear(void **state) {
    (void)state;
    static const struct {
        double thickness, chip_height;
        const char *supports;
        bool falls;
    } cases[] = {{1, 2, "'pillar'", true},
                 {1, 0.2, "'pillar'", true},
                 {1, 3.5, "'pillar'", true},
                 {0.2, 2, "'pillar'", false},
                 {1, 2, "['pillar', 'wall', 'post']", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double height = 4 + cases[i].thickness / 2;
        char keys[1024];
        (void)snprintf(keys, sizeof keys,
                       LEVEL_2
                       "{'name': 'pillar', 'box': [0.8, 4, 0.8], 'at': [3, 2, -36], "
                       "'shape': 'pillar', 'breakable': true}, "
                       "{'name': 'wall', 'box': [1, 4, 1], 'at': [-4.5, 2, -36]}, "
                       "{'name': 'post', 'box': [1, 4, 1], 'at': [0, 2, -39]}, "
                       "{'name': 'slab', 'box': [8, %g, 5], 'at': [0, %g, -36], 'rests_on': %s}, "
                       "{'name': 'foe', 'enemy': 'brute', 'at': [0, 0, -36]}], "
                       "'script': [" SHOOT_AT("[3, %g, -36]") "]",
                       cases[i].thickness, height, cases[i].supports, cases[i].chip_height);
        play p;
        play_text_at(&p, NULL, 30u << i % 4, keys);
        play_until(&p, 0.5);
        assert_int_equal(play_object(&p, "pillar")->section_count, 0);
        play_until(&p, 3);
        assert_at_least(play_count(&p, SIM_EVENT_BREAK, "pillar"), 1);
        assert_int_equal(play_count(&p, SIM_EVENT_COLLAPSE, "pillar") > 0, cases[i].falls);
        assert_near(play_object(&p, "slab")->pose.position.y, cases[i].falls ? 0.5 : height, 0.01);
        assert_int_equal(play_count(&p, HEFT_EVENT_DEATH, "foe"), cases[i].falls);
        play_end(&p);
    }
}

static void falling_masonry_hurts_those_under_it(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  LEVEL_2
                  "{'box': [1, 9, 60], 'at': [-3.5, 4.5, -20]}, "
                  "{'box': [4, 0.6, 0.6], 'at': [-1, 5, 0], 'breakable': true}, "
                  "{'box': [4, 0.6, 0.6], 'at': [-1, 5, -36], 'breakable': true}, "
                  "{'name': 'foe', 'enemy': 'brute', 'at': [0, 0, -36]}], 'script': ["
                  "{'t': 0.1, 'blast': [-3, 5, 0, 0.5]}, {'t': 0.1, 'blast': [-3, 5, -36, 0.5]}]");
        play_until(&p, 2);
        assert_int_equal(play_count(&p, HEFT_EVENT_DEATH, "foe"), 1);
        assert_at_least(play_event(&p, HEFT_EVENT_HURT, "player")->damage, 100);
        play_end(&p);
    }
}

static void a_grip_lasts_until_its_ledge_goes(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  LEVEL_2
                  "{'name': 'wall', 'box': [12, 2.8, 1], 'at': [0, 1.4, -1.1], "
                  "'breakable': true}], 'script': [{'t': 0.1, 'press': ['jump']}, "
                  "{'t': 2, 'blast': [5, 1, -0.6, 0.4]}, {'t': 2.5, 'blast': [0, 1.8, -1.6, 0.3]}, "
                  "{'t': 3, 'blast': [0, 2.8, -0.6, 0.6]}]");
        play_until(&p, 2.95);
        assert_int_equal(play_count(&p, SIM_EVENT_BREAK, "wall"), 2);
        assert_int_equal(p.sim->player.climb.phase, HEFT_CLIMB_HANG);
        play_until(&p, 3.1);
        assert_int_equal(play_count(&p, HEFT_EVENT_LET_GO, NULL), 1);
        play_end(&p);
    }
}

static void an_arrow_stays_in_what_stands_and_falls_with_the_rest(void **state) {
    (void)state;
    play p;
    play_text(&p, NULL,
              LEVEL_2
              "{'box': [0.6, 8, 0.6], 'at': [0, 4, -9], 'material': 'wood', "
              "'breakable': true}], 'script': ["
              "{'t': 0, 'press': ['bow'], 'look_at': [0, 4, -8.7]}, {'t': 0.5, 'hold': ['fire']}, "
              "{'t': 1.8, 'hold': []}, {'t': 2.5, 'blast': [0.3, 7, -9, 0.1]}, "
              "{'t': 3, 'blast': [0, 1, -9, 0.8]}]");
    play_until(&p, 2.95);
    const heft_arrow *arrow = p.sim->player.bow.arrows;
    assert_int_equal(arrow->state, HEFT_ARROW_STUCK);
    assert_near(arrow->pose.position.y, 4, 0.3);
    play_until(&p, 3.5);
    assert_int_equal(arrow->state, HEFT_ARROW_STUCK);
    assert_at_most(arrow->pose.position.y, 3.4);
    play_end(&p);
}

static void a_restart_makes_it_whole(void **state) {
    (void)state;
    play p;
    play_text(&p, NULL,
              LEVEL_2 WALL "], 'script': [{'t': 0.1, 'blast': [0, 1, -9, 2]}, "
                           "{'t': 1, 'restart': true}, {'t': 1.5, 'blast': [0, 1, -9, 2]}]");
    play_until(&p, 0.9);
    const float damaged = volume_of(&p, "wall");
    assert_at_most(damaged, 52);
    play_until(&p, 1.4);
    assert_near(volume_of(&p, "wall"), 57.6, 1e-4);
    assert_int_equal(p.sim->pieces.count, 0);
    play_until(&p, 2.3);
    assert_near(volume_of(&p, "wall"), damaged, 0);
    play_end(&p);
}

static void one_that_moves_carries_its_holes_along(void **state) {
    (void)state;
    play p;
    play_text(&p, "simple",
              LEVEL_2 "{'name': 'wall', 'box': [4, 3, 0.3], 'at': [0, 1.5, -9], 'breakable': true, "
                      "'velocity': [3, 0, 0]}], 'script': [{'t': 0, 'blast': [0, 1.5, -9, 0.5]}]");
    play_until(&p, 3);
    static const float across[] = {0, 7.5f, 9, 10.5f};
    for (size_t i = 0; i < COUNT_OF(across); i++) {
        const heft_world *world = &p.sim->world;
        heft_hit hit;
        assert_int_equal(world->ray(world->user, heft_v3(across[i], 1.5f, -5), heft_v3(0, 0, -9),
                                    &(heft_query){0}, &hit),
                         i % 2);
    }
    play_end(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bullet_leaves_a_pock_in_a_wall_that_still_blocks),
        cmocka_unit_test(a_doorway_is_chopped_open_and_walked_through),
        cmocka_unit_test(a_blast_frees_its_sphere_and_bursts_the_props_in_it),
        cmocka_unit_test(health_is_worn_down_before_anything_breaks),
        cmocka_unit_test(a_tower_cut_through_falls_and_breaks_where_it_lands),
        cmocka_unit_test(what_stood_on_it_falls_too),
        cmocka_unit_test(a_slab_crushes_a_brute_when_its_pillar_is_cut_anywhere),
        cmocka_unit_test(a_falling_deck_leaves_no_stump_or_rubble_in_it),
        cmocka_unit_test(a_falling_deck_rests_on_a_post_and_slides_past_a_wall),
        cmocka_unit_test(a_chipped_pillar_holds_only_what_stone_can_bear),
        cmocka_unit_test(falling_masonry_hurts_those_under_it),
        cmocka_unit_test(a_grip_lasts_until_its_ledge_goes),
        cmocka_unit_test(an_arrow_stays_in_what_stands_and_falls_with_the_rest),
        cmocka_unit_test(one_that_moves_carries_its_holes_along),
        cmocka_unit_test(a_restart_makes_it_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
