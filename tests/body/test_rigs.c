// Rigs as artists leave them. Each is made here by changing a sound one, and must come out as the
// same body.
#include "audit.h"
#include "puppet.h"

#include "base/assets.h"
#include "support/corpus.h"
#include "support/scratch.h"

#include <jansson.h>
#include <string.h>

#define TWIN 4 // from a left joint to the right one
#define BIT(joint) (1u << HEFT_JOINT_##joint)
#define HANDS (BIT(LEFT_HAND) | BIT(RIGHT_HAND))
#define FEET (BIT(LEFT_FOOT) | BIT(RIGHT_FOOT))

static void remove_below(puppet *p, uint32_t left) {
    for (uint32_t bone = p->count; bone-- > 0;) {
        for (uint32_t joint = left; joint <= left + TWIN && !p->bones[bone].gone; joint += TWIN) {
            if (bone != p->joints[joint] && puppet_is_under(p, bone, p->joints[joint])) {
                puppet_remove_bone(p, bone);
            }
        }
    }
}

static void remove_hands(puppet *p) {
    remove_below(p, HEFT_JOINT_LEFT_FOREARM);
}

static void remove_feet(puppet *p) {
    remove_below(p, HEFT_JOINT_LEFT_SHIN);
}

static void hang_fingers_from_forearms(puppet *p) {
    puppet_remove_bone(p, p->joints[HEFT_JOINT_LEFT_HAND]);
    puppet_remove_bone(p, p->joints[HEFT_JOINT_RIGHT_HAND]);
}

static void remove_chest(puppet *p) {
    puppet_remove_bone(p, p->joints[HEFT_JOINT_CHEST]);
}

static void remove_whole_spine(puppet *p) {
    for (uint32_t bone = p->joints[HEFT_JOINT_CHEST]; bone != p->joints[HEFT_JOINT_HIPS];
         bone = p->bones[bone].parent) {
        puppet_remove_bone(p, bone);
    }
}

static void rename_bones(puppet *p) {
    for (uint32_t i = 0; i < p->count; i++) {
        snprintf(p->bones[i].name, sizeof p->bones[i].name, "Knochen.%03u", i);
    }
}

static void name_all_alike(puppet *p) {
    for (uint32_t i = 0; i < p->count; i++) {
        snprintf(p->bones[i].name, sizeof p->bones[i].name, "Bone");
    }
}

static void name_joint(puppet *p, uint32_t joint, const char *name) {
    if (p->joints[joint] != HEFT_NO_BONE) {
        snprintf(p->bones[p->joints[joint]].name, sizeof p->bones->name, "%s", name);
    }
}

static void exchange_sides(puppet *p) {
    for (uint32_t joint = HEFT_JOINT_LEFT_SHOULDER; joint < HEFT_JOINT_COUNT; joint++) {
        const bool left = (joint - HEFT_JOINT_LEFT_SHOULDER) / TWIN % 2 == 0;
        name_joint(p, joint, heft_joint_name(left ? joint + TWIN : joint - TWIN));
    }
}

static void mirror_root(puppet *p) {
    p->root_scale.x = -1;
}

static void invert_root(puppet *p) {
    p->root_scale = heft_v3(-1, -1, -1);
}

// Copies of each limb with no skin, which come first in the file's names: one beside the limb under
// its very names, a longer one, and a target and a pole on the root.
static void add_controls(puppet *p) {
    static const uint32_t limbs[] = {HEFT_JOINT_LEFT_UPPER_ARM, HEFT_JOINT_RIGHT_UPPER_ARM,
                                     HEFT_JOINT_LEFT_THIGH, HEFT_JOINT_RIGHT_THIGH};
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t *limb = &p->joints[limbs[i]];
        uint32_t same = p->bones[limb[0]].parent;
        uint32_t longer = same;
        for (uint32_t k = 0; k < 3; k++) {
            const heft_vec3 place = p->bones[limb[k]].place;
            same = puppet_add_bone(p, heft_joint_name(limbs[i] + k), same, place);
            longer =
                puppet_add_bone(p, "IK", longer, heft_lerp(p->bones[limb[0]].place, place, 1.3f));
        }
        const heft_vec3 end = p->bones[limb[2]].place;
        puppet_add_bone(p, "Pole", puppet_add_bone(p, "Target", HEFT_NO_BONE, end),
                        heft_scale(end, 2));
    }
}

