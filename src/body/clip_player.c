// Chooses a slot for the body and one for the arms from the motion, and keeps each one's time.
#include "body/body.h"

#include <heft/clips.h>
#include <heft/ik.h>

#define CLIP_NONE HEFT_CLIP_SLOTS
#define CLIP_STEPS (HEFT_CLIP_SAMPLES - 2) // even ones from start to end; the last is the event
#define CLIP_FOOT_DOWN 0.02f               // m over a clip's lowest foot
#define CLIP_SLOWEST_CYCLE 0.5f            // of a gait's own rate
#define CLIP_FASTEST_CYCLE 2.2f
#define CLIP_STANDING_SPEED 0.2f // m/s
#define CLIP_WALKING_SPEED 2.4f
#define CLIP_RUNNING_SPEED 5.5f
#define CLIP_CLIMBING_SPEED 1.2f // m/s at which a surface's clip plays at its own rate
#define CLIP_CROUCHED 0.5f

// What sets a clip's time.
typedef enum clip_timing {
    CLIP_LOOPS,
    CLIP_ONCE, // and holds its end
    CLIP_BY_DISTANCE,
    CLIP_BY_CLIMB,
    CLIP_BY_MOVE,
    CLIP_BY_ACTION,
    CLIP_BY_DRAW,
    CLIP_BY_ABILITY,
} clip_timing;

// What its root motion brings to the ledge.
typedef enum clip_arrival {
    CLIP_STAYS,
    CLIP_HANDS,
    CLIP_FEET,
} clip_arrival;

typedef struct clip_row {
    const char *name;
    clip_timing timing;
    clip_arrival arrival;
} clip_row;

static const clip_row clip_rows[] = {
    [HEFT_CLIP_IDLE] = {"idle", CLIP_LOOPS},
    [HEFT_CLIP_WALK] = {"walk", CLIP_BY_DISTANCE},
    [HEFT_CLIP_RUN] = {"run", CLIP_BY_DISTANCE},
    [HEFT_CLIP_SPRINT] = {"sprint", CLIP_BY_DISTANCE},
    [HEFT_CLIP_JUMP] = {"jump", CLIP_ONCE},
    [HEFT_CLIP_FALL] = {"fall", CLIP_LOOPS},
    [HEFT_CLIP_ROLL] = {"roll", CLIP_BY_MOVE},
    [HEFT_CLIP_STAGGER] = {"stagger", CLIP_BY_MOVE},
    [HEFT_CLIP_LEAP] = {"leap", CLIP_BY_MOVE, CLIP_HANDS},
    [HEFT_CLIP_HANG] = {"hang", CLIP_LOOPS},
    [HEFT_CLIP_CLIMB] = {"climb", CLIP_BY_MOVE, CLIP_FEET},
    [HEFT_CLIP_MANTLE] = {"mantle", CLIP_BY_MOVE, CLIP_FEET},
    [HEFT_CLIP_VAULT] = {"vault", CLIP_BY_MOVE, CLIP_FEET},
    [HEFT_CLIP_DEATH] = {"death", CLIP_ONCE},
    [HEFT_CLIP_CROUCH] = {"crouch", CLIP_LOOPS},
    [HEFT_CLIP_CROUCH_WALK] = {"crouch_walk", CLIP_BY_DISTANCE},
    [HEFT_CLIP_HOP] = {"hop", CLIP_BY_MOVE, CLIP_HANDS},
    [HEFT_CLIP_SURFACE] = {"surface", CLIP_BY_CLIMB},
    [HEFT_CLIP_DROP] = {"drop", CLIP_BY_MOVE},
    [HEFT_CLIP_AIM] = {"aim", CLIP_LOOPS},
    [HEFT_CLIP_THROW] = {"throw", CLIP_BY_ACTION},
    [HEFT_CLIP_SWING] = {"swing", CLIP_BY_ACTION},
    [HEFT_CLIP_REACH] = {"reach", CLIP_ONCE},
    [HEFT_CLIP_CATCH] = {"catch", CLIP_BY_ACTION},
    [HEFT_CLIP_DRAW] = {"draw", CLIP_BY_DRAW},
    [HEFT_CLIP_LOOSE] = {"loose", CLIP_BY_ACTION},
    [HEFT_CLIP_GUN] = {"gun", CLIP_LOOPS},
    [HEFT_CLIP_SLAM] = {"slam", CLIP_BY_ACTION},
    [HEFT_CLIP_BACKHAND] = {"backhand", CLIP_BY_ACTION},
    [HEFT_CLIP_THRUST] = {"thrust", CLIP_BY_ACTION},
    [HEFT_CLIP_PUNCH] = {"punch", CLIP_BY_ACTION},
    [HEFT_CLIP_CHARGE] = {"charge", CLIP_BY_ACTION},
    [HEFT_CLIP_HEAVY] = {"heavy", CLIP_BY_ACTION},
    [HEFT_CLIP_RELOAD] = {"reload", CLIP_BY_ACTION},
};

