// The picture files that textures come in.
#ifndef GAME_FILES_MODEL_PICTURE_H
#define GAME_FILES_MODEL_PICTURE_H

#include "files/model.h"

#include <stdio.h>

#define PICTURE_LONGEST_SIDE 16384

typedef enum picture_format {
    PICTURE_OTHER,
    PICTURE_PNG,
    PICTURE_JPEG,
    PICTURE_WEBP,
    PICTURE_KTX2,
} picture_format;

// Goes by the first bytes of `encoded`.
picture_format picture_format_of(const model_texture *texture);

// Such as "image/png". That of PICTURE_OTHER is PNG's, which it is written as.
const char *picture_media_type(picture_format format);

// Sets the width and height from the header of `encoded`. False when it is no picture that can be
// decoded.
bool picture_measure(model_texture *texture);

// Sets the pixels of a measured texture. False when it is damaged.
bool picture_decode(model_texture *texture);

// Writes what any program reads: a PNG or JPEG file as it came, and anything else as PNG. False
// when memory runs out.
bool picture_put_plain(const model_texture *texture, FILE *out);

#endif
