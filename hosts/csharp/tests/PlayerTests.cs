using System;
using System.Linq;

namespace Heft.Tests
{
    internal static class PlayerTests
    {
        private static readonly (Vec3, float) Floor = (new Vec3(0, 1, 0), 0);

        public static void AnAbilityWorksAndARollbackRepeatsIt()
        {
            using var world = new SimpleWorld();
            world.Add(default, Shape.Plane());
            var player = new Player(world);
            Activity dash = player.Tuning.Abilities.Add(new Ability { Button = Button.Own, Duration = 0.2f, Speed = 15 });
            Run(player, default, 10);
            PlayerState saved = player.Save();
            ulong Dash()
            {
                Expect.Equal(player.Step(new PlayerInput { Pressed = Button.Own })[0].Type, EventType.AbilityStart);
                Expect.True(player.Activities.HasFlag(dash));
                Run(player, default, 60);
                Expect.Near(player.State.Motor.Feet, new Vec3(0, 0, -3), 0.03);
                return player.State.Hash();
            }
            ulong first = Dash();
            player.Restore(saved);
            Expect.Equal(Dash(), first);
        }

        public static void TuningGoesByNameAndABadFieldIsNamed()
        {
            var player = new Player(null);
            player.Tuning["motor.run_speed"] = 5;
            Expect.Equal(player.Tuning.Motor.RunSpeed, 5f);
            Expect.Near(player.Tuning["camera.field_of_view"], player.Tuning.Camera.FieldOfView / Constants.Degree, 1e-4);
            Expect.Equal(Tuning.Fields().Single(field => field.Name == "motor.run_speed").Unit, "m/s");
            Expect.True(Expect.Throws<HeftException>(() => player.Tuning["motor.sped"] = 1).Message.Contains("motor.sped"));
            player.Tuning.Motor.RunSpeed = -1;
            Expect.True(Expect.Throws<HeftException>(() => player.Step(default)).Message.Contains("motor.run_speed"));
            player.Tuning.Motor.RunSpeed = 1;
            Expect.Equal(Expect.Throws<HeftException>(() => player.Step(new PlayerInput { Move = new(float.NaN, 0) })).Status, Status.ErrorNotFinite);
            Expect.Equal(player.State.Tick, 0ul);
        }

        public static void EachMechanicWorksAlone()
        {
            using var world = new SimpleWorld();
            world.Add(default, Shape.Plane());
            world.AddBox(new Vec3(0, 1, -2), new Vec3(8, 2, 2));
            world.Add(new SimpleBody { Pose = { Position = new(5, 1, -1.2f) }, Flags = BodyFlag.Character }, Shape.Capsule(0.4f, 2));
            var context = new Context(world);
            var eye = new Vec3(0, 1.5f, 8);
            var target = new Vec3(0, 1.5f, -1);
            (Axe axe, Bow bow, Gun gun, Melee melee) = (Axe.Create(), Bow.Create(), Gun.Create(1), Melee.Create());
            (Climb climb, Motor motor) = (Climb.Create(), Motor.Create(default, 0));
            for (int tick = 0; tick < 240; tick++)
            {
                axe.Step(AxeDef.Default(), new AxeInput { Owner = { Position = new(0, 0, 8) }, Target = target, StartThrow = tick == 0 }, context);
                bow.Step(BowDef.Default(), new BowInput { Hand = { Position = eye }, Target = target, Sighted = true, Out = true, Draw = tick < 100 }, context);
                gun.Step(GunDef.Default(), new GunInput { Eye = eye, Out = true, Trigger = tick == 0 }, context);
                melee.Step(MeleeDef.Default(), new MeleeInput { Owner = { Position = new(5, 0, 0) }, Light = tick == 0 }, context);
                var walk = new ClimbInput { Motor = { Move = new(0, 0, motor.Feet.Y < 1.9f ? -1 : 0), Jump = tick is 30 or 90 }, Stick = new(0, 1) };
                climb.Step(ClimbDef.Default(), ref motor, MotorDef.Default(), walk, context);
            }
            Event[] hits = context.Events.ToArray().Where(e => e.Type == EventType.Hit).OrderBy(e => e.Detail).ToArray();
            Expect.Equal(string.Join(" ", hits.Select(e => (Weapon)e.Detail)), "Axe Bow Gun Melee");
            Array.ForEach(hits.Take(3).ToArray(), hit => Expect.Near(hit.Point, target, 0.02));
            Expect.Near(motor.Feet.Y, 2, 0.02);

            Shake shake = Shake.Create(1);
            shake.AddTrauma(ShakeDef.Default(), 0.5f, 0);
            Expect.Near(shake.Trauma, 0.5, 1e-6);
        }

