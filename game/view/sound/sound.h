// The game's sound, all of it synthesised. It reads the sim and never changes it.
#ifndef GAME_VIEW_SOUND_SOUND_H
#define GAME_VIEW_SOUND_SOUND_H

#include <stdbool.h>
#include <stdint.h>

#define SOUND_RATE 48000 // frames a second; a frame is a left and a right sample

struct sim;
typedef struct sound sound;

// Plays on the default device, and starts SDL's audio itself. With no device it returns null, which
// every other call takes as silence.
sound *sound_open(void);
// With no device: sound_mix gives what would be heard.
sound *sound_open_offline(void);
void sound_close(sound *s);

// Call after each tick.
void sound_observe(sound *s, const struct sim *game);
// Ends all that is sounding, as for a new sim.
void sound_reset(sound *s);

void sound_set_volume(sound *s, float volume); // 0 to 1
void sound_set_paused(sound *s, bool paused);  // fades out, and holds every sound where it is

// Writes the next frames of an offline sound, within -1 to 1.
void sound_mix(sound *s, float *samples, uint32_t frame_count);

#endif
