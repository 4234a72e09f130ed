// The host's collision world, as the library sees it: four questions.
#ifndef HEFT_WORLD_H
#define HEFT_WORLD_H

#include "math.h"

// Never reused for another body, though a rollback may bring one back. 0 is no body: the fixed
// world, if a hit reports it.
typedef uint64_t heft_body_id;

// Bits 16 and up are the host's own.
typedef enum heft_body_flag {
    HEFT_BODY_SOFT = 1 << 0,          // arrows stick in it
    HEFT_BODY_BREAKABLE = 1 << 1,     // a thrown axe smashes through it
    HEFT_BODY_CHARACTER = 1 << 2,     // is hurt by weapons; the camera and the ledge probe skip it
    HEFT_BODY_UNCLIMBABLE = 1 << 3,   // has no ledges
    HEFT_BODY_DEBRIS = 1 << 4,        // is shoved, and blocks neither characters nor the camera
    HEFT_BODY_GLANCING = 1 << 5,      // the axe glances off it, as off metal
    HEFT_BODY_SHOOT_THROUGH = 1 << 6, // weapons and the crosshair pass through it
    HEFT_BODY_HITBOX = 1 << 7,        // only weapons and the crosshair meet it
    HEFT_BODY_SURFACE = 1 << 8,       // is climbed freely, as ivy or a ladder is
    HEFT_BODY_PUSHABLE = 1 << 9,      // a heavy rigid body: it blocks, and pushing it is reported
} heft_body_flag;

// Which part of a character a hitbox is. Numbers never change.
typedef enum heft_part {
    HEFT_PART_NONE = 0,
    HEFT_PART_HEAD = 1,
    HEFT_PART_TRUNK = 2,
    HEFT_PART_ARM = 3,
    HEFT_PART_LEG = 4,
} heft_part;

typedef enum heft_purpose {
    HEFT_PURPOSE_MOVE = 0,
    HEFT_PURPOSE_CAMERA = 1,
    HEFT_PURPOSE_PROJECTILE = 2,
    HEFT_PURPOSE_CLIMB = 3,
} heft_purpose;

#define HEFT_MAX_IGNORED 8

typedef struct heft_query {
    heft_body_id ignore[HEFT_MAX_IGNORED]; // bodies, and owners with all their bodies
    uint32_t ignore_count;
    uint32_t purpose;    // heft_purpose, for hosts that keep a collision layer for each
    uint32_t skip_flags; // bodies with any of these heft_body_flag bits are passed through
    uint32_t need_flags; // so are bodies that lack any of these
} heft_query;

// Equal ends make a sphere.
typedef struct heft_capsule {
    heft_vec3 a, b; // centres of the end spheres
    float radius;   // m
} heft_capsule;

typedef struct heft_hit {
    heft_body_id body;
    heft_vec3 point;   // on the body's surface
    heft_vec3 normal;  // length 1, out of the body, toward the query
    float fraction;    // 0 to 1 along the query's motion; 0 in a contact
    float depth;       // m of overlap along the normal in a contact; 0 otherwise
    uint32_t material; // the host's own tag, handed back in events
    uint32_t flags;    // heft_body_flag bits

    // A character may be many bodies with one owner, which is usually the id of its capsule. A
    // blow hits an owner once, and the owner's own steps pass through them all.
    heft_body_id owner; // 0 for a body that stands alone
    uint32_t part;      // heft_part
    uint32_t unused;    // 0
} heft_hit;

// Triangles are solid from both sides. The library zeroes each hit before it asks, and treats an
// answer that is not finite, or has no normal, as a miss.
typedef struct heft_world {
    void *user;

    // The closest hit from `from` to `from + motion`, with the face's own normal. A ray that
    // starts inside a convex body does not hit that body.
    bool (*ray)(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                heft_hit *hit);

    // The closest hit of a moving capsule, with the contact normal. The answer for a body that the
    // capsule starts in is free: a miss, or a hit at fraction 0.
    bool (*sweep)(void *user, const heft_capsule *capsule, heft_vec3 motion,
                  const heft_query *query, heft_hit *hit);

    // Writes the capsule's overlaps in any order, and returns how many it wrote. With more than
    // `capacity` of them, the deepest are kept.
    uint32_t (*contacts)(void *user, const heft_capsule *capsule, const heft_query *query,
                         heft_hit *contacts, uint32_t capacity);

    // A body's transform, or false when it is gone. A zero rotation is none. May be null: then
    // nothing moves or goes.
    bool (*body_pose)(void *user, heft_body_id body, heft_transform *pose);
} heft_world;

// For a world's callbacks: whether this query passes through a body.
HEFT_INLINE bool heft_query_skips(const heft_query *query, heft_body_id body, uint32_t flags) {
    for (uint32_t i = 0; i < query->ignore_count && i < HEFT_MAX_IGNORED; i++) {
        if (query->ignore[i] == body) {
            return true;
        }
    }
    return (flags & query->skip_flags) != 0 || (flags & query->need_flags) != query->need_flags;
}

// The same for a world whose bodies have owners. `owner` is 0 for none.
HEFT_INLINE bool heft_query_skips_owned(const heft_query *query, heft_body_id body,
                                        heft_body_id owner, uint32_t flags) {
    return heft_query_skips(query, body, flags) ||
           (owner != 0 && heft_query_skips(query, owner, flags));
}

// Whom a hit is on: its owner, or else its body.
HEFT_INLINE heft_body_id heft_hit_owner(const heft_hit *hit) {
    return hit->owner != 0 ? hit->owner : hit->body;
}

// A lower-case name such as "head", or "unknown".
HEFT_API const char *heft_part_name(uint32_t part);

#endif
