//! Time stamps, which are seconds since 1970, and dates, which are terms
//! `date(Year, Month, Day, Hour, Minute, Second, SecondsWestOfGreenwich, Zone, DaylightSaving)`.

use super::text::{Form, Text};
use crate::machine::prelude::*;
use jiff::civil::Date;
use jiff::fmt::strtime::{BrokenDownTime, Config, PosixCustom};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, Zoned};
use knave_number::Number;

fn out_of_range(why: impl ToString) -> Error {
    Error::representation("time").because(why.to_string())
}

fn seconds(m: &mut Machine, term: Cell) -> Result<SignedDuration> {
    SignedDuration::try_from_secs_f64(Number::decode(m, term)?.to_f64()).map_err(out_of_range)
}

fn instant(m: &mut Machine, stamp: Cell) -> Result<Timestamp> {
    Timestamp::from_duration(seconds(m, stamp)?).map_err(out_of_range)
}

fn zone_west_by(seconds: i64) -> Result<TimeZone> {
    let east = i32::try_from(seconds.saturating_neg()).map_err(out_of_range)?;
    Ok(TimeZone::fixed(Offset::from_seconds(east).map_err(out_of_range)?))
}

/// A field beyond its range carries into the next, so day 0 is the last of the month before.
fn read_date(m: &mut Machine, term: Cell) -> Result<Zoned> {
    let date =
        term.as_compound().filter(|it| m.text(it.name()) == "date" && [3, 9].contains(&it.arity()));
    let fields: Vec<Cell> =
        date.ok_or_else(|| Error::expected("date", term))?.arguments().collect();
    let given = |position: usize| fields.get(position).copied().filter(|field| !field.is_var());
    let mut field =
        |position, default| given(position).map_or(Ok(default), |it| i64::decode(m, it));
    let (month, day, hour, minute) = (field(1, 1)?, field(2, 1)?, field(3, 0)?, field(4, 0)?);
    let months = i128::from(i64::decode(m, fields[0])?) * 12 + i128::from(month) - 1;
    let year = i16::try_from(months.div_euclid(12)).map_err(out_of_range)?;
    let first = Date::new(year, months.rem_euclid(12) as i8 + 1, 1).map_err(out_of_range)?;
    let minutes = ((i128::from(day) - 1) * 24 + i128::from(hour)) * 60 + i128::from(minute);
    let whole = SignedDuration::from_secs(i64::try_from(minutes * 60).map_err(out_of_range)?);
    let rest = given(5).map_or(Ok(SignedDuration::ZERO), |second| seconds(m, second))?;
    let zone = match given(6) {
        Some(offset) => zone_west_by(i64::decode(m, offset)?)?,
        None if given(7).and_then(Cell::as_atom).is_some_and(|it| m.text(it) == "UTC") => {
            TimeZone::UTC
        }
        None => TimeZone::system(),
    };
    let time = first.at(0, 0, 0, 0).checked_add(whole.saturating_add(rest));
    time.and_then(|time| time.to_zoned(zone)).map_err(out_of_range)
}

/// date_time_stamp(+Date, -Stamp) is det.
///
/// Stamp is the time stamp of a date/9 or date/3 term. With no offset, the date is a local one,
/// and its last three fields are filled in.
///
///     ?- date_time_stamp(date(1970, 1, 2, 0, 0, 0, 0, -, -), Stamp).
///        Stamp = 86400.0.
#[builtin]
fn date_time_stamp(m: &mut Machine, date: Cell, stamp: Cell) -> Outcome {
    let time = read_date(m, date)?;
    if let Some([.., offset, zone, saving]) = date.unpack::<9>(m.atom("date"))
        && offset.is_var()
    {
        let info = time.time_zone().to_offset_info(time.timestamp());
        let west = Cell::small((-time.offset().seconds()).into());
        let is_saving = if info.dst().is_dst() { atoms::TRUE } else { atoms::FALSE };
        let name = m.term(info.abbreviation(), &[]);
        for (field, value) in [(offset, west), (zone, name), (saving, is_saving.into())] {
            if field.is_var() && !m.unify(field, value)? {
                return Ok(false);
            }
        }
    }
    let since = m.heap.float(time.timestamp().as_duration().as_secs_f64());
    m.unify(stamp, since)
}

