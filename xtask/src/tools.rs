//! Runs other programs.

use std::{
    collections::BTreeMap,
    env,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

pub(crate) fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

/// The command that `line` spells, with spaces between its words.
pub(crate) fn command(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words);
    command
}

/// Runs `command`, which must succeed.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    eprintln!("$ {command:?}");
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// The standard output of `command`, whatever its exit status.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::null()).output().with_context(|| format!("cannot run {command:?}"))?;
    Ok(String::from_utf8(output.stdout)?)
}

pub(crate) fn find_on_path(program: &str) -> Option<PathBuf> {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&name)).find(|file| file.is_file())
}

/// PyPI and npm wrap a program in a script, whose start would count against it.
pub(crate) fn is_native_on_path(program: &str) -> bool {
    let mut start = [0; 2];
    let is_found = find_on_path(program)
        .is_some_and(|file| File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok());
    if start == *b"#!" {
        eprintln!("`{program}` on PATH is a script; put the folder of the program that it wraps first");
    }
    is_found && start != *b"#!"
}

/// Writes a file, and the folders above it.
pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(path, content)?)
}

/// Every file under `folder`, by its path there.
pub(crate) fn files_in(folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.insert(
                entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/"),
                fs::read(entry.path())?,
            );
        }
    }
    Ok(files)
}

pub(crate) fn target_folder() -> PathBuf {
    workspace().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// The binary that `$PORTOLAN` names, or else one built now with `profile`.
pub(crate) fn binary(profile: &str) -> Result<PathBuf> {
    if let Some(path) = env::var_os("PORTOLAN") {
        return Ok(Path::new(&path).canonicalize()?);
    }
    run(command("cargo build --workspace --bin portolan --profile").arg(profile))?;
    Ok(target_folder()
        .join(if profile == "dev" { "debug" } else { profile })
        .join(format!("portolan{}", env::consts::EXE_SUFFIX)))
}
