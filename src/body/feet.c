// Where the feet go. Each is planted on a body, or swings from where it left to where the stride
// will land it, or follows a clip. The hips come down for the legs to reach them.
#include "body/gait.h"

#include <heft/query.h>

#define FEET_LANDS_AHEAD 0.42f   // of the stance
#define FEET_LONGEST 0.992f      // of the leg, so that a knee never locks
#define FEET_SOFTNESS 0.08f      // of the leg
#define FEET_DROP_RECOVERY 14.0f // per second
#define FEET_COMMITTED 0.6f      // of a swing
#define FEET_SAME_GROUND 0.02f   // m
#define FEET_CATCH_UP 4.0f       // m/s
#define FEET_CHASE 15.0f         // m/s that a committed foot follows its spot
#define FEET_DROP_SPEED 4.0f     // m/s
#define FEET_MOST_HEEL (58.0f * HEFT_DEGREE)
#define FEET_SPRINT_STRETCH 1.0f // leg lengths, times a curve that peaks at 0.29
#define FEET_PIVOT_HEEL (10.0f * HEFT_DEGREE)
#define FEET_CLIP_CONTACT 0.025f // m, the height under which a clip's foot is down

// The heel peels off the ground as the foot is left behind.
static float feet_planted_heel(const heft_posing *p, uint32_t side, heft_transform sole) {
    const heft_vec3 home = heft_add(p->motion->feet, heft_gait_home(p, side));
    const float behind =
        heft_transform_relative(sole, heft_transform_at(home)).position.z / -p->leg;
    const float below = heft_max(home.y - sole.position.y, 0.0f) / p->leg;
    return heft_max(FEET_MOST_HEEL * heft_ramp(behind + below * p->pace.moving, 0.08f, 0.72f),
                    heft_gait_step(p, side, GAIT_HEEL));
}

// A foot whose heel the keys have raised turns on its ball.
static void feet_pivot(heft_posing *p, uint32_t side) {
    heft_foot_inner *foot = &p->animator->gait.feet[side];
    const float free = heft_ramp(heft_gait_step(p, side, GAIT_HEEL), 0.0f, FEET_PIVOT_HEEL);
    heft_transform sole;
    if (free > 0.0f && heft_gait_planted_sole(p, foot, &sole)) {
        const float twist =
            heft_wrap_angle(heft_gait_foot_yaw(p, side) - heft_facing(sole.rotation));
        const float turn = heft_decay(0.0f, twist, GAIT_STANCE_RATE * free, p->dt);
        foot->anchor.rotation = heft_quat_normalize(
            heft_quat_multiply(foot->anchor.rotation, heft_quat_from_yaw(turn)));
    }
}

// In leg lengths. A runner's heel kicks up early, and the knee then carries the foot through.
static float feet_swing_height(const heft_posing *p, float swing) {
    const float arch = 4.0f * swing * (1.0f - swing);
    const float kick =
        6.75f * swing * (1.0f - swing) * (1.0f - swing) * heft_ramp(swing, 0.0f, 0.3f);
    const float forward = p->animator->gait.backward ? 0.35f : 1.0f;
    return p->def->step_lift *
           (arch * (0.07f + 0.06f * p->pace.running + 0.1f * p->pace.sprinting) +
            kick * forward * (0.2f * p->pace.running + 0.08f * p->pace.sprinting));
}

static float feet_swing_heel(const heft_posing *p, const heft_foot_inner *foot, float stride,
                             float landing) {
    const float u = foot->swing;
    const float forward = p->animator->gait.backward ? 0.2f : 1.0f;
    const float hanging = heft_mix(10.0f, 78.0f, p->pace.running * forward) * HEFT_DEGREE * stride;
    const float reaching = -14.0f * HEFT_DEGREE * p->pace.moving * forward * stride;
    const float early = heft_mix(foot->heel_at_lift, hanging, heft_ramp(u, 0.0f, 0.3f));
    return heft_mix(heft_mix(early, reaching, heft_ramp(u, 0.3f, 0.85f)), landing,
                    heft_ramp(u, 0.75f, 1.0f));
}

