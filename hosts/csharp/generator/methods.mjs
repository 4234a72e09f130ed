// Safe methods for the functions that take only plain values and a context. heft_axe_step becomes
// Axe.Step: a const pointer is `in`, another is `ref` or the result, and a status is an exception.
// Whatever owns memory or takes an array is left to the hand-written layer.
import { camel, documented, pascal } from "./names.mjs";

/** @import * as Api from "../../api/description.js" */
/** @import { Names } from "./names.mjs" */

/** Pointers that are only written to, as "parameter" or "function.parameter". */
const RESULTS = new Set(
  "view ledge launch end damage harm hit heft_body_pose.pose heft_ragdoll_read.pose heft_pose_on_gun.size".split(" "),
);
/** Pointers to arrays whose length C does not state. */
const ARRAYS = new Set(["posed", "contacts", "points", "hits"]);
/** Headers that C# has its own form of, or that are for C's own adapters and defs. */
const LEFT_OUT = /\/(base|check|field|narrow)\.h$/;

/**
 * @typedef {object} Argument
 * @property {string} [declared] in the method's parameters
 * @property {string} passed to the native function
 * @property {string} [before] statements
 * @property {string} [pinned] the inside of a `fixed`
 * @property {string} [changed] a variable that the call writes to
 * @property {{name: string, type: string}} [result]
 */

/** @type {(type: Api.Type, name: string) => boolean} */
const pointsTo = (type, name) => type.kind === "pointer" && "name" in type.to && type.to.name === name;

/** @type {(type: Api.Type) => boolean} */
const isBool = (type) => type.kind === "primitive" && type.name === "bool";

/** @type {(names: Names, type: Api.Type) => boolean} */
function isSafe(names, type) {
  if (type.kind !== "pointer") {
    return names.isPlain(type);
  }
  const isNumber = type.to.kind === "primitive";
  return pointsTo(type, "heft_context") || (isNumber ? !type.const && pointsTo(type, "float") : names.isPlain(type.to));
}

/** @type {(names: Names, func: Api.Func, parameter: Api.Parameter, role: "this" | "result" | "other") => Argument} */
function argument(names, func, parameter, role) {
  const { type } = parameter;
  const name = role === "this" ? "this" : camel(parameter.name);
  if (type.kind !== "pointer") {
    const declared = role === "this" ? undefined : `${isBool(type) ? "bool" : names.meant(parameter)} ${name}`;
    return { declared, passed: isBool(type) ? `${name} ? (byte)1 : (byte)0` : name };
  }
  if (pointsTo(type, "heft_context")) {
    const declared = role === "this" ? undefined : `Context ${name}`;
    return { declared, pinned: `Event* events = ${name}.Buffer`, passed: `Call.Begin(&call, ${name}, events)` };
  }
  const target = names.type(type.to);
  const pointer = `p${pascal(parameter.name)}`;
  if (type.length) {
    return {
      declared: `${type.const ? "ReadOnlySpan" : "Span"}<${target}> ${name}`,
      before: `Library.RequireLength(${name}.Length, ${type.length}, nameof(${name}));`,
      pinned: `${target}* ${pointer} = &MemoryMarshal.GetReference(${name})`,
      passed: pointer,
    };
  }
  const written = RESULTS.has(parameter.name) || RESULTS.has(`${func.name}.${parameter.name}`);
  if (role === "result" || (written && !type.const && role !== "this")) {
    return { before: `${target} ${pointer} = default;`, passed: `&${pointer}`, result: { name: pointer, type: target } };
  }
  return {
    declared: role === "this" ? undefined : `${type.const ? "in" : "ref"} ${target} ${name}`,
    pinned: `${target}* ${pointer} = &${name}`,
    passed: pointer,
    changed: type.const ? undefined : name,
  };
}

