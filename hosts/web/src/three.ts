// heft-3d/three: Heft's world, hero and destruction as three.js objects.
export type { DebrisBody, Physics, Placement, SceneryBody } from "./physics.js";
export { breakMesh, sliceMesh, type BreakOptions } from "./three/break.js";
export { Controls, KEYS, MOUSE_BUTTONS, PAD_BUTTONS } from "./three/controls.js";
export { Destruction, type BreakableOptions, type BreakReport, type DestructionOptions } from "./three/destruction.js";
export { Figure, type FigureOptions } from "./three/figure.js";
export type { GearModels } from "./three/gear.js";
export { Hero, type HeroOptions, type InputSource } from "./three/hero.js";
export { SceneWorld, type SceneWorldOptions } from "./three/scene-world.js";
export type { Surface } from "./three/surface.js";
