// The built-in hero: a bearded hunter in a teal tunic and a red cowl.
#include "character/figure.h"

enum {
    SKIN = 0xd9a07a,
    HAIR = 0x7d3f1e,
    TUNIC = 0x1d6f7c,
    TUNIC_DARK = 0x154b57,
    COWL = 0xa8241f,
    TROUSERS = 0x36343f,
    HIDE = 0x6e4428,
    FUR = 0xd9cbb0,
    EYE = 0x1c2630,
};

static const heft_rig hero_rig = {.offsets = {
                                      [HEFT_JOINT_HIPS] = {0, 0.93f, 0},
                                      [HEFT_JOINT_SPINE] = {0, 0.14f, 0},
                                      [HEFT_JOINT_CHEST] = {0, 0.19f, 0},
                                      [HEFT_JOINT_NECK] = {0, 0.235f, 0.01f},
                                      [HEFT_JOINT_HEAD] = {0, 0.085f, -0.015f},
                                      [HEFT_JOINT_RIGHT_SHOULDER] = {0.04f, 0.175f, 0.005f},
                                      [HEFT_JOINT_RIGHT_UPPER_ARM] = {0.185f, -0.005f, 0},
                                      [HEFT_JOINT_RIGHT_FOREARM] = {0, -0.295f, 0},
                                      [HEFT_JOINT_RIGHT_HAND] = {0, -0.275f, 0},
                                      [HEFT_JOINT_RIGHT_THIGH] = {0.1f, 0, 0},
                                      [HEFT_JOINT_RIGHT_SHIN] = {0, -0.425f, 0},
                                      [HEFT_JOINT_RIGHT_FOOT] = {0, -0.41f, 0},
                                      [HEFT_JOINT_RIGHT_TOE] = {0, -0.07f, -0.135f},
                                  }};

// clang-format off

static void add_trunk(figure *f) {
    kit k = figure_kit(f, HEFT_JOINT_HIPS);
    kit_use(&k, SURFACE_PLAIN, TUNIC);
    FIGURE_LOFT(&k, 12, {{0, -0.07f, 0}, 0.13f, 0.09f, 0.2f, TROUSERS}, {{0, 0.05f, 0}, 0.16f, 0.115f, 0.2f, 0},
                {{0, 0.15f, 0}, 0.152f, 0.11f, 0.2f, 0}, {{0, 0.26f, -0.004f}, 0.178f, 0.125f, 0.25f, 0},
                {{0, 0.38f, -0.008f}, 0.212f, 0.142f, 0.3f, 0}, {{0, 0.48f, 0}, 0.22f, 0.128f, 0.3f, 0},
                {{0, 0.545f, 0.006f}, 0.165f, 0.095f, 0.1f, 0}, {{0, 0.575f, 0.008f}, 0.07f, 0.065f, 0, 0});
    // The belt over a sash, and the strap that carries the weapons.
    FIGURE_LOFT(&k, 12, {{0, 0.055f, 0}, 0.176f, 0.132f, 0.2f, PALETTE_LEATHER},
                {{0, 0.125f, 0}, 0.172f, 0.13f, 0.2f, COWL}, {{0, 0.13f, 0}, 0.166f, 0.124f, 0.2f, COWL},
                {{0, 0.19f, 0}, 0.167f, 0.122f, 0.2f, COWL});
    kit strap = kit_moved(&k, heft_v3(0.012f, 0.37f, -0.005f), (heft_angles){0, 0, 0.86f});
    kit_use(&strap, SURFACE_PLAIN, HIDE);
    FIGURE_LOFT(&strap, 14, {{0, -0.028f, 0}, 0.25f, 0.148f, 0.42f, 0}, {{0, 0.028f, 0}, 0.244f, 0.148f, 0.42f, 0});
    kit_use(&k, SURFACE_METAL, PALETTE_BRASS);
    kit_ellipsoid(&k, heft_v3(0, 0.09f, -0.13f), heft_v3(0.052f, 0.048f, 0.018f), 8);
    kit_ellipsoid(&k, heft_v3(0.05f, 0.415f, -0.15f), heft_v3(0.034f, 0.034f, 0.014f), 6);
    kit_use(&k, SURFACE_PLAIN, HIDE);
    kit_box(&k, heft_v3(-0.125f, 0.055f, 0.112f), heft_v3(0.1f, 0.11f, 0.06f), 0.016f);
    figure_bind_chain(f, HEFT_JOINT_HIPS, HEFT_JOINT_CHEST, 0.1f);

    // The cowl lies on the shoulders, with its hood down the back.
    kit_use(&k, SURFACE_PLAIN, COWL);
    FIGURE_LOFT(&k, 12, {{0, 0.475f, 0.006f}, 0.165f, 0.152f, 0.1f, 0}, {{0, 0.53f, 0.008f}, 0.178f, 0.138f, 0.1f, 0},
                {{0, 0.575f, 0.01f}, 0.125f, 0.112f, 0, 0}, {{0, 0.61f, 0.012f}, 0.105f, 0.1f, 0, 0},
                {{0, 0.625f, 0.012f}, 0.07f, 0.07f, 0, 0});
    FIGURE_LOFT(&k, 8, {{0, 0.61f, 0.085f}, 0.08f, 0.03f, 0, 0}, {{0, 0.53f, 0.13f}, 0.125f, 0.045f, 0, 0},
                {{0, 0.44f, 0.145f}, 0.085f, 0.028f, 0, 0}, {{0, 0.35f, 0.146f}, 0, 0, 0, 0});
    figure_bind(f, HEFT_JOINT_CHEST);
}

