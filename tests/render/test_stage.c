#include "easel.h"

#include "sim/sim.h"
#include "view/scene/stage.h"

#include <string.h>

#define FLOOR "{'box': [5, 1, 40], 'at': [0, -0.5, 0]}"
#define WALL "{'box': [20, 8, 1], 'at': [0, 4, -9.5]}"
#define THROW_AT(point)                                                                     \
    "{'t': 0, 'look_at': " point ", 'hold': ['aim']}, {'t': 0.8, 'hold': ['aim', 'fire']}," \
    "{'t': 0.9, 'hold': []}"

typedef struct run {
    level level;
    sim *sim;
    stage *stage;
    bool live;
    size_t bytes;   // on the GPU before it
    heft_view view; // of the last picture
} run;

static void start_sim(run *it, renderer *r) {
    failure error = {""};
    const game_tuning tuning = game_tuning_default();
    it->sim = sim_create(&it->level, &tuning, &(sim_options){0}, &error);
    assert_string_equal(error.text, "");
    it->live = false;
    it->bytes = renderer_uploaded_bytes(r);
    it->stage = stage_create(r, it->sim);
}

// The texts have ' for ".
static void start(run *it, renderer *r, const char *objects, const char *script) {
    char text[4096];
    snprintf(text, sizeof text, "{'heft': 1, 'objects': [%s], 'script': [%s]}", objects, script);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    failure error = {""};
    level_parse(&it->level, text, strlen(text), "test.json", &error);
    assert_string_equal(error.text, "");
    start_sim(it, r);
}

static void finish(run *it, renderer *r) {
    stage_destroy(it->stage);
    sim_destroy(it->sim);
    level_free(&it->level);
    assert_int_equal(renderer_uploaded_bytes(r), it->bytes);
}

static void run_to(run *it, double time) {
    while (sim_time(it->sim) < time - 1e-6) {
        sim_step_script(it->sim);
        stage_observe(it->stage);
    }
}

static sim_event run_to_event(run *it, uint32_t type) {
    for (int tick = 0; tick < 600; tick++) {
        run_to(it, sim_time(it->sim) + 1e-3);
        for (uint32_t i = 0; i < it->sim->events.count; i++) {
            if (it->sim->events.items[i].base.type == type) {
                return it->sim->events.items[i];
            }
        }
    }
    fail_msg("no event of type %u came", type);
    return (sim_event){0};
}

// From `camera`, or from the player's own when it is null.
static picture look(run *it, const heft_transform *camera) {
    const uint64_t hash = sim_hash(it->sim);
    it->view = sim_view(it->sim, (heft_view_input){.blend = 1.0f});
    it->view.camera = camera ? *camera : it->view.camera;
    stage_draw(it->stage, &(stage_shot){.width = EASEL_WIDTH,
                                        .height = EASEL_HEIGHT,
                                        .blend = 1.0f,
                                        .camera = it->view.camera,
                                        .field_of_view = it->view.field_of_view,
                                        .live = it->live,
                                        .detached = camera != NULL});
    assert_true(sim_hash(it->sim) == hash);
    return easel_picture();
}

static heft_vec3 colour_at(const run *it, picture image, heft_vec3 point) {
    return easel_colour_at(image, it->view.camera, it->view.field_of_view, point);
}

static bool is_icy(heft_vec3 colour) {
    return colour.z > 195.0f && colour.z > colour.x + 25.0f;
}

static bool is_fiery(heft_vec3 colour) {
    return colour.x > 240.0f && colour.y > 180.0f;
}

static bool is_alarming(heft_vec3 colour) {
    return colour.x > 190.0f && colour.x > colour.y + 70.0f;
}

static void the_axe_glows_leaves_a_trail_and_bursts_at_the_catch(void **state) {
    run it;
    start(&it, *state, FLOOR "," WALL ", {'box': [1, 30, 40], 'at': [6, 0, 0]}",
          THROW_AT("[0, 2, -9]") ", {'t': 3, 'hold': ['fire']}");
    const heft_transform side = easel_camera(heft_v3(-5, 1.6f, -2), heft_v3(0, 1.6f, -2));
    run_to(&it, 0.01);
    const uint32_t calm = easel_count(look(&it, &side), is_icy);
    run_to(&it, 0.75);
    const heft_vec3 head = it.sim->player.axe.edge;
    const heft_transform beside = easel_camera(heft_add(head, heft_v3(-2, 0, 0)), head);
    assert_at_least(easel_count(look(&it, &beside), is_icy), calm + 80);
    run_to_event(&it, HEFT_EVENT_HIT);
    assert_at_least(easel_count(look(&it, &side), is_icy), calm + 300);
    run_to(&it, 2.9);
    assert_at_most(easel_count(look(&it, &side), is_icy), calm + 5);
    const heft_vec3 hand = run_to_event(&it, HEFT_EVENT_CATCH).base.point;
    run_to(&it, sim_time(it.sim) + 0.1);
    const heft_transform close = easel_camera(heft_add(hand, heft_v3(-2, 0, 0)), hand);
    const uint32_t burst = easel_count(look(&it, &close), is_icy);
    assert_at_least(burst, 300);
    run_to(&it, sim_time(it.sim) + 1.5);
    assert_at_most(easel_count(look(&it, &close), is_icy), burst / 3.0);
    finish(&it, *state);
}

