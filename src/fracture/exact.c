#include "fracture/exact.h"

// Two's complement. The largest value here, a centre's height over a plane, has 170 bits.
#define EXACT_LIMBS 6

typedef struct exact_number {
    uint32_t limbs[EXACT_LIMBS];
} exact_number;

typedef struct exact_vector {
    int64_t at[3];
} exact_vector;

// A tetrahedron seen from its first corner.
typedef struct exact_frame {
    exact_vector normals[3]; // of the face opposite each other corner
    exact_number volume;     // six times it
} exact_frame;

static exact_number exact_from(int64_t value) {
    exact_number number = {{(uint32_t)(uint64_t)value, (uint32_t)((uint64_t)value >> 32)}};
    for (int i = 2; i < EXACT_LIMBS; i++) {
        number.limbs[i] = value < 0 ? UINT32_MAX : 0;
    }
    return number;
}

static exact_number exact_negate(exact_number number) {
    uint64_t carry = 1;
    for (int i = 0; i < EXACT_LIMBS; i++) {
        carry += (uint32_t)~number.limbs[i];
        number.limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    return number;
}

// sum + number * factor
static exact_number exact_add_product(exact_number sum, exact_number number, int64_t factor) {
    const exact_number signed_number = factor < 0 ? exact_negate(number) : number;
    const uint64_t size = (uint64_t)(factor < 0 ? -factor : factor);
    for (int shift = 0; shift < 2; shift++) {
        const uint64_t digit = (uint32_t)(size >> (32 * shift));
        uint64_t carry = 0;
        for (int i = shift; i < EXACT_LIMBS; i++) {
            carry += signed_number.limbs[i - shift] * digit + sum.limbs[i];
            sum.limbs[i] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    return sum;
}

// Keeps the sign, and is zero only for zero.
static double exact_value(exact_number number) {
    const bool negative = number.limbs[EXACT_LIMBS - 1] >> 31;
    const exact_number size = negative ? exact_negate(number) : number;
    double value = 0.0;
    for (int i = EXACT_LIMBS - 1; i >= 0; i--) {
        value = value * 0x1p32 + size.limbs[i];
    }
    return negative ? -value : value;
}

static exact_vector exact_whole(dvec v) {
    return (exact_vector){{(int64_t)v.x, (int64_t)v.y, (int64_t)v.z}};
}

static exact_vector exact_offset(const heft_site *sites, uint32_t from, uint32_t to) {
    return exact_whole(dvec_subtract(sites[to].at, sites[from].at));
}

// How much greater the power of `to` is than that of `from`, at `from`.
static int64_t exact_lift(const heft_site *sites, uint32_t from, uint32_t to) {
    const exact_vector v = exact_offset(sites, from, to);
    return v.at[0] * v.at[0] + v.at[1] * v.at[1] + v.at[2] * v.at[2] +
           (int64_t)(sites[to].weight - sites[from].weight);
}

static exact_frame exact_frame_of(const heft_site *sites, const uint16_t corners[4]) {
    exact_vector edges[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = exact_offset(sites, corners[0], corners[i + 1]);
    }
    exact_frame frame = {0};
    for (int i = 0; i < 3; i++) {
        const int64_t *a = edges[(i + 1) % 3].at;
        const int64_t *b = edges[(i + 2) % 3].at;
        frame.normals[i] = (exact_vector){
            {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
        frame.volume =
            exact_add_product(frame.volume, exact_from(frame.normals[i].at[0]), edges[i].at[0]);
    }
    return frame;
}

static exact_number exact_dot(exact_vector a, exact_vector b) {
    exact_number sum = {{0}};
    for (int i = 0; i < 3; i++) {
        sum = exact_add_product(sum, exact_from(a.at[i]), b.at[i]);
    }
    return sum;
}

// The sum over `count` sites of rates[i] times the lift of members[i] over members[0], plus
// `constant`. rates[0] is filled in here. Returns whether the sum is above 0, breaking a tie.
static bool exact_is_positive(const heft_site *sites, const uint32_t *members, exact_number *rates,
                              int count, exact_number constant) {
    rates[0] = exact_from(0);
    for (int i = 1; i < count; i++) {
        constant = exact_add_product(constant, rates[i], exact_lift(sites, members[0], members[i]));
        rates[0] = exact_add_product(rates[0], rates[i], -1);
    }
    double value = exact_value(constant);
    if (value != 0.0) {
        return value > 0.0;
    }
    uint32_t earliest = UINT32_MAX;
    for (int i = 0; i < count; i++) {
        const double rate = exact_value(rates[i]);
        if (rate != 0.0 && members[i] < earliest) {
            earliest = members[i];
            value = -rate;
        }
    }
    return value > 0.0;
}

dvec heft_exact_centre(const heft_site *sites, const uint16_t corners[4]) {
    const exact_frame frame = exact_frame_of(sites, corners);
    exact_number sums[3] = {{{0}}};
    for (int i = 0; i < 3; i++) {
        const exact_number lift = exact_from(exact_lift(sites, corners[0], corners[i + 1]));
        for (int axis = 0; axis < 3; axis++) {
            sums[axis] = exact_add_product(sums[axis], lift, frame.normals[i].at[axis]);
        }
    }
    const dvec sum = {exact_value(sums[0]), exact_value(sums[1]), exact_value(sums[2])};
    return dvec_scale(sum, 0.5 / exact_value(frame.volume));
}

bool heft_exact_conflict(const heft_site *sites, const uint16_t corners[4], uint32_t rival) {
    const exact_frame frame = exact_frame_of(sites, corners);
    const exact_vector offset = exact_offset(sites, corners[0], rival);
    const uint32_t members[5] = {corners[0], corners[1], corners[2], corners[3], rival};
    exact_number rates[5];
    for (int i = 0; i < 3; i++) {
        rates[i + 1] = exact_dot(frame.normals[i], offset);
    }
    rates[4] = exact_negate(frame.volume);
    return exact_is_positive(sites, members, rates, 5, exact_from(0));
}

bool heft_exact_above(const heft_site *sites, const uint16_t corners[4], dvec origin, dvec normal) {
    const exact_frame frame = exact_frame_of(sites, corners);
    const exact_vector up = exact_whole(normal);
    const exact_vector offset = exact_whole(dvec_subtract(sites[corners[0]].at, origin));
    const uint32_t members[4] = {corners[0], corners[1], corners[2], corners[3]};
    exact_number rates[4];
    exact_number height = exact_from(0);
    for (int i = 0; i < 3; i++) {
        rates[i + 1] = exact_dot(frame.normals[i], up);
        const exact_number part = exact_add_product(exact_from(0), frame.volume, 2 * offset.at[i]);
        height = exact_add_product(height, part, up.at[i]);
    }
    return exact_is_positive(sites, members, rates, 4, height);
}

bool heft_exact_sooner(uint32_t cell, heft_passage a, heft_passage b) {
    exact_number margin = exact_from(0);
    margin = exact_add_product(margin, exact_from((int64_t)b.lead), (int64_t)a.slope);
    margin = exact_add_product(margin, exact_from((int64_t)a.lead), -(int64_t)b.slope);
    const double value = exact_value(margin);
    if (value != 0.0) {
        return value > 0.0;
    }
    // A growing cell pushes both passages on, the one with the lesser slope farther.
    if (cell < a.site && cell < b.site && a.slope != b.slope) {
        return a.slope > b.slope;
    }
    return a.site < b.site;
}
