// Format 2's props: loose bodies, stacks, health and hollow shapes.
#include "game/play.h"

#define CRATE "'box': [1, 1, 1], 'shape': 'crate', 'material': 'wood', 'breakable': true"
#define SHOOT_AT(point) \
    "'script': [{'t': 0, 'press': ['gun'], 'look_at': " point "}, {'t': 1, 'press': ['fire']}]"

static heft_vec3 place(const play *p, const char *name) {
    return play_object(p, name)->pose.position;
}

static void a_loose_object_falls_and_rests_as_its_shape_does(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  LEVEL_2
                  "{'name': 'box', 'box': [1, 0.6, 2], 'at': [-3, 2, -4], 'loose': true},"
                  "{'name': 'urn', 'box': [1, 1, 1], 'shape': 'urn', 'at': [0, 0.6, -4], "
                  "'loose': true},"
                  "{'name': 'arch', 'box': [4, 3, 1.5], 'shape': 'arch', 'at': [5, 1.6, -4], "
                  "'loose': true},"
                  "{'name': 'under', 'box': [0.4, 0.4, 0.4], 'at': [5, 0.2, -4]}]");
        play_until(&p, 3);
        assert_near_point(place(&p, "box"), heft_v3(-3, 0.3f, -4), 0.06);
        assert_near(place(&p, "box").y, 0.3, 0.01);
        assert_near_point(place(&p, "urn"), heft_v3(0, 0.5f, -4), 0.02);
        assert_near_point(place(&p, "arch"), heft_v3(5, 1.5f, -4), 0.03);
        assert_at_least(play_count(&p, SIM_EVENT_KNOCK, "box"), 1);
        sim_apply(p.sim, &(level_entry){.keys = LEVEL_KEY_RESTART});
        play_tick(&p);
        assert_near(place(&p, "box").y, 2, 0.01);
        play_end(&p);
    }
}

static void the_player_pushes_a_crate_but_not_a_boulder_and_stands_on_one(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  LEVEL_2 "{'name': 'crate', " CRATE ", 'at': [0, 0.5, -2], 'loose': true},"
                          "{'name': 'block', 'box': [3, 2, 3], 'at': [0, 1, -8], 'loose': true}],"
                          "'script': [{'t': 0, 'look': [0, 0], 'move': [0, 1]}]");
        play_until(&p, 8);
        assert_near_point(place(&p, "crate"), heft_v3(0, 0.5f, -6), 0.15);
        assert_near_point(place(&p, "block"), heft_v3(0, 1, -8), 0.05);
        assert_between(p.sim->player.motor.feet.z, -5.3, -5);
        play_end(&p);

        play_text(&p, backend,
                  "'player': {'at': [0, 2.5, 0]}, " LEVEL_2 "{'name': 'crate', " CRATE
                  ", 'at': [0, 0.5, 0], 'loose': true}]");
        play_until(&p, 3);
        assert_true(p.sim->player.motor.ground == play_object(&p, "crate")->body);
        assert_near_point(p.sim->player.motor.feet, heft_v3(0, 1, 0), 0.03);
        play_end(&p);
    }
}

#define STACK(middle, top)                                         \
    "{'name': 'low', " CRATE ", 'at': [0, 0.5, -6]},"              \
    "{'name': 'middle', " CRATE ", 'at': [0, 1.5, -6]" middle "}," \
    "{'name': 'top', " CRATE ", 'at': [0, 2.5, -6]" top "},"       \
    "{'name': 'beside', " CRATE ", 'at': [1, 1.5, -6]}], " SHOOT_AT("[0, 0.4, -5.5]")

static void a_stack_falls_when_its_lowest_crate_breaks(void **state) {
    (void)state;
    static const char *const levels[] = {
        LEVEL_2 STACK("", ""), LEVEL_2 STACK(", 'rests_on': 'low'", ", 'rests_on': 'middle'")};
    FOR_EACH_BACKEND(backend) {
        for (size_t i = 0; i < COUNT_OF(levels); i++) {
            play p;
            play_text(&p, backend, levels[i]);
            play_until(&p, 1);
            assert_true(place(&p, "top").y == 2.5f);
            play_until(&p, 5);
            assert_at_most(place(&p, "middle").y, 1.0);
            assert_at_most(place(&p, "top").y, 2.0);
            assert_true(place(&p, "beside").y == 1.5f);
            play_end(&p);
        }
        play p;
        play_text(&p, backend, "'objects': [" FLOOR ", " STACK("", ""));
        play_until(&p, 3);
        assert_false(play_object(&p, "low")->present);
        assert_true(place(&p, "middle").y == 1.5f); // format 1 keeps its meaning
        play_end(&p);
    }
}

