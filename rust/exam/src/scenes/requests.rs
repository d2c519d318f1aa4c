//! An observer's requests, tried by the same probe as `zappy_gui check` uses.

use std::time::Duration;

use session::Probe;
use world::{Code, Finding, Findings};

use crate::Check;
use crate::stage::{Side, Stage};
use crate::step::{Step, Stop};

/// For how long the answer to a faulty request is listened to, so that it can be shown.
const SHOWING_TIME: Duration = Duration::from_millis(250);

/// The observer sends each request that no server is known to mind.
pub fn requests(stage: &mut Stage<'_>) -> Step {
    let findings = open_and_probe(stage, Probe::new(false))?;
    stage.check(Check::Requests, |stage| {
        let mut faults = findings.sorted();
        faults.retain(|fault| !matches!(fault.code, Code::OneRequestPerWrite | Code::NoRefusal));
        show(stage, faults.first().copied())
    })?;
    stage.check(Check::RequestsInOne, |stage| {
        skip_if_none_is_answered(stage)?;
        show(stage, findings.get(Code::OneRequestPerWrite))
    })?;
    stage.check(Check::UnknownRequest, |stage| {
        skip_if_none_is_answered(stage)?;
        show(stage, findings.get(Code::NoRefusal))
    })
}

/// The observer also sends the requests that crash some servers.
pub fn risky_requests(stage: &mut Stage<'_>) -> Step {
    stage.check(Check::RiskyRequests, |stage| {
        let findings = stage.aside(|stage| open_and_probe(stage, Probe::new(true)))?;
        let mut faults = findings.sorted();
        faults.retain(|fault| fault.code != Code::OneRequestPerWrite);
        stage.begin_exchange();
        show(stage, faults.first().copied())
    })
}

fn skip_if_none_is_answered(stage: &Stage<'_>) -> Step {
    if stage.can_call_roll() {
        return Ok(());
    }
    stage.skip_if_failed(Check::Requests)
}

fn open_and_probe(stage: &mut Stage<'_>, probe: Probe) -> Step<Findings> {
    stage.open()?;
    // Some requests are about a player.
    if stage.has_passed(Check::JoinTold) {
        stage.bot(Side::First)?;
    }
    stage.try_requests(probe)
}

/// Fails the running check for a finding. Its first request is sent again, as the exchange to show.
fn show(stage: &mut Stage<'_>, fault: Option<&Finding>) -> Step {
    let Some(fault) = fault else {
        return Ok(());
    };
    let first_request = fault.text.split("; ").next().unwrap_or(&fault.text);
    stage.send_as_observer(format!("{}\n", first_request.replace(", ", "\n")).as_bytes());
    stage.wait(SHOWING_TIME)?;
    let expected = format!("a server that {}", fault.code.reference());
    Err(Stop::wrong(
        expected,
        format!(
            "`{}` for `{}`: {}",
            fault.code,
            fault.text,
            fault.code.fault()
        ),
    ))
}
