#include "conformance/trial.h"

#include <stdio.h>
#include <string.h>

#define TRIAL_MOST_CONTACTS 32

heft_body_id heft_trial_keep(heft_trial *trial, heft_body_id body) {
    trial->bodies[trial->body_count++] = body;
    return body;
}

heft_body_id heft_trial_add(heft_trial *trial, const heft_conformance_body *body, heft_vec3 size) {
    const heft_conformance_host *host = trial->host;
    if (trial->stuff == HEFT_TRIAL_SOLID) {
        return heft_trial_keep(trial, host->add_box(host->user, body, size));
    }
    // Bit 0, 1 and 2 of a corner's number are its side along X, Y and Z.
    static const uint32_t sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    static const uint32_t fan[] = {0, 1, 2, 0, 2, 3};
    heft_vec3 corners[8];
    uint32_t indices[36];
    for (uint32_t i = 0; i < 36; i++) {
        const uint32_t corner = indices[i] = sides[i / 6][fan[i % 6]];
        corners[corner] =
            heft_scale(heft_v3(corner & 1 ? size.x : -size.x, corner & 2 ? size.y : -size.y,
                               corner & 4 ? size.z : -size.z),
                       0.5f);
    }
    if (trial->stuff == HEFT_TRIAL_HULL) {
        return heft_trial_keep(trial, host->add_hull(host->user, body, corners, 8));
    }
    return heft_trial_keep(trial, host->add_mesh(host->user, body, corners, 8, indices, 12));
}

heft_body_id heft_trial_box(heft_trial *trial, heft_vec3 size, heft_vec3 centre) {
    return heft_trial_add(trial, &(heft_conformance_body){.pose = heft_transform_at(centre)}, size);
}

void heft_trial_clear(heft_trial *trial) {
    while (trial->body_count > 0) {
        trial->host->remove(trial->host->user, trial->bodies[--trial->body_count]);
    }
}

void heft_trial_expect(heft_trial *trial, bool holds, const char *fault) {
    if (!holds && !trial->fault[0]) {
        snprintf(trial->fault, sizeof trial->fault, "%s", fault);
    }
}

void heft_trial_near(heft_trial *trial, const char *what, const char *measure, float value,
                     float expected) {
    if (!(fabsf(value - expected) <= trial->tolerance) && !trial->fault[0]) {
        snprintf(trial->fault, sizeof trial->fault, "%s: %s is %.5f m, not %.5f m", what, measure,
                 (double)value, (double)expected);
    }
}

static void trial_normal(heft_trial *trial, const char *what, heft_vec3 normal,
                         heft_vec3 expected) {
    if (!(heft_distance(normal, expected) <= trial->normal_slack) && !trial->fault[0]) {
        snprintf(trial->fault, sizeof trial->fault,
                 "%s: the normal is (%.3f, %.3f, %.3f), not (%.3f, %.3f, %.3f)", what,
                 (double)normal.x, (double)normal.y, (double)normal.z, (double)expected.x,
                 (double)expected.y, (double)expected.z);
    }
}

static void trial_fail(heft_trial *trial, const char *what, const char *outcome) {
    if (!trial->fault[0]) {
        snprintf(trial->fault, sizeof trial->fault, "%s: %s", what, outcome);
    }
}

bool heft_trial_cast(heft_trial *trial, heft_capsule shape, heft_vec3 motion, heft_hit *hit) {
    const heft_world *world = trial->host->world;
    *hit = (heft_hit){0};
    return shape.radius > 0.0f ? world->sweep(world->user, &shape, motion, &trial->query, hit)
                               : world->ray(world->user, shape.a, motion, &trial->query, hit);
}

heft_hit heft_trial_hit(heft_trial *trial, const char *what, heft_capsule shape, heft_vec3 motion,
                        float distance, heft_vec3 normal) {
    heft_hit hit;
    if (!heft_trial_cast(trial, shape, motion, &hit)) {
        trial_fail(trial, what, "it missed");
    }
    heft_trial_near(trial, what, "the distance", hit.fraction * heft_length(motion), distance);
    trial_normal(trial, what, hit.normal, normal);
    const heft_vec3 stop = heft_scale(heft_normalize(motion), distance);
    const float height =
        heft_min(heft_dot(heft_add(heft_subtract(shape.a, hit.point), stop), normal),
                 heft_dot(heft_add(heft_subtract(shape.b, hit.point), stop), normal));
    heft_trial_near(trial, what, "the point's distance from the surface", height - shape.radius,
                    0.0f);
    return hit;
}

void heft_trial_miss(heft_trial *trial, const char *what, heft_capsule shape, heft_vec3 motion) {
    heft_hit hit;
    if (heft_trial_cast(trial, shape, motion, &hit)) {
        trial_fail(trial, what, "it hit something");
    }
}

uint32_t heft_trial_contacts(heft_trial *trial, heft_capsule shape, heft_hit *contacts,
                             uint32_t capacity) {
    const heft_world *world = trial->host->world;
    heft_hit found[2 * TRIAL_MOST_CONTACTS] = {0}; // with room for a world that overruns
    const uint32_t count = world->contacts(world->user, &shape, &trial->query, found, capacity);
    heft_trial_expect(trial, count <= capacity && heft_length(found[capacity].normal) == 0.0f,
                      "there were more contacts than there was room for");
    memset(contacts, 0, capacity * sizeof *contacts);
    for (uint32_t i = 0; i < count && i < capacity; i++) {
        uint32_t slot = i;
        for (; slot > 0 && contacts[slot - 1].depth < found[i].depth; slot--) {
            contacts[slot] = contacts[slot - 1];
        }
        contacts[slot] = found[i];
    }
    return count < capacity ? count : capacity;
}

heft_hit heft_trial_deepest(heft_trial *trial, const char *what, heft_capsule shape, float depth,
                            heft_vec3 normal) {
    heft_hit contacts[TRIAL_MOST_CONTACTS];
    if (heft_trial_contacts(trial, shape, contacts, TRIAL_MOST_CONTACTS) == 0) {
        trial_fail(trial, what, "there was no contact");
    }
    heft_trial_near(trial, what, "the depth", contacts[0].depth, depth);
    trial_normal(trial, what, contacts[0].normal, normal);
    return contacts[0];
}
