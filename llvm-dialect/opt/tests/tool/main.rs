//! The tool, run as users run it.

mod bad_text;
mod files;
mod formats;

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use tempfile::TempDir;

const LL: &str = "define i32 @f(i32 %x) {
entry:
  %slot = alloca i32, align 4
  store i32 %x, ptr %slot, align 4
  %y = load i32, ptr %slot, align 4
  ret i32 %y
}
";

struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Outcome {
    #[track_caller]
    fn text(self) -> String {
        assert_eq!((self.status, &*self.err), (Some(0), ""));
        self.out
    }

    #[track_caller]
    fn refusal(self) -> String {
        assert_eq!((self.status, &*self.out), (Some(1), ""), "{}", self.err);
        self.err
    }
}

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_llvm-dialect-opt"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn pipe(&self, arguments: &str, input: &[u8]) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code(), out, err }
    }

    fn run(&self, arguments: &str) -> Outcome {
        self.pipe(arguments, b"")
    }
}

fn pipe(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    Folder::with(&[]).pipe(arguments, input.as_ref())
}

fn plir() -> String {
    pipe("--from ll --emit plir", LL).text()
}
