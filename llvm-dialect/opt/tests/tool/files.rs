use std::{fs, io::Write};

use crate::{Folder, LL};

#[test]
fn a_failure_leaves_the_output_alone() {
    let folder = Folder::with(&[("bad.ll", "define"), ("old.ll", "old")]);
    for output in ["old.ll", "bad.ll", "new.ll"] {
        folder.run(&format!("bad.ll -o {output}")).refusal();
    }
    assert_eq!((&*folder.read("old.ll"), &*folder.read("bad.ll")), ("old", "define"));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn the_output_may_be_the_input() {
    let folder = Folder::with(&[("a.ll", &LL.replace("  ", "\t"))]);
    folder.run("a.ll -o a.ll").text();
    assert_eq!(folder.read("a.ll"), LL);
}

#[cfg(unix)]
#[test]
fn a_link_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("a.ll", LL), ("old.ll", "")]);
    let [old, link] = ["old.ll", "link.ll"].map(|name| folder.0.path().join(name));
    fs::set_permissions(&old, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&old, &link).unwrap();
    folder.run("a.ll -o link.ll").text();
    assert_eq!(folder.read("old.ll"), LL);
    assert!(link.is_symlink());
    assert_eq!(old.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_wrong_path_gets_advice() {
    let folder = Folder::with(&[("a.ll", LL)]);
    for input in ["missing.ll", "."] {
        let refusal = folder.run(input).refusal();
        assert!(refusal.contains(&format!("cannot read {input}")) && refusal.contains("name a .ll or .plir file"));
    }
    for output in ["missing/b.ll", "."] {
        let refusal = folder.run(&format!("a.ll -o {output}")).refusal();
        assert!(refusal.contains(&format!("cannot write {output}")) && refusal.contains("give -o a file"));
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::with(&[]);
    let mut child = folder.command("--from ll").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(LL.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
