// btKinematicCharacterController, with its ghost's pairs kept up to date as a world's step would.
#include <heft/bullet.hpp>

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include "course.h"

#include <memory>
#include <vector>

namespace {

// Members are in the order in which they must outlive each other.
struct Host {
    btTriangleIndexVertexArray triangles;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btCollisionObject>> objects;
    std::unique_ptr<btCapsuleShape> capsule;
    btPairCachingGhostObject ghost;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};
    std::unique_ptr<btKinematicCharacterController> character;
    heft_bullet queries;
    float half_height = 0;

    void add(std::unique_ptr<btCollisionShape> shape, heft_transform pose) {
        objects.push_back(std::make_unique<btCollisionObject>());
        objects.back()->setCollisionShape(shape.get());
        objects.back()->setWorldTransform(heft_to_bullet(pose));
        world.addCollisionObject(objects.back().get(), btBroadphaseProxy::StaticFilter,
                                 ~btBroadphaseProxy::StaticFilter);
        shapes.push_back(std::move(shape));
    }
};

void build(Host &host, const course &ground) {
    for (uint32_t i = 0; i < ground.box_count; i++) {
        host.add(std::make_unique<btBoxShape>(heft_to_bullet(ground.boxes[i].size) / 2),
                 ground.boxes[i].pose);
    }
    if (ground.triangle_count > 0) {
        btIndexedMesh part;
        part.m_numTriangles = static_cast<int>(ground.triangle_count);
        part.m_triangleIndexBase = reinterpret_cast<unsigned char *>(ground.indices);
        part.m_triangleIndexStride = 3 * sizeof *ground.indices;
        part.m_numVertices = static_cast<int>(ground.point_count);
        part.m_vertexBase = reinterpret_cast<unsigned char *>(ground.points);
        part.m_vertexStride = sizeof *ground.points;
        part.m_vertexType = PHY_FLOAT;
        host.triangles.addIndexedMesh(part);
        host.add(std::make_unique<btBvhTriangleMeshShape>(&host.triangles, true),
                 heft_transform_at({}));
    }
}

void *open_host(const course *ground, const heft_motor_def *def, heft_world *world) {
    auto *host = new Host;
    host->broad_phase.getOverlappingPairCache()->setInternalGhostPairCallback(&host->ghost_pairs);
    build(*host, *ground);
    host->half_height = def->height / 2;
    host->capsule = std::make_unique<btCapsuleShape>(def->radius, def->height - 2 * def->radius);
    host->ghost.setCollisionShape(host->capsule.get());
    host->ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    host->world.addCollisionObject(&host->ghost, btBroadphaseProxy::CharacterFilter,
                                   btBroadphaseProxy::StaticFilter);
    host->character = std::make_unique<btKinematicCharacterController>(
        &host->ghost, host->capsule.get(), def->step_height, btVector3(0, 1, 0));
    host->character->setMaxSlope(def->max_slope);
    host->character->setGravity(btVector3(0, -def->gravity, 0));
    host->queries.world = &host->world;
    for (int &groups : host->queries.skipped_groups) {
        groups = btBroadphaseProxy::CharacterFilter;
    }
    *world = heft_bullet_world(&host->queries);
    return host;
}

void close_host(void *self) {
    delete static_cast<Host *>(self);
}

void place(void *self, heft_vec3 feet) {
    Host &host = *static_cast<Host *>(self);
    host.character->warp(heft_to_bullet(feet) + btVector3(0, host.half_height, 0));
}

heft_vec3 step(void *self, heft_vec3 velocity, float dt) {
    Host &host = *static_cast<Host *>(self);
    host.world.updateSingleAabb(&host.ghost);
    host.world.computeOverlappingPairs();
    host.character->setWalkDirection(heft_to_bullet(velocity) * dt);
    host.character->updateAction(&host.world, dt);
    return heft_from_bullet(host.ghost.getWorldTransform().getOrigin() -
                            btVector3(0, host.half_height, 0));
}

} // namespace

const engine engine_bullet = {
    "Bullet", "btKinematicCharacterController", open_host, close_host, place, step};
