//! Fills the places of `web/page.html` that are marked `{{name}}`.

use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

use crate::{Result, assets, files_in, read_text, theme};

/// Returns the whole page, for the project at `root` and the WebAssembly that cargo has built.
pub fn pack(root: &Path, wasm: &Path) -> Result<String> {
    let web = root.join("web");
    let mut bindings = Bindgen::new()
        .input_path(wasm)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let script = format!("{}\n{}", bindings.js(), read_text(&web.join("start.js"))?);

    let mut styles = String::new();
    for path in files_in(&web.join("styles"), "css")? {
        styles += &read_text(&path)?;
    }
    styles += &theme::css_variables(root, &styles)?;

    let assets = serde_json::to_vec(&assets::gather(root)?)?;
    let page = read_text(&web.join("page.html"))?
        .replace("{{icon}}", &assets::svg_url(&root.join("assets/icon.svg"))?)
        .replace(
            "{{script_hash}}",
            &BASE64_STANDARD.encode(Sha256::digest(&script)),
        )
        .replace("/* {{styles}} */", &styles)
        .replace("/* {{script}} */", &script)
        .replace("{{assets}}", &compressed(&assets)?)
        .replace("{{wasm}}", &compressed(&bindings.wasm_mut().emit_wasm())?);
    Ok(page)
}

/// Returns bytes in gzip and then in base64, both of which a browser can undo by itself.
fn compressed(bytes: &[u8]) -> Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}
