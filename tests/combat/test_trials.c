// Thousands of seeded throws and shots by a whole player.
#include "player/driver.h"

#include <stdio.h>

#define TRIALS 10000
#define FASTEST_HAND 25.0f    // m/s: a sprint or a leap, a turn and a stow at once
#define FASTEST_ARRIVAL 30.0f // m/s of the axe toward the hand
#define FASTEST_TURN 65.0f    // rad/s: twice the spin, while the release is taken up
#define CATCH_SLIP 0.005f     // m
#define CATCH_BEND 160.0f     // m/s^2 by which a turning owner bends the last tick of the curve
#define SHARPEST_SWERVE 9.0f  // m/s in one tick, as a change of course ends its settling
#define RETURN_ACCELERATION 400.0f       // m/s^2
#define RETURN_ACCELERATION_A_METRE 4.5f // more, for each metre that it has to come

// Each variant gets the same number of ticks, so slow rates get more of the trials.
static uint32_t trials_for(const scene *s) {
    uint32_t backends = 0;
    while (physics_backend_name(backends)) {
        backends++;
    }
    const double all_rates = 1.0 / 30 + 1.0 / 60 + 1.0 / 144 + 1.0 / 240;
    return (uint32_t)ceil(TRIALS / (s->hz * all_rates * backends));
}

static float draw(heft_random *random, float low, float high) {
    return heft_random_range(random, low, high);
}

static heft_angles random_turn(heft_random *random, float pitch) {
    const float yaw = draw(random, -HEFT_PI, HEFT_PI);
    return (heft_angles){yaw, draw(random, -pitch, pitch), 0};
}

typedef enum activity {
    RUNNING,
    JUMPING,
    CLIMBING,
    STAGGERED,
    ROLLING,
    ACTIVITIES
} activity;

typedef struct flight_record {
    uint32_t trials, hanging_catches, air_catches, staggered_catches, mid_flight_calls;
    float longest, fastest_turn, fastest_arrival, worst_catch, worst_swerve;
    heft_vec3 axe_step, hand_step; // m, in the last tick
    uint32_t smooth_ticks;         // since the last change of course
    float most_acceleration;       // m/s^2 that the present leg needs
} flight_record;

static const heft_transform hand_place = {{0.3f, 1.2f, -0.3f}, {0, 0, 0, 1}};
static const heft_transform back_place = {{0, 1, 0.2f}, {0, 0.6f, 0, 0.8f}};

// Where the centre of a held axe is.
static heft_vec3 home_of(const driver *d) {
    const heft_transform place =
        heft_transform_blend(hand_place, back_place, heft_ease(d->player.stowed));
    return heft_transform_point(heft_transform_multiply(heft_player_transform(&d->player), place),
                                heft_v3(0, 0.7f * d->tuning.axe.head_height, 0));
}

// The gap to the hand is closed by the axe's own speed, in the part of the tick before the catch.
static void check_catch(const driver *d, const heft_axe *before, heft_vec3 home,
                        flight_record *record) {
    const float dt = d->scene->context.dt;
    const heft_event *caught = scene_event(d->scene, HEFT_EVENT_CATCH, 0);
    const heft_vec3 velocities =
        heft_add_scaled(before->velocity, caught->direction, caught->speed);
    const heft_vec3 reached =
        heft_add_scaled(before->centre, velocities, 0.5f * (dt - caught->late));
    assert_near_point(reached, home, CATCH_SLIP + CATCH_BEND * dt * dt);
    record->worst_catch = heft_max(record->worst_catch, heft_distance(reached, home));
}

