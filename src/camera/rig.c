// The rig is a chain that starts inside the character, where there is always room: straight up by
// any rise, a short arm out to the pivot beside the shoulders, then the boom back along the look. A
// collision shortens the boom along the crosshair's own ray, so it never moves the aim.
#include "camera/boom.h"
#include "camera/lock.h"
#include "core/check.h"
#include "core/targets.h"
#include "core/vector.h"

#include <heft/timer.h>

#define RIG_ROOT_HEIGHT 0.8f // of the shoulders' height
#define RIG_AIMING_PASSES 3
#define RIG_WIDESCREEN (16.0f / 9.0f)
#define RIG_WIDEST_VIEW (170.0f * HEFT_DEGREE)
#define RIG_WIDEST_ASPECT 100.0f
#define RIG_INSIDE_LAG 0.5f   // of the greatest lag, in first person
#define RIG_NEAR_MARGIN 0.98f // of the clear space that the near plane may fill
#define RIG_CROWDED 0.6f      // share of the offset, left by a wall, under which it swaps shoulders
#define RIG_SWAP_BACK 1.0f    // s for which its own shoulder must be clear before it goes back
#define RIG_RISE_FROM 0.75f   // share of the distance, left by a wall, at which it starts to rise
#define RIG_RISE_FULL 0.3f    // and at which it has risen fully
#define RIG_RISE_STIFFNESS 6.0f  // rad/s
#define RIG_RISEN_NARROWING 0.6f // share of the offset that the full rise takes away
#define RIG_FIGHT_FULL 0.5f      // share of the fight's range within which it counts in full

extern const heft_section heft_camera_section;

// A collision takes hold at once. Then the arm lets out, fast at first.
static float rig_limit(const heft_camera_limit *limit, float wanted) {
    return heft_min(heft_mix(wanted, limit->length, limit->hold * limit->hold), wanted);
}

static float rig_extend(heft_camera_limit *limit, const heft_camera_def *def, heft_vec3 from,
                        heft_vec3 way, float wanted, bool past_thin, const heft_context *context) {
    const float allowed = rig_limit(limit, wanted);
    const float reach = heft_boom_reach(def, from, way, allowed, past_thin, context);
    if (reach < allowed) {
        *limit = (heft_camera_limit){reach, 1.0f};
    }
    return reach;
}

// Share of the whole rise, and so of the tilt. It is gone by the time that the reticle shows, so
// that it bends no quick throw.
static float rig_risen(const heft_camera *camera) {
    return camera->inner.rise.value * (1.0f - heft_ease(camera->reticle));
}

// m to the right. From above, the hero hides nothing and would only leave the frame sideways.
static float rig_offset(const heft_camera *camera, const heft_camera_def *def) {
    const float risen = def->wall_rise > 0.0f ? rig_risen(camera) : 0.0f;
    return heft_mix(def->follow_offset, def->shoulder_offset, heft_ease(camera->aim)) *
           (1.0f - RIG_RISEN_NARROWING * risen * risen) * (1.0f - heft_ease(camera->inside)) *
           (1.0f - 2.0f * heft_ease(camera->inner.swap));
}

static heft_vec3 rig_shoulders(const heft_camera *camera, const heft_camera_def *def) {
    const float height = heft_mix(def->shoulder_height, def->eye_height, heft_ease(camera->inside));
    return heft_raise(camera->inner.feet, height + camera->inner.lag.value - camera->inner.duck);
}

// The tilt that the pitch limit leaves room for.
static float rig_tilt(const heft_camera *camera, const heft_camera_def *def) {
    return -heft_min(def->wall_tilt * rig_risen(camera),
                     heft_max(camera->look.pitch - def->min_pitch, 0.0f));
}

