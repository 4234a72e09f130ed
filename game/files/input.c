#include "files/input.h"

#include "base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <sys/stat.h>

#define PIPE_CHUNK ((size_t)65536)

static bool refuse_size(const char *path, size_t limit, failure *error) {
    return FAIL(error, "%s: the file is larger than the limit of %zu MiB", path, limit / MEBIBYTE);
}

static bool read_stream(input *in, FILE *stream, const char *path, size_t limit, failure *error) {
    struct stat facts;
    const bool sized = fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode);
    if (sized && (size_t)facts.st_size > limit) {
        return refuse_size(path, limit, error);
    }
    uint32_t room = 0;
    // One byte for the closing zero, and one whose absence shows that the file has ended.
    size_t wanted = sized ? (size_t)facts.st_size + 2 : PIPE_CHUNK;
    do {
        in->bytes = memory_grow(in->bytes, &room, wanted, 1);
        const size_t most = room - 1 <= limit ? room - 1 : limit + 1;
        in->size += fread(in->bytes + in->size, 1, most - in->size, stream);
        wanted = in->size + PIPE_CHUNK;
    } while (in->size <= limit && !feof(stream) && !ferror(stream));
    in->bytes[in->size] = '\0';
    if (ferror(stream)) {
        return FAIL(error, "%s: cannot read it: %s", path, strerror(errno));
    }
    return in->size <= limit || refuse_size(path, limit, error);
}

bool input_read(input *in, const char *path, size_t limit, failure *error) {
    *in = (input){0};
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return FAIL(error, "%s: cannot open it: %s", path, strerror(errno));
    }
    const bool done = read_stream(in, stream, path, limit, error);
    fclose(stream);
    if (!done) {
        free(in->bytes);
        *in = (input){0};
    }
    return done;
}

input input_copy(const void *bytes, size_t size) {
    const input in = {memory_take(size + 1, 1), size};
    if (size) {
        memcpy(in.bytes, bytes, size);
    }
    return in;
}

FILE *input_gather(input *in) {
    FILE *stream = open_memstream(&in->bytes, &in->size);
    if (!stream) {
        memory_exhausted();
    }
    return stream;
}

void input_finish(FILE *stream) {
    const bool failed = ferror(stream);
    if (fclose(stream) != 0 || failed) {
        memory_exhausted();
    }
}

static bool starts_with(const input *in, const char *mark, size_t size) {
    return in->size >= size && memcmp(in->bytes, mark, size) == 0;
}

// Null for an encoding of one byte a letter. With no mark, the zeros of the first letters tell.
static const char *wide_encoding(const input *in) {
    if (starts_with(in, "\xff\xfe\0\0", 4) || starts_with(in, "\0\0\xfe\xff", 4)) {
        return "UTF-32";
    }
    if (starts_with(in, "\xff\xfe", 2) || starts_with(in, "\xfe\xff", 2)) {
        return "UTF-16";
    }
    const char *b = in->bytes;
    if (in->size >= 4 && b[0] && !b[1] && b[2] && !b[3]) {
        return "UTF-16LE";
    }
    return in->size >= 4 && !b[0] && b[1] && !b[2] && b[3] ? "UTF-16BE" : NULL;
}

// False, with nothing changed, when the bytes are not valid in that encoding.
static bool recode(input *in, const char *encoding) {
    // In UTF-8, a byte of any other encoding takes three at most.
    size_t room = in->size * (strcmp(encoding, "UTF-8") == 0 ? 1 : 3), left = in->size;
    char *text = memory_take(room + 1, 1), *end = text, *source = in->bytes;
    iconv_t converter = iconv_open("UTF-8", encoding);
    const bool opened = (intptr_t)converter != -1;
    const bool valid = opened && iconv(converter, &source, &left, &end, &room) != SIZE_MAX;
    if (opened) {
        iconv_close(converter);
    }
    if (valid) {
        free(in->bytes);
        *in = (input){text, (size_t)(end - text)};
    } else {
        free(text);
    }
    return valid;
}

// Marks turn up within a file too, where two were joined.
static void drop_marks_and_returns(input *in) {
    char *text = in->bytes;
    size_t size = 0;
    for (size_t i = 0; i < in->size; i++) {
        const bool line_start = size == 0 || text[size - 1] == '\n';
        if (line_start && strncmp(text + i, "\xef\xbb\xbf", 3) == 0) {
            i += 2;
        } else if (text[i] != '\r') {
            text[size++] = text[i];
        } else if (text[i + 1] != '\n') {
            text[size++] = '\n';
        }
    }
    const bool dos_end_mark = size && text[size - 1] == '\x1a';
    in->size = size - dos_end_mark;
    text[in->size] = '\0';
}

// iconv decodes, but must be told the encoding. The libraries that guess one go by the frequency of
// letters, which a level with one accent in it has too few of, so the choice is made here.
bool input_decode(input *in, const char *path, failure *error) {
    const char *wide = wide_encoding(in);
    if (wide && !recode(in, wide)) {
        return FAIL(error, "%s: it starts as %s text, but is damaged or cut short", path, wide);
    }
    const char *zero = memchr(in->bytes, '\0', in->size);
    if (zero) {
        return FAIL(error, "%s: this is not a text file: byte %zu is zero", path,
                    (size_t)(zero - in->bytes) + 1);
    }
    drop_marks_and_returns(in);
    if (!recode(in, "UTF-8") && !recode(in, "WINDOWS-1252") && !recode(in, "ISO-8859-1")) {
        return FAIL(error, "%s: the text's encoding is unknown; save it as UTF-8", path);
    }
    return true;
}

char *input_next_line(char **rest) {
    char *line = *rest;
    if (!*line) {
        return NULL;
    }
    char *end = strchr(line, '\n');
    *rest = end ? end + 1 : line + strlen(line);
    if (end) {
        *end = '\0';
    }
    return line;
}
