#include "core/check.h"

#include <heft/field.h>
#include <heft/shake.h>

#define SHAKE_AXES 3          // yaw, pitch and roll
#define SHAKE_PUSH_ROLL 0.6f  // roll for each radian of a sideways push
#define SHAKE_PUSH_NOD 0.5f   // pitch for each radian of a push backward
#define SHAKE_ARMS_REACH 2.5f // m from the eye's owner within which a blow is felt in full

#define SHAKE_NUMBER(...) HEFT_NUMBER_ROW(heft_shake_def, __VA_ARGS__)
#define SHAKE_ANGLE(...) HEFT_ANGLE_ROW(heft_shake_def, __VA_ARGS__)

static const heft_field shake_fields[] = {
    SHAKE_NUMBER(jolt_decay, 14, 0.1, 200, "1/s", "Rate at which a jolt's target decays"),
    SHAKE_NUMBER(snappiness, 35, 0.1, 200, "1/s", "Rate at which the view chases a jolt's target"),
    SHAKE_ANGLE(trauma_angle, 4, 0, 45, "deg", "Size of the noise at full trauma"),
    SHAKE_NUMBER(trauma_frequency, 14, 0.1, 60, "Hz", "Speed of the noise"),
    SHAKE_NUMBER(trauma_decay, 2.5, 0.1, 50, "1/s", "Rate at which trauma fades"),
    SHAKE_NUMBER(push_frequency, 5, 0.5, 30, "Hz", "Speed at which a push rings"),
    SHAKE_NUMBER(push_damping, 0.45, 0.05, 1, "", "1 settles a push with no overshoot"),
    SHAKE_NUMBER(falloff, 6, 0.1, 1000, "m", "Distance at which a push is halved"),
    SHAKE_ANGLE(shot_jolt, 1, 0, 45, "deg", "Jolt of a shot"),
    SHAKE_ANGLE(catch_push, 1.4, 0, 45, "deg", "Sideways push of catching the axe"),
    SHAKE_ANGLE(land_push, 1.6, 0, 45, "deg", "Downward push of the hardest landing"),
    SHAKE_ANGLE(hit_push, 1, 0, 45, "deg", "Push of an axe's blow close by"),
    SHAKE_ANGLE(loose_push, 0.35, 0, 45, "deg", "Upward push of loosing a full draw"),
    SHAKE_NUMBER(hurt_trauma, 0.8, 0, 1, "", "Trauma of being hurt"),
};

const heft_section heft_shake_section = HEFT_SECTION("shake", "Camera shake", shake_fields);

heft_shake_def heft_shake_default_def(void) {
    heft_shake_def def;
    heft_section_reset(&heft_shake_section, &def);
    return def;
}

heft_status heft_shake_init(heft_shake *shake, uint64_t seed) {
    if (!shake) {
        return HEFT_ERROR_NULL;
    }
    *shake = (heft_shake){.inner.random = heft_random_seed(seed)};
    shake->inner.noise_cell = heft_random_next(&shake->inner.random);
    return HEFT_OK;
}

// How far a view at rest has followed a unit target after `time`, while that target decays.
static float shake_chase(const heft_shake_def *def, float time) {
    const float slower = heft_min(def->snappiness, def->jolt_decay);
    const float gap = fabsf(def->snappiness - def->jolt_decay) * time;
    // (1 - e^-gap) / gap, by its series where the two rates are all but equal.
    const float lag =
        gap < 0.02f ? 1.0f - gap * (0.5f - gap / 6.0f) : (1.0f - heft_exp(-gap)) / gap;
    return def->snappiness * time * heft_exp(-slower * time) * lag;
}

static heft_spring shake_ring(heft_spring spring, const heft_shake_def *def, float time) {
    return heft_spring_advance(spring, 0.0f, 2.0f * HEFT_PI * def->push_frequency,
                               def->push_damping, time);
}

static float shake_knot(uint32_t cell, uint32_t axis) {
    heft_random random = heft_random_seed((uint64_t)cell * SHAKE_AXES + axis);
    return heft_random_range(&random, -1.0f, 1.0f);
}

