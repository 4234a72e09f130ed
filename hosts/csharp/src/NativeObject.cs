#nullable enable
using System;

namespace Heft
{
    /// <summary>
    /// Owns memory of the native library until it is disposed. It has no finalizer, so nothing is ever
    /// freed behind a call in progress.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private IntPtr handle;

        private protected NativeObject() => Library.Require();

        private protected IntPtr Handle
        {
            get => handle != IntPtr.Zero ? handle : throw new ObjectDisposedException(GetType().Name);
            set => handle = value;
        }

        public void Dispose()
        {
            if (handle != IntPtr.Zero)
            {
                Release();
                handle = IntPtr.Zero;
            }
            GC.SuppressFinalize(this);
        }

        private protected abstract void Release();
    }
}
