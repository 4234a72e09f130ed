// Where the hero starts in a level. Each column of a grid gives its lowest floor with room; the height
// that most of them share is the main floor, and the place on it nearest the middle wins.
import { BodyFlag, Context, Hit, overlap, raycast, type World } from "heft-3d";
import { InstancedMesh, MathUtils, Matrix4, Mesh, Ray, Triangle, Vector3, type Box3, type Object3D } from "three";

export interface Start {
  feet: Vector3;
  yaw: number;
}

/** Where a column meets a triangle, and the upward part of that triangle's own normal. */
interface Crossing {
  point: Vector3;
  up: number;
}

const GRID = 17; // columns along each side of the level
const LEVEL_GROUND = 0.8; // the least upward part of a floor's normal
const HEIGHT_STEP = 0.25; // m within which floors count as one
const SAME_PLACE = 1e-3; // m
const BODY = { low: 0.55, high: 1.5, radius: 0.45 }; // m

/** In the world, and wound as they are drawn. */
function forEachTriangle(level: Object3D, visit: (triangle: Triangle) => void): void {
  const triangle = new Triangle();
  const visitMesh = (mesh: Mesh, matrix: Matrix4) => {
    const { index, attributes } = mesh.geometry;
    const corners = matrix.determinant() < 0 ? [triangle.c, triangle.b, triangle.a] : [triangle.a, triangle.b, triangle.c];
    for (let i = 0; i + 2 < ((index ?? attributes.position)?.count ?? 0); i += 3) {
      corners.forEach((corner, k) => mesh.getVertexPosition(index?.getX(i + k) ?? i + k, corner).applyMatrix4(matrix));
      visit(triangle);
    }
  };
  level.traverse((part) => {
    if (part instanceof InstancedMesh) {
      for (let i = 0; i < part.count; i++) {
        visitMesh(part, new Matrix4().fromArray(part.instanceMatrix.array, 16 * i).premultiply(part.matrixWorld));
      }
    } else if (part instanceof Mesh) {
      visitMesh(part, part.matrixWorld);
    }
  });
}

/** The lowest first. The world cannot give these, since its triangles are solid from both sides. */
function columnsOf(level: Object3D, bounds: Box3): Crossing[][] {
  const columns = Array.from({ length: GRID * GRID }, (): Crossing[] => []);
  const spacing = bounds.getSize(new Vector3()).divideScalar(GRID);
  const [ray, point] = [new Ray(new Vector3(), new Vector3(0, 1, 0)), new Vector3()];
  const span = ({ a, b, c }: Triangle, axis: "x" | "z") => {
    const place = (value: number) => (value - bounds.min[axis]) / spacing[axis] - 0.5;
    return [Math.max(0, Math.ceil(place(Math.min(a[axis], b[axis], c[axis])))), Math.min(GRID - 1, place(Math.max(a[axis], b[axis], c[axis])))];
  };
  forEachTriangle(level, (triangle) => {
    const [[left, right], [near, far]] = [span(triangle, "x"), span(triangle, "z")];
    for (let z = near; z <= far; z++) {
      for (let x = left; x <= right; x++) {
        ray.origin.set((x + 0.5) * spacing.x, -1, (z + 0.5) * spacing.z).add(bounds.min);
        if (ray.intersectTriangle(triangle.a, triangle.b, triangle.c, false, point)) {
          columns[z * GRID + x].push({ point: point.clone(), up: triangle.getNormal(new Vector3()).y });
        }
      }
    }
  });
  return columns.map((column) => column.sort((a, b) => a.point.y - b.point.y));
}

function lowestFloor(column: Crossing[], context: Context): Vector3 | undefined {
  return column.find(({ point, up }) => {
    const ceiling = column.find((other) => other.point.y > point.y + SAME_PLACE);
    const above = (height: number) => point.clone().setY(point.y + height);
    // A lone sheet is a floor whichever way it faces. Under a surface that faces up is the inside of something.
    const isFloor = ceiling ? up > LEVEL_GROUND && ceiling.up < 0 : Math.abs(up) > LEVEL_GROUND;
    return (
      isFloor &&
      raycast(context, above(HEIGHT_STEP), { y: -2 * HEIGHT_STEP }, { skipFlags: BodyFlag.character }, new Hit()) &&
      overlap(context, { a: above(BODY.low), b: above(BODY.high), radius: BODY.radius }).length === 0
    );
  })?.point;
}

/** A level that `heft export` wrote has a start of its own. */
export function findStart(level: Object3D, world: World, bounds: Box3): Start {
  const { at, yaw } = level.userData.player ?? {};
  if (Array.isArray(at) && at.length === 3 && at.every(Number.isFinite)) {
    return { feet: new Vector3().fromArray(at), yaw: MathUtils.degToRad(Number(yaw) || 0) };
  }
  const context = new Context({ world });
  const floors = columnsOf(level, bounds).flatMap((column) => lowestFloor(column, context) ?? []);
  const storeys = floors.map(({ y }) => floors.filter((other) => Math.abs(other.y - y) < HEIGHT_STEP));
  const [largest] = storeys.sort((a, b) => b.length - a.length);
  if (!largest) {
    throw new Error("it has no floor with room to stand on");
  }
  const middle = bounds.getCenter(new Vector3());
  return { feet: largest.sort((a, b) => a.distanceTo(middle) - b.distanceTo(middle))[0], yaw: 0 };
}
