#include "view/shell/ticker.h"

#include <math.h>

uint32_t ticker_advance(ticker *t, double seconds, double rate) {
    t->owed += fmin(fmax(seconds, 0), TICKER_LONGEST_FRAME) * rate;
    const double due = floor(t->owed);
    t->owed -= due;
    return (uint32_t)due;
}

float ticker_blend(const ticker *t) {
    return (float)t->owed;
}