// Leaves and meets the ground moving with it, as far as the leg is long enough to.
static heft_vec3 feet_swing_offset(const heft_posing *p, const heft_foot_inner *foot,
                                   heft_vec3 landing, float seconds) {
    const float u = foot->swing;
    const float trailing =
        heft_mix(u, u * u, 0.35f * p->pace.running); // a runner's foot lingers behind
    const heft_vec3 travel =
        heft_shorten(heft_scale(p->animator->velocity, seconds), 2.0f * p->leg);
    const heft_vec3 along =
        heft_lerp(foot->anchor.position, heft_add(landing, foot->shift), heft_ease(trailing));
    // A sprinter's leg stretches out behind, and then reaches out ahead before it claws back.
    const float arch = 4.0f * u * (1.0f - u);
    const float stretch =
        FEET_SPRINT_STRETCH * p->leg * p->pace.sprinting * arch * arch * (2.0f * u - 1.0f);
    return heft_add_scaled(heft_add_scaled(along, heft_normalize(travel), stretch), travel,
                           -u * (1.0f - u) * (1.0f - 2.0f * u) * (1.0f - 0.5f * u));
}

// Ground for a foot that the stride would land on `spot`. Late in the swing it keeps to the stair
// that it chose, or the foot would jump from one to the next.
static heft_footing feet_choose_ground(heft_posing *p, uint32_t side, heft_vec3 spot) {
    heft_foot_inner *foot = &p->animator->gait.feet[side];
    const heft_footing footing = heft_ground_find(p, spot, heft_gait_foot_yaw(p, side));
    heft_transform body;
    if (foot->has_goal && foot->swing > FEET_COMMITTED &&
        heft_body_pose(p->context, foot->body, &body)) {
        const heft_transform sole = heft_transform_multiply(body, foot->goal);
        const heft_vec3 up = heft_rotate(sole.rotation, heft_v3(0, 1, 0));
        const heft_vec3 moved = heft_subtract(footing.sole.position, sole.position);
        const float slid =
            heft_length(heft_flatten(heft_subtract(spot, heft_transform_point(body, foot->aimed))));
        const float aside = heft_length(heft_flatten(moved));
        const bool jumps = fabsf(heft_dot(moved, up)) > FEET_SAME_GROUND ||
                           aside > heft_min(slid, FEET_CHASE * p->dt) + FEET_SAME_GROUND;
        if (jumps && aside < 0.6f * p->leg) {
            return (heft_footing){{.body = foot->body,
                                   .point = sole.position,
                                   .normal = up,
                                   .material = foot->material,
                                   .flags = foot->flags},
                                  sole};
        }
    }
    foot->has_goal = heft_body_pose(p->context, footing.hit.body, &body);
    foot->body = footing.hit.body;
    foot->material = footing.hit.material;
    foot->flags = footing.hit.flags;
    foot->goal = heft_transform_relative(body, footing.sole);
    foot->aimed = heft_transform_relative(body, heft_transform_at(spot)).position;
    return footing;
}

// How far the toe or heel of a tilted foot dips into the plane of the ground that it is bound for.
static float feet_dip(const heft_posing *p, uint32_t side, heft_transform sole,
                      heft_transform ground) {
    const heft_transform above = heft_transform_relative(ground, sole);
    const float back = p->rig->heel - p->rig->offsets[heft_leg(side) + 3].z;
    const float slope = heft_rotate(above.rotation, heft_v3(0, 0, -1)).y;
    return heft_max(heft_max(-slope * p->rig->toe, slope * back) - heft_max(above.position.y, 0.0f),
                    0.0f);
}

