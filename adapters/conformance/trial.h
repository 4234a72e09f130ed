// One check under way: its scene, and the first fault that it found.
#ifndef HEFT_CONFORMANCE_TRIAL_H
#define HEFT_CONFORMANCE_TRIAL_H

#include <heft/conformance.h>

#define HEFT_TRIAL_MOST_BODIES 16

// What a check's boxes are built of.
typedef enum heft_trial_stuff {
    HEFT_TRIAL_SOLID,
    HEFT_TRIAL_MESH,
    HEFT_TRIAL_HULL,
    HEFT_TRIAL_FIELD, // has no boxes
    HEFT_TRIAL_STUFF_COUNT,
} heft_trial_stuff;

typedef struct heft_trial {
    const heft_conformance_host *host;
    heft_trial_stuff stuff;
    float tolerance;    // m
    float normal_slack; // between unit vectors
    float hair;         // m by which a near miss misses, and a light touch touches
    heft_query query;   // what the next questions carry
    heft_body_id bodies[HEFT_TRIAL_MOST_BODIES];
    uint32_t body_count;
    char fault[240]; // empty while all is well
} heft_trial;

heft_body_id heft_trial_keep(heft_trial *trial, heft_body_id body); // to be removed at the end
heft_body_id heft_trial_add(heft_trial *trial, const heft_conformance_body *body, heft_vec3 size);
heft_body_id heft_trial_box(heft_trial *trial, heft_vec3 size, heft_vec3 centre);
void heft_trial_clear(heft_trial *trial);

void heft_trial_expect(heft_trial *trial, bool holds, const char *fault);
void heft_trial_near(heft_trial *trial, const char *what, const char *measure, float value,
                     float expected);

// A cast is a ray if `shape` has no radius, and a sweep otherwise. `distance` is how far it gets.
heft_hit heft_trial_hit(heft_trial *trial, const char *what, heft_capsule shape, heft_vec3 motion,
                        float distance, heft_vec3 normal);
void heft_trial_miss(heft_trial *trial, const char *what, heft_capsule shape, heft_vec3 motion);
bool heft_trial_cast(heft_trial *trial, heft_capsule shape, heft_vec3 motion, heft_hit *hit);

// Deepest first.
uint32_t heft_trial_contacts(heft_trial *trial, heft_capsule shape, heft_hit *contacts,
                             uint32_t capacity);
heft_hit heft_trial_deepest(heft_trial *trial, const char *what, heft_capsule shape, float depth,
                            heft_vec3 normal);

#endif
