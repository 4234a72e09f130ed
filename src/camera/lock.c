// The look follows the target with no lag, so that a circling enemy never slips behind the hero.
// What is eased is the gap between that and the look as it was when the target was picked.
#include "camera/lock.h"

#include "core/targets.h"
#include "core/vector.h"

#include <heft/query.h>
#include <heft/timer.h>

#define LOCK_METRES_A_RADIAN 12.0f // how much nearer a target must be to make up for its angle
#define LOCK_KEPT_RANGE 1.25f      // times the range at which it was picked
#define LOCK_TALLEST 8.0f          // m above its origin from which a target's top is looked for
#define LOCK_CHEST 0.45f           // m from its top down to its chest
#define LOCK_SETTLED 4.75f         // a critically damped spring is 95% done at this rate times time
#define LOCK_NEAREST 2.5f          // m; a nearer target pitches the view no further
#define LOCK_WIDEST_SWING 0.6f // sine of the most that the view swings round to see past the hero
#define LOCK_RISEN_DIP 0.42f   // share of the field of view by which a fully risen view dips
#define LOCK_OVERHEAD 0.3f     // m on the level within which a target has no bearing
#define LOCK_FLICK_DECAY 6.0f  // 1/s at which a slow turn is forgotten
#define LOCK_FLICK_REST 0.25f  // share of a flick under which the next may begin

typedef struct lock_work {
    heft_camera *camera;
    const heft_camera_def *def;
    const heft_lock_view *view;
    const heft_context *context;
} lock_work;

typedef struct lock_target {
    heft_body_id body;
    heft_vec3 chest; // in the world
    heft_vec3 local; // the same in the body's frame
} lock_target;

// A body's origin may be at its feet or its middle, so the chest is measured down from its top.
static bool lock_measure(const heft_context *context, const heft_hit *contact,
                         lock_target *target) {
    heft_transform pose;
    if (!heft_body_pose(context, contact->body, &pose)) {
        return false;
    }
    heft_query query = heft_query_make(context, HEFT_PURPOSE_MOVE, 0);
    query.need_flags = HEFT_BODY_CHARACTER;
    heft_hit top;
    heft_vec3 chest = contact->point;
    if (heft_raycast(context, heft_raise(pose.position, LOCK_TALLEST), heft_v3(0, -LOCK_TALLEST, 0),
                     &query, &top) &&
        top.body == contact->body) {
        chest = heft_raise(top.point, -LOCK_CHEST);
    }
    *target = (lock_target){contact->body, chest,
                            heft_transform_relative(pose, heft_transform_at(chest)).position};
    return true;
}

static float lock_bearing(const lock_work *work, heft_vec3 point) {
    return heft_yaw_of(heft_subtract(point, work->view->centre));
}

static bool lock_sees(const lock_work *work, heft_vec3 point) {
    return heft_target_is_visible(work->context, work->view->centre, point) ||
           heft_target_is_visible(work->context, work->camera->eye, point);
}

// The best visible target within `widest` of the bearing `from`, or body 0. A `side` of 1 or -1
// takes only those to its left or right.
static lock_target lock_pick(const lock_work *work, float from, float widest, float side) {
    heft_hit contacts[HEFT_MAX_TARGETS];
    const uint32_t count =
        heft_targets_near(work->context, work->view->centre, work->def->lock_range, contacts);
    lock_target best = {0};
    float best_score = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        lock_target target;
        if (contacts[i].body == work->camera->lock ||
            !lock_measure(work->context, &contacts[i], &target)) {
            continue;
        }
        const float angle = heft_wrap_angle(lock_bearing(work, target.chest) - from);
        const float score =
            heft_distance(target.chest, work->view->centre) + LOCK_METRES_A_RADIAN * fabsf(angle);
        if (fabsf(angle) <= widest && angle * side >= 0.0f && score < best_score &&
            lock_sees(work, target.chest)) {
            best = target;
            best_score = score;
        }
    }
    return best;
}

static void lock_take(const lock_work *work, lock_target target) {
    heft_camera *camera = work->camera;
    camera->lock = target.body;
    camera->lock_point = target.chest;
    camera->inner.lock.chest = target.local;
    camera->inner.lock.hidden = 0.0f;
    heft_emit(work->context, (heft_event){.type = HEFT_EVENT_LOCK,
                                          .body = target.body,
                                          .point = target.chest,
                                          .strength = 1.0f,
                                          .late = work->context->dt});
}

// False when the target is gone, too far or has been hidden for too long.
static bool lock_follow(const lock_work *work) {
    heft_camera *camera = work->camera;
    heft_camera_lock *lock = &camera->inner.lock;
    heft_transform pose;
    if (!heft_body_pose(work->context, camera->lock, &pose)) {
        return false;
    }
    camera->lock_point = heft_transform_point(pose, lock->chest);
    lock->hidden = lock_sees(work, camera->lock_point) ? 0.0f : lock->hidden + work->context->dt;
    return lock->hidden <= work->def->lock_lost_time + HEFT_TIME_SLACK &&
           heft_distance(camera->lock_point, work->view->centre) <=
               LOCK_KEPT_RANGE * work->def->lock_range;
}

