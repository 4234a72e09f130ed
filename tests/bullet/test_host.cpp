// The adapter over a Bullet world that the game did not make, with shapes that the game never uses.
#include <heft/bullet.hpp>
#include <heft/conformance.h>

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletCollisionCommon.h>

#include <deque>
#include <memory>
#include <vector>

extern "C" {
#include "support/expect.h"
}

namespace {

struct Host {
    std::deque<heft_conformance_body> bodies;
    std::vector<float> heights;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btCollisionObject>> objects;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld collisions{&dispatcher, &broad_phase, &configuration};
    heft_bullet bullet{&collisions};
    heft_world world = heft_bullet_world(&bullet);
    btCollisionShape *(*make_box)(Host &host, const btVector3 &half) = nullptr;

    template <class Shape> Shape *keep(Shape *shape) {
        shapes.emplace_back(shape);
        return shape;
    }

    btCollisionObject &add(btCollisionShape *shape, heft_transform pose, int group = 1) {
        btCollisionObject &object = *objects.emplace_back(new btCollisionObject);
        object.setCollisionShape(shape);
        object.setWorldTransform(heft_to_bullet(pose));
        collisions.addCollisionObject(&object, group);
        return object;
    }

    heft_hit look_down(float x, heft_purpose purpose = HEFT_PURPOSE_MOVE) const {
        heft_query query{};
        query.purpose = purpose;
        heft_hit hit{};
        world.ray(world.user, {x, 10, 0}, {0, -20, 0}, &query, &hit);
        return hit;
    }
};

// With Bullet's default margin of 4 cm, which must not show.
btCollisionShape *scaled_box(Host &host, const btVector3 &half) {
    btBoxShape *box = host.keep(new btBoxShape(btVector3(1, 1, 1)));
    box->setLocalScaling(half);
    return box;
}

btCollisionShape *compound_box(Host &host, const btVector3 &half) {
    btCompoundShape *inner = host.keep(new btCompoundShape(/*enableDynamicAabbTree=*/false)),
                    *outer = host.keep(new btCompoundShape);
    const btTransform shift(btQuaternion(1, 2, 3), btVector3(4, 5, 6));
    inner->addChildShape(shift, scaled_box(host, half));
    outer->addChildShape(shift.inverse(), inner);
    return outer;
}

heft_body_id add_shape(Host &host, const heft_conformance_body *body, btCollisionShape *shape) {
    btCollisionObject &object = host.add(shape, body->pose);
    object.setUserPointer(&host.bodies.emplace_back(*body));
    return heft_bullet_id(object);
}

heft_body_id add_box(void *user, const heft_conformance_body *body, heft_vec3 size) {
    Host &host = *static_cast<Host *>(user);
    return add_shape(host, body, host.make_box(host, heft_to_bullet(size) / 2));
}

heft_body_id add_hull(void *user, const heft_conformance_body *body, const heft_vec3 *points,
                      uint32_t count) {
    Host &host = *static_cast<Host *>(user);
    btConvexHullShape *hull = host.keep(new btConvexHullShape);
    hull->setMargin(0);
    for (uint32_t i = 0; i < count; i++) {
        hull->addPoint(heft_to_bullet(points[i]));
    }
    return add_shape(host, body, hull);
}

// Bullet centres a field between its least and greatest heights, so those are given as opposites.
heft_body_id add_height_field(void *user, const heft_conformance_body *body, const float *heights,
                              uint32_t side, float spacing) {
    Host &host = *static_cast<Host *>(user);
    host.heights.assign(heights, heights + side * side);
    const int count = static_cast<int>(side);
    auto *field = host.keep(new btHeightfieldTerrainShape(count, count, host.heights.data(),
                                                          btScalar(-10), btScalar(10), 1, false));
    field->setLocalScaling(btVector3(spacing, 1, spacing));
    return add_shape(host, body, field);
}

btCollisionObject *object_of(void *user, heft_body_id body) {
    return const_cast<btCollisionObject *>(
        heft_bullet_object(&static_cast<Host *>(user)->bullet, body));
}

void move_body(void *user, heft_body_id body, heft_transform pose) {
    object_of(user, body)->setWorldTransform(heft_to_bullet(pose));
    static_cast<Host *>(user)->collisions.updateSingleAabb(object_of(user, body));
}

void remove_body(void *user, heft_body_id body) {
    static_cast<Host *>(user)->collisions.removeCollisionObject(object_of(user, body));
}

void report(void * /*user*/, const char *check, const char *fault) {
    print_error("%s: %s\n", check, fault);
}

bool describe(void * /*user*/, const btCollisionObject &object, heft_body_tag *tag) {
    const auto *given = static_cast<const heft_conformance_body *>(object.getUserPointer());
    *tag = {tag->body, given->material, given->flags, given->owner, given->part};
    return true;
}

void other_shapes_conform(void ** /*state*/) {
    for (auto *make_box : {scaled_box, compound_box}) {
        Host host;
        host.make_box = make_box;
        host.bullet.describe = describe;
        const heft_conformance_host suite{&host,   &host.world, add_box,          nullptr,
                                          nullptr, move_body,   remove_body,      report,
                                          0.0f,    add_hull,    add_height_field, true};
        assert_ok(heft_conformance_run(&suite, nullptr));
    }
}

void a_plane_is_met_from_afar(void ** /*state*/) {
    Host host;
    host.add(host.keep(new btStaticPlaneShape(btVector3(0, 1, 0), 1)),
             heft_transform_at({0, 0, 0}));
    const heft_capsule ball{{-20, 6.5f, 0.3f}, {-20, 6.5f, 0.3f}, 0.5f};
    const heft_query query{};
    heft_hit hit{};
    assert_true(host.world.sweep(host.world.user, &ball, {100, -10, 0}, &query, &hit));
    assert_near_point(hit.point, heft_v3(30, 1, 0.3f), 1e-3);
}

void defaults_and_groups_sort_objects_out(void ** /*state*/) {
    Host host;
    btCollisionShape *box = scaled_box(host, btVector3(1, 1, 1));
    const heft_body_id floor = heft_bullet_id(host.add(box, heft_transform_at({0, 0, 0})));
    const heft_body_id glass = heft_bullet_id(host.add(box, heft_transform_at({0, 3, 0}), 64));
    host.add(box, heft_transform_at({0, 6, 0}))
        .setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    host.add(box, heft_transform_at({5, 0, 0}))
        .setCollisionFlags(btCollisionObject::CF_DYNAMIC_OBJECT);
    host.add(box, heft_transform_at({10, 0, 0}))
        .setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    host.add(box, heft_transform_at({15, 0, 0}), btBroadphaseProxy::CharacterFilter);
    assert_int_equal(host.look_down(10).flags, HEFT_BODY_CHARACTER);
    assert_int_equal(host.look_down(15).flags, HEFT_BODY_CHARACTER);
    host.bullet.skipped_groups[HEFT_PURPOSE_CAMERA] = 64;
    assert_int_equal(host.look_down(0).body, glass);
    assert_int_equal(host.look_down(0).flags, 0);
    assert_int_equal(host.look_down(0, HEFT_PURPOSE_CAMERA).body, floor);
    assert_int_equal(host.look_down(5).flags, HEFT_BODY_DEBRIS);
    assert_null(heft_bullet_object(nullptr, floor));
    assert_null(heft_bullet_world(nullptr).ray);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(other_shapes_conform),
        cmocka_unit_test(a_plane_is_met_from_afar),
        cmocka_unit_test(defaults_and_groups_sort_objects_out),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