        public static void AStepAllocatesNothing()
        {
            using var simple = new SimpleWorld();
            simple.Add(default, Shape.Plane());
            using var own = new HostWorld(new Room(Floor));
            foreach (World world in new World[] { simple, own })
            {
                var player = new Player(world);
                void Play()
                {
                    for (int tick = 0; tick < 300; tick++)
                    {
                        player.Step(new PlayerInput { Move = new(0, 1), Held = Button.Aim, Pressed = tick % 60 == 0 ? Button.Fire : Button.Jump });
                        player.View(default);
                    }
                }
                Play();
                long before = GC.GetAllocatedBytesForCurrentThread();
                Play();
                Expect.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
                Expect.True(player.State.Axe.Throws > 1);
            }
        }

        public static void AnExceptionInACallbackComesBackAndChangesNothing()
        {
            var room = new Room(Floor);
            using var world = new HostWorld(room);
            var player = new Player(world);
            Run(player, default, 5);
            GC.Collect();
            ulong before = player.State.Hash();
            var mine = new FormatException("mine");
            room.OnQuery = () => throw mine;
            Expect.Equal(Expect.Throws<FormatException>(() => player.Step(new PlayerInput { Pressed = Button.Jump })), mine);
            Expect.Equal((player.State.Hash(), player.Events.Length), (before, 0));
            room.OnQuery = world.Dispose;
            Expect.Throws<InvalidOperationException>(() => player.Step(default));
            room.OnQuery = null;
            Expect.Equal(player.Step(new PlayerInput { Pressed = Button.Jump })[0].Type, EventType.Jump);
            world.Dispose();
            Expect.Throws<ObjectDisposedException>(() => player.Step(default));
        }

        public static void UnitysFrameIsConverted()
        {
            Frame unity = Frame.Unity;
            Expect.Near(unity.PointIn(new Vec3(1, 2, 3)), new Vec3(1, 2, -3), 0);
            Quat turned = unity.TransformOut(new Transform(default, new Quat(0.1f, 0.5f, 0.7f, 0.5f))).Rotation;
            Expect.Near(new Vec3(turned.X, turned.Y, turned.Z) * (0.5f / turned.W), new Vec3(-0.1f, -0.5f, 0.7f), 1e-6);

            // In Unity's space, a wall 10 m ahead and another 10 m to the right.
            using var world = new HostWorld(new Room(Floor, (new Vec3(0, 0, -1), -10), (new Vec3(-1, 0, 0), -10)), unity);
            var player = new Player(world, unity.PointIn(new Vec3(0, 0, 2)));
            float reach = 10 - player.Tuning.Motor.Radius;
            Run(player, new PlayerInput { Move = new(0, 1) }, 180);
            Expect.Near(unity.TransformOut(player.State.Transform()).Position, new Vec3(0, 0, reach), 0.03);

            // Unity's yaw of +90 degrees turns right, to +X.
            Run(player, new PlayerInput { Move = new(0, 1), LookMode = LookMode.To, Look = new(-90 * Constants.Degree, 0) }, 240);
            Transform body = unity.TransformOut(player.State.Transform());
            Expect.Near(body.Position, new Vec3(reach, 0, reach), 0.03);
            Expect.Near(Maths.Rotate(body.Rotation, new Vec3(0, 0, 1)), new Vec3(1, 0, 0), 0.01);
        }

        private static void Run(Player player, PlayerInput input, int ticks)
        {
            for (int tick = 0; tick < ticks; tick++)
            {
                player.Step(input);
            }
        }
    }
}
