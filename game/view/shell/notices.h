// Short messages at the top of the window. Each also goes to standard error.
#ifndef GAME_VIEW_SHELL_NOTICES_H
#define GAME_VIEW_SHELL_NOTICES_H

#include "view/hud/canvas.h"

// A new message takes the place of the last one on its topic.
typedef enum notice_topic {
    NOTICE_TUNING,
    NOTICE_SAVING, // of the tuning
    NOTICE_LEVEL,
    NOTICE_RECORDING,
    NOTICE_PLAYBACK,
    NOTICE_SETTINGS,
    NOTICE_PAD,
    NOTICE_TOPIC_COUNT,
} notice_topic;

typedef enum notice_tone {
    NOTICE_NEWS,    // shown briefly
    NOTICE_WARNING, // shown for longer
    NOTICE_ERROR,   // shown until it is replaced
} notice_tone;

typedef struct notice {
    failure message;
    notice_tone tone;
    float time_left; // s
} notice;

// Zero shows nothing.
typedef struct notices {
    notice on[NOTICE_TOPIC_COUNT];
} notices;

void notices_post(notices *n, notice_topic topic, notice_tone tone, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void notices_advance(notices *n, float seconds);

// In a column from `top` down. `width` is the canvas's.
void notices_draw(const notices *n, canvas *c, float width, float top);

#endif
