// That each move has in it what makes it read: the step, the turn of the hips, the gather, the
// swing. The scenes are those of `heft poses`, over the part that it shows. The hero faces -Z.
#include "rehearsal/rehearsal.h"
#include "support/expect.h"

#include <string.h>

#define HZ 120
#define MOST_FRAMES (2 * HZ)

typedef struct footage {
    heft_rig rig;
    uint32_t count;
    heft_pose poses[MOST_FRAMES];
    heft_motion motions[MOST_FRAMES];
} footage;

typedef struct range {
    float least, most;
    uint32_t least_at, most_at; // frames
} range;

static footage filmed;

static void film(const char *name) {
    uint32_t index = 0;
    while (rehearsal_at(index) && strcmp(rehearsal_at(index)->name, name) != 0) {
        index++;
    }
    const rehearsal *scene = rehearsal_at(index);
    game g;
    failure error;
    if (!scene || !rehearsal_open(&g, scene, &(sim_options){.hz = HZ}, &error)) {
        fail_msg("cannot play %s", name);
        return;
    }
    print_message("%s\n", name);
    filmed.rig = g.sim->figure.animator.rig;
    filmed.count = 0;
    while (sim_time(g.sim) < scene->to && filmed.count < MOST_FRAMES) {
        filmed.motions[filmed.count] = rehearsal_step(&g, scene);
        filmed.poses[filmed.count] = g.sim->figure.animator.pose;
        filmed.count += sim_time(g.sim) > scene->from;
    }
    game_close(&g);
}

static heft_vec3 joint_at(uint32_t frame, uint32_t joint) {
    return heft_pose_joint(&filmed.rig, &filmed.poses[frame], joint).position;
}

// Along the world's axes.
static heft_vec3 from_feet(uint32_t frame, uint32_t joint) {
    return heft_subtract(joint_at(frame, joint), filmed.motions[frame].feet);
}

static float yaw_of(uint32_t frame, uint32_t joint) {
    const heft_quat rotation = heft_pose_joint(&filmed.rig, &filmed.poses[frame], joint).rotation;
    const heft_vec3 right = heft_rotate(rotation, heft_v3(1, 0, 0));
    return heft_atan2(-right.z, right.x) / HEFT_DEGREE;
}

static float off_hold(uint32_t frame, uint32_t side) {
    return heft_distance(heft_pose_grip(&filmed.rig, &filmed.poses[frame], side).position,
                         filmed.motions[frame].holds[side].point);
}

static float feet_apart(uint32_t frame) {
    return heft_length(heft_flatten(heft_subtract(joint_at(frame, HEFT_JOINT_LEFT_TOE),
                                                  joint_at(frame, HEFT_JOINT_RIGHT_TOE))));
}

static float crown(uint32_t frame) {
    const heft_transform head = heft_pose_joint(&filmed.rig, &filmed.poses[frame], HEFT_JOINT_HEAD);
    return heft_transform_point(head, heft_v3(0, filmed.rig.head_radius, 0)).y +
           filmed.rig.head_radius;
}

static void widen(range *r, uint32_t frame, float value) {
    if (value < r->least) {
        r->least = value;
        r->least_at = frame;
    }
    if (value > r->most) {
        r->most = value;
        r->most_at = frame;
    }
}

// Declares the range of an expression in `i` over some frames, or over all.
#define RANGE_IN(name, first, end, expression)   \
    range name = {INFINITY, -INFINITY, 0, 0};    \
    for (uint32_t i = (first); i < (end); i++) { \
        widen(&(name), i, expression);           \
    }
#define RANGE(name, expression) RANGE_IN(name, 0, filmed.count, expression)

static uint32_t first_in(uint32_t move, uint32_t from) {
    while (from < filmed.count && filmed.motions[from].move != move) {
        from++;
    }
    assert_true(from < filmed.count);
    return from;
}

