// The simple world: collision with no dynamics, for a game with no physics engine or to mirror one.
import * as c from "../generated/bindings.js";
import { AnyWorld } from "./context.js";
import { WIDE } from "./kinds.js";
import { countOf, putFloats, putMesh, type MeshData } from "./mesh.js";
import { check, create, enter, heap, leave, reserveZeroed, Resource, wasm, withScratch } from "./module.js";
import { put, putAll, type Init } from "./struct.js";
import { exactly } from "./values.js";

/** Its pose, scale, flags, material, owner and part. */
export type BodyOptions = Init<c.SimpleBody>;

/** One of a body's shapes, with its pose and scale in the body. */
export type Shape = Omit<Init<c.SimpleShape>, "mesh"> & { mesh?: Collider };

/** Triangles, a hull or a height field, which any number of one world's bodies can share. */
export class Collider extends Resource {
  readonly world: World;

  /** @internal */
  constructor(world: World, address: number) {
    // Bodies that use it keep it for as long as they need it.
    super("Collider", address, () => world.disposed || wasm.heft_simple_mesh_release(world.$address, address));
    this.world = world;
  }
}

/** A body is known by a number, which is never used again. */
export class World extends AnyWorld {
  constructor() {
    super("World", withScratch(() => create((out) => wasm.heft_simple_create(0, out))), wasm.heft_simple_destroy);
  }

  /** @internal */
  get $world(): number {
    return wasm.heft_simple_world(this.$address);
  }

  /** `size` is the full size. */
  addBox(size: Init<c.Vec3>, body: BodyOptions = {}): number {
    return this.addBody([{ kind: "box", size }], body);
  }

  addSphere(radius: number, body: BodyOptions = {}): number {
    return this.addBody([{ kind: "sphere", radius }], body);
  }

  /** It stands along Y, and `height` includes both caps. */
  addCapsule(radius: number, height: number, body: BodyOptions = {}): number {
    return this.addBody([{ kind: "capsule", radius, height }], body);
  }

  addMesh(mesh: MeshData | Collider, body: BodyOptions = {}): number {
    const collider = mesh instanceof Collider ? mesh : this.createMesh(mesh);
    try {
      return this.addBody([{ kind: "mesh", mesh: collider }], body);
    } finally {
      if (collider !== mesh) {
        collider.dispose();
      }
    }
  }

  /** A body of any number of shapes. With none it has only a pose. */
  addBody(shapes: readonly Shape[], body: BodyOptions = {}): number {
    return withScratch(() => {
      const id = reserveZeroed(8);
      check(wasm.heft_simple_add(this.$address, put(c.SimpleBody, body), this.#putShapes(shapes), shapes.length, id));
      return WIDE.read(heap(), id);
    });
  }

  /** Triangles, solid from both sides. */
  createMesh({ positions, indices }: MeshData): Collider {
    return this.#collider((out) => wasm.heft_simple_mesh_create(this.$address, putMesh({ positions, indices }), out));
  }

  /** The convex hull of points, as x, y, z each. */
  createHull(points: ArrayLike<number>): Collider {
    const count = countOf(points, 3, "points");
    return this.#collider((out) => wasm.heft_simple_hull_create(this.$address, putFloats(points), count, out));
  }

  /** Heights 1 m apart, centred on the origin, with columns along X and rows along Z. NaN is a hole. */
  createHeightField(heights: ArrayLike<number>, columns: number, rows: number): Collider {
    exactly(heights, columns * rows, "heights");
    return this.#collider((out) => wasm.heft_simple_height_field_create(this.$address, putFloats(heights), columns, rows, out));
  }

  /** What stands on it, hangs from it or is stuck in it goes along. */
  move(body: number, pose: Init<c.Transform>): void {
    const mark = enter();
    try {
      check(wasm.heft_simple_move(this.$address, BigInt(body), put(c.Transform, pose)));
    } finally {
      leave(mark);
    }
  }

  /** `flags` are BodyFlag bits. */
  setFlags(body: number, flags: number): void {
    check(wasm.heft_simple_set_flags(this.$address, BigInt(body), flags));
  }

  /** Sets everything but its id and its shapes. */
  setBody(body: number, options: BodyOptions): void {
    withScratch(() => check(wasm.heft_simple_set_body(this.$address, BigInt(body), put(c.SimpleBody, options))));
  }

  setShapes(body: number, shapes: readonly Shape[]): void {
    withScratch(() => check(wasm.heft_simple_set_shapes(this.$address, BigInt(body), this.#putShapes(shapes), shapes.length)));
  }

  /** To queries a hidden body is gone, but it can come back, as a rollback needs. */
  setHidden(body: number, hidden: boolean): void {
    check(wasm.heft_simple_set_hidden(this.$address, BigInt(body), hidden ? 1 : 0));
  }

  removeBody(body: number): void {
    check(wasm.heft_simple_remove(this.$address, BigInt(body)));
  }

  #collider(make: (out: number) => number): Collider {
    return new Collider(this, withScratch(() => create(make)));
  }

  #putShapes(shapes: readonly Shape[]): number {
    if (shapes.some(({ mesh }) => mesh && mesh.world !== this)) {
      throw new TypeError("a Collider serves only the world that made it");
    }
    return putAll(c.SimpleShape, shapes.map((shape) => ({ ...shape, mesh: shape.mesh?.$address })));
  }
}
