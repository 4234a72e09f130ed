// Pieces, copied out of the module as plain data, and what a host does with them.
import * as c from "../generated/bindings.js";
import type { Context } from "./context.js";
import { countOf, putFloats, putIntegers, putVertices, Reader, wordsOf, type CutMesh } from "./mesh.js";
import { check, heap, putArray, reserveZeroed, wasm, withScratch } from "./module.js";
import { put, putAll, readAll, takeAll, type Init, type Plain } from "./struct.js";
import { exactly, list } from "./values.js";

const SOURCE_WORDS = c.VertexSource.$size / 4;

/** A closed mesh in the coordinates of the one that broke. It can be made a Solid and broken again. */
export interface Piece extends CutMesh {
  /** The index of its site. After a slice, 1 on the side that the normal points to and 0 behind. */
  cell: number;
  /** m^3 */
  volume: number;
  /** kg */
  mass: number;
  /** Of mass. */
  centre: Plain<c.Vec3>;
  inertia: Plain<c.Inertia>;
  /** Its launch, in m/s. */
  velocity: Plain<c.Vec3>;
  /** rad/s */
  spin: Plain<c.Vec3>;
  /** The corners of its bounding box. */
  low: Plain<c.Vec3>;
  high: Plain<c.Vec3>;
  /** The points of each of its convex colliders, as x, y, z. */
  hulls: Float32Array[];
  /** After a slice, what `carry` and `carrySkin` go by. */
  sources: Uint32Array | undefined;
}

/** A piece as a rigid body in the world, whose origin is its centre of mass. */
export type RigidPiece = Omit<Plain<c.PieceBody>, "hullCount" | "hullStarts" | "points"> & { hulls: Float32Array[] };

/** Any axes and arrows that may be stuck in a body. A Player will do. */
export type Weapons = c.PlayerState | { axes?: readonly c.Axe[]; arrows?: readonly c.Arrow[] };

export function readPieces(at: number, count: number): Piece[] {
  const raws = readAll(c.Piece, at, count);
  const colliders = raws.map((raw) => readAll(c.Convex, raw.colliders, raw.colliderCount));
  let words = 0;
  raws.forEach((raw, i) => {
    words += wordsOf(raw) + (raw.sources ? SOURCE_WORDS * raw.vertexCount : 0);
    colliders[i].forEach((hull) => (words += 3 * hull.pointCount));
  });
  const reader = new Reader(words);
  return raws.map((raw, i) => {
    const { positions, normals, uvs, colors, indices, materials } = reader.mesh(raw);
    const { cell, volume, mass, centre, inertia, velocity, spin, low, high } = raw;
    const hulls = colliders[i].map((hull) => reader.floats(hull.points, 3 * hull.pointCount));
    const sources = raw.sources ? reader.integers(raw.sources, SOURCE_WORDS * raw.vertexCount) : undefined;
    return { positions, normals, uvs, colors, indices, materials, cell, volume, mass, centre, inertia, velocity, spin, low, high, hulls, sources };
  });
}

/** A heft_piece again, without its triangles. */
function outline({ volume, mass, centre, inertia, velocity, spin, low, high, hulls, positions }: Piece): Init<c.Piece> {
  const convexes = hulls.map((hull) => ({ points: putFloats(hull), pointCount: countOf(hull, 3, "a hull") }));
  const vertexCount = countOf(positions, 3, "positions");
  return { volume, mass, centre, inertia, velocity, spin, low, high, vertexCount, colliders: putAll(c.Convex, convexes), colliderCount: hulls.length };
}

function putWhole(pieces: readonly Piece[]): number {
  const raws = pieces.map((piece) => ({
    ...outline(piece),
    vertices: putVertices(piece),
    indices: putIntegers(piece.indices),
    triangleCount: countOf(piece.indices, 3, "indices"),
  }));
  return putAll(c.Piece, raws);
}

function putSliced(piece: Piece): number {
  const vertexCount = countOf(piece.positions, 3, "positions");
  return put(c.Piece, { vertexCount, sources: putArray(piece.sources && exactly(piece.sources, SOURCE_WORDS * vertexCount, "sources")) });
}

