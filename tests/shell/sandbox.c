#include "shell/sandbox.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int sandbox_enter(void **state) {
    char folder[PATH_MAX];
    if (scratch_enter(state) != 0 || !getcwd(folder, sizeof folder)) {
        return -1;
    }
    scratch_write("yard.json", YARD);
    return setenv("XDG_CONFIG_HOME", folder, 1) | setenv("SDL_AUDIODRIVER", "dummy", 1) |
           setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", 1);
}

bool sandbox_holds(const char *path, const char *text) {
    char *whole = access(path, F_OK) == 0 ? scratch_read(path, NULL) : NULL;
    const bool found = whole && strstr(whole, text);
    free(whole);
    return found;
}
