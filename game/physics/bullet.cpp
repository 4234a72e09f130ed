#include "physics/backend.h"

#include <heft/bullet.hpp>

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace {

constexpr uint32_t part_size = 1 << 20; // triangles: a tree's node has 21 bits for one
constexpr int pool_size = 512;          // pairs, past which they come from the heap
constexpr int top_down_size = 4;        // leaves, below which a tree is built from the bottom
constexpr btScalar sleep_speed = 0.1;   // m/s
constexpr btScalar sleep_spin = 0.8;    // rad/s
constexpr btScalar sweep_travel = 0.03; // m in a step, past which a hull is swept
constexpr btScalar fastest_spin = 45.0; // rad/s
constexpr btScalar wake_reach = 0.1;    // m round a body that goes
constexpr btScalar least_inertia =
    0.25;                            // share of that of a piece's box, below which it spins wild
constexpr btScalar limb_inertia = 2; // times a capsule's own, which keeps the joints together
constexpr int level_group = btBroadphaseProxy::StaticFilter;
constexpr int debris_group = btBroadphaseProxy::DebrisFilter;

struct Mesh {
    std::vector<heft_vec3> positions;
    std::vector<uint32_t> indices;
    btTriangleIndexVertexArray parts;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
};

btDefaultCollisionConstructionInfo small_pools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = pool_size;
    info.m_defaultMaxCollisionAlgorithmPoolSize = pool_size;
    return info;
}

// Bullet's own world visits every object in every step, which a large level cannot afford.
struct World final : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    // `carry` gives kinematic bodies their velocities.
    void saveKinematicState(btScalar /*dt*/) override {
    }

    // After the step too, so that queries find debris where it now is.
    void updateAabbs() override {
        for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
            if (m_nonStaticRigidBodies[i]->isActive()) {
                updateSingleAabb(m_nonStaticRigidBodies[i]);
            }
        }
    }
};

// Keeps apart the pieces of a burst and a ragdoll's neighbours, in contacts and in sweeps.
struct Dispatcher final : btCollisionDispatcher {
    using btCollisionDispatcher::btCollisionDispatcher;

    static bool meet(const btCollisionObject *a, const btCollisionObject *b) {
        return bodies_collide(static_cast<const body_record *>(a->getUserPointer()),
                              static_cast<const body_record *>(b->getUserPointer()));
    }
    bool needsCollision(const btCollisionObject *a, const btCollisionObject *b) override {
        return meet(a, b) && btCollisionDispatcher::needsCollision(a, b);
    }
    bool needsResponse(const btCollisionObject *a, const btCollisionObject *b) override {
        return meet(a, b) && btCollisionDispatcher::needsResponse(a, b);
    }
};

struct Engine {
    btDefaultCollisionConfiguration configuration{small_pools()};
    Dispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    World world{&dispatcher, &broad_phase, &solver, &configuration};
    heft_bullet adapter;
};

World &world_of(void *engine) {
    return static_cast<Engine *>(engine)->world;
}

btRigidBody &native_of(const body_record *body) {
    return *static_cast<btRigidBody *>(body->native);
}

bool describe(void * /*user*/, const btCollisionObject &object, heft_body_tag *tag) {
    *tag = static_cast<const body_record *>(object.getUserPointer())->tag;
    return true;
}

const btCollisionObject *find(void *user, heft_body_id id) {
    const body_record *body = body_index_find(static_cast<const body_index *>(user), id);
    return body ? &native_of(body) : nullptr;
}

void *create(const body_index *bodies, heft_world *queries) {
    auto *engine = new Engine;
    engine->world.setGravity(btVector3(0, -PHYSICS_GRAVITY, 0));
    // With one new contact point a step, a piece that lands flat rocks for seconds.
    engine->configuration.setConvexConvexMultipointIterations();
    engine->adapter.world = &engine->world;
    engine->adapter.user = const_cast<body_index *>(bodies);
    engine->adapter.describe = describe;
    engine->adapter.find = find;
    *queries = heft_bullet_world(&engine->adapter);
    return engine;
}

void destroy(void *engine) {
    delete static_cast<Engine *>(engine);
}

