//! A folder of games. It is read again while visitors look at its list, so new games appear.

mod contents;
mod list;

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use bytes::Bytes;
use files::Audience;
use overlay::Templates;
use parking_lot::Mutex;
use words::Language;

use crate::answer::Refusal;
use crate::{GameFile, ServedFile};
use contents::{Contents, FoundFile, files_in};

/// However many visitors ask, the folder is looked at no more often than this.
const RESCAN_AFTER: Duration = Duration::from_secs(2);
/// While files are being read, the list is brought up to date this often.
const REFRESH_EVERY: Duration = Duration::from_millis(400);
/// How many files are kept ready for their next visitor.
const KEPT_FILES: usize = 8;

/// A folder whose games are served. Its other files and its subfolders are not.
#[derive(Debug)]
pub struct Folder {
    /// The folder's real path, with no link in it.
    path: PathBuf,
    /// What its grid games may use.
    templates: Templates,
    audience: Audience,
    /// The latest list, as the JSON that every visitor gets.
    list: Mutex<list::Lists>,
    is_scanning: AtomicBool,
    last_scan: Mutex<Option<Instant>>,
    /// What the files hold, by name. Only the scanning thread uses it.
    read_files: Mutex<BTreeMap<String, ReadFile>>,
    /// The files that were asked for last, the latest at the back. The lock is held while a file is
    /// read, so that a crowd asking for one file has it read once.
    kept_files: Arc<tokio::sync::Mutex<VecDeque<KeptFile>>>,
}

#[derive(Debug)]
struct ReadFile {
    found: FoundFile,
    contents: Contents,
}

#[derive(Debug)]
struct KeptFile {
    found: FoundFile,
    served: Arc<ServedFile>,
}

impl Folder {
    /// Starts to read a folder's games. It fails if the folder cannot be listed.
    pub fn open(path: &Path) -> io::Result<Arc<Self>> {
        Self::open_with(path, Templates::default(), Audience::Visitors)
    }

    /// Does the same for a folder whose grid games may use the `templates`, and for any audience.
    pub fn open_with(
        path: &Path,
        templates: Templates,
        audience: Audience,
    ) -> io::Result<Arc<Self>> {
        let path = path.canonicalize()?;
        let unread = files_in(&path)?.len();
        let folder = Arc::new(Self {
            path,
            templates,
            audience,
            list: Mutex::new(list::in_each_language(&BTreeMap::new(), unread)),
            is_scanning: AtomicBool::new(false),
            last_scan: Mutex::default(),
            read_files: Mutex::default(),
            kept_files: Arc::default(),
        });
        folder.start_scan_if_due();
        Ok(folder)
    }

    /// Returns the folder's own name, which does not tell where it lies.
    pub(crate) fn name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string()
    }

    /// Returns the latest list, and sees to it that a later call gets a newer one.
    pub(crate) fn list(self: &Arc<Self>, language: Language) -> Bytes {
        self.start_scan_if_due();
        self.list.lock()[language as usize].clone()
    }

    /// Returns the file of this name, if it is in the folder and holds a game.
    pub(crate) async fn served_file(
        self: &Arc<Self>,
        name: String,
    ) -> Result<Arc<ServedFile>, Refusal> {
        // Requests wait here for their turn, where those of visitors who leave are forgotten.
        let mut kept_files = Arc::clone(&self.kept_files).lock_owned().await;
        let folder = Arc::clone(self);
        let file =
            tokio::task::spawn_blocking(move || folder.prepare(&name, &mut kept_files)).await;
        // The cause is not passed on, since it may quote a file that is no game.
        file.ok().flatten().ok_or_else(Refusal::not_found)
    }

    fn prepare(&self, name: &str, kept_files: &mut VecDeque<KeptFile>) -> Option<Arc<ServedFile>> {
        // The visitor's text is only compared with the folder's own names. No path is made of it.
        let found = files_in(&self.path).ok()?.remove(name)?;

        if let Some(kept) = kept_files.iter().find(|kept| kept.found == found) {
            return Some(Arc::clone(&kept.served));
        }
        let file = GameFile {
            audience: self.audience,
            ..GameFile::open(&found.path, &self.templates).ok()?
        };
        let served = Arc::new(file.prepare().ok()?);
        if kept_files.len() == KEPT_FILES {
            kept_files.pop_front();
        }
        kept_files.push_back(KeptFile {
            found,
            served: Arc::clone(&served),
        });
        Some(served)
    }

    fn start_scan_if_due(self: &Arc<Self>) {
        let is_fresh = self
            .last_scan
            .lock()
            .is_some_and(|at| at.elapsed() < RESCAN_AFTER);
        if is_fresh || self.is_scanning.swap(true, Ordering::AcqRel) {
            return;
        }
        let folder = Arc::clone(self);
        std::thread::spawn(move || {
            folder.scan();
            *folder.last_scan.lock() = Some(Instant::now());
            folder.is_scanning.store(false, Ordering::Release);
        });
    }

    /// Reads the files that are new or have changed.
    fn scan(&self) {
        // A folder that has gone has no games.
        let mut unread = files_in(&self.path).unwrap_or_default();
        let mut read_files = self.read_files.lock();
        read_files.retain(|name, _| unread.contains_key(name));
        unread.retain(|name, found| read_files.get(name).is_none_or(|read| read.found != *found));

        let mut refreshed = Instant::now();
        while let Some((name, found)) = unread.pop_first() {
            let contents = Contents::of(&found.path, &self.templates);
            read_files.insert(name, ReadFile { found, contents });
            if refreshed.elapsed() > REFRESH_EVERY {
                self.refresh_list(&read_files, unread.len());
                refreshed = Instant::now();
            }
        }
        self.refresh_list(&read_files, 0);
    }

    fn refresh_list(&self, read_files: &BTreeMap<String, ReadFile>, unread: usize) {
        let json = list::in_each_language(read_files, unread);
        *self.list.lock() = json;
    }
}
