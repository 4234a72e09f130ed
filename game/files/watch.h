// Notices that a file has changed on disk.
#ifndef GAME_FILES_WATCH_H
#define GAME_FILES_WATCH_H

#include <stdbool.h>
#include <stdint.h>

typedef struct watch {
    const char *path;       // must outlive the watch; null watches nothing
    uint64_t known, latest; // stamps of the file when last reported, and when last polled
} watch;

watch watch_start(const char *path);

// True once for each change, at the second poll that sees it, so that a file is not read while an
// editor is still writing it. A missing file is no change. Poll a few times a second.
bool watch_poll(watch *w);

#endif
