// The built-in brute, a hunched, horned ogre with a studded club, and its kin with a tall shield.
#include "character/figure.h"

enum {
    PELT = 0x33261f,
    BONE = 0xe6dbbf,
    DARK_IRON = 0x3d4048,
};

#define BRUTE_HAND 2.1f

typedef struct ogre_colours {
    uint32_t hide, jaw, paint;
} ogre_colours;

static const heft_rig brute_rig = {.offsets = {
                                       [HEFT_JOINT_HIPS] = {0, 0.96f, 0},
                                       [HEFT_JOINT_SPINE] = {0, 0.2f, 0},
                                       [HEFT_JOINT_CHEST] = {0, 0.3f, -0.02f},
                                       [HEFT_JOINT_NECK] = {0, 0.34f, -0.13f},
                                       [HEFT_JOINT_HEAD] = {0, 0.05f, -0.1f},
                                       [HEFT_JOINT_RIGHT_SHOULDER] = {0.08f, 0.27f, -0.03f},
                                       [HEFT_JOINT_RIGHT_UPPER_ARM] = {0.36f, -0.01f, 0},
                                       [HEFT_JOINT_RIGHT_FOREARM] = {0, -0.42f, 0},
                                       [HEFT_JOINT_RIGHT_HAND] = {0, -0.41f, 0},
                                       [HEFT_JOINT_RIGHT_THIGH] = {0.18f, 0, 0},
                                       [HEFT_JOINT_RIGHT_SHIN] = {0, -0.44f, 0},
                                       [HEFT_JOINT_RIGHT_FOOT] = {0, -0.4f, 0},
                                       [HEFT_JOINT_RIGHT_TOE] = {0, -0.085f, -0.17f},
                                   }};

// clang-format off

static void add_trunk(figure *f, ogre_colours c) {
    kit k = figure_kit(f, HEFT_JOINT_HIPS);
    kit_use(&k, SURFACE_PLAIN, c.hide);
    FIGURE_LOFT(&k, 12, {{0, -0.08f, 0}, 0.2f, 0.15f, 0, PELT}, {{0, 0.1f, -0.01f}, 0.28f, 0.22f, 0.1f, 0},
                {{0, 0.26f, -0.045f}, 0.31f, 0.275f, 0.1f, 0}, {{0, 0.44f, -0.02f}, 0.35f, 0.255f, 0.2f, 0},
                {{0, 0.62f, -0.02f}, 0.42f, 0.285f, 0.3f, 0}, {{0, 0.78f, -0.02f}, 0.41f, 0.26f, 0.2f, 0},
                {{0, 0.9f, -0.02f}, 0.27f, 0.19f, 0, 0}, {{0, 0.96f, -0.02f}, 0.1f, 0.09f, 0, 0});
    // A harness, crossed under an iron boss.
    kit_use(&k, SURFACE_METAL, DARK_IRON);
    kit_ellipsoid(&k, heft_v3(0, 0.56f, -0.305f), heft_v3(0.115f, 0.115f, 0.045f), 8);
    kit_use(&k, SURFACE_PLAIN, PALETTE_LEATHER);
    for (int i = -1; i <= 1; i += 2) {
        const kit strap = kit_moved(&k, heft_v3(0.02f * (float)i, 0.575f, -0.02f), (heft_angles){0, 0, 0.8f * (float)i});
        FIGURE_LOFT(&strap, 14, {{0, -0.05f, 0}, 0.46f, 0.298f, 0.35f, 0}, {{0, 0.05f, 0}, 0.45f, 0.298f, 0.35f, 0});
    }
    FIGURE_LOFT(&k, 12, {{0, 0.03f, -0.012f}, 0.305f, 0.245f, 0.1f, 0}, {{0, 0.17f, -0.02f}, 0.312f, 0.265f, 0.1f, 0});
    kit_use(&k, SURFACE_METAL, DARK_IRON);
    kit_ellipsoid(&k, heft_v3(0, 0.1f, -0.275f), heft_v3(0.125f, 0.115f, 0.04f), 8);
    kit_use(&k, SURFACE_PLAIN, BONE);
    kit_rod(&k, heft_v3(0, 0.1f, -0.3f), heft_v3(0, 0.1f, -0.39f), 0.04f, 0, 6);
    figure_bind_chain(f, HEFT_JOINT_HIPS, HEFT_JOINT_CHEST, 0.15f);

    // A mane over the hump, with spines through it.
    for (int i = 0; i < 3; i++) {
        const heft_vec3 root = {0, 0.93f - 0.13f * (float)i, 0.08f + 0.08f * (float)i};
        kit_rod(&k, root, heft_add(root, heft_v3(0, 0.21f - 0.06f * (float)i, 0.13f + 0.02f * (float)i)), 0.05f, 0, 5);
    }
    kit_use(&k, SURFACE_PLAIN, PELT);
    k.crease = 0;
    k.roughen = 0.028f;
    kit_ellipsoid(&k, heft_v3(0, 0.83f, 0.04f), heft_v3(0.34f, 0.19f, 0.26f), 10);
    figure_bind(f, HEFT_JOINT_CHEST);

    k.roughen = 0.016f;
    FIGURE_LOFT(&k, 12, {{0, 0.06f, -0.01f}, 0.285f, 0.225f, 0.1f, 0}, {{0, -0.08f, 0}, 0.345f, 0.235f, 0.2f, 0},
                {{0, -0.24f, 0}, 0.37f, 0.225f, 0.3f, 0});
    k.roughen = 0;
    kit_use(&k, SURFACE_PLAIN, c.paint);
    FIGURE_LOFT(&k, 4, {{0, 0.05f, -0.24f}, 0.12f, 0.015f, 1, 0}, {{0, -0.1f, -0.262f}, 0.125f, 0.012f, 1, 0},
                {{0, -0.32f, -0.25f}, 0.1f, 0.01f, 1, 0}, {{0, -0.44f, -0.23f}, 0.01f, 0.008f, 1, 0});
    figure_bind_skirt(f, 0.68f);
}

