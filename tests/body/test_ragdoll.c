// Hitboxes and ragdolls, on rigs of any proportions.
#include "odd_rig.h"

#include "character/kind.h"
#include "support/corpus.h"
#include "support/expect.h"

#include <heft/ragdoll.h>

#define SEEDS 40
#define LEFT_FOREARM 5 // among the hitboxes
#define LEFT_SHIN 9

// What a character may be doing when it dies.
static heft_pose living_pose(const heft_rig *rig, uint32_t index) {
    static const heft_motion motions[] = {
        {.armed = 1},
        {.velocity = {0, 0, -5}},
        {.move = HEFT_MOVE_AIR, .velocity = {0, -4, 0}},
        {.move = HEFT_MOVE_STAGGER, .move_progress = 0.3f},
        {.action = HEFT_ACTION_SLAM, .action_progress = 0.25f, .armed = 1},
        {.stance = HEFT_WEAPON_BOW, .action = HEFT_ACTION_DRAW, .draw = 1},
        {.move = HEFT_MOVE_ROLL, .move_progress = 0.4f}};
    heft_motion motion = motions[index % COUNT_OF(motions)];
    motion.feet = heft_v3(30, 2, -7);
    heft_animator animator;
    assert_ok(heft_animator_init(&animator, rig, &motion));
    return animator.pose;
}

// Below 0 inside.
static float gap_to(heft_capsule capsule, heft_vec3 point) {
    const heft_vec3 axis = heft_subtract(capsule.b, capsule.a);
    const float along = heft_dot(heft_subtract(point, capsule.a), axis) / heft_dot(axis, axis);
    return heft_distance(point, heft_add_scaled(capsule.a, axis, heft_clamp(along, 0, 1))) -
           capsule.radius;
}

static float gap_to_part(const heft_hitboxes *hitboxes, const heft_pose *pose, uint32_t part,
                         heft_vec3 point) {
    heft_transform frames[HEFT_HITBOX_COUNT];
    assert_ok(heft_hitboxes_pose(hitboxes, pose, frames));
    float gap = INFINITY;
    for (uint32_t i = 0; i < HEFT_HITBOX_COUNT; i++) {
        if (part == HEFT_PART_NONE || hitboxes->boxes[i].part == part) {
            gap = heft_min(gap, gap_to(heft_hitbox_capsule(&hitboxes->boxes[i], frames[i]), point));
        }
    }
    return gap;
}

static void each_joint_is_inside_a_hitbox_of_its_part(void **state) {
    (void)state;
    static const uint32_t parts[][2] = {
        {HEFT_JOINT_HIPS, HEFT_PART_TRUNK},       {HEFT_JOINT_HEAD, HEFT_PART_HEAD},
        {HEFT_JOINT_LEFT_FOREARM, HEFT_PART_ARM}, {HEFT_JOINT_RIGHT_HAND, HEFT_PART_ARM},
        {HEFT_JOINT_RIGHT_SHIN, HEFT_PART_LEG},   {HEFT_JOINT_LEFT_FOOT, HEFT_PART_LEG}};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const heft_rig rig = odd_rig_proportions(seed);
        const heft_pose pose = living_pose(&rig, seed);
        heft_hitboxes hitboxes;
        assert_ok(heft_hitboxes_init(&hitboxes, &rig));
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            const heft_vec3 joint = heft_pose_joint(&rig, &pose, parts[i][0]).position;
            assert_at_most(gap_to_part(&hitboxes, &pose, parts[i][1], joint), 0);
        }
    }
}

// The share of the vertices drawn that are within 6 cm of a hitbox's surface, or inside.
static double covered_share(character_kind *kind) {
    const heft_pose pose = living_pose(&kind->humanoid.rig, 1);
    const mesh *m = &kind->model.mesh;
    float(*matrices)[16] = memory_take(kind->model.joints.count, sizeof *matrices);
    kind_skin(kind, &pose, matrices);
    heft_hitboxes hitboxes;
    assert_ok(heft_hitboxes_init(&hitboxes, &kind->humanoid.rig));
    uint32_t covered = 0;
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        const heft_vec3 point = kind_skinned_point(m, m->indices[3 * i], matrices);
        covered += gap_to_part(&hitboxes, &pose, HEFT_PART_NONE, point) < 0.06f;
    }
    const double share = (double)covered / m->triangle_count;
    print_message("%.3f of the skin is covered\n", share);
    free(matrices);
    character_kind_free(kind);
    return share;
}

