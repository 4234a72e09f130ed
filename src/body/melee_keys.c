// The key poses of melee. <heft/keys.h> says how to read them. In every blow a foot steps in first,
// the hips turn before the chest, and the arm comes last. Each swing of the chain starts near the
// follow-through of the one before.
#include "body/keys.h"

// clang-format off

// An arm is:  hand                    elbow             thumb              fist
// A step is:  out, ahead, turn, heel
#define KEY_LEFT_LEADS(turn, heel) {{0.12f, 0.50f, 0, 0}, {0.14f, -0.30f, turn, heel}}
#define KEY_RIGHT_STEPS_OUT(turn, heel) {{0.12f, 0.50f, turn, heel}, {0.44f, -0.14f, 38, 0}}

static const heft_key key_ready = {
    .shift = {0, -0.13f, 0.08f}, .hips = {-8, 4, 0}, .chest = {-4, 10, 0}, .head = {0, 2, 0},
    .arms = {{{0.24f, -0.72f, 0.30f}, {0.5f, -0.2f, -1}, {-0.4f, 0.4f, 1}, 0.7f},
             {{0.30f, -0.70f, 0.30f}, {0.4f, -0.2f, -1}, {0.1f, 0.4f, 1}, 1}},
    .steps = KEY_LEFT_LEADS(30, 8)};

// The forehand, from the right shoulder across to the left hip.
static const heft_key key_swing_lift = {
    .shift = {0.02f, -0.06f, -0.02f}, .hips = {-16, 0, 0}, .chest = {-24, 4, 0}, .head = {0, 2, 0},
    .arms = {{{0.12f, -0.62f, 0.46f}, {0.8f, -0.5f, -0.5f}, {0, 0, 0}, 0.5f},
             {{0.52f, -0.36f, 0.22f}, {0.3f, -1, -0.6f}, {0.3f, 1, 0.2f}, 1}}};
static const heft_key key_swing_wind = {
    .shift = {0.08f, -0.14f, -0.08f}, .hips = {-40, 2, -3}, .chest = {-78, 2, -8}, .head = {-10, 4, 0},
    .arms = {{{-0.30f, -0.16f, 0.72f}, {0.8f, -0.8f, 0.3f}, {0, 0, 0}, 0.4f},
             {{0.50f, 0.20f, -0.50f}, {0, -1, -0.4f}, {-0.2f, 0.7f, -0.7f}, 1}},
    .steps = KEY_LEFT_LEADS(45, 0)};
static const heft_key key_swing_drive = {
    .shift = {0.02f, -0.20f, 0.08f}, .hips = {4, 6, -2}, .chest = {-44, 10, -10}, .head = {-4, 4, 0},
    .arms = {{{0.20f, -0.34f, 0.60f}, {0.8f, -0.7f, -0.3f}, {0, 0, 0}, 0.6f},
             {{0.76f, -0.04f, 0.04f}, {0, -1, -0.2f}, {0.5f, 0.5f, -0.7f}, 1}},
    .steps = KEY_LEFT_LEADS(20, 28)};
static const heft_key key_swing_strike = {
    .shift = {-0.03f, -0.23f, 0.18f}, .hips = {24, 10, 0}, .chest = {16, 20, -8}, .head = {0, 6, 0},
    .arms = {{{0.50f, -0.44f, -0.10f}, {0.5f, -0.2f, -1}, {0, 0, 0}, 0.8f},
             {{0.02f, -0.20f, 0.94f}, {0.6f, -1, 0}, {0.55f, 0.25f, 0.8f}, 1}},
    .steps = KEY_LEFT_LEADS(0, 42)};
static const heft_key key_swing_follow = {
    .shift = {-0.11f, -0.26f, 0.22f}, .hips = {42, 14, 3}, .chest = {78, 26, -2}, .head = {16, 8, 0},
    .arms = {{{0.20f, -0.42f, -0.68f}, {0, 0.4f, -1}, {0, 0, 0}, 0.7f},
             {{-0.80f, -0.40f, 0.24f}, {0.3f, -0.6f, 0.8f}, {-0.9f, -0.1f, -0.4f}, 1}},
    .steps = KEY_LEFT_LEADS(-15, 52)};
