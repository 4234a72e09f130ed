// The list of checks, with what each needs and what its failure means.
#ifndef HEFT_CONFORMANCE_CHECKS_H
#define HEFT_CONFORMANCE_CHECKS_H

#include "conformance/trial.h"

typedef enum heft_trial_need {
    HEFT_TRIAL_CAPSULES = 1 << 0,
    HEFT_TRIAL_MOVE = 1 << 1,
    HEFT_TRIAL_OWNERS = 1 << 2,
} heft_trial_need;

typedef struct heft_trial_check {
    const char *name;
    void (*run)(heft_trial *trial);
    uint32_t stuffs;    // a bit for each heft_trial_stuff that it is run on
    uint32_t needs;     // heft_trial_need bits
    bool serious;       // its failure spoils ordinary play, and not only some levels or moments
    const char *effect; // what a player would see
} heft_trial_check;

// Ends with a null name.
extern const heft_trial_check heft_trial_checks[];

#endif