/** Which type a function belongs to, and under what name. @type {(names: Names, func: Api.Func) => {owner: string, name: string, first: "this" | "result" | "other"}} */
function place(names, func) {
  const { returns, parameters } = func.type;
  const first = parameters[0]?.type;
  const target = first?.kind === "pointer" ? first.to : first;
  if (!first && returns.kind === "struct") {
    return { owner: names.named(returns.name), name: "Default", first: "other" };
  }
  if (first && pointsTo(first, "heft_context")) {
    return { owner: "Context", name: pascal(func.name), first: "this" };
  }
  const [struct] = names.api.structs
    .filter(({ name }) => func.name.startsWith(`${name}_`) && names.isPlain({ kind: "struct", name }))
    .sort((a, b) => b.name.length - a.name.length);
  if (!struct) {
    return { owner: func.header === "heft/math.h" ? "Maths" : "Library", name: pascal(func.name), first: "other" };
  }
  const owner = names.named(struct.name);
  const verb = pascal(func.name.slice(struct.name.length + 1));
  if (target?.kind !== "struct" || target.name !== struct.name) {
    return { owner, name: verb, first: "other" };
  }
  const taken = struct.fields.some((field) => pascal(field.name) === verb);
  return verb === "Init"
    ? { owner, name: "Create", first: "result" }
    : { owner, name: taken ? `${first.kind === "pointer" && !first.const ? "Add" : "Get"}${verb}` : verb, first: "this" };
}

/** The method's type, and what it returns, given the variable `answer`. @type {(names: Names, returns: Api.Type, result: Argument["result"]) => {type: string, value?: string}} */
function outcome(names, returns, result) {
  if (isBool(returns)) {
    return result
      ? { type: `${result.type}?`, value: `answer != 0 ? ${result.name} : (${result.type}?)null` }
      : { type: "bool", value: "answer != 0" };
  }
  if (result) {
    return { type: result.type, value: result.name };
  }
  if (pointsTo(returns, "char")) {
    return { type: "string", value: "Library.Text(answer)" };
  }
  const type = names.type(returns);
  return ["void", "Status"].includes(type) ? { type: "void" } : { type, value: "answer" };
}

/** @type {(names: Names, func: Api.Func) => {owner: string, text: string}} */
function writeMethod(names, func) {
  const { owner, name, first } = place(names, func);
  const args = func.type.parameters.map((p, index) => argument(names, func, p, index === 0 ? first : "other"));
  const { type, value } = outcome(names, func.type.returns, args.find((a) => a.result)?.result);
  const native = names.type(func.type.returns);
  const hasContext = func.type.parameters.some((p) => pointsTo(p.type, "heft_context"));
  const changed = hasContext ? args.flatMap((a) => a.changed ?? []) : [];
  const restore = changed.map((variable, index) => `${variable} = saved${index};`).join(" ");
  const call = `Native.${func.name}(${args.map((a) => a.passed).join(", ")});`;
  const statements = [
    "Library.Require();",
    ...args.flatMap((a) => a.before ?? []),
    ...changed.map((variable, index) => `var saved${index} = ${variable};`),
    ...(hasContext ? ["Call call;"] : []),
    ...(native === "void" ? [] : [`${native} answer;`]),
    ...args.flatMap((a) => (a.pinned ? `fixed (${a.pinned})` : [])),
    `{ ${native === "void" ? "" : "answer = "}${call} }`,
    ...(restore ? [`if (Call.Failed) { ${restore} }`] : []),
    ...(hasContext ? [`Call.End(&call, ${owner === "Context" ? "this" : "context"});`] : []),
    ...(native === "Status" ? ["Library.Check(answer);"] : []),
    ...(value ? [`return ${value};`] : []),
  ];
  const isConst = first === "this" && owner !== "Context" && !args[0].changed;
  const modifier = first === "this" ? (isConst ? "readonly " : "") : "static ";
  const parameters = args.flatMap((a) => a.declared ?? []).join(", ");
  const text = `${documented(func.comment, "    ")}    public ${modifier}${type} ${name}(${parameters})
    {
${statements.map((statement) => `        ${statement}\n`).join("")}    }
`;
  return { owner, text };
}

/** @param {Names} names */
export function writeMethods(names) {
  /** @type {Map<string, string[]>} */
  const owners = new Map();
  for (const func of names.api.functions) {
    const { returns, parameters } = func.type;
    const takesSafely = parameters.every((p) => isSafe(names, p.type) && !ARRAYS.has(p.name));
    if (!LEFT_OUT.test(func.header) && takesSafely && (names.isPlain(returns) || pointsTo(returns, "char"))) {
      const { owner, text } = writeMethod(names, func);
      owners.set(owner, [...(owners.get(owner) ?? []), text]);
    }
  }
  /** @type {Record<string, string>} */
  const classes = { Context: "sealed unsafe partial class", Library: "static unsafe partial class", Maths: "static unsafe partial class" };
  return [...owners]
    .map(([owner, methods]) => `public ${classes[owner] ?? "unsafe partial struct"} ${owner}\n{\n${methods.join("\n")}}\n`)
    .join("\n");
}
