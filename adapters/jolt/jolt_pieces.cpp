// Building Jolt's own hulls is half the cost of a break, and most of their faces never touch
// anything. A piece's hull is only its points: GJK needs no more, and the one face that a contact
// asks for is found then, by tilting a plane against the points until it rests on three of them.
#include <heft/jolt_pieces.hpp>

#include <Jolt/Geometry/ConvexSupport.h>
#include <Jolt/Geometry/GJKClosestPoint.h>
#include <Jolt/Physics/Collision/CollideSoftBodyVertexIterator.h>
#include <Jolt/Physics/Collision/Shape/ConvexShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>

namespace {

using namespace JPH;

// A hull is a core with a rounded skin, so that shallow contacts need no search for the depth.
constexpr float thickest_skin = 0.004f; // m
constexpr float thinnest_skin = 0.001f; // m, which a flat hull gets
constexpr float face_slack = 0.001f;    // m off a face's plane at which a point is still on it
constexpr float same_place = 1e-4f;     // m
constexpr float inner_share = 0.6f; // of the least half width, that a ball inside is taken to be
constexpr float least_mass = 0.01f; // kg
constexpr float least_gyration = 0.004f; // m

struct FacePoint {
    float x, y;
};

bool turns_left(FacePoint a, FacePoint b, FacePoint c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) > same_place * face_slack;
}

