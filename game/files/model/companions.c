// The files that a model refers to, and its pictures.
#include "files/model/import.h"

#include "files/model/picture.h"
#include "files/model/subprocess.h"
#include "files/paths.h"

#include <stdarg.h>
#include <string.h>

#define PIXELS_A_BYTE 16 // decoding this many costs no more than a byte of a model

void import_warn(importer *im, const char *format, ...) {
    failure warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.text, sizeof warning.text, format, arguments);
    va_end(arguments);
    failure_prefix(&warning, "%s", im->path);
    *LIST_APPEND(im->model->warnings) = memory_copy_text(warning.text);
}

// As in a URI, where a space is %20.
static char *unescape(const char *name) {
    char *plain = memory_copy_text(name);
    char *end = plain;
    for (const char *c = name; *c; c++) {
        const bool escape = *c == '%' && strspn(c + 1, "0123456789abcdefABCDEF") >= 2;
        *end++ = (char)(escape ? strtol((char[]){c[1], c[2], '\0'}, NULL, 16) : *c);
        c += escape ? 2 : 0;
    }
    *end = '\0';
    return plain;
}

bool import_read_companion(const char *model_path, const char *name, input *content) {
    // Exporters write the path on the artist's machine, so its last name is tried too.
    char *plain = unescape(name);
    char *in_folder = path_format("textures/%s", path_name(name));
    const char *const guesses[] = {name, plain, path_name(name), in_folder};
    *content = (input){0};
    for (size_t i = 0; i < COUNT_OF(guesses) && !content->bytes; i++) {
        char *path = path_beside(model_path, guesses[i]);
        failure ignored;
        if (path_is_file(path) && input_read(content, path, INPUT_MOST_BYTES, &ignored)) {
            subprocess_allow(content->size);
        }
        free(path);
    }
    free(plain);
    free(in_folder);
    return content->bytes != NULL;
}

// Null, or what is wrong with the picture.
static const char *decode(model_texture *texture) {
    if (!texture->encoded) {
        return "is missing";
    }
    if (!picture_measure(texture)) {
        return "is no PNG, JPEG, WebP, TGA, BMP, GIF or PSD picture";
    }
    if (texture->width > PICTURE_LONGEST_SIDE || texture->height > PICTURE_LONGEST_SIDE) {
        return "is larger than 16384 pixels a side";
    }
    subprocess_allow((size_t)texture->width * texture->height / PIXELS_A_BYTE);
    return picture_decode(texture) ? NULL : "is damaged";
}

uint32_t import_add_texture(importer *im, const char *name, input picture) {
    model_texture texture = {.encoded = (uint8_t *)picture.bytes, .encoded_size = picture.size};
    const char *fault = decode(&texture);
    if (fault) {
        import_warn(im, "its texture \"%.200s\" %s", name, fault);
        free(texture.pixels);
        return MODEL_NONE;
    }
    *LIST_APPEND(im->model->textures) = texture;
    return im->model->textures.count - 1;
}
