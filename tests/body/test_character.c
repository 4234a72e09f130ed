// Loading characters, their maps and their own clips.
#include "knight.h"

#include "character/clips.h"
#include "rehearsal/rehearsal.h"
#include "support/corpus.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <heft/ik.h>
#include <jansson.h>
#include <string.h>

static const char *refusal_of(const char *path) {
    static failure error;
    assert_null(character_kind_load(path, &error));
    return error.text;
}

static void open_scene(game *g, const char *name, const char *path, uint32_t hz) {
    uint32_t i = 0;
    while (strcmp(rehearsal_at(i)->name, name) != 0) {
        i++;
    }
    failure error;
    if (!rehearsal_open(g, rehearsal_at(i), &(sim_options){.character = path, .hz = hz}, &error)) {
        fail_msg("%s", error.text);
    }
}

static void a_model_with_no_skeleton_says_so(void **state) {
    (void)state;
    scratch_write("rock.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const command_result *result = scratch_run("heft sim rock.obj --character rock.obj");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "rock.obj: the model has no skeleton");
}

// One triangle, skinned to a spine and a head.
static void a_model_that_is_no_humanoid_says_what_it_lacks(void **state) {
    (void)state;
    const struct {
        float positions[9], weights[12];
        uint8_t joints[12];
        float binds[2][16];
    } data = {{0, 0, 0, 1, 0, 0, 0, 1, 0},
              {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
              {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0},
              {{[0] = 1, [5] = 1, [10] = 1, [15] = 1},
               {[0] = 1, [5] = 1, [10] = 1, [13] = -1, [15] = 1}}};
    scratch_write_bytes("snake.bin", &data, sizeof data);
    scratch_write(
        "snake.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0, 1]}],"
        "\"nodes\": [{\"mesh\": 0, \"skin\": 0}, {\"name\": \"Spine\", \"children\": [2]},"
        " {\"name\": \"Head\", \"translation\": [0, 1, 0]}], \"skins\": [{\"joints\": [1, 2], "
        "\"inverseBindMatrices\": 3}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"WEIGHTS_0\": 1, "
        "\"JOINTS_0\": 2}}]}],"
        "\"buffers\": [{\"uri\": \"snake.bin\", \"byteLength\": 224}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 224}], \"accessors\": ["
        "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"
        "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3, \"type\": "
        "\"VEC4\"},"
        "{\"bufferView\": 0, \"byteOffset\": 84, \"componentType\": 5121, \"count\": 3, \"type\": "
        "\"VEC4\"},"
        "{\"bufferView\": 0, \"byteOffset\": 96, \"componentType\": 5126, \"count\": 2, \"type\": "
        "\"MAT4\"}]}");
    const char *text = refusal_of("snake.gltf");
    assert_contains(
        text, "snake.gltf: not a humanoid: no bone was found for hips, chest, left_upper_arm");
    assert_contains(text, "right_foot");
    scratch_write("snake.heft.json", "{\"bones\": {\"hips\": \"Spin\"}}");
    assert_contains(refusal_of("snake.gltf"),
                    "\"Spin\" for hips, but the model has no such bone; the nearest is \"Spine\"");
}

static void a_bad_map_names_the_place_and_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{}", "a.json: \"model\" is missing"},
        {"{\"model\": \"gone.glb\"}", "gone.glb"},
        {"{\n\"clips\": {\"rn\": \"Run\"}}", "a.json:2:"},
        {"{\"clips\": {\"rn\": \"Run\"}}", "run"},
        {"{\"clips\": {\"run\": {\"from\": 1}}}", "\"clip\" is missing"},
        {"{\"bones\": {\"left_arm\": \"A\"}}", "left_arm"},
        {"{\"height\": 180}", "height"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("a.json", cases[i][0]);
        assert_contains(refusal_of("a.json"), cases[i][1]);
    }
    size_t size = 0;
    char *whole = scratch_read(HEFT_SOURCE_DIR "/tests/body/knight.heft.json", &size);
    for (size_t cut = 0; cut < size; cut++) {
        scratch_write_bytes("a.json", whole, cut);
        assert_contains(refusal_of("a.json"), "a.json");
    }
    free(whole);
}

static void a_map_that_does_not_fit_its_model_says_so(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"model\": \"knight.glb\", \"clips\": {\"run\": \"Runing_A\"}}",
         "clips.run: the model has no clip \"Runing_A\"; the nearest is \"Running_A\""},
        {"{\"model\": \"knight.glb\", \"clips\": {\"throw\": {\"clip\": \"Throw\", \"event\": 2}}}",
         "\"event\" must be"},
        {"{\"model\": \"knight.glb\", \"clips\": {\"throw\": {\"clip\": \"Throw\", \"to\": 2}}}",
         "within the 1.37 s"},
        {"{\"model\": \"knight.glb\", \"hide\": [\"Knight_Cap\"]}",
         "the nearest is \"Knight_Cape\""},
    };
    knight_with_map();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("a.json", cases[i][0]);
        assert_contains(refusal_of("a.json"), cases[i][1]);
    }
}

