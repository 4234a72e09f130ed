// What the integers of the API stand for. C keeps enums, masks and booleans in plain integers, so that
// structs have no padding, and a binding wants its own language's types for them.

/** @import * as Api from "./description.js" */

/**
 * By "struct.field" or "function.parameter", without `heft_`, where the comment does not say: an
 * enum's name, "flag" or "number". `*` is any function.
 * @type {Record<string, string>}
 */
const STATED = {
  ...each("body_flag", "query.skip_flags query.need_flags event.flags arrow.flags *.skip_flags *.flags"),
  ...each("activity", "rule.needs rule.forbidden_by rule.forbids rule.ends rule.ended_by"),
  ...each("activity", "ability.refilled_by abilities.active abilities.started abilities.refused"),
  ...each("activity", "abilities.ended abilities_input.under_way abilities_input.start"),
  ...each("activity", "abilities_input.forbid abilities_input.cancel player_input.forbid"),
  ...each("activity", "player_input.cancel player_input.start *.activity *.under_way *.begun"),
  ...each("button", "abilities.taken abilities_input.held abilities_input.pressed player_input.pressed"),
  ...each("flag", "launch.reaches climb_def.round_corners player_def.aim_while_moving"),
  ...each("number", "player_input.weapon gun_input.most_rounds fracture_input.site_count"),
  ...each("number", "structure_hit_input.fallen structure_hit_input.split"),
  ...each("action", "melee.action"),
  ...each("joint", "hitbox.joint *.joint"),
  ...each("event_type", "*.type"),
  ...each("launch_mode", "motor_launch.mode"),
  ...each("clip_slot", "*.slot"),
  ...Object.fromEntries(
    ["preset", "side", "socket", "substance", "part", "pattern", "refusal"].map((name) => [`*.${name}`, name]),
  ),
};

/** @type {(meaning: string, places: string) => Record<string, string>} */
function each(meaning, places) {
  return Object.fromEntries(places.split(" ").map((place) => [place, meaning]));
}

/** @type {(type: Api.Type) => boolean} */
const isUnsigned = (type) => type.kind === "primitive" && /^uint(32|64)_t$/.test(type.name);

/** @type {(name: string) => string} */
const short = (name) => name.replace(/^heft_/, "");

/**
 * A field is a flag if its comment begins "1: ..." or "1 while ...", if it is "likewise" under a flag,
 * or if it is any other 32-bit integer of an input struct.
 * @param {Api.Struct} struct
 * @param {Api.Field} field
 * @param {Api.Field | undefined} above
 */
function looksLikeFlag(struct, field, above) {
  const said = /^1(:| (?!to\b|a\b))/m.test(field.comment);
  const repeated = field.comment.startsWith("likewise") && above?.flag === true;
  const input = struct.name.endsWith("_input") && field.name !== "unused";
  return field.size.bits64 === 4 && (said || repeated || input);
}

/** Sets `enum` and `flag` on fields, and `enum` on parameters. @param {Api.Description} api */
export function addMeanings(api) {
  /** @type {(name: string | undefined) => boolean} */
  const isEnum = (name) => api.enums.some((type) => type.name === name);
  for (const struct of api.structs) {
    for (const [index, field] of struct.fields.entries()) {
      const stated = STATED[`${short(struct.name)}.${field.name}`];
      const named = stated ? `heft_${stated}` : /^(?:an? )?(heft_\w+)/.exec(field.comment)?.[1];
      if (field.type.kind === "primitive" && isEnum(named)) {
        field.enum = named;
      } else if (isUnsigned(field.type)) {
        if (stated ? stated === "flag" : looksLikeFlag(struct, field, struct.fields[index - 1])) {
          field.flag = true;
        }
      }
    }
  }
  for (const { name, type } of api.functions) {
    for (const parameter of type.parameters.filter((p) => isUnsigned(p.type))) {
      const stated = STATED[`${short(name)}.${parameter.name}`] ?? STATED[`*.${parameter.name}`];
      if (isEnum(`heft_${stated}`)) {
        parameter.enum = `heft_${stated}`;
      }
    }
  }
}
