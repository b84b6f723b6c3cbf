use ods::def_op;

#[def_op(name = "t.add")]
struct AddOp;

mod floats {
    #[ods::def_op(name = "t.add")]
    struct FAddOp;
}

fn main() {}
