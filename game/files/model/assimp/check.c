#include "files/model/assimp/assimp.h"

#include "files/paths.h"

#include <string.h>

#define STL_HEADER_SIZE 84
#define STL_TRIANGLE_SIZE 50
#define MOST_PLY_PROPERTIES 256

static uint64_t read_unsigned(const char *bytes, size_t size, bool big_endian) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | (uint8_t)bytes[big_endian ? i : size - 1 - i];
    }
    return value;
}

static bool check_size(const input *file, uint64_t promised, failure *error) {
    return file->size >= promised ||
           FAIL(error, "the file is cut short: it has %zu of its %llu bytes", file->size,
                (unsigned long long)promised);
}

static bool check_stl(input *file, failure *error) {
    const bool text = !memchr(file->bytes, '\0', file->size) && strstr(file->bytes, "solid");
    if (text) {
        const char *end = NULL;
        for (const char *c = file->bytes; (c = strstr(c, "endsolid")); c++) {
            end = c;
        }
        return (end && !strstr(end, "vertex ")) ||
               FAIL(error, "the file is cut short: it has no closing \"endsolid\"");
    }
    if (file->size < STL_HEADER_SIZE) {
        return FAIL(error, "it does not start with an STL file's header");
    }
    const uint64_t triangles = read_unsigned(file->bytes + STL_HEADER_SIZE - 4, 4, false);
    const uint64_t promised = STL_HEADER_SIZE + triangles * STL_TRIANGLE_SIZE;
    const bool whole = check_size(file, promised, error);
    file->size = whole ? promised : file->size; // some exporters pad the end
    return whole;
}

typedef struct ply_property {
    size_t count_size; // bytes of a list's length; 0 for a single value
    size_t size;
} ply_property;

// Steps over a PLY file's body as its header describes it.
typedef struct ply_walk {
    const char *at, *end;
    bool text, big_endian;
    uint64_t items; // of the element being described
    ply_property properties[MOST_PLY_PROPERTIES];
    size_t property_count;
} ply_walk;

static size_t ply_type_size(const char *type) {
    if (strstr(type, "char") || strchr(type, '8')) {
        return 1;
    }
    if (strstr(type, "short") || strstr(type, "16")) {
        return 2;
    }
    return strstr(type, "double") || strstr(type, "64") ? 8 : 4;
}

// Passes one value, which it also gives if it is a whole number.
static bool pass_ply_value(ply_walk *w, size_t size, uint64_t *value) {
    if (w->text) {
        w->at += strspn(w->at, " \t\r\n");
        size = strcspn(w->at, " \t\r\n");
    }
    if (size == 0 || size > (size_t)(w->end - w->at)) {
        return false;
    }
    *value = w->text ? strtoull(w->at, NULL, 10) : read_unsigned(w->at, size, w->big_endian);
    w->at += size;
    return true;
}

static bool pass_ply_element(ply_walk *w) {
    for (uint64_t item = 0; item < w->items && w->property_count; item++) {
        for (size_t p = 0; p < w->property_count; p++) {
            const ply_property *property = &w->properties[p];
            uint64_t count = 1;
            bool present = !property->count_size || pass_ply_value(w, property->count_size, &count);
            for (uint64_t i = 0, value; present && i < count; i++) {
                present = pass_ply_value(w, property->size, &value);
            }
            if (!present) {
                return false;
            }
        }
    }
    w->property_count = 0;
    return true;
}

static bool pass_ply_line(ply_walk *w, const char *line) {
    char words[4][32] = {""};
    sscanf(line, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
    if (strcmp(words[0], "format") == 0) {
        w->text = strcmp(words[1], "ascii") == 0;
        w->big_endian = strcmp(words[1], "binary_big_endian") == 0;
    } else if (strcmp(words[0], "element") == 0) {
        const bool whole = pass_ply_element(w);
        w->items = strtoull(words[2], NULL, 10);
        return whole;
    } else if (strcmp(words[0], "property") == 0 && w->property_count < MOST_PLY_PROPERTIES) {
        const bool list = strcmp(words[1], "list") == 0;
        w->properties[w->property_count++] =
            (ply_property){list ? ply_type_size(words[2]) : 0, ply_type_size(words[list ? 3 : 1])};
    }
    return true;
}

// Assimp would take a body's first byte for part of the header's line end, if both are LF.
static void end_header_with_return(input *file, size_t body) {
    const input longer = {memory_take(file->size + 2, 1), file->size + 1};
    memcpy(longer.bytes, file->bytes, body - 1);
    longer.bytes[body - 1] = '\r';
    memcpy(longer.bytes + body, file->bytes + body - 1, file->size - body + 1);
    free(file->bytes);
    *file = longer;
}

static bool check_ply(input *file, failure *error) {
    const char *last_line = strstr(file->bytes, "\nend_header");
    const char *body = last_line ? strchr(last_line + 1, '\n') : NULL;
    if (!body) {
        return FAIL(error, "it has no whole PLY header, which ends in \"end_header\"");
    }
    ply_walk walk = {.at = body + 1, .end = file->bytes + file->size};
    const input header = input_copy(file->bytes, (size_t)(last_line - file->bytes));
    char *rest = header.bytes;
    bool whole = true;
    for (const char *line; whole && (line = input_next_line(&rest));) {
        whole = pass_ply_line(&walk, line);
    }
    free(header.bytes);
    if (!whole || !pass_ply_element(&walk)) {
        return FAIL(error, "the file is cut short: it holds less than its header lists");
    }
    if (!walk.text && body[1] == '\n' && body[-1] != '\r') {
        end_header_with_return(file, (size_t)(body + 1 - file->bytes));
    }
    return true;
}

bool assimp_check(input *file, const char *path, failure *error) {
    if ((path_has_extension(path, "stl") && !check_stl(file, error)) ||
        (path_has_extension(path, "ply") && !check_ply(file, error))) {
        failure_prefix(error, "%s", path);
        return false;
    }
    return true;
}
