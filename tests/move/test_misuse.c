// Bad arguments are refused and change nothing; bad worlds and odd tunings do no harm.
#include "support/draw.h"
#include "support/nonsense.h"
#include "walker.h"

#include <heft/tuning.h>

#include <string.h>

typedef struct call {
    heft_motor motor;
    heft_climb climb;
    heft_camera camera;
    heft_ledge ledge;
    heft_camera_view view;

    heft_tuning tuning;
    heft_climb_input input;
    heft_camera_input look;
    heft_camera_view_input frame;
    heft_ledge_search search;
    heft_vec3 vector;
    float yaw;
    heft_context context;
} call;

enum {
    MOTOR_INIT,
    MOTOR_STEP,
    STAGGER,
    LEAD,
    RELEASE,
    CLIMB_STEP,
    LET_GO,
    PROBE,
    CAMERA_INIT,
    CAMERA_STEP,
    CAMERA_PLACE,
    FUNCTIONS
};

static const uint32_t pointer_counts[FUNCTIONS] = {1, 4, 3, 3, 3, 6, 5, 3, 1, 4, 6};

static call good_call(void) {
    call c;
    memset(&c, 0, sizeof c);
    c.tuning = heft_tuning_default();
    c.search = heft_ledge_default_search();
    c.context.dt = 1.0f / 60;
    assert_ok(heft_motor_init(&c.motor, NOWHERE, 0));
    assert_ok(heft_camera_init(&c.camera, NOWHERE, c.look.look));
    return c;
}

// Calls a function with its pointer number `null`, counted from 1, left null.
static heft_status invoke(call *c, int function, uint32_t null) {
#define P(number, member) (null == (number) ? NULL : &c->member)
    switch (function) {
    case MOTOR_INIT:
        return heft_motor_init(P(1, motor), c->vector, c->yaw);
    case MOTOR_STEP:
        return heft_motor_step(P(1, motor), P(2, tuning.motor), P(3, input.motor), P(4, context));
    case STAGGER:
        return heft_motor_stagger(P(1, motor), P(2, tuning.motor), c->vector, P(3, context));
    case LEAD:
        return heft_motor_lead(P(1, motor), P(2, tuning.motor), c->vector, c->yaw, P(3, context));
    case RELEASE:
        return heft_motor_release(P(1, motor), P(2, tuning.motor), c->vector, P(3, context));
    case CLIMB_STEP:
        return heft_climb_step(P(1, climb), P(2, tuning.climb), P(3, motor), P(4, tuning.motor),
                               P(5, input), P(6, context));
    case LET_GO:
        return heft_climb_let_go(P(1, climb), P(2, tuning.climb), P(3, motor), P(4, tuning.motor),
                                 P(5, context));
    case PROBE:
        return heft_ledge_probe(P(1, search), P(2, context), P(3, ledge));
    case CAMERA_INIT:
        return heft_camera_init(P(1, camera), c->vector, c->look.look);
    case CAMERA_STEP:
        return heft_camera_step(P(1, camera), P(2, tuning.camera), P(3, look), P(4, context));
    default:
        return heft_camera_place(P(1, camera), P(2, camera), P(3, tuning.camera), P(4, frame),
                                 P(5, context), P(6, view));
    }
#undef P
}

static void assert_refused(call *c, int function, uint32_t null, heft_status status) {
    const uint64_t before = heft_hash(0, c, sizeof *c);
    assert_int_equal(invoke(c, function, null), status);
    assert_true(heft_hash(0, c, sizeof *c) == before);
}

static void null_is_refused(void **state) {
    (void)state;
    for (int function = 0; function < FUNCTIONS; function++) {
        call c = good_call();
        assert_ok(invoke(&c, function, 0));
        for (uint32_t null = 1; null <= pointer_counts[function]; null++) {
            assert_refused(&c, function, null, HEFT_ERROR_NULL);
        }
    }
    assert_int_equal(heft_climb_init(NULL), HEFT_ERROR_NULL);
    assert_near(heft_motor_capsule(NULL, AHEAD).radius, 0, 0);
    assert_string_equal(heft_refusal_name(UINT32_MAX), "unknown");
}

