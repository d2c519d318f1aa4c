//! The commands that have a name. Buttons in scenes and the InputMap's actions both go by these names.

use analysis::Topic;
use geometry::Heat;
use history::Direction::{Back, Forward};
use history::Transport;
use server::Steering;
use world::Resource;

use crate::{CameraMove, ChartKind, Command, Menu, Quality, Setting, Tab};

/// How many times nearer one press of a zoom key brings the camera.
const ZOOM_STEP: f32 = 1.3;

/// A command that a key, a button or a script can ask for by name.
#[derive(Debug)]
pub struct Action {
    /// The name that scenes, the InputMap and `run_action` use.
    pub name: &'static str,
    /// What its tooltip and the list of keys say. It is empty where a button's own text says enough.
    pub does: &'static str,
    /// The command that it sends.
    pub command: Command,
}

/// Actions that the list of keys shows under one heading.
#[derive(Debug)]
pub struct ActionGroup {
    /// The heading.
    pub title: &'static str,
    /// The actions under the heading.
    pub actions: &'static [Action],
}

impl Action {
    /// Finds the action that has this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        ACTIONS
            .iter()
            .flat_map(|group| group.actions)
            .find(|action| action.name == name)
    }
}

const fn action(name: &'static str, does: &'static str, command: Command) -> Action {
    Action {
        name,
        does,
        command,
    }
}

const fn transport(name: &'static str, does: &'static str, transport: Transport) -> Action {
    action(name, does, Command::Transport(transport))
}

const fn setting(name: &'static str, does: &'static str, setting: Setting) -> Action {
    action(name, does, Command::Set(setting))
}

const fn heat(name: &'static str, does: &'static str, resource: Resource) -> Action {
    action(name, does, Command::Heat(Some(Heat::Resource(resource))))
}