static const heft_key key_swing_return = {
    .shift = {-0.06f, -0.21f, 0.17f}, .hips = {26, 10, 0}, .chest = {48, 18, 0}, .head = {8, 4, 0},
    .arms = {{{0.32f, -0.66f, -0.36f}, {0.3f, 0.1f, -1}, {0, 0, 0}, 0.6f},
             {{-0.46f, -0.60f, 0.42f}, {0.9f, -0.5f, 0.3f}, {-0.9f, 0.2f, 0.3f}, 1}},
    .steps = KEY_LEFT_LEADS(5, 35)};

const heft_sequence heft_keys_swing = {
    {{0, &key_swing_lift}, {0.2f, &key_swing_wind}, {0.32f, &key_swing_drive},
     {HEFT_KEY_STRIKE, &key_swing_strike}, {0.57f, &key_swing_follow}, {0.78f, &key_swing_return},
     {1, &key_ready}}};

// The backhand, from the left shoulder out to the right, as the right foot steps wide and takes the weight.
static const heft_key key_backhand_gather = {
    .shift = {-0.06f, -0.18f, 0.10f}, .hips = {28, 8, 0}, .chest = {54, 16, 0}, .head = {8, 4, 0},
    .arms = {{{0.30f, -0.62f, -0.40f}, {0.3f, 0.1f, -1}, {0, 0, 0}, 0.6f},
             {{-0.56f, -0.36f, 0.34f}, {0.5f, -0.7f, 0.7f}, {-0.7f, 0.7f, -0.1f}, 1}}};
static const heft_key key_backhand_wind = {
    .shift = {-0.10f, -0.20f, 0.20f}, .hips = {44, 8, 3}, .chest = {88, 10, 6}, .head = {12, 4, 0},
    .arms = {{{0.10f, -0.62f, -0.46f}, {0, 0.1f, -1}, {0, 0, 0}, 0.7f},
             {{-0.52f, 0.06f, -0.12f}, {-0.2f, -0.4f, 1}, {0.2f, 0.5f, -0.9f}, 1}},
    .steps = KEY_RIGHT_STEPS_OUT(10, 0)};
static const heft_key key_backhand_drive = {
    .shift = {-0.02f, -0.23f, 0.19f}, .hips = {8, 8, 2}, .chest = {56, 14, 8}, .head = {6, 4, 0},
    .arms = {{{0.26f, -0.58f, -0.34f}, {0.3f, 0, -1}, {0, 0, 0}, 0.7f},
             {{-0.54f, -0.06f, 0.46f}, {0.7f, -0.3f, 0.7f}, {-0.6f, 0.3f, -0.7f}, 1}},
    .steps = KEY_RIGHT_STEPS_OUT(0, 5)};
static const heft_key key_backhand_strike = {
    .shift = {0.09f, -0.25f, 0.18f}, .hips = {-14, 10, 0}, .chest = {16, 18, 6}, .head = {0, 6, 0},
    .arms = {{{0.52f, -0.46f, -0.26f}, {0.3f, 0, -1}, {0, 0, 0}, 0.6f},
             {{-0.02f, -0.16f, 0.95f}, {1, -0.5f, 0}, {-0.55f, 0.15f, 0.8f}, 1}},
    .steps = KEY_RIGHT_STEPS_OUT(-15, 15)};
static const heft_key key_backhand_follow = {
    .shift = {0.22f, -0.27f, 0.10f}, .hips = {-38, 10, -3}, .chest = {-58, 16, -2}, .head = {-12, 6, 0},
    .arms = {{{0.50f, -0.32f, 0.46f}, {0.6f, -0.6f, -0.6f}, {0, 0, 0}, 0.4f},
             {{0.90f, -0.20f, -0.26f}, {-0.2f, -0.6f, -1}, {0.8f, 0.2f, 0.5f}, 1}},
    .steps = KEY_RIGHT_STEPS_OUT(-30, 28)};
