// One check under way: its scene, and the first fault that it found.
#ifndef HEFT_CONFORMANCE_TRIAL_H
#define HEFT_CONFORMANCE_TRIAL_H

#include <heft/conformance.h>

#define HEFT_TRIAL_MOST_BODIES 16

typedef struct heft_trial {
    const heft_conformance_host *host;
    bool meshes;      // boxes are built of triangles
    float tolerance;  // m
    heft_query query; // what the next questions carry
    heft_body_id bodies[HEFT_TRIAL_MOST_BODIES];
    uint32_t body_count;
    char fault[240]; // empty while all is well
} heft_trial;

typedef enum heft_trial_need {
    HEFT_TRIAL_BOXES = 1 << 0,  // not run on meshes
    HEFT_TRIAL_MESHES = 1 << 1, // not run on boxes
    HEFT_TRIAL_CAPSULES = 1 << 2,
    HEFT_TRIAL_MOVE = 1 << 3,
} heft_trial_need;

typedef struct heft_trial_check {
    const char *name;
    void (*run)(heft_trial *trial);
    uint32_t needs; // heft_trial_need bits
} heft_trial_check;

// Ends with a null name.
extern const heft_trial_check heft_trial_checks[];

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
