// The animator's step: follow the root, pose the move and the action, blend, then fasten the hands
// and feet, which blending must not move.
#include "body/posing.h"
#include "core/check.h"

#include <heft/field.h>

#define ANIMATOR_CLOCK_PERIOD 8.0f      // s; every idle motion repeats within it
#define ANIMATOR_FASTEST 60.0f          // m/s
#define ANIMATOR_TELEPORT 2.0f          // m in a step, beyond what its speed explains
#define ANIMATOR_VELOCITY_RATE 30.0f    // per second
#define ANIMATOR_SLOW_RATE 6.0f         // per second
#define ANIMATOR_STAIR_RATE 18.0f       // per second
#define ANIMATOR_SQUASH_FREQUENCY 12.0f // rad/s
#define ANIMATOR_HARD_LANDING 8.5f      // m/s
#define ANIMATOR_HARDEST_LANDING 12.0f  // m/s
#define ANIMATOR_BRACE 0.2f             // m, for a motion that gives none
#define ANIMATOR_DRAW_LENGTH 0.68f      // m, likewise
#define ANIMATOR_REWIND 0.1f            // of a progress; going further back is a new start
#define ANIMATOR_JOLT 0.3f // m/s that the rise may change in a step, beyond gravity's share
#define ANIMATOR_MOST_GRAVITY 50.0f // m/s^2
#define ANIMATOR_AIR_RANGE 12.0f    // m/s up or down, past which the pose in the air is the same
#define ANIMATOR_STAGGER_BLEND 0.6f // of the def's blend time
#define ANIMATOR_DROP_BLEND 1.9f    // likewise
#define ANIMATOR_CLIP_SHIFT 8 // a state holds its move or action below this bit, its clip above

static const heft_field animator_fields[] = {
    HEFT_NUMBER_ROW(heft_animator_def, blend_time, 0.2, 0.02, 1, "s",
                    "Time for a change of state to settle"),
    HEFT_NUMBER_ROW(heft_animator_def, turn_time, 0.14, 0.02, 1, "s",
                    "Time for the body to catch up with a turn"),
    HEFT_NUMBER_ROW(heft_animator_def, cadence, 1, 0.5, 2, "", "Multiplies the steps a second"),
    HEFT_NUMBER_ROW(heft_animator_def, most_cadence, 5.5, 2, 10, "1/s",
                    "The most steps a second, which holds back short legs"),
    HEFT_NUMBER_ROW(heft_animator_def, step_lift, 1, 0.2, 2, "",
                    "Multiplies how high the feet swing"),
    HEFT_NUMBER_ROW(heft_animator_def, bounce, 0.035, 0, 0.1, "",
                    "Rise and fall of the hips in a run, in leg lengths"),
    HEFT_NUMBER_ROW(heft_animator_def, arm_swing, 1, 0, 1.3, "",
                    "Multiplies the swing of the arms"),
    HEFT_ANGLE_ROW(heft_animator_def, lean, 16, 0, 35, "deg", "The most lean into an acceleration"),
    HEFT_NUMBER_ROW(heft_animator_def, landing_squash, 1, 0, 2, "",
                    "Multiplies how far a landing sinks"),
    HEFT_NUMBER_ROW(heft_animator_def, foot_reach, 0.5, 0.1, 1, "m",
                    "How far above and below the feet ground is looked for"),
    HEFT_ANGLE_ROW(heft_animator_def, look_limit, 65, 0, 90, "deg",
                   "The most that the head turns to the aim or the axe"),
};

const heft_section heft_animator_section =
    HEFT_SECTION("animator", "How the body moves", animator_fields);

heft_animator_def heft_animator_default_def(void) {
    heft_animator_def def;
    heft_section_reset(&heft_animator_section, &def);
    return def;
}

