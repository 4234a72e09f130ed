// The files in samples/ are format 1 as it was released. They never change, and must always read.
#include "files/fixtures.h"

#include <heft/player.h>
#include <string.h>

static void expect_group(level_group group, const uint32_t *members, size_t count) {
    assert_int_equal(group.count, count);
    assert_memory_equal(group.items, members, count * sizeof *members);
}

static void expect_objects(const level *l) {
    const level_object *o = l->objects.items;
    assert_int_equal(l->objects.count, 11);
    assert_near_point(o[0].box, heft_v3(40, 1, 40), 0);
    assert_true(o[0].material == LEVEL_STONE && !o[0].has_material && !o[0].breakable);
    assert_near_point(heft_v3(o[1].turn.yaw, o[1].turn.pitch, o[1].turn.roll),
                      heft_scale(heft_v3(10, 20, -30), HEFT_DEGREE), 1e-6);
    assert_false(o[1].climbable);
    assert_near(o[2].spin, HEFT_PI / 6, 1e-6);
    assert_true(o[2].velocity.y == 1 && o[2].reverse_every == 3 && o[2].material == LEVEL_METAL);
    assert_true(o[3].pattern == LEVEL_PATTERN_SPLINTER && o[3].pieces == 12 && o[3].respawn == 4);
    assert_int_equal(o[4].model->mesh.triangle_count, 4);
    assert_true(o[4].pieces_model == o[4].model && o[4].scale.z == 2 && o[4].breakable);
    assert_int_equal(o[5].enemy, LEVEL_DUMMY);
    assert_true(o[6].enemy == LEVEL_BRUTE && o[6].health == 250 && o[6].poise == 80);
    assert_near_point(o[7].box, heft_v3(0.7f, 1.1f, 3), 0);
    assert_string_equal(o[7].shape, "barrel");
    assert_true(o[7].has_colour && o[7].colour[1] == 0.4f);
    expect_group(o[8].rests_on, (uint32_t[]){3, 7}, 2);
    expect_group(o[9].opens_after, (uint32_t[]){4, 5}, 2);
    assert_string_equal(o[10].name, "objects[10]");
    assert_false(o[10].solid);
}

static void expect_script(const level *l) {
    const level_entry *e = l->script.items;
    assert_int_equal(l->script.count, 6);
    assert_int_equal(e[0].keys, LEVEL_KEY_LOOK_AT | LEVEL_KEY_HOLD);
    assert_near_point(e[0].look_at, heft_v3(0, 0.5f, -8), 0);
    assert_true(e[1].t == 0.7 && e[1].hold == (HEFT_BUTTON_AIM | HEFT_BUTTON_FIRE));
    assert_true(e[2].keys == (LEVEL_KEY_HOLD | LEVEL_KEY_MOVE) && e[2].hold == 0 &&
                e[2].move.x == 1);
    assert_int_equal(e[3].keys, LEVEL_KEY_LOOK | LEVEL_KEY_LOOK_BY | LEVEL_KEY_PRESS);
    assert_int_equal(e[3].press, HEFT_BUTTON_JUMP | HEFT_BUTTON_GUN);
    assert_near(e[3].look.pitch, -10 * HEFT_DEGREE, 1e-6);
    assert_near(e[3].look_by.yaw, 1.5f * HEFT_DEGREE, 1e-6);
    assert_int_equal(e[4].keys, LEVEL_KEY_HURT | LEVEL_KEY_TUNING);
    assert_true(e[4].damage == 10 && e[4].poise == 5 && e[4].tuning.items[0].value == 1);
    assert_int_equal(e[5].keys, LEVEL_KEY_RESTART);
}

static void expect_level(const level *l) {
    assert_string_equal(l->title, "Every key of format 1");
    assert_true(l->seed == UINT64_MAX && l->seconds == 3 && l->player_at.z == 2);
    assert_near(l->player_yaw, HEFT_PI / 2, 1e-6);
    expect_objects(l);
    expect_script(l);
    expect_group(l->goal, (uint32_t[]){6, 3, 7}, 3);
    assert_string_equal(l->zones.items[0].prompt, "Break the \"crate\" \u2013 now");
    assert_true(l->zones.items[0].checkpoint && l->zones.items[0].box.y == 4);
    assert_near(l->zones.items[0].yaw, HEFT_PI, 1e-6);
    game_tuning tuning = game_tuning_default();
    tuning_apply(&tuning, &l->tuning);
    assert_int_equal(tuning.heft.fracture.pattern, HEFT_PATTERN_RADIAL);
}

static void the_level_reads_saves_and_runs(void **state) {
    (void)state;
    level l = must_load_level(SAMPLES "level.json");
    expect_level(&l);
    must_save_level(&l, "copy.json");
    level_free(&l);
    l = must_load_level("copy.json");
    expect_level(&l);
    level_free(&l);
    assert_string_equal(scratch_run("heft sim '%slevel.json' > a && heft sim copy.json > b && "
                                    "cmp a b && wc -l < a",
                                    SAMPLES)
                            ->out,
                        "180\n");
}

// Its hashes are of no build, so it also shows that a recording from another still plays.
static void the_recording_plays_and_says_that_it_is_unchecked(void **state) {
    (void)state;
    level l = must_load_level(SAMPLES "recording.json");
    assert_string_equal(l.recorded.version, "1.0.0");
    assert_true(l.hashes.items[1].tick == 20 && l.hashes.items[1].hash == 0xfedcba9876543210u);
    level_free(&l);
    const command_result *r =
        scratch_run("heft sim '%srecording.json' > a; wc -l < a; grep -c '\"jump\"' a", SAMPLES);
    assert_string_equal(r->out, "60\n1\n");
    assert_contains(r->err, "whose hashes cannot be compared");
}

static void the_tuning_file_reads(void **state) {
    (void)state;
    game_tuning tuning = game_tuning_default();
    failure error;
    assert_true(tuning_load(&tuning, SAMPLES "tuning.ini", &error));
    assert_int_equal(tuning.heft.fracture.pattern, HEFT_PATTERN_QUARTERS);
    assert_int_equal(tuning.heft.fracture.pieces, 40);
    assert_near(tuning.heft.fracture.launch_spin, HEFT_PI, 1e-6);
    assert_true(tuning_load(&tuning, HEFT_SOURCE_DIR "/assets/classic.ini", &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_level_reads_saves_and_runs),
        SCRATCH_TEST(the_recording_plays_and_says_that_it_is_unchecked),
        cmocka_unit_test(the_tuning_file_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