/// Every action, in the groups and the order in which the list of keys shows them.
#[rustfmt::skip]
pub static ACTIONS: &[ActionGroup] = &[
    ActionGroup { title: "Time", actions: &[
        transport("play_pause", "Play or pause", Transport::TogglePause),
        transport("play_back", "Play backwards", Transport::Play(Back)),
        transport("play_forward", "Play forwards", Transport::Play(Forward)),
        transport("slower", "Slower", Transport::StepSpeed(Back)),
        transport("faster", "Faster", Transport::StepSpeed(Forward)),
        transport("normal_speed", "Normal speed", Transport::Speed(1.0)),
        transport("skip_back", "Back 5 seconds", Transport::Skip(-5.0)),
        transport("skip_forward", "Forward 5 seconds", Transport::Skip(5.0)),
        transport("action_back", "Back one action (7 ticks)", Transport::StepAction(Back)),
        transport("action_forward", "Forward one action", Transport::StepAction(Forward)),
        transport("event_back", "Previous event", Transport::StepEvent(Back)),
        transport("event_forward", "Next event", Transport::StepEvent(Forward)),
        transport("marker_back", "Previous marker", Transport::Marker(Back)),
        transport("marker_forward", "Next marker", Transport::Marker(Forward)),
        transport("to_start", "To the start", Transport::Start),
        transport("to_end", "To the end, or back to live", Transport::End),
        transport("loop", "Loop: start, end, clear", Transport::Loop),
        action("previous_game", "The file's previous game", Command::StepGame(Back)),
        action("next_game", "The file's next game", Command::StepGame(Forward)),
        action("watch_new_game", "Watch the new game", Command::WatchNewGame),
        action("replay", "Watch again from the start", Command::Replay),
    ] },
    ActionGroup { title: "Board", actions: &[
        action("zoom_in", "Zoom in", Command::Camera(CameraMove::Zoom { factor: ZOOM_STEP, pointer: None })),
        action("zoom_out", "Zoom out", Command::Camera(CameraMove::Zoom { factor: 1.0 / ZOOM_STEP, pointer: None })),
        action("frame", "Show the whole map", Command::Camera(CameraMove::Frame)),
        action("next_player", "The next player", Command::StepPlayer(Forward)),
        action("previous_player", "The previous player", Command::StepPlayer(Back)),
        action("follow", "Follow that player", Command::Follow),
        action("deselect", "Clear the selection", Command::Select(None)),
        setting("grid", "Show the grid", Setting::Grid),
        setting("labels", "Show level badges", Setting::Labels),
        setting("minimap", "Show the minimap", Setting::Minimap),
        action("heat_off", "No heat map", Command::Heat(None)),
        action("heat_visits", "Where players have walked", Command::Heat(Some(Heat::Visits))),
        action("heat_deaths", "Where players have died", Command::Heat(Some(Heat::Deaths))),
        heat("heat_food", "Where food lies", Resource::Food),
        heat("heat_linemate", "Where linemate lies", Resource::Linemate),
        heat("heat_deraumere", "Where deraumere lies", Resource::Deraumere),
        heat("heat_sibur", "Where sibur lies", Resource::Sibur),
        heat("heat_mendiane", "Where mendiane lies", Resource::Mendiane),
        heat("heat_phiras", "Where phiras lies", Resource::Phiras),
        heat("heat_thystame", "Where thystame lies", Resource::Thystame),
    ] },
    ActionGroup { title: "Panels", actions: &[
        action("tab_inspect", "Players and the selection", Command::Tab(Tab::Inspect)),
        action("tab_log", "Event log", Command::Tab(Tab::Log)),
        action("search", "Search the log", Command::Search),
        action("tab_charts", "Charts and heat maps", Command::Tab(Tab::Charts)),
        action("tab_server", "Server: findings and time unit", Command::Tab(Tab::Server)),
        action("chart_levels", "Each team's highest level", Command::Chart(ChartKind::Levels)),
        action("chart_players", "Each team's living players", Command::Chart(ChartKind::Players)),
        action("chart_food", "The food each team holds", Command::Chart(ChartKind::Food)),
        action("chart_ground", "Resources on the ground", Command::Chart(ChartKind::Ground)),
        action("log_lives", "Joins and deaths", Command::LogTopic(Topic::Lives)),
        action("log_items", "Takes and drops", Command::LogTopic(Topic::Items)),
        action("log_eggs", "Forks and eggs", Command::LogTopic(Topic::Eggs)),
        action("log_ejects", "Ejects", Command::LogTopic(Topic::Ejects)),
        action("log_rituals", "Rituals and levels", Command::LogTopic(Topic::Rituals)),
        action("log_messages", "Broadcasts and server messages", Command::LogTopic(Topic::Messages)),
        action("log_raw", "The server's own lines, with their numbers", Command::LogRaw),
        action("log_selection", "Only the selected player or tile. Click a team on the scoreboard for only that team", Command::LogSelection),
        action("halve_time_unit", "Ask the server to run at half the pace", Command::StepTimeUnit(Back)),
        action("double_time_unit", "Ask the server to run at twice the pace", Command::StepTimeUnit(Forward)),
    ] },
    ActionGroup { title: "Window", actions: &[
        action("back", "Menu, or close what is open", Command::Back),
        action("help", "All the keys", Command::Menu(Menu::Help)),
        action("present", "Presentation mode", Command::Present),
        action("fullscreen", "Full screen", Command::Fullscreen),
        action("game_keys", "Give the keys to a grid game, or take them back", Command::ToggleGameKeys),
        setting("mute", "Mute", Setting::Muted),
        action("open_file", "Open a file", Command::ChooseFile),
        action("save_copy", "Save a copy of the recording", Command::SaveCopy),
        action("share", "", Command::Share),
action("quit", "Quit", Command::Quit),
        action("settings", "", Command::Menu(Menu::Settings)),
        action("leave", "", Command::Leave),
        action("demo", "", Command::Demo(launch::Demo::DEFAULT)),
        action("dismiss_end", "Look at the board", Command::DismissEnd),
        action("open_recording", "", Command::OpenRecording),
        action("delete_recording", "", Command::DeleteRecording),
        setting("quality_low", "Cheap shading, for machines without a GPU", Setting::Quality(Quality::Low)),
        setting("quality_high", "Shadows, anti-aliasing and glow", Setting::Quality(Quality::High)),
        setting("interface_smaller", "Smaller", Setting::InterfaceScale(Back)),
        setting("interface_larger", "Larger, as far as the window has room", Setting::InterfaceScale(Forward)),
        setting("volume_down", "Quieter", Setting::Volume(Back)),
        setting("volume_up", "Louder", Setting::Volume(Forward)),
        setting("day_cycle", "", Setting::DayCycle),
        setting("reduced_motion", "No hops, sparks or camera glides", Setting::ReducedMotion),
    ] },
    ActionGroup { title: "Under play", actions: &[
        action("pause_game", "Pause the game itself", Command::Steer(Steering::TogglePause)),
        action("step_game", "Step the game itself", Command::Steer(Steering::Step)),
        action("stop_on_failed_ritual", "Stop the game when a ritual fails", Command::Steer(Steering::ToggleStopOnFailedRitual)),
        action("stop_on_death", "Stop the game when a player dies", Command::Steer(Steering::ToggleStopOnDeath)),
    ] },
];
