// What an object's `userData` says about it. The keys are a level file's, which glTF carries as extras.
import type { Object3D } from "three";
import { BodyFlag, type Substance } from "../index.js";

/** Put these in an object's `userData`. They hold for all under it. */
export interface Surface {
  /** false for decoration. */
  solid?: boolean;
  /** false has no ledges, and "surface" is climbed freely, as ivy is. */
  climbable?: boolean | "surface";
  /** Arrows stick in wood, and the axe glances off metal. An event's `material` is its index here. */
  material?: Substance;
  /** For Destruction's `addAll`. */
  breakable?: boolean;
  /** Any name. Weapons hurt it, and the camera locks on to it. */
  enemy?: string;
}

export const SUBSTANCES: readonly Substance[] = ["stone", "wood", "metal", "glass", "clay"];

export function surfaceOf(object: Object3D): Surface {
  return { ...(object.parent && surfaceOf(object.parent)), ...object.userData };
}

export function substanceOf({ material }: Surface): Substance {
  return SUBSTANCES.find((substance) => substance === material) ?? "stone";
}

export function tagsOf(surface: Surface): { flags: number; material: number } {
  const flags =
    (surface.climbable === false ? BodyFlag.unclimbable : 0) |
    (surface.climbable === "surface" ? BodyFlag.surface : 0) |
    (surface.material === "wood" ? BodyFlag.soft : 0) |
    (surface.material === "metal" ? BodyFlag.glancing : 0) |
    (surface.enemy ? BodyFlag.character | BodyFlag.soft | BodyFlag.unclimbable : 0);
  return { flags, material: SUBSTANCES.indexOf(substanceOf(surface)) };
}
