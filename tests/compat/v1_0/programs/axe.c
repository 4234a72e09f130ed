// The axe alone: thrown into a wall, and called back.
#include <heft/axe.h>
#include <heft/simple.h>

#include <stdio.h>

int main(void) {
    heft_simple *world = NULL;
    heft_simple_create(NULL, &world);
    const heft_simple_body wall = {.pose.position = {0, 2, -10.5f}};
    heft_simple_add_box(world, &wall, heft_v3(8, 4, 1), NULL);

    heft_event items[16];
    heft_events events = {.items = items, .capacity = 16};
    const heft_context context = {
        .world = heft_simple_world(world), .events = &events, .dt = 1.0f / 60.0f};
    const heft_axe_def def = heft_axe_default_def();
    heft_axe axe;
    heft_axe_init(&axe);

    bool stuck = false, caught = false;
    for (int tick = 0; tick < 3 * 60; tick++) {
        const heft_axe_input input = {
            .target = {0, 1.5f, -10}, .start_throw = tick == 0, .recall = tick == 60};
        heft_axe_step(&axe, &def, &input, &context); // then draw the axe at `axe.pose`
        for (uint32_t i = 0; i < events.count; i++) {
            printf("%.2f s: %s\n", tick / 60.0, heft_event_name(items[i].type));
            stuck |= items[i].type == HEFT_EVENT_STICK;
            caught |= items[i].type == HEFT_EVENT_CATCH;
        }
        events.count = 0;
    }
    heft_simple_destroy(world);
    return stuck && caught ? 0 : 1;
}
