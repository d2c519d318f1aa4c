use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use network::{OverlayPort, StepQueue};
use overlay::Scene;
use serde_json::{Value, json};

fn collect(inbox: &StepQueue, scene: &mut Scene, until: impl Fn(&Scene) -> bool) {
    let started = Instant::now();
    while !until(scene) {
        assert!(started.elapsed() < Duration::from_secs(20));
        inbox
            .take()
            .for_each(|line| scene.apply(serde_json::from_slice(&line).unwrap(), 0.0));
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn reply(bot: &TcpStream) -> Value {
    bot.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    serde_json::from_str(&BufReader::new(bot).lines().next().unwrap().unwrap()).unwrap()
}

#[test]
fn ids_are_private_and_a_bad_line_costs_only_a_reply() {
    let ((inbox, step_sender), mut scene) = (StepQueue::new(), Scene::default());
    let listener = OverlayPort::bind(0, step_sender).unwrap();
    let mut bots = [(); 2].map(|()| TcpStream::connect(("127.0.0.1", listener.port())).unwrap());
    for bot in &mut bots {
        bot.write_all(
            b"{\"sender\": \"scout\"}\n{\"position\": [1, 1]}\n{\"id\": \"goal\", \"position\": [1, 2]}\n",
        )
        .unwrap();
        assert_eq!(
            reply(bot),
            json!({"error": "missing field `id` at column 20", "line": 2})
        );
    }
    collect(&inbox, &mut scene, |scene| scene.shown_at(0.0).len() == 2);
    assert_eq!(
        scene.senders().map(|name| &**name).collect::<Vec<_>>(),
        ["scout", "scout 2"]
    );

    let lines = [
        r#"{"templates": {"flag": []}}"#,
        r#"{"id": 1, "assetPath": "flag"}"#,
        r#"{"id": 1, "assetPath": "flg"}"#,
        "",
    ];
    bots[0].write_all(lines.join("\n").as_bytes()).unwrap();
    assert!(
        reply(&bots[0])["error"]
            .as_str()
            .unwrap()
            .starts_with("no template is named \"flg\"")
    );
}

#[test]
fn a_flood_is_capped_and_others_still_draw() {
    let ((inbox, step_sender), mut scene) = (StepQueue::new(), Scene::default());
    let listener = OverlayPort::bind(0, step_sender).unwrap();
    let connect = || TcpStream::connect(("127.0.0.1", listener.port())).unwrap();
    let mut flooder = connect();
    flooder
        .write_all(
            (0..20_000)
                .map(|id| format!("{{\"id\": {id}}}\n"))
                .collect::<String>()
                .as_bytes(),
        )
        .unwrap();
    assert!(
        reply(&flooder)["error"]
            .as_str()
            .unwrap()
            .contains("too fast")
    );
    collect(&inbox, &mut scene, |scene| scene.shown_at(0.0).len() > 4000);
    connect().write_all(b"{\"id\": \"calm\"}").unwrap();
    collect(&inbox, &mut scene, |scene| scene.senders().count() == 2);
    assert!(scene.shown_at(0.0).len() <= Scene::MOST_PER_SENDER + 1);
}
