//! Splits RON into tokens, however broken it is, to tell what is inside quotes from what is not.

/// Each string, comment and word, and each other character. Together they are the whole text.
pub(crate) fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token;
        (token, text) = text.split_at(length(text)?);
        Some(token)
    })
}

/// Whether a token is only for the eye.
pub(crate) fn is_blank(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*") || token.trim().is_empty()
}

fn length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let end = match first {
        '"' => quoted_length(text, '"'),
        '\'' => quoted_length(&text[..text.floor_char_boundary(12)], '\'').or(Some(1)),
        '/' if text.starts_with("//") => text.find('\n'),
        '/' if text.starts_with("/*") => text[2..].find("*/").map(|end| end + 4),
        'r' if text[1..].trim_start_matches('#').starts_with('"') => {
            let (hashes, inside) = text[1..].split_once('"')?;
            inside.find(&format!("\"{hashes}")).map(|end| end + 2 * hashes.len() + 3)
        }
        _ if is_word(first) => text.find(|c| !is_word(c)),
        _ => Some(first.len_utf8()),
    };
    Some(end.unwrap_or(text.len()))
}

fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut escaped = true;
    let end = text.find(|c| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    });
    end.map(|end| end + 1)
}