static heft_transform feet_swing(heft_posing *p, uint32_t side) {
    heft_foot_inner *foot = &p->animator->gait.feet[side];
    const heft_vec3 feet = p->motion->feet;
    const heft_vec3 velocity = p->animator->velocity;
    const float stride = foot->haste >= GAIT_SET_DOWN ? 0.0f : 1.0f;
    const float seconds =
        foot->haste > 0.0f ? 1.0f / foot->haste : (1.0f - p->pace.duty) / p->pace.strides;
    const float left = (1.0f - foot->swing) * seconds;
    const heft_vec3 landing = heft_add_scaled(heft_gait_home(p, side), heft_normalize(velocity),
                                              FEET_LANDS_AHEAD * p->pace.stance);
    // Far ahead, the ground is sampled no further than the rays can tell its height.
    const heft_vec3 spot =
        heft_add(heft_add(feet, landing),
                 heft_shorten(heft_scale(velocity, left), heft_max(0.7f * p->leg, 0.5f)));
    const heft_footing footing = feet_choose_ground(p, side, spot);
    // A foot whose ground has changed late is not thrown there: it lands a little late.
    const heft_vec3 miss = heft_subtract(heft_subtract(footing.sole.position, spot), foot->shift);
    const float most = (FEET_CATCH_UP + p->pace.speed) * p->dt;
    if (foot->swing >= 1.0f && heft_length(miss) <= most &&
        heft_steady_foot_lag(p, side) < 0.5f * GAIT_MOST_LAG) {
        heft_gait_plant(p, side, &footing);
        return footing.sole;
    }
    const float part = p->dt / heft_max(0.4f * left, p->dt);
    foot->shift = heft_add(foot->shift, heft_shorten(heft_scale(miss, part), most));
    const heft_transform landed = {heft_add(feet, heft_add(landing, foot->shift)),
                                   footing.sole.rotation};
    foot->heel = feet_swing_heel(p, foot, stride, feet_planted_heel(p, side, landed));
    heft_vec3 ball = heft_add(feet, feet_swing_offset(p, foot, landing, seconds));
    ball.y += stride * p->leg * feet_swing_height(p, foot->swing);
    // One that is being set down may have been lower than the capsule, which has now landed.
    ball.y = stride > 0.0f ? ball.y : heft_max(ball.y, heft_min(footing.sole.position.y, feet.y));
    // A toe that would catch on a stair is lifted over it, though never in a single jump.
    const float caught = heft_ground_height(p, ball, ball.y) - ball.y;
    ball.y += heft_clamp(caught, 0.0f, 0.12f * p->leg * foot->swing * (1.0f - foot->swing));
    const heft_quat left_as = heft_quat_multiply(p->pose.root.rotation, foot->anchor.rotation);
    heft_transform sole = {
        ball, heft_quat_slerp(left_as, footing.sole.rotation, heft_ramp(foot->swing, 0.0f, 0.8f))};
    sole.position.y += feet_dip(p, side, sole, footing.sole) * heft_ramp(foot->swing, 0.0f, 0.3f);
    return sole;
}

// Where a clip would have a foot, on level ground.
typedef struct feet_clip_foot {
    heft_vec3 ball; // on its sole, in the world
    float height, yaw, heel;
} feet_clip_foot;

static feet_clip_foot feet_read_clip(const heft_posing *p, uint32_t side) {
    const heft_pose rest = heft_pose_rest(p->rig);
    const uint32_t toe = heft_leg(side) + 3;
    heft_vec3 ball = heft_body_joint(p->rig, &p->pose, toe).position;
    const float height = ball.y - heft_body_joint(p->rig, &rest, toe).position.y;
    ball.y = height * heft_ramp(height, FEET_CLIP_CONTACT, 3.0f * FEET_CLIP_CONTACT);
    const heft_quat ankle =
        heft_quat_multiply(p->pose.root.rotation, heft_body_rotation(&p->pose, toe - 1));
    // The foot's side says which way it faces, even while it points straight down.
    const heft_vec3 ahead =
        heft_normalize(heft_cross(heft_v3(0, 1, 0), heft_rotate(ankle, heft_v3(1, 0, 0))));
    const heft_vec3 toes = heft_rotate(ankle, heft_v3(0, 0, -1));
    return (feet_clip_foot){heft_transform_point(p->pose.root, ball), height,
                            heft_direction_angles(ahead).yaw,
                            heft_atan2(-toes.y, heft_dot(toes, ahead))};
}

