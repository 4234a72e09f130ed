// The constants, enums and structs, and the raw functions.
import { camel, documented, pascal, underlying } from "./names.mjs";

/** @import * as Api from "../../api/description.js" */
/** @import { Names } from "./names.mjs" */

/** @type {(type: Api.Enum) => string} */
function sharedPrefix({ values }) {
  const words = values[0].name.split("_").slice(0, -1);
  while (!values.every(({ name }) => name.startsWith(`${words.join("_")}_`))) {
    words.pop();
  }
  return `${words.join("_")}_`;
}

/** @type {(names: Names, type: Api.Enum) => string} */
function writeEnum(names, type) {
  const prefix = sharedPrefix(type);
  const members = type.values
    .filter(({ name }, index) => !(name.endsWith("_COUNT") && index === type.values.length - 1))
    .map((v) => `${documented(v.comment, "    ")}    ${pascal(v.name.slice(prefix.length))} = ${v.value},\n`);
  const bits = type.source.includes("<<");
  const none = bits && !type.values.some(({ value }) => value === 0) ? "    None = 0,\n" : "";
  return `${documented(type.comment, "")}${bits ? "[Flags]\n" : ""}public enum ${names.named(type.name)} : ${underlying(type.name)}
{
${none}${members.join("")}}
`;
}

/** @type {(names: Names, struct: Api.Struct) => string} */
function writeStruct(names, struct) {
  const fields = struct.fields.map((field) => {
    const hidden = field.name === "unused" || names.isInternal(field.type);
    const access = hidden || struct.internal ? "internal" : "public";
    return `${documented(field.comment, "    ")}    ${access} ${names.meant(field)} ${pascal(field.name)};\n`;
  });
  return `${documented(struct.comment, "")}[StructLayout(LayoutKind.Sequential)]
${struct.internal ? "internal" : "public"} unsafe partial struct ${names.named(struct.name)}
{
${fields.join("")}}
`;
}

/** C# 9 has fixed buffers only of numbers, so an array is a struct of its elements. @type {(names: Names, name: string, array: Api.ArrayOf) => string} */
function writeArray(names, name, array) {
  const element = names.type(array.of).replace(/.*\*/, "IntPtr");
  const elements = Array.from({ length: array.length }, (_, index) => `e${index}`);
  return `[StructLayout(LayoutKind.Sequential)]
${names.isInternal(array) ? "internal" : "public"} struct ${name}
{
    private ${element} ${elements.join(", ")};
    public readonly int Length => ${array.length};
    public ref ${element} this[int index] => ref AsSpan()[index];
    public Span<${element}> AsSpan() => MemoryMarshal.CreateSpan(ref e0, ${array.length});
}
`;
}

/** @param {Names} names */
export function writeTypes(names) {
  const { constants, enums, structs } = names.api;
  const members = constants.map(({ name, comment, type, literal }) => {
    const suffix = names.type(type) === "float" ? "f" : "";
    return `${documented(comment, "    ")}    public const ${names.type(type)} ${pascal(name)} = ${literal}${suffix};\n`;
  });
  const parts = [
    `public static class Constants\n{\n${members.join("")}}\n`,
    ...enums.map((type) => writeEnum(names, type)),
    ...structs.map((struct) => writeStruct(names, struct)),
  ];
  // An array of arrays adds to the map as it is read.
  for (const [name, array] of names.arrays) {
    parts.push(writeArray(names, name, array));
  }
  return parts.join("\n");
}

/** @param {Names} names */
export function writeNative(names) {
  const imports = names.api.functions.map(({ name, comment, type }) => {
    const parameters = type.parameters.map((p) => `${names.meant(p)} ${camel(p.name)}`);
    return `${documented(comment, "    ")}    [DllImport(Library.Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
    public static extern ${names.type(type.returns)} ${name}(${parameters.join(", ")});
`;
  });
  return `/// <summary>Every function of the C library, unchecked. A C bool is a byte.</summary>
public static unsafe class Native
{
${imports.join("\n")}}
`;
}

/** A C program that prints the size of each struct and the offset of each field, under C#'s names. @param {Names} names */
export function writeLayoutProgram(names) {
  const lines = names.api.structs
    .filter(({ opaque }) => !opaque)
    .flatMap(({ name, fields }) => [
      `printf("${names.named(name)} %zu\\n", sizeof(${name}));`,
      ...fields.map(
        (field) => `printf("${names.named(name)}.${pascal(field.name)} %zu\\n", offsetof(${name}, ${field.name}));`,
      ),
    ]);
  const includes = names.api.headers.map(({ name }) => `#include <${name}>\n`).join("");
  return `${includes}#include <stdio.h>\nint main(void) {\n${lines.join("\n")}\n}\n`;
}
