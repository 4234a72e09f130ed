// Jolt finds the shapes. Boxes, spheres, capsules and triangles go to the exact narrow phase, and
// Jolt answers for the rest.
#include <heft/jolt.hpp>
#include <heft/narrow.h>

#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace {

using namespace JPH;

constexpr int mesh_batch = 48; // triangles asked for at once
// A height field starts a block again if it does not fit, so a smaller batch would never end. The
// largest block has 8 by 8 squares.
constexpr int field_batch = 2 * 8 * 8;

constexpr float least_size = 1e-5f;   // m: Jolt's capsule needs a radius and a height
constexpr float least_stretch = 0.1f; // m of motion that is not worth halving
constexpr float least_share = 1e-5f;  // of the motion, likewise
constexpr float long_ray = 4.0f;      // m
constexpr float scout_slack = 0.05f;  // m before and after a scout's hit

// A shape with no shapes inside it.
struct Leaf {
    const Shape *shape;
    RVec3 position; // of its centre of mass
    Quat rotation;
    Vec3 scale;
};

AABox bounds_of(const heft_reach &reach, float from, float to) {
    heft_vec3 low, high;
    heft_reach_bounds(&reach, from, to, &low, &high);
    return {heft_to_jolt(low), heft_to_jolt(high)};
}

// Jolt hands out triangles by box only, so a stretch of the motion that holds many is halved.
void meet_triangles(heft_search *search, const Leaf &leaf, float from, float to) {
    const heft_reach &reach = search->local_reach;
    const bool can_halve = to - from > least_share && (to - from) * heft_length(reach.motion) >
                                                          heft_length(reach.extent) + least_stretch;
    Shape::GetTrianglesContext context;
    Float3 corners[3 * field_batch];
    const int room = leaf.shape->GetSubType() == EShapeSubType::Mesh ? mesh_batch : field_batch;
    leaf.shape->GetTrianglesStart(context, bounds_of(reach, from, to), Vec3::sZero(),
                                  Quat::sIdentity(), leaf.scale);
    for (int count, batch = 0; (count = leaf.shape->GetTrianglesNext(context, room, corners)) > 0;
         batch++) {
        if (can_halve && batch > 0) {
            const float middle = 0.5f * (from + to);
            meet_triangles(search, leaf, from, heft_min(middle, search->limit));
            if (middle < search->limit) {
                meet_triangles(search, leaf, middle, heft_min(to, search->limit));
            }
            return;
        }
        heft_vec3 copies[3 * field_batch];
        memcpy(copies, corners, 3 * static_cast<size_t>(count) * sizeof(heft_vec3));
        heft_search_triangles(search, copies, static_cast<uint32_t>(count));
    }
}

// The fraction at which Jolt's own ray, moved aside by `shift`, first meets a triangle.
float scout(const heft_search *search, const Leaf &leaf, Vec3Arg shift) {
    const Vec3 start = heft_to_jolt(search->local_reach.centre) + shift;
    RayCastResult hit;
    hit.mFraction = search->limit;
    const RayCast ray{start / leaf.scale, heft_to_jolt(search->local_reach.motion) / leaf.scale};
    return leaf.shape->CastRay(ray, SubShapeIDCreator(), hit) ? hit.mFraction : FLT_MAX;
}

// Jolt's ray is quick but can slip through a seam. Two of them, a hair apart, show where to look.
void meet_triangles_from_afar(heft_search *search, const Leaf &leaf) {
    const Vec3 hair = Vec3(0.31f, 0.17f, -0.43f) * search->local_reach.extent.x;
    const float slack = scout_slack / heft_length(search->motion);
    meet_triangles(search, leaf, 0.0f, 0.0f); // a start on the surface
    const float first = heft_min(scout(search, leaf, Vec3::sZero()), scout(search, leaf, hair));
    if (first <= search->limit) {
        meet_triangles(search, leaf, heft_max(first - slack, 0.0f), first + slack);
    }
    if (first + slack < search->limit) {
        meet_triangles(search, leaf, first + slack, search->limit);
    }
}

