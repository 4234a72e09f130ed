// A user's first minutes: a new folder, the .tgz, and the README's programs.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after } from "node:test";

export const tarball = resolve("../web", readdirSync("../web").find((name) => name.endsWith(".tgz")));

export function run(folder, program, ...rest) {
  try {
    return execFileSync(program, rest, { cwd: folder, encoding: "utf8" });
  } catch (error) {
    throw new Error(`${program}: ${error.stdout}${error.stderr}`, { cause: error });
  }
}

/** It lies beside the tests, so that three.js is found above it. */
export function newProject() {
  const folder = mkdtempSync(resolve("project-"));
  after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  run(folder, "npm", "install", "--offline", "--no-audit", "--no-fund", tarball);
  return folder;
}

export function blocks(folder, language) {
  const readme = readFileSync(join(folder, "node_modules/heft-3d/README.md"), "utf8");
  return [...readme.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]);
}
