#include "core/check.h"
#include "core/debug.h"
#include "weapon/arrow.h"
#include "weapon/flight.h"
#include "weapon/projectile.h"

#include <heft/field.h>
#include <heft/query.h>
#include <heft/spring.h>
#include <heft/timer.h>

#define BOW_LONG_AGO 60.0f        // s
#define BOW_SHOULDER_HEIGHT 1.45f // m, for a host that gives no hand
#define BOW_ARM_LENGTH 0.7f       // m, likewise
#define BOW_NEAR_ENOUGH 0.15f     // m from the target at which a hit counts as reaching it
#define BOW_RING_FREQUENCY 75.0f  // rad/s of a loosed string
#define BOW_RING_DECAY 14.0f      // 1/s
#define BOW_RING_SIZE 0.05f       // m
#define BOW_EASE_RATE 18.0f       // 1/s at which the string of a given-up draw goes back
#define BOW_FULL_RUMBLE 0.15f
#define BOW_LOOSE_RUMBLE 0.5f

#define BOW_NUMBER(...) HEFT_NUMBER_ROW(heft_bow_def, __VA_ARGS__)

static const heft_field bow_fields[] = {
    BOW_NUMBER(draw_time, 1.2, 0.01, 10, "s", "Time to a full draw"),
    BOW_NUMBER(nock_time, 0.3, 0.01, 10, "s", "Least time from one arrow to the next"),
    BOW_NUMBER(slowest, 15, 1, 1000, "m/s", "Speed of an arrow with no draw"),
    BOW_NUMBER(fastest, 60, 1, 1000, "m/s", "Speed of an arrow at a full draw"),
    BOW_NUMBER(gravity, 9.81, 0, 100, "m/s^2", "Gravity on arrows"),
    HEFT_ANGLE_ROW(heft_bow_def, most_loft, 10, 0, 45, "deg",
                   "Most loft added to reach the crosshair"),
    BOW_NUMBER(brace, 0.2, 0, 1, "m", "From the grip to the string at rest"),
    BOW_NUMBER(draw_length, 0.68, 0, 2, "m", "From the grip to the string at a full draw"),
    BOW_NUMBER(arrow_length, 0.75, 0.05, 2, "m", "Length of an arrow"),
    BOW_NUMBER(lifetime, 10, 0.1, 30, "s", "Time after which an arrow goes"),
    HEFT_SWITCH_ROW(heft_bow_def, sticks, 1, "Arrows stick in soft things and enemies"),
    BOW_NUMBER(bounce, 0.06, 0, 1, "", "Share of its speed that a glancing arrow keeps"),
    BOW_NUMBER(bonus, 0, -1, 1000, "", "The damage formula's weapon bonus"),
    BOW_NUMBER(damage_speed, 10, 0.1, 1000, "m/s", "Damage is multiplied by the speed over this"),
    BOW_NUMBER(poise, 1.7, 0, 1000, "", "Poise taken at poise_speed; it grows with the cube"),
    BOW_NUMBER(poise_speed, 5, 0.1, 1000, "m/s", "Speed at which an arrow takes that poise"),
    BOW_NUMBER(head_bonus, 0, 0, 100, "", "Share added to the damage of a hit on a head"),
    HEFT_SWITCH_ROW(heft_bow_def, true_aim, 0,
                    "An arrow clears whatever the crosshair's line clears"),
    BOW_NUMBER(pierce_depth, 0, 0, 10, "m", "An arrow goes through a thinner, hard breakable"),
    BOW_NUMBER(pierce_loss, 0, 0, 0.9, "", "Share of its speed that going through costs"),
};

static const heft_preset_value bow_presets[] = {
    HEFT_PRESET_ROW(CLASSIC, heft_bow_def, sticks, 0),
    HEFT_PRESET_ROW(ACTION, heft_bow_def, nock_time, 0.5),
    HEFT_PRESET_ROW(ACTION, heft_bow_def, head_bonus, 1),
    HEFT_PRESET_ROW(ACTION, heft_bow_def, true_aim, 1),
    HEFT_PRESET_ROW(ACTION, heft_bow_def, pierce_depth, 0.1),
    HEFT_PRESET_ROW(ACTION, heft_bow_def, pierce_loss, 0.25),
};

const heft_section heft_bow_section =
    HEFT_SECTION_WITH_PRESETS("bow", "The bow and its arrows", bow_fields, bow_presets);

heft_bow_def heft_bow_default_def(void) {
    heft_bow_def def;
    heft_section_reset(&heft_bow_section, &def);
    return def;
}

