// Rollback, as in a networked game. A client guesses a remote player's input, learns the truth ten
// ticks late, goes back and steps again. It ends with the very bits that the server has.
#include <heft/player.h>
#include <heft/simple.h>

#include <stdio.h>

#define TICKS 120
#define DELAY 10

static heft_player_input true_input(int tick) {
    return (heft_player_input){.move = {tick < 40 ? 0.0f : 0.7f, 0.7f},
                               .held = tick % 50 == 20 ? HEFT_BUTTON_JUMP : HEFT_BUTTON_AIM,
                               .pressed = tick == 5 ? HEFT_BUTTON_FIRE : 0};
}

int main(void) {
    heft_simple *world = NULL;
    heft_simple_create(NULL, &world);
    heft_simple_add_box(world, &(heft_simple_body){.pose.position.y = -0.5f}, heft_v3(60, 1, 60),
                        NULL);
    const heft_context context = {.world = heft_simple_world(world), .dt = 1.0f / 60.0f};
    const heft_tuning tuning = heft_tuning_default();

    static heft_player server, history[TICKS + 1]; // plain data: assigning one saves it
    heft_player_init(&server, &tuning, heft_v3(0, 0, 0), 0.0f, 1);
    history[0] = server;
    int corrections = 0;
    for (int known = 0; known < TICKS; known++) {
        const heft_player_input input = true_input(known);
        heft_player_step(&server, &tuning, &input, &context);

        // The client goes back to that tick, and guesses that the input then stays the same.
        const uint64_t guessed = heft_hash(0, &history[known + 1], sizeof server);
        for (int tick = known; tick <= known + DELAY && tick < TICKS; tick++) {
            history[tick + 1] = history[tick];
            heft_player_step(&history[tick + 1], &tuning, &input, &context);
        }
        corrections += known > 0 && guessed != heft_hash(0, &history[known + 1], sizeof server);
    }
    const bool same =
        heft_hash(0, &history[TICKS], sizeof server) == heft_hash(0, &server, sizeof server);
    printf("After %d corrections the client %s the server.\n", corrections,
           same ? "matches" : "differs from");
    heft_simple_destroy(world);
    return same && corrections > 0 ? 0 : 1;
}
