#include "view/render/picture.h"

#include "base/memory.h"
#include "files/output.h"

#include <epoxy/gl.h>

#include <string.h>

picture picture_blank(uint32_t width, uint32_t height) {
    return (picture){width, height, memory_take((size_t)width * height, 3)};
}

static uint8_t *pixel_at(const picture *image, uint32_t x, uint32_t y) {
    return image->rgb + 3 * ((size_t)y * image->width + x);
}

picture picture_read(uint32_t width, uint32_t height) {
    const picture upturned = picture_blank(width, height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGB, GL_UNSIGNED_BYTE, upturned.rgb);
    const picture image = picture_blank(width, height);
    for (uint32_t y = 0; y < height; y++) {
        memcpy(pixel_at(&image, 0, y), pixel_at(&upturned, 0, height - 1 - y), 3 * (size_t)width);
    }
    free(upturned.rgb);
    return image;
}

void picture_paste(picture *sheet, const picture *tile, uint32_t x, uint32_t y) {
    const uint32_t room = x < sheet->width ? sheet->width - x : 0;
    const size_t bytes = 3 * (size_t)(tile->width < room ? tile->width : room);
    for (uint32_t row = 0; bytes > 0 && row < tile->height && y + row < sheet->height; row++) {
        memcpy(pixel_at(sheet, x, y + row), pixel_at(tile, 0, row), bytes);
    }
}

bool picture_save(const picture *image, const char *path, failure *error) {
    return output_write_png(path, image->rgb, image->width, image->height, 3, false, error);
}
