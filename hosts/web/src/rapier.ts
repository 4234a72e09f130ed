// heft-3d/rapier: pieces as Rapier's rigid bodies. It needs no three.js.
// Rapier's own types need this library.
/// <reference lib="esnext.disposable" preserve="true" />
import { ColliderDesc, init, RigidBodyDesc, World, type RigidBody } from "@dimforge/rapier3d-compat";
import type { MeshData, RigidPiece } from "./index.js";
import type { DebrisBody, Physics, Placement, SceneryBody } from "./physics.js";

const GRAVITY = { x: 0, y: -9.81, z: 0 };
const FRICTION = 0.7;
const RESTITUTION = 0.15;
const SPIN_DAMPING = 0.4; // 1/s, so that round pieces come to rest

/** A body with the piece's own mass, inertia, hulls and launch. Nothing for one too flat to have a hull. */
export function createPieceBody(world: World, piece: RigidPiece): RigidBody | undefined {
  const { pose, velocity } = piece;
  const body = world.createRigidBody(
    RigidBodyDesc.dynamic()
      .setTranslation(pose.position.x, pose.position.y, pose.position.z)
      .setRotation(pose.rotation)
      .setLinvel(velocity.x, velocity.y, velocity.z)
      .setAngvel(piece.spin)
      .setAngularDamping(SPIN_DAMPING)
      .setAdditionalMassProperties(piece.mass, { x: 0, y: 0, z: 0 }, piece.moments, piece.principalAxes),
  );
  for (const hull of piece.hulls) {
    const shape = ColliderDesc.convexHull(hull);
    try {
      if (shape) {
        world.createCollider(shape.setDensity(0).setFriction(FRICTION).setRestitution(RESTITUTION), body);
      }
    } catch {
      // Rapier finds out only here that points are flat. The piece does without this hull.
    }
  }
  if (body.numColliders() === 0) {
    world.removeRigidBody(body);
    return undefined;
  }
  return body;
}

/** For `new SceneWorld(scene, { physics })`. Your own bodies can share its world, which Destruction steps. */
export class RapierPhysics implements Physics {
  readonly world: World;

  constructor(world: World) {
    this.world = world;
  }

  /** Loads Rapier, and makes a world with the Earth's gravity. */
  static async create(): Promise<RapierPhysics> {
    await init();
    return new RapierPhysics(new World(GRAVITY));
  }

  addScenery({ positions, indices }: MeshData, { position, rotation }: Placement): SceneryBody {
    const corners = indices ? Uint32Array.from(indices) : Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
    const body = this.world.createRigidBody(RigidBodyDesc.fixed().setTranslation(position.x, position.y, position.z).setRotation(rotation));
    this.world.createCollider(ColliderDesc.trimesh(Float32Array.from(positions), corners).setFriction(FRICTION), body);
    return {
      move(pose) {
        if (body.isFixed()) {
          body.setBodyType(RigidBodyDesc.kinematicPositionBased().status, true);
        }
        body.setNextKinematicTranslation(pose.position);
        body.setNextKinematicRotation(pose.rotation);
      },
      remove: () => this.world.removeRigidBody(body),
    };
  }

  addPiece(piece: RigidPiece): DebrisBody | undefined {
    const body = createPieceBody(this.world, piece);
    return (
      body && {
        pose: () => ({ position: body.translation(), rotation: body.rotation() }),
        velocity: () => body.linvel(),
        spin: () => body.angvel(),
        isAsleep: () => body.isSleeping(),
        shove({ x, y, z }, speed) {
          const now = body.linvel();
          const gain = Math.max(0, speed - (now.x * x + now.y * y + now.z * z));
          body.setLinvel({ x: now.x + gain * x, y: now.y + gain * y, z: now.z + gain * z }, true);
        },
        remove: () => this.world.removeRigidBody(body),
      }
    );
  }

  step(dt: number): void {
    this.world.timestep = dt;
    this.world.step();
  }

  dispose(): void {
    this.world.free();
  }
}
