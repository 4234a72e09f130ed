import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { gzipSync } from "node:zlib";
import { blocks, newProject, run } from "./readme.mjs";

const folder = newProject();
const programs = blocks(folder, "js");

test("the README's first program throws and recalls the axe", () => {
  writeFileSync(join(folder, "first.js"), programs[0]);
  assert.match(run(folder, "node", "first.js"), /^throw\nhit\nstick\nrecall\n(.*\n)*catch\n$/);
});

test("it runs in a worker too", async () => {
  writeFileSync(join(folder, "worker.js"), programs[0]);
  const worker = new Worker(join(folder, "worker.js"), { stdout: true });
  const [printed] = await Promise.all([worker.stdout.toArray(), once(worker, "exit")]);
  assert.match(printed.join(""), /catch/);
});

test("the README's programs and the shipped types pass tsc --strict", () => {
  const files = programs.map((_, i) => `program${i}.ts`);
  files.forEach((file, i) => writeFileSync(join(folder, file), programs[i]));
  const tsc = [resolve("../js/node_modules/.bin/tsc"), "--strict", "--noEmit", "--target", "es2022", "--module", "nodenext"];
  run(folder, ...tsc, "--typeRoots", "none", ...files);
  writeFileSync(join(folder, "wrong.ts"), 'import { Player } from "heft-3d";\nnew Player().step({ lookMode: "towards" });\n');
  assert.throws(() => run(folder, ...tsc, "--skipLibCheck", "wrong.ts"), /"towards"/);
});

test("the core is one file, under 350 KB gzipped", (t) => {
  const core = readFileSync(join(folder, "node_modules/heft-3d/dist/index.js"), "utf8");
  assert.doesNotMatch(core, /\bimport\s*[({"*]/);
  t.diagnostic(`${gzipSync(core).length} bytes`);
  assert.ok(gzipSync(core).length < 350000);
});

test("use before init() says what to do", () => {
  const program = 'import { World } from "heft-3d"; try { new World(); } catch (error) { console.log(error.message); }';
  assert.match(run(folder, "node", "--input-type=module", "--eval", program), /await init\(\)/);
});
