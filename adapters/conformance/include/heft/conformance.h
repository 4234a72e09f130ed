// Checks that a heft_world answers as the library needs. The suite builds small scenes through the
// host's callbacks, asks the world about them, and takes them down again.
#ifndef HEFT_CONFORMANCE_H
#define HEFT_CONFORMANCE_H

#include <heft/world.h>

typedef struct heft_conformance_body {
    heft_transform pose;
    uint32_t material;  // to come back in hits
    uint32_t flags;     // heft_body_flag bits, likewise
    heft_body_id owner; // likewise; 0 unless the host `has_owners`
    uint32_t part;      // heft_part, likewise
} heft_conformance_body;

// `world`, `remove` and one of `add_box` and `add_mesh` are needed. Checks that need a callback
// which is null are skipped. Queries must see each change as soon as its callback returns.
typedef struct heft_conformance_host {
    void *user;
    const heft_world *world; // empty

    // Each returns the id that hits will carry. `size` is the full size. The arrays of a mesh last
    // only for the call. A capsule lies along Y, and its `height` includes both caps.
    heft_body_id (*add_box)(void *user, const heft_conformance_body *body, heft_vec3 size);
    heft_body_id (*add_mesh)(void *user, const heft_conformance_body *body,
                             const heft_vec3 *positions, uint32_t vertex_count,
                             const uint32_t *indices, uint32_t triangle_count);
    heft_body_id (*add_capsule)(void *user, const heft_conformance_body *body, float radius,
                                float height);
    void (*move)(void *user, heft_body_id body, heft_transform pose);
    void (*remove)(void *user, heft_body_id body);

    // Told of each check that fails. `fault` says what was wrong, and then how much it matters and
    // what a player would see: "Serious: ...", "Minor: ..." or "Harmless: ...".
    void (*report)(void *user, const char *check, const char *fault);

    float tolerance; // m that a surface may be off; 0 for 1 mm

    // The convex hull of the points, which last only for the call.
    heft_body_id (*add_hull)(void *user, const heft_conformance_body *body, const heft_vec3 *points,
                             uint32_t point_count);

    // A square grid of heights, `spacing` m apart and centred on the pose. They are
    // `heights[row * side + column]`, with columns along X and rows along Z. Each square is flat,
    // so it may be split either way.
    heft_body_id (*add_height_field)(void *user, const heft_conformance_body *body,
                                     const float *heights, uint32_t side, float spacing);

    bool has_owners; // the world keeps each body's `owner` and `part`, as hitboxes need
} heft_conformance_host;

typedef struct heft_conformance_result {
    uint32_t passed, failed, skipped;
    uint32_t serious; // of the failed checks, those that spoil ordinary play
} heft_conformance_result;

// HEFT_ERROR_WORLD when any check fails, serious or not. `result` may be null.
HEFT_API heft_status heft_conformance_run(const heft_conformance_host *host,
                                          heft_conformance_result *result);

#endif
