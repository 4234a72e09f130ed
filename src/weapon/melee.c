// A press is kept until the move under way allows the next, which then starts at that very moment
// within the tick. Until a move's blade has passed, it tracks its target and closes the gap to it.
#include "core/check.h"
#include "core/targets.h"
#include "core/vector.h"
#include "weapon/cut.h"
#include "weapon/melee_def.h"
#include "weapon/projectile.h"

#include <heft/timer.h>

#define MELEE_LONGEST_CHARGE 60.0f // s that are counted
#define MELEE_FASTEST_LUNGE 12.0f  // m/s
#define MELEE_CATCH_UP_TIME 0.05f  // s in which a gap that opens during the cut is closed
#define MELEE_METRES_A_RADIAN 2.0f // how much nearer a target must be to make up for its angle
#define MELEE_LOYALTY 1.0f         // m by which a chain prefers the target that it has
#define MELEE_FULL_RUMBLE 0.3f

enum {
    MELEE_LIGHT_DOWN = 1,
    MELEE_HEAVY_DOWN = 2
};

typedef struct melee_work {
    heft_melee *melee;
    const heft_melee_def *def;
    const heft_melee_input *input;
    const heft_context *context;
    heft_transform owner;
} melee_work;

heft_status heft_melee_init(heft_melee *melee) {
    if (!melee) {
        return HEFT_ERROR_NULL;
    }
    *melee = (heft_melee){0};
    return HEFT_OK;
}

static const heft_melee_move *melee_move(const melee_work *work) {
    return &work->def->moves[work->melee->move - 1];
}

static heft_vec3 melee_shoulder(const melee_work *work) {
    return heft_transform_point(work->owner, heft_v3(0, work->def->height, 0));
}

static uint32_t melee_weapon(const melee_work *work) {
    return work->input->with_axe && !work->melee->inner.unarmed ? HEFT_WEAPON_AXE
                                                                : HEFT_WEAPON_MELEE;
}

static heft_swing melee_cut(const melee_work *work) {
    heft_melee *melee = work->melee;
    const heft_melee_def *def = work->def;
    const heft_melee_move *move = melee_move(work);
    const float gain = 1.0f + def->charge_bonus * melee->charge;
    heft_transform owner = work->owner;
    // The blade goes at the target even when the body has not finished turning to it.
    if (melee->target != 0) {
        owner.rotation = heft_quat_from_yaw(heft_yaw_of(melee->facing));
    }
    const heft_strike strike = {&melee->inner.struck,
                                work->context,
                                {move->damage * gain, def->bonus, move->poise * gain},
                                def->head_bonus,
                                melee_weapon(work),
                                move->charge_time > 0.0f ? HEFT_ATTACK_HEAVY : HEFT_ATTACK_SWING};
    return (heft_swing){strike,           move,         owner,
                        def->height,      def->radius,  def->smash_depth,
                        def->freeze_time, &melee->time, &melee->freeze};
}

static heft_vec3 melee_wanted_direction(const melee_work *work) {
    const heft_vec3 wanted = heft_normalize(heft_flatten(work->input->direction));
    if (heft_length(wanted) > 0.0f) {
        return wanted;
    }
    return heft_normalize(heft_flatten(heft_rotate(work->owner.rotation, heft_v3(0, 0, -1))));
}

// Lower is better, and INFINITY is no target. A chain keeps its own unless another is pointed at.
static float melee_score(const melee_work *work, const heft_hit *target, heft_vec3 wanted) {
    const heft_body_id owner = heft_hit_owner(target);
    const heft_vec3 toward = heft_flatten(heft_subtract(target->point, work->owner.position));
    const float angle = heft_acos(heft_dot(heft_normalize(toward), wanted));
    const float score = heft_length(toward) + MELEE_METRES_A_RADIAN * angle;
    if (owner == work->input->target) {
        return -MELEE_LOYALTY;
    }
    if (owner == work->melee->target) {
        return score - MELEE_LOYALTY;
    }
    const bool close =
        heft_length(toward) <= melee_move(work)->reach && angle <= work->def->close_angle;
    return close || angle <= work->def->target_angle ? score : INFINITY;
}