static void hitboxes_cover_the_skin(void **state) {
    (void)state;
    assert_at_least(covered_share(character_kind_hero()), 0.9);
    assert_at_least(covered_share(character_kind_brute()), 0.85); // its club and horns stand out
}

static void hitboxes_cover_an_artists_skin(void **state) {
    (void)state;
    failure error;
    assert_at_least(covered_share(character_kind_load(corpus_file("rigs", "m2m_male.glb"), &error)),
                    0.9);
    assert_at_least(
        covered_share(character_kind_load(corpus_file("rigs", "cesium_man.gltf"), &error)), 0.9);
}

static heft_transform joint_frame(const heft_ragdoll *ragdoll, const heft_transform *frames,
                                  uint32_t body, bool in_parent) {
    const heft_ragdoll_body *b = &ragdoll->bodies[body];
    return in_parent ? heft_transform_multiply(frames[b->parent], b->joint.in_parent)
                     : heft_transform_multiply(frames[body], b->joint.in_body);
}

// rad by which a pose is past a joint's limits, as an engine's swing and twist joint has them.
static float past_limits(const heft_ragdoll *ragdoll, const heft_pose *pose, uint32_t body) {
    heft_transform frames[HEFT_HITBOX_COUNT];
    assert_ok(heft_hitboxes_pose(&ragdoll->hitboxes, pose, frames));
    const heft_quat turn = heft_transform_relative(joint_frame(ragdoll, frames, body, true),
                                                   joint_frame(ragdoll, frames, body, false))
                               .rotation;
    const heft_quat twist = heft_quat_normalize((heft_quat){turn.x, 0, 0, turn.w});
    const heft_vec3 swing = heft_quat_to_vector(heft_quat_multiply(turn, heft_quat_invert(twist)));
    const heft_ragdoll_joint *joint = &ragdoll->bodies[body].joint;
    const float twisted = fabsf(heft_quat_to_vector(twist).x) - joint->twist;
    if (joint->hinge) {
        return heft_max(twisted, heft_max(fabsf(swing.y), fabsf(swing.z) - joint->swing_z));
    }
    const float cone = hypotf(swing.y / joint->swing_y, swing.z / joint->swing_z);
    return heft_max(twisted, cone > 1 ? heft_length(swing) * (1 - 1 / cone) : 0);
}

static void a_ragdoll_starts_joined_and_within_its_limits(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const heft_rig rig = odd_rig_proportions(seed);
        const heft_pose pose = living_pose(&rig, seed);
        heft_ragdoll ragdoll;
        heft_transform frames[HEFT_HITBOX_COUNT];
        assert_ok(heft_ragdoll_init(&ragdoll, &rig, 80, &pose, NULL, 0));
        assert_ok(heft_hitboxes_pose(&ragdoll.hitboxes, &pose, frames));
        float mass = ragdoll.bodies[0].mass;
        for (uint32_t i = 1; i < HEFT_HITBOX_COUNT; i++) {
            const heft_ragdoll_body *body = &ragdoll.bodies[i];
            mass += body->mass;
            assert_true(body->parent < i && (body->ignores >> body->parent & 1u));
            assert_near_point(body->frame.position, frames[i].position, 0);
            assert_near_point(joint_frame(&ragdoll, frames, i, true).position,
                              joint_frame(&ragdoll, frames, i, false).position, 1e-4);
            assert_at_most(past_limits(&ragdoll, &pose, i), 0.02);
        }
        assert_near(mass, 80, 1e-3);
    }
}

