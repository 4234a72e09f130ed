// Where a body carries things: stowed on its back, or held out in first person.
#ifndef HEFT_SOCKET_H
#define HEFT_SOCKET_H

#include "pose.h"

// Numbers never change.
typedef enum heft_socket {
    HEFT_SOCKET_AXE = 0,
    HEFT_SOCKET_BOW = 1,
    HEFT_SOCKET_GUN = 2,
    HEFT_SOCKET_QUIVER = 3, // at its middle, with its mouth toward +Y
} heft_socket;

// Where a stowed weapon's grip is in the world, with the axes of heft_pose_grip. The origin for a
// null or unknown argument.
HEFT_API heft_transform heft_pose_socket(const heft_rig *rig, const heft_pose *pose,
                                         uint32_t socket);

// A pose for first person, with both hands on a gun whose grip is at `gun`, wherever that is. Draw
// only the arms, scaled by `size` about the grip: it is below 1 for hands that would hide the gun.
HEFT_API heft_status heft_pose_on_gun(const heft_rig *rig, heft_transform gun, heft_pose *pose,
                                      float *size);

#endif
