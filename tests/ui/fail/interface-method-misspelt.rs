use ods::def_op;
use pliron::builtin::op_interfaces::RegionKind;
use pliron::builtin::op_interfaces::RegionKindInterface;

#[def_op(
    name = "t.graph",
    regions(body: Region),
    traits(RegionKindInterface {
        fn get_region_kind(&self, _: usize) -> RegionKind {
            RegionKind::Graph
        }

        fn has_ssa_dominanse(&self, _: usize) -> bool {
            false
        }
    }),
)]
struct GraphOp;

fn main() {}
