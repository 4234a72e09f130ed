#include "physics/backend.h"

#include <heft/jolt_pieces.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/RegisterTypes.h>

namespace {

using namespace JPH;

// Enough for the most pieces that tuning allows, each against a dozen others.
constexpr uint most_pairs = 1 << 18;
constexpr uint most_contacts = 1 << 17;
constexpr uint scratch_size = 160 << 20; // bytes, of which a step touches only what it needs
constexpr float sleep_speed = 0.06f;     // m/s
constexpr float joint_friction = 1.5f;   // N m
constexpr float wake_reach = 0.1f;       // m round a body that goes

// A body's layer is the body_motion that it was made with, and each has a tree of its own. So
// debris never has the level's tree rebuilt.
struct Layers final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override {
        return BODY_LOOSE + 1;
    }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override {
        return BroadPhaseLayer(static_cast<uint8>(layer));
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char *GetBroadPhaseLayerName(BroadPhaseLayer /*layer*/) const override {
        return "bodies";
    }
#endif
};

struct TreeFilter final : ObjectVsBroadPhaseLayerFilter {
    bool ShouldCollide(ObjectLayer layer, BroadPhaseLayer tree) const override {
        return layer == BODY_LOOSE || tree.GetValue() == BODY_LOOSE;
    }
};

// A group's two ids are the halves of the address of its body's record.
struct RecordFilter final : GroupFilter {
    RecordFilter() {
        SetEmbedded();
    }
    CollisionGroup group_of(const body_record *body) const {
        const auto address = reinterpret_cast<uint64>(body);
        return {this, static_cast<uint32>(address >> 32), static_cast<uint32>(address)};
    }
    static const body_record *record_of(const CollisionGroup &group) {
        const uint64 address = uint64{group.GetGroupID()} << 32 | group.GetSubGroupID();
        return reinterpret_cast<const body_record *>(address); // NOLINT(performance-no-int-to-ptr)
    }
    bool CanCollide(const CollisionGroup &a, const CollisionGroup &b) const override {
        return !a.GetGroupFilter() || !b.GetGroupFilter() ||
               bodies_collide(record_of(a), record_of(b));
    }
};

struct Library {
    Library() {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory;
        RegisterTypes();
    }
    ~Library() {
        UnregisterTypes();
        delete Factory::sInstance;
    }
};

struct Engine {
    Layers layers;
    TreeFilter tree_filter;
    ObjectLayerPairFilter pair_filter;
    RecordFilter record_filter;
    TempAllocatorImplWithMallocFallback scratch{scratch_size};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem system;
    heft_jolt adapter;
};

BodyInterface &bodies_of(void *engine) {
    return static_cast<Engine *>(engine)->system.GetBodyInterfaceNoLock();
}

Body &native_of(const body_record *body) {
    return *static_cast<Body *>(body->native);
}

bool describe(void * /*user*/, const Body &body, heft_body_tag *tag) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Jolt keeps user data as an integer
    *tag = reinterpret_cast<const body_record *>(body.GetUserData())->tag;
    return true;
}

BodyID find(void *user, heft_body_id id) {
    const body_record *body = body_index_find(static_cast<const body_index *>(user), id);
    return body ? native_of(body).GetID() : BodyID();
}

void *create(const body_index *bodies, heft_world *queries) {
    static const Library library;
    auto *engine = new Engine;
    engine->system.Init(PHYSICS_MAX_BODIES, 1, most_pairs, most_contacts, engine->layers,
                        engine->tree_filter, engine->pair_filter);
    engine->system.SetGravity(Vec3(0.0f, -PHYSICS_GRAVITY, 0.0f));
    PhysicsSettings settings;
    settings.mPenetrationSlop = DEBRIS_MARGIN; // the default would bury a shard
    settings.mPointVelocitySleepThreshold = sleep_speed;
    engine->system.SetPhysicsSettings(settings);
    engine->adapter.system = &engine->system;
    engine->adapter.user = const_cast<body_index *>(bodies);
    engine->adapter.describe = describe;
    engine->adapter.find = find;
    engine->adapter.without_locks = true;
    *queries = heft_jolt_world(&engine->adapter);
    return engine;
}

void destroy(void *engine) {
    delete static_cast<Engine *>(engine);
}

