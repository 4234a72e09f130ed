// A class for each struct. Its fields are a table, which src/core/layout.ts turns into accessors:
// written out, they would add 45 KB to the download.
import { camel, documentation, pascal } from "./names.mjs";
import { scalar } from "./values.mjs";

/** @import { Description, Field, Struct, Type } from "../../api/description.d.ts" */

/**
 * Whether it holds an address. Only the thin layer may see such a struct.
 * @param {Description} api
 * @param {Type} type
 * @returns {boolean}
 */
export function hasPointer(api, type) {
  if (type.kind === "array") {
    return hasPointer(api, type.of);
  }
  const struct = type.kind === "struct" ? api.structs.find(({ name }) => name === type.name) : undefined;
  return type.kind === "pointer" || (struct !== undefined && (struct.opaque || struct.fields.some((field) => hasPointer(api, field.type))));
}

/**
 * A field's type in TypeScript, and the source of its Kind.
 * @param {Description} api
 * @param {Field} field
 * @param {Type} type the field's, or that of its items
 * @param {number} size
 * @returns {{type: string, kind: string}}
 */
function describe(api, field, type, size) {
  if (type.kind === "struct") {
    return { type: pascal(type.name), kind: `nested(${pascal(type.name)})` };
  }
  if (type.kind !== "array") {
    return scalar(api, { ...field, type });
  }
  const stride = size / type.length;
  if (type.of.kind === "struct" || type.of.kind === "array") {
    const item = describe(api, field, type.of, stride);
    return { type: `ReadonlyArray<${item.type}>`, kind: `array(${item.kind}, ${type.length}, ${stride})` };
  }
  const array = `${scalar(api, { name: field.name, type: type.of }).item}Array`;
  return { type: array, kind: `numbers(${array}, ${type.length})` };
}

/**
 * @param {Description} api
 * @param {Struct} struct
 * @param {string[]} methods
 * @param {string | undefined} defaults the C function that gives its defaults
 */
export function structClass(api, struct, methods, defaults) {
  const name = pascal(struct.name);
  const fields = struct.fields
    .filter((field) => field.name !== "inner" && field.name !== "unused")
    .map((field) => ({ field, key: camel(field.name), ...describe(api, field, field.type, field.size.wasm32) }));
  const declarations = fields.map(({ field, key, type }) => {
    const isScalar = field.type.kind !== "struct" && field.type.kind !== "array";
    return documentation(field.comment) + (isScalar ? `${key}: ${type};` : `get ${key}(): ${type};\nset ${key}(value: Init<${type}>);`);
  });
  const table = fields.map(({ field, key, kind }) => `${key}: [${field.offset.wasm32}, ${kind}]`);
  return `export interface ${name} {
${declarations.join("\n")}
}
${documentation(struct.comment)}export class ${name} extends Struct {
/** @internal */ declare static readonly $read: (view: DataView, at: number) => Plain<${name}>;
/** @internal */ declare static readonly $write: (view: DataView, at: number, data: Init<${name}>) => void;
/** What \`data\` leaves out is ${defaults ? "the default" : "zero"}. */
constructor(data?: Init<${name}>, place?: Place) { super(new.target, data, place); }
${methods.join("\n")}
}
define(${name}, "${name}", ${struct.size.wasm32}, { ${table.join(", ")} }${defaults ? `, (at) => wasm.${defaults}(at)` : ""});`;
}
