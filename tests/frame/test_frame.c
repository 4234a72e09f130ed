// One course is run in Heft's own space and in those of other hosts. Each host's world is built by
// plain arithmetic here, not by the functions under test.
#include "support/expect.h"
#include "support/nonsense.h"

#include <heft/conformance.h>
#include <heft/frame.h>
#include <heft/player.h>
#include <heft/simple.h>

#define TICKS (10 * 60)
#define MOST_EVENTS 256

typedef struct host {
    heft_frame frame;
    float hand; // 1 if right-handed, -1 if left-handed
} host;

static const host native = {{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1}, 1};
static const host others[] = {
    {{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 100}, -1}, // Z up, left-handed, in centimetres
    {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1}, -1},   // left-handed
    {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 1}, 1},    // Z up
    {{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 100}, 1}, // in centimetres
};

typedef struct outcome {
    heft_vec3 feet[TICKS], axe[TICKS], nose[TICKS]; // in the host's space
    heft_event events[MOST_EVENTS];                 // likewise
    uint32_t event_count;
    heft_vec3 last_drawn;
} outcome;

static heft_vec3 at(const host *h, float right, float up, float forward) {
    const heft_frame *f = &h->frame;
    return heft_scale(heft_add_scaled(heft_add_scaled(heft_scale(f->right, right), f->up, up),
                                      f->forward, forward),
                      f->units_per_metre);
}

static heft_vec3 from_native(const host *h, heft_vec3 v) {
    return at(h, v.x, v.y, -v.z);
}

static heft_transform turned_left(const host *h, heft_vec3 position, float angle) {
    return (heft_transform){position, heft_quat_about(h->frame.up, h->hand * angle)};
}

static heft_body_id add_box(heft_simple *world, heft_vec3 size, heft_transform pose) {
    heft_body_id id = 0;
    const heft_simple_body body = {pose, 0, HEFT_BODY_SOFT};
    assert_ok(heft_simple_add_box(world, &body,
                                  heft_v3(fabsf(size.x), fabsf(size.y), fabsf(size.z)), &id));
    return id;
}

// Rides a turntable, throws and recalls, shoots an arrow, runs at a wall and climbs it.
static heft_player_input input_at(const host *h, int tick) {
    static const struct {
        int until;
        uint32_t held;
        float forward;
    } script[] = {{30, HEFT_BUTTON_AIM, 0},
                  {32, HEFT_BUTTON_AIM | HEFT_BUTTON_FIRE, 0},
                  {80, 0, 0},
                  {82, HEFT_BUTTON_FIRE, 0},
                  {160, 0, 0},
                  {162, HEFT_BUTTON_BOW, 0},
                  {190, 0, 0},
                  {250, HEFT_BUTTON_FIRE, 0},
                  {270, 0, 0},
                  {272, HEFT_BUTTON_BOW, 0},
                  {400, 0, 1},
                  {402, HEFT_BUTTON_JUMP, 0},
                  {460, 0, 0},
                  {462, HEFT_BUTTON_JUMP, 1},
                  {TICKS, 0, 0}};
    size_t i = 0;
    while (tick >= script[i].until) {
        i++;
    }
    return (heft_player_input){.move = {0, script[i].forward},
                               .held = script[i].held,
                               .look_mode = tick < 270 ? HEFT_LOOK_AT : HEFT_LOOK_TO,
                               .look_at = heft_frame_point_in(&h->frame, at(h, 1, 1.5f, 7))};
}

static void keep_line(void *user, heft_debug_layer layer, heft_vec3 from, heft_vec3 to,
                      uint32_t rgb) {
    (void)from, (void)rgb;
    if (layer == HEFT_DEBUG_RECALL) {
        ((outcome *)user)->last_drawn = to;
    }
}

