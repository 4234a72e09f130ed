// The models of the weapons and the training dummy, each in the frame that the library gives it.
// Free them with model_free.
#ifndef GAME_SHAPES_GEAR_H
#define GAME_SHAPES_GEAR_H

#include "files/model.h"

#define GEAR_ARROW_LENGTH 0.75f // m
#define GEAR_BOW_BRACE 0.2f     // m from the grip back to the string at rest

// The bow is skinned: moving a joint from the grip's frame bends a limb, or pulls the string.
typedef enum gear_bow_joint {
    GEAR_BOW_GRIP,
    GEAR_BOW_TOP,
    GEAR_BOW_BOTTOM,
    GEAR_BOW_NOCK,
    GEAR_BOW_JOINT_COUNT,
} gear_bow_joint;

model gear_axe(void);
model gear_bow(void);
model gear_arrow(void);
model gear_quiver(void); // about its middle, with the mouth toward +Y
model gear_gun(void);
model gear_dummy(void); // standing on the origin

#endif
