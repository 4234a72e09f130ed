#include "view/hud/font.h"

#include "base/memory.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

#define REPLACEMENT_LETTER 0xFFFDu
#define LONGEST_LETTER 4 // bytes of UTF-8
// px to the em. SDL_ttf rounds advances to whole pixels, so they are measured this large.
#define MEASURING_SIZE 1024

static const char *const patterns[FONT_WEIGHT_COUNT] = {
    [FONT_REGULAR] = "Lato,sans-serif:semibold:scalable=true:color=false",
    [FONT_BOLD] = "Lato,sans-serif:black:scalable=true:color=false",
};

// Opened twice, because a change of size empties SDL_ttf's cache of letters.
typedef struct face {
    TTF_Font *drawing, *measuring;
} face;

struct font {
    FcConfig *config;   // its own, since the global one is never freed
    FcFontSet *matches; // the best first
    face *faces;        // one a match, opened on first use
};

static const char *file_of(const font *f, int match) {
    FcChar8 *file = NULL;
    FcPatternGetString(f->matches->fonts[match], FC_FILE, 0, &file);
    return (const char *)file;
}

static bool open_face(const font *f, int match) {
    face *out = &f->faces[match];
    if (!out->drawing) {
        int index = 0;
        FcPatternGetInteger(f->matches->fonts[match], FC_INDEX, 0, &index);
        out->drawing = TTF_OpenFontIndex(file_of(f, match), MEASURING_SIZE, index);
        out->measuring = TTF_OpenFontIndex(file_of(f, match), MEASURING_SIZE, index);
        if (out->drawing) {
            TTF_SetFontHinting(out->drawing, TTF_HINTING_NONE);
        }
    }
    return out->drawing && out->measuring;
}

font *font_open(font_weight weight, failure *error) {
    if (TTF_Init() != 0) {
        failure_set(error, "cannot draw text: %s", TTF_GetError());
        return NULL;
    }
    font *f = memory_take(1, sizeof *f);
    FcPattern *wanted = FcNameParse((const FcChar8 *)patterns[weight]);
    f->config = FcInitLoadConfigAndFonts();
    FcConfigSubstitute(f->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    f->matches = FcFontSort(f->config, wanted, FcTrue, NULL, &result);
    FcPatternDestroy(wanted);
    const int count = f->matches ? f->matches->nfont : 0;
    f->faces = memory_take((size_t)count + 1, sizeof *f->faces);
    if (count == 0 || !open_face(f, 0)) {
        font_close(f);
        failure_set(error, "cannot draw text: no font is installed (Debian's fonts-lato is best)");
        return NULL;
    }
    return f;
}

void font_close(font *f) {
    if (!f) {
        return;
    }
    for (int i = 0; f->matches && i < f->matches->nfont; i++) {
        TTF_CloseFont(f->faces[i].drawing);
        TTF_CloseFont(f->faces[i].measuring);
    }
    if (f->matches) {
        FcFontSetDestroy(f->matches);
    }
    if (f->config) {
        FcConfigDestroy(f->config);
    }
    free(f->faces);
    free(f);
    TTF_Quit();
}

const char *font_file(const font *f) {
    return file_of(f, 0);
}

// When no face has the letter, the first one draws its box for a missing letter.
static const face *face_with(const font *f, uint32_t letter) {
    for (int i = 0; i < f->matches->nfont; i++) {
        FcCharSet *letters = NULL;
        FcPatternGetCharSet(f->matches->fonts[i], FC_CHARSET, 0, &letters);
        if (FcCharSetHasChar(letters, letter) && open_face(f, i)) {
            return &f->faces[i];
        }
    }
    return &f->faces[0];
}

float font_advance(const font *f, uint32_t letter, uint32_t next, float size) {
    TTF_Font *measuring = face_with(f, letter)->measuring;
    int advance = 0;
    TTF_GlyphMetrics32(measuring, letter, NULL, NULL, NULL, NULL, &advance);
    if (next) {
        advance += TTF_GetFontKerningSizeGlyphs32(measuring, letter, next);
    }
    return (float)advance * size / MEASURING_SIZE;
}

// `margin` px are left clear on every side.
static font_picture draw_sharp(TTF_Font *drawing, uint32_t letter, int size, int margin) {
    TTF_SetFontSize(drawing, size);
    int left = 0, top = 0;
    TTF_GlyphMetrics32(drawing, letter, &left, NULL, NULL, &top, NULL);
    // In a shaded surface a pixel's index in the palette is its coverage.
    SDL_Surface *drawn = TTF_RenderGlyph32_Shaded(drawing, letter, (SDL_Color){255, 255, 255, 255},
                                                  (SDL_Color){0, 0, 0, 255});
    const int width = drawn ? drawn->w : 0, height = drawn ? drawn->h : 0;
    font_picture picture = {.width = width + 2 * margin,
                            .height = height + 2 * margin,
                            .left = SDL_min(left, 0) - margin,
                            .top = -SDL_max(top, TTF_FontAscent(drawing)) - margin};
    picture.pixels = memory_take((size_t)picture.width * (size_t)picture.height + 1, 1);
    for (int y = 0; y < height; y++) {
        memcpy(picture.pixels + (y + margin) * picture.width + margin,
               (const uint8_t *)drawn->pixels + y * drawn->pitch, (size_t)width);
    }
    SDL_FreeSurface(drawn);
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

font_picture font_draw(const font *f, uint32_t letter, int size, int blur) {
    const int passes = blur > 0 ? 2 : 0; // two boxes come close to a bell curve
    const font_picture picture =
        draw_sharp(face_with(f, letter)->drawing, letter, size, passes * blur);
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
    if (!**text) {
        return 0;
    }
    FcChar32 letter = 0;
    const int length =
        FcUtf8ToUcs4((const FcChar8 *)*text, &letter, (int)strnlen(*text, LONGEST_LETTER));
    *text += SDL_max(length, 1);
    if (length <= 0) {
        return REPLACEMENT_LETTER;
    }
    return letter < ' ' || letter == 0x7F ? ' ' : letter;
}
