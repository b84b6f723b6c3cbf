use ods::def_op;

#[def_op(name = "t.add", ins(lhs: AnyType, rhs: AnyType), traits(AllTypesMatch<lhs, rsh>))]
struct AddOp;

#[def_op(name = "t.load", ins(address: AnyType), traits(Reads<pointer>))]
struct LoadOp;

#[def_op(name = "t.neg", ins(value: AnyType), outs(res: TypeOf<valeu>), format($value ":" type($value)))]
struct NegOp;

#[def_op(name = "t.store", ins(address: AnyType, volatile: Flag), traits(Writes<volatile>, SideEffectsIf<0>))]
struct StoreOp;

#[def_op(name = "t.free", ins(address: AnyType), builders(new(adress)), data($adress))]
struct FreeOp;

#[def_op(name = "t.scope", ins(arg: AnyType), regions(body: Region), traits(AllTypesMatch<arg, body>))]
struct ScopeOp;

fn main() {}
