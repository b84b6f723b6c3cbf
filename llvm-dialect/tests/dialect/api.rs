//! The methods, attribute keys and interfaces that users of pliron-llvm rely on.

use std::{
    any::TypeId,
    fmt::Debug,
    hash::{DefaultHasher, Hash, Hasher},
};

use llvm_dialect::{attributes::*, op_interfaces::*, ops::*, types::*};
use pliron::{
    basic_block::BasicBlock,
    builtin::{
        attributes::{IdentifierAttr, IntegerAttr, TypeAttr},
        op_interfaces::*,
        ops::ModuleOp,
        types::{FP32Type, IntegerType, Signedness},
    },
    common_traits::Verify,
    context::{Context, Ptr},
    ident,
    identifier::Identifier,
    location::Location,
    op::{Op, OpObj, op_cast, op_impls},
    operation::Operation,
    opts::dce::{BlockArgRemoval, SideEffects},
    parsable::{Parsable, parse_from_str},
    printable::{Printable, State},
    symbol_table::SymbolTableCollection,
    r#type::{TypeHandle, Typed, TypedHandle},
    utils::{apint::APInt, const_bound_n::I},
    value::Value,
};

/// A module with `void @f(i32, ptr, { i32, [4 x i32] }, float)`, whose body is being built.
struct Fixture {
    ctx: Context,
    module: ModuleOp,
    func: FuncOp,
    entry: Ptr<BasicBlock>,
    args: Vec<Value>,
}

impl Fixture {
    fn new() -> Self {
        let mut ctx = Context::new();
        let int = i32_type(&ctx);
        let pair =
            StructType::get_unnamed(&ctx, (vec![int, ArrayType::get(&ctx, int, 4).into()], StructLayout::Unpacked));
        let params = vec![int, PointerType::get(&ctx, 0).into(), pair.into(), FP32Type::get(&ctx).into()];
        let ty = FuncType::get(&ctx, VoidType::get(&ctx).into(), params, false);
        let module = ModuleOp::new(&mut ctx, ident!("m"));
        let func = FuncOp::new(&mut ctx, ident!("f"), ty);
        module.append_operation(&mut ctx, func.get_operation(), 0);
        let entry = func.get_or_create_entry_block(&mut ctx);
        let args = entry.deref(&ctx).arguments().collect();
        Self { ctx, module, func, entry, args }
    }

    fn add<T: Op + Copy + Eq + Hash + Parsable + Printable + Verify>(
        &mut self,
        build: impl FnOnce(&mut Context, &[Value]) -> T,
    ) -> T {
        let op = build(&mut self.ctx, &self.args);
        op.get_operation().insert_at_back(self.entry, &self.ctx);
        assert!(op.get_opid() == T::get_opid_static() && op.loc(&self.ctx).is_unknown());
        assert!(op.disp(&self.ctx).to_string().contains(&T::get_opid_static().to_string()));
        op
    }

    /// Ends the function, and checks the module with both verifiers.
    fn finish(mut self) {
        if self.entry.deref(&self.ctx).get_terminator(&self.ctx).is_none() {
            self.add(|ctx, _| ReturnOp::new(ctx, None));
        }
        ods::verify(self.module.get_operation(), &self.ctx).unwrap();
        pliron::operation::verify_operation(self.module.get_operation(), &self.ctx).unwrap();
    }
}

fn i32_type(ctx: &Context) -> TypeHandle {
    IntegerType::get(ctx, 32, Signedness::Signless).into()
}

fn assert_key(key: &impl AsRef<str>, name: &str) {
    assert_eq!(key.as_ref(), name);
}

fn assert_same<T: PartialEq + Debug>(found: Option<impl std::ops::Deref<Target = T>>, expected: T) {
    assert_eq!(*found.unwrap(), expected);
}

