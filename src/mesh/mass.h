// Volume, centre of mass and inertia of a closed surface, summed over the tetrahedra from one point
// to each triangle. Choose that point near the surface, so that little cancels.
#ifndef HEFT_MESH_MASS_H
#define HEFT_MESH_MASS_H

#include "mesh/dvec.h"

#include <heft/fracture.h>

// A symmetric matrix.
typedef struct heft_covariance {
    double xx, yy, zz, xy, xz, yz;
} heft_covariance;

// Zero is empty.
typedef struct heft_mass_sums {
    double volume;              // times 6
    dvec moment;                // times 24
    heft_covariance covariance; // times 120
} heft_mass_sums;

typedef struct heft_mass {
    double volume; // below 0 when the surface is inside out
    dvec centre;
    heft_covariance covariance; // the mean of each product of offsets from the centre
} heft_mass;

static inline dvec covariance_apply(const heft_covariance *m, dvec v) {
    return (dvec){dvec_dot((dvec){m->xx, m->xy, m->xz}, v),
                  dvec_dot((dvec){m->xy, m->yy, m->yz}, v),
                  dvec_dot((dvec){m->xz, m->yz, m->zz}, v)};
}

static inline void covariance_add(heft_covariance *m, dvec offset, double weight) {
    const dvec w = dvec_scale(offset, weight);
    *m = (heft_covariance){m->xx + w.x * offset.x, m->yy + w.y * offset.y, m->zz + w.z * offset.z,
                           m->xy + w.x * offset.y, m->xz + w.x * offset.z, m->yz + w.y * offset.z};
}

static inline void covariance_add_scaled(heft_covariance *m, const heft_covariance *other,
                                         double weight) {
    *m = (heft_covariance){m->xx + weight * other->xx, m->yy + weight * other->yy,
                           m->zz + weight * other->zz, m->xy + weight * other->xy,
                           m->xz + weight * other->xz, m->yz + weight * other->yz};
}

// The eigenvectors: of length 1, right-handed, and in no order.
void heft_covariance_axes(const heft_covariance *matrix, dvec axes[3]);

// Six times the signed volume of the tetrahedron from the origin.
static inline double mass_volume6(dvec a, dvec b, dvec c) {
    return dvec_dot(a, dvec_cross(dvec_subtract(b, a), dvec_subtract(c, a)));
}

// The corners are relative to the chosen point, and `volume6` is their mass_volume6.
static inline void mass_add(heft_mass_sums *sums, dvec a, dvec b, dvec c, double volume6) {
    const dvec s = dvec_add(dvec_add(a, b), c);
    sums->volume += volume6;
    sums->moment = dvec_add_scaled(sums->moment, s, volume6);
    sums->covariance.xx += volume6 * (a.x * a.x + b.x * b.x + c.x * c.x + s.x * s.x);
    sums->covariance.yy += volume6 * (a.y * a.y + b.y * b.y + c.y * c.y + s.y * s.y);
    sums->covariance.zz += volume6 * (a.z * a.z + b.z * b.z + c.z * c.z + s.z * s.z);
    sums->covariance.xy += volume6 * (a.x * a.y + b.x * b.y + c.x * c.y + s.x * s.y);
    sums->covariance.xz += volume6 * (a.x * a.z + b.x * b.z + c.x * c.z + s.x * s.z);
    sums->covariance.yz += volume6 * (a.y * a.z + b.y * b.z + c.y * c.z + s.y * s.z);
}

// `origin` is the chosen point. The sums' volume is not 0.
heft_mass heft_mass_finish(const heft_mass_sums *sums, dvec origin);

// Lobes of both signs can sum to an inertia that no body has. The box then stands in for them.
void heft_mass_make_physical(heft_mass *mass, heft_bounds bounds);

heft_inertia heft_mass_inertia(const heft_mass *mass, double kilograms);

#endif