static void rig_place_pivot(heft_camera *camera, const heft_camera_def *def, heft_vec3 root,
                            const heft_context *context) {
    const heft_vec3 right = heft_direction(camera->look.yaw - 0.5f * HEFT_PI, 0.0f);
    const heft_vec3 arm = heft_subtract(
        heft_add_scaled(rig_shoulders(camera, def), right, rig_offset(camera, def)), root);
    const float rise = def->wall_rise * rig_risen(camera);
    if (rise > 0.0f) {
        root.y +=
            rig_extend(&camera->inner.lift, def, root, heft_v3(0, 1, 0), rise, false, context);
    }
    const heft_vec3 way = heft_normalize(arm);
    const float reach =
        rig_extend(&camera->inner.side, def, root, way, heft_length(arm), false, context);
    camera->pivot = heft_add_scaled(root, way, reach);
}

static void rig_place_eye(heft_camera *camera, const heft_camera_def *def,
                          const heft_context *context) {
    camera->tilt = rig_tilt(camera, def);
    const heft_vec3 back =
        heft_scale(heft_direction(camera->look.yaw, camera->look.pitch + camera->tilt), -1.0f);
    const float wanted = heft_mix(def->distance, def->aim_distance, heft_ease(camera->aim)) *
                         (1.0f - heft_ease(camera->inside));
    const float reach =
        rig_extend(&camera->inner.boom, def, camera->pivot, back, wanted, true, context);
    camera->eye = heft_add_scaled(camera->pivot, back, reach);
    const float nearness = heft_distance(camera->eye, rig_shoulders(camera, def)) - def->fade_end;
    camera->opacity = heft_ease(nearness / heft_max(def->fade_start - def->fade_end, 1e-3f));
}

static heft_vec3 rig_root(const heft_camera *camera, const heft_camera_def *def,
                          const heft_context *context) {
    const float height = heft_max(def->shoulder_height - camera->inner.duck, 0.0f);
    return heft_boom_root(def, heft_raise(camera->inner.feet, RIG_ROOT_HEIGHT * height), context);
}

// The pivot moves with the yaw. The first guess is exact in the open, and the passes mend it where
// a wall shortens the arm. The angles come last, so the ray meets the target whatever they found.
static void rig_look_at(heft_camera *camera, const heft_camera_def *def, heft_vec3 root,
                        heft_vec3 target, const heft_context *context) {
    const heft_vec3 toward = heft_flatten(heft_subtract(target, camera->inner.feet));
    const float offset = rig_offset(camera, def);
    const float along = sqrtf(heft_max(heft_dot(toward, toward) - offset * offset, 0.0f));
    if (heft_length(toward) > 0.0f) {
        camera->look.yaw = heft_yaw_of(toward) + heft_atan2(offset, along);
    }
    const heft_camera_limit side = camera->inner.side;
    for (int pass = 0; pass < RIG_AIMING_PASSES; pass++) {
        camera->inner.side = side;
        rig_place_pivot(camera, def, root, context);
        camera->look = heft_direction_angles(heft_subtract(target, camera->pivot));
        camera->look.pitch = heft_clamp(camera->look.pitch, def->min_pitch, def->max_pitch);
        if (camera->inner.side.hold <= 0.0f) {
            break;
        }
    }
    camera->look.pitch += def->wall_tilt * rig_risen(camera);
}

// Aiming keeps the shoulder that it started on, as a swap would move the crosshair.
static void rig_choose_shoulder(heft_camera *camera, const heft_camera_def *def,
                                const heft_camera_input *input, heft_vec3 root,
                                const heft_context *context) {
    heft_camera_inner *inner = &camera->inner;
    if (input->swap_shoulder) {
        camera->left = (camera->left != 0) == (inner->crowded > 0.0f);
        inner->crowded = 0.0f;
    } else if (def->wall_swap && input->mode == HEFT_CAMERA_FOLLOW && inner->wait == 0.0f) {
        const bool left = (camera->left != 0) != (def->follow_offset < 0.0f);
        const heft_vec3 own = heft_direction(camera->look.yaw + (left ? 0.5f : -0.5f) * HEFT_PI, 0);
        const float wanted = fabsf(def->follow_offset);
        const float room = heft_boom_reach(def, root, own, wanted, false, context);
        const bool crowded =
            room < RIG_CROWDED * wanted &&
            heft_boom_reach(def, root, heft_scale(own, -1.0f), wanted, false, context) >= wanted;
        inner->crowded =
            crowded ? RIG_SWAP_BACK : heft_time_count_down(inner->crowded, context->dt);
    }
    const bool left = (camera->left != 0) != (inner->crowded > 0.0f);
    inner->swap = heft_approach(inner->swap, left ? 1.0f : 0.0f,
                                context->dt / heft_max(def->swap_time, HEFT_TIME_SLACK));
}