#[test]
fn call() {
    let mut f = Fixture::new();
    let ty = f.func.get_type(&f.ctx);
    let direct = f.add(|ctx, args| CallOp::new(ctx, CallOpCallable::Direct(ident!("g")), ty, args.to_vec()));
    let indirect = f.add(|ctx, args| CallOp::new(ctx, CallOpCallable::Indirect(args[1]), ty, args.to_vec()));
    let (ctx, symbols) = (&mut f.ctx, &mut SymbolTableCollection::new());
    assert_key(&call_op_attr_names::ATTR_KEY_LLVM_CALL_CALLEE, "llvm_call_callee");
    assert_key(&call_op_attr_names::ATTR_KEY_LLVM_CALL_FASTMATH_FLAGS, "llvm_call_fastmath_flags");

    assert!(direct.verify_symbol_uses(ctx, symbols).is_err());
    direct.set_attr_llvm_call_callee(ctx, IdentifierAttr::new(ident!("f")));
    direct.verify_symbol_uses(ctx, symbols).unwrap();
    assert_same(direct.get_attr_llvm_call_callee(ctx), IdentifierAttr::new(ident!("f")));
    assert_eq!(direct.used_symbols(ctx), [ident!("f")]);
    assert!(matches!(direct.callee(ctx), CallOpCallable::Direct(name) if name == ident!("f")));
    assert!(matches!(indirect.callee(ctx), CallOpCallable::Indirect(pointer) if pointer == f.args[1]));
    assert_eq!((direct.args(ctx), indirect.args(ctx)), (f.args.clone(), f.args.clone()));

    direct.set_attr_llvm_call_fastmath_flags(ctx, FastmathFlags::NNAN.into());
    assert_same(direct.get_attr_llvm_call_fastmath_flags(ctx), FastmathFlagsAttr(FastmathFlags::NNAN));
    assert!(direct.verify(ctx).is_err(), "a void call takes no fast-math flags");
    direct.set_fastmath_flags(ctx, FastmathFlags::empty());

    direct.set_callee_type(ctx, ty.into());
    assert_eq!(direct.callee_type(ctx), ty.to_handle());
    assert_eq!(direct.result_type(ctx), VoidType::get(ctx).to_handle());
    assert_eq!(NResultsInterface::<1>::get_result_i(&direct, ctx, I::<0>.into()), direct.get_result(ctx));
    f.finish();
}

#[test]
fn function() {
    let mut f = Fixture::new();
    let (ctx, func) = (&mut f.ctx, f.func);
    assert_key(&func_op_attr_names::ATTR_KEY_LLVM_FUNC_TYPE, "llvm_func_type");
    assert_key(&func_op_attr_names::ATTR_KEY_LLVM_FUNCTION_LINKAGE, "llvm_function_linkage");
    let ty: TypedHandle<FuncType> = func.get_type(ctx);
    func.set_attr_llvm_func_type(ctx, TypeAttr::new(ty.into()));
    assert_same(func.get_attr_llvm_func_type(ctx), TypeAttr::new(Typed::get_type(&func, ctx)));
    func.set_attr_llvm_function_linkage(ctx, LinkageAttr::InternalLinkage);
    assert_same(func.get_attr_llvm_function_linkage(ctx), LinkageAttr::InternalLinkage);

    assert_eq!(func.get_entry_block(ctx), Some(f.entry));
    assert_eq!(AtMostOneRegionInterface::get_region(&func, ctx), f.entry.deref(ctx).get_parent_region());
    assert!(!func.can_remove_block_args(ctx, f.entry) && !func.is_declaration(ctx));
    assert!(FuncOp::new(ctx, ident!("g"), ty).is_declaration(ctx));

    func.set_symbol_name(ctx, ident!("h"));
    assert_eq!((func.get_symbol_name(ctx), func.llvm_symbol_name(ctx)), (ident!("h"), None));
    func.set_llvm_symbol_name(ctx, "h.1".into());
    assert_eq!(func.llvm_symbol_name(ctx).as_deref(), Some("h.1"));
    assert!(op_impls::<dyn IsolatedFromAboveInterface>(&func) && op_impls::<dyn AtMostNRegionsInterface<1>>(&func));
    assert!(op_impls::<dyn NOpdsInterface<0>>(&func) && op_impls::<dyn NResultsInterface<0>>(&func));
    f.finish();
}

#[test]
fn insert_value() {
    let mut f = Fixture::new();
    let op = f.add(|ctx, args| InsertValueOp::new(ctx, args[2], args[0], vec![0]));
    let ctx = &f.ctx;
    assert_key(&insert_value_op_attr_names::ATTR_KEY_LLVM_INSERT_VALUE_INDICES, "llvm_insert_value_indices");
    op.set_attr_llvm_insert_value_indices(ctx, InsertExtractValueIndicesAttr(vec![1, 3]));
    assert_same(op.get_attr_llvm_insert_value_indices(ctx), InsertExtractValueIndicesAttr(op.indices(ctx)));
    assert_eq!(op.indices(ctx), [1, 3]);
    assert_eq!(op.get_operand_i(ctx, I::<1>.into()), f.args[0]);
    assert_eq!(op.operand_type_i(ctx, I::<0>.into()), op.result_type(ctx));
    assert!(!op.has_side_effects(ctx) && !op.get_result(ctx).is_used(ctx));
    assert!(ExtractValueOp::new(&mut f.ctx, f.args[2], vec![1, 4]).is_err());
    f.finish();
}

