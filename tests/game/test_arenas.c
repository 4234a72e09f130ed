// In generated arenas, a fighter gets a blow, a rock or an arrow to a player who stands still: as
// the arena was built, and after blasts have broken it. HEFT_SWEEP=1 plays 200 arenas in place
// of 20.
#include "game/play.h"
#include "support/draw.h"

#include <heft/random.h>
#include <string.h>

#define PATIENCE 40.0 // s
#define CELLS 5       // each way; the player has the middle one, and the fighter one at the rim
#define CELL 6.0f     // m

typedef struct arena {
    heft_random random;
    char objects[8000], blasts[2000];
} arena;

static float between(arena *a, float low, float high) {
    return heft_random_range(&a->random, low, high);
}

static uint32_t pick(arena *a, uint32_t count) {
    return heft_random_next(&a->random) % count;
}

static void add_box(arena *a, heft_vec3 size, heft_vec3 foot, float degrees, const char *keys) {
    const size_t used = strlen(a->objects);
    snprintf(a->objects + used, sizeof a->objects - used,
             ", {'box': [%g, %g, %g], 'at': [%g, %g, %g], 'turn': [%g, 0, 0]%s}", size.x, size.y,
             size.z, foot.x, foot.y + 0.5f * size.y, foot.z, degrees, keys);
}

static void add_breakable_wall(arena *a, heft_vec3 size, heft_vec3 foot, float degrees) {
    add_box(a, size, foot, degrees, ", 'material': 'stone', 'breakable': true");
    const size_t used = strlen(a->blasts);
    snprintf(a->blasts + used, sizeof a->blasts - used, ", {'t': 1, 'blast': [%g, %g, %g, %g]}",
             foot.x, between(a, 0.2f, 1.2f), foot.z, between(a, 0.8f, 2.2f));
}

static void add_obstacle(arena *a, heft_vec3 at) {
    const float degrees = between(a, 0, 180), length = between(a, 3, 8);
    const float low = between(a, 0.4f, 1.5f), high = between(a, 2.5f, 4);
    switch (pick(a, 7)) {
    case 0:
        add_box(a, heft_v3(length, low, 0.4f), at, degrees, "");
        break;
    case 1:
        add_box(a, heft_v3(length, high, 0.5f), at, degrees, "");
        break;
    case 2:
        add_box(a, heft_v3(0.6f * length, low, 4), at, degrees, "");
        break;
    case 3:
        add_box(a, heft_v3(1, high, 1), at, degrees, "");
        break;
    case 4:
        add_breakable_wall(a, heft_v3(0.7f * length, high, 0.4f), at, degrees);
        break;
    case 5:
        add_box(a, heft_v3(1.1f, 1.1f, 1.1f), at, degrees,
                ", 'shape': 'crate', 'material': 'wood', 'breakable': true, 'loose': true");
        break;
    default:
        break;
    }
}

// Returns the height at which the player stands.
static float add_refuge(arena *a) {
    const uint32_t kind = pick(a, 5);
    const float height = kind == 1 ? between(a, 0.4f, 1.6f) : between(a, 2, 4);
    if (kind >= 1 && kind <= 3) {
        add_box(a, heft_v3(5, height, 5), heft_v3(0, 0, 0), 0, "");
    }
    const heft_vec3 side = heft_direction((float)pick(a, 4) * 0.5f * HEFT_PI, 0);
    for (int step = 1; kind == 2 && 0.3f * (float)step < height; step++) {
        const float depth = 0.4f * (float)step;
        add_box(a,
                fabsf(side.x) > 0.5f ? heft_v3(depth, height - 0.3f * (float)step, 2)
                                     : heft_v3(2, height - 0.3f * (float)step, depth),
                heft_scale(side, 2.5f + 0.5f * depth), 0, "");
    }
    for (int wall = 0; kind == 4 && wall < 4; wall++) {
        add_breakable_wall(a, heft_v3(5.5f, 3, 0.4f),
                           heft_scale(heft_direction((float)wall * 0.5f * HEFT_PI, 0), 3),
                           90.0f * (float)wall);
    }
    return kind >= 1 && kind <= 3 ? height : 0;
}

static bool is_reached(uint32_t seed, bool broken) {
    static const char *const kinds[] = {"brute", "brute", "shield", "archer"};
    arena a = {.random = heft_random_seed(seed)};
    const float height = add_refuge(&a);
    for (int i = 0; i < CELLS * CELLS; i++) {
        const int column = i % CELLS - CELLS / 2, row = i / CELLS - CELLS / 2;
        if (column != 0 || row != 0) {
            add_obstacle(&a, heft_scale(heft_v3((float)column, 0, (float)row), CELL + 1));
        }
    }
    const heft_vec3 start = heft_scale(heft_direction(between(&a, 0, 2 * HEFT_PI), 0), 25);
    char text[11000];
    snprintf(text, sizeof text,
             "'heft': 2, 'tuning': {'vitals.health': 1e6}, " // both outlive the falling walls
             "'player': {'at': [0, %g, 0]}, 'objects': [" FLOOR
             ", {'enemy': '%s', 'health': 1e6, 'at': [%g, 0, %g]}%s], 'script': [{'t': 0, 'move': "
             "[0, 0]}%s]",
             height, kinds[seed % COUNT_OF(kinds)], start.x, start.z, a.objects,
             broken ? a.blasts : "");
    play p;
    play_text(&p, NULL, text);
    enemy *foe = &p.sim->enemies.items[0].state;
    enemy_take_hit(foe, (heft_damage){.health = 1}, start);
    while (sim_time(p.sim) < PATIENCE && !play_striker(&p)) {
        play_tick(&p);
    }
    const bool reached = play_striker(&p) != NULL;
    if (!reached) {
        print_message("arena %u: the %s is at %.1f %.1f %.1f, and the player %.1f m up\n", seed,
                      kinds[seed % COUNT_OF(kinds)], foe->feet.x, foe->feet.y, foe->feet.z, height);
    }
    play_end(&p);
    return reached;
}

static void fighters_reach_the_player(void **state) {
    (void)state;
    const uint32_t count = sweep_size(200, 20);
    for (int broken = 0; broken < 2; broken++) {
        uint32_t reached = 0;
        for (uint32_t seed = 0; seed < count; seed++) {
            reached += is_reached(seed, broken);
        }
        print_message("%u of %u %s arenas\n", reached, count, broken ? "broken" : "whole");
        assert_at_least(reached, 0.98 * count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(fighters_reach_the_player)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
