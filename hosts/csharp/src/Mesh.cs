#nullable enable
using System;
using System.Buffers;

namespace Heft
{
    /// <summary>Triangles, counter-clockwise seen from outside. An empty array is an absent one.</summary>
    public sealed class Mesh
    {
        /// <summary>The material of a cut face.</summary>
        public const int CutMaterial = unchecked((int)Constants.CutMaterial);

        public Vec3[] Positions { get; set; } = Array.Empty<Vec3>();
        public Vec3[] Normals { get; set; } = Array.Empty<Vec3>();
        public Vec2[] Uvs { get; set; } = Array.Empty<Vec2>();
        public Colour[] Colours { get; set; } = Array.Empty<Colour>();

        /// <summary>Three a triangle. With none, the vertices are taken in threes.</summary>
        public int[] Indices { get; set; } = Array.Empty<int>();

        /// <summary>One a triangle.</summary>
        public int[] Materials { get; set; } = Array.Empty<int>();

        public int TriangleCount => (Indices.Length > 0 ? Indices.Length : Positions.Length) / 3;

        /// <summary>The library's own meshes always have 32-bit indices.</summary>
        internal static unsafe Mesh Copy(NativeMesh view) => new()
        {
            Positions = Copy<Vec3>(view.Positions, view.VertexCount),
            Normals = Copy<Vec3>(view.Normals, view.VertexCount),
            Uvs = Copy<Vec2>(view.Uvs, view.VertexCount),
            Colours = Copy<Colour>(view.Colours, view.VertexCount),
            Indices = Library.Copy((int*)view.Indices, 3 * view.TriangleCount),
            Materials = Library.Copy((int*)view.Materials, view.TriangleCount),
        };

        private static unsafe T[] Copy<T>(NativeStream stream, uint count) where T : unmanaged
        {
            var items = new T[stream.Data == null ? 0 : count];
            long stride = stream.Stride == 0 ? sizeof(T) : stream.Stride;
            for (int i = 0; i < items.Length; i++)
            {
                items[i] = *(T*)((byte*)stream.Data + i * stride);
            }
            return items;
        }
    }

    /// <summary>A mesh whose lengths have been checked, held still for C to read.</summary>
    internal sealed unsafe class PinnedMesh : IDisposable
    {
        private readonly MemoryHandle[] pins = new MemoryHandle[6];
        private int pinCount;

        public PinnedMesh(Mesh mesh)
        {
            int vertices = mesh.Positions.Length, triangles = mesh.TriangleCount;
            Library.RequireLength(mesh.Indices.Length > 0 ? mesh.Indices.Length : vertices, 3L * triangles, "corners");
            RequireLengthOrNone(mesh.Normals.Length, vertices, nameof(mesh.Normals));
            RequireLengthOrNone(mesh.Uvs.Length, vertices, nameof(mesh.Uvs));
            RequireLengthOrNone(mesh.Colours.Length, vertices, nameof(mesh.Colours));
            RequireLengthOrNone(mesh.Materials.Length, triangles, nameof(mesh.Materials));
            View = new NativeMesh
            {
                Positions = { Data = Pin(mesh.Positions) },
                Normals = { Data = Pin(mesh.Normals) },
                Uvs = { Data = Pin(mesh.Uvs) },
                Colours = { Data = Pin(mesh.Colours) },
                Indices = Pin(mesh.Indices),
                Materials = (uint*)Pin(mesh.Materials),
                VertexCount = (uint)vertices,
                TriangleCount = (uint)triangles,
            };
        }

        public NativeMesh View { get; }

        public void Dispose()
        {
            while (pinCount > 0)
            {
                pins[--pinCount].Dispose();
            }
        }

        private static void RequireLengthOrNone(int length, int wanted, string name) =>
            Library.RequireLength(length, length == 0 ? 0 : wanted, name);

        private void* Pin<T>(T[] items) => items.Length == 0 ? null : (pins[pinCount++] = items.AsMemory().Pin()).Pointer;
    }
}