#[test]
fn block_address() {
    let mut f = Fixture::new();
    let op = f.add(|ctx, _| BlockAddressOp::new(ctx, ident!("g"), 1, 0));
    let target = BasicBlock::new(&mut f.ctx, None, vec![]);
    target.insert_after(&f.ctx, f.entry);
    let address = op.get_result(&f.ctx);
    f.add(|ctx, _| IndirectBrOp::new(ctx, address, vec![(target, vec![])]));
    f.entry = target;
    let tag = f.add(|ctx, _| BlockTagOp::new(ctx, 7));

    let (ctx, symbols) = (&f.ctx, &mut SymbolTableCollection::new());
    assert_key(&block_address_op_attr_names::ATTR_KEY_LLVM_BLOCK_ADDRESS_FUNCTION, "llvm_block_address_function");
    assert_key(&block_address_op_attr_names::ATTR_KEY_LLVM_BLOCK_ADDRESS_TAG, "llvm_block_address_tag");
    op.set_attr_llvm_block_address_function(ctx, IdentifierAttr::new(ident!("f")));
    assert!(op.verify_symbol_uses(ctx, symbols).is_err());
    let seven =
        IntegerAttr::new(IntegerType::get(ctx, 64, Signedness::Signless), APInt::from_u64(7, 64.try_into().unwrap()));
    op.set_attr_llvm_block_address_tag(ctx, seven.clone());
    assert_same(op.get_attr_llvm_block_address_tag(ctx), seven);
    assert_same(op.get_attr_llvm_block_address_function(ctx), IdentifierAttr::new(op.get_function_name(ctx)));
    assert_eq!((op.get_tag_id(ctx), op.used_symbols(ctx)), (7, vec![ident!("f")]));
    assert!(op.get_block_tag_op(ctx, symbols) == Some(tag));
    assert_eq!(op.result_type(ctx), PointerType::get(ctx, 0).to_handle());
    assert!(op_impls::<dyn ResultNOfType<0, PointerType>>(&op) && op_impls::<dyn NOpdsInterface<0>>(&op));
    f.finish();
}

#[test]
fn get_element_ptr() {
    let mut f = Fixture::new();
    let (int, pair) = (i32_type(&f.ctx), f.args[2].get_type(&f.ctx));
    let indices = vec![GepIndex::Constant(0), GepIndex::Constant(1), GepIndex::Value(f.args[0])];
    let op = f.add(|ctx, args| GetElementPtrOp::new(ctx, args[1], indices.clone(), int));
    let ctx = &f.ctx;
    assert_key(&get_element_ptr_op_attr_names::ATTR_KEY_GEP_SRC_ELEM_TYPE, "gep_src_elem_type");
    assert_key(&get_element_ptr_op_attr_names::ATTR_KEY_GEP_INDICES, "gep_indices");
    assert!(op.verify(ctx).is_err(), "an i32 has no elements");
    op.set_attr_gep_src_elem_type(ctx, TypeAttr::new(pair));
    assert_same(op.get_attr_gep_src_elem_type(ctx), TypeAttr::new(op.src_elem_type(ctx)));
    assert_eq!((op.src_ptr(ctx), op.indices(ctx)), (f.args[1], indices.clone()));
    assert_eq!(op.result_pointee_type(ctx), int);

    let stored = GepIndicesAttr(vec![GepIndexAttr::OperandIdx(1)]);
    op.set_attr_gep_indices(ctx, stored.clone());
    assert_same(op.get_attr_gep_indices(ctx), stored);
    assert_eq!(op.result_pointee_type(ctx), pair);
    assert!(GetElementPtrOp::indexed_type(ctx, pair, &[indices[0], indices[2]]).is_err());
    assert_eq!(op.result_type(ctx), op.get_result(ctx).get_type(ctx));
    assert!(!op.has_side_effects(ctx));
    assert!(op_impls::<dyn ResultNOfType<0, PointerType>>(&op) && op_impls::<dyn NResultsInterface<1>>(&op));
    f.finish();
}