// Faces the target, which is picked anew if `pick` is set. Returns the m to its surface, or 0.
static float melee_track(const melee_work *work, bool pick) {
    heft_melee *melee = work->melee;
    const heft_melee_move *move = melee_move(work);
    const heft_vec3 shoulder = melee_shoulder(work);
    const heft_vec3 wanted = melee_wanted_direction(work);
    heft_hit targets[HEFT_MAX_TARGETS];
    const uint32_t count =
        heft_targets_near(work->context, shoulder, move->reach + move->lunge, targets);
    const heft_hit *best = NULL;
    float best_score = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const float score = melee_score(work, &targets[i], wanted);
        if ((pick || heft_hit_owner(&targets[i]) == melee->target) && score < best_score &&
            heft_target_is_visible(work->context, shoulder, targets[i].point)) {
            best = &targets[i];
            best_score = score;
        }
    }
    if (!best) {
        melee->target = 0;
        if (pick) {
            melee->facing = wanted;
        }
        return 0.0f;
    }
    const heft_vec3 toward = heft_flatten(heft_subtract(best->point, shoulder));
    melee->target = heft_hit_owner(best);
    melee->facing = heft_length(toward) > 0.0f ? heft_normalize(toward) : wanted;
    return heft_length(toward);
}

// Spreads the gap over the time that is left until the blade starts to cut.
static void melee_lunge(const melee_work *work, float gap) {
    heft_melee *melee = work->melee;
    const heft_melee_move *move = melee_move(work);
    const float dt = work->context->dt;
    const float way =
        heft_clamp(gap - work->def->stand_off * move->reach, 0.0f, melee->inner.lunge_left);
    const float to_strike = move->strike_time - melee->time;
    const float time =
        heft_max(to_strike - 0.5f * move->sweep_time, heft_min(to_strike, MELEE_CATCH_UP_TIME));
    const float speed = heft_min(way / heft_max(time, dt), MELEE_FASTEST_LUNGE);
    melee->velocity = heft_scale(melee->facing, speed);
    melee->inner.lunge_left = heft_max(melee->inner.lunge_left - speed * dt, 0.0f);
}

static void melee_emit_charge(const melee_work *work, bool full, float late) {
    heft_emit(work->context, (heft_event){.type = HEFT_EVENT_CHARGE,
                                          .detail = full,
                                          .point = melee_shoulder(work),
                                          .strength = 1.0f,
                                          .rumble = full ? MELEE_FULL_RUMBLE : 0.0f,
                                          .late = late});
}

static void melee_release(const melee_work *work, float late) {
    heft_melee *melee = work->melee;
    melee->phase = HEFT_MELEE_STRIKING;
    melee->time = 0.0f;
    melee->inner.lunge_left = melee_move(work)->lunge;
    melee_track(work, true);
    const heft_swing cut = melee_cut(work);
    heft_swing_begin(&cut, melee_shoulder(work), late);
}

// Runs the move under way over the last `time` seconds of the step.
static void melee_advance(const melee_work *work, float time) {
    heft_melee *melee = work->melee;
    const heft_melee_move *move = melee_move(work);
    if (melee->phase == HEFT_MELEE_CHARGING && !(melee->inner.down & melee->inner.held)) {
        melee_release(work, time);
    }
    if (melee->phase != HEFT_MELEE_CHARGING) {
        const heft_swing cut = melee_cut(work);
        heft_swing_advance(&cut, time);
        return;
    }
    melee->time = heft_min(melee->time + time, MELEE_LONGEST_CHARGE);
    const bool full = heft_time_reached(melee->time, move->charge_time);
    if (full && melee->charge < 1.0f) {
        melee_emit_charge(work, true, heft_clamp(melee->time - move->charge_time, 0.0f, time));
    }
    melee->charge = full ? 1.0f : melee->time / move->charge_time;
}

static void melee_start(const melee_work *work, uint32_t number, float late) {
    heft_melee *melee = work->melee;
    melee->move = number;
    melee->time = melee->charge = melee->freeze = 0.0f;
    melee->inner.held = melee->inner.press;
    melee->inner.press = 0;
    melee->inner.unarmed = work->input->unarmed != 0;
    if (melee_move(work)->charge_time > 0.0f) {
        melee->phase = HEFT_MELEE_CHARGING;
        melee_emit_charge(work, false, late);
    } else {
        melee_release(work, late);
    }
    melee_advance(work, late);
}

static void melee_stop(heft_melee *melee) {
    *melee = (heft_melee){.inner.down = melee->inner.down};
}

static uint32_t melee_opener(const melee_work *work) {
    if (work->input->unarmed) {
        return work->def->unarmed;
    }
    return work->melee->inner.press == MELEE_HEAVY_DOWN ? work->def->heavy : work->def->light;
}

