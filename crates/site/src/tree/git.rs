//! Runs git. It sees a user's text only after `--end-of-options`, and after that only hashes.

use std::{
    fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// The top folder of the checkout that holds `folder`.
pub(crate) fn work_tree(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(".git").exists())
}

/// The folder with the index of the checkout at `top`. In a further worktree or a submodule, `.git` names it.
pub(super) fn own_store(top: &Path) -> PathBuf {
    let pointer = fs::read_to_string(top.join(".git")).unwrap_or_default();
    top.join(pointer.trim().strip_prefix("gitdir: ").unwrap_or(".git"))
}

/// The folder with the settings that all worktrees of a repository share.
pub(crate) fn shared_store(top: &Path) -> PathBuf {
    let own = own_store(top);
    own.join(fs::read_to_string(own.join("commondir")).unwrap_or_default().trim())
}

/// Git, in `folder`. A repository's settings can name a program that watches its files, which is not to run.
pub(super) fn command(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).args(["-c", "core.fsmonitor=false"]).stdin(Stdio::null());
    // A hook sets these for the top of its own checkout, and `folder` may be below that or in another.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command
}

/// What git prints, or else the first line of its complaint.
pub(crate) fn output(folder: &Path, arguments: &[&str]) -> io::Result<String> {
    let cannot_run = |error: io::Error| io::Error::new(error.kind(), format!("cannot run git: {error}"));
    let output = command(folder).args(arguments).output().map_err(cannot_run)?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or_default()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The hash of the commit that `reference` names. Fails with what to try.
pub fn resolve(folder: &Path, reference: &str) -> Result<String, String> {
    let is_name = !reference.is_empty() && !reference.starts_with('-') && !reference.contains(char::is_control);
    // A clone has the branches that it never checked out only under the name of their remote.
    let hash = ["", "origin/"].into_iter().filter(|_| is_name).find_map(|remote| {
        let commit = format!("{remote}{reference}^{{commit}}");
        output(folder, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]).ok()
    });
    let hash = hash.map(|hash| hash.trim().to_owned());
    hash.filter(|hash| hash.bytes().all(|digit| digit.is_ascii_hexdigit())).ok_or_else(|| advice(folder, reference))
}

/// The one line that git prints, if it succeeds.
fn answer(folder: &Path, arguments: &[&str]) -> Option<String> {
    output(folder, arguments).ok().map(|line| line.trim().to_owned())
}

/// The commit at which the checkout left the history of the commit with `hash`.
pub(crate) fn fork_point(folder: &Path, hash: &str) -> Option<String> {
    answer(folder, &["merge-base", "HEAD", hash])
}

/// The branch that is checked out, or else its tag, or else its hash.
pub(crate) fn checked_out(folder: &Path) -> Option<String> {
    let branch = answer(folder, &["symbolic-ref", "--quiet", "--short", "HEAD"]);
    let tag = || answer(folder, &["describe", "--tags", "--exact-match", "HEAD"]);
    branch.or_else(tag).or_else(|| resolve(folder, "HEAD").ok())
}

/// Whether there is a branch called `name`, here or at the origin.
pub(crate) fn is_branch(folder: &Path, name: &str) -> bool {
    let has =
        |place: &&str| output(folder, &["show-ref", "--verify", "--quiet", &format!("refs/{place}/{name}")]).is_ok();
    ["heads", "remotes/origin"].iter().any(has)
}

fn advice(folder: &Path, reference: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"._/+-".contains(&byte);
    let is_tag = reference.bytes().all(is_plain) && !reference.starts_with('-');
    match output(folder, &["rev-parse", "--is-shallow-repository"]).as_deref().map(str::trim) {
        Ok("true") => {
            let fetch =
                if is_tag { format!("--depth 1 origin tag {reference}") } else { "--unshallow --tags".to_owned() };
            format!("this is a shallow clone: run `git fetch {fetch}`, or give actions/checkout `fetch-depth: 0`")
        }
        Ok(_) => "check its spelling, or run `git fetch --tags`".to_owned(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => error.to_string(),
        Err(said) => format!("check its spelling; git cannot use this folder: {said}"),
    }
}
