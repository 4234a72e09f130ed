#include "files/number.h"

#include "files/words.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_NUMBER 400 // the largest double, printed in full, fits

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9') {
        count++;
    }
    return count;
}

static size_t sign_size(const char *text) {
    if (strncmp(text, "\u2212", 3) == 0 || strncmp(text, "\u2013", 3) == 0) {
        return 3;
    }
    return *text == '-' || *text == '+';
}

static size_t exponent_size(const char *text) {
    if (*text != 'e' && *text != 'E') {
        return 0;
    }
    const size_t sign = text[1] == '-' || text[1] == '+';
    const size_t digits = count_digits(text + 1 + sign);
    return digits ? 1 + sign + digits : 0;
}

size_t number_scan(const char *text, bool comma, double *value) {
    const size_t sign = sign_size(text);
    const char *digits = text + sign;
    const size_t whole = count_digits(digits);
    const bool point = digits[whole] == '.' ||
                       (comma && digits[whole] == ',' && count_digits(digits + whole + 1) > 0);
    const size_t fraction = point ? count_digits(digits + whole + 1) : 0;
    size_t size = whole + point + fraction;
    size += exponent_size(digits + size);
    if (whole + fraction == 0 || size > LONGEST_NUMBER) {
        return 0;
    }
    char plain[LONGEST_NUMBER + 1];
    memcpy(plain, digits, size);
    plain[size] = '\0';
    if (point) {
        plain[whole] = '.';
    }
    const double magnitude = strtod(plain, NULL);
    *value = sign && *text != '+' ? -magnitude : magnitude;
    return sign + size;
}

// As in 1,000 or 12,500.
static bool has_thousands_comma(const char *text) {
    text += sign_size(text);
    const size_t whole = count_digits(text);
    return whole >= 1 && whole <= 3 && *text != '0' && text[whole] == ',' &&
           count_digits(text + whole + 1) == 3;
}

static bool is_unit(const char *text, const char *unit) {
    while (words_space_size(text)) {
        text += words_space_size(text);
    }
    const bool degree_sign = strcmp(unit, "deg") == 0 && strcmp(text, "\u00b0") == 0;
    return !*text || degree_sign || words_match(text, unit);
}

bool number_read(const char *text, const char *unit, double *value, failure *error) {
    const size_t size = number_scan(text, true, value);
    if (has_thousands_comma(text)) {
        return FAIL(error,
                    "the comma in \"%.40s\" could be a decimal comma or a thousands separator; "
                    "write a decimal point, or no separator",
                    text);
    }
    if (size == 0) {
        return *text ? FAIL(error, "\"%.40s\" is not a number", text)
                     : FAIL(error, "the value is missing");
    }
    if (!is_unit(text + size, unit)) {
        return FAIL(error, "\"%.40s\" has \"%.20s\" after the number; write one plain number%s%s",
                    text, text + size, *unit ? ", in " : "", unit);
    }
    return isfinite(*value) || FAIL(error, "%.40s is too large", text);
}

number_text number_from_double(double value) {
    number_text n = {0};
    // Trailing zeros are not printed, so a number that needs fewer digits gets fewer.
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(n.text, sizeof n.text, "%.*g", digits, value);
        if (strtod(n.text, NULL) == value) {
            break;
        }
    }
    return n;
}

number_text number_from_float(float value, double scale) {
    double shortest = 0;
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        number_text n;
        snprintf(n.text, sizeof n.text, "%.*g", digits, (double)value / scale);
        shortest = strtod(n.text, NULL);
        if ((float)(shortest * scale) == value) {
            break;
        }
    }
    return number_from_double(shortest); // which has 10 where one digit gives 1e+01
}
