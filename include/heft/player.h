// A whole player: the motor, climbing, the camera, the weapons and the shake, and the rules for
// what may interrupt what. Feed it buttons and a look; read its members and its events.
//
// Its tuning holds its weapons and any abilities of your own. For a hero that differs more, copy
// src/player, which uses only the public headers.
#ifndef HEFT_PLAYER_H
#define HEFT_PLAYER_H

#include "motion.h"
#include "tuning.h"

typedef enum heft_button {
    HEFT_BUTTON_JUMP = 1 << 0, // also climbs
    HEFT_BUTTON_ROLL = 1 << 1,
    HEFT_BUTTON_SPRINT = 1 << 2,
    HEFT_BUTTON_AIM = 1 << 3,    // raises the axe, or the gun's sights
    HEFT_BUTTON_FIRE = 1 << 4,   // throws while aiming, swings, recalls, draws or shoots
    HEFT_BUTTON_BOW = 1 << 5,    // takes it out, or puts it away
    HEFT_BUTTON_GUN = 1 << 6,    // likewise
    HEFT_BUTTON_CROUCH = 1 << 7, // held; at an edge, drops to a hang
    HEFT_BUTTON_HEAVY = 1 << 8,  // held to charge; punches with the axe away
    HEFT_BUTTON_LOCK = 1 << 9,   // locks on to a target, or lets go
    HEFT_BUTTON_RELOAD = 1 << 10,
    HEFT_BUTTON_SHOULDER = 1 << 11, // swaps the camera's
    HEFT_BUTTON_OWN = 1 << 16, // from this bit up, the buttons are the host's, for its abilities
} heft_button;

// Each keeps within the camera's pitch limits.
typedef enum heft_look_mode {
    HEFT_LOOK_BY = 0, // `look` is a turn since the last step, as a mouse or stick gives
    HEFT_LOOK_TO = 1, // `look` is where to look, before recoil
    HEFT_LOOK_AT = 2, // the crosshair ends the step on `look_at`, before recoil
} heft_look_mode;

typedef struct heft_player_input {
    heft_vec2 move;     // right and forward; longer than 1 counts as 1
    uint32_t held;      // heft_button bits that are down now
    uint32_t pressed;   // bits that went down since the last step, in case they are up again
    uint32_t look_mode; // heft_look_mode
    heft_angles look;   // roll is not used
    heft_vec3 look_at;

    // Where the host's model has these, in the frame of heft_player_transform. Weapons leave from
    // them and return to them. Leave one all zero for a built-in place; in any other, a zero
    // rotation is none.
    heft_transform local_hands[2]; // grip frames, by heft_side
    heft_transform local_back;     // of the axe's grip while it is stowed

    // What the host decides in this step. The masks hold heft_activity and HEFT_ACTIVITY_OWN bits.
    uint32_t select;  // 1 takes `weapon` in hand, if the rules allow
    uint32_t weapon;  // a HEFT_WEAPON_NUMBER
    uint64_t forbid;  // these do not start; a stagger is forbidden until the next step
    uint64_t cancel;  // these end now, and do not start
    uint64_t start;   // these abilities start with no button, if their rules allow
    heft_vec3 facing; // the way for the body to face, in the world; zero leaves it to the player
    uint32_t camera;  // heft_camera_override; it goes before an ability's
} heft_player_input;

// The step's working state. Save it with the rest, but do not rely on its members.
typedef struct heft_player_inner {
    uint64_t forbidden;       // by the host, in the last step
    uint32_t held, look_mode; // of the last step
    uint32_t intended;        // the heft_activity bits that only the input shows
    uint32_t cancelled;       // heft_activity bits that the weapons' next step must give up
    uint32_t chosen[3];       // by heft_weapon: the index of the one that comes to hand
    uint32_t blows;           // taken since the last step, to tell their events apart
    float focus;              // follows the bow's charge up, and eases back, for the zoom
    uint32_t taken;           // buttons that are still down from a press that an ability took
    uint32_t attacking;       // likewise, that the melee took
    uint32_t kept;            // buttons whose press waits for a strike or a roll to end
    float kept_left;          // s for which it still does
    uint32_t unused;          // 0
} heft_player_inner;

