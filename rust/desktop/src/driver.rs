//! Carries out the app's requests, and gathers what there is to report.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use app::{CopyOf, Settings, SystemReport, SystemRequest};
use launch::{Launch, Source};
use overlay::Templates;
use sources::{Background, Original};
use words::{Text, text};

use crate::deletion::Deletion;
use crate::originals::Originals;
use crate::recordings::RecordingScan;
use crate::running_source::RunningSource;
use crate::settings_file::SettingsFile;
use crate::sharing;
use crate::web_page::WebPage;
use crate::{Folders, HeadStart};

/// How a [`Driver`] behaves. The default keeps nothing on the disk.
#[derive(Clone, Debug, Default)]
pub struct DriverOptions {
    /// Where settings and recordings are kept.
    pub folders: Folders,
    /// Whether to send a server nothing after the first requests.
    pub is_passive: bool,
    /// Where bots may send drawings.
    pub overlay_port: Option<SocketAddr>,
    /// Where bots may connect, to be passed on to the server that is watched.
    pub tap: Option<SocketAddr>,
    /// The templates file. It is read each time that a source starts.
    pub templates: Option<PathBuf>,
    /// Whether opening a file waits until it is all read. A render needs that; a window must not.
    pub waits_for_files: bool,
    /// The last line of a Zappy game's file that will be shown. Reading stops soon after it.
    pub last_line: Option<u64>,
    /// Whether files are read without judging the server. A render shows no findings.
    pub skips_checks: bool,
    /// Where to show the games on a web page as well.
    pub web: Option<launch::Web>,
    /// The web page to serve and to share games in, if not the one that is built in.
    pub page: Option<web::Page>,
    /// The folder that the start menu lists with its standings, in place of the user's recordings.
    pub opened_folder: Option<PathBuf>,
}

impl DriverOptions {
    /// Returns the options that a launch asks for. They name no folders.
    pub fn of_launch(launch: &Launch) -> Self {
        Self {
            folders: Folders::default(),
            is_passive: launch.passive,
            overlay_port: launch.overlay_port,
            tap: launch.tap,
            templates: launch.templates.clone().map(Into::into),
            waits_for_files: launch.render.is_some(),
            last_line: launch
                .render
                .as_ref()
                .and_then(|render| render.subject.last_line()),
            skips_checks: launch.render.is_some(),
            web: launch.web.clone(),
            page: None,
            opened_folder: launch.folder.clone().map(Into::into),
        }
    }

    fn page(&self) -> Result<web::Page, web::WebError> {
        match &self.page {
            Some(page) => Ok(page.clone()),
            None => web::Page::load(),
        }
    }

    /// Reads the templates file, if there is one. The error is for the user to read.
    pub(crate) fn read_templates(&self) -> Result<Templates, Text> {
        let Some(path) = &self.templates else {
            return Ok(Templates::default());
        };
        files::read_templates(path).map_err(|error| Text::of(error).about(path.display()))
    }
}

/// The app's link to the operating system. Unless told to wait for files, it never holds up a frame.
///
/// Dropping it waits until every recording and copy is finished.
#[derive(Debug, Default)]
pub struct Driver {
    options: DriverOptions,
    source: Option<RunningSource>,
    head_start: Option<HeadStart>,
    web_page: Option<WebPage>,
    originals: Originals,
    /// It is `None` where settings are not kept, or cannot be.
    settings_file: Option<SettingsFile>,
    is_listing_wanted: bool,
    recording_scan: Option<RecordingScan>,
    deletions: Vec<Deletion>,
    /// Saves copies, and drops what is slow to drop.
    background: Background,
    reports: Vec<SystemReport>,
}

impl Driver {
    /// Makes a driver with no source, and starts to serve the web page if the options ask for it.
    pub fn new(options: DriverOptions) -> Self {
        let mut driver = Self::default();
        if let Some(web) = &options.web {
            match options.page().and_then(|page| WebPage::serve(web, page)) {
                Ok(page) => driver.web_page = Some(page),
                Err(error) => driver.notify(text!("web-not-served", error = error.to_string())),
            }
        }
        driver.options = options;
        driver
    }

    /// Takes over a file that is being read already. It is used if that file is the first source to start.
    pub fn take_over(&mut self, head_start: HeadStart) {
        self.head_start = Some(head_start);
    }

    /// Reads the user's settings. If that fails, it returns the defaults and reports why.
    pub fn load_settings(&mut self) -> Settings {
        let Some(folder) = &self.options.folders.config else {
            return Settings::default();
        };
        let mut file = SettingsFile::new(folder.join("settings.json"));
        match file.load() {
            Ok(settings) => {
                self.settings_file = Some(file);
                settings
            }
            Err(broken) => {
                // Saving over a file that could not be moved aside would lose what it holds.
                if broken.is_set_aside {
                    self.settings_file = Some(file);
                }
                self.notify(broken.message);
                Settings::default()
            }
        }
    }