/// stamp_date_time(+Stamp, -Date, ?Zone) is det.
///
/// Date is `date(Year, Month, Day, Hour, Minute, Second, Offset, ZoneName, DaylightSaving)` for a
/// time stamp in Zone: `local`, `'UTC'`, or an offset in seconds west of Greenwich. An unbound
/// Zone becomes the local offset. Years are from -9999 to 9999.
#[builtin]
fn stamp_date_time(m: &mut Machine, stamp: Cell, date: Cell, zone: Cell) -> Outcome {
    let (instant, unknown) = (instant(m, stamp)?, Cell::from(atoms::MINUS));
    let (rules, name, saving) =
        match zone.as_atom().map(|it| m.text(it)).or(zone.is_var().then_some("local")) {
            Some("UTC") => (TimeZone::UTC, zone, unknown),
            Some("local") => {
                let local = TimeZone::system();
                let info = local.to_offset_info(instant);
                let saving = if info.dst().is_dst() { atoms::TRUE } else { atoms::FALSE };
                (local.clone(), m.term(info.abbreviation(), &[]), saving.into())
            }
            Some(_) => return Err(Error::domain("timezone", zone)),
            None => (zone_west_by(i64::decode(m, zone)?)?, unknown, unknown),
        };
    let time = instant.to_zoned(rules);
    let west = Cell::small((-time.offset().seconds()).into());
    let second = m.heap.float(f64::from(time.second()) + f64::from(time.subsec_nanosecond()) / 1e9);
    let [month, day, hour, minute] =
        [time.month(), time.day(), time.hour(), time.minute()].map(|it| Cell::small(it.into()));
    let year = Cell::small(time.year().into());
    let found = m.term("date", &[year, month, day, hour, minute, second, west, name, saving]);
    Ok((!zone.is_var() || m.unify(zone, west)?) && m.unify(date, found)?)
}

/// Fills in where SWI-Prolog differs: it has `%+`, rounds `%f` or `%3f`, and takes `%Z` from a date.
fn for_strftime(mut format: &str, time: &Zoned, zone: Option<&str>) -> String {
    let mut filled = String::new();
    while let Some((before, rest)) = format.split_once('%') {
        let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let (letter, rest) = rest.split_at(rest.ceil_char_boundary(1));
        filled += before;
        match (letter, zone) {
            ("+", _) => filled += "%c",
            ("Z", Some(name)) => filled += name,
            ("f", _) => {
                let width = digits.parse().unwrap_or(6).clamp(1, 9);
                let unit = 10_i32.pow(9 - width as u32);
                // Rounding up to the next second would need the other fields to change.
                let fraction = (time.subsec_nanosecond() + unit / 2).min(999_999_999) / unit;
                filled += &format!("{fraction:0width$}");
            }
            _ => filled.extend(["%", digits, letter]),
        }
        format = rest;
    }
    filled + format
}

#[builtin(name = "$formatted_time")]
fn formatted_time(m: &mut Machine, format: Text, time: Cell, text: Cell) -> Outcome {
    let zone = time.unpack::<9>(m.atom("date")).and_then(|fields| fields[7].as_atom());
    let zone = zone.filter(|it| *it != atoms::MINUS).map(|it| m.text(it).replace('%', "%%"));
    let time = match time.is_number() {
        true => instant(m, time)?.to_zoned(TimeZone::system()),
        false => read_date(m, time)?,
    };
    let format = for_strftime(&format, &time, zone.as_deref());
    let written = BrokenDownTime::from(&time)
        .to_string_with_config(&Config::new().custom(PosixCustom::new()), &format)
        .map_err(|error| Error::domain("time_format", format.clone()).because(error.to_string()))?;
    Form::String.unify(m, text, &written)
}
