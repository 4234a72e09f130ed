// Heft's four queries over a host's existing Bullet world, in either precision. They change nothing
// in it and read its broad phase, so call updateSingleAabb after moving a body by hand. Objects
// with no contact response are passed through. As with Bullet's own queries, use one thread at a
// time unless Bullet was built with BT_THREADSAFE.
#ifndef HEFT_BULLET_HPP
#define HEFT_BULLET_HPP

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>

#include <heft/tag.h>

// Only `world` is needed.
struct heft_bullet {
    btCollisionWorld *world = nullptr;
    void *user = nullptr;

    // Gives an object its material, flags, owner and part, or returns false to hide it from every
    // query. `tag` arrives with heft_bullet_id, and with HEFT_BODY_CHARACTER if the object is a
    // character's (CF_CHARACTER_OBJECT, or the group CharacterFilter), or else HEFT_BODY_DEBRIS if
    // it is dynamic.
    bool (*describe)(void *user, const btCollisionObject &object, heft_body_tag *tag) = nullptr;

    // The way back from an id, or null. Without it, a pose costs a pass over the world's objects.
    const btCollisionObject *(*find)(void *user, heft_body_id body) = nullptr;

    // The collision groups that each heft_purpose passes through.
    int skipped_groups[HEFT_PURPOSE_COUNT] = {};
};

// `bullet` must outlive the result.
heft_world heft_bullet_world(const heft_bullet *bullet);

// The id that an object in a world has by default. btDbvtBroadphase never gives one out again;
// with any other broad phase, give ids of your own. The id is that of the broad phase's proxy, so
// it changes when the object is removed and added again, and in refreshBroadphaseProxy. Heft then
// takes the old body for gone: what stuck in it falls. If you do either, give ids of your own.
inline heft_body_id heft_bullet_id(const btCollisionObject &object) {
    const btBroadphaseProxy *proxy = object.getBroadphaseHandle();
    return proxy ? static_cast<uint32_t>(proxy->getUid()) : 0;
}

// The way back, as for the `body` of an event. Null when it is gone.
const btCollisionObject *heft_bullet_object(const heft_bullet *bullet, heft_body_id body);

inline btVector3 heft_to_bullet(heft_vec3 v) {
    return {v.x, v.y, v.z};
}

inline btTransform heft_to_bullet(heft_transform pose) {
    const heft_quat q = pose.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), heft_to_bullet(pose.position));
}

inline heft_vec3 heft_from_bullet(const btVector3 &v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

inline heft_transform heft_from_bullet(const btTransform &pose) {
    const btQuaternion q = pose.getRotation();
    return {heft_from_bullet(pose.getOrigin()),
            {static_cast<float>(q.x()), static_cast<float>(q.y()), static_cast<float>(q.z()),
             static_cast<float>(q.w())}};
}

#endif
