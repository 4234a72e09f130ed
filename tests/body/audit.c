#include "audit.h"

static const char *const fault_names[FAULT_COUNT] = {"grip",     "slide", "hover", "stretch",
                                                     "backward", "pop",   "jerk"};

static void note(audit *a, fault kind, float amount, uint32_t joint) {
    if (!(amount <= a->worst[kind])) {
        a->worst[kind] = amount;
        snprintf(a->places[kind], sizeof a->places[kind], "%s at %.3f s, %s, from move %u at %.2f",
                 a->scene, a->time, joint < HEFT_JOINT_COUNT ? heft_joint_name(joint) : "a bone",
                 a->last.move, (double)a->last.move_progress);
    }
}

static void watch_lengths(audit *a, const character_kind *kind, const heft_transform *posed) {
    const heft_humanoid *humanoid = &kind->humanoid;
    bool carried[HEFT_MAX_BONES] = {false};
    for (uint32_t bone = 0; bone < humanoid->bone_count; bone++) {
        const uint32_t parent = kind->bones[bone].parent;
        carried[bone] =
            bone == humanoid->bones[HEFT_JOINT_HIPS] || (parent != HEFT_NO_BONE && carried[parent]);
        if (parent != HEFT_NO_BONE && carried[parent]) {
            const float rest = humanoid->scale * heft_distance(kind->bones[bone].rest.position,
                                                               kind->bones[parent].rest.position);
            note(a, FAULT_STRETCH,
                 fabsf(heft_distance(posed[bone].position, posed[parent].position) - rest),
                 HEFT_JOINT_COUNT);
        }
    }
}

static void watch_hinges(audit *a, const character *figure, const heft_vec3 *joints) {
    const uint32_t limbs[] = {HEFT_JOINT_LEFT_UPPER_ARM, HEFT_JOINT_RIGHT_UPPER_ARM,
                              HEFT_JOINT_LEFT_THIGH, HEFT_JOINT_RIGHT_THIGH};
    for (int i = 0; i < 4; i++) {
        const heft_quat upper =
            heft_pose_joint(&figure->animator.rig, &figure->animator.pose, limbs[i]).rotation;
        const heft_vec3 wrong_way = heft_rotate(upper, heft_v3(0, 0, i < 2 ? 1.0f : -1.0f));
        const heft_vec3 lower =
            heft_normalize(heft_subtract(joints[limbs[i] + 2], joints[limbs[i] + 1]));
        note(a, FAULT_BACKWARD, heft_dot(lower, wrong_way), limbs[i] + 1);
    }
}

// One hand may leave its grip, to reach for the next hold or to use the axe, but never both.
static void watch_grips(audit *a, const character *figure, const heft_motion *motion) {
    const bool holding = motion->move == HEFT_MOVE_HANG || motion->move == HEFT_MOVE_SURFACE ||
                         (motion->move == HEFT_MOVE_HOP && motion->move_progress < 0.25f) ||
                         (motion->move == HEFT_MOVE_CLIMB_UP && motion->move_progress < 0.5f);
    // A catch in the air may turn the body right round in a few ticks, and a hand then comes late.
    if (motion->move == HEFT_MOVE_LEAP && a->last.move != HEFT_MOVE_LEAP) {
        a->leap_time = a->time;
    }
    if (a->time > a->leap_time && a->time < a->leap_time + 0.2) {
        return;
    }
    const float *off = figure->animator.inner.hang.hands_off;
    for (uint32_t side = 0; side < 2 && holding; side++) {
        if (motion->holds[side].lift == 0.0f && (off[side] == 0.0f || off[side ^ 1u] > 0.0f)) {
            a->grips++;
            note(a, FAULT_GRIP,
                 heft_distance(character_hand(figure, side, 1).position, motion->holds[side].point),
                 side == HEFT_LEFT ? HEFT_JOINT_LEFT_HAND : HEFT_JOINT_RIGHT_HAND);
        }
    }
}

// The ground is asked afresh, through a sole and a centimetre round it, which may be on an edge.
static float height_of(const sim *s, heft_vec3 sole) {
    const heft_vec3 starts[] = {
        {0, 0.3f, 0}, {0.01f, 0.3f, 0}, {-0.01f, 0.3f, 0}, {0, 0.3f, 0.01f}, {0, 0.3f, -0.01f}};
    const heft_query query = {.skip_flags = HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS};
    float least = 1.0f;
    for (size_t i = 0; i < COUNT_OF(starts) && least > 0.02f; i++) {
        heft_hit hit = {0};
        if (s->world.ray(s->world.user, heft_add(sole, starts[i]), heft_v3(0, -1, 0), &query,
                         &hit)) {
            least = heft_min(least, fabsf(hit.point.y - sole.y));
        }
    }
    return least;
}

