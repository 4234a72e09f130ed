// Bakes one tile of a navmesh.
#ifndef GAME_NAVMESH_TILE_HPP
#define GAME_NAVMESH_TILE_HPP

#include "navmesh/navmesh.h"

namespace tile {

constexpr float cell = 0.2f; // m
constexpr int cells = 40;    // along a side
constexpr int border = 5;    // cells beyond each side that are looked at too
constexpr float size = cell * cells;
constexpr int most_polygons = 1 << 10;

constexpr unsigned char ledge_area = 1; // beside a rise or a drop that is more than a step

// For dtNavMesh::addTile, which frees it. Null when there is nowhere to walk.
struct Data {
    unsigned char *bytes = nullptr;
    int size = 0;
};

Data bake(int x, int z, const navmesh_agent &agent, navmesh_source *source, void *user);

} // namespace tile

#endif