// The hands are called fists, and the bones called hands are controls far below the floor.
static void name_fists(puppet *p) {
    name_joint(p, HEFT_JOINT_LEFT_HAND, "Fist.L");
    name_joint(p, HEFT_JOINT_RIGHT_HAND, "Fist.R");
    puppet_add_bone(p, "Hand.L", HEFT_NO_BONE, heft_v3(0.3f, -1.1f, 0));
    puppet_add_bone(p, "Hand.R", HEFT_NO_BONE, heft_v3(-0.3f, -1.1f, 0));
}

static void hang_feet_from_root(puppet *p) {
    p->bones[p->joints[HEFT_JOINT_LEFT_FOOT]].parent = HEFT_NO_BONE;
    p->bones[p->joints[HEFT_JOINT_RIGHT_FOOT]].parent = HEFT_NO_BONE;
}

// As Rigify does: the tree is of bones with no skin, and each carries a copy that has it. The
// trunk's copies are a chain apart.
static void skin_to_copies(puppet *p) {
    const uint32_t count = p->count;
    uint32_t copies[PUPPET_BONES];
    for (uint32_t i = 0; i < count; i++) {
        const puppet_bone bone = p->bones[i];
        const bool trunk = puppet_is_under(p, p->joints[HEFT_JOINT_HEAD], i);
        const uint32_t above = bone.parent == HEFT_NO_BONE ? HEFT_NO_BONE : copies[bone.parent];
        copies[i] = puppet_add_bone(p, "", trunk ? above : i, bone.place);
        p->bones[copies[i]].gone = bone.gone;
        snprintf(p->bones[copies[i]].name, sizeof bone.name, "DEF-%.50s", bone.name);
        snprintf(p->bones[i].name, sizeof bone.name, "ORG-%.50s", bone.name);
    }
    for (uint32_t i = 0; i < 4 * p->mesh.vertex_count; i++) {
        uint16_t *joint = &p->mesh.skin[i / 4].joints[i % 4];
        *joint = *joint < count ? (uint16_t)copies[*joint] : 0;
    }
}

typedef struct change {
    const char *name;
    void (*make)(puppet *p);
    uint32_t made_up; // the joints that may then be elsewhere
    float shift;      // m that a made-up joint, as it turns, may move a bone toward its parent
} change;

#define COMMON_CHANGES 7

static const change changes[] = {
    {"hands removed", remove_hands, HANDS},
    {"chest removed", remove_chest, 0},
    {"bones renamed", rename_bones, 0},
    {"all named alike", name_all_alike, 0},
    {"sides exchanged", exchange_sides, 0},
    {"root mirrored", mirror_root, 0},
    {"controls added", add_controls, 0},
    {"root inverted", invert_root, 0},
    {"fingers on forearms", hang_fingers_from_forearms, HANDS, 0.16f},
    {"whole spine removed", remove_whole_spine, 0, 0.06f},
    {"feet removed", remove_feet, FEET},
    {"feet on the root", hang_feet_from_root, 0},
    {"fists", name_fists, 0},
    {"skinned to copies", skin_to_copies, 0},
};

static character_kind *load(const char *path) {
    failure error;
    character_kind *kind = character_kind_load(path, &error);
    if (!kind) {
        fail_msg("%s", error.text);
    }
    return kind;
}

