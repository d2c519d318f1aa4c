//! The scripting signals.

use super::*;

#[test]
fn a_mirror_of_the_signals_agrees_through_play_and_seeks() {
    let (mut desk, mut announcer, mut mirror) = (
        Desk::with_log(demo_log()),
        Announcer::default(),
        Mirror::default(),
    );
    let script = [
        Transport::Start,
        Transport::Play(Direction::Forward),
        Transport::Speed(32.0),
        Transport::Line(9000),
        Transport::Play(Direction::Back),
        Transport::End,
    ];
    for transport in script {
        desk.app.handle(Command::Transport(transport));
        for _ in 0..20 {
            desk.app.update(0.05);
            for signal in announcer.announce(desk.app.playback(), || Listeners {
                tiles: true,
                entities: true,
                texts: true,
            }) {
                assert!(mirror.hear(signal.clone()), "{signal:?}");
            }
            assert!(
                mirror == Mirror::of(desk.game().playback.world()),
                "after {transport:?}"
            );
        }
    }
    desk.send(Command::Leave);
    assert_eq!(
        announcer.announce(desk.app.playback(), Listeners::default),
        [Signal::WorldReset]
    );
}