// A clip's foot is pinned while the clip has it down, and afterwards drifts back to the clip's.
static heft_transform feet_follow_clip(heft_posing *p, uint32_t side,
                                       const feet_clip_foot *wanted) {
    heft_foot_inner *foot = &p->animator->gait.feet[side];
    heft_transform sole;
    if (foot->planted) {
        const bool there = heft_gait_planted_sole(p, foot, &sole);
        const heft_vec3 gap = there ? heft_subtract(sole.position, wanted->ball) : heft_v3(0, 0, 0);
        if (there && wanted->height < 1.5f * FEET_CLIP_CONTACT &&
            heft_length(heft_flatten(gap)) < 0.4f * p->leg && fabsf(gap.y) < p->def->foot_reach) {
            return sole;
        }
        *foot =
            (heft_foot_inner){.shift = heft_shorten(gap, p->leg + p->def->foot_reach), .torn = 1};
    }
    const float level = p->pose.root.position.y;
    const heft_vec3 rise = {0, heft_ground_height(p, wanted->ball, level) - level, 0};
    foot->shift = heft_lerp(rise, foot->shift, heft_exp(-GAIT_STANCE_RATE * p->dt));
    foot->torn = foot->torn && heft_distance(foot->shift, rise) > 0.05f * p->leg;
    sole = (heft_transform){heft_add(wanted->ball, foot->shift), heft_quat_from_yaw(wanted->yaw)};
    if (wanted->height < FEET_CLIP_CONTACT && !foot->torn) {
        const heft_footing footing = heft_ground_find(p, sole.position, wanted->yaw);
        if (heft_distance(footing.sole.position, sole.position) < 0.5f * FEET_CLIP_CONTACT) {
            heft_gait_plant(p, side, &footing);
            return footing.sole;
        }
    }
    return sole;
}

// In the root's frame.
static heft_transform feet_ankle(heft_posing *p, uint32_t side) {
    heft_foot_inner *foot = &p->animator->gait.feet[side];
    heft_transform sole;
    if (p->clips->body) {
        const feet_clip_foot wanted = feet_read_clip(p, side);
        sole = feet_follow_clip(p, side, &wanted);
        foot->heel = wanted.heel;
        foot->aimed = wanted.ball;
    } else if (foot->planted) {
        feet_pivot(p, side);
        heft_gait_planted_sole(p, foot, &sole);
        foot->heel = heft_decay(foot->heel, feet_planted_heel(p, side, sole), 60.0f, p->dt);
    } else {
        sole = feet_swing(p, side);
    }
    return heft_body_ankle_for(p->rig, side, heft_transform_relative(p->pose.root, sole),
                               foot->heel);
}

// How far the hips must come down for an ankle. A foot in mid-swing can fall short instead.
static float feet_needed_drop(const heft_posing *p, uint32_t side, heft_vec3 ankle) {
    const heft_foot_inner *foot = &p->animator->gait.feet[side];
    const heft_vec3 reach =
        heft_subtract(heft_body_joint(p->rig, &p->pose, heft_leg(side)).position, ankle);
    const float longest = FEET_LONGEST * heft_limb_length(p->rig, heft_leg(side));
    const float across =
        heft_min(heft_length(heft_flatten(reach)), (foot->planted ? 0.95f : 0.55f) * longest);
    const float drop = reach.y - sqrtf(longest * longest - across * across);
    return foot->planted ? drop : drop * heft_ramp(foot->swing, 0.55f, 1.0f);
}

// A planted foot that the leg can no longer span, however low the hips go, has to step.
static bool feet_is_torn(const heft_posing *p, uint32_t side, heft_vec3 ankle) {
    const heft_vec3 hip = heft_body_joint(p->rig, &p->pose, heft_leg(side)).position;
    return p->animator->gait.feet[side].planted &&
           heft_length(heft_flatten(heft_subtract(hip, ankle))) > 0.9f * p->leg;
}

