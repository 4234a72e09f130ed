// Breaks or slices an object at once, with no world and no physics.
import { MeshStandardMaterial, Vector3, type Material, type Mesh, type Object3D } from "three";
import { rigidPiece, Solid, type FractureBlow, type FractureDef, type Init, type Piece, type Substance } from "../index.js";
import type { Point } from "../physics.js";
import { gather, meshOf, place, placementOf } from "./geometry.js";

/** Points and directions are in the world. */
export interface BreakOptions extends Init<FractureDef> {
  /** Where it is hit; its origin when left out. */
  point?: Point;
  /** The way that the blow travels; nothing for a burst. */
  direction?: Point;
  /** Scales the launch; 1 when left out. */
  strength?: number;
  seed?: number | bigint;
  /** The material of cut faces. */
  inside?: Material;
}

const INSIDE_COLORS: Record<Substance, number> = { stone: 0xcfc2a8, wood: 0xd0a568, metal: 0x9aa0a8, glass: 0xbfe4e8, clay: 0xc47a52 };
const insides = new Map<Substance, Material>();

export function insideOf(substance: Substance): Material {
  const material = insides.get(substance) ?? new MeshStandardMaterial({ name: `${substance} inside`, color: INSIDE_COLORS[substance], roughness: 0.95 });
  insides.set(substance, material);
  return material;
}

function cut(object: Object3D, options: BreakOptions, work: (solid: Solid, blow: FractureBlow, turn: (way: Point) => Vector3) => Piece[]): Mesh[] {
  const { point, direction, strength = 1, seed, inside = insideOf("stone"), ...def } = options;
  const { mesh, materials } = gather(object);
  const pose = placementOf(object);
  const turn = (way: Point) => new Vector3().copy(way).applyQuaternion(pose.rotation.clone().invert());
  const blow = { point: point && turn(new Vector3().subVectors(point, pose.position)), direction: direction && turn(direction), strength, seed };
  const solid = new Solid(mesh, def);
  try {
    return work(solid, blow, turn).map((piece) => {
      const [made, body] = [meshOf(piece, materials, inside, piece.centre), rigidPiece(piece, { pose })];
      place(made, body.pose);
      made.userData.body = body;
      return made;
    });
  } finally {
    solid.dispose();
  }
}

/**
 * Breaks all the meshes under `object` as one, and leaves it as it was. The pieces keep its
 * materials, and are placed in the world. Each one's `userData.body` is a RigidPiece.
 */
export function breakMesh(object: Object3D, options: BreakOptions = {}): Mesh[] {
  return cut(object, options, (solid, blow) => solid.fracture(blow));
}

/** The same, along the plane through the options' `point`. */
export function sliceMesh(object: Object3D, normal: Point, options: BreakOptions = {}): Mesh[] {
  return cut(object, options, (solid, blow, turn) => solid.slice(turn(normal), blow));
}
