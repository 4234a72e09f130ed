// The sky and the ranges of mountains, which fill whatever the solid meshes left empty.
#ifndef GAME_VIEW_RENDER_BACKDROP_H
#define GAME_VIEW_RENDER_BACKDROP_H

#include "view/render/programs.h"
#include "view/render/viewpoint.h"

typedef struct backdrop {
    GLuint layout, buffer;
    GLsizei vertex_count;
} backdrop;

backdrop backdrop_make(void);
void backdrop_draw(const backdrop *b, const programs *p, const viewpoint *view);
void backdrop_free(backdrop *b);

#endif
