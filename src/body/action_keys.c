// The key poses of aiming, throwing, catching and shooting. <heft/keys.h> says how to read them.
#include "body/keys.h"

// clang-format off

// An arm is:  hand                    elbow             thumb              fist
// A step is:  out, ahead, turn, heel

// The throw: raised, rocked onto the back foot while the front one strides out, let go high in
// front as the hips come through, and followed through over the front knee.
static const heft_key key_aim = {
    .shift = {0, -0.07f, -0.06f}, .hips = {-30, 0, 0}, .chest = {-50, 0, 6}, .head = {-4, 2, 0},
    .arms = {{{0.22f, -0.36f, 0.74f}, {0.8f, -1, 0}, {-0.9f, 0.5f, 0}, 0.35f},
             {{0.24f, 0.24f, -0.30f}, {0.75f, -1, -0.1f}, {-0.62f, 0.55f, -0.55f}, 1}},
    .steps = {{0.04f, 0.18f, -18, 0}, {0.10f, -0.26f, 45, 0}}};
static const heft_key key_throw_wind = {
    .shift = {0.03f, -0.12f, -0.14f}, .hips = {-42, -6, -4}, .chest = {-74, -16, -10}, .head = {-8, 0, 0},
    .arms = {{{-0.10f, 0.22f, 0.90f}, {0.8f, -1, 0}, {-0.9f, 0.5f, 0}, 0.1f},
             {{0.24f, 0.30f, -0.70f}, {1, -0.7f, 0}, {-0.3f, 0.3f, -1}, 1}},
    .steps = {{0.08f, 0.58f, -8, 0}, {0.10f, -0.26f, 45, 0}}};
static const heft_key key_throw_drive = {
    .shift = {0, -0.16f, 0.06f}, .hips = {-4, 0, 0}, .chest = {-36, -10, 6}, .head = {-2, 0, 0},
    .arms = {{{0.30f, -0.20f, 0.58f}, {0.8f, -1, -0.3f}, {-0.6f, 0.6f, 0.3f}, 0.5f},
             {{0.30f, 0.56f, -0.22f}, {1, -0.2f, 0.5f}, {-0.2f, 0.1f, -1}, 1}},
    .steps = {{0.08f, 0.58f, -8, 0}, {0.10f, -0.26f, 20, 30}}};
static const heft_key key_throw_release = {
    .shift = {-0.02f, -0.17f, 0.17f}, .hips = {14, 8, 0}, .chest = {16, 16, 12}, .head = {0, 2, 0},
    .arms = {{{0.28f, -0.50f, 0.04f}, {0.6f, -0.3f, -1}, {0, 0, 0}, 0.7f},
             {{0.20f, 0.68f, 0.56f}, {0.7f, -0.8f, 0.4f}, {0, 1, -0.1f}, 0.7f}},
    .steps = {{0.08f, 0.58f, -8, 0}, {0.10f, -0.26f, 5, 45}}};
static const heft_key key_throw_follow = {
    .shift = {-0.06f, -0.24f, 0.30f}, .hips = {28, 22, 4}, .chest = {48, 44, 6}, .head = {6, 8, 0},
    .arms = {{{0.36f, -0.30f, -0.62f}, {0.4f, 0.7f, -0.6f}, {0, 0, 0}, 0.6f},
             {{-0.40f, -0.66f, 0.56f}, {1, -0.4f, -0.2f}, {-0.6f, 0.2f, 0.7f}, 0.1f}},
    .steps = {{0.08f, 0.58f, -8, 0}, {0.10f, -0.26f, 0, 58}}};
static const heft_key key_throw_end = {
    .shift = {-0.02f, -0.15f, 0.16f}, .hips = {2, 8, 0}, .chest = {10, 16, 0}, .head = {0, 2, 0},
    .arms = {{{0.28f, -0.78f, -0.04f}, {0.5f, 0, -1}, {0, 0, 0}, 0.5f},
             {{0.08f, -0.80f, 0.36f}, {0.6f, -0.3f, -1}, {-0.4f, 0.4f, 0.8f}, 0.3f}},
    .steps = {{0.08f, 0.58f, -8, 0}, {0.10f, -0.26f, 25, 15}}};

