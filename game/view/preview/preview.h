// A picture of a model with its parts drawn apart. It needs OpenGL, but no display.
#ifndef GAME_VIEW_PREVIEW_PREVIEW_H
#define GAME_VIEW_PREVIEW_PREVIEW_H

#include "files/model.h"
#include "view/render/picture.h"

bool preview_exploded(const model *source, picture *result, failure *error);

#endif
