#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Heft
{
    /// <summary>A closed piece, in the coordinates of the mesh that it came from. It holds no native memory.</summary>
    public sealed unsafe class Piece
    {
        private readonly NativePiece numbers; // its pointers are not followed

        private Piece(NativePiece* piece)
        {
            numbers = *piece;
            Mesh = Mesh.Copy(Native.heft_piece_mesh(piece));
            var hulls = new Vec3[piece->ColliderCount][];
            for (int i = 0; i < hulls.Length; i++)
            {
                hulls[i] = Library.Copy(piece->Colliders[i].Points, piece->Colliders[i].PointCount);
            }
            Hulls = hulls;
        }

        public Mesh Mesh { get; }

        /// <summary>The points of its convex colliders.</summary>
        public IReadOnlyList<Vec3[]> Hulls { get; }

        /// <summary>The index of its site, or its side of a slice.</summary>
        public int Cell => (int)numbers.Cell;

        /// <summary>m^3</summary>
        public float Volume => numbers.Volume;

        /// <summary>kg</summary>
        public float Mass => numbers.Mass;

        /// <summary>Of mass.</summary>
        public Vec3 Centre => numbers.Centre;

        internal static Piece[] Copy(NativePiece* pieces, uint count)
        {
            var copies = new Piece[count];
            for (int i = 0; i < copies.Length; i++)
            {
                copies[i] = new Piece(pieces + i);
            }
            return copies;
        }

        /// <summary>Its rigid body in the world: pose, velocity, spin, inertia and hulls.</summary>
        public PieceBody Body(Breakage breakage)
        {
            Vec3* points = stackalloc Vec3[(int)(Constants.MaxHulls * Constants.MaxHullPoints)];
            NativeConvex* colliders = stackalloc NativeConvex[(int)Constants.MaxHulls];
            for (int i = 0; i < Hulls.Count; i++, points += Constants.MaxHullPoints)
            {
                Hulls[i].AsSpan().CopyTo(new Span<Vec3>(points, Hulls[i].Length));
                colliders[i] = new NativeConvex { Points = points, PointCount = (uint)Hulls[i].Length };
            }
            NativePiece piece = numbers;
            piece.Colliders = colliders;
            PieceBody body;
            Library.Check(Native.heft_breakage_body(&breakage, &piece, &body));
            return body;
        }
    }

    /// <summary>The pieces of a fracture or a slice. They stay valid after it is disposed.</summary>
    public sealed unsafe class Debris : NativeObject
    {
        internal Debris(NativeDebris* debris)
        {
            Handle = (IntPtr)debris;
            Pieces = Piece.Copy(debris->Pieces, debris->PieceCount);
        }

        public IReadOnlyList<Piece> Pieces { get; }

        private NativeDebris* Pointer => (NativeDebris*)Handle;

        /// <summary>The index of the piece that holds a point, or else of the nearest.</summary>
        public int Find(Vec3 point)
        {
            uint piece;
            Library.Check(Native.heft_debris_find(Pointer, point, &piece));
            return (int)piece;
        }

        /// <summary>
        /// Hands the weapons that were stuck in the broken body to the pieces. Call it once those are in the
        /// context's world, with a body or 0 for each.
        /// </summary>
        public void PassWeapons(Breakage breakage, ReadOnlySpan<ulong> bodies, Span<Axe> axes, Span<Arrow> arrows, Context context)
        {
            Library.RequireLength(bodies.Length, Pieces.Count, nameof(bodies));
            Call call;
            Status status;
            fixed (ulong* ids = &MemoryMarshal.GetReference(bodies))
            fixed (Axe* axeItems = axes)
            fixed (Arrow* arrowItems = arrows)
            fixed (Event* events = context.Buffer)
            {
                var weapons = new NativeStuckWeapons { Axes = axeItems, Arrows = arrowItems, AxeCount = (uint)axes.Length, ArrowCount = (uint)arrows.Length };
                status = Native.heft_breakage_pass(&breakage, Pointer->Pieces, ids, Pointer->PieceCount, &weapons, Call.Begin(&call, context, events));
            }
            Call.End(&call, context);
            Library.Check(status);
        }

        /// <summary>Blends data of the sliced mesh's vertices, <paramref name="width"/> floats each, for a piece's.</summary>
        public float[] Carry(int piece, ReadOnlySpan<float> data, int width)
        {
            int vertices = width > 0 ? data.Length / width : throw new ArgumentOutOfRangeException(nameof(width));
            Library.RequireLength(data.Length, (long)vertices * width, nameof(data));
            NativePiece* half = At(piece);
            var carried = new float[half->VertexCount * width];
            fixed (float* from = &MemoryMarshal.GetReference(data), to = carried)
            {
                Library.Check(Native.heft_slice_carry(half, new NativeStream { Data = from }, (uint)width, (uint)vertices, to));
            }
            return carried;
        }

        /// <summary>The same for bone weights, with <paramref name="influences"/> joints and weights a vertex.</summary>
        public (int[] Joints, float[] Weights) CarrySkin(int piece, ReadOnlySpan<int> joints, ReadOnlySpan<float> weights, int influences = 4)
        {
            int vertices = influences > 0 ? joints.Length / influences : throw new ArgumentOutOfRangeException(nameof(influences));
            Library.RequireLength(weights.Length, (long)vertices * influences, nameof(weights));
            NativePiece* half = At(piece);
            (int[] Joints, float[] Weights) carried = (new int[half->VertexCount * influences], new float[half->VertexCount * influences]);
            fixed (int* jointsFrom = &MemoryMarshal.GetReference(joints), jointsTo = carried.Joints)
            fixed (float* weightsFrom = &MemoryMarshal.GetReference(weights), weightsTo = carried.Weights)
            {
                var skin = new NativeBoneWeights
                {
                    Joints = { Data = jointsFrom },
                    Weights = { Data = weightsFrom },
                    JointSize = sizeof(int),
                    Influences = (uint)influences,
                    VertexCount = (uint)vertices,
                };
                Library.Check(Native.heft_slice_carry_skin(half, &skin, jointsTo, weightsTo));
            }
            return carried;
        }

        private protected override void Release() => Native.heft_debris_release(Pointer);

        private NativePiece* At(int piece) =>
            (uint)piece < Pointer->PieceCount ? Pointer->Pieces + piece : throw new ArgumentOutOfRangeException(nameof(piece));
    }
}
