// Between three.js's meshes and the library's arrays.
import { BufferAttribute, BufferGeometry, Matrix3, Matrix4, Mesh, Quaternion, Vector3 } from "three";
import type { InstancedMesh, Material, Object3D, SkinnedMesh } from "three";
import { CUT_MATERIAL, type CutMesh, type MeshData } from "../index.js";
import type { Placement, Point } from "../physics.js";
import { checkNotBatched, checkObject } from "./checks.js";

/** All the triangles under an object, in metres, in a frame with its position and rotation. */
export interface Gathered {
  mesh: MeshData;
  /** By the mesh's `materials`. */
  materials: Material[];
}

const ONE = new Vector3(1, 1, 1);

export const isMesh = (object: Object3D): object is Mesh => "isMesh" in object;
export const isSkinned = (object: Object3D): object is SkinnedMesh => "isSkinnedMesh" in object;
export const isInstanced = (object: Object3D): object is InstancedMesh => "isInstancedMesh" in object;

export function place(object: Object3D, { position, rotation }: Placement): void {
  object.position.copy(position);
  object.quaternion.copy(rotation);
}

export function placementOf(object: Object3D): { position: Vector3; rotation: Quaternion } {
  return { position: object.getWorldPosition(new Vector3()), rotation: object.getWorldQuaternion(new Quaternion()).normalize() };
}

/** The geometry's triangles that are drawn, as indices. */
export function indicesOf({ index, attributes, drawRange }: BufferGeometry): Uint32Array {
  const end = Math.min((index ?? attributes.position)?.count ?? 0, drawRange.start + drawRange.count);
  const length = 3 * Math.floor(Math.max(0, end - drawRange.start) / 3);
  return Uint32Array.from({ length }, (_, i) => (index ? index.getX(drawRange.start + i) : drawRange.start + i));
}

/** With its morphs and its skin as they are posed now, and then moved by `matrix`. */
export function positionsOf(mesh: Mesh, matrix: Matrix4): Float32Array {
  const positions = new Float32Array(3 * (mesh.geometry.attributes.position?.count ?? 0));
  const point = new Vector3();
  for (let i = 0; 3 * i < positions.length; i++) {
    mesh.getVertexPosition(i, point).applyMatrix4(matrix).toArray(positions, 3 * i);
  }
  return positions;
}

class Gatherer {
  readonly mesh = { positions: [] as number[], normals: [] as number[], uvs: [] as number[], colors: [] as number[], indices: [] as number[], materials: [] as number[] };
  readonly materials: Material[] = [];
  hasNormals = true;
  hasColors = false;

  add(mesh: Mesh, matrix: Matrix4): void {
    const first = this.mesh.positions.length / 3;
    this.#addVertices(mesh, matrix);
    const indices = indicesOf(mesh.geometry);
    const [second, third] = matrix.determinant() < 0 ? [2, 1] : [1, 2];
    for (let i = 0; i < indices.length; i += 3) {
      this.mesh.indices.push(first + indices[i], first + indices[i + second], first + indices[i + third]);
      this.mesh.materials.push(this.#materialAt(mesh, mesh.geometry.drawRange.start + i));
    }
  }

  #addVertices(mesh: Mesh, matrix: Matrix4): void {
    const { normal, uv, color } = mesh.geometry.attributes as Partial<BufferGeometry["attributes"]>;
    const [positions, turn, way] = [positionsOf(mesh, matrix), new Matrix3().getNormalMatrix(matrix), new Vector3()];
    this.hasNormals &&= normal !== undefined && !isSkinned(mesh);
    this.hasColors ||= color !== undefined;
    for (let i = 0; 3 * i < positions.length; i++) {
      this.mesh.positions.push(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
      this.mesh.normals.push(...(normal ? way.fromBufferAttribute(normal, i).applyNormalMatrix(turn) : way));
      this.mesh.uvs.push(uv?.getX(i) ?? 0, uv?.getY(i) ?? 0);
      this.mesh.colors.push(color?.getX(i) ?? 1, color?.getY(i) ?? 1, color?.getZ(i) ?? 1, color?.itemSize === 4 ? color.getW(i) : 1);
    }
  }

  #materialAt({ material, geometry }: Mesh, corner: number): number {
    const group = geometry.groups.find(({ start, count }) => start <= corner && corner < start + count);
    const found = Array.isArray(material) ? (material[group?.materialIndex ?? 0] ?? material[0]) : material;
    const index = this.materials.indexOf(found);
    return index >= 0 ? index : this.materials.push(found) - 1;
  }
}

export function gather(object: Object3D): Gathered {
  checkObject(object, "what is to break");
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true); // which also brings a skin's bind matrix up to date
  const { position, rotation } = placementOf(object);
  const toFrame = new Matrix4().compose(position, rotation, ONE).invert();
  const gatherer = new Gatherer();
  object.traverse((part) => {
    checkNotBatched(part);
    const matrix = toFrame.clone().multiply(part.matrixWorld);
    if (isInstanced(part)) {
      for (let i = 0; i < part.count; i++) {
        gatherer.add(part, new Matrix4().fromArray(part.instanceMatrix.array, 16 * i).premultiply(matrix));
      }
    } else if (isMesh(part)) {
      gatherer.add(part, matrix);
    }
  });
  const { mesh, materials, hasNormals, hasColors } = gatherer;
  return { mesh: { ...mesh, normals: hasNormals ? mesh.normals : undefined, colors: hasColors ? mesh.colors : undefined }, materials };
}

/** A Mesh with a group for each material that it has, and with its origin at `centre`. */
export function meshOf(cut: CutMesh, materials: readonly Material[], inside: Material, centre?: Point): Mesh<BufferGeometry, Material[]> {
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(cut.positions.slice(), 3));
  geometry.setAttribute("normal", new BufferAttribute(cut.normals, 3));
  geometry.setAttribute("uv", new BufferAttribute(cut.uvs, 2));
  if (cut.colors) {
    geometry.setAttribute("color", new BufferAttribute(cut.colors, 4));
  }
  const tags = [...new Set(cut.materials)].sort((a, b) => a - b);
  const indices: number[] = [];
  tags.forEach((tag, group) => {
    const start = indices.length;
    cut.materials.forEach((own, i) => own === tag && indices.push(cut.indices[3 * i], cut.indices[3 * i + 1], cut.indices[3 * i + 2]));
    geometry.addGroup(start, indices.length - start, group);
  });
  geometry.setIndex(indices);
  if (centre) {
    const { position } = geometry.attributes;
    for (let i = 0; i < position.count; i++) {
      position.setXYZ(i, position.getX(i) - centre.x, position.getY(i) - centre.y, position.getZ(i) - centre.z);
    }
  }
  const mesh = new Mesh(geometry, tags.map((tag) => (tag === CUT_MATERIAL ? inside : materials[tag])));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}
