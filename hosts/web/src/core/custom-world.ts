// A world that is four functions of the user's, such as calls to a physics engine.
import * as c from "../generated/bindings.js";
import { AnyWorld } from "./context.js";
import { allocate, answerers, heap, wasm, type Answerer } from "./module.js";
import type { Init, Plain } from "./struct.js";

type Point = Plain<c.Vec3>;
type Hit = Init<c.Hit>;

/** Pass over the bodies for which `query.skips(body, flags)` is true. Triangles are solid from both sides. */
export interface WorldCallbacks {
  /** The closest hit from `from` to `from + motion`. A ray that starts in a convex body misses it. */
  ray(from: Point, motion: Point, query: c.Query): Hit | null | undefined;
  /** The closest hit of a moving capsule, with the contact normal. */
  sweep(capsule: Plain<c.Capsule>, motion: Point, query: c.Query): Hit | null | undefined;
  /** The capsule's overlaps, each with its `depth`, in any order. */
  contacts(capsule: Plain<c.Capsule>, query: c.Query): readonly Hit[];
  /** Nothing when the body is gone. Without this function, no body moves or goes. */
  bodyPose?(body: number): Init<c.Transform> | null | undefined;
}

function answererOf(callbacks: WorldCallbacks): Answerer {
  const query = new c.Query();
  const point = (at: number) => c.Vec3.$read(heap(), at);
  const capsule = (at: number) => c.Capsule.$read(heap(), at);
  const give = (at: number, hit: Hit | null | undefined) => {
    if (hit) {
      c.Hit.$write(heap(), at, hit);
    }
    return hit ? 1 : 0;
  };
  return {
    ray: (from, motion, filter, hit) => give(hit, callbacks.ray(point(from), point(motion), query.$take(filter))),
    sweep: (shape, motion, filter, hit) => give(hit, callbacks.sweep(capsule(shape), point(motion), query.$take(filter))),
    contacts(shape, filter, contacts, capacity) {
      const found = [...callbacks.contacts(capsule(shape), query.$take(filter))];
      const deepest = found.sort((a, b) => (b.depth ?? 0) - (a.depth ?? 0)).slice(0, capacity);
      deepest.forEach((hit, i) => give(contacts + i * c.Hit.$size, hit));
      return deepest.length;
    },
    bodyPose(body, at) {
      const pose = callbacks.bodyPose ? callbacks.bodyPose(Number(body)) : { rotation: { w: 1 } };
      if (pose) {
        c.Transform.$write(heap(), at, new c.Transform(pose));
      }
      return pose ? 1 : 0;
    },
  };
}

/** If a callback throws, the call that asked it throws the same error and changes no state. */
export class CustomWorld extends AnyWorld {
  constructor(callbacks: WorldCallbacks) {
    const missing = (["ray", "sweep", "contacts"] as const).filter((name) => typeof callbacks[name] !== "function");
    if (missing.length > 0) {
      throw new TypeError(`a CustomWorld needs the functions ${missing.join(", ")}`);
    }
    super("CustomWorld", allocate(c.World.$size), (address) => {
      answerers.delete(address);
      wasm.free(address);
    });
    wasm.host_world(this.$address, this.$address);
    answerers.set(this.$address, answererOf(callbacks));
  }

  /** @internal */
  get $world(): number {
    return this.$address;
  }
}
