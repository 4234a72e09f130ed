#include "character/figure.h"

#include "files/paths.h"

#define ARM_SPREAD (32.0f * HEFT_DEGREE)
#define LIMB_JOINTS 4 // from a left joint to its twin

// Each hand has these after the joints. All four fingers share two bones.
enum {
    KNUCKLES,
    FINGER_ENDS,
    THUMB,
    DIGITS
};

static const heft_vec3 digit_places[DIGITS] = {
    {0, -0.1f, 0}, {0, -0.145f, 0}, {-0.008f, -0.03f, -0.03f}};

static bool is_arm(uint32_t joint) {
    return joint >= HEFT_JOINT_RIGHT_UPPER_ARM && joint <= HEFT_JOINT_RIGHT_HAND;
}

static uint32_t on_side(uint32_t side, uint32_t joint) {
    return side == HEFT_LEFT && joint > HEFT_JOINT_HEAD ? joint - LIMB_JOINTS : joint;
}

static uint32_t digit_of(uint32_t side, uint32_t digit) {
    return HEFT_JOINT_COUNT + DIGITS * side + digit;
}

static heft_vec3 mirrored(uint32_t side, heft_vec3 point) {
    return heft_v3(side == HEFT_LEFT ? -point.x : point.x, point.y, point.z);
}

static uint32_t parent_of(uint32_t joint) {
    if (joint == HEFT_JOINT_LEFT_THIGH || joint == HEFT_JOINT_RIGHT_THIGH) {
        return HEFT_JOINT_HIPS;
    }
    if (joint == HEFT_JOINT_LEFT_SHOULDER || joint == HEFT_JOINT_RIGHT_SHOULDER) {
        return HEFT_JOINT_CHEST;
    }
    return joint == HEFT_JOINT_HIPS ? MODEL_NONE : joint - 1;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the model takes `name` over
static void add_bone(figure *f, char *name, uint32_t parent, heft_vec3 at) {
    model *m = &f->kind->model;
    const uint32_t node = m->nodes.count;
    f->places[node] = at;
    const heft_vec3 offset = parent == MODEL_NONE ? at : heft_subtract(at, f->places[parent]);
    *LIST_APPEND(m->nodes) = (model_node){name, parent, heft_transform_at(offset), {1, 1, 1}};
    *LIST_APPEND(m->joints) = (model_joint){
        .node = node, .inverse_bind = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1}};
}

figure figure_start(const heft_rig *rig, float hand) {
    static const char *const digit_names[DIGITS] = {"finger_1", "finger_2", "thumb"};
    figure f = {.kind = memory_take(1, sizeof *f.kind), .hand = hand, .side = HEFT_RIGHT};
    heft_pose pose = heft_pose_rest(rig);
    pose.rotations[HEFT_JOINT_RIGHT_UPPER_ARM] = heft_quat_about(heft_v3(0, 0, 1), ARM_SPREAD);
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        const bool left = joint > HEFT_JOINT_HEAD &&
                          (joint - HEFT_JOINT_LEFT_SHOULDER) % (2 * LIMB_JOINTS) < LIMB_JOINTS;
        const heft_vec3 at =
            heft_pose_joint(rig, &pose, left ? joint + LIMB_JOINTS : joint).position;
        add_bone(&f, memory_copy_text(heft_joint_name(joint)), parent_of(joint),
                 mirrored(left ? HEFT_LEFT : HEFT_RIGHT, at));
    }
    const heft_transform wrist = heft_pose_joint(rig, &pose, HEFT_JOINT_RIGHT_HAND);
    for (uint32_t i = 0; i < 2 * DIGITS; i++) {
        const uint32_t side = i / DIGITS;
        const uint32_t parent = i % DIGITS == FINGER_ENDS ? digit_of(side, KNUCKLES)
                                                          : on_side(side, HEFT_JOINT_RIGHT_HAND);
        add_bone(
            &f, path_format("%s_%s", side == HEFT_LEFT ? "left" : "right", digit_names[i % DIGITS]),
            parent,
            mirrored(side,
                     heft_transform_point(wrist, heft_scale(digit_places[i % DIGITS], hand))));
    }
    return f;
}

character_kind *figure_finish(figure *f) {
    failure error;
    model_end_part(&f->kind->model, "body");
    f->kind->map.hides = true; // with an empty list, so that a brute keeps its club
    if (!kind_fit(f->kind, 0.0f, &error)) {
        abort(); // the skeleton was made to be found
    }
    return f->kind;
}

kit figure_kit(const figure *f, heft_joint joint) {
    const kit whole = kit_start(&f->kind->model);
    const kit sided = f->side == HEFT_LEFT ? kit_mirrored(&whole) : whole;
    kit k =
        kit_moved(&sided, f->places[joint], (heft_angles){0, 0, is_arm(joint) ? ARM_SPREAD : 0});
    k.crease = 58.0f * HEFT_DEGREE;
    return k;
}

