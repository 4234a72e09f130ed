#include <heft/axe.h>
#include <heft/simple.h>
#include <stdio.h>

int main(void) {
    heft_simple *world;
    heft_simple_create(NULL, &world);
    heft_simple_body wall = {.pose.position = {0, 2, -12}};
    heft_simple_add_box(world, &wall, heft_v3(8, 4, 1), NULL);

    heft_axe axe;
    heft_axe_def def = heft_axe_default_def();
    heft_axe_init(&axe);
    for (int tick = 0; tick < 180; tick++) {
        heft_event items[16];
        heft_events events = {.items = items, .capacity = 16};
        heft_context context = {.world = heft_simple_world(world), .events = &events, .dt = 1 / 60.f};
        heft_axe_input input = {.target = {0, 2, -12}, .start_throw = tick == 0, .recall = tick == 60};
        heft_axe_step(&axe, &def, &input, &context);
        for (uint32_t i = 0; i < events.count; i++) {
            printf("tick %d: %s\n", tick, heft_event_name(items[i].type));
        }
    }
    heft_simple_destroy(world);
    return axe.state == HEFT_AXE_HELD ? 0 : 1;
}