#[test]
fn families_build_through_their_interfaces() {
    fn wrapping<T: IntBinArithOpWithOverflowFlag>(ctx: &mut Context, args: &[Value]) -> T {
        T::new_with_overflow_flag(ctx, args[0], args[0], IntegerOverflowFlagsAttr { nsw: true, nuw: false })
    }
    let mut f = Fixture::new();
    let shl: ShlOp = f.add(wrapping);
    let xor: XorOp = f.add(|ctx, args| BinArithOp::new(ctx, args[0], args[0]));
    let sum = f.add(|ctx, args| FAddOp::new_with_fast_math_flags(ctx, args[3], args[3], FastmathFlags::FAST.into()));
    let real = f.add(|ctx, args| UIToFPOp::new_with_nneg(ctx, args[0], args[3].get_type(ctx), true));
    let ctx = &f.ctx;
    assert!(shl.flags(ctx).nsw && real.nneg(ctx));
    assert_eq!(sum.fast_math_flags(ctx).0, FastmathFlags::FAST);
    let operand = op_cast::<dyn ScalarOrVectorOpd<IntegerType, 0>>(&xor).unwrap();
    assert_eq!((operand.scalar_or_vector_elem_ty(ctx).to_handle(), operand.vector_shape(ctx)), (i32_type(ctx), None));

    shl.set_integer_overflow_flag(ctx, IntegerOverflowFlagsAttr::default());
    let stored = |op: Ptr<Operation>| op.deref(ctx).attributes.0.len();
    assert_eq!(stored(shl.get_operation()), 0, "a default is not stored");
    f.finish();
}

#[test]
fn at_most_a_third_of_the_ops_have_a_custom_verifier() {
    let ops: Vec<_> = ods::ops().into_iter().filter(|def| def.name.starts_with("llvm.")).collect();
    let custom = ops.iter().filter(|def| def.has_custom_verifier()).count();
    assert!(3 * custom <= ops.len(), "{custom} of {}", ops.len());
}

/// What every op has from Rust's and pliron's own traits.
fn assert_is_a_handle<T>(ctx: &mut Context, op: T, other: T)
where
    T: Op + Copy + Eq + Hash + Printable + Parsable<Arg = Vec<(Identifier, Location)>, Parsed = OpObj>,
{
    let mut copy = other;
    copy.clone_from(&op);
    assert!(copy.eq(&op) && copy.ne(&other));
    let hash = |ops: &[T]| {
        let mut hasher = DefaultHasher::new();
        T::hash_slice(ops, &mut hasher);
        hasher.finish()
    };
    assert_eq!(hash(&[copy]), hash(&[op]));
    let (wrap, id) = T::get_concrete_op_info();
    assert!(id == TypeId::of::<T>() && wrap(op.get_operation()).get_opid() == op.get_opid());
    T::register(ctx);
    assert_eq!(op.print(ctx, &State::default()).to_string(), op.disp(ctx).to_string());
}

#[test]
fn ops_are_handles_that_print_and_parse() {
    let mut f = Fixture::new();
    let (ty, int) = (f.func.get_type(&f.ctx), i32_type(&f.ctx));
    let calls = [0, 1].map(|_| f.add(|ctx, args| CallOp::new(ctx, CallOpCallable::Indirect(args[1]), ty, args.into())));
    let inserts = [0, 1].map(|_| f.add(|ctx, args| InsertValueOp::new(ctx, args[2], args[0], vec![0])));
    let geps = [0, 1].map(|_| f.add(|ctx, args| GetElementPtrOp::new(ctx, args[1], Vec::new(), int)));
    assert_is_a_handle(&mut f.ctx, calls[0], calls[1]);
    assert_is_a_handle(&mut f.ctx, inserts[0], inserts[1]);
    assert_is_a_handle(&mut f.ctx, geps[0], geps[1]);

    // An op's own parser starts after its name.
    let by_parse = pliron::combine::parser(|stream| InsertValueOp::parse(stream, Vec::new()));
    let errors = [
        parse_from_str(by_parse, &mut f.ctx, "?").err().map(|error| error.err.to_string()),
        parse_from_str(InsertValueOp::parser(Vec::new()), &mut f.ctx, "?").err().map(|error| error.err.to_string()),
    ];
    assert!(errors[0] == errors[1] && errors[0].as_ref().is_some_and(|error| error.contains("`?`")), "{errors:?}");
    f.finish();
}
