//! Pushing players off a tile, and destroying its eggs.

use protocol::bot::{Command, Reply};
use protocol::{Heading, Message};
use world::told::eject_direction;

use super::eggs::{await_more_slots, laid_egg};
use crate::Check;
use crate::stage::{Bot, Place, Side, Stage};
use crate::step::{Step, Stop, ensure};

/// Ann pushes Bob along the four sides of a square, following him. Then she ejects nobody, and an egg.
pub fn ejecting(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let bob = stage.bot(Side::Second)?;
    stage.walk(&[ann, bob], stage.meeting_tile(&[ann, bob])?)?;
    // They face different ways, so that it shows whose orientation the server goes by.
    stage.face(ann, Heading::MinusY)?;
    stage.face(bob, Heading::PlusX)?;

    let start = stage.mark();
    stage.check(Check::Eject, |stage| expect_push(stage, ann, bob))?;
    stage.check_further(Check::EjectTold, |stage| {
        // The subject does not say whether `pex` names the one who pushes or the one who is pushed.
        let players = [stage.id(ann)?, stage.id(bob)?];
        stage.expect_told(
            start,
            &format!("pex {}", players[0]),
            |message| matches!(message, Message::Eject { id } if players.contains(&id)),
        )
    })?;
    let mut direction = 0;
    stage.check_further(Check::EjectMessage, |stage| {
        direction = expect_eject_line(stage, bob)?;
        Ok(())
    })?;
    stage.check_further(Check::EjectDirection, |stage| {
        expect_direction(stage, bob, Heading::MinusY, direction)?;
        for heading in [Heading::PlusX, Heading::PlusY, Heading::MinusX] {
            stage.walk(&[ann], stage.position(bob)?)?;
            stage.face(ann, heading)?;
            stage.aside(|stage| expect_push(stage, ann, bob))?;
            let direction = expect_eject_line(stage, bob)?;
            expect_direction(stage, bob, heading, direction)?;
        }
        Ok(())
    })?;
    stage.check(Check::EjectAlone, |stage| {
        stage.note(ann, "is alone on the tile");
        let answer = stage.ask(ann, &Command::Eject)?;
        ensure(
            answer.is(&Reply::Ok) || answer.is(&Reply::Ko),
            "`ok` or `ko`",
            answer,
        )
    })?;
    stage.check(Check::EjectEggs, |stage| eject_an_egg(stage, ann))
}

/// Has one bot eject another that is on its tile, and expects that one alone to move.
pub fn expect_push(stage: &mut Stage<'_>, pusher: Bot, victim: Bot) -> Step {
    let viewpoint = stage.viewpoint(pusher)?;
    let expected = Place {
        position: viewpoint
            .size
            .offset(viewpoint.position, viewpoint.heading.step()),
        facing: stage.place(victim)?.facing,
    };
    stage.note_place(pusher)?;
    stage.note_place(victim)?;
    stage.forget_notices(victim);

    let start = stage.mark();
    stage.perform(pusher, &Command::Eject)?;
    let after = stage.place_since(victim, start)?;
    let name = stage.client(victim).name;
    ensure(after == expected, format!("{name} on {expected}"), after)?;

    let pusher_id = stage.id(pusher)?;
    let moves_of_pusher = stage.count_told(start, |message| {
        matches!(*message, Message::PlayerPosition { id, position, .. } if id == pusher_id && position != viewpoint.position)
    });
    ensure(
        moves_of_pusher == 0,
        "that the pusher stays",
        "a pusher who moves",
    )
}

fn expect_eject_line(stage: &mut Stage<'_>, victim: Bot) -> Step<u8> {
    let line = stage.notice(victim, "`eject: K`")?;
    match line.reply {
        Some(Reply::Ejected { direction }) => Ok(direction),
        _ => Err(Stop::wrong("`eject: K`", line)),
    }
}

fn expect_direction(stage: &mut Stage<'_>, victim: Bot, pushed: Heading, told: u8) -> Step {
    let direction = eject_direction(stage.viewpoint(victim)?, pushed);
    ensure(
        told == direction,
        format!("`eject: {direction}`"),
        format!("`eject: {told}`"),
    )
}

fn eject_an_egg(stage: &mut Stage<'_>, bot: Bot) -> Step {
    let start = stage.mark();
    let slots = stage.aside(|stage| {
        let before = stage.free_slots(bot)?;
        stage.perform(bot, &Command::Fork)?;
        await_more_slots(stage, bot, before)
    })?;
    let egg = stage.aside(|stage| laid_egg(stage, bot, start))?.id;
    let is_visible = stage
        .aside(|stage| stage.look(bot))?
        .first()
        .is_some_and(|tile| tile.eggs > 0);

    stage.ask(bot, &Command::Eject)?;
    let slots_left = stage.free_slots(bot)?;
    stage.roll_call()?;
    let is_its_death = |message: Message<'_>| message == Message::EggDied { egg };
    let is_told = stage.count_told(start, |message| is_its_death(*message)) > 0;

    // Unless it is started with `--display-eggs true`, the reference server hides eggs and spares them.
    if !is_visible && !is_told && slots_left == slots {
        return Ok(());
    }
    ensure(
        slots_left < slots,
        format!("fewer slots than {slots}"),
        slots_left,
    )?;
    stage.expect_told(start, &format!("edi {egg}"), is_its_death)
}
