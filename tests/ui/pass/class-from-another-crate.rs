use ods::{DeclaredOp, Trait};

#[ods::def_op(name = "t.add", class(ods_ui::classes::Symmetric))]
struct AddOp;

#[test]
fn its_paths_lead_back_to_its_own_crate() {
    assert!(AddOp::DEF.has(Trait::Commutative) && AddOp::DEF.has(Trait::NoMemoryEffect));
    super::support::assert_round_trips::<AddOp>();
}
