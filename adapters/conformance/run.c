// Runs each check on each kind of body that the host can make, and judges the failures.
//
// Most engines keep a few millimetres of slop, which fails nearly every check and harms nothing. So
// a check that fails is run again, forgiving as much as the motor's skin hides. If it then passes,
// it is harmless. If not, the second fault is the one reported, since slop does not explain it.
#include "conformance/checks.h"

#include <stdio.h>

#define RUN_TOLERANCE 1e-3f           // m
#define RUN_NORMAL_SLACK 0.035f       // between unit vectors: 2 degrees
#define RUN_HAIR 0.005f               // m
#define RUN_LOOSE_TOLERANCE 0.01f     // m
#define RUN_LOOSE_NORMAL_SLACK 0.087f // 5 degrees

static bool run_is_possible(const heft_conformance_host *host, uint32_t needs,
                            heft_trial_stuff stuff) {
    const bool can_make[] = {[HEFT_TRIAL_SOLID] = host->add_box != NULL,
                             [HEFT_TRIAL_MESH] = host->add_mesh != NULL,
                             [HEFT_TRIAL_HULL] = host->add_hull != NULL,
                             [HEFT_TRIAL_FIELD] = host->add_height_field != NULL};
    return can_make[stuff] && (!(needs & HEFT_TRIAL_CAPSULES) || host->add_capsule) &&
           (!(needs & HEFT_TRIAL_MOVE) || host->move) &&
           (!(needs & HEFT_TRIAL_OWNERS) || host->has_owners);
}

static bool run_passes(const heft_trial_check *check, heft_trial *trial) {
    check->run(trial);
    heft_trial_clear(trial);
    return !trial->fault[0];
}

static void run_check(const heft_conformance_host *host, const heft_trial_check *check,
                      heft_trial_stuff stuff, heft_conformance_result *result) {
    static const char *const stuff_names[] = {"solids", "meshes", "hulls", "height fields"};
    const float tolerance = host->tolerance > 0.0f ? host->tolerance : RUN_TOLERANCE;
    heft_trial strict = {host, stuff, tolerance, RUN_NORMAL_SLACK, RUN_HAIR};
    if (run_passes(check, &strict)) {
        result->passed++;
        return;
    }
    heft_trial loose = {host, stuff, heft_max(tolerance, RUN_LOOSE_TOLERANCE),
                        RUN_LOOSE_NORMAL_SLACK, 2.0f * RUN_LOOSE_TOLERANCE};
    char name[80], fault[2 * sizeof loose.fault];
    snprintf(name, sizeof name, "%s (%s)", check->name, stuff_names[stuff]);
    if (run_passes(check, &loose)) {
        snprintf(fault, sizeof fault,
                 "%s. Harmless: it is right to within 1 cm and 5 degrees, so "
                 "things only rest a hair off their surfaces.",
                 strict.fault);
    } else {
        snprintf(fault, sizeof fault, "%s. %s: %s.", loose.fault,
                 check->serious ? "Serious" : "Minor", check->effect);
        result->serious += check->serious;
    }
    result->failed++;
    if (host->report) {
        host->report(host->user, name, fault);
    }
}

heft_status heft_conformance_run(const heft_conformance_host *host,
                                 heft_conformance_result *result) {
    if (!host || !host->world || !host->world->ray || !host->world->sweep ||
        !host->world->contacts || !host->remove || !(host->add_box || host->add_mesh)) {
        return HEFT_ERROR_NULL;
    }
    if (!isfinite(host->tolerance) || host->tolerance < 0.0f) {
        return isfinite(host->tolerance) ? HEFT_ERROR_RANGE : HEFT_ERROR_NOT_FINITE;
    }
    heft_conformance_result counts = {0};
    for (const heft_trial_check *check = heft_trial_checks; check->name; check++) {
        for (heft_trial_stuff stuff = 0; stuff < HEFT_TRIAL_STUFF_COUNT; stuff++) {
            if (!(check->stuffs & 1u << stuff)) {
                continue;
            }
            if (run_is_possible(host, check->needs, stuff)) {
                run_check(host, check, stuff, &counts);
            } else {
                counts.skipped++;
            }
        }
    }
    if (result) {
        *result = counts;
    }
    return counts.failed > 0 ? HEFT_ERROR_WORLD : HEFT_OK;
}