// Starts the kept press's move, or ends the one under way, if the time has come.
static void melee_follow_on(const melee_work *work) {
    heft_melee *melee = work->melee;
    const heft_melee_move *move = melee_move(work);
    const uint32_t press = melee->inner.press;
    uint32_t next = press == MELEE_HEAVY_DOWN ? move->next_heavy : move->next_light;
    float due = heft_max(move->strike_time + heft_min(move->chain_time, move->recovery_time),
                         heft_swing_end_time(move));
    if (!press || next == 0 || melee->inner.unarmed != (work->input->unarmed != 0)) {
        next = press ? melee_opener(work) : 0;
        due = move->strike_time + move->recovery_time;
    }
    if (melee->phase == HEFT_MELEE_CHARGING || melee->freeze > 0.0f ||
        !heft_time_reached(melee->time, due)) {
        return;
    }
    if (next == 0) {
        melee_stop(melee);
    } else {
        melee_start(work, next, heft_clamp(melee->time - due, 0.0f, work->context->dt));
    }
}

static void melee_read_buttons(const melee_work *work) {
    heft_melee_inner *inner = &work->melee->inner;
    const uint32_t down =
        (work->input->light ? MELEE_LIGHT_DOWN : 0u) | (work->input->heavy ? MELEE_HEAVY_DOWN : 0u);
    const uint32_t pressed = down & ~inner->down;
    inner->down = down;
    if (pressed) {
        inner->press = pressed & MELEE_HEAVY_DOWN ? MELEE_HEAVY_DOWN : MELEE_LIGHT_DOWN;
        inner->press_left = work->def->buffer_time;
    } else if (inner->press_left == 0.0f) {
        inner->press = 0;
    }
    if (work->input->forget) {
        inner->press = 0;
    }
    inner->press_left = heft_time_count_down(inner->press_left, work->context->dt);
}

static void melee_report(const melee_work *work, float gap) {
    heft_melee *melee = work->melee;
    const heft_melee_move *move = melee_move(work);
    const float duration = heft_max(move->strike_time + move->recovery_time, HEFT_TIME_SLACK);
    melee->action = move->action;
    melee->strike = move->strike_time / duration;
    melee->progress = 0.0f;
    melee->velocity = heft_v3(0, 0, 0);
    if (melee->phase == HEFT_MELEE_CHARGING) {
        return;
    }
    melee->progress = heft_min(melee->time / duration, 1.0f);
    if (melee->freeze == 0.0f && heft_time_reached(melee->time, heft_swing_end_time(move))) {
        melee->phase = HEFT_MELEE_RECOVERING;
    } else if (melee->freeze == 0.0f && melee->time < move->strike_time) {
        melee_lunge(work, gap);
    }
}

static heft_status melee_check(const heft_melee *melee, const heft_melee_def *def,
                               const heft_melee_input *input, const heft_context *context) {
    heft_status status = heft_check_step(melee, &heft_melee_common_section, def, input, context);
    if (status == HEFT_OK) {
        status = heft_check_transform(input->owner);
    }
    if (status == HEFT_OK) {
        status = heft_check_points(&input->direction, 1);
    }
    if (status == HEFT_OK && (melee->move != 0 || input->light || input->heavy)) {
        status =
            melee->move <= HEFT_MELEE_MAX_MOVES ? heft_melee_check_moves(def) : HEFT_ERROR_STATE;
    }
    return status;
}

heft_status heft_melee_step(heft_melee *melee, const heft_melee_def *def,
                            const heft_melee_input *input, const heft_context *context) {
    const heft_status status = melee_check(melee, def, input, context);
    if (status != HEFT_OK) {
        return status;
    }
    const melee_work work = {melee, def, input, context, heft_transform_normalize(input->owner)};
    heft_struck *struck = &melee->inner.struck;
    struck->debris_pause = heft_time_count_down(struck->debris_pause, context->dt);
    melee_read_buttons(&work);
    if (input->cancel) {
        melee_stop(melee);
    } else if (melee->move != 0) {
        melee_advance(&work, context->dt);
        melee_follow_on(&work);
    } else if (melee->inner.press && melee_opener(&work) != 0) {
        melee_start(&work, melee_opener(&work), context->dt);
    } else {
        melee->inner.press = 0;
    }
    if (melee->move != 0) {
        const bool charging = melee->phase == HEFT_MELEE_CHARGING;
        const bool tracking = charging || (melee->phase == HEFT_MELEE_STRIKING && melee->target);
        melee_report(&work, tracking ? melee_track(&work, charging) : 0.0f);
    }
    return HEFT_OK;
}