// Andrew's monotone chain. Writes the outline counter-clockwise, and returns its length.
uint outline_of(FacePoint *points, uint count, FacePoint *outline) {
    std::sort(points, points + count,
              [](FacePoint a, FacePoint b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    uint length = 0;
    for (uint i = 0, kept = 1; i + 1 < 2 * count; i++) {
        const FacePoint next = points[i < count ? i : 2 * count - 2 - i];
        kept = i == count ? length : kept; // the way back leaves the lower chain alone
        while (length > kept && !turns_left(outline[length - 2], outline[length - 1], next)) {
            length--;
        }
        outline[length++] = next;
    }
    return length > 1 ? std::min(length - 1, count) : length;
}

class PointHull final : public ConvexShape {
  public:
    JPH_OVERRIDE_NEW_DELETE

    // The core is the points, drawn in by the skin along each of the `axes`.
    PointHull(const heft_vec3 *source, uint32_t source_count, Mat44Arg axes)
        : ConvexShape(EShapeSubType::UserConvex8), count(source_count) {
        AABox box;
        for (uint i = 0; i < count; i++) {
            points[i] = axes.Multiply3x3Transposed(heft_to_jolt(source[i]));
            box.Encapsulate(points[i]);
        }
        const Vec3 half = box.GetExtent();
        skin = Clamp(half.ReduceMin(), thinnest_skin, thickest_skin);
        inner_radius = max(inner_share * half.ReduceMin(), skin);
        const Vec3 outer = Vec3::sMax(half, Vec3::sReplicate(skin));
        const Vec3 shrink = (outer - Vec3::sReplicate(skin)) / outer;
        for (uint i = 0; i < count; i++) {
            points[i] = axes.Multiply3x3(box.GetCenter() + (points[i] - box.GetCenter()) * shrink);
            bounds.Encapsulate(points[i]);
        }
        bounds.ExpandBy(Vec3::sReplicate(skin));
    }

    AABox GetLocalBounds() const override {
        return bounds;
    }

    float GetInnerRadius() const override {
        return inner_radius;
    }

    // Of its box: the body is given the piece's own.
    MassProperties GetMassProperties() const override {
        MassProperties mass;
        mass.SetMassAndInertiaOfSolidBox(bounds.GetSize(), GetDensity());
        return mass;
    }

    float GetVolume() const override {
        return bounds.GetVolume();
    }

    Stats GetStats() const override {
        return {sizeof *this, 0};
    }

    const Support *GetSupportFunction(ESupportMode mode, SupportBuffer &buffer,
                                      Vec3Arg scale) const override {
        return new (&buffer) Reach(this, scale, mode == ESupportMode::IncludeConvexRadius);
    }

    Vec3 GetSurfaceNormal(const SubShapeID & /*id*/, Vec3Arg position) const override {
        const Vec3 outward = way_out(position, Vec3::sOne());
        return face_normal(outward, farthest(outward));
    }

    void CollideSoftBodyVertices(Mat44Arg pose, Vec3Arg scale,
                                 const CollideSoftBodyVertexIterator &vertices, uint vertex_count,
                                 int index) const override {
        const Reach reach(this, scale, true);
        for (auto vertex = vertices, end = vertices + static_cast<int>(vertex_count); vertex != end;
             ++vertex) {
            const Vec3 position = pose.InversedRotationTranslation() * vertex.GetPosition();
            const Vec3 outward = way_out(position, scale);
            const Plane side = Plane::sFromPointAndNormal(reach.GetSupport(outward), outward);
            if (vertex.GetInvMass() > 0.0f &&
                vertex.UpdatePenetration(-side.SignedDistance(position))) {
                vertex.SetCollision(side.GetTransformed(pose), index);
            }
        }
    }

    // Jolt's `inward` points into the face that it wants.
    void GetSupportingFace(const SubShapeID & /*id*/, Vec3Arg inward, Vec3Arg scale, Mat44Arg pose,
                           SupportingFace &corners) const override {
        const Vec3 outward = (-inward * scale).NormalizedOr(Vec3::sAxisY());
        const Vec3 top = farthest(outward);
        const Vec3 normal = face_normal(outward, top);
        const Vec3 u = normal.GetNormalizedPerpendicular();
        const Vec3 v = normal.Cross(u) * Sign(scale.GetX() * scale.GetY() * scale.GetZ());
        FacePoint on_face[HEFT_MAX_HULL_POINTS], outline[2 * HEFT_MAX_HULL_POINTS];
        uint found = 0;
        for (uint i = 0; i < count; i++) {
            const Vec3 offset = points[i] - top;
            if (offset.Dot(normal) > -face_slack) {
                on_face[found++] = {offset.Dot(u), offset.Dot(v)};
            }
        }
        const uint length = outline_of(on_face, found, outline);
        for (uint i = 0; i < length; i++) {
            corners.push_back(
                pose * (scale * (top + skin * normal + outline[i].x * u + outline[i].y * v)));
        }
    }

#ifdef JPH_DEBUG_RENDERER
    void Draw(DebugRenderer *renderer, RMat44Arg pose, Vec3Arg scale, ColorArg colour,
              bool /*use_materials*/, bool /*wireframe*/) const override {
        DrawGetSupportFunction(renderer, pose, scale, colour, false);
    }
#endif

  private:
    struct Reach final : Support {
        Reach(const PointHull *of, Vec3Arg by, bool skinned)
            : scale(by), hull(of), skin(of->skin * by.Abs().ReduceMin()), with_skin(skinned) {
        }

        Vec3 GetSupport(Vec3Arg direction) const override {
            const Vec3 point = scale * hull->farthest(scale * direction);
            return with_skin ? point + skin * direction.NormalizedOr(Vec3::sZero()) : point;
        }

        float GetConvexRadius() const override {
            return with_skin ? 0.0f : skin;
        }

        Vec3 scale;
        const PointHull *hull;
        float skin;
        bool with_skin;
    };

    Vec3 farthest(Vec3Arg direction) const {
        uint best = 0;
        float highest = -FLT_MAX;
        for (uint i = 0; i < count; i++) {
            const float height = points[i].Dot(direction);
            best = height > highest ? i : best;
            highest = max(height, highest);
        }
        return points[best];
    }

    // From the nearest point of the core, or from its middle for a position inside it.
    Vec3 way_out(Vec3Arg position, Vec3Arg scale) const {
        const Vec3 from_middle = position - scale * bounds.GetCenter();
        Vec3 way = from_middle.NormalizedOr(Vec3::sAxisY());
        Vec3 on_core = position;
        Vec3 same = position;
        GJKClosestPoint().GetClosestPoints(Reach(this, scale, false), PointConvexSupport{position},
                                           0.1f * same_place, cLargeFloat, way, on_core, same);
        const bool outside = (position - on_core).LengthSq() > Square(same_place);
        return (outside ? position - on_core : from_middle).NormalizedOr(Vec3::sAxisY());
    }

    // Of the offsets from `top`, less their part along `hinge`, the one that dips least under the
    // plane with this normal. It has length 1, or 0 when there is none.
    Vec3 shallowest(Vec3Arg top, Vec3Arg normal, Vec3Arg hinge) const {
        Vec3 best = Vec3::sZero();
        float least = FLT_MAX;
        for (uint i = 0; i < count; i++) {
            const Vec3 offset = points[i] - top - hinge * hinge.Dot(points[i] - top);
            const float square = offset.LengthSq();
            const float dip = Square(offset.Dot(normal));
            if (square > Square(same_place) && dip < least * square) {
                least = dip / square;
                best = offset;
            }
        }
        return best.NormalizedOr(Vec3::sZero());
    }

    // Tilts the plane that touches `top` onto an edge, and then about that edge onto a face.
    Vec3 face_normal(Vec3Arg outward, Vec3Arg top) const {
        const Vec3 edge = shallowest(top, outward, Vec3::sZero());
        const Vec3 tilted = lean(outward, edge);
        return lean(tilted, shallowest(top, tilted, edge));
    }

    // The normal nearest to `normal` of a plane that holds `line`; itself, if that points along it.
    static Vec3 lean(Vec3Arg normal, Vec3Arg line) {
        const Vec3 across = normal - line * line.Dot(normal);
        return across.LengthSq() > Square(face_slack) ? across.Normalized() : normal;
    }

    Vec3 points[HEFT_MAX_HULL_POINTS];
    AABox bounds;
    uint count;
    float skin, inner_radius;
};

// Jolt refuses a velocity past its limit, even by rounding.
Vec3 below(heft_vec3 velocity, float limit) {
    return heft_to_jolt(velocity) * (0.99f * limit / max(heft_length(velocity), 0.99f * limit));
}

void give_shape(BodyCreationSettings &settings, const heft_piece_body &piece, Mat44Arg axes) {
    const uint32_t *starts = piece.hull_starts;
    if (piece.hull_count == 1) {
        settings.SetShape(new PointHull(piece.points + starts[0], starts[1] - starts[0], axes));
        return;
    }
    auto *compound = new StaticCompoundShapeSettings;
    settings.SetShapeSettings(compound);
    for (uint32_t i = 0; i < piece.hull_count; i++) {
        compound->AddShape(
            Vec3::sZero(), Quat::sIdentity(),
            new PointHull(piece.points + starts[i], starts[i + 1] - starts[i], axes));
    }
}

} // namespace

JPH::BodyCreationSettings heft_jolt_piece_settings(const heft_piece_body &piece,
                                                   JPH::ObjectLayer layer) {
    const Mat44 axes = Mat44::sRotation(heft_to_jolt(heft_quat_normalize(piece.principal_axes)));
    BodyCreationSettings settings;
    give_shape(settings, piece, axes);
    settings.mPosition = RVec3(heft_to_jolt(piece.pose.position));
    settings.mRotation = heft_to_jolt(heft_quat_normalize(piece.pose.rotation));
    settings.mMotionType = EMotionType::Dynamic;
    settings.mObjectLayer = layer;
    const float mass = max(piece.mass, least_mass);
    const Vec3 moments =
        Vec3::sMax(heft_to_jolt(piece.moments), Vec3::sReplicate(mass * Square(least_gyration)));
    settings.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.mMass = mass;
    settings.mMassPropertiesOverride.mInertia = axes.PreScaled(moments) * axes.Transposed3x3();
    settings.mMotionQuality = EMotionQuality::LinearCast;
    settings.mLinearVelocity = below(piece.velocity, settings.mMaxLinearVelocity);
    settings.mAngularVelocity = below(piece.spin, settings.mMaxAngularVelocity);
    return settings;
}
