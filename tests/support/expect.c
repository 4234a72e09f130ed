#include "support/expect.h"

void expect_between(double value, double low, double high, const char *text, const char *file,
                    int line) {
    if (!(value >= low && value <= high)) {
        print_error("%s is %.9g, outside %.9g to %.9g\n", text, value, low, high);
        _fail(file, line);
    }
}

float angle_between(heft_quat a, heft_quat b) {
    return heft_length(heft_quat_to_vector(heft_quat_multiply(a, heft_quat_invert(b))));
}
