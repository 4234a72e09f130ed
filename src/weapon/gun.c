#include "core/check.h"
#include "weapon/projectile.h"

#include <heft/field.h>
#include <heft/gun.h>
#include <heft/query.h>
#include <heft/spring.h>
#include <heft/timer.h>

#define GUN_LONG_AGO 60.0f // s
#define GUN_STEEPEST (89.0f * HEFT_DEGREE)
#define GUN_LOWERED_DROP 0.25f                   // m below its place as it comes into view
#define GUN_LOWERED_PITCH (-40.0f * HEFT_DEGREE) // rad
#define GUN_MOST_SWAY (5.0f * HEFT_DEGREE)
#define GUN_RUN 4.0f    // m/s at which the bob has its tuned size
#define GUN_STEADY 0.1f // share of the sway and bob that is left with the sights up
#define GUN_SHOT_RUMBLE 0.35f
#define GUN_HIT_STRENGTH 0.4f
#define GUN_RELOAD_RUMBLE 0.15f
#define GUN_RELOAD_DIP 0.5f // share of the way out of view that a reload lowers it
#define GUN_MOST_PIERCED 4

extern const heft_section heft_gun_section;

heft_status heft_gun_init(heft_gun *gun, uint64_t seed) {
    if (!gun) {
        return HEFT_ERROR_NULL;
    }
    *gun = (heft_gun){.inner.random = heft_random_seed(seed),
                      .pose.rotation = heft_quat_identity(),
                      .since_shot = GUN_LONG_AGO};
    return HEFT_OK;
}

heft_angles heft_gun_aim(const heft_gun *gun, heft_angles look) {
    if (!gun) {
        return look;
    }
    const float steepest = heft_max(GUN_STEEPEST, fabsf(look.pitch));
    return (heft_angles){look.yaw + gun->recoil.yaw,
                         heft_clamp(look.pitch + gun->recoil.pitch, -steepest, steepest),
                         look.roll};
}

static void gun_absorb_axis(float *recoil, float *turn) {
    if (*recoil * *turn < 0.0f) {
        const float spent = fabsf(*turn) < fabsf(*recoil) ? *turn : -*recoil;
        *recoil += spent;
        *turn -= spent;
    }
}

heft_status heft_gun_absorb(heft_gun *gun, heft_angles *turn) {
    if (!gun || !turn) {
        return HEFT_ERROR_NULL;
    }
    const heft_status status =
        heft_check_floats((const float[]){turn->yaw, turn->pitch, turn->roll}, 3);
    if (status == HEFT_OK) {
        gun_absorb_axis(&gun->recoil.yaw, &turn->yaw);
        gun_absorb_axis(&gun->recoil.pitch, &turn->pitch);
    }
    return status;
}

static heft_transform gun_pose(const heft_gun *gun, const heft_gun_def *def) {
    const float sights = heft_ease(gun->sights);
    const float dip = heft_ease(4.0f * heft_min(gun->reload_progress, 1.0f - gun->reload_progress));
    const float lowered = heft_max(1.0f - heft_ease(gun->raised), GUN_RELOAD_DIP * dip);
    const float kick = gun->kick * heft_mix(1.0f, def->sights_kick, sights);
    const heft_vec3 place = heft_lerp(heft_v3(def->hip_right, -def->hip_down, -def->hip_ahead),
                                      heft_v3(0, -def->sights_down, -def->sights_ahead), sights);
    const float tilt = def->kick > 0.0f ? def->kick_tilt * heft_min(kick / def->kick, 4.0f) : 0.0f;
    const float loose = heft_mix(1.0f, GUN_STEADY, sights);
    const float bob = def->bob * gun->inner.bob_size * loose;
    const heft_vec3 shift = {
        bob * heft_sin(gun->inner.bob_phase),
        0.5f * bob * heft_cos(2.0f * gun->inner.bob_phase) - GUN_LOWERED_DROP * lowered, kick};
    const heft_angles turn = {gun->inner.sway.yaw * loose,
                              gun->inner.sway.pitch * loose + tilt + GUN_LOWERED_PITCH * lowered,
                              0.0f};
    return (heft_transform){heft_add(place, shift), heft_quat_from_angles(turn)};
}

