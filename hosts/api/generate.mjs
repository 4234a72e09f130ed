// Writes api.json and the reference into a folder: node generate.mjs FOLDER
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe } from "./describe.mjs";
import { publicHeaders } from "./headers.mjs";
import { reference } from "./reference.mjs";

/** @param {string | undefined} folder */
function generate(folder) {
  if (!folder) {
    throw new Error("name the folder to write to");
  }
  const api = describe(publicHeaders(fileURLToPath(new URL("../..", import.meta.url))));
  const pages = join(folder, "reference");
  rmSync(pages, { recursive: true, force: true });
  mkdirSync(pages, { recursive: true });
  for (const [name, text] of reference(api)) {
    writeFileSync(join(pages, name), text);
  }
  // Last, and whole, since its time says that all is up to date.
  const path = join(folder, "api.json");
  writeFileSync(`${path}.new`, `${JSON.stringify(api, null, 1)}\n`);
  renameSync(`${path}.new`, path);
}

try {
  generate(process.argv[2]);
} catch (error) {
  console.error(`api: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
