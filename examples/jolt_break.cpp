// Breaks a crate in a host's Jolt world, and the arrow that was stuck in it flies off with a piece.
// The host's whole share of that is `shatter`.
#include <heft/breaking.h>
#include <heft/jolt_pieces.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>
#include <vector>

// Replaces the body that was hit by its pieces, and returns their ids.
static std::vector<heft_body_id> shatter(JPH::BodyInterface &physics, const heft_solid *solid,
                                         const heft_fracture_def &def, const heft_event &hit,
                                         const heft_stuck_weapons &weapons,
                                         const heft_context &context) {
    heft_breakage broken{};
    broken.body = hit.body;
    context.world->body_pose(context.world->user, hit.body, &broken.pose);
    const heft_fracture_input blow = heft_breakage_blow(&broken, &hit);
    heft_debris *debris = nullptr;
    if (heft_fracture(solid, &def, &blow, nullptr, &debris) != HEFT_OK) {
        return {};
    }
    physics.RemoveBody(heft_jolt_body(hit.body));
    physics.DestroyBody(heft_jolt_body(hit.body));
    std::vector<heft_body_id> ids(debris->piece_count);
    for (uint32_t i = 0; i < debris->piece_count; i++) {
        heft_piece_body body;
        heft_breakage_body(&broken, &debris->pieces[i], &body);
        ids[i] = heft_jolt_add_piece(physics, body, 0);
    }
    heft_breakage_pass(&broken, debris->pieces, ids.data(), debris->piece_count, &weapons,
                       &context);
    heft_debris_release(debris); // after the renderer has copied the meshes
    return ids;
}

static heft_solid *prepare_cube(const heft_fracture_def &def) {
    static const float corners[8][3] = {{-.5f, -.5f, -.5f}, {.5f, -.5f, -.5f}, {-.5f, .5f, -.5f},
                                        {.5f, .5f, -.5f},   {-.5f, -.5f, .5f}, {.5f, -.5f, .5f},
                                        {-.5f, .5f, .5f},   {.5f, .5f, .5f}};
    static const uint32_t indices[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                         2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    heft_mesh mesh{};
    mesh.positions.data = corners;
    mesh.indices = indices;
    mesh.vertex_count = 8;
    mesh.triangle_count = 12;
    heft_solid *solid = nullptr;
    heft_solid_prepare(&mesh, &def, nullptr, &solid, nullptr);
    return solid;
}

// A host keeps flags by body, and updates its pieces' from heft_debris_flags. Here all are wood.
static bool describe(void *, const JPH::Body &, heft_body_tag *tag) {
    tag->flags |= HEFT_BODY_SOFT;
    return true;
}

// Draws, looses, and returns the arrow's hit.
static heft_event shoot(heft_bow &bow, heft_vec3 target, heft_context context) {
    heft_event items[16];
    heft_events events = {items, 16, 0, 0};
    context.events = &events;
    const heft_bow_def def = heft_bow_default_def();
    heft_bow_input input{};
    input.target = target;
    input.sighted = input.out = 1;
    for (int tick = 0; tick < 3 * 60; tick++) {
        input.draw = tick < 2 * 60;
        heft_bow_step(&bow, &def, &input, &context);
    }
    for (uint32_t i = 0; i < events.count; i++) {
        if (items[i].type == HEFT_EVENT_HIT) {
            return items[i];
        }
    }
    return {};
}

int main() {
    // What the host has already.
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    const JPH::BroadPhaseLayerInterfaceTable layers(1, 1);
    const JPH::ObjectVsBroadPhaseLayerFilter tree_filter;
    const JPH::ObjectLayerPairFilter pair_filter;
    JPH::TempAllocatorMalloc memory;
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    JPH::PhysicsSystem system;
    system.Init(256, 0, 4096, 4096, layers, tree_filter, pair_filter);
    JPH::BodyInterface &physics = system.GetBodyInterface();
    const JPH::BodyCreationSettings crate(
        new JPH::BoxShape(JPH::Vec3::sReplicate(0.5f)), JPH::RVec3(0, 1.5f, -6),
        JPH::Quat::sRotation(JPH::Vec3::sAxisY(), 0.4f), JPH::EMotionType::Static, 0);
    physics.CreateAndAddBody(crate, JPH::EActivation::DontActivate);

    heft_jolt jolt;
    jolt.system = &system;
    jolt.describe = describe;
    const heft_world world = heft_jolt_world(&jolt);
    heft_context context{};
    context.world = &world;
    context.dt = 1.0f / 60.0f;

    heft_fracture_def def = heft_fracture_default_def();
    def.pattern = HEFT_PATTERN_SPLINTER;
    def.wall_thickness = 0.04f; // a crate of boards, not a block
    def.hulls = HEFT_MAX_HULLS;
    heft_solid *solid = prepare_cube(def);

    heft_bow bow;
    heft_bow_init(&bow);
    const heft_event hit = shoot(bow, {0, 1.5f, -5.5f}, context);
    const heft_stuck_weapons weapons = {nullptr, bow.arrows, 0, HEFT_MAX_ARROWS};
    const std::vector<heft_body_id> pieces = shatter(physics, solid, def, hit, weapons, context);
    heft_solid_release(solid);

    const heft_bow_def bow_def = heft_bow_default_def();
    const heft_bow_input away{};
    for (int tick = 0; tick < 30; tick++) {
        system.Update(context.dt, 1, &memory, &jobs);
        heft_bow_step(&bow, &bow_def, &away, &context);
    }
    const heft_arrow &arrow = bow.arrows[0];
    const float carried = heft_distance(arrow.pose.position, hit.point);
    std::printf("%zu pieces, one of which has carried the arrow %.2f m.\n", pieces.size(), carried);
    return arrow.state == HEFT_ARROW_STUCK && arrow.body != hit.body && carried > 0.5f ? 0 : 1;
}
