#include "odd_rig.h"
#include "support/expect.h"

#include <heft/animator.h>
#include <string.h>

#define SEEDS 60

static heft_humanoid fit(const odd_rig *rig) {
    heft_humanoid humanoid;
    uint32_t missing = 1;
    assert_ok(heft_humanoid_init(
        &humanoid, &(heft_skeleton){.bones = rig->bones, .count = rig->count}, &missing));
    assert_int_equal(missing, 0);
    return humanoid;
}

static void every_scheme_and_shape_is_found(void **state) {
    (void)state;
    for (uint32_t i = 0; i < ODD_RIG_SCHEMES * SEEDS; i++) {
        odd_rig rig;
        odd_rig_make(&rig, i % ODD_RIG_SCHEMES, i);
        const heft_humanoid humanoid = fit(&rig);
        for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
            if (humanoid.bones[joint] != rig.joints[joint]) {
                fail_msg("rig %u: %s is bone %u, not %u", i, heft_joint_name(joint),
                         humanoid.bones[joint], rig.joints[joint]);
            }
        }
    }
}

// One arm is shortened, so that the shape has no mirrored pair to go by.
static void names_alone_are_enough(void **state) {
    (void)state;
    for (uint32_t scheme = 0; scheme < ODD_RIG_SCHEMES; scheme++) {
        odd_rig rig;
        odd_rig_make(&rig, scheme, 5);
        heft_vec3 *hand = &rig.bones[rig.joints[HEFT_JOINT_LEFT_HAND]].rest.position;
        *hand =
            heft_lerp(*hand, rig.bones[rig.joints[HEFT_JOINT_LEFT_FOREARM]].rest.position, 0.45f);
        heft_humanoid humanoid;
        const heft_status status = heft_humanoid_init(
            &humanoid, &(heft_skeleton){.bones = rig.bones, .count = rig.count}, NULL);
        assert_int_equal(status, scheme < ODD_RIG_SCHEMES - 1 ? HEFT_OK : HEFT_ERROR_NOT_HUMANOID);
    }
}

static void expect_lengths_kept(const odd_rig *rig, const heft_humanoid *humanoid,
                                const heft_transform *posed) {
    for (uint32_t bone = rig->joints[HEFT_JOINT_HIPS] + 1; bone < rig->count; bone++) {
        const uint32_t parent = rig->bones[bone].parent;
        const heft_vec3 rest =
            heft_transform_relative(rig->bones[parent].rest, rig->bones[bone].rest).position;
        assert_near_point(heft_transform_point(posed[parent], heft_scale(rest, humanoid->scale)),
                          posed[bone].position, 1e-4);
    }
}

// Each bone stays where its parent's own axes put it, so the skin does not tear or twist.
static void any_rig_hangs_by_its_own_hands_and_reads_back(void **state) {
    (void)state;
    const heft_motion hang = {.move = HEFT_MOVE_HANG,
                              .braced = 1,
                              .feet = {0, 0.65f, 0.37f},
                              .holds = {{.point = {-0.22f, 2.5f, 0}}, {.point = {0.22f, 2.5f, 0}}}};
    for (uint32_t i = 0; i < ODD_RIG_SCHEMES * SEEDS; i++) {
        odd_rig rig;
        odd_rig_make(&rig, i % ODD_RIG_SCHEMES, i);
        const heft_humanoid humanoid = fit(&rig);
        heft_animator animator;
        heft_transform posed[ODD_RIG_BONES];
        assert_ok(heft_animator_init(&animator, &humanoid.rig, &hang));
        assert_ok(heft_humanoid_write(&humanoid, rig.bones, &animator.pose, posed));
        expect_lengths_kept(&rig, &humanoid, posed);
        for (uint32_t side = 0; side < 2; side++) {
            const heft_vec3 palm = heft_pose_grip(&humanoid.rig, &animator.pose, side).position;
            assert_near_point(palm, hang.holds[side].point, 0.02);
            assert_near(
                heft_distance(posed[rig.joints[HEFT_JOINT_LEFT_HAND + 4 * side]].position, palm),
                heft_length(humanoid.rig.palms[side]), 1e-4);
        }
        for (uint32_t bone = 0; bone < rig.count; bone++) {
            posed[bone] = heft_transform_relative(humanoid.frame, posed[bone]);
            posed[bone].position = heft_scale(posed[bone].position, 1 / humanoid.scale);
        }
        heft_pose read;
        assert_ok(heft_humanoid_read(&humanoid, posed, &read));
        assert_near_point(heft_pose_grip(&humanoid.rig, &read, HEFT_LEFT).position,
                          heft_pose_grip(&humanoid.rig, &animator.pose, HEFT_LEFT).position, 1e-4);
    }
}

