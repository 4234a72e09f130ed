// The key poses of the whole body, on the ground and in the air. <heft/keys.h> says how to read
// them.
#include "body/keys.h"

// clang-format off

// Standing and running. The gait places the legs.
//            hand                    elbow             thumb              fist
const heft_gait_keys heft_keys_stand = {
    {.shift = {0, -0.018f, 0}, .hips = {0, 2, 0}, .chest = {0, 1, 0}, .head = {0, 2, 0},
     .arms = {{{0.20f, -0.94f, 0.08f}, {0.5f, 0, -1}, {-0.5f, 0, 1}, 0.4f},
              {{0.20f, -0.94f, 0.08f}, {0.5f, 0, -1}, {-0.5f, 0, 1}, 0.4f}}},
    {{0.28f, -0.90f, 0.12f}, {0.3f, 0, -1}, {0.4f, -0.35f, 0.9f}, 1},
    {{0.28f, -0.90f, 0.12f}, {0.3f, 0, -1}, {0.4f, -0.35f, 0.9f}, 1}};

const heft_gait_keys heft_keys_walk = {
    {.shift = {0, -0.025f, 0}, .hips = {-6, 3, 0}, .chest = {6, 4, 0}, .head = {0, 2, 0},
     .arms = {{{0.18f, -0.92f, -0.26f}, {0.4f, 0, -1}, {-0.3f, -0.1f, 1}, 0.45f},
              {{0.10f, -0.83f, 0.42f}, {0.4f, -0.3f, -1}, {-0.4f, 0.6f, 0.7f}, 0.45f}}},
    {{0.22f, -0.86f, 0.30f}, {0.4f, -0.2f, -1}, {0.35f, -0.15f, 0.9f}, 1},
    {{0.25f, -0.91f, -0.10f}, {0.4f, 0, -1}, {0.4f, -0.45f, 0.9f}, 1}};

const heft_gait_keys heft_keys_run = {
    {.shift = {0, -0.06f, 0.03f}, .hips = {-9, 11, 0}, .chest = {14, 17, 0}, .head = {0, 4, 0},
     .arms = {{{0.20f, -0.66f, -0.27f}, {0.3f, 0.3f, -1}, {-0.2f, 0.1f, 1}, 0.8f},
              {{-0.06f, -0.22f, 0.56f}, {0.35f, -1, -0.3f}, {-0.3f, 1, -0.4f}, 0.8f}}},
    {{0.36f, -0.56f, 0.38f}, {0.2f, -0.6f, -1}, {0.55f, 0.6f, 0.6f}, 1},
    {{0.38f, -0.70f, -0.28f}, {0.2f, 0.3f, -1}, {0.6f, -0.2f, 0.8f}, 1}};

const heft_gait_keys heft_keys_sprint = {
    {.shift = {0, -0.055f, 0.06f}, .hips = {-14, 17, 0}, .chest = {20, 27, 0}, .head = {0, 8, 0},
     .arms = {{{0.20f, -0.52f, -0.58f}, {0.25f, 0.8f, -0.7f}, {-0.1f, -0.3f, 1}, 0.9f},
              {{-0.08f, -0.02f, 0.62f}, {0.3f, -1, 0}, {-0.2f, 0.7f, -0.7f}, 0.9f}}},
    {{0.22f, -0.42f, 0.54f}, {0.35f, -0.8f, -0.7f}, {0.5f, 0.8f, 0.4f}, 1},
    {{0.30f, -0.62f, -0.52f}, {0.3f, 0.7f, -0.7f}, {0.55f, -0.5f, 0.7f}, 1}};

// These are mixed into the stride: a crouch, a guard, sitting back against a stop, driving out of a
// reversal, and taking a long fall on the haunches and one hand.
const heft_key heft_key_crouch = {
    .shift = {0, -0.45f, -0.14f}, .hips = {-6, 40, 0}, .chest = {4, 66, 0}, .head = {0, 20, 0},
    .arms = {{{0.26f, -0.56f, 0.30f}, {0.7f, 0, -1}, {-0.5f, 0.5f, 0.7f}, 0.6f},
             {{0.40f, -0.54f, 0.10f}, {0.5f, 0.2f, -1}, {0.3f, 0.25f, 1}, 0.6f}}};
