//! What is remembered between runs.
//!
//! This file holds the values. `json` reads and merges them as text.

mod json;

use std::ops::RangeInclusive;

use history::Direction;
use serde::{Deserialize, Serialize};
use words::{Language, Text};

use crate::{ChartKind, Setting, Tab};

const MOST_RECENT_SERVERS: usize = 3;
const INTERFACE_SCALES: RangeInclusive<f32> = 0.75..=2.0;
const INTERFACE_SCALE_STEP: f32 = 0.125;
/// How many presses take the volume from silent to full.
const VOLUME_STEPS: f32 = 10.0;

/// How much work goes into shading the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// Cheap shading, for machines without a GPU.
    Low,
    /// Shadows, anti-aliasing and glow.
    High,
}

/// The user's choices. Each field is a key of `settings.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The format of the file.
    pub version: u32,
    /// The chosen language. With `None`, it is that of the system or the browser.
    pub language: Option<Language>,
    /// The chosen quality. With `None`, it is picked to suit the renderer.
    pub quality: Option<Quality>,
    /// How much larger than its natural size the interface is drawn.
    pub interface_scale: f32,
    /// The loudness of sounds, from 0 to 1.
    pub volume: f32,
    /// Whether sounds are off, whatever the volume.
    pub muted: bool,
    /// Whether the sky runs through day and night.
    pub day_cycle: bool,
    /// Whether lines are drawn between the tiles, and rulers along the edges.
    pub grid: bool,
    /// Whether levels, head counts and amounts are written on the board.
    pub labels: bool,
    /// Whether players have their ids at any zoom, and not only from close by.
    pub ids: bool,
    /// Whether the minimap shows when part of the board is out of view.
    pub minimap: bool,
    /// Whether hops, sparks and camera glides are left out.
    pub reduced_motion: bool,
    /// The open tab of the side panel.
    pub tab: Option<Tab>,
    /// The chart that the charts tab shows.
    pub chart: ChartKind,
    /// The servers that were last watched, the latest first, each as `host:port`.
    pub recent_servers: Vec<String>,
    /// The keys that a later version wrote, which are kept for it.
    #[serde(flatten)]
    unknown: json::Object,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            language: None,
            quality: None,
            interface_scale: 1.0,
            volume: 0.6,
            muted: false,
            day_cycle: true,
            grid: true,
            labels: true,
            ids: false,
            minimap: true,
            reduced_motion: false,
            tab: None,
            chart: ChartKind::default(),
            recent_servers: Vec::new(),
            unknown: json::Object::new(),
        }
    }
}

impl Settings {
    /// Reads the text of a settings file. The error says what is wrong with it.
    pub fn from_json(text: &str) -> Result<Self, Text> {
        json::parse(text)
    }

    /// Returns these settings with the changes that turned `before` into `after`, and no others.
    pub fn with_changes(&self, before: &Self, after: &Self) -> serde_json::Result<Self> {
        json::merge(self, before, after)
    }

    /// Does what one button of the settings menu asks for.
    pub fn change(&mut self, setting: Setting) {
        match setting {
            Setting::Language(language) => self.language = language,
            Setting::Quality(quality) => self.quality = Some(quality),
            Setting::InterfaceScale(way) => {
                self.interface_scale += sign(way) * INTERFACE_SCALE_STEP;
            }
            Setting::Volume(way) => {
                // Rounding keeps the small errors of many steps from adding up.
                let steps = (self.volume * VOLUME_STEPS + sign(way)).round();
                self.volume = steps / VOLUME_STEPS;
                self.muted = false;
            }
            Setting::Muted => self.muted = !self.muted,
            Setting::DayCycle => self.day_cycle = !self.day_cycle,
            Setting::Grid => self.grid = !self.grid,
            Setting::Labels => self.labels = !self.labels,
            Setting::Ids => self.ids = !self.ids,
            Setting::Minimap => self.minimap = !self.minimap,
            Setting::ReducedMotion => self.reduced_motion = !self.reduced_motion,
        }
        self.keep_in_range();
    }

    /// Puts a server first among the recent ones.
    pub fn remember_server(&mut self, server: String) {
        self.recent_servers = put_first(&[server], &self.recent_servers);
    }

    fn keep_in_range(&mut self) {
        self.interface_scale = self
            .interface_scale
            .clamp(*INTERFACE_SCALES.start(), *INTERFACE_SCALES.end());
        self.volume = self.volume.clamp(0.0, 1.0);
    }
}

fn sign(way: Direction) -> f32 {
    match way {
        Direction::Back => -1.0,
        Direction::Forward => 1.0,
    }
}

/// Makes a list of recent servers that starts with `latest` and names no server twice.
fn put_first(latest: &[String], earlier: &[String]) -> Vec<String> {
    let mut servers = latest.to_vec();
    for server in earlier {
        if !servers.contains(server) {
            servers.push(server.clone());
        }
    }
    servers.truncate(MOST_RECENT_SERVERS);
    servers
}