static clip_row clip_row_of(uint32_t slot) {
    if (slot < sizeof clip_rows / sizeof *clip_rows) {
        return clip_rows[slot];
    }
    const bool ability = slot >= HEFT_CLIP_ABILITY && slot < HEFT_CLIP_SLOTS;
    return (clip_row){ability ? "ability" : "unknown", CLIP_BY_ABILITY, CLIP_STAYS};
}

const char *heft_clip_slot_name(uint32_t slot) {
    return clip_row_of(slot).name;
}

static float clip_rate(const heft_clip *clip) {
    return clip->rate > 0.0f ? clip->rate : 1.0f;
}

static float clip_arrival_time(const heft_clip *clip) {
    return clip->event > 0.0f ? clip->event : clip->to;
}

static heft_status clip_check(const heft_clip *clip) {
    const size_t first = offsetof(heft_clip, from);
    const heft_status status = heft_check_floats((const float *)((const char *)clip + first),
                                                 (sizeof *clip - first) / sizeof(float));
    const bool ordered =
        clip->from >= 0.0f && clip->from <= clip->to && clip->rate >= 0.0f &&
        (clip->event == 0.0f || (clip->event > clip->from && clip->event <= clip->to));
    return status == HEFT_OK && !ordered ? HEFT_ERROR_RANGE : status;
}

float heft_clip_sample_time(const heft_clip *clip, uint32_t index) {
    if (!clip) {
        return 0.0f;
    }
    return index > CLIP_STEPS ? clip_arrival_time(clip)
                              : heft_mix(clip->from, clip->to, (float)index / CLIP_STEPS);
}

float heft_clip_event_delay(const heft_clip *clip) {
    return clip && clip->number != 0 && clip->event > 0.0f
               ? (clip->event - clip->from) / clip_rate(clip)
               : 0.0f;
}

// A clip that runs on the spot shows its speed in how fast a foot that is down goes backward.
static float clip_measure_speed(const heft_clip *clip, const heft_rig *rig,
                                const heft_pose *samples) {
    const float length = clip->to - clip->from;
    heft_vec3 balls[CLIP_STEPS + 1];
    float lowest = INFINITY;
    for (int i = 0; i <= CLIP_STEPS; i++) {
        balls[i] = heft_body_joint(rig, &samples[i], HEFT_JOINT_LEFT_TOE).position;
        lowest = heft_min(lowest, balls[i].y);
    }
    float backward = 0.0f;
    float seconds = 0.0f;
    for (int i = 0; i < CLIP_STEPS; i++) {
        if (heft_max(balls[i].y, balls[i + 1].y) < lowest + CLIP_FOOT_DOWN &&
            balls[i + 1].z > balls[i].z) {
            backward += balls[i + 1].z - balls[i].z;
            seconds += length / CLIP_STEPS;
        }
    }
    const float travelled = length > 0.0f ? heft_length(heft_flatten(clip->travel)) / length : 0.0f;
    return heft_max(travelled, seconds > 0.0f ? backward / seconds : 0.0f);
}

heft_status heft_clip_measure(heft_clip *clip, const heft_rig *rig,
                              const heft_pose samples[HEFT_CLIP_SAMPLES]) {
    heft_status status = clip && samples ? heft_check_rig(rig) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = clip_check(clip);
    }
    for (int i = 0; i < HEFT_CLIP_SAMPLES && status == HEFT_OK; i++) {
        status = heft_check_pose(&samples[i]);
    }
    if (status != HEFT_OK) {
        return status;
    }
    clip->start = samples[0].hips;
    clip->travel =
        clip->root_motion ? heft_subtract(samples[CLIP_STEPS].hips, clip->start) : heft_v3(0, 0, 0);
    clip->speed = clip_measure_speed(clip, rig, samples);
    const heft_pose *arrived = &samples[CLIP_STEPS + 1];
    clip->hands = heft_lerp(heft_pose_grip(rig, arrived, HEFT_LEFT).position,
                            heft_pose_grip(rig, arrived, HEFT_RIGHT).position, 0.5f);
    const heft_vec3 left = heft_pose_sole(rig, arrived, HEFT_LEFT).position;
    const heft_vec3 right = heft_pose_sole(rig, arrived, HEFT_RIGHT).position;
    clip->feet = heft_lerp(left, right, 0.5f);
    clip->feet.y = heft_min(left.y, right.y);
    return HEFT_OK;
}

