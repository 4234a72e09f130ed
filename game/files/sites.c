#include "files/pieces.h"

#include "files/input.h"
#include "files/number.h"
#include "files/words.h"

#include <string.h>

#define MOST_SITES_BYTES (16 * MEBIBYTE)

#define MOST_HITS 100000u

// A file of points, one a line, with or without a radius.
typedef struct point_format {
    const char *noun, *count_word, *columns;
    size_t column_count;
    uint32_t most;
} point_format;

static const point_format site_format = {"site", "three", "x y z", 3, HEFT_MAX_FRACTURE_PIECES};
static const point_format hit_format = {"hit", "four", "x y z radius", 4, MOST_HITS};

typedef LIST(pieces_hit) point_list;

static const char *skip_gap(const char *text, bool comma) {
    while (words_space_size(text) || *text == ';' || (!comma && *text == ',')) {
        text += words_space_size(text) ? words_space_size(text) : 1;
    }
    return text;
}

// True when the line is exactly `count` numbers. A `comma` is a decimal one, and otherwise a gap.
static bool scan_numbers(const char *line, bool comma, double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t size = number_scan(line, comma, &values[i]);
        const char *next = skip_gap(line + size, comma);
        if (size == 0 || (i + 1 < count && next == line + size)) {
            return false;
        }
        line = next;
    }
    return !*line;
}

static bool read_line(char *line, const point_format *format, point_list *points, failure *error) {
    line[strcspn(line, "#")] = '\0';
    line = words_trim(line);
    const bool heading = points->count == 0 && strchr("xX", *line) && !strpbrk(line, "0123456789");
    if (!*skip_gap(line, false) || heading) {
        return true;
    }
    double v[4] = {0, 0, 0, 1};
    if (!scan_numbers(line, false, v, format->column_count) &&
        !scan_numbers(line, true, v, format->column_count)) {
        return FAIL(error, "expected %s numbers, %s, but found \"%.60s\"", format->count_word,
                    format->columns, line);
    }
    if (fmax(fmax(fabs(v[0]), fabs(v[1])), fmax(fabs(v[2]), v[3])) > FARTHEST_COORDINATE) {
        return FAIL(error, "the %s is past the limit of 10 km", format->noun);
    }
    if (!((float)v[3] > 0)) {
        return FAIL(error, "the radius must be above 0");
    }
    if (points->count == format->most) {
        return FAIL(error, "there are more %ss than the limit of %u", format->noun, format->most);
    }
    *LIST_APPEND(*points) = (pieces_hit){{(float)v[0], (float)v[1], (float)v[2]}, (float)v[3]};
    return true;
}

static bool read_lines(char *rest, const char *path, const point_format *format, point_list *points,
                       failure *error) {
    size_t number = 1;
    for (char *line; (line = input_next_line(&rest)); number++) {
        if (!read_line(line, format, points, error)) {
            failure_prefix(error, "%s:%zu", path, number);
            return false;
        }
    }
    return points->count > 0 || FAIL(error, "%s: the file holds no %ss, which are %s lines", path,
                                     format->noun, format->columns);
}

// After a failure the list is empty.
static bool parse_points(const char *text, size_t size, const char *path,
                         const point_format *format, point_list *points, failure *error) {
    input in = input_copy(text, size);
    const bool done =
        input_decode(&in, path, error) && read_lines(in.bytes, path, format, points, error);
    free(in.bytes);
    if (!done) {
        free(points->items);
        *points = (point_list){0};
    }
    return done;
}

bool pieces_parse_sites(const char *text, size_t size, const char *path, heft_vec3 **sites,
                        uint32_t *count, failure *error) {
    point_list list = {0};
    if (!parse_points(text, size, path, &site_format, &list, error)) {
        return false;
    }
    *sites = memory_take(list.count, sizeof **sites);
    *count = list.count;
    for (uint32_t i = 0; i < list.count; i++) {
        (*sites)[i] = list.items[i].point;
    }
    free(list.items);
    return true;
}

bool pieces_load_sites(const char *path, heft_vec3 **sites, uint32_t *count, failure *error) {
    input in;
    const bool done = input_read(&in, path, MOST_SITES_BYTES, error) &&
                      pieces_parse_sites(in.bytes, in.size, path, sites, count, error);
    free(in.bytes);
    return done;
}

bool pieces_load_hits(const char *path, pieces_hit **hits, uint32_t *count, failure *error) {
    input in;
    point_list list = {0};
    const bool done = input_read(&in, path, MOST_SITES_BYTES, error) &&
                      parse_points(in.bytes, in.size, path, &hit_format, &list, error);
    free(in.bytes);
    *hits = list.items;
    *count = list.count;
    return done;
}