static heft_status animator_check_motion(const heft_motion *motion) {
    const size_t first = offsetof(heft_motion, feet);
    const size_t end = offsetof(heft_motion, ability);
    heft_status status = heft_check_floats((const float *)((const char *)motion + first),
                                           (end - first) / sizeof(float));
    if (status == HEFT_OK) {
        status = heft_check_floats(&motion->ability_progress, 1);
    }
    if (status == HEFT_OK) {
        status = heft_check_transform(motion->gun);
    }
    if (status != HEFT_OK) {
        return status;
    }
    return motion->move <= HEFT_MOVE_DROP && motion->action <= HEFT_ACTION_RELOAD &&
                   motion->stance <= HEFT_WEAPON_MELEE && motion->brace >= 0.0f &&
                   motion->draw_length >= 0.0f
               ? HEFT_OK
               : HEFT_ERROR_RANGE;
}

// Of the abilities, only the one that plays is looked at.
static heft_status animator_check_clips(const heft_clips *clips, uint32_t ability) {
    heft_status status = clips->body ? heft_check_pose(clips->body) : HEFT_OK;
    if (status == HEFT_OK && clips->arms) {
        status = heft_check_pose(clips->arms);
    }
    if (status != HEFT_OK || ability == 0 || ability > clips->ability_count) {
        return status;
    }
    return clips->abilities ? heft_check_animation(&clips->abilities[ability - 1])
                            : HEFT_ERROR_NULL;
}

// Rounding takes a progress a hair past its range, which is no reason to refuse it.
static heft_motion animator_tidy_motion(const heft_motion *given) {
    heft_motion motion = *given;
    float *parts[] = {
        &motion.move_progress, &motion.action_progress, &motion.action_strike, &motion.draw,
        &motion.attention,     &motion.holds[0].lift,   &motion.holds[1].lift, &motion.reach,
        &motion.crouch,        &motion.ability_progress};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        *parts[i] = heft_clamp(*parts[i], 0.0f, 1.0f);
    }
    motion.velocity = heft_shorten(motion.velocity, ANIMATOR_FASTEST);
    motion.brace = motion.brace > 0.0f ? motion.brace : ANIMATOR_BRACE;
    motion.draw_length = motion.draw_length > 0.0f ? motion.draw_length : ANIMATOR_DRAW_LENGTH;
    return motion;
}

static heft_posing animator_posing(heft_animator *animator, const heft_animator_def *def,
                                   const heft_motion *motion, const heft_clips *clips,
                                   const heft_context *context) {
    const heft_rig *rig = &animator->rig;
    return (heft_posing){.animator = &animator->inner,
                         .def = def,
                         .motion = motion,
                         .clips = clips,
                         .context = context,
                         .rig = rig,
                         .dt = context->dt,
                         .leg = heft_limb_length(rig, HEFT_JOINT_LEFT_THIGH),
                         .arm = heft_limb_length(rig, HEFT_JOINT_LEFT_UPPER_ARM),
                         .pose = heft_pose_rest(rig)};
}

// A roll faces the way it goes.
static float animator_facing(const heft_motion *motion) {
    const heft_vec3 along = heft_flatten(motion->move_direction);
    return motion->move == HEFT_MOVE_ROLL && heft_length(along) > 0.1f
               ? heft_direction_angles(along).yaw
               : heft_wrap_angle(motion->yaw);
}