static uint32_t clip_or(const heft_clip_set *set, uint32_t slot, uint32_t otherwise) {
    return set->clips[slot].number != 0 ? slot : otherwise;
}

// Gaits all go forward, so the legs stay procedural wherever they may strafe: under an action, and
// with the bow or the gun out.
static uint32_t clip_choose_gait(const heft_clip_set *set, const heft_motion *motion) {
    const heft_vec3 velocity = heft_flatten(motion->velocity);
    const float speed = heft_length(velocity);
    if (motion->action != HEFT_ACTION_NONE || motion->stance == HEFT_WEAPON_BOW ||
        motion->stance == HEFT_WEAPON_GUN) {
        return CLIP_NONE;
    }
    if (motion->crouch > CLIP_CROUCHED) {
        return speed < CLIP_STANDING_SPEED ? HEFT_CLIP_CROUCH : HEFT_CLIP_CROUCH_WALK;
    }
    if (speed < CLIP_STANDING_SPEED) {
        return HEFT_CLIP_IDLE;
    }
    if (speed < CLIP_WALKING_SPEED) {
        return clip_or(set, HEFT_CLIP_WALK, HEFT_CLIP_RUN);
    }
    return speed > CLIP_RUNNING_SPEED ? clip_or(set, HEFT_CLIP_SPRINT, HEFT_CLIP_RUN)
                                      : HEFT_CLIP_RUN;
}

static uint32_t clip_choose_body(const heft_clip_set *set, const heft_motion *motion) {
    static const uint32_t slots[] = {
        [HEFT_MOVE_ROLL] = HEFT_CLIP_ROLL,      [HEFT_MOVE_STAGGER] = HEFT_CLIP_STAGGER,
        [HEFT_MOVE_LEAP] = HEFT_CLIP_LEAP,      [HEFT_MOVE_HANG] = HEFT_CLIP_HANG,
        [HEFT_MOVE_CLIMB_UP] = HEFT_CLIP_CLIMB, [HEFT_MOVE_MANTLE] = HEFT_CLIP_MANTLE,
        [HEFT_MOVE_VAULT] = HEFT_CLIP_VAULT,    [HEFT_MOVE_DEAD] = HEFT_CLIP_DEATH,
        [HEFT_MOVE_HOP] = HEFT_CLIP_HOP,        [HEFT_MOVE_SURFACE] = HEFT_CLIP_SURFACE,
        [HEFT_MOVE_DROP] = HEFT_CLIP_DROP};
    if (motion->ability != 0 && motion->ability <= HEFT_CLIP_SLOTS - HEFT_CLIP_ABILITY &&
        set->clips[HEFT_CLIP_ABILITY + motion->ability - 1].number != 0) {
        return HEFT_CLIP_ABILITY + motion->ability - 1;
    }
    if (motion->move == HEFT_MOVE_GROUND) {
        return clip_choose_gait(set, motion);
    }
    if (motion->move == HEFT_MOVE_AIR) {
        return motion->velocity.y > 0.0f ? clip_or(set, HEFT_CLIP_JUMP, HEFT_CLIP_FALL)
                                         : HEFT_CLIP_FALL;
    }
    return motion->move < sizeof slots / sizeof *slots ? slots[motion->move] : CLIP_NONE;
}

