#include "view/sound/synth.h"

#include "base/memory.h"
#include "view/sound/sound.h"

#include <heft/math.h>
#include <heft/random.h>

#include <string.h>

#define BLOCK 64 // frames for which settings hold, and by which the limiter looks ahead
#define BLOCK_TIME ((float)BLOCK / SOUND_RATE)
#define VOICES 160
#define INAUDIBLE 2e-4f
#define HIGHEST_PITCH 16000.0f // Hz
#define DRONE_GLIDE 0.05f      // of the way, each block
#define DRONE_PATIENCE 0.3f    // s
#define VOLUME_GLIDE 0.04f     // most change each block
#define LIMITER_RELEASE 0.01f  // of the way back to 1, each block
#define ECHO_LINES 4
#define ECHO_ROOM 6000 // frames
#define ECHO_FEEDBACK 0.3f
#define ECHO_DULLING 0.3f

typedef struct oscillator {
    float phase;
    float band, low; // the filter's state
    float smooth;    // the muffle's state
    float gain;      // at the end of the last block
    uint32_t noise;
} oscillator;

typedef struct voice {
    layer strand; // with its gain, pitch and delay as played; no gain when free
    oscillator source;
    float time; // s since its start, below 0 while it waits
    float pan, muffle, echo;
} voice;

typedef struct held_drone {
    drone now, wanted;
    oscillator source;
    float throb_phase, neglect;
} held_drone;

typedef struct bus {
    float left[BLOCK], right[BLOCK], echo[BLOCK];
} bus;

struct synth {
    voice voices[VOICES];
    held_drone drones[SYNTH_DRONES];
    float echoes[ECHO_LINES][ECHO_ROOM], echo_smooth[ECHO_LINES];
    uint32_t echo_at[ECHO_LINES];
    bus waiting; // mixed, and next to be limited
    float out[2 * BLOCK];
    uint32_t out_left; // frames
    float limit, volume, wanted_volume;
    bool paused;
};

synth *synth_create(void) {
    synth *s = memory_take(1, sizeof *s);
    s->limit = s->volume = s->wanted_volume = 1.0f;
    return s;
}

void synth_silence(synth *s) {
    memset(s->voices, 0, sizeof s->voices);
    memset(s->drones, 0, sizeof s->drones);
    memset(s->echoes, 0, sizeof s->echoes);
}

void synth_set_output(synth *s, float volume, bool paused) {
    s->wanted_volume = paused ? 0.0f : volume;
    s->paused = paused;
}

static float envelope(const layer *strand, float time) {
    if (time < strand->attack) {
        return strand->gain * heft_ease(time / strand->attack);
    }
    return strand->gain * expf((strand->attack - time) / strand->decay);
}

static void start_voice(synth *s, voice fresh) {
    voice *faintest = NULL;
    float least = fresh.strand.gain;
    for (voice *v = s->voices; v < s->voices + VOICES && least > 0.0f; v++) {
        const float loudness = v->time < v->strand.attack ? v->strand.gain : v->source.gain;
        if (loudness < least) {
            least = loudness;
            faintest = v;
        }
    }
    if (faintest) {
        *faintest = fresh;
    }
}

static void play_layer(synth *s, const layer *strand, placing where, float echo,
                       heft_random *random) {
    for (uint32_t i = 0; i < strand->grains || i == 0; i++) {
        voice v = {*strand, {.noise = heft_random_next(random)}, 0, where.pan, where.muffle, echo};
        float pitch = where.pitch;
        v.time = -(strand->delay + where.delay);
        v.strand.gain *= where.gain;
        if (strand->grains > 0) {
            const float lateness =
                ((float)i + heft_random_range(random, 0, 1)) / (float)strand->grains;
            v.time -= strand->spread * lateness * sqrtf(lateness);
            v.strand.gain *= 1.0f - 0.75f * lateness;
            v.pan = heft_clamp(v.pan + heft_random_range(random, -0.3f, 0.3f), -1, 1);
            pitch *= exp2f(heft_random_range(random, -0.7f, 0.7f));
        }
        v.strand.end_pitch = (strand->end_pitch > 0.0f ? strand->end_pitch : strand->pitch) * pitch;
        v.strand.pitch *= pitch;
        start_voice(s, v);
    }
}

