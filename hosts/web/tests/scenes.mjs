// three.js meshes that the tests share.
import assert from "node:assert/strict";
import * as three from "three";

export const near = (found, expected, slack = 0.02) => assert.ok(Math.abs(found - expected) < slack, `${found} is not ${expected}`);
export const block = (size, [x, y, z], userData = {}) => Object.assign(new three.Mesh(new three.BoxGeometry(...size)), { userData }).translateX(x).translateY(y).translateZ(z);
export const floor = () => block([40, 1, 40], [0, -0.5, 0]);
