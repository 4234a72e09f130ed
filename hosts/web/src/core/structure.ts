// Local damage, support and collapse: a wall that is shot through, a tower that falls.
import * as c from "../generated/bindings.js";
import type { AnyWorld, Context } from "./context.js";
import { readMesh, type CutMesh } from "./mesh.js";
import { check, create, enter, heap, heapBytes, leave, putArray, readAddress, reserveZeroed, Resource, wasm, withScratch } from "./module.js";
import { passStuck, putIds, readPieces, type Piece, type Weapons } from "./piece.js";
import { Solid } from "./solid.js";
import { put, putAll, readAll, type Init, type Plain } from "./struct.js";
import { exactly, whole } from "./values.js";

/** What holds a structure up. A part that touches nothing is held at its lowest points. */
export interface Anchors {
  /** Of the mesh in the world. */
  pose?: Init<c.Transform>;
  /** The bodies that its faces touch hold it. */
  world?: AnyWorld;
  /** Its own body in that world, or the owner of its bodies. */
  self?: number;
  boxes?: readonly Init<c.AnchorBox>[];
}

/** Everything is in the mesh's coordinates, and yours to keep. */
export interface Changes {
  /** Replace the mesh and the collider of each. One with no triangles is gone. */
  sections: (CutMesh & { index: number })[];
  /** One with a `fallen` other than 0 can be hit in turn, until you `forget` it. */
  pieces: (Piece & { fallen: number })[];
  /** Too small to be worth a rigid body. */
  crumbs: Plain<c.Crumb>[];
  /** m^3 that a hit broke out, or stress crushed. */
  freedVolume: number;
  /** m^3 that fell because nothing held it up. */
  collapsedVolume: number;
}

function putAnchors({ world, boxes = [], ...anchors }: Anchors): number {
  return put(c.Anchors, { ...anchors, world: world?.$world, boxes: putAll(c.AnchorBox, boxes), boxCount: boxes.length });
}

function readChanges(at: number): Changes {
  const raw = c.StructureChanges.$read(heap(), at);
  const sections = readAll(c.SectionMesh, raw.sections, raw.sectionCount).map(({ mesh, index }) => ({
    ...readMesh({ ...mesh, vertices: mesh.positions.data, colours: mesh.colours.data }),
    index,
  }));
  const pieces = readPieces(raw.pieces, raw.pieceCount).map((piece, i) => ({ ...piece, fallen: readAddress(raw.fallen + 4 * i) }));
  return { sections, pieces, crumbs: readAll(c.Crumb, raw.crumbs, raw.crumbCount), freedVolume: raw.freedVolume, collapsedVolume: raw.collapsedVolume };
}

export class Structure extends Resource {
  readonly #raw = new c.StructureChanges();
  #pieceCount = 0; // in the last changes

  /** From a solid, whose def it takes and which may then be disposed; or from what `save` gave. */
  constructor(source: Solid | Uint8Array, def: Init<c.StructureDef> = {}, anchors: Anchors = {}) {
    if (!(source instanceof Solid || source instanceof Uint8Array)) {
      throw new TypeError("a Structure is made from a Solid, or from the Uint8Array that save() gave");
    }
    const make = (out: number) =>
      source instanceof Uint8Array
        ? wasm.heft_structure_restore(putArray(source), source.length, 0, out)
        : wasm.heft_structure_create(source.$address, put(c.StructureDef, def), put(c.FractureDef, source.def), putAnchors(anchors), 0, out);
    super("Structure", withScratch(() => create(make)), wasm.heft_structure_release);
  }

  /** Every section, to start showing it. */
  show(): Changes {
    return this.#report((out) => wasm.heft_structure_show(this.$address, out));
  }

  /** Frees all within the hit's radius, and what that leaves unsupported. `structureBlow` makes one from an event. */
  hit(hit: Init<c.StructureHitInput>): Changes {
    return this.#report((out) => wasm.heft_structure_hit(this.$address, put(c.StructureHitInput, hit), out));
  }

  /** Works on the stress. It gives null until something breaks, and costs nothing once settled. */
  step(dt: number): Changes | null {
    const mark = enter();
    try {
      const out = reserveZeroed(4);
      check(wasm.heft_structure_step(this.$address, dt, out));
      const raw = this.#raw.$take(readAddress(out));
      this.#pieceCount = raw.pieceCount;
      return raw.sectionCount + raw.pieceCount + raw.crumbCount > 0 ? readChanges(readAddress(out)) : null;
    } finally {
      leave(mark);
    }
  }

  /** Call it when something that it stood on has gone. */
  reanchor(anchors: Anchors): Changes {
    return this.#report((out) => wasm.heft_structure_reanchor(this.$address, putAnchors(anchors), out));
  }

  /** Replaces what it carries beside its own weight. What cannot bear that gives way in the next steps. */
  setLoads(loads: readonly Init<c.Load>[]): void {
    withScratch(() => check(wasm.heft_structure_set_loads(this.$address, putAll(c.Load, loads), loads.length)));
  }

  /** Frees the memory of a fallen piece whose body you have removed. */
  forget(fallen: number): void {
    check(wasm.heft_structure_forget(this.$address, whole(fallen, "fallen")));
  }

  /**
   * Moves the weapons that were stuck in `breakage.body` once the last changes are in the context's world.
   * `sections` has a body, or 0, for each of the structure's sections, and `pieces` for each new piece.
   */
  passWeapons(breakage: Init<c.Breakage>, sections: readonly number[], pieces: readonly number[], weapons: Weapons, context: Context): void {
    passStuck(weapons, breakage.body, (stuck) => {
      const standing = putIds(exactly(sections, this.info().sectionCount, "sections"));
      const loose = putIds(exactly(pieces, this.#pieceCount, "pieces"));
      return wasm.heft_structure_pass(this.$address, put(c.Breakage, breakage), standing, loose, stuck, context.$put());
    });
  }

  /** It counts the triangles, so it is not for every tick. */
  info(): Plain<c.StructureInfo> {
    return withScratch(() => {
      const at = reserveZeroed(c.StructureInfo.$size);
      wasm.heft_structure_get_info(at, this.$address);
      return c.StructureInfo.$read(heap(), at);
    });
  }

  /** Equal structures give equal bytes, in every host. */
  save(): Uint8Array {
    return withScratch(() => {
      const size = create((out) => wasm.heft_structure_save(this.$address, 0, 0, out));
      const at = reserveZeroed(size);
      create((out) => wasm.heft_structure_save(this.$address, at, size, out));
      return heapBytes().slice(at, at + size);
    });
  }

  #report(call: (out: number) => number): Changes {
    const changes = readChanges(withScratch(() => create(call)));
    this.#pieceCount = changes.pieces.length;
    return changes;
  }
}
