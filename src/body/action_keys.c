// The key poses of the upper body. keys.h says how to read them. Their hips only suggest a stance
// to the gait.
#include "body/keys.h"

// clang-format off

//            hand                    elbow             thumb              fist
static const heft_key key_ready = {
    .shift = {0, -0.03f, 0}, .chest = {0, 5, 0}, .head = {0, 2, 0},
    .arms = {{{0.24f, -0.86f, 0.14f}, {0.5f, 0, -1}, {-0.4f, 0.2f, 1}, 0.5f},
             {{0.26f, -0.80f, 0.24f}, {0.4f, -0.2f, -1}, {0.1f, 0.1f, 1}, 1}}};

// The throw: raised, wound further back, let go high in front, and followed through.
static const heft_key key_aim = {
    .shift = {-0.03f, -0.05f, -0.02f}, .hips = {-26, 0, 0}, .chest = {-50, 0, 6}, .head = {-4, 2, 0},
    .arms = {{{0.22f, -0.36f, 0.74f}, {0.8f, -1, 0}, {-0.9f, 0.5f, 0}, 0.35f},
             {{0.24f, 0.24f, -0.30f}, {0.75f, -1, -0.1f}, {-0.62f, 0.55f, -0.55f}, 1}}};
static const heft_key key_throw_wind = {
    .shift = {0, -0.08f, -0.08f}, .hips = {-28, 0, 0}, .chest = {-62, -8, -4}, .head = {-8, 0, 0},
    .arms = {{{-0.08f, 0.02f, 0.92f}, {0.8f, -1, 0}, {-0.9f, 0.5f, 0}, 0.1f},
             {{0.26f, 0.42f, -0.56f}, {1, -0.6f, 0}, {-0.3f, 0.2f, -1}, 1}}};
static const heft_key key_throw_release = {
    .shift = {0, -0.10f, 0.08f}, .hips = {2, 0, 0}, .chest = {12, 14, 10}, .head = {0, 2, 0},
    .arms = {{{0.28f, -0.52f, 0.16f}, {0.6f, -0.3f, -1}, {0, 0, 0}, 0.7f},
             {{0.18f, 0.58f, 0.68f}, {0.7f, -0.8f, 0.4f}, {0, 1, -0.1f}, 0.7f}}};
static const heft_key key_throw_follow = {
    .shift = {0, -0.15f, 0.14f}, .hips = {12, 0, 0}, .chest = {38, 30, 4}, .head = {6, 6, 0},
    .arms = {{{0.36f, -0.54f, -0.46f}, {0.4f, 0.5f, -0.8f}, {0, 0, 0}, 0.6f},
             {{-0.26f, -0.52f, 0.74f}, {1, -0.4f, -0.2f}, {-0.6f, 0.2f, 0.7f}, 0.1f}}};
static const heft_key key_throw_end = {
    .shift = {0, -0.06f, 0.03f}, .hips = {-6, 0, 0}, .chest = {6, 10, 0}, .head = {0, 2, 0},
    .arms = {{{0.28f, -0.82f, 0.00f}, {0.5f, 0, -1}, {0, 0, 0}, 0.5f},
             {{0.10f, -0.82f, 0.36f}, {0.6f, -0.3f, -1}, {-0.4f, 0.4f, 0.8f}, 0.3f}}};

const heft_sequence heft_keys_throw = {
    {{0, &key_aim}, {0.2f, &key_throw_wind}, {HEFT_KEY_STRIKE, &key_throw_release},
     {0.6f, &key_throw_follow}, {1, &key_throw_end}}};

// The swing, from the right shoulder across to the left hip.
static const heft_key key_swing_lift = {
    .shift = {0, -0.05f, 0}, .hips = {-10, 0, 0}, .chest = {-20, 4, 0}, .head = {0, 2, 0},
    .arms = {{{0.12f, -0.62f, 0.46f}, {0.8f, -0.5f, -0.5f}, {0, 0, 0}, 0.5f},
             {{0.52f, -0.36f, 0.22f}, {0.3f, -1, -0.6f}, {0.3f, 1, 0.2f}, 1}}};
static const heft_key key_swing_wind = {
    .shift = {0.04f, -0.10f, -0.05f}, .hips = {-28, 0, 0}, .chest = {-66, 4, -4}, .head = {-8, 4, 0},
    .arms = {{{-0.26f, -0.26f, 0.68f}, {0.8f, -0.8f, 0.3f}, {0, 0, 0}, 0.4f},
             {{0.56f, 0.14f, -0.42f}, {0, -1, -0.4f}, {-0.1f, 0.7f, -0.7f}, 1}}};
