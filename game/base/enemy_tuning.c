#include "base/enemy_tuning.h"

#include "base/memory.h"

#include <heft/field.h>

#define DUMMY(...) HEFT_NUMBER_ROW(dummy_def, __VA_ARGS__)
#define BRUTE(...) HEFT_NUMBER_ROW(brute_def, __VA_ARGS__)

static const heft_field dummy_fields[] = {
    DUMMY(health, 300, 1, 1e6, "", "Health when whole"),
    DUMMY(poise, 500, 1, 1e6, "", "Poise taken before it staggers"),
    DUMMY(defence, 10, 0, 1e6, "", "The damage formula's defence"),
    DUMMY(refill_delay, 3, 0, 600, "s", "Time after a hit before it becomes whole again"),
};

static const heft_field brute_fields[] = {
    BRUTE(health, 200, 1, 1e6, "", "Health when whole"),
    BRUTE(poise, 900, 1, 1e6, "", "Poise taken before it staggers"),
    BRUTE(defence, 10, 0, 1e6, "", "The damage formula's defence"),
    BRUTE(poise_delay, 2.5, 0, 600, "s", "Time after a hit before its poise recovers"),
    BRUTE(poise_recovery, 0.4, 0, 100, "1/s", "Share of its poise that recovers a second"),
    BRUTE(sight, 20, 0, 1000, "m", "Distance from which it notices the player"),
    BRUTE(speed, 3, 0.1, 20, "m/s", "Speed of the chase"),
    BRUTE(spacing, 2.2, 0, 20, "m", "Distance that brutes keep between them"),
    BRUTE(reach, 2.3, 1.2, 10, "m", "Distance within which its blow lands"),
    HEFT_ANGLE_ROW(brute_def, swing_angle, 60, 5, 180, "deg",
                   "How far to either side its blow lands"),
    BRUTE(windup_time, 0.8, 0.1, 5, "s", "Warning that it gives before a blow"),
    BRUTE(commit_time, 0.3, 0, 5, "s", "Time before the blow in which it no longer turns"),
    BRUTE(recovery_time, 0.7, 0.1, 5, "s", "Time that it stands open after a blow"),
    BRUTE(rest_time, 0.6, 0, 10, "s", "Pause before the next wind-up"),
    BRUTE(stagger_time, 0.8, 0.1, 5, "s", "Length of a stagger"),
    BRUTE(blow_damage, 20, 0, 1e6, "", "Health that its blow takes"),
    BRUTE(blow_poise, 150, 0, 1e6, "", "Poise that its blow takes"),
};

const heft_section dummy_section = HEFT_SECTION("dummy", "Training dummies", dummy_fields);
const heft_section brute_section =
    HEFT_SECTION("brute", "Enemies that chase and swing", brute_fields);