static void shake_sum(heft_shake *shake, const heft_shake_def *def) {
    const heft_shake_inner *inner = &shake->inner;
    const float size = shake->trauma * shake->trauma * def->trauma_angle;
    float sum[SHAKE_AXES];
    for (uint32_t i = 0; i < SHAKE_AXES; i++) {
        sum[i] = inner->jolt[i] + inner->push[i].value;
        if (size > 0.0f) {
            sum[i] += size * heft_mix(shake_knot(inner->noise_cell, i),
                                      shake_knot(inner->noise_cell + 1, i),
                                      heft_ease(inner->noise_phase));
        }
    }
    shake->angles = (heft_angles){sum[0], sum[1], sum[2]};
}

static void shake_advance(heft_shake *shake, const heft_shake_def *def, float time) {
    heft_shake_inner *inner = &shake->inner;
    const float chase = shake_chase(def, time);
    for (uint32_t i = 0; i < SHAKE_AXES; i++) {
        inner->jolt[i] =
            heft_decay(inner->jolt[i], 0.0f, def->snappiness, time) + inner->target[i] * chase;
        inner->target[i] = heft_decay(inner->target[i], 0.0f, def->jolt_decay, time);
        inner->push[i] = shake_ring(inner->push[i], def, time);
    }
    shake->trauma = heft_decay(shake->trauma, 0.0f, def->trauma_decay, time);
    // The whole cells are counted apart, so that the phase is as exact after a day as at the start.
    const float phase = inner->noise_phase + def->trauma_frequency * time;
    inner->noise_cell += (uint32_t)phase;
    inner->noise_phase = phase - floorf(phase);
    inner->span = time;
    shake_sum(shake, def);
}

heft_status heft_shake_step(heft_shake *shake, const heft_shake_def *def,
                            const heft_context *context) {
    const heft_status status = heft_check_step(shake, &heft_shake_section, def, def, context);
    if (status == HEFT_OK) {
        shake_advance(shake, def, context->dt);
    }
    return status;
}

static heft_status shake_check(const heft_shake *shake, const heft_shake_def *def, float amount,
                               float most, float late) {
    heft_status status =
        shake ? heft_section_check(&heft_shake_section, def, NULL) : HEFT_ERROR_NULL;
    if (status == HEFT_OK) {
        status = heft_check_floats((const float[]){amount, late}, 2);
    }
    if (status == HEFT_OK &&
        (amount < 0.0f || amount > most || late < 0.0f || late > HEFT_MAX_DT)) {
        return HEFT_ERROR_RANGE;
    }
    return status;
}

heft_status heft_shake_jolt(heft_shake *shake, const heft_shake_def *def, float size, float late) {
    const heft_status status = shake_check(shake, def, size, HEFT_PI, late);
    if (status != HEFT_OK) {
        return status;
    }
    // An even height and an even bearing give an even spread over a sphere.
    heft_shake_inner *inner = &shake->inner;
    const float height = heft_random_range(&inner->random, -1.0f, 1.0f);
    const float bearing = heft_random_range(&inner->random, -HEFT_PI, HEFT_PI);
    const float width = sqrtf(1.0f - height * height);
    const float axis[SHAKE_AXES] = {width * heft_cos(bearing), width * heft_sin(bearing), height};
    for (uint32_t i = 0; i < SHAKE_AXES; i++) {
        inner->target[i] += heft_decay(size * axis[i], 0.0f, def->jolt_decay, late);
        inner->jolt[i] += size * axis[i] * shake_chase(def, late);
    }
    shake_sum(shake, def);
    return HEFT_OK;
}

heft_status heft_shake_trauma(heft_shake *shake, const heft_shake_def *def, float amount,
                              float late) {
    const heft_status status = shake_check(shake, def, amount, 1.0f, late);
    if (status == HEFT_OK) {
        // The sum stopped at 1 when it happened, and has faded since.
        const float fade = heft_exp(-def->trauma_decay * late);
        shake->trauma = heft_max(shake->trauma, heft_min(shake->trauma + amount * fade, fade));
        shake_sum(shake, def);
    }
    return status;
}

// The speed that takes a push's spring from rest to a peak of 1.
static float shake_push_speed(const heft_shake_def *def) {
    const float damping = def->push_damping;
    const float ring = sqrtf(1.0f - damping * damping);
    const float loss = ring > 1e-3f ? damping * heft_atan2(ring, damping) / ring : 1.0f;
    return 2.0f * HEFT_PI * def->push_frequency * heft_exp(loss);
}