static uint32_t clip_choose_arms(const heft_clip_set *set, const heft_motion *motion) {
    static const uint32_t slots[] = {
        [HEFT_ACTION_NONE] = CLIP_NONE,          [HEFT_ACTION_AIM] = HEFT_CLIP_AIM,
        [HEFT_ACTION_THROW] = HEFT_CLIP_THROW,   [HEFT_ACTION_SWING] = HEFT_CLIP_SWING,
        [HEFT_ACTION_REACH] = HEFT_CLIP_REACH,   [HEFT_ACTION_CATCH] = HEFT_CLIP_CATCH,
        [HEFT_ACTION_DRAW] = HEFT_CLIP_DRAW,     [HEFT_ACTION_LOOSE] = HEFT_CLIP_LOOSE,
        [HEFT_ACTION_SLAM] = HEFT_CLIP_SLAM,     [HEFT_ACTION_BACKHAND] = HEFT_CLIP_BACKHAND,
        [HEFT_ACTION_THRUST] = HEFT_CLIP_THRUST, [HEFT_ACTION_PUNCH] = HEFT_CLIP_PUNCH,
        [HEFT_ACTION_CHARGE] = HEFT_CLIP_CHARGE, [HEFT_ACTION_HEAVY] = HEFT_CLIP_HEAVY,
        [HEFT_ACTION_RELOAD] = HEFT_CLIP_RELOAD};
    if (motion->stance == HEFT_WEAPON_GUN && motion->action != HEFT_ACTION_RELOAD) {
        return HEFT_CLIP_GUN;
    }
    if (motion->stance == HEFT_WEAPON_BOW && motion->action == HEFT_ACTION_NONE) {
        return HEFT_CLIP_DRAW;
    }
    if (motion->action == HEFT_ACTION_SLAM) {
        return clip_or(set, HEFT_CLIP_SLAM, HEFT_CLIP_SWING);
    }
    return motion->action < sizeof slots / sizeof *slots ? slots[motion->action] : CLIP_NONE;
}

static float clip_time_at(const heft_clip *clip, float progress) {
    return heft_mix(clip->from, clip->to, heft_clamp(progress, 0.0f, 1.0f));
}

// Stretches each side of the clip's event, so that it falls on the action's strike.
static float clip_action_time(const heft_clip *clip, const heft_motion *motion) {
    const float progress = heft_clamp(motion->action_progress, 0.0f, 1.0f);
    const float strike = motion->action_strike;
    if (clip->event == 0.0f || !(strike > 0.0f && strike < 1.0f)) {
        return clip_time_at(clip, progress);
    }
    return progress < strike
               ? heft_mix(clip->from, clip->event, progress / strike)
               : heft_mix(clip->event, clip->to, (progress - strike) / (1.0f - strike));
}

static float clip_looped(const heft_clip *clip, float time) {
    const float length = clip->to - clip->from;
    if (length <= 0.0f) {
        return clip->from;
    }
    const float past = time - clip->from;
    return clip->from + heft_clamp(past - length * floorf(past / length), 0.0f, length);
}

static float clip_next_time(const heft_clip *clip, const heft_clip_track *track,
                            const heft_motion *motion, float dt) {
    float step = dt * clip_rate(clip);
    switch (clip_row_of(track->slot).timing) {
    case CLIP_BY_DISTANCE:
        if (clip->speed > 0.0f) {
            step *= heft_clamp(heft_length(heft_flatten(motion->velocity)) / clip->speed,
                               CLIP_SLOWEST_CYCLE, CLIP_FASTEST_CYCLE);
        }
        return clip_looped(clip, track->time + step);
    case CLIP_BY_CLIMB: // backward on the way down
        step *= heft_length(motion->velocity) / CLIP_CLIMBING_SPEED;
        return clip_looped(clip, track->time + (motion->velocity.y < 0.0f ? -step : step));
    case CLIP_LOOPS:
        return clip_looped(clip, track->time + step);
    case CLIP_ONCE:
        return heft_min(track->time + step, clip->to);
    case CLIP_BY_MOVE:
        return clip_time_at(clip, motion->move_progress);
    case CLIP_BY_ACTION:
        return clip_action_time(clip, motion);
    case CLIP_BY_DRAW:
        return clip_time_at(clip, motion->draw);
    default:
        return clip_time_at(clip, motion->ability_progress);
    }
}

static heft_status clip_advance(heft_clip_track *track, const heft_clip_set *set, uint32_t slot,
                                const heft_motion *motion, float dt) {
    if (slot == CLIP_NONE || set->clips[slot].number == 0) {
        *track = (heft_clip_track){0};
        return HEFT_OK;
    }
    const heft_clip *clip = &set->clips[slot];
    if (track->number != clip->number || track->slot != slot) {
        *track = (heft_clip_track){clip->number, slot, clip->from, motion->feet};
    }
    if (clip_check(clip) != HEFT_OK || !isfinite(track->time)) {
        return isfinite(track->time) ? HEFT_ERROR_DEF : HEFT_ERROR_STATE;
    }
    track->time = clip_next_time(clip, track, motion, dt);
    return HEFT_OK;
}

