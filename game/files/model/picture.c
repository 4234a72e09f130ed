#include "files/model/picture.h"

#include "files/output.h"

#include <stb_image.h>
#include <string.h>
#include <webp/decode.h>

static const struct {
    const char *media_type, *mark;
    size_t mark_offset;
} formats[] = {
    [PICTURE_OTHER] = {"image/png"},
    [PICTURE_PNG] = {"image/png", "\x89PNG", 0},
    [PICTURE_JPEG] = {"image/jpeg", "\xff\xd8\xff", 0},
    [PICTURE_WEBP] = {"image/webp", "WEBP", 8},
    [PICTURE_KTX2] = {"image/ktx2", "\xabKTX 20", 0},
};

picture_format picture_format_of(const model_texture *texture) {
    for (size_t i = PICTURE_PNG; i < COUNT_OF(formats); i++) {
        const size_t size = strlen(formats[i].mark);
        if (texture->encoded_size > formats[i].mark_offset + size &&
            memcmp(texture->encoded + formats[i].mark_offset, formats[i].mark, size) == 0) {
            return (picture_format)i;
        }
    }
    return PICTURE_OTHER;
}

const char *picture_media_type(picture_format format) {
    return formats[format].media_type;
}

bool picture_measure(model_texture *texture) {
    int width = 0;
    int height = 0;
    const bool known = picture_format_of(texture) == PICTURE_WEBP
                           ? WebPGetInfo(texture->encoded, texture->encoded_size, &width, &height)
                           : stbi_info_from_memory(texture->encoded, (int)texture->encoded_size,
                                                   &width, &height, NULL);
    texture->width = (uint32_t)labs(width);
    texture->height = (uint32_t)labs(height); // below 0 in a BMP file whose top row is first
    return known;
}

bool picture_decode(model_texture *texture) {
    if (picture_format_of(texture) == PICTURE_WEBP) {
        const size_t row = 4 * (size_t)texture->width;
        texture->pixels = memory_take(texture->height, row);
        return WebPDecodeRGBAInto(texture->encoded, texture->encoded_size, texture->pixels,
                                  texture->height * row, (int)row);
    }
    int width = 0;
    int height = 0;
    texture->pixels = stbi_load_from_memory(texture->encoded, (int)texture->encoded_size, &width,
                                            &height, NULL, 4);
    texture->width = (uint32_t)width;
    texture->height = (uint32_t)height;
    return texture->pixels && width > 0 && height > 0;
}

bool picture_put_plain(const model_texture *texture, FILE *out) {
    const picture_format format = picture_format_of(texture);
    if (format == PICTURE_PNG || format == PICTURE_JPEG) {
        fwrite(texture->encoded, 1, texture->encoded_size, out);
        return true;
    }
    return output_put_png(out, texture->pixels, texture->width, texture->height, 4, false);
}
