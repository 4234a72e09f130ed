#include "files/pieces.h"

#include "files/input.h"
#include "files/number.h"
#include "files/words.h"

#include <string.h>

#define MOST_SITES_BYTES (16 * MEBIBYTE)

typedef LIST(heft_vec3) site_list;

static const char *skip_gap(const char *text, bool comma) {
    while (words_space_size(text) || *text == ';' || (!comma && *text == ',')) {
        text += words_space_size(text) ? words_space_size(text) : 1;
    }
    return text;
}

// True when the line is exactly three numbers. A `comma` is a decimal one, and otherwise a gap.
static bool scan_site(const char *line, bool comma, double values[3]) {
    for (size_t i = 0; i < 3; i++) {
        const size_t size = number_scan(line, comma, &values[i]);
        const char *next = skip_gap(line + size, comma);
        if (size == 0 || (i < 2 && next == line + size)) {
            return false;
        }
        line = next;
    }
    return !*line;
}

static bool read_line(char *line, site_list *sites, failure *error) {
    line[strcspn(line, "#")] = '\0';
    line = words_trim(line);
    const bool heading = sites->count == 0 && strchr("xX", *line) && !strpbrk(line, "0123456789");
    if (!*skip_gap(line, false) || heading) {
        return true;
    }
    double v[3];
    if (!scan_site(line, false, v) && !scan_site(line, true, v)) {
        return FAIL(error, "expected three numbers, x y z, but found \"%.60s\"", line);
    }
    if (fmax(fabs(v[0]), fmax(fabs(v[1]), fabs(v[2]))) > FARTHEST_COORDINATE) {
        return FAIL(error, "the site is past the limit of 10 km");
    }
    if (sites->count == HEFT_MAX_FRACTURE_PIECES) {
        return FAIL(error, "there are more sites than the limit of %u", HEFT_MAX_FRACTURE_PIECES);
    }
    *LIST_APPEND(*sites) = heft_v3((float)v[0], (float)v[1], (float)v[2]);
    return true;
}

static bool read_lines(char *rest, const char *path, site_list *sites, failure *error) {
    size_t number = 1;
    for (char *line; (line = input_next_line(&rest)); number++) {
        if (!read_line(line, sites, error)) {
            failure_prefix(error, "%s:%zu", path, number);
            return false;
        }
    }
    return sites->count > 0 ||
           FAIL(error, "%s: the file holds no sites, which are x y z lines", path);
}

bool pieces_parse_sites(const char *text, size_t size, const char *path, heft_vec3 **sites,
                        uint32_t *count, failure *error) {
    input in = input_copy(text, size);
    site_list list = {0};
    const bool done = input_decode(&in, path, error) && read_lines(in.bytes, path, &list, error);
    free(in.bytes);
    if (!done) {
        free(list.items);
        return false;
    }
    *sites = list.items;
    *count = list.count;
    return true;
}

bool pieces_load_sites(const char *path, heft_vec3 **sites, uint32_t *count, failure *error) {
    input in;
    const bool done = input_read(&in, path, MOST_SITES_BYTES, error) &&
                      pieces_parse_sites(in.bytes, in.size, path, sites, count, error);
    free(in.bytes);
    return done;
}
