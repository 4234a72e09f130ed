#include "core/check.h"
#include "player/rules.h"
#include "player/turn.h"

#include <heft/query.h>
#include <heft/timer.h>

extern const heft_section heft_player_section;

#define STEP_STILL_STICK 0.1f // a push shorter than this is standing still
#define STEP_SAME_VIEW 0.996f // cosine of 5 degrees

// For a host with no model, from the feet: the hand is out in front, and the back's axe hangs
// upright.
static const heft_transform step_own_hand = {{0.32f, 1.3f, -0.25f}, {0, 0, 0, 1}};
static const heft_transform step_own_back = {{0, 0.95f, 0.22f}, {0, 0.70710678f, 0, 0.70710678f}};

// The input as the phases want it.
typedef struct step_intent {
    heft_vec2 move;
    uint32_t down;    // held, or tapped since the last step
    uint32_t pressed; // newly down
} step_intent;

static heft_status step_check_input(const heft_player_input *input) {
    const float numbers[] = {input->move.x,    input->move.y,    input->look.yaw, input->look.pitch,
                             input->look_at.x, input->look_at.y, input->look_at.z};
    heft_status status = heft_check_floats(numbers, sizeof numbers / sizeof *numbers);
    const heft_transform places[] = {input->local_hands[0], input->local_hands[1],
                                     input->local_back};
    for (size_t i = 0; i < sizeof places / sizeof *places && status == HEFT_OK; i++) {
        status = heft_check_transform(places[i]);
    }
    return status == HEFT_OK && input->look_mode > HEFT_LOOK_AT ? HEFT_ERROR_RANGE : status;
}

static step_intent step_read_buttons(heft_player *player, const heft_player_input *input) {
    const uint32_t pressed = input->pressed | (input->held & ~player->inner.held);
    const float length = sqrtf(input->move.x * input->move.x + input->move.y * input->move.y);
    const float scale = 1.0f / heft_max(length, 1.0f);
    player->inner.held = input->held;
    if (player->vitals.health <= 0.0f) {
        return (step_intent){0};
    }
    return (step_intent){
        {input->move.x * scale, input->move.y * scale}, input->held | pressed, pressed};
}

static void step_look(heft_turn *turn, const heft_player_input *input) {
    heft_player *player = turn->player;
    const heft_camera_def *def = &turn->tuning->camera;
    heft_angles change = {input->look.yaw, input->look.pitch, 0.0f};
    player->inner.look_mode = input->look_mode;
    if (input->look_mode == HEFT_LOOK_BY) {
        heft_turn_note(turn, heft_gun_absorb(&player->gun, &change));
        player->look = heft_camera_turn(def, player->look, change);
    } else if (input->look_mode == HEFT_LOOK_TO) {
        player->look = heft_camera_turn(def, (heft_angles){0}, change);
    } else {
        // The camera solves it exactly once the feet have moved. This only sends them the right
        // way.
        const heft_vec3 toward =
            heft_normalize(heft_subtract(input->look_at, player->camera.pivot));
        if (heft_dot(toward, heft_direction(player->look.yaw, player->look.pitch)) <
            STEP_SAME_VIEW) {
            const heft_vec3 shoulders =
                heft_add(player->motor.feet, heft_v3(0, def->shoulder_height, 0));
            const heft_angles rough =
                heft_direction_angles(heft_subtract(input->look_at, shoulders));
            player->look = heft_camera_turn(def, (heft_angles){0}, rough);
        }
    }
}

static void step_toggle_stance(heft_turn *turn, heft_weapon stance, heft_doing doing) {
    heft_player *player = turn->player;
    if (player->stance == stance) {
        heft_player_take_stance(player, HEFT_WEAPON_AXE, &turn->context);
    } else if (heft_player_may(player, doing)) {
        heft_player_interrupt(player, turn->tuning, doing, &turn->context);
        heft_player_take_stance(player, stance, &turn->context);
    }
}

static void step_stance(heft_turn *turn, step_intent intent) {
    heft_player *player = turn->player;
    if (intent.pressed & HEFT_BUTTON_BOW) {
        step_toggle_stance(turn, HEFT_WEAPON_BOW, HEFT_DOING_BOW);
    } else if (intent.pressed & HEFT_BUTTON_GUN) {
        step_toggle_stance(turn, HEFT_WEAPON_GUN, HEFT_DOING_GUN);
    }
    const bool still = fabsf(intent.move.x) + fabsf(intent.move.y) < STEP_STILL_STICK;
    const bool can_raise = player->aiming || still || turn->tuning->player.aim_while_moving;
    player->aiming =
        (intent.down & HEFT_BUTTON_AIM) && (player->stance == HEFT_WEAPON_GUN ||
                                            (can_raise && heft_player_may(player, HEFT_DOING_AIM)));
}