static void add_skirt(figure *f) {
    kit k = figure_kit(f, HEFT_JOINT_HIPS);
    kit_use(&k, SURFACE_PLAIN, TUNIC);
    FIGURE_LOFT(&k, 12, {{0, 0.07f, 0}, 0.164f, 0.12f, 0.2f, 0}, {{0, -0.03f, 0}, 0.198f, 0.138f, 0.25f, 0},
                {{0, -0.14f, 0}, 0.218f, 0.142f, 0.3f, PALETTE_BRASS}, {{0, -0.155f, 0}, 0.22f, 0.143f, 0.3f, TUNIC_DARK},
                {{0, -0.2f, 0}, 0.226f, 0.145f, 0.3f, TROUSERS});
    kit_use(&k, SURFACE_PLAIN, COWL);
    FIGURE_LOFT(&k, 4, {{0.085f, 0.07f, -0.122f}, 0.04f, 0.012f, 1, 0}, {{0.1f, -0.04f, -0.142f}, 0.048f, 0.01f, 1, 0},
                {{0.11f, -0.2f, -0.15f}, 0.052f, 0.008f, 1, 0}, {{0.115f, -0.29f, -0.135f}, 0.012f, 0.006f, 1, 0});
    figure_bind_skirt(f, 0.73f);
}

static void add_face(figure *f) {
    kit k = figure_kit(f, HEFT_JOINT_HEAD);
    kit_use(&k, SURFACE_PLAIN, SKIN);
    kit_ellipsoid(&k, heft_v3(0.09f, 0.078f, 0.008f), heft_v3(0.014f, 0.028f, 0.02f), 6);
    kit_use(&k, SURFACE_PLAIN, PALETTE_WHITE);
    kit_ellipsoid(&k, heft_v3(0.039f, 0.096f, -0.093f), heft_v3(0.019f, 0.011f, 0.011f), 6);
    kit_use(&k, SURFACE_PLAIN, EYE);
    kit_ellipsoid(&k, heft_v3(0.037f, 0.097f, -0.1f), heft_v3(0.0095f, 0.0105f, 0.007f), 6);
    kit_use(&k, SURFACE_PLAIN, HAIR);
    kit_rod(&k, heft_v3(0.012f, 0.111f, -0.107f), heft_v3(0.07f, 0.122f, -0.087f), 0.011f, 0.007f, 4);
    kit_rod(&k, heft_v3(0.002f, 0.046f, -0.114f), heft_v3(0.055f, 0.018f, -0.104f), 0.014f, 0.006f, 5);
    kit_rod(&k, heft_v3(0.083f, 0.115f, -0.022f), heft_v3(0.074f, 0.02f, -0.036f), 0.012f, 0.022f, 5);
    figure_bind(f, HEFT_JOINT_HEAD);
}

