#include "mesh/mass.h"

#define MASS_JACOBI_SWEEPS 6

// Jacobi's method: each pair of axes in turn is rotated until the matrix no longer couples them.
void heft_covariance_axes(const heft_covariance *matrix, dvec axes[3]) {
    axes[0] = (dvec){1, 0, 0};
    axes[1] = (dvec){0, 1, 0};
    axes[2] = (dvec){0, 0, 1};
    for (int i = 0; i < 3 * MASS_JACOBI_SWEEPS; i++) {
        const dvec p = axes[i % 3];
        const dvec q = axes[(i + 1) % 3];
        const double across = 2.0 * dvec_dot(p, covariance_apply(matrix, q));
        const double excess =
            dvec_dot(p, covariance_apply(matrix, p)) - dvec_dot(q, covariance_apply(matrix, q));
        const double root = sqrt(excess * excess + across * across);
        const double tangent =
            root > 0.0 ? across / (excess < 0.0 ? excess - root : excess + root) : 0.0;
        axes[i % 3] = dvec_unit(dvec_add_scaled(p, q, tangent));
        axes[(i + 1) % 3] = dvec_unit(dvec_add_scaled(q, p, -tangent));
    }
}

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
