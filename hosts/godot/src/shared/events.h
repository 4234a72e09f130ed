// Turns a step's events into signals, and gives hits, shoves and pushes to the bodies concerned.
#ifndef HEFT_GODOT_EVENTS_H
#define HEFT_GODOT_EVENTS_H

#include "actor.h"

#define EVENTS_CAPACITY 128

// Metadata of a body: the id of the object whose take_hit gets the hits on it.
#define EVENTS_TAKER_META "_heft_breakable"

typedef struct event_buffer {
    heft_events events;
    heft_event items[EVENTS_CAPACITY];
} event_buffer;

// Empties it, and makes it the context's.
void events_open(event_buffer *buffer, heft_context *context);

// Emits one, and returns its details, which may still be added to. `random` rolls damage.
gd_value events_send(actor *self, const heft_event *event, heft_random *random, float dt);

// The event whose details these are, without its bodies.
heft_event events_read(gd_value details);

// The signal, and the properties of an actor that hits things.
void events_add_members(void);

#endif
