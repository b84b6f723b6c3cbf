use ods::{def_attr, def_param, def_type};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Layout;

#[def_type(name = "t.buffer")]
struct BufferType {
    layout: Layout,
}

#[def_attr(name = "t.layouts")]
struct LayoutsAttr(Vec<Layout>);

#[def_param]
enum Choice {
    One(char),
}

fn main() {}