static void a_map_overrides_the_guess(void **state) {
    (void)state;
    odd_rig rig;
    odd_rig_make(&rig, 0, 1);
    heft_skeleton skeleton = {.bones = rig.bones, .count = rig.count};
    skeleton.scale = 2 * fit(&rig).scale;
    for (uint32_t joint = HEFT_JOINT_LEFT_UPPER_ARM; joint <= HEFT_JOINT_LEFT_HAND; joint++) {
        skeleton.names[joint] = rig.names[rig.joints[joint + 4]];
        skeleton.names[joint + 4] = rig.names[rig.joints[joint]];
    }
    skeleton.names[HEFT_JOINT_NECK] = skeleton.names[HEFT_JOINT_SPINE] = "";
    heft_humanoid humanoid;
    uint32_t missing = 0;
    assert_ok(heft_humanoid_init(&humanoid, &skeleton, &missing));
    assert_int_equal(humanoid.bones[HEFT_JOINT_LEFT_HAND], rig.joints[HEFT_JOINT_RIGHT_HAND]);
    assert_true(humanoid.bones[HEFT_JOINT_NECK] == HEFT_NO_BONE &&
                humanoid.bones[HEFT_JOINT_SPINE] == HEFT_NO_BONE);
    assert_near(humanoid.rig.offsets[HEFT_JOINT_HIPS].y,
                2 * fit(&rig).rig.offsets[HEFT_JOINT_HIPS].y, 1e-4);

    skeleton.names[HEFT_JOINT_HEAD] = "Skull";
    assert_int_equal(heft_humanoid_init(&humanoid, &skeleton, &missing), HEFT_ERROR_INDEX);
    assert_int_equal(missing, 1u << HEFT_JOINT_HEAD);
}

static void what_is_no_humanoid_is_refused(void **state) {
    (void)state;
    odd_rig rig;
    heft_humanoid humanoid;
    uint32_t missing = 0;
    odd_rig_make(&rig, 1, 2);
    // The last leg is left off.
    const uint32_t thigh = rig.joints[HEFT_JOINT_LEFT_THIGH] > rig.joints[HEFT_JOINT_RIGHT_THIGH]
                               ? HEFT_JOINT_LEFT_THIGH
                               : HEFT_JOINT_RIGHT_THIGH;
    assert_int_equal(
        heft_humanoid_init(
            &humanoid, &(heft_skeleton){.bones = rig.bones, .count = rig.joints[thigh]}, &missing),
        HEFT_ERROR_NOT_HUMANOID);
    assert_int_equal(missing & ~(1u << HEFT_JOINT_HIPS), 7u << thigh);

    // On all fours: the trunk is folded forward about the hips.
    const heft_vec3 hips = rig.bones[rig.joints[HEFT_JOINT_HIPS]].rest.position;
    const heft_vec3 across =
        heft_subtract(rig.bones[rig.joints[HEFT_JOINT_LEFT_THIGH]].rest.position,
                      rig.bones[rig.joints[HEFT_JOINT_RIGHT_THIGH]].rest.position);
    for (uint32_t joint = HEFT_JOINT_CHEST; joint < HEFT_JOINT_LEFT_THIGH; joint++) {
        heft_vec3 *at =
            &rig.bones[rig.joints[joint] == HEFT_NO_BONE ? 0 : rig.joints[joint]].rest.position;
        *at = heft_add(hips, heft_rotate(heft_quat_about(heft_normalize(across), 1.5f),
                                         heft_subtract(*at, hips)));
    }
    assert_int_equal(heft_humanoid_init(&humanoid,
                                        &(heft_skeleton){.bones = rig.bones, .count = rig.count},
                                        &missing),
                     HEFT_ERROR_NOT_HUMANOID);
    assert_int_equal(missing, 0);
}

// With no skin, only their names give the controls away. They lie under the floor.
static void controls_are_passed_over_with_no_skin(void **state) {
    (void)state;
    odd_rig rig;
    odd_rig_make(&rig, 2, 4);
    const heft_vec3 head = rig.bones[rig.joints[HEFT_JOINT_HEAD]].rest.position;
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t *arm = &rig.joints[HEFT_JOINT_LEFT_UPPER_ARM + 4 * side];
        rig.bones[arm[2]].name = side ? "Paw.R" : "Paw.L";
        rig.bones[rig.count++] =
            (heft_bone){side ? "Hand.R" : "Hand.L", 0, heft_transform_at(heft_scale(head, -0.7f))};
        for (uint32_t k = 0; k < 3; k++) {
            rig.bones[rig.count] = (heft_bone){
                "arm_fk", k ? rig.count - 1 : rig.bones[arm[0]].parent, rig.bones[arm[k]].rest};
            rig.count++;
        }
    }
    assert_memory_equal(fit(&rig).bones, rig.joints, sizeof rig.joints);
}

