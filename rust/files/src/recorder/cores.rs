//! Keeps the thread that compresses a flood off the core of the thread that reads it.
//!
//! When no core is idle, Linux tends to wake a thread on the core of the one that woke it. The two
//! then take turns there, and the reader, which is the slower, loses a third of its time.

#[cfg(target_os = "linux")]
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// One of the processor's cores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Core {
    #[cfg(target_os = "linux")]
    number: usize,
}

#[cfg(target_os = "linux")]
impl Core {
    /// Returns the core that this thread is running on, if it is one that a thread can leave.
    pub fn current() -> Option<Self> {
        let number = sched_getcpu();
        (number < CpuSet::MAX_CPU).then_some(Self { number })
    }

    /// Moves this thread to another core if it is on this one. The system may move it back later.
    pub fn leave(self) {
        if sched_getcpu() != self.number {
            return;
        }
        let Ok(allowed) = sched_getaffinity(None) else {
            return;
        };
        let mut others = allowed;
        others.unset(self.number);
        // Forbidding its core makes the system move the thread at once.
        // This fails if there is no other core, and then the thread stays.
        if sched_setaffinity(None, &others).is_ok() {
            // The reader may change cores too, so this thread must be free to use any of them.
            let _ = sched_setaffinity(None, &allowed);
        }
    }
}

/// Other systems are left to place their threads themselves.
#[cfg(not(target_os = "linux"))]
impl Core {
    pub fn current() -> Option<Self> {
        None
    }

    pub fn leave(self) {}
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_has_left_a_core_may_use_the_same_cores_as_before() {
        let allowed = sched_getaffinity(None).unwrap();
        Core::current().unwrap().leave();
        assert_eq!(sched_getaffinity(None).unwrap(), allowed);
    }

    #[test]
    fn a_thread_that_was_given_one_core_stays_on_it() {
        let core = Core::current().unwrap();
        let mut allowed = CpuSet::new();
        allowed.set(core.number);
        sched_setaffinity(None, &allowed).unwrap();

        core.leave();
        assert_eq!(Core::current(), Some(core));
        assert_eq!(sched_getaffinity(None).unwrap(), allowed);
    }
}
