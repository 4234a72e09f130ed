// Heft's four queries over a host's existing Jolt world. They change nothing in it, and may run on
// any thread on which Jolt's own queries may. Sensors are passed through.
#ifndef HEFT_JOLT_HPP
#define HEFT_JOLT_HPP

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

#include <heft/tag.h>

#if JPH_VERSION_MAJOR * 100 + JPH_VERSION_MINOR < 503
#error "Heft's Jolt adapter needs Jolt 5.3 or later"
#endif

// Only `system` is needed.
struct heft_jolt {
    const JPH::PhysicsSystem *system = nullptr;
    void *user = nullptr;

    // Gives a body its material, flags, owner and part, or returns false to hide it from every
    // query. `tag` arrives with heft_jolt_id, and with HEFT_BODY_DEBRIS if the body is dynamic.
    bool (*describe)(void *user, const JPH::Body &body, heft_body_tag *tag) = nullptr;

    // For a host whose `describe` gives ids of its own: the way back, or an invalid BodyID.
    JPH::BodyID (*find)(void *user, heft_body_id body) = nullptr;

    // The layers that each heft_purpose meets; null is all of them.
    const JPH::BroadPhaseLayerFilter *broad_phase_filters[HEFT_PURPOSE_COUNT] = {};
    const JPH::ObjectLayerFilter *layer_filters[HEFT_PURPOSE_COUNT] = {};

    bool without_locks = false; // faster, if no other thread changes bodies during a query
};

// `jolt` must outlive the result.
heft_world heft_jolt_world(const heft_jolt *jolt);

// The id that a body has by default. Jolt gives it out again after 256 bodies have come and gone
// in one slot, so a host that churns bodies should give ids of its own.
inline heft_body_id heft_jolt_id(JPH::BodyID body) {
    return heft_body_id{body.GetIndexAndSequenceNumber()} + 1;
}

// The way back, as for the `body` of an event.
inline JPH::BodyID heft_jolt_body(heft_body_id body) {
    const bool valid = body > 0 && body <= JPH::BodyID::cBroadPhaseBit;
    return valid ? JPH::BodyID(static_cast<JPH::uint32>(body - 1)) : JPH::BodyID();
}

inline JPH::Vec3 heft_to_jolt(heft_vec3 v) {
    return {v.x, v.y, v.z};
}

inline JPH::Quat heft_to_jolt(heft_quat q) {
    return {q.x, q.y, q.z, q.w};
}

inline heft_vec3 heft_from_jolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline heft_quat heft_from_jolt(JPH::QuatArg q) {
    return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

inline heft_transform heft_from_jolt(const JPH::Body &body) {
    return {heft_from_jolt(JPH::Vec3(body.GetPosition())), heft_from_jolt(body.GetRotation())};
}

#endif