const heft_key heft_key_guard = {
    .shift = {0, -0.13f, -0.02f}, .hips = {-14, 8, 0}, .chest = {-16, 16, 0}, .head = {0, 2, 0},
    .arms = {{{0.10f, -0.42f, 0.54f}, {0.7f, -0.9f, -0.3f}, {-0.6f, 0.8f, 0}, 0.7f},
             {{0.40f, -0.50f, 0.24f}, {0.3f, -0.7f, -1}, {0.2f, 1, 0.5f}, 1}},
    .steps = {{0.08f, 0.22f, 0, 0}, {0.12f, -0.22f, 30, 0}}};
const heft_key heft_key_brake = {
    .shift = {0, -0.32f, -0.34f}, .hips = {-30, -8, 0}, .chest = {-22, -2, 0}, .head = {0, 10, 0},
    .arms = {{{0.30f, -0.04f, 0.84f}, {0.8f, -0.8f, -0.2f}, {-0.5f, 0.8f, 0}, 0.3f},
             {{0.66f, -0.42f, -0.26f}, {0.4f, 0.2f, -1}, {0.4f, 0.5f, 0.7f}, 0.3f}}};
const heft_key heft_key_push_off = {
    .shift = {0, -0.26f, 0.12f}, .hips = {-12, 24, 0}, .chest = {14, 36, 0}, .head = {0, 6, 0},
    .arms = {{{0.34f, -0.42f, -0.60f}, {0.3f, 0.8f, -0.7f}, {-0.1f, -0.3f, 1}, 0.9f},
             {{0.14f, -0.42f, 0.52f}, {0.4f, -0.9f, -0.6f}, {0.4f, 0.8f, 0.4f}, 0.9f}}};
const heft_key heft_key_land = {
    .shift = {0, -0.60f, -0.16f}, .hips = {-10, 38, 0}, .chest = {-22, 66, 8}, .head = {0, 36, 0},
    .arms = {{{0.02f, -0.93f, 0.16f}, {0.7f, 0, -1}, {-1, 0, 0.3f}, 0},
             {{0.74f, -0.14f, -0.40f}, {0.1f, 0.6f, -1}, {0.6f, 0.2f, 0.7f}, 0.3f}}};

// In the air, from rising fast to falling fast: straight up, and out of a run with the left knee
// leading.
//            foot                    knee           point
static const heft_key key_jump_rise = {
    .hips = {0, 0, 0}, .chest = {0, -4, 0}, .head = {0, -8, 0},
    .arms = {{{0.30f, -0.15f, 0.60f}, {0.5f, -1, -0.2f}, {0, 0, 0}, 0.7f},
             {{0.40f, -0.45f, 0.50f}, {0.5f, -0.8f, -0.6f}, {0.2f, 0.8f, 0.6f}, 0.7f}},
    .legs = {{{0.03f, -0.90f, 0.02f}, {0.1f, 0, 1}, 35}, {{0.03f, -0.97f, -0.12f}, {0.1f, 0, 1}, 45}}};
static const heft_key key_jump_top = {
    .hips = {-5, 6, 0}, .chest = {4, 12, 0}, .head = {0, 6, 0},
    .arms = {{{0.68f, -0.25f, 0.36f}, {0.4f, -0.5f, -1}, {0, 0, 0}, 0.4f},
             {{0.68f, -0.38f, 0.26f}, {0.4f, -0.4f, -1}, {0.2f, 0.5f, 0.8f}, 0.4f}},
    .legs = {{{0.06f, -0.55f, 0.14f}, {0.2f, 0.3f, 1}, 20}, {{0.05f, -0.66f, -0.20f}, {0.15f, 0, 1}, 30}}};
static const heft_key key_fall = {
    .hips = {-4, 4, 0}, .chest = {3, 8, 0}, .head = {0, 16, 0},
    .arms = {{{0.82f, 0.12f, 0.20f}, {0.2f, -0.6f, -1}, {0, 0, 0}, 0.15f},
             {{0.84f, -0.02f, 0.12f}, {0.2f, -0.6f, -1}, {0.2f, 0.5f, 0.8f}, 0.15f}},
    .legs = {{{0.08f, -0.92f, 0.14f}, {0.15f, 0, 1}, 15}, {{0.08f, -0.88f, -0.10f}, {0.15f, 0, 1}, 18}}};
