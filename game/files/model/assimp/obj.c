#include "files/model/assimp/assimp.h"

#include "files/number.h"

#include <string.h>

// An index goes into two coordinates, since a float holds whole numbers up to 2^24 only.
#define INDEX_BASE 65536u
#define SPACES " \t"

typedef struct obj_rewriter {
    FILE *out;
    point_list *points;
    long highest_corner; // the highest vertex number that a face uses
    size_t highest_line, line;
    failure *error;
} obj_rewriter;

// x y z, then either a weight or a colour.
static bool rewrite_vertex(obj_rewriter *r, const char *text) {
    double values[6] = {0};
    size_t count = 0;
    for (text += strspn(text, SPACES); *text && *text != '#' && count < COUNT_OF(values); count++) {
        const size_t size = number_scan(text, true, &values[count]);
        if (size == 0 || !isfinite((float)values[count]) || !strchr(SPACES "#", text[size])) {
            return FAIL(r->error, "a vertex has \"%.30s\" in place of a finite number", text);
        }
        text += size + strspn(text + size, SPACES);
    }
    if (count < 3) {
        return FAIL(r->error, "a vertex needs three coordinates, but has %zu", count);
    }
    const double weight = count == 4 && values[3] != 0 ? values[3] : 1;
    fprintf(r->out, "v %u %u 0", r->points->count % INDEX_BASE, r->points->count / INDEX_BASE);
    if (count == 6) {
        fprintf(r->out, " %g %g %g", values[3], values[4], values[5]);
    }
    fputc('\n', r->out);
    *LIST_APPEND(*r->points) = heft_v3((float)(values[0] / weight), (float)(values[1] / weight),
                                       (float)(values[2] / weight));
    return true;
}

static bool check_face(obj_rewriter *r, char *text) {
    text[strcspn(text, "#")] = '\0';
    size_t corners = 0;
    for (text += strspn(text, SPACES); *text; corners++) {
        const long number = strtol(text, NULL, 10);
        if (number == 0 || number < -(long)r->points->count) {
            return FAIL(r->error, "a face has \"%.30s\" in place of a vertex's number", text);
        }
        if (number > r->highest_corner) {
            r->highest_corner = number;
            r->highest_line = r->line;
        }
        text += strcspn(text, SPACES);
        text += strspn(text, SPACES);
    }
    return corners >= 3 || FAIL(r->error, "a face needs three corners, but has %zu", corners);
}

static bool starts_statement(const char *line, char keyword) {
    return line[0] == keyword && strchr(SPACES, line[1]);
}

static bool rewrite_line(obj_rewriter *r, char *line) {
    line += strspn(line, SPACES);
    if (starts_statement(line, 'v')) {
        return rewrite_vertex(r, line + 1);
    }
    if (starts_statement(line, 'f') && !check_face(r, line + 1)) {
        return false;
    }
    // Comments, lines and points are of no use.
    if (!strchr("#lp", *line)) {
        fprintf(r->out, "%s\n", line);
    }
    return true;
}

// A backslash continues a line, except in a comment, where it ends a Windows folder's name.
static void join_continued_lines(char *text) {
    bool comment = false;
    for (char *c = text; *c; c++) {
        comment = *c == '#' || (comment && *c != '\n');
        if (!comment && c[0] == '\\' && c[1] == '\n') {
            c[0] = c[1] = ' ';
        }
    }
}

bool assimp_rewrite_obj(input *file, const char *path, point_list *points, failure *error) {
    if (!input_decode(file, path, error)) {
        return false;
    }
    join_continued_lines(file->bytes);
    input rewritten = {0};
    obj_rewriter r = {.out = input_gather(&rewritten), .points = points, .error = error};
    // Assimp refuses a file of only a few bytes.
    fputs("# positions are indices\n", r.out);
    bool done = true;
    char *rest = file->bytes;
    for (char *line; done && (line = input_next_line(&rest));) {
        r.line++;
        done = rewrite_line(&r, line);
    }
    input_finish(r.out);
    free(file->bytes);
    *file = rewritten;
    if (!done) {
        failure_prefix(error, "%s:%zu", path, r.line);
        return false;
    }
    if (r.highest_corner > (long)points->count) {
        return FAIL(error, "%s:%zu: a face uses vertex %ld, but the file has only %u", path,
                    r.highest_line, r.highest_corner, points->count);
    }
    return r.highest_corner || strstr(file->bytes, "\nf") ||
           FAIL(error, "%s: the model has no triangles", path);
}

void assimp_restore_obj(const struct aiScene *scene, const point_list *points) {
    for (unsigned m = 0; m < scene->mNumMeshes; m++) {
        for (unsigned i = 0; i < scene->mMeshes[m]->mNumVertices; i++) {
            struct aiVector3D *v = &scene->mMeshes[m]->mVertices[i];
            const double index = (double)v->x + (double)v->y * INDEX_BASE;
            const heft_vec3 p = index >= 0 && index < points->count ? points->items[(size_t)index]
                                                                    : heft_v3(NAN, NAN, NAN);
            *v = (struct aiVector3D){p.x, p.y, p.z};
        }
    }
}
