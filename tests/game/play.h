// Levels written in a test, played on each back end that has rigid bodies.
#ifndef TESTS_GAME_PLAY_H
#define TESTS_GAME_PLAY_H

#include "sim/game.h"
#include "support/expect.h"

#define FLOOR "{'name': 'floor', 'box': [80, 1, 80], 'at': [0, -0.5, 0]}"
// Starts a level of format 2, and leaves its list of objects open after the floor.
#define LEVEL_2 "'heft': 2, 'objects': [" FLOOR ", "

// After null comes Jolt if it is built in, then Bullet, then null.
const char *play_next_backend(const char *name);
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a name
#define FOR_EACH_BACKEND(name) \
    for (const char *name = play_next_backend(NULL); name; name = play_next_backend(name))
// NOLINTEND(bugprone-macro-parentheses)

typedef struct play {
    game game;
    sim *sim;
    LIST(sim_event) events; // all so far
} play;

// `keys` is the inside of a level's JSON object, with ' for ". The format is 1 unless it says.
void play_text(play *p, const char *backend, const char *keys);
void play_text_at(play *p, const char *backend, uint32_t hz, const char *keys);
void play_file(play *p, const char *path, const char *tuning_path, sim_options options);
void play_end(play *p);

void play_tick(play *p);
void play_until(play *p, double seconds);

// Counts the events of a type that befell the object of this name, or any with a null `name`.
uint32_t play_count(const play *p, uint32_t type, const char *name);
// The first such event. Fails the test when there is none.
const sim_event *play_event(const play *p, uint32_t type, const char *name);
const sim_object *play_object(const play *p, const char *name);
// The nearest living enemy that fights, within that many m, or null.
const enemy *play_nearest_foe(const play *p, float within);
// The enemy that hurt the player in the last tick, or null.
const enemy *play_striker(const play *p);

#endif
