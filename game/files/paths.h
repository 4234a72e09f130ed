// Paths that one file gives to another. Those that are returned are released with free.
#ifndef GAME_FILES_PATHS_H
#define GAME_FILES_PATHS_H

#include <stdbool.h>

// What follows the last slash or backslash.
const char *path_name(const char *path);

// What follows the last dot of the name, or "".
const char *path_extension(const char *path);

// In any letter case.
bool path_has_extension(const char *path, const char *extension);

char *path_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

// The path of `name` in the folder of `file`.
char *path_sibling(const char *file, const char *name);

// Where `reference` leads from the folder of `file`. When nothing is there, it is taken as Windows
// would take it: with backslashes as slashes, and in any letter case.
char *path_beside(const char *file, const char *reference);

// The way from the folder of `file` to `target`. With a null `file`, the absolute path.
char *path_relative(const char *file, const char *target);

bool path_is_file(const char *path); // and no folder, pipe or device

// Whether writing to one would write to the other. Neither need exist, and null is no file.
bool path_same_file(const char *a, const char *b);

#endif
