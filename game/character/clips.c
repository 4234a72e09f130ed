#include "character/clips.h"

#include "files/words.h"

#include <heft/ik.h>
#include <string.h>

#define NO_STATE MAP_STATE_COUNT
#define MEASURE_SAMPLES 48
#define FOOT_DOWN 0.02f    // m over a clip's lowest foot
#define SLOWEST_CYCLE 0.5f // of a walk's or run's own rate
#define FASTEST_CYCLE 2.2f
#define STANDING_SPEED 0.2f // m/s
#define WALKING_SPEED 2.4f
#define RUNNING_SPEED 5.5f

// The keys on both sides of `time`, and how far it is between them.
static float find_keys(const model_curve *curve, float time, const float *values[2]) {
    uint32_t low = 0;
    uint32_t high = curve->count - 1;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(curve->keys[middle].time <= time ? &low : &high) = middle;
    }
    values[0] = curve->keys[low].value;
    values[1] = curve->keys[high].value;
    const float span = curve->keys[high].time - curve->keys[low].time;
    return span > 0.0f ? heft_clamp((time - curve->keys[low].time) / span, 0.0f, 1.0f) : 0.0f;
}

static heft_vec3 sample_vector(const model_curve *curve, float time, heft_vec3 rest) {
    if (curve->count == 0) {
        return rest;
    }
    const float *v[2];
    const float part = find_keys(curve, time, v);
    return heft_lerp(heft_v3(v[0][0], v[0][1], v[0][2]), heft_v3(v[1][0], v[1][1], v[1][2]), part);
}

static heft_quat sample_rotation(const model_curve *curve, float time, heft_quat rest) {
    if (curve->count == 0) {
        return rest;
    }
    const float *v[2];
    const float part = find_keys(curve, time, v);
    return heft_quat_slerp(heft_quat_normalize((heft_quat){v[0][0], v[0][1], v[0][2], v[0][3]}),
                           heft_quat_normalize((heft_quat){v[1][0], v[1][1], v[1][2], v[1][3]}),
                           part);
}

// Where a node is, and how it has turned from rest. A clip's scaling is left out.
static heft_transform change_from_rest(mat4s posed, mat4s rest) {
    const mat3s turn = glms_mat3_mul(glms_mat4_pick3(posed), glms_mat3_inv(glms_mat4_pick3(rest)));
    const heft_quat rotation = heft_quat_look(heft_v3(-turn.m20, -turn.m21, -turn.m22),
                                              heft_v3(turn.m10, turn.m11, turn.m12));
    return (heft_transform){{posed.m30, posed.m31, posed.m32},
                            isfinite(rotation.w) ? rotation : heft_quat_identity()};
}

heft_pose clips_sample(const character_kind *kind, uint32_t index, float time) {
    const model *m = &kind->model;
    const model_clip *clip = &m->clips.items[index];
    mat4s nodes[HEFT_MAX_BONES];
    heft_transform posed[HEFT_MAX_BONES];
    for (uint32_t i = 0; i < m->nodes.count; i++) {
        nodes[i] = kind_matrix(m->nodes.items[i].rest, m->nodes.items[i].scale);
    }
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const model_track *track = &clip->tracks[i];
        const model_node *node = &m->nodes.items[track->node];
        const heft_transform local = {sample_vector(&track->position, time, node->rest.position),
                                      sample_rotation(&track->rotation, time, node->rest.rotation)};
        nodes[track->node] = kind_matrix(local, node->scale);
    }
    for (uint32_t i = 0; i < m->nodes.count; i++) {
        const uint32_t parent = m->nodes.items[i].parent;
        nodes[i] = parent == MODEL_NONE ? nodes[i] : glms_mat4_mul(nodes[parent], nodes[i]);
        posed[i] = change_from_rest(nodes[i], kind->node_rests[i]);
    }
    heft_pose pose = heft_pose_rest(&kind->humanoid.rig);
    heft_humanoid_read(&kind->humanoid, posed, &pose);
    return pose;
}