#define CRATE \
    "{'box': [1, 1, 1], 'at': [0, 0.5, -4], 'material': 'wood', 'breakable': true, 'respawn': 4}"

static void a_tick_gives_the_same_picture_whatever_was_drawn_before(void **state) {
    picture last[2];
    for (int busy = 0; busy < 2; busy++) {
        run it;
        start(&it, *state, FLOOR "," WALL "," CRATE, THROW_AT("[0, 0.5, -3.5]"));
        it.live = busy;
        for (int i = 0; busy && i < 4; i++) {
            run_to(&it, 0.95 + 0.07 * i);
            look(&it, NULL);
        }
        run_to(&it, 1.3);
        last[busy] = look(&it, NULL);
        finish(&it, *state);
    }
    assert_memory_equal(last[0].rgb, last[1].rgb, 3 * EASEL_WIDTH * EASEL_HEIGHT);
}

static bool is_fresh_wood(heft_vec3 colour) {
    return colour.x > 200.0f && colour.y > 160.0f && colour.z < colour.y - 35.0f;
}

static void pieces_show_fresh_faces_and_give_their_memory_back(void **state) {
    run it;
    start(&it, *state, FLOOR "," CRATE, THROW_AT("[0, 0.5, -3.5]"));
    it.sim->tuning.debris.lifetime = 2.0f;
    const heft_transform above = easel_camera(heft_v3(-2, 4, -3), heft_v3(0, 0, -5));
    run_to(&it, 0.5);
    const uint32_t whole = easel_count(look(&it, &above), is_fresh_wood);
    const size_t bytes = renderer_uploaded_bytes(*state);
    run_to_event(&it, SIM_EVENT_BREAK);
    run_to(&it, sim_time(it.sim) + 1.3);
    assert_at_least(easel_count(look(&it, &above), is_fresh_wood), whole + 40);
    assert_at_least(renderer_uploaded_bytes(*state), bytes + 1000);
    run_to(&it, 6.0);
    assert_int_equal(it.sim->pieces.count, 0);
    look(&it, &above);
    assert_int_equal(renderer_uploaded_bytes(*state), bytes);
    finish(&it, *state);
}

static void a_shot_flashes_and_its_scar_rides_a_moving_wall(void **state) {
    run it;
    start(&it, *state,
          FLOOR
          ", {'box': [9, 6, 1], 'at': [0, 3, -4.5], 'velocity': [0.5, 0, 0], 'colour': [1, 1, 1]}",
          "{'t': 0, 'hold': ['gun']}, {'t': 1, 'hold': ['fire']}, {'t': 1.05, 'hold': []}");
    run_to(&it, 0.95);
    const uint32_t calm = easel_count(look(&it, NULL), is_fiery);
    const heft_vec3 struck = run_to_event(&it, HEFT_EVENT_HIT).base.point;
    assert_at_least(easel_count(look(&it, NULL), is_fiery), calm + 100);
    run_to(&it, sim_time(it.sim) + 2.0);
    const heft_vec3 carried = heft_add(struck, heft_v3(1, 0, 0));
    const heft_transform close = easel_camera(heft_add(carried, heft_v3(0, 0, 2)), carried);
    const picture image = look(&it, &close);
    assert_at_most(easel_brightness(colour_at(&it, image, carried)), 90.0f);
    assert_at_least(easel_brightness(colour_at(&it, image, struck)), 130.0f);
    finish(&it, *state);
}

static void a_brute_warns_of_its_swing(void **state) {
    run it;
    start(&it, *state, FLOOR ", {'enemy': 'brute', 'at': [0, 0, -4]}", "");
    const heft_transform above = easel_camera(heft_v3(-3, 5, 0), heft_v3(0, 0, -1));
    run_to_event(&it, SIM_EVENT_TELEGRAPH);
    const uint32_t before = easel_count(look(&it, &above), is_alarming);
    run_to(&it, sim_time(it.sim) + 0.9 * it.sim->tuning.brute.windup_time);
    assert_at_least(easel_count(look(&it, &above), is_alarming), before + 300);
    finish(&it, *state);
}

