//! Runs other programs, such as bots, and sees to it that they end when we do.
//!
//! A program that crashes or is killed cannot tidy up. So each [`Process`] is started by a
//! *keeper*: a second copy of the `zappy_gui` command, which runs [`keep`]. The keeper holds a pipe
//! from us. However we end, the system closes that pipe, and the keeper then kills the program and
//! all that the program has started.

mod command_line;
mod keeper;
mod output;
mod ports;
mod process;
mod report;
mod sockets;

pub use command_line::{fill, split};
pub use keeper::keep;
pub use ports::free_port;
pub use process::{Process, StartError, check_program};
pub use report::Exit;

words::messages!("programs");
