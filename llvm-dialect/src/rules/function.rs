//! Rules about a function's body as a whole.

use pliron::{context::Context, linked_list::ContainsLinkedList, printable::Printable, result::Result, r#type::Typed};

use super::{instructions::swift_error_uses, pads, require};
use crate::{constraints::any_value, ops::FuncOp, types::is_token_like};

pub(crate) fn function_body(function: FuncOp, ctx: &Context) -> Result<()> {
    let Some(entry) = function.get_entry_block(ctx) else { return Ok(()) };
    if entry.has_pred(ctx) {
        let branch = entry.uses(ctx)[0].user_op();
        require!(at branch, ctx, false, "nothing may branch to a function's entry block");
    }
    let attrs = function.param_attrs(ctx);
    for (index, argument) in entry.deref(ctx).arguments().enumerate() {
        if attrs.param(index).is_set("swifterror") {
            swift_error_uses(ctx, argument)?;
        }
    }
    let Some(region) = entry.deref(ctx).get_parent_region() else { return Ok(()) };
    for block in region.deref(ctx).iter(ctx).skip(1) {
        for ty in block.deref(ctx).arguments().map(|phi| phi.get_type(ctx)) {
            let allowed = any_value(ctx, ty) && !is_token_like(ctx, ty);
            require!(at block, ctx, allowed, "a phi cannot have the type {}", ty.disp(ctx));
        }
    }
    pads::check(ctx, function, region)
}
