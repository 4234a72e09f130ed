// A world that answers with seeded rubbish: NaN, infinities, huge values and wrong counts, mixed
// with answers that look right.
#ifndef TESTS_SUPPORT_NONSENSE_H
#define TESTS_SUPPORT_NONSENSE_H

#include <heft/random.h>
#include <heft/world.h>

heft_world nonsense_world(heft_random *random);

#endif
