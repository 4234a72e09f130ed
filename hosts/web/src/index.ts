// heft-3d: third-person action mechanics and destruction. It needs no renderer and no physics engine.
export * from "./generated/public.js";
export { AnyWorld, Context, type ContextOptions, type HeftEvent } from "./core/context.js";
export { CustomWorld, type WorldCallbacks } from "./core/custom-world.js";
export { hashBytes } from "./core/hash.js";
export { Retargeter, type BoneData, type SkeletonData, type SkinData } from "./core/humanoid.js";
export type { CutMesh, MeshData } from "./core/mesh.js";
export { HeftError, init, memorySize, type ErrorCode } from "./core/module.js";
export { carry, carrySkin, passWeapons, rigidPiece, type Piece, type RigidPiece, type Weapons } from "./core/piece.js";
export { Player, type PlayerOptions } from "./core/player.js";
export { overlap } from "./core/query.js";
export { blowOf, roughen, Solid, type FractureBlow } from "./core/solid.js";
export type { Init, Plain } from "./core/struct.js";
export { Structure, type Anchors, type Changes } from "./core/structure.js";
export { ownActivity, Tuning, weaponNumber, type TuningField } from "./core/tuning.js";
export { Collider, World, type BodyOptions, type Shape } from "./core/world.js";