heft_status heft_shake_push(heft_shake *shake, const heft_shake_def *def, heft_vec3 push,
                            float distance, float late) {
    heft_status status = heft_check_floats((const float[]){push.x, push.y, push.z, distance}, 4);
    if (status == HEFT_OK) {
        status = distance < 0.0f ? HEFT_ERROR_RANGE
                                 : shake_check(shake, def, heft_length(push), HEFT_PI, late);
    }
    if (status != HEFT_OK) {
        return status;
    }
    const float far = distance / def->falloff;
    const float speed = shake_push_speed(def) / (1.0f + far * far);
    const float turn[SHAKE_AXES] = {-push.x, push.y + SHAKE_PUSH_NOD * push.z,
                                    -SHAKE_PUSH_ROLL * push.x};
    for (uint32_t i = 0; i < SHAKE_AXES; i++) {
        const heft_spring added = shake_ring((heft_spring){0.0f, turn[i] * speed}, def, late);
        shake->inner.push[i].value += added.value;
        shake->inner.push[i].velocity += added.velocity;
    }
    shake_sum(shake, def);
    return HEFT_OK;
}

static heft_status shake_react_to_hit(heft_shake *shake, const heft_shake_def *def,
                                      const heft_event *event, heft_transform eye) {
    const bool by_hand = event->detail == HEFT_WEAPON_AXE || event->detail == HEFT_WEAPON_MELEE;
    if (!by_hand || (event->flags & HEFT_BODY_DEBRIS)) {
        return HEFT_OK;
    }
    const heft_vec3 along =
        heft_rotate(heft_quat_invert(eye.rotation), heft_normalize(event->direction));
    const float distance = heft_distance(event->point, eye.position) - SHAKE_ARMS_REACH;
    return heft_shake_push(shake, def, heft_scale(along, def->hit_push * event->strength),
                           heft_clamp(distance, 0.0f, HEFT_FARTHEST), event->late);
}

heft_status heft_shake_react(heft_shake *shake, const heft_shake_def *def, const heft_event *event,
                             heft_transform eye) {
    heft_status status =
        event ? shake_check(shake, def, event->strength, 1.0f, event->late) : HEFT_ERROR_NULL;
    if (status == HEFT_OK && !heft_transform_is_sane(eye)) {
        status = heft_vec3_is_finite(eye.position) ? HEFT_ERROR_RANGE : HEFT_ERROR_NOT_FINITE;
    }
    if (status != HEFT_OK) {
        return status;
    }
    const float strength = event->strength;
    switch (event->type) {
    case HEFT_EVENT_SHOT:
        return heft_shake_jolt(shake, def, def->shot_jolt * strength, event->late);
    case HEFT_EVENT_CATCH:
        return heft_shake_push(shake, def, heft_v3(def->catch_push * strength, 0, 0), 0,
                               event->late);
    case HEFT_EVENT_LAND:
        return heft_shake_push(shake, def, heft_v3(0, -def->land_push * strength, 0), 0,
                               event->late);
    case HEFT_EVENT_LOOSE:
        return heft_shake_push(shake, def, heft_v3(0, def->loose_push * strength, 0), 0,
                               event->late);
    case HEFT_EVENT_HURT:
        return heft_shake_trauma(shake, def, def->hurt_trauma * sqrtf(strength), event->late);
    case HEFT_EVENT_HIT:
        return shake_react_to_hit(shake, def, event, eye);
    default:
        return HEFT_OK;
    }
}

heft_angles heft_shake_between(const heft_shake *before, const heft_shake *after,
                               const heft_shake_def *def, float blend) {
    if (!after || shake_check(before, def, blend, 1.0f, after->inner.span) != HEFT_OK) {
        return (heft_angles){0};
    }
    heft_shake now = *before;
    heft_shake end = *before;
    shake_advance(&now, def, blend * after->inner.span);
    shake_advance(&end, def, after->inner.span);
    // What was added during the step is eased in over it.
    return (heft_angles){now.angles.yaw + blend * (after->angles.yaw - end.angles.yaw),
                         now.angles.pitch + blend * (after->angles.pitch - end.angles.pitch),
                         now.angles.roll + blend * (after->angles.roll - end.angles.roll)};
}
