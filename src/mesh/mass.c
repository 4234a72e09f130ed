#include "mesh/mass.h"

heft_mass heft_mass_finish(const heft_mass_sums *sums, dvec origin) {
    const dvec c = dvec_scale(sums->moment, 0.25 / sums->volume);
    const double scale = 0.05 / sums->volume;
    const heft_covariance *s = &sums->covariance;
    return (heft_mass){sums->volume / 6.0,
                       dvec_add(origin, c),
                       {s->xx * scale - c.x * c.x, s->yy * scale - c.y * c.y,
                        s->zz * scale - c.z * c.z, s->xy * scale - c.x * c.y,
                        s->xz * scale - c.x * c.z, s->yz * scale - c.y * c.z}};
}

void heft_mass_make_physical(heft_mass *mass, heft_bounds bounds) {
    const heft_covariance *s = &mass->covariance;
    const double minor = s->xx * s->yy - s->xy * s->xy;
    const double determinant =
        s->zz * minor - s->xx * s->yz * s->yz - s->yy * s->xz * s->xz + 2.0 * s->xy * s->xz * s->yz;
    const heft_vec3 centre = dvec_round(mass->centre);
    if (s->xx > 0.0 && minor > 0.0 && determinant > 0.0 &&
        bounds_hold(&bounds, &(heft_bounds){centre, centre})) {
        return;
    }
    const dvec sides = dvec_between(bounds.low, bounds.high);
    mass->centre = bounds_centre(bounds);
    mass->covariance = (heft_covariance){.xx = sides.x * sides.x / 12.0,
                                         .yy = sides.y * sides.y / 12.0,
                                         .zz = sides.z * sides.z / 12.0};
}

heft_inertia heft_mass_inertia(const heft_mass *mass, double kilograms) {
    const heft_covariance *s = &mass->covariance;
    return (heft_inertia){
        (float)(kilograms * (s->yy + s->zz)), (float)(kilograms * (s->xx + s->zz)),
        (float)(kilograms * (s->xx + s->yy)), (float)(-kilograms * s->xy),
        (float)(-kilograms * s->xz),          (float)(-kilograms * s->yz)};
}