static void a_blow_steps_sinks_and_turns_the_hips(void **state) {
    (void)state;
    const char *const names[] = {"throw", "swing", "forehand", "backhand", "overhead",
                                 "heavy", "punch", "thrust",   "catch"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        film(names[n]);
        RANGE(stride, feet_apart(i));
        RANGE(hips, yaw_of(i, HEFT_JOINT_HIPS));
        RANGE(height, from_feet(i, HEFT_JOINT_HIPS).y);
        assert_at_least(stride.most, 0.55);
        assert_at_least(hips.most - hips.least, 25);
        assert_at_most(height.least, filmed.rig.offsets[HEFT_JOINT_HIPS].y - 0.12f);
    }
}

static void the_hips_come_through_before_the_chest(void **state) {
    (void)state;
    const char *const names[] = {"throw", "swing", "heavy"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        film(names[n]);
        RANGE(wound, yaw_of(i, HEFT_JOINT_CHEST));
        uint32_t square = wound.least_at;
        while (square + 1 < filmed.count && yaw_of(square, HEFT_JOINT_HIPS) < 0) {
            square++;
        }
        assert_at_most(yaw_of(square, HEFT_JOINT_CHEST), -20);
        assert_at_least(wound.most, 30);
        assert_at_least(from_feet(wound.least_at, HEFT_JOINT_HIPS).z -
                            from_feet(wound.most_at, HEFT_JOINT_HIPS).z,
                        0.15);
    }
}

static void a_loose_reaches_over_the_shoulder(void **state) {
    (void)state;
    film("loose");
    RANGE(elbow,
          joint_at(i, HEFT_JOINT_RIGHT_FOREARM).y - joint_at(i, HEFT_JOINT_RIGHT_UPPER_ARM).y);
    assert_at_least(elbow.most, 0.12);
    assert_at_least(joint_at(elbow.most_at, HEFT_JOINT_RIGHT_HAND).z,
                    joint_at(elbow.most_at, HEFT_JOINT_HEAD).z);
}

static void a_reload_goes_to_the_belt_and_a_pistol_takes_one_hand(void **state) {
    (void)state;
    film("reload");
    RANGE(hand, from_feet(i, HEFT_JOINT_LEFT_HAND).y);
    assert_at_most(hand.least, 1.05);
    assert_at_least(hand.most, 1.25);
    film("pistol");
    assert_at_most(from_feet(HZ / 3, HEFT_JOINT_RIGHT_HAND).z, -0.45);
    assert_at_most(from_feet(HZ / 3, HEFT_JOINT_LEFT_HAND).y, 1.05);
}

static void a_sprint_reaches_and_a_stop_brakes(void **state) {
    (void)state;
    film("run");
    RANGE(run, feet_apart(i));
    film("sprint");
    RANGE(sprint, feet_apart(i));
    assert_at_least(sprint.most, 1.15f * run.most);
    const char *const names[] = {"stop", "reverse"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        film(names[n]);
        RANGE(height, from_feet(i, HEFT_JOINT_HIPS).y);
        RANGE_IN(stride, height.least_at, height.least_at + HZ / 8, feet_apart(i));
        assert_at_most(height.least, filmed.rig.offsets[HEFT_JOINT_HIPS].y - 0.14f);
        assert_at_least(stride.most, 0.4);
    }
    film("stop");
    RANGE(sitting_back, from_feet(i, HEFT_JOINT_NECK).z);
    assert_at_least(sitting_back.most, 0.25);
}

static void a_long_fall_and_a_crouch_are_low(void **state) {
    (void)state;
    film("fall");
    RANGE(landed, from_feet(i, HEFT_JOINT_HIPS).y);
    assert_at_most(landed.least, 0.5);
    assert_at_least(from_feet(filmed.count - 1, HEFT_JOINT_HIPS).y, 0.85);
    film("crouch");
    RANGE_IN(head, HZ / 4, filmed.count, crown(i));
    assert_between(head.most, 0.9, 1.25);
    film("low_opening");
    RANGE(under, crown(i));
    assert_between(under.most - filmed.motions[filmed.count - 1].feet.y, 0.9, 1.25);
}