// A clip that runs on the spot shows its speed in how fast a foot that is down goes backward.
static float measure_speed(const character_kind *kind, const map_clip *clip, heft_vec3 travel) {
    const float step = (clip->to - clip->from) / MEASURE_SAMPLES;
    heft_vec3 balls[MEASURE_SAMPLES + 1];
    float lowest = INFINITY;
    for (int i = 0; i <= MEASURE_SAMPLES; i++) {
        const heft_pose pose = clips_sample(kind, clip->index, clip->from + step * (float)i);
        balls[i] = heft_pose_joint(&kind->humanoid.rig, &pose, HEFT_JOINT_LEFT_TOE).position;
        lowest = heft_min(lowest, balls[i].y);
    }
    float backward = 0.0f;
    float seconds = 0.0f;
    for (int i = 0; i < MEASURE_SAMPLES; i++) {
        if (heft_max(balls[i].y, balls[i + 1].y) < lowest + FOOT_DOWN &&
            balls[i + 1].z > balls[i].z) {
            backward += balls[i + 1].z - balls[i].z;
            seconds += step;
        }
    }
    const float travelled =
        step > 0.0f ? heft_length(heft_flatten(travel)) / (clip->to - clip->from) : 0.0f;
    return heft_max(travelled, seconds > 0.0f ? backward / seconds : 0.0f);
}

static bool match_clip(const model *m, map_clip *clip, failure *error) {
    nearest_word nearest = {.word = clip->name};
    for (clip->index = 0; clip->index < m->clips.count; clip->index++) {
        if (strcmp(m->clips.items[clip->index].name, clip->name) == 0) {
            return true;
        }
        words_offer(&nearest, m->clips.items[clip->index].name);
    }
    return nearest.best ? FAIL(error, "the model has no clip \"%s\"; the nearest is \"%s\"",
                               clip->name, nearest.best)
                        : FAIL(error, "the model has no clips");
}

static bool check_times(const model *m, map_clip *clip, failure *error) {
    const float duration = m->clips.items[clip->index].duration;
    const float rounding = 0.01f; // s, as people copy a length from their editor
    clip->to = clip->to < 0.0f ? duration : clip->to;
    if (clip->from > clip->to || clip->to > duration + rounding) {
        return FAIL(error, "\"from\" and \"to\" must be in order, within the %.3g s of \"%s\"",
                    (double)duration, clip->name);
    }
    if (clip->event >= 0.0f && (clip->event <= clip->from || clip->event > clip->to)) {
        return FAIL(error, "\"event\" must be after %.3g s and no later than %.3g s",
                    (double)clip->from, (double)clip->to);
    }
    return true;
}

bool clips_prepare(character_kind *kind, failure *error) {
    for (uint32_t state = 0; state < MAP_STATE_COUNT; state++) {
        map_clip *clip = &kind->map.clips[state];
        if (!clip->name) {
            continue;
        }
        if (!match_clip(&kind->model, clip, error) || !check_times(&kind->model, clip, error)) {
            failure_prefix(error, "clips.%s", map_state_names[state]);
            return false;
        }
        clip_measure *measure = &kind->measures[state];
        if (clip->root_motion) {
            measure->travel = heft_subtract(clips_sample(kind, clip->index, clip->to).hips,
                                            clips_sample(kind, clip->index, clip->from).hips);
        }
        if (state >= MAP_WALK && state <= MAP_SPRINT) {
            measure->speed = measure_speed(kind, clip, measure->travel);
        }
    }
    return true;
}

// The gait for this speed, if it has a clip. They all go forward, so a strafe stays procedural, as
// do the legs under an action.
static map_state choose_gait(const character_kind *kind, const heft_motion *motion) {
    const heft_vec3 velocity = heft_flatten(motion->velocity);
    const float speed = heft_length(velocity);
    const map_clip *clips = kind->map.clips;
    if (motion->action != HEFT_ACTION_NONE || motion->stance != HEFT_WEAPON_AXE) {
        return NO_STATE;
    }
    if (speed < STANDING_SPEED) {
        return MAP_IDLE;
    }
    if (speed < WALKING_SPEED) {
        return clips[MAP_WALK].name ? MAP_WALK : MAP_RUN;
    }
    return speed > RUNNING_SPEED && clips[MAP_SPRINT].name ? MAP_SPRINT : MAP_RUN;
}

