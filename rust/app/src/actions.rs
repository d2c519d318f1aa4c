//! The commands that have a name. Buttons in scenes and the InputMap's actions both go by these names.

use analysis::Topic;
use geometry::{BoardShape, Heat};
use history::Direction::{Back, Forward};
use history::Transport;
use server::Steering;
use words::{Language, tr};
use world::Resource;

use crate::{CameraMove, ChartKind, Command, DeletionScope, MESSAGES, Menu, Quality, Setting, Tab};

/// How many times nearer one press of a zoom key brings the camera.
const ZOOM_STEP: f32 = 1.3;

/// A command that a key, a button or a script can ask for by name.
#[derive(Debug)]
pub struct Action {
    /// The name that scenes, the InputMap and `run_action` use.
    pub name: &'static str,
    /// The command that it sends.
    pub command: Command,
}

/// Actions that the list of keys shows under one heading.
#[derive(Debug)]
pub struct ActionGroup {
    /// Returns the heading.
    pub title: fn() -> String,
    /// The actions under the heading.
    pub actions: &'static [Action],
}

impl Action {
    /// Returns what its tooltip and the list of keys say, from `rust/words/en/actions.ftl`.
    ///
    /// It is empty where a button's own text says enough.
    pub fn does(&self) -> String {
        let id = format!("action-{}", self.name);
        if !MESSAGES.has(&id) {
            return String::new();
        }
        MESSAGES.say(&id, &[])
    }

    /// Finds the action that has this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        ACTIONS
            .iter()
            .flat_map(|group| group.actions)
            .find(|action| action.name == name)
    }
}

const fn action(name: &'static str, command: Command) -> Action {
    Action { name, command }
}

const fn transport(name: &'static str, transport: Transport) -> Action {
    action(name, Command::Transport(transport))
}

const fn setting(name: &'static str, setting: Setting) -> Action {
    action(name, Command::Set(setting))
}

const fn heat(name: &'static str, resource: Resource) -> Action {
    action(name, Command::Heat(Some(Heat::Resource(resource))))
}