// The root is at the feet, but takes a moment to follow a turn; the hips do so up a stair.
static void animator_follow_root(heft_posing *p) {
    heft_animator_inner *animator = p->animator;
    const heft_motion *motion = p->motion;
    const float yaw = animator_facing(motion);
    animator->turn.value = heft_wrap_angle(animator->turn.value + animator->yaw - yaw);
    heft_spring_follow(&animator->turn, 0.0f, HEFT_SETTLING / p->def->turn_time, p->dt);
    animator->yaw = yaw;
    p->pose.root = (heft_transform){motion->feet, heft_quat_from_yaw(yaw + animator->turn.value)};

    const heft_vec3 velocity = heft_flatten(motion->velocity);
    animator->velocity =
        heft_lerp(velocity, animator->velocity, heft_exp(-ANIMATOR_VELOCITY_RATE * p->dt));
    animator->slow_velocity =
        heft_lerp(velocity, animator->slow_velocity, heft_exp(-ANIMATOR_SLOW_RATE * p->dt));
    // Only travel climbs stairs: a lift's rise is followed at once.
    const float most = 0.25f * p->leg;
    const float climbed = heft_length(velocity) > 0.0f ? motion->feet.y - animator->feet.y : 0.0f;
    animator->rise = heft_decay(heft_clamp(animator->rise - climbed, -most, most), 0.0f,
                                ANIMATOR_STAIR_RATE, p->dt);
    heft_gait_follow(p, climbed / p->dt);
    animator->squash =
        heft_spring_advance(animator->squash, 0.0f, ANIMATOR_SQUASH_FREQUENCY, 0.75f, p->dt);
    animator->clock +=
        p->dt - (animator->clock >= ANIMATOR_CLOCK_PERIOD ? ANIMATOR_CLOCK_PERIOD : 0.0f);
    animator->move_time = heft_min(animator->move_time + p->dt, ANIMATOR_CLOCK_PERIOD);
}

static void animator_touch_down(heft_posing *p) {
    heft_animator_inner *animator = p->animator;
    // A light landing is a dip of the knees, and a heavy one has a key pose that takes over.
    animator->impact = heft_ramp(animator->fall_speed * p->def->landing_squash,
                                 ANIMATOR_HARD_LANDING, ANIMATOR_HARDEST_LANDING);
    animator->squash.velocity -= 0.85f * heft_clamp(animator->fall_speed, 0.0f, 12.0f) *
                                 p->def->landing_squash * (1.0f - 0.9f * animator->impact) *
                                 (1.0f - 0.7f * animator->gait.low);
    animator->hips_yaw = animator->lean[0] = animator->lean[1] = (heft_spring){0};
    animator->rise = 0.0f;
}

static void animator_enter_move(heft_posing *p, uint32_t last_state) {
    heft_animator_inner *animator = p->animator;
    const uint32_t move = p->motion->move;
    const uint32_t last = last_state % (1u << ANIMATOR_CLIP_SHIFT);
    const bool had_clip = last != last_state;
    animator->move_time = move == last ? animator->move_time : p->dt;
    animator->last_move = last;
    if (!heft_move_walks(move)) {
        animator->gait.feet[0] = animator->gait.feet[1] = (heft_foot_inner){0};
        animator->lead =
            animator->gait.phase > 0.35f && animator->gait.phase < 0.85f ? HEFT_LEFT : HEFT_RIGHT;
    } else if (!heft_move_walks(last) || (had_clip && !p->clips->body)) {
        heft_gait_enter(p);
    }
    if (move != last) {
        animator->impact = 0.0f;
    }
    if (heft_move_walks(move) && !heft_move_walks(last)) {
        animator_touch_down(p);
    }
    if (move == HEFT_MOVE_DEAD) {
        animator->falls_forward = heft_posing_direction(p, p->motion->move_direction).z < 0.0f;
    }
    if (heft_move_holds_ledge(move)) {
        heft_holds_enter(p);
    }
}

// The pose in the air follows the rise, which a late jump or a ceiling changes at once. A second
// stagger takes the progress back.
static bool animator_move_skips(const heft_posing *p) {
    if (p->motion->move != HEFT_MOVE_AIR) {
        return p->motion->move_progress < p->animator->move_progress - ANIMATOR_REWIND;
    }
    const float now = heft_clamp(p->motion->velocity.y, -ANIMATOR_AIR_RANGE, ANIMATOR_AIR_RANGE);
    const float last =
        heft_clamp(-p->animator->fall_speed, -ANIMATOR_AIR_RANGE, ANIMATOR_AIR_RANGE);
    return fabsf(now - last) > ANIMATOR_JOLT + ANIMATOR_MOST_GRAVITY * p->dt;
}