heft_status heft_clip_player_step(heft_clip_player *player, const heft_clip_set *set,
                                  const heft_motion *motion, float dt) {
    if (!player || !set || !motion) {
        return HEFT_ERROR_NULL;
    }
    const float used[] = {motion->feet.x,        motion->feet.y,          motion->feet.z,
                          motion->velocity.x,    motion->velocity.y,      motion->velocity.z,
                          motion->move_progress, motion->action_progress, motion->action_strike,
                          motion->draw,          motion->crouch,          motion->ability_progress};
    heft_status status = dt > 0.0f && dt <= HEFT_MAX_DT
                             ? heft_check_floats(used, sizeof used / sizeof *used)
                             : HEFT_ERROR_DT;
    heft_clip_player next = *player;
    if (status == HEFT_OK) {
        status = clip_advance(&next.body, set, clip_choose_body(set, motion), motion, dt);
    }
    if (status == HEFT_OK) {
        status = clip_advance(&next.arms, set, clip_choose_arms(set, motion), motion, dt);
    }
    if (status == HEFT_OK) {
        *player = next;
    }
    return status;
}

// Plays the clip's own travel from where the move began, bent so that at the event a leap's hands
// are on the edge, and a climb's lower foot is on the top.
static void clip_match_ledge(const heft_clip *clip, const heft_clip_track *track,
                             const heft_motion *motion, heft_pose *pose) {
    heft_match match = {.start = clip->from,
                        .end = clip_arrival_time(clip),
                        .root = {track->start, heft_quat_from_yaw(motion->yaw)},
                        .limb = clip->feet,
                        .target = motion->stand,
                        .yaw = motion->yaw};
    if (clip_row_of(track->slot).arrival == CLIP_HANDS) {
        match.limb = clip->hands;
        match.target = heft_lerp(motion->holds[0].point, motion->holds[1].point, 0.5f);
    }
    pose->root = match.root;
    heft_match_root(&match, track->time, &pose->root);
}

// The motor owns the position, so the clip's steady travel is taken out and its sway is left.
static void clip_remove_travel(const heft_clip *clip, const heft_clip_track *track,
                               heft_pose *pose) {
    const float length = clip->to - clip->from;
    const float part = length > 0.0f ? (track->time - clip->from) / length : 0.0f;
    pose->hips =
        heft_subtract(pose->hips, heft_flatten(heft_add_scaled(clip->start, clip->travel, part)));
    if (track->slot == HEFT_CLIP_SURFACE || track->slot == HEFT_CLIP_DROP) {
        pose->hips.y -= clip->travel.y * part;
    }
}

heft_status heft_clip_player_animate(const heft_clip_player *player, const heft_clip_set *set,
                                     const heft_pose *body, const heft_pose *arms,
                                     heft_animator *animator, const heft_animator_def *def,
                                     const heft_motion *motion, const heft_context *context) {
    if (!player || !set || !motion || (player->body.number != 0 && !body) ||
        (player->arms.number != 0 && !arms)) {
        return HEFT_ERROR_NULL;
    }
    if (player->body.slot >= HEFT_CLIP_SLOTS || player->arms.slot >= HEFT_CLIP_SLOTS) {
        return HEFT_ERROR_STATE;
    }
    heft_pose poses[2];
    heft_clips clips = {.body_clip = player->body.slot, .arms_clip = player->arms.slot};
    if (player->body.number != 0) {
        const heft_clip *clip = &set->clips[player->body.slot];
        poses[0] = *body;
        poses[0].fists[HEFT_RIGHT] = motion->armed ? 1.0f : body->fists[HEFT_RIGHT];
        clips.body = &poses[0];
        clips.placed = clip->root_motion && clip_row_of(player->body.slot).arrival != CLIP_STAYS;
        if (clips.placed) {
            clip_match_ledge(clip, &player->body, motion, &poses[0]);
        } else if (clip->root_motion) {
            clip_remove_travel(clip, &player->body, &poses[0]);
        }
    }
    if (player->arms.number != 0) {
        poses[1] = *arms;
        poses[1].fists[HEFT_RIGHT] = motion->armed ? 1.0f : arms->fists[HEFT_RIGHT];
        clips.arms = &poses[1];
    }
    return heft_animator_step_clips(animator, def, motion, &clips, context);
}