static const heft_key key_bound_rise = {
    .hips = {-10, 6, 0}, .chest = {16, 6, 0}, .head = {0, -4, 0},
    .arms = {{{0.32f, -0.55f, -0.52f}, {0.3f, 0.6f, -0.8f}, {0, 0, 0}, 0.7f},
             {{0.16f, -0.08f, 0.64f}, {0.4f, -1, 0}, {0.2f, 1, 0}, 0.7f}},
    .legs = {{{0.02f, -0.52f, 0.24f}, {0.1f, 0.5f, 1}, 20}, {{0.02f, -0.84f, -0.48f}, {0.05f, -0.5f, 1}, 45}}};
static const heft_key key_bound_top = {
    .hips = {-8, 6, 0}, .chest = {10, 13, 0}, .head = {0, 4, 0},
    .arms = {{{0.64f, -0.32f, -0.42f}, {0.2f, 0.4f, -1}, {0, 0, 0}, 0.4f},
             {{0.50f, -0.16f, 0.58f}, {0.6f, -0.8f, -0.3f}, {0.2f, 0.9f, 0.4f}, 0.4f}},
    .legs = {{{0.03f, -0.58f, 0.42f}, {0.1f, 0.6f, 1}, 10}, {{0.03f, -0.50f, -0.46f}, {0.1f, -0.8f, 1}, 35}}};
static const heft_key key_bound_fall = {
    .hips = {-6, 2, 0}, .chest = {5, 9, 0}, .head = {0, 14, 0},
    .arms = {{{0.84f, 0.00f, -0.12f}, {0.1f, -0.3f, -1}, {0, 0, 0}, 0.2f},
             {{0.74f, -0.10f, 0.38f}, {0.4f, -0.6f, -0.8f}, {0.2f, 0.7f, 0.7f}, 0.2f}},
    .legs = {{{0.03f, -0.89f, 0.32f}, {0.1f, 0.3f, 1}, 8}, {{0.04f, -0.72f, -0.22f}, {0.1f, -0.2f, 1}, 25}}};

// A long fall. The animator wheels the arms and pedals the legs about this.
const heft_key heft_key_plummet = {
    .hips = {0, 14, 0}, .chest = {0, 12, 0}, .head = {0, 26, 0},
    .arms = {{{0.78f, 0.34f, 0.06f}, {0.1f, -0.6f, -1}, {0, 0, 0}, 0},
             {{0.78f, 0.34f, 0.06f}, {0.1f, -0.6f, -1}, {0, 0, 0}, 0}},
    .legs = {{{0.12f, -0.78f, -0.04f}, {0.25f, 0, 1}, 20}, {{0.12f, -0.78f, -0.04f}, {0.25f, 0, 1}, 20}}};

const heft_sequence heft_keys_jump = {{{0, &key_jump_rise}, {0.45f, &key_jump_top}, {1, &key_fall}}};
const heft_sequence heft_keys_bound = {
    {{0, &key_bound_rise}, {0.45f, &key_bound_top}, {1, &key_bound_fall}}};

// The roll, before it is turned head over heels.
static const heft_key key_roll_dive = {
    .hips = {0, 20, 0}, .chest = {8, 45, 0}, .head = {0, 45, 0},
    .arms = {{{0.10f, -0.35f, 0.78f}, {0.8f, -0.6f, -0.3f}, {0, 0, 0}, 0.3f},
             {{0.25f, -0.35f, 0.74f}, {0.8f, -0.6f, -0.3f}, {0, 0, 0}, 0.3f}},
    .legs = {{{0.04f, -0.72f, 0.10f}, {0.15f, 0, 1}, 0}, {{0.04f, -0.80f, -0.25f}, {0.15f, 0, 1}, 20}}};
static const heft_key key_roll_tuck = {
    .hips = {0, 5, 0}, .chest = {6, 70, 0}, .head = {0, 110, 0},
    .arms = {{{0.12f, -0.56f, 0.16f}, {1, 0, -0.5f}, {0, 0, 0}, 0.8f},
             {{0.28f, -0.56f, 0.16f}, {1, 0, -0.5f}, {0, 0, 0}, 0.8f}},
    .legs = {{{0.05f, -0.30f, 0.20f}, {0.25f, 0.7f, 1}, 25}, {{0.05f, -0.36f, 0.14f}, {0.25f, 0.6f, 1}, 30}}};
static const heft_key key_roll_rise = {
    .hips = {0, 18, 0}, .chest = {0, 36, 0}, .head = {0, 14, 0},
    .arms = {{{0.32f, -0.66f, 0.36f}, {0.6f, 0, -1}, {0, 0, 0}, 0.6f},
             {{0.40f, -0.70f, 0.20f}, {0.6f, 0, -1}, {0.2f, 0.2f, 1}, 0.6f}},
    .legs = {{{0.05f, -0.68f, 0.22f}, {0.15f, 0.3f, 1}, -12}, {{0.05f, -0.64f, -0.14f}, {0.15f, 0, 1}, -15}}};

