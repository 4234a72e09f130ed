// How a blade, a fall and a landing cut what they break.
import { Quaternion, Vector3 } from "three";
import { weaponNumber, type FractureBlow, type HeftEvent, type Init, type Piece, type Player, type Solid, type StructureHitInput } from "../index.js";
import type { Placement } from "../physics.js";

const SLICE_STRENGTH = 0.4; // a blade parts what it cuts, and does not throw it
const SLICE_HEFT = 20; // times the launch mass, so that half a barrel still moves
const HEAVIEST_LAUNCH = 1e5; // kg that a def may have
const SPLIT_RATE = 0.8; // pieces for each m/s of a landing and m of the piece's girth
const MOST_SPLIT = 12;
const SCATTER = 0.1; // of an ordinary blow's launch, for each m/s of a landing

/**
 * The halves that the axe's heavy attack leaves, cut along the plane of its motion and the arm. Nothing
 * for any other hit, or if the blade only grazes the solid.
 */
export function slice(solid: Solid, pose: Placement, blow: FractureBlow, hit: HeftEvent, { motor, tuning }: Player): Piece[] | undefined {
  const arm = new Vector3().subVectors(hit.point, motor.feet);
  arm.y -= tuning.melee.height;
  const normal = new Vector3().crossVectors(hit.direction, arm).normalize();
  if (hit.attack !== "heavy" || hit.detail !== weaponNumber("axe") || normal.lengthSq() === 0) {
    return undefined;
  }
  const { def } = solid;
  const usual = def.save();
  // The upper half slides off the lower, after the blade.
  def.assign({ launchMass: Math.min(SLICE_HEFT * def.launchMass, HEAVIEST_LAUNCH), launchPush: def.launchSpeed, launchSpin: SLICE_STRENGTH * def.launchSpin });
  const { x, y, z, w } = pose.rotation;
  const halves = solid.slice(normal.applyQuaternion(new Quaternion(x, y, z, w).invert()), { ...blow, strength: SLICE_STRENGTH });
  def.restore(usual);
  return halves.some(({ cell }) => cell !== halves[0].cell) ? halves : undefined;
}

/** The solid in one piece, at rest. */
export function whole(solid: Solid): Piece[] {
  solid.def.assign({ pattern: "uniform", pieces: 1 });
  return solid.fracture({ strength: 0 });
}

/** What cracks a fallen piece that has lost `shock` m/s at once. */
export function landing({ centre, volume }: Piece, shock: number, seed: number): Init<StructureHitInput> {
  const split = Math.floor(Math.min(2 + SPLIT_RATE * shock * Math.cbrt(volume), MOST_SPLIT));
  return { point: centre, strength: Math.min(SCATTER * shock, 1), split, seed };
}
