// What the game sounds like, mixed with no device.
#include "base/assets.h"
#include "game/play.h"
#include "view/sound/sound.h"
#include "view/sound/synth.h"

#include <string.h>

#define TICK_FRAMES (SOUND_RATE / 60)

typedef struct loudness {
    double left, right; // root mean square
    double brightness;  // Hz, the root mean square frequency
    float peak;
} loudness;

// Keeps observing `s` for `ticks` ticks, with its events in the first only.
static loudness listen(sound *out, sim s, uint32_t ticks) {
    float samples[2 * TICK_FRAMES];
    double sums[3] = {0};
    loudness heard = {0};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        sound_observe(out, &s);
        s.events.count = 0;
        sound_mix(out, samples, TICK_FRAMES);
        for (uint32_t i = 0; i < 2 * TICK_FRAMES; i++) {
            sums[i % 2] += (double)(samples[i] * samples[i]);
            sums[2] += i < 2 ? 0 : pow((double)(samples[i] - samples[i - 2]), 2);
            heard.peak = heft_max(fabsf(samples[i]), heard.peak);
        }
    }
    const uint32_t frames = ticks * TICK_FRAMES;
    heard.left = sqrt(sums[0] / frames);
    heard.right = sqrt(sums[1] / frames);
    heard.brightness = sqrt(sums[2] / (sums[0] + sums[1])) * SOUND_RATE / (2 * M_PI);
    return heard;
}

static loudness listen_afresh(sim s, uint32_t ticks) {
    sound *out = sound_open_offline();
    const loudness heard = listen(out, s, ticks);
    sound_close(out);
    return heard;
}

static loudness listen_to(sim s, sim_event event) {
    s.events.items = &event;
    s.events.count = 1;
    return listen_afresh(s, 15);
}

static int stand_in_a_yard(void **state) {
    play *p = memory_take(1, sizeof *p);
    play_text(p, NULL, "'objects': [" FLOOR ", {'enemy': 'brute', 'at': [0, 0, -35]}]");
    play_until(p, 0.2);
    *state = p;
    return 0;
}

static int leave_the_yard(void **state) {
    play_end(*state);
    free(*state);
    return 0;
}

static const sim *yard(void **state) {
    return ((const play *)*state)->sim;
}

static sim_event event_at(uint32_t type, uint32_t material, heft_vec3 point) {
    return (sim_event){.base = {.type = type, .material = material, .point = point, .strength = 1},
                       .actor = SIM_PLAYER,
                       .object = SIM_PLAYER};
}

// A leap is heard through the jump that comes with it.
static bool is_silent_by_design(uint32_t type) {
    return type == HEFT_EVENT_SHOVE || type == HEFT_EVENT_LEAP ||
           type == HEFT_EVENT_LEDGE_REFUSED || type == SIM_EVENT_DIVERGED ||
           type == HEFT_EVENT_PUSH || type == HEFT_EVENT_ABILITY_END;
}

static void each_kind_of_event_stands_out_from_the_ambience(void **state) {
    const loudness ambience = listen_afresh(*yard(state), 15);
    assert_between(ambience.left, 5e-4, 0.005);
    for (uint32_t type = 1; type <= SIM_EVENT_COLLAPSE; type++) {
        const bool exists =
            type >= SIM_EVENT_BREAK || strcmp(heft_event_name(type), "unknown") != 0;
        for (uint32_t object = 0; object < 2 && exists && !is_silent_by_design(type); object++) {
            sim_event event = event_at(type, LEVEL_STONE, heft_v3(0, 1, -2));
            event.actor = event.object = object ? 1 : SIM_PLAYER;
            const loudness heard = listen_to(*yard(state), event);
            if (!(heard.left > 3 * ambience.left)) {
                fail_msg("event %u is %g over an ambience of %g", type, heard.left, ambience.left);
            }
        }
    }
}

static void materials_sound_different(void **state) {
    static const uint32_t dull_to_bright[] = {LEVEL_FLESH, LEVEL_WOOD, LEVEL_METAL, LEVEL_STONE,
                                              LEVEL_GLASS};
    double brightness[COUNT_OF(dull_to_bright)];
    for (size_t i = 0; i < COUNT_OF(dull_to_bright); i++) {
        brightness[i] =
            listen_to(*yard(state), event_at(HEFT_EVENT_HIT, dull_to_bright[i], heft_v3(0, 1, -2)))
                .brightness;
        assert_at_least(brightness[i], i ? 1.1 * brightness[i - 1] : 0);
    }
}

static void a_sound_comes_from_its_side_and_fades_with_distance(void **state) {
    const loudness near =
        listen_to(*yard(state), event_at(HEFT_EVENT_HIT, LEVEL_WOOD, heft_v3(5, 1, 0)));
    const loudness far =
        listen_to(*yard(state), event_at(HEFT_EVENT_HIT, LEVEL_WOOD, heft_v3(-50, 1, 0)));
    assert_at_least(near.right, 1.7 * near.left);
    assert_at_least(far.left, 1.7 * far.right);
    assert_at_least(near.right, 2.5 * far.left);
}

