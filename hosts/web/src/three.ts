// heft-3d/three: Heft's world, hero and destruction as three.js objects.
export type { DebrisBody, Physics, Placement, SceneryBody } from "./physics.js";
export { breakMesh, sliceMesh, type BreakOptions } from "./three/break.js";
export type { BreakableOptions } from "./three/breakable.js";
export { Controls } from "./three/controls.js";
export { Destruction, type BreakReport, type DestructionOptions } from "./three/destruction.js";
export { Figure, type FigureOptions } from "./three/figure.js";
export type { GearModels } from "./three/gear.js";
export { Hero, type HeroOptions, type InputSource } from "./three/hero.js";
export { SceneWorld, type SceneWorldOptions } from "./three/scene-world.js";
export type { Surface } from "./three/surface.js";