static void run_course(const host *h, outcome *result) {
    heft_simple *world = NULL;
    assert_ok(heft_simple_create(NULL, &world));
    add_box(world, at(h, 60, 1, 60), heft_transform_at(at(h, 0, -0.5f, 0)));
    add_box(world, at(h, 20, 2.4f, 4), turned_left(h, at(h, 0, 1.2f, 9), 0.1f));
    const heft_body_id table =
        add_box(world, at(h, 4, 0.2f, 4), heft_transform_at(at(h, 0, 0.1f, 0)));
    heft_frame_wrapper wrapper;
    assert_ok(heft_frame_wrap(&wrapper, &h->frame, heft_simple_world(world),
                              &(heft_debug_draw){result, keep_line}));
    heft_events events = {.items = result->events, .capacity = MOST_EVENTS};
    const heft_context context = {
        .world = &wrapper.world, .events = &events, .debug = &wrapper.debug, .dt = 1.0f / 60};
    const heft_tuning tuning = heft_tuning_default();
    heft_player player;
    assert_ok(heft_player_init(&player, &tuning, heft_frame_point_in(&h->frame, at(h, 1, 0.15f, 0)),
                               0, 1));
    for (int tick = 0; tick < TICKS; tick++) {
        assert_ok(heft_simple_move(world, table,
                                   turned_left(h, at(h, 0, 0.1f, 0), 0.004f * (float)tick)));
        const heft_player_input input = input_at(h, tick);
        assert_ok(heft_player_step(&player, &tuning, &input, &context));
        const heft_transform body =
            heft_frame_transform_out(&h->frame, heft_player_transform(&player));
        result->feet[tick] = body.position;
        result->nose[tick] = heft_transform_point(body, at(h, 0.1f, 1.6f, 0.3f));
        result->axe[tick] = heft_transform_point(
            heft_frame_transform_out(&h->frame, player.axe.pose), at(h, 0, 0.5f, 0.1f));
    }
    for (result->event_count = 0; result->event_count < events.count; result->event_count++) {
        heft_event *event = &result->events[result->event_count];
        *event = heft_frame_event_out(&h->frame, *event);
    }
    heft_simple_destroy(world);
}

static void expect_same_place(const host *h, heft_vec3 point, heft_vec3 native_point) {
    assert_near_point(point, from_native(h, native_point), 0.002f * h->frame.units_per_metre);
}

static void every_host_gets_the_same_outcome(void **state) {
    (void)state;
    static outcome expected, found;
    run_course(&native, &expected);
    assert_near(expected.feet[TICKS - 1].y, 2.4f, 0.02f);
    assert_at_least(expected.event_count, 10);
    assert_at_least(heft_length(expected.last_drawn), 0.5f);
    for (const host *h = others; h < others + sizeof others / sizeof *others; h++) {
        run_course(h, &found);
        for (int tick = 0; tick < TICKS; tick++) {
            expect_same_place(h, found.feet[tick], expected.feet[tick]);
            expect_same_place(h, found.nose[tick], expected.nose[tick]);
            expect_same_place(h, found.axe[tick], expected.axe[tick]);
        }
        assert_int_equal(found.event_count, expected.event_count);
        for (uint32_t i = 0; i < found.event_count; i++) {
            const heft_event *a = &found.events[i], *b = &expected.events[i];
            const float units = h->frame.units_per_metre;
            assert_int_equal(a->type, b->type);
            expect_same_place(h, a->point, b->point);
            expect_same_place(h, heft_scale(a->normal, units), b->normal);
            expect_same_place(h, heft_scale(a->direction, units), b->direction);
            assert_near(a->speed / units, b->speed, 0.05f);
        }
        expect_same_place(h, found.last_drawn, expected.last_drawn);
    }
}

typedef struct foreign_world {
    const heft_frame *frame;
    heft_simple *simple;
} foreign_world;

static heft_body_id add_converted(void *user, const heft_conformance_body *body, heft_vec3 size) {
    const foreign_world *world = user;
    const heft_simple_body outer = {heft_frame_transform_out(world->frame, body->pose),
                                    body->material, body->flags};
    const heft_vec3 sides = heft_frame_point_out(world->frame, size);
    heft_body_id id = 0;
    assert_ok(heft_simple_add_box(world->simple, &outer,
                                  heft_v3(fabsf(sides.x), fabsf(sides.y), fabsf(sides.z)), &id));
    return id;
}