void synth_play(synth *s, const recipe *what, placing where) {
    heft_random random = heft_random_seed(where.seed);
    where.pitch *= 1.0f + heft_random_range(&random, -what->variety, what->variety);
    for (uint32_t i = 0; i < RECIPE_MAX_LAYERS && what->layers[i].gain > 0.0f; i++) {
        play_layer(s, &what->layers[i], where, what->echo, &random);
    }
}

void synth_hold(synth *s, uint32_t index, drone settings) {
    held_drone *held = &s->drones[index];
    if (held->now.gain < INAUDIBLE) {
        held->now = settings;
        held->now.gain = 0.0f;
        held->source = (oscillator){.noise = (index + 1) * 0x9e3779b9u};
    }
    held->wanted = settings;
    held->neglect = 0.0f;
}

// A state-variable filter, which stays stable while its pitch moves. Gain 1 at the middle.
static void keep_band(oscillator *o, float pitch, float sharpness, float *block) {
    const float slope = tanf(HEFT_PI * heft_min(pitch, HIGHEST_PITCH) / SOUND_RATE);
    const float width = 1.0f / sharpness;
    const float scale = 1.0f / (1.0f + slope * (slope + width));
    for (uint32_t i = 0; i < BLOCK; i++) {
        const float band = scale * (o->band + slope * (block[i] - o->low));
        o->low += 2.0f * slope * band;
        o->band = 2.0f * band - o->band;
        block[i] = band * width;
    }
}

static void oscillate(oscillator *o, wave kind, float pitch, float band, float sharpness,
                      float *block) {
    const float step = heft_min(pitch, HIGHEST_PITCH) / SOUND_RATE;
    // A narrow band holds less of the noise, and is raised to be as loud as a wide one.
    const float level = 0.5f * sqrtf(sharpness / step) / 2147483648.0f;
    for (uint32_t i = 0; i < BLOCK; i++) {
        o->phase += o->phase + step < 1.0f ? step : step - 1.0f;
        o->noise = o->noise * 1664525u + 1013904223u;
        block[i] = kind == WAVE_SINE    ? sinf(2.0f * HEFT_PI * o->phase)
                   : kind == WAVE_NOISE ? level * ((float)o->noise - 2147483648.0f)
                                        : 3.0f * (2.0f * o->phase - 1.0f);
    }
    if (kind != WAVE_SINE) {
        keep_band(o, kind == WAVE_NOISE ? pitch : band, sharpness, block);
    }
}

static void add_to_bus(bus *mix, oscillator *o, const float *block, float gain, float pan,
                       float muffle, float echo) {
    const float left = sqrtf(0.5f * (1.0f - pan));
    const float right = sqrtf(0.5f * (1.0f + pan));
    for (uint32_t i = 0; i < BLOCK; i++) {
        o->smooth = heft_mix(block[i], o->smooth, muffle);
        const float sample = o->smooth * heft_mix(o->gain, gain, (float)(i + 1) / BLOCK);
        mix->left[i] += sample * left;
        mix->right[i] += sample * right;
        mix->echo[i] += sample * echo;
    }
    o->gain = gain;
}

static void mix_voice(voice *v, bus *mix) {
    const layer *strand = &v->strand;
    v->time += BLOCK_TIME;
    if (v->time <= 0.0f) {
        return;
    }
    const float gain = envelope(strand, v->time);
    if (gain < INAUDIBLE && v->time > strand->attack) {
        *v = (voice){0};
        return;
    }
    const float glided = heft_min(v->time / (strand->attack + 2.0f * strand->decay), 1.0f);
    const float pitch = strand->pitch * powf(strand->end_pitch / strand->pitch, glided);
    float block[BLOCK];
    oscillate(&v->source, strand->wave, pitch, strand->band, strand->sharpness, block);
    add_to_bus(mix, &v->source, block, gain, v->pan, v->muffle, v->echo);
}