static void add_head(figure *f, ogre_colours c) {
    kit k = figure_kit(f, HEFT_JOINT_HEAD);
    kit_use(&k, SURFACE_PLAIN, c.hide);
    kit_rod(&k, heft_v3(0, -0.08f, 0.18f), heft_v3(0, 0.05f, 0), 0.17f, 0.115f, 8);
    figure_bind_chain(f, HEFT_JOINT_NECK, HEFT_JOINT_HEAD, 0.08f);
    kit_ellipsoid(&k, heft_v3(0, 0.08f, -0.03f), heft_v3(0.125f, 0.14f, 0.135f), 10);
    kit_use(&k, SURFACE_PLAIN, c.jaw);
    kit_box(&k, heft_v3(0, -0.035f, -0.085f), heft_v3(0.25f, 0.12f, 0.21f), 0.04f);
    kit_use(&k, SURFACE_PLAIN, PELT);
    kit_box(&k, heft_v3(0, 0.028f, -0.125f), heft_v3(0.17f, 0.018f, 0.1f), 0.005f);
    kit_use(&k, SURFACE_METAL, DARK_IRON);
    FIGURE_LOFT(&k, 10, {{0, 0.118f, -0.032f}, 0.142f, 0.156f, 0.15f, 0}, {{0, 0.16f, -0.03f}, 0.136f, 0.148f, 0.1f, 0},
                {{0, 0.225f, -0.025f}, 0.09f, 0.1f, 0, 0}, {{0, 0.26f, -0.02f}, 0, 0, 0, 0});
    kit_box(&k, heft_v3(0, 0.1f, -0.18f), heft_v3(0.04f, 0.12f, 0.03f), 0.01f);
    figure_bind(f, HEFT_JOINT_HEAD);
}

static void add_face(figure *f) {
    kit k = figure_kit(f, HEFT_JOINT_HEAD);
    kit_use(&k, SURFACE_EMBER, PALETTE_FIRE);
    kit_rod(&k, heft_v3(0.03f, 0.085f, -0.158f), heft_v3(0.088f, 0.102f, -0.128f), 0.014f, 0.012f, 4);
    kit_use(&k, SURFACE_PLAIN, BONE);
    kit_rod(&k, heft_v3(0.078f, 0, -0.17f), heft_v3(0.1f, 0.085f, -0.205f), 0.022f, 0, 5);
    FIGURE_LOFT(&k, 6, {{0.11f, 0.17f, -0.02f}, 0.048f, 0.048f, 0, 0}, {{0.22f, 0.19f, -0.03f}, 0.042f, 0.042f, 0, 0},
                {{0.28f, 0.27f, -0.08f}, 0.028f, 0.028f, 0, 0}, {{0.26f, 0.37f, -0.16f}, 0, 0, 0, 0});
    figure_bind(f, HEFT_JOINT_HEAD);
}

