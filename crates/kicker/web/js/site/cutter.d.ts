// `cargo xtask site` writes cutter.js, which calls bindings/wasm-picture.

export default function start(options: { module_or_path: BufferSource }): Promise<unknown>;

export function rivals(file: Uint8Array, crop: Float32Array): string;