static map_state choose_body(const character_kind *kind, const heft_motion *motion) {
    static const map_state states[] = {
        [HEFT_MOVE_ROLL] = MAP_ROLL,      [HEFT_MOVE_STAGGER] = MAP_STAGGER,
        [HEFT_MOVE_LEAP] = MAP_LEAP,      [HEFT_MOVE_HANG] = MAP_HANG,
        [HEFT_MOVE_CLIMB_UP] = MAP_CLIMB, [HEFT_MOVE_MANTLE] = MAP_MANTLE,
        [HEFT_MOVE_VAULT] = MAP_VAULT,    [HEFT_MOVE_DEAD] = MAP_DEATH};
    if (motion->move == HEFT_MOVE_AIR) {
        return motion->velocity.y > 0.0f && kind->map.clips[MAP_JUMP].name ? MAP_JUMP : MAP_FALL;
    }
    return motion->move == HEFT_MOVE_GROUND  ? choose_gait(kind, motion)
           : motion->move < COUNT_OF(states) ? states[motion->move]
                                             : NO_STATE;
}

static map_state choose_arms(const heft_motion *motion) {
    static const map_state states[] = {
        [HEFT_ACTION_NONE] = NO_STATE,   [HEFT_ACTION_AIM] = MAP_AIM,
        [HEFT_ACTION_THROW] = MAP_THROW, [HEFT_ACTION_SWING] = MAP_SWING,
        [HEFT_ACTION_REACH] = MAP_REACH, [HEFT_ACTION_CATCH] = MAP_CATCH,
        [HEFT_ACTION_DRAW] = MAP_DRAW,   [HEFT_ACTION_LOOSE] = MAP_LOOSE,
        [HEFT_ACTION_SLAM] = MAP_SWING};
    if (motion->stance == HEFT_WEAPON_GUN) {
        return MAP_GUN;
    }
    if (motion->stance == HEFT_WEAPON_BOW && motion->action == HEFT_ACTION_NONE) {
        return MAP_DRAW;
    }
    return motion->action < COUNT_OF(states) ? states[motion->action] : NO_STATE;
}

// Stretches each side of the clip's event, so that it falls on the action's strike.
static float action_time(const map_clip *clip, const heft_motion *motion) {
    const float progress = heft_clamp(motion->action_progress, 0.0f, 1.0f);
    const float strike = motion->action_strike;
    if (clip->event < 0.0f || !(strike > 0.0f && strike < 1.0f)) {
        return heft_mix(clip->from, clip->to, progress);
    }
    return progress < strike
               ? heft_mix(clip->from, clip->event, progress / strike)
               : heft_mix(clip->event, clip->to, (progress - strike) / (1.0f - strike));
}

static float looped_time(const map_clip *clip, float time) {
    const float length = clip->to - clip->from;
    return length > 0.0f ? clip->from + fmodf(time - clip->from, length) : clip->from;
}

// Gaits play by distance, moves and actions by their progress, and the rest by the clock.
static float next_time(const character_kind *kind, map_state state, float time,
                       const heft_motion *motion, float dt) {
    const map_clip *clip = &kind->map.clips[state];
    const float speed = kind->measures[state].speed;
    switch (state) {
    case MAP_WALK:
    case MAP_RUN:
    case MAP_SPRINT:
        return looped_time(
            clip, time + dt * clip->rate *
                             (speed > 0.0f
                                  ? heft_clamp(heft_length(heft_flatten(motion->velocity)) / speed,
                                               SLOWEST_CYCLE, FASTEST_CYCLE)
                                  : 1.0f));
    case MAP_IDLE:
    case MAP_FALL:
    case MAP_HANG:
    case MAP_AIM:
    case MAP_GUN:
        return looped_time(clip, time + dt * clip->rate);
    case MAP_JUMP:
    case MAP_DEATH:
    case MAP_REACH:
        return heft_min(time + dt * clip->rate, clip->to);
    case MAP_DRAW:
        return heft_mix(clip->from, clip->to, heft_clamp(motion->draw, 0.0f, 1.0f));
    default:
        return state > MAP_AIM
                   ? action_time(clip, motion)
                   : heft_mix(clip->from, clip->to, heft_clamp(motion->move_progress, 0.0f, 1.0f));
    }
}

