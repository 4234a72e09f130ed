// The axe's step: intents, the arm's action, then the axe itself.
#include "core/check.h"
#include "weapon/axe_parts.h"
#include "weapon/cut.h"
#include "weapon/flight.h"
#include "weapon/projectile.h"

#include <heft/timer.h>

heft_status heft_axe_init(heft_axe *axe) {
    if (!axe) {
        return HEFT_ERROR_NULL;
    }
    *axe = (heft_axe){.pose.rotation = heft_quat_identity()};
    return HEFT_OK;
}

// For a host that gives no hand: at the hip, or over the shoulder while aiming.
static heft_transform axe_own_hand(const heft_axe *axe, heft_transform owner) {
    const heft_transform low = {{0.35f, 0.95f, -0.15f}, heft_axe_tip(heft_quat_identity(), 0.9f)};
    const heft_transform high = {{0.4f, 1.55f, 0.05f}, heft_axe_tip(heft_quat_identity(), -0.5f)};
    return heft_transform_multiply(owner, heft_transform_blend(low, high, heft_ease(axe->glow)));
}

static heft_axe_work axe_prepare(heft_axe *axe, const heft_axe_def *def,
                                 const heft_axe_input *input, const heft_context *context) {
    const heft_transform owner = heft_transform_normalize(input->owner);
    const heft_transform hand = heft_transform_is_given(input->hand)
                                    ? heft_transform_normalize(input->hand)
                                    : axe_own_hand(axe, owner);
    return (heft_axe_work){axe, def, context, owner, hand, input};
}

static void axe_set_action(heft_axe *axe, heft_axe_action action) {
    axe->action = action;
    axe->action_time = 0.0f;
    axe->freeze = 0.0f;
    axe->inner.queued = 0;
}

static heft_melee_move axe_swing_move(const heft_axe_def *def) {
    return (heft_melee_move){.angle = def->swing_angle,
                             .reach = def->swing_reach,
                             .strike_time = def->strike_time,
                             .sweep_time = def->sweep_time,
                             .recovery_time = def->recovery_time};
}

static heft_swing axe_cut(const heft_axe_work *work, const heft_melee_move *move) {
    const heft_axe_def *def = work->def;
    const heft_strike strike = {&work->axe->inner.struck,
                                work->context,
                                {def->swing_damage, def->bonus, def->swing_poise},
                                def->head_bonus,
                                HEFT_WEAPON_AXE,
                                HEFT_ATTACK_SWING};
    return (heft_swing){strike,
                        move,
                        work->owner,
                        def->swing_height,
                        def->swing_radius,
                        def->smash_depth,
                        def->freeze_time,
                        &work->axe->action_time,
                        &work->axe->freeze};
}

// `late` is the part of the step that the new action has.
static void axe_start(const heft_axe_work *work, heft_axe_action action, float late) {
    axe_set_action(work->axe, action);
    if (action == HEFT_AXE_SWING) {
        const heft_melee_move move = axe_swing_move(work->def);
        const heft_swing cut = axe_cut(work, &move);
        heft_swing_begin(&cut, work->axe->centre, late);
    }
}

static void axe_follow_held_intents(const heft_axe_work *work, const heft_axe_input *input) {
    heft_axe *axe = work->axe;
    const bool busy = axe->action == HEFT_AXE_THROW || axe->action == HEFT_AXE_SWING;
    const bool recovering =
        axe->action == HEFT_AXE_SWING && axe->action_time > work->def->strike_time;
    heft_axe_action wanted = input->start_swing ? HEFT_AXE_SWING : HEFT_AXE_IDLE;
    if (input->start_throw) {
        wanted = HEFT_AXE_THROW;
    }
    if (input->cancel) {
        if (busy) {
            axe_set_action(axe, HEFT_AXE_IDLE);
        }
    } else if (wanted != HEFT_AXE_IDLE && recovering) {
        axe->inner.queued = wanted;
    } else if (wanted != HEFT_AXE_IDLE && !busy) {
        axe_start(work, wanted, work->context->dt);
    }
}

static void axe_follow_intents(const heft_axe_work *work, const heft_axe_input *input) {
    heft_axe *axe = work->axe;
    axe->inner.stale_recall =
        input->recall && (axe->state == HEFT_AXE_HELD || axe->inner.stale_recall);
    if (axe->state == HEFT_AXE_HELD) {
        heft_axe_place(work, work->hand);
        axe_follow_held_intents(work, input);
    } else if (input->drop) {
        if (axe->state == HEFT_AXE_RETURNING) {
            heft_axe_abandon(work);
        }
    } else if (input->recall && !axe->inner.stale_recall && axe->state != HEFT_AXE_RETURNING) {
        heft_axe_call(work);
    }
}