static void a_files_own_map_yields_to_the_users(void **state) {
    (void)state;
    odd_rig rig;
    odd_rig_make(&rig, ODD_RIG_SCHEMES - 1, 5);
    heft_skeleton skeleton = {.bones = rig.bones, .count = rig.count};
    const uint32_t twist = rig.bones[rig.joints[HEFT_JOINT_LEFT_HAND]].parent;
    skeleton.numbers[HEFT_JOINT_LEFT_HAND] = twist + 1;
    heft_humanoid humanoid;
    uint32_t missing = 0;
    assert_ok(heft_humanoid_init(&humanoid, &skeleton, NULL));
    assert_int_equal(humanoid.bones[HEFT_JOINT_LEFT_HAND], twist);
    skeleton.names[HEFT_JOINT_LEFT_HAND] = "#13";
    assert_ok(heft_humanoid_init(&humanoid, &skeleton, NULL));
    assert_int_equal(humanoid.bones[HEFT_JOINT_LEFT_HAND], 13);
    skeleton.names[HEFT_JOINT_LEFT_HAND] = "#99999999999";
    skeleton.numbers[HEFT_JOINT_HEAD] = rig.count + 1;
    assert_int_equal(heft_humanoid_init(&humanoid, &skeleton, &missing), HEFT_ERROR_INDEX);
    assert_int_equal(missing, 1u << HEFT_JOINT_HEAD | 1u << HEFT_JOINT_LEFT_HAND);
}

static void an_explanation_fits_any_buffer(void **state) {
    (void)state;
    odd_rig rig;
    odd_rig_make(&rig, 0, 3);
    char whole[512];
    char cut[8];
    heft_skeleton skeleton = {.bones = rig.bones, .count = rig.count};
    assert_int_equal(heft_humanoid_explain(&skeleton, whole, sizeof whole), 0);
    assert_string_equal(whole, "");
    skeleton.count = 2;
    const uint32_t length = heft_humanoid_explain(&skeleton, NULL, 0);
    assert_int_equal(heft_humanoid_explain(&skeleton, whole, sizeof whole), length);
    assert_int_equal(heft_humanoid_explain(&skeleton, cut, sizeof cut), length);
    assert_int_equal(strlen(whole), length);
    assert_string_equal(cut, "not a h");
}

// Any tree with any skin is fitted or refused, and what is refused is explained.
static void a_random_skeleton_is_fitted_or_explained(void **state) {
    (void)state;
    static const char *const names[] = {NULL,     "Head",   "Hand.L", "Forearm.L", "Forearm.R",
                                        "Shin.L", "Shin.R", "Thumb",  "IK",        "Thigh.R"};
    for (uint64_t seed = 0; seed < 1500; seed++) {
        heft_random random = heft_random_seed(seed);
        heft_bone bones[30];
        heft_skin_vertex vertices[30];
        for (uint32_t i = 0; i < 30; i++) {
            const uint32_t dice = heft_random_next(&random);
            const heft_vec3 at = {(float)(dice % 3), (float)(dice / 3 % 5), (float)(dice / 15 % 2)};
            bones[i] =
                (heft_bone){names[dice / 30 % 10], i ? heft_random_next(&random) % i : HEFT_NO_BONE,
                            heft_transform_at(at)};
            vertices[i] = (heft_skin_vertex){at, {dice / 300 % 30}, {(float)(i % 4)}};
        }
        const heft_skeleton skeleton = {.bones = bones,
                                        .count = 30,
                                        .skins = &(heft_skin){vertices, 30, 0},
                                        .skin_count = seed % 2};
        heft_humanoid humanoid;
        const heft_status status = heft_humanoid_init(&humanoid, &skeleton, NULL);
        if (status == HEFT_OK) {
            heft_transform posed[30];
            const heft_pose pose = heft_pose_rest(&humanoid.rig);
            assert_ok(heft_humanoid_write(&humanoid, bones, &pose, posed));
        }
        assert_int_equal(heft_humanoid_explain(&skeleton, NULL, 0) > 0,
                         status != HEFT_OK || humanoid.doubts != 0);
    }
}