static float gun_trail(float sway, float turn, const heft_gun_def *def, float dt) {
    return heft_clamp(
        heft_decay(sway, -def->sway * turn / (def->sway_decay * dt), def->sway_decay, dt),
        -GUN_MOST_SWAY, GUN_MOST_SWAY);
}

// Sway and bob move the model alone, never the aim.
static void gun_carry(heft_gun *gun, const heft_gun_def *def, const heft_gun_input *input,
                      float dt) {
    const heft_angles before = gun->raised > 0.0f ? gun->inner.look : input->look;
    gun->inner.sway.yaw =
        gun_trail(gun->inner.sway.yaw, heft_wrap_angle(input->look.yaw - before.yaw), def, dt);
    gun->inner.sway.pitch =
        gun_trail(gun->inner.sway.pitch, input->look.pitch - before.pitch, def, dt);
    gun->inner.look = input->look;
    const float pace = heft_min(fabsf(input->pace), 2.0f * GUN_RUN);
    gun->inner.bob_size = heft_decay(gun->inner.bob_size, pace / GUN_RUN, def->sway_decay, dt);
    gun->inner.bob_phase =
        heft_wrap_angle(gun->inner.bob_phase + 2.0f * HEFT_PI * pace * dt / def->bob_stride);
}

// Everything but firing, over part of a step.
static void gun_pass_time(heft_gun *gun, const heft_gun_def *def, const heft_gun_input *input,
                          float time) {
    gun->recoil.yaw = heft_decay(gun->recoil.yaw, 0.0f, def->recoil_decay, time);
    gun->recoil.pitch = heft_decay(gun->recoil.pitch, 0.0f, def->recoil_decay, time);
    gun->kick = heft_decay(gun->kick, 0.0f, def->kick_decay, time);
    gun->raised = heft_approach(gun->raised, input->out ? 1.0f : 0.0f, time / def->raise_time);
    const bool sighting = input->out && input->sights && !gun->reloading;
    gun->sights = heft_approach(gun->sights, sighting ? 1.0f : 0.0f, time / def->sights_time);
    gun->since_shot = heft_min(gun->since_shot + time, GUN_LONG_AGO);
    gun->cooldown -= time;
}

static heft_angles gun_draw_recoil(heft_gun *gun, const heft_gun_def *def) {
    const float side = heft_random_range(&gun->inner.random, -1.0f, 1.0f);
    const float up = heft_random_range(&gun->inner.random, 0.0f, 1.0f);
    if (def->pattern_length == 0) {
        return (heft_angles){side * def->recoil_side,
                             heft_mix(def->recoil_up_least, def->recoil_up_most, up), 0.0f};
    }
    const uint32_t step = gun->burst / def->pattern_shots % def->pattern_length;
    return (heft_angles){def->pattern_left[step] + side * def->pattern_scatter,
                         def->pattern_up[step] + (2.0f * up - 1.0f) * def->pattern_scatter, 0.0f};
}

static void gun_recoil(heft_gun *gun, const heft_gun_def *def) {
    if (gun->since_shot > heft_max(def->pattern_reset, 60.0f / def->rate) + HEFT_TIME_SLACK) {
        gun->burst = 0;
    }
    const heft_angles turn = gun_draw_recoil(gun, def);
    const float share = heft_mix(1.0f, def->sights_recoil, gun->sights);
    gun->recoil.yaw = heft_clamp(gun->recoil.yaw + turn.yaw * share, -HEFT_PI, HEFT_PI);
    gun->recoil.pitch = heft_clamp(gun->recoil.pitch + turn.pitch * share, -HEFT_PI, HEFT_PI);
    gun->kick += def->kick;
    gun->burst++;
    gun->since_shot = 0.0f;
}

// One step's arguments, and the part of the step that is left.
typedef struct gun_work {
    heft_gun *gun;
    const heft_gun_def *def;
    const heft_gun_input *input;
    const heft_context *context;
    float left; // s
} gun_work;

static void gun_wait(gun_work *work, float time) {
    gun_pass_time(work->gun, work->def, work->input, time);
    work->left -= time;
}

// Evenly over the disc that the cone makes on a target.
static heft_vec3 gun_scatter(heft_gun *gun, heft_quat aim, float spread) {
    const float round = heft_random_range(&gun->inner.random, -HEFT_PI, HEFT_PI);
    const float off = spread * sqrtf(heft_random_range(&gun->inner.random, 0.0f, 1.0f));
    const float sine = heft_sin(off);
    return heft_rotate(aim,
                       heft_v3(sine * heft_cos(round), sine * heft_sin(round), -heft_cos(off)));
}

