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

#define GUN_NUMBER(...) HEFT_NUMBER_ROW(heft_gun_def, __VA_ARGS__)
#define GUN_ANGLE(...) HEFT_ANGLE_ROW(heft_gun_def, __VA_ARGS__)
// clang-format off
#define GUN_PATTERN_ROW(array, step, initial, meaning) \
    {#array "_" #step, "deg", meaning " in step " #step " of the pattern", NULL, HEFT_FIELD_ANGLE, \
     offsetof(heft_gun_def, array) + ((step) - 1) * sizeof(float), -20, 20, initial}
// clang-format on
#define GUN_PATTERN_STEP(step, up, left)                    \
    GUN_PATTERN_ROW(pattern_up, step, up, "Recoil upward"), \
        GUN_PATTERN_ROW(pattern_left, step, left, "Recoil to the left")

static const heft_field gun_fields[] = {
    GUN_NUMBER(rate, 600, 6, 6000, "1/min", "Rounds a minute"),
    GUN_NUMBER(range, 500, 1, 10000, "m", "Length of a shot's ray"),
    GUN_NUMBER(damage, 0.8, 0, 1000, "", "Multiplies a shot's damage"),
    GUN_NUMBER(bonus, 0, -1, 1000, "", "The damage formula's weapon bonus"),
    GUN_NUMBER(poise, 60, 0, 1e6, "", "Poise that a shot takes"),
    GUN_ANGLE(recoil_up_least, 0.6, 0, 20, "deg", "Least that a shot turns the aim up"),
    GUN_ANGLE(recoil_up_most, 1.2, 0, 20, "deg", "Most that a shot turns the aim up"),
    GUN_ANGLE(recoil_side, 0.5, 0, 20, "deg", "Most that a shot turns the aim to either side"),
    GUN_NUMBER(recoil_decay, 3, 0, 100, "1/s", "Rate at which the aim comes back"),
    GUN_NUMBER(sights_recoil, 0.7, 0, 1, "", "Share of the recoil left with the sights up"),
    HEFT_COUNT_ROW(heft_gun_def, pattern_length, 0, 0, HEFT_GUN_MAX_PATTERN,
                   "Steps of the recoil pattern in use; 0 for the random ranges"),
    HEFT_COUNT_ROW(heft_gun_def, pattern_shots, 3, 1, 100,
                   "Shots that each step of the pattern lasts"),
    GUN_ANGLE(pattern_scatter, 0, 0, 20, "deg", "Chance added to the pattern either way"),
    GUN_NUMBER(pattern_reset, 0.4, 0, 30, "s", "Pause after which the pattern starts again"),
    GUN_PATTERN_STEP(1, 1.2, 0),
    GUN_PATTERN_STEP(2, 1.3, -0.2),
    GUN_PATTERN_STEP(3, 1.1, 0.7),
    GUN_PATTERN_STEP(4, 1.0, 0.8),
    GUN_PATTERN_STEP(5, 1.0, -0.7),
    GUN_PATTERN_STEP(6, 1.0, -0.9),
    GUN_PATTERN_STEP(7, 1.1, 0.5),
    GUN_PATTERN_STEP(8, 1.1, -0.2),
    GUN_NUMBER(kick, 0.1, 0, 1, "m", "How far a shot pushes the gun back"),
    GUN_NUMBER(kick_decay, 10, 0.1, 100, "1/s", "Rate at which the gun comes forward again"),
    GUN_ANGLE(kick_tilt, 2.5, 0, 30, "deg", "How far the muzzle rises with one shot's kick"),
    GUN_NUMBER(sights_kick, 0.3, 0, 1, "", "Share of the kick that shows with the sights up"),
    GUN_NUMBER(raise_time, 0.25, 0.01, 5, "s", "Time for the gun to come into view"),
    GUN_NUMBER(sights_time, 0.18, 0.01, 5, "s", "Time to raise the sights"),
    GUN_NUMBER(hip_right, 0.16, -1, 1, "m", "From the eye to the grip, to the right"),
    GUN_NUMBER(hip_down, 0.22, -1, 1, "m", "From the eye to the grip, downward"),
    GUN_NUMBER(hip_ahead, 0.36, -1, 2, "m", "From the eye to the grip, ahead"),
    GUN_NUMBER(sights_down, 0.135, -1, 1, "m", "Height of the sights above the grip"),
    GUN_NUMBER(sights_ahead, 0.35, -1, 2, "m", "From the eye to the grip with the sights up"),
    GUN_NUMBER(muzzle_up, 0.08, -1, 1, "m", "From the grip up to the muzzle"),
    GUN_NUMBER(muzzle_ahead, 0.55, 0, 3, "m", "From the grip ahead to the muzzle"),
    GUN_NUMBER(sway, 0.15, 0, 1, "", "Share of a turn by which the gun trails the look"),
    GUN_NUMBER(sway_decay, 10, 0.1, 100, "1/s", "Rate at which the gun catches up with the look"),
    GUN_NUMBER(bob, 0.012, 0, 0.2, "m", "How far the gun bobs at a run"),
    GUN_NUMBER(bob_stride, 2.8, 0.1, 20, "m", "Distance walked in one bob to each side"),
};

