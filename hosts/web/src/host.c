// What JavaScript cannot make for itself: function pointers. These stand for a world whose four
// callbacks are the module's imports.
#include <heft/world.h>

#define IMPORT(name) __attribute__((import_module("host"), import_name(name)))

IMPORT("ray")
bool host_ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query, heft_hit *hit);
IMPORT("sweep")
bool host_sweep(void *user, const heft_capsule *capsule, heft_vec3 motion, const heft_query *query,
                heft_hit *hit);
IMPORT("contacts")
uint32_t host_contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                       heft_hit *contacts, uint32_t capacity);
IMPORT("body_pose")
bool host_body_pose(void *user, heft_body_id body, heft_transform *pose);

__attribute__((export_name("host_world"))) void host_world(heft_world *world, void *user) {
    *world = (heft_world){user, host_ray, host_sweep, host_contacts, host_body_pose};
}
