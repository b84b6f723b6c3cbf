use ods::def_op;
use pliron::context::Context;
use pliron::result::Result;

#[pliron::derive::type_interface]
trait Scalar {
    fn verify(_: &dyn pliron::r#type::Type, _: &Context) -> Result<()>
    where
        Self: Sized,
    {
        Ok(())
    }
}

#[def_op(name = "t.zero", traits(Scalar))]
struct ZeroOp;

fn main() {}
