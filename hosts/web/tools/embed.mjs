// Writes a gzipped WebAssembly module as TypeScript, so that no bundler or server has a file to find:
//     node embed.mjs IN.wasm.gz OUT.ts
// Base 64 of the raw bytes would compress a third worse.
import { readFileSync, writeFileSync } from "node:fs";

const [source, target] = process.argv.slice(2);
const text = readFileSync(source).toString("base64");
writeFileSync(target, `export const GZIPPED_WASM: string = "${text}";\n`);
