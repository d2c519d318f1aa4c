//! The viewer in a browser: the same [`app::App`] as in the window, behind a second thin front.
//!
//! | Module | Its job |
//! |---|---|
//! | `page` | Runs each frame. Start reading there. |
//! | `driver` | Brings games from the page itself, from its server, or from a dropped file. |
//! | `board` | Draws the island and the drawings with WebGL2. |
//! | `hud` | Fills the panels of `web/page.html`. |
//! | `input` | Turns keys, the pointer and touches into commands. |
//!
//! `scripts/page.sh` builds this for WebAssembly. For any other target, the crate is empty.

#![cfg(target_family = "wasm")]

mod address;
mod board;
mod commands;
mod dom;
mod driver;
mod hud;
mod input;
mod page;
mod resources;
mod system;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use page::Page;
use resources::Resources;

/// Starts the page. `web/start.js` calls this with the JSON of a [`page_assets::Assets`].
#[wasm_bindgen]
pub async fn start(assets: String) -> Result<(), JsValue> {
    // A panic stops WebAssembly with no message of its own.
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
    }));
    let resources = Rc::new(Resources::load(&assets).await?);
    let page = Page::new(resources)?;
    run_frames(Rc::new(RefCell::new(page)));
    Ok(())
}

/// Runs a frame now, and another each time that the browser is about to paint.
fn run_frames(page: Rc<RefCell<Page>>) {
    page.borrow_mut().run_frame();
    let next_frame = Closure::once_into_js(move || run_frames(page));
    dom::window()
        .request_animation_frame(next_frame.unchecked_ref())
        .expect("a window takes requests for frames");
}

words::messages!("page");
