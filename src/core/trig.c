// Series summed in double and rounded once, because libm's last bit differs between systems.
#include <heft/math.h>

#include <string.h>

#define TRIG_PI 3.14159265358979323846
#define TRIG_LN2 0.69314718055994530942
#define TRIG_FARTHEST \
    1e9 // rad; a float past it no longer says where on the circle, and counts as 0

// Into -pi..pi.
static double trig_reduce(double x) {
    if (fabs(x) <= TRIG_PI) {
        return x;
    }
    return fabs(x) > TRIG_FARTHEST ? x * 0.0 : x - 2.0 * TRIG_PI * floor(x / (2.0 * TRIG_PI) + 0.5);
}

static float trig_sine(double angle) {
    double x = trig_reduce(angle);
    if (fabs(x) > TRIG_PI / 2.0) {
        x = (x > 0.0 ? TRIG_PI : -TRIG_PI) - x;
    }
    const double s = x * x;
    const double tail = 1.0 / 362880.0 + s * (-1.0 / 39916800.0 + s * (1.0 / 6227020800.0));
    return (float)(x *
                   (1.0 + s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * tail)))));
}

float heft_sin(float angle) {
    return trig_sine((double)angle);
}

float heft_cos(float angle) {
    const double x = (double)angle;
    return trig_sine((fabs(x) > TRIG_FARTHEST ? x * 0.0 : x) + TRIG_PI / 2.0);
}

float heft_wrap_angle(float angle) {
    return fabsf(angle) <= HEFT_PI ? angle : (float)trig_reduce((double)angle);
}

// For `t` from 0 to 1.
static double trig_arctangent(double t) {
    const bool upper = t > 0.41421356237; // tan(pi / 8)
    const double x = upper ? (t - 1.0) / (t + 1.0) : t;
    static const double terms[] = {1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                   1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1.0};
    double sum = 0.0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) {
        sum = terms[i] - x * x * sum;
    }
    return x * sum + (upper ? TRIG_PI / 4.0 : 0.0);
}

static float trig_angle(double y, double x) {
    const double across = fabs(x);
    const double up = fabs(y);
    if (across == 0.0 && up == 0.0) {
        return 0.0f;
    }
    double angle =
        up > across ? TRIG_PI / 2.0 - trig_arctangent(across / up) : trig_arctangent(up / across);
    if (x < 0.0) {
        angle = TRIG_PI - angle;
    }
    return (float)(y < 0.0 ? -angle : angle);
}

float heft_atan2(float y, float x) {
    return trig_angle((double)y, (double)x);
}

float heft_acos(float cosine) {
    const double c = (double)heft_clamp(cosine, -1.0f, 1.0f);
    return trig_angle(sqrt(1.0 - c * c), c);
}

float heft_exp(float x) {
    if (isnan(x)) {
        return x;
    }
    if (x < -87.0f || x > 88.0f) {
        return x < 0.0f ? 0.0f : INFINITY;
    }
    const double doublings = floor((double)x / TRIG_LN2 + 0.5);
    const double rest = (double)x - doublings * TRIG_LN2;
    static const double terms[] = {1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24,
                                   1.0 / 6,     1.0 / 2,    1.0,       1.0};
    double sum = 0.0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) {
        sum = terms[i] + rest * sum;
    }
    const uint64_t bits = (uint64_t)(doublings + 1023.0) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return (float)(sum * power);
}

float heft_log(float x) {
    if (!(x > 0.0f) || isinf(x)) {
        return x == 0.0f ? -INFINITY : (x > 0.0f ? x : NAN);
    }
    int exponent = 0;
    double mantissa = frexp((double)x, &exponent);
    if (mantissa < 0.70710678) {
        mantissa *= 2.0;
        exponent--;
    }
    const double z = (mantissa - 1.0) / (mantissa + 1.0);
    double sum = 0.0;
    for (int n = 13; n >= 1; n -= 2) {
        sum = 1.0 / n + z * z * sum;
    }
    return (float)(2.0 * z * sum + exponent * TRIG_LN2);
}