static uint32_t triangles_of(const character_kind *kind, const char *part) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < kind->model.parts.count; i++) {
        count += strcmp(kind->model.parts.items[i].name, part) == 0
                     ? kind->model.parts.items[i].triangle_count
                     : 0;
    }
    return count;
}

static void a_rigs_own_weapons_are_hidden_unless_the_map_chooses(void **state) {
    (void)state;
    failure error;
    character_kind *usual = character_kind_load(knight_with_map(), &error);
    scratch_write("a.json",
                  "{\"model\": \"knight.glb\", \"hide\": [\"Knight_Helmet\"], \"height\": 0.9}");
    character_kind *chosen = character_kind_load("a.json", &error);
    assert_true(triangles_of(usual, "1H_Sword") == 0 && triangles_of(usual, "Knight_Helmet") > 0);
    assert_true(triangles_of(chosen, "1H_Sword") > 0 && triangles_of(chosen, "Knight_Helmet") == 0);
    assert_near(chosen->humanoid.scale, 0.5f * usual->humanoid.scale, 1e-5);
    assert_int_equal(usual->model.textures.count, 1);
    character_kind_free(usual);
    character_kind_free(chosen);
}

// The largest turn between the right upper arm as it is drawn and as the track's clip has it.
static float distance_from_clip(const character *figure, const heft_clip_track *track,
                                heft_clip_slot expected) {
    assert_int_equal(track->slot, expected);
    const heft_pose clip =
        clips_sample(figure->kind, figure->kind->clips.clips[expected].number, track->time);
    const uint32_t arm = HEFT_JOINT_RIGHT_UPPER_ARM;
    return angle_between(figure->animator.pose.rotations[arm], clip.rotations[arm]);
}

static void the_knight_runs_and_rolls_with_its_own_clips(void **state) {
    (void)state;
    game g;
    open_scene(&g, "roll", knight_with_map(), 60);
    const character *figure = &g.sim->figure;
    while (sim_time(g.sim) < 2) {
        sim_step_script(g.sim);
        const double time = sim_time(g.sim);
        if (time > 0.9 && time < 1.05) {
            assert_at_most(distance_from_clip(figure, &figure->tracks.body, HEFT_CLIP_ROLL), 0.02);
            assert_at_most(heft_length(heft_flatten(figure->animator.pose.hips)), 0.3);
        } else if (time > 1.6) {
            assert_at_most(distance_from_clip(figure, &figure->tracks.body, HEFT_CLIP_RUN), 0.02);
        }
    }
    game_close(&g);
}

// The script presses fire at 0.7 s, and the map has the release 0.3 s into the part that plays.
static void the_axe_leaves_at_the_mapped_time(void **state) {
    (void)state;
    const char *path = knight_with_map();
    for (uint32_t hz = 30; hz <= 240; hz *= 2) {
        game g;
        open_scene(&g, "throw", path, hz);
        while (g.sim->player.axe.state == HEFT_AXE_HELD && sim_time(g.sim) < 2) {
            sim_step_script(g.sim);
        }
        assert_near(sim_time(g.sim), 1.0, 1.01 / hz);
        assert_near(g.sim->figure.tracks.arms.time, 0.72, 1.6 / hz);
        assert_at_most(
            distance_from_clip(&g.sim->figure, &g.sim->figure.tracks.arms, HEFT_CLIP_THROW), 0.1);
        game_close(&g);
    }
}

static void a_real_clips_root_motion_bends_onto_a_target(void **state) {
    (void)state;
    failure error;
    character_kind *kind = character_kind_load(knight_with_map(), &error);
    const heft_clip *clip = &kind->clips.clips[HEFT_CLIP_ROLL];
    const heft_rig *rig = &kind->humanoid.rig;
    assert_at_least(heft_length(clip->travel), 0.1);
    for (int i = 0; i < 8; i++) {
        // The clip's root is the point on the ground under its hips.
        heft_pose pose = clips_sample(kind, clip->number, 0.3f);
        pose.root.position = heft_flatten(pose.hips);
        pose.hips = heft_v3(0, pose.hips.y, 0);
        const heft_match match = {
            .start = 0.05f,
            .end = 0.3f,
            .root = pose.root,
            .limb =
                heft_transform_relative(pose.root, heft_pose_sole(rig, &pose, HEFT_LEFT)).position,
            .target = heft_scale(heft_direction((float)i, 0.3f), 1.5f),
            .yaw = 0.7f * (float)i};
        assert_at_least(heft_distance(heft_pose_sole(rig, &pose, HEFT_LEFT).position, match.target),
                        0.5);
        assert_ok(heft_match_root(&match, 0.3f, &pose.root));
        assert_near_point(heft_pose_sole(rig, &pose, HEFT_LEFT).position, match.target, 0.001);
    }
    character_kind_free(kind);
}

