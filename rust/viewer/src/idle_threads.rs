//! Keeps the engine's own threads from waking a thousand times a second while nothing happens.
//!
//! On Linux, its threads for X11 and for sound each wait one millisecond at a time, and no setting
//! changes that. But the system may end a thread's waits late by that thread's *timer slack*, and a
//! new thread takes on the slack of the one that starts it. So the main thread has a long slack for
//! just as long as the engine is starting those two. Input is not delayed, since it ends a wait at once.

/// Sound must not run dry meanwhile, so project.godot asks for 30 ms of it. The engine rounds that to about 22.
#[cfg(target_os = "linux")]
const LONG_SLACK_NANOS: u64 = 8_000_000;

/// Lets the threads that this one starts from now on wake late.
pub fn lengthen_slack() {
    // If the system refuses, those threads only wake more often.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::set_current_timer_slack(std::num::NonZero::new(LONG_SLACK_NANOS));
}

/// Has this thread, and those that it starts from now on, wake on time again.
pub fn restore_slack() {
    // This can fail only where lengthening has failed too.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::set_current_timer_slack(None);
}
