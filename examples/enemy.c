// An enemy made from the mechanics: a motor, a table of melee moves, and health. It walks up to the
// player and swings, until the player's axe brings it down.
#include <heft/melee.h>
#include <heft/player.h>
#include <heft/simple.h>

#include <stdio.h>

#define ATTACK_RANGE 2.0f // m
#define ATTACK_PAUSE 1.0f // s

// Plain data, like the player: assigning it saves it.
typedef struct enemy {
    heft_motor motor;
    heft_melee melee;
    heft_vitals vitals;
    float pause; // s until its next attack
} enemy;

typedef struct enemy_def {
    heft_motor_def motor;
    heft_melee_def melee;
    heft_vitals_def vitals;
} enemy_def;

static void enemy_step(enemy *e, const enemy_def *def, heft_vec3 foe, const heft_context *context) {
    const heft_vec3 toward = heft_subtract(foe, e->motor.feet);
    const bool able = e->vitals.health > 0.0f && e->motor.mode != HEFT_MOTOR_STAGGER;
    const bool near = heft_length(toward) < ATTACK_RANGE;
    const bool idle = e->melee.phase == HEFT_MELEE_IDLE;
    e->pause = idle ? heft_max(0.0f, e->pause - context->dt) : ATTACK_PAUSE;

    const heft_melee_input attack = {.owner = {e->motor.feet, heft_quat_from_yaw(e->motor.yaw)},
                                     .direction = toward,
                                     .light = near && e->pause == 0.0f,
                                     .cancel = !able};
    heft_melee_step(&e->melee, &def->melee, &attack, context);

    const heft_motor_input walk = {.move = able && idle && !near ? toward : heft_v3(0, 0, 0),
                                   .facing = e->melee.facing,
                                   .dash = e->melee.velocity,
                                   .dash_time = idle ? 0.0f : context->dt};
    heft_motor_step(&e->motor, &def->motor, &walk, context);
    heft_vitals_step(&e->vitals, &def->vitals, context);
}

static void enemy_hurt(enemy *e, const enemy_def *def, heft_damage damage, heft_vec3 direction,
                       const heft_context *context) {
    heft_harm harm = HEFT_HARM_NONE;
    heft_vitals_hurt(&e->vitals, &def->vitals, damage, &harm);
    if (harm >= HEFT_HARM_STAGGERED) {
        heft_motor_stagger(&e->motor, &def->motor, direction, context);
    }
}

// Each character has a body in the world, so that the other can hit it.
static heft_body_id add_character(heft_simple *world) {
    const heft_simple_shape capsule = {
        .kind = HEFT_SIMPLE_CAPSULE, .radius = 0.35f, .height = 1.8f, .pose.position.y = 0.9f};
    heft_body_id body = 0;
    heft_simple_add(world, &(heft_simple_body){.flags = HEFT_BODY_CHARACTER}, &capsule, 1, &body);
    return body;
}

int main(void) {
    heft_simple *world = NULL;
    heft_simple_create(NULL, &world);
    heft_simple_add_box(world, &(heft_simple_body){.pose.position.y = -0.5f}, heft_v3(60, 1, 60),
                        NULL);
    heft_event items[64];
    heft_events events = {.items = items, .capacity = 64};
    heft_context of_player = {
        .world = heft_simple_world(world), .events = &events, .dt = 1.0f / 60.0f};
    heft_context of_enemy = of_player;
    of_player.self = add_character(world);
    of_enemy.self = add_character(world);

    const heft_tuning tuning = heft_tuning_preset(HEFT_PRESET_ACTION);
    heft_player player;
    heft_player_init(&player, &tuning, heft_v3(0, 0, 0), 0.0f, 1);
    enemy_def def = {heft_motor_default_def(), heft_melee_default_def(), heft_vitals_default_def()};
    def.motor.run_speed = 2.5f;
    enemy guard = {0};
    heft_motor_init(&guard.motor, heft_v3(0, 0, -8), HEFT_PI);
    heft_melee_init(&guard.melee);
    heft_vitals_init(&guard.vitals, &def.vitals);

    const heft_stats stats = heft_stats_default();
    heft_random random = heft_random_seed(1);
    for (int tick = 0; tick < 20 * 60 && guard.vitals.health > 0.0f; tick++) {
        heft_simple_move(world, of_player.self, heft_transform_at(player.motor.feet));
        heft_simple_move(world, of_enemy.self, heft_transform_at(guard.motor.feet));
        // This player fights back once it is hurt.
        const bool fights = player.vitals.health < tuning.vitals.health && tick % 20 == 0;
        const heft_player_input input = {.pressed = fights ? HEFT_BUTTON_FIRE : 0};
        heft_player_step(&player, &tuning, &input, &of_player);
        of_enemy.tick = (uint64_t)tick;
        enemy_step(&guard, &def, player.motor.feet, &of_enemy);

        // Weapons only report hits. Dealing the damage is the host's part.
        for (uint32_t i = 0; i < events.count; i++) {
            const heft_event hit = items[i];
            if (hit.type != HEFT_EVENT_HIT || !(hit.flags & HEFT_BODY_CHARACTER)) {
                continue;
            }
            heft_damage damage;
            heft_damage_roll(&stats, &stats, hit.blow, &random, &damage);
            const bool on_player = hit.body == of_player.self;
            if (on_player) {
                heft_player_hurt(&player, &tuning, damage, hit.direction, &of_player);
            } else {
                enemy_hurt(&guard, &def, damage, hit.direction, &of_enemy);
            }
            printf("%.2f s: the %s loses %.0f\n", tick / 60.0, on_player ? "player" : "guard",
                   damage.health);
        }
        events.count = 0;
    }
    heft_simple_destroy(world);
    const bool traded = player.vitals.health > 0.0f && player.vitals.health < tuning.vitals.health;
    return traded && guard.vitals.health == 0.0f ? 0 : 1;
}
