// Unpacks the WebAssembly and the assets that are in the page, and starts the `page` crate.
// `page_build` puts wasm-bindgen's own script before this one.

/**
 * Returns what one of the page's data blocks holds, in base64 and gzip.
 * @param {string} id
 * @returns {Response}
 */
function unpack(id) {
  const packed = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < packed.length; index++) {
    bytes[index] = packed.charCodeAt(index);
  }
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * Says that the page has stopped. After a panic, or with its memory used up, Rust cannot.
 * @param {unknown} cause
 * @returns {void}
 */
function showFailure(cause) {
  document.getElementById("failure-cause")?.replaceChildren(String(cause));
  document.getElementById("failure")?.removeAttribute("hidden");
}

/** @returns {Promise<void>} */
async function startPage() {
  const [wasm, assets] = await Promise.all([
    unpack("zappy-wasm").arrayBuffer(),
    unpack("zappy-assets").text(),
  ]);
  await wasm_bindgen({ module_or_path: wasm });
  await wasm_bindgen.start(assets);
}

addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) {
    showFailure(event.error);
  }
});
startPage().catch(showFailure);
