#include "move/mover.h"

#define FLY_CEILING (-0.5f) // a normal's height below which a face stops a rise
#define FLY_TOUCH 1e-4f     // m

// Steering into a slope too steep to walk must not carry the capsule up it, so such slopes first
// push straight back, as they would at the height that the move began at.
static heft_vec3 fly_hold_back(const heft_mover *mover, const heft_nearby *nearby, float drop) {
    heft_plane slopes[HEFT_MOVER_CONTACTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < nearby->count; i++) {
        const heft_hit *hit = &nearby->hits[i];
        if (hit->normal.y >= 0.0f && hit->normal.y < mover->least_up) {
            const float share = heft_length(heft_flatten(hit->normal));
            slopes[count++] = (heft_plane){heft_heading(hit->normal),
                                           (hit->depth - hit->normal.y * drop) / share};
        }
    }
    heft_vec3 shift;
    const bool found = heft_planes_solve(slopes, count, &shift) &&
                       heft_length(shift) <= HEFT_MOVER_STRIDE * mover->radius;
    return found ? shift : heft_v3(0, 0, 0);
}

static void fly_read_contacts(const heft_mover *mover, const heft_nearby *nearby, bool may_land,
                              heft_moved *moved) {
    for (uint32_t i = 0; i < nearby->count; i++) {
        const heft_hit *hit = &nearby->hits[i];
        if (hit->depth < -FLY_TOUCH) {
            continue;
        }
        moved->bumped |= hit->normal.y < FLY_CEILING;
        if (may_land && !moved->grounded && heft_mover_can_stand(mover, hit)) {
            moved->grounded = true;
            moved->ground = *hit;
        }
    }
    if (may_land && !moved->grounded) {
        moved->grounded = heft_mover_is_cradled(mover, nearby, heft_v3(0, 0, 0), &moved->ground);
    }
}

bool heft_mover_fly(heft_mover *mover, heft_vec3 feet, heft_vec3 motion, bool may_land,
                    heft_moved *moved) {
    *moved = (heft_moved){.feet = heft_add(feet, motion)};
    heft_nearby nearby;
    heft_mover_look(mover, moved->feet, &nearby);
    if (nearby.count == 0 || nearby.hits[0].depth <= HEFT_PLANE_SLACK) {
        return true;
    }
    moved->deflected = true;
    moved->feet = heft_add(moved->feet, fly_hold_back(mover, &nearby, heft_max(-motion.y, 0.0f)));
    if (!heft_mover_free(mover, &moved->feet)) {
        return false;
    }
    heft_mover_look(mover, moved->feet, &nearby);
    fly_read_contacts(mover, &nearby, may_land, moved);
    return true;
}