static void add_head(figure *f) {
    kit k = figure_kit(f, HEFT_JOINT_HEAD);
    kit_use(&k, SURFACE_PLAIN, SKIN);
    kit_rod(&k, heft_v3(0, -0.11f, 0.018f), heft_v3(0, 0.03f, 0.008f), 0.064f, 0.058f, 8);
    figure_bind_chain(f, HEFT_JOINT_NECK, HEFT_JOINT_HEAD, 0.04f);
    FIGURE_LOFT(&k, 10, {{0, -0.02f, -0.02f}, 0.05f, 0.06f, 0, 0}, {{0, 0.025f, -0.01f}, 0.08f, 0.092f, 0.2f, 0},
                {{0, 0.09f, -0.004f}, 0.089f, 0.102f, 0.25f, 0}, {{0, 0.15f, -0.002f}, 0.086f, 0.1f, 0.15f, 0},
                {{0, 0.195f, 0}, 0.055f, 0.068f, 0, 0});
    FIGURE_LOFT(&k, 4, {{0, 0.108f, -0.098f}, 0.008f, 0.008f, 0.5f, 0}, {{0, 0.062f, -0.11f}, 0.019f, 0.02f, 0.5f, 0},
                {{0, 0.052f, -0.106f}, 0.014f, 0.012f, 0.5f, 0});
    // The beard, the hair swept back, and its braid.
    kit_use(&k, SURFACE_PLAIN, HAIR);
    FIGURE_LOFT(&k, 8, {{0, 0.04f, -0.03f}, 0.087f, 0.078f, 0.2f, 0}, {{0, -0.01f, -0.045f}, 0.08f, 0.076f, 0.1f, 0},
                {{0, -0.06f, -0.078f}, 0.05f, 0.045f, 0, 0}, {{0, -0.11f, -0.108f}, 0, 0, 0, 0});
    kit hair = kit_moved(&k, heft_v3(0, 0.118f, 0.012f), (heft_angles){0, 0.62f, 0});
    FIGURE_LOFT(&hair, 10, {{0, -0.035f, 0.012f}, 0.09f, 0.108f, 0.15f, 0}, {{0, 0.015f, -0.004f}, 0.098f, 0.118f, 0.2f, 0},
                {{0, 0.065f, -0.018f}, 0.082f, 0.1f, 0.1f, 0}, {{0, 0.098f, -0.02f}, 0.04f, 0.052f, 0, 0});
    for (int i = -2; i <= 2; i++) {
        const float x = 0.033f * (float)i;
        const float low = 0.011f * (float)(i * i);
        FIGURE_LOFT(&k, 4, {{x, 0.168f - 0.6f * low, -0.094f + 0.7f * low}, 0.016f, 0.012f, 0, 0},
                    {{x * 1.1f, 0.212f - low, -0.045f}, 0.028f, 0.026f, 0, 0},
                    {{x * 1.1f, 0.208f - low, 0.045f}, 0.026f, 0.022f, 0, 0}, {{x * 0.4f, 0.15f - 0.5f * low, 0.125f}, 0, 0, 0, 0});
    }
    kit_ellipsoid(&k, heft_v3(0, 0.055f, 0.05f), heft_v3(0.082f, 0.075f, 0.062f), 8);
    FIGURE_LOFT(&k, 6, {{0, 0.14f, 0.09f}, 0.04f, 0.035f, 0, 0}, {{0, 0.115f, 0.13f}, 0.028f, 0.024f, 0, PALETTE_BRASS},
                {{0, 0.09f, 0.142f}, 0.027f, 0.023f, 0, 0}, {{0, 0.045f, 0.15f}, 0.036f, 0.028f, 0, 0},
                {{0, 0, 0.15f}, 0.022f, 0.02f, 0, PALETTE_BRASS}, {{0, -0.018f, 0.15f}, 0.02f, 0.018f, 0, 0},
                {{0, -0.045f, 0.152f}, 0.026f, 0.02f, 0, 0}, {{0, -0.095f, 0.158f}, 0, 0, 0, 0});
    figure_bind(f, HEFT_JOINT_HEAD);
}

