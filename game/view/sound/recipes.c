#include "view/sound/recipes.h"

// clang-format off
// A struck partial that rings; a tone that drops; a burst of noise; noise that swells and moves.
#define RING(gain_, hz, time) {WAVE_SINE, gain_, hz, 0, 0.001f, time, 1, 0, 0, 0, 0}
#define DROP(gain_, hz, end, time) {WAVE_SINE, gain_, hz, end, 0.001f, time, 1, 0, 0, 0, 0}
#define BURST(gain_, hz, end, time, q) {WAVE_NOISE, gain_, hz, end, 0.001f, time, q, 0, 0, 0, 0}
#define SWELL(gain_, hz, end, rise, time, q, wait) \
    {WAVE_NOISE, gain_, hz, end, rise, time, q, 0, wait, 0, 0}
// Many small sounds, scattered in time and pitch.
#define GRAINS(wave_, gain_, hz, time, q, count, over) \
    {wave_, gain_, hz, 0, 0.001f, time, q, 0, 0.01f, count, over}
#define NOTE(gain_, hz, end, rise, time, wait) {WAVE_SINE, gain_, hz, end, rise, time, 1, 0, wait, 0, 0}
// A voice or a horn, with one formant.
#define CALL(gain_, hz, end, rise, time, formant, q, wait) \
    {WAVE_BUZZ, gain_, hz, end, rise, time, q, formant, wait, 0, 0}

