// Bursting and slicing any mesh.
import * as c from "../generated/bindings.js";
import { countOf, putFloats, putMesh, readMesh, type CutMesh, type MeshData } from "./mesh.js";
import { create, heap, reserveZeroed, Resource, wasm, withScratch } from "./module.js";
import { readPieces, type Piece } from "./piece.js";
import { put, type Init, type Plain } from "./struct.js";

/** One hit, in the mesh's coordinates. */
export type FractureBlow = Omit<Init<c.FractureInput>, "sites" | "siteCount"> & {
  /** Voronoi sites of your own, as x, y, z, in place of the def's pattern. */
  sites?: ArrayLike<number>;
};

function putBlow({ sites, ...blow }: FractureBlow): number {
  return put(c.FractureInput, { ...blow, sites: putFloats(sites), siteCount: sites && countOf(sites, 3, "sites") });
}

function takePieces(cut: (out: number) => number): Piece[] {
  const debris = withScratch(() => create(cut));
  if (debris === 0) {
    return [];
  }
  try {
    const { pieces, pieceCount } = c.Debris.$read(heap(), debris);
    return readPieces(pieces, pieceCount);
  } finally {
    wasm.heft_debris_release(debris);
  }
}

/** A weapon's hit as a blow in the mesh's coordinates. It breaks the same way again after a rollback. */
export function blowOf(breakage: Init<c.Breakage>, hit: Init<c.EventData>): FractureBlow {
  return withScratch(() => {
    const at = reserveZeroed(c.FractureInput.$size);
    wasm.heft_breakage_blow(at, put(c.Breakage, breakage), put(c.EventData, hit));
    const { point, direction, grain, strength, seed } = c.FractureInput.$read(heap(), at);
    return { point, direction, grain, strength, seed };
  });
}

/** A copy of a mesh whose cut faces have bumps of the def's `roughDepth`, for drawing. */
export function roughen(mesh: MeshData, def: Init<c.FractureDef> = {}): CutMesh {
  const rough = withScratch(() => create((out) => wasm.heft_roughen(putMesh(mesh), put(c.FractureDef, def), 0, out)));
  try {
    return readMesh(c.RoughMesh.$read(heap(), rough));
  } finally {
    wasm.heft_rough_mesh_release(rough);
  }
}

/** A repaired, closed copy of a mesh. Make it when the mesh loads, and break it at each hit. */
export class Solid extends Resource {
  /** Change it between hits at will. */
  readonly def: c.FractureDef;
  readonly repairs: Plain<c.Repairs>;

  constructor(mesh: MeshData, def: Init<c.FractureDef> = {}) {
    const repairs = new c.Repairs();
    const address = withScratch(() => {
      const at = put(c.Repairs, repairs);
      const solid = create((out) => wasm.heft_solid_prepare(putMesh(mesh), put(c.FractureDef, def), 0, out, at));
      repairs.$take(at);
      return solid;
    });
    super("Solid", address, wasm.heft_solid_release);
    this.def = new c.FractureDef(def);
    this.repairs = repairs.snapshot();
  }

  /** The solid stays whole. The same blow gives the same pieces. */
  fracture(blow: FractureBlow = {}): Piece[] {
    return takePieces((out) => wasm.heft_fracture(this.$address, put(c.FractureDef, this.def), putBlow(blow), 0, out));
  }

  /** Cuts along the plane through the blow's point, and caps both sides. */
  slice(normal: Init<c.Vec3>, blow: FractureBlow = {}): Piece[] {
    return takePieces((out) => wasm.heft_slice(this.$address, put(c.FractureDef, this.def), putBlow(blow), put(c.Vec3, normal), 0, out));
  }

  /**
   * The halves that the axe's heavy attack leaves, swung from `shoulder` in the world. None for any
   * other hit, or if the blade only grazes it.
   */
  sliceBy(breakage: Init<c.Breakage>, hit: Init<c.EventData>, shoulder: Init<c.Vec3>): Piece[] {
    return takePieces((out) =>
      wasm.heft_breakage_slice(this.$address, put(c.FractureDef, this.def), put(c.Breakage, breakage), put(c.EventData, hit), put(c.Vec3, shoulder), 0, out),
    );
  }
}
