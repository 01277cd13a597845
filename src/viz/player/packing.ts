import type { PlayerScene } from './scene.js';

const ARRAYS = { Float32Array, Float64Array, Int16Array, Uint16Array, Uint32Array };

/** As JSON that is safe inside a script element, with each typed array's bytes in base 64. */
export const packScene = (scene: PlayerScene): string =>
  JSON.stringify(scene, (_, value) => {
    if (!ArrayBuffer.isView(value)) return value;
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    return {
      array: value.constructor.name,
      base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')),
    };
  }).replaceAll('<', '\\u003c');

export const unpackScene = (json: string): PlayerScene =>
  JSON.parse(json, (_, value) => {
    if (value?.base64 === undefined) return value;
    const { buffer } = Uint8Array.from(atob(value.base64), (character) => character.charCodeAt(0));
    return new ARRAYS[value.array as keyof typeof ARRAYS](buffer);
  });
