#ifndef GAME_BASE_ASSETS_H
#define GAME_BASE_ASSETS_H

#define ASSET_BUILT_IN_LEVEL "keep.json"
#define ASSET_TOUR "tour.json"

// The path of a file that comes with the game, to be freed. An installed program has them in
// ../share/heft/assets; one in a build folder reads those of its source tree.
char *asset_path(const char *name);

#endif
