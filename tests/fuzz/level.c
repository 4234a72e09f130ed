// A level that reads must be written as one that reads too.
#include "files/input.h"
#include "files/level/format.h"

static input write_level(const level *l) {
    input text = {0};
    FILE *out = input_gather(&text);
    level_put(l, l->path, out);
    input_finish(out);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    level l;
    failure error;
    if (!level_parse(&l, (const char *)bytes, size, "level.json", &error)) {
        return 0;
    }
    const input text = write_level(&l);
    level_free(&l);
    if (!level_parse(&l, text.bytes, text.size, "level.json", &error)) {
        fprintf(stderr, "%s\n%s", error.text, text.bytes);
        abort();
    }
    level_free(&l);
    free(text.bytes);
    return 0;
}
