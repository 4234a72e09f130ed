// Loose pieces: each is a mesh to draw, a body in the physics engine, and a body in Heft's world.
import { Group, Vector3, type Material, type Mesh } from "three";
import { BodyFlag, debrisFlags, DEBRIS_FRESH_TIME, rigidPiece, structureLanding } from "../index.js";
import type { Breakage, Init, Piece, StructureHitInput } from "../index.js";
import type { DebrisBody, Physics, Placement } from "../physics.js";
import { meshOf, place } from "./geometry.js";
import type { SceneWorld } from "./scene-world.js";

/** What the pieces of one object have in common. */
export interface Origin {
  materials: readonly Material[];
  inside: Material;
  tags: { flags: number; material: number };
  /** Called when a piece with a `fallen` goes. */
  forget(fallen: number): void;
}

export interface Fragment<Source> {
  body: number;
  piece: Piece & { fallen?: number };
  source: Source;
  mesh: Mesh;
  rigid: DebrisBody;
  age: number;
  /** m/s before the last step. */
  velocity: Vector3;
  /** What is to crack it, after a hard landing. */
  landing?: Init<StructureHitInput>;
}

const SHRINK_TIME = 0.4; // s before a piece goes
const LONGEST_FALL = 60; // m/s; faster than this, it has left the level

export class Rubble<Source extends Origin> {
  readonly group = new Group();
  /** The oldest first. */
  readonly fragments = new Map<number, Fragment<Source>>();
  readonly #world: SceneWorld;
  readonly #physics: Physics;
  readonly #limits: { mostPieces: number; lifetime: number };

  constructor(world: SceneWorld, physics: Physics, limits: { mostPieces: number; lifetime: number }) {
    this.#world = world;
    this.#physics = physics;
    this.#limits = limits;
  }

  /** Returns its body, or 0 if it got none. */
  add(piece: Piece & { fallen?: number }, source: Source, breakage: Init<Breakage>): number {
    const made = rigidPiece(piece, breakage);
    const rigid = this.#physics.addPiece(made);
    if (!rigid) {
      source.forget(piece.fallen ?? 0);
      return 0;
    }
    const hulls = made.hulls.map((hull) => this.#world.createHull(hull));
    const options = { pose: made.pose, flags: made.flags, material: source.tags.material };
    const body = this.#world.addBody(hulls.map((mesh) => ({ kind: "mesh", mesh })), options);
    hulls.forEach((hull) => hull.dispose());
    const mesh = meshOf(piece, source.materials, source.inside, piece.centre);
    place(mesh, made.pose);
    this.group.add(mesh);
    this.fragments.set(body, { body, piece, source, mesh, rigid, age: 0, velocity: new Vector3().copy(made.velocity) });
    return body;
  }

  /** The piece as it is now, in the frame of the mesh that it came from. */
  breakageOf({ body, piece, mesh, rigid }: Fragment<Source>): Init<Breakage> & { pose: Placement } {
    const arm = new Vector3().sub(piece.centre).applyQuaternion(mesh.quaternion);
    const velocity = new Vector3().copy(rigid.spin()).cross(arm).add(rigid.velocity());
    return { body, pose: { position: arm.add(mesh.position), rotation: mesh.quaternion.clone() }, velocity, spin: rigid.spin() };
  }

  /** Leaves any `fallen` with its structure. */
  take({ body, mesh, rigid }: Fragment<Source>): void {
    this.fragments.delete(body);
    this.#world.removeBody(body);
    rigid.remove();
    mesh.removeFromParent().geometry.dispose();
  }

  retire(fragment: Fragment<Source>): void {
    this.take(fragment);
    fragment.source.forget(fragment.piece.fallen ?? 0);
  }

  /** Returns one fallen piece that has landed hard, if there is any. The others wait for later steps. */
  step(dt: number): Fragment<Source> | undefined {
    let landed: Fragment<Source> | undefined;
    this.#physics.step(dt);
    const { mostPieces, lifetime } = this.#limits;
    for (const fragment of this.fragments.values()) {
      const { body, piece, source, mesh, rigid } = fragment;
      const wasFresh = fragment.age <= DEBRIS_FRESH_TIME;
      const velocity = rigid.velocity();
      fragment.age += dt;
      if (this.fragments.size > mostPieces || fragment.age > lifetime || velocity.y < -LONGEST_FALL) {
        this.retire(fragment);
        continue;
      }
      if (wasFresh) {
        this.#world.setFlags(body, debrisFlags(piece.volume, fragment.age, 0) | (source.tags.flags & BodyFlag.soft));
      }
      if (!rigid.isAsleep()) {
        const pose = rigid.pose();
        place(mesh, pose);
        this.#world.move(body, pose);
      }
      mesh.scale.setScalar(Math.min(1, (lifetime - fragment.age) / SHRINK_TIME));
      if (piece.fallen) {
        const landing = structureLanding(piece.centre, piece.volume, fragment.velocity.distanceTo(velocity), fragment.age);
        fragment.landing = landing.split > 0 ? landing.snapshot() : fragment.landing;
      }
      fragment.velocity.copy(velocity);
      if (!landed && fragment.landing) {
        landed = { ...fragment };
        fragment.landing = undefined;
      }
    }
    return landed;
  }
}
