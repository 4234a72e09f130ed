using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Heft.Tests
{
    internal static class LayoutTests
    {
        public static void EveryStructHasTheSizeAndOffsetsOfCAndIsBlittable()
        {
            var found = new List<string>();
            string[] wanted = File.ReadAllLines(Path.Combine(Program.Folder, "layout.txt"));
            foreach (string name in wanted.Select(line => line.Split(' ')[0]).Where(name => !name.Contains('.')))
            {
                Type type = Type.GetType($"Heft.{name}", throwOnError: true);
                GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
                found.Add($"{name} {Marshal.SizeOf(type)}");
                found.AddRange(type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                    .Select(field => $"{name}.{field.Name} {Marshal.OffsetOf(type, field.Name)}"));
            }
            Expect.True(wanted.Length > 1000, "the whole API");
            Expect.Equal(string.Join("\n", found.Except(wanted).Concat(wanted.Except(found))), "");
        }

        public static void EveryImportIsInTheLibrary()
        {
            Marshal.PrelinkAll(typeof(Native));
            Expect.Equal(Library.PartName(Part.Head), "head");
        }
    }
}