// The bounds of the skin as it is drawn, in a stride with one arm raised.
static mesh_bounds drawn_bounds(const character_kind *kind) {
    heft_pose pose = heft_pose_rest(&kind->humanoid.rig);
    pose.root.position.x = 10;
    pose.rotations[HEFT_JOINT_RIGHT_UPPER_ARM] = heft_quat_about(heft_v3(0, 0, 1), 1.5f);
    float(*matrices)[16] = memory_take(kind->model.joints.count, sizeof *matrices);
    kind_skin(kind, &pose, matrices);
    const mesh *m = &kind->model.mesh;
    mesh_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    float volume = 0;
    for (uint32_t i = 0; i < m->triangle_count; i++) {
        heft_vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = heft_subtract(kind_skinned_point(m, m->indices[3 * i + k], matrices),
                                       heft_add(pose.root.position, pose.hips));
            mesh_bounds_widen(&bounds, heft_add(corners[k], pose.hips));
        }
        volume += heft_dot(corners[0], heft_cross(corners[1], corners[2]));
    }
    assert_at_least(volume, 0); // it is not inside out
    free(matrices);
    return bounds;
}

// The same limbs, facing the same way, with the same skin on them and nothing more.
static void expect_same_body(const character_kind *was, const character_kind *now,
                             uint32_t made_up) {
    const uint32_t compared = BIT(HEAD) | BIT(LEFT_UPPER_ARM) | BIT(LEFT_FOREARM) |
                              BIT(RIGHT_UPPER_ARM) | BIT(RIGHT_FOREARM) | BIT(LEFT_THIGH) |
                              BIT(LEFT_SHIN) | BIT(RIGHT_THIGH) | BIT(RIGHT_SHIN) | HANDS | FEET;
    const heft_pose before = heft_pose_rest(&was->humanoid.rig);
    const heft_pose after = heft_pose_rest(&now->humanoid.rig);
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        const float gap =
            heft_distance(heft_pose_joint(&now->humanoid.rig, &after, joint).position,
                          heft_pose_joint(&was->humanoid.rig, &before, joint).position);
        if ((compared >> joint & 1u) && gap > (made_up >> joint & 1u ? 0.16f : 0.05f)) {
            fail_msg("%s is %.3f m off", heft_joint_name(joint), (double)gap);
        }
    }
    assert_near_point(heft_pose_grip(&now->humanoid.rig, &after, HEFT_RIGHT).position,
                      heft_pose_grip(&was->humanoid.rig, &before, HEFT_RIGHT).position, 0.08);
    const mesh_bounds a = drawn_bounds(was);
    const mesh_bounds b = drawn_bounds(now);
    assert_near_point(b.low, a.low, 0.1);
    assert_near_point(b.high, a.high, 0.1);
    assert_near(b.low.y, a.low.y, 0.02);
    assert_int_equal(now->model.mesh.triangle_count, was->model.mesh.triangle_count);
    assert_int_equal(now->humanoid.doubts, 0);
}

static void expect_plays_the_tour(const char *path, float grip, float shift) {
    audit a = {0};
    game g;
    failure error;
    char *tour = asset_path(ASSET_TOUR);
    assert_true(game_open(&g, tour, NULL, &(sim_options){.character = path, .hz = 30}, &error));
    free(tour);
    audit_game(&a, &g, "tour");
    game_close(&g);
    assert_at_least(a.grips, 30);
    assert_at_least(a.plants, 20);
    assert_at_most(a.worst[FAULT_GRIP], grip);
    assert_at_most(a.worst[FAULT_SLIDE], 0.02);
    assert_at_most(a.worst[FAULT_HOVER], 0.02);
    assert_at_most(a.worst[FAULT_BACKWARD], 1e-3);
    assert_at_most(a.worst[FAULT_STRETCH], shift + 1e-4f);
}