// Whether a weapon is pointed at the crosshair.
static bool step_is_pointing(const heft_player *player) {
    return player->aiming || player->stance != HEFT_WEAPON_AXE ||
           player->axe.action == HEFT_AXE_THROW;
}

static float step_speed_share(const heft_player *player, const heft_player_def *def) {
    if (heft_player_is_doing(player, HEFT_DOING_SWING)) {
        return def->swing_speed;
    }
    if (player->aiming || heft_player_is_doing(player, HEFT_DOING_THROW)) {
        return def->aim_speed;
    }
    return player->bow.drawing ? def->draw_speed : 1.0f;
}

static heft_climb_input step_movement_input(const heft_turn *turn, step_intent intent) {
    const heft_player *player = turn->player;
    const heft_vec3 ahead = heft_direction(player->look.yaw, 0.0f);
    const heft_vec3 right = heft_v3(-ahead.z, 0.0f, ahead.x);
    const bool swinging = heft_player_is_doing(player, HEFT_DOING_SWING);
    const bool busy = swinging || player->aiming || player->stance == HEFT_WEAPON_BOW;
    const heft_motor_input motor = {
        .move = heft_add_scaled(heft_scale(ahead, intent.move.y), right, intent.move.x),
        .facing = swinging || step_is_pointing(player) ? ahead : heft_v3(0, 0, 0),
        .slow = 1.0f - step_speed_share(player, &turn->tuning->player),
        .sprint = (intent.down & HEFT_BUTTON_SPRINT) && !busy,
        .jump = (intent.pressed & HEFT_BUTTON_JUMP) && heft_player_may(player, HEFT_DOING_JUMP),
        .roll = (intent.pressed & HEFT_BUTTON_ROLL) && heft_player_may(player, HEFT_DOING_ROLL)};
    return (heft_climb_input){motor, intent.move, !heft_player_may(player, HEFT_DOING_CLIMB)};
}

// A press may be buffered or turn into a climb, so interruptions follow what really began.
static void step_move(heft_turn *turn, step_intent intent) {
    heft_player *player = turn->player;
    const heft_tuning *tuning = turn->tuning;
    const heft_climb_input input = step_movement_input(turn, intent);
    heft_turn_note(turn, heft_climb_step(&player->climb, &tuning->climb, &player->motor,
                                         &tuning->motor, &input, &turn->context));
    for (uint32_t i = 0; i < turn->events.count; i++) {
        const uint32_t type = turn->room[i].type;
        if (type == HEFT_EVENT_JUMP || type == HEFT_EVENT_ROLL) {
            const heft_doing begun = type == HEFT_EVENT_JUMP ? HEFT_DOING_JUMP : HEFT_DOING_ROLL;
            heft_player_interrupt(player, tuning, begun, &turn->context);
        }
    }
    if (heft_player_is_doing(player, HEFT_DOING_CLIMB)) {
        heft_player_interrupt(player, tuning, HEFT_DOING_CLIMB, &turn->context);
    }
}

static void step_camera(heft_turn *turn, const heft_player_input *input) {
    heft_player *player = turn->player;
    const bool winding_up =
        heft_player_is_doing(player, HEFT_DOING_THROW) && !player->inner.arm_cancelled;
    heft_camera_input frame = {.feet = player->motor.feet,
                               .ground_velocity = player->motor.ground_velocity,
                               .look = player->look,
                               .target = input->look_at,
                               .has_target = input->look_mode == HEFT_LOOK_AT,
                               .threw = winding_up,
                               .airborne = !player->motor.grounded};
    if (player->stance == HEFT_WEAPON_GUN) {
        frame.mode = HEFT_CAMERA_FIRST_PERSON;
    } else if (player->aiming || winding_up || player->stance == HEFT_WEAPON_BOW) {
        frame.mode = HEFT_CAMERA_AIM;
    }
    heft_turn_note(
        turn, heft_camera_step(&player->camera, &turn->tuning->camera, &frame, &turn->context));
    player->look = player->camera.look;
}

static void step_gun(heft_turn *turn, step_intent intent) {
    heft_player *player = turn->player;
    // Rays start at the pivot, which is the eye in first person, and is on the crosshair's line but
    // never behind the player while the camera is still on its way there.
    const heft_gun_input input = {
        .eye = player->camera.pivot,
        .look = player->look,
        .out = player->stance == HEFT_WEAPON_GUN,
        .trigger = (intent.down & HEFT_BUTTON_FIRE) != 0,
        .sights = player->aiming,
        .pace = player->motor.grounded ? heft_length(player->motor.velocity) : 0.0f};
    heft_turn_note(turn, heft_gun_step(&player->gun, &turn->tuning->gun, &input, &turn->context));
    player->aim = heft_gun_aim(&player->gun, player->look);
}