const heft_sequence heft_keys_aim = {{{0, &key_aim}}};
const heft_sequence heft_keys_throw = {
    {{0, &key_aim}, {0.16f, &key_throw_wind}, {0.3f, &key_throw_drive},
     {HEFT_KEY_STRIKE, &key_throw_release}, {0.62f, &key_throw_follow}, {1, &key_throw_end}}};

// Calling the axe home, leaning out to meet it. It lands in the hand, throws the shoulder back and
// rocks the body onto the rear foot.
static const heft_key key_reach = {
    .shift = {0, -0.08f, 0.04f}, .hips = {0, 2, 0}, .chest = {12, 6, 5}, .head = {0, 0, 0},
    .arms = {{{0.32f, -0.76f, -0.12f}, {0.5f, 0, -1}, {0, 0, 0}, 0.7f},
             {{0.66f, 0.18f, 0.62f}, {0.5f, -1, -0.3f}, {-0.25f, 1, -0.1f}, 0}},
    .steps = {{0.06f, 0.16f, 0, 0}, {0.10f, -0.14f, 20, 0}}};
static const heft_key key_catch_give = {
    .shift = {0.07f, -0.17f, -0.20f}, .hips = {-32, -4, -3}, .chest = {-62, -12, -9}, .head = {-16, 4, 0},
    .arms = {{{0.10f, -0.30f, 0.74f}, {0.8f, -0.7f, -0.3f}, {0, 0, 0}, 0.5f},
             {{0.56f, 0.20f, -0.52f}, {0.3f, -1, -0.3f}, {0.1f, 0.7f, -0.7f}, 1}},
    .steps = {{0.06f, 0.16f, 0, 0}, {0.16f, -0.42f, 50, 0}}};
static const heft_key key_catch_rebound = {
    .shift = {0.03f, -0.16f, -0.12f}, .hips = {-22, 6, 0}, .chest = {-26, 12, 0}, .head = {-4, 6, 0},
    .arms = {{{0.20f, -0.62f, 0.46f}, {0.7f, -0.4f, -0.8f}, {0, 0, 0}, 0.7f},
             {{0.54f, -0.24f, 0.10f}, {0.2f, -1, -0.7f}, {0.25f, 1, 0}, 1}},
    .steps = {{0.06f, 0.16f, 0, 0}, {0.16f, -0.42f, 50, 0}}};
static const heft_key key_catch_settle = {
    .shift = {0.01f, -0.10f, -0.06f}, .hips = {-14, 3, 0}, .chest = {-12, 7, 0}, .head = {-2, 2, 0},
    .arms = {{{0.22f, -0.78f, 0.26f}, {0.6f, -0.2f, -1}, {0, 0, 0}, 0.6f},
             {{0.42f, -0.52f, 0.30f}, {0.3f, -1, -0.7f}, {0.2f, 0.9f, 0.5f}, 1}},
    .steps = {{0.06f, 0.16f, 0, 0}, {0.16f, -0.42f, 50, 0}}};

const heft_sequence heft_keys_reach = {{{0, &key_reach}}};
const heft_sequence heft_keys_catch = {
    {{0, &key_reach}, {0.32f, &key_catch_give}, {0.68f, &key_catch_rebound}, {1, &key_catch_settle}}};