const heft_section heft_gun_section = HEFT_SECTION("gun", "The gun and its recoil", gun_fields);

heft_gun_def heft_gun_default_def(void) {
    heft_gun_def def;
    heft_section_reset(&heft_gun_section, &def);
    return def;
}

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
    const float lowered = 1.0f - heft_ease(gun->raised);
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
    gun->sights = heft_approach(gun->sights, input->out && input->sights ? 1.0f : 0.0f,
                                time / def->sights_time);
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

static void gun_cast(const heft_gun *gun, const heft_gun_def *def, const heft_gun_input *input,
                     const heft_context *context, float late) {
    const heft_angles aim = heft_gun_aim(gun, (heft_angles){input->look.yaw, input->look.pitch, 0});
    const heft_vec3 direction = heft_direction(aim.yaw, aim.pitch);
    const heft_transform eye = {input->eye, heft_quat_from_angles(aim)};
    const heft_vec3 muzzle = heft_transform_point(heft_transform_multiply(eye, gun_pose(gun, def)),
                                                  heft_v3(0, def->muzzle_up, -def->muzzle_ahead));
    heft_emit(context, (heft_event){.type = HEFT_EVENT_SHOT,
                                    .detail = HEFT_WEAPON_GUN,
                                    .point = muzzle,
                                    .direction = direction,
                                    .strength = 1.0f,
                                    .rumble = GUN_SHOT_RUMBLE,
                                    .late = late});
    const heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, 0);
    heft_hit hit;
    if (heft_raycast(context, input->eye, heft_scale(direction, def->range), &query, &hit)) {
        heft_event event = heft_hit_event(&hit, HEFT_WEAPON_GUN, direction, late);
        event.speed = 0.0f;
        event.attack = HEFT_ATTACK_SHOT;
        event.strength = GUN_HIT_STRENGTH;
        event.blow = (heft_blow){def->damage, def->bonus, def->poise};
        heft_emit(context, event);
    }
}

heft_status heft_gun_step(heft_gun *gun, const heft_gun_def *def, const heft_gun_input *input,
                          const heft_context *context) {
    heft_status status = heft_check_step(gun, &heft_gun_section, def, input, context);
    if (status == HEFT_OK) {
        const float values[] = {input->eye.x,      input->eye.y,     input->eye.z, input->look.yaw,
                                input->look.pitch, input->look.roll, input->pace};
        status = heft_check_floats(values, HEFT_COUNT_OF(values));
    }
    if (status != HEFT_OK) {
        return status;
    }
    gun_carry(gun, def, input, context->dt);
    // A shot that is due just as the step ends belongs to the next, which may let go of the
    // trigger.
    const bool firing = input->out && input->trigger;
    float left = context->dt;
    while (firing && (gun->cooldown <= 0.0f || !heft_time_reached(gun->cooldown, left))) {
        const float wait = heft_max(gun->cooldown, 0.0f);
        gun_pass_time(gun, def, input, wait);
        left -= wait;
        gun_cast(gun, def, input, context, left);
        gun_recoil(gun, def);
        gun->cooldown = heft_max(gun->cooldown, -HEFT_TIME_SLACK) + 60.0f / def->rate;
    }
    gun_pass_time(gun, def, input, left);
    if (!firing) {
        gun->cooldown = heft_max(gun->cooldown, 0.0f);
    }
    gun->pose = gun_pose(gun, def);
    return HEFT_OK;
}
