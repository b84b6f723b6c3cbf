//! What `#[def_op]` generates, used as a dialect author would.

mod accessors;
mod dialect;
mod text;
mod verifier;

use pliron::context::{Context, Ptr};
use pliron::operation::Operation;
use pliron::parsable::parse_from_str;
use pliron::printable::Printable;

/// Parses `body` as the block of a function that takes `a` and `b` (`i32`), `w` (`i64`) and `c` (`i1`).
fn parse(ctx: &mut Context, body: &str) -> Result<Ptr<Operation>, String> {
    let text = format!(
        "builtin.module @m {{ ^m(): t.func @f {{
            ^entry(a: builtin.integer i32, b: builtin.integer i32, w: builtin.integer i64, c: builtin.integer i1):
            {body} }} }}"
    );
    parse_from_str(Operation::top_level_parser(), ctx, &text).map_err(|error| error.disp(ctx).to_string())
}
