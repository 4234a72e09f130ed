// The sound device. Its thread renders, so the synthesiser is touched only under the device's lock.
#include "view/sound/sound.h"

#include "view/sound/cues.h"

#include <SDL.h>

#define DEVICE_FRAMES 512 // a buffer; about 11 ms

struct sound {
    synth *synth;
    SDL_AudioDeviceID device; // 0 when offline
    float volume;
    bool paused;
};

sound *sound_open_offline(void) {
    sound *s = memory_take(1, sizeof *s);
    *s = (sound){.synth = synth_create(), .volume = 1.0f};
    return s;
}

static void fill_device(void *user, Uint8 *stream, int size) {
    synth_render(user, (float *)(void *)stream, (uint32_t)((size_t)size / (2 * sizeof(float))));
}

sound *sound_open(void) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return NULL;
    }
    sound *s = sound_open_offline();
    const SDL_AudioSpec wanted = {.freq = SOUND_RATE,
                                  .format = AUDIO_F32SYS,
                                  .channels = 2,
                                  .samples = DEVICE_FRAMES,
                                  .callback = fill_device,
                                  .userdata = s->synth};
    s->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!s->device) {
        sound_close(s);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return NULL;
    }
    SDL_PauseAudioDevice(s->device, 0);
    return s;
}

void sound_close(sound *s) {
    if (!s) {
        return;
    }
    if (s->device) {
        SDL_CloseAudioDevice(s->device);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    free(s->synth);
    free(s);
}

static synth *lock(const sound *s) {
    if (s->device) {
        SDL_LockAudioDevice(s->device);
    }
    return s->synth;
}

static void unlock(const sound *s) {
    if (s->device) {
        SDL_UnlockAudioDevice(s->device);
    }
}

void sound_observe(sound *s, const struct sim *game) {
    if (s) {
        cues_observe(lock(s), game);
        unlock(s);
    }
}

void sound_reset(sound *s) {
    if (s) {
        synth_silence(lock(s));
        unlock(s);
    }
}

// Squared, so that the slider's travel sounds even.
static void set_output(const sound *s) {
    synth_set_output(lock(s), s->volume * s->volume, s->paused);
    unlock(s);
}

void sound_set_volume(sound *s, float volume) {
    if (s) {
        s->volume = volume > 0.0f ? heft_min(volume, 1.0f) : 0.0f;
        set_output(s);
    }
}

void sound_set_paused(sound *s, bool paused) {
    if (s) {
        s->paused = paused;
        set_output(s);
    }
}

void sound_mix(sound *s, float *samples, uint32_t frame_count) {
    if (s) {
        synth_render(lock(s), samples, frame_count);
        unlock(s);
    } else {
        SDL_memset(samples, 0, 2 * frame_count * sizeof *samples);
    }
}