static void move_converted(void *user, heft_body_id body, heft_transform pose) {
    const foreign_world *world = user;
    assert_ok(heft_simple_move(world->simple, body, heft_frame_transform_out(world->frame, pose)));
}

static void remove_body(void *user, heft_body_id body) {
    assert_ok(heft_simple_remove(((foreign_world *)user)->simple, body));
}

static void a_wrapped_world_conforms(void **state) {
    (void)state;
    foreign_world world = {.frame = &others[0].frame};
    heft_frame_wrapper wrapper;
    assert_ok(heft_simple_create(NULL, &world.simple));
    assert_ok(heft_frame_wrap(&wrapper, world.frame, heft_simple_world(world.simple), NULL));
    const heft_conformance_host suite = {&world, &wrapper.world, add_converted,
                                         .move = move_converted, .remove = remove_body};
    assert_ok(heft_conformance_run(&suite, NULL));
    heft_simple_destroy(world.simple);
}

static void a_spin_turns_things_the_same_way(void **state) {
    (void)state;
    const heft_vec3 spin = {0.3f, -1.1f, 0.6f}, arm = {1, 2, 3};
    for (const host *h = others; h < others + sizeof others / sizeof *others; h++) {
        const heft_quat turn = heft_quat_from_vector(heft_frame_spin_out(&h->frame, spin));
        expect_same_place(h, heft_rotate(turn, from_native(h, arm)),
                          heft_rotate(heft_quat_from_vector(spin), arm));
    }
}

