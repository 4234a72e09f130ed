// Chooses and times a host's own clips from a heft_motion. The host samples them.
//
// Once: fill in a heft_clip_set, and measure each clip. On each tick: heft_clip_player_step, sample
// the clips that its two tracks name (see heft_humanoid_read), then heft_clip_player_animate.
#ifndef HEFT_CLIPS_H
#define HEFT_CLIPS_H

#include "animator.h"

// What a clip can stand in for. Numbers never change.
typedef enum heft_clip_slot {
    HEFT_CLIP_IDLE = 0,
    HEFT_CLIP_WALK = 1,
    HEFT_CLIP_RUN = 2,
    HEFT_CLIP_SPRINT = 3,
    HEFT_CLIP_JUMP = 4,
    HEFT_CLIP_FALL = 5,
    HEFT_CLIP_ROLL = 6,
    HEFT_CLIP_STAGGER = 7,
    HEFT_CLIP_LEAP = 8,
    HEFT_CLIP_HANG = 9,
    HEFT_CLIP_CLIMB = 10,
    HEFT_CLIP_MANTLE = 11,
    HEFT_CLIP_VAULT = 12,
    HEFT_CLIP_DEATH = 13,
    HEFT_CLIP_CROUCH = 14,
    HEFT_CLIP_CROUCH_WALK = 15,
    HEFT_CLIP_HOP = 16,
    HEFT_CLIP_SURFACE = 17,
    HEFT_CLIP_DROP = 18,

    // These play on the upper body.
    HEFT_CLIP_AIM = 19,
    HEFT_CLIP_THROW = 20,
    HEFT_CLIP_SWING = 21,
    HEFT_CLIP_REACH = 22,
    HEFT_CLIP_CATCH = 23,
    HEFT_CLIP_DRAW = 24,
    HEFT_CLIP_LOOSE = 25,
    HEFT_CLIP_GUN = 26,
    HEFT_CLIP_SLAM = 27, // the swing's clip plays while this has none
    HEFT_CLIP_BACKHAND = 28,
    HEFT_CLIP_THRUST = 29,
    HEFT_CLIP_PUNCH = 30,
    HEFT_CLIP_CHARGE = 31,
    HEFT_CLIP_HEAVY = 32,
    HEFT_CLIP_RELOAD = 33,

    HEFT_CLIP_ABILITY = 48, // and on, for a heft_motion's `ability` of 1 and on; the whole body
} heft_clip_slot;

#define HEFT_CLIP_SLOTS 64
#define HEFT_CLIP_SAMPLES 50

// A lower-case name such as "crouch_walk", or "unknown". Abilities are all "ability".
HEFT_API const char *heft_clip_slot_name(uint32_t slot);

// Times are in seconds of the clip.
typedef struct heft_clip {
    uint32_t number;      // the host's own for it, counted from 1; 0 leaves the slot procedural
    uint32_t root_motion; // 1 if the hips travel in it
    float from, to;       // the part that plays
    float event;          // the release, the strike, or the arrival of hands or feet; 0 for none
    float rate;           // multiplies its speed, unless the move sets the time; 0 for 1

    // Filled in by heft_clip_measure, in metres and in the clip's own frame.
    heft_vec3 start, travel; // of the hips
    heft_vec3 hands, feet;   // where they are at the event, or else at the end
    float speed;             // m/s that it covers the ground at, also if it runs on the spot
} heft_clip;

// Zero has no clips. Any number of characters can share one.
typedef struct heft_clip_set {
    heft_clip clips[HEFT_CLIP_SLOTS]; // by heft_clip_slot
} heft_clip_set;

// The time at which heft_clip_measure wants a sample, for `index` below HEFT_CLIP_SAMPLES.
HEFT_API float heft_clip_sample_time(const heft_clip *clip, uint32_t index);

// HEFT_ERROR_RANGE unless `from`, `event` and `to` are in that order.
HEFT_API heft_status heft_clip_measure(heft_clip *clip, const heft_rig *rig,
                                       const heft_pose samples[HEFT_CLIP_SAMPLES]);

// The seconds that a clip plays before its event, or 0 if it has none. Make this the axe's release
// time, and the axe leaves when the clip lets go of it.
HEFT_API float heft_clip_event_delay(const heft_clip *clip);

typedef struct heft_clip_track {
    uint32_t number; // of the clip to sample; 0 while none plays
    uint32_t slot;   // its heft_clip_slot
    float time;      // s into the clip
    heft_vec3 start; // the character's feet when it began
} heft_clip_track;

// Start it at zero.
typedef struct heft_clip_player {
    heft_clip_track body, arms;
} heft_clip_player;

// Gaits play by the distance covered, moves and actions by their progress, and the rest by `dt`.
HEFT_API heft_status heft_clip_player_step(heft_clip_player *player, const heft_clip_set *set,
                                           const heft_motion *motion, float dt);

// Takes the place of heft_animator_step. `body` and `arms` are the tracks' samples; that of a track
// with no clip is not read. Root motion is bent onto the ledge in a climb, and else taken out.
HEFT_API heft_status heft_clip_player_animate(const heft_clip_player *player,
                                              const heft_clip_set *set, const heft_pose *body,
                                              const heft_pose *arms, heft_animator *animator,
                                              const heft_animator_def *def,
                                              const heft_motion *motion,
                                              const heft_context *context);

#endif
