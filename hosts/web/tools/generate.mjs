// Writes the package's generated TypeScript from the description of the API:
//     node generate.mjs API.json FOLDER
// `bindings.ts` has every struct and wrapper, `public.ts` exports those that users may have, and
// `exports.ts` has the types of the WebAssembly module.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { wrapper } from "./functions.mjs";
import { camel, documentation, isBits, members, pascal } from "./names.mjs";
import { hasPointer, structClass } from "./structs.mjs";

/** @import { Description, Enum, Func, Struct, Type } from "../../api/description.d.ts" */

// Hosts of these have an engine of their own to adapt, or a space that is not three.js's.
const UNBOUND = new Set(["heft/conformance.h", "heft/narrow.h", "heft/tag.h", "heft/frame.h", "heft/ids.h", "heft/check.h"]);
// The thin layer's classes stand for these.
const LAYERED = new Set(["heft/player.h", "heft/tuning.h", "heft/field.h", "heft/simple.h", "heft/humanoid.h"]);
// JavaScript has these already: arithmetic on vectors, and an enum's name, which is its value here.
const NEEDLESS = /^heft_(min|max|clamp|mix|v3|add|subtract|scale|add_scaled|lerp|dot|cross|length|distance|normalize|reject|flatten|status_text|\w+_name)$/;
// No function that users have takes or gives these structs.
const UNUSED = /^heft_(key|key_\w+|preset_value|ik_look_goal|holder|skin_vertex|vertex|vertex_source|colour|piece_body)$/;
// Users add numbers of their own to these.
const OPEN = new Set(["heft_event_type", "heft_clip_slot"]);

const IMPORTS = `import { check, enter, heap, leave, readText, reserve, reserveZeroed, wasm } from "../core/module.js";
import { own, Place, put, putAll, Struct, takeAll, type Init, type Plain, type StepContext } from "../core/struct.js";
import { array, BIG, DOUBLE, FLAG, FLOAT, Names, numbers, SIGNED, WHOLE, WIDE } from "../core/kinds.js";
import { define, nested } from "../core/layout.js";
import { exactly, whole } from "../core/values.js";`;

const [source, folder] = process.argv.slice(2);
/** @type {Description} */
const api = JSON.parse(readFileSync(source, "utf8"));
const structs = api.structs.filter((struct) => !struct.opaque && !struct.internal && !UNBOUND.has(struct.header));
const functions = api.functions.filter((func) => !UNBOUND.has(func.header));
const enums = api.enums.filter((enumeration) => !UNBOUND.has(enumeration.header));

/** @param {Enum} enumeration */
function enumSource(enumeration) {
  const name = pascal(enumeration.name);
  const values = members(enumeration);
  if (isBits(enumeration)) {
    const suffix = enumeration.name === "heft_activity" ? "n" : "";
    const rows = values.map((value) => `${documentation(value.comment)}${camel(value.name)}: ${value.value}${suffix},`);
    return `${documentation(enumeration.comment)}export const ${name} = {\n${rows.join("\n")}\n} as const;`;
  }
  const union = values.map((value) => `"${value.name}"`).join(" | ") + (OPEN.has(enumeration.name) ? " | number" : "");
  const table = JSON.stringify(values.map((value) => [value.name, value.value]));
  return `${documentation(enumeration.comment)}export type ${name} = ${union};
/** @internal */ export const names${name} = new Names<${name}>("${name}", ${table});`;
}

/**
 * The struct that a function is a method of: the first argument's, if the function is named after it.
 * @param {Func} func
 */
function ownerOf(func) {
  const first = func.type.parameters[0]?.type;
  const target = first?.kind === "pointer" ? first.to : first;
  const struct = structs.find(({ name }) => target?.kind === "struct" && name === target.name && func.name.startsWith(`${name}_`));
  const taken = struct?.fields.some((field) => func.name === `${struct.name}_${field.name}`);
  return taken || LAYERED.has(func.header) || func.header === "heft/math.h" ? undefined : struct;
}

/** @param {Struct} struct */
function defaultsOf(struct) {
  const gives = (/** @type {Func} */ { name, type }) =>
    name.includes("_default") && type.returns.kind === "struct" && type.returns.name === struct.name;
  return functions.find(gives)?.name;
}

/** @param {Struct} struct */
function structSource(struct) {
  const methods = functions.filter((func) => ownerOf(func) === struct).flatMap((func) => wrapper(api, func, struct.name) ?? []);
  return structClass(api, struct, methods, defaultsOf(struct));
}

/**
 * As wasm32 passes it.
 * @param {Type} type
 */
function rawType(type) {
  return "name" in type && ["uint64_t", "heft_body_id"].includes(type.name) ? "bigint" : "number";
}

/** @param {Func} func */
function exportSource({ name, type: { parameters, returns } }) {
  const declared = parameters.map((parameter, i) => `a${i}: ${rawType(parameter.type)}`);
  const nothing = returns.kind === "struct" || ("name" in returns && returns.name === "void");
  return `${name}(${[...(returns.kind === "struct" ? ["out: number"] : []), ...declared].join(", ")}): ${nothing ? "void" : rawType(returns)};`;
}

const free = functions.filter((func) => !ownerOf(func) && !NEEDLESS.test(func.name) && !func.name.includes("_default") && wrapper(api, func));
const constants = api.constants.filter((constant) => !UNBOUND.has(constant.header));
const bindings = [
  IMPORTS,
  ...constants.map(({ name, comment, literal }) => `${documentation(comment)}export const ${name.slice("HEFT_".length)} = ${literal};`),
  ...enums.map(enumSource),
  ...structs.map(structSource),
  ...free.map((func) => wrapper(api, func)),
];
const shown = [
  ...constants.map(({ name }) => name.slice("HEFT_".length)),
  ...enums.map((enumeration) => `${isBits(enumeration) ? "" : "type "}${pascal(enumeration.name)}`),
  ...structs.filter(({ name }) => !UNUSED.test(name) && !hasPointer(api, { kind: "struct", name })).map(({ name }) => pascal(name)),
  ...free.filter((func) => !LAYERED.has(func.header)).map(({ name }) => camel(name)),
];
const status = enums.filter(({ name }) => name === "heft_status").flatMap(members);

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "bindings.ts"), bindings.join("\n\n"));
writeFileSync(join(folder, "public.ts"), `export {\n${shown.join(",\n")}\n} from "./bindings.js";\n`);
writeFileSync(
  join(folder, "exports.ts"),
  `export const STATUSES = ${JSON.stringify(status.map(({ name }) => name))} as const;
export interface Library {\n${functions.map(exportSource).join("\n")}\n}\n`,
);