// Gives the joints whose animation has switched, or started again.
static uint32_t animator_change_state(heft_posing *p) {
    heft_animator_inner *animator = p->animator;
    const heft_clips *clips = p->clips;
    const uint32_t body =
        p->motion->move | (clips->body ? (clips->body_clip + 1) << ANIMATOR_CLIP_SHIFT : 0);
    const uint32_t action = heft_action_state(p);
    const uint32_t carrying =
        action == 0 && p->motion->armed && !heft_move_holds_ledge(p->motion->move)
            ? 1u << (ANIMATOR_CLIP_SHIFT - 1)
            : 0;
    const uint32_t arms =
        action | carrying | (clips->arms ? (clips->arms_clip + 1) << ANIMATOR_CLIP_SHIFT : 0);
    const uint32_t ability = heft_action_ability(p) ? p->motion->ability : 0;
    const bool repeats = p->motion->action_progress < animator->action_progress - ANIMATOR_REWIND ||
                         p->motion->ability_progress < animator->ability_progress - ANIMATOR_REWIND;
    // An action or an ability moves the hips too.
    const bool changed = body != animator->body_state || animator_move_skips(p) ||
                         arms != animator->arms_state || ability != animator->ability || repeats;
    if (body != animator->body_state) {
        animator_enter_move(p, animator->body_state);
    }
    if (changed) {
        animator->gait.drop = 0.0f; // the blender starts from hips that have it
    }
    animator->body_state = body;
    animator->arms_state = arms;
    animator->ability = ability;
    animator->move_progress = p->motion->move_progress;
    animator->action_progress = p->motion->action_progress;
    animator->ability_progress = p->motion->ability_progress;
    return (changed ? HEFT_JOINTS_ALL : 0) | heft_gait_share_legs(p);
}

static void animator_take_body_clip(heft_posing *p) {
    const heft_transform root = p->pose.root;
    p->pose = *p->clips->body;
    if (p->clips->placed) {
        const heft_transform offset = heft_transform_relative(root, p->pose.root);
        p->pose.hips = heft_transform_point(offset, p->pose.hips);
        heft_body_turn(&p->pose, HEFT_JOINT_HIPS, offset.rotation);
    }
    p->pose.root = root;
}

static void animator_pose(heft_posing *p) {
    if (p->clips->body) {
        animator_take_body_clip(p);
    }
    heft_action_follow_aim(p);
    if (heft_move_holds_ledge(p->motion->move)) {
        heft_holds_pose(p);
    } else if (heft_overlay_plays(p)) {
        heft_pose overlay;
        heft_move_pose(p);
        heft_action_pose(p, &overlay);
        heft_move_layer(p, &overlay);
        heft_action_aim(p);
    } else {
        heft_move_pose(p);
        heft_move_layer(p, NULL);
    }
    heft_action_glance(p);
    heft_action_place_arms(p);
    heft_flinch_apply(p);
}

static void animator_finish(heft_posing *p) {
    heft_animator_inner *animator = p->animator;
    const heft_motion *motion = p->motion;
    heft_body_guard_hinges(&p->pose);
    heft_steady_pose(p);
    animator->blender.shown = p->pose;
    animator->feet = motion->feet;
    if (motion->move != HEFT_MOVE_LEAP) {
        animator->fall_speed = motion->move == HEFT_MOVE_AIR ? -motion->velocity.y : 0.0f;
    }
    if (heft_move_walks(motion->move)) {
        heft_gait_release_torn(p);
    }
}

// A blow throws the body at once, while arms that let go of a ledge have far to come down.
static float animator_blend_time(const heft_posing *p) {
    if (p->motion->move == HEFT_MOVE_STAGGER) {
        return ANIMATOR_STAGGER_BLEND * p->def->blend_time;
    }
    const bool dropping =
        p->motion->move == HEFT_MOVE_AIR && heft_move_holds_ledge(p->animator->last_move);
    return p->def->blend_time * (dropping ? ANIMATOR_DROP_BLEND : 1.0f);
}