// Whether the crosshair is on a body. What lies between the camera and the player does not count.
static bool step_find_target(heft_turn *turn) {
    heft_player *player = turn->player;
    const heft_vec3 direction = heft_direction(player->aim.yaw, player->aim.pitch);
    const heft_vec3 from = heft_add_scaled(player->camera.eye, direction,
                                           heft_distance(player->camera.eye, player->camera.pivot));
    const heft_vec3 reach = heft_scale(direction, turn->tuning->player.aim_range);
    const heft_query query = heft_query_make(&turn->context, HEFT_PURPOSE_PROJECTILE, 0);
    heft_hit hit;
    const bool sighted =
        step_is_pointing(player) && heft_raycast(&turn->context, from, reach, &query, &hit);
    player->target = heft_add_scaled(from, reach, sighted ? hit.fraction : 1.0f);
    return sighted;
}

static heft_transform step_axe_place(heft_turn *turn, const heft_player_input *input) {
    heft_player *player = turn->player;
    const bool hands_full =
        player->stance != HEFT_WEAPON_AXE || heft_player_is_doing(player, HEFT_DOING_CLIMB);
    player->stowed = heft_approach(player->stowed, hands_full ? 1.0f : 0.0f,
                                   turn->context.dt / turn->tuning->player.stow_time);
    const heft_transform hand = heft_transform_or(input->local_hands[HEFT_RIGHT], step_own_hand);
    const heft_transform back = heft_transform_or(input->local_back, step_own_back);
    return heft_transform_multiply(heft_player_transform(player),
                                   heft_transform_blend(hand, back, heft_ease(player->stowed)));
}

static void step_axe(heft_turn *turn, const heft_player_input *input, step_intent intent) {
    heft_player *player = turn->player;
    const bool fire = (intent.pressed & HEFT_BUTTON_FIRE) != 0;
    const bool aiming = heft_player_is_doing(player, HEFT_DOING_AIM);
    const bool in_hand = player->axe.state == HEFT_AXE_HELD;
    const heft_axe_input orders = {
        .owner = heft_player_transform(player),
        .hand = step_axe_place(turn, input),
        .target = player->target,
        .aiming = aiming,
        .start_throw = fire && in_hand && aiming && heft_player_may(player, HEFT_DOING_THROW),
        .start_swing = fire && in_hand && !(intent.down & HEFT_BUTTON_AIM) &&
                       heft_player_may(player, HEFT_DOING_SWING),
        .recall = fire && !in_hand && heft_player_may(player, HEFT_DOING_RECALL),
        .cancel = player->inner.arm_cancelled != 0};
    player->inner.arm_cancelled = 0;
    heft_turn_note(turn, heft_axe_step(&player->axe, &turn->tuning->axe, &orders, &turn->context));
}

static void step_bow(heft_turn *turn, const heft_player_input *input, step_intent intent,
                     bool sighted) {
    heft_player *player = turn->player;
    heft_bow_input orders = {.owner = heft_player_transform(player),
                             .target = player->target,
                             .sighted = sighted,
                             .out = player->stance == HEFT_WEAPON_BOW,
                             .draw = (intent.down & HEFT_BUTTON_FIRE) != 0};
    if (heft_transform_is_given(input->local_hands[HEFT_LEFT])) {
        orders.hand = heft_transform_multiply(
            orders.owner, heft_transform_normalize(input->local_hands[HEFT_LEFT]));
    }
    heft_turn_note(turn, heft_bow_step(&player->bow, &turn->tuning->bow, &orders, &turn->context));
    const float ease_out =
        turn->context.dt / heft_max(turn->tuning->camera.aim_time, turn->context.dt);
    player->inner.focus = heft_max(player->bow.charge, player->inner.focus - ease_out);
}

heft_status heft_player_step(heft_player *player, const heft_tuning *tuning,
                             const heft_player_input *input, const heft_context *context) {
    if (!player) {
        return HEFT_ERROR_NULL;
    }
    heft_turn_prefetch(player);
    const heft_player_def *def = tuning ? &tuning->player : NULL;
    heft_status status = heft_check_step(player, &heft_player_section, def, input, context);
    status = status == HEFT_OK ? step_check_input(input) : status;
    if (status != HEFT_OK) {
        return status;
    }
    heft_turn turn;
    heft_turn_begin(&turn, player, tuning, context);
    const step_intent intent = step_read_buttons(player, input);
    step_look(&turn, input);
    step_stance(&turn, intent);
    step_move(&turn, intent);
    step_camera(&turn, input);
    step_gun(&turn, intent);
    const bool sighted = step_find_target(&turn);
    step_axe(&turn, input, intent);
    heft_turn_note(&turn, heft_vitals_step(&player->vitals, &tuning->vitals, &turn.context));
    heft_turn_note(&turn, heft_shake_step(&player->shake, &tuning->shake, &turn.context));
    if (turn.status == HEFT_OK) {
        step_bow(&turn, input, intent, sighted);
    }
    return heft_turn_end(&turn, context);
}
