// @ts-check
// What the peers' scripts share. Their packages are under $HEFT_NPM.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * @typedef {[number, number, number]} Point
 * @typedef {{corners: Point[], sites: Point[], cells: Point[][]}} Job three corners a triangle
 * @typedef {{vertProperties: Float32Array, triVerts: Uint32Array, numProp: number}} Arrays
 */

const LEAST_RUNS = 3;
const LEAST_SECONDS = 1;

/** @param {string} file under node_modules */
export function load(file) {
  return import(pathToFileURL(join(process.env.HEFT_NPM ?? ".", "node_modules", file)).href);
}

/**
 * Welds the corners by position, which is not timed.
 * @param {Point[]} corners
 * @returns {Arrays}
 */
export function weld(corners) {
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
export function best(work) {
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
