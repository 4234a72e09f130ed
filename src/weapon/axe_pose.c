#include "weapon/axe_parts.h"

#include <heft/timer.h>

#define AXE_SETTLE_SPEED 8.0f       // m/s
#define AXE_SETTLE_LEAST_SPIN 20.0f // rad/s, for an axe that is tuned to turn slowly

heft_transform heft_axe_pose_with(heft_vec3 local, heft_vec3 place, heft_quat rotation) {
    return (heft_transform){heft_subtract(place, heft_rotate(rotation, local)), rotation};
}

void heft_axe_place(const heft_axe_work *work, heft_transform pose) {
    heft_axe *axe = work->axe;
    const heft_vec3 local = heft_axe_local_centre(work->def);
    axe->pose = pose;
    axe->centre = heft_transform_point(pose, local);
    if (axe->inner.settle_left > 0.0f) {
        const float share = axe->inner.settle_left / axe->inner.settle_time;
        const heft_quat twist = heft_quat_from_vector(heft_scale(axe->inner.twist, share));
        axe->centre = heft_add_scaled(axe->centre, axe->inner.slip, share);
        axe->pose = heft_axe_pose_with(
            local, axe->centre, heft_quat_normalize(heft_quat_multiply(twist, pose.rotation)));
    }
    axe->edge = heft_transform_point(axe->pose, heft_axe_local_edge(work->def));
}

void heft_axe_settle_to(const heft_axe_work *work, heft_transform pose) {
    const heft_axe *axe = work->axe;
    heft_axe_inner *inner = &work->axe->inner;
    inner->slip =
        heft_subtract(axe->centre, heft_transform_point(pose, heft_axe_local_centre(work->def)));
    inner->twist = heft_quat_to_vector(
        heft_quat_multiply(axe->pose.rotation, heft_quat_invert(pose.rotation)));
    inner->settle_time =
        heft_max(heft_length(inner->slip) / AXE_SETTLE_SPEED,
                 heft_length(inner->twist) / heft_max(work->def->spin, AXE_SETTLE_LEAST_SPIN));
    inner->settle_left = inner->settle_time;
}

void heft_axe_settle_for(const heft_axe_work *work, float time) {
    work->axe->inner.settle_left = heft_time_count_down(work->axe->inner.settle_left, time);
}

heft_event heft_axe_event(const heft_axe *axe, heft_event_type type, float rumble, float late) {
    return (heft_event){.type = type,
                        .detail = HEFT_WEAPON_AXE,
                        .point = axe->centre,
                        .direction = heft_normalize(axe->velocity),
                        .speed = heft_length(axe->velocity),
                        .strength = 1.0f,
                        .rumble = rumble,
                        .late = late};
}
