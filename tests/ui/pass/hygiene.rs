use ods_ui::hygiene::DirectedOp;

#[test]
fn awkward_names_still_mean_their_fields() {
    super::support::assert_round_trips::<DirectedOp>();
    let suite = ods::testing::Suite::new(&["hygiene"]).only(|name| name != "hygiene.everything");
    assert_eq!(suite.run().assert_passed().outcomes.len(), 4);
}