    /// Does what the app asks, or starts a thread that will.
    pub fn carry_out(&mut self, request: SystemRequest) {
        match request {
            SystemRequest::Start(source) => self.start(source),
            SystemRequest::Stop => self.stop(),
            SystemRequest::SetTimeUnit(time_unit) => {
                if let Some(source) = &self.source {
                    source.set_time_unit(time_unit);
                }
            }
            SystemRequest::Steer(steering) => {
                if let Some(source) = &self.source {
                    source.steer(steering);
                }
            }
            SystemRequest::FocusOn(area) => {
                if let Some(link) = self.source.as_ref().and_then(RunningSource::link) {
                    link.focus(area);
                }
            }
            SystemRequest::SendInput(input) => {
                if let Some(source) = &self.source {
                    source.send_input(input);
                }
            }
            SystemRequest::SaveSettings(settings) => self.save_settings(&settings),
            SystemRequest::ListRecordings => self.is_listing_wanted = true,
            SystemRequest::DeleteRecordings(paths) => self.deletions.push(Deletion::start(paths)),
            SystemRequest::SaveCopy { of, to } => self.save_copy(&of, to),
            SystemRequest::SavePage { of, to } => self.save_page(&of, to),
            SystemRequest::Free(history) => self.background.discard(history),
        }
    }

    /// Returns all that has happened since the last call, in order. Call it once a frame.
    pub fn take_reports(&mut self) -> Vec<SystemReport> {
        self.poll_source();
        self.originals.report_failed_recordings(&mut self.reports);
        self.poll_copies();
        self.poll_deletions();
        self.poll_recordings();
        std::mem::take(&mut self.reports)
    }

    fn notify(&mut self, text: Text) {
        self.reports.push(SystemReport::Notice(text));
    }

    fn start(&mut self, source: Source) {
        self.stop();
        let started = match self.head_start.take() {
            Some(head_start) if head_start.source == source => Ok(head_start.running),
            _ => {
                let live_games = self.web_page.as_ref().map(|page| &page.games);
                RunningSource::start(source, &self.options, live_games)
            }
        };
        match started {
            Ok(mut running) => {
                if self.options.waits_for_files {
                    running.finish_reading();
                }
                self.source = Some(running);
            }
            Err(cause) => self.reports.push(SystemReport::StartFailed(cause)),
        }
    }

    fn stop(&mut self) {
        // A failure that has not been reported yet would be taken for the next source's.
        self.reports
            .retain(|report| !matches!(report, SystemReport::StartFailed(_)));
        if let Some(mut source) = self.source.take() {
            // The next source may need those ports at once.
            source.close_ports();
            self.background.discard(source);
        }
    }

    fn poll_source(&mut self) {
        let Some(source) = &mut self.source else {
            return;
        };
        let reports = source.take_reports(&mut self.originals);
        if let Some(page) = &self.web_page {
            page.hear(&reports);
        }
        if reports
            .iter()
            .any(|report| matches!(report, SystemReport::GameBegan(_)))
        {
            // The start menu is gone, and the game needs the processor more than its list does.
            self.is_listing_wanted = false;
            self.recording_scan = None;
        }
        self.reports.extend(reports);
    }

    fn save_settings(&mut self, settings: &Settings) {
        if let Some(file) = &mut self.settings_file
            && let Err(error) = file.save(settings)
        {
            // It is said once, and not again at every click.
            self.settings_file = None;
            self.notify(text!("settings-not-saved", error = error.to_string()));
        }
    }

    fn poll_deletions(&mut self) {
        for deletion in self
            .deletions
            .extract_if(.., |deletion| deletion.is_finished())
        {
            self.reports.extend(deletion.finish());
            // The standings must be worked out again without those games.
            self.is_listing_wanted |= self.options.opened_folder.is_some();
        }
    }

    fn save_copy(&mut self, of: &CopyOf, to: PathBuf) {
        if let Some(original) = self.original_to_save(of, &to) {
            self.background.save(to, move |to| original.save_copy(to));
        }
    }

    fn save_page(&mut self, of: &CopyOf, to: PathBuf) {
        let game = match of {
            CopyOf::Game(history) => Some(history.start.number),
            CopyOf::Recording(_) => None,
        };
        if let Some(original) = self.original_to_save(of, &to) {
            let options = self.options.clone();
            self.background.save(to, move |to| {
                let page = options.page().map_err(std::io::Error::other)?;
                let templates = options.read_templates().map_err(std::io::Error::other)?;
                sharing::save_page(&page, &original, game, &templates, to)
            });
        }
    }

    /// Returns where a game is kept, or else tells the user that it cannot be saved.
    fn original_to_save(&mut self, of: &CopyOf, to: &Path) -> Option<Original> {
        let original = match of {
            CopyOf::Game(history) => self.originals.of(history),
            CopyOf::Recording(path) => Some(Original::of_file(path.clone())),
        };
        if original.is_none() {
            self.notify_not_saved(to, text!("game-not-held"));
        }
        original
    }

    fn poll_copies(&mut self) {
        while let Some(report) = self.background.take_save_report() {
            match report.outcome {
                Ok(path) => self.notify(text!("saved", file = path.display().to_string())),
                Err(error) => self.notify_not_saved(&report.chosen, Text::of(error)),
            }
        }
    }

    fn notify_not_saved(&mut self, path: &Path, cause: Text) {
        self.notify(text!(
            "not-saved",
            file = path.display().to_string(),
            cause = cause.as_str()
        ));
    }

    fn poll_recordings(&mut self) {
        // The recording of a game that has just been left is listed only once it is finished.
        if self.is_listing_wanted && !self.background.is_discarding() {
            self.is_listing_wanted = false;
            self.recording_scan = match &self.options.opened_folder {
                Some(folder) => Some(RecordingScan::with_standings(folder.clone())),
                None => self
                    .options
                    .folders
                    .recordings
                    .clone()
                    .map(RecordingScan::start),
            };
        }
        if let Some(scan) = &self.recording_scan {
            self.reports.extend(scan.take_reports());
        }
    }
}
