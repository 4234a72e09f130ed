// Writes layouts.c from the description of the API: the fields of each struct, for get_full_state
// and for key poses, and the values of each enum, for constants. See src/shared/layout.h.
//     node generate.mjs API.json OUT.c
import { readFileSync, writeFileSync } from "node:fs";

/** @import { Description, Field, Struct, Type } from "../api/description.d.ts" */

const [source, output] = process.argv.slice(2);
/** @type {Description} */
const api = JSON.parse(readFileSync(source, "utf8"));
const own = new Set(api.headers.filter((h) => h.library === "heft").map((h) => h.name));

/** @type {Record<string, string>} */
const kinds = {
  float: "FLOAT",
  uint32_t: "COUNT",
  uint64_t: "BITS",
  heft_body_id: "BODY",
  heft_vec2: "VECTOR2",
  heft_vec3: "VECTOR3",
  heft_quat: "QUATERNION",
  heft_transform: "TRANSFORM",
};

const structs = api.structs.filter(
  (s) => own.has(s.header) && !s.opaque && !s.internal && !(s.name in kinds),
);
const named = new Set(structs.map((s) => s.name));

/**
 * A field's row, or none for one that scripts cannot use.
 * @param {Struct} struct
 * @param {Field} field
 * @returns {string[]}
 */
function row(struct, field) {
  /** @type {Type} */
  const item = field.type.kind === "array" ? field.type.of : field.type;
  const length = field.type.kind === "array" ? field.type.length : 0;
  if (!("name" in item) || field.name === "unused") {
    return [];
  }
  if (!(item.name in kinds) && !named.has(item.name)) {
    return [];
  }
  const kind = `LAYOUT_${kinds[item.name] ?? "STRUCT"}`;
  const inner = item.name in kinds ? "NULL" : `&layout_${item.name}`;
  const place = `offsetof(${struct.name}, ${field.name})`;
  return [`    {"${field.name}", ${kind}, ${place}, ${length}, sizeof(${item.name}), ${inner}},`];
}

const lines = ['#include "shared/layout.h"', "#include <heft/heft.h>"];
for (const struct of structs) {
  lines.push(`const layout layout_${struct.name} = {(const layout_field[]){`);
  lines.push(...struct.fields.flatMap((field) => row(struct, field)), "    {0}}};");
}
lines.push("const layout_constant layout_constants[] = {");
for (const { name, values } of api.enums) {
  for (const value of values) {
    const comment = JSON.stringify(value.comment.replaceAll("\n", " "));
    lines.push(`    {"${name}", "${value.name}", ${value.value}, ${comment}},`);
  }
}
lines.push("    {0}};", "");
writeFileSync(output, lines.join("\n"));
