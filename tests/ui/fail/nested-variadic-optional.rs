use ods::def_op;

#[def_op(name = "t.pack", ins(items: Optional<Variadic<AnyType>>), format("(" ($items),* ")"))]
struct PackOp;

#[def_op(
    name = "t.nest",
    ins(a: Optional<Optional<AnyType>>, b: Variadic<Variadic<Variadic<AnyType>>>),
    outs(c: Variadic<Variadic<AnyType>>),
    regions(d: Optional<Variadic<Region>>),
)]
struct NestOp;

#[def_op(name = "t.rows", ins(a: Variadic<Variadic<AnyType>>, b: Variadic<Variadic<AnyType>>))]
struct RowsOp;

#[def_op(
    name = "t.attrs",
    ins(a: Variadic<Attr<U32Attr>>, b: Optional<Flag>, c: Attr<Optional<U32Attr>>, d: Attr<Flag>),
)]
struct AttrsOp;

fn main() {}
