#include "base/assets.h"

#include "base/memory.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

char *asset_path(const char *name) {
    char folder[PATH_MAX] = {0};
    char path[2 * PATH_MAX];
    char *slash =
        readlink("/proc/self/exe", folder, sizeof folder - 1) > 0 ? strrchr(folder, '/') : NULL;
    if (slash) {
        *slash = '\0';
        snprintf(path, sizeof path, "%s/../share/heft/assets/%s", folder, name);
    }
    if (!slash || access(path, F_OK) != 0) {
        snprintf(path, sizeof path, "%s/%s", HEFT_ASSET_FOLDER, name);
    }
    return memory_copy_text(path);
}
