// Makes the description in three passes of clang. The first lists the declarations. The second
// compiles a typedef of each field's and function's type, since clang prints only a typedef's type
// as a tree. The third evaluates sizes, offsets and constants, once for each target.
import { resolve } from "node:path";
import { declarations, evaluate, TARGETS } from "./clang.mjs";
import { HeaderText } from "./headers.mjs";
import { addMeanings } from "./meanings.mjs";

/** @import { HeaderFile, Node } from "./clang.mjs" */
/** @import * as Api from "./description.js" */

/** @type {Api.Signature} */
const PENDING = { kind: "function", returns: { kind: "primitive", name: "void" }, parameters: [] };
const NOT_MEASURED = { bits64: 0, wasm32: 0 };
const LINKAGE_MACROS = ["HEFT_VISIBLE", "HEFT_API", "HEFT_INLINE"];
/** @type {Record<string, string>} */
const FIXED_NAMES = {
  _Bool: "bool",
  "unsigned int": "uint32_t",
  long: "int64_t",
  "long long": "int64_t",
  "unsigned long": "uint64_t",
  "unsigned long long": "uint64_t",
};

/**
 * @param {Api.Declared} declared
 * @param {string} what
 * @returns {never}
 */
function refuse(declared, what) {
  throw new Error(
    `${declared.header}:${declared.line}: ${what} cannot be bound into other languages`,
  );
}

/**
 * @param {Node} node
 * @param {HeaderText} text
 * @returns {Api.Struct}
 */
function readStruct(node, text) {
  const declared = text.declared(node);
  const members = (node.inner ?? []).filter((child) => child.kind.endsWith("Decl"));
  if (
    node.tagUsed !== "struct" ||
    members.some((child) => child.kind !== "FieldDecl" || child.isBitfield)
  ) {
    refuse(declared, "a union, a bit field or a struct declared within another");
  }
  return {
    ...declared,
    opaque: !node.completeDefinition,
    internal: declared.name.endsWith("_inner"),
    size: NOT_MEASURED,
    alignment: NOT_MEASURED,
    fields: members.map((member) => {
      const { name, comment } = text.declared(member);
      return { name, comment, type: PENDING, offset: NOT_MEASURED, size: NOT_MEASURED };
    }),
  };
}

/**
 * @param {Api.Description} api
 * @param {Node} node
 * @param {HeaderText} text
 */
function addDeclaration(api, node, text) {
  const declared = text.declared(node);
  if (!node.name || node.variadic || node.kind === "VarDecl") {
    refuse(declared, "a type with no tag, a variable or a function with `...`");
  }
  const tagged = [...api.structs, ...api.enums].find((type) => type.name === node.name);
  if (node.kind === "RecordDecl") {
    if (!tagged || node.completeDefinition) {
      api.structs = [...api.structs.filter((type) => type !== tagged), readStruct(node, text)];
    }
  } else if (node.kind === "EnumDecl") {
    const members = (node.inner ?? []).filter((child) => child.kind === "EnumConstantDecl");
    const values = members.map((member) => {
      const { name, comment } = text.declared(member);
      return { name, comment, value: 0 };
    });
    api.enums.push({ ...declared, values });
  } else if (node.kind === "FunctionDecl") {
    const inline = node.inner?.some((child) => child.kind === "CompoundStmt") ?? false;
    api.functions.push({ ...declared, inline, type: PENDING });
  } else if (node.kind === "TypedefDecl" && tagged) {
    tagged.source = declared.source;
  } else if (node.kind === "TypedefDecl") {
    const isCallback = node.inner?.[0].kind === "FunctionProtoType";
    (isCallback ? api.callbacks : api.aliases).push({ ...declared, type: PENDING });
  }
}

/**
 * @param {Node} node
 * @param {Map<string, Api.Named["kind"]>} kinds of the API's own types, by name
 * @returns {Api.Type}
 */