const recipe cue_recipes[CUE_COUNT] = {
    [CUE_JUMP] = {0.08f, 0, {SWELL(0.09f, 500, 1100, 0.04f, 0.05f, 1.2f, 0), DROP(0.12f, 130, 90, 0.03f)}},
    [CUE_ROLL] = {0.08f, 0.1f, {SWELL(0.11f, 900, 450, 0.09f, 0.12f, 0.9f, 0),
                                NOTE(0.22f, 110, 60, 0.004f, 0.05f, 0.17f),
                                GRAINS(WAVE_NOISE, 0.05f, 2400, 0.012f, 2, 6, 0.4f)}},
    [CUE_CLOTH] = {0.15f, 0, {SWELL(0.09f, 1300, 800, 0.04f, 0.07f, 0.9f, 0),
                              GRAINS(WAVE_NOISE, 0.04f, 3000, 0.01f, 2, 4, 0.2f)}},
    [CUE_THUD] = {0.08f, 0.15f, {DROP(0.42f, 115, 50, 0.06f), BURST(0.16f, 420, 200, 0.05f, 0.8f)}},
    [CUE_THROW] = {0.05f, 0.2f, {SWELL(0.3f, 1500, 380, 0.02f, 0.09f, 1.8f, 0),
                                 SWELL(0.18f, 240, 130, 0.02f, 0.08f, 1.5f, 0)}},
    [CUE_SWING] = {0.08f, 0.15f, {SWELL(0.24f, 300, 1100, 0.14f, 0.05f, 2.2f, 0.04f),
                                  SWELL(0.1f, 140, 260, 0.14f, 0.06f, 1.5f, 0.04f)}},
    [CUE_RECALL] = {0.01f, 0.7f, {NOTE(0.1f, 587, 880, 0.03f, 0.16f, 0), NOTE(0.06f, 1175, 1760, 0.05f, 0.15f, 0),
                                  NOTE(0.14f, 73, 110, 0.04f, 0.2f, 0),
                                  SWELL(0.04f, 3000, 7000, 0.1f, 0.15f, 4, 0)}},
    [CUE_TEAR] = {0.1f, 0.3f, {BURST(0.22f, 700, 1900, 0.04f, 1.2f), DROP(0.25f, 100, 190, 0.035f),
                               GRAINS(WAVE_NOISE, 0.14f, 1700, 0.008f, 3, 6, 0.14f)}},
    [CUE_CATCH] = {0.03f, 0.45f, {DROP(0.75f, 150, 52, 0.07f), BURST(0.38f, 1300, 600, 0.022f, 0.8f),
                                  BURST(0.2f, 300, 180, 0.06f, 1), RING(0.07f, 1760, 0.22f),
                                  RING(0.04f, 2651, 0.16f), RING(0.025f, 4390, 0.1f)}},
    [CUE_QUIVER] = {0.1f, 0.1f, {CALL(0.16f, 42, 34, 0.005f, 0.11f, 520, 4, 0.01f)}},
    [CUE_DRAW] = {0.06f, 0.1f, {BURST(0.12f, 2100, 0, 0.008f, 4), SWELL(0.05f, 2400, 3600, 0.1f, 0.1f, 2, 0)}},
    [CUE_FULL_DRAW] = {0, 0.5f, {RING(0.08f, 1568, 0.1f), RING(0.04f, 3136, 0.06f), BURST(0.07f, 2600, 0, 0.006f, 3)}},
    [CUE_LOOSE] = {0.03f, 0.25f, {CALL(0.3f, 165, 128, 0.001f, 0.07f, 480, 1.2f, 0), DROP(0.3f, 190, 85, 0.03f),
                                  BURST(0.2f, 2000, 0, 0.01f, 1),
                                  SWELL(0.11f, 4200, 1700, 0.015f, 0.1f, 3, 0)}},
    [CUE_SHOT] = {0.04f, 0.8f, {BURST(0.3f, 3200, 1500, 0.011f, 0.5f), BURST(0.32f, 750, 300, 0.03f, 0.7f),
                                DROP(0.5f, 180, 55, 0.03f), BURST(0.05f, 400, 150, 0.14f, 0.7f),
                                SWELL(0.05f, 3800, 0, 0.001f, 0.008f, 6, 0.05f)}},
    [CUE_GEAR] = {0.05f, 0.1f, {SWELL(0.07f, 1100, 2200, 0.05f, 0.05f, 1, 0),
                                SWELL(0.15f, 1900, 0, 0.001f, 0.01f, 5, 0.09f),
                                SWELL(0.12f, 900, 0, 0.001f, 0.015f, 4, 0.15f)}},
    [CUE_HOP] = {0.1f, 0.05f, {SWELL(0.11f, 700, 1500, 0.08f, 0.07f, 1.1f, 0), DROP(0.14f, 150, 100, 0.03f),
                               GRAINS(WAVE_NOISE, 0.05f, 2800, 0.008f, 2, 4, 0.12f)}},
    [CUE_CHARGE] = {0.02f, 0.3f, {NOTE(0.12f, 70, 140, 0.3f, 0.15f, 0), SWELL(0.08f, 400, 1600, 0.3f, 0.12f, 3, 0)}},
    [CUE_MAGAZINE_OUT] = {0.04f, 0.1f, {BURST(0.2f, 2300, 0, 0.008f, 5),
                                        SWELL(0.08f, 1500, 800, 0.03f, 0.05f, 2, 0.05f)}},
    [CUE_MAGAZINE_IN] = {0.04f, 0.15f, {BURST(0.22f, 900, 0, 0.014f, 3), DROP(0.16f, 220, 140, 0.02f),
                                        SWELL(0.2f, 2600, 0, 0.001f, 0.01f, 5, 0.1f)}},
    [CUE_DRY_FIRE] = {0.03f, 0.05f, {BURST(0.22f, 3100, 0, 0.008f, 5), RING(0.07f, 1250, 0.02f)}},
    [CUE_LOCK] = {0, 0.1f, {RING(0.06f, 1319, 0.04f), NOTE(0.05f, 1976, 0, 0.001f, 0.04f, 0.04f)}},
    [CUE_PARRY] = {0.05f, 0.6f, {BURST(0.3f, 2800, 1400, 0.012f, 1), RING(0.16f, 930, 0.2f),
                                 RING(0.1f, 2210, 0.14f), DROP(0.3f, 170, 80, 0.04f)}},
    [CUE_COLLAPSE] = {0.1f, 0.7f, {SWELL(0.35f, 130, 60, 0.15f, 0.5f, 0.8f, 0), NOTE(0.25f, 58, 38, 0.08f, 0.4f, 0),
                                   GRAINS(WAVE_NOISE, 0.14f, 700, 0.03f, 1.5f, 12, 0.9f)}},
    [CUE_CRITICAL] = {0.01f, 0.5f, {RING(0.13f, 2093, 0.1f), NOTE(0.11f, 3136, 0, 0.001f, 0.13f, 0.04f)}},
    [CUE_HURT] = {0.06f, 0.2f, {DROP(0.65f, 120, 42, 0.09f), BURST(0.3f, 600, 220, 0.05f, 0.8f),
                                CALL(0.2f, 165, 110, 0.02f, 0.08f, 680, 3, 0.03f),
                                CALL(0.12f, 165, 110, 0.02f, 0.07f, 1150, 4, 0.03f)}},
    [CUE_STAGGER] = {0.06f, 0.3f, {DROP(0.3f, 240, 70, 0.1f), SWELL(0.1f, 1500, 500, 0.02f, 0.12f, 1, 0),
                                   GRAINS(WAVE_NOISE, 0.1f, 700, 0.02f, 4, 4, 0.35f)}},
    [CUE_DODGE] = {0.03f, 0.6f, {SWELL(0.14f, 4500, 1500, 0.02f, 0.09f, 3, 0), NOTE(0.06f, 1319, 1976, 0.01f, 0.1f, 0)}},
    [CUE_DEATH] = {0, 0.9f, {DROP(0.5f, 90, 35, 0.35f), CALL(0.14f, 147, 0, 0.1f, 0.5f, 400, 1, 0.1f),
                             CALL(0.14f, 139, 0, 0.1f, 0.5f, 380, 1, 0.55f), CALL(0.16f, 110, 0, 0.1f, 0.8f, 330, 1, 1)}},
    [CUE_GROWL] = {0.08f, 0.4f, {CALL(0.36f, 58, 92, 0.22f, 0.16f, 480, 2.5f, 0), CALL(0.3f, 61, 95, 0.22f, 0.15f, 900, 4, 0),
                                 SWELL(0.09f, 500, 950, 0.2f, 0.15f, 2, 0)}},
    [CUE_BRUTE_STAGGER] = {0.1f, 0.4f, {CALL(0.36f, 115, 66, 0.02f, 0.14f, 560, 2.5f, 0.02f),
                                        CALL(0.25f, 119, 69, 0.02f, 0.12f, 1000, 4, 0.02f), DROP(0.3f, 200, 60, 0.08f)}},
    [CUE_BRUTE_DEATH] = {0.06f, 0.6f, {CALL(0.36f, 105, 40, 0.05f, 0.36f, 480, 2.5f, 0), CALL(0.24f, 109, 42, 0.05f, 0.3f, 850, 4, 0),
                                       NOTE(0.55f, 85, 38, 0.004f, 0.13f, 0.65f),
                                       SWELL(0.18f, 320, 140, 0.004f, 0.1f, 0.8f, 0.65f)}},
    [CUE_GATE] = {0.03f, 0.7f, {DROP(0.45f, 90, 45, 0.12f), SWELL(0.24f, 110, 70, 0.3f, 0.7f, 1.5f, 0),
                                CALL(0.12f, 21, 17, 0.2f, 0.7f, 420, 3, 0.05f),
                                GRAINS(WAVE_NOISE, 0.09f, 1500, 0.02f, 12, 18, 1.7f)}},
    [CUE_CHECKPOINT] = {0, 0.9f, {NOTE(0.13f, 587.3f, 0, 0.004f, 0.3f, 0), NOTE(0.12f, 880, 0, 0.004f, 0.35f, 0.11f),
                                  NOTE(0.1f, 1174.7f, 0, 0.004f, 0.5f, 0.22f), NOTE(0.025f, 3524, 0, 0.004f, 0.2f, 0.22f)}},
    [CUE_RESPAWN] = {0, 0.8f, {NOTE(0.08f, 293.7f, 587.3f, 0.12f, 0.14f, 0), SWELL(0.04f, 1200, 5000, 0.15f, 0.14f, 3, 0)}},
    [CUE_VICTORY] = {0, 0.9f, {CALL(0.14f, 293.7f, 0, 0.03f, 0.16f, 800, 0.9f, 0), CALL(0.14f, 370, 0, 0.03f, 0.16f, 900, 0.9f, 0.18f),
                               CALL(0.14f, 440, 0, 0.03f, 0.16f, 1000, 0.9f, 0.36f), CALL(0.12f, 587.3f, 0, 0.05f, 0.9f, 1200, 0.9f, 0.6f),
                               CALL(0.09f, 440, 0, 0.06f, 0.9f, 1000, 0.9f, 0.6f), CALL(0.09f, 370, 0, 0.06f, 0.9f, 900, 0.9f, 0.6f),
                               CALL(0.12f, 146.8f, 0, 0.06f, 1, 400, 0.9f, 0.6f), NOTE(0.35f, 98, 73, 0.003f, 0.25f, 0.6f)}},
    [CUE_BIRD] = {0.18f, 1, {NOTE(0.008f, 3100, 4100, 0.02f, 0.02f, 0), NOTE(0.008f, 3300, 4400, 0.02f, 0.02f, 0.13f),
                             NOTE(0.006f, 4200, 2900, 0.03f, 0.04f, 0.28f)}},
};

