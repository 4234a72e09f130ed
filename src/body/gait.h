// What gait.c, which times the steps, shares with feet.c, which places them.
#ifndef HEFT_BODY_GAIT_H
#define HEFT_BODY_GAIT_H

#include "body/posing.h"

#define GAIT_SET_DOWN 12.0f    // steps a second, for a foot that only has to reach the ground
#define GAIT_MOST_LAG 0.005f   // m from its place that a foot still counts as planted
#define GAIT_STANCE_RATE 25.0f // per second

typedef enum heft_gait_step_part {
    GAIT_OUT,
    GAIT_AHEAD,
    GAIT_TURN,
    GAIT_HEEL
} heft_gait_step_part;

// What the keys ask of a foot, in leg lengths or rad. It fades as the character travels.
float heft_gait_step(const heft_posing *p, uint32_t side, heft_gait_step_part part);
float heft_gait_foot_yaw(const heft_posing *p, uint32_t side);
heft_vec3 heft_gait_home(const heft_posing *p, uint32_t side);
bool heft_gait_planted_sole(const heft_posing *p, const heft_foot_inner *foot,
                            heft_transform *sole);
void heft_gait_plant(heft_posing *p, uint32_t side, const heft_footing *footing);

#endif