// Only an event may change the axe's course at once. Otherwise it shares the hand's jolts at most.
static void check_course(const driver *d, heft_vec3 axe_step, heft_vec3 hand_step, bool turned,
                         flight_record *record) {
    const float dt = d->scene->context.dt;
    record->smooth_ticks = turned ? 0 : record->smooth_ticks + 1;
    if (record->smooth_ticks >= 2) {
        const float jolt =
            heft_distance(axe_step, record->axe_step) - heft_distance(hand_step, record->hand_step);
        const float swerve = jolt / dt - record->most_acceleration * dt;
        assert_at_most(swerve, SHARPEST_SWERVE);
        record->worst_swerve = heft_max(record->worst_swerve, swerve);
    }
    record->axe_step = axe_step;
    record->hand_step = hand_step;
}

// Every event of the axe's but the start of a swing.
static bool has_changed_course(const scene *s, uint32_t first) {
    for (uint32_t i = first; i < s->events.count; i++) {
        if (s->events.items[i].type >= HEFT_EVENT_THROW &&
            s->events.items[i].type <= HEFT_EVENT_TEAR_FREE &&
            s->events.items[i].type != HEFT_EVENT_SWING) {
            return true;
        }
    }
    return false;
}

// One tick, in which the axe may move and swerve no faster than its state allows.
static void tick_smoothly(driver *d, float fastest, flight_record *record) {
    const heft_axe before = d->player.axe;
    const heft_vec3 home = home_of(d);
    const uint32_t events = d->scene->events.count;
    d->input.local_hands[HEFT_RIGHT] = hand_place;
    d->input.local_back = back_place;
    driver_tick(d);
    const heft_axe *now = &d->player.axe;
    const float speed = heft_distance(now->centre, before.centre) / d->scene->context.dt;
    const float turn =
        angle_between(now->pose.rotation, before.pose.rotation) / d->scene->context.dt;
    const bool caught = before.state == HEFT_AXE_RETURNING && now->state == HEFT_AXE_HELD;
    assert_at_most(speed, caught ? FASTEST_ARRIVAL + FASTEST_HAND : fastest);
    assert_at_most(turn, FASTEST_TURN);
    check_course(d, heft_subtract(now->centre, before.centre), heft_subtract(home_of(d), home),
                 has_changed_course(d->scene, events), record);
    if (caught) {
        check_catch(d, &before, home, record);
    }
    if (now->state == HEFT_AXE_HELD) {
        assert_near_point(now->centre, home_of(d), 1e-3);
    }
    record->fastest_turn = heft_max(record->fastest_turn, turn);
    record->fastest_arrival = heft_max(record->fastest_arrival, caught ? speed : 0);
}

static void throw_at_random(driver *d, heft_random *random, flight_record *record) {
    const float distance = draw(random, 1, 200);
    const heft_angles look = {draw(random, 1.7f, 4.5f), draw(random, 0, 0.6f), 0};
    const heft_vec3 centre =
        heft_add_scaled(heft_v3(0, 1.6f, 0), heft_direction(look.yaw, look.pitch), distance + 1);
    const uint32_t flags = heft_random_next(random) % 4 ? 0 : HEFT_BODY_GLANCING;
    scene_tagged_box(d->scene, heft_v3(4, 4, 2),
                     (heft_transform){centre, heft_quat_from_angles(look)}, 0, flags);
    d->input = (heft_player_input){.held = HEFT_BUTTON_AIM,
                                   .look_mode = HEFT_LOOK_TO,
                                   .look = look,
                                   .local_hands[HEFT_RIGHT] = hand_place};
    driver_tick(d);
    record->smooth_ticks = 0;
    record->most_acceleration = d->tuning.axe.gravity;
    d->input.pressed = HEFT_BUTTON_FIRE;
    const float until = scene_time(d->scene) + 0.25f + draw(random, 0, 2) * (0.2f + distance / 60);
    const float fastest = d->tuning.axe.speed + 10; // and the settling of a change of course
    while (scene_time(d->scene) < until) {
        tick_smoothly(d, fastest, record);
        if (d->player.axe.state == HEFT_AXE_STUCK && heft_random_next(random) % 8 == 0) {
            break;
        }
    }
    assert_int_equal(scene_count(d->scene, HEFT_EVENT_THROW), 1);
}

