#include "view/hud/font.h"

#include "base/memory.h"

#include <heft/math.h>

#include <fcntl.h>
#include <glob.h>
#include <stb_easy_font.h>
#include <stb_truetype.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define REPLACEMENT_LETTER 0xFFFDu
#define BUILT_IN_EM 10.0f      // in the built-in font's own pixels
#define BUILT_IN_BASELINE 7.0f // likewise, from its top

static const char *const face_files[FONT_WEIGHT_COUNT][3] = {
    [FONT_REGULAR] = {"Lato-Semibold.ttf", "Lato-Regular.ttf", "DejaVuSans.ttf"},
    [FONT_BOLD] = {"Lato-Black.ttf", "Lato-Bold.ttf", "DejaVuSans-Bold.ttf"},
};

typedef struct face {
    stbtt_fontinfo info;
    void *bytes;
    size_t size;
} face;

struct font {
    face faces[COUNT_OF(face_files[0])];
    uint32_t face_count;
};

static char *find_file(const char *name) {
    static const char *const folders[] = {"/usr/share/fonts/*/*", "/usr/share/fonts/*",
                                          "/usr/local/share/fonts/*", "/usr/local/share/fonts"};
    char *path = NULL;
    for (size_t i = 0; i < COUNT_OF(folders) && !path; i++) {
        char pattern[128];
        snprintf(pattern, sizeof pattern, "%s/%s", folders[i], name);
        glob_t found = {0};
        if (glob(pattern, 0, NULL, &found) == 0) {
            path = memory_copy_text(found.gl_pathv[0]);
        }
        globfree(&found);
    }
    return path;
}

char *font_find(font_weight weight) {
    char *path = NULL;
    for (size_t i = 0; i < COUNT_OF(face_files[weight]) && !path; i++) {
        path = find_file(face_files[weight][i]);
    }
    return path;
}

static bool open_face(face *out, const char *path) {
    const int file = open(path, O_RDONLY);
    if (file < 0) {
        return false;
    }
    struct stat status;
    out->size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    out->bytes = mmap(NULL, out->size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (out->bytes == MAP_FAILED) {
        return false;
    }
    const int start = stbtt_GetFontOffsetForIndex(out->bytes, 0);
    if (start < 0 || !stbtt_InitFont(&out->info, out->bytes, start)) {
        munmap(out->bytes, out->size);
        return false;
    }
    return true;
}

font *font_open_built_in(void) {
    return memory_take(1, sizeof(font));
}

font *font_open(font_weight weight) {
    font *f = font_open_built_in();
    for (size_t i = 0; i < COUNT_OF(f->faces); i++) {
        char *path = find_file(face_files[weight][i]);
        if (path && open_face(&f->faces[f->face_count], path)) {
            f->face_count++;
        }
        free(path);
    }
    return f;
}

void font_close(font *f) {
    for (uint32_t i = 0; i < f->face_count; i++) {
        munmap(f->faces[i].bytes, f->faces[i].size);
    }
    free(f);
}

// The first face's box for a missing letter when none has it; null for the built-in font.
static const stbtt_fontinfo *face_with(const font *f, uint32_t letter) {
    for (uint32_t i = 0; i < f->face_count; i++) {
        if (stbtt_FindGlyphIndex(&f->faces[i].info, (int)letter)) {
            return &f->faces[i].info;
        }
    }
    return f->face_count ? &f->faces[0].info : NULL;
}

static char built_in_letter(uint32_t letter) {
    return (char)(letter >= ' ' && letter <= '~' ? letter : '?');
}

float font_advance(const font *f, uint32_t letter, uint32_t next, float size) {
    const stbtt_fontinfo *info = face_with(f, letter);
    if (!info) {
        char text[] = {built_in_letter(letter), '\0'};
        return (float)stb_easy_font_width(text) * size / BUILT_IN_EM;
    }
    int advance = 0;
    stbtt_GetCodepointHMetrics(info, (int)letter, &advance, NULL);
    if (next) {
        advance += stbtt_GetCodepointKernAdvance(info, (int)letter, (int)next);
    }
    return (float)advance * stbtt_ScaleForMappingEmToPixels(info, size);
}

static font_picture blank_picture(int left, int top, int right, int bottom, int margin) {
    font_picture picture = {.width = right - left + 2 * margin,
                            .height = bottom - top + 2 * margin,
                            .left = left - margin,
                            .top = top - margin};
    picture.pixels = memory_take((size_t)picture.width * (size_t)picture.height + 1, 1);
    return picture;
}

static font_picture draw_outline(const stbtt_fontinfo *info, uint32_t letter, float size,
                                 int margin) {
    const float scale = stbtt_ScaleForMappingEmToPixels(info, size);
    int left, top, right, bottom;
    stbtt_GetCodepointBitmapBox(info, (int)letter, scale, scale, &left, &top, &right, &bottom);
    const font_picture picture = blank_picture(left, top, right, bottom, margin);
    stbtt_MakeCodepointBitmap(info, picture.pixels + margin * picture.width + margin, right - left,
                              bottom - top, picture.width, scale, scale, (int)letter);
    return picture;
}

static float overlap_with_pixel(float low, float high, int pixel) {
    return heft_max(0, heft_min(high, (float)pixel + 1) - heft_max(low, (float)pixel));
}

static void cover_rectangle(const font_picture *picture, heft_vec2 low, heft_vec2 high) {
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            const float cover = overlap_with_pixel(low.x, high.x, x + picture->left) *
                                overlap_with_pixel(low.y, high.y, y + picture->top);
            uint8_t *pixel = &picture->pixels[y * picture->width + x];
            *pixel = (uint8_t)heft_min(255, (float)*pixel + 255 * cover);
        }
    }
}