heft_status heft_bow_init(heft_bow *bow) {
    if (!bow) {
        return HEFT_ERROR_NULL;
    }
    *bow = (heft_bow){.pose.rotation = heft_quat_identity(),
                      .nocked.rotation = heft_quat_identity(),
                      .since_loose = BOW_LONG_AGO,
                      .loose_progress = 1.0f};
    return HEFT_OK;
}

static heft_transform bow_hand(const heft_bow_input *input) {
    if (heft_transform_is_given(input->hand)) {
        return heft_transform_normalize(input->hand);
    }
    const heft_vec3 shoulder = heft_add(input->owner.position, heft_v3(0, BOW_SHOULDER_HEIGHT, 0));
    const heft_vec3 ahead = heft_normalize(heft_subtract(input->target, shoulder));
    return (heft_transform){heft_add_scaled(shoulder, ahead, BOW_ARM_LENGTH),
                            heft_quat_look(ahead, heft_v3(0, 1, 0))};
}

static float bow_speed(const heft_bow_def *def, float charge) {
    return heft_mix(def->slowest, def->fastest, charge);
}

static heft_flight bow_solve(const heft_bow *bow, const heft_bow_def *def,
                             const heft_bow_input *input, const heft_context *context, float charge,
                             bool *reaches) {
    const heft_vec3 nock = heft_v3(0, 0, heft_mix(def->brace, def->draw_length, charge));
    const heft_shot shot = {.feet = input->owner.position,
                            .held = heft_transform_point(bow->pose, nock),
                            .target = input->target,
                            .eye = def->true_aim ? input->eye : heft_v3(0, 0, 0),
                            .carry = input->ground_velocity,
                            .drift = bow->inner.sighting.drift,
                            .speed = bow_speed(def, charge),
                            .gravity = def->gravity,
                            .most_loft = def->most_loft,
                            .sighted = input->sighted};
    return heft_flight_launch(context, &shot, reaches);
}

static heft_event bow_event(const heft_bow *bow, heft_event_type type, float late) {
    return (heft_event){.type = type,
                        .detail = HEFT_WEAPON_BOW,
                        .point = bow->pose.position,
                        .direction = heft_rotate(bow->pose.rotation, heft_v3(0, 0, -1)),
                        .strength = 1.0f,
                        .late = late};
}

static void bow_end_draw(heft_bow *bow) {
    bow->drawing = bow->inner.let_go = 0;
    bow->draw_time = bow->charge = 0.0f;
}

static heft_arrow *bow_free_arrow(heft_bow *bow) {
    heft_arrow *oldest = bow->arrows;
    for (uint32_t i = 0; i < HEFT_MAX_ARROWS; i++) {
        if (bow->arrows[i].state == HEFT_ARROW_NONE) {
            return &bow->arrows[i];
        }
        if (bow->arrows[i].age > oldest->age) {
            oldest = &bow->arrows[i];
        }
    }
    return oldest;
}

static void bow_loose(heft_bow *bow, const heft_bow_def *def, const heft_bow_input *input,
                      const heft_context *context) {
    bool reaches;
    const heft_flight flight = bow_solve(bow, def, input, context, bow->charge, &reaches);
    heft_event event = bow_event(bow, HEFT_EVENT_LOOSE, context->dt);
    event.direction = heft_normalize(heft_flight_velocity(&flight, 0.0f));
    event.speed = bow_speed(def, bow->charge);
    event.strength = heft_min(event.speed / def->fastest, 1.0f);
    event.arrow = bow->loosed + 1;
    event.rumble = BOW_LOOSE_RUMBLE * event.strength;
    heft_emit(context, event);

    bow->loosed++;
    *bow_free_arrow(bow) = heft_arrow_loose(def, flight, event.speed, bow->loosed, context->weapon);
    bow->inner.arrow_end = HEFT_MAX_ARROWS;
    bow->since_loose = 0.0f;
    bow->string = def->brace;
    bow_end_draw(bow);
}

static void bow_pull(heft_bow *bow, const heft_bow_def *def, const heft_context *context) {
    if (!bow->drawing) {
        bow->drawing = 1;
        heft_emit(context, bow_event(bow, HEFT_EVENT_DRAW, context->dt));
    }
    const bool was_full = bow->charge == 1.0f;
    bow->draw_time = heft_min(bow->draw_time + context->dt, BOW_LONG_AGO);
    const bool full = heft_time_reached(bow->draw_time, def->draw_time);
    bow->charge = full ? 1.0f : bow->draw_time / def->draw_time;
    if (full && !was_full) {
        heft_event event =
            bow_event(bow, HEFT_EVENT_FULL_DRAW,
                      heft_clamp(bow->draw_time - def->draw_time, 0.0f, context->dt));
        event.rumble = BOW_FULL_RUMBLE;
        heft_emit(context, event);
    }
}

