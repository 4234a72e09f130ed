// Hands on the weapons that are stuck in a body which has broken.
#ifndef HEFT_FRACTURE_STUCK_H
#define HEFT_FRACTURE_STUCK_H

#include <heft/breaking.h>

// The body that now holds a point, which is in the mesh's coordinates; or 0.
typedef heft_body_id stuck_holder(const void *user, heft_vec3 point);

// Checks its arguments first. A weapon that nothing holds falls in its next step.
heft_status heft_stuck_pass(const heft_breakage *breakage, const heft_stuck_weapons *weapons,
                            stuck_holder *holder, const void *user, const heft_context *context);

#endif
