// Writes the description as Markdown: an index of every public name, and a page for each header.

/** @import * as Api from "./description.js" */

/** @type {(header: string) => string} */
const pageOf = (header) => header.replace(/^heft\/(.*)\.h$/, "$1.md");

/**
 * A comment as Markdown. An indented line is code, and outside code `<` and `*` are plain text.
 * @param {string} comment
 * @returns {string}
 */
function prose(comment) {
  let wasCode = false;
  return comment
    .split("\n")
    .map((line) => {
      const isCode = line.startsWith("    ");
      const gap = isCode === wasCode ? "" : "\n";
      wasCode = isCode;
      return (
        gap +
        (isCode
          ? line
          : line.replace(/`[^`]*`|[<*]/g, (text) => (text.length > 1 ? text : `\\${text}`)))
      );
    })
    .join("\n");
}

/**
 * @param {Api.Description} api
 * @returns {(Api.Declared & {note: string})[]}
 */
function entriesOf(api) {
  const plain = [...api.macros, ...api.enums, ...api.aliases, ...api.callbacks, ...api.functions];
  return [
    ...plain.map((item) => ({ ...item, note: "" })),
    ...api.constants.map((item) => ({
      ...item,
      note:
        /[ \w] [\d.]+[uf]?$/.test(item.source) && item.source.split(" ").length === 3
          ? ""
          : `Its value is ${item.literal}.`,
    })),
    ...api.structs.map((item) => {
      if (item.internal) {
        return {
          ...item,
          source: `typedef struct ${item.name} { ... } ${item.name};`,
          note: "Its members are private.",
        };
      }
      const note = `${item.size.bits64} bytes on 64-bit systems, and ${item.size.wasm32} in wasm32.`;
      return { ...item, note: item.opaque ? "" : note };
    }),
  ];
}

/**
 * @param {Api.Description} api
 * @returns {Map<string, string>} the text of each file
 */
export function reference(api) {
  const entries = entriesOf(api);
  const pages = new Map();
  const index = ["# API reference", "Generated from the headers."];
  for (const header of api.headers) {
    const own = entries
      .filter((entry) => entry.header === header.name)
      .sort((a, b) => a.line - b.line);
    const page = pageOf(header.name);
    const parts = own.flatMap((entry) => [
      `## ${entry.name}`,
      `\`\`\`c\n${entry.source.replace(/^HEFT_(API|INLINE) (.*)/s, (_, kind, rest) => rest.replaceAll(`\n${" ".repeat(`HEFT_${kind} `.length)}`, "\n"))}\n\`\`\``,
      prose(entry.comment),
      entry.note,
    ]);
    const opening = [
      `# ${header.name}`,
      prose(header.comment),
      `Library: \`${header.library}\`. [All headers](README.md)`,
    ];
    pages.set(page, `${[...opening, ...parts].filter(Boolean).join("\n\n")}\n`);
    index.push(
      `## [${header.name}](${page})`,
      prose(header.comment.split("\n\n")[0]),
      own.map(({ name }) => `[${name}](${page}#${name.toLowerCase()})`).join(", "),
    );
  }
  return pages.set("README.md", `${index.filter(Boolean).join("\n\n")}\n`);
}