static void keep_busy(driver *d, activity doing, heft_random *random) {
    const bool now = draw(random, 0, 1) < 3 * d->scene->context.dt;
    if (doing == CLIMBING) {
        const bool hanging = d->player.climb.phase == HEFT_CLIMB_HANG;
        d->input.move = (heft_vec2){hanging ? 0.3f : 0, hanging ? 0 : 1};
        d->input.pressed |= d->player.climb.phase == HEFT_CLIMB_NONE ? HEFT_BUTTON_JUMP : 0;
    } else if (now && doing == STAGGERED) {
        driver_hurt(d, 0, 1000);
    } else if (now) {
        d->input.look = random_turn(random, 1);
        d->input.pressed |= doing == JUMPING   ? HEFT_BUTTON_JUMP
                            : doing == ROLLING ? HEFT_BUTTON_ROLL
                                               : 0;
    }
    if (heft_random_next(random) % 16 == 0) {
        d->input.pressed |= HEFT_BUTTON_FIRE;
    }
}

static void recall_while(driver *d, activity doing, heft_random *random, flight_record *record) {
    const heft_player *player = &d->player;
    const float distance = heft_distance(player->axe.centre, player->motor.feet);
    record->most_acceleration = RETURN_ACCELERATION + RETURN_ACCELERATION_A_METRE * distance;
    record->mid_flight_calls += player->axe.state == HEFT_AXE_FLYING;
    d->input = (heft_player_input){.move = {0, 1},
                                   .held = HEFT_BUTTON_SPRINT,
                                   .pressed = HEFT_BUTTON_FIRE,
                                   .look_mode = HEFT_LOOK_TO};
    const float called = scene_time(d->scene);
    do {
        keep_busy(d, doing, random);
        tick_smoothly(d, 1.5f * distance + FASTEST_ARRIVAL + FASTEST_HAND, record);
        assert_at_most(scene_time(d->scene) - called, 1.501);
    } while (player->axe.state != HEFT_AXE_HELD);
    record->longest = heft_max(record->longest, scene_time(d->scene) - called);
    record->hanging_catches += player->climb.phase != HEFT_CLIMB_NONE;
    record->air_catches += player->motor.mode == HEFT_MOTOR_AIR;
    record->staggered_catches += player->motor.mode == HEFT_MOTOR_STAGGER;
    for (int i = 0; i < 3; i++) {
        tick_smoothly(d, FASTEST_HAND, record);
    }
    assert_int_equal(scene_count(d->scene, HEFT_EVENT_RECALL), 1);
    assert_int_equal(scene_count(d->scene, HEFT_EVENT_CATCH), 1);
}

static void every_axe_is_caught_once_in_time_with_no_jump(void **state) {
    (void)state;
    static driver d;
    heft_random random = heft_random_seed(1);
    flight_record record = {0};
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        for (uint32_t i = trials_for(s); i > 0; i--, record.trials++) {
            const activity doing = record.trials % ACTIVITIES;
            driver_start(&d, s);
            if (doing == CLIMBING) {
                driver_add_ledge(&d);
            }
            throw_at_random(&d, &random, &record);
            recall_while(&d, doing, &random, &record);
        }
    }
    printf("%u recalls (%u in mid-flight), caught %u climbing, %u in the air, %u staggered\n"
           "longest %.3f s; fastest turn %.0f deg/s; fastest arrival %.1f m/s\n",
           record.trials, record.mid_flight_calls, record.hanging_catches, record.air_catches,
           record.staggered_catches, (double)record.longest,
           (double)(record.fastest_turn / HEFT_DEGREE), (double)record.fastest_arrival);
    printf("worst slip in a catch %.3f m; sharpest swerve %.1f m/s\n", (double)record.worst_catch,
           (double)record.worst_swerve);
    assert_at_least(record.hanging_catches, 0.1 * record.trials);
    assert_at_least(record.air_catches, 0.1 * record.trials);
    assert_at_least(record.staggered_catches, 0.1 * record.trials);
}