void ask_jolt_ray(heft_search *search, const TransformedShape &shape) {
    const RRayCast ray{RVec3(heft_to_jolt(search->capsule.a)), heft_to_jolt(search->motion)};
    RayCastSettings settings;
    settings.mTreatConvexAsSolid = false;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    ClosestHitCollisionCollector<CastRayCollector> closest;
    shape.CastRay(ray, settings, closest);
    if (closest.HadHit()) {
        const RVec3 point = ray.GetPointOnRay(closest.mHit.mFraction);
        const Vec3 normal = shape.GetWorldSpaceSurfaceNormal(closest.mHit.mSubShapeID2, point);
        heft_search_offer(search, heft_from_jolt(Vec3(point)),
                          heft_from_jolt(normal.Dot(ray.mDirection) > 0.0f ? -normal : normal),
                          closest.mHit.mFraction);
    }
}

void offer_result(heft_search *search, RVec3Arg base, const CollideShapeResult &result,
                  float amount) {
    heft_search_offer(search, heft_from_jolt(Vec3(base + result.mContactPointOn2)),
                      heft_from_jolt(-result.mPenetrationAxis.NormalizedOr(-Vec3::sAxisY())),
                      amount);
}

void ask_jolt_capsule(heft_search *search, const TransformedShape &shape) {
    const Vec3 start = heft_to_jolt(search->capsule.a);
    const Vec3 axis = heft_to_jolt(search->capsule.b) - start;
    CapsuleShape capsule(heft_max(0.5f * axis.Length(), least_size),
                         heft_max(search->capsule.radius, least_size));
    capsule.SetEmbedded();
    const RVec3 centre = RVec3(start) + 0.5f * axis;
    const RMat44 pose = RMat44::sRotationTranslation(
        Quat::sFromTo(Vec3::sAxisY(), axis.NormalizedOr(Vec3::sAxisY())), centre);
    if (search->kind == HEFT_SEARCH_SWEEP) {
        ShapeCastSettings settings;
        settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
        settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
        settings.mReturnDeepestPoint = true;
        ClosestHitCollisionCollector<CastShapeCollector> closest;
        shape.CastShape(RShapeCast(&capsule, Vec3::sOne(), pose, heft_to_jolt(search->motion)),
                        settings, centre, closest);
        if (closest.HadHit()) {
            offer_result(search, centre, closest.mHit, closest.mHit.mFraction);
        }
        return;
    }
    CollideShapeSettings settings;
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
    ClosestHitCollisionCollector<CollideShapeCollector> deepest;
    shape.CollideShape(&capsule, Vec3::sOne(), pose, settings, centre, deepest);
    if (deepest.HadHit() && deepest.mHit.mPenetrationDepth > 0.0f) {
        offer_result(search, centre, deepest.mHit, deepest.mHit.mPenetrationDepth);
    }
}

void ask_jolt(heft_search *search, const Leaf &leaf) {
    TransformedShape shape(leaf.position, leaf.rotation, leaf.shape, BodyID());
    shape.SetShapeScale(leaf.scale);
    (search->kind == HEFT_SEARCH_RAY ? ask_jolt_ray : ask_jolt_capsule)(search, shape);
}

void meet_leaf(heft_search *search, const Leaf &leaf) {
    const heft_place place =
        heft_place_make({leaf.position.GetX(), leaf.position.GetY(), leaf.position.GetZ()},
                        heft_from_jolt(leaf.rotation));
    heft_search_enter(search, &place);
    const Vec3 size = leaf.scale.Abs();
    const EShapeSubType type = leaf.shape->GetSubType();
    if (type == EShapeSubType::Box) {
        const Vec3 half = static_cast<const BoxShape *>(leaf.shape)->GetHalfExtent() * size;
        heft_search_box(search, {half.GetX(), half.GetY(), half.GetZ()});
    } else if (type == EShapeSubType::Mesh || type == EShapeSubType::HeightField) {
        if (search->kind == HEFT_SEARCH_RAY &&
            heft_length(search->motion) * search->limit > long_ray) {
            meet_triangles_from_afar(search, leaf);
        } else {
            meet_triangles(search, leaf, 0.0f, search->limit);
        }
    } else if (type == EShapeSubType::Capsule) {
        const auto *capsule = static_cast<const CapsuleShape *>(leaf.shape);
        heft_search_capsule(search, {0.0, capsule->GetHalfHeightOfCylinder() * size.GetX(), 0.0},
                            capsule->GetRadius() * size.GetX());
    } else if (type == EShapeSubType::Sphere) {
        heft_search_capsule(search, {0.0, 0.0, 0.0},
                            static_cast<const SphereShape *>(leaf.shape)->GetRadius() *
                                size.GetX());
    } else {
        ask_jolt(search, leaf);
    }
}

