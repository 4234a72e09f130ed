// Turns the events of keys, mouse and pads into what the player does on each tick.
#ifndef GAME_VIEW_SHELL_INPUT_H
#define GAME_VIEW_SHELL_INPUT_H

#include "view/shell/latch.h"
#include "view/shell/settings.h"

// Zero is at rest.
typedef struct input_state {
    latch latch;                      // bits by action
    uint32_t down[DEVICE_COUNT];      // likewise
    bool pad_sprinting;               // a click of the stick lasts until the stick is let go
    heft_vec2 move_stick, look_stick; // raw: right and up, -1 to 1
    heft_angles turn;                 // that no tick has had yet
} input_state;

typedef struct input_tick {
    heft_vec2 move; // right and forward, at most length 1
    heft_angles turn;
    uint32_t buttons; // heft_button bits
} input_tick;

void input_handle(input_state *in, const settings *values, const SDL_Event *event);

// For a pad that will send no more releases.
void input_release_pad(input_state *in);

// For events in a pause: what is held at its end counts, and what was only tapped does not.
void input_follow(input_state *in, const settings *values, const SDL_Event *event);

// Call on each frame: the look stick turns the view by time.
void input_advance(input_state *in, const settings *values, float seconds);

input_tick input_take(input_state *in);

// The device that an event shows the person to be using, or `before` when it shows none.
device input_device(const SDL_Event *event, device before);

// A stick past its round dead zone: 0 at the zone's edge to 1 at the rim, raised to `power`.
heft_vec2 input_shape_stick(heft_vec2 raw, float power);

#endif
