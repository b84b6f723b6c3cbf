//! What the tests share.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

use pliron::{
    builtin::ops::ModuleOp,
    context::{Context, Ptr},
    graph::walkers::{IRNode, WALKCONFIG_PREORDER_FORWARD, uninterruptible::immutable::walk_op},
    location::{Location, Source},
    op::Op,
    operation::Operation,
    parsable::parse_from_str,
    printable::Printable,
    result::ExpectOk,
};

/// Reads valid `.ll`.
pub fn read(ctx: &mut Context, text: impl AsRef<[u8]>) -> ModuleOp {
    llvm_dialect_ll::read(ctx, text.as_ref(), Source::InMemory).expect_ok(ctx)
}

/// Writes a valid module.
pub fn write(ctx: &Context, module: ModuleOp) -> String {
    llvm_dialect_ll::write(ctx, module).expect_ok(ctx)
}

/// Prints a module as pliron text, and parses that into a new context.
pub fn through_pliron_text(ctx: &Context, module: ModuleOp) -> (Context, ModuleOp) {
    let text = module.get_operation().disp(ctx).to_string();
    let mut ctx = Context::new();
    let op = parse_from_str(Operation::top_level_parser(), &mut ctx, &text).expect_ok(&ctx);
    let module = Operation::get_op(op, &ctx).expect("a module was printed");
    (ctx, module)
}

/// Takes `.ll` to pliron text and back.
pub fn round_trip(text: impl AsRef<[u8]>) -> String {
    let mut ctx = Context::new();
    let module = read(&mut ctx, text);
    let (ctx, module) = through_pliron_text(&ctx, module);
    write(&ctx, module)
}

/// The error for invalid `.ll`, as `line:column: message`.
pub fn refusal(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let Err(error) = llvm_dialect_ll::read(&mut Context::new(), text, Source::InMemory) else {
        panic!("accepted:\n{}", String::from_utf8_lossy(text));
    };
    let Location::SrcPos { pos, .. } = error.loc else { panic!("no position: {}", error.err) };
    format!("{}:{}: {}", pos.line, pos.column, error.err)
}

/// Every op in `module`, in the order of its text.
pub fn all_ops(ctx: &Context, module: ModuleOp) -> Vec<Ptr<Operation>> {
    let mut ops = Vec::new();
    walk_op(ctx, &mut ops, &WALKCONFIG_PREORDER_FORWARD, module.get_operation(), |_, ops, node| {
        if let IRNode::Operation(op) = node {
            ops.push(op);
        }
    });
    ops
}

/// The first op of a kind in `module`.
pub fn find<T: Op>(ctx: &Context, module: ModuleOp) -> T {
    all_ops(ctx, module).into_iter().find_map(|op| Operation::get_op(op, ctx)).expect("the module has such an op")
}

/// Runs one of LLVM 22's tools on `input`.
pub fn llvm(tool: &str, args: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut child = Command::new(format!("{tool}-22"))
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("LLVM 22 is installed");
    child.stdin.take().expect("it is piped").write_all(input.as_ref()).expect("the tool reads its input");
    child.wait_with_output().expect("the tool ends")
}

/// What one of LLVM 22's tools prints for `input`, which it must accept.
pub fn llvm_tool(tool: &str, args: &[&str], input: &[u8]) -> Vec<u8> {
    let output = llvm(tool, args, input);
    assert!(output.status.success(), "{tool}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// How LLVM prints `text` after verifying it, or its complaint.
pub fn as_llvm_prints(text: &str) -> Result<String, String> {
    let output = llvm("opt", &["-S", "-passes=verify"], text);
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}