// Puts a turned box on the crosshair's line, unless the floor is nearer, and finds the point there.
// False when that is out of range, or on a face that the player sees too nearly edge on to call the
// path clear.
static bool set_target(driver *d, heft_random *random, float range, heft_vec3 *point) {
    const heft_player *player = &d->player;
    const heft_world *world = d->scene->context.world;
    const heft_vec3 ahead = heft_direction(player->aim.yaw, player->aim.pitch);
    const heft_vec3 centre =
        heft_add_scaled(player->camera.pivot, ahead, draw(random, 2.2f, range));
    const heft_body_id box =
        scene_turned_box(d->scene, heft_v3(1, 1, 1), centre, random_turn(random, 3));
    heft_hit hit = {0};
    const heft_query query = {.purpose = HEFT_PURPOSE_PROJECTILE};
    assert_true(world->ray(world->user, player->camera.eye, heft_scale(ahead, 300), &query, &hit));
    *point = hit.point;
    if (hit.body != box) {
        scene_remove(d->scene, box);
        return true;
    }
    const heft_vec3 chest = heft_add(player->motor.feet, heft_v3(0, 1.5f, 0));
    const heft_vec3 line = heft_subtract(hit.point, chest);
    return heft_dot(line, hit.normal) < -0.2f * heft_length(line) - 0.45f;
}

// The miss in metres, or below 0 when the trial had no fair target.
static float shoot_at_random(driver *d, heft_random *random, bool bow) {
    driver_start(d, d->scene);
    d->input = (heft_player_input){.held = bow ? HEFT_BUTTON_FIRE : HEFT_BUTTON_AIM,
                                   .pressed = bow ? HEFT_BUTTON_BOW : 0,
                                   .look_mode = HEFT_LOOK_TO};
    d->input.look = random_turn(random, 80 * HEFT_DEGREE);
    driver_run(d, bow ? draw(random, 0.55f, 1.3f) : 0.55f);
    // Three quarters of the range that 10 degrees of loft give on the level.
    const float speed = heft_mix(15, 60, d->player.bow.charge);
    heft_vec3 point;
    if (!set_target(d, random, bow ? 0.75f * 0.342f * speed * speed / 9.81f : 80, &point)) {
        return -1;
    }
    d->input.held = bow ? 0 : HEFT_BUTTON_AIM | HEFT_BUTTON_FIRE;
    while (scene_count(d->scene, HEFT_EVENT_HIT) == 0) {
        assert_at_most(scene_time(d->scene), 6);
        driver_tick(d);
    }
    return heft_distance(scene_event(d->scene, HEFT_EVENT_HIT, 0)->point, point);
}

static void arrows_and_axes_land_on_the_crosshair(void **state) {
    (void)state;
    static driver d;
    heft_random random = heft_random_seed(2);
    uint32_t counts[2] = {0};
    float worst[2] = {0};
    FOR_EACH_SCENE(s, SCENE_BACKENDS | SCENE_RATES) {
        d.scene = s;
        for (uint32_t done = 0; done < trials_for(s);) {
            const bool bow = done % 2;
            const float miss = shoot_at_random(&d, &random, bow);
            assert_at_most(miss, bow ? 0.02 : 0.1);
            worst[bow] = heft_max(worst[bow], miss);
            counts[bow] += miss >= 0;
            done += miss >= 0;
        }
    }
    printf("%u throws, worst miss %.1f mm; %u arrows, worst miss %.1f mm\n", counts[0],
           1000 * (double)worst[0], counts[1], 1000 * (double)worst[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_axe_is_caught_once_in_time_with_no_jump),
        cmocka_unit_test(arrows_and_axes_land_on_the_crosshair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