struct LeafCollector final : TransformedShapeCollector {
    heft_search *search = nullptr;

    void AddHit(const TransformedShape &leaf) override {
        meet_leaf(search,
                  {leaf.mShape, leaf.mShapePositionCOM, leaf.mShapeRotation, leaf.GetShapeScale()});
    }
};

const BodyLockInterface &locks_of(const heft_jolt *jolt) {
    if (jolt->without_locks) {
        return jolt->system->GetBodyLockInterfaceNoLock();
    }
    return jolt->system->GetBodyLockInterface();
}

void meet_body(const heft_jolt *jolt, heft_search *search, BodyID id) {
    const BodyLockRead lock(locks_of(jolt), id);
    if (!lock.SucceededAndIsInBroadPhase() || lock.GetBody().IsSensor()) {
        return;
    }
    const Body &body = lock.GetBody();
    heft_body_tag tag{};
    tag.body = heft_jolt_id(id);
    tag.flags = body.IsDynamic() ? uint32_t{HEFT_BODY_DEBRIS} : 0;
    if ((jolt->describe && !jolt->describe(jolt->user, body, &tag)) ||
        !heft_search_admit(search, tag)) {
        return;
    }
    const Shape *shape = body.GetShape();
    if (shape->GetType() == EShapeType::Compound || shape->GetType() == EShapeType::Decorated) {
        LeafCollector leaves;
        leaves.search = search;
        body.GetTransformedShape().CollectTransformedShapes(
            bounds_of(search->reach, 0.0f, search->limit), leaves);
    } else {
        meet_leaf(search,
                  {shape, body.GetCenterOfMassPosition(), body.GetRotation(), Vec3::sOne()});
    }
}

struct NearCollector final : CollideShapeBodyCollector {
    const heft_jolt *jolt = nullptr;
    heft_search *search = nullptr;

    void AddHit(const BodyID &id) override {
        meet_body(jolt, search, id);
    }
};

struct FarCollector final : CastShapeBodyCollector {
    const heft_jolt *jolt = nullptr;
    heft_search *search = nullptr;

    void AddHit(const BroadPhaseCastResult &result) override {
        meet_body(jolt, search, result.mBodyID);
        UpdateEarlyOutFraction(search->limit);
    }
};

void walk(const void *user, heft_search *search) {
    const auto *jolt = static_cast<const heft_jolt *>(user);
    const uint32_t purpose =
        search->query->purpose < HEFT_PURPOSE_COUNT ? search->query->purpose : 0;
    const BroadPhaseLayerFilter every_tree;
    const ObjectLayerFilter every_layer;
    const auto &trees =
        jolt->broad_phase_filters[purpose] ? *jolt->broad_phase_filters[purpose] : every_tree;
    const auto &layers = jolt->layer_filters[purpose] ? *jolt->layer_filters[purpose] : every_layer;
    const BroadPhaseQuery &broad_phase = jolt->system->GetBroadPhaseQuery();
    if (heft_reach_is_long(&search->reach)) {
        FarCollector bodies;
        bodies.jolt = jolt;
        bodies.search = search;
        broad_phase.CastAABox({bounds_of(search->reach, 0.0f, 0.0f), heft_to_jolt(search->motion)},
                              bodies, trees, layers);
    } else {
        NearCollector bodies;
        bodies.jolt = jolt;
        bodies.search = search;
        broad_phase.CollideAABox(bounds_of(search->reach, 0.0f, 1.0f), bodies, trees, layers);
    }
}

HEFT_SEARCH_CALLBACKS(jolt, walk)

bool jolt_body_pose(void *user, heft_body_id body, heft_transform *pose) {
    const auto *jolt = static_cast<const heft_jolt *>(user);
    const BodyLockRead lock(locks_of(jolt),
                            jolt->find ? jolt->find(jolt->user, body) : heft_jolt_body(body));
    if (!lock.SucceededAndIsInBroadPhase()) {
        return false;
    }
    *pose = heft_from_jolt(lock.GetBody());
    return true;
}

} // namespace

heft_world heft_jolt_world(const heft_jolt *jolt) {
    if (!jolt || !jolt->system) {
        return {};
    }
    return {const_cast<heft_jolt *>(jolt), jolt_ray, jolt_sweep, jolt_contacts, jolt_body_pose};
}
