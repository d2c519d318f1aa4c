//! Broadcasts: who hears what, and from where.

use protocol::bot::{Command, Reply};
use protocol::{Heading, Message, Offset};
use world::told::is_fair_direction;

use crate::Check;
use crate::stage::{Bot, Side, Stage};
use crate::step::{Step, Stop, ensure};

/// The length of a long broadcast. Bots that share their plans send as much.
const LONG_TEXT_BYTES: usize = 400;

/// The eight tiles round a listener, in the order of a walk.
const RING: [Offset; 8] = [
    Offset::new(0, -1),
    Offset::new(1, -1),
    Offset::new(1, 0),
    Offset::new(1, 1),
    Offset::new(0, 1),
    Offset::new(-1, 1),
    Offset::new(-1, 0),
    Offset::new(-1, -1),
];

/// Returns a long broadcast of one word.
pub fn long_broadcast() -> Command {
    Command::Broadcast(vec![b'z'; LONG_TEXT_BYTES])
}

/// Ann broadcasts a word, then several, then a long one. Bob is of her team, and Cat of the other.
pub fn broadcasting(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let bob = stage.bot(Side::First)?;
    let cat = stage.bot(Side::Second)?;

    let start = stage.mark();
    stage.check(Check::Broadcast, |stage| {
        stage.perform(ann, &Command::Broadcast(b"hello".to_vec()))?;
        expect_message(stage, bob, b"hello")?;
        expect_message(stage, cat, b"hello")?;
        Ok(())
    })?;
    stage.check_further(Check::BroadcastTold, |stage| {
        let id = stage.id(ann)?;
        let expected = Message::Broadcast { id, text: b"hello" };
        stage.expect_told(start, &format!("pbc {id} hello"), |message| {
            message == expected
        })
    })?;
    stage.check(Check::BroadcastWords, |stage| {
        expect_whole_or_refused(stage, ann, bob, b"two words")
    })?;
    stage.check(Check::BroadcastLong, |stage| {
        expect_whole_or_refused(stage, ann, bob, &[b'z'; LONG_TEXT_BYTES])
    })
}

fn expect_whole_or_refused(
    stage: &mut Stage<'_>,
    speaker: Bot,
    listener: Bot,
    text: &[u8],
) -> Step {
    stage.forget_notices(listener);
    let answer = stage.ask(speaker, &Command::Broadcast(text.to_vec()))?;
    if answer.is(&Reply::Ko) {
        return Ok(());
    }
    ensure(answer.is(&Reply::Ok), "`ok` or `ko`", answer)?;
    expect_message(stage, listener, text)?;
    Ok(())
}

/// Expects a bot to hear this text, and returns the direction that it is told.
fn expect_message(stage: &mut Stage<'_>, listener: Bot, said: &[u8]) -> Step<u8> {
    let expected = format!("`message K, {}`", crate::transcript::shown(said));
    let line = stage.notice(listener, &expected)?;
    match &line.reply {
        Some(Reply::Message { direction, text }) if text.trim_ascii() == said => Ok(*direction),
        _ => Err(Stop::wrong(expected, line)),
    }
}

/// Bob calls from Ann's tile, and from each tile round it. Then Ann turns while he stays.
pub fn from_all_sides(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let bob = stage.bot(Side::Second)?;
    let middle = stage.meeting_tile(&[ann, bob])?;
    stage.walk(&[ann, bob], middle)?;
    // She faces north, so that a server which ignores her orientation fails only the last check.
    let north = stage.learnt.headings[1].unwrap_or(Heading::MinusY);
    stage.face(ann, north)?;

    stage.check(Check::SoundSameTile, |stage| {
        expect_direction(stage, bob, ann)
    })?;
    stage.check(Check::SoundDirections, |stage| {
        for offset in RING {
            stage.walk(&[bob], stage.size()?.offset(middle, offset))?;
            expect_direction(stage, bob, ann)?;
        }
        Ok(())
    })?;
    stage.check(Check::SoundFacing, |stage| {
        for heading in [north.right(), north.opposite(), north.left()] {
            stage.face(ann, heading)?;
            expect_direction(stage, bob, ann)?;
        }
        Ok(())
    })
}

/// Has one bot broadcast, and expects another to hear it from the right direction.
pub fn expect_direction(stage: &mut Stage<'_>, speaker: Bot, listener: Bot) -> Step {
    let viewpoint = stage.prepare(|stage| stage.viewpoint(listener))?;
    let source = stage.position(speaker)?;
    stage.note_place(listener)?;
    stage.note(speaker, &format!("stands on {source}"));
    stage.forget_notices(listener);

    let direction = stage.aside(|stage| {
        stage.perform(speaker, &Command::Broadcast(b"here".to_vec()))?;
        expect_message(stage, listener, b"here")
    })?;
    let expected = format!("`message {}, here`", viewpoint.direction_of(source));
    ensure(
        is_fair_direction(viewpoint, source, direction),
        expected,
        format!("direction {direction}"),
    )
}
