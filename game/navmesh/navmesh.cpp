#include "navmesh/tile.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

namespace {

constexpr int most_tiles = 1 << 12;
constexpr int most_nodes = 4096;
constexpr int longest_path = 512;                      // polygons
constexpr int most_corners = 64;                       // that a path's length counts
constexpr float widest_detour = 14.0f;                 // m outside the rectangle of a path's ends
constexpr float farthest_goal = 100.0f;                // m
constexpr float ledge_cost = 4.0f;                     // times that of level ground
constexpr heft_vec3 underfoot = {1.0f, 1.2f, 1.0f};    // m within which a place is on the mesh
constexpr heft_vec3 thereabouts = {6.0f, 30.0f, 6.0f}; // m, for a goal that is not

using Place = std::pair<int, int>;

struct Tile {
    bool baked = false;
    bool stale = true;
    bool queued = false;
};

int tile_at(float metres) {
    return static_cast<int>(std::floor(metres / tile::size));
}

} // namespace

struct navmesh {
    navmesh_agent agent;
    navmesh_source *source;
    void *user;
    dtNavMesh polygons;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::map<Place, Tile> tiles;
    std::deque<Place> queue;
};

namespace {

void remove_tile(navmesh *mesh, Place place) {
    mesh->polygons.removeTile(mesh->polygons.getTileRefAt(place.first, place.second, 0), nullptr,
                              nullptr);
}

// Returns whether every tile that a path may cross has been baked.
bool ask_for_tiles(navmesh *mesh, heft_vec3 from, heft_vec3 to) {
    bool ready = true;
    for (int x = tile_at(std::min(from.x, to.x) - widest_detour);
         x <= tile_at(std::max(from.x, to.x) + widest_detour); x++) {
        for (int z = tile_at(std::min(from.z, to.z) - widest_detour);
             z <= tile_at(std::max(from.z, to.z) + widest_detour); z++) {
            Tile &wanted = mesh->tiles[{x, z}];
            ready = ready && wanted.baked;
            if (wanted.stale && !wanted.queued) {
                wanted.queued = true;
                mesh->queue.emplace_back(x, z);
            }
        }
    }
    return ready;
}

void forget_tiles(navmesh *mesh) {
    for (const auto &known : mesh->tiles) {
        remove_tile(mesh, known.first);
    }
    mesh->tiles.clear();
    mesh->queue.clear();
}

dtPolyRef snap(const navmesh *mesh, heft_vec3 *point, heft_vec3 within) {
    dtPolyRef polygon = 0;
    const heft_vec3 centre = *point;
    mesh->query.findNearestPoly(&centre.x, &within.x, &mesh->filter, &polygon, &point->x);
    return polygon;
}

} // namespace

navmesh *navmesh_create(navmesh_agent agent, navmesh_source *source, void *user) {
    auto *mesh = new navmesh;
    mesh->agent = agent;
    mesh->source = source;
    mesh->user = user;
    const dtNavMeshParams params = {
        {0, 0, 0}, tile::size, tile::size, most_tiles, tile::most_polygons};
    mesh->polygons.init(&params);
    mesh->query.init(&mesh->polygons, most_nodes);
    mesh->filter.setAreaCost(tile::ledge_area, ledge_cost);
    return mesh;
}

void navmesh_destroy(navmesh *mesh) {
    delete mesh;
}

navmesh_path navmesh_find(navmesh *mesh, heft_vec3 from, heft_vec3 to) {
    navmesh_path path = {};
    if (mesh->tiles.size() > most_tiles) {
        forget_tiles(mesh);
    }
    if (heft_distance(from, to) > farthest_goal || !ask_for_tiles(mesh, from, to)) {
        return path;
    }
    const dtPolyRef start = snap(mesh, &from, underfoot);
    dtPolyRef goal = snap(mesh, &to, underfoot);
    if (!goal) {
        goal = snap(mesh, &to, thereabouts);
    }
    dtPolyRef corridor[longest_path];
    int length = 0;
    if (!start || !goal ||
        dtStatusFailed(mesh->query.findPath(start, goal, &from.x, &to.x, &mesh->filter, corridor,
                                            &length, longest_path))) {
        return path;
    }
    mesh->query.closestPointOnPoly(corridor[length - 1], &to.x, &path.end.x, nullptr);
    heft_vec3 corners[most_corners];
    int count = 0;
    mesh->query.findStraightPath(&from.x, &path.end.x, corridor, length, &corners->x, nullptr,
                                 nullptr, &count, most_corners);
    for (int i = 1; i < count; i++) {
        path.length += heft_distance(corners[i - 1], corners[i]);
        if (path.count < NAVMESH_CORNERS) {
            path.corners[path.count++] = corners[i];
        }
    }
    if (path.count == 0) {
        path.corners[path.count++] = path.end;
    }
    return path;
}

bool navmesh_bake_next(navmesh *mesh) {
    if (mesh->queue.empty()) {
        return false;
    }
    const Place place = mesh->queue.front();
    mesh->queue.pop_front();
    mesh->tiles[place] = {true, false, false};
    remove_tile(mesh, place);
    const tile::Data data =
        tile::bake(place.first, place.second, mesh->agent, mesh->source, mesh->user);
    if (data.bytes && dtStatusFailed(mesh->polygons.addTile(data.bytes, data.size,
                                                            DT_TILE_FREE_DATA, 0, nullptr))) {
        dtFree(data.bytes);
    }
    return true;
}

void navmesh_mark_stale(navmesh *mesh, heft_vec3 low, heft_vec3 high) {
    const float margin = tile::cell * tile::border;
    for (auto &known : mesh->tiles) {
        const Place place = known.first;
        known.second.stale |=
            place.first >= tile_at(low.x - margin) && place.first <= tile_at(high.x + margin) &&
            place.second >= tile_at(low.z - margin) && place.second <= tile_at(high.z + margin);
    }
}
