// What C's names become in JavaScript.

/** @import { Enum } from "../../api/description.d.ts" */

// These would be taken for the thin layer's classes, or the DOM's.
/** @type {Record<string, string>} */
const RENAMED = { heft_player: "PlayerState", heft_tuning: "TuningData", heft_event: "EventData" };

/** @param {string} name as in heft_axe_step or run_speed */
export function camel(name) {
  return name.replace(/^heft_/, "").replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

/** @param {string} name of a struct or an enum */
export function pascal(name) {
  return RENAMED[name] ?? camel(name).replace(/^./, (letter) => letter.toUpperCase());
}

/** @param {Enum} enumeration */
export function isBits(enumeration) {
  return enumeration.source.includes("<<");
}

/**
 * An enum's values without what their names share, so HEFT_EVENT_LET_GO is "let_go", as in a trace.
 * @param {Enum} enumeration
 */
export function members(enumeration) {
  const words = enumeration.values.map((value) => value.name.replace("HEFT_ERROR_", "HEFT_").toLowerCase().split("_"));
  const shared = words[0].findIndex((word, i) => words.some((other) => other[i] !== word));
  return enumeration.values
    .map((value, i) => ({ ...value, name: words[i].slice(shared).join("_") }))
    .filter((value) => value.name !== "count" || value.value !== enumeration.values.length - 1 || value.comment !== "");
}

/** @param {string} comment of the C declaration */
export function documentation(comment) {
  return comment === "" ? "" : `/** ${comment.replaceAll("*/", "* /").replaceAll("\n", "\n * ")} */\n`;
}
