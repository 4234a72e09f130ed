// glTF in and out. Nothing is fetched but the site's own files.
import { Group, Mesh, type Object3D, type Texture, type WebGLRenderer } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

const BUILT_IN = ["yard", "hero", "axe", "bow", "arrow", "quiver", "gun"] as const;
const ANISOTROPY = 4; // keeps the ground sharp in the distance
const GLB_MAGIC = 0x46546c67;
const GLB_HEADER_SIZE = 12;

export type BuiltIn = Record<(typeof BUILT_IN)[number], Object3D>;

function texturesOf(part: Object3D): Texture[] {
  return part instanceof Mesh ? [part.material].flat().flatMap(Object.values).filter((value) => value?.isTexture) : [];
}

function shadowed(model: Object3D): Object3D {
  model.traverse((part) => {
    const isGlass = part instanceof Mesh && part.material.transparent;
    Object.assign(part, { castShadow: !isGlass, receiveShadow: true });
    texturesOf(part).forEach((texture) => (texture.anisotropy = ANISOTROPY));
  });
  return model;
}

/** `onProgress` gets the share that has come, from 0 to 1. */
export async function loadBuiltIn(onProgress: (share: number) => void): Promise<BuiltIn> {
  const loads = BUILT_IN.map(async (name) => {
    // The yard is nine tenths of it.
    const report = ({ loaded, total }: ProgressEvent) => name === "yard" && total > 0 && onProgress(Math.min(1, loaded / total));
    return [name, shadowed((await new GLTFLoader().loadAsync(`models/${name}.glb`, report)).scene)];
  });
  return Object.fromEntries(await Promise.all(loads));
}

function checkContainer(bytes: ArrayBuffer): void {
  const view = new DataView(bytes);
  if (bytes.byteLength >= GLB_HEADER_SIZE && view.getUint32(0, true) === GLB_MAGIC) {
    if (view.getUint32(8, true) > bytes.byteLength) {
      throw new Error(`it is cut short, at ${bytes.byteLength} of ${view.getUint32(8, true)} bytes`);
    }
  } else if (!new TextDecoder().decode(bytes.slice(0, 64)).trimStart().startsWith("{")) {
    throw new Error("it is not a GLB");
  }
}

/** Refuses a file whose buffers lie outside it. It goes without such images, and returns their names. */
function keepInside(parser: GLTFParser): string[] {
  const { buffers = [], images = [] } = parser.json as Record<string, { uri?: string }[] | undefined>;
  const isOutside = ({ uri }: { uri?: string }) => uri !== undefined && !String(uri).startsWith("data:");
  const buffer = buffers.find(isOutside);
  if (buffer) {
    throw new Error(`it needs another file, ${buffer.uri}. Export it as one GLB`);
  }
  const load = parser.loadTextureImage.bind(parser);
  // Null is what the parser itself gives for an image that fails, though its types do not say so.
  parser.loadTextureImage = async (texture, image, loader) => (isOutside(images[image]) ? (null as never) : load(texture, image, loader));
  return images.filter(isOutside).map(({ uri }) => String(uri));
}

/** `missing` names the textures that it goes without. Throws an error that says why, for a file that cannot be used. */
export async function readModel(file: File, renderer: WebGLRenderer): Promise<{ model: Object3D; missing: string[] }> {
  const bytes = await file.arrayBuffer();
  checkContainer(bytes);
  let missing: string[] = [];
  const [draco, ktx2] = [new DRACOLoader(), new KTX2Loader().detectSupport(renderer)];
  try {
    const loader = new GLTFLoader().setDRACOLoader(draco).setKTX2Loader(ktx2).setMeshoptDecoder(MeshoptDecoder);
    loader.register((parser) => ({ name: "keep_inside", beforeRoot: async () => void (missing = keepInside(parser)) }));
    const { scene } = await loader.parseAsync(bytes, "");
    if (!scene?.getObjectByProperty("isMesh", true)) {
      throw new Error("it has no meshes");
    }
    return { model: shadowed(scene), missing };
  } finally {
    draco.dispose();
    ktx2.dispose();
  }
}

/** Frees what the GPU holds of a model. It can still be drawn again. */
export function unload(model: Object3D): void {
  model.traverse((part) => {
    if (part instanceof Mesh) {
      part.geometry.dispose();
      texturesOf(part).forEach((texture) => texture.dispose());
    }
  });
}

/** Downloads them as they lie, each as a node named piece_N. */
export async function savePieces(pieces: readonly Mesh[]): Promise<void> {
  const group = new Group();
  pieces.forEach((piece, i) => group.add(Object.assign(piece.clone(), { name: `piece_${i}` })));
  group.children.forEach((piece) => piece.scale.setScalar(1));
  const bytes = (await new GLTFExporter().parseAsync(group, { binary: true })) as ArrayBuffer;
  const link = Object.assign(document.createElement("a"), { download: "pieces.glb", href: URL.createObjectURL(new Blob([bytes])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href));
}
