#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Heft
{
    /// <summary>A repaired, closed copy of a mesh, which can be broken any number of times.</summary>
    public sealed unsafe class Solid : NativeObject
    {
        private readonly FractureDef def;

        /// <param name="mesh">It need not be closed.</param>
        /// <param name="def">The action preset's if null. Breaks use it too, unless they are given another.</param>
        public Solid(Mesh mesh, FractureDef? def = null)
        {
            FractureDef used = this.def = def ?? Tuning.Preset(Preset.Action).Fracture;
            using var pinned = new PinnedMesh(mesh);
            NativeMesh view = pinned.View;
            NativeSolid* solid;
            Repairs repairs;
            Library.Check(Native.heft_solid_prepare(&view, &used, null, &solid, &repairs));
            (Handle, Repairs) = ((IntPtr)solid, repairs);
        }

        public Repairs Repairs { get; }

        public FractureDef Def => def;

        internal NativeSolid* Pointer => (NativeSolid*)Handle;

        /// <summary>Bursts it whole. With <paramref name="sites"/>, those take the place of the def's pattern.</summary>
        public Debris Fracture(in Impact impact, FractureDef? def = null, ReadOnlySpan<Vec3> sites = default)
        {
            FractureDef used = def ?? this.def;
            NativeFractureInput input = impact.ToNative();
            NativeDebris* debris;
            fixed (Vec3* items = &MemoryMarshal.GetReference(sites))
            {
                input.Sites = items;
                input.SiteCount = (uint)sites.Length;
                Library.Check(Native.heft_fracture(Pointer, &used, &input, null, &debris));
            }
            return new Debris(debris);
        }

        /// <summary>Cuts it along the plane through the impact's point. Pieces that the normal points to have cell 1.</summary>
        public Debris Slice(in Impact impact, Vec3 normal, FractureDef? def = null)
        {
            FractureDef used = def ?? this.def;
            NativeFractureInput input = impact.ToNative();
            NativeDebris* debris;
            Library.Check(Native.heft_slice(Pointer, &used, &input, normal, null, &debris));
            return new Debris(debris);
        }

        /// <summary>
        /// The halves that the axe's heavy attack leaves, swung from <paramref name="shoulder"/> in the world.
        /// Null for any other hit, or if the blade only grazes it.
        /// </summary>
        public Debris? Slice(Breakage breakage, Event hit, Vec3 shoulder, FractureDef? def = null)
        {
            FractureDef used = def ?? this.def;
            NativeDebris* halves;
            Library.Check(Native.heft_breakage_slice(Pointer, &used, &breakage, &hit, shoulder, null, &halves));
            return halves == null ? null : new Debris(halves);
        }

        private protected override void Release() => Native.heft_solid_release(Pointer);
    }

    /// <summary>One hit on a solid, in the mesh's coordinates.</summary>
    public struct Impact
    {
        public Vec3 Point { get; set; }

        /// <summary>The way that the blow travels; zero for a burst.</summary>
        public Vec3 Direction { get; set; }

        /// <summary>Of the splinter pattern; zero for the solid's longest side.</summary>
        public Vec3 Grain { get; set; }

        /// <summary>Scales the launch: 1 for an ordinary blow, 0 for none.</summary>
        public float Strength { get; set; }

        public ulong Seed { get; set; }

        /// <summary>A weapon's hit on a body, seeded so that a rollback breaks it the same way again.</summary>
        public static unsafe Impact From(Breakage breakage, Event hit)
        {
            Library.Require();
            NativeFractureInput blow = Native.heft_breakage_blow(&breakage, &hit);
            return new() { Point = blow.Point, Direction = blow.Direction, Grain = blow.Grain, Strength = blow.Strength, Seed = blow.Seed };
        }

        internal readonly NativeFractureInput ToNative() =>
            new() { Point = Point, Direction = Direction, Grain = Grain, Strength = Strength, Seed = Seed };
    }
}