static void the_hurt_hero_flinches_and_recovers(void **state) {
    (void)state;
    film("flinch");
    RANGE(neck, from_feet(i, HEFT_JOINT_NECK).z);
    RANGE(toe, heft_distance(joint_at(i, HEFT_JOINT_LEFT_TOE), joint_at(0, HEFT_JOINT_LEFT_TOE)));
    assert_between(neck.most, 0.15, 0.4);
    assert_near(from_feet(filmed.count - 1, HEFT_JOINT_NECK).z, 0, 0.04);
    assert_at_most(toe.most, 0.01);
}

static void a_climb_presses_and_kneels_and_a_vault_leans(void **state) {
    (void)state;
    film("climb");
    const heft_vec3 edge = filmed.motions[first_in(HEFT_MOVE_CLIMB_UP, 0)].holds[HEFT_RIGHT].point;
    bool presses = false;
    bool kneels = false;
    for (uint32_t i = 0; i < filmed.count; i++) {
        const heft_vec3 knee = heft_subtract(joint_at(i, HEFT_JOINT_RIGHT_SHIN), edge);
        presses |= joint_at(i, HEFT_JOINT_RIGHT_UPPER_ARM).y > edge.y + 0.45f && knee.y < -0.2f;
        kneels |= fabsf(knee.y - 0.05f) < 0.08f && knee.z < 0 &&
                  joint_at(i, HEFT_JOINT_RIGHT_FOOT).z > edge.z + 0.15f;
    }
    assert_true(presses && kneels);
    film("vault");
    RANGE(lean, joint_at(i, HEFT_JOINT_HIPS).x - joint_at(i, HEFT_JOINT_NECK).x);
    assert_at_least(lean.most, 0.4);
}

static void a_hop_gathers_arrives_and_settles(void **state) {
    (void)state;
    const char *const names[] = {"hop_up", "hop_across", "hop_diagonal", "hop_down", "leap_back"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        film(names[n]);
        const uint32_t start = first_in(HEFT_MOVE_HOP, 0);
        const uint32_t end = first_in(HEFT_MOVE_HANG, start);
        const uint32_t gathered = start + (end - start) / 5;
        assert_at_least(
            heft_distance(joint_at(start, HEFT_JOINT_HIPS), joint_at(gathered, HEFT_JOINT_HIPS)),
            0.08);
        assert_at_least(joint_at(gathered, HEFT_JOINT_LEFT_TOE).y,
                        joint_at(start, HEFT_JOINT_LEFT_TOE).y + 0.05f);
        assert_at_most(heft_max(off_hold(end, HEFT_LEFT), off_hold(end, HEFT_RIGHT)), 0.02);
        const heft_vec3 rest = joint_at(filmed.count - 1, HEFT_JOINT_LEFT_TOE);
        RANGE_IN(swing, end, filmed.count, heft_distance(joint_at(i, HEFT_JOINT_LEFT_TOE), rest));
        assert_at_least(swing.most, 0.15);
        assert_at_most(heft_distance(joint_at(filmed.count - HZ / 10, HEFT_JOINT_LEFT_TOE), rest),
                       0.05);
    }
    film("hop_across");
    RANGE_IN(legs, first_in(HEFT_MOVE_HOP, 0), filmed.count,
             from_feet(i, HEFT_JOINT_LEFT_TOE).x + from_feet(i, HEFT_JOINT_RIGHT_TOE).x);
    assert_true(legs.least < -0.4f && legs.most > 0.2f && legs.least_at < legs.most_at);
}

static void a_hand_reaches_toward_the_next_hold(void **state) {
    (void)state;
    film("lean");
    const uint32_t last = filmed.count - 1;
    assert_at_most(off_hold(last, HEFT_LEFT), 0.02);
    assert_at_least(joint_at(last, HEFT_JOINT_RIGHT_HAND).x -
                        filmed.motions[last].holds[HEFT_RIGHT].point.x,
                    0.3);
}

