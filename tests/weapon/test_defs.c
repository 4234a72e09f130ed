// Other weapons from other defs: a spear, a boomerang, and bows that change or shoot through glass.
#include "weapon/wielder.h"

static heft_vec3 shaft_of(const heft_axe *axe) {
    return heft_rotate(axe->pose.rotation, heft_v3(0, 1, 0));
}

static void a_spear_flies_and_sticks_point_first(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        add_wall(s, -20, 0);
        thrower t = thrower_make(s);
        t.def.point_first = 1;
        t.def.head_height = 1.2f;
        t.def.edge_reach = 0;
        t.def.speed = 30;
        const heft_vec3 target = {2, 3, -20};
        thrower_throw(&t, target);
        thrower_wait(&t, 0.3f);
        while (t.axe.state == HEFT_AXE_FLYING) {
            assert_near_point(shaft_of(&t.axe), heft_normalize(t.axe.velocity), 0.01);
            thrower_step(&t);
        }
        thrower_wait(&t, 0.3f);
        assert_near_point(t.axe.edge, target, t.def.sink + 0.01f);
        assert_at_most(shaft_of(&t.axe).z, -0.98);
        assert_at_most(thrower_recall(&t), t.def.return_longest);
    }
}

static thrower boomerang_make(scene *s) {
    thrower t = thrower_make(s);
    t.def.speed = 20;
    t.def.bank = 0.5f * HEFT_PI;
    t.def.return_range = 12;
    return t;
}

static void a_boomerang_comes_home_on_a_curve_by_itself(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        thrower t = boomerang_make(s);
        thrower_throw(&t, heft_v3(0.3f, 1.5f, -100));
        float farthest = 0, widest = 0;
        while (t.axe.state != HEFT_AXE_HELD) {
            assert_at_most(scene_time(s), 3);
            const heft_vec3 before = t.axe.centre;
            thrower_step(&t);
            assert_at_most(heft_distance(t.axe.centre, before), 60 * s->context.dt);
            farthest = heft_max(farthest, -t.axe.centre.z);
            widest = heft_max(widest, t.axe.centre.x);
        }
        assert_near(farthest, 13.5, 1.5);
        assert_at_least(widest, 1.5);
        assert_int_equal(scene_count(s, HEFT_EVENT_CATCH), 1);
    }
}

static void a_boomerang_turns_home_from_what_it_hits(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        const heft_body_id enemy = add_enemy(s, heft_v3(0, 0, -6));
        thrower t = boomerang_make(s);
        thrower_throw(&t, heft_v3(0, 1.2f, -5.65f));
        thrower_await(&t, HEFT_AXE_HELD);
        assert_int_equal(hits_on(s, enemy), 1);
        assert_int_equal(scene_count(s, HEFT_EVENT_STICK), 0);
    }
}

static void a_seeking_axe_comes_home_through_whoever_is_near_its_way(void **state) {
    (void)state;
    static const struct {
        float wall_x, enemy_z, seek;
        uint32_t hits;
    } cases[] = {{4, -8, 2.5f, 1},  {-4, -8, 2.5f, 1}, {-3, -3, 2.5f, 1},
                 {2, -12, 2.5f, 1}, {4, -8, 0, 0},     {9, -8, 2.5f, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
            scene_box(s, heft_v3(30, 8, 1), heft_v3(0, 4, -16.5f));
            thrower t = thrower_make(s);
            t.def.return_seek = cases[i].seek;
            thrower_throw(&t, heft_v3(cases[i].wall_x, 2, -16));
            thrower_await(&t, HEFT_AXE_STUCK);
            const heft_body_id enemy = add_enemy(s, heft_v3(0, 0, cases[i].enemy_z));
            assert_at_most(thrower_recall(&t), t.def.return_longest);
            assert_int_equal(hits_on(s, enemy), cases[i].hits);
        }
    }
}

