#include "game/play.h"

#define SHOOT_AT(time, point) \
    "{'t': " #time ", 'look_at': " point "}, {'t': " #time "5, 'press': ['fire']}"
#define GUN_OUT "{'t': 0, 'press': ['gun']}"

static float total_volume(const sim *s) {
    float volume = 0;
    for (uint32_t i = 0; i < s->pieces.count; i++) {
        volume += s->pieces.items[i].volume;
    }
    return volume;
}

static heft_vec3 place_of(const sim_piece *piece) {
    return heft_transform_point(piece->pose, piece->centre);
}

static void a_turned_box_splits_where_it_is_hit_and_its_pieces_fly_and_land(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'objects': [" FLOOR ", {'name': 'block', 'box': [2, 1, 0.5], 'at': [0, 2, -6],"
                  "'turn': [20, 10, 30], 'breakable': true}], 'script': [" GUN_OUT
                  ", " SHOOT_AT(1.0, "[0.3, 2.2, -6]") "]");
        play_until(&p, 1.06);
        const sim_event broken = *play_event(&p, SIM_EVENT_BREAK, "block");
        assert_int_equal(p.sim->pieces.count, broken.pieces);
        assert_near(total_volume(p.sim), 1, 1e-3);
        assert_false(play_object(&p, "block")->present);
        float near_volume = INFINITY;
        float outward = 0;
        for (uint32_t i = 0; i < p.sim->pieces.count; i++) {
            const sim_piece *piece = &p.sim->pieces.items[i];
            const heft_vec3 away = heft_subtract(place_of(piece), broken.base.point);
            assert_near(piece->mass / piece->volume, p.sim->tuning.heft.fracture.density, 1);
            assert_at_most(heft_distance(place_of(piece), heft_v3(0, 2, -6)), 1.3);
            near_volume =
                heft_length(away) < 0.35f ? heft_min(near_volume, piece->volume) : near_volume;
            outward += heft_dot(piece->velocity, heft_normalize(away)) / (float)broken.pieces;
        }
        assert_at_most(near_volume, 0.5f / (float)broken.pieces);
        assert_at_least(outward, 1);
        play_until(&p, 6);
        for (uint32_t i = 0; i < p.sim->pieces.count; i++) {
            assert_between(place_of(&p.sim->pieces.items[i]).y, -0.01, 0.8);
        }
        play_until(&p, 15);
        assert_int_equal(p.sim->pieces.count, 0);
        play_end(&p);
    }
}

static void quarters_meet_at_the_hit_and_a_large_piece_breaks_again(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'tuning': {'fracture.pattern': 'quarters'}, 'objects': [" FLOOR
                  ", {'name': 'block', 'box': [2, 2, 2], 'at': [0, 1, -6], 'material': 'wood', "
                  "'breakable': true}],"
                  "'script': [" GUN_OUT ", " SHOOT_AT(1.0, "[0.2, 1.3, -5]") "]");
        play_until(&p, 6);
        assert_int_equal(play_event(&p, SIM_EVENT_BREAK, "block")->pieces, 4);
        sim_apply(p.sim, &(level_entry){.keys = LEVEL_KEY_LOOK_AT | LEVEL_KEY_PRESS,
                                        .press = HEFT_BUTTON_FIRE,
                                        .look_at = place_of(&p.sim->pieces.items[0])});
        play_until(&p, 6.1);
        assert_int_equal(play_count(&p, SIM_EVENT_BREAK, "block"), 2);
        assert_at_least(p.sim->pieces.count, 5);
        assert_near(total_volume(p.sim), 8, 0.01);
        play_end(&p);
    }
}

static void the_axe_smashes_through_and_breaks_each_crate_once(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(
            &p, backend,
            "'objects': [" FLOOR
            ", {'name': 'crate', 'box': [2, 3, 2], 'at': [0, 1.5, -6], 'breakable': true},"
            "{'name': 'crate', 'box': [2, 3, 2], 'at': [0, 1.5, -9], 'breakable': true},"
            "{'name': 'wall', 'box': [9, 5, 1], 'at': [0, 2, -14]}],"
            "'script': [{'t': 0, 'look': [0, 0], 'hold': ['aim']}, {'t': 1, 'press': ['fire']}]");
        play_until(&p, 2);
        assert_int_equal(play_count(&p, HEFT_EVENT_HIT, "crate"), 2);
        assert_int_equal(play_count(&p, SIM_EVENT_BREAK, "crate"), 2);
        assert_int_equal(play_count(&p, HEFT_EVENT_STICK, "wall"), 1);
        play_end(&p);
    }
}

