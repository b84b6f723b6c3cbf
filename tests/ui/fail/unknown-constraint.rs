use ods::{def_op, def_type};

#[def_op(name = "t.neg", ins(arg: AnyIntegr), outs(res: TypeOf<arg>))]
struct NegOp;

#[def_op(name = "t.alloc", ins(align: Attr<U32Attr> where PowerOf2, name: Attr<StrinAttr>))]
struct AllocOp;

#[def_op(name = "t.abs", ins(arg: AnyType), outs(res: TypOf<arg>), format($arg ":" type($arg)))]
struct AbsOp;

#[def_op(name = "t.pack", ins(items: Varaidic<AnyType>, first: Option<I32>, strict: Flga))]
struct PackOp;

#[def_type(name = "t.array")]
struct ArrayType {
    #[param(check = AtLest<1>)]
    size: u32,
}

fn main() {}
