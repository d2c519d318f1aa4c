//! Reads the values of options. Each error is printed after the option's name.

use std::net::{Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;

use clap::builder::RangedU64ValueParser;
use history::SPEEDS;
use launch::RenderCamera;

/// No field of a time is as large as this.
const TIME_FIELD_LIMIT: f64 = 1e7;
/// No time is as many seconds as this.
const TIME_LIMIT: f64 = 1e9;
const SIDE_PIXELS: RangeInclusive<u32> = 64..=7680;

/// Reads a count, or a number that is counted from 1.
pub fn from_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

pub(super) fn port(text: &str) -> Result<u16, &'static str> {
    match text.parse() {
        Ok(port @ 1..) => Ok(port),
        _ => Err("a port is a number from 1 to 65535"),
    }
}

/// Reads `[ADDRESS:]PORT`. The address defaults to loopback, and port 0 takes any free port.
pub fn listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    let port_alone = text.strip_prefix("localhost:").unwrap_or(text);
    if let Ok(port) = port_alone.parse::<u16>() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    text.parse()
        .map_err(|_| "give a port, or an IP address and a port, as in 8080 or 0.0.0.0:8080")
}

pub(super) fn seconds(text: &str) -> Result<f64, &'static str> {
    const MISTAKE: &str = "a time is seconds, or minutes and seconds as in 1:30";
    let mut total = 0.0;
    for field in text.split(':') {
        let value: f64 = field.parse().map_err(|_| MISTAKE)?;
        total = total * 60.0 + value;
        if !(0.0..TIME_FIELD_LIMIT).contains(&value) || total >= TIME_LIMIT {
            return Err(MISTAKE);
        }
    }
    Ok(total)
}

pub(super) fn speed(text: &str) -> Result<f64, &'static str> {
    let allowed = SPEEDS[0]..=SPEEDS[SPEEDS.len() - 1];
    match text.trim_end_matches('x').parse() {
        Ok(speed) if allowed.contains(&speed) => Ok(speed),
        _ => Err("a speed is from 0.1 to 64"),
    }
}

pub(super) fn camera(text: &str) -> Result<RenderCamera, &'static str> {
    const MISTAKE: &str =
        "a camera is overview, director, repeated, torus, a player's id such as 12, or eyes:12";
    let id_of = |player: &str| {
        let digits = player.strip_prefix('#').unwrap_or(player);
        digits.parse().map_err(|_| MISTAKE)
    };
    match text {
        "overview" => Ok(RenderCamera::Overview),
        "director" => Ok(RenderCamera::Director),
        "repeated" => Ok(RenderCamera::Repeated),
        "torus" => Ok(RenderCamera::Torus),
        _ => match text.strip_prefix("eyes:") {
            Some(player) => id_of(player).map(RenderCamera::Eyes),
            None => id_of(text).map(RenderCamera::Player),
        },
    }
}

pub(super) fn resolution(text: &str) -> Result<[u32; 2], &'static str> {
    const MISTAKE: &str = "a resolution looks like 1280x720, with sides from 64 to 7680";
    let side = |text: &str| match text.parse() {
        Ok(pixels) if SIDE_PIXELS.contains(&pixels) => Ok(pixels),
        _ => Err(MISTAKE),
    };
    let (width, height) = text.split_once(['x', 'X']).ok_or(MISTAKE)?;
    Ok([side(width)?, side(height)?])
}

/// Reads where to take drawings. Port 0 is refused, since no sender could know which port it got.
pub fn overlay_address(text: &str) -> Result<SocketAddr, &'static str> {
    let port_text = text.rsplit(':').next().unwrap_or(text);
    port(port_text)?;
    listen_address(text)
}
