//! Tests and a benchmark that run inside the engine, and use the window as a user does.

mod bench;
mod layout;
mod rig;
mod scenes;
mod watching;

use std::pin::Pin;

use godot::prelude::*;
use godot::task::TaskHandle;

use rig::Rig;

type Test = fn(Rig) -> Pin<Box<dyn Future<Output = ()>>>;

macro_rules! tests {
    ($($module:ident::$test:ident),* $(,)?) => {
        [$((stringify!($test), (|rig| Box::pin($module::$test(rig))) as Test)),*]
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

async fn run_all(node: Gd<Node>) {
    let tests = tests![
        scenes::every_scene_stands_alone_and_every_connection_has_its_method,
        scenes::the_manuals_script_adds_a_panel,
        watching::the_dialog_waits_connects_and_reconnects,
        watching::a_click_selects_a_player_and_a_miss_nobody,
        watching::keys_move_the_camera_unless_a_field_or_a_menu_has_them,
        watching::tab_reaches_the_controls_and_esc_leaves_them,
        watching::a_mirror_of_the_signals_agrees_after_any_seek,
        watching::a_marker_leads_to_why_a_ritual_failed,
        layout::nothing_is_clipped_or_overlaps_at_any_size,
    ];
    for (name, test) in tests {
        println!("test {name}");
        test(Rig::new(&node).await).await;
    }
    println!("in-engine: {} passed, 0 failed", tests.len());
}