static const heft_key key_backhand_end = {
    .shift = {0.10f, -0.16f, 0.12f}, .hips = {-14, 4, 0}, .chest = {-8, 10, 0}, .head = {0, 2, 0},
    .arms = {{{0.26f, -0.74f, 0.22f}, {0.5f, -0.2f, -1}, {-0.4f, 0.4f, 1}, 0.7f},
             {{0.46f, -0.68f, 0.16f}, {0.3f, -0.2f, -1}, {0.3f, 0.4f, 0.9f}, 1}},
    .steps = KEY_RIGHT_STEPS_OUT(-10, 0)};

const heft_sequence heft_keys_backhand = {
    {{0, &key_backhand_gather}, {0.2f, &key_backhand_wind}, {0.32f, &key_backhand_drive},
     {HEFT_KEY_STRIKE, &key_backhand_strike}, {0.6f, &key_backhand_follow}, {1, &key_backhand_end}}};

// The overhead: heaved up early and held there, so that it can be read, then brought down with the
// whole weight dropping into a deep lunge.
#define KEY_SLAM_STEPS(heel) {{0.12f, 0.60f, 0, 0}, {0.12f, -0.36f, 12, heel}}
static const heft_key key_slam_lift = {
    .shift = {0.04f, -0.12f, 0.04f}, .hips = {-16, 4, 0}, .chest = {-28, 8, 0}, .head = {-4, 2, 0},
    .arms = {{{0.32f, -0.56f, 0.42f}, {0.6f, -0.5f, -0.7f}, {0, 0, 0}, 0.5f},
             {{0.66f, -0.36f, 0.02f}, {0.1f, -0.8f, -0.8f}, {0.5f, 0.8f, 0.3f}, 1}}};
static const heft_key key_slam_heave = {
    .shift = {0.04f, -0.07f, -0.08f}, .hips = {-24, -4, 0}, .chest = {-36, -14, 8}, .head = {-4, 4, 0},
    .arms = {{{0.34f, -0.06f, 0.76f}, {0.8f, -1, 0}, {0, 0, 0}, 0.3f},
             {{0.40f, 0.68f, -0.10f}, {1, -0.3f, 0.5f}, {0, 0.6f, -0.8f}, 1}},
    .steps = {{0.10f, 0.12f, 0, 0}, {0.12f, -0.36f, 35, 0}}};
static const heft_key key_slam_top = {
    .shift = {0.03f, -0.05f, -0.04f}, .hips = {-14, -10, 0}, .chest = {-42, -28, 10}, .head = {-6, 0, 0},
    .arms = {{{0.24f, 0.26f, 0.84f}, {0.8f, -1, 0}, {0, 0, 0}, 0.1f},
             {{0.22f, 0.72f, -0.36f}, {1, 0, 0.6f}, {-0.1f, -0.2f, -1}, 1}},
    .steps = KEY_SLAM_STEPS(25)};
static const heft_key key_slam_strike = {
    .shift = {0, -0.27f, 0.19f}, .hips = {14, 14, 0}, .chest = {20, 36, 0}, .head = {0, 10, 0},
    .arms = {{{0.50f, -0.44f, -0.34f}, {0.4f, 0.3f, -1}, {0, 0, 0}, 1},
             {{-0.14f, -0.14f, 0.94f}, {0.6f, -1, 0}, {-0.05f, 0.55f, 0.8f}, 1}},
    .steps = KEY_SLAM_STEPS(45)};
static const heft_key key_slam_follow = {
    .shift = {0, -0.42f, 0.22f}, .hips = {18, 24, 0}, .chest = {30, 54, 0}, .head = {4, 24, 0},
    .arms = {{{0.52f, -0.16f, -0.66f}, {0.3f, 0.8f, -0.6f}, {0, 0, 0}, 1},
             {{-0.18f, -0.66f, 0.68f}, {0.7f, -0.5f, -0.6f}, {-0.1f, -0.15f, 1}, 1}},
    .steps = KEY_SLAM_STEPS(56)};