void *mesh_create(void * /*engine*/, const heft_vec3 *positions, uint32_t vertex_count,
                  const uint32_t *indices, uint32_t triangle_count) {
    auto *mesh = new Mesh;
    mesh->positions.assign(positions, positions + vertex_count);
    mesh->indices.assign(indices, indices + 3 * triangle_count);
    for (uint32_t first = 0; first < triangle_count; first += part_size) {
        btIndexedMesh part;
        part.m_numTriangles = static_cast<int>(std::min(part_size, triangle_count - first));
        part.m_triangleIndexBase = reinterpret_cast<unsigned char *>(&mesh->indices[3 * first]);
        part.m_triangleIndexStride = 3 * sizeof(uint32_t);
        part.m_numVertices = static_cast<int>(vertex_count);
        part.m_vertexBase = reinterpret_cast<unsigned char *>(mesh->positions.data());
        part.m_vertexStride = sizeof(heft_vec3);
        part.m_vertexType = PHY_FLOAT;
        mesh->parts.addIndexedMesh(part);
    }
    mesh->shape = std::make_unique<btBvhTriangleMeshShape>(&mesh->parts, true);
    return mesh;
}

void mesh_destroy(void * /*engine*/, void *mesh) {
    delete static_cast<Mesh *>(mesh);
}

btCollisionShape *make_hull(const heft_piece_body &piece, uint32_t index) {
    auto *hull = new btConvexHullShape;
    for (uint32_t i = piece.hull_starts[index]; i < piece.hull_starts[index + 1]; i++) {
        hull->addPoint(heft_to_bullet(piece.points[i]), false);
    }
    hull->setMargin(DEBRIS_MARGIN);
    hull->recalcLocalAabb();
    return hull;
}

// A compound that owns its hulls.
struct Hulls final : btCompoundShape {
    explicit Hulls(const heft_piece_body &piece) : btCompoundShape(false) {
        for (uint32_t i = 0; i < piece.hull_count; i++) {
            hulls[i].reset(make_hull(piece, i));
            addChildShape(btTransform::getIdentity(), hulls[i].get());
        }
    }
    std::unique_ptr<btCollisionShape> hulls[HEFT_MAX_HULLS];
};

btCollisionShape *make_shape(const body_shape &shape) {
    if (shape.kind == SHAPE_MESH) {
        return static_cast<Mesh *>(shape.mesh)->shape.get();
    }
    if (shape.kind == SHAPE_CAPSULE || shape.kind == SHAPE_LIMB) {
        return new btCapsuleShape(shape.radius, shape.height - 2.0f * shape.radius);
    }
    if (shape.kind == SHAPE_BOX) {
        auto *box = new btBoxShape(heft_to_bullet(shape.size) / 2);
        box->setMargin(std::min<btScalar>(box->getMargin(), DEBRIS_MARGIN));
        return box;
    }
    return shape.piece->hull_count == 1 ? make_hull(*shape.piece, 0) : new Hulls(*shape.piece);
}

// Bullet's inertia is along the body's own axes, so it gets the tensor's diagonal.
btVector3 inertia_of(const btCollisionShape &native, const body_shape &shape, float mass) {
    btVector3 inertia;
    if (shape.kind == SHAPE_LIMB) {
        native.calculateLocalInertia(limb_inertia * mass, inertia);
        return inertia;
    }
    const heft_inertia &own = shape.piece->inertia;
    native.calculateLocalInertia(least_inertia * mass, inertia);
    inertia.setMax(btVector3(own.xx, own.yy, own.zz));
    return inertia;
}

void make_loose(const body_record *body, const body_shape &shape) {
    btRigidBody *native = &native_of(body);
    native->setMassProps(body->mass, inertia_of(*native->getCollisionShape(), shape, body->mass));
    native->updateInertiaTensor();
    native->setLinearVelocity(heft_to_bullet(body->velocity));
    native->setAngularVelocity(heft_to_bullet(body->spin));
    native->setDamping(body->ragdoll ? LIMB_DRAG : DEBRIS_DRAG,
                       body->ragdoll ? LIMB_SPIN_DRAG : DEBRIS_SPIN_DRAG);
    native->setSleepingThresholds(sleep_speed, sleep_spin);
    native->setCcdMotionThreshold(sweep_travel);
    native->setCcdSweptSphereRadius(DEBRIS_MARGIN);
}

btTypedConstraint *make_joint(const heft_ragdoll_joint &joint, btRigidBody &parent,
                              btRigidBody &child) {
    const btTransform in_parent = heft_to_bullet(joint.in_parent);
    const btTransform in_child = heft_to_bullet(joint.in_body);
    if (joint.hinge) {
        auto *hinge = new btHingeConstraint(parent, child, in_parent, in_child);
        hinge->setLimit(-joint.swing_z, joint.swing_z);
        return hinge;
    }
    auto *cone = new btConeTwistConstraint(parent, child, in_parent, in_child);
    cone->setLimit(joint.swing_z, joint.swing_y, joint.twist);
    return cone;
}