void *mesh_create(void * /*engine*/, const heft_vec3 *positions, uint32_t vertex_count,
                  const uint32_t *indices, uint32_t triangle_count) {
    VertexList vertices(vertex_count, Float3(0.0f, 0.0f, 0.0f));
    IndexedTriangleList triangles(triangle_count);
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        heft_to_jolt(positions[indices[i]]).StoreFloat3(&vertices[indices[i]]);
        triangles[i / 3].mIdx[i % 3] = indices[i];
    }
    const MeshShapeSettings settings(std::move(vertices), std::move(triangles));
    const Shape::ShapeResult result = settings.Create();
    return result.IsValid() ? new ShapeRefC(result.Get()) : nullptr;
}

void mesh_destroy(void * /*engine*/, void *mesh) {
    delete static_cast<ShapeRefC *>(mesh);
}

ShapeRefC make_shape(const body_shape &shape) {
    if (shape.kind == SHAPE_BOX) {
        return new BoxShape(0.5f * heft_to_jolt(shape.size), 0.0f);
    }
    if (shape.kind == SHAPE_MESH) {
        return *static_cast<ShapeRefC *>(shape.mesh);
    }
    return CapsuleShapeSettings(0.5f * shape.height - shape.radius, shape.radius).Create().Get();
}

BodyCreationSettings make_settings(const body_record *body, const body_shape &shape) {
    if (shape.kind == SHAPE_PIECE) {
        BodyCreationSettings settings = heft_jolt_piece_settings(*shape.piece, BODY_LOOSE);
        settings.mRestitution = DEBRIS_BOUNCE;
        settings.mLinearDamping = DEBRIS_DRAG;
        settings.mAngularDamping = DEBRIS_SPIN_DRAG;
        return settings;
    }
    BodyCreationSettings settings(make_shape(shape), RVec3(heft_to_jolt(body->pose.position)),
                                  heft_to_jolt(body->pose.rotation), EMotionType::Static,
                                  static_cast<ObjectLayer>(body->motion));
    if (body->motion == BODY_CARRIED) {
        settings.mMotionType = EMotionType::Kinematic;
        // Never used, but a mesh cannot work out its own.
        settings.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(Vec3::sOne(), 1.0f);
    } else if (shape.kind == SHAPE_LIMB) {
        settings.mMotionType = EMotionType::Dynamic;
        settings.mMotionQuality = EMotionQuality::LinearCast;
        settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = body->mass;
        settings.mLinearVelocity = heft_to_jolt(body->velocity);
        settings.mAngularVelocity = heft_to_jolt(body->spin);
        settings.mLinearDamping = LIMB_DRAG;
        settings.mAngularDamping = LIMB_SPIN_DRAG;
    }
    return settings;
}

void retag(void *engine, body_record *body) {
    const RecordFilter &filter = static_cast<Engine *>(engine)->record_filter;
    native_of(body).SetCollisionGroup(body->burst || body->ragdoll ? filter.group_of(body)
                                                                   : CollisionGroup());
}

Vec3 axis_of(heft_transform frame, Vec3Arg axis) {
    return heft_to_jolt(frame.rotation) * axis;
}

TwoBodyConstraint *make_joint(const heft_ragdoll_joint &joint, Body &parent, Body &child) {
    if (joint.hinge) {
        HingeConstraintSettings hinge;
        hinge.mSpace = EConstraintSpace::LocalToBodyCOM;
        hinge.mPoint1 = RVec3(heft_to_jolt(joint.in_parent.position));
        hinge.mPoint2 = RVec3(heft_to_jolt(joint.in_body.position));
        hinge.mHingeAxis1 = axis_of(joint.in_parent, Vec3::sAxisZ());
        hinge.mHingeAxis2 = axis_of(joint.in_body, Vec3::sAxisZ());
        hinge.mNormalAxis1 = axis_of(joint.in_parent, Vec3::sAxisX());
        hinge.mNormalAxis2 = axis_of(joint.in_body, Vec3::sAxisX());
        hinge.mLimitsMin = -joint.swing_z;
        hinge.mLimitsMax = joint.swing_z;
        hinge.mMaxFrictionTorque = joint_friction;
        return hinge.Create(parent, child);
    }
    // With this plane axis, the constraint's Y and Z are the joint's own.
    SwingTwistConstraintSettings cone;
    cone.mSpace = EConstraintSpace::LocalToBodyCOM;
    cone.mPosition1 = RVec3(heft_to_jolt(joint.in_parent.position));
    cone.mPosition2 = RVec3(heft_to_jolt(joint.in_body.position));
    cone.mTwistAxis1 = axis_of(joint.in_parent, Vec3::sAxisX());
    cone.mTwistAxis2 = axis_of(joint.in_body, Vec3::sAxisX());
    cone.mPlaneAxis1 = axis_of(joint.in_parent, Vec3::sAxisZ());
    cone.mPlaneAxis2 = axis_of(joint.in_body, Vec3::sAxisZ());
    cone.mPlaneHalfConeAngle = joint.swing_y;
    cone.mNormalHalfConeAngle = joint.swing_z;
    cone.mTwistMinAngle = -joint.twist;
    cone.mTwistMaxAngle = joint.twist;
    cone.mMaxFrictionTorque = joint_friction;
    return cone.Create(parent, child);
}

