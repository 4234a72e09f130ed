#nullable enable
using System;
using System.Runtime.ExceptionServices;

namespace Heft
{
    /// <summary>What every step is given: the world, the time step, and room for its events.</summary>
    public sealed partial class Context
    {
        /// <param name="world">Null is empty space.</param>
        /// <param name="dt">Seconds in a step.</param>
        /// <param name="capacity">The most events that it holds.</param>
        public Context(World? world, float dt = 1 / 60f, int capacity = 128)
        {
            (World, Dt) = (world, dt);
            Buffer = new Event[capacity];
        }

        public World? World { get; set; }
        public float Dt { get; set; }

        /// <summary>The character's own body, which every query ignores; or 0.</summary>
        public ulong Self { get; set; }

        /// <summary>For the ids and weapon numbers in the events of a mechanic that is used alone.</summary>
        public ulong Tick { get; set; }
        public uint Weapon { get; set; }

        /// <summary>What has happened since <see cref="ClearEvents"/>.</summary>
        /// <remarks>Not a ReadOnlySpan, whose items cannot be read with the class library of Mono 6.</remarks>
        public Span<Event> Events => Buffer.AsSpan(0, Count);

        /// <summary>How many events did not fit since then.</summary>
        public int DroppedEvents { get; internal set; }

        internal Event[] Buffer { get; }
        internal int Count { get; set; }

        public void ClearEvents() => Count = DroppedEvents = 0;
    }

    /// <summary>
    /// A context as C sees it, on the stack for the length of one call. A callback must not throw through
    /// C, so it leaves its exception here, and the call throws that once C has returned.
    /// </summary>
    internal unsafe struct Call
    {
        [ThreadStatic]
        private static ExceptionDispatchInfo? failure;

        private NativeContext native;
        private NativeEvents events;

        public static bool Failed => failure != null;

        public static void Fail(Exception exception) => failure ??= ExceptionDispatchInfo.Capture(exception);

        public static void ThrowFailure()
        {
            ExceptionDispatchInfo? thrown = failure;
            failure = null;
            thrown?.Throw();
        }

        /// <summary><paramref name="buffer"/> is the context's, pinned.</summary>
        public static NativeContext* Begin(Call* call, Context context, Event* buffer)
        {
            call->events = new NativeEvents
            {
                Items = buffer,
                Capacity = (uint)context.Buffer.Length,
                Count = (uint)context.Count,
            };
            call->native = new NativeContext
            {
                World = context.World == null ? null : context.World.Queries,
                Events = &call->events,
                Self = context.Self,
                Dt = context.Dt,
                Tick = context.Tick,
                Weapon = context.Weapon,
            };
            return &call->native;
        }

        public static void End(Call* call, Context context)
        {
            ThrowFailure();
            context.Count = (int)call->events.Count;
            context.DroppedEvents += (int)call->events.Dropped;
        }
    }
}
