// Finds the humanoid in any skeleton, and carries poses to and from it.
import * as c from "../generated/bindings.js";
import { countOf } from "./mesh.js";
import { check, enter, HeftError, leave, putArray, putText, readText, reserveZeroed, wasm, withScratch } from "./module.js";
import { put, putAll, takeAll, type Init } from "./struct.js";
import { exactly, list } from "./values.js";

const EXPLANATION_SIZE = 2048;

export interface BoneData {
  name?: string;
  /** The index of an earlier bone; nothing for a root. */
  parent?: number;
  /** In the model's frame, not the parent's. */
  rest: Init<c.Transform>;
}

/** One of the model's meshes, with the bones at rest. */
export interface SkinData {
  positions: ArrayLike<number>;
  /** 4 indices of bones a vertex. */
  joints: ArrayLike<number>;
  weights: ArrayLike<number>;
  /** For a mesh that hangs on a bone with no weights of its own, as a helmet may. */
  rigid?: boolean;
}

export interface SkeletonData {
  bones: readonly BoneData[];
  /** They tell real bones from controls, and give the palms, soles and girths. */
  skins?: readonly SkinData[];
  /** Metres in the model's unit. Without it the model is made `height` tall, or 1.8 m. */
  scale?: number;
  height?: number;
  /** The name of a joint's bone, where it is not found or is found wrongly. */
  map?: Partial<Record<c.Joint, string>>;
}

function skinOf({ positions, joints, weights, rigid }: SkinData): Init<c.Skin> {
  const vertexCount = countOf(positions, 3, "positions");
  exactly(joints, 4 * vertexCount, "joints");
  exactly(weights, 4 * vertexCount, "weights");
  const vertices = list(vertexCount, (i) => ({
    position: { x: positions[3 * i], y: positions[3 * i + 1], z: positions[3 * i + 2] },
    bones: list(4, (k) => joints[4 * i + k]),
    weights: list(4, (k) => weights[4 * i + k]),
  }));
  return { vertices: putAll(c.SkinVertex, vertices), vertexCount, rigid };
}

function putSkeleton({ bones, skins = [], map = {}, ...size }: SkeletonData): number {
  const skeleton = new c.Skeleton({ ...size, count: bones.length, skinCount: skins.length });
  skeleton.bones = putAll(c.Bone, bones.map(({ name, parent, rest }) => ({ name: name ? putText(name) : 0, parent: parent ?? c.NO_BONE, rest })));
  skeleton.skins = putAll(c.Skin, skins.map(skinOf));
  for (const [joint, name] of Object.entries(map)) {
    skeleton.names[c.namesJoint.number(joint as c.Joint)] = putText(name);
  }
  return put(c.Skeleton, skeleton);
}

/** Its `rig` is what an Animator needs. */
export class Retargeter extends c.Humanoid {
  /** What it had to guess, as a sentence for the user; or empty. */
  readonly warning: string;
  /** For each skin, whether it is something in a hand, such as the model's own sword: hide those. */
  readonly heldSkins: readonly boolean[];
  /** Every bone as `write` last posed it: in the world, and in metres. */
  readonly posed: readonly c.Transform[];
  readonly #bones: Uint8Array;

  /** Throws an error that says which joints are missing, if it is no humanoid. */
  constructor(data: SkeletonData) {
    super();
    [this.warning, this.heldSkins] = withScratch(() => {
      const [at, skeleton, text] = [put(c.Humanoid, this), putSkeleton(data), reserveZeroed(EXPLANATION_SIZE)];
      const status = wasm.heft_humanoid_init(at, skeleton, 0);
      this.$take(at);
      if (status !== 0 || this.doubts !== 0) {
        wasm.heft_humanoid_explain(skeleton, text, EXPLANATION_SIZE);
      }
      if (status !== 0 && readText(text) !== "") {
        throw new HeftError("not_humanoid", readText(text));
      }
      check(status);
      return [readText(text), list(data.skins?.length ?? 0, (i) => wasm.heft_humanoid_holds(at, skeleton, i) !== 0)] as const;
    });
    this.posed = data.bones.map(() => new c.Transform());
    this.#bones = new Uint8Array(data.bones.length * c.Bone.$size);
    const view = new DataView(this.#bones.buffer);
    data.bones.forEach(({ parent, rest }, i) => c.Bone.$write(view, i * c.Bone.$size, { parent: parent ?? c.NO_BONE, rest }));
  }

  /** Sets `posed`. Bones that are no joint follow their parents, and fingers close with the fists. */
  write(pose: Init<c.Pose>): readonly c.Transform[] {
    const mark = enter();
    try {
      const posed = reserveZeroed(c.MAX_BONES * c.Transform.$size);
      check(wasm.heft_humanoid_write(put(c.Humanoid, this), putArray(this.#bones), put(c.Pose, pose), posed));
      takeAll(this.posed, posed);
      return this.posed;
    } finally {
      leave(mark);
    }
  }

  /** The other way, for clips of your own: `bones` are in the model's frame and unit, as `rest` is. */
  read(bones: readonly Init<c.Transform>[], out = new c.Pose()): c.Pose {
    return withScratch(() => {
      const pose = put(c.Pose, out);
      check(wasm.heft_humanoid_read(put(c.Humanoid, this), putAll(c.Transform, exactly(bones, this.boneCount, "bones")), pose));
      return out.$take(pose);
    });
  }
}
