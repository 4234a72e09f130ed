// Finds a ledge in any geometry, with no markers. Stateless; climb.h is built on it.
#ifndef HEFT_LEDGE_H
#define HEFT_LEDGE_H

#include "context.h"

// Why a ledge cannot be climbed. Numbers never change.
typedef enum heft_refusal {
    HEFT_REFUSAL_NONE = 0,
    HEFT_REFUSAL_TOO_HIGH = 1,    // a wall with no top in the band
    HEFT_REFUSAL_TOO_STEEP = 2,   // its top slopes too much
    HEFT_REFUSAL_NO_ROOM = 3,     // the character could not stand on it
    HEFT_REFUSAL_BLOCKED = 4,     // something is in the way
    HEFT_REFUSAL_UNCLIMBABLE = 5, // the body has HEFT_BODY_UNCLIMBABLE
} heft_refusal;

// Who looks, and where. Lengths are at most 10 m.
typedef struct heft_ledge_search {
    heft_vec3 feet;
    float yaw;       // rad
    float radius;    // m, of the character's capsule
    float height;    // m
    float reach;     // m from the capsule to the wall
    float lowest;    // m above the feet
    float highest;   // m above the feet
    float max_angle; // rad between the facing and the wall's normal, up to 80 degrees
    float max_slope; // rad, of the top, up to 80 degrees
} heft_ledge_search;

typedef struct heft_ledge {
    heft_body_id body;
    uint32_t found;    // 1 when there is an edge to hold; all else but `refusal` needs it
    uint32_t refusal;  // heft_refusal: why none was found, or NO_ROOM of one that was
    uint32_t material; // the host's tag
    uint32_t flags;    // heft_body_flag bits
    heft_vec3 point;   // on the edge; without one, where the refused wall was met
    heft_vec3 normal;  // horizontal, out of the wall
    heft_vec3 top;     // the top face's normal
    heft_vec3 stand;   // where feet can stand on top, unless there is no room
    float height;      // m from the feet up to the edge
    float thickness;   // m from the edge to the drop behind it; 0 when there is none within 1.5 m
} heft_ledge;

// For the default character, standing at the origin, and ledges from 0.5 to 3 m up.
HEFT_API heft_ledge_search heft_ledge_default_search(void);

// The highest ledge of the nearest wall, or failing room on that, another of its ledges. In the
// open, neither `found` nor `refusal` is set. Stairs and walkable slopes count as open. The
// context's `dt` is not used.
HEFT_API heft_status heft_ledge_probe(const heft_ledge_search *search, const heft_context *context,
                                      heft_ledge *ledge);

// A lower-case name such as "too_high", or "unknown".
HEFT_API const char *heft_refusal_name(uint32_t refusal);

#endif
