// Finds the public headers, and reads the text and the comments round a declaration.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @import { HeaderFile, Node } from "./clang.mjs" */
/** @import { Declared } from "./description.js" */

/**
 * @param {string} folder that holds `heft/`
 * @param {string} library
 * @returns {HeaderFile[]}
 */
export function headersIn(folder, library) {
  return readdirSync(join(folder, "heft"))
    .filter((name) => name.endsWith(".h"))
    .sort()
    .map((name) => ({ name: `heft/${name}`, path: join(folder, "heft", name), folder, library }));
}

/**
 * @param {string} root of the checkout
 * @returns {HeaderFile[]}
 */
export function publicHeaders(root) {
  return [
    ...headersIn(join(root, "include"), "heft"),
    ...["narrow", "simple", "conformance"].flatMap((name) =>
      headersIn(join(root, "adapters", name, "include"), `heft_${name}`),
    ),
  ];
}

/** @type {(line: string) => boolean} */
const isComment = (line) => line.trimStart().startsWith("//");

/** @type {(line: string) => string} */
const commentOn = (line) => /\/\/ ?(.*)/.exec(line)?.[1] ?? "";

export class HeaderText {
  /** @param {HeaderFile} file */
  constructor(file) {
    this.file = file;
    this.bytes = readFileSync(file.path);
    this.lines = this.bytes.toString().split(/\r?\n/);
  }

  /** @returns {string} the comment that opens the file */
  opening() {
    const end = this.lines.findIndex((line) => !isComment(line));
    return this.lines.slice(0, end).map(commentOn).join("\n");
  }

  /**
   * The comments above the line `first` and beside the line `last`, counted from 0.
   * @param {number} first
   * @param {number} last
   * @returns {string}
   */
  comment(first, last) {
    // A comment that is indented farther continues the one beside the line before it.
    const margin = this.lines[first].search(/\S/);
    let top = first;
    while (
      top > 0 &&
      isComment(this.lines[top - 1]) &&
      this.lines[top - 1].search(/\S/) <= margin
    ) {
      top--;
    }
    let end = last + 1;
    while (isComment(this.lines[end] ?? "") && this.lines[end].search(/\S/) > margin) {
      end++;
    }
    const beside = this.lines.slice(last, end).filter((line) => line.includes("//"));
    return [...this.lines.slice(top, first), ...beside]
      .map(commentOn)
      .filter((line) => !line.startsWith("clang-format"))
      .join("\n");
  }

  /**
   * A comment over a run of functions or constants is for all of them.
   * @param {number} first
   * @returns {string}
   */
  commentOverRun(first) {
    let top = first;
    while (top > 0 && /^(HEFT_API |#define \w+ | +[^\s/])/.test(this.lines[top - 1])) {
      top--;
    }
    return top < first && isComment(this.lines[top - 1] ?? "")
      ? this.comment(top, this.lines.length)
      : "";
  }

  /**
   * @param {Node} node
   * @returns {Declared}
   */
  declared(node) {
    const body = node.inner?.find((child) => child.kind === "CompoundStmt");
    const [from, to] = [node.range?.begin, body ? body.range?.begin : node.range?.end].map(
      (location) => location?.expansionLoc ?? location,
    );
    const start = from?.offset ?? 0;
    const end = (to?.offset ?? 0) + (body ? 0 : (to?.tokLen ?? 0));
    const source = this.bytes.toString("utf8", start, end).trim();
    const first = this.bytes.toString("utf8", 0, start).split("\n").length - 1;
    const own = this.comment(first, first + source.split("\n").length - 1);
    return {
      name: node.name ?? "",
      header: this.file.name,
      line: first + 1,
      comment: own || (node.kind === "FunctionDecl" ? this.commentOverRun(first) : ""),
      source: `${source};`,
    };
  }

  /** @returns {Declared[]} each macro that has a body, once */
  macros() {
    /** @type {Map<string, Declared>} */
    const found = new Map();
    this.lines.forEach((line, first) => {
      const name = /^#define (\w+)[( ]/.exec(line)?.[1];
      if (!name || found.has(name)) {
        return;
      }
      let last = first;
      while (this.lines[last].endsWith("\\")) {
        last++;
      }
      found.set(name, {
        name,
        header: this.file.name,
        line: first + 1,
        comment: this.comment(first, last) || this.commentOverRun(first),
        source: this.lines
          .slice(first, last + 1)
          .join("\n")
          .replace(/ *\/\/.*/, ""),
      });
    });
    return [...found.values()];
  }
}