static font_picture draw_built_in(uint32_t letter, float size, int margin) {
    struct {
        float x, y, z;
        uint32_t colour;
    } corners[256];
    char text[] = {built_in_letter(letter), '\0'};
    const int count =
        stb_easy_font_print(0, -BUILT_IN_BASELINE, text, NULL, corners, sizeof corners);
    const float scale = size / BUILT_IN_EM;
    const int em = (int)ceilf(size);
    const font_picture picture = blank_picture(0, -em, em, em / 2, margin);
    for (int i = 0; i < 4 * count; i += 4) {
        cover_rectangle(&picture, (heft_vec2){corners[i].x * scale, corners[i].y * scale},
                        (heft_vec2){corners[i + 2].x * scale, corners[i + 2].y * scale});
    }
    return picture;
}

// A box blur of `count` pixels that are `stride` apart.
static void blur_line(uint8_t *pixels, int count, int stride, int radius) {
    int *sums = memory_take((size_t)count + 1, sizeof *sums);
    for (int i = 0; i < count; i++) {
        sums[i + 1] = sums[i] + pixels[i * stride];
    }
    for (int i = 0; i < count; i++) {
        const int first = i > radius ? i - radius : 0;
        const int end = i + radius < count ? i + radius + 1 : count;
        pixels[i * stride] = (uint8_t)((sums[end] - sums[first]) / (2 * radius + 1));
    }
    free(sums);
}

font_picture font_draw(const font *f, uint32_t letter, float size, int blur) {
    const int passes = blur > 0 ? 2 : 0; // two boxes come close to a bell curve
    const stbtt_fontinfo *info = face_with(f, letter);
    const font_picture picture = info ? draw_outline(info, letter, size, passes * blur)
                                      : draw_built_in(letter, size, passes * blur);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < picture.height; y++) {
            blur_line(picture.pixels + y * picture.width, picture.width, 1, blur);
        }
        for (int x = 0; x < picture.width; x++) {
            blur_line(picture.pixels + x, picture.height, picture.width, blur);
        }
    }
    return picture;
}

uint32_t font_read_letter(const char **text) {
    const uint8_t first = (uint8_t)(*text)[0];
    if (first == 0) {
        return 0;
    }
    ++*text;
    if (first < 0x80) {
        return first < ' ' || first == 0x7F ? ' ' : first;
    }
    if (first < 0xC2 || first > 0xF4) {
        return REPLACEMENT_LETTER;
    }
    const int following = 1 + (first >= 0xE0) + (first >= 0xF0);
    uint32_t letter = first & (0x3Fu >> following);
    for (int i = 0; i < following; i++) {
        const uint8_t next = (uint8_t)(*text)[0];
        if ((next & 0xC0) != 0x80) {
            return REPLACEMENT_LETTER;
        }
        letter = letter << 6 | (next & 0x3Fu);
        ++*text;
    }
    return letter >= 0x80 && letter <= 0x10FFFF ? letter : REPLACEMENT_LETTER;
}
