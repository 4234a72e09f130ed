#include "fracture/launch.h"

// A piece this far from the hit, as a share of the length, is launched at half the speed.
#define LAUNCH_HALF_SPEED_REACH 0.75

heft_launcher heft_launcher_make(const heft_fracture_def *def, const heft_fracture_input *blow,
                                 double length) {
    return (heft_launcher){def, blow,
                           dvec_scale(dvec_unit(dvec_from(blow->direction)), def->launch_push),
                           LAUNCH_HALF_SPEED_REACH * length, heft_random_seed(~blow->seed)};
}

// The blow acts as a body of `launch_mass` that sticks to the piece: a chip takes all of its speed,
// and a slab only its momentum.
void heft_launcher_send(heft_launcher *launcher, dvec way, heft_piece *piece) {
    const heft_fracture_def *def = launcher->def;
    const double distance = dvec_length(dvec_between(launcher->blow->point, piece->centre));
    double share = launcher->blow->strength * launcher->reach / (launcher->reach + distance);
    if (def->launch_mass > 0.0f) {
        share *= def->launch_mass / ((double)def->launch_mass + piece->mass);
    }
    piece->velocity =
        dvec_round(dvec_scale(dvec_add_scaled(launcher->push, way, def->launch_speed), share));
    dvec spin;
    spin.x = heft_random_range(&launcher->random, -1.0f, 1.0f);
    spin.y = heft_random_range(&launcher->random, -1.0f, 1.0f);
    spin.z = heft_random_range(&launcher->random, -1.0f, 1.0f);
    piece->spin =
        dvec_round(dvec_scale(spin, def->launch_spin * share / dvec_max(dvec_length(spin), 1.0)));
}