static const heft_key key_slam_rest = {
    .shift = {0, -0.37f, 0.19f}, .hips = {14, 20, 0}, .chest = {24, 44, 0}, .head = {2, 10, 0},
    .arms = {{{0.48f, -0.46f, -0.44f}, {0.3f, 0.5f, -0.8f}, {0, 0, 0}, 1},
             {{-0.14f, -0.72f, 0.62f}, {0.7f, -0.5f, -0.6f}, {-0.1f, -0.2f, 1}, 1}},
    .steps = KEY_SLAM_STEPS(50)};
static const heft_key key_slam_end = {
    .shift = {0, -0.17f, 0.10f}, .hips = {-4, 6, 0}, .chest = {0, 14, 0}, .head = {0, 2, 0},
    .arms = {{{0.24f, -0.76f, 0.22f}, {0.5f, -0.2f, -1}, {-0.4f, 0.4f, 1}, 0.7f},
             {{0.26f, -0.74f, 0.32f}, {0.4f, -0.2f, -1}, {0.1f, 0.3f, 1}, 1}},
    .steps = KEY_SLAM_STEPS(20)};

const heft_sequence heft_keys_slam = {
    {{0, &key_slam_lift}, {0.15f, &key_slam_heave}, {0.28f, &key_slam_top},
     {HEFT_KEY_STRIKE, &key_slam_strike}, {0.52f, &key_slam_follow}, {0.7f, &key_slam_rest},
     {1, &key_slam_end}}};

// The thrust: drawn back to the hip, then a fencer's lunge on the right foot.
#define KEY_THRUST_STEPS {{0.06f, -0.30f, 55, 0}, {0.04f, 0.72f, -8, 0}}
static const heft_key key_thrust_guard = {
    .shift = {0, -0.08f, 0}, .hips = {-8, 2, 0}, .chest = {-14, 6, 0}, .head = {0, 2, 0},
    .arms = {{{0.16f, -0.56f, 0.46f}, {0.7f, -0.6f, -0.5f}, {0, 0, 0}, 0.6f},
             {{0.26f, -0.66f, 0.14f}, {0.4f, -0.2f, -1}, {0, 0.3f, 1}, 1}}};
static const heft_key key_thrust_draw = {
    .shift = {0.02f, -0.17f, -0.14f}, .hips = {-22, 4, 0}, .chest = {-52, 6, -4}, .head = {-6, 4, 0},
    .arms = {{{-0.14f, -0.14f, 0.82f}, {0.8f, -0.9f, 0}, {0, 0, 0}, 0.2f},
             {{0.22f, -0.56f, -0.30f}, {0.4f, 0.3f, -1}, {0, 0.15f, 1}, 1}},
    .steps = KEY_THRUST_STEPS};
static const heft_key key_thrust_strike = {
    .shift = {0, -0.28f, 0.30f}, .hips = {42, 10, 0}, .chest = {56, 16, -10}, .head = {6, 4, 0},
    .arms = {{{0.26f, -0.36f, -0.72f}, {0.2f, -1, 0}, {0, 0, 0}, 0.3f},
             {{-0.06f, -0.20f, 0.95f}, {0.6f, -1, 0}, {0, 0.3f, 1}, 1}},
    .steps = KEY_THRUST_STEPS};
static const heft_key key_thrust_spent = {
    .shift = {0, -0.33f, 0.35f}, .hips = {46, 12, 0}, .chest = {62, 18, -14}, .head = {8, 4, 0},
    .arms = {{{0.22f, -0.28f, -0.84f}, {0.2f, -1, 0}, {0, 0, 0}, 0.2f},
             {{-0.06f, -0.24f, 0.95f}, {0.6f, -1, 0}, {0, 0.25f, 1}, 1}},
    .steps = KEY_THRUST_STEPS};
