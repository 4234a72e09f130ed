// How a value of each C type is typed, stored and passed.
import { isBits, pascal } from "./names.mjs";

/** @import { Description, Type } from "../../api/description.d.ts" */

/**
 * A number, flag, enum or address, as source text.
 * @typedef {object} Scalar
 * @property {string} type in TypeScript
 * @property {string} kind how it is stored: one of src/core/kinds.ts
 * @property {string} item a typed array's word for it
 * @property {(raw: string) => string} decode a function's result
 * @property {(value: string) => string} encode a function's argument
 */

// A 64-bit integer is a bigint where all its bits are used. Counters and body ids fit in a number.
const COUNTERS = new Set(["tick"]);

/** @param {string} text */
const same = (text) => text;
/** @param {string} value */
const widen = (value) => `BigInt(${value})`;

/**
 * @param {Description} api
 * @param {{name: string, type: Type, enum?: string, flag?: true}} slot a field, a parameter or a result
 * @returns {Scalar}
 */
export function scalar(api, { name, type, enum: tag, flag }) {
  const base = "name" in type ? type.name : "size_t";
  const enumeration = api.enums.find((candidate) => candidate.name === (type.kind === "enum" ? base : tag));
  const plain = { type: "number", item: "Uint32", decode: same, encode: same };
  if (base === "float" || base === "double") {
    return { ...plain, kind: base.toUpperCase(), item: base === "float" ? "Float32" : "Float64" };
  }
  if (base === "heft_body_id" || (base === "uint64_t" && COUNTERS.has(name))) {
    return { ...plain, kind: "WIDE", item: "BigUint64", decode: (raw) => `Number(${raw})`, encode: widen };
  }
  if (base === "uint64_t") {
    const union = name === "seed" ? "bigint | number" : "bigint";
    return { type: union, kind: "BIG", item: "BigUint64", decode: (raw) => `BigInt.asUintN(64, ${raw})`, encode: widen };
  }
  if (flag || base === "bool") {
    return { ...plain, type: "boolean", kind: "FLAG", decode: (raw) => `${raw} !== 0`, encode: (value) => `(${value} ? 1 : 0)` };
  }
  if (enumeration && !isBits(enumeration)) {
    const kind = `names${pascal(enumeration.name)}`;
    return { ...plain, type: pascal(enumeration.name), kind, decode: (raw) => `${kind}.name(${raw})`, encode: (value) => `${kind}.number(${value})` };
  }
  if (base === "uint8_t" || base.startsWith("int")) {
    return { ...plain, ...(base === "uint8_t" ? { kind: "BYTE", item: "Uint8" } : { kind: "SIGNED", item: "Int32" }) };
  }
  return { ...plain, kind: "WHOLE", decode: (raw) => `${raw} >>> 0`, encode: (value) => `whole(${value}, "${name}")` };
}
