// The key poses of ledges and climbing surfaces. <heft/keys.h> says how to read them.
#include "body/keys.h"

// clang-format off

// On a ledge. The animator puts the hands on the edge and the body under them.
const heft_key heft_key_hang = {
    .hips = {0, 30, 0}, .chest = {0, 8, 0}, .head = {0, -20, 0},
    .arms = {{{0.08f, 0.80f, 0.34f}, {1, -0.3f, 0.1f}, {-1, 0, 0}, 0.45f},
             {{0.08f, 0.80f, 0.34f}, {1, -0.3f, 0.1f}, {-1, 0, 0}, 0.45f}},
    .legs = {{{0.10f, -0.66f, 0.16f}, {0.6f, 0.2f, 1}, -20}, {{0.10f, -0.80f, 0.16f}, {0.6f, 0.2f, 1}, -20}}};
const heft_key heft_key_dangle = {
    .hips = {0, -7, 0}, .chest = {0, -2, 0}, .head = {0, -22, 0},
    .arms = {{{0.08f, 0.88f, 0.28f}, {1, -0.3f, 0.1f}, {-1, 0, 0}, 0.45f},
             {{0.08f, 0.88f, 0.28f}, {1, -0.3f, 0.1f}, {-1, 0, 0}, 0.45f}},
    .legs = {{{0.02f, -0.97f, 0.00f}, {0.15f, 0, 1}, 38}, {{0.02f, -0.91f, -0.12f}, {0.15f, 0, 1}, 42}}};

// On a ladder or a net: the hips in, and the knees and elbows out.
const heft_key heft_key_cling = {
    .hips = {0, 14, 0}, .chest = {0, 6, 0}, .head = {0, -12, 0},
    .arms = {{{0.10f, 0.25f, 0.55f}, {0.8f, -1, -0.1f}, {-1, 0, 0}, 0.8f},
             {{0.10f, 0.25f, 0.55f}, {0.8f, -1, -0.1f}, {-1, 0, 0}, 0.8f}},
    .legs = {{{0.06f, -0.70f, 0.16f}, {0.55f, 0.2f, 1}, -20}, {{0.06f, -0.70f, 0.16f}, {0.55f, 0.2f, 1}, -20}}};

// A hop: coiled with the knees up, stretched out along the way it goes, and ready for the wall.
#define KEY_GRIPS {{{0.08f, 0.70f, 0.44f}, {1, -0.5f, 0}, {-1, 0, 0}, 0.6f}, {{0.08f, 0.70f, 0.44f}, {1, -0.5f, 0}, {-1, 0, 0}, 0.6f}}
#define KEY_TUCKED {{{0.12f, -0.46f, 0.24f}, {0.6f, 0.5f, 1}, -20}, {{0.12f, -0.54f, 0.22f}, {0.6f, 0.5f, 1}, -20}}
const heft_hop_keys heft_keys_hop_gather = {
    .up = {.hips = {0, 44, 0}, .chest = {0, 20, 0}, .head = {0, -34, 0}, .arms = KEY_GRIPS, .legs = KEY_TUCKED},
    .down = {.hips = {0, 34, 0}, .chest = {-14, 18, 0}, .head = {-34, 38, 0}, .arms = KEY_GRIPS, .legs = KEY_TUCKED},
    .right = {.hips = {-14, 36, -18}, .chest = {-8, 14, -6}, .head = {-52, -8, 0}, .arms = KEY_GRIPS, .legs = KEY_TUCKED},
    .back = {.hips = {-22, 30, 0}, .chest = {-44, 10, 0}, .head = {-104, -6, 0}, .arms = KEY_GRIPS, .legs = KEY_TUCKED}};