// The knight has no climbing clips, so a jump and a dodge stand in for them.
static void a_mapped_climb_is_matched_to_the_ledge(void **state) {
    (void)state;
    knight_with_map();
    scratch_write(
        "a.json",
        "{\"model\": \"knight.glb\", \"clips\": {"
        "\"leap\": {\"clip\": \"Cheer\", \"to\": 0.6, \"root_motion\": true},"
        "\"climb\": {\"clip\": \"Dodge_Forward\", \"event\": 0.34, \"root_motion\": true}}}");
    game g;
    open_scene(&g, "climb", "a.json", 240);
    const character *figure = &g.sim->figure;
    float nearest_hand = INFINITY;
    while (sim_time(g.sim) < 3 &&
           !(figure->tracks.body.slot == HEFT_CLIP_CLIMB && figure->tracks.body.time >= 0.34f)) {
        sim_step_script(g.sim);
        if (figure->tracks.body.slot == HEFT_CLIP_LEAP) {
            nearest_hand = heft_distance(character_hand(figure, HEFT_LEFT, 1).position,
                                         g.sim->player.climb.holds[HEFT_LEFT].point);
        }
    }
    assert_at_most(nearest_hand, 0.01);
    const heft_vec3 left =
        heft_pose_sole(&figure->animator.rig, &figure->animator.pose, HEFT_LEFT).position;
    const heft_vec3 right =
        heft_pose_sole(&figure->animator.rig, &figure->animator.pose, HEFT_RIGHT).position;
    // The foot is on tiptoe there, and is lifted until its toe clears the top.
    assert_between(heft_min(left.y, right.y) - g.sim->player.climb.stand.y, 0,
                   figure->animator.rig.toe);
    assert_near_point(heft_flatten(heft_lerp(left, right, 0.5f)),
                      heft_flatten(g.sim->player.climb.stand), 0.01);
    game_close(&g);
}

static void an_fbx_stands_as_its_gltf_does(void **state) {
    (void)state;
    const char *path = corpus_file("rigs", "m2m_male.glb");
    const struct aiScene *scene = aiImportFile(path, 0);
    assert_int_equal(aiExportScene(scene, "fbxa", "man.fbx", 0), aiReturn_SUCCESS);
    aiReleaseImport(scene);
    game games[2];
    open_scene(&games[0], "bow", path, 60);
    open_scene(&games[1], "bow", "man.fbx", 60);
    for (int tick = 0; tick < 200; tick++) {
        sim_step_script(games[tick % 2].sim);
    }
    assert_near_point(character_hand(&games[0].sim->figure, HEFT_LEFT, 1).position,
                      character_hand(&games[1].sim->figure, HEFT_LEFT, 1).position, 0.005);
    game_close(&games[0]);
    game_close(&games[1]);
}

static double traced_hand_height(const char *flags) {
    json_t *line =
        json_loads(scratch_run("heft sim flat.json %s | tail -n 1", flags)->out, 0, NULL);
    const double height =
        json_number_value(json_array_get(json_array_get(json_object_get(line, "hands"), 0), 1));
    json_decref(line);
    return height;
}

static void the_trace_has_the_hands_of_the_model_in_use(void **state) {
    (void)state;
    knight_with_map();
    scratch_write("flat.json", "{\"heft\": 1, \"seconds\": 0.5, \"objects\": [{\"box\": [9, 1, 9], "
                               "\"at\": [0, -0.5, 0]}]}");
    assert_between(traced_hand_height(""), 0.75, 0.9);
    assert_between(traced_hand_height("--character knight.glb"), 0.35, 0.6);
}

static void poses_writes_a_sheet_and_knows_its_states(void **state) {
    (void)state;
    assert_int_equal(
        scratch_run("heft poses -o a.png --states run,brute_slam --moments 2 --width 32")->status,
        0);
    char *sheet = scratch_read("a.png", NULL);
    assert_memory_equal(sheet + 16, "\0\0\0\x80\0\0\0\x60", 8); // 128 by 96
    free(sheet);
    const command_result *result = scratch_run("heft poses -o a.png --states rol");
    assert_int_equal(result->status, 2);
    assert_contains(result->err, "roll");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_model_with_no_skeleton_says_so),
        SCRATCH_TEST(a_model_that_is_no_humanoid_says_what_it_lacks),
        SCRATCH_TEST(a_bad_map_names_the_place_and_the_cause),
        SCRATCH_TEST(a_map_that_does_not_fit_its_model_says_so),
        SCRATCH_TEST(a_rigs_own_weapons_are_hidden_unless_the_map_chooses),
        SCRATCH_TEST(the_knight_runs_and_rolls_with_its_own_clips),
        SCRATCH_TEST(the_axe_leaves_at_the_mapped_time),
        SCRATCH_TEST(a_real_clips_root_motion_bends_onto_a_target),
        SCRATCH_TEST(a_mapped_climb_is_matched_to_the_ledge),
        SCRATCH_TEST(an_fbx_stands_as_its_gltf_does),
        SCRATCH_TEST(the_trace_has_the_hands_of_the_model_in_use),
        SCRATCH_TEST(poses_writes_a_sheet_and_knows_its_states),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
