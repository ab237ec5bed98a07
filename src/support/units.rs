//! Times and sizes as options and statements write them.

use std::time::Duration;

/// A time above zero and of at most a year, from a number of seconds.
pub(crate) fn duration(seconds: f64) -> Option<Duration> {
    const A_YEAR: f64 = 365.0 * 24.0 * 3600.0;
    (0.0 < seconds && seconds <= A_YEAR).then(|| Duration::from_secs_f64(seconds))
}

/// The time in `2`, `1.5 s`, `2 seconds` or `1000MS`.
pub(crate) fn parse_time(text: &str) -> Option<Duration> {
    let (number, unit) = number_and_unit(text)?;
    duration(match unit.as_str() {
        "" | "s" | "sec" | "secs" | "second" | "seconds" => number,
        "ms" | "msec" | "millisecond" | "milliseconds" => number / 1000.0,
        _ => return None,
    })
}

/// The bytes in `256M`, `32768 KB` or `1 gigabyte`. Judges mean powers of two by all these units.
pub(crate) fn parse_size(text: &str) -> Option<u64> {
    let (number, unit) = number_and_unit(text)?;
    let shift = match unit.as_str() {
        "k" | "kb" | "kib" | "kilobyte" | "kilobytes" => 10,
        "m" | "mb" | "mib" | "megabyte" | "megabytes" => 20,
        "g" | "gb" | "gib" | "gigabyte" | "gigabytes" => 30,
        _ => return None,
    };
    Some((number * f64::from(1 << shift)) as u64).filter(|&bytes| bytes > 0)
}

/// A number, and the letters that follow it in lower case.
fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let number = text.trim().trim_end_matches(|it: char| it.is_ascii_alphabetic());
    Some((number.trim().parse().ok()?, text.trim()[number.len()..].to_ascii_lowercase()))
}

/// A size in MiB if that is a whole number, and otherwise in KiB.
pub(crate) fn shown_size(bytes: u64) -> String {
    match bytes % (1 << 20) {
        0 => format!("{} MiB", bytes >> 20),
        _ => format!("{} KiB", bytes >> 10),
    }
}

/// A time in seconds, to the millisecond.
pub(crate) fn shown_time(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_read_as_judges_write_it_or_not_at_all() {
        for time in ["1.5", "1.5s", " 1.5 Seconds", "1500MS", "15e-1 sec"] {
            assert_eq!(parse_time(time), Some(Duration::from_millis(1500)), "{time}");
        }
        for size in ["32M", "32 MB", "32768K", "32768 KiB", "32 megabytes", "0.03125g"] {
            assert_eq!(parse_size(size), Some(32 << 20), "{size}");
        }
        assert_eq!((parse_size("1000 ms"), parse_time("32 M")), (None, None));
        for neither in ["", "0 s", "-1 M", "inf", "nan s", "1,5 s", "2000/1000 MS", "1 min", "2 B"]
        {
            assert_eq!((parse_time(neither), parse_size(neither)), (None, None), "{neither}");
        }
    }
}
