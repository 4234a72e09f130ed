// A bow, and the arrows that it has loosed.
//
// The bow's frame has the origin at the grip and the limbs along Y, and it shoots along -Z. An
// arrow's has the origin at the tip, and it points along -Z.
// Events: DRAW, FULL_DRAW, LOOSE, HIT, STICK and GLANCE.
#ifndef HEFT_BOW_H
#define HEFT_BOW_H

#include "ballistics.h"
#include "motion.h"

#define HEFT_MAX_ARROWS 32 // one more takes the place of the oldest

typedef struct heft_bow_def {
    float draw_time;    // s to a full draw
    float nock_time;    // s from one loose to the next, at least
    float slowest;      // m/s with no draw
    float fastest;      // m/s at a full draw
    float gravity;      // m/s^2
    float most_loft;    // rad added to the straight line
    float brace;        // m from the grip back to the string at rest
    float draw_length;  // m from the grip back to the string at a full draw
    float arrow_length; // m
    float lifetime;     // s from the loose
    uint32_t sticks;    // 1: arrows stick in soft bodies and characters; 0: they always drop
    float bounce;       // share of its speed that a glance keeps
    float bonus;        // the damage formula's weapon bonus
    float damage_speed; // m/s; the damage is multiplied by speed / this
    float poise;        // the poise taken is this * (speed / poise_speed)^3
    float poise_speed;  // m/s

    float head_bonus;   // share added to the damage of a hit on a head
    uint32_t true_aim;  // 1 shifts and flattens a blocked arc toward the line from the input's eye
    float pierce_depth; // m; an arrow goes through a thinner breakable that is not soft
    float pierce_loss;  // share of its speed that this costs
} heft_bow_def;

typedef enum heft_arrow_state {
    HEFT_ARROW_NONE = 0, // a free place
    HEFT_ARROW_FLYING = 1,
    HEFT_ARROW_STUCK = 2,   // with its tip on the surface: draw it as much deeper as looks right
    HEFT_ARROW_FALLING = 3, // harmless
    HEFT_ARROW_LYING = 4,
} heft_arrow_state;

// The step's working state. Save it with the rest, but do not rely on its members.
typedef struct heft_arrow_inner {
    heft_fall fall;
    heft_body_id pierced;
    heft_flight flight;
    heft_transform anchor;
    // What it keeps of the def that loosed it.
    heft_blow blow;
    float strength, head_bonus, length, lifetime, bounce, most_loft, pierce_depth, pierce_loss;
    uint32_t sticks, unused;
} heft_arrow_inner;

typedef struct heft_arrow {
    heft_body_id body; // what it is stuck in or lies on, or 0
    heft_arrow_inner inner;
    heft_transform pose; // of the tip, in the world
    uint32_t state;      // heft_arrow_state
    uint32_t serial;     // counts from 1, to tell an arrow from the last one in its place
    uint32_t flags;      // the heft_body_flag bits of what it last hit
    float speed;         // m/s at which it was loosed
    float age;           // s since then
    uint32_t weapon;     // the context's at the loose, which its events keep
    uint32_t unused;     // 0
} heft_arrow;

// The step's working state. Save it with the rest, but do not rely on its members.
typedef struct heft_bow_inner {
    heft_sighting sighting;
    uint32_t let_go;    // 1 while a released draw waits for its arrow to be nocked
    uint32_t arrow_end; // no arrow from this one on is in use
} heft_bow_inner;

typedef struct heft_bow {
    heft_arrow arrows[HEFT_MAX_ARROWS];
    heft_transform pose;   // of the grip, in the world
    heft_transform nocked; // the arrow on the string, in the world
    uint32_t has_nocked;   // 1 while the bow is out with an arrow on the string
    uint32_t drawing;      // 1 from the start of a draw to its loose
    float draw_time;       // s of this draw
    float charge;          // 0 to 1, for the reticle and the bend of the limbs
    float string;          // m from the grip back to the string's middle; it rings after a loose
    float since_loose;     // s, up to a minute
    float loose_progress;  // 0 to 1 from a loose until the next arrow is nocked

    // While drawing, the flight of an arrow loosed now; otherwise zero.
    heft_arc preview;
    float preview_time;    // s to its end
    heft_vec3 preview_end; // where it lands, or where its lifetime ends
    uint32_t preview_hits; // 1 when it lands

    uint32_t unreachable; // 1 when even a full draw would not get to a sighted target
    uint32_t loosed;      // arrows so far
    uint32_t unused;      // 0
    heft_bow_inner inner;
} heft_bow;

// A zero rotation is none.
typedef struct heft_bow_input {
    heft_transform owner; // the feet and the facing
    heft_transform hand;  // where the grip goes; all zero to hold it out toward the target
    heft_vec3 target;     // the point under the crosshair
    uint32_t sighted;     // the target is on a body, not in the sky
    uint32_t out;         // while it is false, nothing is drawn and a draw is given up
    uint32_t draw;        // hold to draw, release to loose
    uint32_t cancel;      // gives up a draw

    // A point on the crosshair's line, such as the camera's pivot; zero for none. With the def's
    // `true_aim`, a target that it can see is hit even where the arc from the hand is blocked.
    heft_vec3 eye;
    heft_vec3 ground_velocity; // m/s of what carries the owner
} heft_bow_input;

HEFT_API heft_bow_def heft_bow_default_def(void);
HEFT_API heft_status heft_bow_init(heft_bow *bow);

// Call it while the bow is away too, for the arrows' sake. An arrow keeps what it needs of the def
// that loosed it, so the def may change between steps.
HEFT_API heft_status heft_bow_step(heft_bow *bow, const heft_bow_def *def,
                                   const heft_bow_input *input, const heft_context *context);

// Leaves a stuck or lying arrow where it is, but in another body, such as the piece that holds its
// tip. HEFT_ERROR_STATE when it is in no body or the new one is gone.
HEFT_API heft_status heft_arrow_attach(heft_arrow *arrow, heft_body_id body,
                                       const heft_context *context);

// Puts the bow in a motion's hands, with its draw or loose.
HEFT_API void heft_bow_motion(const heft_bow *bow, const heft_bow_def *def, heft_motion *motion);

#endif