bool add(void *engine, body_record *body, const body_shape *shape) {
    btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, make_shape(*shape));
    info.m_startWorldTransform = heft_to_bullet(body->pose);
    // Bullet multiplies the two bodies' values.
    info.m_friction = btSqrt(DEBRIS_FRICTION);
    info.m_restitution = btSqrt(DEBRIS_BOUNCE);
    auto *native = new btRigidBody(info);
    native->setUserPointer(body);
    body->native = native;
    if (body->motion == BODY_LOOSE) {
        make_loose(body, *shape);
        world_of(engine).addRigidBody(native, debris_group, level_group | debris_group);
        if (shape->parent) {
            auto *joint = make_joint(shape->limb->joint, native_of(shape->parent), *native);
            world_of(engine).addConstraint(joint);
            body->joint = joint;
        }
        return true;
    }
    if (body->motion == BODY_CARRIED) {
        native->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    native->setActivationState(ISLAND_SLEEPING);
    world_of(engine).addCollisionObject(native, level_group, debris_group);
    return true;
}

struct Waker final : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy *proxy) override {
        static_cast<btCollisionObject *>(proxy->m_clientObject)->activate();
        return true;
    }
};

void remove_body(void *engine, body_record *body, bool wake_others) {
    btRigidBody *native = &native_of(body);
    if (wake_others) {
        const btBroadphaseProxy *proxy = native->getBroadphaseHandle();
        const btVector3 reach(wake_reach, wake_reach, wake_reach);
        Waker waker;
        world_of(engine).getBroadphase()->aabbTest(proxy->m_aabbMin - reach,
                                                   proxy->m_aabbMax + reach, waker);
    }
    if (auto *joint = static_cast<btTypedConstraint *>(body->joint)) {
        world_of(engine).removeConstraint(joint);
        delete joint;
    }
    world_of(engine).removeRigidBody(native);
    const btCollisionShape *own_shape = body->mesh ? nullptr : native->getCollisionShape();
    delete native;
    delete own_shape;
}

void stop(btRigidBody *native) {
    native->setLinearVelocity(btVector3(0, 0, 0));
    native->setAngularVelocity(btVector3(0, 0, 0));
    native->forceActivationState(ISLAND_SLEEPING);
}

void place(void *engine, body_record *body) {
    btRigidBody &native = native_of(body);
    native.setCenterOfMassTransform(heft_to_bullet(body->pose));
    native.setInterpolationWorldTransform(native.getWorldTransform());
    if (body->motion == BODY_LOOSE) {
        native.activate();
    } else {
        stop(&native);
    }
    world_of(engine).updateSingleAabb(&native);
}

void rebuild(void *engine) {
    for (btDbvt &tree : static_cast<Engine *>(engine)->broad_phase.m_sets) {
        tree.optimizeTopDown(top_down_size);
    }
}

// Bullet finds contacts where bodies start a step, and leaves kinematic ones for `place` to move.
void carry(void *engine, body_record *body, heft_vec3 velocity, heft_vec3 spin) {
    btRigidBody &native = native_of(body);
    native.setWorldTransform(heft_to_bullet(body->stepped_pose));
    native.setLinearVelocity(heft_to_bullet(velocity));
    native.setAngularVelocity(heft_to_bullet(spin));
    native.forceActivationState(heft_length(velocity) + heft_length(spin) > 0.0f ? ACTIVE_TAG
                                                                                 : ISLAND_SLEEPING);
    world_of(engine).updateSingleAabb(&native);
}

bool step(void *engine, float dt, bool anything_moves) {
    if (anything_moves) {
        world_of(engine).stepSimulation(dt, 0);
        world_of(engine).updateAabbs();
    }
    return true;
}

void read_body(void * /*engine*/, body_record *body) {
    const btRigidBody &native = native_of(body);
    body->pose = heft_from_bullet(native.getWorldTransform());
    body->velocity = heft_from_bullet(native.getLinearVelocity());
    body->spin = heft_from_bullet(native.getAngularVelocity());
    body->asleep = !native.isActive();
}

void push(void * /*engine*/, body_record *body, heft_vec3 impulse, heft_vec3 point) {
    btRigidBody &native = native_of(body);
    native.activate();
    native.applyImpulse(heft_to_bullet(impulse),
                        heft_to_bullet(point) - native.getCenterOfMassPosition());
    const btScalar spin = native.getAngularVelocity().length();
    if (spin > fastest_spin) {
        native.setAngularVelocity(native.getAngularVelocity() * (fastest_spin / spin));
    }
}

} // namespace

const physics_backend physics_bullet = {"bullet", create,      destroy,   mesh_create, mesh_destroy,
                                        add,      remove_body, place,     nullptr,     rebuild,
                                        carry,    step,        read_body, push};
