#include "player/driver.h"

static void driver_start_with(driver *d, scene *s, heft_preset preset) {
    *d = (driver){.scene = s, .tuning = heft_tuning_preset(preset)};
    scene_clear(s);
    scene_floor(s);
    assert_ok(heft_player_init(&d->player, &d->tuning, heft_v3(0, 0, 0), 0, 7));
    driver_run(d, 0.5f);
}

void driver_start(driver *d, scene *s) {
    driver_start_with(d, s, HEFT_PRESET_DEFAULT);
}

void driver_start_action(driver *d, scene *s) {
    driver_start_with(d, s, HEFT_PRESET_ACTION);
}

void driver_tick(driver *d) {
    d->scene->ticks++;
    assert_ok(heft_player_step(&d->player, &d->tuning, &d->input, &d->scene->context));
    d->input.pressed = 0;
}

void driver_run(driver *d, float seconds) {
    for (long i = lroundf(seconds * (float)d->scene->hz); i > 0; i--) {
        driver_tick(d);
    }
}

void driver_tap(driver *d, uint32_t buttons) {
    d->input.pressed = buttons;
    driver_tick(d);
}

void driver_hurt(driver *d, float health, float poise) {
    assert_ok(heft_player_hurt(&d->player, &d->tuning, (heft_damage){health, poise, 0},
                               heft_v3(0, 0, 1), &d->scene->context));
}

bool driver_is_doing(const driver *d, uint64_t activities) {
    return (heft_player_activities(&d->player) & activities) != 0;
}

void driver_throw_away(driver *d) {
    scene_box(d->scene, heft_v3(20, 10, 1), heft_v3(0, 5, -30));
    d->input.held = HEFT_BUTTON_AIM;
    driver_tap(d, HEFT_BUTTON_FIRE);
    d->input.held = 0;
    driver_run(d, 1.5f);
    assert_int_equal(d->player.axe.state, HEFT_AXE_STUCK);
}

void driver_add_ledge(driver *d) {
    const heft_vec3 feet = d->player.motor.feet;
    scene_box(d->scene, heft_v3(8, 2.4f, 3), heft_v3(feet.x, 1.2f, feet.z - 2.0f));
}
