//! Users' text and counts, as they stand in a message.

use std::fmt::Display;

/// The most characters that [`brief`] keeps.
const BRIEF: usize = 60;

/// Whether a character commands a terminal, reorders or breaks a line, or is forbidden in XML.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text on one line, with its control codes spelled out.
///
/// ```
/// assert_eq!(dotbox_core::text::plain("a\u{1b}\n"), r"a\u{1b}\n");
/// ```
pub fn plain(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) { out.extend(c.escape_default()) } else { out.push(c) }
    }
    out
}

/// A number with a true minus sign.
pub fn numeral(number: impl Display) -> String {
    number.to_string().replace('-', "−")
}

/// As [`plain`], cut short enough for a message.
pub fn brief(text: &str) -> String {
    match text.char_indices().nth(BRIEF) {
        Some((end, _)) => plain(&text[..end]) + "…",
        None => plain(text),
    }
}

/// A count with its noun, such as `1 coin` or `2 coins`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Asks whether one of the names that are most like `typed` was meant, unless none is like it.
/// Each name comes with the way to show it.
///
/// ```
/// use dotbox_core::text::did_you_mean;
///
/// let names = [("wheel", "wheel:n"), ("helm", "helm:n")];
/// assert_eq!(did_you_mean("Whel", names).unwrap(), "did you mean wheel:n?");
/// assert_eq!(did_you_mean("zebra", names), None);
/// ```
pub fn did_you_mean<'a>(
    typed: &str,
    names: impl IntoIterator<Item = (&'a str, impl Display)>,
) -> Option<String> {
    let typed = brief(typed).to_lowercase();
    let likeness = |name: &str| {
        let extends =
            typed.len().min(name.len()) >= 3 && (typed.starts_with(name) || name.contains(&typed));
        strsim::normalized_damerau_levenshtein(&typed, name) + f64::from(extends)
    };
    let rated = names.into_iter().map(|(name, shown)| (likeness(&name.to_lowercase()), shown));
    let mut rated = Vec::from_iter(rated.filter(|&(likeness, _)| likeness > 0.5));
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    let best = rated.first()?.0;
    let near = rated.iter().take(4).filter(|(likeness, _)| best - likeness < 0.15);
    let near = Vec::from_iter(near.map(|(_, shown)| shown.to_string()));
    Some(format!("did you mean {}?", near.join(" or ")))
}