static void watch_foot(audit *a, const sim *s, uint32_t side, const heft_vec3 *joints) {
    const heft_animator *animator = &s->figure.animator;
    const heft_foot_inner *foot = &animator->inner.gait.feet[side];
    const uint32_t toe = side == HEFT_LEFT ? HEFT_JOINT_LEFT_TOE : HEFT_JOINT_RIGHT_TOE;
    if (animator->planted[side]) {
        heft_transform body = heft_transform_at(heft_v3(0, 0, 0));
        s->world.body_pose(s->world.user, foot->body, &body);
        const heft_vec3 at = heft_transform_relative(body, heft_transform_at(joints[toe])).position;
        a->planted_at[side] = a->planted[side] ? a->planted_at[side] : at;
        a->plants += !a->planted[side];
        note(a, FAULT_SLIDE, heft_distance(at, a->planted_at[side]), toe);

        note(a, FAULT_HOVER,
             height_of(s, heft_pose_sole(&animator->rig, &animator->pose, side).position), toe);
    }
    a->planted[side] = animator->planted[side];
}

static heft_vec3 stray(heft_vec3 now, heft_vec3 last, heft_vec3 before) {
    return heft_subtract(heft_subtract(now, last), heft_subtract(last, before));
}

// A joint may keep its course in the world, or share a jolt of the capsule's, or anything between.
static void watch_pops(audit *a, const heft_motion *motion, const heft_vec3 *joints) {
    const bool changed = motion->move != a->last.move || motion->action != a->last.action ||
                         motion->stance != a->last.stance || motion->armed != a->last.armed ||
                         motion->move_progress < a->last.move_progress ||
                         motion->action_progress < a->last.action_progress;
    const float jolt = heft_length(stray(motion->feet, a->feet[0], a->feet[1]));
    a->changes += changed;
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        const float amount =
            heft_length(stray(joints[joint], a->joints[0][joint], a->joints[1][joint])) - jolt;
        if (a->ticks >= 2) {
            note(a, changed ? FAULT_POP : FAULT_JERK, amount, joint);
        }
        a->joints[1][joint] = a->joints[0][joint];
        a->joints[0][joint] = joints[joint];
    }
    a->feet[1] = a->feet[0];
    a->feet[0] = motion->feet;
}

static void watch(audit *a, const sim *s, heft_motion motion) {
    const character *figure = &s->figure;
    const heft_humanoid *humanoid = &figure->kind->humanoid;
    heft_transform posed[HEFT_MAX_BONES];
    assert_ok(heft_humanoid_write(humanoid, figure->kind->bones, &figure->animator.pose, posed));
    heft_vec3 joints[HEFT_JOINT_COUNT];
    for (uint32_t joint = 0; joint < HEFT_JOINT_COUNT; joint++) {
        joints[joint] =
            humanoid->bones[joint] != HEFT_NO_BONE
                ? posed[humanoid->bones[joint]].position
                : heft_pose_joint(&humanoid->rig, &figure->animator.pose, joint).position;
    }
    a->time = sim_time(s);
    watch_lengths(a, figure->kind, posed);
    watch_hinges(a, figure, joints);
    watch_grips(a, figure, &motion);
    watch_foot(a, s, HEFT_LEFT, joints);
    watch_foot(a, s, HEFT_RIGHT, joints);
    watch_pops(a, &motion, joints);
    a->last = motion;
    a->ticks++;
}

static void play(audit *a, game *g, const char *name, const rehearsal *scene) {
    a->scene = name;
    a->ticks = 0;
    a->leap_time = -1;
    a->planted[0] = a->planted[1] = false;
    while (g->sim->tick < game_tick_count(g)) {
        watch(a, g->sim, rehearsal_step(g, scene));
    }
}

void audit_game(audit *a, game *g, const char *scene) {
    play(a, g, scene, NULL);
}

void audit_rehearsal(audit *a, const rehearsal *scene, const sim_options *options) {
    game g;
    failure error;
    if (!rehearsal_open(&g, scene, options, &error)) {
        fail_msg("%s", error.text);
    }
    play(a, &g, scene->name, scene);
    game_close(&g);
}

void audit_print(const audit *a, const char *name) {
    print_message("%s: %u grips, %u steps, %u changes of state\n", name, a->grips, a->plants,
                  a->changes);
    for (int i = 0; i < FAULT_COUNT; i++) {
        print_message("    %-9s %.4f  %s\n", fault_names[i], (double)a->worst[i], a->places[i]);
    }
}

// A pop is as large at any tick rate, while a quick turn shrinks with the tick. So 240 Hz tells
// them apart best, and every scene is played at that rate too. At 30 Hz a chop takes two ticks.
static const struct {
    uint32_t hz;
    float pop, jerk;
} jump_limits[] = {{30, 0.9f, 0.9f}, {60, 0.3f, 0.3f}, {144, 0.08f, 0.08f}, {240, 0.03f, 0.03f}};

void audit_expect_sound(const audit *a, uint32_t hz) {
    size_t row = 0;
    while (row + 1 < COUNT_OF(jump_limits) && jump_limits[row].hz < hz) {
        row++;
    }
    assert_at_most(a->worst[FAULT_GRIP], 0.02);
    assert_at_most(a->worst[FAULT_SLIDE], 0.02);
    assert_at_most(a->worst[FAULT_HOVER], 0.02);
    assert_at_most(a->worst[FAULT_STRETCH], 1e-4);
    assert_at_most(a->worst[FAULT_BACKWARD], 1e-3);
    assert_at_most(a->worst[FAULT_POP], jump_limits[row].pop);
    assert_at_most(a->worst[FAULT_JERK], jump_limits[row].jerk);
}
