use crate::{Folder, LL, pipe, plir};

#[test]
fn the_extension_picks_the_formats_unless_an_option_does() {
    let folder = Folder::with(&[("a.ll", LL), ("B.LL", LL), ("c.plir", LL)]);
    assert_eq!(folder.run("a.ll").text(), LL);
    assert_eq!(folder.run("B.LL").text(), LL);
    assert_eq!(folder.run("c.plir --from ll").text(), LL);

    folder.run("a.ll -o out.plir").text();
    assert!(folder.read("out.plir").starts_with("builtin.module"));
    assert_eq!(folder.run("out.plir --emit ll").text(), LL);
    folder.run("a.ll -o out.plir --emit ll").text();
    assert_eq!(folder.read("out.plir"), LL);
    folder.run("a.ll -o out.txt").text();
    assert_eq!(folder.read("out.txt"), LL);
}

#[test]
fn text_as_people_save_it_reads_like_clean_text() {
    for (from, clean) in [("ll", LL.to_owned()), ("plir", plir())] {
        let saved = [
            clean.replace('\n', "\r\n"),
            format!("\u{FEFF}{clean}"),
            clean.replace(' ', "\t"),
            clean.trim_end().into(),
        ];
        for text in saved {
            assert_eq!(pipe(&format!("--from {from} --emit ll -"), text).text(), LL);
        }
    }
    assert_eq!(pipe("--from ll", [b"; caf\xC3\xA9 \xFF\n", LL.as_bytes()].concat()).text(), LL);
    assert_eq!(pipe("--from ll", "").text(), "");
}

#[test]
fn passes_run_by_name_or_by_level() {
    let promoted = "define i32 @f(i32 %x) {\nentry:\n  ret i32 %x\n}\n";
    assert_eq!(pipe("--from ll --passes mem2reg,dce", LL).text(), promoted);
    assert_eq!(pipe("--from ll -O1", LL).text(), promoted);
    let refusal = pipe("--passes mem3reg", "").refusal();
    assert_eq!(refusal, "error: there is no pass `mem3reg`; choose from mem2reg, sccp, simplify-cfg, dce\n");
}

#[test]
fn line_tables_point_into_the_input() {
    let text = Folder::with(&[("a.ll", LL)]).run("a.ll --line-tables").text();
    assert!(text.contains("filename: \"a.ll\"") && text.contains("line: 6, column: 3"), "{text}");
}

#[test]
fn bitcode_gets_advice() {
    let folder = Folder::with(&[]);
    std::fs::write(folder.0.path().join("a.bc"), b"BC\xC0\xDE\x35\x14").unwrap();
    assert!(folder.run("a.bc").refusal().contains("llvm-dis"));
}

#[test]
fn ops_are_described_as_markdown_or_json() {
    let folder = Folder::with(&[]);
    let (one, all) = (folder.run("--describe llvm.add").text(), folder.run("--describe").text());
    assert!(one.contains("`lhs`") && !one.contains("llvm.load") && all.contains("llvm.load"));
    assert!(folder.run("--describe llvm.add --json").text().contains("\"name\": \"llvm.add\""));
    assert!(folder.run("--describe llvm.ad").refusal().contains("llvm.add"));
}

#[test]
fn the_reference_page_is_current() {
    let is_current =
        Folder::with(&[]).run("--describe llvm").text().lines().eq(include_str!("../../../../docs/ops.md").lines());
    assert!(is_current, "run `cargo run -p llvm-dialect-opt -- --describe llvm > docs/ops.md`");
}

#[test]
fn llvms_text_on_standard_input_is_told_which_option_it_needs() {
    assert!(pipe("-", LL).refusal().contains("`--from ll`"));
}
