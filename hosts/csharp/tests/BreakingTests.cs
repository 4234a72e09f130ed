using System;
using System.Linq;

namespace Heft.Tests
{
    internal static class BreakingTests
    {
        private static readonly int[] BoxIndices =
        {
            0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
        };

        public static void AFractureKeepsTheVolumeAndAStuckAxeGoesToItsPiece()
        {
            using var world = new SimpleWorld();
            ulong crate = world.AddBox(new Vec3(0, 1, -5), new Vec3(2, 2, 2));
            var context = new Context(world);
            var axes = new[] { Axe.Create() };
            for (int tick = 0; tick < 60; tick++)
            {
                axes[0].Step(AxeDef.Default(), new AxeInput { Target = new(0, 1, -4), StartThrow = tick == 0 }, context);
            }
            Event hit = context.Events.ToArray().Single(e => e.Type == EventType.Hit);
            var breakage = new Breakage { Body = crate, Pose = { Position = new(-1, 0, -6) } };
            using var solid = new Solid(Box(2, 2, 2));
            using Debris debris = solid.Fracture(Impact.From(breakage, hit));
            Expect.Near(debris.Pieces.Sum(piece => Volume(piece.Mesh)), 8, 1e-3);
            Expect.True(debris.Pieces.Count > 4 && debris.Pieces.All(piece => piece.Mesh.Materials.Contains(Mesh.CutMaterial)));

            world.Remove(crate);
            ulong[] bodies = debris.Pieces.Select(piece =>
            {
                PieceBody body = piece.Body(breakage);
                Expect.Near(body.Pose.Position, piece.Centre + breakage.Pose.Position, 1e-5);
                using Geometry hull = world.CreateHull(body.Points.AsSpan().Slice(0, (int)body.HullStarts[1]));
                return world.Add(new SimpleBody { Pose = body.Pose }, Shape.Of(hull));
            }).ToArray();
            debris.PassWeapons(breakage, bodies, axes, default, context);
            Expect.Equal(axes[0].Body, bodies[debris.Find(axes[0].Edge - breakage.Pose.Position)]);
        }

        public static void ASliceCarriesVertexDataAndBoneWeights()
        {
            Mesh box = Box(1, 1, 1);
            using var solid = new Solid(box);
            using Debris halves = solid.Slice(new Impact { Point = new(0, 0.25f, 0) }, new Vec3(0, 1, 0));
            Expect.Near(halves.Pieces.Single(piece => piece.Cell == 1).Volume, 0.75, 1e-5);
            Vec3[] corners = halves.Pieces[0].Mesh.Positions;
            float[] heights = halves.Carry(0, box.Positions.Select(p => p.Y).ToArray(), 1);
            (int[] joints, float[] weights) = halves.CarrySkin(
                0, box.Positions.SelectMany(p => new[] { 3, 7 }).ToArray(), box.Positions.SelectMany(p => new[] { 1 - p.Y, p.Y }).ToArray(), 2);
            for (int i = 0; i < corners.Length; i++)
            {
                Expect.Near(heights[i], corners[i].Y, 1e-5);
                Expect.Near(Enumerable.Range(2 * i, 2).Where(k => joints[k] == 7).Sum(k => weights[k]), corners[i].Y, 1e-5);
            }
        }

        public static void AStructureTakesHolesIsRestoredAndFallsWhenCutThrough()
        {
            using var solid = new Solid(Box(0.6f, 4, 0.6f));
            using var column = new Structure(solid);
            float whole = column.Info.Volume;
            Expect.Near(column.Show().Sections.Sum(section => Volume(section.Mesh)), 1.44, 1e-3);
            StructureChanges chip = column.Hit(new StructureHitInput { Point = new(0, 3, 0), Radius = 0.1f });
            Expect.True(chip.FreedVolume > 0 && chip.Sections.Count > 0);
            Expect.Near(column.Info.Volume + chip.FreedVolume, whole, 1e-4);

            using var twin = new Structure(column.Save());
            var cut = new StructureHitInput { Point = new(0.3f, 1.5f, 0.3f), Radius = 0.5f };
            Expect.True(column.Hit(cut).CollapsedVolume > 0.5f);
            twin.Hit(cut);
            Expect.True(twin.Save().SequenceEqual(column.Save()));
            for (int tick = 0; tick < 100; tick++)
            {
                column.Step(1 / 60f);
            }
            long before = GC.GetAllocatedBytesForCurrentThread();
            bool still = column.Step(1 / 60f).IsEmpty;
            Expect.Equal((GC.GetAllocatedBytesForCurrentThread() - before, still), (0, true));
        }

