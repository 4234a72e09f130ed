// A player in a host's existing Jolt world: it runs up a ramp onto a platform.
#include <heft/jolt.hpp>
#include <heft/player.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>

static void add_box(JPH::PhysicsSystem &system, JPH::Vec3 half, JPH::RVec3 at, float pitch) {
    const JPH::BodyCreationSettings box(new JPH::BoxShape(half), at,
                                        JPH::Quat::sRotation(JPH::Vec3::sAxisX(), pitch),
                                        JPH::EMotionType::Static, 0);
    system.GetBodyInterface().CreateAndAddBody(box, JPH::EActivation::DontActivate);
}

int main() {
    // What the host has already.
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    const JPH::BroadPhaseLayerInterfaceTable layers(1, 1);
    const JPH::ObjectVsBroadPhaseLayerFilter tree_filter;
    const JPH::ObjectLayerPairFilter pair_filter;
    JPH::PhysicsSystem system;
    system.Init(64, 0, 64, 64, layers, tree_filter, pair_filter);
    add_box(system, {30, 0.5f, 30}, {0, -0.5f, 0}, 0.0f);
    add_box(system, {2, 0.1f, 3}, {0, 0.9f, -4.2f}, 0.35f);
    add_box(system, {4, 1, 10}, {0, 1, -17}, 0.0f);

    // What Heft needs.
    heft_jolt jolt;
    jolt.system = &system;
    const heft_world world = heft_jolt_world(&jolt);
    heft_context context{};
    context.world = &world;
    context.dt = 1.0f / 60.0f;
    const heft_tuning tuning = heft_tuning_default();
    heft_player player;
    heft_player_init(&player, &tuning, {0, 0, 0}, 0.0f, 1);

    heft_player_input input{};
    input.move = {0, 1};
    for (int tick = 0; tick < 4 * 60; tick++) {
        heft_player_step(&player, &tuning, &input, &context); // after the host's own Update
    }
    std::printf("The player stands %.2f m up.\n", player.motor.feet.y);
    return fabsf(player.motor.feet.y - 2.0f) < 0.02f ? 0 : 1;
}