// A draw may start, and even end, while the next arrow is being nocked, so no press is lost.
static void bow_follow_intents(heft_bow *bow, const heft_bow_def *def, const heft_bow_input *input,
                               const heft_context *context) {
    if (!input->out || input->cancel) {
        bow_end_draw(bow);
    } else if (input->draw && !bow->inner.let_go) {
        bow_pull(bow, def, context);
    } else if (bow->drawing && heft_time_reached(bow->since_loose, def->nock_time)) {
        bow_loose(bow, def, input, context);
    } else {
        bow->inner.let_go = bow->drawing;
    }
}

static void bow_move_string(heft_bow *bow, const heft_bow_def *def, bool out, float dt) {
    bow->since_loose = heft_min(bow->since_loose + dt, BOW_LONG_AGO);
    const bool ready = heft_time_reached(bow->since_loose, def->nock_time);
    bow->loose_progress = ready ? 1.0f : bow->since_loose / def->nock_time;
    if (bow->drawing) {
        bow->string = heft_mix(def->brace, def->draw_length, bow->charge);
    } else if (ready) {
        bow->string = heft_decay(bow->string, def->brace, BOW_EASE_RATE, dt);
    } else {
        bow->string = def->brace - heft_decay(BOW_RING_SIZE, 0, BOW_RING_DECAY, bow->since_loose) *
                                       heft_sin(BOW_RING_FREQUENCY * bow->since_loose);
    }
    bow->has_nocked = out && ready;
    bow->nocked = heft_transform_multiply(
        bow->pose, heft_transform_at(heft_v3(0, 0, bow->string - def->arrow_length)));
}

static void bow_preview(heft_bow *bow, const heft_bow_def *def, const heft_bow_input *input,
                        const heft_context *context) {
    heft_flight flight = {0};
    heft_arc_end end = {0};
    if (bow->drawing) {
        bool reaches;
        flight = bow_solve(bow, def, input, context, bow->charge, &reaches);
        const heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, 0);
        heft_flight_cast(&flight, context, 0.0f, def->lifetime, 0.0f, &query, &end);
        heft_arc_draw(context, flight.arc, end.time, reaches ? HEFT_COLOUR_GOOD : HEFT_COLOUR_BAD);
        heft_debug_line(context, HEFT_DEBUG_ARC, flight.arc.origin, input->target,
                        HEFT_COLOUR_GUIDE);
    }
    bow->preview = flight.arc;
    bow->preview_time = end.time;
    bow->preview_end = end.point;
    bow->preview_hits = end.met;
}

static bool bow_can_reach(const heft_bow *bow, const heft_bow_def *def, const heft_bow_input *input,
                          const heft_context *context) {
    bool reaches;
    const heft_flight flight = bow_solve(bow, def, input, context, 1.0f, &reaches);
    if (!reaches || flight.arrival > def->lifetime) {
        return false;
    }
    const heft_query query = heft_query_make(context, HEFT_PURPOSE_PROJECTILE, 0);
    heft_arc_end end;
    return !heft_arc_cast(context, flight.arc, 0.0f, flight.arrival, 0.0f, &query, &end) ||
           heft_distance(end.point, input->target) <= BOW_NEAR_ENOUGH;
}

// The empty places at the end are not read, which keeps them out of the cache.
static void bow_advance_arrows(heft_bow *bow, const heft_context *context) {
    uint32_t end = 0;
    for (uint32_t i = 0; i < bow->inner.arrow_end && i < HEFT_MAX_ARROWS; i++) {
        heft_arrow_advance(&bow->arrows[i], context);
        if (bow->arrows[i].state != HEFT_ARROW_NONE) {
            end = i + 1;
        }
    }
    bow->inner.arrow_end = end;
}

heft_status heft_bow_step(heft_bow *bow, const heft_bow_def *def, const heft_bow_input *input,
                          const heft_context *context) {
    heft_status status = heft_check_step(bow, &heft_bow_section, def, input, context);
    if (status == HEFT_OK) {
        const heft_vec3 points[] = {input->target, input->eye, input->ground_velocity};
        status = heft_wield_check(input->owner, input->hand, points, HEFT_COUNT_OF(points));
    }
    if (status != HEFT_OK) {
        return status;
    }
    bow->pose = bow_hand(input);
    heft_sighting_watch(&bow->inner.sighting, context, input->eye, bow->pose.position,
                        input->target, input->out ? input->ground_velocity : heft_v3(0, 0, 0));
    bow_follow_intents(bow, def, input, context);
    bow_move_string(bow, def, input->out, context->dt);
    bow_preview(bow, def, input, context);
    bow->unreachable = input->out && input->sighted && !bow_can_reach(bow, def, input, context);
    bow_advance_arrows(bow, context);
    return HEFT_OK;
}
