// Finding a ledge in plain geometry, and learning why another cannot be climbed.
#include <heft/ledge.h>
#include <heft/simple.h>

#include <stdio.h>

int main(void) {
    heft_simple *world = NULL;
    heft_simple_create(NULL, &world);
    const heft_simple_body ahead = {.pose.position = {0, 1.2f, -2.8f}};
    const heft_simple_body behind = {.pose.position = {0, 3, 2.8f}};
    heft_simple_add_box(world, &ahead, heft_v3(4, 2.4f, 4), NULL);
    heft_simple_add_box(world, &behind, heft_v3(4, 6, 4), NULL);
    const heft_context context = {.world = heft_simple_world(world)};

    heft_ledge_search search = heft_ledge_default_search(); // at the origin, facing -Z
    heft_ledge low = {0}, high = {0};
    heft_ledge_probe(&search, &context, &low);
    printf("Ahead: an edge %.2f m up, at z = %.2f.\n", low.height, low.point.z);

    search.yaw = HEFT_PI;
    heft_ledge_probe(&search, &context, &high);
    printf("Behind: %s.\n", heft_refusal_name(high.refusal));

    heft_simple_destroy(world);
    return low.found && fabsf(low.height - 2.4f) < 0.01f && high.refusal == HEFT_REFUSAL_TOO_HIGH
               ? 0
               : 1;
}
