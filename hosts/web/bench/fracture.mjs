// Cuts each of nine closed meshes into the 32 cells of its sites, and reads every piece's geometry out.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DestructibleMesh, FractureOptions } from "@dgreenheck/three-pinata";
import { Solid } from "heft-3d";
import loadManifold from "manifold-3d";
import { Box3, BufferAttribute, BufferGeometry, MeshBasicMaterial, Vector3 } from "three";
import { best, geometricMean } from "./timing.mjs";

const MESHES = ["cube", "bottle", "box", "spot", "sphere", "torus", "wingnut", "skull", "koala"];
const PADDING = 0.05; // of the box to which the peer's cells are clipped

/** Welded by position, as manifold-3d needs. */
function readObj(path) {
  const [positions, indices, welded, numbers] = [[], [], [], new Map()];
  for (const [tag, ...words] of readFileSync(path, "utf8").split("\n").map((line) => line.trim().split(/\s+/))) {
    if (tag === "v") {
      const point = words.slice(0, 3).map((word) => Math.fround(Number(word)));
      welded.push(numbers.get(point.join()) ?? positions.push(...point) / 3 - 1);
      numbers.set(point.join(), welded.at(-1));
    } else if (tag === "f") {
      const corners = words.map((word) => welded[parseInt(word) - 1]);
      const fan = corners.slice(2).map((corner, i) => [corners[0], corners[i + 1], corner]);
      indices.push(...fan.filter((triangle) => new Set(triangle).size === 3).flat());
    }
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** The corners of each cell. The peer is given these, and is not charged for them. */
function cellsOf({ Manifold }, mesh, sites) {
  const bounds = new Box3().setFromArray([...mesh.positions, ...sites.flatMap((site) => site.toArray())]);
  bounds.expandByVector(bounds.getSize(new Vector3()).multiplyScalar(PADDING));
  const box = Manifold.cube(bounds.getSize(new Vector3()).toArray()).translate(bounds.min.toArray());
  return sites.map((site) => {
    const cell = sites.filter((other) => other !== site).reduce((rest, other) => {
      const normal = site.clone().sub(other).normalize();
      return rest.trimByPlane(normal.toArray(), normal.dot(site.clone().lerp(other, 0.5)));
    }, box);
    const { vertProperties: corners, numVert } = cell.simplify(1e-7).getMesh();
    return Array.from({ length: numVert }, (_, i) => [...corners.subarray(3 * i, 3 * i + 3)]);
  });
}

function timeManifold(library, mesh, sites) {
  const solid = new library.Manifold(new library.Mesh({ numProp: 3, vertProperties: mesh.positions, triVerts: mesh.indices }));
  const cells = cellsOf(library, mesh, sites);
  const cut = (read) =>
    cells.map((corners) => {
      const cell = library.Manifold.hull(corners);
      const piece = solid.intersect(cell);
      const result = read(piece);
      piece.delete();
      cell.delete();
      return result;
    });
  return { volume: cut((piece) => piece.volume()).reduce((a, b) => a + b), ms: best(() => cut((piece) => piece.getMesh())) };
}

function timePinata(mesh, sites) {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(mesh.indices, 1));
  geometry.setAttribute("position", new BufferAttribute(mesh.positions, 3));
  geometry.setAttribute("uv", new BufferAttribute(new Float32Array((2 * mesh.positions.length) / 3), 2));
  geometry.computeVertexNormals();
  const subject = new DestructibleMesh(geometry, new MeshBasicMaterial(), new MeshBasicMaterial());
  const options = new FractureOptions({ fractureMethod: "voronoi", fragmentCount: sites.length, voronoiOptions: { mode: "3D", seedPoints: sites } });
  return best(() => subject.fracture(options));
}

/** Returns how many times faster than manifold-3d it is. */
export async function benchFracture(corpus) {
  const library = await loadManifold();
  library.setup();
  const rows = MESHES.map((name) => {
    const mesh = readObj(join(corpus, "meshes", `${name}.obj`));
    const lines = readFileSync(join(corpus, "meshes", `${name}.sites`), "utf8").trim().split("\n");
    const sites = lines.map((line) => new Vector3(...line.trim().split(/\s+/).map(Number)));
    const [solid, blow] = [new Solid(mesh), { sites: Float32Array.from(sites.flatMap((site) => site.toArray())), strength: 1 }];
    const volume = solid.fracture(blow).reduce((total, piece) => total + piece.volume, 0);
    const [heft, manifold] = [best(() => solid.fracture(blow)), timeManifold(library, mesh, sites)];
    solid.dispose();
    if (Math.abs(volume / manifold.volume - 1) > 0.01) {
      throw new Error(`${name}: the pieces hold ${volume} m^3, and the peer's ${manifold.volume}`);
    }
    return { name, triangles: mesh.indices.length / 3, heft, manifold: manifold.ms, pinata: timePinata(mesh, sites) };
  });
  console.log("32 cells, in ms\nmesh      triangles       heft manifold-3d three-pinata");
  for (const { name, triangles, heft, manifold, pinata } of rows) {
    console.log(name.padEnd(8), String(triangles).padStart(10), ...[heft, manifold, pinata].map((ms) => ms.toFixed(2).padStart(11)));
  }
  const [manifold, pinata] = ["manifold", "pinata"].map((peer) => geometricMean(rows.map((row) => row[peer] / row.heft)));
  console.log(`geometric mean: ${manifold.toFixed(1)} times faster than manifold-3d, ${pinata.toFixed(1)} than three-pinata\n`);
  return manifold;
}