const heft_hop_keys heft_keys_hop_fly = {
    .up = {.hips = {-6, 2, 0}, .chest = {6, -4, 6}, .head = {0, -38, 0},
           .arms = {{{0.30f, 0.42f, 0.30f}, {0.9f, -0.8f, 0}, {-1, 0, -0.3f}, 0},
                    {{0.10f, 0.92f, 0.24f}, {0.9f, -0.3f, 0.2f}, {-1, 0, -0.3f}, 0}},
           .legs = {{{0.10f, -0.66f, -0.04f}, {0.7f, 0.1f, 1}, 25}, {{0.04f, -0.97f, -0.06f}, {0.2f, 0, 1}, 50}}},
    .down = {.hips = {0, 12, 0}, .chest = {-6, 8, 0}, .head = {-10, 34, 0},
             .arms = {{{0.34f, 0.70f, 0.28f}, {1, -0.5f, 0}, {-1, 0, -0.3f}, 0},
                      {{0.38f, 0.60f, 0.28f}, {1, -0.5f, 0}, {-1, 0, -0.3f}, 0}},
             .legs = {{{0.14f, -0.92f, 0.02f}, {0.4f, 0, 1}, 35}, {{0.14f, -0.78f, -0.04f}, {0.5f, 0, 1}, 30}}},
    .right = {.hips = {-18, 10, -18}, .chest = {-14, 2, -18}, .head = {-48, -16, -6},
              .arms = {{{0.04f, 0.40f, 0.36f}, {1, -0.8f, 0}, {-1, 0, 0}, 0.1f},
                       {{0.70f, 0.60f, 0.26f}, {0.5f, -1, -0.2f}, {-0.7f, 0.7f, 0}, 0}},
              .legs = {{{0.22f, -0.92f, -0.04f}, {0.1f, 0, 1}, 45}, {{0.14f, -0.58f, -0.02f}, {1, 0.3f, 0.8f}, 20}}},
    .back = {.hips = {0, 18, 0}, .chest = {0, 12, 0}, .head = {0, -18, 0},
             .arms = {{{0.26f, 0.46f, 0.70f}, {0.8f, -0.8f, 0}, {-1, 0, -0.3f}, 0},
                      {{0.16f, 0.62f, 0.70f}, {0.8f, -0.8f, 0}, {-1, 0, -0.3f}, 0}},
             .legs = {{{0.06f, -0.84f, -0.30f}, {0.1f, -0.3f, 1}, 45}, {{0.08f, -0.50f, 0.16f}, {0.2f, 0.5f, 1}, 20}}}};
const heft_key heft_key_hop_catch = {
    .hips = {0, 12, 0}, .chest = {0, 4, 0}, .head = {0, -22, 0}, .arms = KEY_GRIPS,
    .legs = {{{0.08f, -0.76f, 0.02f}, {0.5f, 0.1f, 1}, 10}, {{0.08f, -0.86f, -0.02f}, {0.5f, 0.1f, 1}, 20}}};

static const heft_key key_leap_spring = {
    .shift = {0, -0.2f, 0}, .hips = {0, 16, 0}, .chest = {0, 16, 0}, .head = {0, -22, 0},
    .arms = {{{0.26f, -0.50f, 0.22f}, {0.5f, -0.5f, -1}, {0, 0, 0}, 0.3f},
             {{0.26f, -0.50f, 0.22f}, {0.5f, -0.7f, -0.7f}, {0, 0, 0}, 0.3f}},
    .legs = {{{0.04f, -0.79f, 0.02f}, {0.15f, 0, 1}, -15}, {{0.04f, -0.79f, -0.06f}, {0.15f, 0, 1}, -15}}};
static const heft_key key_leap_rise = {
    .shift = {0, -0.05f, 0}, .hips = {-3, 6, 0}, .chest = {2, 2, 0}, .head = {0, -28, 0},
    .arms = {{{0.26f, 0.12f, 0.34f}, {0.6f, -1, 0}, {0, 0, 0}, 0.1f},
             {{0.26f, 0.24f, 0.32f}, {0.6f, -1, 0.1f}, {0, 0, 0}, 0.1f}},
    .legs = {{{0.05f, -0.82f, -0.04f}, {0.25f, 0, 1}, 20}, {{0.03f, -0.97f, -0.12f}, {0.15f, 0, 1}, 40}}};
static const heft_key key_leap_stretch = {
    .hips = {-5, 0, 0}, .chest = {4, -4, 0}, .head = {0, -30, 0},
    .arms = {{{0.12f, 0.72f, 0.36f}, {0.8f, -0.5f, 0.5f}, {-1, 0, -0.3f}, 0},
             {{0.10f, 0.86f, 0.32f}, {0.8f, -0.5f, 0.5f}, {-1, 0, -0.3f}, 0}},
    .legs = {{{0.06f, -0.68f, 0.00f}, {0.4f, 0.1f, 1}, 20}, {{0.03f, -0.96f, -0.16f}, {0.15f, 0, 1}, 45}}};

