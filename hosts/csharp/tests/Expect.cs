using System;

namespace Heft.Tests
{
    internal static class Expect
    {
        public static void True(bool condition, string what = "a condition")
        {
            if (!condition)
            {
                throw new InvalidOperationException($"expected {what}");
            }
        }

        public static void Equal<T>(T found, T wanted) => True(Equals(found, wanted), $"{wanted}, not {found}");

        public static void Near(double found, double wanted, double slack) =>
            True(Math.Abs(found - wanted) <= slack, $"about {wanted}, not {found}");

        public static void Near(Vec3 found, Vec3 wanted, double slack) =>
            True(Maths.Distance(found, wanted) <= slack, $"about {wanted}, not {found}");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"expected {typeof(T).Name}");
        }
    }
}
