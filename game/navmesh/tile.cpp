// Recast is told that the agent steps as high as it mantles, so the mesh runs unbroken over low
// walls and onto platforms, and needs no links. The ground beside each such ledge is then marked as
// an area of its own, which a path pays more to cross.
#include "navmesh/tile.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

namespace tile {
namespace {

constexpr float cell_height = 0.1f;    // m
constexpr float steepest = 50.0f;      // degrees
constexpr float outline_error = 1.1f;  // cells
constexpr int longest_edge = 20;       // cells
constexpr int least_island = 4;        // cells
constexpr float detail_spacing = 1.2f; // m
constexpr float detail_error = 0.2f;   // m
constexpr int polygon_corners = 6;

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

int layers(float height) {
    return static_cast<int>(std::lround(height / cell_height));
}

bool rasterize(rcContext *context, navmesh_triangles triangles, heft_vec3 low, heft_vec3 high,
               rcHeightfield *field) {
    const int count = static_cast<int>(triangles.count);
    const auto heights =
        std::minmax_element(triangles.corners, triangles.corners + 3 * triangles.count,
                            [](heft_vec3 a, heft_vec3 b) { return a.y < b.y; });
    // Rounded, so that neighbouring tiles agree on the height of a floor.
    low.y = std::floor(heights.first->y) - 0.5f * cell_height;
    high.y = heights.second->y + 1.0f;
    // Either side of a triangle is solid, so either can be stood on.
    std::vector<unsigned char> areas(triangles.count, RC_NULL_AREA);
    for (uint32_t i = 0; i < triangles.count; i++) {
        const heft_vec3 *c = &triangles.corners[3 * i];
        const heft_vec3 normal = heft_cross(heft_subtract(c[1], c[0]), heft_subtract(c[2], c[0]));
        if (std::fabs(normal.y) > heft_cos(steepest * HEFT_DEGREE) * heft_length(normal)) {
            areas[i] = RC_WALKABLE_AREA;
        }
    }
    const int width = cells + 2 * border;
    return rcCreateHeightfield(context, *field, width, width, &low.x, &high.x, cell, cell_height) &&
           rcRasterizeTriangles(context, &triangles.corners->x, areas.data(), count, *field);
}

template <typename Visit> void for_each_neighbour(const rcCompactHeightfield &field, Visit visit) {
    for (int place = 0; place < field.width * field.height; place++) {
        const rcCompactCell &column = field.cells[place];
        const unsigned first = column.index, count = column.count;
        for (unsigned i = first; i < first + count; i++) {
            for (int way = 0; way < 4; way++) {
                const int link = rcGetCon(field.spans[i], way);
                if (link != RC_NOT_CONNECTED) {
                    const int next =
                        place + rcGetDirOffsetX(way) + rcGetDirOffsetY(way) * field.width;
                    visit(i, field.cells[next].index + static_cast<unsigned>(link));
                }
            }
        }
    }
}

void mark_ledges(rcCompactHeightfield *field, int step, int radius) {
    std::vector<bool> ledge(static_cast<size_t>(field->spanCount));
    for_each_neighbour(*field, [&](unsigned a, unsigned b) {
        ledge[a] = ledge[a] || std::abs(field->spans[a].y - field->spans[b].y) > step;
    });
    for (int i = 1; i < radius; i++) {
        const std::vector<bool> before = ledge;
        for_each_neighbour(*field,
                           [&](unsigned a, unsigned b) { ledge[a] = ledge[a] || before[b]; });
    }
    for (size_t i = 0; i < ledge.size(); i++) {
        if (ledge[i] && field->areas[i] != RC_NULL_AREA) {
            field->areas[i] = ledge_area;
        }
    }
}

Data pack(int x, int z, const navmesh_agent &agent, rcPolyMesh *mesh,
          const rcPolyMeshDetail &detail) {
    std::fill_n(mesh->flags, mesh->npolys, 1); // Detour's filter passes over polygons with none
    dtNavMeshCreateParams params = {};
    params.verts = mesh->verts;
    params.vertCount = mesh->nverts;
    params.polys = mesh->polys;
    params.polyAreas = mesh->areas;
    params.polyFlags = mesh->flags;
    params.polyCount = mesh->npolys;
    params.nvp = mesh->nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = agent.height;
    params.walkableRadius = agent.radius;
    params.walkableClimb = agent.mantle;
    params.tileX = x;
    params.tileY = z;
    rcVcopy(params.bmin, mesh->bmin);
    rcVcopy(params.bmax, mesh->bmax);
    params.cs = cell;
    params.ch = cell_height;
    Data data;
    return dtCreateNavMeshData(&params, &data.bytes, &data.size) ? data : Data{};
}

} // namespace

Data bake(int x, int z, const navmesh_agent &agent, navmesh_source *source, void *user) {
    const float margin = cell * border;
    const heft_vec3 low = {static_cast<float>(x) * size - margin, 0,
                           static_cast<float>(z) * size - margin};
    const heft_vec3 high = {low.x + size + 2 * margin, 0, low.z + size + 2 * margin};
    const navmesh_triangles triangles = source(user, low, high);
    const int radius = static_cast<int>(agent.radius / cell);

    rcContext context(false);
    const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    const Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (triangles.count == 0 || !rasterize(&context, triangles, low, high, solid.get())) {
        return {};
    }
    rcFilterLowHangingWalkableObstacles(&context, layers(agent.step), *solid);
    rcFilterWalkableLowHeightSpans(&context, layers(agent.height), *solid);
    if (!rcBuildCompactHeightfield(&context, layers(agent.height), layers(agent.mantle), *solid,
                                   *open) ||
        !rcErodeWalkableArea(&context, radius, *open)) {
        return {};
    }
    mark_ledges(open.get(), layers(agent.step), radius);

    const Owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    const bool built =
        rcBuildDistanceField(&context, *open) &&
        rcBuildRegions(&context, *open, border, least_island, cells * cells) &&
        rcBuildContours(&context, *open, outline_error, longest_edge, *outlines,
                        RC_CONTOUR_TESS_WALL_EDGES | RC_CONTOUR_TESS_AREA_EDGES) &&
        rcBuildPolyMesh(&context, *outlines, polygon_corners, *mesh) && mesh->npolys > 0 &&
        mesh->npolys <= most_polygons &&
        rcBuildPolyMeshDetail(&context, *mesh, *open, detail_spacing, detail_error, *detail);
    return built ? pack(x, z, agent, mesh.get(), *detail) : Data{};
}

} // namespace tile