// The bow, from nocked to fully drawn. The animator puts the hands on the arrow's line.
#define KEY_ARCHER_STEPS {{0.0f, 0.24f, -36, 0}, {0.14f, -0.26f, 52, 0}}
static const heft_key key_bow_nocked = {
    .shift = {0, -0.06f, 0}, .hips = {-38, 0, 0}, .chest = {-44, 6, 0}, .head = {-6, 4, -3},
    .arms = {{{-0.16f, -0.08f, 0.74f}, {1, -0.8f, 0}, {0, 1, 0}, 1},
             {{-0.14f, -0.02f, 0.74f}, {0.7f, -0.9f, -0.2f}, {0, 1, 0}, 0.55f}},
    .steps = KEY_ARCHER_STEPS};
static const heft_key key_bow_half = {
    .shift = {0, -0.08f, -0.02f}, .hips = {-44, 0, 0}, .chest = {-64, 3, 0}, .head = {-10, 3, -4},
    .arms = {{{-0.18f, 0.12f, 0.92f}, {1, -0.6f, 0}, {0, 1, 0}, 1},
             {{0.06f, 0.20f, 0.56f}, {0.7f, -0.5f, -0.6f}, {0, 1, 0}, 0.55f}},
    .steps = KEY_ARCHER_STEPS};
static const heft_key key_bow_drawn = {
    .shift = {0, -0.10f, -0.06f}, .hips = {-50, 0, 0}, .chest = {-86, 2, 0}, .head = {-14, 2, -6},
    .arms = {{{-0.16f, 0.20f, 0.94f}, {1, -0.5f, 0}, {0, 1, 0}, 1},
             {{0.10f, 0.24f, 0.30f}, {0.35f, 0.1f, -1}, {0, 1, 0}, 0.55f}},
    .steps = KEY_ARCHER_STEPS};
// Loosed: the weight goes after the arrow and the hand flies back, then over the shoulder for the next.
static const heft_key key_bow_loosed = {
    .shift = {0, -0.13f, 0.08f}, .hips = {-52, 0, 0}, .chest = {-98, 0, 7}, .head = {-12, 0, -2},
    .arms = {{{-0.10f, 0.20f, 0.96f}, {1, -0.5f, 0}, {0, 1, 0}, 0.8f},
             {{0.22f, 0.30f, -0.48f}, {0.3f, -0.8f, -0.6f}, {0, 0, 0}, 0}},
    .steps = KEY_ARCHER_STEPS};
static const heft_key key_bow_quiver = {
    .shift = {0, -0.10f, 0.04f}, .hips = {-42, 2, 0}, .chest = {-58, 10, 8}, .head = {-8, 6, 4},
    .arms = {{{-0.16f, -0.04f, 0.84f}, {1, -0.7f, 0}, {0, 1, 0}, 1},
             {{-0.24f, 0.30f, -0.22f}, {0.8f, 0.9f, 0.2f}, {0, 0, 0}, 0.8f}},
    .steps = KEY_ARCHER_STEPS};
static const heft_key key_bow_arrow_out = {
    .shift = {0, -0.08f, 0.02f}, .hips = {-40, 0, 0}, .chest = {-48, 6, 4}, .head = {-6, 6, 0},
    .arms = {{{-0.16f, -0.08f, 0.76f}, {1, -0.8f, 0}, {0, 1, 0}, 1},
             {{0.08f, 0.52f, 0.34f}, {1, -0.3f, 0.3f}, {0, 0, 0}, 0.7f}},
    .steps = KEY_ARCHER_STEPS};

const heft_sequence heft_keys_draw = {{{0, &key_bow_nocked}, {0.5f, &key_bow_half}, {1, &key_bow_drawn}}};
const heft_sequence heft_keys_loose = {
    {{0, &key_bow_drawn}, {0.22f, &key_bow_loosed}, {0.56f, &key_bow_quiver}, {0.78f, &key_bow_arrow_out},
     {1, &key_bow_nocked}}};

