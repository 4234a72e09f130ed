// The HUD alone, drawn on black and read back.
#include "shell/sandbox.h"
#include "sim/game.h"
#include "view/hud/hud.h"
#include "view/render/offscreen.h"
#include "view/render/picture.h"

#include <epoxy/gl.h>

#define WIDTH 1280u
#define HEIGHT 720u

static offscreen *screen;
static hud *display;
static game played;

static int open_screen(void **state) {
    (void)state;
    failure error;
    screen = offscreen_open(WIDTH, HEIGHT, &error);
    display = screen ? hud_create(&error) : NULL;
    return display ? 0 : -1;
}

static int close_screen(void **state) {
    (void)state;
    hud_destroy(display);
    offscreen_close(screen);
    return 0;
}

static void open_level(const char *text) {
    failure error;
    scratch_write("level.json", text);
    if (!game_open(&played, "level.json", NULL, &(sim_options){.no_bodies = true}, &error)) {
        fail_msg("%s", error.text);
    }
    hud_reset(display);
}

static void play_until(double seconds) {
    while (sim_time(played.sim) < seconds) {
        sim_step_script(played.sim);
        hud_observe(display, played.sim);
    }
}

static void clear(void) {
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

// Pixels of that very colour within a box, which is given in shares of the picture.
static int count_pixels(uint32_t width, uint32_t height, canvas_box box, uint32_t colour) {
    const picture frame = picture_read(width, height);
    int count = 0;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            const uint8_t *rgb = &frame.rgb[3 * (y * width + x)];
            count += (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]) == colour >> 8 &&
                     canvas_contains(
                         box, canvas_point((float)x / (float)width, (float)y / (float)height));
        }
    }
    free(frame.rgb);
    return count;
}

static int count_in_hud(uint32_t width, uint32_t height, canvas_box box, uint32_t colour) {
    const heft_view view = sim_view(played.sim, (heft_view_input){.blend = 1});
    clear();
    hud_draw(display, played.sim,
             &(hud_frame){.width = width,
                          .height = height,
                          .blend = 1,
                          .camera = view.camera,
                          .field_of_view = view.field_of_view});
    return count_pixels(width, height, box, colour);
}

static const canvas_box whole = {0, 0, 1, 1};
static const canvas_box centre = {0.45f, 0.45f, 0.1f, 0.1f};

static void the_health_bar_follows_the_health_at_any_size(void **state) {
    (void)state;
    const uint32_t sizes[][2] = {{WIDTH, HEIGHT}, {640, 360}, {500, HEIGHT}, {WIDTH, 400}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        open_level(YARD_WITH("\"script\": [{\"t\": 0.5, \"hurt\": [40, 0]}],"));
        play_until(0.4);
        const double before = count_in_hud(sizes[i][0], sizes[i][1], whole, THEME_TEAL);
        play_until(0.6);
        assert_near(count_in_hud(sizes[i][0], sizes[i][1], whole, THEME_TEAL) / before, 0.6, 0.04);
        game_close(&played);
    }
}

static void the_reticle_comes_with_aiming_and_warns_of_what_a_bow_cannot_reach(void **state) {
    (void)state;
    open_level("{\"heft\": 1, \"objects\": [{\"box\": [9, 1, 9], \"at\": [0, -0.5, 0]},"
               "{\"box\": [90, 90, 1], \"at\": [0, 0, -190]}], \"script\": ["
               "{\"t\": 0.5, \"hold\": [\"aim\"]}, {\"t\": 1, \"hold\": [\"bow\"]},"
               "{\"t\": 2, \"look_at\": [0, 0, -4]}]}");
    play_until(0.4);
    assert_int_equal(count_in_hud(WIDTH, HEIGHT, centre, THEME_ICE), 0);
    play_until(0.9);
    assert_at_least(count_in_hud(WIDTH, HEIGHT, centre, THEME_ICE), 10);
    play_until(1.9);
    assert_at_least(count_in_hud(WIDTH, HEIGHT, centre, THEME_RED), 10);
    play_until(2.5);
    assert_int_equal(count_in_hud(WIDTH, HEIGHT, centre, THEME_RED), 0);
    game_close(&played);
}

