using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Heft.Tests
{
    // Plays the tape of tests/trust/tape.h, on which the game recorded its tour.
    internal static class TourTests
    {
        private enum Kind : uint { Mesh, AddBox, AddCapsule, AddMesh, Move, SetFlags, Remove, Init, Hurt, Step }

        public static void TheTourGivesTheHashesOfC()
        {
            using var tape = new BinaryReader(File.OpenRead(Path.Combine(Program.Folder, "tape")));
            using var world = new SimpleWorld();
            var meshes = new Dictionary<ulong, Geometry>();
            var hashes = new List<string>();
            Player player = null;
            while (tape.BaseStream.Position < tape.BaseStream.Length)
            {
                Record record = Read<Record>(tape, 1)[0];
                switch (record.Kind)
                {
                    case Kind.Mesh:
                        meshes[record.Id] = world.CreateMesh(new Mesh { Positions = Read<Vec3>(tape, 3 * record.Count) });
                        break;
                    case Kind.AddBox:
                        world.Add(record.Body, Shape.Box(record.Vector));
                        break;
                    case Kind.AddCapsule:
                        world.Add(record.Body, Shape.Capsule(record.Vector.X, record.Vector.Y));
                        break;
                    case Kind.AddMesh:
                        world.Add(record.Body, Shape.Of(meshes[record.Id]));
                        break;
                    case Kind.Move:
                        world.Move(record.Id, record.Body.Pose);
                        break;
                    case Kind.SetFlags:
                        world.SetFlags(record.Id, record.Body.Flags);
                        break;
                    case Kind.Remove:
                        world.Remove(record.Id);
                        break;
                    case Kind.Init:
                        player = new Player(world, record.Vector, record.Number, Read<Tuning>(tape, 1)[0], record.Id);
                        break;
                    case Kind.Hurt:
                        player.Context.Self = record.Id;
                        player.Hurt(record.Damage, record.Vector);
                        break;
                    default:
                        Expect.Equal(record.Kind, Kind.Step);
                        (player.Context.Self, player.Context.Dt) = (record.Id, record.Number);
                        player.Step(record.Input);
                        hashes.Add($"tick {hashes.Count + 1}: player {player.State.Hash():x16}");
                        break;
                }
            }
            string[] wanted = File.ReadLines(Path.Combine(Program.Folder, "hashes.txt"))
                .Where(line => line.StartsWith("tick", StringComparison.Ordinal)).Select(line => line.Split(',')[0]).ToArray();
            Expect.True(wanted.Length > 1000, "a long tour");
            Expect.Equal(wanted.Except(hashes).FirstOrDefault(), null);
        }

        private static T[] Read<T>(BinaryReader tape, int count) where T : struct =>
            MemoryMarshal.Cast<byte, T>(tape.ReadBytes(count * Marshal.SizeOf<T>()).AsSpan()).ToArray();

        [StructLayout(LayoutKind.Explicit)]
        private struct Record
        {
            [FieldOffset(0)] public ulong Id;
            [FieldOffset(8)] public Kind Kind;
            [FieldOffset(12)] public int Count;
            [FieldOffset(16)] public float Number;
            [FieldOffset(20)] public Vec3 Vector;
            [FieldOffset(32)] public SimpleBody Body;
            [FieldOffset(32)] public PlayerInput Input;
            [FieldOffset(32)] public Damage Damage;
        }
    }
}