static void axe_act(const heft_axe_work *work, float time) {
    if (work->axe->action == HEFT_AXE_SWING) {
        const heft_melee_move move = axe_swing_move(work->def);
        const heft_swing cut = axe_cut(work, &move);
        heft_swing_advance(&cut, time);
    } else if (work->axe->action != HEFT_AXE_IDLE) {
        work->axe->action_time += time;
    }
}

// Within the step that ends the swing: an idle tick between the two would escape interruption.
static void axe_start_queued(const heft_axe_work *work) {
    const heft_axe *axe = work->axe;
    const float duration = work->def->strike_time + work->def->recovery_time;
    if (axe->inner.queued && axe->freeze == 0.0f && heft_time_reached(axe->action_time, duration)) {
        const float late = heft_clamp(axe->action_time - duration, 0.0f, work->context->dt);
        axe_start(work, axe->inner.queued, late);
        axe_act(work, late);
    }
}

static void axe_watch_target(const heft_axe_work *work) {
    heft_axe *axe = work->axe;
    const heft_axe_input *input = work->input;
    if (axe->state == HEFT_AXE_HELD && (input->aiming || axe->action != HEFT_AXE_IDLE)) {
        heft_sighting_watch(&axe->inner.sighting, work->context, input->eye, axe->centre,
                            input->target, input->ground_velocity);
    } else {
        axe->inner.sighting = (heft_sighting){0};
    }
}

static void axe_move(const heft_axe_work *work) {
    heft_axe *axe = work->axe;
    const float dt = work->context->dt;
    axe_act(work, dt);
    axe_start_queued(work);
    if (axe->state == HEFT_AXE_FLYING) {
        heft_axe_fly(work);
    } else if (axe->state == HEFT_AXE_STUCK) {
        heft_axe_ride(work);
    } else if (axe->state == HEFT_AXE_RETURNING) {
        heft_axe_return(work);
    } else if (axe->action == HEFT_AXE_THROW &&
               heft_time_reached(axe->action_time, work->def->release_time)) {
        heft_axe_release(work, heft_clamp(axe->action_time - work->def->release_time, 0.0f, dt));
    }
}

static void axe_report_action(heft_axe *axe, const heft_axe_def *def) {
    float strike = 0.0f;
    float duration = def->catch_time;
    if (axe->action == HEFT_AXE_THROW) {
        strike = def->release_time;
        duration = strike + def->follow_time;
    } else if (axe->action == HEFT_AXE_SWING) {
        strike = def->strike_time;
        duration = strike + def->recovery_time;
    }
    if (axe->action == HEFT_AXE_REACH) {
        const bool free = axe->inner.wiggle_left == 0.0f;
        axe->action_progress = free ? axe->inner.time / axe->inner.duration : 0.0f;
    } else if (heft_time_reached(axe->action_time, duration) && axe->freeze == 0.0f) {
        axe->action = HEFT_AXE_IDLE;
        axe->action_time = axe->action_progress = strike = 0.0f;
    } else {
        axe->action_progress = heft_min(axe->action_time / duration, 1.0f);
    }
    axe->action_strike = strike / duration;
}

heft_status heft_axe_step(heft_axe *axe, const heft_axe_def *def, const heft_axe_input *input,
                          const heft_context *context) {
    heft_status status = heft_check_step(axe, &heft_axe_section, def, input, context);
    if (status == HEFT_OK) {
        const heft_vec3 points[] = {input->target, input->eye, input->ground_velocity};
        status = heft_wield_check(input->owner, input->hand, points, HEFT_COUNT_OF(points));
    }
    if (status != HEFT_OK) {
        return status;
    }
    const bool glowing = axe->state == HEFT_AXE_HELD && input->aiming;
    axe->glow = heft_approach(axe->glow, glowing ? 1.0f : 0.0f, context->dt / def->glow_time);
    heft_struck *struck = &axe->inner.struck;
    struck->debris_pause = heft_time_count_down(struck->debris_pause, context->dt);

    const heft_axe_work work = axe_prepare(axe, def, input, context);
    axe_follow_intents(&work, input);
    axe_watch_target(&work);
    axe_move(&work);
    axe_report_action(axe, def);
    return HEFT_OK;
}

heft_status heft_axe_attach(heft_axe *axe, heft_body_id body, const heft_context *context) {
    if (!axe || !context) {
        return HEFT_ERROR_NULL;
    }
    const bool wiggling = axe->state == HEFT_AXE_RETURNING && axe->inner.wiggle_left > 0.0f;
    if (axe->state != HEFT_AXE_STUCK && !wiggling) {
        return HEFT_ERROR_STATE;
    }
    const heft_status status =
        heft_anchor_move(context, body, axe->pose, &axe->body, &axe->inner.anchor);
    if (status == HEFT_OK) {
        axe->inner.settle_left = 0.0f;
    }
    return status;
}
