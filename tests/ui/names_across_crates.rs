//! A binary of its own, since the clash spoils every `Context` in the program.

use ods_ui as _;

#[ods::def_op(name = "hygiene.directed")]
struct RivalOp;

#[test]
fn a_name_that_two_crates_declare_fails_on_first_use() {
    let panic = std::panic::catch_unwind(|| drop(pliron::context::Context::new())).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    for part in ["`hygiene.directed`", "`ods_ui::hygiene::DirectedOp`", "`names_across_crates::RivalOp`"] {
        assert!(message.contains(part), "{message}");
    }
}
