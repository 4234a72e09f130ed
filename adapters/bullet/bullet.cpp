// Bullet finds the shapes. Boxes, spheres, capsules and triangles go to the exact narrow phase,
// without their margins, and Bullet answers for the rest.
#include <heft/bullet.hpp>
#include <heft/narrow.h>

#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <btBulletCollisionCommon.h>

namespace {

constexpr float stretch_length = 4.0f; // m of motion whose triangles are asked for at once
constexpr float most_stretches = 64.0f;

heft_exact exact_of(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

struct Bounds {
    btVector3 low, high;
};

Bounds bounds_of(const heft_reach &reach, float from, float to) {
    heft_vec3 low, high;
    heft_reach_bounds(&reach, from, to, &low, &high);
    return {heft_to_bullet(low), heft_to_bullet(high)};
}

struct TriangleCallback final : btTriangleCallback {
    heft_search *search = nullptr;

    void processTriangle(btVector3 *triangle, int /*part*/, int /*index*/) override {
        const heft_vec3 corners[] = {heft_from_bullet(triangle[0]), heft_from_bullet(triangle[1]),
                                     heft_from_bullet(triangle[2])};
        heft_search_triangles(search, corners, 1);
    }
};

void meet_triangles(heft_search *search, const btConcaveShape *shape) {
    const heft_reach &reach = search->local_reach;
    TriangleCallback triangles;
    triangles.search = search;
    if (shape->getShapeType() == TRIANGLE_MESH_SHAPE_PROXYTYPE && heft_reach_is_long(&reach)) {
        // Bullet does not declare the cast const, though it changes nothing.
        auto *mesh = static_cast<btBvhTriangleMeshShape *>(const_cast<btConcaveShape *>(shape));
        const btVector3 start = heft_to_bullet(reach.centre), extent = heft_to_bullet(reach.extent);
        mesh->performConvexcast(&triangles, start,
                                start + heft_to_bullet(reach.motion) * search->limit, -extent,
                                extent);
        return;
    }
    const float stretch =
        1.0f / heft_clamp(ceilf(heft_length(reach.motion) / stretch_length), 1.0f, most_stretches);
    for (int i = 0; stretch * static_cast<float>(i) < search->limit; i++) {
        const float from = stretch * static_cast<float>(i);
        const Bounds bounds = bounds_of(reach, from, heft_min(from + stretch, search->limit));
        shape->processAllTriangles(&triangles, bounds.low, bounds.high);
    }
}

// Bullet's own casts stop up to 1 mm short and its rays give rounded normals, so only its distance
// query is used, and the search does the rest.
bool measure_convex(const void *user, const heft_segment *core, double radius, heft_gap *gap) {
    const btVector3 along(btScalar(core->along.x), btScalar(core->along.y),
                          btScalar(core->along.z));
    const btVector3 start(btScalar(core->start.x), btScalar(core->start.y),
                          btScalar(core->start.z));
    const btScalar length = along.length();
    const btCapsuleShape capsule(btScalar(radius), length);
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA =
        btTransform(length > SIMD_EPSILON ? shortestArcQuat(btVector3(0, 1, 0), along / length)
                                          : btQuaternion::getIdentity(),
                    start + along / 2);
    input.m_transformB.setIdentity();
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver penetration;
    btPointCollector closest;
    btGjkPairDetector(&capsule, static_cast<const btConvexShape *>(user), &simplex, &penetration)
        .getClosestPoints(input, closest, nullptr);
    if (closest.m_hasResult) {
        *gap = {closest.m_distance, exact_of(closest.m_normalOnBInWorld),
                exact_of(closest.m_pointInWorld)};
    }
    return closest.m_hasResult;
}

void meet_shape(heft_search *search, const btCollisionShape *shape, const btTransform &pose);

struct ChildCallback final : btDbvt::ICollide {
    heft_search *search = nullptr;
    const btCompoundShape *compound = nullptr;
    btTransform pose;

    void meet(int child) const {
        meet_shape(search, compound->getChildShape(child),
                   pose * compound->getChildTransform(child));
    }

    // No `override`: under MSVC Bullet calls this through a template, and it is not virtual.
    void Process(const btDbvtNode *leaf) {
        meet(leaf->dataAsInt);
    }
};

void meet_children(heft_search *search, const btCompoundShape *compound, const btTransform &pose) {
    ChildCallback children;
    children.search = search;
    children.compound = compound;
    children.pose = pose;
    if (const btDbvt *tree = compound->getDynamicAabbTree()) {
        const Bounds bounds = bounds_of(search->local_reach, 0.0f, search->limit);
        tree->collideTV(tree->m_root, btDbvtVolume::FromMM(bounds.low, bounds.high), children);
        return;
    }
    for (int i = 0; i < compound->getNumChildShapes(); i++) {
        children.meet(i);
    }
}

void meet_shape(heft_search *search, const btCollisionShape *shape, const btTransform &pose) {
    const btMatrix3x3 &basis = pose.getBasis();
    const heft_place place{
        exact_of(pose.getOrigin()),
        {exact_of(basis.getColumn(0)), exact_of(basis.getColumn(1)), exact_of(basis.getColumn(2))}};
    heft_search_enter(search, &place);
    const int type = shape->getShapeType();
    if (type == BOX_SHAPE_PROXYTYPE) {
        const auto *box = static_cast<const btBoxShape *>(shape);
        heft_search_box(search, exact_of(box->getHalfExtentsWithMargin()));
    } else if (type == CAPSULE_SHAPE_PROXYTYPE) {
        const auto *capsule = static_cast<const btCapsuleShape *>(shape);
        btVector3 tip(0, 0, 0);
        tip[capsule->getUpAxis()] = capsule->getHalfHeight();
        heft_search_capsule(search, exact_of(tip), capsule->getRadius());
    } else if (type == SPHERE_SHAPE_PROXYTYPE) {
        heft_search_capsule(search, {0, 0, 0},
                            static_cast<const btSphereShape *>(shape)->getRadius());
    } else if (shape->isCompound()) {
        meet_children(search, static_cast<const btCompoundShape *>(shape), pose);
    } else if (shape->isConcave()) {
        meet_triangles(search, static_cast<const btConcaveShape *>(shape));
    } else if (shape->isConvex()) {
        heft_search_measured(search, measure_convex, static_cast<const btConvexShape *>(shape));
    }
}

// A character's ghost object is neither static nor kinematic, yet it is no debris.
uint32_t default_flags(const btCollisionObject &object) {
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    if ((object.getCollisionFlags() & btCollisionObject::CF_CHARACTER_OBJECT) != 0 ||
        (proxy && proxy->m_collisionFilterGroup == btBroadphaseProxy::CharacterFilter)) {
        return HEFT_BODY_CHARACTER;
    }
    return object.isStaticOrKinematicObject() ? 0 : uint32_t{HEFT_BODY_DEBRIS};
}

bool describe(const heft_bullet *bullet, const btCollisionObject &object, heft_body_tag *tag) {
    *tag = {};
    tag->body = heft_bullet_id(object);
    tag->flags = default_flags(object);
    return !bullet->describe || bullet->describe(bullet->user, object, tag);
}

struct ObjectCallback final : btBroadphaseRayCallback {
    const heft_bullet *bullet = nullptr;
    heft_search *search = nullptr;
    int skipped_groups = 0;

    bool process(const btBroadphaseProxy *proxy) override {
        const auto &object = *static_cast<const btCollisionObject *>(proxy->m_clientObject);
        heft_body_tag tag;
        if ((proxy->m_collisionFilterGroup & skipped_groups) == 0 && object.hasContactResponse() &&
            describe(bullet, object, &tag) && heft_search_admit(search, tag)) {
            meet_shape(search, object.getCollisionShape(), object.getWorldTransform());
        }
        return true;
    }
};

void walk(const void *user, heft_search *search) {
    const heft_reach &reach = search->reach;
    const uint32_t purpose =
        search->query->purpose < HEFT_PURPOSE_COUNT ? search->query->purpose : 0;
    ObjectCallback objects;
    objects.bullet = static_cast<const heft_bullet *>(user);
    objects.search = search;
    objects.skipped_groups = objects.bullet->skipped_groups[purpose];
    btBroadphaseInterface *broad_phase = objects.bullet->world->getBroadphase();
    if (!heft_reach_is_long(&reach)) {
        const Bounds bounds = bounds_of(reach, 0.0f, 1.0f);
        broad_phase->aabbTest(bounds.low, bounds.high, objects);
        return;
    }
    const btVector3 start = heft_to_bullet(reach.centre), extent = heft_to_bullet(reach.extent);
    const btVector3 motion = heft_to_bullet(reach.motion);
    objects.m_lambda_max = motion.length();
    for (int axis = 0; axis < 3; axis++) {
        objects.m_rayDirectionInverse[axis] =
            motion[axis] == 0 ? BT_LARGE_FLOAT : objects.m_lambda_max / motion[axis];
        objects.m_signs[axis] = motion[axis] < 0;
    }
    broad_phase->rayTest(start, start + motion, objects, -extent, extent);
}

HEFT_SEARCH_CALLBACKS(bullet, walk)

bool bullet_body_pose(void *user, heft_body_id body, heft_transform *pose) {
    const btCollisionObject *object = heft_bullet_object(static_cast<heft_bullet *>(user), body);
    if (object) {
        *pose = heft_from_bullet(object->getWorldTransform());
    }
    return object != nullptr;
}

} // namespace

const btCollisionObject *heft_bullet_object(const heft_bullet *bullet, heft_body_id body) {
    if (!bullet || !bullet->world) {
        return nullptr;
    }
    if (bullet->find) {
        return bullet->find(bullet->user, body);
    }
    const btCollisionObjectArray &objects = bullet->world->getCollisionObjectArray();
    for (int i = 0; i < objects.size(); i++) {
        heft_body_tag tag;
        if (describe(bullet, *objects[i], &tag) && tag.body == body) {
            return objects[i];
        }
    }
    return nullptr;
}

heft_world heft_bullet_world(const heft_bullet *bullet) {
    if (!bullet || !bullet->world) {
        return {};
    }
    return {const_cast<heft_bullet *>(bullet), bullet_ray, bullet_sweep, bullet_contacts,
            bullet_body_pose};
}