static void bad_numbers_are_refused(void **state) {
    (void)state;
    // A run of floats in a call, a bit for each function that reads them, and the status if it is
    // not the usual one.
    static const struct {
        size_t offset, count;
        uint32_t functions;
        heft_status status;
    } runs[] = {
        {offsetof(call, vector), 3,
         1 << MOTOR_INIT | 1 << STAGGER | 1 << LEAD | 1 << RELEASE | 1 << CAMERA_INIT, HEFT_OK},
        {offsetof(call, yaw), 1, 1 << MOTOR_INIT | 1 << LEAD, HEFT_OK},
        {offsetof(call, input.motor), 7, 1 << MOTOR_STEP | 1 << CLIMB_STEP, HEFT_OK},
        {offsetof(call, input.stick), 2, 1 << CLIMB_STEP, HEFT_OK},
        {offsetof(call, search), 11, 1 << PROBE, HEFT_OK},
        {offsetof(call, look), 12, 1 << CAMERA_STEP, HEFT_OK},
        {offsetof(call, look.look), 3, 1 << CAMERA_INIT, HEFT_OK},
        {offsetof(call, frame), 6, 1 << CAMERA_PLACE, HEFT_OK},
        {offsetof(call, context.dt), 1, 1 << MOTOR_STEP | 1 << CLIMB_STEP | 1 << CAMERA_STEP,
         HEFT_ERROR_DT},
        {offsetof(call, tuning.motor), sizeof(heft_motor_def) / 4,
         1 << MOTOR_STEP | 1 << STAGGER | 1 << LEAD | 1 << RELEASE | 1 << CLIMB_STEP | 1 << LET_GO,
         HEFT_ERROR_DEF},
        {offsetof(call, tuning.climb), sizeof(heft_climb_def) / 4, 1 << CLIMB_STEP | 1 << LET_GO,
         HEFT_ERROR_DEF},
        {offsetof(call, tuning.camera), sizeof(heft_camera_def) / 4,
         1 << CAMERA_STEP | 1 << CAMERA_PLACE, HEFT_ERROR_DEF}};
    static const float bad[] = {NAN, INFINITY, -INFINITY, 1e30f};
    for (size_t r = 0; r < COUNT_OF(runs); r++) {
        for (size_t i = 0; i < runs[r].count * COUNT_OF(bad); i++) {
            const float value = bad[i % COUNT_OF(bad)];
            const heft_status usual = isfinite(value) ? HEFT_ERROR_RANGE : HEFT_ERROR_NOT_FINITE;
            call c = good_call();
            memcpy((char *)&c + runs[r].offset + i / COUNT_OF(bad) * 4, &value, sizeof value);
            for (int function = 0; function < FUNCTIONS; function++) {
                if (runs[r].functions >> function & 1) {
                    assert_refused(&c, function, 0, runs[r].status ? runs[r].status : usual);
                }
            }
        }
    }
}

static void values_out_of_range_are_refused(void **state) {
    (void)state;
    call c = good_call();
    c.input.motor.slow = 1.5f;
    c.look.mode = 3;
    c.frame.blend = -0.5f;
    c.search.lowest = 4;
    static const int functions[] = {MOTOR_STEP, CLIMB_STEP, CAMERA_STEP, CAMERA_PLACE, PROBE};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        assert_refused(&c, functions[i], 0, HEFT_ERROR_RANGE);
    }
    c = good_call();
    c.climb.phase = HEFT_CLIMB_VAULT;
    assert_refused(&c, CLIMB_STEP, 0, HEFT_ERROR_STATE);
    c.motor.feet.x = NAN;
    assert_refused(&c, MOTOR_STEP, 0, HEFT_ERROR_STATE);
}

