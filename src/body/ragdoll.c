// Joins a rig's hitboxes into a ragdoll. Engines take limits that are the same both ways, which a
// hip's or a knee's are not, so each joint's frame in its parent is turned to the middle of its
// range. Joints with no body keep their turn, and the frames are made with that turn in them: the
// bodies then start exactly in the pose, and read back exactly.
#include "body/body.h"

#include <heft/context.h>
#include <heft/ragdoll.h>

#define RAGDOLL_CLEARANCE 0.01f   // m; bodies that start nearer than this never collide
#define RAGDOLL_WIDEST_SWING 3.0f // rad; engines take no more than half a turn
#define RAGDOLL_GAP_SAMPLES 8
#define RAGDOLL_FASTEST 40.0f      // m/s, past which the two poses were a teleport apart
#define RAGDOLL_FASTEST_SPIN 25.0f // rad/s

// Angles are in degrees, for the right side. The shares of the mass are near a person's, with more
// for the light ends, since a solver copes badly with a light body on a heavy one.
typedef struct ragdoll_row {
    uint32_t parent; // a body
    float share;
    float pitch, roll;           // the middle of the range: about X, then out to the side
    float twist, sideways, bend; // how far it goes from there
} ragdoll_row;

#define RAGDOLL_ARM(upper)             \
    {2, 0.035f, 45, 45, 60, 75, 90}, { \
        upper, 0.025f, 72, 0, 0, 0, 72 \
    }
#define RAGDOLL_LEG(thigh)                                              \
    {0, 0.11f, 42, 12, 30, 35, 68}, {thigh, 0.05f, -72, 0, 0, 0, 72}, { \
        (thigh) + 1, 0.02f, -10, 0, 15, 15, 35                          \
    }

static const ragdoll_row ragdoll_rows[HEFT_HITBOX_COUNT] = {
    {0, 0.14f, 0, 0, 0, 0, 0},
    {0, 0.13f, -10, 0, 20, 18, 28},
    {1, 0.18f, -8, 0, 25, 18, 25},
    {2, 0.07f, -5, 0, 60, 35, 45},
    RAGDOLL_ARM(4),
    RAGDOLL_ARM(6),
    RAGDOLL_LEG(8),
    RAGDOLL_LEG(11),
};

// Puts a joint's X on the bone's Y, and its Z on the axis that elbows and knees bend about.
static const heft_quat ragdoll_axes = {0.5f, 0.5f, 0.5f, 0.5f};

// Widens the limits until they hold `turn`, or else an engine would snap the limb into them.
static void ragdoll_admit(heft_ragdoll_joint *joint, heft_quat turn) {
    const heft_quat twist = heft_quat_normalize((heft_quat){turn.x, 0, 0, turn.w});
    const heft_vec3 swing = heft_quat_to_vector(heft_quat_multiply(turn, heft_quat_invert(twist)));
    if (joint->hinge) {
        joint->swing_z = heft_max(joint->swing_z, fabsf(swing.z));
        // A forearm that is rolled about its own length stays so.
        const heft_quat rest =
            heft_quat_multiply(heft_quat_invert(turn), heft_quat_about(heft_v3(0, 0, 1), swing.z));
        joint->in_body.rotation =
            heft_quat_normalize(heft_quat_multiply(joint->in_body.rotation, rest));
        return;
    }
    joint->twist = heft_max(joint->twist, fabsf(heft_quat_to_vector(twist).x));
    const float past = heft_length(heft_v3(0, swing.y / joint->swing_y, swing.z / joint->swing_z));
    if (past > 1.0f) {
        joint->swing_y = heft_min(joint->swing_y * past, RAGDOLL_WIDEST_SWING);
        joint->swing_z = heft_min(joint->swing_z * past, RAGDOLL_WIDEST_SWING);
    }
}

static heft_ragdoll_joint ragdoll_join(const heft_hitboxes *hitboxes, const heft_pose *pose,
                                       uint32_t body) {
    const ragdoll_row *row = &ragdoll_rows[body];
    const heft_hitbox *box = &hitboxes->boxes[body];
    const heft_hitbox *parent = &hitboxes->boxes[row->parent];
    const heft_transform now =
        heft_transform_relative(heft_body_joint(&hitboxes->rig, pose, parent->joint),
                                heft_body_joint(&hitboxes->rig, pose, box->joint));
    const bool left = box->joint == heft_arm(HEFT_LEFT) || box->joint == heft_leg(HEFT_LEFT);
    const heft_quat middle = heft_quat_from_vector(
        heft_scale(heft_v3(row->pitch, 0, left ? -row->roll : row->roll), HEFT_DEGREE));
    const heft_quat axes = heft_quat_multiply(middle, ragdoll_axes);
    heft_ragdoll_joint joint = {
        .in_parent = heft_transform_relative(parent->offset, (heft_transform){now.position, axes}),
        .in_body = heft_transform_relative(box->offset, (heft_transform){{0, 0, 0}, ragdoll_axes}),
        .twist = row->twist * HEFT_DEGREE,
        .swing_y = row->sideways * HEFT_DEGREE,
        .swing_z = row->bend * HEFT_DEGREE,
        .hinge = row->twist == 0.0f};
    ragdoll_admit(&joint, heft_quat_multiply(heft_quat_invert(axes),
                                             heft_quat_multiply(now.rotation, ragdoll_axes)));
    return joint;
}