// False when the state has no clip.
static bool play_track(const character_kind *kind, character_track *track, map_state state,
                       const heft_motion *motion, float dt, heft_pose *pose) {
    if (state == NO_STATE || !kind->map.clips[state].name) {
        *track = (character_track){0};
        return false;
    }
    const map_clip *clip = &kind->map.clips[state];
    if (track->state != state + 1) {
        *track = (character_track){.state = state + 1, .time = clip->from, .start = motion->feet};
    }
    track->time = next_time(kind, state, track->time, motion, dt);
    *pose = clips_sample(kind, clip->index, track->time);
    pose->fists[HEFT_RIGHT] = motion->armed ? 1.0f : pose->fists[HEFT_RIGHT];
    return true;
}

// Plays the clip's own travel from where the move began, bent so that at the event a leap's hands
// are on the edge, and a climb's lower foot is on the top.
static void match_ledge(const character_kind *kind, const character_track *track,
                        const heft_motion *motion, heft_pose *pose) {
    const heft_rig *rig = &kind->humanoid.rig;
    const map_clip *clip = &kind->map.clips[track->state - 1];
    const bool leaps = motion->move == HEFT_MOVE_LEAP;
    heft_match match = {.start = clip->from,
                        .end = clip->event > 0.0f ? clip->event : clip->to,
                        .root = {track->start, heft_quat_from_yaw(motion->yaw)},
                        .yaw = motion->yaw};
    const heft_pose arrived = clips_sample(kind, clip->index, match.end);
    const heft_vec3 left =
        (leaps ? heft_pose_grip : heft_pose_sole)(rig, &arrived, HEFT_LEFT).position;
    const heft_vec3 right =
        (leaps ? heft_pose_grip : heft_pose_sole)(rig, &arrived, HEFT_RIGHT).position;
    match.limb = heft_lerp(left, right, 0.5f);
    match.limb.y = leaps ? match.limb.y : heft_min(left.y, right.y);
    match.target =
        leaps ? heft_lerp(motion->holds[0].point, motion->holds[1].point, 0.5f) : motion->stand;
    pose->root = match.root;
    heft_match_root(&match, track->time, &pose->root);
}

// The motor owns the position, so the clip's steady travel is taken out and its sway is left.
static void remove_travel(const character_kind *kind, const character_track *track,
                          heft_pose *pose) {
    const map_clip *clip = &kind->map.clips[track->state - 1];
    const float part =
        clip->to > clip->from ? (track->time - clip->from) / (clip->to - clip->from) : 0.0f;
    const heft_vec3 start = clips_sample(kind, clip->index, clip->from).hips;
    pose->hips = heft_subtract(
        pose->hips,
        heft_flatten(heft_add_scaled(start, kind->measures[track->state - 1].travel, part)));
}

heft_clips clips_play(character *figure, const heft_motion *motion, float dt, heft_pose poses[2]) {
    const character_kind *kind = figure->kind;
    const map_state body = choose_body(kind, motion);
    heft_clips clips = {0};
    if (play_track(kind, &figure->body_track, body, motion, dt, &poses[0])) {
        clips = (heft_clips){.body = &poses[0], .body_clip = body};
        clips.placed = kind->map.clips[body].root_motion && body >= MAP_LEAP && body <= MAP_VAULT &&
                       body != MAP_HANG;
        if (clips.placed) {
            match_ledge(kind, &figure->body_track, motion, &poses[0]);
        } else if (kind->map.clips[body].root_motion) {
            remove_travel(kind, &figure->body_track, &poses[0]);
        }
    }
    if (play_track(kind, &figure->arms_track, choose_arms(motion), motion, dt, &poses[1])) {
        clips.arms = &poses[1];
        clips.arms_clip = figure->arms_track.state;
    }
    return clips;
}