// A tick of random input, with now and then one of the other calls. All that they give is finite.
static void play_at_random(call *c, heft_random *random) {
    const uint32_t bits = heft_random_next(random);
    if (bits % 8 == 0) {
        c->input.motor.move = draw_vector(random, 1);
        c->input.stick = (heft_vec2){c->input.motor.move.x, c->input.motor.move.y};
        c->look.look = heft_direction_angles(draw_vector(random, 1));
        c->look.mode = (bits >> 3) % 3;
        c->look.has_target = bits >> 8 & 1;
    }
    c->input.motor.jump = (bits >> 9) % 8 == 0;
    c->input.motor.roll = (bits >> 12) % 64 == 0;
    c->vector = heft_add(c->motor.feet, draw_vector(random, 1));
    c->look.feet = c->search.feet = c->motor.feet;
    static const int rare[] = {STAGGER, LEAD, RELEASE, RELEASE, RELEASE, LET_GO, PROBE, MOTOR_STEP};
    const uint32_t pick = (bits >> 18) % 256;
    assert_ok(invoke(c, pick < COUNT_OF(rare) ? rare[pick] : CAMERA_PLACE, 0));
    assert_ok(invoke(c, CLIMB_STEP, 0));
    assert_ok(invoke(c, CAMERA_STEP, 0));
    const heft_vec3 results[] = {c->motor.feet,           c->motor.velocity,
                                 c->climb.holds[0].point, c->climb.holds[1].point,
                                 c->camera.eye,           c->view.eye,
                                 c->ledge.stand,          {c->motor.yaw, c->camera.opacity, 0}};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_at_most(heft_length(results[i]), 1e9);
    }
}

static void a_world_of_nonsense_does_no_harm(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        scene_floor(s);
        add_block(s, -0.8f, heft_v3(4, 2.5f, 2));
        for (uint64_t seed = 0; seed < 200; seed++) {
            heft_random random = heft_random_seed(seed);
            const heft_world nonsense = nonsense_world(&random);
            // It turns to nonsense on the ground, in the leap or while hanging.
            call c = good_call();
            c.context.world = s->context.world;
            c.input.motor.jump = 1;
            for (uint64_t tick = 0; tick < seed % 4 * 10; tick++) {
                assert_ok(invoke(&c, CLIMB_STEP, 0));
            }
            c.context.world = &nonsense;
            for (int tick = 0; tick < 100 && heft_length(c.motor.feet) < 1e6f; tick++) {
                play_at_random(&c, &random);
            }
        }
    }
}

static void any_tuning_in_range_is_safe(void **state) {
    (void)state;
    FOR_EACH_SCENE(s, SCENE_ONE) {
        scene_floor(s);
        add_block(s, -0.8f, heft_v3(4, 2.5f, 2));
        scene_box(s, heft_v3(0.3f, 2, 6), heft_v3(1.5f, 0, 2));
        for (uint64_t seed = 0; seed < 300; seed++) {
            heft_random random = heft_random_seed(seed);
            call c = good_call();
            c.tuning = draw_extreme_tuning(&random, 0.2f);
            c.context.world = s->context.world;
            c.context.dt = seed % 5 == 0 ? HEFT_MAX_DT : (seed % 5 == 1 ? 1e-9f : 1.0f / 30);
            for (int tick = 0; tick < 100; tick++) {
                play_at_random(&c, &random);
            }
        }
    }
}

static void plain_functions_pass_bad_numbers_on(void **state) {
    (void)state;
    const heft_tuning tuning = heft_tuning_default();
    const heft_angles level = {0};
    const heft_angles lost = heft_camera_turn(&tuning.camera, level, (heft_angles){NAN, NAN, 0});
    assert_true(isnan(lost.yaw) && isnan(lost.pitch));
    const heft_angles far =
        heft_camera_turn(&tuning.camera, (heft_angles){INFINITY, INFINITY, 0}, level);
    assert_true(isnan(far.yaw) && far.pitch == tuning.camera.max_pitch);
    assert_true(isnan(heft_motor_capsule(&tuning.motor, heft_v3(NAN, 0, 0)).a.x));
    assert_true(isinf(heft_motor_capsule(&tuning.motor, heft_v3(0, INFINITY, 0)).b.y));
    assert_true(isnan(heft_motor_capsule(&(heft_motor_def){.radius = NAN}, NOWHERE).radius));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_is_refused),
        cmocka_unit_test(bad_numbers_are_refused),
        cmocka_unit_test(values_out_of_range_are_refused),
        cmocka_unit_test(a_world_of_nonsense_does_no_harm),
        cmocka_unit_test(any_tuning_in_range_is_safe),
        cmocka_unit_test(plain_functions_pass_bad_numbers_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