static heft_body_id add_pane(scene *s, float z) {
    return scene_tagged_box(s, heft_v3(4, 4, 0.02f), heft_transform_at(heft_v3(0, 2, z)), 0,
                            HEFT_BODY_BREAKABLE);
}

static void the_axe_goes_on_slower_through_a_pane_and_stops_in_a_thick_wall(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        add_pane(s, -2);
        const heft_body_id wall = add_wall(s, -10, HEFT_BODY_BREAKABLE);
        thrower t = thrower_make(s);
        t.def.smash_depth = 0.6f;
        t.def.smash_loss = 0.25f;
        t.input.eye = heft_v3(0.5f, 2, 0);
        thrower_throw(&t, heft_v3(0.5f, 2, -1.99f));
        thrower_await(&t, HEFT_AXE_STUCK);
        assert_int_equal(t.axe.body, wall);
        assert_near_point(scene_event(s, HEFT_EVENT_HIT, 1)->point, heft_v3(0.5f, 2, -10), 0.01);
        assert_near(scene_event(s, HEFT_EVENT_HIT, 1)->speed, 0.75f * t.def.speed, 0.1);
    }
}

static void a_pane_is_thin_however_many_stand_behind_it(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_SHAPES) {
        const heft_body_id first = add_pane(s, -2);
        for (int i = 1; i < 20; i++) {
            add_pane(s, -2 - 0.025f * (float)i);
        }
        thrower t = thrower_make(s);
        t.def.smash_depth = 0.6f;
        thrower_throw(&t, heft_v3(0.5f, 2, -1.99f));
        add_wall(s, -10, 0);
        thrower_await(&t, HEFT_AXE_STUCK);
        assert_int_equal(scene_event(s, HEFT_EVENT_HIT, 0)->body, first);
        assert_int_not_equal(t.axe.body, first);
    }
}

static void an_arrow_goes_on_weaker_through_a_pane(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ALL) {
        add_pane(s, -3);
        const heft_body_id enemy = add_enemy(s, heft_v3(0, 0, -15));
        archer a = archer_make(s);
        a.def.true_aim = 1;
        a.def.pierce_depth = 0.1f;
        a.def.pierce_loss = 0.25f;
        a.input.eye = heft_v3(0, 1, 0);
        archer_draw(&a, heft_v3(0, 1, -2.99f), 1.3f);
        const heft_event first = archer_loose(&a);
        archer_wait(&a, 1);
        const heft_event *second = scene_event(s, HEFT_EVENT_HIT, 1);
        assert_int_equal(second->body, enemy);
        assert_near_point(second->point, heft_v3(0, 1, -14.65f), 0.02);
        assert_near(second->blow.scale, 0.75f * first.blow.scale, 1e-4);
    }
}

static void an_arrow_keeps_the_blow_of_its_loose(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_RATES) {
        add_wall(s, -20, HEFT_BODY_SOFT);
        archer a = archer_make(s);
        archer_draw(&a, heft_v3(0, 2, -20), 1.3f);
        a.input.draw = false;
        archer_wait(&a, 0.1f);
        a.def.damage_speed = 1;
        a.def.sticks = 0;
        assert_near(archer_loose(&a).blow.scale, 6, 1e-4);
        assert_int_equal(a.bow.arrows[0].state, HEFT_ARROW_STUCK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spear_flies_and_sticks_point_first),
        cmocka_unit_test(a_boomerang_comes_home_on_a_curve_by_itself),
        cmocka_unit_test(a_boomerang_turns_home_from_what_it_hits),
        cmocka_unit_test(the_axe_goes_on_slower_through_a_pane_and_stops_in_a_thick_wall),
        cmocka_unit_test(a_seeking_axe_comes_home_through_whoever_is_near_its_way),
        cmocka_unit_test(a_pane_is_thin_however_many_stand_behind_it),
        cmocka_unit_test(an_arrow_goes_on_weaker_through_a_pane),
        cmocka_unit_test(an_arrow_keeps_the_blow_of_its_loose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