static void a_foot_on_a_surface_waits_for_the_other_hand(void **state) {
    (void)state;
    film("surface");
    uint32_t waits = 0;
    for (uint32_t i = 1; i < filmed.count; i++) {
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t toe = HEFT_JOINT_LEFT_TOE + 4 * side;
            if (filmed.motions[i].holds[!side].lift + filmed.motions[i - 1].holds[!side].lift ==
                0) {
                assert_near_point(joint_at(i, toe), joint_at(i - 1, toe), 0.005);
                assert_near(joint_at(i, toe).z, -0.6 + filmed.rig.toe, 0.04);
                waits++;
            }
        }
    }
    assert_at_least(waits, 0.8 * filmed.count);
    assert_at_least(joint_at(filmed.count - 1, HEFT_JOINT_LEFT_TOE).y -
                        joint_at(0, HEFT_JOINT_LEFT_TOE).y,
                    0.5);
}

static void a_drop_turns_on_the_top_and_ends_hanging(void **state) {
    (void)state;
    film("drop");
    const uint32_t start = first_in(HEFT_MOVE_DROP, 0);
    const uint32_t end = first_in(HEFT_MOVE_HANG, start);
    const uint32_t middle = (start + end) / 2;
    assert_at_least(fabsf(yaw_of(middle, HEFT_JOINT_CHEST)), 140);
    assert_at_least(joint_at(middle, HEFT_JOINT_NECK).y,
                    filmed.motions[end].holds[HEFT_LEFT].point.y + 0.2f);
    RANGE_IN(hands, middle + 1, filmed.count,
             heft_max(off_hold(i, HEFT_LEFT), off_hold(i, HEFT_RIGHT)));
    assert_at_most(hands.most, 0.02);
}

static void it_throws_while_it_hangs_by_the_left_hand(void **state) {
    (void)state;
    film("hang_throw");
    const heft_vec3 aim = heft_direction(filmed.motions[0].aim_yaw, 0);
    RANGE(left, off_hold(i, HEFT_LEFT));
    RANGE(right,
          heft_dot(heft_subtract(joint_at(i, HEFT_JOINT_RIGHT_HAND), joint_at(i, HEFT_JOINT_NECK)),
                   aim));
    assert_at_most(left.most, 0.02);
    assert_true(right.least < -0.25f && right.most > 0.35f && right.least_at < right.most_at);
}

static void a_hosts_keys_are_played(void **state) {
    (void)state;
    film("kick");
    RANGE(foot, from_feet(i, HEFT_JOINT_RIGHT_FOOT).y);
    assert_at_least(foot.most, 0.8);
    assert_at_most(from_feet(foot.most_at, HEFT_JOINT_RIGHT_FOOT).z, -0.6);
    assert_at_most(from_feet(foot.most_at, HEFT_JOINT_LEFT_TOE).y, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blow_steps_sinks_and_turns_the_hips),
        cmocka_unit_test(the_hips_come_through_before_the_chest),
        cmocka_unit_test(a_loose_reaches_over_the_shoulder),
        cmocka_unit_test(a_reload_goes_to_the_belt_and_a_pistol_takes_one_hand),
        cmocka_unit_test(a_sprint_reaches_and_a_stop_brakes),
        cmocka_unit_test(a_long_fall_and_a_crouch_are_low),
        cmocka_unit_test(the_hurt_hero_flinches_and_recovers),
        cmocka_unit_test(a_climb_presses_and_kneels_and_a_vault_leans),
        cmocka_unit_test(a_hop_gathers_arrives_and_settles),
        cmocka_unit_test(a_hand_reaches_toward_the_next_hold),
        cmocka_unit_test(a_foot_on_a_surface_waits_for_the_other_hand),
        cmocka_unit_test(a_drop_turns_on_the_top_and_ends_hanging),
        cmocka_unit_test(it_throws_while_it_hangs_by_the_left_hand),
        cmocka_unit_test(a_hosts_keys_are_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
