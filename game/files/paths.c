#include "files/paths.h"

#include "base/memory.h"

#include <dirent.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_name(const char *path) {
    const char *name = path;
    for (const char *c = path; *c; c++) {
        name = *c == '/' || *c == '\\' ? c + 1 : name;
    }
    return name;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot + 1 : "";
}

bool path_has_extension(const char *path, const char *extension) {
    return strcasecmp(path_extension(path), extension) == 0;
}

char *path_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *path = memory_take(size, 1);
    va_start(arguments, format);
    vsnprintf(path, size, format, arguments);
    va_end(arguments);
    return path;
}

// With its last slash.
static int folder_size(const char *file) {
    const char *slash = strrchr(file, '/');
    return slash ? (int)(slash - file) + 1 : 0;
}

char *path_sibling(const char *file, const char *name) {
    return path_format("%.*s%s", folder_size(file), file, name);
}

// Respells the last name of `path`, which starts at `name`, as its folder has it.
static bool match_case(const char *path, char *name) {
    char *folder_path = path_format("%.*s.", (int)(name - path), path);
    DIR *folder = opendir(folder_path);
    free(folder_path);
    if (!folder) {
        return false;
    }
    const struct dirent *entry = readdir(folder);
    while (entry && strcasecmp(entry->d_name, name) != 0) {
        entry = readdir(folder);
    }
    if (entry) {
        memcpy(name, entry->d_name, strlen(name) + 1);
    }
    closedir(folder);
    return entry != NULL;
}

static void take_as_windows(char *path, char *name) {
    for (char *c = strchr(name, '\\'); c; c = strchr(c, '\\')) {
        *c = '/';
    }
    for (bool found = true; name && found;) {
        char *slash = strchr(name, '/');
        if (slash) {
            *slash = '\0';
        }
        found = !*name || access(path, F_OK) == 0 || match_case(path, name);
        if (slash) {
            *slash = '/';
        }
        name = slash ? slash + 1 : NULL;
    }
}

char *path_beside(const char *file, const char *reference) {
    const int folder = *reference == '/' ? 0 : folder_size(file);
    char *path = path_format("%.*s%s", folder, file, reference);
    if (access(path, F_OK) != 0) {
        take_as_windows(path, path + folder);
    }
    return path;
}

// Free of links and dots, and ending in a slash. Null when it does not exist.
static char *real_folder(const char *file) {
    char *folder = path_sibling(file, ".");
    char *real = realpath(folder, NULL);
    char *result = real ? path_format("%s%s", real, real[1] ? "/" : "") : NULL;
    free(folder);
    free(real);
    return result;
}

static char *join_folders(const char *from, const char *to, const char *name) {
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    char *way = path_format("%s%s", to + shared, name);
    for (const char *c = strchr(from + shared, '/'); c; c = strchr(c + 1, '/')) {
        char *longer = path_format("../%s", way);
        free(way);
        way = longer;
    }
    return way;
}

char *path_relative(const char *file, const char *target) {
    char *from = file ? real_folder(file) : NULL;
    char *to = real_folder(target);
    const char *name = target + folder_size(target);
    char *way = from && to ? join_folders(from, to, name)
                           : path_format("%s%s", to ? to : "", to ? name : target);
    free(from);
    free(to);
    return way;
}

bool path_is_file(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

bool path_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    if (!a || !b) {
        return false;
    }
    if (stat(a, &first) == 0 && stat(b, &second) == 0) {
        return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
    }
    char *whole[] = {path_relative(NULL, a), path_relative(NULL, b)};
    const bool same = strcmp(whole[0], whole[1]) == 0;
    free(whole[0]);
    free(whole[1]);
    return same;
}
