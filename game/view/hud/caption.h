// Text in which a control's name in braces, such as "Press {jump}", is drawn as its key.
#ifndef GAME_VIEW_HUD_CAPTION_H
#define GAME_VIEW_HUD_CAPTION_H

#include "view/hud/canvas.h"

// From CONTROL_JUMP to CONTROL_SHOULDER they are in the order of the heft_button bits.
typedef enum control {
    CONTROL_MOVE,
    CONTROL_LOOK,
    CONTROL_JUMP,
    CONTROL_ROLL,
    CONTROL_SPRINT,
    CONTROL_AIM,
    CONTROL_FIRE,
    CONTROL_BOW,
    CONTROL_GUN,
    CONTROL_CROUCH,
    CONTROL_HEAVY,
    CONTROL_LOCK,
    CONTROL_RELOAD,
    CONTROL_SHOULDER,
    CONTROL_MENU,
    CONTROL_CONFIRM,
    CONTROL_COUNT,
} control;

typedef enum cap_shape {
    CAP_KEY,
    CAP_PAD, // a pad's button or stick
    CAP_MOUSE,
    CAP_MOUSE_LEFT,
    CAP_MOUSE_RIGHT,
} cap_shape;

typedef struct cap {
    cap_shape shape;
    char label[32]; // of a key or a pad's button
} cap;

// What each control is bound to on the device in use.
typedef struct cap_set {
    cap caps[CONTROL_COUNT];
} cap_set;

// The default keyboard and mouse.
extern const cap_set cap_set_default;

// A cap that suits text of `size`, starting at `at.x` and centred on `at.y`. Both return its width.
float cap_draw(canvas *c, heft_vec2 at, float size, const cap *key);
float cap_measure(const canvas *c, float size, const cap *key);

// A word with the spaces after it, a control, or a line break.
typedef struct caption_piece {
    char word[96];
    control control; // CONTROL_COUNT in a word
    bool ends_line;
} caption_piece;

// Reads one piece and moves past it; false at the end. Braces round anything else stay text.
bool caption_read(const char **text, bool with_controls, caption_piece *piece);

typedef struct caption {
    const char *text;
    canvas_type type;
    const cap_set *caps; // null leaves every brace as text
    float width;         // lines wrap at this
} caption;

// Its top is at `at.y`, and each line is aligned on `at.x`. Lines after the sixth are left out.
void caption_draw(canvas *c, heft_vec2 at, const caption *words);
heft_vec2 caption_measure(const canvas *c, const caption *words);

#endif
