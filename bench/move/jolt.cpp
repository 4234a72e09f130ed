// CharacterVirtual, set up as Jolt's own sample has it. Both it and the motor take body locks.
#include <heft/jolt.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/RegisterTypes.h>

#include "course.h"

namespace {

struct Library {
    Library() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
};

struct Host {
    JPH::BroadPhaseLayerInterfaceTable layers{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter broad_filter;
    JPH::ObjectLayerPairFilter pair_filter;
    JPH::TempAllocatorImpl scratch{1 << 20};
    JPH::PhysicsSystem system;
    JPH::Ref<JPH::CharacterVirtual> character;
    JPH::CharacterVirtual::ExtendedUpdateSettings update;
    JPH::Vec3 gravity = JPH::Vec3::sZero();
    heft_jolt queries;

    // Jolt counts the references to `shape`, and frees it.
    void add(const JPH::ShapeSettings *shape, heft_transform pose) {
        const JPH::BodyCreationSettings body(shape, heft_to_jolt(pose.position),
                                             heft_to_jolt(pose.rotation), JPH::EMotionType::Static,
                                             0);
        system.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::DontActivate);
    }
};

void build(Host &host, const course &ground) {
    for (uint32_t i = 0; i < ground.box_count; i++) {
        host.add(new JPH::BoxShapeSettings(0.5f * heft_to_jolt(ground.boxes[i].size)),
                 ground.boxes[i].pose);
    }
    JPH::TriangleList triangles;
    for (const uint32_t *i = ground.indices; triangles.size() < ground.triangle_count; i += 3) {
        triangles.emplace_back(heft_to_jolt(ground.points[i[0]]), heft_to_jolt(ground.points[i[1]]),
                               heft_to_jolt(ground.points[i[2]]));
    }
    if (!triangles.empty()) {
        host.add(new JPH::MeshShapeSettings(triangles), heft_transform_at({}));
    }
    host.system.OptimizeBroadPhase();
}

void *open_host(const course *ground, const heft_motor_def *def, heft_world *world) {
    static const Library library;
    auto *host = new Host;
    host->system.Init(COURSE_MOST_BOXES + 1, 0, 64, 64, host->layers, host->broad_filter,
                      host->pair_filter);
    build(*host, *ground);
    JPH::CharacterVirtualSettings settings;
    settings.mShape =
        JPH::CapsuleShapeSettings(def->height / 2 - def->radius, def->radius).Create().Get();
    settings.mShapeOffset = JPH::Vec3(0, def->height / 2, 0);
    settings.mMaxSlopeAngle = def->max_slope;
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -def->radius);
    host->character = new JPH::CharacterVirtual(&settings, JPH::RVec3::sZero(),
                                                JPH::Quat::sIdentity(), &host->system);
    host->update.mWalkStairsStepUp = JPH::Vec3(0, def->step_height, 0);
    host->gravity = JPH::Vec3(0, -def->gravity, 0);
    host->queries.system = &host->system;
    *world = heft_jolt_world(&host->queries);
    return host;
}

void close_host(void *self) {
    delete static_cast<Host *>(self);
}

void place(void *self, heft_vec3 feet) {
    static_cast<Host *>(self)->character->SetPosition(heft_to_jolt(feet));
}

heft_vec3 step(void *self, heft_vec3 velocity, float dt) {
    Host &host = *static_cast<Host *>(self);
    JPH::CharacterVirtual &character = *host.character;
    const bool stands = character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    velocity.y = stands ? 0 : character.GetLinearVelocity().GetY();
    character.SetLinearVelocity(heft_to_jolt(velocity) + host.gravity * dt);
    character.ExtendedUpdate(dt, host.gravity, host.update, {}, {}, {}, {}, host.scratch);
    return heft_from_jolt(character.GetPosition());
}

} // namespace

const engine engine_jolt = {"Jolt", "CharacterVirtual", open_host, close_host, place, step};
