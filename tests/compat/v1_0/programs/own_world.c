// A world of one's own, and the conformance suite run on it.
#include "toy_engine.h"

#include <stdio.h>

static bool passes(const heft_query *query, heft_body_id id) {
    return boxes[id].gone || heft_query_skips(query, id, boxes[id].body.flags);
}

static bool sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                  const heft_query *query, heft_hit *hit) {
    (void)user;
    for (heft_body_id id = 1; id <= last_id; id++) {
        heft_hit met;
        if (!passes(query, id) && cast(id, capsule, motion, &met) &&
            (!hit->body || met.fraction < hit->fraction)) {
            *hit = met;
        }
    }
    return hit->body != 0;
}

static bool ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                heft_hit *hit) {
    return sweep(user, &(heft_capsule){from, from, 0}, motion, query, hit);
}

static uint32_t contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                         heft_hit *found, uint32_t capacity) {
    (void)user;
    uint32_t count = 0;
    for (heft_body_id id = 1; id <= last_id; id++) {
        heft_hit spare = passes(query, id) ? (heft_hit){0} : touch(id, capsule, heft_v3(0, 0, 0));
        for (uint32_t i = 0; i < capacity && spare.depth > 0; i++) { // keeps the deepest
            if (i == count || spare.depth > found[i].depth) {
                const heft_hit shallower = i < count ? found[i] : (heft_hit){0};
                count += i == count;
                found[i] = spare;
                spare = shallower;
            }
        }
    }
    return count;
}

static heft_body_id add_box(void *user, const heft_conformance_body *body, heft_vec3 size) {
    (void)user;
    boxes[++last_id] = (struct box){*body, heft_scale(size, 0.5f), false};
    return last_id;
}

static void remove_box(void *user, heft_body_id id) {
    (void)user;
    boxes[id].gone = true;
}

static void report(void *user, const char *check, const char *fault) {
    fprintf(user, "%s: %s\n", check, fault);
}

int main(void) {
    const heft_world world = {.ray = ray, .sweep = sweep, .contacts = contacts};
    const heft_conformance_host host = {stderr, &world, add_box, .remove = remove_box,
                                        .report = report};
    heft_conformance_result result = {0};
    const heft_status status = heft_conformance_run(&host, &result);
    printf("%u checks passed, %u failed and %u were skipped.\n", result.passed, result.failed,
           result.skipped);
    return status == HEFT_OK ? 0 : 1;
}
