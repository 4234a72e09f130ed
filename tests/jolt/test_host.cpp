// The adapter over a Jolt world that the game did not make, with shapes that the game never uses.
#include <heft/conformance.h>
#include <heft/jolt.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/RegisterTypes.h>

extern "C" {
#include "support/expect.h"
}

namespace {

using namespace JPH;

struct Host {
    BroadPhaseLayerInterfaceTable trees{2, 1};
    ObjectVsBroadPhaseLayerFilter tree_filter;
    ObjectLayerPairFilter pair_filter;
    PhysicsSystem system;
    heft_jolt jolt;
    heft_world world{};
    Array<heft_conformance_body> bodies;
    ShapeRefC (*make_box)(Vec3 half) = nullptr;

    Host() {
        system.Init(64, 0, 64, 64, trees, tree_filter, pair_filter);
        jolt.system = &system;
        world = heft_jolt_world(&jolt);
    }

    heft_body_id add(const BodyCreationSettings &settings) {
        return heft_jolt_id(
            system.GetBodyInterface().CreateAndAddBody(settings, EActivation::DontActivate));
    }

    heft_hit look_down(float x, heft_purpose purpose = HEFT_PURPOSE_MOVE) const {
        heft_query query{};
        query.purpose = purpose;
        heft_hit hit{};
        world.ray(world.user, {x, 10, 0}, {0, -20, 0}, &query, &hit);
        return hit;
    }
};

BodyCreationSettings fixed(const Shape *shape, float x, float y, ObjectLayer layer = 0) {
    return {shape, RVec3(x, y, 0), Quat::sIdentity(), EMotionType::Static, layer};
}

ShapeRefC scaled_box(Vec3 half) {
    return new ScaledShape(new BoxShape(Vec3::sOne()), half);
}

// Two boxes, one within the other, so that the centre of mass is off the body's origin.
ShapeRefC compound_box(Vec3 half) {
    StaticCompoundShapeSettings compound;
    const Quat quarter_turn = Quat::sRotation(Vec3::sAxisY(), 0.5f * JPH_PI);
    compound.AddShape(Vec3::sZero(),
                      half.GetX() == half.GetZ() && half.GetX() < 10 ? quarter_turn
                                                                     : Quat::sIdentity(),
                      new BoxShape(half, 0));
    compound.AddShape(-0.75f * half, Quat::sIdentity(), new BoxShape(0.125f * half, 0));
    return compound.Create().Get();
}

heft_body_id add_shape(void *user, const heft_conformance_body *body, const Shape *shape) {
    auto *host = static_cast<Host *>(user);
    BodyCreationSettings settings(shape, RVec3(heft_to_jolt(body->pose.position)),
                                  heft_to_jolt(body->pose.rotation), EMotionType::Static, 0);
    settings.mUserData = host->bodies.size();
    host->bodies.push_back(*body);
    return host->add(settings);
}

heft_body_id add_box(void *user, const heft_conformance_body *body, heft_vec3 size) {
    return add_shape(user, body, static_cast<Host *>(user)->make_box(0.5f * heft_to_jolt(size)));
}

heft_body_id add_hull(void *user, const heft_conformance_body *body, const heft_vec3 *points,
                      uint32_t count) {
    Array<Vec3> copies;
    for (uint32_t i = 0; i < count; i++) {
        copies.push_back(heft_to_jolt(points[i]));
    }
    return add_shape(user, body, ConvexHullShapeSettings(copies, 0).Create().Get());
}

heft_body_id add_height_field(void *user, const heft_conformance_body *body, const float *heights,
                              uint32_t side, float spacing) {
    const float first = -0.5f * spacing * static_cast<float>(side - 1);
    return add_shape(
        user, body,
        HeightFieldShapeSettings(heights, Vec3(first, 0, first), Vec3(spacing, 1, spacing), side)
            .Create()
            .Get());
}

void move_body(void *user, heft_body_id body, heft_transform pose) {
    static_cast<Host *>(user)->system.GetBodyInterface().SetPositionAndRotation(
        heft_jolt_body(body), RVec3(heft_to_jolt(pose.position)), heft_to_jolt(pose.rotation),
        EActivation::DontActivate);
}

void remove_body(void *user, heft_body_id body) {
    BodyInterface &bodies = static_cast<Host *>(user)->system.GetBodyInterface();
    bodies.RemoveBody(heft_jolt_body(body));
    bodies.DestroyBody(heft_jolt_body(body));
}

void report(void * /*user*/, const char *check, const char *fault) {
    print_error("%s: %s\n", check, fault);
}

bool describe(void *user, const Body &body, heft_body_tag *tag) {
    const heft_conformance_body &given = static_cast<Host *>(user)->bodies[body.GetUserData()];
    *tag = {tag->body, given.material, given.flags, given.owner, given.part};
    return true;
}

void other_shapes_conform(void ** /*state*/) {
    for (auto *make_box : {scaled_box, compound_box}) {
        Host host;
        host.make_box = make_box;
        host.jolt.describe = describe;
        host.jolt.user = &host;
        heft_conformance_host suite{&host,       &host.world, add_box, nullptr,  nullptr, move_body,
                                    remove_body, report,      0.0f,    add_hull, nullptr, true};
        assert_ok(heft_conformance_run(&suite, nullptr));
        suite.add_height_field = add_height_field;
        suite.tolerance = 0.003f; // Jolt keeps each height in 8 bits of its block's range
        assert_ok(heft_conformance_run(&suite, nullptr));
    }
}

void a_height_field_is_met_from_afar(void ** /*state*/) {
    Host host;
    float heights[64 * 64];
    for (int i = 0; i < 64 * 64; i++) {
        heights[i] = 0.1f * static_cast<float>(i % 64);
    }
    host.add(fixed(
        HeightFieldShapeSettings(heights, Vec3(0, 0, -32), Vec3::sOne(), 64).Create().Get(), 0, 0));
    const heft_capsule ball{{-20, 5.5f, 0.3f}, {-20, 5.5f, 0.3f}, 0.5f};
    const heft_query query{};
    heft_hit hit{};
    assert_true(host.world.sweep(host.world.user, &ball, {100, 0, 0}, &query, &hit));
    assert_near(hit.point.x, 50.0, 0.1);
    heft_hit seen{};
    assert_true(host.world.ray(host.world.user, {60, -4, 0.3f}, {-50, 10, 0}, &query, &seen));
    assert_near(seen.point.x, 26.667, 0.05); // from below
    assert_near_point(hit.normal, heft_normalize({-0.1f, 1, 0}), 0.01);
}

// Jolt hands out a height field's triangles a block at a time, and a block holds up to 128.
void height_fields_of_every_block_size_answer(void ** /*state*/) {
    for (uint32 block = 2; block <= 8; block++) {
        Host host;
        const uint32 side = 8 * block;
        const Array<float> heights(size_t{side} * side, 0.0f);
        HeightFieldShapeSettings field(heights.data(), Vec3(-0.4f, 0, -0.4f), Vec3(0.05f, 1, 0.05f),
                                       side);
        field.mBlockSize = block;
        host.add(fixed(field.Create().Get(), 0, 0));
        const heft_capsule ball{{0, 1, 0}, {0, 1, 0}, 0.5f};
        const heft_query query{};
        heft_hit hit{};
        assert_true(host.world.sweep(host.world.user, &ball, {0, -1, 0}, &query, &hit));
        assert_near(hit.fraction, 0.5, 1e-4);
    }
}

void defaults_and_layers_sort_bodies_out(void ** /*state*/) {
    Host host;
    const ShapeRefC box = new BoxShape(Vec3::sOne());
    const heft_body_id floor = host.add(fixed(box, 0, 0)), glass = host.add(fixed(box, 0, 3, 1));
    BodyCreationSettings sensor = fixed(box, 0, 6), loose = fixed(box, 5, 0);
    sensor.mIsSensor = true;
    loose.mMotionType = EMotionType::Dynamic;
    host.add(sensor);
    host.add(loose);
    const SpecifiedObjectLayerFilter only_floors(0);
    host.jolt.layer_filters[HEFT_PURPOSE_CAMERA] = &only_floors;
    assert_int_equal(host.look_down(0).body, glass);
    assert_int_equal(host.look_down(0).flags, 0);
    assert_int_equal(host.look_down(0, HEFT_PURPOSE_CAMERA).body, floor);
    assert_int_equal(host.look_down(5).flags, HEFT_BODY_DEBRIS);
    host.jolt.describe = [](void *, const Body &body, heft_body_tag *) {
        return body.GetObjectLayer() == 0;
    };
    assert_int_equal(host.look_down(0).body, floor);
    heft_transform pose;
    assert_false(host.world.body_pose(host.world.user, UINT64_MAX, &pose));
    assert_null(heft_jolt_world(nullptr).ray);
}

} // namespace

int main() {
    RegisterDefaultAllocator();
    Factory factory;
    Factory::sInstance = &factory;
    RegisterTypes();
    const CMUnitTest tests[] = {
        cmocka_unit_test(other_shapes_conform),
        cmocka_unit_test(a_height_field_is_met_from_afar),
        cmocka_unit_test(height_fields_of_every_block_size_answer),
        cmocka_unit_test(defaults_and_layers_sort_bodies_out),
    };
    const int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    UnregisterTypes();
    Factory::sInstance = nullptr;
    return failures;
}
