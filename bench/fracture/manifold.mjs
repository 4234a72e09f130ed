// @ts-check
// Times manifold-3d on one mesh. Reads a Job on standard input, and prints the seconds to import,
// the seconds to fracture, and the volume of the pieces.
import { readFileSync } from "node:fs";
import { best, load, weld } from "./shared.mjs";

/**
 * @typedef {import("./shared.mjs").Point} Point
 * @typedef {import("./shared.mjs").Job} Job
 * @typedef {import("./shared.mjs").Arrays} Arrays
 * @typedef {{intersect(other: Solid): Solid, getMesh(): object, numTri(): number,
 *            volume(): number, delete(): void}} Solid
 * @typedef {{setup(): void, Mesh: new (arrays: Arrays) => object,
 *            Manifold: {new (mesh: object): Solid, hull(points: Point[]): Solid}}} Library
 */

/** @type {Library} */
const library = await (await load("manifold-3d/manifold.js")).default();
library.setup();

/** @type {Job} */
const job = JSON.parse(readFileSync(0, "utf8"));
const mesh = new library.Mesh(weld(job.corners));
const solid = new library.Manifold(mesh);

/** @param {(piece: Solid) => void} read */
function fracture(read) {
  for (const points of job.cells) {
    const cell = library.Manifold.hull(points);
    const piece = solid.intersect(cell);
    read(piece);
    piece.delete();
    cell.delete();
  }
}

let volume = 0;
fracture((piece) => (volume += piece.volume()));
const fractureSeconds = best(() => fracture((piece) => piece.getMesh()));
const importSeconds = best(() => new library.Manifold(mesh).delete());
console.log(importSeconds, fractureSeconds, volume);