// Hz: the strongest whole frequency in the loudness over two seconds.
static uint32_t throb_of(sim s) {
    sound *out = sound_open_offline();
    double parts[20][2] = {{0}};
    for (int tick = 0; tick < 120; tick++) {
        const double now = listen(out, s, 1).left;
        for (uint32_t hz = 1; hz < COUNT_OF(parts); hz++) {
            parts[hz][0] += now * cos(2 * M_PI * hz * tick / 60);
            parts[hz][1] += now * sin(2 * M_PI * hz * tick / 60);
        }
    }
    sound_close(out);
    uint32_t best = 0;
    for (uint32_t hz = 1; hz < COUNT_OF(parts); hz++) {
        best =
            hypot(parts[hz][0], parts[hz][1]) > hypot(parts[best][0], parts[best][1]) ? hz : best;
    }
    return best;
}

static void the_whoosh_follows_spin_and_distance(void **state) {
    sim s = *yard(state);
    s.player.axe.velocity = heft_v3(30, 0, 0);
    s.player.axe.centre = heft_v3(0, 1, -3);
    s.player.axe.spin = 2 * HEFT_PI * 5;
    assert_int_equal(throb_of(s), 10);
    s.player.axe.spin = 2 * HEFT_PI * 3;
    assert_int_equal(throb_of(s), 6);
    const double near = listen_afresh(s, 30).left;
    s.player.axe.centre.z = -30;
    assert_at_least(near, 4 * listen_afresh(s, 30).left);
}

static void a_hundred_breaks_at_once_do_not_clip(void **state) {
    sim s = *yard(state);
    sim_event events[100];
    for (uint32_t i = 0; i < COUNT_OF(events); i++) {
        events[i] = event_at(i % 2 ? SIM_EVENT_BREAK : HEFT_EVENT_SHOT, i % 4,
                             heft_v3((float)i / 50, 1, 0));
    }
    s.events.items = events;
    s.events.count = COUNT_OF(events);
    assert_between(listen_afresh(s, 60).peak, 0.8, SYNTH_CEILING + 1e-6f);
}

static void pause_volume_and_a_missing_device_are_silent(void **state) {
    sound *out = sound_open_offline();
    for (int paused = 0; paused < 2; paused++) {
        sound_set_paused(out, paused);
        sound_set_volume(out, (float)paused);
        listen(out, *yard(state), 5);
        assert_near(listen(out, *yard(state), 5).peak, 0, 0);
    }
    sound_set_paused(out, false);
    assert_at_least(listen(out, *yard(state), 15).peak, 1e-3);
    sound_close(out);

    setenv("SDL_AUDIODRIVER", "no-such-driver", 1);
    out = sound_open();
    assert_null(out);
    sound_set_volume(out, 1);
    sound_reset(out);
    assert_near(listen(out, *yard(state), 5).peak, 0, 0);
    sound_close(out);
}

// Each event of a real run is audible from where the player stood, and the whole mix has headroom.
static void the_tour_is_heard_and_never_clips(void **state) {
    const double ambience = listen_afresh(*yard(state), 15).left;
    char *path = asset_path(ASSET_TOUR);
    play p;
    play_file(&p, path, NULL, (sim_options){0});
    sound *out = sound_open_offline();
    float peak = 0;
    uint32_t heard = 0;
    while (p.sim->tick < game_tick_count(&p.game)) {
        play_tick(&p);
        peak = heft_max(listen(out, *p.sim, 1).peak, peak);
        for (uint32_t i = 0; i < p.sim->events.count; i++) {
            const sim_event *event = &p.sim->events.items[i];
            // A knock fades with its force, so that settling debris dies away into the ambience.
            const bool faint = event->base.type == SIM_EVENT_KNOCK && event->base.strength < 0.5f;
            if (is_silent_by_design(event->base.type) || faint) {
                continue;
            }
            sim quiet = *p.sim;
            quiet.player.axe = yard(state)->player.axe;
            quiet.player.bow = yard(state)->player.bow;
            const loudness alone = listen_to(quiet, *event);
            if (!(fmax(alone.left, alone.right) > 1.5 * ambience)) {
                fail_msg("event %u at %g s is lost in the ambience", event->base.type,
                         sim_time(p.sim));
            }
            heard++;
        }
    }
    assert_at_least(heard, 50);
    assert_between(peak, 0.3, SYNTH_CEILING + 1e-6f);
    sound_close(out);
    play_end(&p);
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_event_stands_out_from_the_ambience),
        cmocka_unit_test(materials_sound_different),
        cmocka_unit_test(a_sound_comes_from_its_side_and_fades_with_distance),
        cmocka_unit_test(the_whoosh_follows_spin_and_distance),
        cmocka_unit_test(a_hundred_breaks_at_once_do_not_clip),
        cmocka_unit_test(pause_volume_and_a_missing_device_are_silent),
        cmocka_unit_test(the_tour_is_heard_and_never_clips),
    };
    return cmocka_run_group_tests(tests, stand_in_a_yard, leave_the_yard);
}