static void add_arm(figure *f, ogre_colours c) {
    kit k = figure_kit(f, HEFT_JOINT_RIGHT_UPPER_ARM);
    kit_use(&k, SURFACE_PLAIN, c.hide);
    FIGURE_LOFT(&k, 8, {{0, 0.14f, 0}, 0.06f, 0.07f, 0, 0}, {{0, 0.07f, 0}, 0.145f, 0.155f, 0, 0},
                {{0.01f, -0.06f, 0}, 0.16f, 0.165f, 0, 0}, {{0, -0.17f, 0}, 0.128f, 0.14f, 0, c.paint},
                {{0, -0.23f, -0.005f}, 0.13f, 0.148f, 0, 0}, {{0, -0.33f, 0}, 0.112f, 0.125f, 0, 0},
                {{0, -0.42f, 0.005f}, 0.098f, 0.102f, 0, 0}, {{0, -0.53f, 0}, 0.128f, 0.134f, 0, 0},
                {{0, -0.68f, 0}, 0.1f, 0.105f, 0, 0}, {{0, -0.84f, 0}, 0.056f, 0.066f, 0, 0});
    figure_bind_chain(f, HEFT_JOINT_RIGHT_UPPER_ARM, HEFT_JOINT_RIGHT_FOREARM, 0.09f);
    kit_use(&k, SURFACE_METAL, DARK_IRON);
    FIGURE_LOFT(&k, 8, {{0, -0.65f, 0}, 0.122f, 0.126f, 0, 0}, {{0, -0.8f, 0}, 0.092f, 0.098f, 0, 0});
    figure_bind(f, HEFT_JOINT_RIGHT_FOREARM);
    figure_add_hand(f, c.hide, c.hide);
}

static void add_pauldron(figure *f, ogre_colours c) {
    const kit arm = figure_kit(f, HEFT_JOINT_RIGHT_UPPER_ARM);
    kit k = kit_moved(&arm, heft_v3(0.04f, 0.03f, 0), (heft_angles){0, 0, -0.95f});
    kit_use(&k, SURFACE_METAL, DARK_IRON);
    FIGURE_LOFT(&k, 8, {{0, -0.02f, 0}, 0.225f, 0.215f, 0.2f, c.paint}, {{0, 0.025f, 0}, 0.215f, 0.205f, 0.2f, 0},
                {{0, 0.11f, 0}, 0.155f, 0.15f, 0, 0}, {{0, 0.155f, 0}, 0.06f, 0.06f, 0, 0});
    kit_use(&k, SURFACE_PLAIN, BONE);
    for (int i = -1; i <= 1; i++) {
        kit_rod(&k, heft_v3(0, 0.11f, 0.1f * (float)i), heft_v3(0, i == 0 ? 0.36f : 0.27f, 0.19f * (float)i), 0.042f, 0, 5);
    }
    figure_bind(f, HEFT_JOINT_RIGHT_UPPER_ARM);
}

static void add_leg(figure *f, ogre_colours c) {
    kit k = figure_kit(f, HEFT_JOINT_RIGHT_THIGH);
    kit_use(&k, SURFACE_PLAIN, c.hide);
    FIGURE_LOFT(&k, 8, {{-0.02f, 0.03f, 0}, 0.1f, 0.12f, 0, 0}, {{0, -0.14f, 0}, 0.155f, 0.17f, 0, 0},
                {{0, -0.32f, -0.005f}, 0.14f, 0.15f, 0, 0}, {{0, -0.44f, -0.012f}, 0.115f, 0.12f, 0, 0},
                {{0, -0.55f, 0.01f}, 0.125f, 0.135f, 0, PALETTE_LEATHER}, {{0, -0.66f, 0.008f}, 0.118f, 0.125f, 0, PALETTE_DARK_WOOD},
                {{0, -0.76f, 0}, 0.098f, 0.104f, 0, PALETTE_LEATHER}, {{0, -0.87f, 0}, 0.092f, 0.1f, 0, 0});
    figure_bind_chain(f, HEFT_JOINT_RIGHT_THIGH, HEFT_JOINT_RIGHT_FOOT, 0.07f);

    k = figure_kit(f, HEFT_JOINT_RIGHT_FOOT);
    kit_use(&k, SURFACE_PLAIN, c.hide);
    FIGURE_LOFT(&k, 8, {{0, -0.065f, 0.11f}, 0.07f, 0.05f, 0.4f, 0}, {{0, -0.05f, 0.04f}, 0.1f, 0.07f, 0.6f, 0},
                {{0, -0.058f, -0.1f}, 0.11f, 0.062f, 0.6f, 0}, {{0, -0.076f, -0.18f}, 0.12f, 0.044f, 0.6f, 0},
                {{0, -0.084f, -0.24f}, 0.1f, 0.034f, 0.5f, 0});
    kit_use(&k, SURFACE_PLAIN, BONE);
    for (int i = -1; i <= 1; i++) {
        kit_rod(&k, heft_v3(0.065f * (float)i, -0.084f, -0.23f), heft_v3(0.075f * (float)i, -0.105f, -0.3f), 0.027f, 0, 4);
    }
    figure_bind_chain(f, HEFT_JOINT_RIGHT_FOOT, HEFT_JOINT_RIGHT_TOE, 0.03f);
}

