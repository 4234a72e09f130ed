// What heft-3d/three needs of a physics engine, to throw debris about. heft-3d/rapier is one.
import type { MeshData, RigidPiece } from "./index.js";

export interface Point {
  x: number;
  y: number;
  z: number;
}

export interface Placement {
  position: Point;
  rotation: Point & { w: number };
}

/** Something that debris lands on. */
export interface SceneryBody {
  /** It gets there in the next step, pushing what is in the way. */
  move(pose: Placement): void;
  remove(): void;
}

export interface DebrisBody {
  pose(): Placement;
  /** m/s */
  velocity(): Point;
  /** rad/s */
  spin(): Point;
  isAsleep(): boolean;
  /** Brings it up to `speed` m/s along `direction`. */
  shove(direction: Point, speed: number): void;
  remove(): void;
}

export interface Physics {
  addScenery(mesh: MeshData, pose: Placement): SceneryBody;
  /** Nothing, if the engine can make no body of it. */
  addPiece(piece: RigidPiece): DebrisBody | undefined;
  step(dt: number): void;
}