static void an_arrow_in_a_plank_goes_with_the_piece_that_holds_it(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'objects': [" FLOOR
                  ", {'name': 'plank', 'box': [2, 0.4, 0.1], 'at': [0, 1.5, -6],"
                  "'material': 'wood', 'breakable': true}],"
                  "'script': [{'t': 0, 'press': ['bow'], 'look_at': [0.7, 1.5, -5.95]}, {'t': 0.5, "
                  "'hold': ['fire']},"
                  "{'t': 2, 'hold': []}, {'t': 2.5, 'press': ['gun']}, " SHOOT_AT(
                      3.0, "[-0.5, 1.5, -5.95]") "]");
        play_until(&p, 3);
        const heft_arrow *arrow = &p.sim->player.bow.arrows[0];
        const heft_vec3 in_plank = heft_subtract(arrow->pose.position, heft_v3(0, 1.5f, -6));
        assert_true(arrow->body == play_object(&p, "plank")->body);
        play_until(&p, 8);
        uint32_t holders = 0;
        for (uint32_t i = 0; i < p.sim->pieces.count; i++) {
            const sim_piece *piece = &p.sim->pieces.items[i];
            const mesh_bounds bounds = mesh_measure(&piece->mesh);
            if (piece->body == arrow->body) {
                holders++;
                assert_near_point(arrow->pose.position,
                                  heft_transform_point(piece->previous, in_plank), 0.01);
                assert_between(in_plank.x, bounds.low.x, bounds.high.x);
                assert_between(in_plank.y, bounds.low.y, bounds.high.y);
            }
        }
        assert_int_equal(holders, 1);
        assert_at_most(arrow->pose.position.y, 0.5);
        play_end(&p);
    }
}

static void a_stuck_axe_goes_with_the_piece_that_holds_its_edge(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'objects': [" FLOOR ", {'name': 'plank', 'box': [3, 1, 0.4], 'at': [0, 2, -6]}],"
                  "'script': [{'t': 0, 'look_at': [0.8, 2, -5.8], 'hold': ['aim']},"
                  "{'t': 1, 'press': ['fire']}, {'t': 2, 'hold': [], 'press': ['gun']}, " SHOOT_AT(
                      3.0, "[-0.9, 2, -5.8]") "]");
        play_until(&p, 2);
        // An axe would smash through what was breakable already.
        const heft_axe *axe = &p.sim->player.axe;
        const heft_vec3 in_plank = heft_subtract(axe->edge, heft_v3(0, 2, -6));
        assert_true(axe->body == play_object(&p, "plank")->body);
        p.game.level.objects.items[1].breakable = true;
        physics_set_flags(p.sim->physics, axe->body, HEFT_BODY_BREAKABLE);
        play_until(&p, 8);
        uint32_t holders = 0;
        for (uint32_t i = 0; i < p.sim->pieces.count; i++) {
            const sim_piece *piece = &p.sim->pieces.items[i];
            if (piece->body == axe->body) {
                holders++;
                assert_near_point(axe->edge, heft_transform_point(piece->previous, in_plank), 0.01);
            }
        }
        assert_int_equal(holders, 1);
        assert_at_most(axe->edge.y, 1.2);
        play_end(&p);
    }
}

// A sum over the pieces' volumes and places, which tells one pattern from another.
static float shoot_and_sum(const char *material, const char *pattern) {
    char keys[512];
    (void)snprintf(keys, sizeof keys,
                   "'objects': [" FLOOR
                   ", {'box': [2, 1, 0.3], 'at': [0, 2, -6], 'breakable': true,"
                   "'material': '%s', 'pattern': %s}], 'script': [" GUN_OUT
                   ", " SHOOT_AT(1.0, "[0.3, 2.2, -6]") "]",
                   material, pattern);
    play p;
    play_text(&p, NULL, keys);
    play_until(&p, 1.1);
    float sum = 0;
    for (uint32_t i = 0; i < p.sim->pieces.count; i++) {
        sum +=
            p.sim->pieces.items[i].volume * heft_length(p.sim->pieces.items[i].centre) * (float)i;
    }
    play_end(&p);
    return sum;
}

static void each_material_breaks_in_its_own_pattern(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"stone", "'impact'"}, {"wood", "'splinter'"}, {"glass", "'radial'"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const float own = shoot_and_sum(pairs[i][0], "null");
        for (size_t k = 0; k < COUNT_OF(pairs); k++) {
            assert_int_equal(own == shoot_and_sum(pairs[i][0], pairs[k][1]), i == k);
        }
    }
}