const heft_sequence heft_keys_roll = {
    {{0, &key_roll_dive}, {0.12f, &key_roll_dive}, {0.36f, &key_roll_tuck}, {0.72f, &key_roll_tuck},
     {1, &key_roll_rise}}};

// Struck from the front. The animator leans it away from the real blow.
const heft_key heft_key_reel = {
    .shift = {0, -0.13f, 0}, .hips = {-10, 4, 0}, .chest = {-22, 0, 5}, .head = {-24, -12, 8},
    .arms = {{{0.42f, 0.10f, 0.58f}, {0.8f, -1, 0}, {0, 0, 0}, 0.1f},
             {{0.82f, -0.28f, 0.16f}, {0.3f, -0.4f, -1}, {0.4f, 0.5f, 0.7f}, 0.1f}}};

// Dying. The animator keeps the right foot where it stood and the lowest part on the ground. Struck
// from the front, it totters a step, the knees go, and it sits, falls back and bounces.
static const heft_key key_back_struck = {
    .hips = {-10, -4, 0}, .chest = {-22, -28, 6}, .head = {-14, -44, 8},
    .arms = {{{0.50f, 0.05f, 0.68f}, {0.7f, -1, 0}, {0, 0, 0}, 0.1f},
             {{0.72f, -0.20f, 0.46f}, {0.5f, -1, -0.4f}, {0, 0, 0}, 0.1f}},
    .legs = {{{0.08f, -0.84f, 0.04f}, {0.15f, 0, 1}, 10}, {{0.08f, -0.94f, 0.14f}, {0.15f, 0, 1}, 0}}};
static const heft_key key_back_totter = {
    .hips = {14, 4, 4}, .chest = {20, 22, 8}, .head = {10, 34, 10},
    .arms = {{{-0.26f, -0.42f, 0.30f}, {1, -0.5f, 0}, {0, 0, 0}, 0.5f},
             {{0.40f, -0.80f, 0.24f}, {0.6f, -0.4f, -1}, {0, 0, 0}, 0.2f}},
    .legs = {{{0.12f, -0.80f, -0.20f}, {0.3f, 0, 1}, -25}, {{0.08f, -0.82f, 0.42f}, {0.15f, 0.3f, 1}, 0}}};
static const heft_key key_back_sit = {
    .hips = {12, -30, 6}, .chest = {18, -4, 10}, .head = {10, 32, 12},
    .arms = {{{0.40f, -0.74f, -0.14f}, {0.5f, 0, -1}, {0, 0, 0}, 0.1f},
             {{0.46f, -0.16f, 0.70f}, {0.6f, -0.9f, -0.3f}, {0, 0, 0}, 0.2f}},
    .legs = {{{0.14f, -0.14f, 0.44f}, {0.5f, 1, 0.4f}, -10}, {{0.10f, -0.14f, 0.78f}, {0.2f, 1, 0.2f}, 10}}};
static const heft_key key_back_strike = {
    .hips = {4, -92, 0}, .chest = {0, -84, 0}, .head = {0, -62, 0},
    .arms = {{{0.74f, 0.30f, 0.10f}, {0.5f, -1, 0.3f}, {0, 0, 0}, 0.1f},
             {{0.62f, 0.58f, -0.10f}, {0.3f, -1, 0.3f}, {0, 0, 0}, 0.1f}},
    .legs = {{{0.16f, 0.10f, 0.62f}, {0.4f, 1, 0}, 25}, {{0.12f, 0.24f, 0.84f}, {0.2f, 1, 0}, 25}}};
static const heft_key key_back_bounce = {
    .hips = {0, -88, 0}, .chest = {2, -78, 0}, .head = {8, -84, 0},
    .arms = {{{0.84f, 0.06f, 0.30f}, {0.5f, -0.6f, -0.7f}, {0, 0, 0}, 0.2f},
             {{0.82f, 0.10f, -0.30f}, {0.3f, -0.6f, 0.8f}, {0.4f, 0, -1}, 0.2f}},
    .legs = {{{0.14f, -0.06f, 0.62f}, {0.5f, 1, 0}, 35}, {{0.14f, 0.02f, 0.92f}, {0.4f, 1, 0}, 30}}};