// Near enough for a clearance: from points along one capsule to the axis of the other.
static bool ragdoll_touch(heft_capsule first, heft_capsule second) {
    const heft_vec3 axis = heft_subtract(second.b, second.a);
    for (int i = 0; i <= RAGDOLL_GAP_SAMPLES; i++) {
        const heft_vec3 point = heft_lerp(first.a, first.b, (float)i / RAGDOLL_GAP_SAMPLES);
        const float along = heft_dot(heft_subtract(point, second.a), axis) / heft_dot(axis, axis);
        const heft_vec3 nearest = heft_add_scaled(second.a, axis, heft_clamp(along, 0.0f, 1.0f));
        if (heft_distance(point, nearest) < first.radius + second.radius + RAGDOLL_CLEARANCE) {
            return true;
        }
    }
    return false;
}

// Bodies that overlap at the start would be thrown apart, or would fight their joints for ever.
static void ragdoll_find_ignored(heft_ragdoll *ragdoll) {
    heft_ragdoll_body *bodies = ragdoll->bodies;
    const heft_hitbox *boxes = ragdoll->hitboxes.boxes;
    for (uint32_t a = 0; a < HEFT_HITBOX_COUNT; a++) {
        for (uint32_t b = 0; b < a; b++) {
            if (bodies[a].parent == b ||
                ragdoll_touch(heft_hitbox_capsule(&boxes[a], bodies[a].frame),
                              heft_hitbox_capsule(&boxes[b], bodies[b].frame))) {
                bodies[a].ignores |= 1u << b;
                bodies[b].ignores |= 1u << a;
            }
        }
    }
}

static void ragdoll_set_moving(heft_ragdoll_body *body, heft_transform before, float dt) {
    const heft_vec3 moved = heft_subtract(body->frame.position, before.position);
    const heft_vec3 turned = heft_quat_to_vector(
        heft_quat_multiply(body->frame.rotation, heft_quat_invert(before.rotation)));
    body->velocity = heft_shorten(heft_scale(moved, 1.0f / dt), RAGDOLL_FASTEST);
    body->spin = heft_shorten(heft_scale(turned, 1.0f / dt), RAGDOLL_FASTEST_SPIN);
}

heft_status heft_ragdoll_init(heft_ragdoll *ragdoll, const heft_rig *rig, float mass,
                              const heft_pose *pose, const heft_pose *previous, float dt) {
    heft_ragdoll made = {0};
    heft_transform now[HEFT_HITBOX_COUNT];
    heft_transform before[HEFT_HITBOX_COUNT];
    heft_status status = ragdoll ? heft_hitboxes_init(&made.hitboxes, rig) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_hitboxes_pose(&made.hitboxes, pose, now);
    }
    if (status == HEFT_OK) {
        status = heft_check_floats(&mass, 1);
    }
    if (status == HEFT_OK && previous) {
        status = dt > 0.0f && dt <= HEFT_MAX_DT
                     ? heft_hitboxes_pose(&made.hitboxes, previous, before)
                     : HEFT_ERROR_DT;
    }
    if (status != HEFT_OK || mass <= 0.0f) {
        return status != HEFT_OK ? status : HEFT_ERROR_RANGE;
    }
    made.start = *pose;
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT; i++) {
        made.bodies[i] = (heft_ragdoll_body){.frame = now[i],
                                             .mass = mass * ragdoll_rows[i].share,
                                             .parent = ragdoll_rows[i].parent,
                                             .joint = ragdoll_join(&made.hitboxes, pose, i)};
        if (previous) {
            ragdoll_set_moving(&made.bodies[i], before[i], dt);
        }
    }
    made.bodies[0].joint.hinge = 0;
    ragdoll_find_ignored(&made);
    *ragdoll = made;
    return HEFT_OK;
}

heft_status heft_ragdoll_read(const heft_ragdoll *ragdoll,
                              const heft_transform frames[HEFT_HITBOX_COUNT], heft_pose *pose) {
    heft_transform unused[HEFT_HITBOX_COUNT];
    const heft_status status = ragdoll && frames && pose
                                   ? heft_check_transforms(frames, HEFT_HITBOX_COUNT)
                                   : HEFT_ERROR_NULL;
    if (status != HEFT_OK ||
        heft_hitboxes_pose(&ragdoll->hitboxes, &ragdoll->start, unused) != HEFT_OK) {
        return status != HEFT_OK ? status : HEFT_ERROR_STATE;
    }
    const heft_hitbox *boxes = ragdoll->hitboxes.boxes;
    const heft_vec3 hips =
        heft_transform_multiply(frames[0], heft_transform_invert(boxes[0].offset)).position;
    heft_pose read = ragdoll->start;
    read.root.position = hips;
    const heft_quat to_root = heft_quat_invert(read.root.rotation);
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT; i++) {
        const heft_capsule capsule = heft_hitbox_capsule(&boxes[i], frames[i]);
        read.root.position.y =
            heft_min(read.root.position.y, heft_min(capsule.a.y, capsule.b.y) - capsule.radius);
        const heft_quat joint =
            heft_quat_multiply(frames[i].rotation, heft_quat_invert(boxes[i].offset.rotation));
        heft_body_set_rotation(&read, boxes[i].joint, heft_quat_multiply(to_root, joint));
    }
    read.hips = heft_rotate(to_root, heft_subtract(hips, read.root.position));
    *pose = read;
    return HEFT_OK;
}
