// The hero and the corpus's rigs, through the whole tour and through every rehearsal.
#include "audit.h"

#include "base/assets.h"
#include "files/input.h"
#include "knight.h"
#include "support/corpus.h"
#include "support/draw.h"

static void audit_character(const char *name, const char *path, uint32_t hz, bool rehearses) {
    audit a = {0};
    game g;
    failure error;
    const sim_options options = {.character = path, .hz = hz};
    char *tour = asset_path(ASSET_TOUR);
    assert_true(game_open(&g, tour, NULL, &options, &error));
    free(tour);
    audit_game(&a, &g, "tour");
    game_close(&g);
    assert_at_least(a.grips, hz);
    assert_at_least(a.plants, 20);
    assert_at_least(a.changes, 20);
    for (uint32_t i = 0; rehearses && rehearsal_at(i); i++) {
        if (!rehearsal_at(i)->of_brute) {
            audit_rehearsal(&a, rehearsal_at(i), &options);
        }
    }
    print_message("%u Hz, ", hz);
    audit_print(&a, name);
    audit_expect_sound(&a, hz);
}

static void the_hero_is_sound_at_every_rate(void **state) {
    (void)state;
    const uint32_t rates[] = {30, 60, 144, 240};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        audit_character("hero", NULL, rates[i], true);
    }
}

// Turned, tilted and moving boxes, and a script that runs and jumps at them.
// With `action`, it also fights, crouches, hops and changes weapon.
static rehearsal make_scramble(uint64_t seed, bool action, input texts[2]) {
    static const char *const presses[] = {"'jump'", "'jump'",        "'jump'",   "'roll'",
                                          "'aim'",  "'aim', 'fire'", "'fire'",   "'fire'",
                                          "'fire'", "'heavy'",       "'crouch'", "'lock'",
                                          "'bow'",  "'gun'",         "'reload'", "'sprint'"};
    heft_random random = heft_random_seed(seed);
    FILE *objects = input_gather(&texts[0]);
    FILE *script = input_gather(&texts[1]);
    float r[6];
    for (int i = 0; i < 60; i++) {
        for (size_t j = 0; j < COUNT_OF(r); j++) {
            r[j] = heft_random_range(&random, -1, 1);
        }
        if (i < 24) {
            const double height = 1.5 + 1.4 * r[0];
            fprintf(objects,
                    "{'box': [2.4, %f, 2.4], 'at': [%d, %f, %d], 'turn': [%f, %f, 0], 'spin': %d},",
                    height, 4 * (i % 6) - 10, height / 2, 4 * (i / 6) - 6, 90.0 * r[1],
                    i % 3 ? 0 : 12.0 * r[2], i % 5 ? 0 : 15);
        }
        if (action && i >= 24 && i < 32) {
            fprintf(objects, "{'enemy': 'dummy', 'at': [%d, 0, %d]},", 4 * (i % 4) - 4,
                    4 * (i / 4 - 7));
        }
        const char *press = r[5] > 0 ? "'jump'" : r[5] > -0.3f ? "'roll'" : "'aim'";
        press = action ? presses[heft_random_next(&random) % COUNT_OF(presses)] : press;
        fprintf(script, "{'t': %f, 'move': [%f, %f], 'hold': [%s]},", 0.4 * i, 0.7 * r[3],
                0.7 * r[4] + 0.2, i % 2 && !action ? "" : press);
    }
    input_finish(objects);
    input_finish(script);
    return (rehearsal){"scramble", texts[0].bytes, texts[1].bytes, .to = 23, .action = action};
}

// The odd seeds are fights.
static void audit_scramble(audit *a, uint64_t seed, const char *path, uint32_t hz) {
    input texts[2];
    const rehearsal scene = make_scramble(seed / 2, seed % 2, texts);
    audit_rehearsal(a, &scene, &(sim_options){.character = path, .hz = hz});
    free(texts[0].bytes);
    free(texts[1].bytes);
}

static void audit_scrambles(uint32_t hz) {
    audit a = {0};
    for (uint64_t seed = 0; seed < 12; seed++) {
        audit_scramble(&a, seed, NULL, hz);
    }
    print_message("%u Hz, among boxes, ", hz);
    audit_print(&a, "hero");
    assert_at_least(a.grips, 100);
    audit_expect_sound(&a, hz);
}

static void the_hero_is_sound_on_any_ground(void **state) {
    (void)state;
    audit_scrambles(60);
    audit_scrambles(240);
}

// These runs are the hardest known: backward rolls that whirl the arms, punches that slam an elbow
// straight, and a turn that drags a straight arm round.
static void no_joint_jumps_in_a_whirl_or_a_blow(void **state) {
    (void)state;
    static const uint64_t hardest[] = {15, 26, 61, 105, 159, 190, 273, 356, 497};
    audit a = {0};
    for (size_t i = 0; i < COUNT_OF(hardest); i++) {
        audit_scramble(&a, hardest[i], NULL, 240);
    }
    for (uint64_t seed = 0; seed < sweep_size(100, 0); seed++) {
        audit_scramble(&a, 1000 + seed, NULL, 240);
    }
    audit_print(&a, "240 Hz, hero in the hardest runs");
    assert_at_least(a.changes, 100);
    assert_at_most(a.worst[FAULT_POP], 0.03);
    assert_at_most(a.worst[FAULT_JERK], 0.03);
}

// Each of these begins again with no other state between.
static void a_second_swing_or_stagger_is_blended(void **state) {
    (void)state;
    const rehearsal scene = {"again", "",
                             "{'t': 0.2, 'hold': ['fire']}, {'t': 0.3, 'hold': []},"
                             "{'t': 0.6, 'hold': ['fire']}, {'t': 0.7, 'hold': []},"
                             "{'t': 1.5, 'hurt': [1, 1000]}, {'t': 1.95, 'hurt': [1, 1000]},",
                             .to = 3};
    audit a = {0};
    audit_rehearsal(&a, &scene, &(sim_options){.hz = 240});
    audit_print(&a, "240 Hz, hero again");
    assert_at_least(a.changes, 6);
    audit_expect_sound(&a, 240);
}

// Each scene loads its rig afresh, so without HEFT_SWEEP only the oddest one plays them all.
static void every_rig_is_sound(void **state) {
    (void)state;
    const char *const rigs[] = {"kaykit_knight.glb", "cesium_man.gltf", "m2m_male.glb",
                                "m2m_human_anims.glb"};
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        const char *path = corpus_file("rigs", rigs[i]);
        audit_character(rigs[i], path, 60, false);
        audit_character(rigs[i], path, 240, i == 0 || getenv("HEFT_SWEEP"));
    }
}

static void the_knight_is_sound_with_its_own_clips(void **state) {
    (void)state;
    const char *path = knight_with_map();
    audit_character("mapped knight", path, 60, false);
    audit_character("mapped knight", path, 240, getenv("HEFT_SWEEP"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_is_sound_at_every_rate),
        cmocka_unit_test(the_hero_is_sound_on_any_ground),
        cmocka_unit_test(no_joint_jumps_in_a_whirl_or_a_blow),
        cmocka_unit_test(a_second_swing_or_stagger_is_blended),
        cmocka_unit_test(every_rig_is_sound),
        SCRATCH_TEST(the_knight_is_sound_with_its_own_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
