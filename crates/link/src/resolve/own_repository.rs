//! Checks the links that lead to the project's own files at its forge. The tree says what is there.

use percent_encoding::percent_decode_str;
use portolan_model::{
    Code, Diagnostic, FilePath,
    corpus::{Presence, Repository},
    guide::ExternalLink,
};

use super::{Findings, Resolver};

/// The names under which a forge shows the default branch. GitHub sends the old name of a renamed one on.
const DEFAULT_BRANCHES: [&str; 3] = ["HEAD", "main", "master"];
const VIEWS: [&str; 5] = ["blob/", "tree/", "raw/", "edit/", "blame/"];

impl Resolver {
    pub(crate) fn check_own_links(&self, links: &[ExternalLink], findings: &mut Findings) {
        let Some(repository) = &self.project.repository else { return };
        for ExternalLink { url, span } in links {
            if let Some(file) = own_file(repository, url).filter(|file| self.files.probe(file) == Presence::Absent) {
                let message = format!("`{url}` leads to `{file}`, which the repository does not have");
                let hint = "correct the path, or link to a tag that has the file";
                findings.report.push(Diagnostic::new(Code::BrokenLink, span.clone(), message).with_hint(hint));
            }
        }
    }
}

/// The path in the project that `url` names, if it leads into `repository` at the branch that is being built.
pub fn own_file(repository: &Repository, url: &str) -> Option<FilePath> {
    let (address, own) = (without_scheme(url.split(['#', '?']).next()?)?, without_scheme(&repository.url)?);
    let viewed = || {
        let rest = after(address, own)?;
        VIEWS.iter().find_map(|view| rest.strip_prefix("-/").unwrap_or(rest).strip_prefix(view))
    };
    let raw = || after(address.strip_prefix("raw.githubusercontent.com/")?, own.strip_prefix("github.com/")?);
    let rest = viewed().or_else(raw)?;
    let rest = percent_decode_str(rest.strip_prefix("refs/heads/").unwrap_or(rest)).decode_utf8_lossy();
    let own_branch = [repository.branch.as_str()];
    let branches = if DEFAULT_BRANCHES.contains(&own_branch[0]) { &DEFAULT_BRANCHES[..] } else { &own_branch[..] };
    let path = FilePath::join("", branches.iter().find_map(|branch| rest.strip_prefix(branch)?.strip_prefix('/'))?)?;
    path.below(&repository.folder).map(FilePath::new)
}

fn without_scheme(url: &str) -> Option<&str> {
    Some(url.split_once("//")?.1.trim_start_matches("www."))
}

/// What follows the folder `start` in `address`. A forge takes the name of a repository in any case.
fn after<'a>(address: &'a str, start: &str) -> Option<&'a str> {
    let (head, rest) = address.split_at_checked(start.len())?;
    rest.strip_prefix('/').filter(|_| head.eq_ignore_ascii_case(start))
}
