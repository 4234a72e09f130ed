// The library cuts one set of UVs. This gives its pieces the others back.
#ifndef GAME_FILES_UV_SETS_H
#define GAME_FILES_UV_SETS_H

#include "files/mesh.h"

typedef struct uv_source uv_source;

// Null for a mesh with one set only. The mesh must outlive it.
uv_source *uv_source_create(const mesh *m);
void uv_source_free(uv_source *source);

// `piece` lies where it did in the source, and has its material numbers. With no source it is left
// as it is.
void uv_sets_restore(const uv_source *source, mesh *piece, uint32_t cut_material);

#endif
