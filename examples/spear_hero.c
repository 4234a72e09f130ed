// Plays the hero of spear_hero.h: both spears into a wall, two shots, a dash, a double jump and a
// parry.
#include "spear_hero.h"

#include <heft/simple.h>

#include <stdio.h>

#define BLOW_TICK 365

// What a person would press. `held` lasts until the next row.
static const struct {
    int tick;
    heft_player_input input;
} script[] = {
    {0, {.held = HEFT_BUTTON_AIM}},
    {20, {.held = HEFT_BUTTON_AIM, .pressed = HEFT_BUTTON_FIRE}},
    {60, {.held = HEFT_BUTTON_AIM, .select = 1, .weapon = SECOND_SPEAR}},
    {90, {.held = HEFT_BUTTON_AIM, .pressed = HEFT_BUTTON_FIRE}},
    {140, {.select = 1, .weapon = PISTOL}},
    {160, {.pressed = HEFT_BUTTON_FIRE}},
    {180, {.pressed = HEFT_BUTTON_FIRE}},
    {200, {.pressed = BUTTON_DASH}},
    {240, {.pressed = HEFT_BUTTON_JUMP}},
    {260, {.pressed = HEFT_BUTTON_JUMP}},
    {360, {.pressed = BUTTON_PARRY}},
};

int main(void) {
    heft_simple *world = NULL;
    heft_simple_create(NULL, &world);
    heft_simple_add_box(world, &(heft_simple_body){.pose.position.y = -0.5f}, heft_v3(60, 1, 60),
                        NULL);
    heft_simple_add_box(world, &(heft_simple_body){.pose.position = {0, 3, -12}}, heft_v3(20, 6, 1),
                        NULL);
    heft_event items[32];
    heft_events events = {.items = items, .capacity = 32};
    const heft_context context = {
        .world = heft_simple_world(world), .events = &events, .dt = 1.0f / 60.0f};
    const heft_tuning tuning = spear_hero_tuning();
    heft_player hero;
    heft_player_init(&hero, &tuning, heft_v3(0, 0, 0), 0.0f, 1);

    int counts[HEFT_EVENT_PARRY + 1] = {0};
    heft_player_input input = {0};
    for (int tick = 0, row = 0; tick < 7 * 60; tick++) {
        const bool due = row < (int)HEFT_COUNT_OF(script) && script[row].tick == tick;
        input = due ? script[row++].input : (heft_player_input){.held = input.held};
        spear_hero_step(&hero, &tuning, input, &context);
        if (tick == BLOW_TICK) {
            heft_player_hurt(&hero, &tuning, (heft_damage){.health = 40}, heft_v3(0, 0, 1),
                             &context);
        }
        for (uint32_t i = 0; i < events.count; i++) {
            printf("%.2f s: %s\n", tick / 60.0, heft_event_name(items[i].type));
            if (items[i].type < HEFT_COUNT_OF(counts)) {
                counts[items[i].type]++;
            }
        }
        events.count = 0;
    }
    heft_simple_destroy(world);
    const bool armed = counts[HEFT_EVENT_STICK] == 2 && counts[HEFT_EVENT_SHOT] == 2;
    const bool able = counts[HEFT_EVENT_ABILITY_START] == 3 && counts[HEFT_EVENT_PARRY] == 1;
    return armed && able ? 0 : 1;
}
