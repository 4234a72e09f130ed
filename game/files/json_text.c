#include "files/json_text.h"

#include "files/input.h"

#include <stdlib.h>
#include <string.h>

json_t *json_text(const char *text) {
    json_t *value = json_string(text);
    if (!value) {
        input in = input_copy(text, strlen(text));
        failure ignored;
        value = input_decode(&in, "", &ignored) ? json_string(in.bytes) : NULL;
        free(in.bytes);
    }
    return value ? value : json_string("?");
}

void json_text_put(const char *text, FILE *out) {
    json_t *value = json_text(text);
    json_dumpf(value, out, JSON_ENCODE_ANY);
    json_decref(value);
}