static void gun_cast_pellet(const gun_work *work, heft_vec3 direction) {
    const heft_gun_def *def = work->def;
    const heft_context *context = work->context;
    heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, 0);
    heft_blow blow = {def->damage, def->bonus, def->poise};
    heft_hit hit;
    for (uint32_t i = 0; i <= GUN_MOST_PIERCED; i++) {
        if (!heft_raycast(context, work->input->eye, heft_scale(direction, def->range), &query,
                          &hit)) {
            return;
        }
        heft_event event = heft_hit_event(&hit, HEFT_WEAPON_GUN, direction, work->left);
        event.speed = 0.0f;
        event.attack = HEFT_ATTACK_SHOT;
        event.id = work->gun->inner.pellets;
        event.strength = GUN_HIT_STRENGTH;
        event.blow = heft_blow_on_part(blow, hit.part, def->head_bonus);
        heft_emit(context, event);
        if (def->pierce_depth == 0.0f || hit.body == 0 || !(hit.flags & HEFT_BODY_BREAKABLE) ||
            !heft_body_is_thin(context, &hit, heft_scale(hit.normal, -1.0f), def->pierce_depth)) {
            return;
        }
        heft_query_ignore(&query, heft_hit_owner(&hit));
        blow.scale *= 1.0f - def->pierce_loss;
        blow.poise *= 1.0f - def->pierce_loss;
    }
}

static heft_transform gun_grip(const gun_work *work, heft_quat aim) {
    const heft_transform eye = {work->input->eye, aim};
    return heft_transform_or(work->def->third_person ? work->input->hand : (heft_transform){0},
                             heft_transform_multiply(eye, gun_pose(work->gun, work->def)));
}

static void gun_fire_round(const gun_work *work) {
    heft_gun *gun = work->gun;
    const heft_gun_def *def = work->def;
    const heft_angles look = {work->input->look.yaw, work->input->look.pitch, 0.0f};
    const heft_angles aim = heft_gun_aim(gun, look);
    const heft_quat rotation = heft_quat_from_angles(aim);
    const heft_vec3 direction = heft_direction(aim.yaw, aim.pitch);
    const heft_vec3 muzzle = heft_transform_point(gun_grip(work, rotation),
                                                  heft_v3(0, def->muzzle_up, -def->muzzle_ahead));
    heft_emit(work->context, (heft_event){.type = HEFT_EVENT_SHOT,
                                          .detail = HEFT_WEAPON_GUN,
                                          .point = muzzle,
                                          .direction = direction,
                                          .strength = 1.0f,
                                          .rumble = GUN_SHOT_RUMBLE,
                                          .id = gun->inner.pellets + 1,
                                          .late = work->left});
    const float spread = heft_mix(def->spread, def->sights_spread, gun->sights);
    for (uint32_t i = 0; i == 0 || i < def->pellets; i++) {
        gun->inner.pellets++;
        gun_cast_pellet(work, spread > 0.0f ? gun_scatter(gun, rotation, spread) : direction);
    }
    gun_recoil(gun, def);
    gun->cooldown = heft_max(gun->cooldown, -HEFT_TIME_SLACK) + 60.0f / def->rate;
    gun->spent += def->magazine > 0;

    if (gun->inner.burst_left == 0) {
        gun->inner.burst_left = def->mode == HEFT_FIRE_BURST ? def->burst_rounds : 0;
        gun->inner.pressed = 0;
    }
    if (gun->inner.burst_left > 0 && --gun->inner.burst_left == 0) {
        gun->cooldown += def->burst_pause;
    }
}

static void gun_emit(const gun_work *work, heft_event_type type, uint32_t detail) {
    heft_emit(work->context, (heft_event){.type = type,
                                          .detail = detail,
                                          .point = work->input->eye,
                                          .strength = 1.0f,
                                          .rumble = detail ? GUN_RELOAD_RUMBLE : 0.0f,
                                          .id = work->gun->inner.pellets,
                                          .late = work->left});
}

static bool gun_is_empty(const gun_work *work) {
    return work->def->magazine > 0 && work->gun->spent >= work->def->magazine;
}