static void the_player_shoves_debris_and_is_not_slowed(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'tuning': {'fracture.launch_speed': 0, 'fracture.launch_push': 0, "
                  "'fracture.launch_spin': 0},"
                  "'objects': [" FLOOR
                  ", {'box': [0.6, 0.6, 0.6], 'at': [0, 0.3, -4], 'breakable': true}],"
                  "'script': [" GUN_OUT
                  ", " SHOOT_AT(1.0, "[0, 0.3, -4]") ", {'t': 4, 'look': [0, 0], 'move': [0, 1]}]");
        play_until(&p, 4.5);
        float fastest = 0;
        while (sim_time(p.sim) < 5.5) {
            play_tick(&p);
            assert_near(heft_length(p.sim->player.motor.velocity), 4, 0.01);
            for (uint32_t i = 0; i < p.sim->pieces.count; i++) {
                fastest = heft_max(fastest, heft_length(p.sim->pieces.items[i].velocity));
            }
        }
        assert_between(fastest, 1.5, 20);
        play_end(&p);
    }
}

static void debris_is_capped_and_a_breakable_comes_back(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  "'tuning': {'debris.most': 20, 'gun.recoil_up_least': 0, 'gun.recoil_up_most': "
                  "0}, 'objects': [" FLOOR
                  ", {'name': 'pane', 'box': [3, 1, 0.1], 'at': [0, 4, -6], 'material': 'glass', "
                  "'breakable': true, 'respawn': 1, 'pieces': 16}],"
                  "'script': [" GUN_OUT
                  ", {'t': 0.5, 'look_at': [0, 4, -6], 'hold': ['fire']}, {'t': 5, 'hold': []}]");
        play_until(&p, 6.5);
        assert_at_least(play_count(&p, SIM_EVENT_RESPAWN, "pane"), 4);
        assert_true(play_object(&p, "pane")->present);
        assert_int_equal(p.sim->pieces.count, 20);
        play_end(&p);
    }
}

static uint32_t count_bodies(const sim *s) {
    uint32_t bodies = 0;
    for (uint32_t i = 0; i < s->pieces.count; i++) {
        bodies += s->pieces.items[i].body != 0;
    }
    return bodies;
}

#define PANE(z) \
    ", {'box': [1, 1, 0.004], 'at': [0, 1, " #z "], 'material': 'glass', 'breakable': true}"
#define THROW \
    "'script': [{'t': 0, 'look_at': [0, 1, -6], 'hold': ['aim']}, {'t': 1, 'press': ['fire']}]"

// Nothing is lost: the breaks are coarser.
static void the_breaks_of_one_tick_share_the_cap(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        uint32_t breaks;
        float volume;
    } levels[] = {
        {"'tuning': {'debris.most': 40}, 'objects': [" FLOOR PANE(-6) PANE(-6.005) PANE(-6.01)
             PANE(-6.015) PANE(-6.02) "], " THROW,
         5, 0.02f},
        {"'heft': 2, 'tuning': {'debris.most': 60}, 'objects': [" FLOOR PANE(-6) PANE(-6.5) PANE(-7)
             PANE(-7.5) "], 'script': [{'t': 0.5, 'blast': [0, 1, -6.7, 2]}]",
         4, 0.016f},
        {"'tuning': {'debris.most': 40}, 'objects': [" FLOOR
         ", {'box': [1, 1, 1], 'at': [0, 1, -6], 'breakable': true, 'pieces': 1000}], " THROW,
         1, 1.0f}};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        play p;
        play_text(&p, NULL, levels[i].keys);
        while (sim_time(p.sim) < 1.8) {
            play_tick(&p);
            assert_at_most(count_bodies(p.sim), 40);
        }
        assert_int_equal(play_count(&p, SIM_EVENT_BREAK, NULL), levels[i].breaks);
        assert_between(p.sim->pieces.count, 15, 40);
        assert_near(total_volume(p.sim), levels[i].volume, 1e-3 * levels[i].volume);
        play_end(&p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turned_box_splits_where_it_is_hit_and_its_pieces_fly_and_land),
        cmocka_unit_test(quarters_meet_at_the_hit_and_a_large_piece_breaks_again),
        cmocka_unit_test(the_axe_smashes_through_and_breaks_each_crate_once),
        cmocka_unit_test(an_arrow_in_a_plank_goes_with_the_piece_that_holds_it),
        cmocka_unit_test(a_stuck_axe_goes_with_the_piece_that_holds_its_edge),
        cmocka_unit_test(each_material_breaks_in_its_own_pattern),
        cmocka_unit_test(the_player_shoves_debris_and_is_not_slowed),
        cmocka_unit_test(the_breaks_of_one_tick_share_the_cap),
        cmocka_unit_test(debris_is_capped_and_a_breakable_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