static void elbows_and_knees_bend_one_way(void **state) {
    (void)state;
    const heft_rig rig = heft_rig_default();
    heft_pose pose = heft_pose_rest(&rig);
    heft_ragdoll ragdoll;
    assert_ok(heft_ragdoll_init(&ragdoll, &rig, 80, &pose, NULL, 0));
    assert_false(ragdoll.bodies[LEFT_FOREARM].ignores >> LEFT_SHIN & 1u);
    for (int way = -1; way <= 1; way += 2) {
        const heft_vec3 across = {(float)way, 0, 0};
        pose.rotations[HEFT_JOINT_LEFT_FOREARM] = heft_quat_about(across, 0.5f);
        pose.rotations[HEFT_JOINT_LEFT_SHIN] = heft_quat_about(across, -0.5f);
        assert_near(past_limits(&ragdoll, &pose, LEFT_FOREARM), way > 0 ? 0 : 0.5, 1e-3);
        assert_near(past_limits(&ragdoll, &pose, LEFT_SHIN), way > 0 ? 0 : 0.5, 1e-3);
    }
}

// The bodies are put in another pose, and pulled apart as a solver may leave them.
static void a_pose_reads_back_with_no_stretch(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const heft_rig rig = odd_rig_proportions(seed);
        const heft_pose start = living_pose(&rig, seed);
        heft_pose fallen = start;
        fallen.root = (heft_transform){{1, 0.3f, 2}, heft_quat_about(heft_v3(1, 0, 0), 1.5f)};
        fallen.rotations[HEFT_JOINT_LEFT_THIGH] = heft_quat_about(heft_v3(1, 0, 0), 0.7f);
        fallen.rotations[HEFT_JOINT_RIGHT_UPPER_ARM] = heft_quat_about(heft_v3(0, 0, 1), 1.1f);
        heft_ragdoll ragdoll;
        heft_transform frames[HEFT_HITBOX_COUNT];
        assert_ok(heft_ragdoll_init(&ragdoll, &rig, 80, &start, NULL, 0));
        assert_ok(heft_hitboxes_pose(&ragdoll.hitboxes, &fallen, frames));
        frames[LEFT_SHIN].position.x += 0.2f;
        heft_pose read;
        assert_ok(heft_ragdoll_read(&ragdoll, frames, &read));
        for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
            assert_near_point(heft_pose_joint(&rig, &read, joint).position,
                              heft_pose_joint(&rig, &fallen, joint).position, 1e-3);
        }
    }
}

static void a_ragdoll_keeps_its_motion(void **state) {
    (void)state;
    const heft_rig rig = heft_rig_default();
    const heft_pose before = heft_pose_rest(&rig);
    heft_pose pose = before;
    pose.root = (heft_transform){{0.05f, 0, 0}, heft_quat_from_yaw(0.02f)};
    heft_ragdoll ragdoll;
    assert_ok(heft_ragdoll_init(&ragdoll, &rig, 80, &pose, &before, 0.01f));
    assert_near_point(ragdoll.bodies[0].velocity, heft_v3(5, 0, 0), 1e-3);
    assert_near_point(ragdoll.bodies[LEFT_SHIN].spin, heft_v3(0, 2, 0), 0.01);

    const heft_ragdoll kept = ragdoll;
    const heft_transform zeros[HEFT_HITBOX_COUNT] = {0};
    assert_int_equal(heft_ragdoll_init(&ragdoll, &rig, 0, &pose, NULL, 0), HEFT_ERROR_RANGE);
    assert_int_equal(heft_ragdoll_init(&ragdoll, &rig, 80, &pose, &before, 0), HEFT_ERROR_DT);
    assert_int_equal(heft_ragdoll_init(&ragdoll, NULL, 80, &pose, NULL, 0), HEFT_ERROR_NULL);
    assert_int_equal(heft_ragdoll_read(&ragdoll, zeros, &pose), HEFT_ERROR_RANGE);
    assert_memory_equal(&ragdoll, &kept, sizeof kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_joint_is_inside_a_hitbox_of_its_part),
        cmocka_unit_test(hitboxes_cover_the_skin),
        cmocka_unit_test(hitboxes_cover_an_artists_skin),
        cmocka_unit_test(a_ragdoll_starts_joined_and_within_its_limits),
        cmocka_unit_test(elbows_and_knees_bend_one_way),
        cmocka_unit_test(a_pose_reads_back_with_no_stretch),
        cmocka_unit_test(a_ragdoll_keeps_its_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
