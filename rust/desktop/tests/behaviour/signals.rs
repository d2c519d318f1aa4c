//! The scripting signals.

use app::{Command, Listeners, Signal, SignalTracker};
use history::{Direction, Transport};
use signal_mirror::Mirror;

use crate::{TestViewer, demo_log};

const ALL_LISTENERS: Listeners = Listeners {
    tiles: true,
    entities: true,
    texts: true,
};

#[test]
fn a_mirror_of_the_signals_agrees_through_play_and_seeks() {
    let mut viewer = TestViewer::with_log(demo_log());
    let mut tracker = SignalTracker::default();
    let mut mirror = Mirror::default();
    let script = [
        Transport::Start,
        Transport::Play(Direction::Forward),
        Transport::Speed(32.0),
        Transport::Line(9000),
        Transport::Play(Direction::Back),
        Transport::End,
    ];
    for transport in script {
        viewer.headless.handle(Command::Transport(transport));
        for _ in 0..20 {
            viewer.update(0.05);
            for signal in tracker.signals_for(viewer.app().playback(), || ALL_LISTENERS) {
                assert!(mirror.hear(signal.clone()), "{signal:?}");
            }
            let expected = Mirror::of(viewer.game().playback.world());
            assert!(mirror == expected, "after {transport:?}");
        }
    }

    viewer.send(Command::Leave);
    let signals = tracker.signals_for(viewer.app().playback(), Listeners::default);
    assert_eq!(signals, [Signal::WorldReset]);
}