const heft_sequence heft_keys_leap = {
    {{0, &key_leap_spring}, {0.3f, &key_leap_rise}, {0.62f, &key_leap_stretch}, {1, &heft_key_hang}}};

// Over the top: pull, press until the arms lock, put a knee on the edge, bring the other foot
// through, and stand. A mantle joins in partway.
static const heft_key key_climb_pull = {
    .hips = {0, 24, 0}, .chest = {0, 14, 0}, .head = {0, -14, 0},
    .arms = {{{0.16f, -0.12f, 0.36f}, {1, -0.6f, -0.7f}, {-1, 0, 0}, 0.3f},
             {{0.16f, -0.12f, 0.36f}, {1, -0.6f, -0.7f}, {-1, 0, 0}, 0.3f}},
    .legs = {{{0.10f, -0.86f, 0.10f}, {0.5f, 0, 1}, 0}, {{0.12f, -0.70f, 0.10f}, {0.7f, 0, 1}, 0}}};
static const heft_key key_climb_press = {
    .hips = {0, 16, 0}, .chest = {0, 26, 0}, .head = {0, -6, 0},
    .arms = {{{0.08f, -0.92f, 0.00f}, {0.7f, 0.2f, -1}, {-1, 0, 0.3f}, 0},
             {{0.08f, -0.92f, 0.00f}, {0.7f, 0.2f, -1}, {-1, 0, 0.3f}, 0}},
    .legs = {{{0.04f, -0.95f, 0.00f}, {0.3f, 0, 1}, 20}, {{0.16f, -0.80f, -0.10f}, {1, 0.1f, 0.7f}, 10}}};
static const heft_key key_climb_knee = {
    .hips = {10, 44, 14}, .chest = {0, 60, 4}, .head = {0, 8, 0},
    .arms = {{{0.10f, -0.92f, -0.10f}, {0.6f, 0.2f, -1}, {-1, 0, 0.5f}, 0},
             {{0.14f, -0.90f, -0.08f}, {0.6f, 0.2f, -1}, {-1, 0, 0.5f}, 0}},
    .legs = {{{0.04f, -0.85f, -0.10f}, {0.5f, 0, 1}, 25}, {{0.10f, -0.30f, -0.26f}, {0.35f, -0.6f, 1}, 40}}};
static const heft_key key_climb_kneel = {
    .hips = {-10, 26, 0}, .chest = {6, 38, 0}, .head = {0, 4, 0},
    .arms = {{{0.20f, -0.74f, -0.20f}, {0.6f, 0.2f, -1}, {-0.6f, 0, 1}, 0.3f},
             {{0.20f, -0.70f, 0.36f}, {0.6f, -0.2f, -1}, {-0.6f, 0.3f, 0.8f}, 0.3f}},
    .legs = {{{0.10f, -0.55f, 0.20f}, {0.3f, 0.5f, 1}, -10}, {{0.06f, -0.50f, -0.45f}, {0.15f, -0.8f, 1}, 40}}};
static const heft_key key_climb_stand = {
    .shift = {0, -0.07f, 0}, .hips = {0, 9, 0}, .chest = {0, 13, 0}, .head = {0, 3, 0},
    .arms = {{{0.24f, -0.86f, 0.22f}, {0.5f, 0, -1}, {-0.5f, 0.2f, 1}, 0.4f},
             {{0.24f, -0.88f, 0.04f}, {0.5f, 0, -1}, {-0.3f, 0, 1}, 0.4f}}};

// Onto a ledge under the knees, the trunk stays up and the arms swing.
const heft_key heft_key_step_up = {
    .hips = {8, 20, 0}, .chest = {-12, 30, 0}, .head = {0, 10, 0},
    .arms = {{{0.16f, -0.34f, 0.56f}, {0.5f, -1, -0.3f}, {-0.3f, 1, 0}, 0.7f},
             {{0.34f, -0.56f, -0.36f}, {0.3f, 0.4f, -1}, {0, 0, 0}, 0.7f}},
    .legs = {{{0.04f, -0.85f, -0.15f}, {0.15f, 0, 1}, 25}, {{0.08f, -0.50f, 0.20f}, {0.25f, 0.5f, 1}, -20}}};