static void a_bad_skin_is_refused(void **state) {
    (void)state;
    odd_rig rig;
    odd_rig_make(&rig, 0, 3);
    heft_humanoid humanoid;
    heft_skin_vertex vertex = {.bones = {rig.count}, .weights = {1}};
    heft_skeleton skeleton = {.bones = rig.bones, .count = rig.count, .skin_count = 1};
    assert_int_equal(heft_humanoid_init(&humanoid, &skeleton, NULL), HEFT_ERROR_NULL);
    skeleton.skins = &(heft_skin){&vertex, 1, 0};
    assert_int_equal(heft_humanoid_init(&humanoid, &skeleton, NULL), HEFT_ERROR_INDEX);
    vertex.weights[0] = -1;
    assert_int_equal(heft_humanoid_init(&humanoid, &skeleton, NULL), HEFT_ERROR_RANGE);
    vertex.weights[0] = NAN;
    assert_int_equal(heft_humanoid_init(&humanoid, &skeleton, NULL), HEFT_ERROR_NOT_FINITE);
    vertex.weights[0] = 0;
    assert_ok(heft_humanoid_init(&humanoid, &skeleton, NULL));
    assert_false(heft_humanoid_holds(&humanoid, &skeleton, 1));
}

static void bad_arguments_change_nothing(void **state) {
    (void)state;
    odd_rig rig;
    odd_rig_make(&rig, 0, 3);
    heft_humanoid humanoid = fit(&rig);
    const heft_humanoid kept = humanoid;
    heft_pose pose = heft_pose_rest(&humanoid.rig);
    heft_transform posed[ODD_RIG_BONES] = {0};
    const heft_skeleton good = {.bones = rig.bones, .count = rig.count};
    assert_int_equal(heft_humanoid_init(NULL, &good, NULL), HEFT_ERROR_NULL);
    assert_int_equal(heft_humanoid_init(&humanoid, &(heft_skeleton){.count = 3}, NULL),
                     HEFT_ERROR_NULL);
    assert_int_equal(heft_humanoid_init(&humanoid, &(heft_skeleton){.bones = rig.bones}, NULL),
                     HEFT_ERROR_NOT_HUMANOID);
    assert_int_equal(
        heft_humanoid_init(&humanoid,
                           &(heft_skeleton){.bones = rig.bones, .count = HEFT_MAX_BONES + 1}, NULL),
        HEFT_ERROR_LIMIT);
    assert_int_equal(
        heft_humanoid_init(
            &humanoid, &(heft_skeleton){.bones = rig.bones, .count = rig.count, .scale = INFINITY},
            NULL),
        HEFT_ERROR_NOT_FINITE);
    assert_int_equal(
        heft_humanoid_init(&humanoid,
                           &(heft_skeleton){.bones = rig.bones, .count = rig.count, .scale = 1e6f},
                           NULL),
        HEFT_ERROR_RANGE);
    assert_int_equal(heft_humanoid_write(&humanoid, rig.bones, NULL, posed), HEFT_ERROR_NULL);
    assert_int_equal(heft_humanoid_write(&(heft_humanoid){0}, rig.bones, &pose, posed),
                     HEFT_ERROR_STATE);
    assert_int_equal(heft_humanoid_read(&humanoid, NULL, &pose), HEFT_ERROR_NULL);
    assert_int_equal(heft_humanoid_read(&humanoid, posed, &pose), HEFT_ERROR_RANGE);
    posed[0].position.x = rig.bones[4].rest.position.y = NAN;
    assert_int_equal(heft_humanoid_read(&humanoid, posed, &pose), HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_humanoid_write(&humanoid, rig.bones, &pose, posed),
                     HEFT_ERROR_NOT_FINITE);
    assert_int_equal(heft_humanoid_init(&humanoid, &good, NULL), HEFT_ERROR_NOT_FINITE);
    rig.bones[2].parent = 2;
    assert_int_equal(heft_humanoid_init(&humanoid, &good, NULL), HEFT_ERROR_INDEX);
    assert_memory_equal(&humanoid, &kept, sizeof kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scheme_and_shape_is_found),
        cmocka_unit_test(names_alone_are_enough),
        cmocka_unit_test(any_rig_hangs_by_its_own_hands_and_reads_back),
        cmocka_unit_test(a_map_overrides_the_guess),
        cmocka_unit_test(what_is_no_humanoid_is_refused),
        cmocka_unit_test(controls_are_passed_over_with_no_skin),
        cmocka_unit_test(a_files_own_map_yields_to_the_users),
        cmocka_unit_test(an_explanation_fits_any_buffer),
        cmocka_unit_test(a_random_skeleton_is_fitted_or_explained),
        cmocka_unit_test(a_bad_skin_is_refused),
        cmocka_unit_test(bad_arguments_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