static const heft_key key_swing_strike = {
    .shift = {0, -0.15f, 0.10f}, .hips = {4, 0, 0}, .chest = {10, 16, -6}, .head = {0, 6, 0},
    .arms = {{{0.46f, -0.50f, 0.04f}, {0.5f, -0.2f, -1}, {0, 0, 0}, 0.8f},
             {{-0.02f, -0.26f, 0.93f}, {0.6f, -1, 0}, {0.55f, 0.25f, 0.8f}, 1}}};
static const heft_key key_swing_follow = {
    .shift = {-0.05f, -0.17f, 0.12f}, .hips = {24, 0, 0}, .chest = {62, 22, -4}, .head = {14, 8, 0},
    .arms = {{{0.34f, -0.52f, -0.58f}, {0, 0.3f, -1}, {0, 0, 0}, 0.7f},
             {{-0.72f, -0.46f, 0.34f}, {0.4f, -0.6f, 0.7f}, {-0.9f, -0.2f, -0.3f}, 1}}};
static const heft_key key_swing_return = {
    .shift = {-0.02f, -0.10f, 0.06f}, .hips = {12, 0, 0}, .chest = {34, 14, 0}, .head = {6, 4, 0},
    .arms = {{{0.34f, -0.72f, -0.26f}, {0.3f, 0.1f, -1}, {0, 0, 0}, 0.6f},
             {{-0.28f, -0.68f, 0.48f}, {1, -0.4f, 0}, {-0.8f, 0.1f, 0.6f}, 1}}};

const heft_sequence heft_keys_swing = {
    {{0, &key_swing_lift}, {0.23f, &key_swing_wind}, {HEFT_KEY_STRIKE, &key_swing_strike},
     {0.56f, &key_swing_follow}, {0.78f, &key_swing_return}, {1, &key_ready}}};

// The slam: heaved overhead early and held there, so that it can be read, then brought down.
static const heft_key key_slam_heave = {
    .shift = {0.03f, -0.05f, -0.06f}, .hips = {-20, 0, 0}, .chest = {-34, -12, 8}, .head = {-4, 4, 0},
    .arms = {{{0.34f, -0.10f, 0.74f}, {0.8f, -1, 0}, {0, 0, 0}, 0.3f},
             {{0.40f, 0.66f, -0.10f}, {1, -0.3f, 0.5f}, {0, 0.6f, -0.8f}, 1}}};
static const heft_key key_slam_top = {
    .shift = {0.04f, -0.03f, -0.12f}, .hips = {-26, 0, 0}, .chest = {-46, -24, 10}, .head = {-6, 2, 0},
    .arms = {{{0.24f, 0.16f, 0.86f}, {0.8f, -1, 0}, {0, 0, 0}, 0.1f},
             {{0.26f, 0.70f, -0.38f}, {1, 0, 0.6f}, {-0.1f, -0.1f, -1}, 1}}};
static const heft_key key_slam_strike = {
    .shift = {0, -0.20f, 0.16f}, .hips = {8, 0, 0}, .chest = {20, 34, 0}, .head = {0, 10, 0},
    .arms = {{{0.50f, -0.48f, -0.26f}, {0.4f, 0.3f, -1}, {0, 0, 0}, 1},
             {{-0.14f, -0.22f, 0.93f}, {0.6f, -1, 0}, {-0.05f, 0.5f, 0.85f}, 1}}};
static const heft_key key_slam_follow = {
    .shift = {0, -0.27f, 0.18f}, .hips = {12, 0, 0}, .chest = {28, 48, 0}, .head = {4, 22, 0},
    .arms = {{{0.52f, -0.38f, -0.50f}, {0.3f, 0.6f, -0.8f}, {0, 0, 0}, 1},
             {{-0.22f, -0.72f, 0.60f}, {0.7f, -0.5f, -0.6f}, {-0.15f, -0.25f, 1}, 1}}};

const heft_sequence heft_keys_slam = {
    {{0, &key_ready}, {0.16f, &key_slam_heave}, {0.335f, &key_slam_top},
     {HEFT_KEY_STRIKE, &key_slam_strike}, {0.5f, &key_slam_follow}, {0.66f, &key_slam_follow},
     {1, &key_ready}}};

