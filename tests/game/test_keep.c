// The built-in level: it can be won by buttons and looks alone, but not by one attack.
#include "game/habits.h"
#include "game/pilot.h"

#define UPPER 6.5f // m, the height of the upper ward

// Walks north into a wall and jumps at it.
static void jump_at_wall(pilot *p) {
    face(p, heft_v3(0, 0, -1));
    steer(p, 0, 1, 0);
    wait_for(p, 0.6);
    steer(p, 0, 0, 0);
    tap(p, HEFT_BUTTON_JUMP, 1.3);
}

static void hop(pilot *p, float right, float up) {
    steer(p, right, up, 0);
    tap(p, HEFT_BUTTON_JUMP, 0.1);
    steer(p, 0, 0, 0);
    wait_for(p, 1);
}

static void climb_up(pilot *p, float height) {
    steer(p, 0, 1, 0);
    tap(p, HEFT_BUTTON_JUMP, 0.1);
    steer(p, 0, 0, 0);
    wait_for(p, 1.4);
    assert_near(player_of(p)->motor.feet.y, height, 0.02);
}

// Leads a target that moves.
static void shoot_arrow_at(pilot *p, const char *name) {
    const sim_object *target = play_object(&p->play, name);
    while (!target->struck) {
        look_at(p, target->pose.position);
        steer(p, 0, 0, HEFT_BUTTON_FIRE);
        wait_for(p, 1.3);
        const heft_vec3 a_tick = heft_subtract(target->pose.position, target->previous.position);
        look_at(p, heft_add_scaled(target->pose.position, a_tick,
                                   heft_distance(target->pose.position, player_of(p)->motor.feet)));
        steer(p, 0, 0, 0);
        wait_for(p, 1);
    }
}

static void gun_down(pilot *p, const char *name) {
    while (!play_object(&p->play, name)->beaten) {
        look_at(p, place_of(p, name));
        tap(p, HEFT_BUTTON_FIRE, 0.5);
    }
}

static void cross_the_yard(pilot *p) {
    walk_to(p, 0, 0.5f);
    jump_at_wall(p);
    walk_to(p, 0, -8);
    throw_at(p, heft_v3(0.5f, 0.5f, -15));
    walk_to(p, -2.5f, -12);
    walk_to(p, -2.5f, -18);
    throw_at(p, place_of(p, "yard_target_left"));
    throw_at(p, place_of(p, "yard_target_right"));
    walk_to(p, 0, -24);
    walk_to(p, 0, -30);
}

static void climb_to_the_ward(pilot *p) {
    walk_to(p, -5, -33);
    jump_at_wall(p);
    walk_to(p, -5, -39);
    jump_at_wall(p);
    climb_up(p, 3.9f);
    walk_to(p, -7, -45);
    jump_at_wall(p);
    hop(p, 0, 1);
    steer(p, 1, 0, 0);
    wait_for(p, 3);
    hop(p, 1, 0);
    for (int i = 0; i < 4; i++) {
        hop(p, 0, 1);
    }
    climb_up(p, 12.5f);
    steer(p, 0, 1, HEFT_BUTTON_CROUCH);
    while (player_of(p)->climb.phase == HEFT_CLIMB_NONE) {
        wait_for(p, 0.05);
    }
    steer(p, 0, 0, 0);
    wait_for(p, 1.5);
    hop(p, 0, -1);
    walk_to(p, -1.5f, -55);
    walk_to(p, 5, -55);
}

static void pass_the_ranges(pilot *p) {
    tap(p, HEFT_BUTTON_BOW, 0.5);
    shoot_arrow_at(p, "bow_target_near");
    shoot_arrow_at(p, "bow_target_far");
    shoot_arrow_at(p, "bow_target_moving");
    walk_to(p, 0, -64);
    walk_to(p, 0, -72);
    tap(p, HEFT_BUTTON_GUN, 0.5);
    walk_to(p, 0, -74);
    static const char *const urns[] = {"gallery_urn_1", "gallery_urn_2", "gallery_urn_3",
                                       "gallery_urn_4"};
    for (size_t i = 0; i < COUNT_OF(urns); i++) {
        gun_down(p, urns[i]);
    }
    tap(p, HEFT_BUTTON_GUN, 0.5);
    walk_to(p, 2.5f, -73);
    throw_at(p, heft_v3(2.5f, UPPER + 0.6f, -78));
    throw_at(p, heft_v3(2.5f, UPPER + 2.2f, -78));
    walk_to(p, 2.5f, -81);
    walk_to(p, 0, -86);
    walk_to(p, 0, -91);
}