// Each change is tried alone, and again with no names to go by. Only the first few, unless it
// `plays`.
static void try_changes(const char *path, bool plays) {
    puppet *p = puppet_open(path);
    character_kind *was = load(puppet_save(p));
    assert_near(drawn_bounds(was).low.y, 0, 0.02);
    puppet_free(p);
    for (size_t i = 0; i < (plays ? COUNT_OF(changes) : COMMON_CHANGES); i++) {
        p = puppet_open(path);
        changes[i].make(p);
        for (int nameless = 0; nameless < 2; nameless++) {
            print_message("%s%s\n", changes[i].name, nameless ? ", with no names" : "");
            character_kind *now = load(puppet_save(p));
            expect_same_body(was, now, changes[i].made_up);
            character_kind_free(now);
            if (plays && !nameless) {
                expect_plays_the_tour("puppet.gltf", 0.02f, changes[i].shift);
            }
            name_all_alike(p);
        }
        puppet_free(p);
    }
    character_kind_free(was);
}

static void the_hero_survives_each_change(void **state) {
    (void)state;
    try_changes(NULL, true);
}

#define CORPUS_TEST(name, file)                                       \
    static void name(void **state) {                                  \
        (void)state;                                                  \
        try_changes(corpus_file("rigs", file), getenv("HEFT_SWEEP")); \
    }

CORPUS_TEST(cesium_man_survives_each_change, "cesium_man.gltf")
CORPUS_TEST(the_knight_survives_each_change, "kaykit_knight.glb")
CORPUS_TEST(the_male_survives_each_change, "m2m_male.glb")
CORPUS_TEST(the_mannequin_survives_each_change, "m2m_human_anims.glb")

static void the_robot_plays_with_its_names_or_none(void **state) {
    (void)state;
    const char *path = corpus_file("models", "robot.glb");
    character_kind *named = load(path);
    assert_string_equal(named->bones[named->humanoid.bones[HEFT_JOINT_LEFT_FOOT]].name, "Foot.L");
    assert_int_equal(named->humanoid.finger_counts[HEFT_RIGHT], 8);
    // Its forearm is twice its upper arm, so the hand cannot fold in to the shoulder in a climb.
    expect_plays_the_tour(path, 0.07f, 0.3f);
    puppet *p = puppet_open(path);
    name_all_alike(p);
    character_kind *nameless = load(puppet_save(p));
    expect_same_body(named, nameless, 0);
    assert_int_equal(nameless->model.mesh.triangle_count, p->mesh.triangle_count);
    character_kind_free(named);
    character_kind_free(nameless);
    puppet_free(p);
}

static void a_skinned_weapon_is_hidden(void **state) {
    (void)state;
    static const struct {
        const char *bone; // its own, or null for the hand's
        float length;
        bool own_mesh, loose, hidden;
    } cases[] = {
        {NULL, 0.9f, true, false, true},      {NULL, 0.25f, true, false, true},
        {"Bone.9", 0.9f, false, false, true}, {"Pistol", 0.2f, false, false, true},
        {"Bone.9", 0.9f, true, true, true},   {NULL, 0.03f, true, false, false}, // a ring
        {NULL, 0.9f, false, false, true},     {NULL, 0.3f, false, false, true},
        {"Bone.9", 0.3f, false, false, true}, {NULL, 0.12f, false, false, false}, // a claw
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        puppet *p = puppet_open(NULL);
        const uint32_t bare = p->mesh.triangle_count;
        const uint32_t hand = p->joints[HEFT_JOINT_LEFT_HAND];
        const heft_vec3 palm = heft_add(p->bones[hand].place, heft_v3(-0.04f, -0.07f, 0));
        const uint32_t bone =
            cases[i].bone
                ? puppet_add_bone(p, cases[i].bone, cases[i].loose ? HEFT_NO_BONE : hand, palm)
                : hand;
        puppet_add_spike(p, bone, palm, heft_add(palm, heft_v3(0, 0, -cases[i].length)),
                         cases[i].own_mesh);
        character_kind *kind = load(puppet_save(p));
        assert_int_equal(kind->model.mesh.triangle_count, cases[i].hidden ? bare : bare + 4);
        assert_near(kind->humanoid.rig.palms[HEFT_LEFT].y, -0.09, 0.015);
        character_kind_free(kind);
        puppet_free(p);
    }
}