// The gun at the shoulder, and a pistol at arm's length. The animator puts the hands on them.
#define KEY_GUNNER_STEPS {{0.06f, 0.16f, -14, 0}, {0.12f, -0.18f, 32, 0}}
static const heft_key key_gun = {
    .shift = {0, -0.06f, 0}, .hips = {-22, 0, 0}, .chest = {-38, 8, 0}, .head = {-4, 6, -4},
    .arms = {{{-0.40f, -0.14f, 0.78f}, {0.5f, -1, 0}, {0.6f, 0.4f, 0.7f}, 0.6f},
             {{-0.02f, -0.14f, 0.52f}, {0.7f, -1, -0.2f}, {0, 1, 0.2f}, 0.9f}},
    .steps = KEY_GUNNER_STEPS};
static const heft_key key_pistol = {
    .shift = {0, -0.06f, 0}, .hips = {-6, 0, 0}, .chest = {20, 4, 0}, .head = {2, 3, -3},
    .arms[HEFT_RIGHT] = {{-0.05f, 0.05f, 0.92f}, {0.8f, -1, 0}, {0, 1, 0}, 0.9f},
    .steps = KEY_GUNNER_STEPS};
// Reloading either: tip it up, take the magazine to the belt, bring a new one and drive it home.
static const heft_key key_reload_tip = {
    .shift = {0, -0.08f, -0.03f}, .hips = {-16, 2, 0}, .chest = {-18, 8, 0}, .head = {-12, 22, 0},
    .arms = {{{-0.50f, -0.42f, 0.44f}, {0.7f, -1, -0.1f}, {0, 0.8f, 0.5f}, 0.8f},
             {{-0.10f, -0.22f, 0.48f}, {0.6f, -1, -0.3f}, {0.45f, 0.8f, -0.4f}, 0.9f}},
    .steps = KEY_GUNNER_STEPS};
static const heft_key key_reload_belt = {
    .shift = {-0.04f, -0.12f, -0.05f}, .hips = {-8, 5, 3}, .chest = {4, 14, 7}, .head = {10, 28, 0},
    .arms = {{{0.04f, -0.76f, 0.02f}, {0.8f, 0, -1}, {0, 0, 0}, 0.3f},
             {{-0.06f, -0.18f, 0.48f}, {0.6f, -1, -0.3f}, {0.45f, 0.75f, -0.5f}, 0.9f}},
    .steps = KEY_GUNNER_STEPS};
static const heft_key key_reload_offer = {
    .shift = {0, -0.12f, -0.02f}, .hips = {-16, 4, 0}, .chest = {-18, 13, 0}, .head = {-12, 24, 0},
    .arms = {{{-0.46f, -0.60f, 0.46f}, {0.7f, -1, -0.1f}, {0, 0.8f, 0.5f}, 0.9f},
             {{-0.10f, -0.24f, 0.48f}, {0.6f, -1, -0.3f}, {0.45f, 0.8f, -0.4f}, 0.9f}},
    .steps = KEY_GUNNER_STEPS};
static const heft_key key_reload_home = {
    .shift = {0, -0.05f, 0}, .hips = {-18, 0, 0}, .chest = {-22, 2, 0}, .head = {-12, 14, 0},
    .arms = {{{-0.50f, -0.28f, 0.48f}, {0.7f, -1, -0.1f}, {0, 0.8f, 0.5f}, 0.5f},
             {{-0.10f, -0.10f, 0.50f}, {0.6f, -1, -0.3f}, {0.35f, 0.8f, -0.5f}, 0.9f}},
    .steps = KEY_GUNNER_STEPS};

#define KEY_RELOAD(held) {{{0, held}, {0.16f, &key_reload_tip}, {0.36f, &key_reload_belt}, \
    {0.46f, &key_reload_belt}, {0.66f, &key_reload_offer}, {0.75f, &key_reload_home}, {1, held}}}
const heft_sequence heft_keys_gun[2] = {{{{0, &key_gun}}}, {{{0, &key_pistol}}}};
const heft_sequence heft_keys_reload[2] = {KEY_RELOAD(&key_gun), KEY_RELOAD(&key_pistol)};

// clang-format on