// Calling the axe home, and giving with it when it lands in the hand.
static const heft_key key_reach = {
    .shift = {0, -0.06f, 0}, .hips = {-6, 0, 0}, .chest = {2, 3, 4}, .head = {0, 0, 0},
    .arms = {{{0.30f, -0.80f, -0.02f}, {0.5f, 0, -1}, {0, 0, 0}, 0.7f},
             {{0.72f, 0.14f, 0.56f}, {0.5f, -1, -0.3f}, {-0.25f, 1, -0.1f}, 0}}};
static const heft_key key_catch_give = {
    .shift = {0.03f, -0.11f, -0.06f}, .hips = {-16, 0, 0}, .chest = {-34, -3, -3}, .head = {-10, 2, 0},
    .arms = {{{0.16f, -0.62f, 0.44f}, {0.7f, -0.5f, -0.7f}, {0, 0, 0}, 0.8f},
             {{0.62f, 0.14f, -0.14f}, {0.2f, -1, -0.5f}, {0.1f, 0.85f, -0.5f}, 1}}};
static const heft_key key_catch_settle = {
    .shift = {0, -0.07f, -0.01f}, .hips = {-10, 0, 0}, .chest = {-16, 4, 0}, .head = {-2, 2, 0},
    .arms = {{{0.22f, -0.78f, 0.26f}, {0.6f, -0.2f, -1}, {0, 0, 0}, 0.6f},
             {{0.46f, -0.42f, 0.26f}, {0.3f, -1, -0.7f}, {0.2f, 1, 0.35f}, 1}}};

const heft_sequence heft_keys_catch = {
    {{0, &key_reach}, {0.3f, &key_catch_give}, {1, &key_catch_settle}}};

// The bow, from nocked to fully drawn. The animator puts the hands on the arrow's line.
static const heft_key key_bow_nocked = {
    .shift = {0, -0.06f, 0}, .hips = {-38, 0, 0}, .chest = {-44, 6, 0}, .head = {-6, 4, -3},
    .arms = {{{-0.16f, -0.08f, 0.74f}, {1, -0.8f, 0}, {0, 1, 0}, 1},
             {{-0.14f, -0.02f, 0.74f}, {0.7f, -0.9f, -0.2f}, {0, 1, 0}, 0.55f}}};
static const heft_key key_bow_half = {
    .shift = {0, -0.07f, 0}, .hips = {-44, 0, 0}, .chest = {-64, 3, 0}, .head = {-10, 3, -4},
    .arms = {{{-0.18f, 0.12f, 0.92f}, {1, -0.6f, 0}, {0, 1, 0}, 1},
             {{0.06f, 0.20f, 0.56f}, {0.7f, -0.5f, -0.6f}, {0, 1, 0}, 0.55f}}};
static const heft_key key_bow_drawn = {
    .shift = {0, -0.08f, -0.02f}, .hips = {-48, 0, 0}, .chest = {-86, 2, 2}, .head = {-14, 2, -6},
    .arms = {{{-0.16f, 0.20f, 0.94f}, {1, -0.5f, 0}, {0, 1, 0}, 1},
             {{0.10f, 0.24f, 0.30f}, {0.35f, 0.1f, -1}, {0, 1, 0}, 0.55f}}};

const heft_sequence heft_keys_draw = {{{0, &key_bow_nocked}, {0.5f, &key_bow_half}, {1, &key_bow_drawn}}};

// The gun at the shoulder. The animator puts the hands on it.
static const heft_key key_gun = {
    .shift = {0, -0.06f, 0}, .hips = {-22, 0, 0}, .chest = {-38, 8, 0}, .head = {-4, 6, -4},
    .arms = {{{-0.40f, -0.14f, 0.78f}, {0.5f, -1, 0}, {0.6f, 0.4f, 0.7f}, 0.6f},
             {{-0.02f, -0.14f, 0.52f}, {0.7f, -1, -0.2f}, {0, 1, 0.2f}, 0.9f}}};

static const heft_key key_pistol = {
    .shift = {0, -0.05f, 0}, .hips = {10, 0, 0}, .chest = {22, 4, 0}, .head = {2, 3, -3},
    .arms[HEFT_RIGHT] = {{-0.05f, 0.05f, 0.92f}, {0.8f, -1, 0}, {0, 1, 0}, 0.9f},
    .steps = {{0.08f, -0.14f, 25, 0}, {0.06f, 0.14f, -5, 0}}};

const heft_sequence heft_keys_aim = {{{0, &key_aim}}};
const heft_sequence heft_keys_reach = {{{0, &key_reach}}};
const heft_sequence heft_keys_gun = {{{0, &key_gun}}};
const heft_sequence heft_keys_pistol = {{{0, &key_pistol}}};

// clang-format on
