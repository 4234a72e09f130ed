// Refuses what would otherwise fail deep inside, or do nothing.
import type { Object3D } from "three";

export function checkObject(object: Object3D, name: string): void {
  if (!object?.isObject3D) {
    throw new TypeError(`${name} must be an Object3D, such as a Mesh or a glTF's \`scene\``);
  }
}

/** Its triangles are not where its geometry has them. */
export function checkNotBatched(mesh: Object3D): void {
  if ("isBatchedMesh" in mesh) {
    throw new TypeError("a BatchedMesh cannot be solid or broken: use an InstancedMesh, or set its userData.solid to false");
  }
}

export function checkOptions(options: object, keys: readonly string[]): void {
  const unknown = Object.keys(options).find((key) => !keys.includes(key));
  if (unknown !== undefined) {
    throw new TypeError(`unknown key "${unknown}": use ${keys.join(", ")}`);
  }
}
