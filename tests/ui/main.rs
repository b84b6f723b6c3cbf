//! Each file in `fail/` must give the errors of its `.stderr`; `TRYBUILD=overwrite` renews those. Each
//! module of `pass/` is a mistake that the design makes harmless. `src/hygiene.rs` pins the hygiene rules.

#[path = "pass"]
mod pass {
    #[path = "field-name-is-keyword.rs"]
    mod field_name_is_keyword;
    #[path = "format-attr-dropped.rs"]
    mod format_attr_dropped;
    #[path = "format-pieces-run-together.rs"]
    mod format_pieces_run_together;
    #[path = "interface-impl-not-registered.rs"]
    mod interface_impl_not_registered;
    #[path = "successors-without-terminator.rs"]
    mod successors_without_terminator;
    #[path = "two-variadics-no-segments.rs"]
    mod two_variadics_no_segments;
    #[path = "variadic-region-not-last.rs"]
    mod variadic_region_not_last;

    #[path = "class-from-another-crate.rs"]
    mod class_from_another_crate;
    mod hygiene;
    mod support;
}

#[test]
fn mistakes_are_refused() {
    trybuild::TestCases::new().compile_fail("fail/*.rs");
}

#[test]
fn the_readme_shows_a_real_diagnostic() {
    let diagnostic = include_str!("fail/format-unknown-operand.stderr").split("\n\n").next().unwrap();
    assert!(include_str!("../../README.md").contains(diagnostic));
}
