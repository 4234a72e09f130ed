// The hero and the corpus's rigs, through the whole tour and through every rehearsal.
#include "audit.h"

#include "base/assets.h"
#include "files/paths.h"
#include "knight.h"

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
            assert_true(rehearsal_open(&g, rehearsal_at(i), &options, &error));
            audit_game(&a, &g, rehearsal_at(i)->name);
            game_close(&g);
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

static void every_rig_is_sound(void **state) {
    (void)state;
    const char *const rigs[] = {"cesium_man.gltf", "kaykit_knight.glb", "m2m_male.glb",
                                "m2m_human_anims.glb"};
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        char *path = corpus_rig(rigs[i]);
        audit_character(rigs[i], path, 60, false);
        audit_character(rigs[i], path, 240, i < 2);
        free(path);
    }
}

static void the_knight_is_sound_with_its_own_clips(void **state) {
    (void)state;
    const char *path = knight_with_map();
    audit_character("mapped knight", path, 60, false);
    audit_character("mapped knight", path, 240, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_is_sound_at_every_rate),
        cmocka_unit_test(every_rig_is_sound),
        SCRATCH_TEST(the_knight_is_sound_with_its_own_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
