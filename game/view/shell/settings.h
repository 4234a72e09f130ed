// What the pause menu sets. None of it reaches the simulation, so none of it changes a recording.
#ifndef GAME_VIEW_SHELL_SETTINGS_H
#define GAME_VIEW_SHELL_SETTINGS_H

#include "base/failure.h"
#include "view/shell/bindings.h"

#include <heft/field.h>

// The other values of `quality` are a render_quality plus 1.
#define QUALITY_AUTOMATIC 0

typedef struct settings {
    float mouse_sensitivity, pad_sensitivity; // 1 is the usual
    uint32_t invert_look;
    float field_of_view;            // rad, vertical
    uint32_t shake, rumble, volume; // %
    uint32_t full_screen, quality, show_controls;
    bindings bindings;
} settings;

// Every field but the bindings. A field's `meaning` is its title in the menu.
extern const heft_section settings_section;

settings settings_default(void);
bool settings_equal(const settings *a, const settings *b);

// heft/settings.json in the user's settings folder, to be freed; null for a user with no home.
char *settings_path(void);

// A file that is not there gives the defaults. So does a bad one, along with the error.
bool settings_load(settings *out, const char *path, failure *error);

// Makes the folder when it is missing. A file that does not load is first moved aside, to
// PATH.bad or the first free PATH.bad2 and so on, so that nothing of the user's is lost.
bool settings_save(const settings *values, const char *path, failure *error);

#endif
