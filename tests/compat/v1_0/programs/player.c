// A whole player in the simple world: it runs to a 2.4 m wall, leaps, hangs and climbs up.
#include <heft/player.h>
#include <heft/simple.h>

#include <stdio.h>

int main(void) {
    heft_simple *world = NULL;
    heft_simple_create(NULL, &world);
    const heft_simple_body ground = {.pose.position = {0, -0.5f, 0}};
    const heft_simple_body wall = {.pose.position = {0, 1.2f, -13}};
    heft_simple_add_box(world, &ground, heft_v3(60, 1, 60), NULL);
    heft_simple_add_box(world, &wall, heft_v3(8, 2.4f, 20), NULL);

    heft_event items[32];
    heft_events events = {.items = items, .capacity = 32};
    const heft_context context = {
        .world = heft_simple_world(world), .events = &events, .dt = 1.0f / 60.0f};
    const heft_tuning tuning = heft_tuning_default();
    heft_player player;
    heft_player_init(&player, &tuning, heft_v3(0, 0, 0), 0.0f, 1);

    heft_view view = {0};
    for (int tick = 0; tick < 4 * 60; tick++) {
        const bool jump = tick == 60 || tick == 120;
        const heft_player_input input = {.move = {0, 1}, .held = jump ? HEFT_BUTTON_JUMP : 0};
        const heft_player before = player;
        heft_player_step(&player, &tuning, &input, &context);
        for (uint32_t i = 0; i < events.count; i++) {
            printf("%.2f s: %s\n", tick / 60.0, heft_event_name(items[i].type));
        }
        events.count = 0;
        // For each drawn frame, with how far it lies between the two ticks:
        heft_player_view(&before, &player, &tuning, &(heft_view_input){.blend = 0.5f}, &context,
                         &view);
    }
    printf("The feet are %.2f m up, and the camera %.2f m.\n", player.motor.feet.y,
           view.camera.position.y);
    heft_simple_destroy(world);
    return fabsf(player.motor.feet.y - 2.4f) < 0.02f ? 0 : 1;
}