static void rests_on_chains_through_what_does_not_break(void **state) {
    (void)state;
    play p;
    play_text(&p, NULL,
              LEVEL_2 "{'name': 'low', " CRATE ", 'at': [0, 0.5, -6]},"
                      "{'name': 'slab', 'box': [3, 0.2, 3], 'at': [0, 1.1, -6], 'rests_on': 'low'},"
                      "{'name': 'lid', 'box': [2, 0.2, 2], 'at': [0, 1.3, -6], 'rests_on': 'slab'}"
                      "], " SHOOT_AT("[0, 0.4, -5.5]"));
    play_until(&p, 3);
    assert_near(place(&p, "slab").y, 0.1, 0.01);
    assert_near(place(&p, "lid").y, 0.3, 0.01);
    play_end(&p);
}

static void an_arrow_stays_in_a_crate_that_comes_loose(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  LEVEL_2 "{'name': 'low', " CRATE ", 'at': [0, 0.5, -6]},"
                          "{'name': 'top', " CRATE ", 'at': [0, 1.5, -6]}],"
                          "'script': [{'t': 0, 'press': ['bow'], 'look_at': [0, 1.6, -5.5]},"
                          "{'t': 0.5, 'hold': ['fire']}, {'t': 2, 'hold': []},"
                          "{'t': 2.5, 'press': ['gun'], 'look_at': [0, 0.4, -5.5]},"
                          "{'t': 3.5, 'press': ['fire']}]");
        play_until(&p, 6);
        const heft_arrow *arrow = &p.sim->player.bow.arrows[0];
        assert_true(play_object(&p, "top")->loose);
        assert_true(arrow->body == play_object(&p, "top")->body);
        assert_at_most(arrow->pose.position.y, 1.2);
        play_end(&p);
    }
}

static void a_breakable_breaks_once_its_health_is_spent(void **state) {
    (void)state;
    play p;
    play_text(&p, NULL,
              LEVEL_2 "{'name': 'crate', " CRATE ", 'at': [0, 0.5, -3], 'health': 100}],"
                      "'script': [{'t': 0, 'press': ['gun'], 'look_at': [0, 0.3, -2.5]},"
                      "{'t': 1, 'hold': ['fire']}]");
    while (play_object(&p, "crate")->present && sim_time(p.sim) < 8) {
        play_tick(&p);
    }
    float dealt = 0, last = 0;
    for (uint32_t i = 0; i < p.events.count; i++) {
        last = p.events.items[i].damage > 0 ? p.events.items[i].damage : last;
        dealt += p.events.items[i].damage;
    }
    assert_at_least(play_count(&p, HEFT_EVENT_HIT, "crate"), 2);
    assert_between(100, dealt - last, dealt);
    assert_int_equal(play_count(&p, SIM_EVENT_BREAK, "crate"), 1);
    play_end(&p);
}

static void containers_break_as_shells(void **state) {
    (void)state;
    static const char *const shapes[] = {"'crate', 'material': 'wood'",
                                         "'barrel', 'material': 'wood'", "'urn'"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        float volumes[2];
        for (int format = 1; format <= 2; format++) {
            char keys[512];
            (void)snprintf(
                keys, sizeof keys,
                "'heft': %d, 'objects': [" FLOOR ", {'name': 'it', 'box': [1, 1, 1], "
                "'at': [0, 0.5, -3], 'breakable': true, 'shape': %s}], " SHOOT_AT("[0, 0.5, -3]"),
                format, shapes[i]);
            play p;
            play_text(&p, NULL, keys);
            play_until(&p, 1.2);
            assert_at_least(play_event(&p, SIM_EVENT_BREAK, "it")->pieces, 12);
            volumes[format - 1] = play_event(&p, SIM_EVENT_BREAK, "it")->volume;
            play_end(&p);
        }
        assert_between(volumes[1] / volumes[0], 0.15, 0.45);
    }
}

