//! Opens files, folders and zips of 40k data, which are told apart by their content.

use super::bsdata::{DataFile, Library};
use super::datacards;
use super::lists::{self, Roster};
use super::totals::Totals;
use super::tree::{self, List};
use crate::base::{Outcome, Problem};
use crate::files::{self, Bundle};
use crate::question::Work;
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// The extensions of the files that a folder of catalogues is read from.
pub const CATALOGUE_EXTENSIONS: [&str; 5] = ["json", "cat", "gst", "catz", "gstz"];
const ZIPPED_EXTENSIONS: [&str; 6] = ["json", "cat", "gst", "catz", "gstz", "ros"];

/// What a file or folder turned out to hold.
pub enum Contents {
    /// Catalogues.
    Library(Library),
    /// An army list.
    Roster(Roster),
}

/// Reads a catalogue with its linked files beside it, a folder or zip of catalogues, or a roster,
/// whose units are looked up in `library` or else among the starter armies.
pub fn read(path: &Path, library: Option<&Library>, work: &Work) -> Outcome<Contents> {
    Reader::new(work)
        .contents(path, library)
        .map_err(|problem| problem.in_file(path))
}

/// Reads catalogues, and refuses anything else.
pub fn read_library(path: &Path, work: &Work) -> Outcome<Library> {
    match read(path, None, work)? {
        Contents::Library(library) => Ok(library),
        Contents::Roster(_) => Err(Problem::new("is an army list, not a catalogue").in_file(path)),
    }
}

/// Reads the catalogues at several paths as one set, such as BSData's and Game Datacards'.
pub fn read_libraries(paths: &[PathBuf], work: &Work) -> Outcome<Library> {
    if let [only] = paths {
        return read_library(only, work);
    }
    let reader = Reader::new(work);
    let mut parsed = Vec::new();
    for path in paths.iter().unique() {
        let found = reader.catalogues_at(path);
        let found = found.map_err(|problem| problem.in_file(path))?;
        if found.iter().all(Result::is_err) {
            // Read alone, it says what is wrong with it.
            read_library(path, work)?;
        }
        parsed.extend(found);
    }
    reader.library(parsed, None)
}

/// Reads a pasted army list, in any form.
pub fn read_pasted(text: &str, library: Option<&Library>) -> Outcome<Roster> {
    let text = tree::without_comments(files::decode(text.as_bytes().to_vec())?);
    if is_a_list_of_names(&text) {
        return lists::from_text(&text, library);
    }
    Totals::new().add_markup(&text)?;
    lists::from_tree(&tree::parse(&text)?, library)
}

fn is_a_list_of_names(text: &str) -> bool {
    !tree::is_markup(text) || lists::is_rosterizer(text)
}

/// Each file's contents, or why it has none.
type Parsed = Vec<Outcome<DataFile>>;

/// What a path leads to.
enum Found {
    /// The text of one file, which may have been alone in a zip.
    One(String),
    Several(Parsed),
}

/// Reads files within one set of totals.
struct Reader<'a> {
    totals: Totals,
    work: &'a Work,
}

impl<'a> Reader<'a> {
    fn new(work: &'a Work) -> Self {
        Self {
            totals: Totals::new(),
            work,
        }
    }

    fn contents(&self, path: &Path, library: Option<&Library>) -> Outcome<Contents> {
        let text = match self.open(path)? {
            Found::One(text) => text,
            Found::Several(parsed) => return self.library(parsed, None).map(Contents::Library),
        };
        if is_a_list_of_names(&text) {
            return lists::from_text(&text, library).map(Contents::Roster);
        }
        let file = self.parse(&text)?;
        let focus = match &file {
            DataFile::BsData(root) if root.list == List::Roster => {
                return lists::from_tree(root, library).map(Contents::Roster);
            }
            DataFile::BsData(_) => Some(0),
            DataFile::Datacards(_) => None,
        };
        self.library(self.with_neighbours(file, path)?, focus)
            .map(Contents::Library)
    }