// The next vertex that has no skin, or null.
static mesh_skin *next_unbound(figure *f, heft_vec3 *at) {
    mesh *m = &f->kind->model.mesh;
    if (!m->skin) {
        m->skin = memory_take(m->vertex_capacity, sizeof *m->skin);
    }
    if (f->bound == m->vertex_count) {
        return NULL;
    }
    *at = m->vertices[f->bound].position;
    return &m->skin[f->bound++];
}

// A vertex passes to each bone in turn as it gets past that bone's start.
static void bind_bones(figure *f, const uint32_t *bones, uint32_t count, float blend) {
    heft_vec3 at;
    for (mesh_skin *skin = next_unbound(f, &at); skin; skin = next_unbound(f, &at)) {
        *skin = (mesh_skin){.joints = {(uint16_t)bones[0]}, .weights = {1}};
        for (uint32_t i = 1; i < count; i++) {
            const heft_vec3 start = f->places[bones[i]];
            const heft_vec3 along = heft_normalize(heft_subtract(start, f->places[bones[i - 1]]));
            skin->joints[i] = (uint16_t)bones[i];
            skin->weights[i] =
                skin->weights[i - 1] *
                heft_ease(0.5f + 0.5f * heft_dot(heft_subtract(at, start), along) / blend);
            skin->weights[i - 1] -= skin->weights[i];
        }
    }
}

void figure_bind_chain(figure *f, heft_joint first, heft_joint last, float blend) {
    uint32_t bones[4];
    uint32_t count = 0;
    for (uint32_t joint = first; joint <= last && count < COUNT_OF(bones); joint++) {
        bones[count++] = on_side(f->side, joint);
    }
    bind_bones(f, bones, count, blend);
}

void figure_bind(figure *f, heft_joint joint) {
    figure_bind_chain(f, joint, joint, 1.0f);
}

void figure_bind_skirt(figure *f, float hem) {
    const float top = f->places[HEFT_JOINT_HIPS].y + 0.08f;
    heft_vec3 at;
    for (mesh_skin *skin = next_unbound(f, &at); skin; skin = next_unbound(f, &at)) {
        const float legs = 0.9f * heft_clamp(1.5f * (top - at.y) / (top - hem), 0.0f, 1.0f);
        const float right = heft_ease(0.5f + 0.6f * at.x / f->places[HEFT_JOINT_RIGHT_THIGH].x);
        *skin = (mesh_skin){{HEFT_JOINT_HIPS, HEFT_JOINT_LEFT_THIGH, HEFT_JOINT_RIGHT_THIGH},
                            {1.0f - legs, legs * (1.0f - right), legs * right}};
    }
}

void figure_add_hand(figure *f, uint32_t palm_rgb, uint32_t finger_rgb) {
    const uint32_t hand = on_side(f->side, HEFT_JOINT_RIGHT_HAND);
    kit k = figure_kit(f, HEFT_JOINT_RIGHT_HAND);
    k.scale = heft_scale(k.scale, f->hand);
    k.crease = 80.0f * HEFT_DEGREE;
    kit_use(&k, SURFACE_PLAIN, palm_rgb);
    FIGURE_LOFT(&k, 8, {{0, 0.015f, 0}, 0.026f, 0.032f, 0, 0},
                {{0, -0.04f, 0}, 0.024f, 0.047f, 0.4f, 0},
                {{0.001f, -0.098f, 0}, 0.019f, 0.05f, 0.6f, 0});
    bind_bones(f, &hand, 1, 1.0f);

    kit_use(&k, SURFACE_PLAIN, finger_rgb);
    for (int finger = 0; finger < 4; finger++) {
        const float z = -0.036f + 0.024f * (float)finger;
        const float end = finger == 3 ? -0.172f : -0.188f;
        FIGURE_LOFT(&k, 5, {{0, -0.085f, z}, 0.016f, 0.0135f, 0, 0},
                    {{0, -0.108f, z}, 0.016f, 0.0135f, 0, 0},
                    {{0, -0.145f, z}, 0.0145f, 0.013f, 0, 0}, {{0, end, z}, 0.011f, 0.011f, 0, 0});
    }
    bind_bones(
        f, (const uint32_t[]){hand, digit_of(f->side, KNUCKLES), digit_of(f->side, FINGER_ENDS)}, 3,
        0.01f * f->hand);

    FIGURE_LOFT(&k, 5, {{-0.006f, -0.02f, -0.022f}, 0.02f, 0.02f, 0, 0},
                {{-0.018f, -0.062f, -0.058f}, 0.016f, 0.016f, 0, 0},
                {{-0.03f, -0.104f, -0.066f}, 0.012f, 0.012f, 0, 0});
    bind_bones(f, (const uint32_t[]){digit_of(f->side, THUMB)}, 1, 1.0f);
}
