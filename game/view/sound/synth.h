// A small synthesiser: enveloped tones and bands of noise, an echo and a limiter.
#ifndef GAME_VIEW_SOUND_SYNTH_H
#define GAME_VIEW_SOUND_SYNTH_H

#include <stdbool.h>
#include <stdint.h>

typedef enum wave {
    WAVE_SINE,
    WAVE_NOISE, // a band round the pitch
    WAVE_BUZZ,  // a sawtooth through a band at `band` Hz: horns, growls and creaks
} wave;

// One strand of a sound.
typedef struct layer {
    wave wave;
    float gain;
    float pitch, end_pitch; // Hz; an end of 0 stays at the pitch
    float attack;           // s to full gain
    float decay;            // s in which it then falls to a third; the pitch glides in twice this
    float sharpness;        // the band's Q
    float band;             // Hz
    float delay;            // s
    uint32_t grains;        // above 0: this many, each fainter, later and at another pitch
    float spread;           // s over which they fall
} layer;

#define RECIPE_MAX_LAYERS 8

typedef struct recipe {
    float variety;                   // the share by which its pitch differs from play to play
    float echo;                      // 0 to 1
    layer layers[RECIPE_MAX_LAYERS]; // up to the first with no gain
} recipe;

// How a sound reaches the listener.
typedef struct placing {
    float gain;
    float pan;     // -1 left to 1 right
    float muffle;  // 0 to 1, of its treble lost on the way
    float pitch;   // multiplies every frequency
    float delay;   // s
    uint64_t seed; // the same seed gives the same sound
} placing;

// A sound that lasts for as long as it is kept up.
typedef struct drone {
    wave wave;
    float gain, pan;
    float pitch, band, sharpness; // as in a layer
    float throb;                  // Hz
    float throb_depth;            // 0 to 1
} drone;

#define SYNTH_DRONES 6

typedef struct synth synth;

synth *synth_create(void); // released with free
void synth_silence(synth *s);

// When all voices are busy, the faintest gives way.
void synth_play(synth *s, const recipe *what, placing where);
// It glides to these settings, and fades when they have not been given for a while.
void synth_hold(synth *s, uint32_t index, drone settings);

// While paused, it fades out and then holds still.
void synth_set_output(synth *s, float volume, bool paused);
// Left and right samples, never past SYNTH_CEILING.
void synth_render(synth *s, float *samples, uint32_t frame_count);

#define SYNTH_CEILING 0.89f

#endif
