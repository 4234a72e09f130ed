#include "character/clips.h"

#include "files/words.h"

#include <string.h>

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

heft_pose clips_sample(const character_kind *kind, uint32_t number, float time) {
    const model *m = &kind->model;
    const model_clip *clip = &m->clips.items[number - 1];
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

static bool match_clip(const model *m, const map_clip *clip, uint32_t *index, failure *error) {
    nearest_word nearest = {.word = clip->name};
    for (*index = 0; *index < m->clips.count; ++*index) {
        if (strcmp(m->clips.items[*index].name, clip->name) == 0) {
            return true;
        }
        words_offer(&nearest, m->clips.items[*index].name);
    }
    return nearest.best ? FAIL(error, "the model has no clip \"%s\"; the nearest is \"%s\"",
                               clip->name, nearest.best)
                        : FAIL(error, "the model has no clips");
}

static bool check_times(map_clip *clip, float duration, failure *error) {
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

static bool prepare_clip(const character_kind *kind, map_clip *mapped, heft_clip *clip,
                         failure *error) {
    uint32_t index = 0;
    if (!match_clip(&kind->model, mapped, &index, error) ||
        !check_times(mapped, kind->model.clips.items[index].duration, error)) {
        return false;
    }
    *clip = (heft_clip){.number = index + 1,
                        .root_motion = mapped->root_motion,
                        .from = mapped->from,
                        .to = mapped->to,
                        .event = heft_max(mapped->event, 0.0f),
                        .rate = mapped->rate};
    heft_pose samples[HEFT_CLIP_SAMPLES];
    for (uint32_t i = 0; i < HEFT_CLIP_SAMPLES; i++) {
        samples[i] = clips_sample(kind, clip->number, heft_clip_sample_time(clip, i));
    }
    return heft_clip_measure(clip, &kind->humanoid.rig, samples) == HEFT_OK ||
           FAIL(error, "\"%s\" moves the body too far to be played", mapped->name);
}

bool clips_prepare(character_kind *kind, failure *error) {
    for (uint32_t slot = 0; slot < MAP_STATE_COUNT; slot++) {
        map_clip *mapped = &kind->map.clips[slot];
        if (mapped->name && !prepare_clip(kind, mapped, &kind->clips.clips[slot], error)) {
            failure_prefix(error, "clips.%s", heft_clip_slot_name(slot));
            return false;
        }
    }
    return true;
}
