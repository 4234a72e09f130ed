// Poses any humanoid's bones from Heft's animator.
import { Matrix4, Quaternion, Vector3, type Mesh, type Object3D } from "three";
import { Animator, HeftError, Pose, poseJoint, poseOnGun, Retargeter } from "../index.js";
import type { AnimatorDef, Context, Init, Motion, SkeletonData, SkinData } from "../index.js";
import type { Placement } from "../physics.js";
import { checkObject } from "./checks.js";
import { isMesh, isSkinned, positionsOf } from "./geometry.js";

export type FigureOptions = Pick<SkeletonData, "height" | "scale" | "map">;

const ARM_JOINTS = [6, 7, 8, 10, 11, 12]; // each upper arm, forearm and hand
const SHRUNK = 1e-3;

const scale = new Vector3();
const position = new Vector3();
const rotation = new Quaternion();
const matrix = new Matrix4();

/** The index of the nearest bone above it. */
function carrierOf(object: Object3D, bones: Object3D[]): number | undefined {
  const index = object.parent ? bones.indexOf(object.parent) : undefined;
  return index === -1 && object.parent ? carrierOf(object.parent, bones) : index;
}

/** In the world. Its parent must have been placed first. */
function placeBone(bone: Object3D, at: Vector3, turn: Quaternion, size: Vector3): void {
  bone.matrix.compose(at, turn, size);
  if (bone.parent) {
    bone.parent.updateWorldMatrix(true, false);
    bone.matrix.premultiply(matrix.copy(bone.parent.matrixWorld).invert());
  }
  bone.matrixWorldNeedsUpdate = true;
}

function skinOf(mesh: Mesh, bones: Object3D[]): SkinData {
  const positions = positionsOf(mesh, mesh.matrixWorld);
  const length = (4 * positions.length) / 3;
  if (!isSkinned(mesh)) {
    const carrier = carrierOf(mesh, bones);
    const weights = Float32Array.from({ length }, (_, i) => (carrier !== undefined && i % 4 === 0 ? 1 : 0));
    return { positions, joints: new Uint32Array(length).fill(carrier ?? 0), weights, rigid: true };
  }
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const indices = mesh.skeleton.bones.map((bone) => bones.indexOf(bone));
  if (indices.includes(-1)) {
    throw new HeftError("not_humanoid", "the skeleton is not under the model: pass the object that holds both it and the meshes");
  }
  const joints = Uint32Array.from({ length }, (_, i) => indices[skinIndex.getComponent(i >> 2, i & 3)]);
  return { positions, joints, weights: Float32Array.from({ length }, (_, i) => skinWeight.getComponent(i >> 2, i & 3)) };
}

/** It takes over the model's bones, and places them in the world whatever is above them. */
export class Figure {
  readonly model: Object3D;
  readonly retargeter: Retargeter;
  readonly animator = new Animator();
  /** As it was last drawn. */
  readonly pose = new Pose();
  readonly #previous = new Pose();
  readonly #onGun = new Pose();
  readonly #bones: Object3D[] = [];
  readonly #scales: Vector3[] = [];

  /** `model` holds the skinned meshes and their bones, at rest. Throws if it is no humanoid, and says why. */
  constructor(model: Object3D, options: FigureOptions = {}) {
    checkObject(model, "the model");
    const meshes: Mesh[] = [];
    model.updateWorldMatrix(true, false);
    model.updateMatrixWorld(true);
    model.traverse((part) => ("isBone" in part ? this.#bones.push(part) : isMesh(part) && meshes.push(part)));
    if (this.#bones.length === 0) {
      throw new HeftError("not_humanoid", "the model has no skeleton");
    }
    const bones = this.#bones.map((bone) => {
      const [rest, size] = [{ position: new Vector3(), rotation: new Quaternion() }, new Vector3()];
      bone.matrixWorld.decompose(rest.position, rest.rotation, size);
      rest.rotation.normalize();
      this.#scales.push(size);
      // GLTFLoader takes dots and colons out of a name, and keeps the file's own here.
      return { name: String(bone.userData.name ?? bone.name), parent: carrierOf(bone, this.#bones), rest };
    });
    this.model = model;
    this.retargeter = new Retargeter({ ...options, bones, skins: meshes.map((mesh) => skinOf(mesh, this.#bones)) });
    // The bone of a weapon of its own shrinks away, since that may share a mesh with the body.
    this.#scales.forEach((size, i) => size.multiplyScalar(this.retargeter.scale * (this.retargeter.held[i] ? SHRUNK : 1)));
    this.#bones.forEach((bone) => (bone.matrixAutoUpdate = false));
    meshes.forEach((mesh, i) => {
      mesh.visible &&= !this.retargeter.heldSkins[i];
      mesh.frustumCulled = false; // its bounds stay where it was modelled
    });
    this.reset({});
  }

  /** Starts in the pose of `motion`, as after a teleport. */
  reset(motion: Init<Motion>): void {
    this.animator.init(this.retargeter.rig, motion);
    this.#previous.copy(this.animator.pose);
  }

  /** Footsteps go to the context's events. */
  step(motion: Init<Motion>, def: Init<AnimatorDef>, context: Context): void {
    this.#previous.copy(this.animator.pose);
    this.animator.step(def, motion, context);
  }

  /** Poses the bones, `blend` of the way from the step before to the last. */
  draw(blend = 1): void {
    this.pose.copy(this.#previous).blend(this.animator.pose, blend);
    const posed = this.retargeter.write(this.pose);
    this.#bones.forEach((bone, i) => placeBone(bone, position.copy(posed[i].position), rotation.copy(posed[i].rotation), this.#scales[i]));
  }

  /** @internal For first person: the hands hold `gun`, and all but the arms shrinks away. */
  drawArms(gun: Placement): void {
    const { rig, carriers } = this.retargeter;
    const size = poseOnGun(rig, gun, this.#onGun);
    const trunk = poseJoint(rig, this.#onGun, "spine").position;
    const posed = this.retargeter.write(this.#onGun);
    this.#bones.forEach((bone, i) => {
      const isShown = ARM_JOINTS.includes(carriers[i]);
      position.lerpVectors(gun.position, isShown ? posed[i].position : trunk, size);
      placeBone(bone, position, rotation.copy(posed[i].rotation), scale.copy(this.#scales[i]).multiplyScalar(isShown ? size : SHRUNK));
    });
  }
}
