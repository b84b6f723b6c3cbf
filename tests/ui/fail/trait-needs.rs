use ods::def_op;

#[def_op(name = "t.a", traits(SymbolTable, SingleBlock, Commutative, Involution, ConstantLike))]
struct AOp;

#[def_op(
    name = "t.b",
    ins(arg: AnyType),
    traits(HasParent, SameLength<arg>, SideEffectsIf, Reads<arg, arg>, Elementwise<arg>),
)]
struct BOp;

#[def_op(
    name = "t.c",
    regions(body: Region(terminator = AOp)),
    successors(dest: Successor),
    traits(NoTerminator, ReturnLike),
)]
struct COp;

#[def_op(name = "t.d", ins(items: Variadic<AnyType>), traits(SameTypeOperands))]
struct DOp;

#[def_op(name = "t.e", ins(callee: SymbolRef), traits(SymbolUserOpInterface))]
struct EOp;

#[def_op(name = "t.f", traits(HasParent<String>))]
struct FOp;

fn main() {}
