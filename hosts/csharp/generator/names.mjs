// How C's names and types are spelled in C#.

/** @import * as Api from "../../api/description.js" */

/** Those that would clash with the base library's, or with a hand-written class. @type {Record<string, string>} */
const RENAMED = {
  heft_action: "BodyAction",
  heft_random: "Rng",
  heft_player: "PlayerState",
  heft_stream: "NativeStream",
};

/** @type {Record<string, string>} */
const PRIMITIVES = {
  void: "void", bool: "byte", char: "byte", int: "int", float: "float", double: "double", size_t: "nuint",
  int8_t: "sbyte", int16_t: "short", int32_t: "int", int64_t: "long",
  uint8_t: "byte", uint16_t: "ushort", uint32_t: "uint", uint64_t: "ulong",
};

const KEYWORDS = /^(base|checked|default|event|fixed|in|lock|object|out|params|ref|string)$/;

/** @type {(name: string) => string} */
export const pascal = (name) =>
  name.toLowerCase().replace(/^heft_/, "").replace(/(?:^|_)(\w)/g, (_, letter) => letter.toUpperCase());

/** @type {(name: string) => string} */
export const camel = (name) =>
  pascal(name).replace(/^./, (letter) => letter.toLowerCase()).replace(KEYWORDS, "@$1");

/** A comment as XML documentation. @type {(comment: string, indent: string) => string} */
export function documented(comment, indent) {
  const text = comment.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const lines = `<summary>${text}</summary>`.split("\n");
  return comment ? lines.map((line) => `${indent}/// ${line}\n`).join("") : "";
}

export class Names {
  /** The arrays that fields have needed, by the name of the struct that stands for each. @type {Map<string, Api.ArrayOf>} */
  arrays = new Map();

  /** @param {Api.Description} api */
  constructor(api) {
    this.api = api;
  }

  /** @param {string} name */
  struct(name) {
    return this.api.structs.find((struct) => struct.name === name);
  }

  /** Whether C# can hold it as a value: it is not opaque, and has no pointer at any depth. @type {(type: Api.Type) => boolean} */
  isPlain(type) {
    if (type.kind === "array") {
      return this.isPlain(type.of);
    }
    const struct = type.kind === "struct" ? this.struct(type.name) : undefined;
    if (struct) {
      return !struct.opaque && struct.fields.every((field) => this.isPlain(field.type));
    }
    return type.kind !== "pointer";
  }

  /** Whether it is working state that users do not see. @type {(type: Api.Type) => boolean} */
  isInternal(type) {
    return type.kind === "array" ? this.isInternal(type.of) : type.kind === "struct" && this.struct(type.name)?.internal === true;
  }

  /** A struct with pointers is for the hand-written layer, and leaves its plain name to that. @param {string} name */
  named(name) {
    const plain = this.isPlain({ kind: "struct", name });
    return RENAMED[name] ?? (plain ? "" : "Native") + pascal(name);
  }

  /** The type with C's layout. @type {(type: Api.Type) => string} */
  type(type) {
    switch (type.kind) {
      case "primitive":
        return PRIMITIVES[type.name];
      case "pointer":
        return ["function", "callback"].includes(type.to.kind) ? "IntPtr" : `${this.type(type.to)}*`;
      case "array": {
        const element = this.type(type.of).replace(/.*\*/, "IntPtr");
        const name = `${element[0].toUpperCase()}${element.slice(1)}Array${type.length}`;
        this.arrays.set(name, type);
        return name;
      }
      case "alias":
        return this.type(this.api.aliases.filter(({ name }) => name === type.name)[0].type);
      case "function":
        throw new Error("a function is only ever pointed to");
      default:
        return this.named(type.name);
    }
  }

  /** Activity is 64 bits wide in C#, so a narrower integer of its bits stays an integer. @param {Api.Field | Api.Parameter} item */
  meant(item) {
    const type = this.type(item.type);
    if (item.enum && type === underlying(item.enum)) {
      return this.named(item.enum);
    }
    return "flag" in item ? "Flag" : type;
  }
}

/** @type {(enumName: string) => string} */
export const underlying = (enumName) => (enumName === "heft_activity" ? "ulong" : "uint");
