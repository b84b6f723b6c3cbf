use ods::def_op;
use pliron::builtin::ops::ModuleOp;

#[def_op(name = "t.scope", regions(body: Region(implicit_terminator = ModuleOp)))]
struct ScopeOp;

fn main() {}
