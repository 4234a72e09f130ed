#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Heft
{
    /// <summary>A call that Heft refused. It changed nothing.</summary>
    public sealed class HeftException : Exception
    {
        internal HeftException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }

    /// <summary>The native library, and its functions that belong to no type.</summary>
    public static unsafe partial class Library
    {
        /// <summary>Its file is libheft_native.so, libheft_native.dylib or heft_native.dll.</summary>
        public const string Name = "heft_native";

        private static bool matches;

        /// <summary>The version that this binding was generated for.</summary>
        public static string Version =>
            $"{Constants.VersionMajor}.{Constants.VersionMinor}.{Constants.VersionPatch}";

        /// <summary>
        /// Loads the library, and refuses one of another version, whose structs would differ. Every
        /// method outside <see cref="Native"/> calls this first.
        /// </summary>
        public static void Require()
        {
            if (matches)
            {
                return;
            }
            string found = Text(Native.heft_version());
            if (found != Version)
            {
                throw new DllNotFoundException(
                    $"{Name} is Heft {found}, but this C# binding is for Heft {Version}");
            }
            matches = true;
        }

        internal static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        internal static void Check(Status status, string? subject = null)
        {
            if (status != Status.Ok)
            {
                string text = Text(Native.heft_status_text(status));
                throw new HeftException(status, subject == null ? text : $"{subject}: {text}");
            }
        }

        internal static void RequireLength(int length, long wanted, string name)
        {
            if (length != wanted)
            {
                throw new ArgumentException($"It has {length} items, and needs {wanted}.", name);
            }
        }

        internal static T[] Copy<T>(T* items, uint count) where T : unmanaged =>
            items == null ? Array.Empty<T>() : new ReadOnlySpan<T>(items, (int)count).ToArray();
    }
}
