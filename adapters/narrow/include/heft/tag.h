// What a host tells an adapter about one of its bodies.
#ifndef HEFT_TAG_H
#define HEFT_TAG_H

#include <heft/world.h>

#define HEFT_PURPOSE_COUNT 4

typedef struct heft_body_tag {
    heft_body_id body; // never reused, and not 0
    uint32_t material; // the host's own, handed back in events
    uint32_t flags;    // heft_body_flag bits

    heft_body_id owner; // the character that it is a part of, or 0
    uint32_t part;      // heft_part
} heft_body_tag;

#endif