static void the_hero_fades_when_the_camera_is_pushed_close(void **state) {
    run it;
    start(&it, *state, FLOOR ", {'box': [20, 8, 1], 'at': [0, 4, 0.9]}", "");
    run_to(&it, 1.0);
    const picture own = look(&it, NULL);
    assert_at_most(it.view.opacity, 0.5f);
    const heft_transform same = it.view.camera;
    assert_at_least(easel_count_changed(own, look(&it, &same)), 3000);
    finish(&it, *state);
}

static void debug_lines_show_only_when_asked_for(void **state) {
    run it;
    start(&it, *state, FLOOR "," WALL, THROW_AT("[0, 2, -9]") ", {'t': 1.5, 'hold': ['fire']}");
    it.sim->debug = true;
    run_to(&it, 1.75);
    const picture with = look(&it, NULL);
    it.sim->debug = false;
    assert_at_least(easel_count_changed(with, look(&it, NULL)), 100);
    finish(&it, *state);
}

static bool is_ledge_paint(heft_vec3 colour) {
    return colour.x > 200.0f && colour.y > 140.0f && colour.z < 90.0f;
}

static void only_ledges_within_reach_are_painted(void **state) {
    static const float heights[] = {2.5f, 4.0f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        char objects[256];
        snprintf(objects, sizeof objects, FLOOR ", {'box': [4, %g, 4], 'at': [0, 0, -8]}",
                 2.0 * heights[i]);
        run it;
        start(&it, *state, objects, "");
        run_to(&it, 0.01);
        const heft_transform facing =
            easel_camera(heft_v3(0, heights[i], -3), heft_v3(0, heights[i], -6));
        const uint32_t painted = easel_count(look(&it, &facing), is_ledge_paint);
        assert_true(i == 0 ? painted > 400 : painted < 10);
        finish(&it, *state);
    }
}

static const char *corpus(void) {
    const char *folder = getenv("HEFT_CORPUS");
    if (!folder) {
        skip();
    }
    return folder;
}

static void a_bare_level_model_is_drawn(void **state) {
    static const char *const names[] = {"playground", "living_room"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/levels/%s.glb", corpus(), names[i]);
        run it;
        failure error;
        assert_true(level_load(&it.level, path, &error));
        start_sim(&it, *state);
        run_to(&it, 0.3);
        const picture with = look(&it, NULL);
        it.sim->objects[0].present = false;
        assert_at_least(easel_count_changed(with, look(&it, NULL)),
                        0.25 * EASEL_WIDTH * EASEL_HEIGHT);
        finish(&it, *state);
    }
}

static bool is_banner_red(heft_vec3 colour) {
    return colour.x > 90.0f && colour.x > 1.9f * colour.y && colour.z > 0.8f * colour.y;
}

static void a_prop_keeps_its_texture_when_it_breaks(void **state) {
    char objects[2048];
    snprintf(objects, sizeof objects,
             FLOOR
             ", {'model': '%s/props/banner_patternA_red.obj', 'at': [0, 0, -5], 'breakable': true}",
             corpus());
    run it;
    start(&it, *state, objects, THROW_AT("[0, 2.5, -4.5]"));
    const heft_transform facing = easel_camera(heft_v3(0, 2.5f, -1), heft_v3(0, 2.5f, -5));
    run_to(&it, 0.1);
    const uint32_t whole = easel_count(look(&it, &facing), is_banner_red);
    assert_at_least(whole, 1500);
    run_to_event(&it, SIM_EVENT_BREAK);
    assert_at_least(easel_count(look(&it, &facing), is_banner_red), 0.4 * whole);
    finish(&it, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_axe_glows_leaves_a_trail_and_bursts_at_the_catch),
        cmocka_unit_test(a_tick_gives_the_same_picture_whatever_was_drawn_before),
        cmocka_unit_test(pieces_show_fresh_faces_and_give_their_memory_back),
        cmocka_unit_test(a_shot_flashes_and_its_scar_rides_a_moving_wall),
        cmocka_unit_test(a_brute_warns_of_its_swing),
        cmocka_unit_test(the_hero_fades_when_the_camera_is_pushed_close),
        cmocka_unit_test(debug_lines_show_only_when_asked_for),
        cmocka_unit_test(only_ledges_within_reach_are_painted),
        cmocka_unit_test(a_bare_level_model_is_drawn),
        cmocka_unit_test(a_prop_keeps_its_texture_when_it_breaks),
    };
    return cmocka_run_group_tests(tests, easel_open, easel_close);
}