// A box on a hand's own bone. `at` is from its wrist, and is mirrored for the left.
static void add_to_hand(puppet *p, heft_side side, heft_vec3 at, heft_vec3 size) {
    const uint32_t hand =
        p->joints[side == HEFT_LEFT ? HEFT_JOINT_LEFT_HAND : HEFT_JOINT_RIGHT_HAND];
    at.x *= side == HEFT_LEFT ? -1.0f : 1.0f;
    puppet_add_box(p, hand, heft_add(p->bones[hand].place, at), size);
}

// A pommel, a grip, a guard and a blade.
static void add_sword(puppet *p, heft_side side) {
    add_to_hand(p, side, heft_v3(0.05f, -0.1f, 0.1f), heft_v3(0.05f, 0.05f, 0.05f));
    add_to_hand(p, side, heft_v3(0.05f, -0.1f, 0), heft_v3(0.03f, 0.03f, 0.16f));
    add_to_hand(p, side, heft_v3(0.05f, -0.1f, -0.09f), heft_v3(0.04f, 0.2f, 0.03f));
    add_to_hand(p, side, heft_v3(0.05f, -0.1f, -0.5f), heft_v3(0.01f, 0.06f, 0.8f));
}

static void add_gauntlet(puppet *p, heft_side side, float size) {
    add_to_hand(p, side, heft_scale(heft_v3(0.2f, -0.4f, 0), size), heft_v3(size, size, size));
}

static void expect_triangles(puppet *p, uint32_t count) {
    character_kind *kind = load(puppet_save(p));
    assert_int_equal(kind->model.mesh.triangle_count, count);
    character_kind_free(kind);
    puppet_free(p);
}

static void a_weapon_on_the_hands_own_bone_is_hidden_whole(void **state) {
    (void)state;
    puppet *p = puppet_open(NULL);
    const uint32_t bare = p->mesh.triangle_count;
    character_kind *unarmed = load(puppet_save(p));
    add_sword(p, HEFT_RIGHT);
    add_to_hand(p, HEFT_LEFT, heft_v3(0.05f, -0.1f, 0.02f), heft_v3(0.6f, 0.7f, 0.03f)); // a shield
    character_kind *armed = load(puppet_save(p));
    assert_int_equal(armed->model.mesh.triangle_count, bare);
    assert_near_point(armed->humanoid.rig.palms[HEFT_RIGHT],
                      unarmed->humanoid.rig.palms[HEFT_RIGHT], 1e-5);
    assert_near(armed->humanoid.rig.hand_thickness, unarmed->humanoid.rig.hand_thickness, 1e-5);
    character_kind_free(armed);
    character_kind_free(unarmed);
    scratch_write("puppet.heft.json", "{\"hide\": []}");
    expect_triangles(p, p->mesh.triangle_count);
}

static void rigid_hands_stay_when_a_weapon_goes(void **state) {
    (void)state;
    // Palms and fingers that are loose parts on one bone, with a gauntlet on the sword's side.
    for (int gauntlet = 0; gauntlet < 2; gauntlet++) {
        puppet *p = puppet_open(NULL);
        remove_below(p, HEFT_JOINT_LEFT_HAND);
        if (gauntlet) {
            add_gauntlet(p, HEFT_RIGHT, 0.25f);
        }
        const uint32_t bare = p->mesh.triangle_count;
        add_sword(p, HEFT_RIGHT);
        expect_triangles(p, bare);
    }

    puppet *giant = puppet_open(NULL);
    add_gauntlet(giant, HEFT_LEFT, 0.7f);
    expect_triangles(giant, giant->mesh.triangle_count);

    // Alike on both hands, they could be claws or feathers.
    puppet *clawed = puppet_open(NULL);
    add_sword(clawed, HEFT_LEFT);
    add_sword(clawed, HEFT_RIGHT);
    expect_triangles(clawed, clawed->mesh.triangle_count);

    // The arm ends in a blade: its hand's skin has shrunk to the wrist.
    puppet *maimed = puppet_open(NULL);
    const uint32_t hand = maimed->joints[HEFT_JOINT_RIGHT_HAND];
    for (uint32_t i = 0; i < maimed->mesh.vertex_count; i++) {
        if (puppet_is_under(maimed, maimed->mesh.skin[i].joints[0], hand)) {
            heft_vec3 *position = &maimed->mesh.vertices[i].position;
            *position = heft_lerp(maimed->bones[hand].place, *position, 0.1f);
        }
    }
    add_sword(maimed, HEFT_RIGHT);
    expect_triangles(maimed, maimed->mesh.triangle_count);
}