// Starts a reload if one is `wanted`, and runs it for as much of the step as it takes.
static void gun_reload(gun_work *work, bool wanted) {
    heft_gun *gun = work->gun;
    const heft_gun_def *def = work->def;
    const bool due = wanted || (def->auto_reload && gun_is_empty(work));
    if (due && !gun->reloading && gun->spent > 0 && !work->input->no_reload) {
        gun->reloading = 1;
        gun->inner.reload_left = def->reload_time;
        gun->inner.burst_left = gun->inner.pressed = 0;
        gun_emit(work, HEFT_EVENT_RELOAD, 0);
    }
    if (!gun->reloading) {
        return;
    }
    const float time = heft_min(gun->inner.reload_left, work->left);
    gun->inner.reload_left = heft_time_count_down(gun->inner.reload_left, time);
    gun_wait(work, time);
    gun->cooldown = heft_max(gun->cooldown, 0.0f);
    if (gun->inner.reload_left == 0.0f) {
        gun->reloading = gun->spent = 0;
        gun_emit(work, HEFT_EVENT_RELOAD, 1);
    }
}

static bool gun_wants_round(const gun_work *work) {
    const heft_gun *gun = work->gun;
    const bool held = work->def->mode == HEFT_FIRE_AUTOMATIC && work->input->trigger;
    return !gun->reloading && !gun_is_empty(work) &&
           (held || gun->inner.pressed || gun->inner.burst_left > 0);
}

// Returns whether it is waiting to fire another round.
static bool gun_operate(gun_work *work) {
    heft_gun *gun = work->gun;
    const heft_gun_input *input = work->input;
    const bool pulled = input->trigger && !gun->inner.trigger;
    const bool keeps = work->def->keeps_tap || work->def->mode != HEFT_FIRE_AUTOMATIC;
    gun->inner.pressed |= pulled && keeps && !gun->reloading;
    gun_reload(work, input->reload);
    if (pulled && !gun->reloading && gun_is_empty(work)) {
        gun_emit(work, HEFT_EVENT_DRY_FIRE, 0);
    }
    // A shot that is due just as the step ends belongs to the next, which may let go of the
    // trigger.
    for (uint32_t fired = 0; gun_wants_round(work); fired++) {
        const bool due = gun->cooldown <= 0.0f ? work->left > 0.0f
                                               : !heft_time_reached(gun->cooldown, work->left);
        if (!due) {
            return true;
        }
        if (fired > 0 && fired == input->most_rounds) {
            break;
        }
        gun_wait(work, heft_max(gun->cooldown, 0.0f));
        gun_fire_round(work);
        gun_reload(work, false);
    }
    if (gun_is_empty(work)) {
        gun->inner.burst_left = gun->inner.pressed = 0;
    }
    return false;
}

heft_status heft_gun_step(heft_gun *gun, const heft_gun_def *def, const heft_gun_input *input,
                          const heft_context *context) {
    heft_status status = heft_check_step(gun, &heft_gun_section, def, input, context);
    if (status == HEFT_OK) {
        const float values[] = {input->eye.x,      input->eye.y,     input->eye.z, input->look.yaw,
                                input->look.pitch, input->look.roll, input->pace};
        status = heft_check_floats(values, HEFT_COUNT_OF(values));
    }
    if (status == HEFT_OK) {
        status = heft_check_transform(input->hand);
    }
    if (status != HEFT_OK) {
        return status;
    }
    gun_carry(gun, def, input, context->dt);
    gun_work work = {gun, def, input, context, context->dt};
    if (!input->out || input->no_reload) {
        gun->reloading = 0;
    }
    if (!input->out || input->cancel) {
        gun->inner.burst_left = gun->inner.pressed = 0;
    }
    const bool waiting = input->out && gun_operate(&work);
    gun_wait(&work, work.left);
    if (!waiting) {
        gun->cooldown = heft_max(gun->cooldown, 0.0f);
    }
    gun->reload_progress = 0.0f;
    if (gun->reloading && def->reload_time > 0.0f) {
        gun->reload_progress = heft_max(1.0f - gun->inner.reload_left / def->reload_time, 0.0f);
    }
    gun->inner.trigger = input->out && input->trigger;
    gun->inner.pistol = def->pistol;
    gun->inner.third_person = def->third_person;
    gun->pose = gun_pose(gun, def);
    return HEFT_OK;
}