static void bad_frames_are_refused(void **state) {
    (void)state;
    heft_random random = heft_random_seed(1);
    const heft_world world = nonsense_world(&random);
    const struct {
        heft_frame frame;
        heft_status status;
    } cases[] = {
        {{{1, 0, 0}, {0, 1, 0}, {0, 0, NAN}, 1}, HEFT_ERROR_NOT_FINITE},
        {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, INFINITY}, HEFT_ERROR_NOT_FINITE},
        {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 0}, HEFT_ERROR_RANGE},
        {{{1, 0, 0}, {0, 1, 0}, {0, 1, 0}, 1}, HEFT_ERROR_RANGE},
        {{{2, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1}, HEFT_ERROR_RANGE},
    };
    heft_frame_wrapper wrapper = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(heft_frame_wrap(&wrapper, &cases[i].frame, &world, NULL), cases[i].status);
    }
    assert_int_equal(heft_frame_wrap(NULL, &native.frame, &world, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_frame_wrap(&wrapper, NULL, &world, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_frame_wrap(&wrapper, &native.frame, NULL, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_frame_wrap(&wrapper, &native.frame, &(heft_world){0}, NULL),
                     HEFT_ERROR_WORLD);
    assert_null(wrapper.world.ray);
}

static void conversions_pass_on_what_they_cannot_convert(void **state) {
    (void)state;
    heft_vec3 (*const conversions[])(const heft_frame *, heft_vec3) = {
        heft_frame_point_in,      heft_frame_point_out, heft_frame_direction_in,
        heft_frame_direction_out, heft_frame_spin_in,   heft_frame_spin_out};
    const heft_vec3 v = {1, 2, 3};
    for (size_t i = 0; i < sizeof conversions / sizeof *conversions; i++) {
        assert_near_point(conversions[i](NULL, v), v, 0);
        assert_true(isnan(heft_length(conversions[i](&others[0].frame, heft_v3(NAN, 0, 0)))));
        assert_true(
            !isfinite(heft_length(conversions[i](&others[0].frame, heft_v3(0, INFINITY, 0)))));
    }
    const heft_frame *frame = &others[0].frame;
    const heft_transform spoilt = {{NAN, 0, 0}, {0, INFINITY, 0, 1}};
    const heft_transform converted[] = {heft_frame_transform_in(frame, spoilt),
                                        heft_frame_transform_out(frame, spoilt)};
    for (size_t i = 0; i < sizeof converted / sizeof *converted; i++) {
        const heft_quat q = converted[i].rotation;
        assert_true(isnan(heft_length(converted[i].position)) && !isfinite(q.x + q.y + q.z));
    }
    const heft_event event =
        heft_frame_event_out(frame, (heft_event){.point.x = NAN, .speed = INFINITY});
    assert_true(isnan(heft_length(event.point)) && isinf(event.speed));
    assert_near_point(heft_frame_transform_in(NULL, heft_transform_at(v)).position, v, 0);
    assert_near_point(heft_frame_transform_out(NULL, heft_transform_at(v)).position, v, 0);
    assert_near(heft_frame_event_out(NULL, (heft_event){.speed = 2}).speed, 2, 0);
}

static void a_wrapped_world_may_answer_nonsense(void **state) {
    (void)state;
    heft_random random = heft_random_seed(2);
    const heft_world world = nonsense_world(&random);
    heft_frame_wrapper wrapper;
    assert_ok(heft_frame_wrap(&wrapper, &others[0].frame, &world, NULL));
    const heft_context context = {
        .world = &wrapper.world, .debug = &wrapper.debug, .dt = 1.0f / 60};
    const heft_tuning tuning = heft_tuning_default();
    heft_player player;
    assert_ok(heft_player_init(&player, &tuning, heft_v3(0, 0, 0), 0, 1));
    for (int tick = 0; tick < TICKS; tick++) {
        const heft_player_input input = input_at(&native, tick);
        assert_ok(heft_player_step(&player, &tuning, &input, &context));
        assert_true(isfinite(heft_distance(player.motor.feet, player.axe.pose.position)));
    }
}

static void a_transform_carries_points_the_same_way_once_it_is_in(void **state) {
    (void)state;
    const heft_vec3 spin = {0.3f, -1.1f, 0.6f}, arm = {1, 2, 3};
    for (const host *h = others; h < others + sizeof others / sizeof *others; h++) {
        const heft_transform theirs = {at(h, 4, -5, 6), heft_quat_from_vector(spin)};
        const heft_transform ours = heft_frame_transform_in(&h->frame, theirs);
        expect_same_place(h, heft_transform_point(theirs, from_native(h, arm)),
                          heft_transform_point(ours, arm));
        assert_near_point(heft_quat_to_vector(ours.rotation), heft_frame_spin_in(&h->frame, spin),
                          1e-5);
    }
}

static void sizes_change_axes_and_stay_positive(void **state) {
    (void)state;
    const heft_frame z_up = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 100};
    assert_near_point(heft_frame_size_out(&z_up, heft_v3(1, 2, 3)), heft_v3(300, 100, 200), 0);
    assert_near_point(heft_frame_size_in(&z_up, heft_v3(300, 100, 200)), heft_v3(1, 2, 3), 0);
    assert_near_point(heft_frame_size_in(NULL, heft_v3(1, -2, 3)), heft_v3(1, 2, 3), 0);
    assert_true(isnan(heft_frame_size_out(&z_up, heft_v3(NAN, 1, 1)).y));
    assert_true(isinf(heft_frame_size_in(&z_up, heft_v3(1, -INFINITY, 1)).x));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_host_gets_the_same_outcome),
        cmocka_unit_test(a_wrapped_world_conforms),
        cmocka_unit_test(a_spin_turns_things_the_same_way),
        cmocka_unit_test(bad_frames_are_refused),
        cmocka_unit_test(conversions_pass_on_what_they_cannot_convert),
        cmocka_unit_test(a_wrapped_world_may_answer_nonsense),
        cmocka_unit_test(a_transform_carries_points_the_same_way_once_it_is_in),
        cmocka_unit_test(sizes_change_axes_and_stay_positive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
