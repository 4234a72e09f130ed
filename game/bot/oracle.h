// A slow search for whether a character can climb from where it stands. It asks the world itself,
// and shares no code with the library's probe.
#ifndef GAME_BOT_ORACLE_H
#define GAME_BOT_ORACLE_H

#include <heft/climb.h>

typedef enum oracle_verdict {
    ORACLE_FORBIDS,    // not even with each limit a little wider, and the capsule a little thinner
    ORACLE_BORDERLINE, // between the two, so either answer is right
    ORACLE_ALLOWS,     // even with each limit a little tighter, and the capsule a little fatter
} oracle_verdict;

typedef struct oracle_question {
    const heft_world *world;
    heft_body_id self;
    const heft_motor_def *motor;
    const heft_climb_def *climb;
    heft_vec3 feet;
    float yaw;  // rad
    float rise; // m above the feet that an allowed climb must end, at least; or 0
} oracle_question;

bool oracle_allows(const oracle_question *question);
oracle_verdict oracle_judge(const oracle_question *question);

#endif