/** What to make in a physics engine for a piece of the body that broke. */
export function rigidPiece(piece: Piece, breakage: Init<c.Breakage> = {}): RigidPiece {
  return withScratch(() => {
    const at = reserveZeroed(c.PieceBody.$size);
    check(wasm.heft_breakage_body(put(c.Breakage, breakage), put(c.Piece, outline(piece)), at));
    const { hullCount, hullStarts, points, ...body } = c.PieceBody.$read(heap(), at);
    const hull = (i: number) => Float32Array.from(points.slice(hullStarts[i], hullStarts[i + 1]).flatMap(({ x, y, z }) => [x, y, z]));
    return { ...body, hulls: list(hullCount, hull) };
  });
}

/** Makes a call with the heft_stuck_weapons of those in `body`, if there are any. */
export function passStuck(weapons: Weapons, body: number | undefined, call: (stuck: number) => number): void {
  const all = weapons instanceof c.PlayerState ? { axes: [weapons.axe, ...weapons.extraAxes], arrows: weapons.bow.arrows } : weapons;
  const axes = all.axes?.filter((axe) => body && axe.body === body) ?? [];
  const arrows = all.arrows?.filter((arrow) => body && arrow.body === body) ?? [];
  if (axes.length + arrows.length > 0) {
    withScratch(() => {
      const stuck = { axes: putAll(c.Axe, axes), arrows: putAll(c.Arrow, arrows), axeCount: axes.length, arrowCount: arrows.length };
      check(call(put(c.StuckWeapons, stuck)));
      takeAll(axes, stuck.axes);
      takeAll(arrows, stuck.arrows);
    });
  }
}

export function putIds(bodies: readonly number[]): number {
  return putArray(BigUint64Array.from(bodies, BigInt));
}

/**
 * Moves the weapons that were stuck in `breakage.body` to its pieces. Call it once those are in the
 * context's world: `bodies[i]` is that of `pieces[i]`, or 0 for none.
 */
export function passWeapons(breakage: Init<c.Breakage>, pieces: readonly Piece[], bodies: readonly number[], weapons: Weapons, context: Context): void {
  exactly(bodies, pieces.length, "bodies");
  passStuck(weapons, breakage.body, (stuck) =>
    wasm.heft_breakage_pass(put(c.Breakage, breakage), putWhole(pieces), putIds(bodies), pieces.length, stuck, context.$put()),
  );
}

/** Blends any data of the sliced mesh's vertices, `itemSize` numbers each, for the vertices of a half. */
export function carry(piece: Piece, data: ArrayLike<number>, itemSize: number): Float32Array {
  return withScratch(() => {
    const count = countOf(data, itemSize, "data");
    const words = (itemSize * piece.positions.length) / 3;
    const carried = reserveZeroed(4 * words);
    check(wasm.heft_slice_carry(putSliced(piece), put(c.Stream, { data: putFloats(data) }), itemSize, count, carried));
    return new Reader(words).floats(carried, words);
  });
}

/** The same for bone weights, 4 a vertex, which are blended joint by joint. */
export function carrySkin(piece: Piece, joints: ArrayLike<number>, weights: ArrayLike<number>): { joints: Uint32Array; weights: Float32Array } {
  return withScratch(() => {
    const vertexCount = countOf(exactly(weights, joints.length, "weights"), 4, "weights");
    const skin = put(c.BoneWeights, { joints: { data: putIntegers(joints) }, weights: { data: putFloats(weights) }, jointSize: 4, vertexCount });
    const words = (4 * piece.positions.length) / 3;
    const [newJoints, newWeights] = [reserveZeroed(4 * words), reserveZeroed(4 * words)];
    check(wasm.heft_slice_carry_skin(putSliced(piece), skin, newJoints, newWeights));
    const reader = new Reader(2 * words);
    return { joints: reader.integers(newJoints, words), weights: reader.floats(newWeights, words) };
  });
}
