use pliron::context::Context;
use pliron::printable::Printable;

#[ods::def_op(name = "t.note", ins(text: Attr<StringAttr>), format("now"))]
struct NoteOp;

#[test]
fn pliron_text_keeps_it_in_the_dictionary() {
    let ctx = &mut Context::new();
    let op = NoteOp::new(ctx, "kept".into());
    assert_eq!(op.disp(ctx).to_string(), r#"t.note now #[t_note_text: builtin.string "kept"]"#);
    super::support::assert_round_trips::<NoteOp>();
}
