// @ts-check
// Prints the Khronos validator's errors for each GLB file that is named, and fails if there is one.
const fs = require('fs');
const validator = require('gltf-validator');

const ERROR = 0;

/** @param {string} path */
async function validate(path) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
    for (const message of report.issues.messages) {
        if (message.severity === ERROR) {
            console.error(`${path}: ${message.pointer}: ${message.message}`);
        }
    }
    if (report.issues.numErrors > 0) {
        process.exitCode = 1;
    }
}

process.argv.slice(2).forEach(validate);