/// Every action, in the groups and the order in which the list of keys shows them.
#[rustfmt::skip]
pub static ACTIONS: &[ActionGroup] = &[
    ActionGroup { title: || tr!("keys-time"), actions: &[
        transport("play_pause", Transport::TogglePause),
        transport("play_back", Transport::Play(Back)),
        transport("play_forward", Transport::Play(Forward)),
        transport("slower", Transport::StepSpeed(Back)),
        transport("faster", Transport::StepSpeed(Forward)),
        transport("normal_speed", Transport::Speed(1.0)),
        transport("skip_back", Transport::Skip(-5.0)),
        transport("skip_forward", Transport::Skip(5.0)),
        transport("action_back", Transport::StepAction(Back)),
        transport("action_forward", Transport::StepAction(Forward)),
        transport("event_back", Transport::StepEvent(Back)),
        transport("event_forward", Transport::StepEvent(Forward)),
        transport("marker_back", Transport::Marker(Back)),
        transport("marker_forward", Transport::Marker(Forward)),
        transport("to_start", Transport::Start),
        transport("to_end", Transport::End),
        transport("loop", Transport::Loop),
        action("previous_game", Command::StepGame(Back)),
        action("next_game", Command::StepGame(Forward)),
        action("watch_new_game", Command::WatchNewGame),
        action("replay", Command::Replay),
    ] },
    ActionGroup { title: || tr!("keys-board"), actions: &[
        action("zoom_in", Command::Camera(CameraMove::Zoom { factor: ZOOM_STEP, pointer: None })),
        action("zoom_out", Command::Camera(CameraMove::Zoom { factor: 1.0 / ZOOM_STEP, pointer: None })),
        action("frame", Command::Camera(CameraMove::Frame)),
        action("next_player", Command::StepPlayer(Forward)),
        action("previous_player", Command::StepPlayer(Back)),
        action("follow", Command::Follow),
        action("ride", Command::Ride),
        action("repeat_map", Command::Shape(BoardShape::Repeated)),
        action("torus", Command::Shape(BoardShape::Torus)),
        action("next_shape", Command::StepShape),
        action("select_aimed", Command::PickAimed),
        action("deselect", Command::Select(None)),
        setting("grid", Setting::Grid),
        setting("labels", Setting::Labels),
        setting("ids", Setting::Ids),
        setting("minimap", Setting::Minimap),
        action("heat_off", Command::Heat(None)),
        action("heat_visits", Command::Heat(Some(Heat::Visits))),
        action("heat_deaths", Command::Heat(Some(Heat::Deaths))),
        heat("heat_food", Resource::Food),
        heat("heat_linemate", Resource::Linemate),
        heat("heat_deraumere", Resource::Deraumere),
        heat("heat_sibur", Resource::Sibur),
        heat("heat_mendiane", Resource::Mendiane),
        heat("heat_phiras", Resource::Phiras),
        heat("heat_thystame", Resource::Thystame),
    ] },
    ActionGroup { title: || tr!("keys-panels"), actions: &[
        action("tab_inspect", Command::Tab(Tab::Inspect)),
        action("tab_log", Command::Tab(Tab::Log)),
        action("search", Command::Search),
        action("tab_charts", Command::Tab(Tab::Charts)),
        action("tab_server", Command::Tab(Tab::Server)),
action("tab_bots", Command::Tab(Tab::Bots)),
        action("chart_levels", Command::Chart(ChartKind::Levels)),
        action("chart_players", Command::Chart(ChartKind::Players)),
        action("chart_food", Command::Chart(ChartKind::Food)),
        action("chart_ground", Command::Chart(ChartKind::Ground)),
        action("log_lives", Command::LogTopic(Topic::Lives)),
        action("log_items", Command::LogTopic(Topic::Items)),
        action("log_eggs", Command::LogTopic(Topic::Eggs)),
        action("log_ejects", Command::LogTopic(Topic::Ejects)),
        action("log_rituals", Command::LogTopic(Topic::Rituals)),
        action("log_messages", Command::LogTopic(Topic::Messages)),
        action("log_raw", Command::LogRaw),
        action("log_selection", Command::LogSelection),
        action("halve_time_unit", Command::StepTimeUnit(Back)),
        action("double_time_unit", Command::StepTimeUnit(Forward)),
    ] },
    ActionGroup { title: || tr!("keys-window"), actions: &[
        action("back", Command::Back),
        action("help", Command::Menu(Menu::Help)),
        action("list_gamepad", Command::ListGamepad),
        action("present", Command::Present),
        action("fullscreen", Command::Fullscreen),
        action("game_keys", Command::ToggleGameKeys),
        setting("mute", Setting::Muted),
        action("open_file", Command::ChooseFile),
        action("save_copy", Command::SaveCopy),
        action("share", Command::Share),
        action("quit", Command::Quit),
        action("settings", Command::Menu(Menu::Settings)),
        action("leave", Command::Leave),
        action("demo", Command::Demo(launch::Demo::DEFAULT)),
        action("dismiss_end", Command::DismissEnd),
        action("open_recording", Command::OpenRecording),
        action("delete_recording", Command::DeleteRecording),
        action("propose_deleting_picked", Command::ProposeDeletion(DeletionScope::Picked)),
        action("propose_deleting_old", Command::ProposeDeletion(DeletionScope::Old)),
        action("propose_deleting_all", Command::ProposeDeletion(DeletionScope::All)),
        action("confirm_deletion", Command::ConfirmDeletion),
        action("cancel_deletion", Command::CancelDeletion),
        setting("language_system", Setting::Language(None)),
        setting("language_english", Setting::Language(Some(Language::English))),
        setting("language_french", Setting::Language(Some(Language::French))),
        setting("quality_low", Setting::Quality(Quality::Low)),
        setting("quality_high", Setting::Quality(Quality::High)),
        setting("interface_smaller", Setting::InterfaceScale(Back)),
        setting("interface_larger", Setting::InterfaceScale(Forward)),
        setting("volume_down", Setting::Volume(Back)),
        setting("volume_up", Setting::Volume(Forward)),
        setting("day_cycle", Setting::DayCycle),
        setting("reduced_motion", Setting::ReducedMotion),
    ] },
    ActionGroup { title: || tr!("keys-play"), actions: &[
        action("pause_game", Command::Steer(Steering::TogglePause)),
        action("step_game", Command::Steer(Steering::Step)),
        action("stop_on_failed_ritual", Command::Steer(Steering::ToggleStopOnFailedRitual)),
        action("stop_on_death", Command::Steer(Steering::ToggleStopOnDeath)),
    ] },
];
