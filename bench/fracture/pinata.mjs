// @ts-check
// Times three-pinata's slice of one mesh, midway between a Job's two sites. Reads the Job on
// standard input, and prints the seconds to import, the seconds to slice, and the pieces' volume.
import { readFileSync } from "node:fs";
import { best, load, weld } from "./shared.mjs";

const three = await load("three/build/three.module.js");
const { DestructibleMesh } = await load("@dgreenheck/three-pinata/build/three-pinata.es.js");

/** @type {import("./shared.mjs").Job} */
const job = JSON.parse(readFileSync(0, "utf8"));
const { vertProperties, triVerts } = weld(job.corners);
const geometry = new three.BufferGeometry();
geometry.setAttribute("position", new three.BufferAttribute(vertProperties, 3));
geometry.setAttribute("uv", new three.BufferAttribute(new Float32Array((2 * vertProperties.length) / 3), 2));
geometry.setIndex(new three.BufferAttribute(triVerts, 1));
geometry.computeVertexNormals();
const material = new three.MeshBasicMaterial();
const mesh = new DestructibleMesh(geometry, material, material);

const [behind, ahead] = job.sites.map((site) => new three.Vector3(...site));
const normal = ahead.clone().sub(behind).normalize();
const origin = ahead.clone().lerp(behind, 0.5);

let volume = 0;
for (const piece of mesh.slice(normal, origin)) {
  const positions = piece.geometry.toNonIndexed().attributes.position;
  for (let i = 0; i < positions.count; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => new three.Vector3().fromBufferAttribute(positions, i + k));
    volume += a.dot(b.cross(c)) / 6;
  }
}
console.log(0, best(() => mesh.slice(normal, origin)), volume);
