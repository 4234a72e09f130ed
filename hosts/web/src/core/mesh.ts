// Meshes and points on their way into the module and out of it.
import * as c from "../generated/bindings.js";
import { heap, putArray } from "./module.js";
import { put } from "./struct.js";
import { exactly } from "./values.js";

/** Triangles, as flat arrays. They need not be closed, welded or wound alike. */
export interface MeshData {
  /** x, y, z a vertex, in metres. */
  positions: ArrayLike<number>;
  /** 3 a vertex; made from the shape when left out. */
  normals?: ArrayLike<number>;
  /** 2 a vertex. */
  uvs?: ArrayLike<number>;
  /** Red, green, blue and alpha a vertex. */
  colors?: ArrayLike<number>;
  /** 3 a triangle; when left out, the vertices are taken in threes. */
  indices?: ArrayLike<number>;
  /** A number of your own for each triangle. */
  materials?: ArrayLike<number>;
}

/** A mesh that the library made. Its cut faces have the material CUT_MATERIAL. */
export interface CutMesh extends MeshData {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  colors: Float32Array | undefined;
  indices: Uint32Array;
  materials: Uint32Array;
}

/** Where a mesh that the library made lies in its memory. */
interface Arrays {
  vertices: number;
  colours: number;
  indices: number;
  materials: number;
  vertexCount: number;
  triangleCount: number;
}

const VERTEX_FLOATS = 8; // in a heft_vertex

export function putFloats(values: ArrayLike<number> | undefined): number {
  return putArray(values && (values instanceof Float32Array ? values : Float32Array.from(values)));
}

export function putIntegers(values: ArrayLike<number> | undefined): number {
  return putArray(values && (values instanceof Uint32Array ? values : Uint32Array.from(values)));
}

export function countOf(values: ArrayLike<number>, size: number, name: string): number {
  if (values?.length % size !== 0 || (values.length > 0 && typeof values[0] !== "number")) {
    throw new RangeError(`${name} must be a flat array of numbers, ${size} an item`);
  }
  return values.length / size;
}

export function putMesh(mesh: MeshData): number {
  const vertexCount = countOf(mesh.positions, 3, "positions");
  const triangleCount = mesh.indices ? countOf(mesh.indices, 3, "indices") : countOf(mesh.positions, 9, "positions with no indices");
  const stream = (values: ArrayLike<number> | undefined, size: number, name: string) => ({
    data: putFloats(values && exactly(values, size * vertexCount, name)),
  });
  return put(c.Mesh, {
    positions: stream(mesh.positions, 3, "positions"),
    normals: stream(mesh.normals, 3, "normals"),
    uvs: stream(mesh.uvs, 2, "uvs"),
    colours: stream(mesh.colors, 4, "colors"),
    indices: putIntegers(mesh.indices),
    materials: putIntegers(mesh.materials && exactly(mesh.materials, triangleCount, "materials")),
    vertexCount,
    triangleCount,
  });
}

/** A heft_mesh of a CutMesh's arrays, interleaved as a heft_piece has them. */
export function putVertices({ positions, normals, uvs }: CutMesh): number {
  const vertices = new Float32Array((VERTEX_FLOATS * positions.length) / 3);
  for (let i = 0; 3 * i < positions.length; i++) {
    vertices.set(positions.subarray(3 * i, 3 * i + 3), VERTEX_FLOATS * i);
    vertices.set(normals.subarray(3 * i, 3 * i + 3), VERTEX_FLOATS * i + 3);
    vertices.set(uvs.subarray(2 * i, 2 * i + 2), VERTEX_FLOATS * i + 6);
  }
  return putArray(vertices);
}

/** The 4-byte words that `Reader.mesh` needs. */
export function wordsOf({ vertexCount, triangleCount, colours }: Arrays): number {
  return (VERTEX_FLOATS + (colours ? 4 : 0)) * vertexCount + 4 * triangleCount;
}

/** Copies arrays out into one buffer, since making a buffer costs more than filling it. */
export class Reader {
  readonly #buffer: ArrayBuffer;
  readonly #words: Int32Array;
  readonly #heap = new Int32Array(heap().buffer);
  #used = 0;

  constructor(words: number) {
    this.#buffer = new ArrayBuffer(4 * words);
    this.#words = new Int32Array(this.#buffer);
  }

  /** Copies `count` items of `size` words that are `stride` words apart, and gives their byte offset. */
  #gather(at: number, count: number, size: number, stride: number): number {
    const words = this.#words;
    const source = this.#heap;
    const start = this.#used;
    for (let k = 0; k < size; k++) {
      for (let i = 0, from = (at >> 2) + k, to = start + k; i < count; i++, from += stride, to += size) {
        words[to] = source[from];
      }
    }
    this.#used += count * size;
    return 4 * start;
  }

  floats(at: number, count: number, size = 1, stride = size): Float32Array {
    return new Float32Array(this.#buffer, this.#gather(at, count, size, stride), count * size);
  }

  integers(at: number, count: number): Uint32Array {
    return new Uint32Array(this.#buffer, this.#gather(at, count, 1, 1), count);
  }

  mesh({ vertices, colours, indices, materials, vertexCount, triangleCount }: Arrays): CutMesh {
    return {
      positions: this.floats(vertices, vertexCount, 3, VERTEX_FLOATS),
      normals: this.floats(vertices + 12, vertexCount, 3, VERTEX_FLOATS),
      uvs: this.floats(vertices + 24, vertexCount, 2, VERTEX_FLOATS),
      colors: colours ? this.floats(colours, 4 * vertexCount) : undefined,
      indices: this.integers(indices, 3 * triangleCount),
      materials: this.integers(materials, triangleCount),
    };
  }
}

export function readMesh(arrays: Arrays): CutMesh {
  return new Reader(wordsOf(arrays)).mesh(arrays);
}
