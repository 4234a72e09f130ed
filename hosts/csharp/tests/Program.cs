using System;
using System.Linq;
using System.Reflection;

namespace Heft.Tests
{
    // Runs each public method of each class whose name ends in Tests. The argument is the folder of the
    // files that C wrote.
    internal static class Program
    {
        public static string Folder { get; private set; }

        private static int Main(string[] arguments)
        {
            Folder = arguments[0];
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failures = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                    failures++;
                }
            }
            Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
            return failures == 0 && tests.Length > 0 ? 0 : 1;
        }
    }
}