        public static void OnlyAHeavyAttackSlicesAndAGreatLoadCrushes()
        {
            using var solid = new Solid(Box(1, 4, 1));
            var hit = new Event { Point = new(0.5f, 1, 1), Direction = new(1, 0, 0) };
            var shoulder = new Vec3(0.5f, 1, 2);
            Expect.Equal(solid.Slice(default, hit, shoulder), null);
            hit.Attack = Attack.Heavy;
            using Debris halves = solid.Slice(default, hit, shoulder);
            Expect.Near(halves.Pieces.Max(piece => piece.Volume), 3, 1e-4);

            using var column = new Structure(solid);
            column.SetLoads(new[] { new Load { Low = new(0, 3.9f, 0), High = new(1, 5, 1), Mass = 3e5f } });
            Expect.True(Enumerable.Range(0, 30).Sum(_ => column.Step(1 / 60f).FreedVolume) > 0.5f);
        }

        public static void AWorldThatThrowsBringsNoStructureDown()
        {
            var room = new Room((new Vec3(0, 1, 0), 0));
            using var world = new HostWorld(room);
            using var solid = new Solid(Box(1, 2, 1));
            var anchors = new Anchors { World = world };
            using var pillar = new Structure(solid, null, anchors);
            room.OnQuery = () => throw new FormatException();
            Expect.Throws<FormatException>(() => pillar.Reanchor(anchors));
            Expect.Near(pillar.Info.Volume, 2, 1e-4);
            Expect.Throws<FormatException>(() => new Structure(solid, null, anchors).Dispose());
        }

        public static void BadMeshesAndDisposedObjectsThrow()
        {
            Mesh box = Box(1, 1, 1);
            box.Uvs = new Vec2[3];
            Expect.Equal(Expect.Throws<ArgumentException>(() => new Solid(box).Dispose()).ParamName, "Uvs");
            box = new Mesh { Positions = new Vec3[3], Indices = BoxIndices };
            Expect.Equal(Expect.Throws<HeftException>(() => new Solid(box).Dispose()).Status, Status.ErrorIndex);
            Expect.Equal(Expect.Throws<HeftException>(() => new Structure(new byte[64]).Dispose()).Status, Status.ErrorState);

            var solid = new Solid(Box(1, 1, 1));
            Debris debris = solid.Fracture(default);
            solid.Dispose();
            debris.Dispose();
            debris.Dispose();
            Expect.Near(debris.Pieces.Sum(piece => Volume(piece.Mesh)), 1, 1e-4);
            Expect.Throws<ObjectDisposedException>(() => solid.Fracture(default));
            Expect.Throws<ObjectDisposedException>(() => debris.Find(default));

            using var other = new SimpleWorld();
            var world = new SimpleWorld();
            using Geometry field = world.CreateHeightField(new float[6], 2, 3);
            Expect.Throws<ArgumentException>(() => other.Add(default, Shape.Of(field)));
            world.Dispose();
        }

        // With a corner at the origin.
        private static Mesh Box(float x, float y, float z) => new()
        {
            Positions = Enumerable.Range(0, 8).Select(i => new Vec3((i & 1) * x, (i >> 1 & 1) * y, (i >> 2) * z)).ToArray(),
            Indices = BoxIndices,
        };

        private static double Volume(Mesh mesh) => Enumerable.Range(0, mesh.TriangleCount).Sum(triangle =>
        {
            Vec3 Corner(int k) => mesh.Positions[mesh.Indices.Length > 0 ? mesh.Indices[3 * triangle + k] : 3 * triangle + k];
            return Maths.Dot(Corner(0), Maths.Cross(Corner(1), Corner(2))) / 6.0;
        });
    }
}