// Throws at a pillar until what it holds has fallen.
static void cut_down(pilot *p, const char *pillar, const char *load) {
    const heft_vec3 middle = place_of(p, pillar);
    for (int i = 0; play_object(&p->play, load)->drop == 0; i++) {
        throw_at(p, heft_add(middle, heft_v3(0.25f * (float)((i + 1) % 3 - 1), 2, 0)));
    }
    wait_for(p, 1.5);
}

static void breach_the_wall(pilot *p) {
    for (int i = 0; i < 6; i++) {
        const int row = i / 2;
        throw_at(p, heft_v3(i % 2 ? 0.3f : -0.3f, UPPER + 1.7f - 0.65f * (float)row, -94.4f));
    }
    walk_to(p, 0, -96);
    fight_well(p, 12);
}

static void bring_down_the_bridge(pilot *p) {
    walk_to(p, -3, -102.5f);
    face(p, heft_v3(0, 0, -1));
    steer(p, 0, 1, 0);
    while (player_of(p)->motor.feet.y < UPPER + 5.1f || player_of(p)->climb.phase) {
        wait_for(p, 0.05);
    }
    walk_to(p, 0, -105.5f);
    cut_down(p, "support", "bridge");
    walk_to(p, 0, -108);
    wait_for(p, 1);
    walk_to(p, 1.1f, -111); // past the rubble
    walk_to(p, 1.1f, -124);
}

// The throw goes past it, and the call brings the axe back through it.
static void beat_the_shield(pilot *p) {
    throw_at(p, heft_v3(0, UPPER + 3.5f, -147));
    fight_well(p, 20);
    walk_to(p, 0, -144);
    walk_to(p, 0, -149);
}

static void the_keep_is_won(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        pilot p = {0};
        play_file(&p.play, NULL, NULL, (sim_options){.physics = backend});
        cross_the_yard(&p);
        climb_to_the_ward(&p);
        pass_the_ranges(&p);
        breach_the_wall(&p);
        bring_down_the_bridge(&p);
        beat_the_shield(&p);
        cut_down(&p, "prop", "balcony");
        assert_true(play_object(&p.play, "brute_1")->beaten);
        walk_to(&p, 0, -152);
        fight_well(&p, 40);
        assert_int_equal(p.play.sim->outcome, SIM_WON);
        assert_int_equal(p.play.sim->kills, 8);
        assert_int_equal(p.play.sim->deaths, 0);
        print_message("%s: won in %.0f s with %u points\n", backend, p.play.sim->play_time,
                      p.play.sim->score);

        play again;
        play_file(&again, NULL, NULL, (sim_options){.physics = backend});
        for (uint32_t i = 0; i < p.script.count; i++) {
            *LIST_APPEND(again.game.level.script) = p.script.items[i];
        }
        play_until(&again, sim_time(p.play.sim));
        assert_int_equal(again.sim->outcome, SIM_WON);
        assert_true(sim_hash(again.sim) == sim_hash(p.play.sim));
        play_end(&again);
        pilot_end(&p);
    }
}

static void no_one_attack_wins_the_last_fight(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        for (const habit *h = habits; h < habits + HABIT_COUNT; h++) {
            play p;
            play_file(&p, NULL, NULL, (sim_options){.physics = backend});
            assert_ok(heft_player_teleport(&p.sim->player, heft_v3(0, UPPER, -155), 0));
            print_message("%s, ", backend);
            habit_fight(&p, h);
            assert_int_equal(p.sim->outcome, SIM_DEAD);
            play_end(&p);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_keep_is_won),
                                       cmocka_unit_test(no_one_attack_wins_the_last_fight)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
