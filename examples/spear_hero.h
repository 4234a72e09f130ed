// A different hero, all of it data: no axe and no bow, but two throwing spears, a pistol seen over
// the shoulder, a dash, a double jump and a parry. spear_hero.c plays it.
#ifndef SPEAR_HERO_H
#define SPEAR_HERO_H

#include <heft/player.h>

// The abilities, by their place in the set.
enum {
    DASH,
    DOUBLE_JUMP,
    PARRY,
    ABILITY_COUNT
};

#define BUTTON_DASH HEFT_BUTTON_ROLL // it takes the roll's place
#define BUTTON_PARRY HEFT_BUTTON_OWN

#define FIRST_SPEAR HEFT_WEAPON_NUMBER(HEFT_WEAPON_AXE, 1)
#define SECOND_SPEAR HEFT_WEAPON_NUMBER(HEFT_WEAPON_AXE, 2)
#define PISTOL HEFT_WEAPON_NUMBER(HEFT_WEAPON_GUN, 0)

#define ATTACKS                                                                            \
    (HEFT_ACTIVITY_AIM | HEFT_ACTIVITY_THROW | HEFT_ACTIVITY_SWING | HEFT_ACTIVITY_SHOOT | \
     HEFT_ACTIVITY_RELOAD)
#define HELPLESS (HEFT_ACTIVITY_STAGGER | HEFT_ACTIVITY_CLIMB)

// clang-format off
static const heft_ability spear_hero_abilities[ABILITY_COUNT] = {
    // 3 m, on the ground or once in the air. It cuts any attack short, and a parry too.
    [DASH] = {.button = BUTTON_DASH, .duration = 0.2f, .cooldown = 0.5f, .animation = 1,
              .speed = 15, .weightless = 1, .charges = 1, .refilled_by = HEFT_ACTIVITY_GROUND,
              .rule = {.forbidden_by = HELPLESS, .ended_by = HELPLESS,
                       .forbids = ATTACKS | HEFT_ACTIVITY_OWN(PARRY),
                       .ends = ATTACKS | HEFT_ACTIVITY_OWN(PARRY)}},
    // On the jump button, which the plain jump keeps while the hero is on the ground.
    [DOUBLE_JUMP] = {.button = HEFT_BUTTON_JUMP, .launch_up = 7,
                     .charges = 1, .refilled_by = HEFT_ACTIVITY_GROUND | HEFT_ACTIVITY_CLIMB,
                     .rule = {.needs = HEFT_ACTIVITY_JUMP, .forbidden_by = HELPLESS,
                              .ends = HEFT_ACTIVITY_OWN(DASH)}},
    // Turns blows from the front for its first quarter second. A throw is a commitment, so the
    // parry cannot get out of one.
    [PARRY] = {.button = BUTTON_PARRY, .duration = 0.45f, .animation = 2, .slow = 0.8f, .faces_aim = 1,
               .guard = HEFT_GUARD_PARRY, .guard_end = 0.25f, .guard_angle = 70 * HEFT_DEGREE,
               .rule = {.needs = HEFT_ACTIVITY_GROUND, .forbidden_by = HELPLESS | HEFT_ACTIVITY_THROW,
                        .forbids = ATTACKS, .ends = ATTACKS, .ended_by = HELPLESS | HEFT_ACTIVITY_JUMP}},
};

// Low and leaning, with the arms swept back.
static const heft_key spear_hero_dash_keys[] = {
    {.at = 0},
    {.at = 0.3f, .shift.up = -0.15f, .hips.bow = 25, .chest.bow = 40,
     .arms = {{.hand = {0.3f, -0.5f, -0.7f}}, {.hand = {0.3f, -0.5f, -0.7f}}}},
    {.at = 1, .shift.up = -0.1f, .chest.bow = 15}};

// The left forearm snaps up across the face, and sweeps the blow out to the side.
static const heft_key spear_hero_parry_keys[] = {
    {.at = 0},
    {.at = 0.15f, .chest.left = -25, .arms[HEFT_LEFT] = {.hand = {-0.3f, 0.25f, 0.55f}, .fist = 1}},
    {.at = 0.55f, .chest.left = 15, .arms[HEFT_LEFT] = {.hand = {0.5f, 0.2f, 0.55f}, .fist = 1}},
    {.at = 1}};

// An ability's `animation` counts these from 1.
static const heft_animation spear_hero_animations[] = {{spear_hero_dash_keys, 3, HEFT_LAYER_BODY},
                                                       {spear_hero_parry_keys, 4, HEFT_LAYER_UPPER}};
// clang-format on

// For heft_animator_step_clips.
static const heft_clips spear_hero_clips = {.abilities = spear_hero_animations, .ability_count = 2};

static inline heft_tuning spear_hero_tuning(void) {
    heft_tuning tuning = heft_tuning_preset(HEFT_PRESET_ACTION);
    tuning.player.no_axe = tuning.player.no_bow = 1;

    // A spear is an axe that flies point first. The second is slower, and hits harder.
    heft_axe_def spear = tuning.axe;
    spear.point_first = 1;
    spear.head_height = 1.0f;
    spear.edge_reach = 0.0f;
    spear.sink = 0.2f;
    spear.speed = 45.0f;
    tuning.loadout.axe_count = 2;
    tuning.loadout.axes[0] = tuning.loadout.axes[1] = spear;
    tuning.loadout.axes[1].speed = 30.0f;
    tuning.loadout.axes[1].throw_damage = 2.0f * spear.throw_damage;

    tuning.gun.third_person = 1;
    tuning.gun.mode = HEFT_FIRE_SINGLE;
    tuning.gun.magazine = 6;
    tuning.gun.rate = 300.0f;
    tuning.gun.damage = 2.0f;

    for (uint32_t i = 0; i < ABILITY_COUNT; i++) {
        tuning.abilities.items[tuning.abilities.count++] = spear_hero_abilities[i];
    }
    return tuning;
}

// With the roll forbidden, its button does nothing while the dash cools down.
static inline heft_status spear_hero_step(heft_player *hero, const heft_tuning *tuning,
                                          heft_player_input input, const heft_context *context) {
    input.forbid |= HEFT_ACTIVITY_ROLL;
    return heft_player_step(hero, tuning, &input, context);
}

#endif
