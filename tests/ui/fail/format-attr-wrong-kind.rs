use ods::{def_attr, def_op};

struct Hex;

impl ods::Directive for Hex {
    type Fields = u64;
    const START: ods::Start = ods::Start::Integer;

    fn read(reader: &mut dyn ods::Reader, (): ()) -> ods::ReadResult<u64> {
        ods::Param::read(reader)
    }

    fn write(_: &mut dyn ods::Writer, _: u64, (): ()) {}
}

#[def_op(name = "t.print", ins(text: Attr<StringAttr>), format(custom<Hex>($text)))]
struct PrintOp;

#[def_attr(name = "t.name", format("<" custom<Hex>($0) ">"))]
struct NameAttr(String);

#[def_op(name = "t.show", ins(text: Attr<StringAttr>), format(custom<String>($text)))]
struct ShowOp;

#[def_op(name = "t.pad", ins(by: Attr<U32Attr>, arg: AnyType), format(value($by) qualified($arg)))]
struct PadOp;

#[def_op(name = "t.shift", ins(by: Attr<U32Attr>), format("[" ($by),* "]"))]
struct ShiftOp;

#[def_attr(name = "t.wrap", format("<" qualified($0) ">"))]
struct WrapAttr(u32);

fn main() {}
