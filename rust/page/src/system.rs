//! Does what the app asks of a window: sounds, the clipboard, files, full screen and the settings.

use std::cell::Cell;
use std::rc::Rc;

use app::{App, Command, Settings, Sound, WindowRequest};
use js_sys::{Array, Promise, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, BlobPropertyBag, Event, HtmlAnchorElement, HtmlAudioElement, HtmlInputElement, Storage,
    Url,
};
use words::{Language, tr};

use crate::driver::Driver;
use crate::resources::Resources;
use crate::{commands, dom};

/// The name under which the browser keeps the settings.
const SETTINGS_KEY: &str = "zappy_gui.settings";

/// How long the browser is given to begin saving a copy.
const SAVING_MILLIS: u32 = 60_000;

/// The browser, in the part of a window.
pub struct System {
    resources: Rc<Resources>,
    /// Whether the app wanted the whole screen in the last frame.
    was_fullscreen: bool,
    /// Whether the page has stopped filling the screen since the last frame.
    has_left_fullscreen: Rc<Cell<bool>>,
}

impl System {
    /// Begins to listen to the browser.
    pub fn new(resources: Rc<Resources>) -> Self {
        let has_left_fullscreen = Rc::<Cell<bool>>::default();
        let on_change = Rc::clone(&has_left_fullscreen);
        dom::listen(&dom::document(), "fullscreenchange", move |_: &Event| {
            on_change.set(dom::document().fullscreen_element().is_none());
        });
        Self {
            resources,
            was_fullscreen: false,
            has_left_fullscreen,
        }
    }

    /// Returns the first of the languages that the browser's user prefers which is on offer.
    pub fn language() -> Language {
        let locales = dom::window().navigator().languages();
        Language::preferred_among(locales.iter().filter_map(|locale| locale.as_string()))
    }

    /// Returns the settings that the browser has kept, or else those that suit its user.
    pub fn load_settings() -> Settings {
        if let Some(storage) = storage()
            && let Ok(Some(json)) = storage.get_item(SETTINGS_KEY)
            && let Ok(settings) = Settings::from_json(&json)
        {
            return settings;
        }
        let query = dom::window().match_media("(prefers-reduced-motion: reduce)");
        let mut settings = Settings::default();
        settings.reduced_motion = query.ok().flatten().is_some_and(|query| query.matches());
        settings
    }

    /// Has the browser keep the settings for the next visit.
    pub fn save_settings(settings: &Settings) {
        if let Some(storage) = storage()
            && let Ok(json) = serde_json::to_string(settings)
        {
            // A browser that keeps nothing has been told so by its user.
            let _ = storage.set_item(SETTINGS_KEY, &json);
        }
    }

    /// Does one thing that the app asks for.
    pub fn carry_out(&self, request: WindowRequest, app: &App, driver: &Driver) {
        match request {
            WindowRequest::ChooseFile => dom::by_id("file").click(),
            WindowRequest::ChooseCopyPath(name) => {
                if let Some(bytes) = driver.bytes_of_shown_game(app) {
                    download(&name, &bytes);
                }
            }
            WindowRequest::FocusSearch => {
                let search: HtmlInputElement = dom::by_id("search").unchecked_into();
                // A field that cannot take the focus leaves it where it is.
                let _ = search.focus();
                search.select();
            }
            WindowRequest::Copy(text) => copy(&text),
            WindowRequest::Play(sound) => self.play(sound, app.settings().volume),
            // The others are about scripts and the window's own frame, and a page has neither.
            _ => {}
        }
    }

    /// Fills the screen while the app wants that. A browser may refuse, and the page works all the same.
    pub fn follow_fullscreen(&mut self, app: &App) {
        // The browser keeps the Esc that leaves full screen to itself.
        if self.has_left_fullscreen.take() && app.is_presenting() {
            commands::send(Command::Present);
        }
        if self.was_fullscreen == app.is_fullscreen() {
            return;
        }
        self.was_fullscreen = app.is_fullscreen();
        let document = dom::document();
        if !app.is_fullscreen() {
            if document.fullscreen_element().is_some() {
                document.exit_fullscreen();
            }
        } else if let Some(root) = document.document_element() {
            let _ = root.request_fullscreen();
        }
    }

    fn play(&self, sound: Sound, volume: f32) {
        let name = match sound {
            Sound::Hatch => "hatch",
            Sound::Death => "death",
            Sound::RitualFailed => "ritual_failed",
            Sound::LevelUp => "level_up",
            Sound::Win => "win",
        };
        let Ok(audio) = HtmlAudioElement::new_with_src(&self.resources.assets.sounds[name]) else {
            return;
        };
        // Squaring makes the steps of the volume sound about even.
        audio.set_volume(volume.powi(2).into());
        if let Ok(playing) = audio.play() {
            // A browser keeps a page silent until its user has touched it.
            allow_to_fail(playing);
        }
    }
}

/// Returns an address from which the browser can read some bytes, until it is revoked.
pub fn blob_url(bytes: &Uint8Array, media_type: &str) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let blob = Blob::new_with_u8_array_sequence_and_options(&Array::of1(bytes), &options)?;
    Url::create_object_url_with_blob(&blob)
}

/// Frees the bytes behind a [`blob_url`].
pub fn revoke_url(url: &str) {
    // This fails only for a text that is no address at all.
    let _ = Url::revoke_object_url(url);
}

fn storage() -> Option<Storage> {
    dom::window().local_storage().ok()?
}

fn allow_to_fail(promise: Promise) {
    spawn_local(async {
        let _ = JsFuture::from(promise).await;
    });
}

fn download(name: &str, bytes: &Uint8Array) {
    let Ok(url) = blob_url(bytes, "application/octet-stream") else {
        commands::send(Command::Notify(tr!("no-room-for-copy")));
        return;
    };
    let link: HtmlAnchorElement = dom::create("a");
    link.set_href(&url);
    link.set_download(name);
    link.click();
    gloo_timers::callback::Timeout::new(SAVING_MILLIS, move || revoke_url(&url)).forget();
}

fn copy(text: &str) {
    let navigator = dom::window().navigator();
    // A page that is served over plain HTTP by another machine is given no clipboard.
    if Reflect::has(&navigator, &"clipboard".into()) == Ok(true) {
        allow_to_fail(navigator.clipboard().write_text(text));
    } else {
        commands::send(Command::Notify(tr!("select-to-copy")));
    }
}
