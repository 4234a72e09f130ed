// cmocka, and assertions on numbers that print what they saw. A NaN fails each of them.
#ifndef TESTS_SUPPORT_EXPECT_H
#define TESTS_SUPPORT_EXPECT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <heft/math.h>

// Return this from main when the whole program cannot run here, as without HEFT_CORPUS.
#define TEST_SKIPPED 77

void expect_between(double value, double low, double high, const char *text, const char *file,
                    int line);

#define assert_between(value, low, high) \
    expect_between((double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)
#define assert_at_most(value, high) assert_between(value, -INFINITY, high)
#define assert_at_least(value, low) assert_between(value, low, INFINITY)
#define assert_near(value, expected, tolerance)                     \
    assert_between(value, (double)(expected) - (double)(tolerance), \
                   (double)(expected) + (double)(tolerance))
#define assert_near_point(point, expected, tolerance) \
    assert_at_most(heft_distance(point, expected), tolerance)
#define assert_ok(status) assert_int_equal(status, HEFT_OK)

// rad, the short way round.
float angle_between(heft_quat a, heft_quat b);

#endif
