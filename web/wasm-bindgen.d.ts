// What wasm-bindgen's script declares for the `page` crate.

/** Compiles and starts the WebAssembly. */
declare function wasm_bindgen(options: { module_or_path: BufferSource }): Promise<unknown>;

declare namespace wasm_bindgen {
  /** The function `start` of rust/page/src/lib.rs. */
  function start(assets: string): Promise<void>;
}