const recipe impact_recipes[LEVEL_MATERIAL_COUNT] = {
    [LEVEL_STONE] = {0.1f, 0.5f, {BURST(0.42f, 2300, 1300, 0.02f, 0.9f), DROP(0.4f, 170, 85, 0.035f),
                                  RING(0.06f, 3100, 0.04f), GRAINS(WAVE_NOISE, 0.09f, 3200, 0.008f, 3, 6, 0.25f)}},
    [LEVEL_WOOD] = {0.1f, 0.4f, {DROP(0.36f, 235, 185, 0.05f), RING(0.34f, 520, 0.045f), RING(0.24f, 940, 0.03f),
                                 RING(0.12f, 1570, 0.018f), BURST(0.36f, 1500, 900, 0.014f, 1)}},
    [LEVEL_METAL] = {0.05f, 0.6f, {RING(0.2f, 612, 0.3f), RING(0.2f, 1489, 0.26f), RING(0.14f, 1503, 0.2f),
                                   RING(0.13f, 2770, 0.17f), RING(0.08f, 4310, 0.1f), BURST(0.26f, 4000, 0, 0.008f, 0.7f)}},
    [LEVEL_GLASS] = {0.08f, 0.5f, {RING(0.22f, 3350, 0.07f), RING(0.18f, 5170, 0.06f), RING(0.12f, 7630, 0.04f),
                                   BURST(0.22f, 6500, 0, 0.008f, 1)}},
    [LEVEL_FLESH] = {0.1f, 0.2f, {DROP(0.65f, 135, 55, 0.06f), BURST(0.3f, 520, 230, 0.045f, 1),
                                  BURST(0.13f, 1700, 800, 0.018f, 1.5f)}},
};

