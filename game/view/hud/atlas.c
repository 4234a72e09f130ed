#include "view/hud/atlas.h"

#include "base/memory.h"

#include <heft/base.h>

#include <epoxy/gl.h>
#include <string.h>

#define SLOT_COUNT 4096u // of the hash table, which is kept under half full

struct atlas {
    font *fonts[FONT_WEIGHT_COUNT];
    GLuint texture;
    atlas_glyph slots[SLOT_COUNT]; // a letter of 0 marks a free one
    uint32_t used;
    int shelf_x, shelf_y, shelf_height; // glyphs fill the texture in rows
};

atlas *atlas_create(failure *error) {
    atlas *a = memory_take(1, sizeof *a);
    for (int weight = 0; weight < FONT_WEIGHT_COUNT; weight++) {
        a->fonts[weight] = font_open((font_weight)weight, error);
        if (!a->fonts[weight]) {
            atlas_destroy(a);
            return NULL;
        }
    }
    glGenTextures(1, &a->texture);
    atlas_bind(a);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIZE, ATLAS_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return a;
}

void atlas_destroy(atlas *a) {
    glDeleteTextures(1, &a->texture);
    for (int weight = 0; weight < FONT_WEIGHT_COUNT; weight++) {
        font_close(a->fonts[weight]);
    }
    free(a);
}

const font *atlas_font(const atlas *a, font_weight weight) {
    return a->fonts[weight];
}

void atlas_bind(const atlas *a) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, a->texture);
}

void atlas_clear(atlas *a) {
    memset(a->slots, 0, sizeof a->slots);
    a->used = 0;
    a->shelf_x = a->shelf_y = a->shelf_height = 0;
}

static bool add_glyph(atlas *a, atlas_glyph *slot, atlas_key key, const font_picture *picture) {
    if (a->shelf_x + picture->width > ATLAS_SIZE) {
        a->shelf_y += a->shelf_height;
        a->shelf_x = a->shelf_height = 0;
    }
    if (a->used >= SLOT_COUNT / 2 || picture->width > ATLAS_SIZE ||
        a->shelf_y + picture->height > ATLAS_SIZE) {
        return false;
    }
    *slot = (atlas_glyph){key,           a->shelf_x,  a->shelf_y, picture->width, picture->height,
                          picture->left, picture->top};
    a->used++;
    a->shelf_x += picture->width;
    if (picture->height > a->shelf_height) {
        a->shelf_height = picture->height;
    }
    atlas_bind(a);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, slot->x, slot->y, slot->width, slot->height, GL_RED,
                    GL_UNSIGNED_BYTE, picture->pixels);
    return true;
}

const atlas_glyph *atlas_find(atlas *a, atlas_key key) {
    uint64_t index = heft_hash(0, &key, sizeof key) % SLOT_COUNT;
    while (a->slots[index].key.letter) {
        if (memcmp(&a->slots[index].key, &key, sizeof key) == 0) {
            return &a->slots[index];
        }
        index = (index + 1) % SLOT_COUNT;
    }
    const font_picture picture = font_draw(a->fonts[key.weight], key.letter, key.size, key.blur);
    const bool added = add_glyph(a, &a->slots[index], key, &picture);
    free(picture.pixels);
    return added ? &a->slots[index] : NULL;
}
