// Plays the built-in level to victory by buttons and looks alone. A pilot steers, so that retuning
// does not break the test; its inputs are then played again as the level's plain script.
#include "game/play.h"

#define UPPER 6.5f // m, the height of the upper ward

typedef struct pilot {
    play play;
    LIST(level_entry) script;
} pilot;

static const heft_player *player_of(const pilot *p) {
    return &p->play.sim->player;
}

static void send(pilot *p, level_entry entry) {
    entry.t = sim_time(p->play.sim);
    *LIST_APPEND(p->script) = entry;
    sim_apply(p->play.sim, &entry);
}

static void wait_for(pilot *p, double seconds) {
    play_until(&p->play, sim_time(p->play.sim) + seconds);
    const heft_vec3 feet = player_of(p)->motor.feet;
    if (sim_time(p->play.sim) > 400) {
        fail_msg("the pilot is stuck at %.2f %.2f %.2f", feet.x, feet.y, feet.z);
    }
}

static void steer(pilot *p, float right, float forward, uint32_t held) {
    send(p, (level_entry){
                .keys = LEVEL_KEY_MOVE | LEVEL_KEY_HOLD, .move = {right, forward}, .hold = held});
}

static void tap(pilot *p, uint32_t button, double then_wait) {
    send(p, (level_entry){.keys = LEVEL_KEY_PRESS, .press = button});
    wait_for(p, then_wait);
}

static void look_at(pilot *p, heft_vec3 point) {
    send(p, (level_entry){.keys = LEVEL_KEY_LOOK_AT, .look_at = point});
}

static void face(pilot *p, heft_vec3 direction) {
    send(p, (level_entry){.keys = LEVEL_KEY_LOOK,
                          .look = {heft_direction_angles(direction).yaw, -0.1f, 0}});
}

static void walk_to(pilot *p, float x, float z) {
    steer(p, 0, 1, 0);
    for (;;) {
        const heft_vec3 way =
            heft_flatten(heft_subtract(heft_v3(x, 0, z), player_of(p)->motor.feet));
        if (heft_length(way) < 0.4f) {
            break;
        }
        face(p, way);
        wait_for(p, 0.05);
    }
    steer(p, 0, 0, 0);
}

// Walks north into a wall and jumps at it.
static void jump_at_wall(pilot *p) {
    face(p, heft_v3(0, 0, -1));
    steer(p, 0, 1, 0);
    wait_for(p, 0.6);
    steer(p, 0, 0, 0);
    tap(p, HEFT_BUTTON_JUMP, 1.3);
}

static void climb_up(pilot *p, float height) {
    steer(p, 0, 1, 0);
    tap(p, HEFT_BUTTON_JUMP, 0.1);
    steer(p, 0, 0, 0);
    wait_for(p, 1.4);
    assert_near(player_of(p)->motor.feet.y, height, 0.02);
}

static heft_vec3 place_of(const pilot *p, const char *name) {
    return play_object(&p->play, name)->pose.position;
}

static void throw_at(pilot *p, heft_vec3 point) {
    look_at(p, point);
    steer(p, 0, 0, HEFT_BUTTON_AIM);
    wait_for(p, 0.6);
    tap(p, HEFT_BUTTON_FIRE, 0.8);
    steer(p, 0, 0, 0);
    tap(p, HEFT_BUTTON_FIRE, 1.5);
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

static const sim_enemy *nearest_brute(const pilot *p, float within) {
    const sim_enemy *nearest = NULL;
    for (uint32_t i = 0; i < p->play.sim->enemies.count; i++) {
        const sim_enemy *foe = &p->play.sim->enemies.items[i];
        const float distance = heft_distance(foe->state.feet, player_of(p)->motor.feet);
        if (foe->state.kind != ENEMY_DUMMY && foe->state.mode != ENEMY_DEAD && distance < within) {
            nearest = foe;
            within = distance;
        }
    }
    return nearest;
}

// With the gun, backing round in a circle once they are close.
static void fight(pilot *p, float within) {
    tap(p, HEFT_BUTTON_GUN, 0.3);
    for (const sim_enemy *foe; (foe = nearest_brute(p, within));) {
        const bool close = heft_distance(foe->state.feet, player_of(p)->motor.feet) < 4;
        look_at(p, heft_add(foe->state.feet, heft_v3(0, 0.9f, 0)));
        steer(p, close ? 0.7f : 0, close ? -0.7f : 0, HEFT_BUTTON_FIRE);
        wait_for(p, 0.1);
    }
    steer(p, 0, 0, 0);
    tap(p, HEFT_BUTTON_GUN, 2);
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
    walk_to(p, -5, -45);
    jump_at_wall(p);
    steer(p, 1, 0, 0);
    wait_for(p, 5);
    climb_up(p, UPPER);
    walk_to(p, 5, -55);
}

static void pass_the_ranges(pilot *p) {
    tap(p, HEFT_BUTTON_BOW, 0.5);
    shoot_arrow_at(p, "bow_target_near");
    shoot_arrow_at(p, "bow_target_far");
    shoot_arrow_at(p, "bow_target_moving");
    walk_to(p, 0, -64);
    walk_to(p, 0, -72);
    walk_to(p, 2.5f, -76);
    tap(p, HEFT_BUTTON_GUN, 0.5);
    gun_down(p, "pane_3");
    walk_to(p, 2.5f, -81);
    static const char *const urns[] = {"gallery_urn_1", "gallery_urn_2", "gallery_urn_3",
                                       "gallery_urn_4"};
    for (size_t i = 0; i < COUNT_OF(urns); i++) {
        gun_down(p, urns[i]);
    }
    tap(p, HEFT_BUTTON_GUN, 0.5);
    walk_to(p, 0, -86);
    walk_to(p, 0, -92);
}

static void bring_down_the_bridge(pilot *p) {
    walk_to(p, 5, -99);
    jump_at_wall(p);
    climb_up(p, UPPER + 2.6f);
    walk_to(p, 5, -103);
    jump_at_wall(p);
    climb_up(p, UPPER + 5.2f);
    walk_to(p, 0, -106);
    tap(p, HEFT_BUTTON_GUN, 0.5);
    gun_down(p, "support");
    tap(p, HEFT_BUTTON_GUN, 2);
    walk_to(p, 0, -108);
    wait_for(p, 1);
    walk_to(p, 0, -128);
}

static void the_keep_is_won(void **state) {
    (void)state;
    FOR_EACH_BACKEND(backend) {
        pilot p = {0};
        play_file(&p.play, NULL, NULL, (sim_options){.physics = backend});
        cross_the_yard(&p);
        climb_to_the_ward(&p);
        pass_the_ranges(&p);
        bring_down_the_bridge(&p);
        fight(&p, 20);
        walk_to(&p, 0, -144);
        walk_to(&p, 0, -156);
        fight(&p, 40);
        assert_int_equal(p.play.sim->outcome, SIM_WON);
        assert_int_equal(p.play.sim->kills, 5);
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
        play_end(&p.play);
        free(p.script.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_keep_is_won)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
