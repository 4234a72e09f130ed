// The description is turned back into C assertions, which the system's compiler and clang for
// wasm32 must accept. Small headers test the comments and the refusals.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { compile, TARGETS } from "./clang.mjs";
import { describe } from "./describe.mjs";
import { headersIn, publicHeaders } from "./headers.mjs";
import { reference } from "./reference.mjs";

/** @import * as Api from "./description.js" */

const headers = publicHeaders(fileURLToPath(new URL("../..", import.meta.url)));
const api = describe(headers);
const work = mkdtempSync(join(tmpdir(), "heft-api-"));
after(() => rmSync(work, { recursive: true }));

/** @type {(type: Api.Type) => string} */
function spell(type) {
  switch (type.kind) {
    case "pointer":
      return `__typeof__(${spell(type.to)} ${type.const ? "const" : ""} *)`;
    case "array":
      return `__typeof__(${spell(type.of)}[${type.length}])`;
    case "function":
      return `__typeof__(${spell(type.returns)}(${type.parameters.map((p) => spell(p.type)).join() || "void"}))`;
    default:
      return type.name;
  }
}

/** @type {(description: Api.Description, target: keyof Api.Bytes) => string} */
function assertions(description, target) {
  /** @type {(what: string, type: Api.Type) => string} */
  const hasType = (what, type) =>
    `__builtin_types_compatible_p(__typeof__(${what}), ${spell(type)})`;
  const { functions, aliases, callbacks, constants, enums, structs } = description;
  const claims = [
    ...[...functions, ...aliases, ...callbacks].map(({ name, type }) => hasType(name, type)),
    ...constants.map(
      ({ name, literal }) => `__builtin_constant_p(${name}) ? ${name} == ${literal} : 0`,
    ),
    ...enums.map(({ name }) => `sizeof(${name}) == 4`),
    ...enums.flatMap(({ values }) => values.map(({ name, value }) => `${name} == ${value}`)),
    ...structs
      .filter(({ opaque }) => !opaque)
      .flatMap(({ name, size, alignment, fields }) => [
        `sizeof(${name}) == ${size[target]} && _Alignof(${name}) == ${alignment[target]}`,
        ...fields.flatMap((field) => [
          `offsetof(${name}, ${field.name}) == ${field.offset[target]}`,
          `sizeof(${spell(field.type)}) == ${field.size[target]}`,
          hasType(`((${name} *)0)->${field.name}`, field.type),
        ]),
      ]),
  ];
  return claims.map((claim) => `_Static_assert(${claim}, "${claim}");\n`).join("");
}

test("the compilers agree with every type, layout and value", () => {
  compile("cc", headers, ["-fsyntax-only"], assertions(api, "bits64"));
  compile("clang", headers, [...TARGETS.wasm32, "-fsyntax-only"], assertions(api, "wasm32"));
  assert.throws(
    () => compile("cc", headers, ["-fsyntax-only"], assertions(api, "wasm32")),
    /static.assert/i,
  );
});

test("no field is left out", () => {
  for (const { name, size, alignment, fields } of api.structs.filter(({ opaque }) => !opaque)) {
    const starts = [...fields.map(({ offset }) => offset.bits64), size.bits64];
    assert.equal(starts[0], 0, name);
    fields.forEach((field, i) => {
      assert.ok(starts[i + 1] - starts[i] - field.size.bits64 < alignment.bits64, name);
    });
  }
});

test("every public name is described, and is in the reference", () => {
  const declared = Object.values({ ...api, headers: [] })
    .flat()
    .map(({ name }) => name);
  const known = new Set([
    ...declared,
    ...api.enums.flatMap(({ values }) => values.map(({ name }) => name)),
  ]);
  const pages = [...reference(api).values()].join("");
  for (const { path } of headers) {
    const code = readFileSync(path, "utf8").replace(/\/\/.*|^#(?:if|elif|define \w+$).*/gm, "");
    for (const [name] of code.matchAll(/\b(?:heft|HEFT)_\w+\b(?!##)/g)) {
      assert.ok(known.has(name), `${name} in ${path}`);
    }
  }
  for (const name of declared) {
    assert.ok(pages.includes(`\n## ${name}\n`), name);
  }
  assert.equal(new Set(declared).size, declared.length);
});

/** @type {(text: string) => Api.Description} */
function describeText(text) {
  mkdirSync(join(work, "heft"), { recursive: true });
  writeFileSync(join(work, "heft", "sample.h"), text);
  return describe(headersIn(work, "sample"));
}

test("comments, callbacks, arrays and constants are read as written", () => {
  const sample = describeText(`// A sample, 90° across.
#include <stdint.h>
#define HEFT_API
#define HEFT_HALF (1.0f / 2) // m
#define HEFT_ALL UINT64_MAX
typedef enum heft_side { HEFT_LEFT = -1, HEFT_RIGHT } heft_side;

// Above.
typedef struct heft_thing {
    float a, b[2][3]; // beside,
                      // and on
    uint32_t side; // heft_side
    // Asks.
    int (*ask)(void *user, const float point[3]);
} heft_thing;

// Both.
HEFT_API void heft_first(const heft_thing *thing,
                         int count);
HEFT_API void heft_second(void);
`);
  const [thing] = sample.structs;
  assert.equal(sample.headers[0].comment, "A sample, 90° across.");
  assert.deepEqual(
    [thing, ...thing.fields, ...sample.functions].map(({ comment }) => comment),
    ["Above.", "beside,\nand on", "beside,\nand on", "heft_side", "Asks.", "Both.", "Both."],
  );
  assert.deepEqual(
    sample.constants.map(({ literal }) => literal),
    ["0.5", "18446744073709551615"],
  );
  assert.deepEqual(
    sample.enums[0].values.map(({ value }) => value),
    [-1, 0],
  );
  assert.equal(thing.fields[2].enum, "heft_side");
  assert.deepEqual(thing.size, { bits64: 40, wasm32: 36 });
  const ask = thing.fields[3].type;
  assert.ok(ask.kind === "pointer" && ask.to.kind === "function");
  assert.deepEqual(ask.to.parameters[1], {
    name: "point",
    type: { kind: "pointer", to: { kind: "primitive", name: "float" }, const: true, length: 3 },
  });
});

test("what cannot be bound is refused, with its line", () => {
  for (const text of [
    "union heft_u { int a; };",
    "struct heft_s { int a : 3; };",
    "void heft_f(int a, ...);",
    "enum { HEFT_A };",
  ]) {
    assert.throws(() => describeText(`\n${text}\n`), /sample\.h:2: .* cannot be bound/);
  }
});

test("integers are known as flags, enums or numbers", () => {
  /** @type {(place: string) => string} */
  const meaning = (place) => {
    const [struct, name] = place.split(".");
    const field = api.structs.find((s) => s.name === `heft_${struct}`)?.fields.find((f) => f.name === name);
    assert.ok(field, place);
    return field.flag ? "flag" : (field.enum ?? "number");
  };
  for (const place of ["axe_input.recall", "motor.grounded", "player_def.no_bow", "bow_def.sticks"]) {
    assert.equal(meaning(place), "flag", place);
  }
  for (const place of ["gun_input.most_rounds", "animation.count", "player_input.weapon"]) {
    assert.equal(meaning(place), "number", place);
  }
  assert.equal(meaning("rule.ended_by"), "heft_activity");
  assert.equal(meaning("player_input.pressed"), "heft_button");
});
