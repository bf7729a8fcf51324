//! Reads a URL as Go does. A browser's parser would refuse other URLs, drop a default port and add a `/`.

/// The parts of a URL, as they are written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Url {
    /// In lower case.
    pub(super) scheme: String,
    /// With the port, if there is one.
    pub(super) host: String,
    pub(super) path: String,
    pub(super) query: String,
}

impl Url {
    /// Reads a URL with a scheme, or a path from the root.
    pub(super) fn parse(text: &str) -> Option<Self> {
        if text.contains(|letter: char| letter.is_ascii_control()) {
            return None;
        }
        let is_scheme = |name: &str| {
            name.starts_with(|first: char| first.is_ascii_alphabetic())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
        };
        let (scheme, rest) = text.split_once(':').filter(|(name, _)| is_scheme(name)).unwrap_or(("", text));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = match rest.strip_prefix("//").filter(|_| !scheme.is_empty()) {
            Some(rest) => {
                let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
                let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
                (Some(host).filter(|host| is_host(host) && is_made_of(user, "%@"))?, path)
            }
            None if rest.starts_with('/') || text == "*" => ("", rest),
            None if scheme.is_empty() => return None,
            None => ("", ""),
        };
        let is_escape =
            |rest: &str| rest.as_bytes().get(..2).is_some_and(|pair| pair.iter().all(u8::is_ascii_hexdigit));
        let before_fragment = |part: &str| part.split('#').next().unwrap_or_default().to_owned();
        path.split('%').skip(1).all(is_escape).then(|| Self {
            scheme: scheme.to_ascii_lowercase(),
            host: host.to_owned(),
            path: before_fragment(path),
            query: if path.contains('#') { String::new() } else { before_fragment(query) },
        })
    }

    /// The host without its brackets, and the port or nothing.
    pub(super) fn name_and_port(&self) -> (&str, &str) {
        let (name, port) = split_port(&self.host);
        (name.trim_start_matches('[').trim_end_matches(']'), port)
    }
}

fn split_port(host: &str) -> (&str, &str) {
    host.rsplit_once(':').filter(|(_, port)| !port.contains(']')).unwrap_or((host, ""))
}

fn is_host(host: &str) -> bool {
    let (name, port) = split_port(host);
    let is_bracketed = name.starts_with('[');
    port.bytes().all(|byte| byte.is_ascii_digit())
        && (!is_bracketed || name.ends_with(']'))
        && is_made_of(&name.replace(|letter: char| !letter.is_ascii(), ""), if is_bracketed { "[]%" } else { "[]<>\"" })
}

/// Whether `text` has only what any part of an authority may have, and `further` characters.
fn is_made_of(text: &str, further: &str) -> bool {
    text.chars()
        .all(|letter| letter.is_ascii_alphanumeric() || "-._~!$&'()*+,;=:".contains(letter) || further.contains(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_stay_as_they_are_written() {
        let url = Url::parse("HTTPS://ann@[::1]:443?a=b#c").unwrap();
        assert_eq!((&*url.scheme, url.name_and_port(), &*url.path, &*url.query), ("https", ("::1", "443"), "", "a=b"));
        for text in ["/a/b", "https://", "https://a:99999", "host:80"] {
            assert!(Url::parse(text).is_some(), "{text}");
        }
        for text in ["", "a/b", "https://a b/", "https://a:b", "/a%zz", "1.2.3.4:80"] {
            assert!(Url::parse(text).is_none(), "{text}");
        }
    }
}