static const heft_key key_thrust_end = {
    .shift = {0.02f, -0.17f, 0.16f}, .hips = {14, 4, 0}, .chest = {4, 10, 0}, .head = {0, 2, 0},
    .arms = {{{0.26f, -0.74f, 0.12f}, {0.5f, -0.2f, -1}, {-0.4f, 0.4f, 1}, 0.7f},
             {{0.30f, -0.66f, 0.30f}, {0.3f, -0.2f, -1}, {0.1f, 0.4f, 0.9f}, 1}},
    .steps = KEY_THRUST_STEPS};

const heft_sequence heft_keys_thrust = {
    {{0, &key_thrust_guard}, {0.22f, &key_thrust_draw}, {HEFT_KEY_STRIKE, &key_thrust_strike},
     {0.6f, &key_thrust_spent}, {1, &key_thrust_end}}};

// The punch: a right cross, from a raised guard and a turning back foot.
#define KEY_BOXER_STEPS(turn, heel) {{0.08f, 0.38f, -10, 0}, {0.12f, -0.22f, turn, heel}}
static const heft_key key_punch_guard = {
    .shift = {0, -0.11f, 0.04f}, .hips = {-22, 4, 0}, .chest = {-26, 12, 0}, .head = {-2, 8, 0},
    .arms = {{{-0.14f, -0.04f, 0.50f}, {0.4f, -1, 0}, {-0.3f, 0.5f, -0.7f}, 1},
             {{-0.10f, -0.08f, 0.42f}, {0.4f, -1, 0}, {-0.3f, 0.5f, -0.7f}, 1}},
    .steps = KEY_BOXER_STEPS(35, 8)};
static const heft_key key_punch_load = {
    .shift = {0.05f, -0.16f, -0.05f}, .hips = {-34, 4, -3}, .chest = {-58, 10, -6}, .head = {-6, 8, 0},
    .arms = {{{-0.16f, 0.00f, 0.70f}, {0.5f, -1, 0}, {-0.6f, 0.7f, -0.2f}, 1},
             {{0.22f, -0.20f, 0.18f}, {0.5f, -0.6f, -0.8f}, {-0.2f, 1, -0.2f}, 1}},
    .steps = KEY_BOXER_STEPS(35, 8)};
static const heft_key key_punch_strike = {
    .shift = {-0.03f, -0.18f, 0.20f}, .hips = {24, 10, 0}, .chest = {42, 20, 4}, .head = {2, 8, 0},
    .arms = {{{0.02f, -0.12f, 0.32f}, {0.5f, -1, -0.4f}, {-0.3f, 0.5f, -0.7f}, 1},
             {{-0.10f, 0.10f, 0.96f}, {1, -0.5f, 0}, {-1, 0.2f, 0}, 1}},
    .steps = KEY_BOXER_STEPS(-5, 45)};
static const heft_key key_punch_follow = {
    .shift = {-0.06f, -0.20f, 0.23f}, .hips = {30, 12, 0}, .chest = {54, 24, 6}, .head = {6, 8, 0},
    .arms = {{{0.06f, -0.16f, 0.28f}, {0.5f, -1, -0.5f}, {-0.3f, 0.5f, -0.7f}, 1},
             {{-0.26f, 0.02f, 0.88f}, {1, -0.4f, 0}, {-1, 0.1f, -0.2f}, 1}},
    .steps = KEY_BOXER_STEPS(-8, 50)};

const heft_sequence heft_keys_punch = {
    {{0, &key_punch_guard}, {0.18f, &key_punch_load}, {HEFT_KEY_STRIKE, &key_punch_strike},
     {0.56f, &key_punch_follow}, {1, &key_punch_guard}}};