// It runs through the fist toward the thumb, which is -Z here.
static void add_club(figure *f) {
    const kit hand = figure_kit(f, HEFT_JOINT_RIGHT_HAND);
    kit k = kit_moved(&hand, heft_scale(heft_v3(-0.03f, -0.1f, 0), BRUTE_HAND), (heft_angles){0, -0.5f * HEFT_PI, 0});
    kit_use(&k, SURFACE_PLAIN, PALETTE_DARK_WOOD);
    FIGURE_LOFT(&k, 7, {{0, -0.2f, 0}, 0.05f, 0.05f, 0, 0}, {{0, -0.14f, 0}, 0.034f, 0.034f, 0, PALETTE_LEATHER},
                {{0, 0.2f, 0}, 0.038f, 0.038f, 0, 0}, {{0, 0.55f, 0}, 0.085f, 0.085f, 0, DARK_IRON},
                {{0, 0.62f, 0}, 0.1f, 0.1f, 0, 0}, {{0, 0.86f, 0}, 0.125f, 0.125f, 0, DARK_IRON},
                {{0, 0.93f, 0}, 0.122f, 0.122f, 0, 0}, {{0, 1.02f, 0}, 0.07f, 0.07f, 0, 0});
    kit_use(&k, SURFACE_METAL, PALETTE_STEEL);
    for (int i = 0; i < 10; i++) {
        const heft_vec3 out = heft_direction(0.2f * HEFT_PI * (float)i, 0);
        const heft_vec3 axis = {0, i % 2 ? 0.7f : 0.88f, 0};
        kit_rod(&k, heft_add_scaled(axis, out, 0.09f), heft_add_scaled(axis, out, 0.2f), 0.034f, 0, 4);
    }
    figure_bind(f, HEFT_JOINT_RIGHT_HAND);
}

// Strapped to the back of the hand, which is +X here, with its top toward the thumb.
static void add_shield(figure *f, ogre_colours c) {
    const heft_vec3 size = CHARACTER_SHIELD_SIZE;
    const kit hand = figure_kit(f, HEFT_JOINT_RIGHT_HAND);
    kit k = kit_moved(&hand, heft_v3(CHARACTER_SHIELD_OUT - 0.03f * BRUTE_HAND, -0.1f * BRUTE_HAND, 0), (heft_angles){0});
    for (int i = -2; i <= 2; i++) {
        const float bow = -0.012f * (float)(i * i);
        kit_use(&k, SURFACE_PLAIN, i % 2 ? c.paint : PALETTE_DARK_WOOD);
        kit_box(&k, heft_v3(bow, 0.2f * size.z * (float)i, 0), heft_v3(0.06f, 0.2f * size.z, size.y + 4.0f * bow), 0.012f);
        kit_use(&k, SURFACE_METAL, PALETTE_IRON);
        for (int end = -1; end <= 1; end += 2) {
            const heft_vec3 at = {bow + 0.01f, 0.2f * size.z * (float)i, 0.33f * size.y * (float)end};
            kit_box(&k, at, heft_v3(0.075f, 0.21f * size.z, 0.11f), 0.01f);
            kit_rod(&k, at, heft_add(at, heft_v3(0.085f, 0, 0)), 0.04f, 0, 5);
        }
    }
    kit_use(&k, SURFACE_METAL, PALETTE_STEEL);
    kit_ellipsoid(&k, heft_v3(0.03f, 0, 0), heft_v3(0.09f, 0.2f, 0.2f), 10);
    kit_rod(&k, heft_v3(0.1f, 0, 0), heft_v3(0.26f, 0, 0), 0.05f, 0, 6);
    figure_bind(f, HEFT_JOINT_RIGHT_HAND);
}

// clang-format on

// Leaves the figure on its left side.
static figure start_ogre(ogre_colours c) {
    figure f = figure_start(&brute_rig, BRUTE_HAND);
    add_trunk(&f, c);
    add_head(&f, c);
    add_club(&f);
    for (f.side = 0; f.side < 2; f.side++) {
        add_face(&f);
        add_arm(&f, c);
        add_leg(&f, c);
    }
    f.side = HEFT_LEFT;
    add_pauldron(&f, c);
    f.kind->heavy = true;
    return f;
}

character_kind *character_kind_brute(void) {
    figure f = start_ogre((ogre_colours){.hide = 0x5a6478, .jaw = 0x767d8e, .paint = 0xa3281e});
    return figure_finish(&f);
}

character_kind *character_kind_shield(void) {
    const ogre_colours c = {.hide = 0x66704a, .jaw = 0x848a66, .paint = 0xd09a2c};
    figure f = start_ogre(c);
    add_shield(&f, c);
    f.side = HEFT_RIGHT;
    add_pauldron(&f, c);
    return figure_finish(&f);
}
