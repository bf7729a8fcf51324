//! What a checkout says about its repository. It reads git's files, so git itself is not needed.

use std::{fs, path::Path};

use url::Url;

use crate::tree::git::{shared_store, work_tree};

/// The origin of a checkout.
#[derive(Debug, Default)]
pub(super) struct Checkout {
    pub(super) url: Option<String>,
    pub(super) default_branch: Option<String>,
}

pub(super) fn checkout(root: &Path) -> Option<Checkout> {
    let top = work_tree(root)?;
    let store = shared_store(top);
    let read = |name: &str| fs::read_to_string(store.join(name)).unwrap_or_default();
    let config = read("config");
    let origin = config.lines().map(str::trim).skip_while(|line| *line != "[remote \"origin\"]").skip(1);
    let url = origin.take_while(|line| !line.starts_with('[')).find_map(|line| {
        let (key, value) = line.split_once('=')?;
        (key.trim() == "url").then(|| web_address(value.trim().trim_matches('"')))?
    });
    let head = read("refs/remotes/origin/HEAD");
    let is_tracked = |name: &&str| config.contains(&format!("[branch \"{name}\"]"));
    let branch =
        head.trim().strip_prefix("ref: refs/remotes/origin/").or(["main", "master"].into_iter().find(is_tracked));
    Some(Checkout { url, default_branch: branch.map(str::to_owned) })
}

/// The front page of the repository at `remote`, without any credential.
pub(super) fn web_address(remote: &str) -> Option<String> {
    let url = match remote.split_once(':') {
        Some((host, path)) if !path.starts_with("//") => Url::parse(&format!("ssh://{host}/{path}")),
        _ => Url::parse(remote),
    };
    let url = url.ok()?;
    let path = url.path().trim_matches('/').trim_end_matches(".git");
    match url.scheme() {
        "http" | "https" => Some(format!("{}/{path}", url.origin().ascii_serialization())),
        "ssh" | "git" => Some(format!("https://{}/{path}", url.host_str().filter(|host| host.contains('.'))?)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remote_becomes_a_web_address_without_credentials() {
        for remote in [
            "git@forge.example:team/tool.git",
            "ssh://git@forge.example:2222/team/tool",
            "https://user:secret@forge.example/team/tool.git/?token=secret",
        ] {
            assert_eq!(web_address(remote).as_deref(), Some("https://forge.example/team/tool"), "{remote}");
        }
        for remote in ["/srv/git/tool", "file:///srv/git/tool", r"C:\git\tool", "javascript:alert(1)"] {
            assert_eq!(web_address(remote), None, "{remote}");
        }
    }
}
