#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Heft
{
    /// <summary>What a hit or a step changed, in the mesh's coordinates. It holds no native memory.</summary>
    public sealed class StructureChanges
    {
        private static readonly StructureChanges None = new();

        private StructureChanges() { }

        /// <summary>Replace the mesh and the collider of each. One with no triangles is gone.</summary>
        public IReadOnlyList<(int Index, Mesh Mesh)> Sections { get; private set; } = Array.Empty<(int, Mesh)>();

        /// <summary>Make a rigid body of each.</summary>
        public IReadOnlyList<Piece> Pieces { get; private set; } = Array.Empty<Piece>();

        /// <summary>For each piece, 0 or the id by which it can be hit in turn.</summary>
        public IReadOnlyList<uint> Fallen { get; private set; } = Array.Empty<uint>();

        /// <summary>Make a particle of each.</summary>
        public IReadOnlyList<Crumb> Crumbs { get; private set; } = Array.Empty<Crumb>();

        /// <summary>m^3 that the hit broke out, or that stress crushed.</summary>
        public float FreedVolume { get; private set; }

        /// <summary>m^3 that fell because nothing held it up any more.</summary>
        public float CollapsedVolume { get; private set; }

        public bool IsEmpty => this == None;

        internal static unsafe StructureChanges Copy(NativeStructureChanges* changes)
        {
            if (changes->SectionCount + changes->PieceCount + changes->CrumbCount == 0)
            {
                return None;
            }
            var sections = new (int, Mesh)[changes->SectionCount];
            for (int i = 0; i < sections.Length; i++)
            {
                sections[i] = ((int)changes->Sections[i].Index, Mesh.Copy(changes->Sections[i].Mesh));
            }
            return new StructureChanges
            {
                Sections = sections,
                Pieces = Piece.Copy(changes->Pieces, changes->PieceCount),
                Fallen = Library.Copy(changes->Fallen, changes->PieceCount),
                Crumbs = Library.Copy(changes->Crumbs, changes->CrumbCount),
                FreedVolume = changes->FreedVolume,
                CollapsedVolume = changes->CollapsedVolume,
            };
        }
    }

    /// <summary>What holds a structure up. With nothing set, it is held at its lowest points.</summary>
    public sealed class Anchors
    {
        /// <summary>Of the mesh in the world.</summary>
        public Transform Pose { get; set; }

        /// <summary>The bodies of this world that it touches hold it.</summary>
        public World? World { get; set; }

        /// <summary>The structure's own body in that world, or the owner of its bodies.</summary>
        public ulong Self { get; set; }

        /// <summary>So do these boxes of fixed ground.</summary>
        public AnchorBox[] Boxes { get; set; } = Array.Empty<AnchorBox>();

        internal unsafe NativeAnchors ToNative(AnchorBox* pinnedBoxes) => new()
        {
            Pose = Pose,
            World = World == null ? null : World.Queries,
            Self = Self,
            Boxes = pinnedBoxes,
            BoxCount = (uint)Boxes.Length,
        };
    }

    /// <summary>A solid that takes local damage, and collapses when it loses its support.</summary>
    public sealed unsafe class Structure : NativeObject
    {
        private uint lastPieceCount;

        /// <param name="solid">It may be disposed afterwards. Its def gives the density and the launch.</param>
        /// <param name="def">Stone if null.</param>
        /// <param name="anchors">Its lowest points if null.</param>
        public Structure(Solid solid, StructureDef? def = null, Anchors? anchors = null)
        {
            StructureDef used = def ?? StructureDef.Default();
            FractureDef fracture = solid.Def;
            anchors ??= new Anchors();
            NativeStructure* made;
            Status status;
            fixed (AnchorBox* boxes = anchors.Boxes)
            {
                NativeAnchors ground = anchors.ToNative(boxes);
                status = Native.heft_structure_create(solid.Pointer, &used, &fracture, &ground, null, &made);
            }
            Handle = (IntPtr)made;
            if (Call.Failed)
            {
                Dispose();
            }
            Call.ThrowFailure();
            Library.Check(status);
        }

        /// <summary>One that goes on exactly as the one that gave these bytes to <see cref="Save"/> would.</summary>
        public Structure(ReadOnlySpan<byte> saved)
        {
            NativeStructure* made;
            fixed (byte* bytes = &MemoryMarshal.GetReference(saved))
            {
                Library.Check(Native.heft_structure_restore(bytes, (nuint)saved.Length, null, &made));
            }
            Handle = (IntPtr)made;
        }

        public StructureInfo Info => Native.heft_structure_get_info(Pointer);

        private NativeStructure* Pointer => (NativeStructure*)Handle;

        /// <summary>Every section, for showing a new or restored structure.</summary>
        public StructureChanges Show()
        {
            NativeStructureChanges* changes;
            return Take(Native.heft_structure_show(Pointer, &changes), &changes);
        }

        public StructureChanges Hit(StructureHitInput hit)
        {
            NativeStructureChanges* changes;
            return Take(Native.heft_structure_hit(Pointer, &hit, &changes), &changes);
        }

        /// <summary>Works on the stress. Call it each tick; it allocates only when something gives way.</summary>
        public StructureChanges Step(float dt)
        {
            NativeStructureChanges* changes;
            return Take(Native.heft_structure_step(Pointer, dt, &changes), &changes);
        }

        /// <summary>Call it when something that the structure stood on has gone.</summary>
        public StructureChanges Reanchor(Anchors anchors)
        {
            // A world that throws would look empty, and bring the structure down.
            byte[]? saved = anchors.World is HostWorld ? Save() : null;
            NativeStructureChanges* changes;
            Status status;
            fixed (AnchorBox* boxes = anchors.Boxes)
            {
                NativeAnchors ground = anchors.ToNative(boxes);
                status = Native.heft_structure_reanchor(Pointer, &ground, &changes);
            }
            if (Call.Failed)
            {
                using var before = new Structure(saved);
                (Handle, before.Handle, lastPieceCount) = (before.Handle, Handle, 0);
            }
            Call.ThrowFailure();
            return Take(status, &changes);
        }

        /// <summary>Replaces what the structure carries beside its own weight.</summary>
        public void SetLoads(ReadOnlySpan<Load> loads)
        {
            fixed (Load* first = &MemoryMarshal.GetReference(loads))
            {
                Library.Check(Native.heft_structure_set_loads(Pointer, first, (uint)loads.Length));
            }
        }

        /// <summary>Frees the memory of a fallen piece whose body you have removed.</summary>
        public void Forget(uint fallen) => Library.Check(Native.heft_structure_forget(Pointer, fallen));

        /// <summary>What a hand or a weapon at a point holds on to after the last changes.</summary>
        public Holder Find(Vec3 point, float reach)
        {
            Holder holder;
            Library.Check(Native.heft_structure_find(Pointer, point, reach, &holder));
            return holder;
        }

        /// <summary>
        /// Moves or drops the weapons stuck in a body that the last changes replaced, given a body or 0 for
        /// each of the structure's sections and for each new piece.
        /// </summary>
        public void PassWeapons(Breakage breakage, ReadOnlySpan<ulong> sections, ReadOnlySpan<ulong> pieces, Span<Axe> axes, Span<Arrow> arrows, Context context)
        {
            Library.RequireLength(sections.Length, Info.SectionCount, nameof(sections));
            Library.RequireLength(pieces.Length, lastPieceCount, nameof(pieces));
            Call call;
            Status status;
            fixed (ulong* sectionIds = &MemoryMarshal.GetReference(sections), pieceIds = &MemoryMarshal.GetReference(pieces))
            fixed (Axe* axeItems = axes)
            fixed (Arrow* arrowItems = arrows)
            fixed (Event* events = context.Buffer)
            {
                var weapons = new NativeStuckWeapons { Axes = axeItems, Arrows = arrowItems, AxeCount = (uint)axes.Length, ArrowCount = (uint)arrows.Length };
                status = Native.heft_structure_pass(Pointer, &breakage, sectionIds, pieceIds, &weapons, Call.Begin(&call, context, events));
            }
            Call.End(&call, context);
            Library.Check(status);
        }

        /// <summary>Equal structures give equal bytes.</summary>
        public byte[] Save()
        {
            nuint size;
            Library.Check(Native.heft_structure_save(Pointer, null, 0, &size));
            var saved = new byte[size];
            fixed (byte* bytes = saved)
            {
                Library.Check(Native.heft_structure_save(Pointer, bytes, size, &size));
            }
            return saved;
        }

        private protected override void Release() => Native.heft_structure_release(Pointer);

        private StructureChanges Take(Status status, NativeStructureChanges** changes)
        {
            Library.Check(status);
            lastPieceCount = (*changes)->PieceCount;
            return StructureChanges.Copy(*changes);
        }
    }
}
