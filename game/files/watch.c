#include "files/watch.h"

#include <heft/base.h>

#include <sys/stat.h>

// 0 for a missing file. The inode shows a file replaced by one of the same size and time.
static uint64_t stamp(const char *path) {
    struct stat facts;
    if (!path || stat(path, &facts) != 0) {
        return 0;
    }
    const int64_t parts[] = {(int64_t)facts.st_ino, facts.st_size,        facts.st_mtim.tv_sec,
                             facts.st_mtim.tv_nsec, facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec};
    return heft_hash(0, parts, sizeof parts) | 1;
}

watch watch_start(const char *path) {
    const uint64_t now = stamp(path);
    return (watch){path, now, now};
}

bool watch_poll(watch *w) {
    const uint64_t now = stamp(w->path);
    const bool changed = now != 0 && now == w->latest && now != w->known;
    w->latest = now;
    if (changed) {
        w->known = now;
    }
    return changed;
}
