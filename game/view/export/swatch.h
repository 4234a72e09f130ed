// Pictures of the built-in surfaces, drawn by the shaders that the game draws them with.
#ifndef GAME_VIEW_EXPORT_SWATCH_H
#define GAME_VIEW_EXPORT_SWATCH_H

#include "view/render/programs.h"

// One face's worth of a surface. Each pair is across the face, then up it.
typedef struct swatch {
    surface kind;
    float size[2];   // m that the picture shows, before any mirroring
    bool repeats[2]; // it is the middle of a long face, followed by its mirror image so as to tile
    bool level;      // a floor, not a wall
    bool ledge;      // its top edge is painted
    float gain;      // multiplies the colour
    uint8_t glow[3]; // of an ember, as a vertex has its colour
} swatch;

// Zero has nothing built yet. Every call needs a current context.
typedef struct swatch_painter {
    program programs[SURFACE_COUNT];
    GLuint noise, constants, layout, framebuffer, target;
} swatch_painter;

// Makes a texture of the colour, or of the normals, with its `encoded` file.
bool swatch_paint(swatch_painter *painter, const swatch *s, const model_material *material,
                  bool normals, model_texture *texture, failure *error);

void swatch_painter_free(swatch_painter *painter);

#endif
