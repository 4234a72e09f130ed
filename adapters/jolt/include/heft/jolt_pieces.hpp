// A fracture's pieces as Jolt bodies. Their hulls cost next to nothing to make, but Jolt cannot
// save them with Shape::SaveBinaryState.
#ifndef HEFT_JOLT_PIECES_HPP
#define HEFT_JOLT_PIECES_HPP

#include <heft/breaking.h>
#include <heft/jolt.hpp>

#include <Jolt/Physics/Body/BodyCreationSettings.h>

// A dynamic body with the piece's hulls, mass, inertia, pose and velocities. Any points will do,
// flat or tiny ones too, if there is at least one to a hull.
JPH::BodyCreationSettings heft_jolt_piece_settings(const heft_piece_body &piece,
                                                   JPH::ObjectLayer layer);

// Creates and adds that body. Returns its heft_jolt_id, or 0 when the world is full.
inline heft_body_id heft_jolt_add_piece(JPH::BodyInterface &bodies, const heft_piece_body &piece,
                                        JPH::ObjectLayer layer) {
    const JPH::BodyID id =
        bodies.CreateAndAddBody(heft_jolt_piece_settings(piece, layer), JPH::EActivation::Activate);
    return id.IsInvalid() ? 0 : heft_jolt_id(id);
}

#endif