static void a_heavy_attack_slices_wood_along_its_path(void **state) {
    (void)state;
    static const char *const materials[] = {"wood", "stone"};
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        char keys[512];
        (void)snprintf(keys, sizeof keys,
                       LEVEL_2 "{'name': 'post', 'box': [0.6, 1.6, 0.6], 'at': [0, 0.8, -1.4], "
                               "'material': '%s', 'breakable': true}], 'script': [{'t': 0.3, "
                               "'look': [0, 0], 'hold': ['heavy']}, {'t': 1.5, 'hold': []}]",
                       materials[i]);
        play p;
        play_text(&p, NULL, keys);
        while (play_count(&p, SIM_EVENT_BREAK, "post") == 0 && sim_time(p.sim) < 3) {
            play_tick(&p);
        }
        const sim_event *cut = play_event(&p, SIM_EVENT_BREAK, "post");
        assert_int_equal(cut->pieces == 2, i == 0);
        const sim_piece *half = &p.sim->pieces.items[0];
        for (uint32_t k = 0; i == 0 && k < half->mesh.triangle_count; k++) {
            const mesh_vertex *corner = &half->mesh.vertices[half->mesh.indices[3 * k]];
            const heft_vec3 at = heft_transform_point(half->previous, corner->position);
            if (half->mesh.materials[k] == HEFT_CUT_MATERIAL) {
                assert_near(heft_dot(corner->normal, cut->base.direction), 0, 1e-3);
                assert_near(heft_dot(corner->normal, heft_subtract(at, cut->base.point)), 0, 1e-3);
            }
        }
        play_until(&p, 5);
        for (uint32_t k = 0; i == 0 && k < 2; k++) {
            const sim_piece *fallen = &p.sim->pieces.items[k];
            assert_at_most(heft_transform_point(fallen->pose, fallen->centre).y, 0.7);
        }
        play_end(&p);
    }
}

static void a_stone_prop_comes_apart_and_does_not_fly(void **state) {
    (void)state;
    static const double sizes[] = {0.8, 1.1, 1.4, 1.55};
    FOR_EACH_BACKEND(backend) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            const double size = sizes[i];
            char keys[1024];
            (void)snprintf(keys, sizeof keys,
                           LEVEL_2
                           "{'box': [%g, %g, %g], 'at': [0, %g, -8], 'breakable': true}], "
                           "'script': [{'t': 0, 'hold': ['aim'], 'look_at': [0, 0.5, -7.4]}, "
                           "{'t': 0.7, 'press': ['fire']}]",
                           size, size, size, size / 2);
            play p;
            play_text(&p, backend, keys);
            play_until(&p, 4);
            double moved = 0; // m, of the mean stone
            for (uint32_t k = 0; k < p.sim->pieces.count; k++) {
                const sim_piece *piece = &p.sim->pieces.items[k];
                const heft_vec3 was = heft_add(piece->centre, heft_v3(0, (float)size / 2, -8));
                const heft_vec3 is = heft_transform_point(piece->pose, piece->centre);
                moved += heft_distance(was, is) * piece->volume / (size * size * size);
            }
            assert_between(moved, 0.5, 2.0);
            play_end(&p);
        }
    }
}

static void heavy_pieces_block_and_stay_and_light_ones_go(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        play p;
        play_text(&p, backend,
                  LEVEL_2 "{'name': 'block', 'box': [1.5, 1.5, 1.5], 'at': [0, 0.75, -4], "
                          "'breakable': true, 'pieces': 16}], " SHOOT_AT("[0, 0.7, -3.25]"));
        play_until(&p, 14.5);
        assert_between(p.sim->pieces.count, 2,
                       play_event(&p, SIM_EVENT_BREAK, "block")->pieces - 1);
        for (uint32_t i = 0; i < p.sim->pieces.count; i++) {
            const sim_piece *piece = &p.sim->pieces.items[i];
            const heft_vec3 centre = heft_transform_point(piece->pose, piece->centre);
            heft_hit hit = {0};
            const heft_query solid = {.skip_flags = HEFT_BODY_DEBRIS};
            p.sim->world.ray(p.sim->world.user, heft_v3(centre.x, 5, centre.z), heft_v3(0, -6, 0),
                             &solid, &hit);
            assert_true(hit.flags & HEFT_BODY_PUSHABLE);
            assert_at_least(piece->mass, p.sim->tuning.debris.heavy_mass);
            assert_at_most(heft_distance(centre, heft_v3(0, 0.5f, -4)), 2.5);
        }
        play_end(&p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loose_object_falls_and_rests_as_its_shape_does),
        cmocka_unit_test(the_player_pushes_a_crate_but_not_a_boulder_and_stands_on_one),
        cmocka_unit_test(a_stack_falls_when_its_lowest_crate_breaks),
        cmocka_unit_test(rests_on_chains_through_what_does_not_break),
        cmocka_unit_test(an_arrow_stays_in_a_crate_that_comes_loose),
        cmocka_unit_test(a_breakable_breaks_once_its_health_is_spent),
        cmocka_unit_test(containers_break_as_shells),
        cmocka_unit_test(a_heavy_attack_slices_wood_along_its_path),
        cmocka_unit_test(a_stone_prop_comes_apart_and_does_not_fly),
        cmocka_unit_test(heavy_pieces_block_and_stay_and_light_ones_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
