// `cargo xtask site` writes engine.js, which calls bindings/wasm.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export class Languages {
  beginFile(size: number): void;
  write(bytes: Uint8Array): void;
  endLanguage(): void;
  supply(): void;
}

export function answer(route: string, body: string): string;

export function englishFit(text: string): number;
