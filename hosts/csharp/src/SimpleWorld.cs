#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Heft
{
    /// <summary>A shape of a body in a <see cref="SimpleWorld"/>. Those with a height lie along Y.</summary>
    public struct Shape
    {
        private NativeSimpleShape native;
        private Geometry? geometry;

        /// <summary>In its body.</summary>
        public Transform Pose { readonly get => native.Pose; set => native.Pose = value; }

        /// <summary>Along its own axes. Negative mirrors, and all zero is read as 1.</summary>
        public Vec3 Scale { readonly get => native.Scale; set => native.Scale = value; }

        public static Shape Box(Vec3 size) => new() { native = { Kind = SimpleKind.Box, Size = size } };

        public static Shape Sphere(float radius) => Round(SimpleKind.Sphere, radius, 0);

        /// <summary>The height includes both caps.</summary>
        public static Shape Capsule(float radius, float height) => Round(SimpleKind.Capsule, radius, height);

        public static Shape Cylinder(float radius, float height) => Round(SimpleKind.Cylinder, radius, height);

        /// <summary>Everything below y = 0.</summary>
        public static Shape Plane() => new() { native = { Kind = SimpleKind.Plane } };

        public static Shape Of(Geometry geometry) => new() { native = { Kind = SimpleKind.Mesh }, geometry = geometry };

        internal readonly unsafe NativeSimpleShape In(SimpleWorld world)
        {
            NativeSimpleShape shape = native;
            shape.Mesh = geometry == null ? null : geometry.In(world);
            return shape;
        }

        private static Shape Round(SimpleKind kind, float radius, float height) =>
            new() { native = { Kind = kind, Radius = radius, Height = height } };
    }

    /// <summary>
    /// Triangles, a hull or a height field that any number of one world's shapes share. Dispose it once the
    /// bodies are added: they keep it. It also goes with its world.
    /// </summary>
    public sealed unsafe class Geometry : NativeObject
    {
        private readonly SimpleWorld world;

        internal Geometry(SimpleWorld world, NativeSimpleMesh* mesh) => (this.world, Handle) = (world, (IntPtr)mesh);

        internal NativeSimpleMesh* In(SimpleWorld user) =>
            user == world ? (NativeSimpleMesh*)Handle : throw new ArgumentException("The geometry is another world's.");

        private protected override void Release() => world.ReleaseMesh((NativeSimpleMesh*)Handle);
    }

    /// <summary>A collision world with no dynamics. Use it alone, or mirror an engine's scene into it.</summary>
    public sealed unsafe class SimpleWorld : World
    {
        private bool gone;

        public SimpleWorld()
        {
            NativeSimple* simple;
            Library.Check(Native.heft_simple_create(null, &simple));
            Handle = (IntPtr)simple;
        }

        internal override NativeWorld* Queries => Native.heft_simple_world(Simple);

        private NativeSimple* Simple => (NativeSimple*)Handle;

        /// <summary>Adds a body of any number of shapes, and returns its id.</summary>
        public ulong Add(SimpleBody body, params Shape[] shapes)
        {
            ulong id;
            fixed (NativeSimpleShape* items = ToNative(shapes))
            {
                Library.Check(Native.heft_simple_add(Simple, &body, items, (uint)shapes.Length, &id));
            }
            return id;
        }

        /// <summary>Short for a plain body of one box.</summary>
        public ulong AddBox(Vec3 centre, Vec3 size) => Add(new SimpleBody { Pose = { Position = centre } }, Shape.Box(size));

        public void Move(ulong body, Transform pose) => Library.Check(Native.heft_simple_move(Simple, body, pose));

        public void SetFlags(ulong body, BodyFlag flags) => Library.Check(Native.heft_simple_set_flags(Simple, body, flags));

        /// <summary>Sets everything but the id.</summary>
        public void SetBody(ulong id, SimpleBody body) => Library.Check(Native.heft_simple_set_body(Simple, id, &body));

        public void SetShapes(ulong body, params Shape[] shapes)
        {
            fixed (NativeSimpleShape* items = ToNative(shapes))
            {
                Library.Check(Native.heft_simple_set_shapes(Simple, body, items, (uint)shapes.Length));
            }
        }

        /// <summary>To queries a hidden body is gone, but it can come back with the same id.</summary>
        public void SetHidden(ulong body, bool hidden) =>
            Library.Check(Native.heft_simple_set_hidden(Simple, body, hidden ? (byte)1 : (byte)0));

        public void Remove(ulong body) => Library.Check(Native.heft_simple_remove(Simple, body));

        /// <summary>Triangles, solid from both sides.</summary>
        public Geometry CreateMesh(Mesh mesh)
        {
            NativeSimpleMesh* made;
            using var pinned = new PinnedMesh(mesh);
            NativeMesh view = pinned.View;
            Library.Check(Native.heft_simple_mesh_create(Simple, &view, &made));
            return new Geometry(this, made);
        }

        public Geometry CreateHull(ReadOnlySpan<Vec3> points)
        {
            NativeSimpleMesh* made;
            fixed (Vec3* items = &MemoryMarshal.GetReference(points))
            {
                Library.Check(Native.heft_simple_hull_create(Simple, items, (uint)points.Length, &made));
            }
            return new Geometry(this, made);
        }

        /// <summary>Rows along Z of columns along X, 1 m apart and centred on the origin. A NaN is a hole.</summary>
        public Geometry CreateHeightField(ReadOnlySpan<float> heights, int columns, int rows)
        {
            Library.RequireLength(heights.Length, (long)columns * rows, nameof(heights));
            NativeSimpleMesh* made;
            fixed (float* items = &MemoryMarshal.GetReference(heights))
            {
                Library.Check(Native.heft_simple_height_field_create(Simple, items, (uint)columns, (uint)rows, &made));
            }
            return new Geometry(this, made);
        }

        internal void ReleaseMesh(NativeSimpleMesh* mesh)
        {
            if (!gone)
            {
                Native.heft_simple_mesh_release(Simple, mesh);
            }
        }

        private protected override void Release()
        {
            Native.heft_simple_destroy(Simple);
            gone = true;
        }

        private NativeSimpleShape[] ToNative(Shape[] shapes) => Array.ConvertAll(shapes, shape => shape.In(this));
    }
}