static void add_arm(figure *f) {
    kit k = figure_kit(f, HEFT_JOINT_RIGHT_UPPER_ARM);
    kit_use(&k, SURFACE_PLAIN, SKIN);
    FIGURE_LOFT(&k, 8, {{0, 0.065f, 0}, 0.035f, 0.04f, 0, TUNIC}, {{0, 0.025f, 0}, 0.072f, 0.076f, 0, TUNIC},
                {{0.003f, -0.05f, 0}, 0.079f, 0.08f, 0, TUNIC}, {{0, -0.125f, 0}, 0.072f, 0.076f, 0, TUNIC_DARK},
                {{0, -0.15f, 0}, 0.072f, 0.076f, 0, TUNIC_DARK}, {{0, -0.152f, 0}, 0.06f, 0.067f, 0, 0},
                {{0, -0.22f, -0.002f}, 0.057f, 0.064f, 0, 0}, {{0, -0.295f, 0.003f}, 0.048f, 0.05f, 0, 0},
                {{0, -0.36f, 0}, 0.054f, 0.057f, 0, 0}, {{0, -0.45f, 0}, 0.042f, 0.046f, 0, PALETTE_LEATHER},
                {{0, -0.57f, 0}, 0.03f, 0.035f, 0, 0});
    figure_bind_chain(f, HEFT_JOINT_RIGHT_UPPER_ARM, HEFT_JOINT_RIGHT_FOREARM, 0.05f);
    kit_use(&k, SURFACE_PLAIN, HIDE);
    FIGURE_LOFT(&k, 8, {{0, -0.375f, 0}, 0.063f, 0.066f, 0, PALETTE_LEATHER}, {{0, -0.405f, 0}, 0.059f, 0.062f, 0, 0},
                {{0, -0.515f, 0}, 0.044f, 0.048f, 0, PALETTE_BRASS}, {{0, -0.527f, 0}, 0.043f, 0.047f, 0, PALETTE_LEATHER},
                {{0, -0.555f, 0}, 0.042f, 0.046f, 0, PALETTE_LEATHER});
    figure_bind(f, HEFT_JOINT_RIGHT_FOREARM);
    figure_add_hand(f, PALETTE_LEATHER, SKIN);
}

static void add_pauldron(figure *f) {
    kit k = figure_kit(f, HEFT_JOINT_RIGHT_UPPER_ARM);
    kit_use(&k, SURFACE_METAL, PALETTE_STEEL);
    kit cap = kit_moved(&k, heft_v3(0.018f, 0.005f, 0), (heft_angles){0, 0, -0.85f});
    FIGURE_LOFT(&cap, 10, {{0, -0.012f, 0}, 0.112f, 0.106f, 0.1f, PALETTE_BRASS}, {{0, 0.006f, 0}, 0.11f, 0.104f, 0.1f, 0},
                {{0, 0.055f, 0}, 0.085f, 0.082f, 0, 0}, {{0, 0.085f, 0}, 0.036f, 0.036f, 0, 0});
    FIGURE_LOFT(&k, 8, {{0.016f, -0.115f, 0}, 0.081f, 0.088f, 0, 0}, {{0.012f, -0.04f, 0}, 0.078f, 0.086f, 0, 0});
    figure_bind(f, HEFT_JOINT_RIGHT_UPPER_ARM);
}

