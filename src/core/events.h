#ifndef HEFT_CORE_EVENTS_H
#define HEFT_CORE_EVENTS_H

#include <heft/context.h>

// Appends to the context's buffer, or counts the event as dropped.
void heft_emit(const heft_context *context, heft_event event);

// An event at a hit, with its body, point, normal, material and flags filled in.
heft_event heft_event_at_hit(heft_event_type type, const heft_hit *hit);

#endif
