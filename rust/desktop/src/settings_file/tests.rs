use app::Setting;

use super::*;

/// What one window holds.
struct Window {
    file: SettingsFile,
    settings: Settings,
}

/// A settings file in a folder that is removed afterwards.
struct SharedFile {
    path: PathBuf,
    _folder: tempfile::TempDir,
}

impl SharedFile {
    fn holding(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        std::fs::write(&path, text).unwrap();
        Self {
            path,
            _folder: folder,
        }
    }

    fn open(&self) -> Window {
        let mut file = SettingsFile::new(self.path.clone());
        let settings = file.load().unwrap();
        Window { file, settings }
    }

    fn load(&self) -> Settings {
        self.open().settings
    }

    fn change(&self, window: &mut Window, setting: Setting) {
        window.settings.change(setting);
        window.file.save(&window.settings).unwrap();
    }

    fn watch(&self, window: &mut Window, server: &str) {
        window.settings.remember_server(server.to_owned());
        window.file.save(&window.settings).unwrap();
    }

    fn text(&self) -> String {
        std::fs::read_to_string(&self.path).unwrap()
    }
}

#[test]
fn a_window_writes_only_what_it_changed_since_its_last_save() {
    let file = SharedFile::holding(r#"{"volume": 0.3}"#);
    let mut first = file.open();
    let mut second = file.open();
    file.change(&mut first, Setting::Grid);
    file.change(&mut second, Setting::Muted);
    assert!(!file.load().grid && file.load().muted);

    file.change(&mut file.open(), Setting::Grid);
    file.change(&mut first, Setting::Labels);
    let stored = file.load();
    assert!(stored.grid && stored.muted && !stored.labels);
    assert!(file.text().contains(r#""volume": 0.3,"#));
}

#[test]
fn keys_that_a_later_version_adds_meanwhile_are_kept() {
    let file = SharedFile::holding(r#"{"theme": "dark"}"#);
    let mut window = file.open();
    std::fs::write(&file.path, r#"{"theme": "light", "font": "serif"}"#).unwrap();
    file.change(&mut window, Setting::Grid);
    assert!(file.text().contains("light") && file.text().contains("serif"));
}

#[test]
fn recent_servers_of_two_windows_are_merged_in_the_order_of_use() {
    let file = SharedFile::holding(r#"{"recent_servers": ["old:1", "older:1"]}"#);
    let mut first = file.open();
    let mut second = file.open();
    file.watch(&mut first, "a:1");
    file.watch(&mut second, "b:1");
    assert_eq!(file.load().recent_servers, ["b:1", "a:1", "old:1"]);
    file.watch(&mut first, "older:1");
    file.change(&mut second, Setting::Grid);
    assert_eq!(file.load().recent_servers, ["older:1", "b:1", "a:1"]);
}

#[test]
fn windows_that_save_at_the_same_moment_lose_nothing() {
    let file = SharedFile::holding("{}");
    let switches = [Setting::Grid, Setting::Labels, Setting::Minimap];
    std::thread::scope(|scope| {
        for setting in switches {
            let mut window = file.open();
            let file = &file;
            scope.spawn(move || {
                for _ in 0..41 {
                    file.change(&mut window, setting);
                    let stored = file.load();
                    match setting {
                        Setting::Grid => assert_eq!(stored.grid, window.settings.grid),
                        Setting::Labels => assert_eq!(stored.labels, window.settings.labels),
                        _ => assert_eq!(stored.minimap, window.settings.minimap),
                    }
                }
            });
        }
    });
}

#[test]
fn a_file_that_breaks_meanwhile_is_not_overwritten() {
    let file = SharedFile::holding("{}");
    let mut window = file.open();
    std::fs::write(&file.path, r#"{"grid": fal"#).unwrap();
    window.settings.change(Setting::Muted);
    let error = window.file.save(&window.settings).unwrap_err();
    assert!(error.to_string().contains("not JSON"));
    assert_eq!(file.text(), r#"{"grid": fal"#);
}

#[test]
fn errors_name_the_key_and_what_it_may_hold() {
    let cases = [
        ("3", "it must be a JSON object"),
        (r#"{"version": -1}"#, r#""version" must be a whole number"#),
        (r#"{"volume": "loud"}"#, r#""volume" must be a number"#),
        (r#"{"grid": 1}"#, r#""grid" must be true or false"#),
        (r#"{"quality": 2}"#, r#""quality" must be "low", "high""#),
        (r#"{"recent_servers": [1]}"#, "must be a list"),
    ];
    for (text, expected) in cases {
        let file = SharedFile::holding(text);
        let broken = SettingsFile::new(file.path.clone()).load().unwrap_err();
        assert!(broken.message.contains(expected), "{}", broken.message);
    }
}