// 1 for a flick to the left, -1 to the right, or 0. A stick that is held over flicks once.
static float lock_read_flick(const lock_work *work, float turn) {
    heft_camera_lock *lock = &work->camera->inner.lock;
    const float needed = work->def->lock_flick;
    const float sum = heft_decay(lock->flick, 0.0f, LOCK_FLICK_DECAY, work->context->dt) + turn;
    lock->flick = heft_clamp(sum, -needed, needed);
    if (lock->flicked) {
        lock->flicked = fabsf(lock->flick) > LOCK_FLICK_REST * needed;
        return 0.0f;
    }
    lock->flicked = needed > 0.0f && fabsf(sum) >= needed;
    return lock->flicked ? copysignf(1.0f, sum) : 0.0f;
}

static void lock_choose(const lock_work *work, const heft_camera_input *input, bool free_look) {
    const heft_camera *camera = work->camera;
    if (camera->lock == 0) {
        const lock_target first = lock_pick(work, input->look.yaw, work->def->lock_angle, 0.0f);
        if (first.body != 0) {
            lock_take(work, first);
        }
        return;
    }
    if (input->lock || input->unlock) {
        lock_take(work, (lock_target){0});
        return;
    }
    if (!lock_follow(work)) {
        lock_take(work, lock_pick(work, lock_bearing(work, camera->lock_point), HEFT_PI, 0.0f));
        return;
    }
    const float side = lock_read_flick(work, free_look ? 0.0f : input->turn);
    if (side != 0.0f) {
        const lock_target next =
            lock_pick(work, lock_bearing(work, camera->lock_point), HEFT_PI, side);
        if (next.body != 0) {
            lock_take(work, next);
        }
    }
}

// The view's centre line passes beside the hero and through the target, so neither hides the other.
// It runs a little below the target, to keep the hero in the frame, until there is a reticle.
static heft_angles lock_wanted_look(const lock_work *work) {
    const heft_camera *camera = work->camera;
    const heft_vec3 toward = heft_subtract(camera->lock_point, work->view->centre);
    const float level = heft_length(heft_flatten(toward));
    const float dip = heft_mix(work->def->lock_pitch, LOCK_RISEN_DIP * work->def->field_of_view,
                               work->view->risen * work->view->risen);
    const float framing = heft_atan2(toward.y, heft_max(level, LOCK_NEAREST)) - dip;
    const float pitch = heft_mix(framing, heft_atan2(toward.y, level), heft_ease(camera->reticle));
    heft_angles look = {camera->look.yaw - camera->inner.lock.yaw.value, pitch + work->view->tilt,
                        0.0f};
    if (level > LOCK_OVERHEAD) {
        const float sine =
            heft_clamp(work->view->offset / level, -LOCK_WIDEST_SWING, LOCK_WIDEST_SWING);
        look.yaw = heft_yaw_of(toward) + heft_atan2(sine, sqrtf(1.0f - sine * sine));
    }
    return look;
}

// Returns the turn from `now` in this step. What the speed limit holds back joins the gap.
static float lock_ease(const lock_work *work, heft_spring *gap, float now, float wanted,
                       bool fresh) {
    const heft_camera_def *def = work->def;
    const float dt = work->context->dt;
    if (fresh) {
        gap->value = heft_wrap_angle(now - wanted);
    }
    const float rate = LOCK_SETTLED / heft_max(def->lock_ease_time, HEFT_TIME_SLACK);
    *gap = heft_spring_advance(*gap, 0.0f, rate, 1.0f, dt);
    const float turn = heft_wrap_angle(wanted + gap->value - now);
    const float most = def->lock_turn_speed > 0.0f ? def->lock_turn_speed * dt : HEFT_PI;
    const float allowed = heft_clamp(turn, -most, most);
    gap->value = heft_wrap_angle(gap->value + allowed - turn);
    return allowed;
}

void heft_lock_step(heft_camera *camera, const heft_camera_def *def, const heft_camera_input *input,
                    const heft_lock_view *view, const heft_context *context) {
    const heft_body_id before = camera->steering ? camera->lock : 0;
    if (camera->lock == 0 && (!input->lock || input->unlock || def->lock_range == 0.0f)) {
        return;
    }
    const lock_work work = {camera, def, view, context};
    // Aiming starts on the target, and is the player's from their first turn.
    const bool raising = input->mode == HEFT_CAMERA_AIM && camera->steering && camera->aim < 1.0f &&
                         input->turn == 0.0f;
    const bool free_look = (input->mode != HEFT_CAMERA_FOLLOW && !raising) || input->has_target;
    lock_choose(&work, input, free_look);
    heft_camera_lock *lock = &camera->inner.lock;
    camera->steering = camera->lock != 0 && !free_look;
    if (!camera->steering) {
        lock->yaw = lock->pitch = (heft_spring){0};
        return;
    }
    const heft_angles wanted = lock_wanted_look(&work);
    const bool fresh = camera->lock != before;
    const float yaw = lock_ease(&work, &lock->yaw, camera->look.yaw, wanted.yaw, fresh);
    const float pitch = lock_ease(&work, &lock->pitch, camera->look.pitch, wanted.pitch, fresh);
    camera->look =
        (heft_angles){heft_wrap_angle(camera->look.yaw + yaw),
                      heft_clamp(camera->look.pitch + pitch, def->min_pitch, def->max_pitch), 0.0f};
}