// Short legs cannot fold up onto a high step, so the body rises to it.
static float feet_needed_rise(const heft_posing *p, uint32_t side, heft_vec3 ankle) {
    const heft_vec3 hip = heft_body_joint(p->rig, &p->pose, heft_leg(side)).position;
    return p->animator->gait.feet[side].planted ? ankle.y + 0.32f * p->leg - hip.y : 0.0f;
}

// A swinging leg eases toward full stretch, where its knee would otherwise snap straight.
static heft_vec3 feet_within_reach(const heft_posing *p, uint32_t side, heft_vec3 ankle) {
    const float swing = p->animator->gait.feet[side].swing;
    const float softness = FEET_SOFTNESS * heft_min(6.0f * swing * (1.0f - swing), 1.0f);
    const heft_vec3 hip = heft_body_joint(p->rig, &p->pose, heft_leg(side)).position;
    const heft_vec3 reach = heft_subtract(ankle, hip);
    const float longest = FEET_LONGEST * heft_limb_length(p->rig, heft_leg(side));
    return heft_add(hip,
                    heft_shorten(reach, heft_soften_reach(heft_length(reach), longest, softness)));
}

static void feet_keep_foot_up(heft_posing *p, uint32_t side, float weight) {
    const heft_transform sole = heft_body_sole(p->rig, &p->pose, side);
    const float dip = feet_dip(p, side, sole, heft_transform_at(heft_v3(0, 0, 0))) +
                      heft_max(-sole.position.y, 0.0f);
    heft_transform ankle = heft_body_joint(p->rig, &p->pose, heft_leg(side) + 2);
    ankle.position.y += dip;
    heft_body_reach(&p->pose, p->rig, heft_leg(side), ankle, dip > 0.0f ? weight : 0.0f);
}

void heft_gait_place_feet(heft_posing *p) {
    heft_gait_inner *gait = &p->animator->gait;
    heft_transform ankles[2];
    float drop = heft_decay(gait->drop, 0.0f, FEET_DROP_RECOVERY, p->dt);
    float rise = -p->leg;
    for (uint32_t side = 0; side < 2; side++) {
        if (gait->feet[side].keyed) {
            continue;
        }
        ankles[side] = feet_ankle(p, side);
        drop = heft_max(drop, feet_needed_drop(p, side, ankles[side].position));
        if (gait->feet[side].planted) {
            rise = heft_max(rise, feet_needed_rise(p, side, ankles[side].position));
        }
    }
    // The hips never jump: a foot that would need them to is torn loose instead.
    const float most = FEET_DROP_SPEED * p->dt;
    gait->drop =
        heft_clamp(heft_min(heft_min(drop, -rise), p->leg), gait->drop - most, gait->drop + most);
    p->pose.hips.y -= gait->drop;
    for (uint32_t side = 0; side < 2; side++) {
        heft_foot_inner *foot = &gait->feet[side];
        const uint32_t leg = heft_leg(side);
        if (foot->keyed) {
            feet_keep_foot_up(p, side, 1.0f);
            continue;
        }
        if (!foot->planted) {
            ankles[side].position = feet_within_reach(p, side, ankles[side].position);
        }
        heft_body_reach(&p->pose, p->rig, leg, ankles[side], 1.0f);
        const float flat = foot->planted ? 1.0f : 1.0f - heft_ramp(foot->swing, 0.0f, 0.25f);
        const float bend = p->clips->body && !foot->planted ? 0.0f : flat * foot->heel;
        p->pose.rotations[leg + 3] = heft_quat_from_pitch(bend);
        const heft_vec3 reached = heft_body_joint(p->rig, &p->pose, leg + 2).position;
        if (foot->planted && (feet_is_torn(p, side, reached) ||
                              heft_distance(reached, ankles[side].position) > 0.003f)) {
            foot->torn = 1;
        }
    }
}

void heft_gait_keep_feet_up(heft_posing *p, float weight) {
    feet_keep_foot_up(p, HEFT_LEFT, weight);
    feet_keep_foot_up(p, HEFT_RIGHT, weight);
}
