// A level's enemies, which rock on their feet when they are hit.
import type { HeftEvent } from "heft-3d";
import type { SceneWorld } from "heft-3d/three";
import { Quaternion, Vector3, type Object3D } from "three";

const KICK = 3; // rad/s from the hardest blow
const STIFFNESS = 160; // 1/s^2
const DAMPING = 7; // 1/s
const STILL = 1e-3;

export class Dummies {
  /** `lean` is a rotation vector. */
  readonly #rocking = new Map<Object3D, { rest: Quaternion; lean: Vector3; spin: Vector3 }>();

  step(events: readonly HeftEvent[], world: SceneWorld, dt: number): void {
    for (const { type, body, direction, strength } of events) {
      const dummy = world.objectOf(body);
      if (type === "hit" && dummy?.userData.enemy) {
        const state = this.#rocking.get(dummy) ?? { rest: dummy.quaternion.clone(), lean: new Vector3(), spin: new Vector3() };
        state.spin.set(direction.z, 0, -direction.x).multiplyScalar(KICK * Math.max(strength, 0.3));
        this.#rocking.set(dummy, state);
      }
    }
    for (const [dummy, { rest, lean, spin }] of this.#rocking) {
      spin.addScaledVector(lean, -STIFFNESS * dt).multiplyScalar(1 - DAMPING * dt);
      lean.addScaledVector(spin, dt);
      dummy.quaternion.setFromAxisAngle(lean.clone().normalize(), lean.length()).multiply(rest);
      if (lean.length() + spin.length() < STILL) {
        dummy.quaternion.copy(rest);
        this.#rocking.delete(dummy);
      }
    }
  }
}
