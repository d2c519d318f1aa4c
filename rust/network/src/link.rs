//! The thread that keeps a connection up: it waits for the server, and comes back after a close.

use std::net::TcpStream;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use session::{Address, Area, Failure, LineHandler, Phase, Poller, Session, Status};

use crate::{connect, converse};

/// The pause between two attempts starts at this, and doubles up to [`LONGEST_PAUSE`].
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// After a game that lasted this long, the pauses start from the shortest again.
const STEADY_GAME: Duration = Duration::from_secs(2);

/// How a [`Link`] behaves.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinkOptions {
    /// Whether to send nothing after the first requests.
    pub passive: bool,
    /// Whether to give up when the first game's connection ends.
    pub once: bool,
    /// Whether to try again at the shortest pause, so as to be there before the bots of a tap.
    pub is_eager: bool,
}

/// What the owner of a link tells its thread.
enum Order {
    SetTimeUnit(u32),
    Focus(Area),
    Stop,
}

/// A handle on the socket's thread.
///
/// Dropping it ends the thread, and waits until the handler has finished with the game.
#[derive(Debug)]
pub struct Link {
    orders: Sender<Order>,
    reports: Receiver<Status>,
    status: Status,
    /// The thread holds this lock for as long as it talks to a server.
    conversation: Arc<Mutex<()>>,
}

impl Link {
    /// Starts a thread that connects to `address`, and gives `handler` everything that happens.
    pub fn open(
        address: Address,
        options: LinkOptions,
        handler: impl LineHandler + Send + 'static,
    ) -> Self {
        let (order_sender, order_receiver) = channel();
        let (report_sender, report_receiver) = channel();
        let conversation = Arc::default();
        let worker = Worker {
            address,
            options,
            orders: order_receiver,
            reports: report_sender,
            reported: Status::Connecting,
            conversation: Arc::clone(&conversation),
        };
        let spawned = std::thread::Builder::new()
            .name("socket".into())
            .spawn(move || worker.run(handler));
        let status = match spawned {
            Ok(_) => Status::Connecting,
            Err(error) => Status::Failed(Failure::Unreachable(error.to_string())),
        };
        Self {
            orders: order_sender,
            reports: report_receiver,
            status,
            conversation,
        }
    }

    /// Returns the next change of status, if there has been one.
    pub fn next_status(&mut self) -> Option<&Status> {
        self.status = self.reports.try_recv().ok()?;
        Some(&self.status)
    }

    /// Returns the status as of the last [`Link::next_status`].
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Asks the server to change its time unit.
    pub fn set_time_unit(&self, ticks_per_second: u32) {
        self.order(Order::SetTimeUnit(ticks_per_second));
    }

    /// Names the tiles on screen, which a large map refreshes first.
    pub fn focus(&self, area: Area) {
        self.order(Order::Focus(area));
    }

    fn order(&self, order: Order) {
        // A thread that has given up takes no orders, and its status says so.
        let _ = self.orders.send(order);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.order(Order::Stop);
        // Only a conversation is awaited, so that its recording gets finished. Outside of one, the
        // thread may be stuck in a name lookup, holds nothing of value, and ends by itself.
        drop(self.conversation.lock());
    }
}

/// The socket's thread.
struct Worker {
    address: Address,
    options: LinkOptions,
    orders: Receiver<Order>,
    reports: Sender<Status>,
    /// The last status that was sent.
    reported: Status,
    conversation: Arc<Mutex<()>>,
}

impl Worker {
    fn run(mut self, mut handler: impl LineHandler) {
        let mut pause = SHORTEST_PAUSE;
        loop {
            let epoch = Instant::now();
            let outcome = match connect(&self.address) {
                Ok(stream) => self.watch(stream, epoch, &mut handler),
                Err(failure) => Err(failure),
            };
            let Err(failure) = outcome else {
                return;
            };

            let had_game = self.reported == Status::Ready;
            if failure.is_final() || (had_game && self.options.once) {
                self.report(Status::Failed(failure));
                return;
            }
            // After a close, it is no news that the port is shut.
            let was_closed = self.reported == Status::Waiting(Failure::Closed);
            if !was_closed || failure != Failure::Refused {
                self.report(Status::Waiting(failure));
            }

            if had_game && epoch.elapsed() > STEADY_GAME {
                pause = SHORTEST_PAUSE;
            }
            if self.sleep(pause).is_break() {
                return;
            }
            if !self.options.is_eager {
                pause = longer(pause);
            }
        }
    }

    /// Follows one connection to its end. The result is `Ok` if the link's owner ended it.
    fn watch(
        &mut self,
        stream: TcpStream,
        epoch: Instant,
        handler: &mut impl LineHandler,
    ) -> Result<(), Failure> {
        let conversation = Arc::clone(&self.conversation);
        let _talking = conversation.lock();
        // An owner that left while we were connecting has not waited, so no recording may begin.
        if self.sleep(Duration::ZERO).is_break() {
            return Ok(());
        }

        let mut session = Session::new(Poller::new(self.options.passive), epoch.elapsed());
        self.report(Status::AwaitingWelcome);
        let outcome = converse(
            stream,
            epoch,
            &mut session,
            handler,
            |session, handler, now| {
                self.report(match session.trouble(now, handler.world()) {
                    Some(failure) => Status::Waiting(failure),
                    None if session.phase() == Phase::Ready => Status::Ready,
                    None => Status::AwaitingWelcome,
                });
                self.obey(&mut session.requester)
            },
        );
        // The connection may have ended in the very turn in which its game began.
        if session.phase() == Phase::Ready {
            self.report(Status::Ready);
        }
        outcome
    }

    /// Passes the waiting orders on, and breaks if one of them is to stop.
    fn obey(&self, poller: &mut Poller) -> ControlFlow<()> {
        loop {
            match self.orders.try_recv() {
                Ok(Order::SetTimeUnit(ticks_per_second)) => poller.set_time_unit(ticks_per_second),
                Ok(Order::Focus(area)) => poller.focus(area),
                Ok(Order::Stop) | Err(TryRecvError::Disconnected) => return ControlFlow::Break(()),
                Err(TryRecvError::Empty) => return ControlFlow::Continue(()),
            }
        }
    }

    /// Waits, and breaks if told to stop. Other orders were for a server that is gone.
    fn sleep(&self, duration: Duration) -> ControlFlow<()> {
        let until = Instant::now() + duration;
        loop {
            let time_left = until.saturating_duration_since(Instant::now());
            match self.orders.recv_timeout(time_left) {
                Ok(Order::Stop) | Err(RecvTimeoutError::Disconnected) => {
                    return ControlFlow::Break(());
                }
                Ok(Order::SetTimeUnit(_) | Order::Focus(_)) => {}
                Err(RecvTimeoutError::Timeout) => return ControlFlow::Continue(()),
            }
        }
    }

    fn report(&mut self, status: Status) {
        if status != self.reported {
            self.reported = status.clone();
            // An owner that has gone needs no news.
            let _ = self.reports.send(status);
        }
    }
}

/// Returns the pause that follows another, whatever made the attempt fail.
fn longer(pause: Duration) -> Duration {
    (pause * 2).min(LONGEST_PAUSE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attempts_are_never_more_than_a_second_apart() {
        let mut pause = SHORTEST_PAUSE;
        for _ in 0..100 {
            pause = longer(pause);
            assert!(pause <= Duration::from_secs(1));
        }
    }
}
