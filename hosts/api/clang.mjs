// Asks clang about the headers: for their syntax tree, and for the values of constant expressions.
import { execFileSync } from "node:child_process";

/**
 * @typedef {{offset?: number, tokLen?: number, file?: string, expansionLoc?: Location}} Location
 * @typedef {object} Node
 * @property {string} kind
 * @property {string} [name]
 * @property {Location} [loc]
 * @property {{begin: Location, end: Location}} [range]
 * @property {Node[]} [inner]
 * @property {{qualType: string}} [type]
 * @property {{name: string}} [decl]
 * @property {string} [qualifiers]
 * @property {number} [size]
 * @property {string} [tagUsed]
 * @property {boolean} [completeDefinition]
 * @property {boolean} [isBitfield]
 * @property {boolean} [isImplicit]
 * @property {boolean} [variadic]
 * @typedef {{name: string, path: string, folder: string, library: string}} HeaderFile
 */

/** The flags of each target that the description has layouts for. */
/** @type {{bits64: string[], wasm32: string[]}} */
export const TARGETS = { bits64: [], wasm32: ["--target=wasm32-wasi"] };

const MOST_OUTPUT = 2 ** 29; // bytes

/**
 * Compiles `code` after an include of each header, and returns what the compiler prints.
 * @param {string} compiler
 * @param {HeaderFile[]} headers
 * @param {string[]} flags
 * @param {string} code
 * @returns {string}
 */
export function compile(compiler, headers, flags, code) {
  const folders = new Set(headers.map((header) => `-I${header.folder}`));
  const includes = headers.map((header) => `#include <${header.name}>\n`).join("");
  return execFileSync(compiler, ["-x", "c", "-std=c17", ...folders, ...flags, "-"], {
    input: includes + code,
    encoding: "utf8",
    maxBuffer: MOST_OUTPUT,
    stdio: "pipe",
  });
}

/**
 * The last file that a part of the tree names. Clang leaves a file out while it stays the same.
 * @param {unknown} part
 * @param {string} file
 * @returns {string}
 */
function lastFile(part, file) {
  let last = file;
  for (const [key, value] of Object.entries(part ?? {})) {
    if (key === "file") {
      last = value;
    } else if (typeof value === "object" && key !== "includedFrom") {
      last = lastFile(value, last);
    }
  }
  return last;
}

/**
 * Each declaration at the top level, with the file that holds it.
 * @param {HeaderFile[]} headers
 * @param {string} code
 * @returns {{node: Node, file: string}[]}
 */
export function declarations(headers, code) {
  const flags = ["-fsyntax-only", "-Xclang", "-ast-dump=json"];
  /** @type {{inner: Node[]}} */
  const unit = JSON.parse(compile("clang", headers, flags, code));
  let current = "";
  return unit.inner.map((node) => {
    const file = lastFile(node.loc, current);
    current = lastFile(node, current);
    return { node, file };
  });
}

/**
 * Evaluates integer expressions for a target. Nothing is run: they are read from clang's output.
 * @param {HeaderFile[]} headers
 * @param {string[]} target
 * @param {string[]} expressions
 * @returns {Map<string, bigint>}
 */
export function evaluate(headers, target, expressions) {
  const code = expressions.map((text, i) => `const long long value_${i} = ${text};\n`).join("");
  const output = compile("clang", headers, [...target, "-S", "-emit-llvm", "-o", "-"], code);
  const values = new Map();
  for (const [, index, digits] of output.matchAll(/^@value_(\d+) = .*constant i64 (-?\d+)/gm)) {
    values.set(expressions[Number(index)], BigInt(digits));
  }
  return values;
}
