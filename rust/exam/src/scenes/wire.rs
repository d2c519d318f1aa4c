//! How commands are cut into packets and queued, and clients that do not behave.

use std::time::Duration;

use protocol::bot::{Command, Reply};
use world::rules::{ACTION_TICKS, DEFAULT_TIME_UNIT, FORK_TICKS, QUEUED_COMMANDS};
use world::told::DurationFault;

use super::sound::long_broadcast;
use super::timing::judge;
use crate::stage::{Bot, Side, Stage};
use crate::step::{Step, Stop, ensure};
use crate::{Check, Room};

/// The pause between two parts of a command, which keeps them in separate packets.
const BETWEEN_PACKETS: Duration = Duration::from_millis(30);
/// This many turns are sent in one packet, to see that their costs add up.
const TURNS_IN_ONE: u32 = 5;
/// The queue is held up by this many forks, and this many commands are sent in all.
const FORKS_IN_QUEUE: usize = 2;
const COMMANDS_SENT: usize = 15;
/// Four bots each send this many long broadcasts. That makes 59 KB, and a deaf bot's connection
/// holds about 40 KB.
const ROUNDS_TO_FILL: u32 = 36;
/// The length of a line that is longer than most servers' buffers.
const LONG_LINE_BYTES: usize = 10_000;

/// Ann sends a command in pieces, with one of Bob's in between, and then several in one packet.
pub fn packets(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let bob = stage.bot(Side::Second)?;

    stage.check_or_start_over(Check::SplitCommand, |stage| {
        send_piece(stage, ann, b"Inven")?;
        send_piece(stage, ann, b"tory")?;
        stage.send_bytes(ann, b"\n");
        expect_answer_to(stage, ann, &Command::Inventory)
    })?;
    stage.check_or_start_over(Check::SeparateBuffers, |stage| {
        send_piece(stage, ann, b"Inven")?;
        stage.send(bob, &Command::Look);
        expect_answer_to(stage, bob, &Command::Look)?;
        stage.send_bytes(ann, b"tory\n");
        expect_answer_to(stage, ann, &Command::Inventory)
    })?;
    stage.check_or_start_over(Check::SeveralInOne, |stage| {
        // A server that does not queue would answer the quick `Inventory` first.
        let commands = [
            Command::Right,
            Command::Inventory,
            Command::Look,
            Command::Right,
        ];
        stage.send_line(ann, &in_one_packet(&commands));
        for command in &commands {
            expect_answer_to(stage, ann, command)?;
        }
        Ok(())
    })?;
    stage.check(Check::OneAtATime, |stage| {
        let turns = vec![Command::Right; TURNS_IN_ONE as usize];
        let sent = stage.now();
        stage.send_line(ann, &in_one_packet(&turns));
        for turn in &turns {
            expect_answer_to(stage, ann, turn)?;
        }
        let took = stage.now() - sent;
        let cost = TURNS_IN_ONE * ACTION_TICKS;
        let got = format!("{:.0} ticks", stage.ticks_in(took));
        let is_too_quick = judge(stage, cost, took)? == Err(DurationFault::TooQuick);
        ensure(
            !is_too_quick,
            format!("{cost} ticks for {TURNS_IN_ONE} turns"),
            got,
        )
    })
}

fn send_piece(stage: &mut Stage<'_>, bot: Bot, piece: &[u8]) -> Step {
    stage.send_bytes(bot, piece);
    stage.wait(BETWEEN_PACKETS)?;
    stage.roll_call()
}

fn in_one_packet(commands: &[Command]) -> Vec<u8> {
    let mut packet = Vec::new();
    for command in commands {
        command.write(&mut packet);
    }
    packet
}

/// Expects a bot's next line to be of the kind that answers a command.
fn expect_answer_to(stage: &mut Stage<'_>, bot: Bot, command: &Command) -> Step {
    let expected = format!("the answer to `{}`", command.name());
    let line = stage.answer(bot, ACTION_TICKS, &expected)?;
    let is_right = match command {
        Command::Inventory => matches!(line.reply, Some(Reply::Inventory(_))),
        Command::Look => matches!(line.reply, Some(Reply::Look(_))),
        _ => line.is(&Reply::Ok),
    };
    ensure(is_right, expected, line)
}