// 0 to 1, as the nearest character that can be seen from `from` closes in.
static float rig_fight(const heft_camera_def *def, heft_vec3 from, const heft_context *context) {
    if (def->fight_range == 0.0f) {
        return 0.0f;
    }
    heft_hit near[HEFT_MAX_TARGETS];
    const uint32_t count = heft_targets_near(context, from, def->fight_range, near);
    for (uint32_t i = 0; i < count; i++) {
        if (heft_target_is_visible(context, from, near[i].point)) {
            const float nearness = 1.0f - heft_distance(from, near[i].point) / def->fight_range;
            return heft_ease(nearness / (1.0f - RIG_FIGHT_FULL));
        }
    }
    return 0.0f;
}

// From above, neither the hero nor one foe hides another. The room behind is measured on the level
// from the shoulders, where neither the floor nor the rise itself changes it.
static void rig_rise(heft_camera *camera, const heft_camera_def *def, heft_vec3 root,
                     const heft_context *context) {
    if (def->wall_rise == 0.0f && def->wall_tilt == 0.0f) {
        camera->inner.rise = (heft_spring){0};
        return;
    }
    const heft_vec3 right = heft_direction(camera->look.yaw - 0.5f * HEFT_PI, 0.0f);
    const heft_vec3 level = rig_shoulders(camera, def);
    const heft_vec3 arm =
        heft_subtract(heft_add_scaled(level, right, rig_offset(camera, def)), root);
    const heft_vec3 way = heft_normalize(arm);
    const heft_vec3 from = heft_add_scaled(
        root, way, heft_boom_reach(def, root, way, heft_length(arm), false, context));
    const float start = RIG_RISE_FROM * def->distance, full = RIG_RISE_FULL * def->distance;
    const float room =
        heft_boom_reach(def, from, heft_v3(-right.z, 0, right.x), start, true, context);
    const float walled = room < start ? heft_min((start - room) / (start - full), 1.0f) : 0.0f;
    const float fight = rig_fight(def, root, context);
    float wanted =
        heft_mix(fight * def->fight_share, heft_mix(def->calm_share, 1.0f, fight), walled);
    wanted = camera->reticle < 1.0f ? wanted : 0.0f;
    if (wanted > 0.0f && def->wall_rise > 0.0f) {
        const float headroom =
            heft_boom_reach(def, level, heft_v3(0, 1, 0), def->wall_rise, false, context);
        wanted = heft_min(wanted, headroom / def->wall_rise);
    }
    camera->inner.rise =
        heft_spring_advance(camera->inner.rise, wanted, RIG_RISE_STIFFNESS, 1.0f, context->dt);
}

static void rig_blend_modes(heft_camera *camera, const heft_camera_def *def,
                            const heft_camera_input *input, float dt) {
    const bool inside = input->mode == HEFT_CAMERA_FIRST_PERSON;
    if (input->threw) {
        camera->inner.wait = def->throw_wait;
    }
    // The wait may end within the tick: aim for its share, and ease out for the rest.
    const float aiming = input->mode == HEFT_CAMERA_AIM ? dt : heft_min(camera->inner.wait, dt);
    const float shown = inside ? dt : aiming;
    camera->inner.wait = inside ? 0.0f : heft_max(camera->inner.wait - dt, 0.0f);
    camera->aim = heft_approach(camera->aim, 1.0f, aiming / def->aim_time);
    camera->aim = heft_approach(camera->aim, 0.0f, (dt - aiming) / def->aim_time);
    camera->reticle = heft_approach(camera->reticle, 1.0f, shown / def->reticle_time);
    camera->reticle = heft_approach(camera->reticle, 0.0f, (dt - shown) / def->reticle_time);
    camera->inside =
        heft_approach(camera->inside, inside ? 1.0f : 0.0f, dt / def->first_person_time);
    camera->inner.lift.hold = heft_approach(camera->inner.lift.hold, 0.0f, dt / def->recover_time);
    camera->inner.side.hold = heft_approach(camera->inner.side.hold, 0.0f, dt / def->recover_time);
    camera->inner.boom.hold = heft_approach(camera->inner.boom.hold, 0.0f, dt / def->recover_time);
}

