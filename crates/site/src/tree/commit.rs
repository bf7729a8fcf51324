//! The files of a git commit. One call lists them all, and a few long-lived processes read them.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Stdio},
    sync::Mutex,
};

use portolan_model::{FilePath, source::join_path};
use rustc_hash::FxHashMap;

use super::{git, listing::EntryKind};

/// How many links may lead to one another, as on Linux.
const LONGEST_CHAIN: usize = 40;
const LONGEST_LINK: u64 = 4096;

pub(super) struct Commit {
    /// Where git runs.
    checkout: PathBuf,
    hash: String,
    /// The folder of the commit, from `checkout`, that is the root of these files.
    within: String,
    objects: FxHashMap<FilePath, Object>,
    /// The paths in each folder.
    folders: FxHashMap<String, Vec<FilePath>>,
    /// The readers that no thread is using.
    idle: Mutex<Vec<BlobReader>>,
}

/// What a commit has at a path. Files and links have the hash of their content.
enum Object {
    File(String),
    Link(String),
    /// A submodule is an empty one.
    Folder,
}

impl Commit {
    /// Lists what the commit with `hash` has in the folder `within`, which is given from `checkout`.
    pub(super) fn open(checkout: &Path, hash: &str, within: &str) -> io::Result<Self> {
        let listing = git::output(checkout, &["ls-tree", "-r", "-t", "-z", "--end-of-options", hash])
            .map_err(|error| io::Error::other(format!("git cannot list the files of {hash}: {error}")))?;
        let object = |record: &str| {
            let (facts, path) = record.split_once('\t')?;
            let (mode, hash) = (facts.split(' ').next()?, facts.rsplit(' ').next()?.to_owned());
            let object = match mode {
                "120000" => Object::Link(hash),
                _ if mode.starts_with("100") => Object::File(hash),
                _ => Object::Folder,
            };
            let is_normal = path.split('/').all(|name| !["", ".", ".."].contains(&name));
            Some((FilePath::new(FilePath::new(path).below(within).filter(|_| is_normal)?), object))
        };
        let objects: FxHashMap<_, _> = listing.split('\0').filter_map(object).collect();
        let mut folders: FxHashMap<_, Vec<_>> = FxHashMap::default();
        objects.keys().for_each(|path| folders.entry(path.folder().to_owned()).or_default().push(path.clone()));
        let (checkout, hash, within) = (checkout.to_owned(), hash.to_owned(), within.to_owned());
        Ok(Self { checkout, hash, within, objects, folders, idle: Mutex::default() })
    }

    /// The part of it that lies in `folder`.
    pub(super) fn below(&self, folder: &str) -> io::Result<Self> {
        Self::open(&self.checkout, &self.hash, &join_path(&self.within, folder))
    }

    pub(super) fn list(&self, folder: &str) -> Vec<(String, EntryKind)> {
        let paths = self.folders.get(folder).into_iter().flatten();
        paths.filter_map(|path| Some((path.name().to_owned(), self.kind(path)?))).collect()
    }

    /// A link that leads nowhere counts as absent.
    fn kind(&self, path: &FilePath) -> Option<EntryKind> {
        match self.objects.get(path)? {
            Object::File(_) => Some(EntryKind::File),
            Object::Folder => Some(EntryKind::Folder),
            Object::Link(_) => self.follow(path),
        }
    }

    /// Follows every link on the way to the end of `link`.
    fn follow(&self, link: &FilePath) -> Option<EntryKind> {
        let outside = Some(EntryKind::Link { target: None, is_folder: false });
        let mut reached = FilePath::new(link.folder());
        let (mut ahead, mut followed) = (vec![link.name().to_owned()], 0);
        while let Some(name) = ahead.pop() {
            let Some(next) = FilePath::join(reached.as_str(), &name) else { return outside };
            match self.objects.get(&next) {
                Some(Object::Link(hash)) if followed < LONGEST_CHAIN => {
                    let target = String::from_utf8(self.read_object(hash, |_| LONGEST_LINK).ok()?.0).ok()?;
                    if target.starts_with('/') {
                        return outside;
                    }
                    ahead.extend(target.rsplit('/').map(str::to_owned));
                    followed += 1;
                }
                Some(Object::Link(_)) => return None,
                None if !next.as_str().is_empty() => return None,
                _ => reached = next,
            }
        }
        let is_folder = !matches!(self.objects.get(&reached), Some(Object::File(_)));
        Some(EntryKind::Link { target: Some(reached), is_folder })
    }

    /// The hash of the content of `file`.
    pub(super) fn hash_of(&self, file: &FilePath) -> io::Result<&str> {
        match self.objects.get(file) {
            Some(Object::File(hash)) => Ok(hash),
            _ => Err(io::Error::other("there is no such file")),
        }
    }

    /// As many bytes of `file` as are `wanted` of one of its size, and that size.
    pub(super) fn read(&self, file: &FilePath, wanted: fn(u64) -> u64) -> io::Result<(Vec<u8>, u64)> {
        self.read_object(self.hash_of(file)?, wanted)
    }

    fn read_object(&self, hash: &str, wanted: fn(u64) -> u64) -> io::Result<(Vec<u8>, u64)> {
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut reader = idle.map_or_else(|| BlobReader::start(&self.checkout), Ok)?;
        let content = reader.read(hash, wanted)?;
        if let Ok(mut idle) = self.idle.lock() {
            idle.push(reader);
        }
        Ok(content)
    }
}

/// A running `git cat-file --batch`.
struct BlobReader {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl BlobReader {
    fn start(checkout: &Path) -> io::Result<Self> {
        let mut command = git::command(checkout);
        command.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn()?;
        let answers = process.stdout.take().ok_or_else(|| io::Error::other("git has no pipe"))?;
        Ok(Self { process, answers: BufReader::new(answers) })
    }

    fn read(&mut self, hash: &str, wanted: fn(u64) -> u64) -> io::Result<(Vec<u8>, u64)> {
        let requests = self.process.stdin.as_mut().ok_or_else(|| io::Error::other("git has no pipe"))?;
        requests.write_all(format!("{hash}\n").as_bytes())?;
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let size = header.split_once(" blob ").and_then(|(_, size)| size.trim().parse::<u64>().ok());
        let size = size.ok_or_else(|| io::Error::other("git does not have its content"))?;
        let mut bytes = vec![0; wanted(size).min(size) as usize];
        self.answers.read_exact(&mut bytes)?;
        // A line feed ends each answer.
        io::copy(&mut self.answers.by_ref().take(size - bytes.len() as u64 + 1), &mut io::sink())?;
        Ok((bytes, size))
    }
}

impl Drop for BlobReader {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