static void a_mesh_of_a_fist_and_its_sword_keeps_the_fist(void **state) {
    (void)state;
    for (int rigid = 0; rigid < 2; rigid++) {
        puppet *p = puppet_open(NULL);
        const uint32_t hand = p->joints[HEFT_JOINT_RIGHT_HAND];
        for (uint32_t i = 0; i < p->mesh.vertex_count; i++) {
            if (puppet_is_under(p, p->mesh.skin[i].joints[0], hand)) {
                p->mesh.vertices[i].position = p->bones[hand].place;
                p->mesh.skin[i] = (mesh_skin){{(uint16_t)p->bones[hand].parent}, {1}};
            }
        }
        p->parts[p->part_count].rigid = rigid;
        p->parts[p->part_count++].first_triangle = p->mesh.triangle_count;
        add_gauntlet(p, HEFT_RIGHT, 0.15f);
        const uint32_t bare = p->mesh.triangle_count;
        add_sword(p, HEFT_RIGHT);
        expect_triangles(p, bare);
    }
}

static void public_rigs_lose_an_added_sword_and_nothing_else(void **state) {
    (void)state;
    static const char *const files[] = {"cesium_man.gltf", "m2m_male.glb", "m2m_human_anims.glb"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        puppet *p = puppet_open(corpus_file("rigs", files[i]));
        const uint32_t bare = p->mesh.triangle_count;
        const uint32_t hand = p->joints[HEFT_JOINT_RIGHT_HAND];
        const heft_vec3 wrist = p->bones[hand].place;
        const heft_vec3 palm = heft_lerp(p->bones[p->bones[hand].parent].place, wrist, 1.3f);
        puppet_add_spike(p, hand, palm, heft_add(palm, heft_v3(0, 0, 0.8f)), false);
        expect_triangles(p, bare);
    }
}

static void only_a_loaded_brute_loses_its_club(void **state) {
    (void)state;
    character_kind *brute = character_kind_brute();
    failure error;
    assert_true(model_save(&brute->model, "brute.glb", &error));
    character_kind *loaded = load("brute.glb");
    const uint32_t club = 8 * 2 * 7 + 10 * 2 * 4; // 8 rings of 7 sides, and 10 studs of 4
    assert_int_equal(loaded->model.mesh.triangle_count + club, brute->model.mesh.triangle_count);
    character_kind_free(loaded);
    character_kind_free(brute);
}

// Long wings outdo the arms, and nothing is named.
static puppet *winged_hero(void) {
    puppet *p = puppet_open(NULL);
    for (int out = -1; out <= 1; out += 2) {
        uint32_t bone = p->joints[HEFT_JOINT_CHEST];
        for (int k = 0; k < 3; k++) {
            const heft_vec3 at = {(float)out * (0.1f + 0.35f * (float)k), 1.4f, 0.15f};
            bone = puppet_add_bone(p, "", bone, at);
            puppet_add_spike(p, bone, at, heft_add(at, heft_v3(0, -0.1f, 0)), false);
        }
    }
    name_all_alike(p);
    return p;
}

