//! A running program, as seen by the process that wanted it.

use std::io::{self, BufReader, PipeReader};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::channel;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use words::tr;

use crate::Exit;
use crate::keeper::set_apart;
use crate::output::Output;
use crate::report::Report;

/// The hidden verb of the command that runs a keeper.
const KEEPER_VERB: &str = "keep";

/// Python holds back what it prints to a pipe unless this is set, and loses it when it is killed.
const UNBUFFERED_PYTHON: &str = "PYTHONUNBUFFERED";

/// How long an exit waits for the output to end, which it does not while children still share it.
const OUTPUT_PATIENCE: Duration = Duration::from_millis(200);

/// A program could not be started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("start-failed", program = program, cause = cause))]
pub struct StartError {
    /// The first word of its command.
    pub program: String,
    /// Why not, in words for the user.
    pub cause: String,
}

/// A program that has been started, without a shell. Its standard input is open and silent.
///
/// Dropping it kills the program and all that the program has started, and waits for that.
#[derive(Debug)]
pub struct Process {
    id: u32,
    keeper: Child,
    output: Output,
    output_thread: JoinHandle<()>,
    exit: Arc<OnceLock<Exit>>,
}

impl Process {
    /// Starts the program that the first word names. `keeper` is the path of the `zappy_gui`
    /// command.
    pub fn start(keeper: &Path, words: &[String]) -> Result<Self, StartError> {
        Self::start_in(Path::new("."), keeper, words)
    }

    /// Starts a program with another working folder than ours.
    pub fn start_in(folder: &Path, keeper: &Path, words: &[String]) -> Result<Self, StartError> {
        let program = words.first().cloned().unwrap_or_default();
        check_program(folder, &program)?;
        let mut command = keeper_command(keeper, words);
        command.current_dir(folder);
        Self::try_start(command).map_err(|error| StartError {
            program,
            cause: error.to_string(),
        })
    }

    /// Returns the program's process id, to which a debugger can attach.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Returns how the program has ended, or `None` while it runs. This does not wait.
    pub fn exit(&self) -> Option<Exit> {
        self.exit.get().copied()
    }

    /// Returns whether the program has ended, and all that it has started has too.
    pub fn is_gone(&self) -> bool {
        self.exit().is_some() && self.output_thread.is_finished()
    }

    /// Returns the last lines of its standard output and standard error, made safe to show.
    pub fn last_lines(&self) -> Vec<String> {
        self.output.last_lines()
    }

    /// Returns the lines that it has printed since the last call, but for blank ones.
    pub fn take_printed(&self) -> Vec<Vec<u8>> {
        self.output.take_lines()
    }

    /// Makes sure that [`Self::take_printed`] has what was printed before this call, where the
    /// system allows that.
    pub fn catch_up_with_output(&self) {
        self.output.catch_up();
    }

    /// Returns whether it is known to have a connection from this port, itself or through a child.
    pub fn has_port(&self, port: u16) -> bool {
        crate::sockets::has_port(self.id, port)
    }

    fn try_start(mut keeper_command: Command) -> io::Result<Self> {
        let (printed, writing_end) = io::pipe()?;
        let mut keeper = keeper_command.stderr(writing_end).spawn()?;
        // The command holds the writing end, and the output ends only when nobody does.
        drop(keeper_command);
        let mut reports = BufReader::new(keeper.stdout.take().expect("it was piped"));

        match Report::receive(&mut reports) {
            Some(Report::Started { id }) => Self::watch(id, keeper, reports, printed),
            Some(Report::FailedToStart { cause }) => {
                keeper.wait()?;
                Err(io::Error::other(cause))
            }
            _ => {
                let status = keeper.wait()?;
                Err(io::Error::other(format!("its keeper ended ({status})")))
            }
        }
    }

    /// Starts a thread that reads the program's output, and one that waits for its exit.
    fn watch(
        id: u32,
        keeper: Child,
        mut reports: BufReader<ChildStdout>,
        printed: PipeReader,
    ) -> io::Result<Self> {
        let output = Output::new(printed)?;
        let exit = Arc::new(OnceLock::new());
        let (say_output_ended, output_ended) = channel();

        let output_to_read = output.clone();
        let output_thread = thread::Builder::new().spawn(move || {
            output_to_read.read_to_end();
            // Nobody listens if the exit was told long ago.
            let _ = say_output_ended.send(());
        })?;

        let exit_to_set = Arc::clone(&exit);
        thread::Builder::new().spawn(move || {
            let exit = match Report::receive(&mut reports) {
                Some(Report::Ended(exit)) => exit,
                _ => Exit::Unknown,
            };
            // Whoever hears of the exit asks for the last lines, which may be on their way.
            let _ = output_ended.recv_timeout(OUTPUT_PATIENCE);
            exit_to_set.get_or_init(|| exit);
        })?;

        Ok(Self {
            id,
            keeper,
            output,
            output_thread,
            exit,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting first closes the keeper's input, which tells it to kill the program. How the
        // keeper itself ends is of no interest.
        let _ = self.keeper.wait();
    }
}

/// Fails if no program of this name can be run from a folder, and names the usual mistakes.
pub fn check_program(folder: &Path, program: &str) -> Result<(), StartError> {
    if which::which_in(program, std::env::var_os("PATH"), folder).is_ok() {
        return Ok(());
    }
    let cause = if !folder.join(program).is_file() {
        "there is no such program".to_owned()
    } else if program.contains(std::path::is_separator) {
        "it is not executable".to_owned()
    } else {
        format!("it is not on the PATH; write ./{program}")
    };
    let program = program.to_owned();
    Err(StartError { program, cause })
}

fn keeper_command(keeper: &Path, words: &[String]) -> Command {
    let mut command = Command::new(keeper);
    command.args([KEEPER_VERB, "--"]).args(words);
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped());

    if std::env::var_os(UNBUFFERED_PYTHON).is_none() {
        command.env(UNBUFFERED_PYTHON, "1");
    }
    // A signal that kills our whole group must spare the keeper, which has work to do then.
    set_apart(&mut command);
    command
}