static const heft_key key_back_still = {
    .hips = {-4, -90, 0}, .chest = {4, -90, 0}, .head = {24, -92, 0},
    .arms = {{{0.80f, -0.10f, 0.46f}, {0.5f, -0.3f, -1}, {0, 0, 0}, 0.3f},
             {{0.84f, -0.10f, -0.22f}, {0.3f, -0.3f, 1}, {0.4f, 0, -1}, 0.3f}},
    .legs = {{{0.08f, -0.05f, 0.72f}, {1, 0.8f, 0}, 40}, {{0.16f, -0.05f, 0.95f}, {0.7f, 1, 0}, 30}}};

const heft_sequence heft_keys_fall_back = {
    {{0.1f, &key_back_struck}, {0.32f, &key_back_totter}, {0.56f, &key_back_sit}, {0.7f, &key_back_strike},
     {0.82f, &key_back_bounce}, {1, &key_back_still}}};

// Struck from behind, it arches, drops to its knees, and pitches onto its face.
static const heft_key key_forward_struck = {
    .hips = {4, 4, 0}, .chest = {10, -22, -4}, .head = {6, -42, 0},
    .arms = {{{0.58f, -0.40f, -0.42f}, {0.2f, 0.3f, -1}, {0, 0, 0}, 0},
             {{0.62f, -0.50f, -0.30f}, {0.2f, 0.3f, -1}, {0, 0, 0}, 0}},
    .legs = {{{0.06f, -0.92f, -0.08f}, {0.15f, 0, 1}, -10}, {{0.06f, -0.93f, -0.18f}, {0.15f, 0, 1}, -12}}};
static const heft_key key_forward_kneel = {
    .hips = {0, 6, 0}, .chest = {-6, 2, 4}, .head = {0, -14, 8},
    .arms = {{{0.30f, -0.86f, 0.06f}, {0.5f, 0, -1}, {0, 0, 0}, 0.2f},
             {{0.36f, -0.84f, 0.10f}, {0.5f, 0, -1}, {0, 0, 0}, 0.2f}},
    .legs = {{{0.08f, -0.40f, -0.30f}, {0.2f, -0.7f, 1}, -5}, {{0.08f, -0.40f, -0.34f}, {0.2f, -0.7f, 1}, -5}}};
static const heft_key key_forward_slump = {
    .hips = {-4, 22, 0}, .chest = {-10, 40, 6}, .head = {0, 62, 10},
    .arms = {{{0.22f, -0.92f, 0.04f}, {0.5f, 0, -1}, {0, 0, 0}, 0.2f},
             {{0.30f, -0.90f, 0.00f}, {0.5f, 0, -1}, {0, 0, 0}, 0.2f}},
    .legs = {{{0.08f, -0.42f, -0.44f}, {0.2f, -1, 0.8f}, 15}, {{0.08f, -0.42f, -0.48f}, {0.2f, -1, 0.8f}, 15}}};
static const heft_key key_forward_strike = {
    .hips = {0, 88, 0}, .chest = {0, 90, 0}, .head = {20, 66, 0},
    .arms = {{{0.60f, -0.10f, 0.20f}, {0.6f, 0.2f, -1}, {0, 0, 0}, 0.1f},
             {{0.52f, -0.10f, -0.62f}, {1, 0.3f, 0.3f}, {0, 0, 0}, 0.1f}},
    .legs = {{{0.12f, 0.22f, -0.86f}, {0.2f, -1, 0}, 45}, {{0.10f, 0.12f, -0.92f}, {0.2f, -1, 0}, 45}}};
static const heft_key key_forward_still = {
    .hips = {0, 90, 0}, .chest = {4, 92, 0}, .head = {30, 84, 0},
    .arms = {{{0.56f, -0.14f, 0.36f}, {0.7f, 0, -1}, {0, 0, 0}, 0.3f},
             {{0.46f, -0.14f, -0.78f}, {1, 0.2f, 0.3f}, {1, 0, 0.2f}, 0.3f}},
    .legs = {{{0.20f, -0.04f, -0.90f}, {1, -0.4f, 0}, 60}, {{0.10f, -0.04f, -0.98f}, {0.3f, -1, 0}, 60}}};

const heft_sequence heft_keys_fall_forward = {
    {{0.1f, &key_forward_struck}, {0.38f, &key_forward_kneel}, {0.56f, &key_forward_slump},
     {0.82f, &key_forward_strike}, {1, &key_forward_still}}};

// clang-format on
