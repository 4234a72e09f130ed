#nullable enable
using System.Globalization;

namespace Heft
{
    /// <summary>A bool with C's layout. It converts to and from bool by itself.</summary>
    public readonly struct Flag
    {
        private readonly uint value;

        private Flag(bool on) => value = on ? 1u : 0u;

        public static implicit operator Flag(bool on) => new(on);

        public static implicit operator bool(Flag flag) => flag.value != 0;

        public override string ToString() => (value != 0).ToString();
    }

    public partial struct Vec2
    {
        public Vec2(float x, float y) => (X, Y) = (x, y);
    }

    public partial struct Vec3
    {
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        public static Vec3 operator *(Vec3 a, float by) => new(a.X * by, a.Y * by, a.Z * by);

        public override readonly string ToString() =>
            string.Format(CultureInfo.InvariantCulture, "({0}, {1}, {2})", X, Y, Z);
    }

    public partial struct Quat
    {
        public Quat(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);
    }

    public partial struct Angles
    {
        public Angles(float yaw, float pitch, float roll = 0) => (Yaw, Pitch, Roll) = (yaw, pitch, roll);
    }

    public partial struct Transform
    {
        public Transform(Vec3 position, Quat rotation) => (Position, Rotation) = (position, rotation);
    }

    public partial struct Frame
    {
        /// <summary>Left-handed, with Y up and +Z forward, in metres.</summary>
        public static Frame Unity => new()
        {
            Right = new(1, 0, 0),
            Up = new(0, 1, 0),
            Forward = new(0, 0, 1),
            UnitsPerMetre = 1,
        };
    }

    public static partial class Library
    {
        /// <summary>Names a weapon in a player's input and events. Index 0 is the tuning's own.</summary>
        public static uint WeaponNumber(Weapon kind, int index) => (uint)kind + 16u * (uint)index;

        /// <summary>The activity of the ability at this index in its set.</summary>
        public static Activity OwnActivity(int index) => (Activity)(1ul << (32 + index));
    }
}
