// A saved player is restored in a world whose bodies were made in another order.
#include "support/expect.h"

#include <heft/ids.h>
#include <heft/player.h>
#include <heft/simple.h>

typedef struct level {
    heft_simple *simple;
    heft_id_wrapper wrapper;
    heft_body_id made[2]; // the engine's id of each platform; its lasting id is 100 + its index
} level;

static heft_body_id to_lasting(void *user, heft_body_id id) {
    return id == ((const level *)user)->made[0] ? 100 : 101;
}

static heft_body_id to_engine(void *user, heft_body_id id) {
    return id == 100 || id == 101 ? ((const level *)user)->made[id - 100] : 0;
}

static void build(level *scene, int first) {
    assert_ok(heft_simple_create(NULL, &scene->simple));
    for (int i = 0; i < 2; i++) {
        const int index = i ^ first;
        const heft_simple_body body = {.pose.position = {30.0f * (float)index, -0.5f, 0}};
        assert_ok(heft_simple_add_box(scene->simple, &body, heft_v3(4, 1, 4), &scene->made[index]));
    }
    assert_ok(heft_id_wrap(&scene->wrapper, &(heft_id_map){scene, to_lasting, to_engine},
                           heft_simple_world(scene->simple)));
}

static void stand(heft_player *player, const heft_tuning *tuning, const level *scene) {
    const heft_context context = {.world = &scene->wrapper.world, .dt = 1.0f / 60};
    for (int i = 0; i < 20; i++) {
        assert_ok(heft_player_step(player, tuning, &(heft_player_input){0}, &context));
    }
}

static void a_restored_player_stays_on_its_platform(void **state) {
    (void)state;
    level saved, loaded;
    build(&saved, 0);
    build(&loaded, 1);
    const heft_tuning tuning = heft_tuning_default();
    heft_player player, restored;
    assert_ok(heft_player_init(&player, &tuning, heft_v3(0, 0.1f, 0), 0, 1));
    stand(&player, &tuning, &saved);
    restored = player;
    stand(&player, &tuning, &saved);
    stand(&restored, &tuning, &loaded);
    assert_int_equal(restored.motor.ground, 100);
    assert_memory_equal(&restored, &player, sizeof player);

    const heft_world *world = &loaded.wrapper.world;
    heft_query query = {.ignore = {55, 100}, .ignore_count = 1};
    heft_hit hit = {0};
    assert_true(world->ray(world->user, heft_v3(0, 1, 0), heft_v3(0, -2, 0), &query, &hit));
    query.ignore_count = 2;
    assert_false(world->ray(world->user, heft_v3(0, 1, 0), heft_v3(0, -2, 0), &query, &hit));
    assert_false(world->body_pose(world->user, 55, &(heft_transform){0}));
    assert_int_equal(heft_id_wrap(&saved.wrapper, &(heft_id_map){0}, world), HEFT_ERROR_NULL);
    heft_simple_destroy(saved.simple);
    heft_simple_destroy(loaded.simple);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_restored_player_stays_on_its_platform)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
