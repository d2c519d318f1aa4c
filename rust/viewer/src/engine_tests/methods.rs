//! The methods that docs/extending.md offers to scripts, called by name as a script calls them.

use std::net::TcpListener;

use godot::classes::MeshInstance3D;
use godot::prelude::*;

use super::tester::{SMALL_GAME, Tester, serve};

async fn call(tester: &Tester, method: &str, arguments: &[Variant]) {
    tester.world.clone().call(method, arguments);
    tester.frames(3).await;
}

/// Checks that port 70,000 gives an error, and that a good port shows the game with no menu open.
pub async fn connect_to_server_watches_a_server_and_refuses_a_bad_port(tester: Tester) {
    call(&tester, "connect_to_server", vslice!["127.0.0.1", 70_000]).await;
    let trouble = tester.world.bind().app().trouble().map(str::to_owned);
    assert!(trouble.unwrap().contains("1 to 65535"));

    tester.act("settings").await;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    call(
        &tester,
        "connect_to_server",
        vslice!["127.0.0.1", address.port()],
    )
    .await;
    let _server = serve(&tester, &listener, SMALL_GAME).await;
    tester.until("the game shows", app::App::shows_zappy).await;
    assert!(tester.shows("TeamPanel"));
    assert!(!tester.shows("StartMenu") && !tester.shows("SettingsMenu"));
    assert_eq!(
        tester.world.bind().app().server(),
        Some(&*address.to_string())
    );
}

/// Checks that an id brings up its player, and that an unknown id or -1 clears the selection.
pub async fn select_player_selects_a_living_player(mut tester: Tester) {
    // With no game there is nobody to select, which is no error.
    call(&tester, "select_player", vslice![7]).await;
    tester.open(SMALL_GAME).await;
    for (id, title) in [(7, "#7  red"), (8, "#8  blue")] {
        call(&tester, "select_player", vslice![id]).await;
        assert!(tester.words("InventoryPanel").contains(title));
    }
    // The signal `player_selected` gives -1 for a miss, and a script may hand that on.
    for nobody in [99, -1] {
        call(&tester, "select_player", vslice![7]).await;
        call(&tester, "select_player", vslice![nobody]).await;
        assert_eq!(tester.world.bind().app().game().unwrap().selection, None);
    }
}

/// Checks that a new seed changes both the heights that scripts are told and the mesh.
pub async fn randomize_seed_grows_other_hills(mut tester: Tester) {
    tester.open(SMALL_GAME).await;
    let mut terrain = tester.node::<MeshInstance3D>("MapTerrain");
    let heights_before = heights(&mut terrain);
    let mesh_before = terrain.get_mesh();

    terrain.call("randomize_seed", &[]);
    tester.frames(3).await;
    assert_ne!(heights(&mut terrain), heights_before);
    assert_ne!(terrain.get_mesh(), mesh_before);
}

/// Measures the ground along the map's diagonal.
fn heights(terrain: &mut Gd<MeshInstance3D>) -> Vec<f32> {
    let mut heights = Vec::new();
    for tile in 0..6 {
        let ground: Vector3 = terrain.call("tile_to_world", vslice![tile, tile]).to();
        heights.push(ground.y);
    }
    heights
}