static void a_doubt_is_told_with_the_map_that_settles_it(void **state) {
    (void)state;
    puppet *p = winged_hero();
    character_kind *kind = load(puppet_save(p));
    assert_int_equal(kind->humanoid.doubts, BIT(LEFT_UPPER_ARM) | BIT(RIGHT_UPPER_ARM));
    const char *warning = kind->model.warnings.items[kind->model.warnings.count - 1];
    assert_contains(warning, "unsure of left_upper_arm, right_upper_arm: another pair of limbs");
    char map[256];
    snprintf(map, sizeof map, "{%s}", strstr(warning, "\"bones\""));
    scratch_write("puppet.heft.json", map);
    character_kind *confirmed = load("puppet.gltf");
    assert_int_equal(confirmed->humanoid.doubts, 0);
    assert_memory_equal(confirmed->humanoid.bones, kind->humanoid.bones, sizeof p->joints);

    name_joint(p, HEFT_JOINT_LEFT_UPPER_ARM, "A");
    name_joint(p, HEFT_JOINT_RIGHT_UPPER_ARM, "B");
    scratch_write("puppet.heft.json",
                  "{\"bones\": {\"left_upper_arm\": \"A\", \"right_upper_arm\": \"B\"}}");
    character_kind *corrected = load(puppet_save(p));
    assert_near(corrected->humanoid.rig.offsets[HEFT_JOINT_LEFT_HAND].y, -0.27, 0.03);
    character_kind_free(kind);
    character_kind_free(confirmed);
    character_kind_free(corrected);
    puppet_free(p);
}

static void an_implausible_guess_is_refused(void **state) {
    (void)state;
    puppet *p = puppet_open(NULL);
    p->bones[p->joints[HEFT_JOINT_RIGHT_HAND]].place.y = -1.1f;
    failure error;
    assert_null(character_kind_load(puppet_save(p), &error));
    assert_contains(error.text, "the bone found for right_hand is out of all proportion");
    assert_contains(error.text, "\"bones\": {\"right_hand\": \"right_hand\"}");
    puppet_free(p);
}

static void a_vrm_files_own_map_is_used(void **state) {
    (void)state;
    static const char *const formats[] = {
        "{\"VRMC_vrm\": {\"humanoid\": {\"humanBones\": {\"hips\": {\"node\": 0}, "
        "\"leftUpperArm\": {\"node\": %u}, "
        "\"rightUpperArm\": {\"node\": %u}}}}}",
        "{\"VRM\": {\"humanoid\": {\"humanBones\": [{\"bone\": \"hips\", \"node\": 0}, "
        "{\"bone\": \"leftUpperArm\", \"node\": %u}, "
        "{\"bone\": \"rightUpperArm\", \"node\": %u}]}}}"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        puppet *p = winged_hero();
        json_t *text = json_sprintf(formats[i], p->joints[HEFT_JOINT_LEFT_UPPER_ARM],
                                    p->joints[HEFT_JOINT_RIGHT_UPPER_ARM]);
        p->extensions = json_string_value(text);
        character_kind *kind = load(puppet_save(p));
        assert_int_equal(kind->humanoid.doubts, 0);
        assert_near(kind->humanoid.rig.offsets[HEFT_JOINT_LEFT_HAND].y, -0.27, 0.03);
        character_kind_free(kind);
        json_decref(text);
        puppet_free(p);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_hero_survives_each_change),
        SCRATCH_TEST(cesium_man_survives_each_change),
        SCRATCH_TEST(the_knight_survives_each_change),
        SCRATCH_TEST(the_male_survives_each_change),
        SCRATCH_TEST(the_mannequin_survives_each_change),
        SCRATCH_TEST(the_robot_plays_with_its_names_or_none),
        SCRATCH_TEST(a_skinned_weapon_is_hidden),
        SCRATCH_TEST(a_weapon_on_the_hands_own_bone_is_hidden_whole),
        SCRATCH_TEST(rigid_hands_stay_when_a_weapon_goes),
        SCRATCH_TEST(a_mesh_of_a_fist_and_its_sword_keeps_the_fist),
        SCRATCH_TEST(public_rigs_lose_an_added_sword_and_nothing_else),
        SCRATCH_TEST(only_a_loaded_brute_loses_its_club),
        SCRATCH_TEST(a_doubt_is_told_with_the_map_that_settles_it),
        SCRATCH_TEST(an_implausible_guess_is_refused),
        SCRATCH_TEST(a_vrm_files_own_map_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