    /// The files in a folder or a zip, or one file and its neighbours.
    fn catalogues_at(&self, path: &Path) -> Outcome<Parsed> {
        match self.open(path)? {
            Found::Several(parsed) => Ok(parsed),
            Found::One(text) if !tree::is_markup(&text) => Ok(Vec::new()),
            Found::One(text) => self.with_neighbours(self.parse(&text)?, path),
        }
    }

    fn library(&self, mut parsed: Parsed, focus: Option<usize>) -> Outcome<Library> {
        let is_patrol = |file: &Outcome<DataFile>| match file {
            Ok(DataFile::Datacards(army)) if army.is_an_army() => Some(army.is_combat_patrol),
            Ok(DataFile::Datacards(_) | DataFile::BsData(_)) | Err(_) => None,
        };
        // A Combat Patrol has its army's name, and would hide it.
        if parsed.iter().any(|file| is_patrol(file) == Some(false)) {
            parsed.retain(|file| is_patrol(file) != Some(true));
        }
        Library::new(parsed, focus, &self.totals, self.work)
    }

    fn open(&self, path: &Path) -> Outcome<Found> {
        let Some(bundle) = Bundle::open(path)? else {
            let bytes = files::read_counted(path, &self.totals.bytes)?;
            return self.text(bytes).map(Found::One);
        };
        let mut names = match bundle {
            Bundle::Folder(_) => bundle.find(&CATALOGUE_EXTENSIONS)?,
            Bundle::Zip(_) => bundle.find(&ZIPPED_EXTENSIONS)?,
        };
        if let (Bundle::Zip(_), [only]) = (&bundle, &names[..]) {
            let bytes = bundle.read(only, &self.totals.bytes)?;
            return self.text(bytes).map(Found::One);
        }
        datacards::keep_only_armies(path, &mut names);
        self.parse_all(&bundle, &names).map(Found::Several)
    }

    /// Links name ids, not files, so every neighbour is read. One that cannot be is no concern here.
    fn with_neighbours(&self, file: DataFile, path: &Path) -> Outcome<Parsed> {
        if matches!(file, DataFile::Datacards(_)) {
            return Ok(vec![Ok(file)]);
        }
        let folder = Bundle::Folder(files::folder_of(path).to_owned());
        let mut names = folder.children(Path::new(""));
        names.retain(|name| {
            name.file_name() != path.file_name()
                && CATALOGUE_EXTENSIONS.contains(&files::extension(name).as_str())
                && path.with_file_name(name).is_file()
        });
        let neighbours = self.parse_all(&folder, &names)?.into_iter().flatten();
        Ok([file].into_iter().chain(neighbours).map(Ok).collect())
    }

    /// A file at fault is only skipped, but a total that is passed stops them all.
    fn parse_all(&self, bundle: &Bundle, names: &[PathBuf]) -> Outcome<Parsed> {
        let parsed = self.work.map(names, |name| {
            self.totals.check()?;
            let bytes = bundle.read(name, &self.totals.bytes);
            let file = bytes.and_then(|bytes| self.parse(&self.text(bytes)?));
            Ok(file.map_err(|problem| problem.in_file_named(name)))
        });
        self.totals.check()?;
        parsed
    }

    /// The text of a file, which may be zipped on its own.
    fn text(&self, mut bytes: Vec<u8>) -> Outcome<String> {
        if files::is_zip(&bytes) {
            let zip = Bundle::unzip(bytes)?;
            let [only] = &zip.find(&ZIPPED_EXTENSIONS)?[..] else {
                return Err(Problem::new("is a zip of several files"));
            };
            bytes = zip.read(only, &self.totals.bytes)?;
        }
        files::decode(bytes).map(tree::without_comments)
    }

    fn parse(&self, text: &str) -> Outcome<DataFile> {
        let is_datacards = datacards::is_datacards(text.trim_start());
        // Other programs' files may lie in the same folder, and nothing of them is kept.
        if is_datacards || tree::may_have_root(text) {
            self.totals.add_markup(text)?;
        }
        let file = if is_datacards {
            DataFile::Datacards(Box::new(datacards::parse(text, &self.totals)?))
        } else {
            DataFile::BsData(tree::parse(text)?)
        };
        self.totals.catalogues.add(1)?;
        Ok(file)
    }
}
