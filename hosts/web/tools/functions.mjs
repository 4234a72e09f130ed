// A wrapper for each function whose arguments are values. It copies them into the module's memory,
// calls, and copies back what the call may change. The thin layer wraps the others.
import { camel, documentation, pascal } from "./names.mjs";
import { hasPointer } from "./structs.mjs";
import { scalar } from "./values.mjs";

/** @import { Description, Func, Parameter, Type } from "../../api/description.d.ts" */

/**
 * Source text for each stage of passing one argument.
 * @typedef {{declare?: string, pass: string, after?: string, result?: {type: string, value: string}}} Argument
 */

// Pointers to the first of several, whose count is another parameter.
const UNPAIRED = new Set(["heft_overlap", "heft_ik_look", "heft_weight_step", "heft_check_floats"]);

/**
 * @param {Description} api
 * @param {Func} func
 * @param {Parameter} parameter
 * @param {string} name in TypeScript
 * @param {string} at the variable that holds what is passed
 * @returns {Argument | undefined} nothing if it cannot be passed
 */
function argument(api, func, parameter, name, at) {
  const { type } = parameter;
  const target = type.kind === "pointer" ? type.to : type;
  if (target.kind === "struct" && target.name === "heft_context") {
    return { declare: `${name}: StepContext`, pass: `${name}.$put()`, after: `${name}.$collect(${at});` };
  }
  if (target.kind === "struct") {
    const struct = pascal(target.name);
    if (hasPointer(api, target)) {
      return undefined;
    }
    const isInput = type.kind !== "pointer" || type.const;
    const item = isInput ? `Init<${struct}>` : struct;
    if (type.kind === "pointer" && type.length) {
      const pass = `putAll(${struct}, exactly(${name}, ${type.length}, "${name}"))`;
      return { declare: `${name}: ReadonlyArray<${item}>`, pass, after: isInput ? undefined : `takeAll(${name}, ${at});` };
    }
    if (type.kind === "pointer" && func.comment.includes(`\`${parameter.name}\``) && /may be null/.test(func.comment)) {
      const after = isInput ? undefined : `${name}?.$take(${at});`;
      return { declare: `${name}: ${item} | null`, pass: `${name} ? put(${struct}, ${name}) : 0`, after };
    }
    const pass = `put(${struct}, ${isInput ? name : `own(${struct}, ${name})`})`;
    return { declare: `${name}: ${item}`, pass, after: isInput ? undefined : `${name}.$take(${at});` };
  }
  if (target.kind === "pointer" || (target.kind === "primitive" && ["void", "char"].includes(target.name))) {
    return undefined;
  }
  const value = scalar(api, { ...parameter, type: target });
  if (type.kind === "pointer") {
    return type.const ? undefined : { pass: "reserveZeroed(8)", result: { type: value.type, value: `${value.kind}.read(heap(), ${at})` } };
  }
  return { declare: `${name}: ${value.type}`, pass: value.encode(name) };
}

/**
 * @param {Description} api
 * @param {Type} type what the function returns
 * @returns {{type: string, value: string} | undefined} made from the variable `raw`
 */
function result(api, type) {
  if (type.kind === "pointer") {
    return type.to.kind === "primitive" && type.to.name === "char" ? { type: "string", value: "readText(raw)" } : undefined;
  }
  if (type.kind === "struct") {
    return hasPointer(api, type) ? undefined : { type: pascal(type.name), value: "out.$take(outAt)" };
  }
  if ("name" in type && (type.name === "void" || type.name === "heft_status")) {
    return { type: "void", value: "" };
  }
  const value = scalar(api, { name: "result", type });
  return { type: value.type, value: value.decode("raw") };
}

/**
 * @param {Description} api
 * @param {Func} func
 * @param {string} [owner] the C name of the struct that it is a method of
 * @returns {string | undefined} nothing if it has an argument that is no value
 */
export function wrapper(api, func, owner) {
  const { parameters, returns } = func.type;
  const all = parameters.map((parameter, i) => argument(api, func, parameter, owner && i === 0 ? "this" : camel(parameter.name), `a${i}`));
  const passed = all.filter((item) => item !== undefined);
  const returned = result(api, returns);
  if (!returned || passed.length < all.length || UNPAIRED.has(func.name)) {
    return undefined;
  }
  const { type, value } = passed.find((item) => item.result)?.result ?? returned;
  const declared = passed.slice(owner ? 1 : 0).flatMap((item) => item.declare ?? []);
  const addresses = passed.map((_, i) => `a${i}`);
  const lines = passed.map((item, i) => `const a${i} = ${item.pass};`);
  if (returns.kind === "struct") {
    declared.push(`out: ${type} = new ${type}()`);
    lines.push(`const outAt = reserve(${type}.$size);`);
    addresses.unshift("outAt");
  }
  lines.push(`const raw = wasm.${func.name}(${addresses.join(", ")});`);
  lines.push(returns.kind === "enum" && returns.name === "heft_status" ? "check(raw);" : "check(0);");
  lines.push(...passed.flatMap((item) => item.after ?? []), `return ${value};`);
  const head = owner ? camel(func.name.slice(owner.length + 1)) : `export function ${camel(func.name)}`;
  return `${documentation(func.comment)}${head}(${declared.join(", ")}): ${type} {
const mark = enter();
try {
${lines.join("\n")}
} finally { leave(mark); }
}`;
}
