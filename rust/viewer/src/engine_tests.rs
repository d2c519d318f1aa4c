//! Tests and a benchmark that run inside the engine, and use the window as a user does.

mod bench;
mod bots;
mod desktop;
mod drawings;
mod editor;
mod kept_scenery;
mod keyboard;
mod layout;
mod methods;
mod pointer;
mod scenes;
mod scripting;
mod start_menu;
mod tester;
mod views;
mod watching;
mod wiring;

use std::pin::Pin;

use godot::prelude::*;
use godot::task::TaskHandle;

use tester::Tester;

type Test = fn(Tester) -> Pin<Box<dyn Future<Output = ()>>>;

/// Lists tests with their names.
macro_rules! tests {
    ($($module:ident::$test:ident),* $(,)?) => {
        [$((stringify!($test), (|tester| Box::pin($module::$test(tester))) as Test)),*]
    };
}

/// Runs a job and quits. A panic ends the job early, and then the last line is never printed.
struct Job(TaskHandle);

impl Job {
    fn start(node: &Gd<Node>, work: impl Future<Output = ()> + 'static) -> Self {
        let mut tree = node.get_tree();
        Self(godot::task::spawn(async move {
            tree.signals().process_frame().to_future().await;
            tree.unload_current_scene();
            work.await;
            println!("finished");
        }))
    }

    fn quit_when_over(&self, node: &Node) {
        if !self.0.is_pending() {
            node.get_tree().quit();
        }
    }
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct EngineTests {
    #[init(val = OnReady::from_base_fn(|node| Job::start(node, run_all(node.clone()))))]
    job: OnReady<Job>,
    base: Base<Node>,
}

#[godot_api]
impl INode for EngineTests {
    fn process(&mut self, _delta: f64) {
        self.job.quit_when_over(&self.base());
    }
}

/// Runs every test, or only those whose names hold the text in `ZAPPY_TEST`.
async fn run_all(node: Gd<Node>) {
    let tests = tests![
        scenes::every_scene_runs_alone_with_the_sample_game,
        scenes::every_connection_has_its_method_and_nothing_is_left_unconnected,
        scripting::the_manuals_script_adds_a_panel,
        scripting::the_example_panel_names_the_leader_and_selects_its_best_player,
        scripting::a_script_asks_for_a_player_a_tile_the_teams_and_the_playhead,
        wiring::deleting_any_part_breaks_nothing_else,
        wiring::disconnecting_a_signal_stops_just_that_behaviour,
        wiring::real_errors_get_past_the_filter_of_false_alarms,
        bots::a_bots_fault_is_explained_within_two_clicks,
        drawings::zooming_in_on_a_text_keeps_few_font_sizes,
        watching::the_dialog_waits_connects_and_reconnects,
        watching::a_click_selects_a_player_and_a_miss_nobody,
        watching::keys_move_the_camera_unless_a_field_or_a_menu_has_them,
        watching::tab_reaches_the_controls_and_esc_leaves_them,
        watching::a_mirror_of_the_signals_agrees_after_any_seek,
        watching::a_marker_leads_to_why_a_ritual_failed,
        methods::connect_to_server_watches_a_server_and_refuses_a_bad_port,
        methods::select_player_selects_a_living_player,
        methods::randomize_seed_grows_other_hills,
        kept_scenery::a_partial_frame_equals_a_whole_one,
        kept_scenery::the_kept_scenery_follows_every_change,
        kept_scenery::the_sky_is_painted_flat_while_all_else_changes,
        kept_scenery::models_with_shared_vertices_look_the_same,
        views::each_view_has_a_key_and_a_button_and_can_be_clicked_in,
        views::a_gamepad_drives_the_camera_time_selection_and_menus,
        start_menu::the_question_before_a_deletion_fits_the_smallest_window,
        start_menu::recordings_are_deleted_without_a_mouse,
        pointer::a_drag_that_ends_off_a_control_leaves_no_hover,
        pointer::the_boards_hover_ends_with_the_pointer_or_the_focus,
        desktop::the_screen_saver_is_blocked_only_while_a_game_plays_or_is_presented,
        desktop::an_arabic_locale_mirrors_nothing,
        desktop::the_window_fits_any_screen,
        desktop::the_frame_rate_is_capped_during_a_flood,
        keyboard::keys_are_named_as_the_layout_labels_them,
        keyboard::digits_and_the_question_mark_work_as_azerty_types_them,
        layout::a_row_never_draws_over_its_neighbours,
        layout::a_long_team_name_is_announced_within_the_board,
        layout::nothing_is_clipped_or_overlaps_at_any_size,
        layout::no_words_of_an_ordinary_game_are_cut_short,
    ];
    let wanted = std::env::var("ZAPPY_TEST").unwrap_or_default();
    let mut passed = 0;
    for (name, test) in tests {
        if name.contains(&wanted) {
            println!("test {name}");
            test(Tester::new(&node).await).await;
            passed += 1;
        }
    }
    println!("in-engine: {passed} passed, 0 failed");
}
