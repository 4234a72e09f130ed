// A gun: rays, fire modes, a magazine, spread, recoil, kick and sights.
//
// Its frame has the origin at the pistol grip and the barrel along -Z.
// Events: SHOT, with the muzzle as its point, then a HIT for each body that a pellet met; RELOAD
// and DRY_FIRE.
#ifndef HEFT_GUN_H
#define HEFT_GUN_H

#include "context.h"
#include "motion.h"
#include "random.h"

#define HEFT_GUN_MAX_PATTERN 8

// What one pull of the trigger fires. Numbers never change.
typedef enum heft_fire_mode {
    HEFT_FIRE_AUTOMATIC = 0, // rounds for as long as it is held
    HEFT_FIRE_SINGLE = 1,
    HEFT_FIRE_BURST = 2,
} heft_fire_mode;

typedef struct heft_gun_def {
    float rate;   // rounds a minute
    float range;  // m
    float damage; // multiplies the damage
    float bonus;  // the damage formula's weapon bonus
    float poise;  // poise taken

    float recoil_up_least; // rad a shot
    float recoil_up_most;  // rad a shot
    float recoil_side;     // rad a shot, at most, either way
    float recoil_decay;    // 1/s
    float sights_recoil;   // share of the recoil that is left with the sights up

    // With a length above 0 the pattern takes the place of the ranges. It repeats.
    uint32_t pattern_length;                  // steps in use
    uint32_t pattern_shots;                   // shots that each step lasts
    float pattern_scatter;                    // rad of chance added either way
    float pattern_reset;                      // s without a shot before it starts again
    float pattern_up[HEFT_GUN_MAX_PATTERN];   // rad a shot
    float pattern_left[HEFT_GUN_MAX_PATTERN]; // rad a shot

    float kick;        // m a shot
    float kick_decay;  // 1/s
    float kick_tilt;   // rad that the muzzle rises with one shot's kick
    float sights_kick; // share of the kick that shows with the sights up

    float raise_time;   // s to come into view; it can fire meanwhile
    float sights_time;  // s to raise the sights
    float hip_right;    // m from the eye to the grip
    float hip_down;     // m
    float hip_ahead;    // m
    float sights_down;  // m, with the sights up: their height above the grip
    float sights_ahead; // m
    float muzzle_up;    // m from the grip
    float muzzle_ahead; // m

    float sway;       // share of a turn by which the gun trails the look
    float sway_decay; // 1/s
    float bob;        // m at a run
    float bob_stride; // m walked in one bob from side to side and back

    uint32_t mode;         // heft_fire_mode
    uint32_t burst_rounds; // in a burst; 0 counts as 1
    float burst_pause;     // s added to the wait after a burst
    uint32_t keeps_tap;    // 1: automatic fire keeps a press between shots, as the other modes do
    uint32_t magazine;     // rounds; 0 never runs out
    float reload_time;     // s
    uint32_t auto_reload;  // 1 reloads once the magazine is empty
    uint32_t pellets;      // rays a round, each with the whole `damage`; 0 counts as 1
    float spread;          // rad from the aim within which a pellet goes
    float sights_spread;   // rad, the same with the sights up
    uint32_t third_person; // 1 is held by the body, and seen over the shoulder
    float head_bonus;      // share added to the damage of a hit on a head
    float pierce_depth;    // m; a pellet goes through a thinner breakable
    float pierce_loss;     // share of its damage and poise that this costs
    uint32_t pistol;       // 1 is held in one hand
} heft_gun_def;

// The step's working state. Save it with the rest, but do not rely on its members.
typedef struct heft_gun_inner {
    heft_random random;
    heft_angles look, sway;
    float bob_phase, bob_size, reload_left;
    uint32_t pellets, burst_left, pressed, trigger, third_person, pistol;
} heft_gun_inner;

typedef struct heft_gun {
    heft_angles recoil;  // add it to the look to get the aim; roll is 0
    heft_transform pose; // of the grip, in the frame of the eye as it aims
    float kick;          // m
    float sights;        // 0 to 1
    float raised;        // 0 away to 1 in view
    float cooldown;      // s until it can fire
    float since_shot;    // s, up to a minute
    uint32_t burst;      // shots since the pattern last started
    heft_gun_inner inner;

    uint32_t spent;        // rounds gone from the magazine; the def's `magazine` less this are left
    uint32_t reloading;    // 1 during a reload
    float reload_progress; // 0 to 1 through it
} heft_gun;

typedef struct heft_gun_input {
    heft_vec3 eye;    // where rays start
    heft_angles look; // without recoil; roll is not used
    float pace;       // m/s on foot, for the bob
    uint32_t out;     // while it is false, nothing fires and the recoil goes on decaying
    uint32_t trigger;
    uint32_t sights;

    uint32_t reload;      // starts a reload, unless the magazine is full; putting it away ends one
    uint32_t most_rounds; // that this step may fire, for a host that counts its own; 0 for any
    heft_transform hand;  // of the grip in third person, for the muzzle; all zero to go by `pose`
    uint32_t cancel;      // ends a burst and forgets a kept press
    uint32_t no_reload;   // ends a reload, and lets none start
} heft_gun_input;

HEFT_API heft_gun_def heft_gun_default_def(void);
HEFT_API heft_status heft_gun_init(heft_gun *gun, uint64_t seed);
HEFT_API heft_status heft_gun_step(heft_gun *gun, const heft_gun_def *def,
                                   const heft_gun_input *input, const heft_context *context);

// Call with the player's own turn of the look, before applying it. What opposes the recoil is taken
// off both, so that the aim moves as asked and the recovery does not undo the pull.
HEFT_API heft_status heft_gun_absorb(heft_gun *gun, heft_angles *turn);

// `look` with the recoil, kept short of straight up and down. `look` itself when `gun` is null.
HEFT_API heft_angles heft_gun_aim(const heft_gun *gun, heft_angles look);

// Puts the gun in a motion's hands. `eye` is the input's, turned along the aim. In third
// person the body shoulders it instead.
HEFT_API void heft_gun_motion(const heft_gun *gun, heft_transform eye, bool sights,
                              heft_motion *motion);

#endif