function readType(node, kinds) {
  const inner = node.inner ?? [];
  const name = node.decl?.name ?? "";
  const kind = kinds.get(name);
  if (kind) {
    return { kind, name };
  }
  if (/^(u?int\d+|size)_t$/.test(name)) {
    return { kind: "primitive", name };
  }
  switch (node.kind) {
    case "BuiltinType": {
      const spelt = node.type?.qualType ?? "";
      return { kind: "primitive", name: FIXED_NAMES[spelt] ?? spelt };
    }
    case "PointerType": {
      const isConst = inner[0].qualifiers?.includes("const") ?? false;
      return { kind: "pointer", to: readType(inner[0], kinds), const: isConst };
    }
    case "DecayedType": {
      // A parameter that is written as an array: its children are that, and the pointer.
      const [written, pointer] = inner.map((child) => readType(child, kinds));
      return written.kind === "array" && pointer.kind === "pointer" && written.length > 0
        ? { ...pointer, length: written.length }
        : pointer;
    }
    case "IncompleteArrayType":
    case "ConstantArrayType":
      return { kind: "array", of: readType(inner[0], kinds), length: node.size ?? 0 };
    case "FunctionProtoType": {
      const [returns, ...types] = inner.map((child) => readType(child, kinds));
      return { kind: "function", returns, parameters: types.map((type) => ({ name: "", type })) };
    }
    default: {
      // Anything else is another spelling of its last child.
      const plain = inner.at(-1);
      if (!plain) {
        throw new Error(`the type ${node.type?.qualType} cannot be bound into other languages`);
      }
      return readType(plain, kinds);
    }
  }
}

/**
 * Fills in every `type`. Clang's tree has no names for a callback's parameters, so every signature
 * is also declared again as a plain function.
 * @param {Api.Description} api
 * @param {HeaderFile[]} headers
 * @param {Map<string, string>} fieldSources by "struct.field"
 */
function addTypes(api, headers, fieldSources) {
  /** @type {{item: {name: string, type: Api.Type}, probe: string, source: string}[]} */
  const probes = [
    ...[...api.functions, ...api.constants, ...api.aliases, ...api.callbacks].map((item) => ({
      item,
      probe: item.name,
      source: item.source,
    })),
    ...api.structs.flatMap(({ name, fields }) =>
      fields.map((item) => ({
        item,
        probe: `((${name} *)0)->${item.name}`,
        source: fieldSources.get(`${name}.${item.name}`) ?? "",
      })),
    ),
  ];
  const code = probes.map(({ item, probe, source }, i) => {
    const head = new RegExp(`^[^#]*?(\\(\\*${item.name}\\)|\\b${item.name})\\(`);
    const again = head.test(source) ? source.replace(head, `void names_${i}(`) : "";
    if (source.startsWith("typedef")) {
      return `${source.replace(new RegExp(`\\b${item.name}\\b`), `type_${i}`)}\n${again}\n`;
    }
    return `typedef __typeof__(${probe}) type_${i};\n${again}\n`;
  });
  const nodes = new Map(declarations(headers, code.join("")).map(({ node }) => [node.name, node]));

  /** @type {Map<string, Api.Named["kind"]>} */
  const kinds = new Map();
  const lists = {
    struct: api.structs,
    enum: api.enums,
    alias: api.aliases,
    callback: api.callbacks,
  };
  for (const [kind, list] of Object.entries(lists)) {
    for (const { name } of list) {
      kinds.set(name, /** @type {Api.Named["kind"]} */ (kind));
    }
  }
  probes.forEach(({ item }, i) => {
    item.type = readType(nodes.get(`type_${i}`)?.inner?.[0] ?? { kind: "missing" }, kinds);
    const signature = item.type.kind === "pointer" ? item.type.to : item.type;
    if (signature.kind === "function") {
      const named = nodes.get(`names_${i}`)?.inner ?? [];
      signature.parameters.forEach((parameter, k) => {
        parameter.name = named[k]?.name ?? `argument_${k}`;
      });
    }
  });
}

