#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Heft
{
    /// <summary>What Heft asks where things are: a <see cref="SimpleWorld"/> or a <see cref="HostWorld"/>.</summary>
    public abstract class World : NativeObject
    {
        private protected World() { }

        internal abstract unsafe NativeWorld* Queries { get; }
    }

    /// <summary>
    /// The four questions that your physics engine answers. Pass over the bodies for which
    /// <see cref="Query.SkipsOwned"/> is true. Triangles are solid from both sides.
    /// </summary>
    public interface IWorld
    {
        /// <summary>The closest hit from <paramref name="from"/> to that plus the motion.</summary>
        bool Ray(Vec3 from, Vec3 motion, in Query query, out Hit hit);

        /// <summary>The closest hit of a moving capsule, with the contact normal.</summary>
        bool Sweep(in Capsule capsule, Vec3 motion, in Query query, out Hit hit);

        /// <summary>Writes the capsule's overlaps, the deepest if not all fit, and returns how many.</summary>
        int Contacts(in Capsule capsule, in Query query, Span<Hit> contacts);

        /// <summary>A body's pose, or false when it is gone.</summary>
        bool BodyPose(ulong body, out Transform pose);
    }

    /// <summary>Unity's ahead-of-time compiler knows this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>
    /// A world that your own code answers. If that throws, the step that asked changes nothing, and throws
    /// the same exception.
    /// </summary>
    public sealed unsafe class HostWorld : World
    {
        // Static, so that they live for as long as C may call them.
        private static readonly RayCallback RayDelegate = Ray;
        private static readonly SweepCallback SweepDelegate = Sweep;
        private static readonly ContactsCallback ContactsDelegate = Contacts;
        private static readonly PoseCallback PoseDelegate = BodyPose;

        private readonly IWorld host;
        private GCHandle self;
        private int answering; // callbacks in progress

        /// <param name="host">Answers the questions.</param>
        /// <param name="frame">The space that it is asked and answers in, if that is not Heft's.</param>
        public HostWorld(IWorld host, Frame? frame = null)
        {
            this.host = host ?? throw new ArgumentNullException(nameof(host));
            self = GCHandle.Alloc(this);
            Handle = Marshal.AllocHGlobal(sizeof(NativeFrameWrapper));
            var wrapper = (NativeFrameWrapper*)Handle;
            var queries = new NativeWorld
            {
                User = (void*)GCHandle.ToIntPtr(self),
                Ray = Marshal.GetFunctionPointerForDelegate(RayDelegate),
                Sweep = Marshal.GetFunctionPointerForDelegate(SweepDelegate),
                Contacts = Marshal.GetFunctionPointerForDelegate(ContactsDelegate),
                BodyPose = Marshal.GetFunctionPointerForDelegate(PoseDelegate),
            };
            wrapper->World = queries;
            Status status = frame is Frame space ? Native.heft_frame_wrap(wrapper, &space, &queries, null) : Status.Ok;
            if (status != Status.Ok)
            {
                Dispose();
            }
            Library.Check(status, nameof(frame));
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte RayCallback(IntPtr user, Vec3 from, Vec3 motion, Query* query, Hit* hit);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte SweepCallback(IntPtr user, Capsule* capsule, Vec3 motion, Query* query, Hit* hit);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate uint ContactsCallback(IntPtr user, Capsule* capsule, Query* query, Hit* hits, uint capacity);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte PoseCallback(IntPtr user, ulong body, Transform* pose);

        private enum Question { Ray, Sweep, Contacts, Pose }

        internal override NativeWorld* Queries => &((NativeFrameWrapper*)Handle)->World;

        private protected override void Release()
        {
            if (answering > 0)
            {
                throw new InvalidOperationException("A world cannot be disposed while it answers a query.");
            }
            Marshal.FreeHGlobal(Handle);
            self.Free();
        }

        [MonoPInvokeCallback(typeof(RayCallback))]
        private static byte Ray(IntPtr user, Vec3 from, Vec3 motion, Query* query, Hit* hit) =>
            (byte)Ask(user, Question.Ray, &from, motion, query, hit, 1);

        [MonoPInvokeCallback(typeof(SweepCallback))]
        private static byte Sweep(IntPtr user, Capsule* capsule, Vec3 motion, Query* query, Hit* hit) =>
            (byte)Ask(user, Question.Sweep, capsule, motion, query, hit, 1);

        [MonoPInvokeCallback(typeof(ContactsCallback))]
        private static uint Contacts(IntPtr user, Capsule* capsule, Query* query, Hit* hits, uint capacity) =>
            (uint)Ask(user, Question.Contacts, capsule, default, query, hits, (int)capacity);

        [MonoPInvokeCallback(typeof(PoseCallback))]
        private static byte BodyPose(IntPtr user, ulong body, Transform* pose) =>
            (byte)Ask(user, Question.Pose, &body, default, null, pose, 1);

        // The one place where C enters the host's code. Once that has thrown, the rest of the step is told
        // that there is nothing there. Returns the number of answers.
        private static int Ask(IntPtr user, Question question, void* subject, Vec3 motion, Query* query, void* answers, int capacity)
        {
            if (Call.Failed || GCHandle.FromIntPtr(user).Target is not HostWorld world)
            {
                return 0;
            }
            world.answering++;
            try
            {
                IWorld host = world.host;
                return question switch
                {
                    Question.Ray => host.Ray(*(Vec3*)subject, motion, *query, out *(Hit*)answers) ? 1 : 0,
                    Question.Sweep => host.Sweep(*(Capsule*)subject, motion, *query, out *(Hit*)answers) ? 1 : 0,
                    Question.Pose => host.BodyPose(*(ulong*)subject, out *(Transform*)answers) ? 1 : 0,
                    _ => Math.Clamp(host.Contacts(*(Capsule*)subject, *query, new Span<Hit>(answers, capacity)), 0, capacity),
                };
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
                return 0;
            }
            finally
            {
                world.answering--;
            }
        }
    }
}