typedef struct heft_player {
    heft_motor motor;
    heft_climb climb;
    heft_axe axe;
    heft_bow bow;
    heft_camera camera;
    heft_gun gun;
    heft_shake shake;
    heft_vitals vitals;

    heft_angles look; // without recoil
    heft_angles aim;  // with recoil and tilt: the crosshair is its ray from `camera.eye`
    heft_vec3 target; // the point under the crosshair, while a weapon is aimed or thrown
    heft_vec3 knock;  // the direction of the last blow taken
    uint32_t stance;  // heft_weapon
    uint32_t aiming;  // 1 while the axe is raised or the gun's sights are
    float stowed;     // 0 with the axe's place in the hand, to 1 with it on the back
    uint32_t weapon;  // the HEFT_WEAPON_NUMBER of what is in hand
    heft_player_inner inner;

    uint64_t tick; // steps so far
    heft_melee melee;
    heft_abilities abilities;
    // Those of the loadout. All bows share `bow`, and so one quiver.
    heft_axe extra_axes[HEFT_MAX_EXTRA_WEAPONS];
    heft_gun extra_guns[HEFT_MAX_EXTRA_WEAPONS];
} heft_player;

// What a frame is drawn from.
typedef struct heft_view_input {
    float blend;         // 0 at the earlier step to 1 at the later
    heft_angles turn;    // the mouse's turn that no step has had yet
    float aspect;        // width over height; 0 for 16:9
    float field_of_view; // rad, vertical, of the user's choice; 0 for the tuning's
} heft_view_input;

typedef struct heft_view {
    heft_transform camera; // looks along -Z, with the shake in it
    heft_angles aim;       // without the shake
    heft_angles shake;     // scaled by camera.shake_scale
    float field_of_view;   // rad, vertical, with any zoom
    float near_plane;      // m; up to this the view is outside geometry
    float reticle;         // 0 to 1, its opacity
    float opacity;         // 0 to 1, of the character
    float first_person;    // 0 to 1, how far the camera has gone into the head
} heft_view;

// Standing at `feet`, whole, with its first axe in hand if it has one. The seed drives recoil and
// shake.
HEFT_API heft_status heft_player_init(heft_player *player, const heft_tuning *tuning,
                                      heft_vec3 feet, float yaw, uint64_t seed);

// Moves it to `feet`, at rest and looking along `yaw`. It keeps its health and its weapons.
HEFT_API heft_status heft_player_teleport(heft_player *player, heft_vec3 feet, float yaw);

// A dead player only looks about and falls; start it again with heft_player_init.
HEFT_API heft_status heft_player_step(heft_player *player, const heft_tuning *tuning,
                                      const heft_player_input *input, const heft_context *context);

// Deals a blow that travels along `direction`, which may be zero. Call it between steps; the
// context's `dt` is not used. Events: DODGE, PARRY or HURT. A blow that breaks the poise or kills
// goes on with STANCE if it puts a weapon away, LET_GO if it ends a climb, STAGGER, and DEATH if it
// kills.
HEFT_API heft_status heft_player_hurt(heft_player *player, const heft_tuning *tuning,
                                      heft_damage damage, heft_vec3 direction,
                                      const heft_context *context);

// The heft_activity and HEFT_ACTIVITY_OWN bits of all that is under way. 0 when `player` is null.
HEFT_API uint64_t heft_player_activities(const heft_player *player);

// A hash of what the player shows: its place, look, health, weapons and abilities. It is made from
// values, not from the struct's bytes, so releases that play alike agree on it. 0 for null.
HEFT_API uint64_t heft_player_hash(const heft_player *player);

// The feet and the facing. The origin when `player` is null.
HEFT_API heft_transform heft_player_transform(const heft_player *player);

// What the body is doing, for heft_animator or for the host's own clips. Zero for a null argument.
HEFT_API heft_motion heft_player_motion(const heft_player *player, const heft_tuning *tuning);

// The camera for a frame drawn between two steps, kept out of geometry. It changes no state, and
// does not use the context's `dt`. With no blending, pass the same player twice.
HEFT_API heft_status heft_player_view(const heft_player *before, const heft_player *after,
                                      const heft_tuning *tuning, const heft_view_input *input,
                                      const heft_context *context, heft_view *view);

#endif