static void add_leg(figure *f) {
    kit k = figure_kit(f, HEFT_JOINT_RIGHT_THIGH);
    kit_use(&k, SURFACE_PLAIN, TROUSERS);
    FIGURE_LOFT(&k, 8, {{-0.01f, 0.03f, 0}, 0.06f, 0.08f, 0, 0}, {{0, -0.1f, 0}, 0.094f, 0.104f, 0, 0},
                {{0.002f, -0.26f, -0.003f}, 0.092f, 0.1f, 0, 0}, {{0, -0.37f, -0.004f}, 0.076f, 0.082f, 0, 0},
                {{0, -0.425f, -0.006f}, 0.07f, 0.075f, 0, 0}, {{0, -0.48f, 0}, 0.07f, 0.075f, 0, 0},
                {{0, -0.54f, 0}, 0.06f, 0.064f, 0, 0});
    figure_bind_chain(f, HEFT_JOINT_RIGHT_THIGH, HEFT_JOINT_RIGHT_SHIN, 0.06f);
    kit_use(&k, SURFACE_PLAIN, HIDE);
    FIGURE_LOFT(&k, 8, {{0, -0.495f, 0.003f}, 0.074f, 0.08f, 0, FUR}, {{0, -0.525f, 0.004f}, 0.088f, 0.094f, 0, FUR},
                {{0, -0.57f, 0.005f}, 0.076f, 0.082f, 0, 0}, {{0, -0.66f, 0.005f}, 0.066f, 0.072f, 0, PALETTE_LEATHER},
                {{0, -0.69f, 0.004f}, 0.062f, 0.068f, 0, 0}, {{0, -0.78f, 0.002f}, 0.051f, 0.057f, 0, 0},
                {{0, -0.86f, 0}, 0.053f, 0.062f, 0, 0});
    figure_bind_chain(f, HEFT_JOINT_RIGHT_SHIN, HEFT_JOINT_RIGHT_FOOT, 0.04f);

    k = figure_kit(f, HEFT_JOINT_RIGHT_FOOT);
    kit_use(&k, SURFACE_PLAIN, HIDE);
    FIGURE_LOFT(&k, 8, {{0, -0.044f, 0.068f}, 0.038f, 0.034f, 0.4f, 0}, {{0, -0.032f, 0.03f}, 0.055f, 0.05f, 0.5f, 0},
                {{0, -0.032f, -0.05f}, 0.056f, 0.05f, 0.5f, 0}, {{0, -0.048f, -0.125f}, 0.06f, 0.034f, 0.5f, 0},
                {{0, -0.052f, -0.175f}, 0.052f, 0.03f, 0.4f, 0}, {{0, -0.058f, -0.205f}, 0.03f, 0.02f, 0.3f, 0});
    kit_use(&k, SURFACE_PLAIN, PALETTE_LEATHER);
    FIGURE_LOFT(&k, 4, {{0, -0.085f, 0.072f}, 0.046f, 0.01f, 1, 0}, {{0, -0.085f, -0.1f}, 0.06f, 0.01f, 1, 0},
                {{0, -0.085f, -0.16f}, 0.06f, 0.01f, 1, 0}, {{0, -0.085f, -0.208f}, 0.034f, 0.01f, 1, 0});
    figure_bind_chain(f, HEFT_JOINT_RIGHT_FOOT, HEFT_JOINT_RIGHT_TOE, 0.025f);
}

// clang-format on

character_kind *character_kind_hero(void) {
    figure f = figure_start(&hero_rig, 1.08f);
    add_trunk(&f);
    add_skirt(&f);
    add_head(&f);
    for (f.side = 0; f.side < 2; f.side++) {
        add_face(&f);
        add_arm(&f);
        add_leg(&f);
    }
    f.side = HEFT_LEFT;
    add_pauldron(&f);
    return figure_finish(&f);
}