bool add(void *engine, body_record *body, const body_shape *shape) {
    BodyCreationSettings settings = make_settings(body, *shape);
    settings.mUserData = reinterpret_cast<uint64>(body);
    settings.mFriction = DEBRIS_FRICTION;
    body->native = bodies_of(engine).CreateBody(settings);
    if (!body->native) {
        return false;
    }
    retag(engine, body);
    bodies_of(engine).AddBody(native_of(body).GetID(), body->motion == BODY_LOOSE
                                                           ? EActivation::Activate
                                                           : EActivation::DontActivate);
    if (shape->parent) {
        Constraint *joint =
            make_joint(shape->limb->joint, native_of(shape->parent), native_of(body));
        static_cast<Engine *>(engine)->system.AddConstraint(joint);
        body->joint = joint;
    }
    return true;
}

void remove_body(void *engine, body_record *body, bool wake_others) {
    if (body->joint) {
        static_cast<Engine *>(engine)->system.RemoveConstraint(
            static_cast<Constraint *>(body->joint));
    }
    const BodyID id = native_of(body).GetID();
    AABox surroundings = native_of(body).GetWorldSpaceBounds();
    surroundings.ExpandBy(Vec3::sReplicate(wake_reach));
    bodies_of(engine).RemoveBody(id);
    bodies_of(engine).DestroyBody(id);
    if (wake_others) {
        bodies_of(engine).ActivateBodiesInAABox(
            surroundings, SpecifiedBroadPhaseLayerFilter(BroadPhaseLayer(BODY_LOOSE)), {});
    }
}

void set_pose(void *engine, const body_record *body, heft_transform pose, EActivation activation) {
    bodies_of(engine).SetPositionAndRotation(native_of(body).GetID(),
                                             RVec3(heft_to_jolt(pose.position)),
                                             heft_to_jolt(pose.rotation), activation);
}

void place(void *engine, body_record *body) {
    const bool loose = body->motion == BODY_LOOSE;
    set_pose(engine, body, body->pose, loose ? EActivation::Activate : EActivation::DontActivate);
    if (!loose && native_of(body).IsActive()) {
        bodies_of(engine).DeactivateBody(native_of(body).GetID());
    }
}

void rebuild(void *engine) {
    static_cast<Engine *>(engine)->system.OptimizeBroadPhase();
}

void carry(void *engine, body_record *body, heft_vec3 velocity, heft_vec3 spin) {
    set_pose(engine, body, body->stepped_pose, EActivation::DontActivate);
    bodies_of(engine).SetLinearAndAngularVelocity(native_of(body).GetID(), heft_to_jolt(velocity),
                                                  heft_to_jolt(spin));
}

// With nothing awake, Jolt only tidies its trees.
bool step(void *engine, float dt, bool /*anything_moves*/) {
    auto *self = static_cast<Engine *>(engine);
    return self->system.Update(dt, 1, &self->scratch, &self->jobs) == EPhysicsUpdateError::None;
}

void read_body(void * /*engine*/, body_record *body) {
    const Body &native = native_of(body);
    body->pose = heft_from_jolt(native);
    body->velocity = heft_from_jolt(native.GetLinearVelocity());
    body->spin = heft_from_jolt(native.GetAngularVelocity());
    body->asleep = !native.IsActive();
}

void push(void *engine, body_record *body, heft_vec3 impulse, heft_vec3 point) {
    bodies_of(engine).AddImpulse(native_of(body).GetID(), heft_to_jolt(impulse),
                                 RVec3(heft_to_jolt(point)));
}

} // namespace

const physics_backend physics_jolt = {"jolt", create,      destroy,   mesh_create, mesh_destroy,
                                      add,    remove_body, place,     retag,       rebuild,
                                      carry,  step,        read_body, push};
