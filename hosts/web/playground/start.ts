// Where the hero starts in a level.
import { BodyFlag, Context, Hit, overlap, raycast, type World } from "heft-3d";
import { MathUtils, Vector3, type Box3, type Object3D } from "three";

export interface Start {
  feet: Vector3;
  yaw: number;
}

const GRID = 17; // rays along each side of the level
const MOST_STOREYS = 16;
const LEVEL_GROUND = 0.8; // the least upward part of a floor's normal
const HEIGHT_STEP = 0.25; // m within which floors count as one
const BODY = { low: 0.45, high: 1.45, radius: 0.35 }; // m

function floorsAt(context: Context, x: number, z: number, bounds: Box3): Vector3[] {
  const [floors, hit, query] = [[] as Vector3[], new Hit(), { skipFlags: BodyFlag.character }];
  for (let y = bounds.max.y + 1, i = 0; i < MOST_STOREYS && raycast(context, { x, y, z }, { y: bounds.min.y - 1 - y }, query, hit); i++) {
    y = hit.point.y - HEIGHT_STEP / 10;
    const body = { a: { x, y: hit.point.y + BODY.low, z }, b: { x, y: hit.point.y + BODY.high, z }, radius: BODY.radius };
    // The underside of a slab is no floor, though a ray from within meets it from above.
    if (hit.normal.y > LEVEL_GROUND && overlap(context, body).length === 0 && (floors.length === 0 || floors[floors.length - 1].y - y > BODY.high)) {
      floors.push(new Vector3().copy(hit.point));
    }
  }
  return floors;
}

/** The level's own start if `heft export` wrote it. If not, the middle of its largest floor. */
export function findStart(level: Object3D, world: World, bounds: Box3): Start {
  const { at, yaw } = level.userData.player ?? {};
  if (Array.isArray(at) && at.length === 3 && at.every(Number.isFinite)) {
    return { feet: new Vector3().fromArray(at), yaw: MathUtils.degToRad(Number(yaw) || 0) };
  }
  const context = new Context({ world });
  const storeys = new Map<number, Vector3[]>();
  for (let i = 0; i < GRID * GRID; i++) {
    const x = MathUtils.lerp(bounds.min.x, bounds.max.x, ((i % GRID) + 0.5) / GRID);
    const z = MathUtils.lerp(bounds.min.z, bounds.max.z, (Math.floor(i / GRID) + 0.5) / GRID);
    for (const floor of floorsAt(context, x, z, bounds)) {
      const height = Math.round(floor.y / HEIGHT_STEP);
      storeys.set(height, [...(storeys.get(height) ?? []), floor]);
    }
  }
  const [largest] = [...storeys.values()].sort((a, b) => b.length - a.length);
  if (!largest) {
    throw new Error("it has no floor with room to stand on");
  }
  const middle = bounds.getCenter(new Vector3());
  return { feet: largest.sort((a, b) => a.distanceTo(middle) - b.distanceTo(middle))[0], yaw: 0 };
}