static void a_struck_enemy_shows_its_bar_on_its_own_side_and_never_from_behind(void **state) {
    (void)state;
    open_level("{\"heft\": 1, \"objects\": [{\"box\": [30, 1, 30], \"at\": [0, -0.5, 0]},"
               "{\"enemy\": \"dummy\", \"at\": [3, 0, -6], \"health\": 900}], \"script\": ["
               "{\"t\": 0, \"hold\": [\"gun\"], \"look_at\": [3, 1, -6]},"
               "{\"t\": 0.5, \"hold\": [\"fire\"]}, {\"t\": 0.7, \"hold\": [], \"look\": [0, 0]},"
               "{\"t\": 1.5, \"look\": [180, 0]}]}");
    play_until(0.4);
    assert_int_equal(count_in_hud(WIDTH, HEIGHT, whole, THEME_RED), 0);
    play_until(1.4);
    assert_at_least(count_in_hud(WIDTH, HEIGHT, (canvas_box){0.65f, 0.3f, 0.2f, 0.25f}, THEME_RED),
                    100);
    play_until(1.6);
    assert_int_equal(count_in_hud(WIDTH, HEIGHT, whole, THEME_RED), 0);
    game_close(&played);
}

static void a_prompt_stays_clear_of_the_hero_and_goes_once_it_is_obeyed(void **state) {
    (void)state;
    open_level("{\"heft\": 1, \"objects\": [{\"box\": [30, 1, 30], \"at\": [0, -0.5, 0]}],"
               "\"zones\": [{\"box\": [30, 9, 30], \"at\": [0, 4, 0],"
               "\"prompt\": \"{crouch} to duck and {jump} to jump\"}], \"script\": ["
               "{\"t\": 1, \"press\": [\"jump\"]}, {\"t\": 2, \"press\": [\"roll\"]},"
               "{\"t\": 5, \"press\": [\"crouch\"]}]}");
    const canvas_box top = {0.2f, 0, 0.6f, 0.2f}, below = {0.25f, 0.2f, 0.5f, 0.8f};
    play_until(4.9);
    assert_at_least(count_in_hud(WIDTH, HEIGHT, top, THEME_PAPER), 500);
    assert_int_equal(count_in_hud(WIDTH, HEIGHT, below, THEME_PAPER), 0);
    play_until(7);
    assert_int_equal(count_in_hud(WIDTH, HEIGHT, top, THEME_PAPER), 0);
    game_close(&played);
}

static void an_attack_from_behind_is_marked_on_its_side(void **state) {
    (void)state;
    open_level("{\"heft\": 2, \"objects\": [{\"box\": [30, 1, 30], \"at\": [0, -0.5, 0]},"
               "{\"enemy\": \"brute\", \"at\": [-3, 0, 3]}], \"script\": ["
               "{\"t\": 0, \"press\": [\"gun\"]}]}");
    play_until(0.3);
    assert_int_equal(count_in_hud(WIDTH, HEIGHT, whole, THEME_RED), 0);
    while (played.sim->enemies.items[0].state.mode != ENEMY_WINDING_UP) {
        assert_true(sim_time(played.sim) < 10);
        play_until(sim_time(played.sim) + 0.01);
    }
    const int marked = count_in_hud(WIDTH, HEIGHT, whole, THEME_RED);
    assert_at_least(marked, 300);
    assert_int_equal(count_in_hud(WIDTH, HEIGHT, (canvas_box){0, 0.5f, 0.5f, 0.5f}, THEME_RED),
                     marked);
    game_close(&played);
}

static int draw_word_among(int other_sizes) {
    canvas *c = hud_canvas(display);
    clear();
    canvas_begin(c, WIDTH, HEIGHT);
    canvas_text(c, canvas_point(20, 40), &(canvas_type){40, FONT_BOLD, THEME_GOLD, .align = 0},
                "Heft");
    for (int i = 0; i < other_sizes; i++) {
        const canvas_type huge = {400.0f + (float)i, FONT_BOLD, THEME_RED, .align = 0};
        canvas_text(c, canvas_point(0, 500), &huge, "WMO");
    }
    canvas_text(c, canvas_point(220, 40), &(canvas_type){40, FONT_BOLD, THEME_GOLD, .align = 0},
                "Heft");
    canvas_end(c);
    return count_pixels(WIDTH, HEIGHT, whole, THEME_GOLD);
}

static void text_survives_a_full_atlas(void **state) {
    (void)state;
    const int alone = draw_word_among(0);
    assert_at_least(alone, 500);
    assert_int_equal(draw_word_among(25), alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOXED(the_health_bar_follows_the_health_at_any_size),
        SANDBOXED(an_attack_from_behind_is_marked_on_its_side),
        SANDBOXED(a_prompt_stays_clear_of_the_hero_and_goes_once_it_is_obeyed),
        SANDBOXED(the_reticle_comes_with_aiming_and_warns_of_what_a_bow_cannot_reach),
        SANDBOXED(a_struck_enemy_shows_its_bar_on_its_own_side_and_never_from_behind),
        SANDBOXED(text_survives_a_full_atlas),
    };
    return cmocka_run_group_tests(tests, open_screen, close_screen);
}
