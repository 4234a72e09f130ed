// @ts-check
// Times a peer on the Job that standard input holds, and prints a line of numbers. The packages are
// under $HEFT_NPM.
import { readFileSync } from "node:fs";
import { load } from "../fracture/shared.mjs";

/**
 * @typedef {[number, number, number]} Point
 * @typedef {{wall: Point, radius: number, hits: Point[]}} Holes the wall stands on y = 0
 * @typedef {{nodes: object[], bonds: object[]}} Stress as Blast takes them
 * @typedef {{intersect(other: Solid): Solid, subtract(other: Solid): Solid,
 *            translate(by: Point): Solid, getMesh(): object, numTri(): number, delete(): void}} Solid
 * @typedef {{setup(): void, Manifold: {cube(size: Point, centred: boolean): Solid,
 *                                      hull(points: Point[]): Solid}}} ManifoldLibrary
 * @typedef {{addGravity(by: object): void, update(): void, converged(): boolean}} Solver
 * @typedef {{createExtSolver(job: object): Solver, defaultExtSettings(): object}} BlastLibrary
 */

const RUNS = 3;
const SECTORS = 8; // of a hole, each with a cell in front and one behind
const HOLE_WIDTH = 1.2; // in radii, so that it frees about as much as Heft's
const MOST_FRAMES = 2000;

/**
 * On a busy machine, the processor time stands in when it is less.
 * @param {() => void} work
 * @returns {number} seconds
 */
function time(work) {
  const [usage, start] = [process.cpuUsage(), performance.now()];
  work();
  const { user, system } = process.cpuUsage(usage);
  return Math.min((performance.now() - start) / 1e3, (user + system) / 1e6);
}

/**
 * A hole is two pyramids on one octagon, and its cells are the 16 tetrahedra round its centre.
 * @param {Point} centre
 * @param {number} radius
 * @returns {Point[][]}
 */
function cellsOf([x, y, z], radius) {
  const width = HOLE_WIDTH * radius;
  /** @type {(i: number) => Point} */
  const rim = (i) => {
    const angle = x + (2 * Math.PI * i) / SECTORS;
    return [x + width * Math.cos(angle), y + width * Math.sin(angle), z];
  };
  return Array.from({ length: 2 * SECTORS }, (_, i) => [
    [x, y, z],
    [x, y, z + (i < SECTORS ? 4 : -4) * width],
    rim(i % SECTORS),
    rim((i + 1) % SECTORS),
  ]);
}

/**
 * For each hit: each cell's hull and piece, and the wall less the hole's hull.
 * @param {Holes} job
 * @returns {Promise<number[]>} the seconds for all the hits, and the triangles that are left
 */
async function makeHoles(job) {
  /** @type {ManifoldLibrary} */
  const library = await (await load("manifold-3d/manifold.js")).default();
  library.setup();
  const best = job.hits.map(() => Infinity);
  let triangles = 0;
  for (let run = 0; run < RUNS; run++) {
    let wall = library.Manifold.cube(job.wall, true).translate([0, job.wall[1] / 2, 0]);
    job.hits.forEach((centre, i) => {
      const cells = cellsOf(centre, job.radius);
      const seconds = time(() => {
        const hulls = [cells.flat(), ...cells].map((points) => library.Manifold.hull(points));
        const results = hulls.map((hull, k) => (k === 0 ? wall.subtract(hull) : wall.intersect(hull)));
        for (const result of results) result.getMesh();
        for (const solid of [wall, ...hulls, ...results.slice(1)]) solid.delete();
        wall = results[0];
      });
      best[i] = Math.min(best[i], seconds);
    });
    triangles = wall.numTri();
  }
  return [best.reduce((sum, seconds) => sum + seconds), triangles];
}

/**
 * @param {Stress} job
 * @returns {Promise<number[]>} the median seconds a frame, and the frames until it has converged
 */
async function solveStress(job) {
  /** @type {BlastLibrary} */
  const library = await (await load("blast-stress-solver/dist/index.js")).loadStressSolver();
  const solver = library.createExtSolver({ ...job, settings: library.defaultExtSettings() });
  const frames = [];
  do {
    frames.push(
      time(() => {
        solver.addGravity({ x: 0, y: -9.81, z: 0 });
        solver.update();
      }),
    );
  } while (!solver.converged() && frames.length < MOST_FRAMES);
  return [frames.sort((a, b) => a - b)[frames.length >> 1], frames.length];
}

/** @type {Holes | Stress} */
const job = JSON.parse(readFileSync(0, "utf8"));
console.log((await ("hits" in job ? makeHoles(job) : solveStress(job))).join(" "));
