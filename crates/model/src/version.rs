//! The order of release versions.

/// A key that orders versions as releases follow each other. Unreadable versions have none.
pub fn release_order(version: &str) -> Option<semver::Version> {
    let bare = version.trim_start_matches(['v', 'V']);
    let (numbers, suffix) = bare.split_at(bare.find(['-', '+']).unwrap_or(bare.len()));
    let padding = if numbers.matches('.').count() == 1 { ".0" } else { "" };
    semver::Version::parse(&format!("{numbers}{padding}{suffix}")).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_follow_release_order() {
        let versions = ["v1.9", "1.10.0-rc.2", "v1.10.0-rc.10", "v1.10.0"].map(release_order);
        assert!(versions[0].is_some() && versions.is_sorted());
    }
}
