//! Parses the time of a hand. Looking up a time zone takes long, so a hand keeps the text until a job asks.

use std::fmt;

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{Offset, TimeZone};

const EASTERN: &str = "America/New_York";

/// The zones that sites abbreviate. PokerStars writes `CET`, `WET` and `EET` in summer too.
const ZONES: [(&str, &str); 11] = [
    ("ET", EASTERN),
    ("CT", "America/Chicago"),
    ("MT", "America/Denver"),
    ("PT", "America/Los_Angeles"),
    ("BRT", "America/Sao_Paulo"),
    ("WET", "Europe/Lisbon"),
    ("CET", "Europe/Paris"),
    ("EET", "Europe/Helsinki"),
    ("MSK", "Europe/Moscow"),
    ("AET", "Australia/Sydney"),
    ("NZT", "Pacific/Auckland"),
];

/// The abbreviations that always stand for one offset, in hours. `CST` and `IST` are missing because each names
/// several zones.
const OFFSETS: [(&str, i8); 12] = [
    ("Z", 0),
    ("UTC", 0),
    ("GMT", 0),
    ("BST", 1),
    ("WEST", 1),
    ("CEST", 2),
    ("EEST", 3),
    ("EDT", -4),
    ("EST", -5),
    ("CDT", -5),
    ("PDT", -7),
    ("PST", -8),
];

/// When a hand began, by the log's own clock. It displays in ISO 8601.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub date: Date,
    pub clock: Option<Time>,
    pub offset: Option<Offset>,
}

impl Moment {
    /// Parses a year, month and day, optionally followed by a time of day and its zone. PokerStars may repeat the
    /// time in brackets, in Eastern Time, and the difference then gives the offset.
    pub fn parse(text: &str) -> Option<Moment> {
        let (own, eastern) = text.split_once('[').unwrap_or((text, ""));
        let mut rest = own;
        let mut number = || {
            let figures = rest.trim_start_matches([' ', '/', '-', ':', 'T']);
            let (digits, later) = figures.split_at(figures.bytes().take_while(u8::is_ascii_digit).count());
            digits.parse::<i16>().ok().inspect(|_| rest = later)
        };
        let (year, mut small) = (number()?, || i8::try_from(number()?).ok());
        let date = Date::new(year, small()?, small()?).ok()?;
        let Some(hour) = small() else { return Some(Moment { date, clock: None, offset: None }) };
        let minute = small()?;
        // Only a colon comes before the seconds, since a minus begins an offset.
        let second = rest.strip_prefix(':').and_then(|seconds| seconds.get(..2)?.parse().ok());
        let clock = Time::new(hour, minute, second.unwrap_or(0), 0).ok()?;
        let zone = rest.trim_start_matches(|mark: char| ":.".contains(mark) || mark.is_ascii_digit());
        let local = Moment { date, clock: Some(clock), offset: None };
        let offset = match Moment::parse_repeated(eastern) {
            Some(seconds) => {
                i32::try_from(local.seconds() - seconds).ok().and_then(|own| Offset::from_seconds(own).ok())
            }
            None => offset(zone.trim_matches([' ', ']']), date.to_datetime(clock)),
        };
        Some(Moment { offset, ..local })
    }

    fn parse_repeated(text: &str) -> Option<i64> {
        let moment = (!text.is_empty() && !text.contains('[')).then(|| Moment::parse(text))??;
        moment.offset.map(|_| moment.seconds())
    }

    /// Returns the seconds since 1970. A time without a zone counts as UTC, and a date alone as its midnight.
    pub fn seconds(self) -> i64 {
        let local = self.date.to_datetime(self.clock.unwrap_or_default());
        let epoch = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
        local.duration_since(epoch).as_secs() - i64::from(self.offset.map_or(0, Offset::seconds))
    }
}

fn offset(zone: &str, time: DateTime) -> Option<Offset> {
    if let Some(&(_, hours)) = OFFSETS.iter().find(|(name, _)| *name == zone) {
        return Offset::from_hours(hours).ok();
    }
    let shift = zone.trim_start_matches("UTC").trim_start_matches("GMT");
    if let Some(size) = shift.strip_prefix(['+', '-']) {
        let (hours, minutes) = size.split_once(':').or(size.split_at_checked(2)).unwrap_or((size, ""));
        let minutes = if minutes.is_empty() { 0 } else { minutes.parse::<u8>().ok()? };
        let seconds = 3600 * i32::from(hours.parse::<u8>().ok()?) + 60 * i32::from(minutes);
        return Offset::from_seconds(if shift.starts_with('-') { -seconds } else { seconds }).ok();
    }
    let region = ZONES.iter().find(|(name, _)| *name == zone).map_or(zone, |&(_, region)| region);
    let zone = region.contains('/').then(|| TimeZone::get(region).ok())??;
    Some(zone.to_offset(zone.to_timestamp(time).ok()?))
}

/// Formats an offset as `+01:00`.
pub fn offset_text(offset: Offset) -> impl fmt::Display {
    let (sign, minutes) = (if offset.is_negative() { '-' } else { '+' }, offset.seconds().abs() / 60);
    fmt::from_fn(move |f| write!(f, "{sign}{:02}:{:02}", minutes / 60, minutes % 60))
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.date)?;
        self.clock.map_or(Ok(()), |clock| write!(f, "T{clock}"))?;
        self.offset.map_or(Ok(()), |offset| write!(f, "{}", offset_text(offset)))
    }
}
