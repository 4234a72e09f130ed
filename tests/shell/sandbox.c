#include "shell/sandbox.h"

#include "files/output.h"

#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[PATH_MAX];

int sandbox_enter(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/heft-shell-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        return -1;
    }
    sandbox_write("yard.json", YARD);
    return setenv("XDG_CONFIG_HOME", folder, 1) | setenv("SDL_AUDIODRIVER", "dummy", 1);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int sandbox_leave(void **state) {
    (void)state;
    return chdir("/") | nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void sandbox_write(const char *path, const char *text) {
    failure error;
    assert_true(output_write(path, text, strlen(text), &error));
}

bool sandbox_holds(const char *path, const char *text) {
    FILE *file = fopen(path, "r");
    if (!file) {
        return false;
    }
    char *whole = NULL;
    size_t capacity = 0;
    const bool found = getdelim(&whole, &capacity, '\0', file) > 0 && strstr(whole, text);
    free(whole);
    fclose(file);
    return found;
}
