// What the HUD's files share.
#ifndef GAME_VIEW_HUD_PARTS_H
#define GAME_VIEW_HUD_PARTS_H

#include "sim/sim.h"
#include "view/hud/hud.h"

#define HUD_MARGIN 28.0f // points from the edges
#define HUD_MOST_NUMBERS 32
#define HUD_LOW_HEALTH 0.3f  // of the whole
#define HUD_LONG_AGO 1000.0f // s

typedef struct hud_number {
    heft_vec3 at;
    float damage;
    uint32_t object;
    float age;       // s since its first hit
    float since_hit; // s since its last
    float drift;     // -1 to 1, sideways
    bool critical;
} hud_number;

typedef struct hud_prompt {
    const char *of_zone;     // that the player is in, or null
    uint32_t named, awaited; // bits by control: those that it names, and those not used yet
    float obeyed_time;       // s
    const char *shown;       // stays while it fades out
    float fade;              // 0 to 1
} hud_prompt;

// What the HUD remembers of the ticks so far. Ages are in seconds.
typedef struct hud_memory {
    hud_number numbers[HUD_MOST_NUMBERS]; // a ring
    uint32_t number_count;                // ever
    LIST(float) enemy_trails;             // a bar's pale tail: the share of health a moment ago
    float player_trail;
    float hit_age, hurt_age, checkpoint_age, respawn_age, title_age;
    uint32_t hit_colour;
    hud_prompt prompt;
} hud_memory;

// One frame's drawing.
typedef struct hud_scene {
    canvas *canvas;
    heft_vec2 size; // points
    const sim *sim;
    const hud_memory *memory;
    const hud_frame *frame;
    const cap_set *caps;
} hud_scene;

// How far through a life of `duration` something of this age is still to go: 1 down to 0.
static inline float hud_remaining(float age, float duration) {
    return heft_clamp(1 - age / duration, 0, 1);
}

// Comes in over `fade`, and is gone at `duration`.
static inline float hud_in_and_out(float age, float fade, float duration) {
    return heft_ease(age / fade) * heft_ease((duration - age) / fade);
}

float hud_player_health(const sim *s); // its share

// `trail` is the share that the bar had a moment ago.
void hud_draw_bar(canvas *c, canvas_box box, float share, float trail, uint32_t colour);

// A line with a diamond in its middle, which fades toward its ends.
void hud_draw_flourish(canvas *c, heft_vec2 centre, float reach, uint32_t colour);

// Minutes and seconds, with tenths if asked.
void hud_format_time(char *text, size_t size, double seconds, bool tenths);

void hud_follow_prompt(hud_prompt *prompt, const sim *s, float dt);

void hud_draw_markers(const hud_scene *scene); // over things in the world
void hud_draw_reticle(const hud_scene *scene);
void hud_draw_status(const hud_scene *scene); // the corners
void hud_draw_controls(const hud_scene *scene);
void hud_draw_prompt(const hud_scene *scene);
void hud_draw_banners(const hud_scene *scene);
void hud_draw_outcome(const hud_scene *scene); // death and victory

#endif
