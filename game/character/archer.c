// The built-in archer: lean and hooded, with a quiver. Its bow is the hero's model.
#include "character/figure.h"

enum {
    SKIN = 0x8b93a0,
    CLOTH = 0x7a2140,
    TRIM = 0xd9b25c,
    SHADOW = 0x1d171c,
    WRAP = 0x3a3340,
};

static const heft_rig archer_rig = {.offsets = {
                                        [HEFT_JOINT_HIPS] = {0, 0.97f, 0},
                                        [HEFT_JOINT_SPINE] = {0, 0.14f, 0},
                                        [HEFT_JOINT_CHEST] = {0, 0.2f, 0},
                                        [HEFT_JOINT_NECK] = {0, 0.22f, -0.01f},
                                        [HEFT_JOINT_HEAD] = {0, 0.08f, -0.02f},
                                        [HEFT_JOINT_RIGHT_SHOULDER] = {0.04f, 0.17f, 0},
                                        [HEFT_JOINT_RIGHT_UPPER_ARM] = {0.17f, -0.01f, 0},
                                        [HEFT_JOINT_RIGHT_FOREARM] = {0, -0.31f, 0},
                                        [HEFT_JOINT_RIGHT_HAND] = {0, -0.29f, 0},
                                        [HEFT_JOINT_RIGHT_THIGH] = {0.1f, 0, 0},
                                        [HEFT_JOINT_RIGHT_SHIN] = {0, -0.45f, 0},
                                        [HEFT_JOINT_RIGHT_FOOT] = {0, -0.44f, 0},
                                        [HEFT_JOINT_RIGHT_TOE] = {0, -0.06f, -0.14f},
                                    }};

// clang-format off

static void add_trunk(figure *f) {
    kit k = figure_kit(f, HEFT_JOINT_HIPS);
    kit_use(&k, SURFACE_PLAIN, WRAP);
    FIGURE_LOFT(&k, 10, {{0, -0.08f, 0}, 0.13f, 0.1f, 0, 0}, {{0, 0.04f, 0}, 0.165f, 0.125f, 0.1f, PALETTE_LEATHER},
                {{0, 0.12f, 0}, 0.15f, 0.115f, 0.1f, 0}, {{0, 0.32f, 0}, 0.18f, 0.135f, 0.2f, 0},
                {{0, 0.48f, 0}, 0.2f, 0.125f, 0.2f, 0}, {{0, 0.57f, 0}, 0.07f, 0.06f, 0, 0});
    figure_bind_chain(f, HEFT_JOINT_HIPS, HEFT_JOINT_CHEST, 0.1f);

    // A mantle over the shoulders, and the quiver.
    kit_use(&k, SURFACE_PLAIN, CLOTH);
    FIGURE_LOFT(&k, 10, {{0, 0.33f, 0.01f}, 0.235f, 0.175f, 0.1f, TRIM}, {{0, 0.36f, 0.01f}, 0.25f, 0.175f, 0.1f, 0},
                {{0, 0.52f, 0}, 0.275f, 0.155f, 0.1f, 0}, {{0, 0.62f, 0}, 0.09f, 0.09f, 0, 0});
    kit_use(&k, SURFACE_PLAIN, PALETTE_LEATHER);
    kit_rod(&k, heft_v3(-0.1f, 0.05f, 0.18f), heft_v3(0.13f, 0.55f, 0.22f), 0.05f, 0.065f, 7);
    kit_use(&k, SURFACE_PLAIN, PALETTE_LINEN);
    for (int i = -1; i <= 1; i++) {
        const heft_vec3 mouth = {0.13f + 0.03f * (float)i, 0.55f, 0.22f + 0.02f * (float)(i * i)};
        kit_rod(&k, mouth, heft_add(mouth, heft_v3(0.09f + 0.02f * (float)i, 0.19f, 0.01f)), 0.008f, 0.022f, 4);
    }
    figure_bind(f, HEFT_JOINT_CHEST);

    kit_use(&k, SURFACE_PLAIN, CLOTH);
    FIGURE_LOFT(&k, 10, {{0, 0.05f, 0}, 0.168f, 0.13f, 0.1f, 0}, {{0, -0.12f, 0}, 0.215f, 0.155f, 0.2f, 0},
                {{0, -0.29f, 0}, 0.235f, 0.16f, 0.3f, TRIM}, {{0, -0.33f, 0}, 0.238f, 0.16f, 0.3f, 0});
    figure_bind_skirt(f, 0.64f);
}