/**
 * Fills in every number.
 * @param {Api.Description} api
 * @param {HeaderFile[]} headers
 */
function addNumbers(api, headers) {
  /** @type {[string, (bits64: bigint, wasm32: bigint) => void][]} */
  const questions = [];
  /** @type {<K extends string>(item: Record<K, Api.Bytes>, key: K, expression: string) => void} */
  const measure = (item, key, expression) => {
    questions.push([
      expression,
      (bits64, wasm32) => {
        item[key] = { bits64: Number(bits64), wasm32: Number(wasm32) };
      },
    ]);
  };
  for (const struct of api.structs.filter(({ opaque }) => !opaque)) {
    measure(struct, "size", `sizeof(${struct.name})`);
    measure(struct, "alignment", `_Alignof(${struct.name})`);
    for (const field of struct.fields) {
      measure(field, "offset", `__builtin_offsetof(${struct.name}, ${field.name})`);
      measure(field, "size", `sizeof(((${struct.name} *)0)->${field.name})`);
    }
  }
  for (const member of api.enums.flatMap(({ values }) => values)) {
    questions.push([
      member.name,
      (value) => {
        member.value = Number(value);
      },
    ]);
  }
  for (const constant of api.constants) {
    const type = constant.type.kind === "primitive" ? constant.type.name : "";
    const isReal = type === "float" || type === "double";
    const expression = isReal
      ? `__builtin_bit_cast(long long, (double)${constant.name})`
      : constant.name;
    questions.push([
      expression,
      (bits) => {
        const whole = type.startsWith("int") ? bits : BigInt.asUintN(64, bits);
        constant.value = isReal
          ? new Float64Array(BigInt64Array.of(bits).buffer)[0]
          : Number(whole);
        constant.literal = String(isReal ? constant.value : whole);
      },
    ]);
  }
  const expressions = ["sizeof(void *)", ...questions.map(([expression]) => expression)];
  const [bits64, wasm32] = Object.values(TARGETS).map((flags) =>
    evaluate(headers, flags, expressions),
  );
  if (bits64.get("sizeof(void *)") !== 8n) {
    throw new Error("the description needs a clang for a 64-bit system");
  }
  for (const [expression, answer] of questions) {
    const [wide, narrow] = [bits64.get(expression), wasm32.get(expression)];
    if (wide === undefined || narrow === undefined) {
      throw new Error(`clang gave no value for ${expression}`);
    }
    answer(wide, narrow);
  }
}

/**
 * @param {HeaderFile[]} headers
 * @returns {Api.Description}
 */
export function describe(headers) {
  /** @type {Api.Description} */
  const api = {
    headers: [],
    constants: [],
    enums: [],
    aliases: [],
    callbacks: [],
    structs: [],
    functions: [],
    macros: [],
  };
  const texts = new Map(headers.map((file) => [resolve(file.path), new HeaderText(file)]));
  for (const text of texts.values()) {
    api.headers.push({ name: text.file.name, library: text.file.library, comment: text.opening() });
    for (const macro of text.macros()) {
      if (/^#define \w+ [^{"]*$/.test(macro.source) && !LINKAGE_MACROS.includes(macro.name)) {
        api.constants.push({ ...macro, type: PENDING, value: 0, literal: "" });
      } else {
        api.macros.push(macro);
      }
    }
  }
  /** @type {Map<string, string>} */
  const fieldSources = new Map();
  for (const { node, file } of declarations(headers, "")) {
    const text = texts.get(resolve(file));
    if (text && !node.isImplicit && node.kind !== "StaticAssertDecl") {
      addDeclaration(api, node, text);
      for (const field of node.inner?.filter(({ kind }) => kind === "FieldDecl") ?? []) {
        fieldSources.set(`${node.name}.${field.name}`, text.declared(field).source);
      }
    }
  }
  addTypes(api, headers, fieldSources);
  addNumbers(api, headers);
  addMeanings(api);
  return api;
}
