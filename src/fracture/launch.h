// The velocity and spin that a blow gives to pieces.
#ifndef HEFT_FRACTURE_LAUNCH_H
#define HEFT_FRACTURE_LAUNCH_H

#include "mesh/dvec.h"

#include <heft/fracture.h>
#include <heft/random.h>

typedef struct heft_launcher {
    const heft_fracture_def *def;
    const heft_fracture_input *blow;
    dvec push;    // m/s along the blow
    double reach; // m from the hit at which the launch is halved
    heft_random random;
} heft_launcher;

// `length` is that of what breaks, in m.
heft_launcher heft_launcher_make(const heft_fracture_def *def, const heft_fracture_input *blow,
                                 double length);

// Sets the velocity and spin of a piece that has its centre and mass. `way` has length 1 or 0.
void heft_launcher_send(heft_launcher *launcher, dvec way, heft_piece *piece);

#endif