// A spring that chases feet rising evenly through the tick, solved in the frame of the feet.
static void rig_follow_height(heft_camera *camera, const heft_camera_def *def,
                              const heft_camera_input *input, float dt) {
    const float rise = input->feet.y - camera->inner.feet.y - input->ground_velocity.y * dt;
    const float smoothed = input->airborne || camera->inner.airborne ? 1.0f - camera->inside : 1.0f;
    const float most = def->max_lag * heft_mix(1.0f, RIG_INSIDE_LAG, camera->inside);
    const float speed = smoothed * heft_clamp(rise, -most, most) / heft_max(dt, HEFT_TIME_SLACK);
    const heft_spring relative = {camera->inner.lag.value, camera->inner.lag.velocity - speed};
    const heft_spring after = heft_spring_advance(relative, -2.0f * speed / def->height_stiffness,
                                                  def->height_stiffness, 1.0f, dt);
    camera->inner.lag = (heft_spring){heft_clamp(after.value, -most, most), after.velocity + speed};
    camera->inner.feet = input->feet;
    camera->inner.airborne = input->airborne != 0;
}

static heft_status rig_check_point(heft_vec3 point, heft_angles look) {
    const float numbers[] = {point.x, point.y, point.z, look.yaw, look.pitch, look.roll};
    return heft_check_floats(numbers, sizeof numbers / sizeof *numbers);
}

static heft_status rig_check_input(const heft_camera_input *input) {
    const heft_vec3 vectors[] = {
        input->ground_velocity, input->target, {input->turn, input->duck, 0}};
    heft_status status = rig_check_point(input->feet, input->look);
    if (status == HEFT_OK) {
        status = heft_check_points(vectors, HEFT_COUNT_OF(vectors));
    }
    return status == HEFT_OK && input->mode > HEFT_CAMERA_FIRST_PERSON ? HEFT_ERROR_RANGE : status;
}

heft_status heft_camera_init(heft_camera *camera, heft_vec3 feet, heft_angles look) {
    const heft_status status = camera ? rig_check_point(feet, look) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        *camera = (heft_camera){.eye = feet,
                                .look = {look.yaw, look.pitch, 0.0f},
                                .pivot = feet,
                                .opacity = 1.0f,
                                .inner.feet = feet};
    }
    return status;
}

heft_status heft_camera_step(heft_camera *camera, const heft_camera_def *def,
                             const heft_camera_input *input, const heft_context *context) {
    heft_status status = heft_check_step(camera, &heft_camera_section, def, input, context);
    if (status == HEFT_OK) {
        status = rig_check_input(input);
    }
    if (status != HEFT_OK) {
        return status;
    }
    rig_blend_modes(camera, def, input, context->dt);
    rig_follow_height(camera, def, input, context->dt);
    camera->inner.duck = heft_clamp(input->duck, 0.0f, def->shoulder_height);
    const heft_vec3 root = rig_root(camera, def, context);
    rig_choose_shoulder(camera, def, input, root, context);
    rig_rise(camera, def, root, context);
    const heft_lock_view view = {
        heft_raise(rig_shoulders(camera, def), def->wall_rise * rig_risen(camera)),
        rig_offset(camera, def), def->wall_tilt * rig_risen(camera), rig_risen(camera)};
    heft_lock_step(camera, def, input, &view, context);
    if (!camera->steering) {
        camera->look = (heft_angles){input->look.yaw, input->look.pitch, 0.0f};
    }
    if (input->has_target) {
        rig_look_at(camera, def, root, input->target, context);
    } else {
        rig_place_pivot(camera, def, root, context);
    }
    rig_place_eye(camera, def, context);
    return HEFT_OK;
}

