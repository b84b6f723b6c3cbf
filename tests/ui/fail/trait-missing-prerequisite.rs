use ods::def_op;
use pliron::builtin::op_interfaces::SymbolOpInterface;
use pliron::context::Context;
use pliron::op::Op;
use pliron::result::Result;

#[pliron::derive::op_interface]
trait Exported: SymbolOpInterface {
    fn verify(_: &dyn Op, _: &Context) -> Result<()>
    where
        Self: Sized,
    {
        Ok(())
    }
}

#[def_op(name = "t.global", traits(Exported))]
struct GlobalOp;

fn main() {}
