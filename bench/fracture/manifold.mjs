// @ts-check
// Times manifold-3d on one mesh. Reads a Job on standard input, and prints the seconds to import,
// the seconds to fracture, and the volume of the pieces. The package is under $HEFT_NPM.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * @typedef {[number, number, number]} Point
 * @typedef {{corners: Point[], cells: Point[][]}} Job three corners a triangle
 * @typedef {{vertProperties: Float32Array, triVerts: Uint32Array, numProp: number}} Arrays
 * @typedef {{intersect(other: Solid): Solid, getMesh(): object, numTri(): number,
 *            volume(): number, delete(): void}} Solid
 * @typedef {{setup(): void, Mesh: new (arrays: Arrays) => object,
 *            Manifold: {new (mesh: object): Solid, hull(points: Point[]): Solid}}} Library
 */

const LEAST_RUNS = 3;
const LEAST_SECONDS = 1;

/**
 * Welds the corners by position, which is not timed.
 * @param {Point[]} corners
 * @returns {Arrays}
 */
function weld(corners) {
  /** @type {Map<string, number>} */
  const numbers = new Map();
  /** @type {number[]} */
  const positions = [];
  const indices = corners.map((corner) => {
    const number = numbers.get(corner.join()) ?? positions.push(...corner) / 3 - 1;
    numbers.set(corner.join(), number);
    return number;
  });
  const kept = indices.filter((_, i) => new Set(indices.slice(i - (i % 3), i - (i % 3) + 3)).size === 3);
  return { numProp: 3, vertProperties: new Float32Array(positions), triVerts: new Uint32Array(kept) };
}

/**
 * The best of many runs. On a busy machine, the processor time stands in when it is less.
 * @param {() => void} work
 * @returns {number} seconds
 */
function best(work) {
  let least = Infinity;
  for (let runs = 0, total = 0; runs < LEAST_RUNS || total < LEAST_SECONDS; runs++) {
    const usage = process.cpuUsage();
    const start = performance.now();
    work();
    const wall = (performance.now() - start) / 1e3;
    const { user, system } = process.cpuUsage(usage);
    least = Math.min(least, wall, (user + system) / 1e6 || wall);
    total += wall;
  }
  return least;
}

const folder = join(process.env.HEFT_NPM ?? ".", "node_modules", "manifold-3d");
/** @type {Library} */
const library = await (await import(pathToFileURL(join(folder, "manifold.js")).href)).default();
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