static void add_head(figure *f) {
    kit k = figure_kit(f, HEFT_JOINT_HEAD);
    kit_use(&k, SURFACE_PLAIN, CLOTH);
    FIGURE_LOFT(&k, 10, {{0, -0.06f, 0.02f}, 0.1f, 0.1f, 0, 0}, {{0, 0.06f, 0.015f}, 0.128f, 0.135f, 0, 0},
                {{0, 0.17f, 0}, 0.11f, 0.14f, 0, 0}, {{0, 0.25f, 0.05f}, 0.05f, 0.07f, 0, 0},
                {{0, 0.29f, 0.15f}, 0, 0, 0, 0});
    kit_use(&k, SURFACE_PLAIN, SHADOW);
    kit_ellipsoid(&k, heft_v3(0, 0.07f, -0.075f), heft_v3(0.088f, 0.1f, 0.07f), 8);
    kit_use(&k, SURFACE_PLAIN, PALETTE_LINEN);
    kit_rod(&k, heft_v3(0, 0.045f, -0.11f), heft_v3(0, -0.03f, -0.23f), 0.055f, 0, 4);
    kit_use(&k, SURFACE_EMBER, PALETTE_FIRE);
    for (int i = -1; i <= 1; i += 2) {
        kit_rod(&k, heft_v3(0.02f * (float)i, 0.098f, -0.142f), heft_v3(0.06f * (float)i, 0.112f, -0.122f), 0.011f, 0.009f, 4);
    }
    figure_bind(f, HEFT_JOINT_HEAD);
}

static void add_limbs(figure *f) {
    kit k = figure_kit(f, HEFT_JOINT_RIGHT_UPPER_ARM);
    kit_use(&k, SURFACE_PLAIN, SKIN);
    FIGURE_LOFT(&k, 8, {{0, 0.04f, 0}, 0.04f, 0.045f, 0, CLOTH}, {{0, -0.04f, 0}, 0.068f, 0.07f, 0, CLOTH},
                {{0, -0.14f, 0}, 0.06f, 0.064f, 0, 0}, {{0, -0.31f, 0}, 0.045f, 0.047f, 0, 0},
                {{0, -0.39f, 0}, 0.055f, 0.057f, 0, PALETTE_LEATHER}, {{0, -0.6f, 0}, 0.034f, 0.038f, 0, 0});
    figure_bind_chain(f, HEFT_JOINT_RIGHT_UPPER_ARM, HEFT_JOINT_RIGHT_FOREARM, 0.06f);
    figure_add_hand(f, SKIN, SKIN);

    k = figure_kit(f, HEFT_JOINT_RIGHT_THIGH);
    kit_use(&k, SURFACE_PLAIN, WRAP);
    FIGURE_LOFT(&k, 8, {{0, 0.02f, 0}, 0.06f, 0.07f, 0, 0}, {{0, -0.14f, 0}, 0.088f, 0.095f, 0, 0},
                {{0, -0.45f, -0.005f}, 0.06f, 0.066f, 0, 0}, {{0, -0.53f, 0.005f}, 0.072f, 0.078f, 0, PALETTE_LEATHER},
                {{0, -0.9f, 0}, 0.045f, 0.05f, 0, 0});
    figure_bind_chain(f, HEFT_JOINT_RIGHT_THIGH, HEFT_JOINT_RIGHT_FOOT, 0.06f);

    k = figure_kit(f, HEFT_JOINT_RIGHT_FOOT);
    kit_use(&k, SURFACE_PLAIN, PALETTE_LEATHER);
    FIGURE_LOFT(&k, 8, {{0, -0.045f, 0.07f}, 0.035f, 0.033f, 0.4f, 0}, {{0, -0.032f, 0.01f}, 0.05f, 0.047f, 0.6f, 0},
                {{0, -0.05f, -0.13f}, 0.054f, 0.03f, 0.6f, 0}, {{0, -0.06f, -0.23f}, 0.015f, 0.015f, 0.3f, 0});
    figure_bind_chain(f, HEFT_JOINT_RIGHT_FOOT, HEFT_JOINT_RIGHT_TOE, 0.03f);
}

// clang-format on

character_kind *character_kind_archer(void) {
    figure f = figure_start(&archer_rig, 1.1f);
    add_trunk(&f);
    add_head(&f);
    for (f.side = 0; f.side < 2; f.side++) {
        add_limbs(&f);
    }
    return figure_finish(&f);
}