const recipe break_recipes[LEVEL_MATERIAL_COUNT] = {
    [LEVEL_STONE] = {0.08f, 0.7f, {DROP(0.6f, 105, 40, 0.12f), BURST(0.34f, 900, 220, 0.13f, 0.6f),
                                   GRAINS(WAVE_NOISE, 0.22f, 650, 0.022f, 3, 12, 0.7f),
                                   GRAINS(WAVE_NOISE, 0.08f, 2600, 0.01f, 2, 12, 0.9f)}},
    [LEVEL_WOOD] = {0.08f, 0.55f, {DROP(0.45f, 170, 75, 0.07f), BURST(0.36f, 1900, 700, 0.05f, 0.8f),
                                   GRAINS(WAVE_NOISE, 0.26f, 1800, 0.008f, 3, 10, 0.2f),
                                   GRAINS(WAVE_SINE, 0.2f, 430, 0.025f, 1, 10, 0.6f)}},
    [LEVEL_METAL] = {0.06f, 0.7f, {DROP(0.4f, 140, 70, 0.09f), BURST(0.26f, 2600, 1200, 0.07f, 1),
                                   RING(0.18f, 331, 0.4f), GRAINS(WAVE_SINE, 0.14f, 1250, 0.14f, 1, 12, 0.6f)}},
    [LEVEL_GLASS] = {0.06f, 0.7f, {BURST(0.32f, 5500, 3800, 0.07f, 0.8f), DROP(0.15f, 420, 240, 0.02f),
                                   GRAINS(WAVE_SINE, 0.12f, 4700, 0.045f, 1, 22, 0.8f),
                                   GRAINS(WAVE_NOISE, 0.08f, 8000, 0.012f, 3, 8, 0.5f)}},
    [LEVEL_FLESH] = {0.1f, 0.3f, {DROP(0.5f, 110, 45, 0.1f), BURST(0.3f, 480, 200, 0.1f, 1)}},
};

const recipe step_recipes[LEVEL_MATERIAL_COUNT] = {
    [LEVEL_STONE] = {0.15f, 0.15f, {DROP(0.1f, 125, 75, 0.022f), BURST(0.05f, 1200, 700, 0.018f, 0.9f),
                                    GRAINS(WAVE_NOISE, 0.018f, 3400, 0.007f, 2, 3, 0.06f)}},
    [LEVEL_WOOD] = {0.12f, 0.15f, {DROP(0.14f, 165, 120, 0.035f), RING(0.05f, 340, 0.025f), BURST(0.03f, 900, 0, 0.012f, 1)}},
    [LEVEL_METAL] = {0.08f, 0.25f, {DROP(0.09f, 140, 95, 0.025f), RING(0.04f, 520, 0.09f), RING(0.025f, 1310, 0.07f),
                                    BURST(0.03f, 2500, 0, 0.008f, 1)}},
    [LEVEL_GLASS] = {0.1f, 0.2f, {DROP(0.08f, 170, 120, 0.02f), RING(0.03f, 2300, 0.025f), BURST(0.03f, 4200, 0, 0.006f, 1)}},
    [LEVEL_FLESH] = {0.15f, 0, {DROP(0.11f, 100, 60, 0.03f), BURST(0.04f, 420, 0, 0.025f, 1)}},
};
// clang-format on