const heft_sequence heft_keys_climb = {
    {{0, &heft_key_hang}, {0.22f, &key_climb_pull}, {0.42f, &key_climb_press},
     {0.62f, &key_climb_knee}, {0.82f, &key_climb_kneel}, {1, &key_climb_stand}}};

// Over a thin wall: it dives onto the left hand, lies out over it as the legs swing up to the right,
// and kicks them through.
static const heft_key key_vault_spring = {
    .shift = {0, -0.12f, 0}, .hips = {0, 16, 0}, .chest = {-8, 28, 6}, .head = {0, 8, 0},
    .arms = {{{0.10f, -0.62f, 0.66f}, {0.7f, -0.4f, -0.7f}, {-1, 0, 0}, 0},
             {{0.42f, -0.60f, -0.20f}, {0.4f, 0.2f, -1}, {0, 0, 0}, 0.6f}},
    .legs = {{{0.02f, -0.85f, -0.18f}, {0.1f, 0, 1}, 20}, {{0.06f, -0.66f, 0.06f}, {0.2f, 0.2f, 1}, 10}}};
static const heft_key key_vault_plant = {
    .shift = {0.04f, -0.46f, -0.04f}, .hips = {4, 40, 26}, .chest = {-16, 54, 24}, .head = {0, 14, 8},
    .arms = {{{0.04f, -0.88f, 0.30f}, {0.6f, 0, -1}, {-1, 0, 0.2f}, 0},
             {{0.72f, 0.12f, -0.42f}, {0.2f, 0.5f, -1}, {0, 0, 0}, 0.4f}},
    .legs = {{{-0.24f, -0.46f, -0.56f}, {0, -0.6f, 1}, 35}, {{0.46f, -0.30f, -0.12f}, {0.5f, 0.1f, 1}, 25}}};
static const heft_key key_vault_over = {
    .shift = {0.14f, -0.80f, 0}, .hips = {20, 0, 68}, .chest = {-4, 22, 54}, .head = {0, 8, 18},
    .arms = {{{0.05f, -0.96f, 0.00f}, {0.6f, 0, -1}, {-1, 0, 0.4f}, 0},
             {{0.46f, 0.74f, 0.10f}, {0.6f, -0.2f, -1}, {0, 0, 0}, 0.3f}},
    .legs = {{{-0.66f, -0.02f, 0.00f}, {0, 0, 1}, 25}, {{0.80f, -0.06f, 0.44f}, {-0.2f, 0.3f, 1}, 25}}};
static const heft_key key_vault_down = {
    .shift = {0.10f, -0.56f, 0.06f}, .hips = {26, -26, 30}, .chest = {22, -6, 26}, .head = {4, 16, 8},
    .arms = {{{0.42f, -0.46f, -0.58f}, {0.6f, 0.4f, -1}, {0, 0, 0}, 0.1f},
             {{0.50f, 0.20f, 0.66f}, {0.7f, -0.7f, -0.4f}, {0, 0, 0}, 0.3f}},
    .legs = {{{-0.22f, -0.36f, 0.30f}, {0, 0.7f, 1}, 20}, {{0.20f, -0.48f, 0.80f}, {0, 1, 0.6f}, 15}}};
static const heft_key key_vault_land = {
    .shift = {0, -0.18f, 0}, .hips = {8, 14, 0}, .chest = {-10, 24, 0}, .head = {0, 6, 0},
    .arms = {{{0.30f, -0.44f, 0.50f}, {0.5f, -0.6f, -0.8f}, {0, 0, 0}, 0.6f},
             {{0.50f, -0.56f, -0.30f}, {0.4f, 0.3f, -1}, {0, 0, 0}, 0.6f}},
    .legs = {{{0.03f, -0.70f, -0.20f}, {0.1f, 0, 1}, 10}, {{0.03f, -0.80f, 0.26f}, {0.1f, 0.2f, 1}, -12}}};

const heft_sequence heft_keys_vault = {
    {{0, &key_vault_spring}, {0.25f, &key_vault_plant}, {0.48f, &key_vault_over}, {0.72f, &key_vault_down},
     {1, &key_vault_land}}};

// clang-format on