// With `blending` off, it starts afresh in the motion's pose.
static void animator_run(heft_posing *p, bool blending) {
    p->overlay = heft_action_overlay(p);
    animator_follow_root(p);
    p->pace = heft_gait_pace(p);
    const uint32_t changed = animator_change_state(p);
    const bool walks = heft_move_walks(p->motion->move);
    if (walks) {
        heft_gait_advance(p);
    }
    animator_pose(p);
    if (blending) {
        heft_blender_step(&p->animator->blender, &p->pose, changed, animator_blend_time(p), p->dt);
    }
    if (walks) {
        heft_gait_place_feet(p);
    } else if (heft_move_holds_ledge(p->motion->move)) {
        heft_holds_fasten(p);
    } else if (p->motion->move == HEFT_MOVE_AIR) {
        heft_gait_keep_feet_up(p, heft_ramp(p->animator->move_time, 0.0f, p->def->blend_time));
    }
    animator_finish(p);
}

static void animator_publish(heft_animator *animator) {
    animator->pose = animator->inner.blender.shown;
    animator->planted[HEFT_LEFT] = animator->inner.gait.feet[HEFT_LEFT].planted;
    animator->planted[HEFT_RIGHT] = animator->inner.gait.feet[HEFT_RIGHT].planted;
}

// Drops a resting body into the motion, in one step long enough for everything to settle.
static void animator_restart(heft_animator *animator, const heft_motion *motion,
                             const heft_context *context) {
    heft_animator_inner *inner = &animator->inner;
    *inner = (heft_animator_inner){
        .feet = motion->feet, .yaw = animator_facing(motion), .body_state = HEFT_MOVE_AIR};
    inner->blender.shown = heft_pose_rest(&animator->rig);
    inner->blender.shown.root = (heft_transform){motion->feet, heft_quat_from_yaw(inner->yaw)};
    const heft_animator_def def = heft_animator_default_def();
    const heft_context settling = {
        .world = context->world, .self = context->self, .dt = HEFT_MAX_DT};
    const heft_clips none = {0};
    heft_posing posing = animator_posing(animator, &def, motion, &none, &settling);
    animator_run(&posing, false);
    heft_blender_init(&inner->blender, &posing.pose);
}

heft_status heft_animator_init(heft_animator *animator, const heft_rig *rig,
                               const heft_motion *motion) {
    heft_status status = animator && motion ? heft_check_rig(rig) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = animator_check_motion(motion);
    }
    if (status == HEFT_OK) {
        const heft_motion tidy = animator_tidy_motion(motion);
        animator->rig = *rig;
        animator_restart(animator, &tidy, &(heft_context){0});
        animator->inner.fresh = 1;
        animator_publish(animator);
    }
    return status;
}

heft_status heft_animator_step_clips(heft_animator *animator, const heft_animator_def *def,
                                     const heft_motion *motion, const heft_clips *clips,
                                     const heft_context *context) {
    heft_status status =
        clips ? heft_check_step(animator, &heft_animator_section, def, motion, context)
              : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = animator_check_motion(motion);
    }
    if (status == HEFT_OK) {
        status = animator_check_clips(clips, motion->ability);
    }
    if (status != HEFT_OK || heft_check_rig(&animator->rig) != HEFT_OK) {
        return status != HEFT_OK ? status : HEFT_ERROR_STATE;
    }
    const heft_motion tidy = animator_tidy_motion(motion);
    // The first step is also the first sight of the ground.
    if (animator->inner.fresh || heft_distance(tidy.feet, animator->inner.feet) >
                                     ANIMATOR_TELEPORT + heft_length(tidy.velocity) * context->dt) {
        animator_restart(animator, &tidy, context);
    }
    heft_posing posing = animator_posing(animator, def, &tidy, clips, context);
    animator_run(&posing, true);
    animator_publish(animator);
    return HEFT_OK;
}

heft_status heft_animator_step(heft_animator *animator, const heft_animator_def *def,
                               const heft_motion *motion, const heft_context *context) {
    return heft_animator_step_clips(animator, def, motion, &(heft_clips){0}, context);
}