static void mix_drone(held_drone *held, bus *mix) {
    drone *now = &held->now;
    const drone *wanted = &held->wanted;
    held->neglect += BLOCK_TIME;
    const float gain = held->neglect < DRONE_PATIENCE ? wanted->gain : 0.0f;
    if (gain == 0.0f && now->gain < INAUDIBLE) {
        return;
    }
    now->gain = heft_mix(now->gain, gain, DRONE_GLIDE);
    now->pan = heft_mix(now->pan, wanted->pan, DRONE_GLIDE);
    now->pitch = heft_mix(now->pitch, wanted->pitch, DRONE_GLIDE);
    now->band = heft_mix(now->band, wanted->band, DRONE_GLIDE);
    now->throb_depth = heft_mix(now->throb_depth, wanted->throb_depth, DRONE_GLIDE);
    held->throb_phase = fmodf(held->throb_phase + wanted->throb * BLOCK_TIME, 1.0f);
    const float dip = now->throb_depth * (0.5f - 0.5f * cosf(2.0f * HEFT_PI * held->throb_phase));
    float block[BLOCK];
    oscillate(&held->source, now->wave, now->pitch * (1.0f - 0.3f * dip), now->band, now->sharpness,
              block);
    add_to_bus(mix, &held->source, block, now->gain * (1.0f - dip), now->pan, 0.0f, 0.1f);
}

// Four delays that feed each other, dulled on each pass: stone walls some way off.
static void mix_echo(synth *s, bus *mix) {
    static const uint32_t lengths[ECHO_LINES] = {2113, 3271, 4447, 5857};
    for (uint32_t i = 0; i < BLOCK; i++) {
        float sum = 0.0f;
        for (uint32_t line = 0; line < ECHO_LINES; line++) {
            float *smooth = &s->echo_smooth[line];
            *smooth = heft_mix(*smooth, s->echoes[line][s->echo_at[line]], ECHO_DULLING);
            if (fabsf(*smooth) < 1e-9f) {
                *smooth = 0.0f;
            }
            sum += *smooth;
        }
        for (uint32_t line = 0; line < ECHO_LINES; line++) {
            s->echoes[line][s->echo_at[line]] =
                0.25f * mix->echo[i] + ECHO_FEEDBACK * (sum - 2.0f * s->echo_smooth[line]);
            s->echo_at[line] = (s->echo_at[line] + 1) % lengths[line];
        }
        mix->left[i] += s->echo_smooth[0] + s->echo_smooth[3];
        mix->right[i] += s->echo_smooth[1] + s->echo_smooth[2];
    }
}

static float safe_gain(const bus *mix) {
    float peak = SYNTH_CEILING;
    for (uint32_t i = 0; i < BLOCK; i++) {
        peak = heft_max(peak, heft_max(fabsf(mix->left[i]), fabsf(mix->right[i])));
    }
    return SYNTH_CEILING / peak;
}

// The gain at each end of a block is safe for that block, so a loud one is turned down in time.
static void render_block(synth *s) {
    bus next = {0};
    if (!s->paused || s->volume > 0.0f) {
        for (voice *v = s->voices; v < s->voices + VOICES; v++) {
            if (v->strand.gain > 0.0f) {
                mix_voice(v, &next);
            }
        }
        for (uint32_t i = 0; i < SYNTH_DRONES; i++) {
            mix_drone(&s->drones[i], &next);
        }
        mix_echo(s, &next);
    }
    const float from = s->limit * s->volume;
    s->limit = heft_min(heft_mix(s->limit, 1.0f, LIMITER_RELEASE),
                        heft_min(safe_gain(&s->waiting), safe_gain(&next)));
    s->volume = heft_clamp(s->wanted_volume, s->volume - VOLUME_GLIDE, s->volume + VOLUME_GLIDE);
    for (uint32_t i = 0; i < BLOCK; i++) {
        const float gain = heft_mix(from, s->limit * s->volume, (float)i / BLOCK);
        s->out[2 * i] = s->waiting.left[i] * gain;
        s->out[2 * i + 1] = s->waiting.right[i] * gain;
    }
    s->waiting = next;
    s->out_left = BLOCK;
}

void synth_render(synth *s, float *samples, uint32_t frame_count) {
    for (uint32_t done = 0; done < frame_count;) {
        if (s->out_left == 0) {
            render_block(s);
        }
        const uint32_t count = s->out_left < frame_count - done ? s->out_left : frame_count - done;
        memcpy(samples + 2 * done, s->out + 2 * (BLOCK - s->out_left), 2 * count * sizeof *samples);
        s->out_left -= count;
        done += count;
    }
}
