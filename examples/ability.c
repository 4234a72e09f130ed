// An ability of your own: a ground slam that starts only in the air. The data does the rules and
// the dive, and the host adds the effect when the hero lands.
#include <heft/player.h>
#include <heft/simple.h>

#include <stdio.h>

#define BUTTON_SLAM HEFT_BUTTON_OWN
#define SLAM HEFT_ACTIVITY_OWN(0)

static const heft_ability slam = {
    .button = BUTTON_SLAM,
    .rule = {.needs = HEFT_ACTIVITY_JUMP,
             .forbids = HEFT_ACTIVITY_AIM | HEFT_ACTIVITY_SWING | HEFT_ACTIVITY_CLIMB,
             .ends = HEFT_ACTIVITY_AIM | HEFT_ACTIVITY_THROW | HEFT_ACTIVITY_SWING,
             .ended_by = HEFT_ACTIVITY_GROUND | HEFT_ACTIVITY_STAGGER},
    .duration = 5.0f,
    .launch_up = -18.0f,
    .slow = 1.0f};

int main(void) {
    heft_simple *world = NULL;
    heft_simple_create(NULL, &world);
    heft_simple_add_box(world, &(heft_simple_body){.pose.position.y = -0.5f}, heft_v3(60, 1, 60),
                        NULL);
    heft_event items[32];
    heft_events events = {.items = items, .capacity = 32};
    const heft_context context = {
        .world = heft_simple_world(world), .events = &events, .dt = 1.0f / 60.0f};

    heft_tuning tuning = heft_tuning_preset(HEFT_PRESET_ACTION);
    tuning.abilities = (heft_ability_set){.items = {slam}, .count = 1};
    heft_player player;
    heft_player_init(&player, &tuning, heft_v3(0, 0, 0), 0.0f, 1);

    int slams = 0;
    for (int tick = 0; tick < 120; tick++) {
        // The first press is on the ground, where the rule refuses it.
        const heft_player_input input = {.pressed = (tick == 10 || tick == 50 ? BUTTON_SLAM : 0) |
                                                    (tick == 30 ? HEFT_BUTTON_JUMP : 0)};
        heft_player_step(&player, &tuning, &input, &context);
        for (uint32_t i = 0; i < events.count; i++) {
            printf("%.2f s: %s\n", tick / 60.0, heft_event_name(items[i].type));
            if (items[i].type == HEFT_EVENT_LAND && (heft_player_activities(&player) & SLAM)) {
                printf("The ground shakes, at %.0f m/s.\n", items[i].speed);
                slams += items[i].speed > 18.0f;
            }
        }
        events.count = 0;
    }
    heft_simple_destroy(world);
    return slams == 1 && !(heft_player_activities(&player) & SLAM) ? 0 : 1;
}
