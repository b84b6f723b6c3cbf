//! Reads the input, and writes the output whole or not at all.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use pliron::{context::Context, location::Source};

use crate::failure::Failure;

pub struct Input {
    pub name: PathBuf,
    pub bytes: Vec<u8>,
}

/// The path, unless it stands for a standard stream.
fn file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != "-")
}

impl Input {
    pub fn read(path: Option<&Path>) -> Result<Self, Failure> {
        let name = file(path).unwrap_or(Path::new("<stdin>"));
        let mut bytes = Vec::new();
        let read = match file(path) {
            Some(path) => File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
            None => io::stdin().read_to_end(&mut bytes),
        };
        read.map_err(|error| {
            Failure::plain(format!(
                "cannot read {}: {error}; name a .ll or .plir file, or - for standard input",
                name.display()
            ))
        })?;
        Ok(Self { name: name.into(), bytes })
    }

    pub fn source(&self, ctx: &Context) -> Source {
        Source::new_from_file(ctx, &self.name)
    }
}

pub fn write(path: Option<&Path>, text: &str) -> Result<(), Failure> {
    let written = match file(path) {
        Some(path) => replace(path, text),
        None => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()),
    };
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::plain(match file(path) {
            Some(path) => {
                format!("cannot write {}: {error}; give -o a file in a folder that you can write", path.display())
            }
            None => format!("cannot write to standard output: {error}"),
        })),
        _ => Ok(()),
    }
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().map_or(path.is_symlink(), |old| !old.is_file()) {
        // A device, a pipe or a link to nothing must stay what it is.
        return fs::write(path, text);
    }
    let target = if old.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let mut new =
        tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(text.as_bytes())?;
    new.persist(target)?;
    Ok(())
}
