// Watches a character tick by tick, on the bones that are drawn, and keeps the worst of each fault.
#ifndef TESTS_BODY_AUDIT_H
#define TESTS_BODY_AUDIT_H

#include "character/kind.h"
#include "rehearsal/rehearsal.h"
#include "support/expect.h"

// In metres, but for `backward`.
typedef enum fault {
    FAULT_GRIP,     // from a gripping palm to its place on the edge
    FAULT_SLIDE,    // of a planted foot
    FAULT_HOVER,    // of a planted sole over or under the ground
    FAULT_STRETCH,  // of any bone
    FAULT_BACKWARD, // the sine of a knee's or elbow's bend the wrong way
    FAULT_POP,      // that a joint strays from coasting, in a tick that changes the state
    FAULT_JERK,     // the same in any other tick
    FAULT_COUNT,
} fault;

typedef struct audit {
    float worst[FAULT_COUNT];
    char places[FAULT_COUNT][96];
    uint32_t grips, plants, changes; // seen, so that a check of none cannot pass

    const char *scene;
    double time, leap_time; // s: now, and when the last leap began
    uint32_t ticks;
    heft_motion last;
    heft_vec3 joints[2][HEFT_JOINT_COUNT], feet[2]; // one and two ticks ago
    heft_vec3 planted_at[2];
    bool planted[2];
} audit;

// Plays a level's script to its end, and adds what it sees.
void audit_game(audit *a, game *g, const char *scene);
void audit_rehearsal(audit *a, const rehearsal *scene, const sim_options *options);

void audit_print(const audit *a, const char *name);

// Fails on any fault past its limit at this tick rate.
void audit_expect_sound(const audit *a, uint32_t hz);

#endif