/// Ann sends fifteen commands, each in a packet of its own, while the first is still running.
pub fn queue(stage: &mut Stage<'_>) -> Step {
    stage.open_at(DEFAULT_TIME_UNIT)?;
    let ann = stage.bot(Side::First)?;
    stage.check(Check::QueueOfTen, |stage| {
        for index in 0..COMMANDS_SENT {
            let command = if index < FORKS_IN_QUEUE {
                Command::Fork
            } else {
                Command::Right
            };
            stage.send_bytes(ann, &in_one_packet(&[command]));
            // The reference server runs all that it reads at once, so each must be read by itself.
            stage.roll_call()?;
        }
        // The subject does not say whether the running command counts, and each answer frees a place.
        let most = QUEUED_COMMANDS + 1 + successes(stage, ann);
        if most >= COMMANDS_SENT {
            return Err(Stop::Unprepared(
                "the commands could not be sent fast enough".to_owned(),
            ));
        }

        let ticks = FORKS_IN_QUEUE as u32 * FORK_TICKS + COMMANDS_SENT as u32 * ACTION_TICKS;
        stage.wait_for(ticks, |stage| successes(stage, ann) >= QUEUED_COMMANDS)?;
        stage.wait_ticks((COMMANDS_SENT - QUEUED_COMMANDS + 1) as u32 * ACTION_TICKS)?;
        stage.roll_call()?;
        stage.ensure_alive(ann)?;
        let count = successes(stage, ann);
        stage.forget_lines(ann);
        let expected = format!("{QUEUED_COMMANDS} times `ok` for {COMMANDS_SENT} commands");
        ensure(
            (QUEUED_COMMANDS..=most).contains(&count),
            expected,
            format!("{count} times"),
        )
    })
}

fn successes(stage: &Stage<'_>, bot: Bot) -> usize {
    stage
        .client(bot)
        .answers
        .iter()
        .filter(|line| line.is(&Reply::Ok))
        .count()
}

/// Ann stops reading, while four others broadcast more than her connection can hold.
pub fn deaf_bot(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot_with(Side::First, Room::Least)?;
    let mut talkers = Vec::new();
    for side in [Side::Second, Side::First, Side::Second, Side::First] {
        talkers.push(stage.bot(side)?);
    }
    stage.check(Check::DeafBot, |stage| {
        stage.stop_reading(ann);
        for round in 1..=ROUNDS_TO_FILL {
            stage.begin_exchange();
            for &bot in &talkers {
                stage.send(bot, &long_broadcast());
            }
            stage.note(
                ann,
                &format!("has read nothing for {round} rounds of broadcasts"),
            );
            for &bot in &talkers {
                stage.answer(bot, ACTION_TICKS, "an answer to `Broadcast`")?;
            }
        }
        stage.roll_call()
    })
}

/// Bots send what no bot should, and Ann must be able to play on after each.
pub fn bad_input(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;

    stage.check_or_start_over(Check::MissingArgument, |stage| {
        stage.expect_refusal(ann, "Take")?;
        stage.expect_refusal(ann, "Set")?;
        stage.send_line(ann, b"Broadcast\n");
        stage.answer(ann, ACTION_TICKS, "`ok` or `ko`")?;
        Ok(())
    })?;
    stage.check_or_start_over(Check::EmptyLine, |stage| {
        stage.send_line(ann, b"\n");
        expect_to_play_on(stage, ann)
    })?;
    stage.check(Check::BinaryBytes, |stage| {
        let bob = stage.bot(Side::Second)?;
        stage.send_line(bob, b"\x00\xff%s%n\x1b\n");
        expect_to_play_on(stage, ann)
    })?;
    stage.check(Check::LongLine, |stage| {
        let cat = stage.bot(Side::Second)?;
        stage.send(cat, &Command::Broadcast(vec![b'z'; LONG_LINE_BYTES]));
        expect_to_play_on(stage, ann)
    })?;
    stage.check(Check::QuitWhileBusy, |stage| {
        let dan = stage.bot(Side::Second)?;
        stage.send_line(
            dan,
            &in_one_packet(&[Command::Look, Command::Right, Command::Look]),
        );
        stage.roll_call()?;
        stage.leave(dan);
        expect_to_play_on(stage, ann)
    })
}

/// Gives the server time for what it was just sent, and expects a bot to be answered after that.
fn expect_to_play_on(stage: &mut Stage<'_>, bot: Bot) -> Step {
    stage.wait_ticks(4 * ACTION_TICKS)?;
    stage.roll_call()?;
    stage.forget_lines(bot);
    stage.inventory(bot)?;
    Ok(())
}
