//! Scripts can extend the viewer as the manual says.

use godot::classes::{Button, GDScript, Label};
use godot::prelude::*;

use super::tester::{SMALL_GAME, Tester};

/// Runs the first GDScript example of docs/extending.md, and checks that its label follows seeks.
pub async fn the_manuals_script_adds_a_panel(mut tester: Tester) {
    let page = include_str!("../../../../docs/extending.md");
    let mut script = GDScript::new_gd();
    let (_before, rest) = page.split_once("```gdscript").unwrap();
    let (source, _after) = rest.split_once("```").unwrap();
    script.set_source_code(source);
    script.reload();
    let label: Gd<Label> = script.instantiate(&[]).to();
    tester.node::<Node>("Hud").add_child(&label);

    tester
        .open(b"msz 5 5\ntna A\npnw #1 0 0 1 1 A\npnw #2 0 0 1 1 A\nppo #1 0 4 1\npdi #2\n")
        .await;
    assert_eq!(label.get_text(), "2 alive");
    tester.act("to_end").await;
    assert_eq!(label.get_text(), "1 alive");
    tester.act("to_start").await;
    assert_eq!(label.get_text(), "2 alive");
}

/// Adds the example's scene with its two connections, reads it, and clicks its button.
pub async fn the_example_panel_names_the_leader_and_selects_its_best_player(mut tester: Tester) {
    let scene = load::<PackedScene>("res://scenes/examples/leader_panel.tscn");
    let mut panel = scene.instantiate().unwrap();
    tester.node::<Node>("Left").add_child(&panel);
    tester
        .world
        .connect("panels_changed", &panel.callable("_on_panels_changed"));
    panel.connect("player_chosen", &tester.world.callable("select_player"));

    tester.open(SMALL_GAME).await;
    assert_eq!(
        tester.node::<Label>("LeaderPanel/Team").get_text(),
        "red: 7% of the way"
    );
    assert_eq!(
        tester.node::<Button>("LeaderPanel/Show").get_text(),
        "Show #7, at level 4"
    );
    tester.click_on("LeaderPanel/Show").await;
    assert!(tester.words("InventoryPanel").contains("#7  red"));
}

/// Asks each question of the view from a typed script, with no game and then with one.
pub async fn a_script_asks_for_a_player_a_tile_the_teams_and_the_playhead(mut tester: Tester) {
    const SOURCE: &str = "
func without_game(view: ZappyView) -> String:
	return str([view.get_player(7), view.get_tile(0, 0), view.get_teams(), view.get_playhead(), view.get_map_size()])

func with_game(world: ZappyWorld) -> String:
	var player: ZappyPlayer = world.view.get_player(7)
	var team: ZappyTeam = world.view.get_teams()[1]
	var playhead: ZappyPlayhead = world.view.get_playhead()
	return str([
		[player.team, player.position, player.orientation, player.level, player.inventory],
		[world.view.get_player(8).inventory, world.view.get_player(9), world.view.get_player(-1)],
		[world.view.get_tile(1, 1).resources, world.view.get_tile(3, 2).player_ids, world.view.get_tile(6, 0)],
		[team.name, team.player_count, team.players_by_level[0], team.has_won],
		[playhead.line, playhead.mode, world.view.get_selected_player().id, world.view.get_map_size()],
	])
";
    let mut script = GDScript::new_gd();
    script.set_source_code(SOURCE);
    script.reload();
    let mut asker: Gd<RefCounted> = script.instantiate(&[]).to();
    let answers = asker.call("without_game", &[tester.world.get("view")]);
    assert_eq!(
        answers.to_string().replace("<Object#null>", "<null>"),
        "[<null>, <null>, [], <null>, (0, 0)]"
    );

    tester.open(SMALL_GAME).await;
    tester.world.bind().seek_to_line(9);
    tester.world.bind().select_player(8);
    tester.frames(3).await;
    let answers = asker.call("with_game", vslice![tester.world]);
    let expected = concat!(
        r#"[["red", (3, 2), 2, 4, [12, 0, 0, 5, 0, 0, 0]], [[], <null>, <null>], "#,
        r#"[[2, 0, 0, 0, 0, 0, 0], [7], <null>], ["blue", 1, 1, false], [9, "paused", 8, (6, 6)]]"#,
    );
    assert_eq!(
        answers.to_string().replace("<Object#null>", "<null>"),
        expected
    );
}
