using System;

namespace Heft.Tests
{
    // A host's own physics: half spaces, in whatever frame they are given.
    internal sealed class Room : IWorld
    {
        private readonly (Vec3 Normal, float Offset)[] planes;

        public Room(params (Vec3 Normal, float Offset)[] planes) => this.planes = planes;

        public Action OnQuery { get; set; }

        public bool Ray(Vec3 from, Vec3 motion, in Query query, out Hit hit) =>
            Sweep(new Capsule { A = from, B = from }, motion, query, out hit);

        public bool Sweep(in Capsule capsule, Vec3 motion, in Query query, out Hit hit)
        {
            OnQuery?.Invoke();
            hit = default;
            for (int i = 0; i < planes.Length; i++)
            {
                Hit near = Nearest(capsule, i);
                float approach = -Maths.Dot(motion, near.Normal);
                near.Fraction = -near.Depth / approach;
                bool meets = approach > 0 && near.Fraction is >= 0 and <= 1 && !query.Skips(near.Body, near.Flags);
                if (meets && (hit.Body == 0 || near.Fraction < hit.Fraction))
                {
                    near.Point += motion * near.Fraction + near.Normal * -near.Depth;
                    near.Depth = 0;
                    hit = near;
                }
            }
            return hit.Body != 0;
        }

        public int Contacts(in Capsule capsule, in Query query, Span<Hit> contacts)
        {
            OnQuery?.Invoke();
            int count = 0;
            for (int i = 0; i < planes.Length && count < contacts.Length; i++)
            {
                Hit near = Nearest(capsule, i);
                if (near.Depth > 0 && !query.Skips(near.Body, near.Flags))
                {
                    contacts[count++] = near;
                }
            }
            return count;
        }

        public bool BodyPose(ulong body, out Transform pose)
        {
            pose = default;
            return true;
        }

        // The depth is negative when they are apart.
        private Hit Nearest(Capsule capsule, int plane)
        {
            (Vec3 normal, float offset) = planes[plane];
            Vec3 end = Maths.Dot(capsule.A, normal) < Maths.Dot(capsule.B, normal) ? capsule.A : capsule.B;
            float height = Maths.Dot(end, normal) - offset;
            return new Hit { Body = (ulong)plane + 1, Normal = normal, Point = end - normal * height, Depth = capsule.Radius - height };
        }
    }
}
