//! The thread that keeps a connection up: it waits for the server, and comes back after a close.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use session::{Area, Failure, LineHandler, Phase, Poller, Session};

use crate::{Address, converse};

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LAST_RETRY: Duration = Duration::from_secs(1);
/// A server that drops each observer at once is left alone for longer and longer, up to this.
const LAST_RETRY_AFTER_DROP: Duration = Duration::from_secs(10);
const STEADY: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Connecting,
    AwaitingWelcome,
    Ready,
    /// Still trying.
    Waiting(Failure),
    /// Given up.
    Failed(Failure),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LinkOptions {
    /// Send nothing after the first requests.
    pub passive: bool,
    /// End with the first game's connection.
    pub once: bool,
}

enum Order {
    SetTimeUnit(u32),
    Focus(Area),
}

/// A handle on the socket's thread. Dropping it ends the thread.
#[derive(Debug)]
pub struct Link {
    orders: Option<Sender<Order>>,
    reports: Receiver<Status>,
    status: Status,
    thread: Option<JoinHandle<()>>,
}

impl Link {
    pub fn open(
        address: Address,
        options: LinkOptions,
        handler: impl LineHandler + Send + 'static,
    ) -> Self {
        let ((orders, inbox), (outbox, reports)) = (channel(), channel());
        let worker = Worker {
            address,
            options,
            inbox,
            outbox,
            reported: Status::Connecting,
        };
        let thread = std::thread::Builder::new()
            .name("socket".into())
            .spawn(move || worker.run(handler));
        let status = match &thread {
            Ok(_) => Status::Connecting,
            Err(error) => Status::Failed(Failure::Unreachable(error.to_string())),
        };
        Self {
            orders: Some(orders),
            reports,
            status,
            thread: thread.ok(),
        }
    }

    /// The next change of status, if there has been one.
    pub fn next_status(&mut self) -> Option<&Status> {
        self.status = self.reports.try_recv().ok()?;
        Some(&self.status)
    }

    /// As of the last [`Link::next_status`].
    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn set_time_unit(&self, ticks_per_second: u32) {
        self.order(Order::SetTimeUnit(ticks_per_second));
    }

    /// The tiles on screen, which a large map refreshes first.
    pub fn focus(&self, area: Area) {
        self.order(Order::Focus(area));
    }

    fn order(&self, order: Order) {
        // A thread that has given up takes no orders, and its status says so.
        let _ = self.orders.as_ref().map(|orders| orders.send(order));
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.orders = None;
        while self.next_status().is_some() {}
        // A connected thread is awaited, so that it finishes its recording. Any other may be stuck
        // in a name lookup, holds nothing of value, and ends by itself.
        if matches!(self.status, Status::Ready | Status::AwaitingWelcome) {
            drop(self.thread.take().map(JoinHandle::join));
        }
    }
}

struct Worker {
    address: Address,
    options: LinkOptions,
    inbox: Receiver<Order>,
    outbox: Sender<Status>,
    reported: Status,
}

impl Worker {
    fn run(mut self, mut handler: impl LineHandler) {
        let mut retry = FIRST_RETRY;
        loop {
            let epoch = Instant::now();
            let (failure, longest_retry) = match self.address.connect() {
                Ok(stream) => match self.watch(stream, epoch, &mut handler) {
                    Ok(()) => return,
                    Err(failure) => (failure, LAST_RETRY_AFTER_DROP),
                },
                Err(failure) => (failure, LAST_RETRY),
            };
            let was_ready = self.reported == Status::Ready;
            if failure.is_final() || was_ready && self.options.once {
                return self.report(Status::Failed(failure));
            }
            // After a close, that the port is shut is no news.
            if (&self.reported, &failure) != (&Status::Waiting(Failure::Closed), &Failure::Refused)
            {
                self.report(Status::Waiting(failure));
            }
            retry = if was_ready && epoch.elapsed() > STEADY {
                FIRST_RETRY
            } else {
                (retry * 2).min(longest_retry)
            };
            if self.sleep(retry).is_break() {
                return;
            }
        }
    }

    fn watch(
        &mut self,
        stream: std::net::TcpStream,
        epoch: Instant,
        handler: &mut impl LineHandler,
    ) -> Result<(), Failure> {
        let mut session = Session::new(Poller::new(self.options.passive), epoch.elapsed());
        self.report(Status::AwaitingWelcome);
        let ended = converse(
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
                loop {
                    match self.inbox.try_recv() {
                        Ok(Order::SetTimeUnit(ticks_per_second)) => {
                            session.requester.set_time_unit(ticks_per_second)
                        }
                        Ok(Order::Focus(area)) => session.requester.focus(area),
                        Err(TryRecvError::Empty) => return ControlFlow::Continue(()),
                        Err(TryRecvError::Disconnected) => return ControlFlow::Break(()),
                    }
                }
            },
        );
        if session.phase() == Phase::Ready {
            self.report(Status::Ready);
        }
        ended
    }

    /// Orders given meanwhile were for a server that is gone.
    fn sleep(&self, duration: Duration) -> ControlFlow<()> {
        let until = Instant::now() + duration;
        loop {
            match self
                .inbox
                .recv_timeout(until.saturating_duration_since(Instant::now()))
            {
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => return ControlFlow::Continue(()),
                Err(RecvTimeoutError::Disconnected) => return ControlFlow::Break(()),
            }
        }
    }

    fn report(&mut self, status: Status) {
        if status != self.reported {
            self.reported = status.clone();
            drop(self.outbox.send(status));
        }
    }
}