// A fresh collision is not blended in, since the frame's own check finds it when it is due.
static heft_camera_limit rig_blend_limit(heft_camera_limit a, heft_camera_limit b, float t) {
    if (a.hold <= 0.0f) {
        return t < 1.0f ? a : b;
    }
    return (heft_camera_limit){heft_mix(a.length, b.length, t), heft_mix(a.hold, b.hold, t)};
}

static heft_camera rig_blend(const heft_camera *a, const heft_camera *b, float t) {
    return (heft_camera){
        .reticle = heft_mix(a->reticle, b->reticle, t),
        .aim = heft_mix(a->aim, b->aim, t),
        .inside = heft_mix(a->inside, b->inside, t),
        .inner.feet = heft_lerp(a->inner.feet, b->inner.feet, t),
        .inner.lag = {heft_mix(a->inner.lag.value, b->inner.lag.value, t), 0.0f},
        .inner.rise = {heft_mix(a->inner.rise.value, b->inner.rise.value, t), 0.0f},
        .inner.swap = heft_mix(a->inner.swap, b->inner.swap, t),
        .inner.duck = heft_mix(a->inner.duck, b->inner.duck, t),
        .inner.lift = rig_blend_limit(a->inner.lift, b->inner.lift, t),
        .inner.side = rig_blend_limit(a->inner.side, b->inner.side, t),
        .inner.boom = rig_blend_limit(a->inner.boom, b->inner.boom, t)};
}

// The farthest near plane whose corners lie within the clear sphere, whichever way it is turned.
static float rig_near_plane(const heft_camera_def *def, const heft_camera_view_input *frame) {
    const float half =
        0.5f * (frame->field_of_view > 0.0f ? frame->field_of_view : def->field_of_view);
    const float aspect = frame->aspect > 0.0f ? frame->aspect : RIG_WIDESCREEN;
    const float tangent = heft_sin(half) / heft_cos(half);
    const float corner = sqrtf(1.0f + tangent * tangent * (1.0f + aspect * aspect));
    return heft_min(def->near_plane, RIG_NEAR_MARGIN * def->radius / corner);
}

static heft_status rig_check_frame(const heft_camera_view_input *frame) {
    const heft_status status =
        rig_check_point(heft_v3(frame->blend, frame->field_of_view, frame->aspect), frame->look);
    const bool in_range = frame->blend >= 0.0f && frame->blend <= 1.0f &&
                          frame->field_of_view >= 0.0f && frame->field_of_view <= RIG_WIDEST_VIEW &&
                          frame->aspect >= 0.0f && frame->aspect <= RIG_WIDEST_ASPECT;
    return status == HEFT_OK && !in_range ? HEFT_ERROR_RANGE : status;
}

heft_status heft_camera_place(const heft_camera *earlier, const heft_camera *later,
                              const heft_camera_def *def, const heft_camera_view_input *frame,
                              const heft_context *context, heft_camera_view *view) {
    heft_status status =
        earlier && later && frame && view ? heft_check_world(context) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_section_check(&heft_camera_section, def, NULL);
    }
    if (status == HEFT_OK) {
        status = rig_check_frame(frame);
    }
    if (status != HEFT_OK) {
        return status;
    }
    heft_camera camera = rig_blend(earlier, later, frame->blend);
    camera.look = frame->look;
    rig_place_pivot(&camera, def, rig_root(&camera, def, context), context);
    rig_place_eye(&camera, def, context);
    *view = (heft_camera_view){camera.eye, rig_near_plane(def, frame), camera.reticle,
                               camera.opacity, camera.tilt};
    return HEFT_OK;
}

heft_angles heft_camera_turn(const heft_camera_def *def, heft_angles look, heft_angles turn) {
    const float pitch = look.pitch + turn.pitch;
    return (heft_angles){heft_wrap_angle(look.yaw + turn.yaw),
                         def ? heft_clamp(pitch, def->min_pitch, def->max_pitch) : pitch, 0.0f};
}
