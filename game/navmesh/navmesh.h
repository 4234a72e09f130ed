// Where a character can walk, by Recast and Detour. The world is cut into square tiles, which are
// baked one at a time when a path needs them, and again after they are marked stale.
#ifndef GAME_NAVMESH_NAVMESH_H
#define GAME_NAVMESH_NAVMESH_H

#include <heft/math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define NAVMESH_CORNERS 4

typedef struct navmesh navmesh;

typedef struct navmesh_agent {
    float radius, height; // m
    float step;           // m that it walks up
    float mantle;         // m that it gets up or down with an effort
} navmesh_agent;

// Three corners for each, in the world. They need last only until the next call.
typedef struct navmesh_triangles {
    const heft_vec3 *corners;
    uint32_t count;
} navmesh_triangles;

// Gives at least the triangles that are over or under a rectangle of X and Z.
typedef navmesh_triangles navmesh_source(void *user, heft_vec3 low, heft_vec3 high);

typedef struct navmesh_path {
    heft_vec3 corners[NAVMESH_CORNERS]; // the first few, after the start
    uint32_t count;                     // 0 when the start is off the mesh, or tiles are awaited
    heft_vec3 end;                      // the goal, or the nearest place to it that can be reached
    float length;                       // m
} navmesh_path;

navmesh *navmesh_create(navmesh_agent agent, navmesh_source *source, void *user);
void navmesh_destroy(navmesh *mesh);

// Asks for the tiles that it lacks, and uses stale ones until they are baked again.
navmesh_path navmesh_find(navmesh *mesh, heft_vec3 from, heft_vec3 to);

// Bakes one tile that was asked for. False when there is none.
bool navmesh_bake_next(navmesh *mesh);

// The triangles within this rectangle of X and Z have changed.
void navmesh_mark_stale(navmesh *mesh, heft_vec3 low, heft_vec3 high);

#ifdef __cplusplus
}
#endif

#endif