// The heavy: coiled ever lower over the back leg as it charges, then a great falling cut that
// carries the body round after it.
#define KEY_HEAVY_STEPS(turn, heel) {{0.20f, 0.62f, 12, 0}, {0.18f, -0.38f, turn, heel}}
static const heft_key key_charge_begin = {
    .shift = {0.05f, -0.13f, -0.10f}, .hips = {-34, 2, 0}, .chest = {-60, 2, -4}, .head = {-8, 4, 0},
    .arms = {{{-0.16f, -0.22f, 0.72f}, {0.8f, -0.8f, 0.2f}, {0, 0, 0}, 0.5f},
             {{0.48f, 0.26f, -0.36f}, {0.3f, -1, -0.3f}, {-0.2f, 0.7f, -0.7f}, 1}},
    .steps = {{0.08f, 0.28f, -20, 0}, {0.18f, -0.38f, 60, 0}}};
static const heft_key key_charge_full = {
    .shift = {0.11f, -0.29f, -0.22f}, .hips = {-54, 10, -5}, .chest = {-104, 8, -14}, .head = {-22, 6, 0},
    .arms = {{{-0.50f, -0.10f, 0.70f}, {0.6f, -0.8f, 0.5f}, {0, 0, 0}, 0.2f},
             {{0.20f, 0.44f, -0.66f}, {0.7f, -0.8f, -0.3f}, {-0.8f, 0.4f, -0.4f}, 1}},
    .steps = {{0.08f, 0.28f, -20, 0}, {0.18f, -0.38f, 60, 0}}};
static const heft_key key_heavy_drive = {
    .shift = {0.04f, -0.19f, 0.04f}, .hips = {-4, 0, -2}, .chest = {-60, -8, 2}, .head = {-6, 2, 0},
    .arms = {{{0.26f, -0.10f, 0.76f}, {0.8f, -0.8f, -0.2f}, {0, 0, 0}, 0.5f},
             {{0.62f, 0.52f, -0.26f}, {0.5f, -0.8f, 0.3f}, {0, 0.4f, -0.9f}, 1}},
    .steps = KEY_HEAVY_STEPS(25, 28)};
static const heft_key key_heavy_strike = {
    .shift = {-0.04f, -0.29f, 0.21f}, .hips = {28, 12, 2}, .chest = {20, 26, 6}, .head = {0, 6, 0},
    .arms = {{{0.56f, -0.40f, -0.20f}, {0.5f, 0, -1}, {0, 0, 0}, 1},
             {{0.04f, -0.10f, 0.96f}, {0.6f, -1, 0}, {0.5f, 0.4f, 0.75f}, 1}},
    .steps = KEY_HEAVY_STEPS(0, 45)};
static const heft_key key_heavy_follow = {
    .shift = {-0.17f, -0.41f, 0.26f}, .hips = {54, 22, 6}, .chest = {100, 42, 6}, .head = {34, 18, 0},
    .arms = {{{-0.10f, 0.00f, -0.86f}, {-0.4f, 0.8f, -0.3f}, {0, 0, 0}, 0.5f},
             {{-0.72f, -0.60f, -0.04f}, {0.1f, -0.4f, 1}, {-0.6f, -0.2f, -0.8f}, 1}},
    .steps = KEY_HEAVY_STEPS(-22, 58)};
static const heft_key key_heavy_spent = {
    .shift = {-0.13f, -0.36f, 0.22f}, .hips = {42, 18, 4}, .chest = {76, 34, 2}, .head = {14, 10, 0},
    .arms = {{{0.16f, -0.40f, -0.70f}, {-0.1f, 0.5f, -0.9f}, {0, 0, 0}, 0.6f},
             {{-0.58f, -0.70f, 0.20f}, {0.5f, -0.4f, 0.8f}, {-0.9f, -0.2f, -0.2f}, 1}},
    .steps = KEY_HEAVY_STEPS(-12, 50)};

const heft_sequence heft_keys_charge = {{{0, &key_charge_begin}, {1, &key_charge_full}}};
const heft_sequence heft_keys_heavy = {
    {{0, &key_charge_full}, {0.26f, &key_heavy_drive}, {HEFT_KEY_STRIKE, &key_heavy_strike},
     {0.53f, &key_heavy_follow}, {0.72f, &key_heavy_spent}, {1, &key_slam_end}}};

// clang-format on
