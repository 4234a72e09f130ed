// The sky with its clouds, and rings of far mountains.
import * as three from "three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";

export const HAZE = new three.Color(0xe9dfd6);
const ZENITH = new three.Color(0x4b88cf);
const CLOUD = new three.Color(0xfff6ea);
const CLOUD_SHADE = new three.Color(0xd9d2de);
const CLOUD_RISE = { low: 0.08, high: 0.8 }; // the sines of the elevations between which there are clouds
const RANGES = [
  { radius: 520, height: 115, color: 0xa3b0cc },
  { radius: 440, height: 70, color: 0x8497b6 },
  { radius: 360, height: 32, color: 0x6b869f },
];
const RANGE_FOOT = -25; // m, where a range fades into the haze
const RANGE_SIDES = 180;

const perlin = new ImprovedNoise();
const { smoothstep } = three.MathUtils;

/** From about -1 to 1. */
function noise(x: number, y: number, z: number): number {
  return perlin.noise(x, y, z) + 0.5 * perlin.noise(2.1 * x, 2.1 * y, z + 7) + 0.2 * perlin.noise(5 * x, 5 * y, z + 13);
}

/** A panorama that is `width` pixels round. */
export function skyTexture(width: number): three.Texture {
  const height = width / 2;
  const pixels = new Uint8Array(4 * width * height).fill(255);
  const [clear, color, cloud] = [new three.Color(), new three.Color(), new three.Color()];
  for (let row = 0; row < height; row++) {
    const elevation = Math.PI * ((row + 0.5) / height - 0.5);
    const rise = Math.max(0, Math.sin(elevation));
    const cover = smoothstep(rise, CLOUD_RISE.low, 2 * CLOUD_RISE.low) * (1 - smoothstep(rise, CLOUD_RISE.high / 2, CLOUD_RISE.high));
    // The clouds are a flat layer, so they crowd toward the horizon.
    const reach = (1.6 * Math.cos(elevation)) / (rise + 0.2);
    clear.lerpColors(HAZE, ZENITH, Math.min(1, 1.35 * Math.sqrt(rise)));
    for (let column = 0; column < width; column++) {
      const bearing = (2 * Math.PI * column) / width;
      const depth = cover && cover * noise(reach * Math.cos(bearing), reach * Math.sin(bearing), 0.5);
      cloud.lerpColors(CLOUD, CLOUD_SHADE, smoothstep(depth, 0.3, 0.7));
      const { r, g, b } = color.lerpColors(clear, cloud, smoothstep(depth, 0.14, 0.34));
      const at = 4 * (row * width + column);
      // A square root is near enough to sRGB's curve, and much faster.
      pixels[at] = 255 * Math.sqrt(r);
      pixels[at + 1] = 255 * Math.sqrt(g);
      pixels[at + 2] = 255 * Math.sqrt(b);
    }
  }
  const texture = new three.DataTexture(pixels, width, height);
  return Object.assign(texture, { mapping: three.EquirectangularReflectionMapping, colorSpace: three.SRGBColorSpace, magFilter: three.LinearFilter, needsUpdate: true });
}

/** Keep it round the camera. It is drawn behind all else. */
export function mountains(): three.Object3D {
  const material = new three.MeshBasicMaterial({ vertexColors: true, transparent: true, fog: false, toneMapped: false, side: three.BackSide, depthWrite: false });
  const ranges = RANGES.map(({ radius, height, color }, index) => {
    const geometry = new three.CylinderGeometry(radius, radius, 1, RANGE_SIDES, 1, true);
    const { position } = geometry.attributes;
    const colors = new three.BufferAttribute(new Float32Array(4 * position.count), 4);
    const { r, g, b } = new three.Color(color);
    for (let i = 0; i < position.count; i++) {
      const isPeak = position.getY(i) > 0;
      const ridge = 1 - Math.abs(noise((2.5 * position.getX(i)) / radius, (2.5 * position.getZ(i)) / radius, index + 0.3));
      position.setY(i, isPeak ? height * ridge ** 2 : RANGE_FOOT);
      colors.setXYZW(i, r, g, b, isPeak ? 0.6 + 0.4 * ridge ** 2 : 0);
    }
    return Object.assign(new three.Mesh(geometry.setAttribute("color", colors), material), { renderOrder: index - RANGES.length });
  });
  return new three.Group().add(...ranges);
}
